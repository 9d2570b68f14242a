/* The decorations that change how a module is lowered. */
#ifndef DXILC_SPIRV_DECORATIONS_H
#define DXILC_SPIRV_DECORATIONS_H

#include "spirv/module.h"

/* clang-format off */
#define DECORATIONS_WITH_VALUES(X) \
    X(Location) X(Component) X(Index) X(Stream) X(BuiltIn) X(DescriptorSet) X(Binding) X(Offset) X(ArrayStride) \
    X(MatrixStride) X(SpecId) X(FPRoundingMode)

#define PLAIN_DECORATIONS(X) \
    X(Block) X(BufferBlock) X(RowMajor) X(NonWritable) X(Coherent) X(Volatile) X(Flat) X(NoPerspective) X(Centroid) \
    X(Sample) X(Patch) X(Invariant) X(PerPrimitiveEXT) X(PerVertexKHR)
/* clang-format on */

#define AS_DECORATION_ENUM(name) DECOR_##name,
typedef enum { DECORATIONS_WITH_VALUES(AS_DECORATION_ENUM) PLAIN_DECORATIONS(AS_DECORATION_ENUM) DECOR_COUNT } Decor;

enum { DECOR_VALUE_COUNT = DECOR_Block };

typedef struct {
    uint32_t present;                   /* a bit for each Decor */
    uint32_t values[DECOR_VALUE_COUNT]; /* 0 where absent */
    uint32_t name_note;
} Decorations;

static inline bool decorated(const Decorations *decorations, Decor decor) { return decorations->present >> decor & 1; }

/* Fills `own` for an id, and `members` for its first `member_count` members, which start as zero. */
void spirv_read_decorations(const SpirvModule *module, uint32_t id, Decorations *own, Decorations *members,
                            uint32_t member_count);

/* Empty if the module gives none. */
Str spirv_name(const SpirvModule *module, const Decorations *decorations);

#endif

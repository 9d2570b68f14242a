/* Vulkan SPIR-V: bytes to an immutable module, and one entry point of it to IR.
 *
 * Nothing assumes that a validator has run. The span of a diagnostic is the bytes of the instruction at fault, so its
 * word offset is start / 4. */
#ifndef DXILC_SPIRV_SPIRV_H
#define DXILC_SPIRV_SPIRV_H

#include "ir/dx_ops.h"

typedef struct SpirvModule SpirvModule;
struct dxilc_options;
struct Shader;

/* The module lives in the job's arena, holds its own copy of the input, and may be lowered by many threads at once. */
const SpirvModule *spirv_parse(Job *job, Bytes input);

typedef struct {
    Str name; /* ends in a zero byte; entry points of different stages may share one */
    Stage stage;
} SpirvEntryName;

uint32_t spirv_entry_count(const SpirvModule *module);
SpirvEntryName spirv_entry_name(const SpirvModule *module, uint32_t entry);

/* Where the instruction at a span came from. Line 0 means that the module does not say. This reads the whole module. */
typedef struct {
    Str file;
    uint32_t line, column;
} SpirvSourceLine;

SpirvSourceLine spirv_source_line(const SpirvModule *module, Span span);

/* The other stages of the pipeline, which supply the tessellation modes and sizes that SPIR-V leaves to them. */
typedef struct {
    const SpirvModule *const *modules;
    uint32_t count;
} SpirvLinks;

/* Gives an optimised shader, ready for shader_finish. Ray-tracing stages become libraries. */
struct Shader *spirv_lower(Job *job, const SpirvModule *module, uint32_t entry, SpirvLinks links,
                           const struct dxilc_options *options);

#endif

/* A range of registers that a module declares. Numberings are DXIL's. */
#ifndef DXILC_SHADER_RESOURCE_H
#define DXILC_SHADER_RESOURCE_H

#include "ir/dx_ops.h"
#include "shader/source.h"
#include "signature/signature.h"

typedef enum {
    RESOURCE_INVALID,
    RESOURCE_TEXTURE_1D,
    RESOURCE_TEXTURE_2D,
    RESOURCE_TEXTURE_2D_MS,
    RESOURCE_TEXTURE_3D,
    RESOURCE_TEXTURE_CUBE,
    RESOURCE_TEXTURE_1D_ARRAY,
    RESOURCE_TEXTURE_2D_ARRAY,
    RESOURCE_TEXTURE_2D_MS_ARRAY,
    RESOURCE_TEXTURE_CUBE_ARRAY,
    RESOURCE_TYPED_BUFFER,
    RESOURCE_RAW_BUFFER,
    RESOURCE_STRUCTURED_BUFFER,
    RESOURCE_CBUFFER,
    RESOURCE_SAMPLER,
    RESOURCE_TBUFFER,
    RESOURCE_ACCELERATION_STRUCTURE,
    RESOURCE_FEEDBACK_2D,
    RESOURCE_FEEDBACK_2D_ARRAY,
    RESOURCE_KIND_COUNT,
} ResourceKind;

typedef enum { SAMPLER_DEFAULT, SAMPLER_COMPARISON, SAMPLER_MONO } SamplerKind;
typedef enum { FEEDBACK_MIN_MIP, FEEDBACK_MIP_REGION_USED } FeedbackKind;

#define UNBOUNDED UINT32_MAX

/* Where lowering puts what no option moves. Generated root signatures recognise these. */
enum { SHADER_RECORD_SPACE = 252, IMMEDIATE_SPACE = 253, RUNTIME_SPACE = 254, SAMPLER_HEAP_SIZE = 2048 };

/* What a handle gives access to. A module that was read may hold any number in these fields. */
typedef struct {
    uint32_t resource_class;  /* ResourceClass */
    uint32_t kind;            /* ResourceKind */
    uint32_t component_type;  /* ComponentType, of a texture or typed buffer */
    uint32_t component_count; /* 1 to 4, likewise */
    uint32_t sample_count;    /* of a multisampled texture; 0 for any */
    uint32_t size;            /* bytes of a constant buffer, or of a structured buffer's element */
    uint32_t variant;         /* SamplerKind or FeedbackKind */
    bool globally_coherent, reorder_coherent, has_counter, rasteriser_ordered;
} ResourceShape;

typedef struct {
    ResourceShape shape;
    Str name;
    uint32_t space, first_register;
    uint32_t count; /* 0 is declared as 1; may be UNBOUNDED */
    Span span;
    SourceBinding source;
    bool keep; /* declared even if no instruction uses it */

    /* Set by shader_add_resource and shader_finish, or by shader_read. */
    uint32_t id;
    Value symbol;         /* in a library its global; else `undef` of a pointer to its type */
    TypeId type;          /* the struct that describes one element of the range; TY_NONE if the module has none */
    TypeId declared_type; /* that struct, or an array of them */
    bool atomic64;        /* 64-bit atomic operations use it */
    bool used;            /* by shader_finish only */
    bool was_moved;      /* by shader_rebind, from the space and register that are now the source's group and binding */
    MdId declaration;    /* by shader_read only */
    uint64_t words_read; /* by shader_find_words_read only */
} Resource;

static inline bool resource_is_texture(uint32_t kind) {
    return kind >= RESOURCE_TEXTURE_1D && kind <= RESOURCE_TEXTURE_CUBE_ARRAY;
}

static inline bool resource_is_typed(uint32_t kind) {
    return resource_is_texture(kind) || kind == RESOURCE_TYPED_BUFFER;
}

static inline bool resource_is_multisampled(uint32_t kind) {
    return kind == RESOURCE_TEXTURE_2D_MS || kind == RESOURCE_TEXTURE_2D_MS_ARRAY;
}

static inline bool resource_is_feedback(uint32_t kind) {
    return kind == RESOURCE_FEEDBACK_2D || kind == RESOURCE_FEEDBACK_2D_ARRAY;
}

static inline uint32_t resource_last_register(const Resource *resource) {
    return resource->count == UNBOUNDED ? UNBOUNDED : resource->first_register + resource->count - 1;
}

/* DXC leaves a library's resource without a register if the source names none. */
static inline bool resource_awaits_linking(const Resource *resource) { return resource->first_register == UINT32_MAX; }

/* Orders registers by space, then number. */
static inline uint64_t register_rank(uint32_t space, uint32_t index) { return (uint64_t)space << 32 | index; }

/* The order of classes in PSV0 and RDAT. */
static inline ResourceClass class_in_part_order(unsigned position) {
    return (position + CLASS_CBV) % RESOURCE_CLASS_COUNT;
}

/* 't', 'u', 'b' or 's'. */
static inline char register_letter(uint32_t resource_class) { return "tubs"[resource_class & 3]; }

/* Such as "texture_2d_array"; "invalid" for a number that is no kind. */
const char *resource_kind_name(uint32_t kind);

/* A shape as the %dx.types.ResourceProperties operand of AnnotateHandle, and back. Anything but such a constant gives
 * the kind RESOURCE_INVALID. */
Value shape_to_constant(Module *m, const ResourceShape *shape);
ResourceShape shape_from_constant(const Module *m, Value properties);

/* The range as the %dx.types.ResBind operand of CreateHandleFromBinding, and that operand's members. The second returns
 * false for anything but a constant of four literals. */
enum { RES_BIND_FIRST, RES_BIND_LAST, RES_BIND_SPACE, RES_BIND_CLASS, RES_BIND_MEMBERS };
Value resource_to_binding(Module *m, const Resource *resource);
bool binding_members(const Module *m, Value binding, uint64_t members[RES_BIND_MEMBERS]);

/* The struct that stands for a valid shape in metadata and in a library's globals. */
TypeId shape_to_type(Module *m, const ResourceShape *shape);

#endif

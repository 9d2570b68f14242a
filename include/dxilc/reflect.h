/* What a host needs to know about a compiled shader. Text is never NULL, and all of it belongs to the result. */
#ifndef DXILC_REFLECT_H
#define DXILC_REFLECT_H

#include "dxilc.h"
#include "numbers.h"

#ifdef __cplusplus
extern "C" {
#endif

#define DXILC_UNBOUNDED 0xFFFFFFFFu

/* Why a resource is there. */
typedef enum dxilc_role {
    DXILC_ROLE_UNKNOWN, /* the input names only registers */
    DXILC_ROLE_BINDING, /* the source's `group` and `binding` */
    DXILC_ROLE_RUNTIME_CONSTANTS,
    DXILC_ROLE_IMMEDIATES,
    DXILC_ROLE_SHADER_RECORD,
    DXILC_ROLE_DYNAMIC_OFFSETS,
    DXILC_ROLE_SAMPLER_HEAP,
    DXILC_ROLE_SAMPLER_INDICES /* of `group` */
} dxilc_role;

/* A buffer's contents, or a member of them, in bytes. */
typedef struct dxilc_layout {
    const char *name; /* empty for a whole buffer and for an array's element */
    const char *type; /* as the source spells it */
    uint32_t offset, size;
    uint32_t length, stride;            /* of an array or a matrix; length 0 with a stride is sized at run time */
    const struct dxilc_layout *members; /* a struct's members, or an array's one element */
    size_t member_count;
    uint32_t row_stride; /* of a row-major matrix, whose `stride` is then that of its components; else 0 */
} dxilc_layout;

enum {
    DXILC_IS_COMPARISON = 1 << 0, /* a sampler */
    DXILC_IS_COUNTED = 1 << 1,
    DXILC_IS_COHERENT = 1 << 2,
    DXILC_IS_RASTERIZER_ORDERED = 1 << 3,
    DXILC_IS_ATOMIC64 = 1 << 4
};

typedef struct dxilc_resource_info {
    const char *name;
    uint32_t resource_class; /* dxilc_resource_class */
    uint32_t kind;           /* dxilc_resource_kind */
    uint32_t component_type; /* dxilc_component_type, of a texture or typed buffer */
    dxilc_register first;
    uint32_t count; /* of registers, or DXILC_UNBOUNDED */
    uint32_t size;  /* bytes of a constant buffer, or of a structured buffer's element */
    uint32_t flags; /* DXILC_IS_* */
    /* Of a constant buffer: bit N is set if its 32-bit word N may be read, and bit 63 also for any later word. This
     * tells which runtime constants a shader needs. */
    uint64_t words_read;
    uint32_t role; /* dxilc_role */
    uint32_t group, binding;
    const dxilc_layout *layout; /* of a buffer in WGSL or SPIR-V; else NULL */
} dxilc_resource_info;

/* An input or output. One at location N of the source has the semantic index N. */
typedef struct dxilc_element_info {
    const char *name; /* the source's, or empty */
    const char *semantic;
    uint32_t type;           /* dxilc_component_type */
    uint32_t interpolation;  /* dxilc_interpolation */
    uint32_t semantic_index; /* of its first row */
    uint32_t is_system_value;
    int32_t row, column; /* -1 if it has no place in the registers */
    uint32_t rows, columns, stream;
    uint32_t used_columns; /* a mask, from its first column */
} dxilc_element_info;

typedef struct dxilc_signature_info {
    const dxilc_element_info *items;
    size_t count;
} dxilc_signature_info;

typedef struct dxilc_entry_info {
    const char *name;
    uint32_t stage; /* dxilc_stage */
    uint32_t workgroup_size[3];
    uint32_t min_wave_size, max_wave_size; /* both 0 for any */
    uint32_t payload_size, attribute_size;
    uint32_t input_control_points, output_control_points;
    uint32_t max_vertices, max_primitives;
    dxilc_signature_info inputs, outputs;
    dxilc_signature_info patch; /* patch constants, or a mesh shader's primitive outputs */
} dxilc_entry_info;

/* An override or specialisation constant that the entry point uses. A container knows only its open ones. */
typedef struct dxilc_override_info {
    const char *name;
    const char *type; /* "bool", "i32", "u32", "f32", or another width of these */
    uint32_t id, has_id, has_default;
    uint32_t is_open; /* dxilc_specialize can set it */
    uint64_t bits;    /* its present value */
    /* For hosts that patch by themselves: where the low and the high word lie, in bits from the container's start, or
     * 0. Each is a 40-bit LLVM variable-width number in 8-bit chunks, with the sign in its lowest bit. */
    uint64_t bit_offsets[2];
} dxilc_override_info;

typedef enum dxilc_root_kind {
    DXILC_ROOT_TABLE,
    DXILC_ROOT_CONSTANTS,
    DXILC_ROOT_DESCRIPTOR,
    DXILC_ROOT_STATIC_SAMPLER
} dxilc_root_kind;

/* Where a root signature puts some registers. */
typedef struct dxilc_root_slot {
    uint32_t kind;           /* dxilc_root_kind */
    uint32_t parameter;      /* the root parameter's index; for a static sampler, its own */
    uint32_t offset;         /* of the first descriptor, from the start of its table */
    uint32_t stage;          /* dxilc_stage that sees it; DXILC_STAGE_ANY for all */
    uint32_t resource_class; /* dxilc_resource_class */
    dxilc_register first;
    uint32_t count; /* of registers, or DXILC_UNBOUNDED; for root constants, of 32-bit values */
} dxilc_root_slot;

/* Only the library makes one, and new fields go last. */
typedef struct dxilc_reflection {
    uint32_t stage; /* dxilc_stage; DXILC_STAGE_ANY for a root signature on its own */
    uint32_t shader_model, validator_version;
    uint32_t shared_memory_size;
    uint64_t features;               /* D3D_SHADER_REQUIRES_ bits, as in the SFI0 part */
    const dxilc_entry_info *entries; /* one, except in a library */
    size_t entry_count;
    const dxilc_resource_info *resources; /* only those in use */
    size_t resource_count;
    const dxilc_override_info *overrides;
    size_t override_count;
    const dxilc_root_slot *root_slots; /* of the container's root signature */
    size_t root_slot_count;
    /* Bindings that a WGSL entry point names, or a SPIR-V module declares, and the optimised shader does not use. */
    const dxilc_resource_info *unused_resources;
    size_t unused_resource_count;
} dxilc_reflection;

/* Sets the result's `reflection`. A source is compiled first, as with DXILC_REFLECT, and tells more than DXIL does. */
DXILC_API dxilc_status dxilc_reflect(const void *input, size_t size, const dxilc_options *options,
                                     dxilc_result **result);

/* Writes a reflection as the data of a new result. docs/reflection.md describes the JSON. */
DXILC_API dxilc_status dxilc_reflection_to_json(const dxilc_reflection *reflection, const dxilc_options *options,
                                                dxilc_result **result);

#ifdef __cplusplus
}
#endif

#endif

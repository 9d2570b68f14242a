/* How a shader is compiled, and how it fits a host. Include <dxilc/dxilc.h>, which includes this.
 *
 * All zero is the default for every field, and the defaults are safe. The library reads what the options point to only
 * during a call. Fields that hold an enumeration are uint32_t, so that every language sees one layout.
 */
#ifndef DXILC_OPTIONS_H
#define DXILC_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

typedef struct dxilc_bytes {
    const void *data;
    size_t size;
} dxilc_bytes;

/* Set both functions, or neither for malloc and free. `allocate` returns memory aligned to 8 bytes, or NULL. */
typedef struct dxilc_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} dxilc_allocator;

/* Each is DXIL's shader kind plus one. */
typedef enum dxilc_stage {
    DXILC_STAGE_ANY,
    DXILC_STAGE_PIXEL,
    DXILC_STAGE_VERTEX,
    DXILC_STAGE_GEOMETRY,
    DXILC_STAGE_HULL,
    DXILC_STAGE_DOMAIN,
    DXILC_STAGE_COMPUTE,
    DXILC_STAGE_LIBRARY,
    DXILC_STAGE_RAY_GENERATION,
    DXILC_STAGE_INTERSECTION,
    DXILC_STAGE_ANY_HIT,
    DXILC_STAGE_CLOSEST_HIT,
    DXILC_STAGE_MISS,
    DXILC_STAGE_CALLABLE,
    DXILC_STAGE_MESH,
    DXILC_STAGE_AMPLIFICATION,
    DXILC_STAGE_NODE,
    DXILC_STAGE_COUNT
} dxilc_stage;

typedef enum dxilc_dialect {
    DXILC_DIALECT_W3C, /* WGSL exactly as specified */
    DXILC_DIALECT_WGPU /* WGSL as wgpu takes it, with its native extensions */
} dxilc_dialect;

typedef enum dxilc_output {
    DXILC_OUTPUT_CONTAINER, /* what Direct3D 12 takes */
    DXILC_OUTPUT_BITCODE,   /* the bare LLVM 3.7 module */
    DXILC_OUTPUT_TEXT       /* what dxilc_disassemble gives for the container */
} dxilc_output;

typedef enum dxilc_hash {
    DXILC_HASH_REAL,
    DXILC_HASH_BYPASS /* sixteen 01 bytes, which only a recent runtime or developer mode accepts */
} dxilc_hash;

/* Each level includes those below it. */
typedef enum dxilc_validation {
    DXILC_VALIDATE_FULL,      /* the DXIL rules */
    DXILC_VALIDATE_BITCODE,   /* the module can be read */
    DXILC_VALIDATE_CONTAINER, /* the header and the parts are well formed */
    DXILC_VALIDATE_NONE
} dxilc_validation;

/* Bits of dxilc_options.flags. */
enum {
    DXILC_REFLECT = 1 << 0,                  /* fill dxilc_result.reflection */
    DXILC_STRICT_MATH = 1 << 1,              /* drivers may neither reorder float arithmetic nor assume it finite */
    DXILC_SAMPLER_HEAPS = 1 << 2,            /* reach samplers as dxilc_sampler_heaps describes */
    DXILC_READ_ONLY_IMAGES_AS_SRVS = 1 << 3, /* a read-only storage texture or texel buffer is `t`, not `u` */
    DXILC_TRIM_OUTPUTS = 1 << 4,             /* drop the varyings that dxilc_options.read_locations lacks */
    DXILC_OPEN_ALL_OVERRIDES = 1 << 5,       /* as if every override had DXILC_OVERRIDE_OPEN */
    DXILC_GENERATE_ROOT_SIGNATURE = 1 << 6,  /* embed a root signature that fits the shader or pipeline */

    /* Vulkan's conventions. The first three change the position that a stage writes, so set them only for the last
     * stage before rasterising; dxilc_compile_pipeline sees to that. */
    DXILC_FLIP_Y = 1 << 7,               /* y becomes -y */
    DXILC_FLIP_Z = 1 << 8,               /* z becomes w - z */
    DXILC_DEPTH_FROM_MINUS_W = 1 << 9,   /* z runs from -w to w, and becomes (z + w) / 2 before any flip */
    DXILC_SAMPLE_SHADING = 1 << 10,      /* a fragment shader runs once for each sample */
    DXILC_VIEW_INDEX_AS_LAYER = 1 << 11, /* the view index is also written as the render target layer */
    DXILC_CLAMP_SPIRV = 1 << 12,         /* clamp an untrusted SPIR-V module's indices and bound its loops */

    DXILC_STRIP_NAMES = 1 << 13,         /* leave out the source's names; the entry point becomes "main" */
    DXILC_STRIP_DEBUG = 1 << 14,         /* DXIL input: leave out the debug parts */
    DXILC_STRIP_REFLECTION = 1 << 15,    /* DXIL input: leave out the reflection part */
    DXILC_STRIP_ROOT_SIGNATURE = 1 << 16 /* DXIL and DXBC input: leave out the root signature */
};

/* Bits of dxilc_options.unsafe. Each turns off one measure that keeps WGSL's results defined. */
enum {
    DXILC_NO_INDEX_CLAMPING = 1 << 0,      /* indices into variables, values and arrays of bindings */
    DXILC_NO_BUFFER_CLAMPING = 1 << 1,     /* indices into uniform and storage buffers */
    DXILC_NO_VARIABLE_ZEROING = 1 << 2,    /* function and private variables without an initialiser */
    DXILC_NO_WORKGROUP_ZEROING = 1 << 3,   /* workgroup variables */
    DXILC_NO_DIVISION_GUARDS = 1 << 4,     /* integer division by zero, and of the lowest value by -1 */
    DXILC_NO_SHIFT_MASKING = 1 << 5,       /* shift counts past the width */
    DXILC_NO_CONVERSION_CLAMPING = 1 << 6, /* floats outside an integer's range */
    DXILC_NO_LOOP_BOUNDING = 1 << 7,       /* loops that may not end */
    DXILC_NO_RAY_QUERY_TRACKING = 1 << 8   /* ray query calls out of order */
};

/* ---- Overrides ---- */

enum {
    DXILC_OVERRIDE_BITS = 1 << 0,     /* use `bits`, not `value` */
    DXILC_OVERRIDE_NO_VALUE = 1 << 1, /* use neither: the source's default stands */
    DXILC_OVERRIDE_OPEN = 1 << 2      /* leave it unfolded, so that it can be set again in the finished container */
};

/* A value for a WGSL override or a SPIR-V specialisation constant. Of two values for one, the later wins. */
typedef struct dxilc_override {
    const char *name; /* NULL selects by `id` */
    uint32_t id;      /* @id or SpecId */
    uint32_t flags;   /* DXILC_OVERRIDE_* */
    double value;     /* converted to the override's type as WebGPU does */
    uint64_t bits;    /* the value in the override's own type, in the low bits, as Vulkan gives it */
} dxilc_override;

/* ---- Where each binding goes ---- */

/* The class (b, t, u or s) follows from what is bound there. */
typedef struct dxilc_register {
    uint32_t space, index;
} dxilc_register;

/* A place in a constant buffer or in root constants. All places at one register share one buffer. */
typedef struct dxilc_constant {
    dxilc_register buffer;
    uint32_t offset; /* in bytes, a multiple of 4 */
} dxilc_constant;

/* Which of a binding's resources a dxilc_binding places. One that names the part wins over one with ANY. */
typedef enum dxilc_binding_part {
    DXILC_PART_ANY, /* all of them, each in its own class; an external texture's planes take three registers in a row */
    DXILC_PART_CBV, /* also an external texture's parameters */
    DXILC_PART_SRV, /* also the image of a combined image sampler, and an external texture's first plane */
    DXILC_PART_UAV,
    DXILC_PART_SAMPLER,
    DXILC_PART_PLANE_1,
    DXILC_PART_PLANE_2,
    DXILC_PART_COUNT
} dxilc_binding_part;

enum {
    DXILC_BINDING_DYNAMIC_OFFSET = 1 << 0, /* add the byte offset at `dynamic_offset` to every address */
    DXILC_BINDING_DYNAMIC_LENGTH = 1 << 1, /* array lengths and clamping use the byte size at `dynamic_length` */
    DXILC_BINDING_CLAMPED = 1 << 2,  /* clamp whatever dxilc_options.unsafe says: a root descriptor has no bounds */
    DXILC_BINDING_UNCLAMPED = 1 << 3 /* never clamp: the descriptor's own bounds suffice */
};

typedef struct dxilc_binding {
    uint32_t group, binding; /* SPIR-V: DescriptorSet and Binding. DXBC and DXIL: the present space and register */
    dxilc_register target;
    uint32_t array_size; /* for an array of bindings; 0 keeps the source's */
    uint32_t part;       /* dxilc_binding_part */
    uint32_t flags;      /* DXILC_BINDING_* */
    dxilc_constant dynamic_offset, dynamic_length;
} dxilc_binding;

/* What becomes of a binding that the shader uses and dxilc_options.bindings lacks. */
typedef enum dxilc_unmapped {
    /* Register B in space G. An array of bindings, or an external texture, starts at register 0 in space
     * 65536 * (G + 1) + B, where it overlaps no neighbour. DXBC and DXIL keep their registers. */
    DXILC_UNMAPPED_KEEP,
    DXILC_UNMAPPED_ERROR,
    DXILC_UNMAPPED_FORMULA /* dxilc_options.formula places it, array or not */
} dxilc_unmapped;

/* space = first.space + G * space_per_group; index = first.index + G * index_per_group + B * index_per_binding */
typedef struct dxilc_binding_formula {
    dxilc_register first;
    uint32_t space_per_group, index_per_group, index_per_binding;
} dxilc_binding_formula;

typedef struct dxilc_sampler_indices {
    uint32_t group;
    dxilc_register target;
} dxilc_sampler_indices;

/* With DXILC_SAMPLER_HEAPS a sampler is heap[indices[k]]. `heap` is one of two arrays of 2048 samplers, `indices` is
 * its group's StructuredBuffer<uint>, and k is the register index at which the sampler would otherwise be bound. */
typedef struct dxilc_sampler_heaps {
    const dxilc_register *plain;          /* NULL is s0, space0 */
    const dxilc_register *comparison;     /* NULL is s0, space1 */
    const dxilc_sampler_indices *indices; /* group G, when not listed, has tG, space255 */
    size_t index_count;
} dxilc_sampler_heaps;

/* How the host fills an external texture's constant buffer. docs/lowering.md gives the layouts. */
typedef enum dxilc_external_layout {
    DXILC_EXTERNAL_WGPU, /* with three planes */
    DXILC_EXTERNAL_DAWN  /* with two */
} dxilc_external_layout;

/* ---- Where each runtime value lies ---- */

/* What a shader may need and Direct3D 12 does not supply, with the default source of each. */
typedef enum dxilc_runtime_value {
    DXILC_RUNTIME_IMMEDIATES,      /* the start of the immediates or push constants; b0, space253 */
    DXILC_RUNTIME_SHADER_RECORD,   /* the start of the shader record; b0, space252 */
    DXILC_RUNTIME_FIRST_VERTEX,    /* the base vertex in indexed draws; b0, space254, byte 0 */
    DXILC_RUNTIME_FIRST_INSTANCE,  /* b0, space254, byte 4 */
    DXILC_RUNTIME_DRAW_INDEX,      /* b0, space254, byte 8; in mesh and amplification shaders, byte 12 */
    DXILC_RUNTIME_WORKGROUP_COUNT, /* three words; b0, space254, byte 0 */
    DXILC_RUNTIME_BASE_WORKGROUP,  /* three words added to the workgroup id; zero */
    DXILC_RUNTIME_VIEW_INDEX,      /* native */
    /* Zero. As a constant, its bit 0 decides whether DXILC_FLIP_Y applies, and its bit 16 DXILC_FLIP_Z. */
    DXILC_RUNTIME_FLIP_MASK,
    DXILC_RUNTIME_VALUE_COUNT
} dxilc_runtime_value;

typedef enum dxilc_runtime_from {
    DXILC_FROM_DEFAULT,
    DXILC_FROM_CONSTANT, /* read it at `place` */
    DXILC_FROM_ZERO,     /* the host promises 0; not for immediates, the shader record or the workgroup count */
    DXILC_FROM_NATIVE    /* ask Direct3D 12: the view index (model 6.1), the first vertex and instance (6.8) */
} dxilc_runtime_from;

typedef struct dxilc_runtime_source {
    uint32_t value; /* dxilc_runtime_value */
    uint32_t from;  /* dxilc_runtime_from */
    dxilc_constant place;
} dxilc_runtime_source;

/* ---- How varyings are placed ---- */

typedef enum dxilc_packing {
    DXILC_PACK_BY_LOCATION, /* rows follow from locations and built-ins alone, so stages compiled apart link */
    /* DXC's two packers. A stage drops the varyings that it does not read and packs the rest, so the stage before it
     * must be compiled with it as `next_stage`. */
    DXILC_PACK_PREFIX_STABLE,
    DXILC_PACK_OPTIMIZED
} dxilc_packing;

/* Start from DXILC_DEFAULT_OPTIONS. Wherever options are taken, NULL means the defaults. */
typedef struct dxilc_options { /* NOLINT(clang-analyzer-optin.performance.Padding): grouped for the reader */
    uint32_t size;             /* sizeof(dxilc_options) as the caller compiled it; new fields go last */

    /* The source. Parsing reads these two and the allocator. */
    uint32_t dialect;        /* dxilc_dialect */
    const char *source_name; /* what messages call the input; NULL is "shader" */

    const char *entry_point; /* NULL picks the only one */
    uint32_t stage;          /* dxilc_stage; tells apart entry points of one name, or picks a stage's only one */
    uint32_t patch_size;     /* SPIR-V tessellation: the number of input control points */
    const dxilc_override *overrides;
    size_t override_count;
    const dxilc_bytes *linked; /* SPIR-V of neighbouring stages, which supply what it leaves to them */
    size_t linked_count;

    /* The target. Versions are two hexadecimal digits: 0x62 is 6.2. */
    uint32_t shader_model;      /* 0 picks the lowest that the shader needs; one that needs more is an error */
    uint32_t max_shader_model;  /* the highest that 0 may pick; 0 is 6.9 */
    uint32_t validator_version; /* fixes the container's layout; 0 picks an old one that fits the model */
    uint32_t wave_size;         /* the wave size that a compute shader asks for (model 6.6); 0 is any */
    uint32_t flags;             /* DXILC_REFLECT and its neighbours */
    uint32_t unsafe;            /* DXILC_NO_* */
    uint32_t validation;        /* dxilc_validation; in a compile, anything but FULL skips the check before signing */
    uint32_t hash;              /* dxilc_hash */
    uint32_t output;            /* dxilc_output */
    const char *output_name;    /* the entry point's name in the DXIL; NULL keeps the source's */
    dxilc_bytes root_signature; /* a serialised one, to check against the shader and embed */

    /* The host's bindings. Two resources that end up at one register are an error. */
    const dxilc_binding *bindings;
    size_t binding_count;
    uint32_t unmapped; /* dxilc_unmapped */
    dxilc_binding_formula formula;
    uint32_t external_layout; /* dxilc_external_layout */
    dxilc_sampler_heaps sampler_heaps;
    const dxilc_runtime_source *runtime; /* values not listed keep their default source */
    size_t runtime_count;

    /* Stage inputs and outputs. In a mask, bit N stands for location N. */
    const char *semantic;       /* location N gets this semantic name with index N; NULL is "LOC" */
    uint32_t packing;           /* dxilc_packing */
    uint64_t read_locations;    /* with DXILC_TRIM_OUTPUTS, the varyings that the next stage reads */
    uint64_t snorm10_locations; /* snorm10-10-10-2 vertex inputs, fetched as unorm and decoded in the shader */
    dxilc_bytes next_stage;     /* its DXIL, which must link: outputs take its inputs' rows, and the others go */

    dxilc_allocator allocator;
    /* For profiling: called as each phase of a call ends, with a static name such as "parse". */
    void (*phase_done)(void *user, const char *phase);
    void *phase_user;
} dxilc_options;

#ifdef __cplusplus
inline dxilc_options dxilc_default_options() {
    dxilc_options options = {};
    options.size = sizeof options;
    return options;
}
#define DXILC_DEFAULT_OPTIONS dxilc_default_options()
#else
#define DXILC_DEFAULT_OPTIONS \
    { .size = sizeof(dxilc_options) }
#endif

#endif

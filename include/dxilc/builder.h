/* A back end for your own compiler: declare a shader, emit its code, and get optimised, validated, signed DXIL.
 *
 *     dxilc_builder *b = dxilc_builder_new(0, NULL);
 *     dxilc_resource out = dxilc_add_resource(b, &(dxilc_resource_desc){
 *         .resource_class = DXILC_CLASS_UAV, .kind = DXILC_RESOURCE_RAW_BUFFER});
 *     dxilc_begin_entry(b, &(dxilc_entry_desc){.stage = DXILC_STAGE_COMPUTE, .threads = {64}});
 *     dxilc_value id = DXILC_OP(b, ThreadId, DXILC_AUTO, dxilc_literal(0));
 *     dxilc_value offset = dxilc_binary(b, DXILC_MUL, id, dxilc_literal(4));
 *     dxilc_value buffer = dxilc_handle(b, out, dxilc_literal(0), 0);
 *     DXILC_OP(b, RawBufferStore, DXILC_AUTO, buffer, offset, DXILC_UNDEF, id, DXILC_UNDEF, DXILC_UNDEF, DXILC_UNDEF,
 *              dxilc_literal(1), dxilc_literal(4));
 *     dxilc_end(b);
 *     dxilc_status status = dxilc_builder_finish(b, &result);
 *
 * No call needs checking. A builder keeps its first error, which names the call at fault; later calls do nothing and
 * return 0. One thread at a time may use a builder. docs/builder.md is the manual.
 */
#ifndef DXILC_BUILDER_H
#define DXILC_BUILDER_H

#include "operations.h"
#include "reflect.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dxilc_builder dxilc_builder;

/* Each belongs to the builder that gave it, and carries its kind, so that passing the wrong kind is an error. */
typedef uint32_t dxilc_type, dxilc_value, dxilc_variable, dxilc_label, dxilc_resource;

/* ---- Starting and finishing ---- */

enum {
    DXILC_BUILD_LIBRARY = 1 << 0,       /* any number of entry points; ray tracing and nodes need it */
    DXILC_BUILD_MIN_PRECISION = 1 << 1, /* 16-bit types have at least 16 bits, and do not need shader model 6.2 */
    DXILC_BUILD_ALL_RESOURCES_BOUND = 1 << 2
};

/* The options about the target, the packing and the allocator apply. NULL means that memory ran out; every call below
 * accepts that builder. */
DXILC_API dxilc_builder *dxilc_builder_new(uint32_t flags, const dxilc_options *options);

/* DXILC_OK until a call has failed. */
DXILC_API dxilc_status dxilc_builder_status(const dxilc_builder *b);

/* Gives the container, or the errors, and frees the builder. */
DXILC_API dxilc_status dxilc_builder_finish(dxilc_builder *b, dxilc_result **result);

/* Frees a builder in place of finishing it. */
DXILC_API void dxilc_builder_free(dxilc_builder *b);

/* ---- Types ---- */

/* Integers have no sign: operations do. */
enum {
    DXILC_AUTO = 0, /* no type is given */
    DXILC_BOOL = 0x10000002,
    DXILC_I16 = 0x10000004,
    DXILC_I32,
    DXILC_I64,
    DXILC_F16,
    DXILC_F32,
    DXILC_F64
};

/* A value of a vector type needs shader model 6.9. Arrays and structs exist only in memory, where booleans cannot. */
DXILC_API dxilc_type dxilc_vector_type(dxilc_builder *b, dxilc_type element, uint32_t count);
DXILC_API dxilc_type dxilc_array_type(dxilc_builder *b, dxilc_type element, uint32_t count);
DXILC_API dxilc_type dxilc_struct_type(dxilc_builder *b, const dxilc_type *members, size_t count);

/* ---- Signatures ---- */

/* An input or output. Operations name it by its position in its signature. */
typedef struct dxilc_element {
    const char *semantic;   /* such as "SV_Position" or "TEXCOORD" */
    uint32_t index;         /* of its first row; digits that end `semantic` add to it */
    uint32_t type;          /* dxilc_component_type */
    uint32_t columns, rows; /* 0 is 1 */
    uint32_t interpolation; /* dxilc_interpolation; NONE picks what HLSL does */
    uint32_t stream;
    int32_t row, column; /* its place: see dxilc_pack_signature and DXILC_ENTRY_PLACED */
} dxilc_element;

typedef struct dxilc_signature {
    const dxilc_element *items;
    size_t count;
} dxilc_signature;

/* Sets each element's `row` and `column` as DXC does, or to -1 where it takes no place. The options' `packing` picks
 * DXC's optimising packer, or else its default one. `flags` may have DXILC_BUILD_MIN_PRECISION. On failure, as when the
 * elements do not fit, they are left as they were. */
DXILC_API dxilc_status dxilc_pack_signature(dxilc_stage stage, dxilc_signature_kind kind, dxilc_element *elements,
                                            size_t count, uint32_t flags, const dxilc_options *options,
                                            dxilc_result **result);

/* ---- Resources ---- */

/* Beside DXILC_IS_COMPARISON, DXILC_IS_COUNTED, DXILC_IS_COHERENT and DXILC_IS_RASTERIZER_ORDERED. */
enum {
    DXILC_IS_REORDER_COHERENT = 1 << 16,
    DXILC_IS_REGION_FEEDBACK = 1 << 17, /* a feedback texture records the mip regions used, not the lowest mip */
    DXILC_IS_KEPT = 1 << 18             /* declared even if nothing uses it */
};

typedef struct dxilc_resource_desc {
    const char *name;        /* may be NULL */
    uint32_t resource_class; /* dxilc_resource_class */
    uint32_t kind;           /* dxilc_resource_kind */
    dxilc_register first;
    uint32_t count;           /* of registers, or DXILC_UNBOUNDED; 0 is 1 */
    uint32_t component_type;  /* dxilc_component_type, of a texture or typed buffer */
    uint32_t component_count; /* likewise; 0 is 4 */
    uint32_t sample_count;    /* of a multisampled texture; 0 is any */
    uint32_t size;            /* bytes of a constant or texture buffer, or of a structured buffer's element */
    uint32_t flags;           /* DXILC_IS_* */
} dxilc_resource_desc;

DXILC_API dxilc_resource dxilc_add_resource(dxilc_builder *b, const dxilc_resource_desc *desc);

/* ---- Entry points ---- */

typedef enum dxilc_primitive {
    DXILC_PRIMITIVE_NONE,
    DXILC_PRIMITIVE_POINT,
    DXILC_PRIMITIVE_LINE,
    DXILC_PRIMITIVE_TRIANGLE,     /* as a hull shader's output, clockwise */
    DXILC_PRIMITIVE_TRIANGLE_CCW, /* only as a hull shader's output */
    DXILC_PRIMITIVE_LINE_ADJACENCY = 6,
    DXILC_PRIMITIVE_TRIANGLE_ADJACENCY,
    DXILC_PRIMITIVE_PATCH /* of `input_control_points` */
} dxilc_primitive;

typedef enum dxilc_domain { DXILC_DOMAIN_ISOLINE = 1, DXILC_DOMAIN_TRIANGLE, DXILC_DOMAIN_QUAD } dxilc_domain;

typedef enum dxilc_partitioning {
    DXILC_PARTITION_INTEGER = 1,
    DXILC_PARTITION_POW2,
    DXILC_PARTITION_FRACTIONAL_ODD,
    DXILC_PARTITION_FRACTIONAL_EVEN
} dxilc_partitioning;

typedef enum dxilc_launch { DXILC_LAUNCH_BROADCASTING = 1, DXILC_LAUNCH_COALESCING, DXILC_LAUNCH_THREAD } dxilc_launch;

enum {
    DXILC_PORT_WRITABLE = 1 << 0, /* an input */
    DXILC_PORT_COHERENT = 1 << 1, /* a writable input */
    DXILC_PORT_TRACKS_SHARING = 1 << 2,
    DXILC_PORT_SPARSE = 1 << 3 /* an output may lack its node */
};

/* An input or output of a work graph's node. */
typedef struct dxilc_node_port {
    dxilc_type record;    /* a struct; 0 for empty records */
    uint32_t grid_member; /* 1 + the index of the record's SV_DispatchGrid, or 0 */
    uint32_t flags;       /* DXILC_PORT_* */
    uint32_t max_records;
    const char *node; /* where an output leads: this name, at `node_index` */
    uint32_t node_index;
    uint32_t array_size;          /* of an array of outputs, or DXILC_UNBOUNDED; else 0 */
    uint32_t shares_records_with; /* 1 + the index of the output whose `max_records` it shares, or 0 */
} dxilc_node_port;

typedef struct dxilc_node_desc {
    uint32_t launch;  /* dxilc_launch */
    const char *name; /* NULL is the entry point's */
    uint32_t index;
    const char *shares_input_of; /* a node's name, at `shared_index`; or NULL */
    uint32_t shared_index;
    uint32_t is_program_entry;
    uint32_t local_root_table; /* 1 + its index, or 0 */
    uint32_t grid[3], max_grid[3], max_recursion;
    dxilc_node_port input;
    const dxilc_node_port *outputs;
    size_t output_count;
} dxilc_node_desc;

enum {
    DXILC_ENTRY_PLACED = 1 << 0, /* keep the elements' own rows and columns, in place of packing them */
    DXILC_ENTRY_EARLY_DEPTH = 1 << 1,
    DXILC_ENTRY_PRESERVE_DENORMALS = 1 << 2, /* of f32; these two need shader model 6.2 */
    DXILC_ENTRY_FLUSH_DENORMALS = 1 << 3
};

/* A stage reads only the fields that name it. */
typedef struct dxilc_entry_desc {
    uint32_t stage;   /* dxilc_stage */
    const char *name; /* NULL is "main" */
    uint32_t flags;   /* DXILC_ENTRY_* */
    dxilc_signature inputs, outputs;
    dxilc_signature patch; /* patch constants, or a mesh shader's primitive outputs */

    uint32_t threads[3];   /* compute, mesh, amplification, node; 0 is 1 */
    uint32_t wave_size[3]; /* compute, node: one size; or the least, the greatest and, if not 0, the preferred */

    uint32_t input_primitive;  /* geometry: dxilc_primitive */
    uint32_t output_primitive; /* geometry (as strips), hull, mesh: dxilc_primitive */
    uint32_t max_vertices;     /* geometry, mesh */
    uint32_t max_primitives;   /* mesh */
    uint32_t instances;        /* geometry; 0 is 1 */

    uint32_t domain;                /* hull, domain: dxilc_domain */
    uint32_t input_control_points;  /* hull, domain, geometry */
    uint32_t output_control_points; /* hull */
    uint32_t partitioning;          /* hull: dxilc_partitioning */
    float max_tess_factor;          /* hull; 0 is 64 */

    dxilc_type payload;          /* a struct: any hit, closest hit, miss, callable; mesh, if it has one */
    dxilc_type attributes;       /* a struct: any hit, closest hit */
    const dxilc_node_desc *node; /* node */
} dxilc_entry_desc;

/* Each starts a function's body, which dxilc_end ends. A hull shader's patch constant function follows its entry. */
DXILC_API void dxilc_begin_entry(dxilc_builder *b, const dxilc_entry_desc *desc);
DXILC_API void dxilc_begin_patch_function(dxilc_builder *b);

/* In a ray-tracing shader, 0 is the pointer to the payload and 1 the pointer to the attributes. */
DXILC_API dxilc_value dxilc_parameter(dxilc_builder *b, uint32_t index);

/* ---- Subobjects ---- */

typedef enum dxilc_subobject_kind {
    DXILC_SUBOBJECT_STATE_CONFIG,
    DXILC_SUBOBJECT_GLOBAL_ROOT_SIGNATURE,
    DXILC_SUBOBJECT_LOCAL_ROOT_SIGNATURE,
    DXILC_SUBOBJECT_ASSOCIATION = 8,
    DXILC_SUBOBJECT_SHADER_CONFIG,
    DXILC_SUBOBJECT_PIPELINE_CONFIG,
    DXILC_SUBOBJECT_HIT_GROUP,
    DXILC_SUBOBJECT_PIPELINE_CONFIG_1
} dxilc_subobject_kind;

/* A kind reads only the fields that name it. */
typedef struct dxilc_subobject_desc {
    uint32_t kind; /* dxilc_subobject_kind */
    const char *name;
    uint32_t flags;                                   /* state config, pipeline config 1: Direct3D 12's */
    uint32_t max_recursion;                           /* either pipeline config */
    uint32_t max_payload_size, max_attribute_size;    /* shader config */
    dxilc_bytes root_signature;                       /* either root signature: serialised */
    const char *any_hit, *closest_hit, *intersection; /* hit group: each may be NULL; the last makes it procedural */
    const char *subobject;                            /* association */
    const char *const *exports;                       /* association */
    size_t export_count;
} dxilc_subobject_desc;

DXILC_API void dxilc_add_subobject(dxilc_builder *b, const dxilc_subobject_desc *desc);

/* ---- Constants ---- */

/* A whole number below 2^28, which takes the type that its place needs; DXILC_I32 where any would do. A number outside
 * that range is an error where it is used. */
static inline dxilc_value dxilc_literal(uint64_t n) { return n >> 28 ? 0x2FFFFFFFu : 0x30000000u | (uint32_t)n; }

/* For an operand of dxilc_op that the operation does not read. */
#define DXILC_UNDEF 0x20000000u

/* An integer is cut to the type's width, and a float rounded to nearest. A vector has it in every lane. */
DXILC_API dxilc_value dxilc_int(dxilc_builder *b, dxilc_type type, uint64_t n);
DXILC_API dxilc_value dxilc_float(dxilc_builder *b, dxilc_type type, double x);

/* ---- Arithmetic, with LLVM's meanings ---- */

typedef enum dxilc_operator {
    DXILC_ADD,
    DXILC_SUB,
    DXILC_MUL,
    DXILC_UDIV,
    DXILC_SDIV,
    DXILC_UREM,
    DXILC_SREM,
    DXILC_SHL,
    DXILC_LSHR,
    DXILC_ASHR,
    DXILC_AND,
    DXILC_OR,
    DXILC_XOR,
    DXILC_FADD,
    DXILC_FSUB,
    DXILC_FMUL,
    DXILC_FDIV,
    DXILC_FREM
} dxilc_operator;

/* With a NaN, an ordered comparison (O) is false and an unordered one (U) is true. */
typedef enum dxilc_comparison {
    DXILC_FOEQ = 1,
    DXILC_FOGT,
    DXILC_FOGE,
    DXILC_FOLT,
    DXILC_FOLE,
    DXILC_FONE,
    DXILC_FORD,
    DXILC_FUNO,
    DXILC_FUEQ,
    DXILC_FUGT,
    DXILC_FUGE,
    DXILC_FULT,
    DXILC_FULE,
    DXILC_FUNE,
    DXILC_EQ = 32,
    DXILC_NE,
    DXILC_UGT,
    DXILC_UGE,
    DXILC_ULT,
    DXILC_ULE,
    DXILC_SGT,
    DXILC_SGE,
    DXILC_SLT,
    DXILC_SLE
} dxilc_comparison;

typedef enum dxilc_conversion {
    DXILC_TRUNC,
    DXILC_ZEXT,
    DXILC_SEXT,
    DXILC_FPTOUI,
    DXILC_FPTOSI,
    DXILC_UITOFP,
    DXILC_SITOFP,
    DXILC_FPTRUNC,
    DXILC_FPEXT,
    DXILC_BITCAST = 11
} dxilc_conversion;

DXILC_API dxilc_value dxilc_binary(dxilc_builder *b, dxilc_operator op, dxilc_value x, dxilc_value y);
DXILC_API dxilc_value dxilc_compare(dxilc_builder *b, dxilc_comparison op, dxilc_value x, dxilc_value y);
DXILC_API dxilc_value dxilc_convert(dxilc_builder *b, dxilc_conversion op, dxilc_value x, dxilc_type to);
DXILC_API dxilc_value dxilc_select(dxilc_builder *b, dxilc_value condition, dxilc_value x, dxilc_value y);

/* A lane of a vector, or a member of the struct that an operation gave. */
DXILC_API dxilc_value dxilc_extract(dxilc_builder *b, dxilc_value from, uint32_t index);

/* The vector, with one lane replaced. */
DXILC_API dxilc_value dxilc_insert(dxilc_builder *b, dxilc_value vector, uint32_t index, dxilc_value lane);

/* Forbids drivers to reorder the float arithmetic that feeds `x`, or to assume it finite. */
DXILC_API void dxilc_precise(dxilc_builder *b, dxilc_value x);

/* ---- DXIL's operations ---- */

/* The operands are those after the opcode. DXILC_AUTO takes the overload from the operands or the entry point, or the
 * only one that there is. An operation without a result gives 0. */
DXILC_API dxilc_value dxilc_op(dxilc_builder *b, dxilc_opcode opcode, dxilc_type overload, const dxilc_value *operands,
                               size_t count);

/* The same, in C, for one operand or more: DXILC_OP(b, FMax, DXILC_AUTO, x, y). */
#define DXILC_OP(b, name, overload, ...)                                       \
    dxilc_op(b, DXILC_OP_##name, overload, (const dxilc_value[]){__VA_ARGS__}, \
             sizeof((const dxilc_value[]){__VA_ARGS__}) / sizeof(dxilc_value))

/* These stand for the operations that create and annotate handles, in whichever form the shader model needs. `index`
 * counts from the start of the resource's range, or of the heap. Set `non_uniform` unless the whole wave has one index.
 */
DXILC_API dxilc_value dxilc_handle(dxilc_builder *b, dxilc_resource resource, dxilc_value index, int non_uniform);
DXILC_API dxilc_value dxilc_heap_handle(dxilc_builder *b, const dxilc_resource_desc *desc, dxilc_value index,
                                        int non_uniform);

/* ---- Variables, which become SSA values ---- */

DXILC_API dxilc_variable dxilc_new_variable(dxilc_builder *b, dxilc_value initial);
DXILC_API dxilc_value dxilc_get(dxilc_builder *b, dxilc_variable variable);
DXILC_API void dxilc_set(dxilc_builder *b, dxilc_variable variable, dxilc_value x);

/* ---- Memory ---- */

/* Each gives a pointer. Local and shared memory starts undefined. Shared memory and tables serve every function. */
DXILC_API dxilc_value dxilc_local(dxilc_builder *b, dxilc_type type);
DXILC_API dxilc_value dxilc_shared(dxilc_builder *b, dxilc_type type);
DXILC_API dxilc_value dxilc_table(dxilc_builder *b, dxilc_type element, const dxilc_value *constants, size_t count);

/* A pointer to an element of an array, or to the member of a struct that a constant names. */
DXILC_API dxilc_value dxilc_member(dxilc_builder *b, dxilc_value pointer, dxilc_value index);

DXILC_API dxilc_value dxilc_load(dxilc_builder *b, dxilc_value pointer);
DXILC_API void dxilc_store(dxilc_builder *b, dxilc_value pointer, dxilc_value x);

typedef enum dxilc_atomic_operator {
    DXILC_ATOMIC_EXCHANGE,
    DXILC_ATOMIC_ADD,
    DXILC_ATOMIC_AND = 3,
    DXILC_ATOMIC_OR = 5,
    DXILC_ATOMIC_XOR,
    DXILC_ATOMIC_SMAX,
    DXILC_ATOMIC_SMIN,
    DXILC_ATOMIC_UMAX,
    DXILC_ATOMIC_UMIN
} dxilc_atomic_operator;

/* On shared memory and node records. Both give the old value. */
DXILC_API dxilc_value dxilc_atomic(dxilc_builder *b, dxilc_atomic_operator op, dxilc_value pointer, dxilc_value x);
DXILC_API dxilc_value dxilc_compare_exchange(dxilc_builder *b, dxilc_value pointer, dxilc_value expected,
                                             dxilc_value x);

/* ---- Control flow ----
 *
 * Constructs nest, and dxilc_end ends the innermost. A value or variable lasts until the end of the construct, branch
 * or case that it was made in; constants last for ever. */

DXILC_API dxilc_label dxilc_block(dxilc_builder *b);
DXILC_API dxilc_label dxilc_loop(dxilc_builder *b); /* goes round until it is left */

DXILC_API dxilc_label dxilc_if(dxilc_builder *b, dxilc_value condition);
DXILC_API void dxilc_else(dxilc_builder *b);

/* Each of the `cases` then needs its dxilc_case, in any order. As in C, a case without a break runs on into the next.
 */
DXILC_API dxilc_label dxilc_switch(dxilc_builder *b, dxilc_value selector, const uint32_t *cases, size_t count);
DXILC_API void dxilc_case(dxilc_builder *b, uint32_t value);
DXILC_API void dxilc_default(dxilc_builder *b);

DXILC_API void dxilc_end(dxilc_builder *b);

DXILC_API void dxilc_break(dxilc_builder *b, dxilc_label construct); /* goes to the end of any open construct */
DXILC_API void dxilc_continue(dxilc_builder *b, dxilc_label loop);   /* goes to the start of any open loop */
DXILC_API void dxilc_return(dxilc_builder *b);

#ifdef __cplusplus
}
#endif

#endif

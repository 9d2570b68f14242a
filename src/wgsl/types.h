/* WGSL's types and their memory layouts. Equal types are one object, so compare pointers. */
#ifndef DXILC_WGSL_TYPES_H
#define DXILC_WGSL_TYPES_H

#include "base/job.h"

typedef struct WgslType WgslType;
typedef struct WgslExpr WgslExpr;

typedef enum {
    WGSL_BOOL,
    WGSL_ABSTRACT_INT,
    WGSL_ABSTRACT_FLOAT,
    WGSL_I32,
    WGSL_U32,
    WGSL_F32,
    WGSL_F16,
    WGSL_I64,
    WGSL_U64,
    WGSL_F64,
    WGSL_I16,
    WGSL_U16,
    WGSL_NO_SCALAR,
} WgslScalarKind;

typedef enum {
    WGSL_TYPE_SCALAR,
    WGSL_TYPE_VECTOR,
    WGSL_TYPE_MATRIX,
    WGSL_TYPE_ARRAY,
    WGSL_TYPE_STRUCT,
    WGSL_TYPE_ATOMIC,
    WGSL_TYPE_BUFFER, /* `count` is its size in bytes */
    WGSL_TYPE_POINTER,
    WGSL_TYPE_TEXTURE,
    WGSL_TYPE_SAMPLER,
    WGSL_TYPE_COMPARISON_SAMPLER,
    WGSL_TYPE_BINDING_ARRAY,
    WGSL_TYPE_ACCELERATION_STRUCTURE,
    WGSL_TYPE_RAY_QUERY,
    WGSL_TYPE_VOID,  /* of a call that returns nothing */
    WGSL_TYPE_ERROR, /* of something already reported; a checked module has none */
} WgslTypeKind;

/* clang-format off */
#define WGSL_SPACES(X) \
    X(FUNCTION, "function") X(PRIVATE, "private") X(WORKGROUP, "workgroup") X(UNIFORM, "uniform") \
    X(STORAGE, "storage") X(IMMEDIATE, "immediate") X(TASK_PAYLOAD, "task_payload")
/* clang-format on */
#define AS_ENUM(id, text) WGSL_SPACE_##id,
typedef enum { WGSL_NO_SPACE, WGSL_SPACES(AS_ENUM) WGSL_SPACE_HANDLE } WgslSpace;
#undef AS_ENUM

/* Atomic access is wgpu's, for storage textures. */
typedef enum { WGSL_READ = 1, WGSL_WRITE = 2, WGSL_READ_WRITE = 3, WGSL_ATOMIC_ACCESS = 7 } WgslAccess;

typedef enum {
    WGSL_TEXTURE_SAMPLED,
    WGSL_TEXTURE_MULTISAMPLED,
    WGSL_TEXTURE_DEPTH,
    WGSL_TEXTURE_DEPTH_MULTISAMPLED,
    WGSL_TEXTURE_STORAGE,
    WGSL_TEXTURE_EXTERNAL,
} WgslTextureClass;

typedef enum { WGSL_1D, WGSL_2D, WGSL_3D, WGSL_CUBE } WgslDimension;

typedef enum {
    WGSL_CHANNEL_UNORM,
    WGSL_CHANNEL_SNORM,
    WGSL_CHANNEL_UINT,
    WGSL_CHANNEL_SINT,
    WGSL_CHANNEL_FLOAT
} WgslChannel;

/* clang-format off */
#define WGSL_FORMATS(X) /* name, kind of channel */ \
    X(rgba8unorm, UNORM)    X(rgba8snorm, SNORM)    X(rgba8uint, UINT)      X(rgba8sint, SINT) \
    X(rgba16unorm, UNORM)   X(rgba16snorm, SNORM)   X(rgba16uint, UINT)     X(rgba16sint, SINT) \
    X(rg8unorm, UNORM)      X(rg8snorm, SNORM)      X(rg8uint, UINT)        X(rg8sint, SINT) \
    X(rg16unorm, UNORM)     X(rg16snorm, SNORM)     X(rg16uint, UINT)       X(rg16sint, SINT) \
    X(r8unorm, UNORM)       X(r8snorm, SNORM)       X(r8uint, UINT)         X(r8sint, SINT) \
    X(r16unorm, UNORM)      X(r16snorm, SNORM)      X(r16uint, UINT)        X(r16sint, SINT) \
    X(rgba16float, FLOAT)   X(rg16float, FLOAT)     X(r16float, FLOAT) \
    X(r32uint, UINT)        X(r32sint, SINT)        X(r32float, FLOAT) \
    X(rg32uint, UINT)       X(rg32sint, SINT)       X(rg32float, FLOAT) \
    X(rgba32uint, UINT)     X(rgba32sint, SINT)     X(rgba32float, FLOAT) \
    X(bgra8unorm, UNORM)    X(rgb10a2unorm, UNORM)  X(rgb10a2uint, UINT)    X(rg11b10ufloat, FLOAT) \
    X(r64uint, UINT)
/* clang-format on */
#define AS_ENUM(name, ...) WGSL_FORMAT_##name,
typedef enum { WGSL_FORMATS(AS_ENUM) WGSL_FORMAT_COUNT } WgslFormat;
#undef AS_ENUM

extern const uint8_t wgsl_format_channels[WGSL_FORMAT_COUNT]; /* WgslChannel */

typedef struct {
    uint8_t texture_class; /* WgslTextureClass */
    uint8_t dimension;     /* WgslDimension */
    bool arrayed;
    uint8_t format; /* WgslFormat, of a storage texture */
} WgslTexture;

/* clang-format off */
#define WGSL_BUILTIN_VALUES(X) \
    X(VERTEX_INDEX, "vertex_index") X(INSTANCE_INDEX, "instance_index") X(CLIP_DISTANCES, "clip_distances") \
    X(POSITION, "position") X(FRONT_FACING, "front_facing") X(FRAG_DEPTH, "frag_depth") \
    X(PRIMITIVE_INDEX, "primitive_index") X(SAMPLE_INDEX, "sample_index") X(SAMPLE_MASK, "sample_mask") \
    X(LOCAL_INVOCATION_ID, "local_invocation_id") X(LOCAL_INVOCATION_INDEX, "local_invocation_index") \
    X(GLOBAL_INVOCATION_ID, "global_invocation_id") X(GLOBAL_INVOCATION_INDEX, "global_invocation_index") \
    X(WORKGROUP_ID, "workgroup_id") X(WORKGROUP_INDEX, "workgroup_index") X(NUM_WORKGROUPS, "num_workgroups") \
    X(SUBGROUP_INVOCATION_ID, "subgroup_invocation_id") X(SUBGROUP_SIZE, "subgroup_size") \
    X(SUBGROUP_ID, "subgroup_id") X(NUM_SUBGROUPS, "num_subgroups") \
    /* The rest are wgpu's. */ \
    X(VIEW_INDEX, "view_index") X(DRAW_INDEX, "draw_index") X(BARYCENTRIC, "barycentric") \
    X(BARYCENTRIC_NO_PERSPECTIVE, "barycentric_no_perspective") X(MESH_TASK_SIZE, "mesh_task_size") \
    X(CULL_PRIMITIVE, "cull_primitive") X(POINT_INDEX, "point_index") X(LINE_INDICES, "line_indices") \
    X(TRIANGLE_INDICES, "triangle_indices") X(VERTICES, "vertices") X(PRIMITIVES, "primitives") \
    X(VERTEX_COUNT, "vertex_count") X(PRIMITIVE_COUNT, "primitive_count")
/* clang-format on */
#define AS_ENUM(id, text) WGSL_BUILTIN_##id,
typedef enum { WGSL_NO_BUILTIN, WGSL_BUILTIN_VALUES(AS_ENUM) WGSL_BUILTIN_COUNT } WgslBuiltinValue;
#undef AS_ENUM

typedef enum { WGSL_PERSPECTIVE, WGSL_LINEAR, WGSL_FLAT, WGSL_PER_VERTEX } WgslInterpolation;
typedef enum { WGSL_CENTER, WGSL_CENTROID, WGSL_SAMPLE, WGSL_FIRST, WGSL_EITHER } WgslSampling;
typedef enum { WGSL_DEPTH_ANY, WGSL_DEPTH_LESS, WGSL_DEPTH_GREATER, WGSL_DEPTH_UNCHANGED } WgslDepthMode;

/* The attributes that make a parameter, result or member a stage input or output. Integers are always WGSL_FLAT. */
typedef struct {
    uint32_t location;
    uint8_t builtin;       /* WgslBuiltinValue */
    uint8_t interpolation; /* WgslInterpolation */
    uint8_t sampling;      /* WgslSampling */
    uint8_t depth_mode;    /* WgslDepthMode, of frag_depth */
    uint8_t blend_src;
    bool has_location, has_blend_src, has_interpolate, invariant, per_primitive;
} WgslIo;

typedef struct {
    Str name;
    Span span;
    const WgslType *type;
    uint32_t offset;       /* in bytes */
    uint32_t first_scalar; /* where it starts among the structure's scalars */
    WgslIo io;
} WgslMember;

enum {
    WGSL_IS_ABSTRACT = 1 << 0,
    WGSL_IS_CONSTRUCTIBLE = 1 << 1,
    WGSL_IS_HOST_SHAREABLE = 1 << 2,
    WGSL_IS_PLAIN = 1 << 3,
    WGSL_IS_RUNTIME_SIZED =
        1 << 4, /* an array, buffer or binding array with no count, or a structure that ends in one */
    WGSL_IS_OVERRIDE_SIZED = 1 << 5, /* see wgsl_count */
    WGSL_HAS_ATOMIC = 1 << 6,
    WGSL_HAS_ARRAY = 1 << 7,
    WGSL_IS_HANDLE = 1 << 8,
};

struct WgslType {
    uint8_t kind;   /* WgslTypeKind */
    uint8_t scalar; /* WgslScalarKind of a scalar, vector, matrix, atomic or texel, or of an array of these */
    uint8_t space;  /* WgslSpace of a pointer */
    uint8_t access; /* WgslAccess of a pointer or storage texture */
    uint16_t flags;
    uint16_t depth; /* of nesting: 0 for a scalar */
    WgslTexture texture;
    uint32_t id;    /* below WgslModule.type_count */
    uint32_t count; /* components, columns, elements or members; 1 for a scalar, 0 if runtime- or override-sized */
    uint32_t scalar_count;   /* in a value, in the order of memory; a runtime-sized part counts as one element */
    uint32_t size, align;    /* in bytes; likewise. A bool takes 4 */
    uint32_t stride;         /* between components, columns or elements */
    const WgslType *element; /* component, column, element, an atomic's scalar, or what a pointer points to */
    union {
        const struct WgslStruct *structure;
        const WgslExpr *count_override;
    };
};

typedef struct WgslStruct {
    Str name;
    const WgslMember *members;
} WgslStruct;

enum { WGSL_NUMERIC_TYPE_COUNT = 4 * WGSL_NO_SCALAR };
extern const WgslType wgsl_numeric_types[WGSL_NUMERIC_TYPE_COUNT];

/* A width of 1 gives the scalar itself. */
static inline const WgslType *wgsl_vector(WgslScalarKind scalar, uint32_t width) {
    return &wgsl_numeric_types[4 * scalar + width - 1];
}
static inline const WgslType *wgsl_scalar(WgslScalarKind scalar) { return wgsl_vector(scalar, 1); }
const WgslType *wgsl_matrix(WgslScalarKind scalar, uint32_t columns, uint32_t rows);

#define WGSL_SET(scalar) (1u << (scalar))
enum {
    WGSL_FLOATS = WGSL_SET(WGSL_ABSTRACT_FLOAT) | WGSL_SET(WGSL_F32) | WGSL_SET(WGSL_F16) | WGSL_SET(WGSL_F64),
    WGSL_SIGNED_INTEGERS = WGSL_SET(WGSL_ABSTRACT_INT) | WGSL_SET(WGSL_I32) | WGSL_SET(WGSL_I64) | WGSL_SET(WGSL_I16),
    WGSL_UNSIGNED_INTEGERS = WGSL_SET(WGSL_U32) | WGSL_SET(WGSL_U64) | WGSL_SET(WGSL_U16),
    WGSL_SHORT_INTEGERS = WGSL_SET(WGSL_I16) | WGSL_SET(WGSL_U16),
    WGSL_INTEGERS = WGSL_SIGNED_INTEGERS | WGSL_UNSIGNED_INTEGERS,
};

static inline bool wgsl_is_float(WgslScalarKind scalar) { return WGSL_FLOATS >> scalar & 1; }
static inline bool wgsl_is_integer(WgslScalarKind scalar) { return WGSL_INTEGERS >> scalar & 1; }
static inline bool wgsl_is_signed_integer(WgslScalarKind scalar) { return WGSL_SIGNED_INTEGERS >> scalar & 1; }
static inline unsigned wgsl_bit_width(WgslScalarKind scalar) { return 8 * wgsl_scalar(scalar)->size; }

/* As WGSL spells it, for messages. */
const char *wgsl_type_name(Arena *arena, const WgslType *type);

#endif

/* Makes types. Those that need no memory are static; the rest are kept in one table for each module. */
#ifndef DXILC_WGSL_TYPE_TABLE_H
#define DXILC_WGSL_TYPE_TABLE_H

#include "base/map.h"
#include "wgsl/types.h"

/* The ids of the static types. */
#define WGSL_VECTOR_ID(scalar, width) (4 * (scalar) + (width)-1)
#define WGSL_MATRIX_GROUP(scalar) ((scalar) == WGSL_F32 ? 0 : (scalar) == WGSL_F16 ? 1 : (scalar) == WGSL_F64 ? 2 : 3)
#define WGSL_MATRIX_ID(scalar, columns, rows) \
    (WGSL_NUMERIC_TYPE_COUNT + 9 * WGSL_MATRIX_GROUP(scalar) + 3 * ((columns)-2) + (rows)-2)
enum {
    WGSL_SAMPLER_ID = WGSL_NUMERIC_TYPE_COUNT + 4 * 9,
    WGSL_COMPARISON_SAMPLER_ID,
    WGSL_ACCELERATION_STRUCTURE_ID,
    WGSL_RAY_QUERY_ID,
    WGSL_VOID_ID,
    WGSL_ERROR_ID,
    WGSL_STATIC_TYPE_COUNT,
};

extern const WgslType wgsl_other_static_types[WGSL_STATIC_TYPE_COUNT - WGSL_NUMERIC_TYPE_COUNT];

static inline const WgslType *wgsl_static_type(uint32_t id) {
    return id < WGSL_NUMERIC_TYPE_COUNT ? &wgsl_numeric_types[id]
                                        : &wgsl_other_static_types[id - WGSL_NUMERIC_TYPE_COUNT];
}

#define WGSL_VOID wgsl_static_type(WGSL_VOID_ID)
#define WGSL_ERROR wgsl_static_type(WGSL_ERROR_ID)

static inline bool wgsl_is_scalar_or_vector(const WgslType *type) { return type->kind <= WGSL_TYPE_VECTOR; }
static inline bool wgsl_have_same_shape(const WgslType *a, const WgslType *b) {
    return a->kind == b->kind && a->count == b->count && a->scalar_count == b->scalar_count;
}

static inline bool wgsl_has_creation_fixed_size(const WgslType *type) {
    return !(type->flags & (WGSL_IS_RUNTIME_SIZED | WGSL_IS_OVERRIDE_SIZED));
}

typedef struct {
    Arena *arena;
    VEC(const WgslType *) types;
    IntMap index;
} WgslTypeTable;

/* Gives a copy of `type` an id of its own. */
WgslType *wgsl_add_type(WgslTypeTable *table, const WgslType *type);

/* An array, binding array or buffer (whose element is NULL). With neither count it is runtime-sized. The caller has
 * checked that the size fits 32 bits. */
const WgslType *wgsl_sequence(WgslTypeTable *table, WgslTypeKind kind, const WgslType *element, uint32_t count,
                              const WgslExpr *count_override);

const WgslType *wgsl_atomic(WgslTypeTable *table, WgslScalarKind scalar);
const WgslType *wgsl_pointer(WgslTypeTable *table, WgslSpace space, const WgslType *pointee, WgslAccess access);
const WgslType *wgsl_texture(WgslTypeTable *table, WgslTexture texture, WgslScalarKind texel, WgslAccess access);

typedef enum {
    WGSL_STRUCT_FREXP,
    WGSL_STRUCT_MODF,
    WGSL_STRUCT_EXCHANGE,
    WGSL_STRUCT_RAY,
    WGSL_STRUCT_INTERSECTION,
} WgslBuiltinStruct;

/* The first three are of `first_member`, which is their `element` too; the others ignore it. */
const WgslType *wgsl_builtin_struct(WgslTypeTable *table, WgslBuiltinStruct which, const WgslType *first_member);

/* Places `member` after those that `structure` has. Returns the offset just past it, which is `end` the next time. */
uint64_t wgsl_place_member(WgslType *structure, WgslMember *member, uint64_t end, uint32_t size, uint32_t align);

/* A structure of no members yet. */
WgslType wgsl_start_struct(Arena *arena, Str name, const WgslMember *members);

/* The same shape with another scalar. `type` is numeric, the result of frexp or modf, or an array of these. */
const WgslType *wgsl_with_scalar(WgslTypeTable *table, const WgslType *type, WgslScalarKind scalar);

const char *wgsl_scalar_name(WgslScalarKind scalar);
const char *wgsl_space_name(WgslSpace space);

#endif

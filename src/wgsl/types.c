/* The static types. */
#include "wgsl/type_table.h"

#define AS_CHANNEL(name, channel) WGSL_CHANNEL_##channel,
const uint8_t wgsl_format_channels[WGSL_FORMAT_COUNT] = {WGSL_FORMATS(AS_CHANNEL)};

#define IS_ABSTRACT(s) ((s) == WGSL_ABSTRACT_INT || (s) == WGSL_ABSTRACT_FLOAT)
#define SCALAR_SIZE(s) ((s) == WGSL_F16 || (s) >= WGSL_I16 ? 2 : IS_ABSTRACT(s) || (s) >= WGSL_I64 ? 8 : 4)
#define VECTOR_ALIGN(s, n) (SCALAR_SIZE(s) * ((n) == 3 ? 4 : (n)))
#define FLAGS(s)                             \
    (WGSL_IS_PLAIN | WGSL_IS_CONSTRUCTIBLE | \
     (IS_ABSTRACT(s)     ? WGSL_IS_ABSTRACT  \
      : (s) == WGSL_BOOL ? 0                 \
                         : WGSL_IS_HOST_SHAREABLE))

/* clang-format off */
#define VECTOR(s, n, type_kind, component) \
    {.kind = (type_kind), .scalar = (s), .flags = FLAGS(s), .depth = (n) > 1, .id = WGSL_VECTOR_ID(s, n), \
     .count = (n), .scalar_count = (n), .size = SCALAR_SIZE(s) * (n), .align = VECTOR_ALIGN(s, n), \
     .stride = SCALAR_SIZE(s), .element = (component)}
#define OF(s, n) &wgsl_numeric_types[WGSL_VECTOR_ID(s, n)]
#define VECTORS(s) \
    VECTOR(s, 1, WGSL_TYPE_SCALAR, NULL), VECTOR(s, 2, WGSL_TYPE_VECTOR, OF(s, 1)), \
    VECTOR(s, 3, WGSL_TYPE_VECTOR, OF(s, 1)), VECTOR(s, 4, WGSL_TYPE_VECTOR, OF(s, 1))

const WgslType wgsl_numeric_types[WGSL_NUMERIC_TYPE_COUNT] = {
    VECTORS(WGSL_BOOL), VECTORS(WGSL_ABSTRACT_INT), VECTORS(WGSL_ABSTRACT_FLOAT), VECTORS(WGSL_I32), VECTORS(WGSL_U32),
    VECTORS(WGSL_F32), VECTORS(WGSL_F16), VECTORS(WGSL_I64), VECTORS(WGSL_U64), VECTORS(WGSL_F64),
    VECTORS(WGSL_I16), VECTORS(WGSL_U16),
};

#define MATRIX(s, c, r) \
    {.kind = WGSL_TYPE_MATRIX, .scalar = (s), .flags = FLAGS(s), .depth = 2, .id = WGSL_MATRIX_ID(s, c, r), \
     .count = (c), .scalar_count = (c) * (r), .size = VECTOR_ALIGN(s, r) * (c), .align = VECTOR_ALIGN(s, r), \
     .stride = VECTOR_ALIGN(s, r), .element = OF(s, r)}
#define MATRICES(s) \
    MATRIX(s, 2, 2), MATRIX(s, 2, 3), MATRIX(s, 2, 4), MATRIX(s, 3, 2), MATRIX(s, 3, 3), MATRIX(s, 3, 4), \
    MATRIX(s, 4, 2), MATRIX(s, 4, 3), MATRIX(s, 4, 4)
#define OPAQUE(name, type_flags) \
    {.kind = WGSL_TYPE_##name, .scalar = WGSL_NO_SCALAR, .flags = (type_flags), .id = WGSL_##name##_ID, .align = 1}

const WgslType wgsl_other_static_types[WGSL_STATIC_TYPE_COUNT - WGSL_NUMERIC_TYPE_COUNT] = {
    MATRICES(WGSL_F32), MATRICES(WGSL_F16), MATRICES(WGSL_F64), MATRICES(WGSL_ABSTRACT_FLOAT),
    OPAQUE(SAMPLER, WGSL_IS_HANDLE), OPAQUE(COMPARISON_SAMPLER, WGSL_IS_HANDLE),
    OPAQUE(ACCELERATION_STRUCTURE, WGSL_IS_HANDLE), OPAQUE(RAY_QUERY, 0),
    {.kind = WGSL_TYPE_VOID, .scalar = WGSL_NO_SCALAR, .id = WGSL_VOID_ID},
    {.kind = WGSL_TYPE_ERROR, .scalar = WGSL_NO_SCALAR, .id = WGSL_ERROR_ID},
};
/* clang-format on */

const WgslType *wgsl_matrix(WgslScalarKind scalar, uint32_t columns, uint32_t rows) {
    return wgsl_static_type(WGSL_MATRIX_ID(scalar, columns, rows));
}

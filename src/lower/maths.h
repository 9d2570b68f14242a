/* Operators and built-in functions on scalars, vectors and matrices. Signedness is in the operation, not the type. */
#ifndef DXILC_LOWER_MATHS_H
#define DXILC_LOWER_MATHS_H

#include "lower/value.h"

/* Where a name has S, U and F forms they are adjacent and in that order, so maths_for_type can pick one. */
typedef enum {
    /* One component at a time; a scalar among vectors is repeated. The first group takes integers or floats. */
    MATHS_ADD,
    MATHS_SUB,
    MATHS_MUL,
    MATHS_NEGATE,
    MATHS_AND, /* these four take bools too */
    MATHS_OR,
    MATHS_XOR,
    MATHS_NOT,
    MATHS_SHL, /* the count may have any width; see SAFE_SHIFTS */
    MATHS_SSHR,
    MATHS_USHR,
    MATHS_SDIV, /* see SAFE_DIVISION */
    MATHS_UDIV,
    MATHS_FDIV,
    MATHS_SREM, /* with the dividend's sign */
    MATHS_UREM,
    MATHS_FREM,
    MATHS_SMOD, /* with the divisor's sign */
    MATHS_FMOD,
    MATHS_SABS,
    MATHS_UABS,
    MATHS_FABS,
    MATHS_SSIGN,
    MATHS_USIGN,
    MATHS_FSIGN,
    MATHS_SMIN,
    MATHS_UMIN,
    MATHS_FMIN,
    MATHS_SMAX,
    MATHS_UMAX,
    MATHS_FMAX,
    MATHS_SCLAMP,
    MATHS_UCLAMP,
    MATHS_FCLAMP,
    MATHS_SATURATE,
    MATHS_FLOOR,
    MATHS_CEIL,
    MATHS_TRUNC,
    MATHS_ROUND, /* ties to even */
    MATHS_FRACT,
    MATHS_SQRT,
    MATHS_INVERSE_SQRT,
    MATHS_EXP,
    MATHS_EXP2,
    MATHS_LOG,
    MATHS_LOG2,
    MATHS_POW,
    MATHS_SIN,
    MATHS_COS,
    MATHS_TAN,
    MATHS_ASIN,
    MATHS_ACOS,
    MATHS_ATAN,
    MATHS_ATAN2,
    MATHS_SINH,
    MATHS_COSH,
    MATHS_TANH,
    MATHS_ASINH,
    MATHS_ACOSH,
    MATHS_ATANH,
    MATHS_DEGREES,
    MATHS_RADIANS,
    MATHS_FMA,
    MATHS_MIX,
    MATHS_STEP,
    MATHS_SMOOTHSTEP,
    MATHS_LDEXP,
    MATHS_FREXP_FRACTION,
    MATHS_FREXP_EXPONENT,  /* an i32 */
    MATHS_MODF_FRACTION,   /* the whole part is MATHS_TRUNC */
    MATHS_ROUND_TO_F16,    /* of an f32 that is within the range of f16 */
    MATHS_QUANTISE_TO_F16, /* of any f32: it overflows to infinity, and flushes what would be denormal */
    MATHS_IS_NAN,
    MATHS_IS_INF,
    MATHS_DDX_COARSE,
    MATHS_DDY_COARSE,
    MATHS_DDX_FINE,
    MATHS_DDY_FINE,
    MATHS_FWIDTH_COARSE,
    MATHS_FWIDTH_FINE,
    MATHS_COUNT_ONES, /* counts and positions take the result's width */
    MATHS_REVERSE_BITS,
    MATHS_LEADING_ZEROS,
    MATHS_TRAILING_ZEROS,
    MATHS_LOWEST_BIT, /* -1 if there is none */
    MATHS_SHIGHEST_BIT,
    MATHS_UHIGHEST_BIT,
    MATHS_SEXTRACT_BITS, /* value, offset, count; these three clamp the field as WGSL does */
    MATHS_UEXTRACT_BITS,
    MATHS_INSERT_BITS, /* value, new bits, offset, count */
    MATHS_SMUL_HIGH,   /* the upper half of the full product */
    MATHS_UMUL_HIGH,
    MATHS_SADD_SATURATED,
    MATHS_UADD_SATURATED,

    /* On whole values. */
    MATHS_ALL,
    MATHS_ANY,
    MATHS_DOT, /* of integers or floats */
    MATHS_LENGTH,
    MATHS_DISTANCE,
    MATHS_NORMALISE,
    MATHS_CROSS,
    MATHS_REFLECT,
    MATHS_REFRACT,
    MATHS_FACE_FORWARD,
    MATHS_PRODUCT, /* of a matrix with a vector or matrix, or of a vector with a matrix */
    MATHS_OUTER_PRODUCT,
    MATHS_TRANSPOSE,
    MATHS_DETERMINANT,
    MATHS_INVERSE,
    MATHS_PACK_SNORM, /* two or four components in 32 bits */
    MATHS_PACK_UNORM,
    MATHS_PACK_HALF,
    MATHS_PACK_BYTES,
    MATHS_SPACK_CLAMPED_BYTES,
    MATHS_UPACK_CLAMPED_BYTES,
    MATHS_UNPACK_SNORM,
    MATHS_UNPACK_UNORM,
    MATHS_UNPACK_HALF,
    MATHS_SUNPACK_BYTES,
    MATHS_UUNPACK_BYTES,
    MATHS_SDOT_PACKED, /* of four bytes with four bytes */
    MATHS_UDOT_PACKED,
    MATHS_BITCAST, /* between any scalars or vectors of one size */
    MATHS_COUNT,
    MATHS_FIRST_WHOLE = MATHS_ALL,
} MathsOp;

/* Given the S form, the one for this type. */
static inline MathsOp maths_for_type(MathsOp signed_form, const DataType *type) {
    return (MathsOp)(signed_form + (data_is_float(type) ? 2 : !data_is_signed(type)));
}

/* The arguments must fit the operation and the result. What DXIL lacks for f64 is an error that names it. */
Val lower_maths(Lower *l, MathsOp op, const DataType *result, const Val *args, uint32_t count);

Val lower_compare(Lower *l, Predicate predicate, Val x, Val y);

/* An f32 or f64 as an f16, rounded as one of the four DX_Round operations does. */
Value lower_round_to_half(Lower *l, Value x, DxOp rounding);

/* Converts numbers and bools; see SAFE_CONVERSIONS. */
Value lower_convert_scalar(Lower *l, Value x, ComponentType from, ComponentType to);
Val lower_convert(Lower *l, Val x, const DataType *to); /* by the signedness of the two types */

#endif

/* Functions of floats that DXIL has no single operation for. Its Exp and Log are in base 2. */
#include "lower/maths_parts.h"

#include <math.h>

#define PI 3.14159265358979323846
#define LN_2 0.69314718055994530942
#define LOG2_E 1.44269504088896340736

static Value natural_log(Lower *l, Value x) { return float_op(l->b, OP_FMUL, maths_call(l, DX_Log, x), LN_2); }

/* Many shaders square a negative number this way, and DXC lets them. */
static Value power(Lower *l, Value x, Value y) {
    double literal = ir_is_const(l->m, y) ? ir_float_value(l->m, y) : 0;
    if (literal == 1) return x;
    if (literal == 2) return ir_fmul(l->b, x, x);
    return maths_call(l, DX_Exp, ir_fmul(l->b, maths_call(l, DX_Log, x), y));
}

static Value choose(Builder *b, Value condition, Value like, double if_true, double if_false) {
    Value first = float_like(b, like, if_true);
    return ir_select(b, condition, first, float_like(b, like, if_false));
}

/* The 32 bits of an f32 or f64 that hold its sign and exponent. */
typedef struct {
    Value high, low; /* `low` is 0 for an f32 */
    int fraction_bits, bias;
} FloatBits;

static FloatBits split_float(Builder *b, Value x) {
    if (width_of(b, x) < 64) return (FloatBits){ir_bitcast(b, ir_cast(b, OP_FPEXT, x, TY_F32), TY_I32), 0, 23, 127};
    Value halves = ir_dx1(b, DX_SplitDouble, x);
    Value low = ir_extract(b, halves, 0);
    return (FloatBits){ir_extract(b, halves, 1), low, 20, 1023};
}

static Value join_float(Builder *b, Value high, Value low) {
    return low ? IR_DX(b, DX_MakeDouble, TY_F64, low, high) : ir_bitcast(b, high, TY_F32);
}

static Value biased_exponent(Builder *b, FloatBits bits) {
    return int_op(b, OP_AND, int_op(b, OP_LSHR, bits.high, bits.fraction_bits), 2 * bits.bias + 1);
}

/* Clears the bits below the point, since DXIL rounds no doubles. */
static Value truncate_double(Builder *b, Value x) {
    FloatBits bits = split_float(b, x);
    Value exponent = int_op(b, OP_SUB, biased_exponent(b, bits), bits.bias);
    Value in_high = int_dx(b, DX_UMin, exponent, 20);
    Value dropped = ir_binary(b, OP_LSHR, ir_i32(b->m, 0xFFFFF), in_high);
    Value below_one = int_test(b, ICMP_SLT, exponent, 0);
    dropped = ir_select(b, below_one, ir_i32(b->m, INT32_MAX), dropped);
    Value high = ir_and(b, bits.high, ir_not(b, dropped));
    Value in_low = int_dx(b, DX_IMin, int_dx(b, DX_IMax, int_op(b, OP_SUB, exponent, 20), 0), 31);
    Value low = ir_and(b, bits.low, ir_not(b, ir_binary(b, OP_LSHR, ir_i32(b->m, UINT32_MAX), in_low)));
    return join_float(b, high, ir_select(b, int_test(b, ICMP_SGE, exponent, 52), bits.low, low));
}

static Value step_if(Builder *b, Value condition, Value x, double step) {
    return ir_select(b, condition, float_op(b, OP_FADD, x, step), x);
}

static Value round_double(Builder *b, DxOp mode, Value x) {
    Value whole = truncate_double(b, x);
    if (mode == DX_Round_z) return whole;
    if (mode == DX_Round_ni) return step_if(b, ir_compare(b, FCMP_OLT, x, whole), whole, -1);
    if (mode == DX_Round_pi) return step_if(b, ir_compare(b, FCMP_OGT, x, whole), whole, 1);
    Value half = float_op(b, OP_FMUL, whole, 0.5);
    Value odd = ir_compare(b, FCMP_ONE, half, truncate_double(b, half));
    Value rest = ir_dx1(b, DX_FAbs, ir_fsub(b, x, whole));
    Value tie_goes_out = ir_and(b, odd, float_test(b, FCMP_OEQ, rest, 0.5));
    Value outwards = ir_or(b, tie_goes_out, float_test(b, FCMP_OGT, rest, 0.5));
    return ir_select(b, outwards, ir_fadd(b, whole, choose(b, float_test(b, FCMP_OLT, x, 0), x, -1, 1)), whole);
}

static Value round_float(Builder *b, DxOp mode, Value x) {
    return width_of(b, x) == 64 ? round_double(b, mode, x) : ir_dx1(b, mode, x);
}

static Value remainder_of(Builder *b, DxOp rounding, Value x, Value y) {
    return ir_fsub(b, x, ir_fmul(b, y, round_float(b, rounding, ir_fdiv(b, x, y))));
}

static Value sign_of(Builder *b, Value x) {
    Value rest = choose(b, float_test(b, FCMP_OLT, x, 0), x, -1, 0);
    Value positive = float_test(b, FCMP_OGT, x, 0);
    return ir_select(b, positive, float_like(b, x, 1), rest);
}

static Value angle_of(Lower *l, Value y, Value x) {
    Builder *b = l->b;
    Value angle = maths_call(l, DX_Atan, ir_fdiv(b, y, x));
    Value half_turn = choose(b, float_test(b, FCMP_OLT, y, 0), x, -PI, PI);
    Value opposite = ir_fadd(b, angle, half_turn);
    angle = ir_select(b, float_test(b, FCMP_OLT, x, 0), opposite, angle);
    Value upright = float_op(b, OP_FMUL, half_turn, 0.5);
    return ir_select(b, float_test(b, FCMP_OEQ, x, 0), upright, angle);
}

/* asinh for a term of 1, and acosh for -1. */
static Value area_function(Lower *l, Value x, double term) {
    Value root = maths_call(l, DX_Sqrt, float_op(l->b, OP_FADD, ir_fmul(l->b, x, x), term));
    return natural_log(l, ir_fadd(l->b, x, root));
}

static Value area_tangent(Lower *l, Value x) {
    Builder *b = l->b;
    Value above = float_op(b, OP_FADD, x, 1);
    Value ratio = ir_fdiv(b, above, ir_fsub(b, float_like(b, x, 1), x));
    return float_op(b, OP_FMUL, maths_call(l, DX_Log, ratio), LN_2 / 2);
}

static Value smooth_step(Builder *b, Value low, Value high, Value x) {
    Value distance = ir_fsub(b, x, low);
    Value t = ir_dx1(b, DX_Saturate, ir_fdiv(b, distance, ir_fsub(b, high, low)));
    Value slope = float_op(b, OP_FADD, float_op(b, OP_FMUL, t, -2), 3);
    return ir_fmul(b, ir_fmul(b, t, t), slope);
}

/* In two steps, because the power alone may overflow where the product does not. The lowest step is zero. */
static Value scale_by_power_of_two(Lower *l, Value x, Value exponent) {
    Builder *b = l->b;
    TypeId type = ir_type_of(l->m, x);
    int fraction_bits = type == TY_F64 ? 20 : 23, bias = type == TY_F64 ? 1023 : 127;
    exponent = lower_resize(l, exponent, TY_I32, true);
    exponent = int_dx(b, DX_IMin, int_dx(b, DX_IMax, exponent, -2 * bias), 2 * bias);
    Value steps[2] = {int_op(b, OP_ASHR, exponent, 1)};
    steps[1] = ir_sub(b, exponent, steps[0]);
    if (type == TY_F16) x = ir_cast(b, OP_FPEXT, x, TY_F32);
    for (int i = 0; i < 2; i++) {
        Value high = int_op(b, OP_SHL, int_op(b, OP_ADD, steps[i], bias), fraction_bits);
        x = ir_fmul(b, x, join_float(b, high, type == TY_F64 ? ir_i32(l->m, 0) : 0));
    }
    return ir_cast(b, OP_FPTRUNC, x, type);
}

/* 2^exponent, in the type that `like` was split from. The exponent must be that of a normal number. */
static Value power_of_two(Builder *b, FloatBits like, Value exponent) {
    Value high = int_op(b, OP_SHL, int_op(b, OP_ADD, exponent, like.bias), like.fraction_bits);
    return join_float(b, high, like.low ? ir_i32(b->m, 0) : 0);
}

static Value root_in_f32(Builder *b, DxOp op, Value x) {
    return ir_cast(b, OP_FPEXT, ir_dx1(b, op, ir_cast(b, OP_FPTRUNC, x, TY_F32)), TY_F64);
}

/* Brings the number into [1, 4), takes the f32 estimate, and refines it twice by Newton's method. Zero, infinity, NaN
 * and the denormals take the f32 result. */
Value maths_root_of_double(Builder *b, DxOp op, Value x) {
    FloatBits bits = split_float(b, x);
    Value biased = biased_exponent(b, bits);
    Value half_exponent = int_op(b, OP_ASHR, int_op(b, OP_SUB, biased, bits.bias), 1);
    Value near_one =
        join_float(b, ir_sub(b, bits.high, int_op(b, OP_SHL, half_exponent, bits.fraction_bits + 1)), bits.low);
    Value root = root_in_f32(b, DX_Rsqrt, near_one);
    for (int step = 0; step < 2; step++) {
        Value error = float_op(b, OP_FADD, ir_fmul(b, ir_fmul(b, near_one, root), root), -1);
        root = ir_dx3(b, DX_FMad, float_op(b, OP_FMUL, root, -0.5), error, root);
    }
    if (op == DX_Sqrt) root = ir_fmul(b, root, near_one);
    root = ir_fmul(b, root, power_of_two(b, bits, op == DX_Sqrt ? half_exponent : ir_negate(b, half_exponent)));
    Value is_normal = int_test(b, ICMP_ULT, int_op(b, OP_SUB, biased, 1), (int64_t)2 * bits.bias);
    return ir_select(b, is_normal, root, root_in_f32(b, op, x));
}

/* What a finite number past one end of f16's range becomes. */
static Value settle_overflow(Builder *b, Value half, Value rounded, double sign, bool reaches_infinity) {
    Value size = float_op(b, OP_FMUL, rounded, sign);
    Value too_large = float_test(b, FCMP_OGT, size, 65504);
    Value overflows = ir_and(b, too_large, float_test(b, FCMP_OLT, size, INFINITY));
    return ir_select(b, overflows, float_like(b, half, sign * (reaches_infinity ? INFINITY : 65504)), half);
}

/* Rounds to a multiple of f16's spacing, so that fptrunc, which rounds as the driver likes, has nothing left to do. */
Value lower_round_to_half(Lower *l, Value x, DxOp rounding) {
    Builder *b = l->b;
    bool was_precise = b->precise;
    b->precise = true;
    FloatBits bits = split_float(b, x);
    Value exponent = int_op(b, OP_SUB, biased_exponent(b, bits), bits.bias + 10);
    exponent = int_dx(b, DX_IMin, int_dx(b, DX_IMax, exponent, -24), 6);
    Value steps = round_float(b, rounding, ir_fmul(b, x, power_of_two(b, bits, ir_negate(b, exponent))));
    Value rounded = ir_fmul(b, steps, power_of_two(b, bits, exponent));
    Value half = ir_cast(b, OP_FPTRUNC, ir_cast(b, OP_FPTRUNC, rounded, TY_F32), TY_F16);
    half = settle_overflow(b, half, rounded, 1, rounding == DX_Round_ne || rounding == DX_Round_pi);
    half = settle_overflow(b, half, rounded, -1, rounding == DX_Round_ne || rounding == DX_Round_ni);
    b->precise = was_precise;
    return half;
}

/* A denormal counts as zero, as it may anywhere. */
static Value split_exponent(Builder *b, Value x, bool want_exponent) {
    FloatBits bits = split_float(b, x);
    Value biased = biased_exponent(b, bits);
    Value is_zero = int_test(b, ICMP_EQ, biased, 0);
    Value part;
    if (want_exponent) {
        part = int_op(b, OP_SUB, biased, bits.bias - 1);
    } else {
        Value kept = int_op(b, OP_AND, bits.high, (int64_t)(0x80000000u | low_bits(bits.fraction_bits)));
        Value high = int_op(b, OP_OR, kept, (bits.bias - 1) << bits.fraction_bits);
        part = ir_cast(b, OP_FPTRUNC, join_float(b, high, bits.low), ir_type_of(b->m, x));
    }
    return ir_select(b, is_zero, ir_zero(b->m, ir_type_of(b->m, part)), part);
}

static Value round_to_f16(Builder *b, Value x) {
    return IR_DX(b, DX_LegacyF16ToF32, TY_VOID, IR_DX(b, DX_LegacyF32ToF16, TY_VOID, x));
}

/* LegacyF32ToF16 rounds towards zero, so it would never overflow. */
static Value quantise_to_f16(Builder *b, Value x) {
    Value rounded = round_to_f16(b, x);
    Value size = ir_dx1(b, DX_FAbs, x);
    Value sign = int_op(b, OP_AND, ir_bitcast(b, x, TY_I32), INT32_MIN);
    Value infinity = int_op(b, OP_OR, sign, 0x7F800000);
    Value bits = ir_bitcast(b, rounded, TY_I32);
    bits = ir_select(b, float_test(b, FCMP_OGT, size, 65504), infinity, bits);
    return ir_bitcast(b, ir_select(b, float_test(b, FCMP_OLT, size, 0x1p-14), sign, bits), TY_F32);
}

/* By the bits, for doubles: fast maths would fold a comparison away. */
static Value classify(Builder *b, DxOp test, Value x) {
    if (width_of(b, x) < 64) return ir_dx1(b, test, ir_cast(b, OP_FPEXT, x, TY_F32));
    FloatBits bits = split_float(b, x);
    Value any_low = int_dx(b, DX_UMin, bits.low, 1);
    Value size = ir_or(b, any_low, int_op(b, OP_AND, bits.high, INT32_MAX));
    return int_test(b, test == DX_IsNaN ? ICMP_UGT : ICMP_EQ, size, 0x7FF00000);
}

static Value filter_width(Lower *l, DxOp across, DxOp down, Value x) {
    Value width = ir_dx1(l->b, DX_FAbs, maths_call(l, across, x));
    return ir_fadd(l->b, width, ir_dx1(l->b, DX_FAbs, maths_call(l, down, x)));
}

Value maths_of_floats(Lower *l, MathsOp op, const Value *x) {
    Builder *b = l->b;
    bool is_double = width_of(b, x[0]) == 64;
    switch (op) {
    case MATHS_FREM: return remainder_of(b, DX_Round_z, x[0], x[1]);
    case MATHS_FMOD: return remainder_of(b, DX_Round_ni, x[0], x[1]);
    case MATHS_FSIGN: return sign_of(b, x[0]);
    case MATHS_FLOOR: return round_float(b, DX_Round_ni, x[0]);
    case MATHS_CEIL: return round_float(b, DX_Round_pi, x[0]);
    case MATHS_TRUNC: return round_float(b, DX_Round_z, x[0]);
    case MATHS_ROUND: return round_float(b, DX_Round_ne, x[0]);
    case MATHS_FRACT: return is_double ? ir_fsub(b, x[0], round_float(b, DX_Round_ni, x[0])) : ir_dx1(b, DX_Frc, x[0]);
    case MATHS_MODF_FRACTION: return ir_fsub(b, x[0], round_float(b, DX_Round_z, x[0]));
    case MATHS_EXP: return maths_call(l, DX_Exp, float_op(b, OP_FMUL, x[0], LOG2_E));
    case MATHS_LOG: return natural_log(l, x[0]);
    case MATHS_POW: return power(l, x[0], x[1]);
    case MATHS_ATAN2: return angle_of(l, x[0], x[1]);
    case MATHS_ASINH: return area_function(l, x[0], 1);
    case MATHS_ACOSH: return area_function(l, x[0], -1);
    case MATHS_ATANH: return area_tangent(l, x[0]);
    case MATHS_DEGREES: return float_op(b, OP_FMUL, x[0], 180 / PI);
    case MATHS_RADIANS: return float_op(b, OP_FMUL, x[0], PI / 180);
    case MATHS_FMA: return ir_dx3(b, is_double ? DX_Fma : DX_FMad, x[0], x[1], x[2]);
    case MATHS_MIX: return ir_dx3(b, DX_FMad, ir_fsub(b, x[1], x[0]), x[2], x[0]);
    case MATHS_STEP: return choose(b, ir_compare(b, FCMP_OLT, x[1], x[0]), x[0], 0, 1);
    case MATHS_SMOOTHSTEP: return smooth_step(b, x[0], x[1], x[2]);
    case MATHS_LDEXP: return scale_by_power_of_two(l, x[0], x[1]);
    case MATHS_FREXP_FRACTION: return split_exponent(b, x[0], false);
    case MATHS_FREXP_EXPONENT: return split_exponent(b, x[0], true);
    case MATHS_ROUND_TO_F16: return round_to_f16(b, x[0]);
    case MATHS_QUANTISE_TO_F16: return quantise_to_f16(b, x[0]);
    case MATHS_IS_NAN: return classify(b, DX_IsNaN, x[0]);
    case MATHS_IS_INF: return classify(b, DX_IsInf, x[0]);
    case MATHS_FWIDTH_COARSE: return filter_width(l, DX_DerivCoarseX, DX_DerivCoarseY, x[0]);
    default: return filter_width(l, DX_DerivFineX, DX_DerivFineY, x[0]);
    }
}

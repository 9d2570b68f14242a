/* Rules for dx.op calls. The host's maths library gives only results that IEEE 754 fixes. */
#include "base/elementary.h"
#include "ir/fold.h"

#include <math.h>

static uint64_t reversed_bits(uint64_t x, unsigned width) {
    uint64_t reversed = 0;
    for (unsigned i = 0; i < width; i++) reversed = reversed << 1 | (x >> i & 1);
    return reversed;
}

static uint64_t leading_zeros_or_none(uint64_t x, unsigned width) { return x ? width - bit_width(x) : UINT64_MAX; }

static uint64_t extracted_field(uint64_t count, uint64_t offset, uint64_t x, bool is_signed) {
    unsigned width = MIN(count & 31, 32 - (offset & 31));
    if (!width) return 0;
    x >>= offset & 31;
    return is_signed ? (uint64_t)sign_extend(x, width) : x & low_bits(width);
}

static uint64_t inserted_field(uint64_t count, uint64_t offset, uint64_t field, uint64_t x) {
    uint64_t mask = low_bits(count & 31) << (offset & 31);
    return (field << (offset & 31) & mask) | (x & ~mask);
}

static bool evaluate_integers(DxOp op, const uint64_t *x, unsigned width, uint64_t *result) {
    switch (op) {
    case DX_Bfrev: *result = reversed_bits(x[0], width); break;
    case DX_Countbits: *result = count_ones(x[0]); break;
    case DX_FirstbitLo: *result = x[0] ? lowest_bit(x[0]) : UINT64_MAX; break;
    case DX_FirstbitHi: *result = leading_zeros_or_none(x[0], width); break;
    case DX_FirstbitSHi:
        *result = leading_zeros_or_none(sign_extend(x[0], width) < 0 ? ~x[0] & low_bits(width) : x[0], width);
        break;
    case DX_IMax: *result = x[evaluate_int_compare(ICMP_SLT, x[0], x[1], width)]; break;
    case DX_IMin: *result = x[evaluate_int_compare(ICMP_SGT, x[0], x[1], width)]; break;
    case DX_UMax: *result = MAX(x[0], x[1]); break;
    case DX_UMin: *result = MIN(x[0], x[1]); break;
    case DX_Ibfe:
    case DX_Ubfe: *result = extracted_field(x[0], x[1], x[2], op == DX_Ibfe); break;
    case DX_Bfi: *result = inserted_field(x[0], x[1], x[2], x[3]); break;
    case DX_MakeDouble: *result = x[0] | x[1] << 32; break;
    case DX_LegacyF16ToF32: *result = float_bits(f16_from_bits((uint16_t)x[0]), 32); break;
    default: return false;
    }
    return true;
}

/* Like Direct3D's, and unlike the C library's, this is sure to order the two zeros. */
static double extreme(double x, double y, bool greatest) {
    if (isnan(x) || isnan(y)) return isnan(x) ? y : x;
    if (x == y) return !signbit(x) == greatest ? x : y;
    return (x > y) == greatest ? x : y;
}

static bool evaluate_transcendental(DxOp op, double x, double *result) {
    static double (*const functions[])(double) = {
        portable_cos,  portable_sin,  portable_tan,  portable_acos, portable_asin, portable_atan,
        portable_cosh, portable_sinh, portable_tanh, portable_exp2, NULL,          portable_log2,
    };
    if (op < DX_Cos || op > DX_Log) return false;
    if (op == DX_Log && (x == 0 || x == INFINITY)) {
        *result = x == 0 ? -INFINITY : x;
        return true;
    }
    *result = isfinite(x) ? functions[op - DX_Cos](x) : NAN;
    /* The validator refuses these three of a constant infinity, so they must fold. */
    return fabs(x) < 0x1p45 || op == DX_Log || op == DX_Acos || op == DX_Asin;
}

static bool evaluate_floats(DxOp op, const double *x, double *result) {
    switch (op) {
    case DX_FAbs: *result = fabs(x[0]); break;
    case DX_Saturate: *result = extreme(extreme(x[0], 0, true), 1, false); break;
    case DX_Sqrt: *result = sqrt(x[0]); break;
    case DX_Rsqrt: *result = 1 / sqrt(x[0]); break;
    case DX_Round_ne: *result = nearbyint(x[0]); break;
    case DX_Round_ni: *result = floor(x[0]); break;
    case DX_Round_pi: *result = ceil(x[0]); break;
    case DX_Round_z: *result = trunc(x[0]); break;
    case DX_Frc: *result = x[0] - floor(x[0]); return *result <= 1 - 0x1p-11; /* it must not round up to 1 */
    case DX_FMax:
    case DX_FMin: *result = extreme(x[0], x[1], op == DX_FMax); break;
    default: return evaluate_transcendental(op, x[0], result);
    }
    return true;
}

static Value evaluate_dot(Builder *b, const Value *operands, uint32_t size) {
    Value sum = ir_fmul(b, operands[0], operands[size]);
    for (uint32_t i = 1; i < size; i++) sum = ir_fadd(b, sum, ir_fmul(b, operands[i], operands[size + i]));
    return sum;
}

static bool is_derivative(DxOp op) { return op >= DX_DerivCoarseX && op <= DX_DerivFineY; }

static Value evaluate_call(Builder *b, const Inst *call) {
    Module *m = b->m;
    const Value *operands = call->arg + 1;
    uint32_t count = call->count - 1;
    if (call->sub >= DX_Dot2 && call->sub <= DX_Dot4) return evaluate_dot(b, operands, count / 2);
    /* Every lane has the same value. The validator refuses a derivative of a constant infinity. */
    if (is_derivative(call->sub)) return ir_fsub(b, operands[0], operands[0]);
    uint64_t bits[4] = {0}, integer = 0;
    if (count > COUNT(bits)) return 0;
    for (uint32_t i = 0; i < count; i++) bits[i] = ir_bits(m, operands[i]);
    unsigned width = type_bits(ir_type_of(m, operands[0]));
    if (!type_is_float(ir_type_of(m, operands[0])))
        return evaluate_integers(call->sub, bits, width, &integer) ? ir_const(m, call->type, integer) : 0;
    double numbers[] = {float_from_bits(bits[0], width), float_from_bits(bits[1], width)}, number = 0;
    if (call->sub == DX_IsNaN) return ir_bool(m, isnan(numbers[0]));
    if (call->sub == DX_IsInf) return ir_bool(m, isinf(numbers[0]));
    return evaluate_floats(call->sub, numbers, &number) ? ir_float(m, call->type, number) : 0;
}

static Value fold_integer_extreme(Builder *b, DxOp op, Value x, Value y) {
    if (x == y) return x;
    Range left = fold_range(b, x), right = fold_range(b, y);
    bool least = op == DX_UMin || op == DX_IMin;
    if ((op == DX_IMin || op == DX_IMax) && (left.most | right.most) & sign_bit(ir_type_of(b->m, x))) return 0;
    if (left.most <= right.least) return least ? x : y;
    if (right.most <= left.least) return least ? y : x;
    return 0;
}

static bool is_float(const Module *m, Value v, double x) { return ir_is_const(m, v) && ir_float_value(m, v) == x; }

static Value fold_float_minimum(Builder *b, Value x, Value y) {
    Inst inner = *ir_inst(b->m, x);
    if (!is_float(b->m, y, 1)) return 0;
    if (dx_is(&inner, DX_Saturate)) return x;
    return dx_is(&inner, DX_FMax) && ir_is_bits(b->m, inner.arg[2], 0) ? ir_dx1(b, DX_Saturate, inner.arg[1]) : 0;
}

static Value fold_multiply_add(Builder *b, DxOp op, const Value *operands) {
    const Module *m = b->m;
    Value x = operands[0], y = operands[1], addend = operands[2];
    if (op == DX_FMad)
        return ir_is_const(m, x) || is_float(m, y, 1) || is_float(m, y, -1) ? ir_fadd(b, ir_fmul(b, x, y), addend) : 0;
    bool simpler = ir_is_const(m, x) || ir_is_bits(m, y, 0) || ir_is_bits(m, y, 1) || ir_is_bits(m, addend, 0);
    return simpler ? ir_add(b, ir_mul(b, x, y), addend) : 0;
}

static Value fold_unknown_operands(Builder *b, DxOp op, const Value *operands) {
    Value x = operands[0], negated;
    switch (op) {
    case DX_FAbs:
        negated = fold_operand_of_negation(b->m, x);
        return negated ? ir_dx1(b, op, negated) : dx_is(ir_inst(b->m, x), op) ? x : 0;
    case DX_Saturate:
    case DX_Round_ne:
    case DX_Round_ni:
    case DX_Round_pi:
    case DX_Round_z: return dx_is(ir_inst(b->m, x), op) ? x : 0;
    case DX_FMin: return fold_float_minimum(b, x, operands[1]);
    case DX_IMax:
    case DX_IMin:
    case DX_UMax:
    case DX_UMin: return fold_integer_extreme(b, op, x, operands[1]);
    case DX_FMad:
    case DX_IMad:
    case DX_UMad: return fold_multiply_add(b, op, operands);
    default: return 0;
    }
}

/* The validator refuses a literal bias outside the range that the hardware clamps every bias to. */
static void clamp_literal_bias(Module *m, Inst *sample) {
    Value *bias = &sample->arg[sample->count - 2]; /* only the level clamp follows it */
    if (!ir_is_const(m, *bias)) return;
    *bias = ir_f32(m, (float)extreme(extreme(ir_float_value(m, *bias), -16, true), 15.99f, false));
}

Value fold_dx(Builder *b, Inst *call) {
    if (call->sub == DX_SampleBias || call->sub == DX_SampleCmpBias) clamp_literal_bias(b->m, call);
    bool arithmetic = (call->sub >= DX_FAbs && call->sub <= DX_Dot4) || dx_effects(call) & DX_CHEAP;
    if (!(arithmetic || is_derivative(call->sub)) || call->count < 2 || !type_is_scalar(call->type)) return 0;
    uint32_t known = 1;
    while (known < call->count && ir_is_const(b->m, call->arg[known])) known++;
    Value folded = known == call->count ? evaluate_call(b, call) : 0;
    return folded ? folded : fold_unknown_operands(b, call->sub, call->arg + 1);
}

/* Operators, comparisons and conversions, and the way to the other files of the maths library. */
#include "lower/maths_parts.h"

#include <math.h>

/* What one DXIL operation does, with the same operands. */
static const uint8_t direct_calls[MATHS_FIRST_WHOLE] = {
    [MATHS_FABS] = DX_FAbs,
    [MATHS_SMIN] = DX_IMin,
    [MATHS_UMIN] = DX_UMin,
    [MATHS_FMIN] = DX_FMin,
    [MATHS_SMAX] = DX_IMax,
    [MATHS_UMAX] = DX_UMax,
    [MATHS_FMAX] = DX_FMax,
    [MATHS_SATURATE] = DX_Saturate,
    [MATHS_SQRT] = DX_Sqrt,
    [MATHS_INVERSE_SQRT] = DX_Rsqrt,
    [MATHS_EXP2] = DX_Exp,
    [MATHS_LOG2] = DX_Log,
    [MATHS_SIN] = DX_Sin,
    [MATHS_COS] = DX_Cos,
    [MATHS_TAN] = DX_Tan,
    [MATHS_ASIN] = DX_Asin,
    [MATHS_ACOS] = DX_Acos,
    [MATHS_ATAN] = DX_Atan,
    [MATHS_SINH] = DX_Hsin,
    [MATHS_COSH] = DX_Hcos,
    [MATHS_TANH] = DX_Htan,
    [MATHS_DDX_COARSE] = DX_DerivCoarseX,
    [MATHS_DDY_COARSE] = DX_DerivCoarseY,
    [MATHS_DDX_FINE] = DX_DerivFineX,
    [MATHS_DDY_FINE] = DX_DerivFineY,
    [MATHS_REVERSE_BITS] = DX_Bfrev,
};

Value maths_call(Lower *l, DxOp op, Value x) {
    if ((op == DX_Sqrt || op == DX_Rsqrt) && ir_type_of(l->m, x) == TY_F64) return maths_root_of_double(l->b, op, x);
    if (!(dx_ops[op].overloads >> ir_type_of(l->m, x) & 1))
        lower_unsupported(l, str_format(l->arena, "%s of a %u-bit number", dx_name(op), width_of(l->b, x)).data);
    return ir_dx1(l->b, op, x);
}

static Value shift(Lower *l, Op op, Value x, Value count) {
    count = lower_resize(l, count, ir_type_of(l->m, x), false);
    if (l->safety & SAFE_SHIFTS) count = int_op(l->b, OP_AND, count, width_of(l->b, x) - 1);
    return ir_binary(l->b, op, x, count);
}

/* Dividing by 1 gives what WGSL defines for both faults: the dividend, and no remainder. */
static Value safe_divisor(Builder *b, Value x, Value y, bool is_signed) {
    if (!is_signed) return int_dx(b, DX_UMax, y, 1);
    Value faulty = int_test(b, ICMP_EQ, y, 0);
    Value minus_one = int_test(b, ICMP_EQ, y, -1);
    if (!ir_is_bits(b->m, minus_one, 0)) {
        Value lowest = int_test(b, ICMP_EQ, x, (int64_t)~low_bits(width_of(b, x) - 1));
        faulty = ir_or(b, faulty, ir_and(b, minus_one, lowest));
    }
    return ir_select(b, faulty, int_like(b, y, 1), y);
}

static Value divide(Lower *l, Op op, Value x, Value y) {
    if (l->safety & SAFE_DIVISION) y = safe_divisor(l->b, x, y, op == OP_SDIV || op == OP_SREM);
    return ir_binary(l->b, op, x, y);
}

static Value modulo(Lower *l, Value x, Value y) {
    Builder *b = l->b;
    Value remainder = divide(l, OP_SREM, x, y);
    Value signs_differ = int_test(b, ICMP_SLT, ir_xor(b, remainder, y), 0);
    Value adjust = ir_and(b, signs_differ, int_test(b, ICMP_NE, remainder, 0));
    return ir_select(b, adjust, ir_add(b, remainder, y), remainder);
}

static Value clamp(Builder *b, DxOp maximum, DxOp minimum, const Value *x) {
    return ir_dx2(b, minimum, ir_dx2(b, maximum, x[0], x[1]), x[2]);
}

Value maths_component(Lower *l, MathsOp op, TypeId result, const Value *x) {
    Builder *b = l->b;
    if (direct_calls[op])
        return dx_ops[direct_calls[op]].dx_class == CLASS_Binary ? ir_dx2(b, direct_calls[op], x[0], x[1])
                                                                 : maths_call(l, direct_calls[op], x[0]);
    switch (op) {
    case MATHS_ADD: return ir_binary(b, type_is_float(result) ? OP_FADD : OP_ADD, x[0], x[1]);
    case MATHS_SUB: return ir_binary(b, type_is_float(result) ? OP_FSUB : OP_SUB, x[0], x[1]);
    case MATHS_MUL: return ir_binary(b, type_is_float(result) ? OP_FMUL : OP_MUL, x[0], x[1]);
    case MATHS_NEGATE: return ir_negate(b, x[0]);
    case MATHS_AND: return ir_and(b, x[0], x[1]);
    case MATHS_OR: return ir_or(b, x[0], x[1]);
    case MATHS_XOR: return ir_xor(b, x[0], x[1]);
    case MATHS_NOT: return ir_not(b, x[0]);
    case MATHS_SHL: return shift(l, OP_SHL, x[0], x[1]);
    case MATHS_SSHR: return shift(l, OP_ASHR, x[0], x[1]);
    case MATHS_USHR: return shift(l, OP_LSHR, x[0], x[1]);
    case MATHS_SDIV: return divide(l, OP_SDIV, x[0], x[1]);
    case MATHS_UDIV: return divide(l, OP_UDIV, x[0], x[1]);
    case MATHS_FDIV: return ir_fdiv(b, x[0], x[1]);
    case MATHS_SREM: return divide(l, OP_SREM, x[0], x[1]);
    case MATHS_UREM: return divide(l, OP_UREM, x[0], x[1]);
    case MATHS_SMOD: return modulo(l, x[0], x[1]);
    case MATHS_SABS: return ir_dx2(b, DX_IMax, x[0], ir_negate(b, x[0]));
    case MATHS_UABS: return x[0];
    case MATHS_SSIGN: return int_dx(b, DX_IMin, int_dx(b, DX_IMax, x[0], -1), 1);
    case MATHS_USIGN: return int_dx(b, DX_UMin, x[0], 1);
    case MATHS_SCLAMP: return clamp(b, DX_IMax, DX_IMin, x);
    case MATHS_UCLAMP: return clamp(b, DX_UMax, DX_UMin, x);
    case MATHS_FCLAMP: return clamp(b, DX_FMax, DX_FMin, x);
    case MATHS_FREXP_EXPONENT: return lower_resize(l, maths_of_floats(l, op, x), result, true);
    default: return op < MATHS_COUNT_ONES ? maths_of_floats(l, op, x) : maths_of_bits(l, op, result, x);
    }
}

Val lower_maths(Lower *l, MathsOp op, const DataType *result, const Val *args, uint32_t count) {
    Value *out;
    Val v = val_new(l, result, &out);
    if (op >= MATHS_FIRST_WHOLE) {
        (op < MATHS_PACK_SNORM ? maths_of_vectors : maths_of_packing)(l, op, result, args, out);
        return v;
    }
    for (uint32_t i = 0; i < result->scalars; i++) {
        Value x[4] = {0};
        for (uint32_t k = 0; k < count; k++) x[k] = args[k].at[args[k].type->scalars > 1 ? i : 0];
        out[i] = maths_component(l, op, result->scalar, x);
    }
    return v;
}

Val lower_compare(Lower *l, Predicate predicate, Val x, Val y) {
    Value *out;
    Val v = val_new(l, data_vector(COMP_I1, x.type->scalars), &out);
    for (uint32_t i = 0; i < x.type->scalars; i++) out[i] = ir_compare(l->b, predicate, x.at[i], y.at[i]);
    return v;
}

/* Clamps to the integers that are also finite floats of this type. */
static Value clamp_for_conversion(Builder *b, Value x, unsigned integer_width, bool is_signed) {
    unsigned width = width_of(b, x);
    int precision = width == 16 ? 11 : width == 32 ? 24 : 53, magnitude = (int)integer_width - is_signed;
    double largest_float = width == 16 ? 65504 : 0x1p127;
    double highest = ldexp(1, magnitude) - ldexp(1, MAX(magnitude - precision, 0));
    double lowest = is_signed ? -ldexp(1, magnitude) : 0;
    return float_dx(b, DX_FMin, float_dx(b, DX_FMax, x, MAX(lowest, -largest_float)), MIN(highest, largest_float));
}

Value lower_convert_scalar(Lower *l, Value x, ComponentType from, ComponentType to) {
    Builder *b = l->b;
    const DataType *source = data_scalar(from), *target = data_scalar(to);
    TypeId type = target->scalar;
    if (source->scalar == type) return x;
    if (to == COMP_I1) return data_is_float(source) ? float_test(b, FCMP_UNE, x, 0) : int_test(b, ICMP_NE, x, 0);
    if (!data_is_float(source) && !data_is_float(target)) return lower_resize(l, x, type, data_is_signed(source));
    if (from == COMP_I1) {
        Value one = ir_float(l->m, type, 1);
        return ir_select(b, x, one, ir_zero(l->m, type));
    }
    if (!data_is_float(source)) return ir_cast(b, data_is_signed(source) ? OP_SITOFP : OP_UITOFP, x, type);
    if (data_is_float(target)) return ir_cast(b, target->size < source->size ? OP_FPTRUNC : OP_FPEXT, x, type);
    if (l->safety & SAFE_CONVERSIONS) x = clamp_for_conversion(b, x, type_bits(type), data_is_signed(target));
    return ir_cast(b, data_is_signed(target) ? OP_FPTOSI : OP_FPTOUI, x, type);
}

Val lower_convert(Lower *l, Val x, const DataType *to) {
    Value *out;
    Val v = val_new(l, to, &out);
    for (uint32_t i = 0; i < to->scalars; i++)
        out[i] = lower_convert_scalar(l, x.at[i], x.type->component, to->component);
    return v;
}

/* Rules for float arithmetic and for casts. A double holds enough bits that rounding its sum, product or quotient
 * again gives the correctly rounded float or half. */
#include "ir/fold.h"

#include <math.h>

static double evaluate(Op op, double x, double y) {
    switch (op) {
    case OP_FADD: return x + y;
    case OP_FSUB: return x - y;
    case OP_FMUL: return x * y;
    case OP_FDIV: return x / y;
    default: return fmod(x, y);
    }
}

static Value flip_sign(Module *m, Value constant) {
    TypeId type = ir_type_of(m, constant);
    return ir_const(m, type, ir_bits(m, constant) ^ sign_bit(type));
}

/* Halves have the narrowest range, and both the number and its reciprocal must be normal. */
static bool has_exact_reciprocal(double x, TypeId type) {
    int exponent = 0;
    return fabs(frexp(x, &exponent)) == 0.5 && fabs(exponent - 1.0) <= (type == TY_F16 ? 14 : 126);
}

static Value fold_sum(Builder *b, Op op, Value x, Value y) {
    Module *m = b->m;
    uint64_t negative_zero = sign_bit(ir_type_of(m, x));
    if (ir_is_const(m, y) && op == OP_FSUB) return ir_fadd(b, x, flip_sign(m, y));
    if (ir_is_bits(m, y, negative_zero)) return x;
    Value negated = fold_operand_of_negation(m, y);
    if (negated) return ir_binary(b, op == OP_FADD ? OP_FSUB : OP_FADD, x, negated);
    negated = fold_operand_of_negation(m, x);
    return negated && op == OP_FADD ? ir_fsub(b, y, negated) : 0;
}

static Value fold_product(Builder *b, Op op, Value x, Value y) {
    Module *m = b->m;
    TypeId type = ir_type_of(m, x);
    Value left = fold_operand_of_negation(m, x), right = fold_operand_of_negation(m, y);
    if (left && right) return ir_binary(b, op, left, right);
    if (!ir_is_const(m, y)) return 0;
    if (left) return ir_binary(b, op, left, flip_sign(m, y));
    double c = ir_float_value(m, y);
    if (fabs(c) == 1) return c > 0 ? x : ir_negate(b, x);
    return op == OP_FDIV && has_exact_reciprocal(c, type) ? ir_fmul(b, x, ir_float(m, type, 1 / c)) : 0;
}

Value fold_float_binary(Builder *b, Op op, Value x, Value y) {
    Module *m = b->m;
    if (ir_is_const(m, x) && ir_is_const(m, y))
        return ir_float(m, ir_type_of(m, x), evaluate(op, ir_float_value(m, x), ir_float_value(m, y)));
    if (op == OP_FADD || op == OP_FSUB) return fold_sum(b, op, x, y);
    return op == OP_FREM ? 0 : fold_product(b, op, x, y);
}

static uint64_t saturated_integer(double x, unsigned width, bool is_signed) {
    unsigned magnitude = width - is_signed;
    double limit = ldexp(1, (int)magnitude);
    if (isnan(x) || (!is_signed && x <= 0)) return 0;
    if (x >= limit) return low_bits(magnitude);
    if (x <= -limit) return ~low_bits(magnitude);
    return is_signed ? (uint64_t)(int64_t)x : (uint64_t)x;
}

/* Going through a double would round a large 64-bit integer twice, unless its lost bits leave a trace. */
static double rounded_once(uint64_t magnitude, TypeId type) {
    enum { LOST_BITS = 11 };
    if (type != TY_F64 && magnitude >> 53 && magnitude & low_bits(LOST_BITS))
        magnitude = (magnitude & ~low_bits(LOST_BITS)) | 1u << LOST_BITS;
    return (double)magnitude;
}

static Value evaluate_cast(Module *m, Op op, Value x, TypeId type) {
    uint64_t bits = ir_bits(m, x);
    int64_t number = sign_extend(bits, type_bits(ir_type_of(m, x)));
    switch (op) {
    case OP_SEXT: return ir_const(m, type, (uint64_t)number);
    case OP_FPTOUI:
    case OP_FPTOSI: return ir_const(m, type, saturated_integer(ir_float_value(m, x), type_bits(type), op == OP_FPTOSI));
    case OP_UITOFP: return ir_float(m, type, rounded_once(bits, type));
    case OP_SITOFP:
        return ir_float(m, type, number < 0 ? -rounded_once(0 - (uint64_t)number, type) : rounded_once(bits, type));
    case OP_FPTRUNC:
    case OP_FPEXT: return ir_float(m, type, ir_float_value(m, x));
    default: return ir_const(m, type, bits);
    }
}

static bool is_free_to_bitcast(const Module *m, Value v) {
    return ir_is_const(m, v) || ir_inst(m, v)->op == OP_BITCAST;
}

static Value fold_bitcast_of_select(Builder *b, const Value *operands, TypeId type) {
    if (!is_free_to_bitcast(b->m, operands[1]) || !is_free_to_bitcast(b->m, operands[2])) return 0;
    Value if_true = ir_bitcast(b, operands[1], type);
    return ir_select(b, operands[0], if_true, ir_bitcast(b, operands[2], type));
}

Value fold_cast(Builder *b, Op op, Value x, TypeId type) {
    Inst inner = *ir_inst(b->m, x);
    if (inner.op == OP_CONST) return evaluate_cast(b->m, op, x, type);
    if (op == OP_BITCAST && inner.op == OP_SELECT) return fold_bitcast_of_select(b, inner.arg, type);
    if (!op_has(inner.op, OP_IS_CAST)) return 0;
    bool widened = inner.op == OP_ZEXT || inner.op == OP_SEXT;
    if (op == inner.op && (op == OP_BITCAST || op == OP_TRUNC || op == OP_FPEXT || widened))
        return ir_cast(b, op, inner.arg[0], type);
    bool undoes = (op == OP_TRUNC && widened) || (op == OP_FPTRUNC && inner.op == OP_FPEXT);
    return undoes && ir_type_of(b->m, inner.arg[0]) == type ? inner.arg[0] : 0;
}

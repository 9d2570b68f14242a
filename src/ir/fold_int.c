/* Rules for integer arithmetic. */
#include "ir/fold.h"

static uint64_t evaluate_signed_division(Op op, int64_t x, int64_t y) {
    assert(y);
    if (y == -1) return op == OP_SDIV ? 0 - (uint64_t)x : 0;
    return (uint64_t)(op == OP_SDIV ? x / y : x % y);
}

static uint64_t evaluate_unmasked(Op op, uint64_t x, uint64_t y, unsigned width) {
    unsigned shift = y & (width - 1);
    switch (op) {
    case OP_ADD: return x + y;
    case OP_SUB: return x - y;
    case OP_MUL: return x * y;
    case OP_UDIV: return y ? x / y : UINT64_MAX;
    case OP_UREM: return y ? x % y : UINT64_MAX;
    case OP_SDIV:
    case OP_SREM: return y ? evaluate_signed_division(op, sign_extend(x, width), sign_extend(y, width)) : UINT64_MAX;
    case OP_SHL: return x << shift;
    case OP_LSHR: return x >> shift;
    case OP_ASHR: return (uint64_t)sign_extend(x >> shift, width - shift);
    case OP_AND: return x & y;
    case OP_OR: return x | y;
    default: return x ^ y;
    }
}

uint64_t evaluate_int_binary(Op op, uint64_t x, uint64_t y, unsigned width) {
    return evaluate_unmasked(op, x, y, width) & low_bits(width);
}

static Value like(Builder *b, Value x, uint64_t bits) { return ir_const(b->m, ir_type_of(b->m, x), bits); }
static Value apply(Builder *b, Op op, Value x, uint64_t bits) { return ir_binary(b, op, x, like(b, x, bits)); }
static uint64_t all_ones(const Builder *b, Value x) { return low_bits(type_bits(ir_type_of(b->m, x))); }

static Value fold_add_constant(Builder *b, Value x, uint64_t c) {
    Value p;
    uint64_t inner;
    if (c == 0) return x;
    if (fold_match(b->m, x, OP_ADD, &p, &inner)) return apply(b, OP_ADD, p, inner + c);
    Inst inst = *ir_inst(b->m, x);
    if (inst.op != OP_SUB || !ir_is_const(b->m, inst.arg[0])) return 0;
    return ir_sub(b, like(b, x, ir_bits(b->m, inst.arg[0]) + c), inst.arg[1]);
}

/* Offsets move outwards, so that neighbouring elements share one scaled index. */
static Value fold_scale(Builder *b, Value x, uint64_t factor) {
    Value p;
    uint64_t inner;
    if (factor <= 1) return factor ? x : like(b, x, 0);
    if (fold_match(b->m, x, OP_MUL, &p, &inner)) return apply(b, OP_MUL, p, inner * factor);
    if (fold_match(b->m, x, OP_SHL, &p, &inner)) return apply(b, OP_MUL, p, factor << inner);
    if (fold_match(b->m, x, OP_ADD, &p, &inner)) return apply(b, OP_ADD, apply(b, OP_MUL, p, factor), inner * factor);
    if (fold_match(b->m, x, OP_LSHR, &p, &inner) && factor == 1ull << inner) return apply(b, OP_AND, p, 0 - factor);
    return 0;
}

static Value fold_multiply(Builder *b, Value x, uint64_t c) {
    Value folded = fold_scale(b, x, c);
    if (folded) return folded;
    if (c == all_ones(b, x)) return ir_negate(b, x);
    return is_power_of_two(c) ? apply(b, OP_SHL, x, lowest_bit(c)) : 0;
}

/* Undoes scaling that lost no bits, as when a byte offset becomes a row of a constant buffer. */
static Value fold_shift_right(Builder *b, Value x, uint64_t count) {
    Value p;
    uint64_t c, ones = all_ones(b, x);
    Range range = fold_range(b, x);
    if (range.least >> count == range.most >> count) return like(b, x, range.most >> count);
    if (fold_match(b->m, x, OP_LSHR, &p, &c))
        return ones >> c >> count ? apply(b, OP_LSHR, p, c + count) : like(b, x, 0);
    if (fold_match(b->m, x, OP_SHL, &p, &c)) {
        if (c == count) return apply(b, OP_AND, p, ones >> count);
        if (fold_range(b, p).most > ones >> c) return 0;
        return c > count ? apply(b, OP_SHL, p, c - count) : apply(b, OP_LSHR, p, count - c);
    }
    if (fold_match(b->m, x, OP_MUL, &p, &c) && lowest_bit(c) >= count && fold_range(b, p).most <= ones / c)
        return apply(b, OP_MUL, p, c >> count);
    if (!fold_match(b->m, x, OP_ADD, &p, &c)) return 0;
    range = fold_range(b, p);
    if (lowest_bit(range.ones) < count || range.most > ones - c) return 0;
    return apply(b, OP_ADD, apply(b, OP_LSHR, p, count), c >> count);
}

static Value fold_shift(Builder *b, Op op, Value x, uint64_t count) {
    unsigned width = type_bits(ir_type_of(b->m, x));
    if (count >= width) return apply(b, op, x, count & (width - 1));
    if (count == 0) return x;
    if (op == OP_SHL) return fold_scale(b, x, 1ull << count);
    if (op == OP_LSHR) return fold_shift_right(b, x, count);
    return fold_range(b, x).most <= all_ones(b, x) >> 1 ? apply(b, OP_LSHR, x, count) : 0;
}

static Value fold_divide(Builder *b, Op op, Value x, uint64_t c) {
    uint64_t ones = all_ones(b, x), most = fold_range(b, x).most;
    bool quotient = op == OP_UDIV || op == OP_SDIV;
    if (c == 0) return like(b, x, ones);
    if (c == 1) return quotient ? x : like(b, x, 0);
    if (op == OP_SDIV || op == OP_SREM) {
        if (c == ones) return quotient ? ir_negate(b, x) : like(b, x, 0);
        return MAX(most, c) <= ones >> 1 ? apply(b, quotient ? OP_UDIV : OP_UREM, x, c) : 0;
    }
    if (most < c) return quotient ? like(b, x, 0) : x;
    if (!is_power_of_two(c)) return 0;
    return quotient ? apply(b, OP_LSHR, x, lowest_bit(c)) : apply(b, OP_AND, x, c - 1);
}

static Value fold_mask(Builder *b, Value x, uint64_t mask) {
    Value p;
    uint64_t c, ones = fold_range(b, x).ones;
    if (!(ones & mask)) return like(b, x, 0);
    if (!(ones & ~mask)) return x;
    if (fold_match(b->m, x, OP_AND, &p, &c)) return apply(b, OP_AND, p, c & mask);
    if (fold_match(b->m, x, OP_OR, &p, &c) && !(c & mask)) return apply(b, OP_AND, p, mask);
    if (!fold_match(b->m, x, OP_ADD, &p, &c)) return 0;
    if (lowest_bit(c) >= bit_width(mask)) return apply(b, OP_AND, p, mask);
    return lowest_bit(fold_range(b, p).ones) >= bit_width(mask) ? like(b, x, c & mask) : 0;
}

static Value fold_set_or_flip(Builder *b, Op op, Value x, uint64_t bits) {
    Value p;
    uint64_t c;
    if (bits == 0) return x;
    if (op == OP_OR && bits == all_ones(b, x)) return like(b, x, bits);
    if (fold_match(b->m, x, op, &p, &c)) return apply(b, op, p, op == OP_OR ? c | bits : c ^ bits);
    Inst inst = *ir_inst(b->m, x);
    if (inst.op != OP_ICMP && inst.op != OP_FCMP) return 0;
    inst.sub = predicate_negated(inst.sub);
    return ir_emit(b, inst);
}

static Value fold_with_constant(Builder *b, Op op, Value x, uint64_t c) {
    switch (op) {
    case OP_ADD: return fold_add_constant(b, x, c);
    case OP_SUB: return apply(b, OP_ADD, x, 0 - c);
    case OP_MUL: return fold_multiply(b, x, c);
    case OP_AND: return fold_mask(b, x, c);
    case OP_OR:
    case OP_XOR: return fold_set_or_flip(b, op, x, c);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return fold_shift(b, op, x, c);
    default: return fold_divide(b, op, x, c);
    }
}

static Value fold_sum(Builder *b, Op op, Value x, Value y) {
    Inst left = *ir_inst(b->m, x);
    Value negated = fold_operand_of_negation(b->m, y);
    if (negated) return ir_binary(b, op == OP_ADD ? OP_SUB : OP_ADD, x, negated);
    if (op == OP_ADD) {
        negated = fold_operand_of_negation(b->m, x);
        if (negated) return ir_sub(b, y, negated);
        return left.op == OP_SUB && left.arg[1] == y ? left.arg[0] : 0;
    }
    if (x == y) return like(b, x, 0);
    if (left.op != OP_ADD) return 0;
    return left.arg[0] == y ? left.arg[1] : left.arg[1] == y ? left.arg[0] : 0;
}

static Value widened_boolean(const Module *m, Value v, Op extension) {
    const Inst *inst = ir_inst(m, v);
    return inst->op == extension && ir_type_of(m, inst->arg[0]) == TY_I1 ? inst->arg[0] : 0;
}

/* Booleans kept as integers, as DXBC keeps them, go back to i1. */
static Value fold_bitwise(Builder *b, Op op, Value x, Value y) {
    if (x == y) return op == OP_XOR ? like(b, x, 0) : x;
    Op extension = ir_inst(b->m, x)->op == OP_ZEXT ? OP_ZEXT : OP_SEXT;
    Value left = widened_boolean(b->m, x, extension), right = widened_boolean(b->m, y, extension);
    if (left && right) return ir_cast(b, extension, ir_binary(b, op, left, right), ir_type_of(b->m, x));
    if (op != OP_AND || extension != OP_SEXT || (!left && !right)) return 0;
    return ir_select(b, left ? left : right, left ? y : x, like(b, x, 0));
}

Value fold_int_binary(Builder *b, Op op, Value x, Value y) {
    const Module *m = b->m;
    if (ir_is_const(m, y)) {
        if (!ir_is_const(m, x)) return fold_with_constant(b, op, x, ir_bits(m, y));
        return like(b, x, evaluate_int_binary(op, ir_bits(m, x), ir_bits(m, y), type_bits(ir_type_of(m, x))));
    }
    if (op == OP_ADD || op == OP_SUB) return fold_sum(b, op, x, y);
    if (op == OP_AND || op == OP_OR || op == OP_XOR) return fold_bitwise(b, op, x, y);
    return (op == OP_SHL || op == OP_LSHR || op == OP_ASHR) && ir_is_bits(m, x, 0) ? x : 0;
}

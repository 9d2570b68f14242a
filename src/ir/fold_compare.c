/* Rules for comparisons and selects. */
#include "ir/fold.h"

static bool is_signed(Predicate predicate) { return predicate >= ICMP_SGT; }
static Predicate as_unsigned(Predicate p) { return is_signed(p) ? p - ICMP_SGT + ICMP_UGT : p; }

bool evaluate_int_compare(Predicate predicate, uint64_t x, uint64_t y, unsigned width) {
    uint64_t bias = is_signed(predicate) ? (low_bits(width) >> 1) + 1 : 0;
    x ^= bias;
    y ^= bias;
    switch (as_unsigned(predicate)) {
    case ICMP_EQ: return x == y;
    case ICMP_NE: return x != y;
    case ICMP_UGT: return x > y;
    case ICMP_UGE: return x >= y;
    case ICMP_ULT: return x < y;
    default: return x <= y;
    }
}

static Value fold_float_compare(Builder *b, Predicate predicate, Value x, Value y) {
    Module *m = b->m;
    if (predicate == FCMP_FALSE || predicate == FCMP_TRUE) return ir_bool(m, predicate == FCMP_TRUE);
    if (!ir_is_const(m, x) || !ir_is_const(m, y)) return 0;
    double left = ir_float_value(m, x), right = ir_float_value(m, y);
    Predicate outcome = left == right ? FCMP_OEQ : left > right ? FCMP_OGT : left < right ? FCMP_OLT : FCMP_UNO;
    return ir_bool(m, predicate & outcome);
}

static bool may_equal(const Builder *b, Value x, uint64_t c) {
    Value operand;
    uint64_t offset;
    Range range = fold_range_thoroughly(b, x);
    if (c < range.least || c > range.most || c & ~range.ones) return false;
    if (!fold_match(b->m, x, OP_ADD, &operand, &offset)) return true;
    return !((c - offset) & low_bits(type_bits(ir_type_of(b->m, x))) & ~fold_range(b, operand).ones);
}

static Value fold_equality(Builder *b, Predicate predicate, Value x, uint64_t c) {
    Inst inst = *ir_inst(b->m, x);
    if (!may_equal(b, x, c)) return ir_bool(b->m, predicate == ICMP_NE);
    if (inst.type == TY_I1) return (predicate == ICMP_EQ) == c ? x : ir_not(b, x);
    if (c == 0 && (inst.op == OP_SUB || inst.op == OP_XOR)) return ir_compare(b, predicate, inst.arg[0], inst.arg[1]);
    return 0;
}

/* An ordering that comes out the same at both ends of a range does so between them. */
static Value fold_ordering(Builder *b, Predicate predicate, Value x, uint64_t c) {
    TypeId type = ir_type_of(b->m, x);
    Range range = fold_range(b, x);
    if (is_signed(predicate) && (range.least ^ range.most) & sign_bit(type))
        range = (Range){.least = sign_bit(type), .most = sign_bit(type) - 1};
    bool at_least = evaluate_int_compare(predicate, range.least, c, type_bits(type));
    return at_least == evaluate_int_compare(predicate, range.most, c, type_bits(type)) ? ir_bool(b->m, at_least) : 0;
}

Value fold_compare(Builder *b, Predicate predicate, Value x, Value y) {
    Module *m = b->m;
    if (predicate <= FCMP_TRUE) return fold_float_compare(b, predicate, x, y);
    unsigned width = type_bits(ir_type_of(m, x));
    if (x == y) return ir_bool(m, evaluate_int_compare(predicate, 0, 0, width));
    if (!ir_is_const(m, y)) return 0;
    if (ir_is_const(m, x)) return ir_bool(m, evaluate_int_compare(predicate, ir_bits(m, x), ir_bits(m, y), width));
    return (predicate <= ICMP_NE ? fold_equality : fold_ordering)(b, predicate, x, ir_bits(m, y));
}

static Value fold_boolean_select(Builder *b, Value condition, Value x, Value y) {
    const Module *m = b->m;
    if (ir_is_bits(m, y, 0) || y == condition) return ir_and(b, condition, x);
    if (ir_is_bits(m, x, 1) || x == condition) return ir_or(b, condition, y);
    return ir_is_const(m, x) && ir_is_const(m, y) ? ir_not(b, condition) : 0;
}

static Value fold_integer_select(Builder *b, Value condition, Value x, Value y) {
    Inst test = *ir_inst(b->m, condition);
    TypeId type = ir_type_of(b->m, x);
    if (ir_is_bits(b->m, y, 0) && ir_is_bits(b->m, x, 1)) return ir_cast(b, OP_ZEXT, condition, type);
    if (ir_is_bits(b->m, y, 0) && ir_is_bits(b->m, x, low_bits(type_bits(type))))
        return ir_cast(b, OP_SEXT, condition, type);
    if (test.op != OP_ICMP || type != TY_I32) return 0;
    if (ir_is_bits(b->m, x, 0) && ir_is_bits(b->m, y, 1)) return ir_cast(b, OP_ZEXT, ir_not(b, condition), type);
    bool same_order = test.arg[0] == x && test.arg[1] == y;
    if (!same_order && (test.arg[0] != y || test.arg[1] != x)) return 0;
    if (test.sub <= ICMP_NE) return test.sub == ICMP_EQ ? y : x;
    bool picks_least = (as_unsigned(test.sub) >= ICMP_ULT) == same_order;
    if (is_signed(test.sub)) return ir_dx2(b, picks_least ? DX_IMin : DX_IMax, x, y);
    return ir_dx2(b, picks_least ? DX_UMin : DX_UMax, x, y);
}

/* One side of `v`, if it selects on the same condition. */
static Value side_of(const Module *m, Value v, Value condition, bool truth) {
    const Inst *inst = ir_inst(m, v);
    return inst->op == OP_SELECT && inst->arg[0] == condition ? inst->arg[truth ? 1 : 2] : v;
}

Value fold_select(Builder *b, Value condition, Value x, Value y) {
    const Module *m = b->m;
    Value opposite = fold_operand_of_not(m, condition);
    if (opposite) return ir_select(b, opposite, y, x);
    condition = fold_known_truth(b, condition);
    if (ir_is_const(m, condition)) return ir_bits(m, condition) ? x : y;
    if (x == y) return x;
    Value if_true = side_of(m, x, condition, true), if_false = side_of(m, y, condition, false);
    if (if_true != x || if_false != y) return ir_select(b, condition, if_true, if_false);
    TypeId type = ir_type_of(m, x);
    if (type_is_float(type)) return 0;
    return (type == TY_I1 ? fold_boolean_select : fold_integer_select)(b, condition, x, y);
}

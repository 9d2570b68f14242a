/* Bounds on integers, from the operations that made them and the branches that lead here. */
#include "ir/builder_state.h"
#include "ir/fold.h"

/* These bound the work that one question costs. */
enum { LOOK_BACK = 4, LONG_LOOK_BACK = 6, FACTS_TO_TRY = 4 };

static Range between(uint64_t least, uint64_t most) {
    return (Range){least, most, least == most ? most : low_bits(bit_width(most))};
}

static Range with_ones(Range range, uint64_t ones) {
    range.ones &= ones;
    range.most = MAX(range.least, MIN(range.most, range.ones));
    return range;
}

static uint64_t multiples_of_bit(unsigned bit) { return ~low_bits(bit); }

static Range range_of_sum(Range x, Range y, Range any) {
    Range sum = x.most <= any.most - y.most ? between(x.least + y.least, x.most + y.most) : any;
    bool may_carry = x.ones & y.ones;
    return with_ones(sum, may_carry ? multiples_of_bit(lowest_bit(x.ones | y.ones)) : x.ones | y.ones);
}

static Range range_of_product(Range x, Range y, Range any) {
    bool fits = x.most <= UINT32_MAX && y.most <= UINT32_MAX && x.most * y.most <= any.most;
    Range product = fits ? between(x.least * y.least, x.most * y.most) : any;
    return with_ones(product, multiples_of_bit(lowest_bit(x.ones) + lowest_bit(y.ones)));
}

static Range range_of_binary(Op op, Range x, Range y, unsigned width) {
    Range any = between(0, low_bits(width));
    bool known_shift = y.least == y.most && y.most < width;
    switch (op) {
    case OP_ADD: return range_of_sum(x, y, any);
    case OP_SUB: return x.least >= y.most ? between(x.least - y.most, x.most - y.least) : any;
    case OP_MUL: return range_of_product(x, y, any);
    case OP_UDIV: return y.least ? between(x.least / y.most, x.most / y.least) : any;
    case OP_UREM: return y.least ? between(0, MIN(x.most, y.most - 1)) : any;
    case OP_SHL:
        if (!known_shift) return any;
        return with_ones(range_of_product(x, between(1ull << y.most, 1ull << y.most), any), x.ones << y.most);
    case OP_LSHR: return known_shift ? (Range){x.least >> y.most, x.most >> y.most, x.ones >> y.most} : any;
    case OP_AND: return with_ones(between(0, MIN(x.most, y.most)), x.ones & y.ones);
    case OP_OR: return (Range){MAX(x.least, y.least), x.ones | y.ones, x.ones | y.ones};
    case OP_XOR: return (Range){0, x.ones | y.ones, x.ones | y.ones};
    default: return any;
    }
}

static Range range_of(const Builder *b, Value v, int depth);

static Range range_of_thread_index(const Builder *b, const Inst *call, Range any) {
    const uint32_t *size = b->function->thread_group;
    if (!size[0]) return any;
    if (call->sub == DX_FlattenedThreadIdInGroup) return between(0, (uint64_t)size[0] * size[1] * size[2] - 1);
    return ir_is_const(b->m, call->arg[1]) ? between(0, size[ir_bits(b->m, call->arg[1]) % 3] - 1) : any;
}

/* The operands are the width and the offset, then the word that holds the field, or the field and the word. */
static Range range_of_bit_field(const Builder *b, const Inst *call, Range any, int depth) {
    if (call->type != TY_I32 || !ir_is_const(b->m, call->arg[1])) return any;
    uint64_t field = low_bits(ir_bits(b->m, call->arg[1]) & 31);
    if (call->sub == DX_Ubfe) return between(0, field);
    if (!ir_is_const(b->m, call->arg[2])) return any;
    return with_ones(any, field << (ir_bits(b->m, call->arg[2]) & 31) | range_of(b, call->arg[4], depth).ones);
}

static Range range_of_call(const Builder *b, const Inst *call, Range any, int depth) {
    if (call->sub == DX_Ubfe || call->sub == DX_Bfi) return range_of_bit_field(b, call, any, depth);
    if (call->sub == DX_ThreadIdInGroup || call->sub == DX_FlattenedThreadIdInGroup)
        return range_of_thread_index(b, call, any);
    if (call->sub == DX_Countbits) return between(0, 64);
    if (call->sub != DX_UMin && call->sub != DX_UMax) return any;
    Range x = range_of(b, call->arg[1], depth), y = range_of(b, call->arg[2], depth);
    Range range = call->sub == DX_UMin ? between(MIN(x.least, y.least), MIN(x.most, y.most))
                                       : between(MAX(x.least, y.least), MAX(x.most, y.most));
    return with_ones(range, x.ones | y.ones);
}

static Range range_from_operands(const Builder *b, const Inst *inst, int depth) {
    unsigned width = type_bits(inst->type);
    Range any = {0, low_bits(width), low_bits(width)};
    if (depth-- == 0) return any;
    if (inst->op == OP_DX) return range_of_call(b, inst, any, depth);
    if (inst->op == OP_ZEXT) return range_of(b, inst->arg[0], depth);
    if (inst->op != OP_SELECT && !op_has(inst->op, OP_IS_BINARY)) return any;
    Range x = range_of(b, inst->arg[inst->count - 2], depth), y = range_of(b, inst->arg[inst->count - 1], depth);
    if (inst->op == OP_SELECT) return (Range){MIN(x.least, y.least), MAX(x.most, y.most), x.ones | y.ones};
    return range_of_binary(inst->op, x, y, width);
}

static Range narrowed_by_facts(const Builder *b, Value v, Range range) {
    uint32_t id = int_map_get(&b->state->latest_fact, v);
    for (int tried = 0; id && tried < FACTS_TO_TRY; tried++) {
        const Fact *fact = &b->state->facts.items[id - 1];
        /* Facts that contradict the range hold only in code that never runs. */
        if (fact->least <= range.most && fact->most >= range.least && builder_is_dominated_by(b, fact->block))
            range = with_ones(between(MAX(range.least, fact->least), MIN(range.most, fact->most)), range.ones);
        id = fact->outer;
    }
    return range;
}

static Range range_of(const Builder *b, Value v, int depth) {
    const Inst *inst = ir_inst(b->m, v);
    if (inst->op == OP_CONST) return (Range){inst->bits, inst->bits, inst->bits};
    Range range = range_from_operands(b, inst, depth);
    return b->state->facts.count && b->block ? narrowed_by_facts(b, v, range) : range;
}

Range fold_range(const Builder *b, Value v) { return range_of(b, v, LOOK_BACK); }
Range fold_range_thoroughly(const Builder *b, Value v) { return range_of(b, v, LONG_LOOK_BACK); }

Value fold_known_truth(Builder *b, Value condition) {
    Range range = range_of(b, condition, 0);
    return range.least == range.most ? ir_bool(b->m, range.most) : condition;
}

void ir_assume_range(Builder *b, Value v, uint32_t least, uint32_t most) {
    BuilderState *state = b->state;
    if (!b->block || ir_is_const(b->m, v)) return;
    VEC_PUSH(b->m->scratch, &state->facts, (Fact){builder_order(b), least, most, int_map_get(&state->latest_fact, v)});
    int_map_set(b->m->scratch, &state->latest_fact, v, state->facts.count);
}

static void assume_comparison(Builder *b, Predicate predicate, Value x, uint32_t limit) {
    if (predicate == ICMP_SLT || predicate == ICMP_SLE) {
        if (limit > INT32_MAX || fold_range(b, x).most > INT32_MAX) return;
        predicate = predicate == ICMP_SLT ? ICMP_ULT : ICMP_ULE;
    }
    if (predicate == ICMP_ULT && limit) ir_assume_range(b, x, 0, limit - 1);
    if (predicate == ICMP_ULE) ir_assume_range(b, x, 0, limit);
    if (predicate == ICMP_UGT && limit < UINT32_MAX) ir_assume_range(b, x, limit + 1, UINT32_MAX);
    if (predicate == ICMP_NE && !limit) ir_assume_range(b, x, 1, UINT32_MAX);
}

static bool is_opaque(const Module *m, const Inst *test) {
    if (test->op != OP_ICMP) return false;
    const Inst *tested = ir_inst(m, test->arg[0]);
    return tested->op == OP_LOAD && ir_pointer_root(m, tested->arg[0]) == m->break_condition;
}

void builder_assume(Builder *b, Value condition, bool truth) {
    const Inst *test = ir_inst(b->m, condition);
    /* Every branch on ir_opaque_true must stay, even one that can only be reached through another. */
    if (is_opaque(b->m, test)) return;
    ir_assume_range(b, condition, truth, truth);
    if (test->op != OP_ICMP || ir_type_of(b->m, test->arg[0]) != TY_I32 || !ir_is_const(b->m, test->arg[1])) return;
    Predicate predicate = truth ? test->sub : predicate_negated(test->sub);
    assume_comparison(b, predicate, test->arg[0], (uint32_t)ir_bits(b->m, test->arg[1]));
}

/* Finds the counter that a loop tests each time round, and whether the test must come to fail. */
#include "ir/fold.h"
#include "opt/loops.h"

enum { MOST_PASSES = 65, LONGEST_SPINE = 8, DEEPEST_CONDITION = 3 };

/* The one value that a header's phi takes on the edges from inside the loop, or from outside it; else 0. */
static Value sole_incoming(const Module *m, const Loop *loop, const Inst *phi, bool inside) {
    Value sole = 0;
    for (uint32_t i = 0; i < phi->count; i++) {
        if (loop_holds(m, loop, inst_blocks(phi)[i]) != inside) continue;
        if (sole && sole != phi->arg[i]) return 0;
        sole = phi->arg[i];
    }
    return sole;
}

Value value_on_entry(const Module *m, const Loop *loop, Value phi) {
    return sole_incoming(m, loop, ir_inst(m, phi), false);
}

static bool match_counter(const Module *m, const Loop *loop, Value tested, Counter *counter) {
    const Inst *inst = ir_inst(m, tested);
    counter->tests_next = op_has(inst->op, OP_IS_BINARY);
    counter->phi = counter->tests_next ? inst->arg[0] : tested;
    const Inst *phi = ir_inst(m, counter->phi);
    if (phi->op != OP_PHI || ir_block(m, phi->block)->index != loop->header) return false;
    Value next = sole_incoming(m, loop, phi, true), operand = 0;
    counter->op = ir_inst(m, next)->op;
    if (!op_has(counter->op, OP_IS_BINARY) || (counter->tests_next && next != tested)) return false;
    return fold_match(m, next, counter->op, &operand, &counter->step) && operand == counter->phi;
}

uint32_t count_passes(const Module *m, const Counter *counter, Value first, Value bound) {
    if (!ir_is_const(m, first) || !ir_is_const(m, bound)) return 0;
    unsigned width = type_bits(ir_type_of(m, bound));
    uint64_t count = ir_bits(m, first);
    for (uint32_t passes = 1; passes <= MOST_PASSES; passes++) {
        uint64_t next = evaluate_int_binary(counter->op, count, counter->step, width);
        if (!evaluate_int_compare(counter->stays, counter->tests_next ? next : count, ir_bits(m, bound), width))
            return passes;
        count = next;
    }
    return 0;
}

/* Whether a counter that adds its step must meet a value at which the test fails. */
static bool cannot_skip_its_end(const Module *m, const Loop *loop, const Counter *counter) {
    Predicate stays = counter->stays;
    bool strict = stays == ICMP_ULT || stays == ICMP_UGT || stays == ICMP_SLT || stays == ICMP_SGT;
    bool fixed_bound = !loop_holds(m, loop, ir_inst(m, counter->bound)->block);
    /* An odd step visits every value, and no strict test holds at its far end, whatever the bound does. */
    if (counter->step & 1 && (strict || (stays <= ICMP_NE && fixed_bound))) return true;
    if (!ir_is_const(m, counter->bound) || stays <= ICMP_NE || !counter->step) return false;
    /* Otherwise it visits one of any so many neighbouring values: try the first and last of those at each end. */
    TypeId type = ir_type_of(m, counter->bound);
    uint64_t reach = low_bits(lowest_bit(counter->step)), lowest = stays >= ICMP_SGT ? sign_bit(type) : 0;
    uint64_t ends[] = {lowest, lowest + reach, lowest - 1, lowest - 1 - reach};
    bool holds[COUNT(ends)];
    for (size_t i = 0; i < COUNT(ends); i++)
        holds[i] = evaluate_int_compare(stays, ends[i] & low_bits(type_bits(type)), ir_bits(m, counter->bound),
                                        type_bits(type));
    return (!holds[0] && !holds[1]) || (!holds[2] && !holds[3]);
}

static bool comes_to_zero(const Counter *counter, unsigned width) {
    if (counter->op == OP_LSHR || counter->op == OP_SHL) return counter->step >= 1 && counter->step < width;
    return (counter->op == OP_UDIV || counter->op == OP_SDIV) && sign_extend(counter->step, width) >= 2;
}

static bool must_end(const Module *m, const Loop *loop, const Counter *counter) {
    if (count_passes(m, counter, value_on_entry(m, loop, counter->phi), counter->bound)) return true;
    if (counter->op == OP_ADD) return cannot_skip_its_end(m, loop, counter);
    if (!comes_to_zero(counter, type_bits(ir_type_of(m, counter->phi)))) return false;
    if (!ir_is_const(m, counter->bound)) return counter->stays == ICMP_UGT;
    return !evaluate_int_compare(counter->stays, 0, ir_bits(m, counter->bound),
                                 type_bits(ir_type_of(m, counter->bound)));
}

/* The loop goes on only if `condition` has the given truth. */
static void try_condition(const Module *m, Loop *loop, Value condition, bool truth, int depth) {
    const Inst *test = ir_inst(m, condition);
    if (test->op == (truth ? OP_AND : OP_OR) && depth < DEEPEST_CONDITION)
        for (int i = 0; i < 2; i++) try_condition(m, loop, test->arg[i], truth, depth + 1);
    if (test->op != OP_ICMP) return;
    Predicate stays = truth ? test->sub : predicate_negated(test->sub);
    for (int side = 0; side < 2 && !loop->finite; side++) {
        Counter counter = {.bound = test->arg[!side], .stays = side ? predicate_swapped(stays) : stays};
        if (!match_counter(m, loop, test->arg[side], &counter)) continue;
        loop->counter = counter;
        loop->finite = must_end(m, loop, &counter);
    }
}

static bool leads_out(const Module *m, const Loop *loop, BlockId block) {
    if (!loop_holds(m, loop, block)) return true;
    const Inst *terminator = ir_terminator(m, block);
    if (terminator->op != OP_BR || ir_block(m, block)->index == loop->header) return terminator->op == OP_RET;
    return !terminator->count && !loop_holds(m, loop, inst_blocks(terminator)[0]);
}

/* Tries the test that ends a block, and returns the one block with which the loop can go on, or 0. */
static BlockId try_block(const Module *m, Loop *loop, BlockId block) {
    const Inst *branch = ir_terminator(m, block);
    if (branch->op != OP_BR) return 0;
    const BlockId *targets = inst_blocks(branch);
    if (!branch->count) return targets[0];
    bool stays_if_true = leads_out(m, loop, targets[1]);
    if (!stays_if_true && !leads_out(m, loop, targets[0])) return 0;
    try_condition(m, loop, branch->arg[0], stays_if_true, 0);
    return targets[!stays_if_true];
}

/* The block that every way round ends with; 0 if there are several, or no phi tells. */
static BlockId sole_latch(const Module *m, const Loop *loop, BlockId header) {
    const Inst *phi = ir_inst(m, next_phi(m, ir_block(m, header)->first));
    BlockId latch = 0;
    for (uint32_t i = 0; i < phi->count; i++) {
        if (!loop_holds(m, loop, inst_blocks(phi)[i])) continue;
        if (latch) return 0;
        latch = inst_blocks(phi)[i];
    }
    return latch;
}

void find_counter(const Module *m, const Function *function, const Loops *loops, Loop *loop) {
    BlockId header = function->blocks.items[loop->header], block = header;
    for (int steps = 0; steps < LONGEST_SPINE && loop_of(m, loops, block) == loop; steps++) {
        block = try_block(m, loop, block);
        if (block == header) return;
    }
    /* A test at the bottom is in the latch, or just before an empty one. */
    BlockId latch = sole_latch(m, loop, header);
    if (!latch || loop->finite) return;
    try_block(m, loop, latch);
    BlockId before = 0;
    for (uint32_t i = loop->header; i < ir_block(m, latch)->index; i++) {
        const Inst *terminator = ir_terminator(m, function->blocks.items[i]);
        for (uint32_t k = 0; k < inst_block_count(terminator); k++) {
            if (inst_blocks(terminator)[k] != latch) continue;
            if (before) return;
            before = function->blocks.items[i];
        }
    }
    if (before) try_block(m, loop, before);
}

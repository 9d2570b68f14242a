#include "opt/plan.h"

/* The value of a phi that has only one besides itself; else 0. */
static Value trivial_value(const Module *m, Value phi) {
    const Inst *inst = ir_inst(m, phi);
    Value only = 0;
    for (uint32_t i = 0; i < inst->count; i++) {
        Value v = current_value(m, inst->arg[i]);
        if (v == phi || v == only) continue;
        if (only) return 0;
        only = v;
    }
    return only;
}

static bool remove_trivial_phis_in(Module *m, BlockId block) {
    bool removed = false;
    EACH_PHI (m, phi, block) {
        Value only = trivial_value(m, phi);
        if (only) replace_inst(m, phi, only);
        removed |= only != 0;
    }
    return removed;
}

/* A variable that a loop reads and never writes has such a phi. Inner loops go first, then the merges after them. */
static bool remove_trivial_phis(Module *m, const Function *function) {
    bool removed = false;
    for (uint32_t i = function->blocks.count; i-- > 0;) removed |= remove_trivial_phis_in(m, function->blocks.items[i]);
    if (!removed) return false;
    VEC_EACH (const BlockId, block, &function->blocks) remove_trivial_phis_in(m, *block);
    EACH_INST_IN (m, v, function) {
        const Inst *inst = ir_inst(m, v);
        for (uint32_t i = 0; i < inst->count; i++) inst->arg[i] = current_value(m, inst->arg[i]);
    }
    return true;
}

static void survey(Plan *plan) {
    EACH_INST_IN (plan->m, v, plan->function) {
        Op op = ir_inst(plan->m, v)->op;
        plan->has_arrays |= op == OP_ALLOCA;
        plan->needed |= op == OP_LOOP_EXPIRED;
    }
    VEC_EACH (const Loop, loop, &plan->loops) plan->needed |= !loop->exits;
}

Plan plan_replay(Module *m, Function *function, bool improving) {
    Plan plan = {.m = m, .function = function, .loops = find_loops(m, function)};
    /* Tombstones need the replay to clear them. */
    if (improving) plan.needed = remove_trivial_phis(m, function);
    survey(&plan);
    if (!plan.needed && (!improving || (!plan.has_arrays && !plan.loops.count))) return plan;
    plan.span = function_values(m, function);
    plan.values = NEW_ARRAY(m->arena, ValuePlan, plan.span.count);
    VEC_EACH (Loop, loop, &plan.loops) find_counter(m, function, &plan.loops, loop);
    if (!improving) return plan;
    if (plan.has_arrays) plan_arrays(&plan);
    if (plan.loops.count) plan_unrolling(&plan);
    if (plan.has_arrays) make_constant_tables(&plan);
    return plan;
}

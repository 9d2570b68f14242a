#include "opt/plan.h"

#include "ir/fold.h"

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

void each_escape(const Plan *plan, void (*visit)(const Plan *plan, Value v, Loop *loop)) {
    const Module *m = plan->m;
    EACH_INST_IN (m, user, plan->function) {
        const Inst *inst = ir_inst(m, user);
        for (uint32_t i = 0; i < inst->count; i++) {
            BlockId home = ir_inst(m, inst->arg[i])->block;
            BlockId place = inst->op == OP_PHI ? inst_blocks(inst)[i] : inst->block;
            Loop *loop = home == place ? NULL : loop_of(m, &plan->loops, home);
            for (; loop && !loop_holds(m, loop, place); loop = loop->parent) visit(plan, inst->arg[i], loop);
        }
    }
}

static void survey(Plan *plan) {
    EACH_INST_IN (plan->m, v, plan->function) {
        const Inst *inst = ir_inst(plan->m, v);
        plan->has_arrays |= inst->op == OP_ALLOCA;
        plan->needed |= inst->op == OP_LOOP_EXPIRED;
        plan->worthwhile |= plan->aim == IMPROVE_FREELY && fold_inexact_applies(plan->m, inst);
    }
    VEC_EACH (const Loop, loop, &plan->loops) plan->needed |= !loop->exits;
}

Plan plan_replay(Module *m, Function *function, ReplayAim aim) {
    arena_rewind(m->scratch);
    Plan plan = {.m = m, .function = function, .aim = aim, .loops = find_loops(m, function)};
    bool improving = aim != MAKE_VALID;
    /* Tombstones need the replay to clear them. */
    if (improving) plan.needed = remove_trivial_phis(m, function);
    survey(&plan);
    if (!plan.needed && !plan.worthwhile && !(improving && (plan.has_arrays || plan.loops.count))) return plan;
    plan.span = function_values(m, function);
    plan.values = NEW_ARRAY(m->scratch, ValuePlan, plan.span.count);
    VEC_EACH (Loop, loop, &plan.loops) find_counter(m, function, &plan.loops, loop);
    if (!improving) return plan;
    if (plan.has_arrays) plan_arrays(&plan);
    if (plan.has_arrays) make_constant_tables(&plan);
    if (plan.loops.count) plan_idle_loops(&plan);
    if (plan.loops.count) plan_unrolling(&plan);
    return plan;
}

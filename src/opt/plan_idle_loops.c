/* Finds the loops that only take time, as when all that a loop computed has turned out to be unused. */
#include "ir/effects.h"
#include "opt/plan.h"

enum { LONGEST_DETOUR = 4 };

static bool has_phis(const Module *m, BlockId block) { return next_phi(m, ir_block(m, block)->first); }

/* The last block that an edge to `block` reaches with nothing done and no value chosen. It stops at a loop's header,
 * which is the only way into that loop. */
static BlockId destination(const Plan *plan, BlockId block) {
    const Module *m = plan->m;
    for (int steps = 0; steps < LONGEST_DETOUR && !loop_headed_by(m, &plan->loops, block); steps++) {
        const Inst *first = ir_inst(m, ir_block(m, block)->first);
        BlockId next = first->op == OP_BR && !first->count ? inst_blocks(first)[0] : 0;
        if (!next || has_phis(m, next) || ir_block(m, next)->index <= ir_block(m, block)->index) break;
        block = next;
    }
    return block;
}

/* A loop that reads what others write may be waiting for them. */
static bool does_something(const Module *m, const Inst *inst) {
    if (op_has(inst->op, OP_ENDS_BLOCK)) return !inst_block_count(inst);
    return inst_has_effect(inst) || inst_reads_writable_state(m, inst);
}

static void keep_with_outer_loops(Loop *loop) {
    for (; loop && loop->idle; loop = loop->parent) loop->idle = false;
}

static void note_block(const Module *m, Loop *innermost, BlockId block) {
    for (Value v = ir_block(m, block)->first; v && innermost->idle; v = ir_inst(m, v)->next)
        if (does_something(m, ir_inst(m, v))) keep_with_outer_loops(innermost);
}

static void note_exits(const Plan *plan, Loop *innermost, const Inst *terminator) {
    const Module *m = plan->m;
    for (uint32_t i = 0; i < inst_block_count(terminator); i++) {
        BlockId target = inst_blocks(terminator)[i];
        for (Loop *loop = innermost; loop && !loop_holds(m, loop, target); loop = loop->parent) {
            BlockId after = destination(plan, target);
            loop->idle &= !has_phis(m, after) && (!loop->after || loop->after == after);
            loop->after = after;
        }
    }
}

static void keep_for_its_result(const Plan *plan, Value v, Loop *loop) {
    (void)plan, (void)v;
    loop->idle = false;
}

static bool any_idle(const Plan *plan) {
    VEC_EACH (const Loop, loop, &plan->loops)
        if (loop->idle) return true;
    return false;
}

void plan_idle_loops(Plan *plan) {
    const Module *m = plan->m;
    VEC_EACH (Loop, loop, &plan->loops) loop->idle = true;
    VEC_EACH (const BlockId, block, &plan->function->blocks)
        if (loop_of(m, &plan->loops, *block)) note_block(m, loop_of(m, &plan->loops, *block), *block);
    if (!any_idle(plan)) return;
    VEC_EACH (const BlockId, block, &plan->function->blocks)
        note_exits(plan, loop_of(m, &plan->loops, *block), ir_terminator(m, *block));
    VEC_EACH (Loop, loop, &plan->loops) loop->idle &= loop->after != 0;
    if (any_idle(plan)) each_escape(plan, keep_for_its_result);
    plan->worthwhile |= any_idle(plan);
}

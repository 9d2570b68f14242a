/* Picks the loops to unroll: those that get no larger, and those that stand between an array and registers. Drivers
 * unroll for speed themselves, knowing their hardware. */
#include "opt/plan.h"

enum { GUESSED_PASSES = 5, LOOP_OVERHEAD = 4 }; /* a test, two branches and a step */

/* Whether `v` is the loop's counter, clamped or not, compared with a constant. A vector's dynamic index makes these. */
static bool tests_counter(const Module *m, const Loop *loop, Value v) {
    const Inst *test = ir_inst(m, v);
    if (test->op != OP_ICMP || !ir_is_const(m, test->arg[1]) || test->arg[1] == loop->counter.bound) return false;
    const Inst *tested = ir_inst(m, test->arg[0]);
    bool clamped = dx_is(tested, DX_UMin) && ir_is_const(m, tested->arg[2]);
    return (clamped ? tested->arg[1] : test->arg[0]) == loop->counter.phi;
}

static void measure(const Plan *plan, Loop *loop, BlockId block) {
    IR_EACH_INST (plan->m, v, block) {
        const Inst *inst = ir_inst(plan->m, v);
        bool in_header = ir_block(plan->m, block)->index == loop->header;
        if (inst->op == OP_LOOP_EXPIRED)
            loop->free_size += 2, loop->free_exits++;
        else if (is_tombstone(inst) || (inst->op == OP_PHI && in_header) ||
                 tests_counter(plan->m, loop, inst->op == OP_SELECT ? inst->arg[0] : v))
            loop->free_size++;
        loop->size++;
        loop->crosses_lanes |= (dx_effects(inst) & (DX_CROSS_LANE | DX_BARRIER)) != 0;
    }
}

static uint32_t expected_passes(const Plan *plan, const Loop *loop) {
    const Counter *counter = &loop->counter;
    if (!counter->phi) return 0;
    Value first = value_on_entry(plan->m, loop, counter->phi);
    if (ir_is_const(plan->m, first) && ir_is_const(plan->m, counter->bound))
        return count_passes(plan->m, counter, first, counter->bound);
    return plan->has_arrays && plan_of(plan, counter->phi)->counters != UNFORESEEABLE ? GUESSED_PASSES : 0;
}

/* Inner loops come first, so that their growth counts towards the outer ones. */
static void weigh(const Plan *plan, Loop *loop) {
    uint32_t passes = expected_passes(plan, loop), overhead = MIN(loop->free_size + LOOP_OVERHEAD, loop->size);
    uint32_t rounds = passes - (passes > 1 && !loop->counter.tests_next);
    uint64_t unrolled = (uint64_t)rounds * (loop->size - overhead);
    /* Without the loop, nothing says where lanes that leave early are missed. */
    bool lanes_stay_together = !loop->crosses_lanes || loop->exits <= 1 + loop->free_exits;
    loop->can_unroll = passes && lanes_stay_together && unrolled <= LARGEST_UNROLLED_LOOP;
    loop->unroll = loop->can_unroll && unrolled <= loop->size + LOOP_OVERHEAD;
    if (!loop->parent) return;
    loop->parent->size += loop->can_unroll ? (uint32_t)unrolled : loop->size;
    loop->parent->crosses_lanes |= loop->crosses_lanes;
}

/* A handle, pointer or struct may not pass through the phi that would gather its copies. */
static void forbid_unless_scalar(const Plan *plan, Value v, Loop *loop) {
    if (!type_is_scalar(ir_type_of(plan->m, v))) loop->can_unroll = loop->unroll = false;
}

static void note_escape(const Plan *plan, Value v, Loop *loop) {
    if (loop->unroll && !plan_of(plan, v)->last_block) plan_of(plan, v)->last_block = loop->last;
}

/* First checks, and then has unrolled, the loops whose counters decide an address. */
static void unroll_for_address(const Plan *plan, Value address, bool checked) {
    const Inst *inst = ir_inst(plan->m, address);
    Value array = inst->op == OP_GEP ? array_of(plan->m, address) : 0;
    if (!array || plan_of(plan, array)->counters == UNFORESEEABLE) return;
    uint32_t counters = plan_of(plan, address)->counters;
    for (Loop *loop = loop_of(plan->m, &plan->loops, inst->block); loop; loop = loop->parent) {
        if (loop->depth >= 31 || !(counters >> loop->depth & 1) || !loop->can_unroll) continue;
        counters &= ~(1u << loop->depth);
        loop->unroll |= checked;
    }
    if (counters) plan_of(plan, array)->counters = UNFORESEEABLE;
}

static bool any_unrolled(const Plan *plan) {
    VEC_EACH (const Loop, loop, &plan->loops)
        if (loop->unroll) return true;
    return false;
}

void plan_unrolling(Plan *plan) {
    VEC_EACH (const BlockId, block, &plan->function->blocks) {
        Loop *loop = loop_of(plan->m, &plan->loops, *block);
        if (loop) measure(plan, loop, *block);
    }
    for (uint32_t i = plan->loops.count; i-- > 0;) weigh(plan, &plan->loops.items[i]);
    if (!plan->has_arrays && !any_unrolled(plan)) return;
    each_escape(plan, forbid_unless_scalar);
    for (int checked = 0; checked < 2 && plan->has_arrays; checked++)
        EACH_INST_IN (plan->m, v, plan->function) unroll_for_address(plan, v, checked);
    if (!any_unrolled(plan)) return;
    each_escape(plan, note_escape);
    plan->worthwhile = true;
}

/* Finds what decides the indices into each local array, and promotes those whose indices are all constants. */
#include "opt/plan.h"

static uint32_t counters_of(const Plan *plan, Value v) {
    const Inst *inst = ir_inst(plan->m, v);
    return inst->op == OP_CONST ? 0 : inst->block ? plan_of(plan, v)->counters : UNFORESEEABLE;
}

static uint32_t counters_of_phi(const Plan *plan, Value phi) {
    const Module *m = plan->m;
    const Loop *loop = loop_of(m, &plan->loops, ir_inst(m, phi)->block);
    if (!loop || loop->counter.phi != phi || loop->depth >= 31) return UNFORESEEABLE;
    if (loop_holds(m, loop, ir_inst(m, loop->counter.bound)->block)) return UNFORESEEABLE;
    return 1u << loop->depth | counters_of(plan, value_on_entry(m, loop, phi)) | counters_of(plan, loop->counter.bound);
}

static bool holds_scalars(const Module *m, const Inst *alloca) {
    TypeId held = ir_type(m, alloca->type)->element;
    return type_is_scalar(ir_type(m, held)->kind == KIND_ARRAY ? ir_type(m, held)->element : held);
}

static uint32_t counters_behind(const Plan *plan, Value v) {
    const Inst *inst = ir_inst(plan->m, v);
    if (inst->op == OP_PHI) return counters_of_phi(plan, v);
    if (inst->op == OP_ALLOCA) return 0;
    if (inst->op == OP_GEP) return counters_of(plan, inst->arg[inst->count - 1]);
    bool clamps = inst->op == OP_DX && inst->sub >= DX_IMax && inst->sub <= DX_UMin;
    if (!clamps && !op_has(inst->op, OP_IS_PURE)) return UNFORESEEABLE;
    uint32_t counters = 0;
    for (uint32_t i = 0; i < inst->count; i++) counters |= counters_of(plan, inst->arg[i]);
    return counters;
}

static bool is_plain_access(const Module *m, const Inst *user, uint32_t operand) {
    if (operand) return false;
    if (user->op == OP_GEP)
        return user->count == 3 && ir_is_bits(m, user->arg[1], 0) && ir_inst(m, user->arg[0])->op == OP_ALLOCA;
    if ((user->op != OP_LOAD && user->op != OP_STORE) || user->flags & FLAG_VOLATILE) return false;
    return type_is_scalar(ir_type(m, ir_type_of(m, user->arg[0]))->element);
}

static void note_uses(const Plan *plan, Value v) {
    const Module *m = plan->m;
    const Inst *inst = ir_inst(m, v);
    if (inst->op == OP_ALLOCA) plan_of(plan, v)->plain = holds_scalars(m, inst);
    for (uint32_t i = 0; i < inst->count; i++) {
        Value array = array_of(m, inst->arg[i]);
        if (!array) continue;
        plan_of(plan, array)->plain &= is_plain_access(m, inst, i);
        if (inst->op == OP_GEP) plan_of(plan, array)->counters |= plan_of(plan, v)->counters;
    }
}

void plan_arrays(Plan *plan) {
    const Module *m = plan->m;
    EACH_INST_IN (m, v, plan->function) {
        uint32_t counters = counters_behind(plan, v);
        /* An operation on constants that did not fold will not fold next time. */
        bool stuck = !counters && ir_inst(m, v)->op != OP_ALLOCA && ir_inst(m, v)->op != OP_GEP;
        plan_of(plan, v)->counters = stuck ? UNFORESEEABLE : counters;
        note_uses(plan, v);
    }
    IR_EACH_INST (m, v, plan->function->blocks.items[0]) {
        if (ir_inst(m, v)->op != OP_ALLOCA) continue;
        ValuePlan *array = plan_of(plan, v);
        if (!array->plain) array->counters = UNFORESEEABLE;
        array->promoted = !array->counters;
        plan->worthwhile |= array->promoted;
    }
}

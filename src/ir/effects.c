#include "ir/effects.h"

enum { PROPERTY_IS_UAV = 1 << 12, BINDING_CLASS_MEMBER = 3 };

static uint64_t constant_member(const Module *m, Value aggregate, uint32_t index) {
    const Inst *inst = ir_inst(m, aggregate);
    return inst->op == OP_AGGREGATE ? ir_bits(m, inst->arg[index]) : 0;
}

static bool is_read_only_handle(const Module *m, Value v) {
    const Inst *handle = ir_inst(m, v);
    if (dx_is(handle, DX_CreateHandle)) return ir_bits(m, handle->arg[1]) != CLASS_UAV;
    if (dx_is(handle, DX_AnnotateHandle)) return !(constant_member(m, handle->arg[2], 0) & PROPERTY_IS_UAV);
    return dx_is(handle, DX_CreateHandleFromBinding) &&
           constant_member(m, handle->arg[1], BINDING_CLASS_MEMBER) != CLASS_UAV;
}

bool inst_reads_writable_state(const Module *m, const Inst *inst) {
    if (inst->op == OP_LOAD) {
        const Inst *root = ir_inst(m, ir_pointer_root(m, inst->arg[0]));
        return root->op != OP_GLOBAL || !root->global->constant;
    }
    return dx_effects(inst) & DX_READS && !(inst->count > 1 && is_read_only_handle(m, inst->arg[1]));
}

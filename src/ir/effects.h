/* What an instruction does besides giving its result. */
#ifndef DXILC_IR_EFFECTS_H
#define DXILC_IR_EFFECTS_H

#include "ir/dx_ops.h"

/* Whether it must stay even if nothing uses its result. */
static inline bool inst_has_effect(const Inst *inst) {
    switch (inst->op) {
    case OP_DX: return dx_ops[inst->sub].effects & DX_WRITES;
    case OP_LOAD: return inst->flags & FLAG_VOLATILE;
    case OP_STORE:
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
    case OP_FENCE:
    case OP_CALL: return true;
    default: return op_has(inst->op, OP_ENDS_BLOCK);
    }
}

/* Whether a load or dx.op call reads something that the shader may change. */
bool inst_reads_writable_state(const Module *m, const Inst *inst);

#endif

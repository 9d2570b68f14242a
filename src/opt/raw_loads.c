/* Narrows each RawBufferLoad to the components that are read. A mask starts at x and has no gaps. */
#include "opt/passes.h"

enum { MASK_OPERAND = 4 };

void narrow_raw_loads(Module *m, const Function *function) {
    arena_rewind(m->scratch);
    ValueSpan values = function_values(m, function);
    uint8_t *read = NEW_ARRAY(m->scratch, uint8_t, values.count);
    EACH_INST_IN (m, v, function) {
        const Inst *inst = ir_inst(m, v);
        if (inst->op == OP_EXTRACTVALUE && ir_inst(m, inst->arg[0])->block)
            read[inst->arg[0] - values.first] |= (uint8_t)low_bits(MIN(inst->aux + 1, STATUS_MEMBER));
    }
    EACH_INST_IN (m, v, function) {
        if (!dx_is(ir_inst(m, v), DX_RawBufferLoad) || !read[v - values.first]) continue;
        Value *mask = &ir_inst(m, v)->arg[MASK_OPERAND];
        if (ir_is_const(m, *mask)) *mask = ir_i8(m, (uint32_t)ir_bits(m, *mask) & read[v - values.first]);
    }
}

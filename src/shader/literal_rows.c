/* DXIL refuses a literal row past a constant buffer's end, and the optimiser may make a literal of any row. */
#include "shader/shader.h"

void shader_settle_literal_rows(Shader *shader, uint32_t (*settle)(Resource *buffer, uint32_t row)) {
    enum { HANDLE = 1, ROW, HANDLE_ID = 2 };
    Module *m = shader->m;
    VEC_EACH (Function *, function, &m->functions)
        VEC_EACH (const BlockId, block, &(*function)->blocks)
            IR_EACH_INST (m, v, *block) {
                Value *operands = ir_inst(m, v)->arg;
                if (!dx_is(ir_inst(m, v), DX_CBufferLoadLegacy) || !ir_is_const(m, operands[ROW])) continue;
                uint64_t id = ir_bits(m, ir_inst(m, operands[HANDLE])->arg[HANDLE_ID]);
                Resource *buffer = shader->resources[CLASS_CBV].items[id];
                uint32_t row = (uint32_t)ir_bits(m, operands[ROW]);
                if (row > (buffer->shape.size - 1) / 16) operands[ROW] = ir_i32(m, settle(buffer, row));
            }
}

/* Which words of each constant buffer the instructions read. */
#include "shader/shader.h"

enum { LAST_WORD = 63 };

static Resource *constant_buffer_of(Shader *shader, const Inst *load) {
    Resource *resource = load->count > 2 ? shader_trace_handle(shader, load->arg[1]).resource : NULL;
    return resource && resource->shape.resource_class == CLASS_CBV ? resource : NULL;
}

static void mark_member_of_row(Shader *shader, const Inst *row, uint32_t member) {
    const Module *m = shader->m;
    Resource *buffer = constant_buffer_of(shader, row);
    uint32_t members = ir_type(m, row->type)->count;
    if (!buffer || !members) return;
    if (!ir_is_const(m, row->arg[2])) {
        buffer->words_read |= low_bits((unsigned)MIN(align_up(buffer->shape.size, 4) / 4, 64));
        return;
    }
    uint64_t first = 4 * (uint64_t)(uint32_t)ir_bits(m, row->arg[2]) + 4 * (uint64_t)member / members;
    for (uint64_t word = first; word < first + MAX(4 / members, 1); word++)
        buffer->words_read |= (uint64_t)1 << MIN(word, LAST_WORD);
}

static void mark_words(Shader *shader, const Inst *inst) {
    if (inst->op == OP_EXTRACTVALUE && dx_is(ir_inst(shader->m, inst->arg[0]), DX_CBufferLoadLegacy))
        mark_member_of_row(shader, ir_inst(shader->m, inst->arg[0]), inst->aux);
    Resource *buffer = dx_is(inst, DX_CBufferLoad) ? constant_buffer_of(shader, inst) : NULL;
    if (buffer) buffer->words_read = UINT64_MAX;
}

void shader_find_words_read(Shader *shader) {
    const Module *m = shader->m;
    VEC_EACH (Function *, function, &m->functions)
        VEC_EACH (const BlockId, block, &(*function)->blocks)
            IR_EACH_INST (m, v, *block) mark_words(shader, ir_inst(m, v));
}

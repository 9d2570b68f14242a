/* Source lines, from OpLine or from NonSemantic.Shader.DebugInfo.100. */
#include "spirv/module.h"
#include "spirv/opcodes.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

/* Word `i` of the instruction that defines `id`, if it has this opcode and is that long; else 0. */
static uint32_t word_of(const SpirvModule *module, uint32_t id, uint32_t opcode, uint32_t i) {
    if (spirv_defined_by(module, id) != opcode) return 0;
    uint32_t at = module->defs[id].at;
    return i < spirv_length(module, at) ? module->words[at + i] : 0;
}

static Str string_of(const SpirvModule *module, uint32_t id, uint32_t opcode) {
    if (spirv_defined_by(module, id) != opcode) return STR("");
    uint32_t at = module->defs[id].at;
    return spirv_string(module, at + 2, spirv_length(module, at) - 2);
}

static bool is_debug_instruction(const SpirvModule *module, uint32_t at, uint32_t number, uint32_t length) {
    const uint32_t *words = module->words + at;
    return spirv_opcode(module, at) == SpvOpExtInst && spirv_length(module, at) >= length && words[4] == number &&
           str_is(string_of(module, words[3], SpvOpExtInstImport), "NonSemantic.Shader.DebugInfo.100");
}

static SpirvSourceLine line_set_by(const SpirvModule *module, uint32_t at) {
    const uint32_t *words = module->words + at;
    if (spirv_opcode(module, at) == SpvOpLine)
        return (SpirvSourceLine){string_of(module, words[1], SpvOpString), words[2], words[3]};
    return (SpirvSourceLine){string_of(module, word_of(module, words[5], SpvOpExtInst, 5), SpvOpString),
                             word_of(module, words[6], SpvOpConstant, 3), word_of(module, words[8], SpvOpConstant, 3)};
}

SpirvSourceLine spirv_source_line(const SpirvModule *module, Span span) {
    uint32_t setter = 0, end = MIN(span.start / 4, module->word_count);
    for (uint32_t at = SPIRV_HEADER_WORDS; at < end; at += spirv_length(module, at)) {
        uint32_t opcode = spirv_opcode(module, at);
        const SpirvRow *row = spirv_row(opcode);
        if ((opcode == SpvOpLine && spirv_length(module, at) == 4) ||
            is_debug_instruction(module, at, NonSemanticShaderDebugInfo100DebugLine, 10))
            setter = at;
        else if (opcode == SpvOpNoLine || (row && spirv_ends_block(row)) ||
                 is_debug_instruction(module, at, NonSemanticShaderDebugInfo100DebugNoLine, 5))
            setter = 0;
    }
    return setter ? line_set_by(module, setter) : (SpirvSourceLine){STR(""), 0, 0};
}

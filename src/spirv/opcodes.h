/* The instructions that dxilc knows: what each takes and gives, and which handler lowers it. */
#ifndef DXILC_SPIRV_OPCODES_H
#define DXILC_SPIRV_OPCODES_H

#include "base/common.h"
#include "spirv/opcode_table.h"

#define AS_HANDLER_ENUM(name) HANDLER_##name,
typedef enum { SPIRV_HANDLERS(AS_HANDLER_ENUM) HANDLER_COUNT } SpirvHandler;

enum { SPIRV_MAX_CHECKED_OPERANDS = 11 };

typedef struct {
    char signature[SPIRV_MAX_CHECKED_OPERANDS + 2];
    uint8_t handler;
    uint16_t detail;
} SpirvRow;

/* NULL for one that dxilc does not know. */
const SpirvRow *spirv_row(uint32_t opcode);
const SpirvRow *spirv_glsl_row(uint32_t number);

/* Without its "Op"; NULL likewise. */
const char *spirv_opcode_name(uint32_t opcode);

static inline bool spirv_ends_block(const SpirvRow *row) { return row->signature[0] == '!'; }

/* The words between the opcode and the operands: none, a result, or a type and a result. */
static inline uint32_t spirv_result_words(const SpirvRow *row) {
    char letter = row->signature[0];
    return letter == '-' || letter == '!' ? 0 : letter == 'r' ? 1 : 2;
}

#endif

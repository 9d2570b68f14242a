#include "spirv/opcodes.h"

#include "lower/ray_query.h"
#include "lower/subgroup.h"
#include "spirv/enumerants.h"

#define AS_ROW(name, signature, handler, detail) {signature, HANDLER_##handler, detail},
#define AS_ROW_ENUM(name, ...) ROW_##name,
#define AS_ROW_CASE(name, ...) \
    case SpvOp##name:          \
        return ROW_##name;
#define AS_NAME_FIELD(name, ...) char name[sizeof #name];
#define AS_NAME(name, ...) #name,
#define AS_GLSL_ROW(name, signature, handler, detail) [GLSLstd450##name] = {signature, HANDLER_##handler, detail},

enum { SPIRV_OPS(AS_ROW_ENUM) ROW_COUNT };

static const SpirvRow rows[] = {SPIRV_OPS(AS_ROW)};
static const SpirvRow glsl_rows[] = {GLSL_OPS(AS_GLSL_ROW)};

/* One string after another, which needs no pointers. */
static const struct { SPIRV_OPS(AS_NAME_FIELD) } names = {SPIRV_OPS(AS_NAME)};

static unsigned row_index(uint32_t opcode) {
    switch (opcode) {
        SPIRV_OPS(AS_ROW_CASE)
    default: return ROW_COUNT;
    }
}

const SpirvRow *spirv_row(uint32_t opcode) {
    unsigned index = row_index(opcode);
    return index < ROW_COUNT ? &rows[index] : NULL;
}

const SpirvRow *spirv_glsl_row(uint32_t number) {
    return number < COUNT(glsl_rows) && glsl_rows[number].signature[0] ? &glsl_rows[number] : NULL;
}

const char *spirv_opcode_name(uint32_t opcode) {
    unsigned index = row_index(opcode);
    if (index == ROW_COUNT) return NULL;
    const char *name = (const char *)&names;
    while (index--) name += strlen(name) + 1;
    return name;
}

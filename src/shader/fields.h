/* Checked access to metadata that came from a file. Each function fails the job where the node is not as asked. */
#ifndef DXILC_SHADER_FIELDS_H
#define DXILC_SHADER_FIELDS_H

#include "shader/shader.h"

/* A tuple's operands. `what` names it in a message. */
typedef struct {
    Shader *shader;
    const char *what;
    const MdId *items;
    uint32_t count;
} Fields;

_Noreturn void fields_fail(Fields in, const char *problem);

/* `null` counts as an empty tuple. */
Fields fields_of(Shader *shader, MdId node, const char *what);
Fields fields_exactly(Shader *shader, MdId node, const char *what, uint32_t count);
Fields fields_in_pairs(Shader *shader, MdId node, const char *what);

MdId field_node(Fields in, uint32_t at);
Value field_value(Fields in, uint32_t at);
uint64_t field_u64(Fields in, uint32_t at);
Str field_text(Fields in, uint32_t at);
Function *field_function(Fields in, uint32_t at);

static inline uint32_t field_u32(Fields in, uint32_t at) { return (uint32_t)field_u64(in, at); }
static inline Fields field_tuple(Fields in, uint32_t at) { return fields_of(in.shader, field_node(in, at), in.what); }

/* The first `count` numbers of the tuple at `at`. */
void field_numbers(Fields in, uint32_t at, uint32_t *numbers, uint32_t count);

/* The constant array of `element` that is a tuple's only operand. */
U32Vec fields_array(Fields in, TypeId element);
Bytes fields_bytes(Fields in);

#endif

#include "shader/fields.h"

static void report(Job *job, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_vreport(job, SEVERITY_ERROR, "Meta.WellFormed", NO_SPAN, format, args);
    va_end(args);
}

void fields_fail(Fields in, const char *problem) {
    report(in.shader->m->job, "the metadata of %s %s", in.what, problem);
    job_abandon(in.shader->m->job, JOB_BAD_INPUT);
}

Fields fields_of(Shader *shader, MdId node, const char *what) {
    Fields in = {.shader = shader, .what = what};
    if (!node) return in;
    const MdNode *tuple = md_node(&shader->m->metadata, node);
    if (tuple->kind != MD_TUPLE) fields_fail(in, "has something else where a tuple belongs");
    in.items = tuple->operands;
    in.count = tuple->count;
    return in;
}

Fields fields_exactly(Shader *shader, MdId node, const char *what, uint32_t count) {
    Fields in = fields_of(shader, node, what);
    if (in.count != count) fields_fail(in, str_format(shader->m->arena, "has %u fields, not %u", in.count, count).data);
    return in;
}

Fields fields_in_pairs(Shader *shader, MdId node, const char *what) {
    Fields in = fields_of(shader, node, what);
    if (in.count % 2) fields_fail(in, "has a tag without a value");
    return in;
}

MdId field_node(Fields in, uint32_t at) {
    if (at >= in.count) fields_fail(in, "has too few fields");
    return in.items[at];
}

static const MdNode *field_of_kind(Fields in, uint32_t at, MdKind kind, const char *problem) {
    const MdNode *node = md_node(&in.shader->m->metadata, field_node(in, at));
    if (node->kind != kind) fields_fail(in, problem);
    return node;
}

Value field_value(Fields in, uint32_t at) {
    return field_of_kind(in, at, MD_VALUE, "has something else where a constant belongs")->value;
}

uint64_t field_u64(Fields in, uint32_t at) {
    const Module *m = in.shader->m;
    const Inst *number = ir_inst(m, field_value(in, at));
    if (number->op != OP_CONST || ir_type(m, number->type)->kind != KIND_INT)
        fields_fail(in, "has something else where an integer belongs");
    return number->bits;
}

Str field_text(Fields in, uint32_t at) {
    const MdNode *node = field_of_kind(in, at, MD_STRING, "has something else where a string belongs");
    return (Str){node->text, node->count};
}

Function *field_function(Fields in, uint32_t at) {
    const Inst *function = ir_inst(in.shader->m, field_value(in, at));
    if (function->op != OP_FUNCTION) fields_fail(in, "has something else where a function belongs");
    return function->function;
}

void field_numbers(Fields in, uint32_t at, uint32_t *numbers, uint32_t count) {
    Fields tuple = field_tuple(in, at);
    for (uint32_t i = 0; i < count; i++) numbers[i] = field_u32(tuple, i);
}

U32Vec fields_array(Fields in, TypeId element) {
    const Module *m = in.shader->m;
    const Inst *array = ir_inst(m, field_value(in, 0));
    U32Vec numbers = {0};
    if (in.count == 1 && array->op == OP_NULL) return numbers;
    if (in.count != 1 || array->op != OP_AGGREGATE) fields_fail(in, "is not one constant array");
    VEC_RESERVE(m->arena, &numbers, array->count);
    for (; numbers.count < array->count; numbers.count++) {
        const Inst *number = ir_inst(m, array->arg[numbers.count]);
        if (number->op != OP_CONST || number->type != element) fields_fail(in, "is an array of the wrong type");
        numbers.items[numbers.count] = (uint32_t)number->bits;
    }
    return numbers;
}

Bytes fields_bytes(Fields in) {
    U32Vec numbers = fields_array(in, TY_I8);
    uint8_t *bytes = arena_alloc(in.shader->m->arena, numbers.count);
    for (uint32_t i = 0; i < numbers.count; i++) bytes[i] = (uint8_t)numbers.items[i];
    return (Bytes){bytes, numbers.count};
}

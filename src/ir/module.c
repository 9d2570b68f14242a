#include "ir/module.h"

enum { FIRST_VALUE_CAPACITY = 256 };

Module *ir_new_module(Job *job) {
    Arena *arena = &job->arena;
    Module *m = NEW(arena, Module);
    m->job = job;
    m->arena = arena;
    m->scratch = COPY_ARRAY(arena, Arena, &(Arena){.parent = arena}, 1);
    m->triple = STR("dxil-ms-dx");
    m->data_layout = STR("e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64");
    type_table_init(&m->types, arena);
    metadata_init(&m->metadata, arena);
    hash_reserve(arena, &m->constants, 64);
    ir_add_value(m, (Inst){0}, NO_SPAN);
    VEC_RESERVE(arena, &m->blocks, 16u);
    ir_add_block(m);
    VEC_PUSH(arena, &m->attribute_lists, (AttributeList){0});
    return m;
}

#define NATIVE_16_BIT_LAYOUT "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"

void ir_use_native_16_bit_layout(Module *m) { m->data_layout = STR(NATIVE_16_BIT_LAYOUT); }
bool ir_has_native_16_bit_layout(const Module *m) { return str_equal(m->data_layout, STR(NATIVE_16_BIT_LAYOUT)); }

static void grow_values(Module *m, Span place) {
    uint32_t count = m->values.count;
    if (count >= MAX_VALUES)
        job_fail(m->job, JOB_BAD_INPUT, place, "the shader is past the limit of %d instructions after inlining",
                 MAX_VALUES);
    VEC_RESERVE(m->arena, &m->values, (uint32_t)FIRST_VALUE_CAPACITY);
    Span *spans = NEW_UNINITIALISED(m->arena, Span, m->values.capacity);
    if (count) memcpy(spans, m->spans, count * sizeof *spans);
    m->spans = spans;
}

Value ir_add_value(Module *m, Inst inst, Span span) {
    if (m->values.count == m->values.capacity) grow_values(m, span);
    Value v = m->values.count++;
    m->values.items[v] = inst;
    m->spans[v] = span;
    return v;
}

Global *ir_add_global(Module *m, Str name, TypeId type, uint32_t address_space) {
    Global *global = NEW(m->arena, Global);
    Inst inst = {.op = OP_GLOBAL, .type = type_pointer(&m->types, type, address_space), .global = global};
    global->symbol = (IrSymbol){.value = ir_add_value(m, inst, NO_SPAN), .name = name};
    global->type = type;
    VEC_PUSH(m->arena, &m->globals, global);
    return global;
}

Function *ir_add_function(Module *m, Str name, TypeId type) {
    Function *function = NEW(m->arena, Function);
    Inst inst = {.op = OP_FUNCTION, .type = type_pointer(&m->types, type, 0), .function = function};
    function->symbol = (IrSymbol){.value = ir_add_value(m, inst, NO_SPAN), .name = name};
    function->type = type;
    VEC_PUSH(m->arena, &m->functions, function);
    return function;
}

void ir_add_parameters(Module *m, Function *function) {
    const IrType *type = ir_type(m, function->type);
    function->first_parameter = m->values.count;
    for (uint32_t i = 0; i < type->count; i++)
        ir_add_value(m, (Inst){.op = OP_PARAMETER, .type = type->members[i], .aux = i}, NO_SPAN);
}

AttributesId ir_attributes(Module *m, const Attribute *attributes, uint32_t count) {
    /* Static lists recur, and are among the first few; a reader adds each of its lists once. */
    for (AttributesId id = 1; id < MIN(m->attribute_lists.count, 16); id++)
        if (m->attribute_lists.items[id].items == attributes && m->attribute_lists.items[id].count == count) return id;
    VEC_PUSH(m->arena, &m->attribute_lists, (AttributeList){attributes, count});
    return m->attribute_lists.count - 1;
}

bool ir_has_attribute(const Module *m, AttributesId list, uint32_t slot, uint32_t kind) {
    VEC_EACH (const Attribute, attribute, &m->attribute_lists.items[list])
        if (attribute->slot == slot && attribute->kind == kind) return true;
    return false;
}

BlockId ir_add_block(Module *m) {
    VEC_PUSH(m->arena, &m->blocks, (Block){0});
    return m->blocks.count - 1;
}

void ir_place_block(Module *m, Function *function, BlockId block) {
    ir_block(m, block)->index = function->blocks.count;
    VEC_PUSH(m->arena, &function->blocks, block);
}

void ir_insert_after(Module *m, BlockId block, Value after, Value v) {
    Block *list = ir_block(m, block);
    Value *link = after ? &ir_inst(m, after)->next : &list->first;
    ir_inst(m, v)->block = block;
    ir_inst(m, v)->next = *link;
    *link = v;
    if (list->last == after) list->last = v;
}

const Extra *ir_extra(const Module *m, Value v) {
    static const Extra none;
    if (!(ir_inst(m, v)->flags & FLAG_HAS_EXTRA)) return &none;
    return m->extras.items[int_map_get(&m->extra_index, v) - 1];
}

Extra *ir_edit_extra(Module *m, Value v) {
    if (ir_inst(m, v)->flags & FLAG_HAS_EXTRA) return m->extras.items[int_map_get(&m->extra_index, v) - 1];
    Extra *extra = NEW(m->arena, Extra);
    VEC_PUSH(m->arena, &m->extras, extra);
    int_map_set(m->arena, &m->extra_index, v, m->extras.count);
    ir_inst(m, v)->flags |= FLAG_HAS_EXTRA;
    return extra;
}

void ir_attach(Module *m, Value v, uint32_t kind, MdId node) {
    Extra *extra = ir_edit_extra(m, v);
    VEC_PUSH(m->arena, &extra->attachments, (Attachment){kind, node});
}

Value ir_pointer_root(const Module *m, Value pointer) {
    /* Unreachable code in a module that we read may derive a pointer from itself. */
    enum { LONGEST_CHAIN = 1024 };
    for (int steps = 0; steps < LONGEST_CHAIN; steps++) {
        const Inst *inst = ir_inst(m, pointer);
        if (inst->op != OP_GEP && inst->op != OP_BITCAST && inst->op != OP_ADDRSPACECAST) break;
        pointer = inst->arg[0];
    }
    return pointer;
}

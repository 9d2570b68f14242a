#include "bitcode/numbering.h"

#include "ir/debug_info.h"

enum {
    SEEN = 1, /* stands in for a number until the order is known */
    MAX_LOCAL_DEPTH = 3,
};

static void add_type(Numbering *n, TypeId id);

static inline void use_type(Numbering *n, TypeId id) {
    if (!n->types[id]) add_type(n, id);
}

static void add_type(Numbering *n, TypeId id) {
    const IrType *type = ir_type(n->m, id);
    if (type->element) use_type(n, type->element);
    if (type->kind == KIND_STRUCT || type->kind == KIND_FUNCTION)
        for (uint32_t i = 0; i < type->count; i++) use_type(n, type->members[i]);
    n->type_order.items[n->type_order.count++] = id;
    n->types[id] = n->type_order.count;
}

static void use_attributes(Numbering *n, AttributesId id) {
    if (!id || n->attributes[id]) return;
    n->attribute_order.items[n->attribute_order.count++] = id;
    n->attributes[id] = n->attribute_order.count;
}

/* Its operands wait for use_pending_metadata, since metadata may nest to any depth. */
static inline void use_metadata(Numbering *n, MdId id) {
    if (!id || n->metadata[id]) return;
    n->metadata[id] = SEEN;
    n->pending_metadata.items[n->pending_metadata.count++] = id;
}

bool is_local_metadata(const Module *m, const Inst *operand) {
    const MdNode *node = md_node(&m->metadata, operand->aux);
    return node->kind == MD_VALUE && (ir_inst(m, node->value)->block || ir_inst(m, node->value)->op == OP_PARAMETER);
}

bool is_data_constant(const Module *m, const Inst *aggregate) {
    TypeId element = ir_type(m, aggregate->type)->element;
    if (element < TY_I8 || element > TY_F64 || element == TY_F16) return false;
    for (uint32_t i = 0; i < aggregate->count; i++)
        if (!ir_is_const(m, aggregate->arg[i])) return false;
    return true;
}

static void add_operand(Numbering *n, Value v);

static inline void use_operands(Numbering *n, const Inst *inst) {
    const uint32_t *numbers = n->values;
    const Value *operands = inst->arg;
    for (uint32_t i = 0, count = inst->count; i < count; i++)
        if (!numbers[operands[i]]) add_operand(n, operands[i]);
}

static void add_operand(Numbering *n, Value v) {
    const Inst *inst = ir_inst(n->m, v);
    if (inst->block) return; /* an instruction further on */
    n->values[v] = SEEN;
    use_type(n, inst->type);
    if (inst->op == OP_METADATA) {
        n->has_metadata_operands = true;
        if (!is_local_metadata(n->m, inst)) use_metadata(n, inst->aux);
        return;
    }
    assert(inst->op != OP_NONE && inst->op != OP_GLOBAL && inst->op != OP_FUNCTION && inst->op != OP_PARAMETER);
    if (inst->count && !(inst->op == OP_AGGREGATE && is_data_constant(n->m, inst))) use_operands(n, inst);
    VEC_PUSH(n->m->scratch, &n->constant_order, v);
}

static inline void use_value(Numbering *n, Value v) {
    if (!n->values[v]) add_operand(n, v);
}

static void use_pending_metadata(Numbering *n) {
    while (n->pending_metadata.count) {
        const MdNode *node = md_node(&n->m->metadata, VEC_POP(&n->pending_metadata));
        if (node->kind == MD_VALUE) use_value(n, node->value);
        if (node->kind == MD_TUPLE)
            for (uint32_t i = 0; i < node->count; i++) use_metadata(n, node->operands[i]);
        if (node->kind == MD_DEBUG)
            for (uint32_t i = 0; i < node->count; i++)
                if (debug_field_is_reference(node, i)) use_metadata(n, (MdId)node->fields[i]);
    }
}

static void use_extra(Numbering *n, const Extra *extra) {
    VEC_EACH (const Attachment, attachment, &extra->attachments) use_metadata(n, attachment->node);
    use_attributes(n, extra->call_attributes);
    use_metadata(n, extra->location.scope);
    use_metadata(n, extra->location.inlined_at);
}

static bool is_expression(const Inst *inst) { return !inst->block && inst->count && inst->op != OP_AGGREGATE; }

/* vkd3d cannot read a module-level getelementptr, so a body defines the expressions that it uses, as in DXC's output.
 * What lies deeper stays in the module, so that bodies which share a large constant do not each repeat it. */
static void add_operand_of_body(Numbering *n, Value v, unsigned depth) {
    const Module *m = n->m;
    const Inst *inst = ir_inst(m, v);
    if (!is_expression(inst) || depth == MAX_LOCAL_DEPTH) {
        use_value(n, v);
        return;
    }
    if (!n->local_places) n->local_places = NEW_ARRAY(m->scratch, uint32_t, m->values.count);
    if (n->local_places[v] > n->first_local) return;
    use_type(n, inst->type);
    add_operand_of_body(n, inst->arg[0], depth + 1);
    for (uint32_t i = 1; i < inst->count; i++) use_value(n, inst->arg[i]);
    VEC_PUSH(m->scratch, &n->local_constants, v);
    n->local_places[v] = n->local_constants.count;
}

/* Returns how many there are. */
static uint32_t make_room_for_local_constants(Numbering *n, const Function *function) {
    uint32_t count = n->local_constants.count - n->first_local;
    VEC_PUSH(n->m->scratch, &n->local_constants, 0);
    n->first_local = n->local_constants.count;
    if (!count) return 0;
    VEC_EACH (const BlockId, block, &function->blocks)
        IR_EACH_INST (n->m, v, *block) n->values[v] += count;
    return count;
}

static void number_body(Numbering *n, const Function *function) {
    const Module *m = n->m;
    uint32_t count = 0, instructions = 0;
    for (; count < ir_type(m, function->type)->count; count++) n->values[function->first_parameter + count] = count + 1;
    VEC_EACH (const BlockId, block, &function->blocks) {
        IR_EACH_INST (m, v, *block) {
            const Inst *inst = ir_inst(m, v);
            for (uint32_t i = 0; i < inst->count; i++)
                if (!n->values[inst->arg[i]]) add_operand_of_body(n, inst->arg[i], 0);
            use_type(n, inst->type);
            if (inst->flags & FLAG_HAS_EXTRA) use_extra(n, ir_extra(m, v));
            count += inst->type != TY_VOID;
            n->values[v] = count;
            instructions++;
        }
    }
    use_extra(n, ir_extra(m, function->symbol.value));
    count += make_room_for_local_constants(n, function);
    n->instruction_count += instructions;
    n->most_values = MAX(n->most_values, count);
    n->most_blocks = MAX(n->most_blocks, function->blocks.count);
}

static void use_symbol(Numbering *n, const IrSymbol *symbol) {
    n->values[symbol->value] = SEEN;
    use_type(n, ir_type_of(n->m, symbol->value));
}

/* A change of type costs a record, so literals are grouped by type. The rest follow their operands. */
static unsigned constant_group(const Inst *constant) {
    return type_is_scalar(constant->type) && !constant->count ? constant->type : TY_FIXED_COUNT;
}

static void sort_constants(Numbering *n) {
    U32Vec *order = &n->constant_order;
    uint32_t next[TY_FIXED_COUNT + 2] = {0};
    Value *sorted = NEW_UNINITIALISED(n->m->scratch, Value, order->count);
    for (uint32_t i = 0; i < order->count; i++) next[constant_group(ir_inst(n->m, order->items[i])) + 1]++;
    for (unsigned group = 1; group < COUNT(next); group++) next[group] += next[group - 1];
    for (uint32_t i = 0; i < order->count; i++)
        sorted[next[constant_group(ir_inst(n->m, order->items[i]))]++] = order->items[i];
    *order = (U32Vec){sorted, order->count, order->count};
}

static void number_module_values(Numbering *n) {
    const Module *m = n->m;
    n->module_values = m->globals.count + m->functions.count + n->constant_order.count;
    uint32_t next = 1 - n->module_values;
    for (uint32_t i = 0; i < m->globals.count; i++) n->values[m->globals.items[i]->symbol.value] = next++;
    for (uint32_t i = 0; i < m->functions.count; i++) n->values[m->functions.items[i]->symbol.value] = next++;
    for (uint32_t i = 0; i < n->constant_order.count; i++) n->values[n->constant_order.items[i]] = next++;
}

static U32Vec empty_list(Arena *arena, uint32_t capacity) {
    return (U32Vec){NEW_UNINITIALISED(arena, uint32_t, capacity), 0, capacity};
}

static Numbering start_numbering(const Module *m) {
    enum { USUAL_CONSTANTS = 64 };
    Numbering n = {.m = m};
    n.types = NEW_ARRAY(m->scratch, uint32_t, m->types.count);
    n.metadata = NEW_ARRAY(m->scratch, uint32_t, m->metadata.count);
    n.attributes = NEW_ARRAY(m->scratch, uint32_t, m->attribute_lists.count);
    n.values = NEW_ARRAY(m->scratch, uint32_t, m->values.count);
    n.type_order = empty_list(m->scratch, m->types.count);
    n.attribute_order = empty_list(m->scratch, m->attribute_lists.count);
    n.pending_metadata = empty_list(m->scratch, m->metadata.count);
    n.constant_order = empty_list(m->scratch, USUAL_CONSTANTS);
    return n;
}

void number_module(Numbering *n, const Module *m) {
    *n = start_numbering(m);
    use_type(n, TY_METADATA); /* DXC always lists it, and readers may count on that */
    for (uint32_t i = 0; i < m->globals.count; i++) use_symbol(n, &m->globals.items[i]->symbol);
    for (uint32_t i = 0; i < m->functions.count; i++) use_symbol(n, &m->functions.items[i]->symbol);
    for (uint32_t i = 0; i < m->globals.count; i++)
        if (m->globals.items[i]->initialiser) use_value(n, m->globals.items[i]->initialiser);
    for (uint32_t i = 0; i < m->functions.count; i++) {
        const Function *function = m->functions.items[i];
        use_attributes(n, function->attributes);
        if (function->blocks.count) number_body(n, function);
    }
    VEC_EACH (const NamedMd, named, &m->metadata.named)
        for (uint32_t i = 0; i < named->count; i++) use_metadata(n, named->operands[i]);
    use_pending_metadata(n);

    /* A node is made after its operands, so this order needs no forward reference unless there is a cycle. */
    for (MdId id = 1; id < m->metadata.count; id++)
        if (n->metadata[id]) n->metadata[id] = ++n->metadata_count;
    sort_constants(n);
    number_module_values(n);
}

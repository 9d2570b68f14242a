/* The module's block, with its parts in DXC's order. */
#include "bitcode/writer.h"
#include "ir/debug_info.h"

void grow_record(Writer *w, size_t count) {
    w->capacity = MAX(count, 2 * w->capacity);
    w->top = w->fields = NEW_UNINITIALISED(w->m->arena, uint64_t, w->capacity);
}

static void push_terminated(Writer *w, Str text) {
    for (uint32_t i = 0; i < text.size; i++) push(w, (uint8_t)text.data[i]);
    push(w, 0);
}

static void push_attribute(Writer *w, const Attribute *attribute) {
    if (attribute->kind == ATTRIBUTE_TEXT) {
        push(w, attribute->text.size ? FORM_KEY_AND_TEXT : FORM_KEY);
        push_terminated(w, attribute->key);
        if (attribute->text.size) push_terminated(w, attribute->text);
        return;
    }
    push(w, attribute->number ? FORM_NUMBER : FORM_FLAG);
    push(w, attribute->kind);
    if (attribute->number) push(w, attribute->number);
}

/* The end of the group that starts at `first`: the attributes of one slot. */
static uint32_t group_end(const AttributeList *list, uint32_t first) {
    uint32_t end = first + 1;
    while (end < list->count && list->items[end].slot == list->items[first].slot) end++;
    return end;
}

static void write_attribute_group(Writer *w, uint32_t number, const Attribute *attributes, uint32_t count) {
    size_t size = 0;
    for (uint32_t i = 0; i < count; i++) size += (size_t)3 + attributes[i].key.size + attributes[i].text.size;
    reserve_fields(w, size);
    push(w, number);
    push(w, attributes->slot);
    for (uint32_t i = 0; i < count; i++) push_attribute(w, &attributes[i]);
    end_record(w, PLAIN(ATTRIBUTE_GROUP_RECORD));
}

static void write_attribute_groups(Writer *w) {
    OpenBlock module = bits_enter_block(&w->bits, BLOCK_ATTRIBUTE_GROUPS);
    uint32_t groups = 0;
    VEC_EACH (const AttributesId, id, &w->numbers.attribute_order) {
        const AttributeList *list = &w->m->attribute_lists.items[*id];
        for (uint32_t first = 0; first < list->count; first = group_end(list, first))
            write_attribute_group(w, ++groups, &list->items[first], group_end(list, first) - first);
    }
    bits_leave_block(&w->bits, module);
}

static void write_attribute_lists(Writer *w) {
    OpenBlock module = bits_enter_block(&w->bits, BLOCK_ATTRIBUTE_LISTS);
    uint32_t groups = 0;
    VEC_EACH (const AttributesId, id, &w->numbers.attribute_order) {
        const AttributeList *list = &w->m->attribute_lists.items[*id];
        reserve_fields(w, list->count);
        for (uint32_t first = 0; first < list->count; first = group_end(list, first)) push(w, ++groups);
        end_record(w, PLAIN(ATTRIBUTE_LIST_RECORD));
    }
    bits_leave_block(&w->bits, module);
}

static unsigned push_struct_or_function(Writer *w, const IrType *type) {
    reserve_fields(w, type->count);
    push(w, (type->flags & (TYPE_PACKED | TYPE_VARIADIC)) != 0);
    if (type->kind == KIND_FUNCTION) push_type(w, type->element);
    for (uint32_t i = 0; i < type->count; i++) push_type(w, type->members[i]);
    if (type->kind == KIND_FUNCTION) return SHAPE_FUNCTION_TYPE;
    if (type->flags & TYPE_OPAQUE) return PLAIN(TYPE_CODE_OPAQUE);
    return PLAIN(type->flags & TYPE_NAMED ? TYPE_CODE_NAMED_STRUCT : TYPE_CODE_STRUCT);
}

/* Returns the record's shape. */
static unsigned push_type_definition(Writer *w, const IrType *type) {
    switch (type->kind) {
    case KIND_VOID: return PLAIN(TYPE_CODE_VOID);
    case KIND_LABEL: return PLAIN(TYPE_CODE_LABEL);
    case KIND_METADATA: return PLAIN(TYPE_CODE_METADATA);
    case KIND_INT: push(w, type->count); return PLAIN(TYPE_CODE_INTEGER);
    case KIND_FLOAT:
        return PLAIN(type->count == 32 ? TYPE_CODE_FLOAT : type->count == 16 ? TYPE_CODE_HALF : TYPE_CODE_DOUBLE);
    case KIND_POINTER:
        push_type(w, type->element);
        push(w, type->count);
        return SHAPE_POINTER_TYPE;
    case KIND_ARRAY:
    case KIND_VECTOR:
        push(w, type->count);
        push_type(w, type->element);
        return PLAIN(type->kind == KIND_ARRAY ? TYPE_CODE_ARRAY : TYPE_CODE_VECTOR);
    default: return push_struct_or_function(w, type);
    }
}

static void write_types(Writer *w) {
    OpenBlock module = bits_enter_block(&w->bits, BLOCK_TYPES);
    push(w, w->numbers.type_order.count);
    end_record(w, PLAIN(TYPE_CODE_COUNT));
    VEC_EACH (const TypeId, id, &w->numbers.type_order) {
        const IrType *type = ir_type(w->m, *id);
        if (type->name.size) bits_text(&w->bits, SHAPE_TYPE_NAME, 0, type->name);
        end_record(w, push_type_definition(w, type));
    }
    bits_leave_block(&w->bits, module);
}

static void write_global(Writer *w, const Global *global) {
    const IrSymbol *symbol = &global->symbol;
    uint64_t space = ir_type(w->m, ir_type_of(w->m, symbol->value))->count;
    uint64_t fields[] = {
        type_number(&w->numbers, global->type),
        space << GLOBAL_SPACE_SHIFT | GLOBAL_EXPLICIT_TYPE | (global->constant ? GLOBAL_CONSTANT : 0),
        global->initialiser ? value_number(&w->numbers, global->initialiser) + 1 : 0,
        symbol->linkage,
        symbol->alignment,
        0, /* section */
        symbol->visibility,
        global->thread_local_mode,
        symbol->unnamed_address,
        global->externally_initialised,
        symbol->dll_storage,
        0, /* comdat */
    };
    enum { REQUIRED_FIELDS = 6 };
    uint64_t optional = 0;
    for (size_t i = REQUIRED_FIELDS; i < COUNT(fields); i++) optional |= fields[i];
    bits_record(&w->bits, PLAIN(MODULE_GLOBAL), fields, optional ? COUNT(fields) : REQUIRED_FIELDS);
}

static void write_declaration(Writer *w, const Function *function) {
    const IrSymbol *symbol = &function->symbol;
    uint64_t fields[15] = {
        type_number(&w->numbers, function->type),
        function->calling_convention,
        !function->blocks.count,
        symbol->linkage,
        w->numbers.attributes[function->attributes],
        symbol->alignment,
        [7] = symbol->visibility,
        [9] = symbol->unnamed_address,
        [11] = symbol->dll_storage,
    };
    bits_record(&w->bits, PLAIN(MODULE_FUNCTION), fields, COUNT(fields));
}

static unsigned push_debug_node(Writer *w, const MdNode *node) {
    uint64_t *fields = w->top + 1;
    push(w, node->distinct);
    for (uint32_t i = 0; i < node->count; i++)
        push(w, debug_field_is_reference(node, i) ? w->numbers.metadata[node->fields[i]] : node->fields[i]);
    if (node->debug_code == DEBUG_LOCATION) fields[DEBUG_LOCATION_SCOPE]--; /* it cannot be null */
    return PLAIN(node->debug_code);
}

static void write_node(Writer *w, const MdNode *node) {
    if (node->kind == MD_STRING) {
        bits_text(&w->bits, SHAPE_STRING, 0, (Str){node->text, node->count});
    } else if (node->kind == MD_VALUE) {
        push_type_and_absolute(w, node->value);
        end_record(w, SHAPE_METADATA_VALUE);
    } else if (node->kind == MD_TUPLE) {
        reserve_fields(w, node->count);
        for (uint32_t i = 0; i < node->count; i++) push(w, w->numbers.metadata[node->operands[i]]);
        end_record(w, node->distinct ? PLAIN(METADATA_DISTINCT_TUPLE) : SHAPE_TUPLE);
    } else {
        reserve_fields(w, node->count);
        end_record(w, push_debug_node(w, node));
    }
}

static void write_metadata(Writer *w) {
    const Metadata *md = &w->m->metadata;
    OpenBlock module = bits_enter_block(&w->bits, BLOCK_METADATA);
    for (MdId id = 1; id < md->count; id++)
        if (w->numbers.metadata[id]) write_node(w, md_node(md, id));
    VEC_EACH (const NamedMd, named, &md->named) {
        bits_text(&w->bits, SHAPE_METADATA_NAME, 0, named->name);
        reserve_fields(w, named->count);
        for (uint32_t i = 0; i < named->count; i++) push(w, w->numbers.metadata[named->operands[i]] - 1);
        end_record(w, PLAIN(METADATA_NAMED)); /* LLVM allows no abbreviation to be defined between the two */
    }
    bits_leave_block(&w->bits, module);
}

static void write_kinds(Writer *w) {
    const Metadata *md = &w->m->metadata;
    if (!md->kinds.count) return;
    OpenBlock module = bits_enter_block(&w->bits, BLOCK_METADATA);
    for (uint32_t kind = 0; kind < md->kinds.count; kind++)
        bits_text(&w->bits, SHAPE_KIND_NAME, kind, md->kinds.items[kind]);
    bits_leave_block(&w->bits, module);
}

static void write_symbol_name(Writer *w, const IrSymbol *symbol) {
    if (symbol->name.size)
        bits_text(&w->bits, SHAPE_VALUE_NAME, value_number(&w->numbers, symbol->value), symbol->name);
}

static void write_symbol_names(Writer *w) {
    const Module *m = w->m;
    OpenBlock module = bits_enter_block(&w->bits, BLOCK_NAMES);
    for (uint32_t i = 0; i < m->globals.count; i++) write_symbol_name(w, &m->globals.items[i]->symbol);
    for (uint32_t i = 0; i < m->functions.count; i++) write_symbol_name(w, &m->functions.items[i]->symbol);
    bits_leave_block(&w->bits, module);
}

static void write_module(Writer *w) {
    const Module *m = w->m;
    OpenBlock file = bits_enter_block(&w->bits, BLOCK_MODULE);
    push(w, VERSION_WITH_RELATIVE_OPERANDS);
    end_record(w, PLAIN(MODULE_VERSION));
    if (w->numbers.attribute_order.count) {
        write_attribute_groups(w);
        write_attribute_lists(w);
    }
    write_types(w);
    if (m->triple.size) bits_text(&w->bits, SHAPE_TRIPLE, 0, m->triple);
    if (m->data_layout.size) bits_text(&w->bits, SHAPE_DATA_LAYOUT, 0, m->data_layout);
    for (uint32_t i = 0; i < m->globals.count; i++) write_global(w, m->globals.items[i]);
    for (uint32_t i = 0; i < m->functions.count; i++) write_declaration(w, m->functions.items[i]);
    write_constants(w, w->numbers.constant_order.items, w->numbers.constant_order.count);
    write_metadata(w);
    write_kinds(w);
    write_symbol_names(w);
    for (uint32_t i = 0; i < m->functions.count; i++)
        if (m->functions.items[i]->blocks.count) write_function(w, m->functions.items[i]);
    bits_leave_block(&w->bits, file);
}

static void start_stream(Writer *w) {
    const Numbering *n = &w->numbers;
    uint32_t values = n->module_values + n->most_values;
    uint32_t largest[WIDTH_COUNT] = {
        [WIDTH_VALUE] = values,
        [WIDTH_SIGNED_VALUE] = MAX(2 * values + 1, n->most_blocks),
        [WIDTH_TYPE] = n->type_order.count - 1,
        [WIDTH_METADATA] = n->metadata_count,
        [WIDTH_BLOCK] = n->most_blocks,
    };
    size_t expected_size = 2048 + 8 * ((size_t)n->instruction_count + n->module_values + n->metadata_count);
    bits_start(&w->bits, w->m->arena, expected_size, largest);
}

Bitcode bitcode_write(const Module *m) {
    Writer w = {.m = m};
    number_module(&w.numbers, m);
    w.local_constants = w.numbers.local_constants.items;
    grow_record(&w, (size_t)2 * SHORT_RECORD);
    start_stream(&w);
    write_module(&w);
    return (Bitcode){bits_finish(&w.bits), w.sites.items, w.sites.count};
}

/* RDAT: a library's resources, functions and subobjects. A validator compares it byte for byte with its own, so the
 * order in which items are added matters. */
#include "base/sort.h"
#include "shader/derive.h"
#include "shader/parts.h"
#include "shader/runtime_tables.h"

typedef struct {
    Shader *shader;
    const Module *m;
    RuntimeTables *tables;
    IntMap resource_rows, import_names; /* 1 + a reference, by the Value of a global or function */
    uint32_t *walk_of, walks;           /* by Value: the last walk that met it */
} Writer;

static uint32_t add_array(Writer *w, const U32Vec *words) {
    return tables_array(w->tables, words->items, words->count);
}

static void add_resource(Writer *w, const Resource *resource) {
    const ResourceShape *shape = &resource->shape;
    uint32_t flags = shape->globally_coherent | shape->has_counter << 1 | shape->rasteriser_ordered << 2 |
                     resource->atomic64 << 4 | shape->reorder_coherent << 5;
    uint32_t record[] = {shape->resource_class,
                         shape->kind,
                         resource->id,
                         resource->space,
                         resource->first_register,
                         resource_last_register(resource),
                         tables_string(w->tables, resource->name),
                         flags};
    uint32_t row = tables_record(w->tables, SECTION_RESOURCES, record, COUNT(record));
    int_map_set(w->m->arena, &w->resource_rows, resource->symbol, row + 1);
}

static void meet(Writer *w, U32Vec *met, Value v) {
    const Inst *inst = ir_inst(w->m, v);
    bool plain_data = inst->op == OP_AGGREGATE && type_is_scalar(ir_type(w->m, inst->type)->element);
    if (!v || inst->block || inst->op == OP_CONST || plain_data || w->walk_of[v] == w->walks) return;
    w->walk_of[v] = w->walks;
    VEC_PUSH(w->m->arena, met, v);
}

static void meet_operands(Writer *w, U32Vec *met, const Inst *inst) {
    for (uint32_t i = 0; i < inst->count; i++) meet(w, met, inst->arg[i]);
    if (inst->op == OP_CALL) meet(w, met, inst->aux);
}

static void meet_body(Writer *w, U32Vec *met, const Function *function) {
    VEC_EACH (const BlockId, block, &function->blocks)
        IR_EACH_INST (w->m, v, *block) meet_operands(w, met, ir_inst(w->m, v));
}

/* The globals, functions and constants that a function names, each once. */
static U32Vec named_by(Writer *w, const Function *function, bool through_calls) {
    U32Vec met = {0};
    w->walks++;
    meet_body(w, &met, function);
    for (uint32_t i = 0; i < met.count; i++) {
        const Inst *inst = ir_inst(w->m, met.items[i]);
        if (inst->op == OP_GLOBAL)
            meet(w, &met, inst->global->initialiser);
        else if (inst->op == OP_FUNCTION && through_calls)
            meet_body(w, &met, inst->function);
        else
            meet_operands(w, &met, inst);
    }
    return met;
}

/* An array of what `references` holds for these values, in the order of the values or of the references. */
static uint32_t add_references(Writer *w, const U32Vec *values, const IntMap *references, bool in_module_order) {
    VEC(Keyed) found = {0};
    VEC_EACH (const Value, v, values) {
        uint32_t reference = int_map_get(references, *v);
        if (reference) VEC_PUSH(w->m->arena, &found, (Keyed){in_module_order ? *v : reference, reference - 1});
    }
    sort_by_key(w->m->arena, found.items, found.count);
    U32Vec words = {0};
    VEC_EACH (const Keyed, item, &found) VEC_PUSH(w->m->arena, &words, item->item);
    return words.count ? add_array(w, &words) : NO_REFERENCE;
}

static uint32_t add_node_id(Writer *w, NodeId id) {
    return tables_record(w->tables, SECTION_NODE_IDS, (uint32_t[]){tables_string(w->tables, id.name), id.index}, 2);
}

static void add_attribute(Writer *w, U32Vec *list, SectionKind table, uint32_t kind, uint32_t value) {
    uint32_t row = tables_record(w->tables, table, (uint32_t[]){kind, value}, 2);
    VEC_PUSH(w->m->arena, list, row);
}

static uint32_t add_port(Writer *w, const NodePort *port) {
    enum { OUTPUT_ID = 1, MAX_RECORDS, SHARES_RECORDS, RECORD_SIZE, RECORD_GRID, ARRAY_SIZE, SPARSE, RECORD_ALIGNMENT };
    const SectionKind table = SECTION_PORT_ATTRIBUTES;
    bool is_output = port->flags & NODE_IO_OUTPUT && !(port->flags & NODE_IO_GRANULARITY);
    U32Vec list = {0};
    if (is_output) add_attribute(w, &list, table, OUTPUT_ID, add_node_id(w, port->output));
    if (is_output) add_attribute(w, &list, table, ARRAY_SIZE, port->array_size);
    if (port->max_records && (is_output || port->flags & NODE_IO_INPUT))
        add_attribute(w, &list, table, MAX_RECORDS, port->max_records);
    else if (is_output && (int32_t)port->shares_records_with > 0)
        add_attribute(w, &list, table, SHARES_RECORDS, port->shares_records_with - 1);
    if (is_output && port->allow_sparse) add_attribute(w, &list, table, SPARSE, 1);
    if (port->record_size) {
        uint32_t grid =
            (port->grid_offset & 0xFFFF) | (port->grid_components & 3) << 16 | port->grid_component_type << 18;
        add_attribute(w, &list, table, RECORD_SIZE, port->record_size);
        if (port->grid_component_type) add_attribute(w, &list, table, RECORD_GRID, grid);
        if (port->record_alignment) add_attribute(w, &list, table, RECORD_ALIGNMENT, port->record_alignment);
    }
    return tables_record(w->tables, SECTION_PORTS, (uint32_t[]){port->flags, add_array(w, &list)}, 2);
}

static uint32_t add_ports(Writer *w, const NodePorts *ports) {
    U32Vec rows = {0};
    VEC_EACH (const NodePort, port, ports) {
        uint32_t row = add_port(w, port);
        VEC_PUSH(w->m->arena, &rows, row);
    }
    return add_array(w, &rows);
}

static uint32_t add_node_attributes(Writer *w, const Entry *entry) {
    enum { ID = 1, THREADS, SHARES_INPUT, GRID, MAX_RECURSION, LOCAL_ROOT_TABLE, MAX_GRID };
    const SectionKind table = SECTION_NODE_ATTRIBUTES;
    const NodeState *node = entry->node;
    U32Vec list = {0};
    if (node->id.name.size) add_attribute(w, &list, table, ID, add_node_id(w, node->id));
    if (has_extent(entry->threads)) add_attribute(w, &list, table, THREADS, tables_array(w->tables, entry->threads, 3));
    if ((int32_t)node->local_root_table > 0)
        add_attribute(w, &list, table, LOCAL_ROOT_TABLE, node->local_root_table - 1);
    if (node->shares_input_of.name.size)
        add_attribute(w, &list, table, SHARES_INPUT, add_node_id(w, node->shares_input_of));
    if (has_extent(node->grid)) add_attribute(w, &list, table, GRID, tables_array(w->tables, node->grid, 3));
    if (node->max_recursion) add_attribute(w, &list, table, MAX_RECURSION, node->max_recursion);
    if (has_extent(node->max_grid))
        add_attribute(w, &list, table, MAX_GRID, tables_array(w->tables, node->max_grid, 3));
    return add_array(w, &list);
}

static uint32_t add_node(Writer *w, const Entry *entry) {
    enum { LAUNCH, SHARED_MEMORY, ATTRIBUTES, OUTPUTS, INPUTS, FIELDS };
    uint32_t record[FIELDS] = {[LAUNCH] = entry->node->launch};
    U32Vec named = named_by(w, entry->function, true);
    VEC_EACH (const Value, v, &named) {
        const Inst *inst = ir_inst(w->m, *v);
        if (inst->op == OP_GLOBAL && is_shared_pointer(w->m, inst->type))
            record[SHARED_MEMORY] += shader_type_size(w->shader, inst->global->type);
    }
    record[ATTRIBUTES] = add_node_attributes(w, entry);
    record[INPUTS] = add_ports(w, &entry->node->inputs);
    record[OUTPUTS] = add_ports(w, &entry->node->outputs);
    return tables_record(w->tables, SECTION_NODES, record, FIELDS);
}

/* HLSL's names look like "\1?name@@YAXXZ". */
static Str unmangled(Str name) {
    if (!str_starts_with(name, STR("\1?"))) return name;
    const char *end = memchr(name.data, '@', name.size);
    return (Str){name.data + 2, (end ? (uint32_t)(end - name.data) : name.size) - 2};
}

enum {
    FUNCTION_NAME,
    FUNCTION_PLAIN_NAME,
    FUNCTION_RESOURCES,
    FUNCTION_IMPORTS,
    FUNCTION_STAGE,
    FUNCTION_PAYLOAD_SIZE,
    FUNCTION_ATTRIBUTE_SIZE,
    FUNCTION_FEATURES,
    FUNCTION_MORE_FEATURES,
    FUNCTION_STAGES,
    FUNCTION_MODEL,
    FUNCTION_WAVE_SIZE_AND_FLAGS,
    FUNCTION_NODE, /* these two from validator 1.8 */
    FUNCTION_FIELDS,
};

static void describe_entry(Writer *w, const Entry *entry, uint32_t record[FUNCTION_FIELDS]) {
    enum { IS_PROGRAM_ENTRY = 1 << 16 };
    record[FUNCTION_STAGE] = entry->stage;
    if (entry->stage >= STAGE_ANY_HIT && entry->stage <= STAGE_CALLABLE)
        record[FUNCTION_PAYLOAD_SIZE] = entry->payload_size;
    if (entry->stage == STAGE_ANY_HIT || entry->stage == STAGE_CLOSEST_HIT)
        record[FUNCTION_ATTRIBUTE_SIZE] = entry->attribute_size;
    WaveSize wave = entry->wave_size;
    if (wave.min)
        record[FUNCTION_WAVE_SIZE_AND_FLAGS] = (wave.min & 0xFF) | ((wave.max ? wave.max : wave.min) & 0xFF) << 8;
    if (!entry->node || !validator_at_least(w->shader, 0x18)) return;
    if (entry->node->is_program_entry) record[FUNCTION_WAVE_SIZE_AND_FLAGS] |= IS_PROGRAM_ENTRY;
    record[FUNCTION_NODE] = add_node(w, entry);
}

static void add_function(Writer *w, const Function *function) {
    uint32_t record[FUNCTION_FIELDS] = {[FUNCTION_STAGE] = STAGE_LIBRARY, [FUNCTION_NODE] = NO_REFERENCE};
    record[FUNCTION_NAME] = tables_string(w->tables, function->symbol.name);
    record[FUNCTION_PLAIN_NAME] = tables_string(w->tables, unmangled(function->symbol.name));
    U32Vec named = named_by(w, function, false);
    record[FUNCTION_RESOURCES] = add_references(w, &named, &w->resource_rows, false);
    record[FUNCTION_IMPORTS] = add_references(w, &named, &w->import_names, true);
    const Entry *entry = shader_entry_of(w->shader, function);
    if (entry) describe_entry(w, entry, record);
    FunctionNeeds needs = shader_function_needs(w->shader, function);
    uint64_t features = flags_to_features(needs.flags);
    record[FUNCTION_FEATURES] = (uint32_t)features;
    record[FUNCTION_MORE_FEATURES] = (uint32_t)(features >> 32);
    record[FUNCTION_STAGES] = needs.stages;
    record[FUNCTION_MODEL] = record[FUNCTION_STAGE] << 16 | needs.model;
    uint32_t count = validator_at_least(w->shader, 0x18) ? FUNCTION_FIELDS : FUNCTION_WAVE_SIZE_AND_FLAGS;
    tables_record(w->tables, SECTION_FUNCTIONS, record, count);
}

/* The functions that are called here and defined in another library. */
static void add_import_names(Writer *w) {
    U32Vec met = {0};
    w->walks++;
    VEC_EACH (Function *, function, &w->m->functions) meet_body(w, &met, *function);
    VEC_EACH (Function *, function, &w->m->functions) {
        const IrSymbol *symbol = &(*function)->symbol;
        bool built_in = str_starts_with(symbol->name, STR("dx.op.")) || str_starts_with(symbol->name, STR("llvm."));
        if ((*function)->blocks.count || built_in || w->walk_of[symbol->value] != w->walks) continue;
        int_map_set(w->m->arena, &w->import_names, symbol->value, tables_string(w->tables, symbol->name) + 1);
    }
}

static void add_subobject(Writer *w, const Subobject *subobject) {
    uint32_t record[SUBOBJECT_WORDS] = {subobject->kind, tables_string(w->tables, subobject->name),
                                        subobject->numbers[0], subobject->numbers[1]};
    uint32_t *fields = record + 2;
    U32Vec names = {0};
    for (uint32_t i = 0; i < subobject->name_count; i++) {
        uint32_t name = tables_string(w->tables, subobject->names[i]);
        VEC_PUSH(w->m->arena, &names, name);
        if (subobject->kind == SUBOBJECT_HIT_GROUP && i < 3) fields[i + 1] = name;
    }
    if (subobject->kind == SUBOBJECT_ASSOCIATION && names.count) {
        fields[0] = names.items[0];
        fields[1] = tables_array(w->tables, names.items + 1, names.count - 1);
    } else if (subobject->root_signature.size) {
        fields[0] = tables_bytes(w->tables, subobject->root_signature);
        fields[1] = (uint32_t)subobject->root_signature.size;
    }
    tables_record(w->tables, SECTION_SUBOBJECTS, record, SUBOBJECT_WORDS);
}

Bytes write_runtime_part(Shader *shader) {
    const Module *m = shader->m;
    Writer w = {.shader = shader, .m = m, .tables = tables_new(m->arena, validator_at_least(shader, 0x17))};
    w.walk_of = NEW_ARRAY(m->arena, uint32_t, m->values.count);
    shader_derived_flags(shader); /* this also marks the resources that 64-bit atomics use */
    for (unsigned position = 0; position < RESOURCE_CLASS_COUNT; position++)
        VEC_EACH (Resource *, resource, &shader->resources[class_in_part_order(position)]) add_resource(&w, *resource);
    add_import_names(&w);
    VEC_EACH (Function *, function, &m->functions)
        if ((*function)->blocks.count) add_function(&w, *function);
    for (uint32_t i = 0; i < shader->subobjects.count && validator_at_least(shader, 0x14); i++)
        add_subobject(&w, &shader->subobjects.items[i]);
    return tables_write(w.tables);
}

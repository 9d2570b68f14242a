/* A finished shader's declarations to metadata. */
#include "dxilc/options.h"
#include "shader/finish.h"
#include "shader/tags.h"

enum { SMALL = 32 };

/* Tuples nest, so their operands wait on a stack: `begin` marks where one starts, and `end` replaces them by it. */
typedef struct {
    Shader *shader;
    Module *m;
    U32Vec stack;
    MdId small_i32[SMALL], small_i8[SMALL]; /* most fields are such numbers, so their nodes are worth remembering */
} Writer;

static void put(Writer *w, MdId node) { VEC_PUSH(w->m->arena, &w->stack, node); }
static void put_value(Writer *w, Value v) { put(w, md_value(&w->m->metadata, v)); }
static void put_text(Writer *w, Str text) { put(w, md_string(&w->m->metadata, text)); }
static void put_bool(Writer *w, bool truth) { put_value(w, ir_bool(w->m, truth)); }

static MdId new_number(Writer *w, TypeId type, uint32_t n, MdId small[SMALL]) {
    MdId node = md_value(&w->m->metadata, type == TY_I32 ? ir_i32(w->m, n) : ir_i8(w->m, n));
    if (n < SMALL) small[n] = node;
    return node;
}

static inline void put_number(Writer *w, TypeId type, uint32_t n, MdId small[SMALL]) {
    put(w, n < SMALL && small[n] ? small[n] : new_number(w, type, n, small));
}

static void put_i8(Writer *w, uint32_t n) { put_number(w, TY_I8, n, w->small_i8); }
static void put_i32(Writer *w, uint32_t n) { put_number(w, TY_I32, n, w->small_i32); }

static void put_tagged(Writer *w, uint32_t tag, uint32_t n) {
    put_i32(w, tag);
    put_i32(w, n);
}

static void put_set_flag(Writer *w, uint32_t tag, bool set) {
    if (!set) return;
    put_i32(w, tag);
    put_bool(w, true);
}

static uint32_t begin(const Writer *w) { return w->stack.count; }

static uint32_t begin_tagged(Writer *w, uint32_t tag) {
    put_i32(w, tag);
    return begin(w);
}

/* A tuple without operands is `null`. */
static void end(Writer *w, uint32_t start) {
    uint32_t count = w->stack.count - start;
    w->stack.count = start;
    put(w, count ? md_tuple(&w->m->metadata, w->stack.items + start, count) : 0);
}

static void put_each(Writer *w, const uint32_t *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) put_i32(w, numbers[i]);
}

static void put_numbers(Writer *w, const uint32_t *numbers, uint32_t count) {
    uint32_t start = begin(w);
    put_each(w, numbers, count);
    end(w, start);
}

static void put_tagged_numbers(Writer *w, uint32_t tag, const uint32_t *numbers, uint32_t count) {
    put_i32(w, tag);
    put_numbers(w, numbers, count);
}

/* Makes all that is on the stack the operands of named metadata. */
static void name_stack(Writer *w, Str name) {
    md_add_named(&w->m->metadata, name, w->stack.items, w->stack.count);
    w->stack.count = 0;
}

static void put_array(Writer *w, TypeId element, Value *elements, uint32_t count) {
    uint32_t start = begin(w);
    put_value(w, ir_aggregate(w->m, type_array(&w->m->types, element, count), elements, count));
    end(w, start);
}

static void put_view_fields(Writer *w, const Resource *resource) {
    const ResourceShape *shape = &resource->shape;
    put_i32(w, shape->kind);
    if (shape->resource_class == CLASS_SRV) {
        put_i32(w, shape->sample_count);
    } else {
        put_bool(w, shape->globally_coherent);
        put_bool(w, shape->has_counter);
        put_bool(w, shape->rasteriser_ordered);
    }
    uint32_t tags = begin(w);
    if (resource_is_typed(shape->kind)) put_tagged(w, VIEW_TAG_COMPONENT_TYPE, shape->component_type);
    /* Validators want a component type for these too. */
    if (shape->kind == RESOURCE_ACCELERATION_STRUCTURE) put_tagged(w, VIEW_TAG_COMPONENT_TYPE, COMP_I32);
    if (shape->kind == RESOURCE_TBUFFER) put_tagged(w, VIEW_TAG_COMPONENT_TYPE, COMP_U32);
    if (shape->kind == RESOURCE_STRUCTURED_BUFFER) put_tagged(w, VIEW_TAG_STRIDE, shape->size);
    if (resource_is_feedback(shape->kind)) put_tagged(w, VIEW_TAG_FEEDBACK, shape->variant);
    if (resource->atomic64) put_tagged(w, VIEW_TAG_ATOMIC64, 1);
    put_set_flag(w, VIEW_TAG_REORDER_COHERENT, shape->reorder_coherent);
    end(w, tags);
}

/* Where a global holds handles, a cast of it tells the resource's own type. */
static Value typed_symbol(Module *m, const Resource *resource) {
    Value symbol = resource->symbol;
    if (ir_type(m, ir_type_of(m, symbol))->element == resource->declared_type) return symbol;
    TypeId pointer = type_pointer(&m->types, resource->declared_type, SPACE_PRIVATE);
    return ir_const_expression(m, (Inst){.op = OP_BITCAST, .type = pointer, .count = 1, .arg = &symbol});
}

static void put_resource(Writer *w, const Resource *resource) {
    const ResourceShape *shape = &resource->shape;
    uint32_t start = begin(w);
    put_i32(w, resource->id);
    put_value(w, typed_symbol(w->m, resource));
    bool nameless = w->shader->options->flags & DXILC_STRIP_NAMES && !shader_is_library(w->shader);
    put_text(w, nameless ? STR("") : resource->name);
    put_each(w, (uint32_t[]){resource->space, resource->first_register, resource->count}, 3);
    if (shape->resource_class == CLASS_SRV || shape->resource_class == CLASS_UAV) {
        put_view_fields(w, resource);
    } else {
        put_i32(w, shape->resource_class == CLASS_CBV ? shape->size : shape->variant);
        put(w, 0);
    }
    end(w, start);
}

static MdId write_resources(Writer *w) {
    if (!shader_resource_count(w->shader)) return 0;
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++) {
        uint32_t list = begin(w);
        VEC_EACH (Resource *, resource, &w->shader->resources[c]) put_resource(w, *resource);
        end(w, list);
    }
    end(w, 0);
    MdId resources = VEC_LAST(&w->stack);
    name_stack(w, STR("dx.resources"));
    return resources;
}

static void put_element(Writer *w, const SigElement *element, uint32_t id) {
    uint32_t start = begin(w);
    put_i32(w, id);
    put_text(w, element->name);
    put_i8(w, element->type);
    put_i8(w, element->semantic);
    uint32_t indices = begin(w);
    for (uint32_t row = 0; row < element->rows; row++) put_i32(w, sig_row_index(element, row));
    end(w, indices);
    put_i8(w, element->interpolation);
    put_i32(w, element->rows);
    put_i8(w, element->cols);
    put_i32(w, (uint32_t)element->start_row);
    put_i8(w, (uint8_t)(sig_is_placed(element) ? element->start_col : SIG_UNPLACED));
    uint32_t tags = begin(w);
    if (element->stream) put_tagged(w, ELEMENT_TAG_STREAM, element->stream);
    if (element->dynamic_mask) put_tagged(w, ELEMENT_TAG_DYNAMIC_MASK, element->dynamic_mask);
    if (element->usage_mask && validator_at_least(w->shader, 0x15))
        put_tagged(w, ELEMENT_TAG_USAGE_MASK, element->usage_mask);
    end(w, tags);
    end(w, start);
}

static void put_signatures(Writer *w, const Signature signatures[SIG_KIND_COUNT]) {
    uint32_t start = begin(w);
    bool any = signatures[SIG_INPUT].count || signatures[SIG_OUTPUT].count || signatures[SIG_PATCH].count;
    for (SigKind kind = 0; any && kind < SIG_KIND_COUNT; kind++) {
        uint32_t list = begin(w);
        for (uint32_t id = 0; id < signatures[kind].count; id++) put_element(w, &signatures[kind].items[id], id);
        end(w, list);
    }
    end(w, start);
}

static void put_node_id(Writer *w, uint32_t tag, NodeId id) {
    if (!id.name.size) return;
    uint32_t start = begin_tagged(w, tag);
    put_text(w, id.name);
    put_i32(w, id.index);
    end(w, start);
}

static void put_node_port(Writer *w, const NodePort *port) {
    uint32_t start = begin(w);
    put_tagged(w, PORT_TAG_FLAGS, port->flags);
    if (port->record_size) {
        uint32_t record = begin_tagged(w, PORT_TAG_RECORD);
        put_tagged(w, RECORD_TAG_SIZE, port->record_size);
        uint32_t grid[] = {port->grid_offset, port->grid_component_type, port->grid_components};
        if (port->grid_components) put_tagged_numbers(w, RECORD_TAG_GRID, grid, 3);
        if (port->record_alignment) put_tagged(w, RECORD_TAG_ALIGNMENT, port->record_alignment);
        end(w, record);
    }
    if (port->max_records || port->flags & NODE_IO_OUTPUT) put_tagged(w, PORT_TAG_MAX_RECORDS, port->max_records);
    if (port->array_size) put_tagged(w, PORT_TAG_ARRAY_SIZE, port->array_size);
    if (port->shares_records_with) put_tagged(w, PORT_TAG_SHARES_RECORDS, port->shares_records_with - 1);
    put_set_flag(w, PORT_TAG_ALLOW_SPARSE, port->allow_sparse);
    put_node_id(w, PORT_TAG_OUTPUT_ID, port->output);
    end(w, start);
}

static void put_node_ports(Writer *w, uint32_t tag, const NodePorts *ports) {
    if (!ports->count) return;
    uint32_t start = begin_tagged(w, tag);
    VEC_EACH (const NodePort, port, ports) put_node_port(w, port);
    end(w, start);
}

static void put_node_state(Writer *w, const NodeState *node) {
    put_tagged(w, ENTRY_TAG_NODE_LAUNCH, node->launch);
    put_set_flag(w, ENTRY_TAG_NODE_IS_PROGRAM_ENTRY, node->is_program_entry);
    put_node_id(w, ENTRY_TAG_NODE_ID, node->id);
    put_tagged(w, ENTRY_TAG_NODE_LOCAL_ROOT_TABLE, node->local_root_table - 1);
    put_node_id(w, ENTRY_TAG_NODE_SHARES_INPUT, node->shares_input_of);
    if (has_extent(node->grid)) put_tagged_numbers(w, ENTRY_TAG_NODE_GRID, node->grid, 3);
    if (has_extent(node->max_grid)) put_tagged_numbers(w, ENTRY_TAG_NODE_MAX_GRID, node->max_grid, 3);
    if (node->max_recursion) put_tagged(w, ENTRY_TAG_NODE_MAX_RECURSION, node->max_recursion);
    put_node_ports(w, ENTRY_TAG_NODE_INPUTS, &node->inputs);
    put_node_ports(w, ENTRY_TAG_NODE_OUTPUTS, &node->outputs);
}

static void put_compute_state(Writer *w, const Entry *entry) {
    put_tagged_numbers(w, ENTRY_TAG_THREADS, entry->threads, 3);
    if (!entry->wave_size.min) return;
    bool ranged = w->shader->model >= 0x68;
    uint32_t sizes[] = {entry->wave_size.min, entry->wave_size.max, entry->wave_size.preferred};
    put_tagged_numbers(w, ranged ? ENTRY_TAG_WAVE_SIZE_RANGE : ENTRY_TAG_WAVE_SIZE, sizes, ranged ? 3 : 1);
}

static void put_geometry_state(Writer *w, const GeometryState *state) {
    uint32_t fields[] = {state->input_primitive, state->max_vertices, state->stream_mask, state->output_topology,
                         state->instances};
    put_tagged_numbers(w, ENTRY_TAG_GEOMETRY, fields, COUNT(fields));
}

static void put_hull_state(Writer *w, const TessellationState *state) {
    uint32_t fields[] = {state->input_control_points, state->output_control_points, state->domain, state->partitioning,
                         state->output_primitive};
    uint32_t start = begin_tagged(w, ENTRY_TAG_HULL);
    put_value(w, state->patch_function->symbol.value);
    put_each(w, fields, COUNT(fields));
    put_value(w, ir_f32(w->m, state->max_factor));
    end(w, start);
}

static void put_mesh_state(Writer *w, const Entry *entry) {
    const MeshState *mesh = &entry->mesh;
    uint32_t start = begin_tagged(w, entry->stage == STAGE_MESH ? ENTRY_TAG_MESH : ENTRY_TAG_AMPLIFICATION);
    put_numbers(w, entry->threads, 3);
    if (entry->stage == STAGE_MESH)
        put_each(w, (uint32_t[]){mesh->max_vertices, mesh->max_primitives, mesh->output_topology}, 3);
    put_i32(w, entry->payload_size);
    end(w, start);
}

static void put_stage_state(Writer *w, const Entry *entry) {
    const TessellationState *patch = &entry->tessellation;
    switch (entry->stage) {
    case STAGE_NODE: put_node_state(w, entry->node); /* fall through */
    case STAGE_COMPUTE: put_compute_state(w, entry); break;
    case STAGE_GEOMETRY: put_geometry_state(w, &entry->geometry); break;
    case STAGE_HULL: put_hull_state(w, patch); break;
    case STAGE_DOMAIN:
        put_tagged_numbers(w, ENTRY_TAG_DOMAIN, (uint32_t[]){patch->domain, patch->input_control_points}, 2);
        break;
    case STAGE_MESH:
    case STAGE_AMPLIFICATION: put_mesh_state(w, entry); break;
    case STAGE_ANY_HIT:
    case STAGE_CLOSEST_HIT: put_tagged(w, ENTRY_TAG_ATTRIBUTE_SIZE, entry->attribute_size); /* fall through */
    case STAGE_MISS:
    case STAGE_CALLABLE: put_tagged(w, ENTRY_TAG_PAYLOAD_SIZE, entry->payload_size); break;
    default: break;
    }
}

static void put_root_signature(Writer *w, Bytes part) {
    Value *bytes = NEW_UNINITIALISED(w->m->arena, Value, part.size);
    for (size_t i = 0; i < part.size; i++) bytes[i] = ir_i8(w->m, part.data[i]);
    put_i32(w, ENTRY_TAG_ROOT_SIGNATURE);
    put_array(w, TY_I8, bytes, (uint32_t)part.size);
}

static void put_entry(Writer *w, const Entry *entry, MdId resources, uint64_t flags) {
    uint32_t start = begin(w);
    put(w, entry->function ? md_value(&w->m->metadata, entry->function->symbol.value) : 0);
    put_text(w, entry->name);
    put_signatures(w, entry->signatures);
    put(w, resources);
    uint32_t properties = begin(w);
    if (flags) {
        put_i32(w, ENTRY_TAG_FLAGS);
        put_value(w, ir_const(w->m, TY_I64, flags));
    }
    if (shader_is_library(w->shader) && entry->stage != STAGE_LIBRARY) put_tagged(w, ENTRY_TAG_STAGE, entry->stage);
    put_stage_state(w, entry);
    if (entry->root_signature.size && validator_at_least(w->shader, 0x17)) put_root_signature(w, entry->root_signature);
    end(w, properties);
    end(w, start);
}

/* A library's first record is not an entry point: it holds the flags and resources. */
static void write_entries(Writer *w, MdId resources) {
    static const Entry library = {.stage = STAGE_LIBRARY};
    const Shader *shader = w->shader;
    put_entry(w, shader_is_library(shader) ? &library : shader->entries.items[0], resources, shader->flags);
    for (uint32_t i = 0; i < shader->entries.count && shader_is_library(shader); i++) {
        const Entry *entry = shader->entries.items[i];
        put_entry(w, entry, 0, entry->early_depth ? SHADER_EARLY_DEPTH : 0);
    }
    name_stack(w, STR("dx.entryPoints"));
}

static void write_version(Writer *w, Str name, uint32_t version) {
    put_i32(w, version >> 4);
    put_i32(w, version & 15);
    end(w, 0);
    name_stack(w, name);
}

static void write_dependence(Writer *w, const U32Vec *state) {
    uint32_t any = 0;
    Value *words = NEW_UNINITIALISED(w->m->arena, Value, state->count);
    for (uint32_t i = 0; i < state->count; i++) {
        any |= state->items[i];
        words[i] = i && state->items[i] == state->items[i - 1] ? words[i - 1] : ir_i32(w->m, state->items[i]);
    }
    if (!any) return;
    put_array(w, TY_I32, words, state->count);
    name_stack(w, STR("dx.viewIdState"));
}

void write_metadata(Shader *shader) {
    Writer w = {.shader = shader, .m = shader->m};
    VEC_RESERVE(shader->m->arena, &w.stack, 48u);
    write_version(&w, STR("dx.version"), shader->dxil_version);
    write_version(&w, STR("dx.valver"), shader->validator_version);
    put_text(&w, str_from(stage_profile(shader->stage)));
    write_version(&w, STR("dx.shaderModel"), shader->model);
    MdId resources = write_resources(&w);
    write_dependence(&w, &shader->view_id_state);
    write_entries(&w, resources);
}

/* An entry point's record to its properties and signatures. */
#include "shader/read.h"
#include "shader/tags.h"

static void read_semantic_indices(SigElement *element, Fields list) {
    bool implied_zero = !list.count && element->semantic != SEM_ARBITRARY && element->rows == 1;
    if (list.count) element->index = field_u32(list, 0);
    if (list.count != element->rows) {
        list.shader->has_uneven_indices |= !implied_zero;
    } else if (list.count > 1) {
        uint32_t *indices = NEW_UNINITIALISED(list.shader->m->arena, uint32_t, list.count);
        for (uint32_t i = 0; i < list.count; i++) indices[i] = field_u32(list, i);
        element->indices = indices;
    }
}

/* A system value that the point lacks is invalid, and one that it treats as arbitrary is that. */
static uint8_t semantic_at_point(uint8_t semantic, SigPoint point) {
    Interpretation as = sig_interpretation(semantic, point, SIG_ANY_MODEL);
    return as == AS_NOT_AVAILABLE ? SEM_INVALID : as == AS_ARBITRARY ? SEM_ARBITRARY : semantic;
}

static SigElement read_element(Shader *shader, MdId record, SigPoint point) {
    enum { ID, NAME, TYPE, SEMANTIC, INDICES, INTERPOLATION, ROWS, COLS, START_ROW, START_COL, TAGS, FIELDS };
    Fields in = fields_exactly(shader, record, "a signature element", FIELDS);
    SigElement element = {.name = field_text(in, NAME)};
    field_u32(in, ID); /* its position decides, whatever this says */
    element.type = (uint8_t)field_u32(in, TYPE);
    if (element.type == COMP_PACKED_S8X32 || element.type == COMP_PACKED_U8X32) element.type = COMP_U32;
    element.semantic = semantic_at_point((uint8_t)field_u32(in, SEMANTIC), point);
    element.interpolation = (uint8_t)field_u32(in, INTERPOLATION);
    element.rows = field_u32(in, ROWS);
    element.cols = (uint8_t)field_u32(in, COLS);
    element.start_col = (int8_t)field_u32(in, START_COL);
    element.start_row = (int32_t)field_u32(in, START_ROW);
    if (!in.items[INDICES]) fields_fail(in, "has no semantic indices");
    read_semantic_indices(&element, field_tuple(in, INDICES));
    Fields tags = fields_in_pairs(shader, in.items[TAGS], in.what);
    for (uint32_t i = 0; i < tags.count; i += 2) {
        switch (field_u32(tags, i)) {
        case ELEMENT_TAG_STREAM: element.stream = (uint8_t)MIN(field_u32(tags, i + 1), UINT8_MAX); break;
        case ELEMENT_TAG_SYMBOL: break;
        case ELEMENT_TAG_DYNAMIC_MASK: element.dynamic_mask = (uint8_t)field_u32(tags, i + 1); break;
        case ELEMENT_TAG_USAGE_MASK: element.usage_mask = (uint8_t)field_u32(tags, i + 1); break;
        default: shader->has_unknown_metadata = true;
        }
    }
    return element;
}

static void read_signatures(Shader *shader, Entry *entry, MdId lists) {
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++) {
        Signature *signature = &entry->signatures[kind];
        signature->point = sig_point_of(entry->stage, kind);
        if (!lists) continue;
        Fields records = field_tuple(fields_exactly(shader, lists, "the signatures", SIG_KIND_COUNT), kind);
        for (uint32_t i = 0; i < records.count; i++) {
            SigElement element = read_element(shader, records.items[i], signature->point);
            VEC_PUSH(shader->m->arena, signature, element);
        }
    }
}

static NodeId read_node_id(Fields in) {
    NodeId id = {.name = field_text(in, 0)};
    id.index = field_u32(in, 1);
    return id;
}

static void read_node_record(NodePort *port, Fields tags) {
    for (uint32_t i = 0; i < tags.count; i += 2) {
        uint32_t tag = field_u32(tags, i);
        if (tag == RECORD_TAG_SIZE) port->record_size = field_u32(tags, i + 1);
        if (tag == RECORD_TAG_ALIGNMENT) port->record_alignment = field_u32(tags, i + 1);
        if (tag > RECORD_TAG_ALIGNMENT) tags.shader->has_unknown_metadata = true;
        if (tag != RECORD_TAG_GRID) continue;
        Fields grid = field_tuple(tags, i + 1);
        port->grid_offset = field_u32(grid, 0);
        port->grid_component_type = field_u32(grid, 1);
        port->grid_components = field_u32(grid, 2);
        tags.shader->has_unknown_metadata |= grid.count > 3;
    }
}

static NodePort read_node_port(Fields tags) {
    NodePort port = {0};
    for (uint32_t i = 0, at = 1; i < tags.count; i += 2, at += 2) {
        switch (field_u32(tags, i)) {
        case PORT_TAG_OUTPUT_ID: port.output = read_node_id(field_tuple(tags, at)); break;
        case PORT_TAG_FLAGS: port.flags = field_u32(tags, at); break;
        case PORT_TAG_RECORD: read_node_record(&port, fields_in_pairs(tags.shader, tags.items[at], tags.what)); break;
        case PORT_TAG_MAX_RECORDS: port.max_records = field_u32(tags, at); break;
        case PORT_TAG_SHARES_RECORDS: port.shares_records_with = field_u32(tags, at) + 1; break;
        case PORT_TAG_ARRAY_SIZE: port.array_size = field_u32(tags, at); break;
        case PORT_TAG_ALLOW_SPARSE: port.allow_sparse = field_u64(tags, at); break;
        default: tags.shader->has_unknown_metadata = true;
        }
    }
    return port;
}

static void read_node_ports(NodePorts *ports, Fields list) {
    for (uint32_t i = 0; i < list.count; i++) {
        NodePort port = read_node_port(fields_in_pairs(list.shader, list.items[i], "a node's input or output"));
        VEC_PUSH(list.shader->m->arena, ports, port);
    }
}

static void read_node_property(NodeState *node, uint32_t tag, Fields in, uint32_t at) {
    switch (tag) {
    case ENTRY_TAG_NODE_LAUNCH: node->launch = field_u32(in, at); break;
    case ENTRY_TAG_NODE_IS_PROGRAM_ENTRY: node->is_program_entry = field_u64(in, at); break;
    case ENTRY_TAG_NODE_ID: node->id = read_node_id(field_tuple(in, at)); break;
    case ENTRY_TAG_NODE_LOCAL_ROOT_TABLE: node->local_root_table = field_u32(in, at) + 1; break;
    case ENTRY_TAG_NODE_SHARES_INPUT: node->shares_input_of = read_node_id(field_tuple(in, at)); break;
    case ENTRY_TAG_NODE_GRID: field_numbers(in, at, node->grid, 3); break;
    case ENTRY_TAG_NODE_MAX_GRID: field_numbers(in, at, node->max_grid, 3); break;
    case ENTRY_TAG_NODE_MAX_RECURSION: node->max_recursion = field_u32(in, at); break;
    case ENTRY_TAG_NODE_INPUTS: read_node_ports(&node->inputs, field_tuple(in, at)); break;
    default: read_node_ports(&node->outputs, field_tuple(in, at));
    }
}

static void read_geometry_state(GeometryState *state, Fields in) {
    state->input_primitive = field_u32(in, 0);
    state->max_vertices = field_u32(in, 1);
    state->stream_mask = field_u32(in, 2);
    state->output_topology = field_u32(in, 3);
    state->instances = field_u32(in, 4);
}

static void read_hull_state(TessellationState *state, Fields in) {
    state->patch_function = field_function(in, 0);
    state->input_control_points = field_u32(in, 1);
    state->output_control_points = field_u32(in, 2);
    state->domain = field_u32(in, 3);
    state->partitioning = field_u32(in, 4);
    state->output_primitive = field_u32(in, 5);
    const Inst *factor = ir_inst(in.shader->m, field_value(in, 6));
    if (factor->op != OP_CONST || factor->type != TY_F32) fields_fail(in, "has a greatest factor that is not a float");
    state->max_factor = f32_from_bits((uint32_t)factor->bits);
}

static void read_stage_state(Shader *shader, Entry *entry, uint32_t tag, MdId state) {
    if (tag == ENTRY_TAG_GEOMETRY) {
        read_geometry_state(&entry->geometry, fields_exactly(shader, state, "a geometry shader", 5));
    } else if (tag == ENTRY_TAG_HULL) {
        read_hull_state(&entry->tessellation, fields_exactly(shader, state, "a hull shader", 7));
    } else if (tag == ENTRY_TAG_DOMAIN) {
        Fields in = fields_exactly(shader, state, "a domain shader", 2);
        entry->tessellation.domain = field_u32(in, 0);
        entry->tessellation.input_control_points = field_u32(in, 1);
    } else {
        bool mesh = tag == ENTRY_TAG_MESH;
        Fields in = fields_exactly(shader, state, "a mesh or amplification shader", mesh ? 5 : 2);
        field_numbers(in, 0, entry->threads, 3);
        entry->payload_size = field_u32(in, in.count - 1);
        if (mesh) entry->mesh = (MeshState){field_u32(in, 1), field_u32(in, 2), field_u32(in, 3)};
    }
}

/* A list of the wrong length is left for the validator, which has a rule for it. */
static void read_wave_size(Entry *entry, Fields in, bool ranged) {
    uint32_t sizes[3] = {0};
    for (uint32_t i = 0; i < MIN(in.count, ranged ? 3u : 1u); i++) sizes[i] = field_u32(in, i);
    entry->wave_size = (WaveSize){sizes[0], sizes[1], sizes[2]};
    in.shader->has_unknown_metadata |= ranged && in.shader->model < 0x68;
}

static void read_property(Entry *entry, Fields in, uint32_t at, uint64_t *flags) {
    Shader *shader = in.shader;
    uint32_t tag = field_u32(in, at - 1);
    if (!in.items[at]) fields_fail(in, "has a tag whose value is null");
    switch (tag) {
    case ENTRY_TAG_FLAGS: *flags = field_u64(in, at); break;
    case ENTRY_TAG_GEOMETRY:
    case ENTRY_TAG_DOMAIN:
    case ENTRY_TAG_HULL:
    case ENTRY_TAG_MESH:
    case ENTRY_TAG_AMPLIFICATION: read_stage_state(shader, entry, tag, in.items[at]); break;
    case ENTRY_TAG_THREADS: field_numbers(in, at, entry->threads, 3); break;
    case ENTRY_TAG_AUTO_BINDING_SPACE: field_u32(field_tuple(in, at), 0); break;
    case ENTRY_TAG_PAYLOAD_SIZE: entry->payload_size = field_u32(in, at); break;
    case ENTRY_TAG_ATTRIBUTE_SIZE: entry->attribute_size = field_u32(in, at); break;
    case ENTRY_TAG_STAGE: entry->stage = field_u32(in, at); break;
    case ENTRY_TAG_WAVE_SIZE:
    case ENTRY_TAG_WAVE_SIZE_RANGE: read_wave_size(entry, field_tuple(in, at), tag != ENTRY_TAG_WAVE_SIZE); break;
    case ENTRY_TAG_ROOT_SIGNATURE: entry->root_signature = fields_bytes(field_tuple(in, at)); break;
    default:
        if (tag > ENTRY_TAG_NODE_MAX_GRID) {
            shader->has_unknown_metadata = true;
            break;
        }
        if (!entry->node) entry->node = NEW(shader->m->arena, NodeState);
        read_node_property(entry->node, tag, in, at);
    }
}

Entry *read_entry(Fields record, uint64_t *flags) {
    Shader *shader = record.shader;
    Entry *entry = NEW(shader->m->arena, Entry);
    entry->function = record.items[ENTRY_FUNCTION] ? field_function(record, ENTRY_FUNCTION) : NULL;
    entry->name = field_text(record, ENTRY_NAME);
    entry->stage = shader->stage;
    entry->properties = record.items[ENTRY_PROPERTIES];
    Fields properties = fields_in_pairs(shader, entry->properties, "an entry point's properties");
    for (uint32_t at = 1; at < properties.count; at += 2) read_property(entry, properties, at, flags);
    if (entry->stage == STAGE_NODE && !entry->node) entry->node = NEW(shader->m->arena, NodeState);
    entry->early_depth = *flags & SHADER_EARLY_DEPTH;
    read_signatures(shader, entry, entry->stage == STAGE_LIBRARY ? 0 : record.items[ENTRY_SIGNATURES]);
    return entry;
}

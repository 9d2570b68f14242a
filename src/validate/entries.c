/* The properties of entry points: group and wave sizes, tessellation, geometry, meshes, payloads and node inputs. */
#include "validate/validator.h"

enum { MIN_WAVE_SIZE = 4, MAX_WAVE_SIZE = 128 };

static void check_range(Validator *v, const char *rule, const char *what, uint32_t n, uint32_t low, uint32_t high) {
    if (n < low || n > high) REPORT(v, rule, "%s is %u, not from %u to %u", what, n, low, high);
}

static void check_group_size(Validator *v, const Entry *entry) {
    static const char axes[3][20] = {"the group's width", "the group's height", "the group's depth"};
    bool makes_meshes = !launch_of(entry) && (entry->stage == STAGE_MESH || entry->stage == STAGE_AMPLIFICATION);
    uint32_t most = makes_meshes ? MAX_MESH_THREADS : MAX_THREADS;
    for (int axis = 0; axis < 3; axis++)
        check_range(v, "Sm.ThreadGroupChannelRange", axes[axis], entry->threads[axis], 1,
                    axis == 2 && !makes_meshes ? 64 : most);
    uint32_t threads = entry->threads[0] * entry->threads[1] * entry->threads[2];
    if (threads > most) REPORT(v, "Sm.MaxTheadGroup", "the group has %u threads; the most is %u", threads, most);
}

static bool check_wave_width(Validator *v, uint32_t size) {
    bool is_valid = size >= MIN_WAVE_SIZE && size <= MAX_WAVE_SIZE && is_power_of_two(size);
    if (!is_valid) REPORT(v, "Sm.WaveSizeValue", "the wave size %u is not a power of two from 4 to 128", size);
    return is_valid;
}

static void check_wave_range(Validator *v, WaveSize size) {
    if (!check_wave_width(v, size.max) || size.max == size.min) return;
    if (size.max < size.min)
        REPORT(v, "Sm.WaveSizeMaxGreaterThanMin", "the largest wave size, %u, is below the smallest, %u", size.max,
               size.min);
    else if (size.preferred && check_wave_width(v, size.preferred))
        check_range(v, "Sm.WaveSizePreferredInRange", "the preferred wave size", size.preferred, size.min, size.max);
}

static void check_wave_size(Validator *v, const Entry *entry) {
    WaveSize size = entry->wave_size;
    if (!size.min) {
        if (size.max || size.preferred)
            REPORT(v, "Sm.WaveSizeAllZeroWhenUndefined", "a largest or preferred wave size needs a smallest");
        return;
    }
    if (entry->stage != STAGE_COMPUTE && entry->stage != STAGE_NODE && !launch_of(entry))
        REPORT(v, "Sm.WaveSizeOnComputeOrNode", "only a compute or node shader can have a wave size");
    if (!check_wave_width(v, size.min)) return;
    if (size.max)
        check_wave_range(v, size);
    else if (size.preferred)
        REPORT(v, "Sm.WaveSizeMaxAndPreferredZeroWhenNoRange", "a preferred wave size needs a range of them");
}

static void check_factor_count(Validator *v, const Entry *entry, Semantic semantic, uint32_t count, const char *rule) {
    bool found = false;
    VEC_EACH (const SigElement, element, &entry->signatures[SIG_PATCH]) {
        if (element->semantic != semantic) continue;
        found = true;
        if (element->rows != count || element->cols > 1)
            REPORT(v, rule, "%s is %u by %u, and the domain needs %u by 1", semantic_name(semantic).data, element->rows,
                   element->cols, count);
    }
    if (!found && count && entry->stage == STAGE_HULL)
        REPORT(v, "Sm.TessFactorForDomain", "the domain needs %s", semantic_name(semantic).data);
}

static void check_domain(Validator *v, const Entry *entry) {
    uint32_t domain = entry->tessellation.domain;
    if (domain < DOMAIN_ISOLINE || domain > DOMAIN_QUAD) {
        REPORT(v, "Sm.ValidDomain", "the domain %u is not isoline, triangle or quad", domain);
        return;
    }
    check_factor_count(v, entry, SEM_TESS_FACTOR, sig_factor_rows(SEM_TESS_FACTOR, domain),
                       "Sm.TessFactorSizeMatchDomain");
    check_factor_count(v, entry, SEM_INSIDE_TESS_FACTOR, sig_factor_rows(SEM_INSIDE_TESS_FACTOR, domain),
                       "Sm.InsideTessFactorSizeMatchDomain");
}

static void check_tessellator(Validator *v, const TessellationState *state) {
    uint32_t primitive = state->output_primitive;
    if (!state->partitioning) REPORT(v, "Meta.TessellatorPartition", "the tessellator has no partitioning");
    if (!primitive || primitive == TESSELLATE_TRIANGLE_CCW + 1)
        REPORT(v, "Meta.TessellatorOutputPrimitive", "the tessellator cannot make primitives of kind %u", primitive);
    if (state->max_factor < 1 || state->max_factor > 64)
        REPORT(v, "Meta.MaxTessFactor", "the largest tessellation factor is not from 1 to 64");
    bool makes_triangles = primitive == TESSELLATE_TRIANGLE_CW || primitive == TESSELLATE_TRIANGLE_CCW;
    if (state->domain == DOMAIN_ISOLINE && makes_triangles)
        REPORT(v, "Sm.IsoLineOutputPrimitiveMismatch", "an isoline domain cannot make triangles");
    if ((state->domain == DOMAIN_TRIANGLE || state->domain == DOMAIN_QUAD) && primitive == TESSELLATE_LINE)
        REPORT(v, "Sm.TriOutputPrimitiveMismatch", "a triangle or quad domain cannot make lines");
}

static uint32_t signature_scalars(const Signature *signature) {
    uint32_t scalars = 0;
    VEC_EACH (const SigElement, element, signature) scalars += element->rows * element->cols;
    return scalars;
}

static void check_pass_through(Validator *v, const Entry *entry) {
    enum { MAX_CONTROL_POINT_SCALARS = 3968 };
    const TessellationState *state = &entry->tessellation;
    if (state->input_control_points < state->output_control_points)
        REPORT(v, "Sm.HullPassThruControlPointCountMatch", "%u control points cannot pass through as %u",
               state->input_control_points, state->output_control_points);
    check_range(v, "Sm.OutputControlPointsTotalScalars", "the number of scalars in all output control points",
                signature_scalars(&entry->signatures[SIG_OUTPUT]) * state->output_control_points, 0,
                MAX_CONTROL_POINT_SCALARS);
}

static void check_hull(Validator *v, const Entry *entry) {
    const TessellationState *state = &entry->tessellation;
    if (!state->input_control_points && entry->signatures[SIG_INPUT].count)
        REPORT(v, "Sm.ZeroHSInputControlPointWithInput", "there are inputs, but no input control points");
    check_range(v, "Sm.HSInputControlPointCountRange", "the number of input control points",
                state->input_control_points, 0, MAX_CONTROL_POINTS);
    check_range(v, "Sm.OutputControlPointCountRange", "the number of output control points",
                state->output_control_points, 1, MAX_CONTROL_POINTS);
    check_tessellator(v, state);
    check_domain(v, entry);
    if (entry->function && !entry->function->blocks.count) check_pass_through(v, entry);
}

static void check_geometry(Validator *v, const Entry *entry) {
    const GeometryState *state = &entry->geometry;
    check_range(v, "Sm.GSOutputVertexCountRange", "the number of output vertices", state->max_vertices, 0, 1024);
    check_range(v, "Sm.GSInstanceCountRange", "the number of instances", state->instances, 1, 32);
    check_range(v, "Sm.GSTotalOutputVertexDataRange", "the number of scalars in all output vertices",
                state->max_vertices * signature_scalars(&entry->signatures[SIG_OUTPUT]), 0, 1024);
    uint32_t topology = state->stream_mask & low_bits(SIG_MAX_STREAMS) ? state->output_topology : 0;
    if (topology != TOPOLOGY_POINT_LIST && topology != TOPOLOGY_LINE_STRIP && topology != TOPOLOGY_TRIANGLE_STRIP)
        REPORT(v, "Sm.GSValidOutputPrimitiveTopology", "no stream makes points, line strips or triangle strips");
    if (state->input_primitive && !primitive_vertex_count(state->input_primitive))
        REPORT(v, "Sm.GSValidInputPrimitive", "%u is no kind of input primitive", state->input_primitive);
}

static uint32_t signature_height(const Signature *signature) {
    uint32_t height = 0;
    VEC_EACH (const SigElement, element, signature) height = MAX(height, (uint32_t)element->start_row + element->rows);
    return height;
}

static void check_mesh(Validator *v, const Entry *entry) {
    enum { MAX_OUTPUT_SIZE = 32 * 1024, MAX_OUTPUT_AND_PAYLOAD_SIZE = 47 * 1024, GRANULE = 32 };
    const MeshState *state = &entry->mesh;
    const Signature *vertex = &entry->signatures[SIG_OUTPUT], *primitive = &entry->signatures[SIG_PATCH];
    check_range(v, "Sm.MeshShaderMaxVertexCount", "the number of vertices", state->max_vertices, 0, MAX_MESH_OUTPUTS);
    check_range(v, "Sm.MeshShaderMaxPrimitiveCount", "the number of primitives", state->max_primitives, 0,
                MAX_MESH_OUTPUTS);
    uint32_t vertex_rows = signature_height(vertex), primitive_rows = signature_height(primitive);
    check_range(v, "Sm.MeshVSigRowCount", "the number of rows for a vertex", vertex_rows, 0, SIG_MAX_ROWS);
    check_range(v, "Sm.MeshPSigRowCount", "the number of rows for a primitive", primitive_rows, 0, SIG_MAX_ROWS);
    check_range(v, "Sm.MeshTotalSigRowCount", "the number of rows for a vertex and a primitive",
                vertex_rows + primitive_rows, 0, SIG_MAX_ROWS);
    uint32_t size = 4 * (signature_scalars(vertex) * (uint32_t)align_up(state->max_vertices, GRANULE) +
                         signature_scalars(primitive) * (uint32_t)align_up(state->max_primitives, GRANULE));
    check_range(v, "Sm.MeshShaderOutputSize", "the number of bytes of output", size, 0, MAX_OUTPUT_SIZE);
    check_range(v, "Sm.MeshShaderInOutSize", "the number of bytes of output and payload", size + entry->payload_size, 0,
                MAX_OUTPUT_AND_PAYLOAD_SIZE);
}

static void check_node_inputs(Validator *v, const NodeState *node) {
    static const uint8_t records[] = {[LAUNCH_BROADCASTING] = NODE_IO_DISPATCH,
                                      [LAUNCH_COALESCING] = NODE_IO_GROUP,
                                      [LAUNCH_THREAD] = NODE_IO_THREAD};
    if (node->inputs.count > 1)
        REPORT(v, "Decl.MultipleNodeInputs", "a node has one input record, not %u", node->inputs.count);
    VEC_EACH (const NodePort, input, &node->inputs) {
        bool is_empty = input->flags & NODE_IO_EMPTY && input->flags & NODE_IO_INPUT;
        bool suits = node->launch && node->launch < COUNT(records) &&
                     (input->flags & NODE_IO_GRANULARITY) == records[node->launch];
        if (!is_empty && !suits)
            REPORT(v, "Decl.NodeLaunchInputType", "the kind of input record does not suit the node's launch mode");
    }
}

static void check_stage_state(Validator *v, const Entry *entry) {
    if (stage_has_groups(entry->stage) || launch_of(entry)) check_group_size(v, entry);
    if (entry->node && (entry->stage == STAGE_NODE || launch_of(entry))) check_node_inputs(v, entry->node);
    switch (entry->stage) {
    case STAGE_COMPUTE:
        if (launch_of(entry)) REPORT(v, "Meta.ComputeWithNode", "a compute shader has the properties of a node");
        break;
    case STAGE_HULL: check_hull(v, entry); break;
    case STAGE_DOMAIN:
        check_range(v, "Sm.DSInputControlPointCountRange", "the number of input control points",
                    entry->tessellation.input_control_points, 0, MAX_CONTROL_POINTS);
        check_domain(v, entry);
        break;
    case STAGE_GEOMETRY: check_geometry(v, entry); break;
    case STAGE_MESH: check_mesh(v, entry); break;
    default: break;
    }
}

static Body *body_of(const Validator *v, const Function *function) {
    return function ? facts_of(v, function)->body : NULL;
}

static void link_bodies(Validator *v, EntryFacts *facts) {
    const Entry *entry = facts->entry;
    Body *body = body_of(v, entry->function);
    if (body) {
        body->entry = facts;
        body->stage = entry->stage;
    } else if (entry->stage != STAGE_HULL || !entry->function) {
        REPORT(v, "Meta.EntryFunction", "the entry point's function has no body");
    }
    Body *patch = entry->stage == STAGE_HULL ? body_of(v, entry->tessellation.patch_function) : NULL;
    if (!patch) return;
    facts->next_hull = patch->hulls;
    patch->hulls = facts;
    if (!patch->entry) patch->stage = STAGE_HULL;
}

void check_entries(Validator *v) {
    VEC_EACH (Body *, body, &v->bodies) (*body)->stage = v->shader->stage;
    v->entries = NEW_ARRAY(v->arena, EntryFacts, v->shader->entries.count);
    for (uint32_t i = 0; i < v->shader->entries.count; i++) {
        const Entry *entry = v->entries[i].entry = v->shader->entries.items[i];
        look_at(v, (Place){.entry = entry});
        for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++)
            v->entries[i].written[kind] = NEW_ARRAY(v->arena, uint8_t, entry->signatures[kind].count);
        link_bodies(v, &v->entries[i]);
        check_wave_size(v, entry);
        check_stage_state(v, entry);
    }
}

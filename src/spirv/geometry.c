/* Geometry shaders. */
#include "spirv/stages.h"

enum { MAX_OUTPUT_SCALARS = 1024, MAX_INSTANCES = 32 };

void spirv_op_emit(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_GEOMETRY));
    uint32_t stream = t->in.count ? spirv_literal(t, t->in.operands[0]) : 0;
    spirv_expect(t, stream < SIG_MAX_STREAMS, "names a stream past 3");
    t->l->entry->geometry.stream_mask |= 1u << stream;
    if (t->in.detail == DX_EmitStream) spirv_write_outputs(t, stream);
    IR_DX(t->b, t->in.detail, TY_VOID, ir_i8(t->m, stream));
}

static void check_limits(Translator *t, const Entry *entry) {
    const GeometryState *state = &entry->geometry;
    uint64_t scalars = 0;
    bool has_more_streams = count_ones(state->stream_mask) > 1;
    VEC_EACH (const SigElement, element, &entry->signatures[SIG_OUTPUT]) {
        scalars += element->cols;
        has_more_streams |= element->stream != 0;
    }
    if (MAX(scalars, 1) * state->max_vertices > MAX_OUTPUT_SCALARS)
        spirv_unsupported(t, "a geometry shader that emits more than %d numbers", MAX_OUTPUT_SCALARS);
    if (state->instances > MAX_INSTANCES)
        spirv_unsupported(t, "a geometry shader of more than %d invocations", MAX_INSTANCES);
    if (has_more_streams && state->output_topology != TOPOLOGY_POINT_LIST)
        spirv_unsupported(t, "a geometry shader with several streams of lines or triangles");
}

void spirv_lower_geometry(Translator *t) {
    const Modes *modes = &t->modes;
    GeometryState *state = &t->l->entry->geometry;
    uint32_t topology = modes->output_topology;
    spirv_expect(
        t, modes->input_primitive && topology && topology != TOPOLOGY_LINE_LIST && topology != TOPOLOGY_TRIANGLE_LIST,
        "does not say which primitives it takes and gives");
    *state = (GeometryState){modes->input_primitive, modes->output_vertices, 0, topology, MAX(modes->invocations, 1)};
    t->input_vertices = primitive_vertex_count(modes->input_primitive);
    spirv_add_outputs(t);
    spirv_invoke(t);
    spirv_learn_late_outputs(t);
    if (!state->stream_mask) state->stream_mask = 1;
    check_limits(t, t->l->entry);
}

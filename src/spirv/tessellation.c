/* What the two tessellation stages must agree on. SPIR-V lets either give the modes, while DXIL wants them in the hull
 * shader, and wants the domain shader to declare all that the hull shader writes. */
#include "spirv/partner.h"

static void declare_as_inputs(Translator *t, uint32_t storage) {
    for (uint32_t next = 0, id; (id = spirv_next_interface_variable(t, storage, &next));) {
        t->in = (Instruction){.at = t->module->defs[id].at};
        StageVariable *variable = spirv_stage_variable(t, id);
        if (!variable->arrayed && !variable->patch) continue;
        VEC_EACH (Leaf, leaf, &variable->leaves) {
            if (leaf->varying.semantic == SEM_PRIMITIVE_ID) continue; /* it may have Patch, but is no element */
            if (leaf->varying.kind == SIG_OUTPUT) leaf->varying.kind = SIG_INPUT;
            if (spirv_is_enabled(t, leaf)) spirv_declare_leaf(t, leaf);
        }
    }
    t->in = (Instruction){.at = t->entry->at};
}

static void read_partner_modes(Job *job, void *data) {
    Partner *partner = data;
    (void)job;
    partner->modes = spirv_read_modes(spirv_translate_partner(partner));
}

static void declare_partner_outputs(Job *job, void *partner) {
    (void)job;
    declare_as_inputs(spirv_translate_partner(partner), SpvStorageClassOutput);
}

/* Without links, a module's only entry point of the other stage serves. */
static Partner find_partner(Translator *t, SpirvLinks links, Stage stage) {
    Partner partner = spirv_linked_partner(t, links, stage);
    if (!partner.entry) partner = spirv_partner_in_module(t, stage);
    if (partner.entry) spirv_work_on_partner(&partner, read_partner_modes);
    return partner;
}

static uint32_t either(uint32_t own, uint32_t other) { return own ? own : other; }

static _Noreturn void fail_for_lack(const Translator *t, const char *what, const char *help) {
    diag_error(t->job, t->b->span, "the shader does not give %s, which DXIL needs", what);
    diag_help(t->job, "%s", help);
    job_abandon(t->job, JOB_BAD_OPTIONS);
}

static void set_shape(Translator *t, const Partner *partner, uint32_t input_points) {
    TessellationState *state = &t->l->entry->tessellation;
    state->domain = either(t->modes.domain, partner->modes.domain);
    spirv_expect(t, !partner->modes.domain || partner->modes.domain == state->domain,
                 "has another domain than its linked stage");
    t->input_vertices = state->input_control_points = input_points;
    if (!state->domain)
        fail_for_lack(t, "its domain (triangles, quads or isolines)", "link the other tessellation stage, with --link");
    if (!input_points) fail_for_lack(t, "the number of its input control points", "give it with --patch-size");
    if (input_points > MAX_CONTROL_POINTS)
        spirv_unsupported(t, "a patch of more than %d control points", MAX_CONTROL_POINTS);
    spirv_level_cell(t, SEM_TESS_FACTOR, 0); /* DXIL wants them declared even where the source has none */
    spirv_level_cell(t, SEM_INSIDE_TESS_FACTOR, 0);
}

/* Where neither stage of a pair gives the spacing or the vertex order, GLSL's default stands. */
static uint32_t partitioning(const Translator *t, const Partner *partner) {
    return either(t->modes.partitioning, partner->entry ? either(partner->modes.partitioning, PARTITION_INTEGER) : 0);
}

static uint32_t output_primitive(const Translator *t, const Partner *partner) {
    if (t->modes.point_mode || partner->modes.point_mode) return TESSELLATE_POINT;
    if (t->l->entry->tessellation.domain == DOMAIN_ISOLINE) return TESSELLATE_LINE;
    return either(t->modes.winding, partner->entry ? either(partner->modes.winding, TESSELLATE_TRIANGLE_CCW) : 0);
}

void spirv_settle_tessellator(Translator *t, SpirvLinks links) {
    enum { HIGHEST_LEVEL = 64 };
    TessellationState *state = &t->l->entry->tessellation;
    Partner partner = find_partner(t, links, STAGE_DOMAIN);
    set_shape(t, &partner, t->l->options->patch_size);
    state->output_control_points = either(t->modes.output_vertices, partner.modes.output_vertices);
    state->partitioning = partitioning(t, &partner);
    state->output_primitive = output_primitive(t, &partner);
    state->max_factor = HIGHEST_LEVEL;
    if (!state->output_control_points || !state->partitioning || !state->output_primitive)
        fail_for_lack(t,
                      !state->output_control_points ? "its OutputVertices"
                      : !state->partitioning        ? "its spacing"
                                                    : "its vertex order",
                      "link the evaluation stage, with --link");
    if (state->output_control_points > MAX_CONTROL_POINTS)
        spirv_unsupported(t, "a patch of more than %d control points", MAX_CONTROL_POINTS);
}

void spirv_lower_domain(Translator *t, SpirvLinks links) {
    Partner partner = find_partner(t, links, STAGE_HULL);
    set_shape(t, &partner,
              either(partner.modes.output_vertices, either(t->modes.output_vertices, t->l->options->patch_size)));
    if (partner.entry)
        spirv_work_on_partner(&partner, declare_partner_outputs);
    else
        declare_as_inputs(t, SpvStorageClassInput);
    spirv_add_outputs(t);
    spirv_invoke(t);
    spirv_write_outputs(t, 0);
}

/* Lowers an entry point. Where an attempt learns something too late, such as that a mesh shader reads its outputs, it
 * is thrown away and the next one starts with that lesson. */
#include "spirv/stages.h"

typedef struct {
    Job *job;
    const SpirvModule *module;
    const SpirvEntry *entry;
    SpirvLinks links;
    const dxilc_options *options;
    Lessons lessons;
} Request;

static unsigned safety_measures(const dxilc_options *options) {
    if (!(options->flags & DXILC_CLAMP_SPIRV)) return 0;
    return (options->unsafe & DXILC_NO_INDEX_CLAMPING ? 0 : SAFE_INDICES) |
           (options->unsafe & DXILC_NO_BUFFER_CLAMPING ? 0 : SAFE_BUFFER_INDICES);
}

static Translator *begin_function(Request *r, Lower *l, Function *function, bool registers_overrides) {
    l->b = ir_begin_function(l->m, function);
    l->b->span = l->entry->span;
    Translator *t = spirv_new_translator(l, r->module, r->entry, &r->lessons);
    t->registers_overrides = registers_overrides;
    spirv_specialise(t);
    t->modes = spirv_read_modes(t);
    return t;
}

/* Helpers always take part in quad operations, and in the others only if the function says so. */
static void set_attributes(Translator *t) {
    Attribute attributes[2];
    uint32_t count = 0;
    if (t->modes.denormals) {
        shader_require(t->l->shader, 0x62, t->l->entry->span, "a mode for denormals");
        attributes[count++] = (Attribute){SLOT_FUNCTION, ATTRIBUTE_TEXT, .key = STR("fp32-denorm-mode"),
                                          .text = str_from(t->modes.denormals)};
    }
    if (t->modes.helpers_stay_active && t->wave_operations > t->quad_operations) {
        shader_require(t->l->shader, 0x67, t->l->entry->span, "a subgroup operation that includes helpers");
        attributes[count++] = (Attribute){SLOT_FUNCTION, ATTRIBUTE_TEXT, .key = STR("waveops-include-helper-lanes")};
    }
    if (!count) return;
    t->b->function->attributes = ir_attributes(t->m, COPY_ARRAY(t->arena, Attribute, attributes, count), count);
}

static void end_function(Translator *t) {
    set_attributes(t);
    ir_return(t->b, 0);
    ir_end_function(t->b);
}

static Lower *begin_shader(Request *r, Stage stage) {
    Shader *shader = shader_new(ir_new_module(r->job), stage, r->options);
    Entry *entry =
        shader_add_entry(shader, r->entry->name.stage, r->entry->name.name, spirv_span(r->module, r->entry->at));
    return lower_new(shader, entry, safety_measures(r->options));
}

static Lower *begin_library(Request *r) {
    Lower *scratch = begin_shader(r, STAGE_LIBRARY);
    Translator *scout = begin_function(r, scratch, scratch->entry->function, false);
    Shader *shader = shader_new(ir_new_module(r->job), STAGE_LIBRARY, r->options);
    return lower_new(shader, spirv_add_ray_entry(shader, scout), safety_measures(r->options));
}

/* Direct3D 12 forms quads from neighbours in x and y unless the group is one row, and allows only 64 in z. */
static void set_workgroup_size(Translator *t) {

    const uint32_t *size = t->modes.threads;
    spirv_expect(t, size[0] && size[1] && size[2], "has no workgroup size");
    uint64_t total = MIN((uint64_t)size[0] * size[1], UINT32_MAX) * size[2];
    t->flattened =
        total != size[0] && total <= MAX_THREADS && (t->modes.linear_derivatives || size[2] > MAX_THREADS_IN_Z);
    lower_set_workgroup_size(t->l, t->flattened ? (const uint32_t[]){(uint32_t)total, 1, 1} : size, t->b->span);
}

static void lower_plain_stage(Translator *t) {
    t->l->entry->early_depth = t->stage == STAGE_PIXEL && t->modes.early_tests;
    spirv_add_outputs(t);
    spirv_invoke(t);
    spirv_write_outputs(t, 0);
}

static void lower_stage(Request *r, Translator *t) {
    if (STAGE_BIT(t->stage) & GROUP_STAGES) set_workgroup_size(t);
    spirv_prepare_builtins(t);
    switch (t->stage) {
    case STAGE_GEOMETRY: spirv_lower_geometry(t); break;
    case STAGE_HULL: spirv_lower_control_points(t, r->links); break;
    case STAGE_DOMAIN: spirv_lower_domain(t, r->links); break;
    case STAGE_AMPLIFICATION: spirv_lower_task(t); break;
    case STAGE_MESH: spirv_lower_mesh(t, r->links); break;
    default: lower_plain_stage(t);
    }
}

/* For an operation that gives an i32, in an optimised module. */
static bool still_calls(const Module *m, DxOp op) {
    Value declaration = dx_declaration(m, op, TY_I32);
    return declaration && !ir_inst(m, declaration)->function->symbol.dropped;
}

/* Fills `first` with one of each StandIn that the optimiser has kept. */
static void find_stand_ins(const Module *m, Value first[STAND_IN_COUNT]) {
    if (!still_calls(m, DX_TempRegLoad)) return;
    VEC_EACH (Function *const, function, &m->functions)
        VEC_EACH (const BlockId, block, &(*function)->blocks)
            IR_EACH_INST (m, v, *block)
                if (dx_is(ir_inst(m, v), DX_TempRegLoad)) first[ir_bits(m, ir_inst(m, v)->arg[1])] = v;
}

static void judge_result(Request *r, Lower *l) {
    Lessons *lessons = &r->lessons;
    Value stand_ins[STAND_IN_COUNT] = {0};
    find_stand_ins(l->m, stand_ins);
    if (stand_ins[STAND_IN_SHARED_OUTPUT]) lessons->again = lessons->hull_shares_outputs = true;
    if (l->entry->stage == STAGE_MESH && !lessons->mesh_in_memory && !spirv_mesh_is_direct(l))
        lessons->again = lessons->mesh_in_memory = true;
    if (l->entry->stage == STAGE_AMPLIFICATION && !lessons->loops_need_exits && !spirv_task_always_dispatches(l))
        lessons->again = lessons->loops_need_exits = true;
    if (still_calls(l->m, DX_Coverage) && still_calls(l->m, DX_InnerCoverage))
        lower_unsupported(l, "reading both SampleMask and FullyCoveredEXT");
    for (StandIn what = 0; what < STAND_IN_COUNT && !lessons->again; what++) {
        if (!stand_ins[what]) continue;
        l->b->span = l->m->spans[stand_ins[what]];
        lower_unsupported(l, spirv_stand_in_name(what));
    }
}

/* Variables are lowered at their first use, so a scratch shader declares them all, and leaves the real one as it is. */
static void reflect_unused_bindings(Request *r, Shader *shader) {
    dxilc_options *options = COPY_ARRAY(&r->job->arena, dxilc_options, r->options, 1);
    if (options->unmapped == DXILC_UNMAPPED_ERROR) options->unmapped = DXILC_UNMAPPED_KEEP;
    r->options = options;
    Lower *scratch = begin_shader(r, shader->stage);
    spirv_declare_all_bindings(begin_function(r, scratch, scratch->entry->function, false));
    shader_note_bindings_of(shader, scratch->shader);
}

static Shader *attempt(Request *r) {
    Stage stage = r->entry->name.stage;
    Lower *l = STAGE_BIT(stage) & RAY_STAGES ? begin_library(r) : begin_shader(r, stage);
    Translator *t = begin_function(r, l, l->entry->function, true);
    lower_stage(r, t);
    end_function(t);
    if (stage == STAGE_HULL && !r->lessons.again) {
        Translator *patch = begin_function(r, l, shader_add_patch_function(l->shader, l->entry), true);
        spirv_lower_patch_constants(patch, t);
        end_function(patch);
    }
    if (r->lessons.again) return NULL;
    lower_finish(l);
    judge_result(r, l);
    return r->lessons.again ? NULL : l->shader;
}

Shader *spirv_lower(Job *job, const SpirvModule *module, uint32_t entry, SpirvLinks links,
                    const dxilc_options *options) {
    enum { MAX_ATTEMPTS = 8 }; /* real shaders take at most four */
    spirv_require_capabilities(job, module);
    Request request = {job, module, &module->entries.items[entry], links, options, {0}};
    uint32_t earlier_diagnostics = job->diagnostics.count;
    for (; request.lessons.attempt < MAX_ATTEMPTS; request.lessons.attempt++) {
        job->diagnostics.count = earlier_diagnostics;
        request.lessons.again = false;
        Shader *shader = attempt(&request);
        if (shader && shader->reflecting) reflect_unused_bindings(&request, shader);
        if (shader) return shader;
    }
    job_fail(job, JOB_BAD_INPUT, spirv_span(module, request.entry->at),
             "the entry point does not settle within the limit of %d attempts at lowering it", MAX_ATTEMPTS);
}

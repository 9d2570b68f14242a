#include "wgsl/emit_state.h"

_Noreturn void emit_fail_limit(Emitter *e) {
    if (e->depth > WGSL_MAX_INLINED_DEPTH)
        job_fail(e->l->job, JOB_BAD_INPUT, e->b->span,
                 "with every call inlined, statements and expressions nest past the limit of %d",
                 WGSL_MAX_INLINED_DEPTH);
    job_fail(e->l->job, JOB_BAD_INPUT, e->l->entry->span,
             "with every call inlined, the entry point is past the limit of %d statements and expressions",
             WGSL_MAX_INLINED_NODES);
}

static unsigned safety_measures(uint32_t unsafe) {
    return (unsafe & DXILC_NO_INDEX_CLAMPING ? 0 : SAFE_INDICES) |
           (unsafe & DXILC_NO_BUFFER_CLAMPING ? 0 : SAFE_BUFFER_INDICES) |
           (unsafe & DXILC_NO_DIVISION_GUARDS ? 0 : SAFE_DIVISION) |
           (unsafe & DXILC_NO_SHIFT_MASKING ? 0 : SAFE_SHIFTS) |
           (unsafe & DXILC_NO_CONVERSION_CLAMPING ? 0 : SAFE_CONVERSIONS);
}

static Lower *begin_entry_point(const WgslPipeline *pipeline, const dxilc_options *options) {
    static const uint8_t stages[] = {[WGSL_VERTEX] = STAGE_VERTEX,
                                     [WGSL_FRAGMENT] = STAGE_PIXEL,
                                     [WGSL_COMPUTE] = STAGE_COMPUTE,
                                     [WGSL_TASK] = STAGE_AMPLIFICATION,
                                     [WGSL_MESH] = STAGE_MESH};
    const WgslEntryPoint *source = pipeline->entry_point;
    const WgslDecl *decl = source->function->decl;
    Shader *shader = shader_new(ir_new_module(pipeline->job), stages[source->stage], options);
    Entry *entry = shader_add_entry(shader, stages[source->stage], decl->name, decl->span);
    entry->early_depth = source->force_early_depth_test;
    entry->wave_size.min = pipeline->subgroup_size;
    Lower *l = lower_new(shader, entry, safety_measures(options->unsafe));
    if (source->stage >= WGSL_COMPUTE)
        lower_set_workgroup_size(l, pipeline->workgroup_size, source->workgroup_size[0]->span);
    l->b = ir_begin_function(l->m, entry->function);
    l->b->span = decl->span;
    l->b->precise = options->flags & DXILC_STRICT_MATH;
    return l;
}

static void end_entry_point(Emitter *e, Val result) {
    const WgslEntryPoint *source = e->pipeline->entry_point;
    e->b->span = e->l->entry->span;
    if (source->stage == WGSL_MESH)
        emit_mesh_outputs(e);
    else if (source->stage == WGSL_TASK)
        emit_task_dispatch(e, result);
    else if (result.type)
        emit_outputs(e, source->function->result, &source->result, result, SIG_OUTPUT, 0);
    ir_return(e->b, 0);
    ir_end_function(e->b);
    lower_finish(e->l);
}

Shader *wgsl_emit(const WgslPipeline *pipeline, const dxilc_options *options) {
    const WgslModule *module = pipeline->module;
    Lower *l = begin_entry_point(pipeline, options);
    Emitter e = {.l = l, .b = l->b, .pipeline = pipeline};
    e.globals = NEW_ARRAY(l->arena, Operand *, module->variables.count);
    e.locals = NEW_ARRAY(l->arena, Operand *, module->function_count);
    e.types = NEW_ARRAY(l->arena, const DataType *, module->type_count);
    emit_overrides(&e);
    emit_globals(&e);
    const Operand *inputs = emit_inputs(&e);
    end_entry_point(&e, emit_call(&e, pipeline->entry_point->function, inputs));
    return l->shader;
}

#include "api/finish.h"
#include "api/input.h"
#include "wgsl/emit.h"

static uint32_t stage_of(const WgslEntryPoint *entry) {
    switch (entry->stage) {
    case WGSL_VERTEX: return DXILC_STAGE_VERTEX;
    case WGSL_FRAGMENT: return DXILC_STAGE_PIXEL;
    case WGSL_TASK: return DXILC_STAGE_AMPLIFICATION;
    case WGSL_MESH: return DXILC_STAGE_MESH;
    default: return DXILC_STAGE_COMPUTE;
    }
}

static void parse(Call *call, dxilc_module *module) {
    const WgslModule *wgsl = wgsl_parse(&call->job, module->source, call->options);
    module->parsed = wgsl;
    dxilc_entry_point *entry_points = module_add_entry_points(call, module, wgsl->entry_points.count);
    for (uint32_t i = 0; i < wgsl->entry_points.count; i++) {
        const WgslEntryPoint *entry = wgsl->entry_points.items[i];
        Str name = str_copy(&call->job.arena, entry->function->decl->name);
        entry_points[i] = (dxilc_entry_point){name.data, stage_of(entry)};
    }
}

static const WgslPipeline *create_pipeline(Call *call, const Selection *selection) {
    const WgslModule *module = selection->module->parsed;
    return wgsl_create_pipeline(&call->job, module, module->entry_points.items[selection->entry], call->options);
}

static void check(Call *call, const Selection *selection) { create_pipeline(call, selection); }

static void compile(Call *call, const Selection *selection) {
    Shader *shader = wgsl_emit(create_pipeline(call, selection), call->options);
    call_phase_done(call, "optimise");
    call_finish_shader(call, shader, JOB_INTERNAL_FAULT);
}

const InputKind wgsl_input = {.parse = parse, .check = check, .compile = compile};

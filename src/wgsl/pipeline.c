/* Pipeline creation: the overrides' values, and the checks that waited for them. */
#include "base/overrides.h"
#include "shader/entry.h"
#include "wgsl/evaluate.h"
#include "wgsl/static_use.h"
#include "wgsl/suggest.h"

#include <math.h>

/* ---- Overrides ---- */

typedef struct {
    StrMap by_name;
    IntMap by_id;
} OverrideIndex; /* both give 1 + WgslDecl.index */

static OverrideIndex index_overrides(Job *job, const WgslModule *module) {
    OverrideIndex index = {0};
    VEC_EACH (const WgslDecl *, decl, &module->overrides) {
        str_map_set(&job->arena, &index.by_name, (*decl)->name, (*decl)->index + 1);
        if ((*decl)->has_id) int_map_set(&job->arena, &index.by_id, (*decl)->id, (*decl)->index + 1);
    }
    return index;
}

static void refuse_unknown_override(Job *job, const WgslModule *module, const dxilc_override *given) {
    if (!given->name) {
        diag_error(job, NO_SPAN, "no override has @id(%u)", given->id);
        return;
    }
    diag_error(job, NO_SPAN, "there is no override '%s'", given->name);
    Suggestion suggestion = {.wrong = str_from(given->name)};
    VEC_EACH (const WgslDecl *, decl, &module->overrides) suggestion_offer(&suggestion, (*decl)->name);
    suggestion_give(&suggestion, job);
}

static bool value_from_bits(uint64_t bits, WgslScalarKind kind, WgslScalar *out) {
    if (kind != WGSL_BOOL) return wgsl_scalar_from_bits(bits, kind, out);
    out->u = (uint32_t)bits != 0;
    return true;
}

/* As WebIDL converts a number: an integer is truncated, and must then be in range. */
static bool value_from_number(double x, WgslScalarKind kind, WgslScalar *out) {
    if (wgsl_is_float(kind)) return wgsl_round_float(x, kind, out);
    if (!isfinite(x)) return false;
    bool is_signed = wgsl_is_signed_integer(kind);
    double limit = ldexp(1, (int)wgsl_bit_width(kind) - is_signed);
    if (kind != WGSL_BOOL && (trunc(x) >= limit || trunc(x) < (is_signed ? -limit : 0))) return false;
    return wgsl_convert_scalar((WgslScalar){.f = x}, WGSL_F64, kind, false, out);
}

static void take_given_value(WgslPipeline *pipeline, const WgslDecl *decl, const dxilc_override *given) {
    WgslScalarKind kind = decl->type->scalar;
    WgslScalar *value = &pipeline->override_values[decl->index];
    const dxilc_override **known = &pipeline->given_overrides[decl->index];
    *known = override_joined(&pipeline->job->arena, *known, given);
    if (given->flags & DXILC_OVERRIDE_NO_VALUE) return;
    if (!(given->flags & DXILC_OVERRIDE_BITS ? value_from_bits(given->bits, kind, value)
                                             : value_from_number(given->value, kind, value)))
        diag_error(pipeline->job, decl->span, "the value given for '%.*s' is outside the range of %s",
                   STR_ARG(decl->name), wgsl_scalar_name(kind));
}

static void take_given_values(WgslPipeline *pipeline, const dxilc_options *options) {
    OverrideIndex index = index_overrides(pipeline->job, pipeline->module);
    for (const dxilc_override *given = options->overrides; given < options->overrides + options->override_count;
         given++) {
        uint32_t number =
            given->name ? str_map_get(&index.by_name, str_from(given->name)) : int_map_get(&index.by_id, given->id);
        if (number)
            take_given_value(pipeline, pipeline->module->overrides.items[number - 1], given);
        else
            refuse_unknown_override(pipeline->job, pipeline->module, given);
    }
}

static Evaluator evaluator_of(const WgslPipeline *pipeline) {
    return (Evaluator){.job = pipeline->job, .pipeline = pipeline, .is_wgpu = pipeline->module->is_wgpu};
}

const WgslScalar *wgsl_value(const WgslPipeline *pipeline, const WgslExpr *expr) {
    if (expr->kind == WGSL_EXPR_CONSTANT) return expr->value;
    Evaluator ev = evaluator_of(pipeline);
    const WgslScalar *value = wgsl_evaluate(&ev, expr);
    if (ev.failed) job_abandon(pipeline->job, JOB_BAD_INPUT);
    return value;
}

static void take_default_value(WgslPipeline *pipeline, const WgslDecl *decl) {
    const dxilc_override *given = pipeline->given_overrides[decl->index];
    if (given && !(given->flags & DXILC_OVERRIDE_NO_VALUE)) return;
    if (decl->initializer) {
        job_require_no_errors(pipeline->job); /* it may depend on one that has no value */
        pipeline->override_values[decl->index] = *wgsl_or_zeros(wgsl_value(pipeline, decl->initializer));
    } else {
        diag_error(pipeline->job, decl->span, "the override '%.*s' has no default, so it must be given a value",
                   STR_ARG(decl->name));
    }
}

static void resolve_overrides(WgslPipeline *pipeline, const dxilc_options *options, const WgslStaticUse *use) {
    const WgslModule *module = pipeline->module;
    Arena *arena = &pipeline->job->arena;
    pipeline->override_values = NEW_ARRAY(arena, WgslScalar, module->overrides.count);
    pipeline->given_overrides = NEW_ARRAY(arena, const dxilc_override *, module->overrides.count);
    if (options->override_count) take_given_values(pipeline, options);
    VEC_EACH (const WgslDecl *, decl, &module->overrides) {
        if (!use->is_used[(*decl)->global->id]) continue;
        VEC_PUSH(arena, &pipeline->overrides, *decl);
        take_default_value(pipeline, *decl);
    }
    job_require_no_errors(pipeline->job);
}

/* ---- Sizes ---- */

static uint32_t positive_value(const WgslPipeline *pipeline, const WgslExpr *expr, const char *what) {
    int64_t value = wgsl_or_zeros(wgsl_value(pipeline, expr))->i;
    if (value < 1)
        job_fail(pipeline->job, JOB_BAD_INPUT, expr->span, "%s must be at least 1, not %d", what, (int)value);
    return (uint32_t)value;
}

uint32_t wgsl_count(const WgslPipeline *pipeline, const WgslType *type) {
    return type->flags & WGSL_IS_OVERRIDE_SIZED ? positive_value(pipeline, type->count_override, "a count")
                                                : type->count;
}

static void check_override_size(const WgslPipeline *pipeline, const WgslType *type) {
    if (!(type->flags & WGSL_IS_OVERRIDE_SIZED)) return;
    uint64_t size = (uint64_t)wgsl_count(pipeline, type) * type->stride;
    Span span = type->count_override->span;
    if (size > UINT32_MAX)
        job_fail(pipeline->job, JOB_BAD_INPUT, span, "this makes an array larger than the limit of 4 GiB");
    if (type->kind == WGSL_TYPE_BUFFER && size % wgsl_buffer_unit(pipeline->module))
        job_fail(pipeline->job, JOB_BAD_INPUT, span, "a buffer's size must be a multiple of %u",
                 wgsl_buffer_unit(pipeline->module));
}

/* WebGPU makes a compute shader past the device's limits an error; these are Direct3D 12's. */
static void resolve_workgroup_size(WgslPipeline *pipeline) {
    const WgslEntryPoint *entry = pipeline->entry_point;
    uint32_t *size = pipeline->workgroup_size;
    for (int i = 0; i < 3; i++)
        size[i] = entry->workgroup_size[i] ? positive_value(pipeline, entry->workgroup_size[i], "a workgroup size") : 1;
    if (entry->stage != WGSL_COMPUTE) return;
    assert(entry->workgroup_size[0]);
    if (!threads_fit(size, STAGE_COMPUTE))
        job_fail(pipeline->job, JOB_BAD_INPUT, entry->workgroup_size[0]->span,
                 "a workgroup of %u x %u x %u is past Direct3D 12's limit of 1024 invocations, 64 deep", size[0],
                 size[1], size[2]);
    if (!entry->subgroup_size) return;
    uint32_t lanes = pipeline->subgroup_size = positive_value(pipeline, entry->subgroup_size, "a subgroup size");
    if (!is_power_of_two(lanes) || lanes < 4 || lanes > 128)
        diag_error(pipeline->job, entry->subgroup_size->span,
                   "a subgroup size must be a power of two from 4 to 128, not %u", lanes);
    else if (size[0] % lanes)
        diag_error(pipeline->job, entry->workgroup_size[0]->span,
                   "the workgroup's width %u is not a multiple of the subgroup size %u", size[0], lanes);
}

static void add_variables(WgslPipeline *pipeline, const WgslStaticUse *use) {
    VEC_EACH (const WgslDecl *, var, &pipeline->module->variables) {
        if (!use->is_used[(*var)->global->id]) continue;
        VEC_PUSH(&pipeline->job->arena, &pipeline->variables, *var);
        check_override_size(pipeline, (*var)->type);
    }
}

static void run_waiting_checks(const WgslPipeline *pipeline, const WgslGlobal *global) {
    VEC_EACH (const WgslExpr *, expr, &global->pipeline_checks) {
        Evaluator ev = evaluator_of(pipeline);
        if ((*expr)->time == WGSL_OVERRIDE_TIME)
            wgsl_evaluate(&ev, *expr);
        else
            wgsl_check_known_operands(&ev, *expr);
        job_require_no_errors(pipeline->job);
    }
}

const WgslPipeline *wgsl_create_pipeline(Job *job, const WgslModule *module, const WgslEntryPoint *entry,
                                         const dxilc_options *options) {
    WgslPipeline *pipeline = NEW(&job->arena, WgslPipeline);
    *pipeline = (WgslPipeline){.job = job, .module = module, .entry_point = entry};
    WgslStaticUse use = {0};
    wgsl_find_static_use(&job->arena, module, pipeline->entry_point, &use);
    resolve_overrides(pipeline, options, &use);
    resolve_workgroup_size(pipeline);
    add_variables(pipeline, &use);
    VEC_EACH (const WgslDecl *, decl, &use.decls)
        if ((*decl)->kind != WGSL_DECL_OVERRIDE) run_waiting_checks(pipeline, (*decl)->global);
    job_require_no_errors(job);
    return pipeline;
}

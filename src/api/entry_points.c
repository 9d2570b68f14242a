/* A module's entry points, and choosing one. */
#include "api/input.h"
#include "base/buffer.h"
#include "shader/shader.h"

_Static_assert(STAGE_PIXEL + 1 == DXILC_STAGE_PIXEL && STAGE_COUNT + 1 == DXILC_STAGE_COUNT,
               "a public stage is DXIL's plus one");

enum { MOST_ENTRY_POINTS_LISTED = 12 };

const char *dxilc_stage_name(uint32_t stage) { return stage - 1 < STAGE_COUNT ? stage_name(stage - 1) : NULL; }

dxilc_entry_point *module_add_entry_points(Call *call, dxilc_module *module, uint32_t count) {
    dxilc_entry_point *entry_points = NEW_ARRAY(&call->job.arena, dxilc_entry_point, count);
    module->entry_points = entry_points;
    module->entry_point_count = count;
    return entry_points;
}

const dxilc_entry_point *dxilc_module_entry_points(const dxilc_module *module, size_t *count) {
    *count = module->entry_point_count;
    return module->entry_points;
}

/* A container's one entry point answers to any name. */
static bool is_selected(const dxilc_entry_point *entry, const dxilc_options *options) {
    if (options->stage && options->stage != entry->stage) return false;
    return !options->entry_point || !*entry->name || !strcmp(options->entry_point, entry->name);
}

static const char *list_entry_points(Arena *arena, const dxilc_module *module) {
    Buffer list = {.arena = arena};
    uint32_t listed = MIN(module->entry_point_count, MOST_ENTRY_POINTS_LISTED);
    for (uint32_t i = 0; i < listed; i++) {
        const dxilc_entry_point *entry = &module->entry_points[i];
        buffer_format(&list, "%s'%s' (%s)", i ? ", " : "", entry->name, dxilc_stage_name(entry->stage));
    }
    if (listed < module->entry_point_count) buffer_format(&list, " and %u more", module->entry_point_count - listed);
    return buffer_to_str(&list).data;
}

static _Noreturn void refuse_selection(Call *call, const dxilc_module *module, uint32_t matches) {
    Job *job = &call->job;
    const char *name = call->options->entry_point, *stage = dxilc_stage_name(call->options->stage);
    if (matches)
        diag_error(job, NO_SPAN, "%u entry points fit, so one must be chosen by its %s", matches,
                   name ? "stage" : "name");
    else
        diag_error(job, NO_SPAN, "there is no %s%sentry point%s", stage ? stage : "", stage ? " " : "",
                   name ? str_format(&job->arena, " named '%s'", name).data : "");
    if (module->entry_point_count) diag_help(job, "the shader has %s", list_entry_points(&job->arena, module));
    job_abandon(job, matches ? JOB_BAD_OPTIONS : JOB_BAD_INPUT);
}

uint32_t module_select_entry(Call *call, const dxilc_module *module) {
    uint32_t matches = 0, selected = 0;
    for (uint32_t i = 0; i < module->entry_point_count; i++) {
        if (!is_selected(&module->entry_points[i], call->options)) continue;
        matches++;
        selected = i;
    }
    if (matches != 1) refuse_selection(call, module, matches);
    return selected;
}

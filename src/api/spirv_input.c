#include "api/finish.h"
#include "api/input.h"
#include "spirv/spirv.h"

enum { MOST_SOURCE_LINES = 8 }; /* finding one reads the whole module */

static void parse(Call *call, dxilc_module *module) {
    const SpirvModule *spirv = spirv_parse(&call->job, module->source);
    module->parsed = spirv;
    dxilc_entry_point *entry_points = module_add_entry_points(call, module, spirv_entry_count(spirv));
    for (uint32_t i = 0; i < module->entry_point_count; i++) {
        SpirvEntryName entry = spirv_entry_name(spirv, i);
        entry_points[i] = (dxilc_entry_point){entry.name.data, entry.stage + 1};
    }
}

/* While a linked module is parsed, errors are about that module. */
static const SpirvModule *parse_linked(Call *call, dxilc_bytes linked) {
    const char *source_name = call->source_name;
    call->source_name = "linked module";
    const SpirvModule *module = spirv_parse(&call->job, (Bytes){linked.data, linked.size});
    call->source_name = source_name;
    return module;
}

static SpirvLinks gather_links(Call *call, const Selection *selection) {
    size_t linked_count = call->options->linked_count;
    const SpirvModule **modules =
        NEW_ARRAY(&call->job.arena, const SpirvModule *, linked_count + selection->stage_count);
    uint32_t count = 0;
    for (size_t i = 0; i < linked_count; i++) modules[count++] = parse_linked(call, call->options->linked[i]);
    for (size_t i = 0; i < selection->stage_count; i++) {
        const dxilc_module *neighbour = selection->pipeline[i].module;
        if (neighbour && neighbour->kind == &spirv_input) modules[count++] = neighbour->parsed;
    }
    return (SpirvLinks){modules, count};
}

typedef struct {
    Call *call;
    const Selection *selection;
    SpirvLinks links;
} Translation;

static void translate(Job *job, void *data) {
    const Translation *t = data;
    Shader *shader = spirv_lower(job, t->selection->module->parsed, t->selection->entry, t->links, t->call->options);
    call_phase_done(t->call, "optimise");
    call_finish_shader(t->call, shader, JOB_INTERNAL_FAULT);
}

static void add_source_lines(Job *job, const SpirvModule *module) {
    for (uint32_t i = 0; i < MIN(job->diagnostics.count, MOST_SOURCE_LINES); i++) {
        Diagnostic *diagnostic = &job->diagnostics.items[i];
        if (!diagnostic->span.end) continue;
        SpirvSourceLine at = spirv_source_line(module, diagnostic->span);
        if (!at.line) continue;
        diagnostic->message =
            str_format(&job->arena, "%s (at %.*s:%u)", diagnostic->message, STR_ARG(at.file), at.line).data;
    }
}

static void compile(Call *call, const Selection *selection) {
    Translation translation = {call, selection, gather_links(call, selection)};
    if (job_run(&call->job, translate, &translation) != JOB_NO_MEMORY)
        add_source_lines(&call->job, selection->module->parsed);
}

const InputKind spirv_input = {.parse = parse, .compile = compile};

/* The public calls that parse, check and compile one entry point. */
#include "api/compile.h"

const char *dxilc_version(void) { return DXILC_VERSION; }

static dxilc_module *parse(Call *call) {
    dxilc_module *module = NEW(&call->job.arena, dxilc_module);
    module->kind = input_kind(call);
    module->language = call->language;
    module->source = call->input;
    module->kind->parse(call, module);
    job_require_no_errors(&call->job);
    call_phase_done(call, "parse");
    return module;
}

Selection call_select(Call *call, const dxilc_module *module) {
    if (!module) job_fail(&call->job, JOB_BAD_OPTIONS, NO_SPAN, "the module is NULL");
    call->input = module->source;
    call->language = module->language;
    if (module->source_name) call->source_name = module->source_name;
    return (Selection){.module = module, .entry = module_select_entry(call, module)};
}

static void compile_module(Call *call, void *module) {
    Selection selection = call_select(call, module);
    selection.module->kind->compile(call, &selection);
}

static void parse_and_compile(Call *call, void *unused) {
    (void)unused;
    compile_module(call, parse(call));
}

dxilc_status dxilc_compile(const void *source, size_t size, const dxilc_options *options, dxilc_result **result) {
    return call_run(source, size, options, parse_and_compile, NULL, result);
}

dxilc_status dxilc_module_compile(const dxilc_module *module, const dxilc_options *options, dxilc_result **result) {
    return call_run(NULL, 0, options, compile_module, (void *)module, result);
}

static void check_module(Call *call, void *module) {
    Selection selection = call_select(call, module);
    const InputKind *kind = selection.module->kind;
    (kind->check ? kind->check : kind->compile)(call, &selection);
    call->output = (Bytes){0};
}

dxilc_status dxilc_module_check(const dxilc_module *module, const dxilc_options *options, dxilc_result **result) {
    return call_run(NULL, 0, options, check_module, (void *)module, result);
}

static void parse_and_keep(Call *call, void *out) {
    Arena *arena = &call->job.arena;
    call->input.data = arena_copy(arena, call->input.data, call->input.size);
    dxilc_module *module = parse(call);
    if (call->source_name) module->source_name = str_copy(arena, str_from(call->source_name)).data;
    call->heir = &module->arena;
    *(dxilc_module **)out = module;
}

dxilc_status dxilc_parse(const void *source, size_t size, const dxilc_options *options, dxilc_module **module,
                         dxilc_result **result) {
    dxilc_status status = call_run(source, size, options, parse_and_keep, module, result);
    if (status != DXILC_OK) *module = NULL;
    return status;
}

void dxilc_module_free(dxilc_module *module) {
    if (!module) return;
    Arena arena = module->arena; /* a copy, since the module lies in it */
    arena_release(&arena);
}

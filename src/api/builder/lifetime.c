/* A builder from its start to its result, and the way that each call runs in between. */
#include "api/builder/state.h"
#include "api/finish.h"
#include "api/options.h"
#include "opt/opt.h"

enum { ALL_BUILD_FLAGS = 2 * DXILC_BUILD_ALL_RESOURCES_BOUND - 1 };

typedef struct {
    dxilc_builder *b;
    const char *name;
    bool in_function;
    Step *step;
    const Arguments *args;
    uint32_t result;
} Running;

static void take_step(Job *job, void *data) {
    Running *running = data;
    dxilc_builder *b = running->b;
    VEC_PUSH(&job->arena, &b->calls, running->name);
    if (b->ir) b->ir->span = current_call(b);
    if (running->in_function && !b->ir) MISUSE(b, "no function is open: call dxilc_begin_entry first");
    running->result = running->step(b, running->args);
}

uint32_t run_step(dxilc_builder *b, const char *name, bool in_function, Step *step, const Arguments *args) {
    if (dxilc_builder_status(b) != DXILC_OK) return 0;
    Running running = {b, name, in_function, step, args, 0};
    return job_run(&b->call.job, take_step, &running) == JOB_OK ? running.result : 0;
}

dxilc_status dxilc_builder_status(const dxilc_builder *b) {
    return b ? (dxilc_status)b->call.job.status : DXILC_NO_MEMORY;
}

static const char *copied_text(Arena *arena, const char *text) {
    return text ? str_copy(arena, str_from(text)).data : NULL;
}

/* The caller's options need not outlast dxilc_builder_new, so the builder copies those that apply to it. */
static void keep_options(dxilc_builder *b, const dxilc_options *given) {
    Arena *arena = &b->call.job.arena;
    dxilc_options *kept = &b->options;
    kept->shader_model = given->shader_model;
    kept->max_shader_model = given->max_shader_model;
    kept->validator_version = given->validator_version;
    kept->wave_size = given->wave_size;
    kept->flags = given->flags;
    kept->validation = given->validation;
    kept->hash = given->hash;
    kept->output = given->output;
    kept->output_name = copied_text(arena, given->output_name);
    kept->root_signature.size = given->root_signature.size;
    kept->root_signature.data = arena_copy(arena, given->root_signature.data, given->root_signature.size);
    kept->packing = given->packing;
    kept->phase_done = given->phase_done;
    kept->phase_user = given->phase_user;
    b->call.source_name = copied_text(arena, given->source_name);
}

static uint32_t start(dxilc_builder *b, const Arguments *args) {
    if (args->data) {
        options_check(&b->call.job, args->data);
        keep_options(b, args->data);
    }
    require_range(b, b->flags, 0, ALL_BUILD_FLAGS, "the flags");
    b->m = ir_new_module(&b->call.job);
    b->shader = shader_new(b->m, b->flags & DXILC_BUILD_LIBRARY ? STAGE_LIBRARY : STAGE_COMPUTE, &b->options);
    if (b->flags & DXILC_BUILD_ALL_RESOURCES_BOUND) b->shader->flags |= SHADER_ALL_RESOURCES_BOUND;
    return open_scope(b);
}

dxilc_builder *dxilc_builder_new(uint32_t flags, const dxilc_options *options) {
    dxilc_allocator given = options && options_are_readable(options) ? options->allocator : (dxilc_allocator){0};
    Allocator allocator = {given.allocate, given.release, given.user};
    dxilc_builder *b = allocator_allocate(&allocator, sizeof *b);
    if (!b) return NULL;
    *b = (dxilc_builder){.call.job.arena.allocator = allocator, .options = DXILC_DEFAULT_OPTIONS, .flags = flags};
    b->call.options = &b->options;
    b->call.language = DXILC_LANGUAGE_DXIL;
    DECLARE(start, .data = options);
    return b;
}

static uint32_t finish(dxilc_builder *b, const Arguments *args) {
    (void)args;
    require_last_entry_complete(b);
    if (!b->entry && !shader_is_library(b->shader)) MISUSE(b, "the shader has no entry point");
    call_phase_done(&b->call, "build");
    optimise(b->m);
    call_phase_done(&b->call, "optimise");
    call_finish_shader(&b->call, b->shader, JOB_BAD_INPUT);
    return 0;
}

/* Whatever found a fault gave it the span of the call that it stems from. */
static void name_calls(Job *job, void *data) {
    const dxilc_builder *b = data;
    VEC_EACH (Diagnostic, diagnostic, &job->diagnostics) {
        uint32_t call = diagnostic->span.start;
        diagnostic->span = NO_SPAN;
        if (!call || call > b->calls.count) continue;
        const char *name = b->calls.items[call - 1];
        diagnostic->message = str_format(&job->arena, "%s (call %u): %s", name, call, diagnostic->message).data;
    }
}

dxilc_status conclude_builder(dxilc_builder *b, dxilc_result **result) {
    *result = NULL;
    if (!b) return DXILC_NO_MEMORY;
    if (b->call.job.diagnostics.count) job_run(&b->call.job, name_calls, b);
    Allocator allocator = b->call.job.arena.allocator;
    dxilc_status status = call_conclude(&b->call, result);
    allocator_release(&allocator, b);
    return status;
}

dxilc_status dxilc_builder_finish(dxilc_builder *b, dxilc_result **result) {
    DECLARE(finish, 0);
    return conclude_builder(b, result);
}

void dxilc_builder_free(dxilc_builder *b) {
    if (!b) return;
    Allocator allocator = b->call.job.arena.allocator;
    arena_release(&b->call.job.arena);
    allocator_release(&allocator, b);
}

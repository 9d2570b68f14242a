#include "api/result.h"

#include "api/diagnostics.h"

/* A plain success is this one block, so a host can keep thousands of results. */
typedef struct {
    dxilc_result public;
    Arena report;    /* the diagnostics; its allocator made this block too */
    Arena work;      /* the job's arena, when the reflection lies in it */
    uint8_t bytes[]; /* the output and the source's name, each with a zero byte */
} Result;

typedef struct {
    const Call *call;
    dxilc_result *result;
} Report;

static void describe_diagnostics(Job *job, void *data) {
    const Report *report = data;
    dxilc_result *result = report->result;
    result->diagnostics = diagnostics_locate(&job->arena, report->call);
    result->diagnostic_count = report->call->job.diagnostics.count;
    result->messages = diagnostics_format(&job->arena, result, DXILC_FORMAT_TEXT).data;
}

/* In a job of its own, since the call's arena may be full, and is much larger than what the report needs to keep. */
static bool add_diagnostics(Result *result, const Call *call) {
    Job job = {.arena = result->report};
    bool done = job_run(&job, describe_diagnostics, &(Report){call, &result->public}) == JOB_OK;
    result->report = job.arena;
    return done;
}

static uint8_t *copy_with_zero(uint8_t *to, Bytes from) {
    if (from.size) memcpy(to, from.data, from.size);
    to[from.size] = 0;
    return to;
}

dxilc_result *result_from_call(Call *call) {
    bool succeeded = call->job.status == JOB_OK;
    Bytes output = succeeded ? call->output : (Bytes){0};
    Bytes name = bytes_of_str(str_from(call->source_name ? call->source_name : "shader"));
    Allocator allocator = call->job.arena.allocator;
    Result *result = allocator_allocate(&allocator, sizeof *result + output.size + name.size + 2);
    if (!result) return NULL;
    *result = (Result){.report.allocator = allocator};
    const uint8_t *data = copy_with_zero(result->bytes, output);
    result->public = (dxilc_result){
        .status = call->job.status,
        .language = call->language,
        .data = succeeded ? data : NULL,
        .size = output.size,
        .messages = "",
        .source_name = (const char *)copy_with_zero(result->bytes + output.size + 1, name),
        .reflection = succeeded ? call->reflection : NULL,
    };
    if (call->job.diagnostics.count && !add_diagnostics(result, call)) {
        dxilc_result_free(&result->public);
        return NULL;
    }
    if (result->public.reflection) call->heir = &result->work;
    return &result->public;
}

void dxilc_result_free(dxilc_result *result) {
    if (!result) return;
    Result *whole = (Result *)result;
    Allocator allocator = whole->report.allocator;
    arena_release(&whole->work);
    arena_release(&whole->report);
    allocator_release(&allocator, whole);
}

typedef struct {
    const dxilc_result *from;
    dxilc_format format;
} Formatting;

static void format_diagnostics(Call *call, void *data) {
    const Formatting *formatting = data;
    call->output = bytes_of_str(diagnostics_format(&call->job.arena, formatting->from, formatting->format));
}

dxilc_status dxilc_format_diagnostics(const dxilc_result *from, dxilc_format format, dxilc_result **result) {
    if (!from) {
        *result = NULL;
        return DXILC_NO_MEMORY;
    }
    const Allocator *allocator = &((const Result *)from)->report.allocator;
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.allocator = (dxilc_allocator){allocator->allocate, allocator->release, allocator->user};
    return call_run(NULL, 0, &options, format_diagnostics, &(Formatting){from, format}, result);
}

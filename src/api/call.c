#include "api/call.h"

#include "api/link.h"
#include "api/options.h"
#include "api/result.h"

_Static_assert((int)JOB_BAD_INPUT == DXILC_BAD_INPUT && (int)JOB_BAD_OPTIONS == DXILC_BAD_OPTIONS &&
                   (int)JOB_UNSUPPORTED == DXILC_UNSUPPORTED && (int)JOB_INTERNAL_FAULT == DXILC_INTERNAL_FAULT &&
                   (int)JOB_NO_MEMORY == DXILC_NO_MEMORY,
               "a job's status is the public one");

enum { MEMORY_PER_INPUT_BYTE = 16 }; /* what typical shaders take at least */

typedef struct {
    Call call;
    const dxilc_options *given; /* unchecked */
    CallWork *work;
    void *data;
} Request;

static void check_and_work(Job *job, void *data) {
    Request *request = data;
    Call *call = &request->call;
    if (request->given) options_check(job, request->given);
    if (call->input.size && !call->input.data) job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "the input is NULL");
    if (call->input.size > MAX_INPUT_SIZE)
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the input is larger than the limit of 256 MiB");
    call_read_option_containers(call);
    call->language = dxilc_language_of(call->input.data, call->input.size);
    request->work(call, request->data);
}

/* Options that cannot be read give way to the defaults, until options_check refuses them. */
static void use_options(Call *call, const dxilc_options *given) {
    static const dxilc_options defaults = DXILC_DEFAULT_OPTIONS;
    call->options = given && options_are_readable(given) ? given : &defaults;
    call->source_name = call->options->source_name;
}

dxilc_status call_conclude(Call *call, dxilc_result **result) {
    JobStatus status = call->job.status;
    *result = status == JOB_NO_MEMORY ? NULL : result_from_call(call);
    if (*result && status == JOB_OK && call->heir)
        *call->heir = call->job.arena;
    else
        arena_release(&call->job.arena);
    return *result ? (dxilc_status)status : DXILC_NO_MEMORY;
}

dxilc_status call_run(const void *input, size_t size, const dxilc_options *options, CallWork *work, void *data,
                      dxilc_result **result) {
    Request request = {.given = options, .work = work, .data = data};
    Call *call = &request.call;
    use_options(call, options);
    call->input = (Bytes){size ? input : "", size};
    const dxilc_allocator *allocator = &call->options->allocator;
    call->job.arena.allocator = (Allocator){allocator->allocate, allocator->release, allocator->user};
    call->job.arena.expected = MEMORY_PER_INPUT_BYTE * MIN(size, (size_t)MAX_INPUT_SIZE / MEMORY_PER_INPUT_BYTE);
    job_run(&call->job, check_and_work, &request);
    return call_conclude(call, result);
}

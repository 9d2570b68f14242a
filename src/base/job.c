#include "base/job.h"

#include <fenv.h>

enum { JOB_ABANDONED = ARENA_PAST_LIMIT + 1 };

/* The arena is full, so the report takes the place that job_run kept for it. */
static void report_memory_limit(Job *job) {
    static const Diagnostic past_limit = {.message = "this input needs more than the limit of 768 MiB of memory"};
    job->status = JOB_BAD_INPUT;
    if (job->diagnostics.count < job->diagnostics.capacity) job->diagnostics.count++;
    if (job->diagnostics.count) VEC_LAST(&job->diagnostics) = past_limit;
}

static void run_guarded(Job *job, void (*work)(Job *job, void *data), void *data) {
    switch (setjmp(job->exit)) {
    case 0:
        VEC_RESERVE(&job->arena, &job->diagnostics, 1u);
        work(job, data);
        break;
    case ARENA_EXHAUSTED: job->status = JOB_NO_MEMORY; break;
    case ARENA_PAST_LIMIT: report_memory_limit(job); break;
    default: break;
    }
}

JobStatus job_run(Job *job, void (*work)(Job *job, void *data), void *data) {
    jmp_buf outer_exit;
    memcpy(outer_exit, job->exit, sizeof outer_exit);
    job->arena.on_exhaustion = &job->exit;
    /* Games often flush denormals or trap on floats, and folding must not depend on that. */
    fenv_t callers;
    (void)fegetenv(&callers);
    (void)fesetenv(FE_DFL_ENV);
    run_guarded(job, work, data);
    (void)fesetenv(&callers);
    memcpy(job->exit, outer_exit, sizeof outer_exit);
    return job->status;
}

void job_abandon(Job *job, JobStatus status) {
    job->status = status;
    longjmp(job->exit, JOB_ABANDONED);
}

void job_require_no_errors(Job *job) {
    if (job->status != JOB_OK) job_abandon(job, job->status);
}

void diag_vreport(Job *job, Severity severity, const char *rule, Span span, const char *format, va_list args) {
    if (severity == SEVERITY_ERROR) {
        if (job->status == JOB_OK) job->status = JOB_BAD_INPUT;
        if (++job->error_count > MAX_ERRORS) job_abandon(job, job->status);
    }
    if (severity != SEVERITY_NOTE)
        job->dropping = severity != SEVERITY_ERROR && job->diagnostics.count >= MAX_DIAGNOSTICS;
    if (job->dropping) return;
    Diagnostic diagnostic = {severity, span, str_vformat(&job->arena, format, args).data, NULL, rule};
    VEC_PUSH(&job->arena, &job->diagnostics, diagnostic);
}

#define REPORT_VARIADIC(severity)                          \
    va_list args;                                          \
    va_start(args, format);                                \
    diag_vreport(job, severity, NULL, span, format, args); \
    va_end(args)

void diag_error(Job *job, Span span, const char *format, ...) { REPORT_VARIADIC(SEVERITY_ERROR); }
void diag_warning(Job *job, Span span, const char *format, ...) { REPORT_VARIADIC(SEVERITY_WARNING); }
void diag_note(Job *job, Span span, const char *format, ...) { REPORT_VARIADIC(SEVERITY_NOTE); }

void job_fail(Job *job, JobStatus status, Span span, const char *format, ...) {
    REPORT_VARIADIC(SEVERITY_ERROR);
    job_abandon(job, status);
}

void diag_help(Job *job, const char *format, ...) {
    if (job->dropping || !job->diagnostics.count) return;
    va_list args;
    va_start(args, format);
    VEC_LAST(&job->diagnostics).help = str_vformat(&job->arena, format, args).data;
    va_end(args);
}

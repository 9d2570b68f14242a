/* One call into the library: its memory, its diagnostics, and the one way out when it cannot go on. */
#ifndef DXILC_BASE_JOB_H
#define DXILC_BASE_JOB_H

#include "base/str.h"
#include "base/vec.h"

/* Byte offsets into the input, text or binary. {0, 0} is no place. Lines are counted only when printing. */
typedef struct {
    uint32_t start, end;
} Span;

#define NO_SPAN ((Span){0, 0})

typedef enum {
    JOB_OK,
    JOB_BAD_INPUT, /* wrong, or past a documented limit */
    JOB_BAD_OPTIONS,
    JOB_UNSUPPORTED, /* the input is right but needs something that dxilc or Direct3D 12 lacks */
    JOB_INTERNAL_FAULT,
    JOB_NO_MEMORY,
} JobStatus;

/* A note belongs to the nearest diagnostic before it that is not a note. */
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_INFO, SEVERITY_NOTE } Severity;

typedef struct {
    Severity severity;
    Span span;
    const char *message;
    const char *help; /* how to mend it, or NULL */
    const char *rule; /* a static name such as "Instr.NoUDivByZero" or "derivative_uniformity", or NULL */
} Diagnostic;

enum { MAX_ERRORS = 100, MAX_DIAGNOSTICS = 1000 };

/* All zero, apart from `arena.allocator`, is a fresh job. Release it with arena_release. */
typedef struct {
    Arena arena;
    VEC(Diagnostic) diagnostics;
    uint32_t error_count;
    bool dropping; /* the last diagnostic was past MAX_DIAGNOSTICS, so its notes and help go too */
    JobStatus status;
    jmp_buf exit;
} Job;

/* Runs `work` in the default floating-point environment, and returns the job's status. Calls may nest. */
JobStatus job_run(Job *job, void (*work)(Job *job, void *data), void *data);

/* Reports an error and leaves the innermost job_run. */
_Noreturn void job_fail(Job *job, JobStatus status, Span span, const char *format, ...) PRINTF_LIKE(4);

/* Leaves the innermost job_run, after the errors have been reported. */
_Noreturn void job_abandon(Job *job, JobStatus status);

/* Abandons the job if it has errors. */
void job_require_no_errors(Job *job);

/* An error makes the status JOB_BAD_INPUT, and the work goes on. One more than MAX_ERRORS abandons the job. */
void diag_error(Job *job, Span span, const char *format, ...) PRINTF_LIKE(3);
void diag_warning(Job *job, Span span, const char *format, ...) PRINTF_LIKE(3);
void diag_note(Job *job, Span span, const char *format, ...) PRINTF_LIKE(3);
void diag_vreport(Job *job, Severity severity, const char *rule, Span span, const char *format, va_list args);

/* Tells how to mend the last diagnostic. */
void diag_help(Job *job, const char *format, ...) PRINTF_LIKE(2);

#endif

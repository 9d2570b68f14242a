/* For cmocka tests that need a job: TEST_IN_JOB(f) runs `void f(Job *job)`, which must not fail the job. */
#ifndef DXILC_TESTS_IN_JOB_H
#define DXILC_TESTS_IN_JOB_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/job.h"

typedef struct {
    void (*body)(Job *job);
} TestInJob;

static void run_test_body(Job *job, void *test) { ((TestInJob *)test)->body(job); }

static void run_test_in_job(void **state) {
    Job job = {0};
    if (job_run(&job, run_test_body, *state) != JOB_OK) fail_msg("%s", job.diagnostics.items[0].message);
    arena_release(&job.arena);
}

#define TEST_IN_JOB(function)                                                                       \
    {                                                                                               \
        .name = #function, .test_func = run_test_in_job, .initial_state = &(TestInJob) { function } \
    }

#endif

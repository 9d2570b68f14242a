/* What every public function shares: checked options, a job, and a result made from what the job leaves. */
#ifndef DXILC_API_CALL_H
#define DXILC_API_CALL_H

#include "base/job.h"
#include "dxilc/dxilc.h"

#define MAX_INPUT_SIZE ((size_t)256 << 20)

typedef struct {
    Job job;
    const dxilc_options *options; /* never NULL; every field is there and in range */

    /* What spans refer to. The work changes these when it reports on another input. */
    Bytes input;
    dxilc_language language;
    const char *source_name;

    /* DXIL rules that the input's language has too, so that breaking one is the input's fault. NULL ends the list. */
    const char *const *source_rules;

    const struct LinkedStage *next_stage; /* the one in the options, with which the output must link; or NULL */

    /* The work sets those that it has. They count only if the job succeeds. */
    Bytes output;                              /* copied into the result */
    const struct dxilc_reflection *reflection; /* in the job's arena, which the result then keeps */
    Arena *heir;                               /* takes over the job's arena, which is otherwise released */
} Call;

typedef void CallWork(Call *call, void *data);

/* Does a whole public call: `work` may fail the job at any point. */
dxilc_status call_run(const void *input, size_t size, const dxilc_options *options, CallWork *work, void *data,
                      dxilc_result **result);

/* The end of call_run, for a call that spans several public functions. It releases the job's arena, or hands it to its
 * heir. */
dxilc_status call_conclude(Call *call, dxilc_result **result);

/* Tells a profiling caller that a phase has ended. */
static inline void call_phase_done(const Call *call, const char *phase) {
    if (call->options->phase_done) call->options->phase_done(call->options->phase_user, phase);
}

static inline Bytes bytes_of_str(Str text) { return (Bytes){(const uint8_t *)text.data, text.size}; }

#endif

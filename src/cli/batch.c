/* compile --out-dir: every entry point of every input, on all cores. A failure does not stop the others. */
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/out_dir.h"
#include "cli/platform.h"
#include "cli/results.h"
#include "cli/stopwatch.h"

#include <stdlib.h>

enum { MOST_FAILURES_LISTED = 20 };

typedef ExitStatus Step(void *data, size_t index);

typedef struct {
    Step *step;
    void *data;
    size_t count, next;
    ExitStatus status;
} Loop;

static void take_steps(void *data) {
    Loop *loop = data;
    for (ExitStatus status = EXIT_DONE;;) {
        lock();
        loop->status = worse(loop->status, status);
        size_t index = loop->next++;
        unlock();
        if (index >= loop->count) return;
        status = loop->step(loop->data, index);
    }
}

static ExitStatus for_each_in_parallel(uint32_t threads, size_t count, Step *step, void *data) {
    Loop loop = {.step = step, .data = data, .count = count};
    run_on_threads(count < threads ? (uint32_t)count : threads, (ThreadWork){take_steps, &loop});
    return loop.status;
}

typedef struct {
    const Settings *settings;
    Targets targets;
    bool is_last_round;
} Input;

static ExitStatus compile_target(void *data, size_t index) {
    const Input *input = data;
    const Target *target = &input->targets.items[index];
    dxilc_options options = options_for_target(input->settings, target);
    dxilc_result *result;
    stopwatch_resume(&options);
    dxilc_module_compile(target->module, &options, &result);
    if (input->is_last_round) return deliver_target(input->settings, target, result);
    dxilc_result_free(result);
    return EXIT_DONE;
}

static ExitStatus compile_input_once(const Settings *settings, const char *path, bool is_last_round) {
    Input input = {.settings = settings, .is_last_round = is_last_round};
    dxilc_module *module;
    ExitStatus status = load_targets(settings, path, is_last_round, &module, &input.targets);
    uint32_t threads = settings->inputs.count == 1 ? settings->jobs : 1; /* otherwise each input has a thread */
    status = worse(status, for_each_in_parallel(threads, input.targets.count, compile_target, &input));
    free(input.targets.items);
    dxilc_module_free(module);
    return status;
}

typedef struct {
    const Settings *settings;
    ExitStatus *statuses; /* of each input */
    size_t done, failed;
} Batch;

static ExitStatus compile_input(void *data, size_t index) {
    Batch *batch = data;
    const Settings *settings = batch->settings;
    ExitStatus status = EXIT_DONE;
    for (uint32_t left = settings->repeat; left && status == EXIT_DONE; left--)
        status = compile_input_once(settings, settings->inputs.items[index], left == 1);
    lock();
    batch->statuses[index] = status;
    batch->failed += status != EXIT_DONE;
    size_t done = ++batch->done;
    unlock();
    print_progress(done, settings->inputs.count);
    return status;
}

static void print_summary(const Batch *batch) {
    const TextList *inputs = &batch->settings->inputs;
    size_t listed = 0;
    for (size_t i = 0; i < inputs->count && listed < MOST_FAILURES_LISTED; i++) {
        if (batch->statuses[i] == EXIT_DONE) continue;
        complain("failed: %s", name_of_input(inputs->items[i]));
        listed++;
    }
    complain("%zu of %zu files failed", batch->failed, inputs->count);
}

ExitStatus compile_batch(const Settings *settings) {
    size_t count = settings->inputs.count;
    if (prepare_out_dir(settings) != EXIT_DONE) return EXIT_BAD_USAGE;
    Batch batch = {.settings = settings, .statuses = reallocate(NULL, count * sizeof(ExitStatus))};
    ExitStatus status = for_each_in_parallel(settings->jobs, count, compile_input, &batch);
    print_progress(count, count);
    if (status == EXIT_DONE) status = report_missing_entry_points(settings);
    if (batch.failed && count > 1 && settings->messages != MESSAGES_JSON) print_summary(&batch);
    free(batch.statuses);
    return status;
}

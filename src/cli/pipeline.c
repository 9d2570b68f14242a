/* compile --pipeline: the selected entry points of all the inputs, as the stages of one pipeline. */
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/out_dir.h"
#include "cli/results.h"
#include "cli/stopwatch.h"

#include <stdlib.h>

enum { MAX_STAGES = 5 };

static int compare_stages(const void *a, const void *b) {
    static const int turn[DXILC_STAGE_COUNT] = {
        [DXILC_STAGE_AMPLIFICATION] = 1, [DXILC_STAGE_MESH] = 2,     [DXILC_STAGE_VERTEX] = 3, [DXILC_STAGE_HULL] = 4,
        [DXILC_STAGE_DOMAIN] = 5,        [DXILC_STAGE_GEOMETRY] = 6, [DXILC_STAGE_PIXEL] = 7,
    };
    return turn[((const Target *)a)->entry.stage] - turn[((const Target *)b)->entry.stage];
}

/* Stages that belong together are written only if all of them compile. */
static ExitStatus compile_stages(const Settings *settings, Targets targets, bool is_last_round) {
    if (targets.count > MAX_STAGES)
        return complain("%zu entry points are not one pipeline: choose with -E", targets.count);
    if (targets.count > 1) qsort(targets.items, targets.count, sizeof *targets.items, compare_stages);
    dxilc_options options[MAX_STAGES];
    dxilc_pipeline_stage stages[MAX_STAGES] = {{0}};
    dxilc_result *results[MAX_STAGES];
    for (size_t i = 0; i < targets.count; i++) {
        options[i] = options_for_target(settings, &targets.items[i]);
        stages[i] = (dxilc_pipeline_stage){targets.items[i].module, &options[i]};
    }
    stopwatch_resume(&settings->options);
    dxilc_status outcome = dxilc_compile_pipeline(stages, targets.count, results);
    ExitStatus status = outcome == DXILC_NO_MEMORY ? report_result(settings, NULL) : EXIT_DONE;
    for (size_t i = 0; i < targets.count; i++) {
        if (outcome == DXILC_OK && is_last_round)
            status = worse(status, deliver_target(settings, &targets.items[i], results[i]));
        else if (outcome != DXILC_OK && results[i])
            status = worse(status, report_and_free(settings, results[i]));
        else
            dxilc_result_free(results[i]);
    }
    return status;
}

static ExitStatus compile_pipeline_once(const Settings *settings, bool is_last_round) {
    dxilc_module *modules[MAX_STAGES] = {0};
    Targets targets = {0};
    ExitStatus status = EXIT_DONE;
    for (size_t i = 0; i < settings->inputs.count; i++)
        status = worse(status, load_targets(settings, settings->inputs.items[i], is_last_round, &modules[i], &targets));
    if (status == EXIT_DONE) status = report_missing_entry_points(settings);
    if (status == EXIT_DONE) status = compile_stages(settings, targets, is_last_round);
    for (size_t i = 0; i < settings->inputs.count; i++) dxilc_module_free(modules[i]);
    free(targets.items);
    return status;
}

ExitStatus compile_pipeline(const Settings *settings) {
    if (settings->inputs.count > MAX_STAGES) refuse("a pipeline has at most %d stages", MAX_STAGES);
    ExitStatus status = prepare_out_dir(settings);
    for (uint32_t left = settings->repeat; left && status == EXIT_DONE; left--)
        status = compile_pipeline_once(settings, left == 1);
    return status;
}

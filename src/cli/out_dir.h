/* What the two ways of filling --out-dir share: reading modules, choosing entry points and naming their files. */
#ifndef DXILC_CLI_OUT_DIR_H
#define DXILC_CLI_OUT_DIR_H

#include "cli/settings.h"

/* One entry point to compile. */
typedef struct {
    const char *input;
    const dxilc_module *module;
    dxilc_entry_point entry;
    bool shares_name; /* with another stage's entry point, so its file is also named for the stage */
} Target;

typedef struct {
    Target *items;
    size_t count;
} Targets;

/* Creates the folder, and keeps outputs from replacing the inputs that lie in it. Call it first. */
ExitStatus prepare_out_dir(const Settings *settings);

/* Parses the input, and adds its entry points that the settings select. Free the module, which is NULL on failure. Only
 * errors are reported unless `is_last_round`. */
ExitStatus load_targets(const Settings *settings, const char *path, bool is_last_round, dxilc_module **module,
                        Targets *targets);

/* Once every input is loaded: names each -E that none of them has. */
ExitStatus report_missing_entry_points(const Settings *settings);

dxilc_options options_for_target(const Settings *settings, const Target *target);

/* Delivers the result to the target's file, unless an earlier target of this run has that file. */
ExitStatus deliver_target(const Settings *settings, const Target *target, dxilc_result *result);

#endif

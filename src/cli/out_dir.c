#include "cli/out_dir.h"

#include "cli/claims.h"
#include "cli/files.h"
#include "cli/platform.h"
#include "cli/results.h"
#include "cli/stopwatch.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool *is_entry_point_found; /* for each -E, in any input */

/* A container's one entry point has no name, and answers to any. */
static bool select_entry_point(const Settings *settings, dxilc_entry_point entry) {
    if (settings->options.stage && settings->options.stage != entry.stage) return false;
    bool is_selected = !settings->entry_points.count;
    lock();
    for (size_t i = 0; i < settings->entry_points.count; i++)
        if (!*entry.name || !strcmp(settings->entry_points.items[i], entry.name))
            is_selected = is_entry_point_found[i] = true;
    unlock();
    return is_selected;
}

ExitStatus report_missing_entry_points(const Settings *settings) {
    ExitStatus status = EXIT_DONE;
    for (size_t i = 0; i < settings->entry_points.count; i++) {
        if (is_entry_point_found[i]) continue;
        complain("there is no entry point named '%s'", settings->entry_points.items[i]);
        status = EXIT_BAD_INPUT;
    }
    return status;
}

static int compare_names(const void *a, const void *b) {
    const dxilc_entry_point *x = &((const Target *)a)->entry, *y = &((const Target *)b)->entry;
    int order = strcmp(x->name, y->name);
    return order ? order : (int)x->stage - (int)y->stage;
}

static void mark_shared_names(Target *targets, size_t count) {
    qsort(targets, count, sizeof *targets, compare_names);
    for (size_t i = 1; i < count; i++)
        if (!strcmp(targets[i - 1].entry.name, targets[i].entry.name))
            targets[i - 1].shares_name = targets[i].shares_name = true;
}

static ExitStatus select_targets(const Settings *settings, const char *path, const dxilc_module *module,
                                 Targets *targets) {
    size_t count, first = targets->count;
    const dxilc_entry_point *entries = dxilc_module_entry_points(module, &count);
    for (size_t i = 0; i < count; i++)
        if (select_entry_point(settings, entries[i]))
            APPEND(Target, targets->items, targets->count, (Target){path, module, entries[i], false});
    if (targets->count > first) {
        mark_shared_names(targets->items + first, targets->count - first);
        return EXIT_DONE;
    }
    dxilc_options options = options_for_input(settings, path);
    dxilc_result *why_none;
    dxilc_module_check(module, &options, &why_none);
    return report_and_free(settings, why_none);
}

ExitStatus load_targets(const Settings *settings, const char *path, bool is_last_round, dxilc_module **module,
                        Targets *targets) {
    *module = NULL;
    dxilc_bytes input = read_file(path);
    if (!input.data) return EXIT_BAD_USAGE;
    dxilc_options options = options_for_input(settings, path);
    dxilc_result *result;
    stopwatch_resume(&options);
    dxilc_parse(input.data, input.size, &options, module, &result);
    free_file(input);
    ExitStatus status = is_last_round || !*module ? report_result(settings, result) : EXIT_DONE;
    dxilc_result_free(result);
    return *module ? select_targets(settings, path, *module, targets) : status;
}

dxilc_options options_for_target(const Settings *settings, const Target *target) {
    dxilc_options options = settings->options;
    options.entry_point = target->entry.name;
    options.stage = target->entry.stage;
    return options;
}

static char *path_for(const Settings *settings, const Target *target) {
    static const char extensions[][8] = {
        [FORM_CONTAINER] = "dxil", [FORM_BITCODE] = "bc", [FORM_TEXT] = "ll", [FORM_HEADER] = "h"};
    /* SPIR-V allows any text as a name, and it must not lead out of the folder. */
    char *entry = format_text("%s", target->entry.name);
    for (char *c = entry; *c; c++)
        if ((unsigned char)*c < 0x80 && !isalnum((unsigned char)*c)) *c = '_';
    char *stem = stem_of(target->input);
    const char *stage = target->shares_name ? dxilc_stage_name(target->entry.stage) : "";
    char *path = format_text("%s/%s%s%s%s%s.%s", settings->out_dir, stem, *entry ? "." : "", entry, *stage ? "." : "",
                             stage, extensions[settings->form]);
    free(stem);
    free(entry);
    return path;
}

ExitStatus prepare_out_dir(const Settings *settings) {
    size_t size = settings->entry_points.count * sizeof *is_entry_point_found;
    is_entry_point_found = memset(reallocate(is_entry_point_found, size), 0, size);
    for (size_t i = 0; i < settings->inputs.count; i++) {
        const char *input = settings->inputs.items[i];
        char *path = format_text("%s/%s", settings->out_dir, file_name_of(input));
        if (is_same_file(path, input)) claim(path, input);
        free(path);
    }
    return create_directory(settings->out_dir);
}

ExitStatus deliver_target(const Settings *settings, const Target *target, dxilc_result *result) {
    char *path = path_for(settings, target);
    const char *owner = claim(path, target->input);
    ExitStatus status = EXIT_DONE;
    if (is_same_file(path, target->input) || (owner && is_same_file(path, owner)) ||
        is_among_files(path, &settings->flag_files))
        status = complain("the output '%s' would replace an input", path);
    else if (owner)
        status = complain("'%s' and '%s' would both be written to '%s'", owner, target->input, path);
    if (status == EXIT_DONE)
        status = deliver(settings, result, path);
    else
        dxilc_result_free(result);
    free(path);
    return status;
}

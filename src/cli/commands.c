/* The commands that take one input at a time. */
#include "cli/commands.h"

#include "cli/files.h"
#include "cli/platform.h"
#include "cli/results.h"
#include "cli/stopwatch.h"
#include "dxilc/pipeline.h"
#include "dxilc/reflect.h"

#include <string.h>

typedef dxilc_status LibraryCall(const void *input, size_t size, const dxilc_options *options, dxilc_result **result);

/* Passes the file through the call. The result goes to `output`, or nowhere if that is NULL. */
static ExitStatus process(const Settings *settings, LibraryCall *call, const char *path, const char *output) {
    dxilc_bytes input = read_file(path);
    if (!input.data) return EXIT_BAD_USAGE;
    dxilc_options options = options_for_input(settings, path);
    dxilc_result *result = NULL;
    for (uint32_t round = 0; round < settings->repeat; round++) {
        dxilc_result_free(result);
        stopwatch_resume(&options);
        if (call(input.data, input.size, &options, &result) != DXILC_OK) break;
    }
    free_file(input);
    return output ? deliver(settings, result, output) : report_and_free(settings, result);
}

static void require_one_entry_point(const Settings *settings) {
    if (settings->entry_points.count > 1) refuse("several entry points need 'compile --out-dir'");
}

ExitStatus run_compile(const Settings *settings) {
    if (settings->out_dir && settings->output) refuse("give -o or --out-dir, not both");
    if (settings->out_dir && settings->symbol) refuse("--symbol names one array, so it does not go with --out-dir");
    if (settings->symbol && settings->form != FORM_HEADER) refuse("--symbol needs --format header");
    if (settings->out_dir)
        return settings->modes & MODE_PIPELINE ? compile_pipeline(settings) : compile_batch(settings);
    if (settings->inputs.count > 1 || settings->modes & MODE_PIPELINE) refuse("several outputs need --out-dir");
    require_one_entry_point(settings);
    bool is_binary = settings->form == FORM_CONTAINER || settings->form == FORM_BITCODE;
    return process(settings, dxilc_compile, settings->inputs.items[0], single_output(settings, is_binary));
}

static ExitStatus check_entry_point(const Settings *settings, const dxilc_module *module,
                                    const dxilc_options *options) {
    dxilc_result *result;
    dxilc_module_check(module, options, &result);
    return report_and_free(settings, result);
}

/* Only WGSL is judged whole when it is parsed. The other languages show their faults when they are compiled. */
static ExitStatus check_all_entry_points(const Settings *settings, const dxilc_module *module, dxilc_options options) {
    size_t count;
    const dxilc_entry_point *entries = dxilc_module_entry_points(module, &count);
    ExitStatus status = count ? EXIT_DONE : check_entry_point(settings, module, &options);
    for (size_t i = 0; i < count; i++) {
        options.entry_point = entries[i].name;
        options.stage = entries[i].stage;
        status = worse(status, check_entry_point(settings, module, &options));
    }
    return status;
}

ExitStatus run_check(const Settings *settings) {
    require_one_entry_point(settings);
    const char *path = settings->inputs.items[0];
    dxilc_bytes input = read_file(path);
    if (!input.data) return EXIT_BAD_USAGE;
    dxilc_options options = options_for_input(settings, path);
    dxilc_module *module;
    dxilc_result *result;
    dxilc_parse(input.data, input.size, &options, &module, &result);
    bool is_wgsl = dxilc_language_of(input.data, input.size) == DXILC_LANGUAGE_WGSL;
    bool has_byte_order_mark = input.size >= 3 && !memcmp(input.data, "\xEF\xBB\xBF", 3);
    free_file(input);
    ExitStatus status = report_and_free(settings, result);
    if (status == EXIT_DONE && has_byte_order_mark) {
        complain("%s starts with a byte-order mark, which WebGPU refuses, though 'dxilc compile' ignores it", path);
        status = EXIT_BAD_INPUT;
    }
    if (status == EXIT_DONE && (options.entry_point || options.stage))
        status = check_entry_point(settings, module, &options);
    else if (status == EXIT_DONE && !is_wgsl)
        status = check_all_entry_points(settings, module, options);
    dxilc_module_free(module);
    return status;
}

ExitStatus run_validate(const Settings *settings) {
    ExitStatus status = EXIT_DONE;
    for (size_t i = 0; i < settings->inputs.count; i++)
        status = worse(status, process(settings, dxilc_validate, settings->inputs.items[i], NULL));
    return status;
}

ExitStatus run_disasm(const Settings *settings) {
    return process(settings, dxilc_disassemble, settings->inputs.items[0], single_output(settings, false));
}

ExitStatus run_reflect(const Settings *settings) {
    require_one_entry_point(settings);
    const char *path = settings->inputs.items[0], *output = single_output(settings, false);
    dxilc_bytes input = read_file(path);
    if (!input.data) return EXIT_BAD_USAGE;
    dxilc_options options = options_for_input(settings, path);
    dxilc_result *result, *json = NULL;
    if (dxilc_reflect(input.data, input.size, &options, &result) == DXILC_OK)
        dxilc_reflection_to_json(result->reflection, &options, &json);
    free_file(input);
    ExitStatus status = report_and_free(settings, result);
    return status == EXIT_DONE ? deliver(settings, json, output) : status;
}

/* Without -o, or with the input's own name, a container is changed in place. */
static const char *output_or_input(const Settings *settings) {
    const char *input = settings->inputs.items[0];
    bool in_place = settings->output ? is_same_file(settings->output, input) : !is_standard_stream(input);
    return in_place ? input : single_output(settings, true);
}

ExitStatus run_sign(const Settings *settings) {
    return process(settings, dxilc_sign, settings->inputs.items[0], output_or_input(settings));
}

ExitStatus run_specialize(const Settings *settings) {
    return process(settings, dxilc_specialize, settings->inputs.items[0], output_or_input(settings));
}

#include "cli/results.h"

#include "cli/c_header.h"
#include "cli/files.h"
#include "cli/platform.h"

#include <stdlib.h>
#include <string.h>

static dxilc_format message_format(MessageStyle style) {
    if (style == MESSAGES_JSON) return DXILC_FORMAT_JSON;
    const char *no_color = getenv("NO_COLOR");
    bool suits_color = is_terminal(stderr) && !(no_color && *no_color);
    return style == MESSAGES_COLOR || (style == MESSAGES_AUTO && suits_color) ? DXILC_FORMAT_COLOR : DXILC_FORMAT_TEXT;
}

ExitStatus report_result(const Settings *settings, const dxilc_result *result) {
    if (!result) {
        complain("out of memory");
        return EXIT_CANNOT;
    }
    if (result->diagnostic_count) {
        dxilc_result *text;
        dxilc_status status = dxilc_format_diagnostics(result, message_format(settings->messages), &text);
        print_message(status == DXILC_OK ? (const char *)text->data : result->messages);
        dxilc_result_free(text);
    }
    switch (result->status) {
    case DXILC_OK: return EXIT_DONE;
    case DXILC_BAD_INPUT: return EXIT_BAD_INPUT;
    case DXILC_BAD_OPTIONS: return EXIT_BAD_USAGE;
    default: return EXIT_CANNOT;
    }
}

ExitStatus report_and_free(const Settings *settings, dxilc_result *result) {
    ExitStatus status = report_result(settings, result);
    dxilc_result_free(result);
    return status;
}

static ExitStatus write_header(const Settings *settings, const dxilc_result *result, const char *path) {
    char *stem = stem_of(is_standard_stream(path) ? result->source_name : path);
    char *header = c_header(settings->symbol ? settings->symbol : stem, result->data, result->size);
    ExitStatus status = write_file(path, header, strlen(header));
    free(header);
    free(stem);
    return status;
}

ExitStatus deliver(const Settings *settings, dxilc_result *result, const char *path) {
    ExitStatus status = report_result(settings, result);
    if (status == EXIT_DONE && settings->form == FORM_HEADER)
        status = write_header(settings, result, path);
    else if (status == EXIT_DONE)
        status = write_file(path, result->data, result->size);
    dxilc_result_free(result);
    return status;
}

dxilc_options options_for_input(const Settings *settings, const char *path) {
    dxilc_options options = settings->options;
    options.source_name = name_of_input(path);
    if (settings->entry_points.count) options.entry_point = settings->entry_points.items[0];
    return options;
}

bool is_among_files(const char *path, const TextList *files) {
    for (size_t i = 0; i < files->count; i++)
        if (is_same_file(path, files->items[i])) return true;
    return false;
}

const char *single_output(const Settings *settings, bool is_binary) {
    const char *path = settings->output ? settings->output : "-";
    if (!is_standard_stream(path)) {
        if (is_among_files(path, &settings->inputs) || is_among_files(path, &settings->flag_files))
            refuse("the output '%s' would replace an input", path);
    } else if (is_binary && is_terminal(stdout)) {
        refuse("the output is binary, so it is not written to a terminal: name a file with -o");
    }
    return path;
}

/* What the command line does with a result of the library. */
#ifndef DXILC_CLI_RESULTS_H
#define DXILC_CLI_RESULTS_H

#include "cli/settings.h"

/* Prints the diagnostics. A NULL result means that memory ran out. */
ExitStatus report_result(const Settings *settings, const dxilc_result *result);

/* The same, and frees the result. */
ExitStatus report_and_free(const Settings *settings, dxilc_result *result);

/* Reports the result, writes a successful one to `path` in the settings' form, and frees it. */
ExitStatus deliver(const Settings *settings, dxilc_result *result, const char *path);

/* The settings' options, with the input's name and the one entry point named, if any. */
dxilc_options options_for_input(const Settings *settings, const char *path);

bool is_among_files(const char *path, const TextList *files);

/* Where the one output goes. Refuses binary output to a terminal, and any that would replace a source. */
const char *single_output(const Settings *settings, bool is_binary);

#endif

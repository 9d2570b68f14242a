/* The commands that take several containers together. */
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/results.h"
#include "dxilc/pipeline.h"

#include <stdlib.h>

typedef dxilc_status LibraryCall(const dxilc_container *containers, size_t count, const dxilc_options *options,
                                 dxilc_result **result);

/* The result goes to `output`, or nowhere if that is NULL. */
static ExitStatus process_together(const Settings *settings, LibraryCall *call, const char *output) {
    size_t count = settings->inputs.count;
    dxilc_container *containers = reallocate(NULL, count * sizeof *containers);
    ExitStatus status = EXIT_DONE;
    for (size_t i = 0; i < count; i++) {
        dxilc_bytes file = read_file(settings->inputs.items[i]);
        containers[i] = (dxilc_container){name_of_input(settings->inputs.items[i]), file.data, file.size};
        if (!file.data) status = EXIT_BAD_USAGE;
    }
    if (status == EXIT_DONE) {
        dxilc_options options = settings->options;
        options.source_name = "dxilc";
        dxilc_result *result;
        call(containers, count, &options, &result);
        status = output ? deliver(settings, result, output) : report_and_free(settings, result);
    }
    for (size_t i = 0; i < count; i++) free((void *)containers[i].data);
    free(containers);
    return status;
}

ExitStatus run_link(const Settings *settings) { return process_together(settings, dxilc_link, NULL); }

ExitStatus run_root_signature(const Settings *settings) {
    return process_together(settings, dxilc_create_root_signature, single_output(settings, true));
}

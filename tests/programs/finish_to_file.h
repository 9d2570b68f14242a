/* The end of the programs that use the public builder. */
#ifndef DXILC_TESTS_FINISH_TO_FILE_H
#define DXILC_TESTS_FINISH_TO_FILE_H

#include "dxilc/builder.h"

#include <stdbool.h>
#include <stdio.h>

static bool finish_to_file(dxilc_builder *b, const char *path) {
    dxilc_result *result;
    FILE *file = dxilc_builder_finish(b, &result) == DXILC_OK ? fopen(path, "wb") : NULL;
    bool written = file && fwrite(result->data, result->size, 1, file);
    if (file && fclose(file)) written = false;
    if (!written) (void)fprintf(stderr, "%s was not written\n%s", path, result ? result->messages : "");
    dxilc_result_free(result);
    return written;
}

#endif

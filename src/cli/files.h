/* Reading and writing whole files. The path "-" is standard input or output. Failures are reported here. */
#ifndef DXILC_CLI_FILES_H
#define DXILC_CLI_FILES_H

#include "cli/support.h"
#include "dxilc/dxilc.h"

/* The data is NULL on failure. A zero byte follows it. */
dxilc_bytes read_file(const char *path);
void free_file(dxilc_bytes file);

ExitStatus write_file(const char *path, const void *data, size_t size);

/* With its parents. */
ExitStatus create_directory(const char *path);

bool is_standard_stream(const char *path);

/* What messages call an input. */
const char *name_of_input(const char *path);

/* The name of the file, without its folder. */
const char *file_name_of(const char *path);

/* The same, without its last extension. Free it. */
char *stem_of(const char *path);

#endif

/* Bytes as a C header. */
#ifndef DXILC_CLI_C_HEADER_H
#define DXILC_CLI_C_HEADER_H

#include "cli/support.h"

/* Text to free, that defines an array. Its name is `name`, with '_' for what an identifier cannot hold, and
 * after a word that C or C++ reserves. */
char *c_header(const char *name, const uint8_t *data, size_t size);

#endif

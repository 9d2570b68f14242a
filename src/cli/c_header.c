#include "cli/c_header.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_LINE = 16, MOST_CHARACTERS_PER_BYTE = sizeof "\n    0x00," - 1 };

/* Bytes past ASCII are spelt out, so that names which differ only in them stay apart. */
static char *identifier_from(const char *name) {
    char *identifier = reallocate(NULL, 2 * strlen(name) + 2), *end = identifier;
    if (!isalpha((unsigned char)*name) && *name != '_') *end++ = '_';
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        end += *c >= 0x80 ? snprintf(end, 3, "%02x", *c) : snprintf(end, 2, "%c", isalnum(*c) ? *c : '_');
    *end = 0;
    return identifier;
}

char *c_header(const char *name, const uint8_t *data, size_t size) {
    char *identifier = identifier_from(name);
    char *values = reallocate(NULL, size * MOST_CHARACTERS_PER_BYTE + 1), *end = values;
    *end = 0;
    for (size_t i = 0; i < size; i++)
        end += snprintf(end, MOST_CHARACTERS_PER_BYTE + 1, "%s 0x%02x,", i % BYTES_PER_LINE ? "" : "\n   ", data[i]);
    char *header =
        format_text("/* Written by dxilc. */\n#pragma once\n\nstatic const unsigned char %s[%zu] = {%s\n};\n",
                    identifier, size, values);
    free(values);
    free(identifier);
    return header;
}

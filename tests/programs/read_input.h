/* The start of the programs that take shaders as files. */
#ifndef DXILC_TESTS_READ_INPUT_H
#define DXILC_TESTS_READ_INPUT_H

#include "dxilc/dxilc.h"

#include <stdio.h>
#include <stdlib.h>

/* The bytes last until the next call. Exits if the file cannot be read whole. */
static dxilc_bytes read_input(const char *path) {
    static uint32_t words[4 << 20];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(words, 1, sizeof words, file) : 0;
    if (!file || !feof(file) || fclose(file)) {
        (void)fprintf(stderr, "%s cannot be read\n", path);
        exit(2);
    }
    return (dxilc_bytes){words, size};
}

#endif

/* The table of open overrides, which a container keeps in its PRIV part. docs/specialisation.md gives the format. */
#ifndef DXILC_SHADER_OPEN_OVERRIDES_H
#define DXILC_SHADER_OPEN_OVERRIDES_H

#include "bitcode/bitcode.h"
#include "shader/shader.h"

typedef struct {
    Override override; /* without `bits` and `words` */
    uint32_t sites[2]; /* each word's bit in the bitcode; 0 if the optimised shader does not read it */
} OpenOverride;

typedef VEC(OpenOverride) OpenOverrides;

Bytes open_overrides_write(const Shader *shader, const Bitcode *bitcode);

/* Whether a PRIV part holds such a table, and not something else of its author's. */
bool is_open_overrides(Bytes part);

/* Fails the job if the table is damaged, or does not fit bitcode of this size. */
OpenOverrides open_overrides_read(Job *job, Bytes part, size_t bitcode_size);

#endif

/* The table of open overrides, which a container keeps in its PRIV part. docs/pipelines.md gives the format. */
#ifndef DXILC_SHADER_OPEN_OVERRIDES_H
#define DXILC_SHADER_OPEN_OVERRIDES_H

#include "bitcode/bitcode.h"
#include "container/container.h"
#include "shader/shader.h"

typedef struct {
    Override override; /* without `words` */
    uint64_t sites[2]; /* each word's bit in the container; 0 if the optimised shader does not read it */
    uint32_t value_at; /* where the table keeps its value, in bytes from the container's start */
} OpenOverride;

typedef VEC(OpenOverride) OpenOverrides;

Bytes open_overrides_write(const Shader *shader, const Bitcode *bitcode);

/* None if the container has no such table. Fails the job if it is damaged. */
OpenOverrides open_overrides_read(Job *job, const Container *container);

/* Changes the bytes of the container that `open` was read from. It must then be signed again. */
void open_override_set(uint8_t *container, const OpenOverride *open, uint64_t bits);

/* "bool", "u32", "f16" and so on. */
const char *override_type_name(Arena *arena, const Override *override);

#endif

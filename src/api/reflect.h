/* A shader's declarations in their public form, in the job's arena. */
#ifndef DXILC_API_REFLECT_H
#define DXILC_API_REFLECT_H

#include "dxilc/reflect.h"
#include "shader/containers.h"

/* `container` is the one that was written from the shader, or that it was read from. */
const dxilc_reflection *reflect_shader(Shader *shader, Bytes container);

/* A container holds DXIL, or only a root signature. */
const dxilc_reflection *reflect_container(Job *job, Bytes container);

#endif

/* Root signatures as the public calls take and give them. */
#ifndef DXILC_API_ROOT_SIGNATURE_H
#define DXILC_API_ROOT_SIGNATURE_H

#include "api/call.h"
#include "dxilc/reflect.h"
#include "shader/containers.h"

bool holds_only_root_signature(const Container *container);

/* The contents of the options' root signature, which is a container or a bare part; none if they have none. */
Bytes root_signature_in_options(Call *call);

/* Reports what is wrong with the root signature itself, and what the shader needs and it lacks. */
void check_root_signature(Job *job, Bytes part, Shader *shader);

/* Gives a finished shader the root signature that the options ask for, or takes its own away. */
void apply_root_signature_options(Call *call, Shader *shader);

/* Sets the reflection's root slots. */
void reflect_root_signature(Job *job, Bytes part, dxilc_reflection *reflection);

#endif

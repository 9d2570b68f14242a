/* The DXIL rules. Each finding is an error of the job, with the rule's name in Diagnostic.rule; a note after it shows
 * the instruction, element or resource at fault. docs/validation.md lists the rules. */
#ifndef DXILC_VALIDATE_VALIDATE_H
#define DXILC_VALIDATE_VALIDATE_H

#include "shader/root_signature.h"
#include "shader/shader.h"

/* Each level includes the ones before it. */
typedef enum {
    VALIDATE_CONTAINER, /* the part directory and the headers of the parts */
    VALIDATE_BITCODE,   /* the module can be read, and obeys LLVM's rules */
    VALIDATE_FULL,      /* every DXIL rule, and the parts agree with the module */
} ValidationLevel;

/* Whether the container is valid. Input that cannot be read at all abandons the job instead of returning.
 * `check_hash` matters only at VALIDATE_FULL; signing turns it off. */
bool validate_container(Job *job, Bytes bytes, ValidationLevel level, bool check_hash);

/* The same at VALIDATE_FULL, for a caller that goes on to use what was read. NULL if the container is not valid. */
Shader *validate_and_read(Job *job, Bytes bytes, bool check_hash);

/* Whether a finished shader is valid. It takes the declarations from `shader`, not from the metadata, and leaves out
 * the rules about container parts. Findings go to the job of the shader's module, at the source span of the instruction
 * at fault, and make its status JOB_BAD_INPUT: a caller whose own front end built the shader changes that to
 * JOB_INTERNAL_FAULT. */
bool validate_shader(Shader *shader);

/* Whether a root signature is valid and, unless `shader` is NULL, binds all of the shader's resources. */
bool validate_root_signature(Job *job, const RootSignature *signature, const Shader *shader);

#endif

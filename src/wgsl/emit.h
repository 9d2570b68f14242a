/* From a checked WGSL module to the IR. */
#ifndef DXILC_WGSL_EMIT_H
#define DXILC_WGSL_EMIT_H

#include "shader/shader.h"
#include "wgsl/wgsl.h"

/* Limits once every call is inlined. docs/lowering.md lists them. */
enum {
    WGSL_MAX_INLINED_DEPTH = 1024,    /* of statements, expressions and calls inside one another */
    WGSL_MAX_INLINED_NODES = 1 << 22, /* statements and expressions */
};

/* The pipeline's entry point, optimised and ready for shader_finish, in the pipeline's job. */
Shader *wgsl_emit(const WgslPipeline *pipeline, const struct dxilc_options *options);

#endif

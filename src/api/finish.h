/* The end of every compile, whatever made the shader. */
#ifndef DXILC_API_FINISH_H
#define DXILC_API_FINISH_H

#include "api/call.h"
#include "shader/shader.h"

/* Takes an optimised shader to the call's output and reflection. The job fails with `when_invalid` if the shader breaks
 * a DXIL rule: JOB_INTERNAL_FAULT where a front end of ours made it. */
void call_finish_shader(Call *call, Shader *shader, JobStatus when_invalid);

/* Makes a container the call's output, in the form that the options ask for. */
void call_output_container(Call *call, Bytes container);

#endif

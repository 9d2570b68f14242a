/* Shader models 4.0 to 5.1: bytes to an immutable program, and that to IR or to FXC's listing.
 * Nothing assumes that a validator has run. The span of a diagnostic is the bytes at fault. */
#ifndef DXILC_DXBC_DXBC_H
#define DXILC_DXBC_DXBC_H

#include "ir/dx_ops.h"

typedef struct DxbcProgram DxbcProgram;
struct dxilc_dxbc_tokens;
struct dxilc_options;
struct Shader;

/* A program lives in the job's arena, holds its own copy of the input, and may be lowered by many threads at once. */
const DxbcProgram *dxbc_parse(Job *job, Bytes file);
const DxbcProgram *dxbc_parse_tokens(Job *job, const struct dxilc_dxbc_tokens *tokens);

Stage dxbc_stage(const DxbcProgram *program);

/* Gives a shader that is ready for the optimiser. */
struct Shader *dxbc_lower(Job *job, const DxbcProgram *program, const struct dxilc_options *options, bool reflecting);

/* Follows the optimiser, which may have found the row of a constant buffer that an index picks. */
void dxbc_settle_rows(struct Shader *shader);

Str dxbc_disassemble(Job *job, const DxbcProgram *program);

#endif

/* What follows from a module's instructions and declarations. shader_finish writes it down; the validator compares.
 * Calls of dx.op functions must have the right types. Ids, handles and the call graph may be anything. */
#ifndef DXILC_SHADER_DERIVE_H
#define DXILC_SHADER_DERIVE_H

#include "shader/shader.h"

/* What a function needs, with all that it calls. */
typedef struct {
    uint64_t flags;
    uint32_t stages; /* STAGE_BITs of those that may run it */
    uint32_t model;
} FunctionNeeds;

/* These are computed once, on first use. */
uint64_t shader_derived_flags(Shader *shader);
FunctionNeeds shader_function_needs(Shader *shader, const Function *function);

/* The entry that has this function, or NULL. This one looks at no instruction. */
Entry *shader_entry_of(Shader *shader, const Function *function);

/* Where one call of a dx.op function may run, given its overload and literal operands. */
FunctionNeeds operation_needs(const Shader *shader, const Inst *call);

bool barrier_requires_group(const Module *m, const Inst *barrier);
bool barrier_requires_node(const Module *m, const Inst *barrier);

/* Whether the operation's scalar operands, if it has any, are sure to have its result's type. */
static inline bool result_tells_all_types(Op op) {
    return op_has(op, OP_IS_BINARY) || op == OP_EXTRACTVALUE || op == OP_PHI;
}

/* Where the three texel offsets of a sample or load start, if they must be literals before model 6.7; else 0. */
unsigned offset_operand(DxOp op);

/* A mask of the axes on which a call samples or loads a texture at an offset that is not a literal. */
unsigned variable_offsets(const Module *m, const Inst *call);

#endif

/* The steps of shader_finish. */
#ifndef DXILC_SHADER_FINISH_H
#define DXILC_SHADER_FINISH_H

#include "shader/shader.h"

/* The calls whose form depends on the model. */
typedef struct {
    struct Place {
        Value call, previous; /* `previous` is the instruction before it in its block, or 0 */
    } * items;
    uint32_t count, capacity;
} Places;

typedef struct {
    Places handles, raw_accesses;
    bool derives_in_group; /* validators before 1.8 refuse that */
} Survey;

/* Walks every instruction once: marks the resources and signature columns in use, and notes the model that each needs.
 */
Survey survey_instructions(Shader *shader);

/* A call that reads or writes one scalar of a signature. Its first three operands are the element, row and column. */
typedef struct {
    SigKind kind; /* SIG_KIND_COUNT for any other dx.op call */
    bool writes;
} SignatureAccess;

static inline SignatureAccess signature_access(const Inst *call, uint32_t stage) {
    switch (call->sub) {
    case DX_LoadInput:
    case DX_EvalSnapped:
    case DX_EvalSampleIndex:
    case DX_EvalCentroid:
    case DX_AttributeAtVertex: return (SignatureAccess){SIG_INPUT, false};
    case DX_LoadOutputControlPoint: return (SignatureAccess){stage == STAGE_HULL ? SIG_OUTPUT : SIG_INPUT, false};
    case DX_LoadPatchConstant: return (SignatureAccess){SIG_PATCH, false};
    case DX_StoreOutput:
    case DX_StoreVertexOutput: return (SignatureAccess){SIG_OUTPUT, true};
    case DX_StorePatchConstant:
    case DX_StorePrimitiveOutput: return (SignatureAccess){SIG_PATCH, true};
    default: return (SignatureAccess){SIG_KIND_COUNT, false};
    }
}

/* A new call of a dx.op function, in no block. `operands` follow the opcode. */
Value new_dx_call(Module *m, DxOp op, TypeId overload, const Value *operands, Span span);

/* Drops and renumbers resources, and gives the surveyed calls the form that the model needs. */
void settle_resources(Shader *shader, const Survey *survey);

/* Moves apart the views of one SPIR-V binding, and fails the job if any other two ranges of a class overlap. */
void require_separate_ranges(Shader *shader);

/* The contents of dx.viewIdState for a graphics stage. */
U32Vec derive_dependence(const Shader *shader);

void write_metadata(Shader *shader);

#endif

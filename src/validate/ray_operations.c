/* Ray queries and hit objects. */
#include "validate/operations.h"

static bool is_constant(const Inst *inst) { return !inst->block && inst->op != OP_PARAMETER; }

void check_ray_query_flags(Validator *v, const Call *call) {
    enum { FORCE_TWO_STATE_MICROMAPS = 0x400, ALLOW_MICROMAPS = 1 };
    const Inst *ray_flags = operand(v, call->inst, 1);
    if (call->op == DX_AllocateRayQuery) {
        if (!is_constant(ray_flags))
            REPORT(v, "Decl.AllocateRayQueryFlagsAreConst", "the ray flags must be a constant");
        return;
    }
    const Inst *query_flags = operand(v, call->inst, 2);
    if (ray_flags->op != OP_CONST || query_flags->op != OP_CONST)
        REPORT(v, "Decl.AllocateRayQuery2FlagsAreConst", "the ray flags and the query flags must be literals");
    else if (ray_flags->bits & FORCE_TWO_STATE_MICROMAPS && !(query_flags->bits & ALLOW_MICROMAPS))
        REPORT(v, "Decl.AllowOpacityMicromapsExpectedGivenForceOMM2State",
               "the ray flags force opacity micromaps to two states, but the query flags allow none");
}

static void check_defined(Validator *v, const Call *call, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        if (is_undef(v, call->inst, i)) REPORT(v, "Instr.NoReadingUninitialized", "operand %u is undefined", i);
}

static void check_component(Validator *v, const Call *call, uint32_t i, const char *what, uint32_t limit) {
    if (require_literal(v, call, i, what)) check_operand_below(v, call, i, what, limit);
}

static void check_coherence_hint(Validator *v, const Call *call) {
    enum { HINT = 2, HINT_BITS };
    const Inst *bits = operand(v, call->inst, HINT_BITS);
    if (bits->op == OP_UNDEF || (bits->op == OP_CONST && bits->bits && is_undef(v, call->inst, HINT)))
        REPORT(v, "Instr.MayReorderThreadUndefCoherenceHintParam", "the coherence hint or its width is undefined");
}

static void check_root_constant_offset(Validator *v, const Call *call) {
    const Inst *offset = operand(v, call->inst, 2);
    check_defined(v, call, 2, 3);
    if (offset->op == OP_CONST && offset->bits % 4)
        REPORT(v, "Instr.ParamMultiple", "the offset %u is not a multiple of 4", (uint32_t)offset->bits);
}

void check_hit_object_operation(Validator *v, const Call *call) {
    if (dx_signature(call->op)[1] == 'X' && is_undef(v, call->inst, 1))
        REPORT(v, "Instr.UndefHitObject", "the hit object is undefined");
    switch (dx_ops[call->op].dx_class) {
    case CLASS_HitObject_TraceRay:
        if (call->resource.kind != RESOURCE_ACCELERATION_STRUCTURE)
            REPORT(v, "Instr.ResourceKindForTraceRay", "a ray can only be traced through an acceleration structure");
        check_defined(v, call, 2, call->inst->count);
        break;
    case CLASS_HitObject_FromRayQuery:
    case CLASS_HitObject_FromRayQueryWithAttrs: check_defined(v, call, 1, call->inst->count); break;
    case CLASS_HitObject_MakeMiss: check_defined(v, call, 1, 3); break;
    case CLASS_HitObject_Invoke:
    case CLASS_HitObject_SetShaderTableIndex: check_defined(v, call, 2, 3); break;
    case CLASS_HitObject_LoadLocalRootTableConstant: check_root_constant_offset(v, call); break;
    case CLASS_HitObject_StateVector: check_component(v, call, 2, "component", 3); break;
    case CLASS_HitObject_StateMatrix:
        check_component(v, call, 2, "row", 3);
        check_component(v, call, 3, "column", 4);
        break;
    case CLASS_MaybeReorderThread: check_coherence_hint(v, call); break;
    default: break;
    }
}

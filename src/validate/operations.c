/* What every call of a dx.op function must satisfy, and which further rules each class of them has. */
#include "validate/operations.h"

#include "disasm/disasm.h"

#include <math.h>

void require_model(Validator *v, uint32_t model, const char *feature) {
    if (v->shader->model < model)
        REPORT(v, "Sm.OpcodeInInvalidFunction", "%s needs shader model %u.%u", feature, MODEL_ARG(model));
}

bool require_literal(Validator *v, const Call *call, uint32_t i, const char *what) {
    bool is_literal = operand(v, call->inst, i)->op == OP_CONST;
    if (!is_literal) REPORT(v, "Instr.OpConst", "the %s of %s must be a literal", what, dx_name(call->op));
    return is_literal;
}

void check_operand_below(Validator *v, const Call *call, uint32_t i, const char *what, uint32_t limit) {
    const Inst *number = operand(v, call->inst, i);
    if (number->op == OP_CONST && number->bits >= limit)
        REPORT(v, "Instr.OperandRange", "the %s is %u, and must be below %u", what, (uint32_t)number->bits, limit);
}

void report_bad_opcode(Validator *v, const Inst *call) {
    enum { EXPERIMENTAL_TABLE = 0x8000 };
    const Inst *opcode = operand(v, call, 0);
    v->has_malformed_operation = true;
    if (opcode->op != OP_CONST)
        REPORT(v, "Instr.OpConst", "the opcode must be a literal");
    else if (opcode->bits >> 16 == EXPERIMENTAL_TABLE)
        REPORT(v, "Instr.ExpDXILOpCodeRequiresExpSM", "an experimental opcode needs an experimental shader model");
    else if (opcode->bits >= DX_OP_COUNT)
        REPORT(v, "Instr.IllegalDXILOpCode", "there is no opcode %u", (uint32_t)opcode->bits);
    else if (str_is(ir_inst(v->m, call->aux)->function->symbol.name, "dx.op.reserved"))
        REPORT(v, "Instr.OpCodeReserved", "the opcode %u is reserved", (uint32_t)opcode->bits);
    else
        REPORT(v, "Instr.IllegalDXILOpFunction", "the callee is not a function for opcode %u", (uint32_t)opcode->bits);
}

/* Linking renames structs, so the name of a function that is overloaded on one proves nothing. */
static bool has_name_for(Validator *v, const Function *callee, DxOp op, TypeId overload) {
    if (dx_ops[op].overloads & (T_USER | T_OBJECT)) return !facts_of(v, callee)->dx_class;
    return str_equal(callee->symbol.name, dx_function_name(v->m, op, overload));
}

static bool check_declaration(Validator *v, const Function *callee, DxOp op, TypeId overload) {
    if (dx_declaration(v->m, op, overload) == callee->symbol.value) return true;
    bool has_name = has_name_for(v, callee, op, overload);
    TypeId type = dx_function_type(v->m, op, overload);
    if (!has_name)
        REPORT(v, "Instr.IllegalDXILOpFunction", "%s must call %s", dx_name(op),
               SHOWN(v, dx_function_name(v->m, op, overload)));
    if (callee->type != type)
        REPORT(v, has_name ? "Instr.Oload" : "Instr.CallOload", "the function for %s must have the type %s",
               dx_name(op), disasm_type(v->m, type).data);
    return has_name && callee->type == type;
}

static uint8_t handle_operands_of(DxOp op) {
    const char *signature = dx_signature(op);
    /* Annotating a handle is what makes it known. */
    if (op == DX_AnnotateHandle || op == DX_AnnotateNodeHandle || op == DX_AnnotateNodeRecordHandle) return 0;
    uint8_t operands = 0;
    for (uint32_t i = 1; i <= 3 && signature[i]; i++)
        if (signature[i] == 'H' || signature[i] == 'N' || signature[i] == 'M') operands |= 1 << i;
    return operands;
}

static void report_overload(Validator *v, const Function *callee, DxOp op, TypeId overload) {
    if (overload)
        REPORT(v, "Instr.Oload", "%s has no overload for %s", dx_name(op), disasm_type(v->m, overload).data);
    else
        REPORT(v, "Instr.Oload", "the operands suit no overload of %s", dx_name(op));
    Str prefix = str_format(v->arena, "dx.op.%s.", dx_class_name(op));
    if (!str_starts_with(callee->symbol.name, prefix))
        REPORT(v, "Instr.IllegalDXILOpFunction", "the callee is not a function for %s", dx_name(op));
}

/* NULL unless the callee has the name and type that the operation asks for. */
static const FunctionFacts *check_callee(Validator *v, const Inst *inst) {
    const Function *callee = ir_inst(v->m, inst->aux)->function;
    FunctionFacts *facts = facts_of(v, callee);
    DxOp op = inst->sub;
    bool is_known = facts->dx_class == dx_ops[op].dx_class;
    TypeId overload = is_known ? facts->overload : dx_overload_of(v->m, inst);
    if (!dx_op_accepts(v->m, op, overload)) {
        report_overload(v, callee, op, overload);
        return NULL;
    }
    if (is_known) return facts;
    if (!check_declaration(v, callee, op, overload)) return NULL;
    *facts = (FunctionFacts){NULL, overload, dx_ops[op].dx_class, handle_operands_of(op)};
    return facts;
}

static bool check_availability(Validator *v, DxOp op) {
    const DxOpInfo *info = &dx_ops[op];
    uint32_t stage = v->body->stage;
    if (stage >= STAGE_COUNT || !(info->stages & STAGE_BIT(stage)))
        REPORT(v, "Sm.Opcode", "the %s stage has no %s", stage_name(stage), dx_name(op));
    else if (info->model > v->shader->model)
        REPORT(v, "Sm.Opcode", "%s needs shader model %u.%u", dx_name(op), MODEL_ARG(info->model));
    else
        return true;
    return false;
}

static void check_finite(Validator *v, const Call *call, const char *rule) {
    Value x = call->inst->arg[1];
    if (ir_is_const(v->m, x) && isinf(ir_float_value(v->m, x)))
        REPORT(v, rule, "%s of infinity has no value", dx_name(call->op));
}

static void check_unary(Validator *v, const Call *call) {
    if (call->op == DX_Asin) check_finite(v, call, "Instr.NoIndefiniteAsin");
    if (call->op == DX_Acos) check_finite(v, call, "Instr.NoIndefiniteAcos");
    if (call->op == DX_Log) check_finite(v, call, "Instr.NoIndefiniteLog");
    if (dx_ops[call->op].effects & DX_DERIVATIVE) check_finite(v, call, "Instr.NoIndefiniteDsxy");
}

static void check_float_test(Validator *v, const Call *call) {
    TypeId lane = type_is_scalar(call->overload) ? call->overload : ir_type(v->m, call->overload)->element;
    if (lane == TY_F16 && v->shader->model < 0x69)
        REPORT(v, "Sm.IsSpecialFloat", "%s of a half needs shader model 6.9", dx_name(call->op));
}

static void check_by_class(Validator *v, const Call *call) {
    switch (dx_ops[call->op].dx_class) {
    case CLASS_Unary: check_unary(v, call); break;
    case CLASS_IsSpecialFloat: check_float_test(v, call); break;
    case CLASS_CreateHandle:
    case CLASS_CreateHandleForLib:
    case CLASS_CreateHandleFromBinding:
    case CLASS_CreateHandleFromHeap:
    case CLASS_AnnotateHandle: check_handle_creation(v, call); break;
    case CLASS_Sample:
    case CLASS_SampleBias:
    case CLASS_SampleLevel:
    case CLASS_SampleGrad:
    case CLASS_SampleCmp:
    case CLASS_SampleCmpBias:
    case CLASS_SampleCmpGrad:
    case CLASS_SampleCmpLevel:
    case CLASS_SampleCmpLevelZero: check_sample(v, call); break;
    case CLASS_TextureGather:
    case CLASS_TextureGatherCmp: check_gather(v, call); break;
    case CLASS_CalculateLOD: check_level_query(v, call); break;
    case CLASS_TextureLoad: check_texture_load(v, call); break;
    case CLASS_TextureStore: check_texture_store(v, call); break;
    case CLASS_GetDimensions: check_dimensions_query(v, call); break;
    case CLASS_BufferLoad:
    case CLASS_RawBufferLoad:
    case CLASS_RawBufferVectorLoad: check_buffer_load(v, call); break;
    case CLASS_BufferStore:
    case CLASS_RawBufferStore:
    case CLASS_RawBufferVectorStore: check_buffer_store(v, call); break;
    case CLASS_CBufferLoad:
    case CLASS_CBufferLoadLegacy: check_constant_load(v, call); break;
    case CLASS_BufferUpdateCounter: check_counter_update(v, call); break;
    case CLASS_AtomicBinOp:
    case CLASS_AtomicCompareExchange: check_resource_atomic(v, call); break;
    case CLASS_CheckAccessFullyMapped: check_status_test(v, call); break;
    case CLASS_LoadInput:
    case CLASS_StoreOutput:
    case CLASS_StoreVertexOutput:
    case CLASS_StorePrimitiveOutput:
    case CLASS_LoadOutputControlPoint:
    case CLASS_StorePatchConstant:
    case CLASS_OutputControlPointID:
    case CLASS_DomainLocation:
    case CLASS_Coverage:
    case CLASS_InnerCoverage:
    case CLASS_ViewID:
    case CLASS_EvalCentroid:
    case CLASS_EvalSampleIndex:
    case CLASS_EvalSnapped:
    case CLASS_AttributeAtVertex:
    case CLASS_EmitStream:
    case CLASS_CutStream:
    case CLASS_EmitThenCutStream: check_signature_operation(v, call); break;
    case CLASS_Barrier:
    case CLASS_BarrierByMemoryType:
    case CLASS_BarrierByMemoryHandle:
    case CLASS_BarrierByNodeRecordHandle: check_barrier(v, call); break;
    case CLASS_ThreadId:
    case CLASS_GroupId:
    case CLASS_ThreadIdInGroup:
    case CLASS_FlattenedThreadIdInGroup: check_thread_id(v, call); break;
    case CLASS_SetMeshOutputCounts:
    case CLASS_GetMeshPayload:
    case CLASS_DispatchMesh: note_mesh_operation(v, call); break;
    case CLASS_OutputComplete: v->body->completes_records = true; break;
    case CLASS_AllocateRayQuery:
    case CLASS_AllocateRayQuery2: check_ray_query_flags(v, call); break;
    default:
        if (call->op >= DX_HitObject_TraceRay && call->op <= DX_HitObject_LoadLocalRootTableConstant)
            check_hit_object_operation(v, call);
    }
}

void check_operation(Validator *v, const Inst *inst) {
    const FunctionFacts *callee = check_callee(v, inst);
    if (!callee) v->has_malformed_operation = true;
    if (!callee || !check_availability(v, inst->sub)) return;
    Call call = {.inst = inst, .op = inst->sub, .overload = callee->overload};
    if (callee->handle_operands) check_handle_operands(v, &call, callee->handle_operands);
    if (dx_ops[call.op].effects & DX_DERIVATIVE && stage_has_groups(v->shader->stage))
        require_model(v, 0x66, "a derivative outside a pixel shader");
    check_by_class(v, &call);
}

/* The rules for LLVM's instructions and for control flow. */
#ifndef DXILC_TESTS_RULES_INSTRUCTIONS_H
#define DXILC_TESTS_RULES_INSTRUCTIONS_H

#include "verdicts.h"

static void phi_from(uint32_t index) {
    EMIT(PHI, TY_I32, word, block_at(index));
    ir_inst(m, last)->count = 1;
}

static void repeat_a_case(void) {
    BlockId target = block_at(1);
    EMIT(SWITCH, TY_VOID, word, i32(7), i32(7), target, target, target);
    ir_inst(m, last)->count = 3;
}

static void llvm_rules(void) {
    REFUSED("Bitcode.Valid", VERTEX, 0, branch(1, 2), enter(1), word = EMIT(ADD, TY_I32, word, word), enter(2),
            EMIT(ADD, TY_I32, word, word));
    ACCEPTED(VERTEX, 0, jump(1), enter(1), phi_from(0));
    REFUSED("Bitcode.Valid", VERTEX, 0, jump(1), enter(1), phi_from(1));
    REFUSED("Bitcode.Valid", VERTEX, 0, jump(1), enter(1), variable(TY_I32), phi_from(0));
    REFUSED("Bitcode.Valid", VERTEX, 0, branch(0, 1));
    REFUSED("Bitcode.Valid", VERTEX, 0, repeat_a_case());
    REFUSED("Bitcode.Valid", VERTEX, 0, EMIT(ADD, TY_I32, word, real));
    REFUSED("Bitcode.Valid", VERTEX, 0, dx(DX_Sin, TY_F32), ir_inst(m, last)->flags = FLAG_MUST_TAIL);
    REFUSED("Bitcode.Valid", VERTEX, 0, loaded_global(TY_F32, SPACE_PRIVATE)->initialiser = 0);
    ACCEPTED(VERTEX, 0, m->data_layout = STR("e-m:e-p:32:32-i1:32:64-a:0-n8:16-S32"));
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, m->data_layout = STR("e-m:e-i1:36"));
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, m->data_layout = STR("e-p:32::32"));
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, m->data_layout = STR("e-"));
}

static void index_array(uint32_t index) {
    Value base = variable(array(TY_I32, 4));
    EMIT(GEP, pointer(TY_I32), base, i32(0), i32(index));
}

static void cast_variable(TypeId from, TypeId to) {
    Value base = variable(from);
    EMIT(BITCAST, pointer(to), base);
}

static void choose_shared_pointer(void) {
    Value memory = global(TY_I32, SPACE_GROUPSHARED)->symbol.value;
    EMIT(SELECT, ir_type_of(m, memory), ir_bool(m, true), memory, memory);
}

static Global *changed_atomically(AddressSpace space) {
    Global *memory = global(TY_I32, space);
    atomic_add(memory->symbol.value);
    return memory;
}

static void plain_instructions(void) {
    REFUSED("Instr.NoReadingUninitialized", VERTEX, 0, EMIT(ADD, TY_I32, word, undef(TY_I32)));
    REFUSED("Instr.NoIDivByZero", VERTEX, 0, EMIT(SDIV, TY_I32, word, i32(0)));
    REFUSED("Instr.NoUDivByZero", VERTEX, 0, EMIT(UDIV, TY_I32, word, i32(0)));
    REFUSED("Instr.Allowed", VERTEX, 0, end_with(OP_UNREACHABLE));
    ACCEPTED(VERTEX, 0, index_array(3), cast_variable(TY_I32, TY_F32));
    REFUSED("Instr.InBoundsAccess", VERTEX, 0, index_array(4));
    REFUSED("Instr.PtrBitCast", VERTEX, 0, cast_variable(TY_I32, TY_F64));
    REFUSED("Instr.StructBitCast", VERTEX, 0, cast_variable(TY_I32, record("Box", TY_I32)));
    REFUSED("Instr.MinPrecisonBitCast", VERTEX, 0, EMIT(BITCAST, TY_F16, ir_const(m, TY_I16, 1)));
    REFUSED("Instr.NoGenericPtrAddrSpaceCast", VERTEX, 0, variable(TY_I32),
            EMIT(ADDRSPACECAST, type_pointer(&m->types, TY_I32, SPACE_DEVICE), last));
    REFUSED("Instr.FailToResloveTGSMPointer", COMPUTE, 0, choose_shared_pointer());
    ACCEPTED(COMPUTE, 0, changed_atomically(SPACE_GROUPSHARED));
    REFUSED("Instr.AtomicOpNonGroupsharedOrRecord", COMPUTE, 0, changed_atomically(SPACE_PRIVATE));
    REFUSED("Instr.AtomicConst", COMPUTE, 0, changed_atomically(SPACE_GROUPSHARED)->constant = true);
    REFUSED("Instr.ExtractValue", VERTEX, 0, extract(ir_zero(m, record("Box", TY_I32)), 0));
}

static void new_record(void) {
    dx(DX_CreateNodeInputRecordHandle, TY_VOID);
    word = last;
}

static void control_flow(void) {
    ACCEPTED(VERTEX, 0, jump(1), enter(1), branch(1, 2));
    REFUSED("Flow.DeadLoop", VERTEX, 0, jump(1), enter(1), jump(1));
    REFUSED("Flow.Reducible", VERTEX, 0, branch(1, 2), enter(1), branch(2, 3), enter(2), jump(1));
    ACCEPTED(NODE, 8, new_record(), dx(DX_GetInputRecordCount, TY_VOID)[1] = word,
             dx(DX_OutputComplete, TY_VOID)[1] = word);
    REFUSED("Instr.NodeRecordHandleUseAfterComplete", NODE, 8, new_record(), dx(DX_OutputComplete, TY_VOID)[1] = word,
            dx(DX_GetInputRecordCount, TY_VOID)[1] = word);
    REFUSED("Instr.NodeRecordHandleUseAfterComplete", NODE, 8, new_record(), dx(DX_OutputComplete, TY_VOID)[1] = word,
            jump(2), enter(1), dx(DX_GetInputRecordCount, TY_VOID)[1] = word);
}

static void set_counts(void) { dx(DX_SetMeshOutputCounts, TY_VOID); }
static void dispatch(uint32_t words) { dx(DX_DispatchMesh, payload(words)); }

static void mesh_pipelines(void) {
    ACCEPTED(MESH, 5, entry->payload_size = 4, dx(DX_GetMeshPayload, payload(1)), set_counts(),
             dx(DX_EmitIndices, TY_VOID));
    REFUSED("Instr.MissingSetMeshOutputCounts", MESH, 5, dx(DX_EmitIndices, TY_VOID));
    REFUSED("Instr.NonDominatingSetMeshOutputCounts", MESH, 5, branch(1, 2), enter(1), set_counts(), enter(2),
            dx(DX_EmitIndices, TY_VOID));
    REFUSED("Instr.MultipleSetMeshOutputCounts", MESH, 5, set_counts(), set_counts());
    REFUSED("Instr.MultipleGetMeshPayload", MESH, 5, dx(DX_GetMeshPayload, payload(1)),
            dx(DX_GetMeshPayload, payload(1)));
    REFUSED("Sm.MeshShaderPayloadSizeDeclared", MESH, 5, dx(DX_GetMeshPayload, payload(1)));
    REFUSED("Sm.MeshShaderPayloadSize", MESH, 5, entry->payload_size = 16388, dx(DX_GetMeshPayload, payload(1)));
    ACCEPTED(AMPLIFICATION, 5, entry->payload_size = 16384, dispatch(4096));
    REFUSED("Sm.AmplificationShaderPayloadSize", AMPLIFICATION, 5, entry->payload_size = 16388, dispatch(4097));
    REFUSED("Sm.AmplificationShaderPayloadSizeDeclared", AMPLIFICATION, 5, dispatch(1));
    REFUSED("Instr.NotOnceDispatchMesh", AMPLIFICATION, 5, AS_IT_IS);
    REFUSED("Instr.NotOnceDispatchMesh", AMPLIFICATION, 5, dispatch(1), dispatch(1));
    REFUSED("Instr.NonDominatingDispatchMesh", AMPLIFICATION, 5, branch(1, 2), enter(1), dispatch(1));
}

#endif

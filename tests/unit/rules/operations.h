/* The rules for calls of dx.op functions. */
#ifndef DXILC_TESTS_RULES_OPERATIONS_H
#define DXILC_TESTS_RULES_OPERATIONS_H

#include "declarations.h"

#include <math.h>

static void of_infinity(DxOp op) { dx(op, TY_F32)[1] = ir_f32(m, INFINITY); }

static void sine_with_opcode(Value opcode) {
    dx(DX_Sin, TY_F32)[0] = opcode;
    ir_inst(m, last)->op = OP_CALL;
}

static void any_operation(void) {
    enum { RESERVED_OPCODE = 226 };
    REFUSED("Instr.OpConst", VERTEX, 0, sine_with_opcode(word));
    REFUSED("Instr.IllegalDXILOpCode", VERTEX, 0, sine_with_opcode(i32(5000)));
    REFUSED("Instr.ExpDXILOpCodeRequiresExpSM", VERTEX, 0, sine_with_opcode(i32(0x80000000)));
    REFUSED("Instr.OpCodeReserved", VERTEX, 0, sine_with_opcode(i32(RESERVED_OPCODE)),
            callee()->symbol.name = STR("dx.op.reserved"));
    REFUSED_IN_FILE("Instr.IllegalDXILOpFunction", VERTEX, 0, dx(DX_Sin, TY_F32),
                    callee()->symbol.name = STR("dx.op.sine"));
    REFUSED_IN_FILE("Instr.CallOload", VERTEX, 0, sine_with_opcode(i32(DX_FMax)));
    REFUSED("Instr.Oload", VERTEX, 0, dx(DX_Sin, TY_F64));
    REFUSED("Sm.Opcode", VERTEX, 0, dx(DX_Discard, TY_VOID));
    REFUSED("Sm.Opcode", PIXEL, 4, dx(DX_WaveMatch, TY_I32));
    REFUSED("Instr.NoIndefiniteAsin", PIXEL, 0, of_infinity(DX_Asin));
    REFUSED("Instr.NoIndefiniteAcos", PIXEL, 0, of_infinity(DX_Acos));
    REFUSED("Instr.NoIndefiniteLog", PIXEL, 0, of_infinity(DX_Log));
    REFUSED("Instr.NoIndefiniteDsxy", PIXEL, 0, of_infinity(DX_DerivCoarseY));
    ACCEPTED(PIXEL, 9, of_infinity(DX_Exp), dx(DX_IsNaN, TY_F16));
    REFUSED("Sm.IsSpecialFloat", PIXEL, 8, dx(DX_IsNaN, TY_F16));
}

static void handles(void) {
    REFUSED("Instr.OpConstRange", PIXEL, 0, operands_of(handle(CBV))[3] = i32(1));
    REFUSED("Instr.OpConstRange", PIXEL, 0, operands_of(handle(CBV))[3] = word);
    REFUSED("Instr.OpConstRange", PIXEL, 6, dx(DX_CreateHandleFromBinding, TY_VOID)[2] = i32(1));
    REFUSED("Sm.OpcodeInInvalidFunction", PIXEL, 6, dx(DX_CreateHandle, TY_VOID));
    REFUSED("Instr.HandleNotFromCreateHandle", PIXEL, 6, dx(DX_CreateHandleFromHeap, TY_VOID), word = last,
            dx(DX_GetDimensions, TY_VOID)[1] = word);
}

static Value *sample(ResourceShape shape) { return on(DX_Sample, TY_F32, shape); }
static Value *sample_2d(void) { return sample(SRV(TEXTURE_2D)); }

static void use_texture_as_sampler(DxOp op) {
    Value *operands = on(op, TY_F32, SRV(TEXTURE_2D));
    operands[2] = operands[1];
}

static void sample_integers(void) {
    ResourceShape shape = SRV(TEXTURE_2D);
    shape.component_type = COMP_U32;
    sample(shape);
}

static void sampling(void) {
    ACCEPTED(PIXEL, 0, sample_2d()[7] = i32(7), on(DX_SampleCmp, TY_F32, SRV(TEXTURE_2D)),
             on(DX_TextureGather, TY_F32, SRV(TEXTURE_2D)), on(DX_CalculateLOD, TY_F32, SRV(TEXTURE_2D)));
    ACCEPTED(PIXEL, 7, sample_2d()[7] = word, sample_integers());
    REFUSED("Instr.TextureOffset", PIXEL, 6, sample_2d()[7] = word);
    REFUSED("Instr.TextureOffset", PIXEL, 0, sample_2d()[8] = i32(8));
    REFUSED("Instr.SampleCompType", PIXEL, 6, sample_integers());
    REFUSED("Instr.ResourceCoordinateMiss", PIXEL, 0, sample_2d()[4] = undef(TY_F32));
    REFUSED("Instr.ResourceCoordinateTooMany", PIXEL, 0, sample_2d()[5] = real);
    REFUSED("Instr.ResourceOffsetMiss", PIXEL, 0, sample_2d()[8] = undef(TY_I32));
    REFUSED("Instr.ResourceOffsetTooMany", PIXEL, 0, sample_2d()[9] = i32(0));
    REFUSED("Instr.SamplerModeForSample", PIXEL, 0, use_texture_as_sampler(DX_Sample));
    REFUSED("Instr.SamplerModeForSampleC", PIXEL, 0, use_texture_as_sampler(DX_SampleCmp));
    REFUSED("Instr.SamplerModeForLOD", PIXEL, 0, use_texture_as_sampler(DX_CalculateLOD));
    REFUSED("Instr.ResourceClassForSamplerGather", PIXEL, 0, sample(UAV(TEXTURE_2D)));
    REFUSED("Instr.ImmBiasForSampleB", PIXEL, 0, on(DX_SampleBias, TY_F32, SRV(TEXTURE_2D))[10] = ir_f32(m, 16));
    REFUSED("Instr.ResourceKindForSample", PIXEL, 0, sample(SRV(TEXTURE_2D_MS)));
    REFUSED("Instr.ResourceKindForSampleC", PIXEL, 0, on(DX_SampleCmp, TY_F32, SRV(TEXTURE_3D)));
    REFUSED("Instr.ResourceKindForGather", PIXEL, 0, on(DX_TextureGather, TY_F32, SRV(TEXTURE_1D)));
    REFUSED("Instr.ResourceKindForCalcLOD", PIXEL, 0, on(DX_CalculateLOD, TY_F32, SRV(TEXTURE_2D_MS)));
}

static Value *fetch(ResourceShape shape) { return on(DX_TextureLoad, TY_F32, shape); }
static Value *measure(ResourceShape shape) { return on(DX_GetDimensions, TY_VOID, shape); }

/* A struct of six words in place of the four that GetDimensions has. */
static void measure_too_much(void) {
    type_named_struct(&m->types, STR("dx.types.Dimensions"),
                      LIST(TypeId, TY_I32, TY_I32, TY_I32, TY_I32, TY_I32, TY_I32));
    measure(SRV(TEXTURE_2D));
    extract(last, 5);
}

static void texels(void) {
    ACCEPTED(PIXEL, 0, fetch(UAV(TEXTURE_2D)), on(DX_TextureStore, TY_F32, UAV(TEXTURE_2D)), measure(SRV(TEXTURE_2D)),
             extract(last, 3));
    REFUSED("Instr.OffsetOnUAVLoad", PIXEL, 0, fetch(UAV(TEXTURE_1D))[6] = i32(1));
    REFUSED("Instr.MipOnUAVLoad", PIXEL, 0, fetch(UAV(TEXTURE_2D))[2] = i32(0));
    REFUSED("Instr.SampleIndexForLoad2DMS", PIXEL, 0, fetch(SRV(TEXTURE_2D_MS)));
    REFUSED("Instr.ResourceKindForTextureLoad", PIXEL, 0, fetch(SRV(TEXTURE_CUBE)));
    REFUSED("Instr.ResourceKindForTextureStore", PIXEL, 0, on(DX_TextureStore, TY_F32, UAV(TYPED_BUFFER)));
    REFUSED("Instr.ResourceKindForGetDim", PIXEL, 0, measure(SAMPLER));
    REFUSED("Instr.MipLevelForGetDimension", PIXEL, 0, measure(SRV(RAW_BUFFER))[2] = i32(0));
    REFUSED("Instr.UndefResultForGetDimension", PIXEL, 0, measure(SRV(TEXTURE_2D)), extract(last, 2));
    REFUSED("Instr.DxilStructUserOutOfBound", PIXEL, 0, measure_too_much());
    REFUSED("Instr.DxilStructUser", PIXEL, 0, measure(SRV(TEXTURE_2D)),
            EMIT(SELECT, ir_type_of(m, last), ir_bool(m, true), last, last));
}

static Value *store(ResourceShape shape) { return on(DX_BufferStore, TY_F32, shape); }
static Value *load(ResourceShape shape) { return on(DX_BufferLoad, TY_F32, shape); }

static void count_both_ways(void) {
    Value buffer = on(DX_BufferUpdateCounter, TY_VOID, counted())[1];
    Value *operands = dx(DX_BufferUpdateCounter, TY_VOID);
    operands[1] = buffer;
    operands[2] = i8(1);
}

static void test_status(uint32_t member) {
    load(SRV(TYPED_BUFFER));
    word = extract(last, member);
    if (member != 4) word = EMIT(BITCAST, TY_I32, word);
    dx(DX_CheckAccessFullyMapped, TY_I32)[1] = word;
}

static void buffers(void) {
    ACCEPTED(COMPUTE, 3, store(UAV(TYPED_BUFFER)), on(DX_RawBufferLoad, TY_F64, SRV(RAW_BUFFER)),
             on(DX_CBufferLoadLegacy, TY_F32, CBV), on(DX_BufferUpdateCounter, TY_VOID, counted()), test_status(4));
    REFUSED("Instr.ResourceClassForLoad", COMPUTE, 0, load(CBV));
    REFUSED("Instr.ResourceClassForUAVStore", COMPUTE, 0, store(SRV(RAW_BUFFER)));
    REFUSED("Instr.ResourceKindForBufferLoadStore", COMPUTE, 0, load(SRV(TEXTURE_2D)));
    REFUSED("Instr.WriteMaskForTypedUAVStore", COMPUTE, 0, store(UAV(TYPED_BUFFER))[8] = i8(7));
    REFUSED("Instr.WriteMaskGapForUAV", COMPUTE, 0, store(UAV(RAW_BUFFER))[8] = i8(5));
    REFUSED("Instr.WriteMaskMatchValueForUAVStore", COMPUTE, 0, store(UAV(RAW_BUFFER))[8] = i8(3));
    REFUSED("Instr.UndefinedValueForUAVStore", COMPUTE, 0, store(UAV(RAW_BUFFER))[5] = undef(TY_F32));
    REFUSED("Sm.64bitRawBufferLoadStore", COMPUTE, 2, on(DX_RawBufferLoad, TY_F64, SRV(RAW_BUFFER)));
    REFUSED("Instr.ConstAlignForRawBuf", COMPUTE, 2, on(DX_RawBufferLoad, TY_F32, SRV(RAW_BUFFER))[5] = word);
    REFUSED("Instr.CoordinateCountForStructBuf", COMPUTE, 0, load(SRV(STRUCTURED_BUFFER)));
    REFUSED("Instr.CoordinateCountForRawTypedBuf", COMPUTE, 0, load(SRV(RAW_BUFFER))[3] = word);
    REFUSED("Instr.CBufferClassForCBufferHandle", COMPUTE, 0, on(DX_CBufferLoadLegacy, TY_F32, SRV(RAW_BUFFER)));
    REFUSED("Instr.CBufferOutOfBound", COMPUTE, 0, on(DX_CBufferLoadLegacy, TY_F32, CBV)[2] = i32(1));
    REFUSED("Instr.OnlyOneAllocConsume", COMPUTE, 0, count_both_ways());
    REFUSED("Instr.BufferUpdateCounterOnUAV", COMPUTE, 0, on(DX_BufferUpdateCounter, TY_VOID, SRV(STRUCTURED_BUFFER)));
    REFUSED("Instr.BufferUpdateCounterOnResHasCounter", COMPUTE, 0,
            on(DX_BufferUpdateCounter, TY_VOID, UAV(STRUCTURED_BUFFER)));
    REFUSED("Instr.AtomicIntrinNonUAV", COMPUTE, 0, on(DX_AtomicBinOp, TY_I32, SRV(RAW_BUFFER)));
    REFUSED("Instr.CheckAccessFullyMapped", COMPUTE, 0, test_status(0));
}

static void add_64_bits_behind(int annotations) {
    ResourceShape shape = UAV(RAW_BUFFER);
    Value binding = resource_to_binding(m, resource(shape)), properties = shape_to_constant(m, &shape);
    dx(DX_CreateHandleFromBinding, TY_VOID)[1] = binding;
    while (annotations--) append(new_dx_call(m, DX_AnnotateHandle, TY_VOID, (Value[]){last, properties}, NO_SPAN));
    word = last;
    dx(DX_AtomicBinOp, TY_I64)[1] = word;
}

static void require_flag(uint64_t flag, bool is_needed) {
    close_blocks();
    assert_int_equal(!!(shader_derived_flags(shader) & flag), is_needed);
}

static void fetch_at_variable_offset(uint32_t axis) {
    Value *operands = fetch(SRV(TEXTURE_3D));
    for (uint32_t i = 0; i < 3; i++) operands[6 + i] = i == axis ? word : i32(0);
}

/* Microsoft's validator wants exactly the flags that it works out itself, oddities included. */
static void odd_flags(void) {
    REFUSED("Instr.NoReadingUninitialized", COMPUTE, 6, add_64_bits_behind(1),
            ir_inst(m, word)->arg[1] = ir_undef(m, ir_type_of(m, word)));
    ACCEPTED(COMPUTE, 6, add_64_bits_behind(1), require_flag(SHADER_ATOMIC64_HEAP, false));
    ACCEPTED(COMPUTE, 6, add_64_bits_behind(2), require_flag(SHADER_ATOMIC64_HEAP, true));
    ACCEPTED(COMPUTE, 7, fetch_at_variable_offset(0), require_flag(SHADER_ADVANCED_TEXTURE_OPS, true));
    ACCEPTED(COMPUTE, 7, fetch_at_variable_offset(1), require_flag(SHADER_ADVANCED_TEXTURE_OPS, false));
    ACCEPTED(COMPUTE, 7, fetch_at_variable_offset(2), require_flag(SHADER_ADVANCED_TEXTURE_OPS, true));
}

static void stage_operations(void) {
    ACCEPTED(PIXEL, 0, INPUT("A", 0, 0, 1), dx(DX_LoadInput, TY_F32)[4] = undef(TY_I32), dx(DX_EvalCentroid, TY_F32));
    REFUSED("Sm.Operand", PIXEL, 0, INPUT("A", 0, 0, 1), dx(DX_LoadInput, TY_F32));
    REFUSED("Instr.OperandRange", GEOMETRY, 0, INPUT("A", 0, 0, 1), dx(DX_LoadInput, TY_F32)[4] = i32(3));
    REFUSED("Instr.OperandRange", GEOMETRY, 0, dx(DX_EmitStream, TY_VOID)[1] = i8(1));
    REFUSED("Instr.OpConstRange", VERTEX, 0, dx(DX_StoreOutput, TY_F32));
    REFUSED("Instr.AttributeAtVertexNoInterpolation", PIXEL, 1, INPUT("A", 0, 0, 1), dx(DX_AttributeAtVertex, TY_F32));
    REFUSED("Instr.EvalInterpolationMode", PIXEL, 0, flat_integer(INPUT("A", 0, 0, 1)), dx(DX_EvalCentroid, TY_F32));
    REFUSED("Instr.CannotPullPosition", PIXEL, 0, INPUT("SV_Position", 0, 0, 4), dx(DX_EvalCentroid, TY_F32));
    REFUSED("Sm.DomainLocationIdxOOB", DOMAIN, 0, dx(DX_DomainLocation, TY_F32)[1] = i8(3));
    REFUSED("Sm.PSCoverageAndInnerCoverage", PIXEL, 0, dx(DX_Coverage, TY_I32), dx(DX_InnerCoverage, TY_I32));
    REFUSED("Instr.SignatureOperationNotInEntry", PIXEL, 0, descend(TY_NONE), dx(DX_Coverage, TY_I32));
    REFUSED("Sm.OpcodeInInvalidFunction", HULL, 0, dx(DX_StorePatchConstant, TY_F32));
}

static void barrier(uint32_t mode) { dx(DX_Barrier, TY_VOID)[1] = i32(mode); }

static void barriers_and_ids(void) {
    ACCEPTED(PIXEL, 0, barrier(BARRIER_UAV_GLOBAL));
    REFUSED("Instr.BarrierModeForNonCS", PIXEL, 0, barrier(BARRIER_UAV_GROUP));
    REFUSED("Instr.BarrierModeUselessUGroup", COMPUTE, 0, barrier(BARRIER_UAV_GLOBAL | BARRIER_UAV_GROUP));
    REFUSED("Instr.BarrierModeNoMemory", COMPUTE, 0, barrier(BARRIER_SYNC_GROUP));
    REFUSED("Instr.BarrierNonConstantFlagArgument", COMPUTE, 8, dx(DX_BarrierByMemoryType, TY_VOID)[1] = word);
    REFUSED("Instr.BarrierFlagInvalid", COMPUTE, 8, dx(DX_BarrierByMemoryType, TY_VOID)[2] = i32(8));
    REFUSED("Instr.BarrierRequiresNode", COMPUTE, 8, dx(DX_BarrierByMemoryType, TY_VOID)[1] = i32(4));
    ACCEPTED(NODE, 8, dx(DX_GroupId, TY_I32));
    REFUSED("Instr.SVConflictingLaunchMode", NODE, 8, entry->node->launch = LAUNCH_COALESCING, dx(DX_GroupId, TY_I32));
}

static void ray_operations(void) {
    ACCEPTED(RAY_GENERATION, 9, dx(DX_AllocateRayQuery2, TY_VOID), dx(DX_MaybeReorderThread, TY_VOID),
             on(DX_HitObject_TraceRay, payload(1), SRV(ACCELERATION_STRUCTURE)));
    REFUSED("Decl.AllocateRayQueryFlagsAreConst", COMPUTE, 5, dx(DX_AllocateRayQuery, TY_VOID)[1] = word);
    REFUSED("Decl.AllocateRayQuery2FlagsAreConst", COMPUTE, 9, dx(DX_AllocateRayQuery2, TY_VOID)[2] = word);
    REFUSED("Decl.AllowOpacityMicromapsExpectedGivenForceOMM2State", COMPUTE, 9,
            dx(DX_AllocateRayQuery2, TY_VOID)[1] = i32(0x400));
    REFUSED("Instr.MayReorderThreadUndefCoherenceHintParam", RAY_GENERATION, 9,
            dx(DX_MaybeReorderThread, TY_VOID)[3] = undef(TY_I32));
    REFUSED("Instr.UndefHitObject", RAY_GENERATION, 9, word = undef(dx_letter_type(m, 'X', TY_VOID)),
            dx(DX_MaybeReorderThread, TY_VOID)[1] = word);
    REFUSED("Instr.ParamMultiple", RAY_GENERATION, 9, dx(DX_HitObject_LoadLocalRootTableConstant, TY_VOID)[2] = i32(2));
    REFUSED("Instr.ResourceKindForTraceRay", RAY_GENERATION, 9, on(DX_HitObject_TraceRay, payload(1), SRV(RAW_BUFFER)));
}

#endif

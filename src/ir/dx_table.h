/* Every DXIL operation of shader models 6.0 to 6.9. dx_ops.h explains the columns. */
#ifndef DXILC_IR_DX_TABLE_H
#define DXILC_IR_DX_TABLE_H

enum { DX_MAX_OPERANDS = 17 }; /* after the opcode */

/* The letters of a signature:
 *   v void   1 i1   b i8   w i16   i i32   l i64   h half   f float   d double   p float*
 *   o the overload   e its element   ? i1 in its shape   # i32 in its shape
 *   R ResRet of the overload   C CBufRet of it   V four of it
 *   H Handle   P ResourceProperties   B ResBind   D Dimensions   S SamplePos   X HitObject
 *   2 twoi32   4 fouri32   K i32c   L splitdouble
 *   N NodeHandle   n NodeInfo   M NodeRecordHandle   m NodeRecordInfo */

/* clang-format off */
/* name, function name, signature, attribute */
#define DX_CLASSES(X) \
    X(TempRegLoad, "tempRegLoad", "oi", READ_ONLY) \
    X(TempRegStore, "tempRegStore", "vio", PLAIN) \
    X(MinPrecXRegLoad, "minPrecXRegLoad", "opib", READ_ONLY) \
    X(MinPrecXRegStore, "minPrecXRegStore", "vpibo", PLAIN) \
    X(LoadInput, "loadInput", "oiibi", READ_NONE) \
    X(StoreOutput, "storeOutput", "viibo", PLAIN) \
    X(Unary, "unary", "oo", READ_NONE) \
    X(IsSpecialFloat, "isSpecialFloat", "?o", READ_NONE) \
    X(UnaryBits, "unaryBits", "#o", READ_NONE) \
    X(Binary, "binary", "ooo", READ_NONE) \
    X(BinaryWithTwoOuts, "binaryWithTwoOuts", "2oo", READ_NONE) \
    X(BinaryWithCarryOrBorrow, "binaryWithCarryOrBorrow", "Koo", READ_NONE) \
    X(Tertiary, "tertiary", "oooo", READ_NONE) \
    X(Quaternary, "quaternary", "ooooo", READ_NONE) \
    X(Dot2, "dot2", "ooooo", READ_NONE) \
    X(Dot3, "dot3", "ooooooo", READ_NONE) \
    X(Dot4, "dot4", "ooooooooo", READ_NONE) \
    X(CreateHandle, "createHandle", "Hbii1", READ_ONLY) \
    X(CBufferLoad, "cbufferLoad", "oHii", READ_ONLY) \
    X(CBufferLoadLegacy, "cbufferLoadLegacy", "CHi", READ_ONLY) \
    X(Sample, "sample", "RHHffffiiif", READ_ONLY) \
    X(SampleBias, "sampleBias", "RHHffffiiiff", READ_ONLY) \
    X(SampleLevel, "sampleLevel", "RHHffffiiif", READ_ONLY) \
    X(SampleGrad, "sampleGrad", "RHHffffiiifffffff", READ_ONLY) \
    X(SampleCmp, "sampleCmp", "RHHffffiiiff", READ_ONLY) \
    X(SampleCmpLevelZero, "sampleCmpLevelZero", "RHHffffiiif", READ_ONLY) \
    X(TextureLoad, "textureLoad", "RHiiiiiii", READ_ONLY) \
    X(TextureStore, "textureStore", "vHiiioooob", PLAIN) \
    X(BufferLoad, "bufferLoad", "RHii", READ_ONLY) \
    X(BufferStore, "bufferStore", "vHiioooob", PLAIN) \
    X(BufferUpdateCounter, "bufferUpdateCounter", "iHb", PLAIN) \
    X(CheckAccessFullyMapped, "checkAccessFullyMapped", "1o", READ_ONLY) \
    X(GetDimensions, "getDimensions", "DHi", READ_ONLY) \
    X(TextureGather, "textureGather", "RHHffffiii", READ_ONLY) \
    X(TextureGatherCmp, "textureGatherCmp", "RHHffffiiif", READ_ONLY) \
    X(Texture2DMSGetSamplePosition, "texture2DMSGetSamplePosition", "SHi", READ_ONLY) \
    X(RenderTargetGetSamplePosition, "renderTargetGetSamplePosition", "Si", READ_ONLY) \
    X(RenderTargetGetSampleCount, "renderTargetGetSampleCount", "i", READ_ONLY) \
    X(AtomicBinOp, "atomicBinOp", "oHiiiio", PLAIN) \
    X(AtomicCompareExchange, "atomicCompareExchange", "oHiiioo", PLAIN) \
    X(Barrier, "barrier", "vi", NO_DUPLICATE) \
    X(CalculateLOD, "calculateLOD", "fHHooo1", READ_ONLY) \
    X(Discard, "discard", "v1", PLAIN) \
    X(EvalSnapped, "evalSnapped", "oiibii", READ_NONE) \
    X(EvalSampleIndex, "evalSampleIndex", "oiibi", READ_NONE) \
    X(EvalCentroid, "evalCentroid", "oiib", READ_NONE) \
    X(SampleIndex, "sampleIndex", "o", READ_NONE) \
    X(Coverage, "coverage", "o", READ_NONE) \
    X(InnerCoverage, "innerCoverage", "o", READ_NONE) \
    X(ThreadId, "threadId", "oi", READ_NONE) \
    X(GroupId, "groupId", "oi", READ_NONE) \
    X(ThreadIdInGroup, "threadIdInGroup", "oi", READ_NONE) \
    X(FlattenedThreadIdInGroup, "flattenedThreadIdInGroup", "o", READ_NONE) \
    X(EmitStream, "emitStream", "vb", PLAIN) \
    X(CutStream, "cutStream", "vb", PLAIN) \
    X(EmitThenCutStream, "emitThenCutStream", "vb", PLAIN) \
    X(GSInstanceID, "gsInstanceID", "o", READ_NONE) \
    X(MakeDouble, "makeDouble", "oii", READ_NONE) \
    X(SplitDouble, "splitDouble", "Lo", READ_NONE) \
    X(LoadOutputControlPoint, "loadOutputControlPoint", "oiibi", READ_NONE) \
    X(LoadPatchConstant, "loadPatchConstant", "oiib", READ_NONE) \
    X(DomainLocation, "domainLocation", "ob", READ_NONE) \
    X(StorePatchConstant, "storePatchConstant", "viibo", PLAIN) \
    X(OutputControlPointID, "outputControlPointID", "o", READ_NONE) \
    X(PrimitiveID, "primitiveID", "o", READ_NONE) \
    X(CycleCounterLegacy, "cycleCounterLegacy", "2", PLAIN) \
    X(WaveIsFirstLane, "waveIsFirstLane", "1", PLAIN) \
    X(WaveGetLaneIndex, "waveGetLaneIndex", "i", READ_ONLY) \
    X(WaveGetLaneCount, "waveGetLaneCount", "i", READ_NONE) \
    X(WaveAnyTrue, "waveAnyTrue", "11", PLAIN) \
    X(WaveAllTrue, "waveAllTrue", "11", PLAIN) \
    X(WaveActiveAllEqual, "waveActiveAllEqual", "?o", PLAIN) \
    X(WaveActiveBallot, "waveActiveBallot", "41", PLAIN) \
    X(WaveReadLaneAt, "waveReadLaneAt", "ooi", PLAIN) \
    X(WaveReadLaneFirst, "waveReadLaneFirst", "oo", PLAIN) \
    X(WaveActiveOp, "waveActiveOp", "oobb", PLAIN) \
    X(WaveActiveBit, "waveActiveBit", "oob", PLAIN) \
    X(WavePrefixOp, "wavePrefixOp", "oobb", PLAIN) \
    X(QuadReadLaneAt, "quadReadLaneAt", "ooi", PLAIN) \
    X(QuadOp, "quadOp", "oob", PLAIN) \
    X(BitcastI16toF16, "bitcastI16toF16", "hw", READ_NONE) \
    X(BitcastF16toI16, "bitcastF16toI16", "wh", READ_NONE) \
    X(BitcastI32toF32, "bitcastI32toF32", "fi", READ_NONE) \
    X(BitcastF32toI32, "bitcastF32toI32", "if", READ_NONE) \
    X(BitcastI64toF64, "bitcastI64toF64", "dl", READ_NONE) \
    X(BitcastF64toI64, "bitcastF64toI64", "ld", READ_NONE) \
    X(LegacyF32ToF16, "legacyF32ToF16", "if", READ_NONE) \
    X(LegacyF16ToF32, "legacyF16ToF32", "fi", READ_NONE) \
    X(LegacyDoubleToFloat, "legacyDoubleToFloat", "fd", READ_NONE) \
    X(LegacyDoubleToSInt32, "legacyDoubleToSInt32", "id", READ_NONE) \
    X(LegacyDoubleToUInt32, "legacyDoubleToUInt32", "id", READ_NONE) \
    X(WaveAllOp, "waveAllOp", "i1", PLAIN) \
    X(WavePrefixBitCount, "wavePrefixOp", "i1", PLAIN) \
    X(AttributeAtVertex, "attributeAtVertex", "oiibb", READ_NONE) \
    X(ViewID, "viewID", "o", READ_NONE) \
    X(RawBufferLoad, "rawBufferLoad", "RHiibi", READ_ONLY) \
    X(RawBufferStore, "rawBufferStore", "vHiioooobi", PLAIN) \
    X(InstanceID, "instanceID", "o", READ_NONE) \
    X(InstanceIndex, "instanceIndex", "o", READ_NONE) \
    X(HitKind, "hitKind", "o", READ_NONE) \
    X(RayFlags, "rayFlags", "o", READ_NONE) \
    X(DispatchRaysIndex, "dispatchRaysIndex", "ob", READ_NONE) \
    X(DispatchRaysDimensions, "dispatchRaysDimensions", "ob", READ_NONE) \
    X(WorldRayOrigin, "worldRayOrigin", "ob", READ_NONE) \
    X(WorldRayDirection, "worldRayDirection", "ob", READ_NONE) \
    X(ObjectRayOrigin, "objectRayOrigin", "ob", READ_NONE) \
    X(ObjectRayDirection, "objectRayDirection", "ob", READ_NONE) \
    X(ObjectToWorld, "objectToWorld", "oib", READ_NONE) \
    X(WorldToObject, "worldToObject", "oib", READ_NONE) \
    X(RayTMin, "rayTMin", "o", READ_NONE) \
    X(RayTCurrent, "rayTCurrent", "o", READ_ONLY) \
    X(IgnoreHit, "ignoreHit", "v", NO_RETURN) \
    X(AcceptHitAndEndSearch, "acceptHitAndEndSearch", "v", NO_RETURN) \
    X(TraceRay, "traceRay", "vHiiiiiffffffffo", PLAIN) \
    X(ReportHit, "reportHit", "1fio", PLAIN) \
    X(CallShader, "callShader", "vio", PLAIN) \
    X(CreateHandleForLib, "createHandleForLib", "Ho", READ_ONLY) \
    X(PrimitiveIndex, "primitiveIndex", "o", READ_NONE) \
    X(Dot2AddHalf, "dot2AddHalf", "oohhhh", READ_NONE) \
    X(Dot4AddPacked, "dot4AddPacked", "ooii", READ_NONE) \
    X(WaveMatch, "waveMatch", "4o", PLAIN) \
    X(WaveMultiPrefixOp, "waveMultiPrefixOp", "ooiiiibb", PLAIN) \
    X(WaveMultiPrefixBitCount, "waveMultiPrefixBitCount", "i1iiii", PLAIN) \
    X(SetMeshOutputCounts, "setMeshOutputCounts", "vii", PLAIN) \
    X(EmitIndices, "emitIndices", "viiii", PLAIN) \
    X(GetMeshPayload, "getMeshPayload", "o", READ_ONLY) \
    X(StoreVertexOutput, "storeVertexOutput", "viiboi", PLAIN) \
    X(StorePrimitiveOutput, "storePrimitiveOutput", "viiboi", PLAIN) \
    X(DispatchMesh, "dispatchMesh", "viiio", PLAIN) \
    X(WriteSamplerFeedback, "writeSamplerFeedback", "vHHHfffff", PLAIN) \
    X(WriteSamplerFeedbackBias, "writeSamplerFeedbackBias", "vHHHffffff", PLAIN) \
    X(WriteSamplerFeedbackLevel, "writeSamplerFeedbackLevel", "vHHHfffff", PLAIN) \
    X(WriteSamplerFeedbackGrad, "writeSamplerFeedbackGrad", "vHHHfffffffffff", PLAIN) \
    X(AllocateRayQuery, "allocateRayQuery", "ii", PLAIN) \
    X(RayQuery_TraceRayInline, "rayQuery_TraceRayInline", "viHiiffffffff", PLAIN) \
    X(RayQuery_Proceed, "rayQuery_Proceed", "oi", PLAIN) \
    X(RayQuery_Abort, "rayQuery_Abort", "vi", PLAIN) \
    X(RayQuery_CommitNonOpaqueTriangleHit, "rayQuery_CommitNonOpaqueTriangleHit", "vi", PLAIN) \
    X(RayQuery_CommitProceduralPrimitiveHit, "rayQuery_CommitProceduralPrimitiveHit", "vif", PLAIN) \
    X(RayQuery_StateScalar, "rayQuery_StateScalar", "oi", READ_ONLY) \
    X(RayQuery_StateMatrix, "rayQuery_StateMatrix", "oiib", READ_ONLY) \
    X(RayQuery_StateVector, "rayQuery_StateVector", "oib", READ_ONLY) \
    X(GeometryIndex, "geometryIndex", "o", READ_NONE) \
    X(AnnotateHandle, "annotateHandle", "HHP", READ_NONE) \
    X(CreateHandleFromBinding, "createHandleFromBinding", "HBi1", READ_NONE) \
    X(CreateHandleFromHeap, "createHandleFromHeap", "Hi11", READ_NONE) \
    X(Unpack4x8, "unpack4x8", "Vbi", READ_NONE) \
    X(Pack4x8, "pack4x8", "iboooo", READ_NONE) \
    X(IsHelperLane, "isHelperLane", "o", READ_ONLY) \
    X(QuadVote, "quadVote", "?1b", PLAIN) \
    X(TextureGatherRaw, "textureGatherRaw", "RHHffffii", READ_ONLY) \
    X(SampleCmpLevel, "sampleCmpLevel", "RHHffffiiiff", READ_ONLY) \
    X(TextureStoreSample, "textureStoreSample", "vHiiioooobi", PLAIN) \
    X(AllocateNodeOutputRecords, "allocateNodeOutputRecords", "MNi1", PLAIN) \
    X(GetNodeRecordPtr, "getNodeRecordPtr", "oMi", READ_NONE) \
    X(IncrementOutputCount, "incrementOutputCount", "vNi1", PLAIN) \
    X(OutputComplete, "outputComplete", "vM", PLAIN) \
    X(GetInputRecordCount, "getInputRecordCount", "iM", READ_ONLY) \
    X(FinishedCrossGroupSharing, "finishedCrossGroupSharing", "1M", PLAIN) \
    X(BarrierByMemoryType, "barrierByMemoryType", "vii", NO_DUPLICATE) \
    X(BarrierByMemoryHandle, "barrierByMemoryHandle", "vHi", NO_DUPLICATE) \
    X(BarrierByNodeRecordHandle, "barrierByNodeRecordHandle", "vMi", NO_DUPLICATE) \
    X(createNodeOutputHandle, "createNodeOutputHandle", "Ni", READ_NONE) \
    X(IndexNodeHandle, "indexNodeHandle", "NNi", READ_NONE) \
    X(AnnotateNodeHandle, "annotateNodeHandle", "NNn", READ_NONE) \
    X(CreateNodeInputRecordHandle, "createNodeInputRecordHandle", "Mi", READ_NONE) \
    X(AnnotateNodeRecordHandle, "annotateNodeRecordHandle", "MMm", READ_NONE) \
    X(NodeOutputIsValid, "nodeOutputIsValid", "1N", READ_ONLY) \
    X(GetRemainingRecursionLevels, "getRemainingRecursionLevels", "i", READ_ONLY) \
    X(SampleCmpGrad, "sampleCmpGrad", "RHHffffiiiffffffff", READ_ONLY) \
    X(SampleCmpBias, "sampleCmpBias", "RHHffffiiifff", READ_ONLY) \
    X(StartVertexLocation, "startVertexLocation", "o", READ_NONE) \
    X(StartInstanceLocation, "startInstanceLocation", "o", READ_NONE) \
    X(AllocateRayQuery2, "allocateRayQuery2", "iii", PLAIN) \
    X(HitObject_TraceRay, "hitObject_TraceRay", "XHiiiiiffffffffo", PLAIN) \
    X(HitObject_FromRayQuery, "hitObject_FromRayQuery", "Xi", READ_ONLY) \
    X(HitObject_FromRayQueryWithAttrs, "hitObject_FromRayQueryWithAttrs", "Xiio", READ_ONLY) \
    X(HitObject_MakeMiss, "hitObject_MakeMiss", "Xiiffffffff", READ_NONE) \
    X(HitObject_MakeNop, "hitObject_MakeNop", "X", READ_NONE) \
    X(HitObject_Invoke, "hitObject_Invoke", "vXo", PLAIN) \
    X(MaybeReorderThread, "maybeReorderThread", "vXii", PLAIN) \
    X(HitObject_StateScalar, "hitObject_StateScalar", "oX", READ_NONE) \
    X(HitObject_StateVector, "hitObject_StateVector", "oXi", READ_NONE) \
    X(HitObject_StateMatrix, "hitObject_StateMatrix", "oXii", READ_NONE) \
    X(HitObject_SetShaderTableIndex, "hitObject_SetShaderTableIndex", "XXi", READ_NONE) \
    X(HitObject_LoadLocalRootTableConstant, "hitObject_LoadLocalRootTableConstant", "iXi", READ_ONLY) \
    X(HitObject_Attributes, "hitObject_Attributes", "vXo", ARG_MEM_ONLY) \
    X(RawBufferVectorLoad, "rawBufferVectorLoad", "RHiii", READ_ONLY) \
    X(RawBufferVectorStore, "rawBufferVectorStore", "vHiioi", PLAIN) \
    X(VectorReduce, "vectorReduce", "eo", READ_NONE) \
    X(Dot, "dot", "eoo", READ_NONE)

/* name, opcode, class, lowest model, overloads, stages, effects */
#define DX_OPS(X) \
    X(TempRegLoad, 0, TempRegLoad, 0x60, T_TEXELS, ALL, DX_READS) \
    X(TempRegStore, 1, TempRegStore, 0x60, T_TEXELS, ALL, DX_WRITES) \
    X(MinPrecXRegLoad, 2, MinPrecXRegLoad, 0x60, T_I16 | T_F16, ALL, DX_READS) \
    X(MinPrecXRegStore, 3, MinPrecXRegStore, 0x60, T_I16 | T_F16, ALL, DX_WRITES) \
    X(LoadInput, 4, LoadInput, 0x60, T_TEXELS, ALL, 0) \
    X(StoreOutput, 5, StoreOutput, 0x60, T_TEXELS, ALL, DX_WRITES) \
    X(FAbs, 6, Unary, 0x60, T_FLOATS | T_F64 | T_VECTOR, ALL, DX_CHEAP) \
    X(Saturate, 7, Unary, 0x60, T_FLOATS | T_F64 | T_VECTOR, ALL, DX_CHEAP) \
    X(IsNaN, 8, IsSpecialFloat, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(IsInf, 9, IsSpecialFloat, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(IsFinite, 10, IsSpecialFloat, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(IsNormal, 11, IsSpecialFloat, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(Cos, 12, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Sin, 13, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Tan, 14, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Acos, 15, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Asin, 16, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Atan, 17, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Hcos, 18, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Hsin, 19, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Htan, 20, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Exp, 21, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Frc, 22, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(Log, 23, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Sqrt, 24, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Rsqrt, 25, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, 0) \
    X(Round_ne, 26, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(Round_ni, 27, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(Round_pi, 28, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(Round_z, 29, Unary, 0x60, T_FLOATS | T_VECTOR, ALL, DX_CHEAP) \
    X(Bfrev, 30, Unary, 0x60, T_INTS | T_VECTOR, ALL, DX_CHEAP) \
    X(Countbits, 31, UnaryBits, 0x60, T_INTS | T_VECTOR, ALL, DX_CHEAP) \
    X(FirstbitLo, 32, UnaryBits, 0x60, T_INTS | T_VECTOR, ALL, DX_CHEAP) \
    X(FirstbitHi, 33, UnaryBits, 0x60, T_INTS | T_VECTOR, ALL, DX_CHEAP) \
    X(FirstbitSHi, 34, UnaryBits, 0x60, T_INTS | T_VECTOR, ALL, DX_CHEAP) \
    X(FMax, 35, Binary, 0x60, T_FLOATS | T_F64 | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(FMin, 36, Binary, 0x60, T_FLOATS | T_F64 | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(IMax, 37, Binary, 0x60, T_INTS | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(IMin, 38, Binary, 0x60, T_INTS | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(UMax, 39, Binary, 0x60, T_INTS | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(UMin, 40, Binary, 0x60, T_INTS | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(IMul, 41, BinaryWithTwoOuts, 0x60, T_I32, ALL, DX_COMMUTES) \
    X(UMul, 42, BinaryWithTwoOuts, 0x60, T_I32, ALL, DX_COMMUTES) \
    X(UDiv, 43, BinaryWithTwoOuts, 0x60, T_I32, ALL, 0) \
    X(UAddc, 44, BinaryWithCarryOrBorrow, 0x60, T_I32, ALL, DX_COMMUTES) \
    X(USubb, 45, BinaryWithCarryOrBorrow, 0x60, T_I32, ALL, 0) \
    X(FMad, 46, Tertiary, 0x60, T_FLOATS | T_F64 | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(Fma, 47, Tertiary, 0x60, T_F64 | T_VECTOR, ALL, DX_COMMUTES) \
    X(IMad, 48, Tertiary, 0x60, T_INTS | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(UMad, 49, Tertiary, 0x60, T_INTS | T_VECTOR, ALL, DX_COMMUTES | DX_CHEAP) \
    X(Msad, 50, Tertiary, 0x60, T_I32, ALL, 0) \
    X(Ibfe, 51, Tertiary, 0x60, T_I32, ALL, DX_CHEAP) \
    X(Ubfe, 52, Tertiary, 0x60, T_I32, ALL, DX_CHEAP) \
    X(Bfi, 53, Quaternary, 0x60, T_I32, ALL, DX_CHEAP) \
    X(Dot2, 54, Dot2, 0x60, T_FLOATS, ALL, DX_CHEAP) \
    X(Dot3, 55, Dot3, 0x60, T_FLOATS, ALL, DX_CHEAP) \
    X(Dot4, 56, Dot4, 0x60, T_FLOATS, ALL, DX_CHEAP) \
    X(CreateHandle, 57, CreateHandle, 0x60, 0, ALL, 0) \
    X(CBufferLoad, 58, CBufferLoad, 0x60, T_NUMBERS | T_I8, ALL, 0) \
    X(CBufferLoadLegacy, 59, CBufferLoadLegacy, 0x60, T_NUMBERS, ALL, 0) \
    X(Sample, 60, Sample, 0x60, T_TEXELS, QUADS, DX_READS | DX_DERIVATIVE) \
    X(SampleBias, 61, SampleBias, 0x60, T_TEXELS, QUADS, DX_READS | DX_DERIVATIVE) \
    X(SampleLevel, 62, SampleLevel, 0x60, T_TEXELS, ALL, DX_READS) \
    X(SampleGrad, 63, SampleGrad, 0x60, T_TEXELS, ALL, DX_READS) \
    X(SampleCmp, 64, SampleCmp, 0x60, T_FLOATS, QUADS, DX_READS | DX_DERIVATIVE) \
    X(SampleCmpLevelZero, 65, SampleCmpLevelZero, 0x60, T_FLOATS, ALL, DX_READS) \
    X(TextureLoad, 66, TextureLoad, 0x60, T_TEXELS, ALL, DX_READS) \
    X(TextureStore, 67, TextureStore, 0x60, T_TEXELS, ALL, DX_WRITES) \
    X(BufferLoad, 68, BufferLoad, 0x60, T_TEXELS, ALL, DX_READS) \
    X(BufferStore, 69, BufferStore, 0x60, T_TEXELS, ALL, DX_WRITES) \
    X(BufferUpdateCounter, 70, BufferUpdateCounter, 0x60, 0, ALL, DX_WRITES) \
    X(CheckAccessFullyMapped, 71, CheckAccessFullyMapped, 0x60, T_I32, ALL, 0) \
    X(GetDimensions, 72, GetDimensions, 0x60, 0, ALL, 0) \
    X(TextureGather, 73, TextureGather, 0x60, T_TEXELS, ALL, DX_READS) \
    X(TextureGatherCmp, 74, TextureGatherCmp, 0x60, T_TEXELS, ALL, DX_READS) \
    X(Texture2DMSGetSamplePosition, 75, Texture2DMSGetSamplePosition, 0x60, 0, ALL, 0) \
    X(RenderTargetGetSamplePosition, 76, RenderTargetGetSamplePosition, 0x60, 0, PS, 0) \
    X(RenderTargetGetSampleCount, 77, RenderTargetGetSampleCount, 0x60, 0, PS, 0) \
    X(AtomicBinOp, 78, AtomicBinOp, 0x60, T_I32 | T_I64, ALL, DX_WRITES) \
    X(AtomicCompareExchange, 79, AtomicCompareExchange, 0x60, T_I32 | T_I64, ALL, DX_WRITES) \
    X(Barrier, 80, Barrier, 0x60, 0, ALL, DX_WRITES | DX_BARRIER) \
    X(CalculateLOD, 81, CalculateLOD, 0x60, T_F32, QUADS, DX_READS | DX_DERIVATIVE) \
    X(Discard, 82, Discard, 0x60, 0, PS, DX_WRITES) \
    X(DerivCoarseX, 83, Unary, 0x60, T_FLOATS | T_VECTOR, QUADS, DX_DERIVATIVE) \
    X(DerivCoarseY, 84, Unary, 0x60, T_FLOATS | T_VECTOR, QUADS, DX_DERIVATIVE) \
    X(DerivFineX, 85, Unary, 0x60, T_FLOATS | T_VECTOR, QUADS, DX_DERIVATIVE) \
    X(DerivFineY, 86, Unary, 0x60, T_FLOATS | T_VECTOR, QUADS, DX_DERIVATIVE) \
    X(EvalSnapped, 87, EvalSnapped, 0x60, T_FLOATS, PS, 0) \
    X(EvalSampleIndex, 88, EvalSampleIndex, 0x60, T_FLOATS, PS, 0) \
    X(EvalCentroid, 89, EvalCentroid, 0x60, T_FLOATS, PS, 0) \
    X(SampleIndex, 90, SampleIndex, 0x60, T_I32, PS, 0) \
    X(Coverage, 91, Coverage, 0x60, T_I32, PS, 0) \
    X(InnerCoverage, 92, InnerCoverage, 0x60, T_I32, PS, 0) \
    X(ThreadId, 93, ThreadId, 0x60, T_I32, GROUPS, DX_CHEAP) \
    X(GroupId, 94, GroupId, 0x60, T_I32, GROUPS, DX_CHEAP) \
    X(ThreadIdInGroup, 95, ThreadIdInGroup, 0x60, T_I32, GROUPS, DX_CHEAP) \
    X(FlattenedThreadIdInGroup, 96, FlattenedThreadIdInGroup, 0x60, T_I32, GROUPS, DX_CHEAP) \
    X(EmitStream, 97, EmitStream, 0x60, 0, GS, DX_WRITES) \
    X(CutStream, 98, CutStream, 0x60, 0, GS, DX_WRITES) \
    X(EmitThenCutStream, 99, EmitThenCutStream, 0x60, 0, GS, DX_WRITES) \
    X(GSInstanceID, 100, GSInstanceID, 0x60, T_I32, GS, 0) \
    X(MakeDouble, 101, MakeDouble, 0x60, T_F64, ALL, DX_CHEAP) \
    X(SplitDouble, 102, SplitDouble, 0x60, T_F64, ALL, DX_CHEAP) \
    X(LoadOutputControlPoint, 103, LoadOutputControlPoint, 0x60, T_TEXELS, HS | DS, DX_READS) \
    X(LoadPatchConstant, 104, LoadPatchConstant, 0x60, T_TEXELS, HS | DS, DX_READS) \
    X(DomainLocation, 105, DomainLocation, 0x60, T_F32, DS, 0) \
    X(StorePatchConstant, 106, StorePatchConstant, 0x60, T_TEXELS, HS, DX_WRITES) \
    X(OutputControlPointID, 107, OutputControlPointID, 0x60, T_I32, HS, 0) \
    X(PrimitiveID, 108, PrimitiveID, 0x60, T_I32, GS | HS | DS, 0) \
    X(CycleCounterLegacy, 109, CycleCounterLegacy, 0x60, 0, ALL, DX_WRITES) \
    X(WaveIsFirstLane, 110, WaveIsFirstLane, 0x60, 0, ALL, DX_WAVE) \
    X(WaveGetLaneIndex, 111, WaveGetLaneIndex, 0x60, 0, ALL, DX_WAVE) \
    X(WaveGetLaneCount, 112, WaveGetLaneCount, 0x60, 0, ALL, DX_WAVE) \
    X(WaveAnyTrue, 113, WaveAnyTrue, 0x60, 0, ALL, DX_WAVE) \
    X(WaveAllTrue, 114, WaveAllTrue, 0x60, 0, ALL, DX_WAVE) \
    X(WaveActiveAllEqual, 115, WaveActiveAllEqual, 0x60, T_NUMBERS | T_I1 | T_I8 | T_VECTOR | T_BOOL_VECTOR, ALL, DX_WAVE) \
    X(WaveActiveBallot, 116, WaveActiveBallot, 0x60, 0, ALL, DX_WAVE) \
    X(WaveReadLaneAt, 117, WaveReadLaneAt, 0x60, T_NUMBERS | T_I1 | T_I8 | T_VECTOR | T_BOOL_VECTOR, ALL, DX_WAVE) \
    X(WaveReadLaneFirst, 118, WaveReadLaneFirst, 0x60, T_NUMBERS | T_I1 | T_I8 | T_VECTOR | T_BOOL_VECTOR, ALL, DX_WAVE) \
    X(WaveActiveOp, 119, WaveActiveOp, 0x60, T_NUMBERS | T_I1 | T_I8 | T_VECTOR | T_BOOL_VECTOR, ALL, DX_WAVE) \
    X(WaveActiveBit, 120, WaveActiveBit, 0x60, T_INTS | T_I8 | T_VECTOR, ALL, DX_WAVE) \
    X(WavePrefixOp, 121, WavePrefixOp, 0x60, T_NUMBERS | T_I8 | T_VECTOR, ALL, DX_WAVE) \
    X(QuadReadLaneAt, 122, QuadReadLaneAt, 0x60, T_NUMBERS | T_I1 | T_I8 | T_VECTOR | T_BOOL_VECTOR, QUADS, DX_WAVE) \
    X(QuadOp, 123, QuadOp, 0x60, T_NUMBERS | T_I8 | T_VECTOR, QUADS, DX_WAVE) \
    X(BitcastI16toF16, 124, BitcastI16toF16, 0x60, 0, ALL, 0) \
    X(BitcastF16toI16, 125, BitcastF16toI16, 0x60, 0, ALL, 0) \
    X(BitcastI32toF32, 126, BitcastI32toF32, 0x60, 0, ALL, 0) \
    X(BitcastF32toI32, 127, BitcastF32toI32, 0x60, 0, ALL, 0) \
    X(BitcastI64toF64, 128, BitcastI64toF64, 0x60, 0, ALL, 0) \
    X(BitcastF64toI64, 129, BitcastF64toI64, 0x60, 0, ALL, 0) \
    X(LegacyF32ToF16, 130, LegacyF32ToF16, 0x60, 0, ALL, DX_CHEAP) \
    X(LegacyF16ToF32, 131, LegacyF16ToF32, 0x60, 0, ALL, DX_CHEAP) \
    X(LegacyDoubleToFloat, 132, LegacyDoubleToFloat, 0x60, 0, ALL, 0) \
    X(LegacyDoubleToSInt32, 133, LegacyDoubleToSInt32, 0x60, 0, ALL, 0) \
    X(LegacyDoubleToUInt32, 134, LegacyDoubleToUInt32, 0x60, 0, ALL, 0) \
    X(WaveAllBitCount, 135, WaveAllOp, 0x60, 0, ALL, DX_WAVE) \
    X(WavePrefixBitCount, 136, WavePrefixBitCount, 0x60, 0, ALL, DX_WAVE) \
    X(AttributeAtVertex, 137, AttributeAtVertex, 0x61, T_TEXELS, PS, 0) \
    X(ViewID, 138, ViewID, 0x61, T_I32, PS | VS | GS | HS | DS | MS, 0) \
    X(RawBufferLoad, 139, RawBufferLoad, 0x62, T_NUMBERS, ALL, DX_READS | DX_EMULATED) \
    X(RawBufferStore, 140, RawBufferStore, 0x62, T_NUMBERS, ALL, DX_WRITES | DX_EMULATED) \
    X(InstanceID, 141, InstanceID, 0x63, T_I32, HITS, 0) \
    X(InstanceIndex, 142, InstanceIndex, 0x63, T_I32, HITS, 0) \
    X(HitKind, 143, HitKind, 0x63, T_I32, HITS, 0) \
    X(RayFlags, 144, RayFlags, 0x63, T_I32, HITS | MISS, 0) \
    X(DispatchRaysIndex, 145, DispatchRaysIndex, 0x63, T_I32, RAYS, 0) \
    X(DispatchRaysDimensions, 146, DispatchRaysDimensions, 0x63, T_I32, RAYS, 0) \
    X(WorldRayOrigin, 147, WorldRayOrigin, 0x63, T_F32, HITS | MISS, 0) \
    X(WorldRayDirection, 148, WorldRayDirection, 0x63, T_F32, HITS | MISS, 0) \
    X(ObjectRayOrigin, 149, ObjectRayOrigin, 0x63, T_F32, HITS, 0) \
    X(ObjectRayDirection, 150, ObjectRayDirection, 0x63, T_F32, HITS, 0) \
    X(ObjectToWorld, 151, ObjectToWorld, 0x63, T_F32, HITS, 0) \
    X(WorldToObject, 152, WorldToObject, 0x63, T_F32, HITS, 0) \
    X(RayTMin, 153, RayTMin, 0x63, T_F32, HITS | MISS, 0) \
    X(RayTCurrent, 154, RayTCurrent, 0x63, T_F32, HITS | MISS, DX_READS) \
    X(IgnoreHit, 155, IgnoreHit, 0x63, 0, ANYHIT, DX_WRITES) \
    X(AcceptHitAndEndSearch, 156, AcceptHitAndEndSearch, 0x63, 0, ANYHIT, DX_WRITES) \
    X(TraceRay, 157, TraceRay, 0x63, T_USER, TRACERS, DX_WRITES) \
    X(ReportHit, 158, ReportHit, 0x63, T_USER, LIB | INTERSECT, DX_WRITES) \
    X(CallShader, 159, CallShader, 0x63, T_USER, TRACERS | CALLABLE, DX_WRITES) \
    X(CreateHandleForLib, 160, CreateHandleForLib, 0x63, T_OBJECT, ALL, DX_EMULATED) \
    X(PrimitiveIndex, 161, PrimitiveIndex, 0x63, T_I32, HITS, 0) \
    X(Dot2AddHalf, 162, Dot2AddHalf, 0x64, T_F32, ALL, 0) \
    X(Dot4AddI8Packed, 163, Dot4AddPacked, 0x64, T_I32, ALL, 0) \
    X(Dot4AddU8Packed, 164, Dot4AddPacked, 0x64, T_I32, ALL, 0) \
    X(WaveMatch, 165, WaveMatch, 0x65, T_NUMBERS | T_I8 | T_VECTOR, ALL, DX_WAVE) \
    X(WaveMultiPrefixOp, 166, WaveMultiPrefixOp, 0x65, T_NUMBERS | T_I8 | T_VECTOR, ALL, DX_WAVE) \
    X(WaveMultiPrefixBitCount, 167, WaveMultiPrefixBitCount, 0x65, 0, ALL, DX_WAVE) \
    X(SetMeshOutputCounts, 168, SetMeshOutputCounts, 0x65, 0, MS, DX_WRITES) \
    X(EmitIndices, 169, EmitIndices, 0x65, 0, MS, DX_WRITES) \
    X(GetMeshPayload, 170, GetMeshPayload, 0x65, T_USER, MS, 0) \
    X(StoreVertexOutput, 171, StoreVertexOutput, 0x65, T_TEXELS, MS, DX_WRITES) \
    X(StorePrimitiveOutput, 172, StorePrimitiveOutput, 0x65, T_TEXELS, MS, DX_WRITES) \
    X(DispatchMesh, 173, DispatchMesh, 0x65, T_USER, AS, DX_WRITES) \
    X(WriteSamplerFeedback, 174, WriteSamplerFeedback, 0x65, 0, PS | LIB, DX_WRITES | DX_DERIVATIVE | DX_FEEDBACK) \
    X(WriteSamplerFeedbackBias, 175, WriteSamplerFeedbackBias, 0x65, 0, PS | LIB, DX_WRITES | DX_DERIVATIVE | DX_FEEDBACK) \
    X(WriteSamplerFeedbackLevel, 176, WriteSamplerFeedbackLevel, 0x65, 0, ALL, DX_WRITES | DX_FEEDBACK) \
    X(WriteSamplerFeedbackGrad, 177, WriteSamplerFeedbackGrad, 0x65, 0, ALL, DX_WRITES | DX_FEEDBACK) \
    X(AllocateRayQuery, 178, AllocateRayQuery, 0x65, 0, ALL, DX_WRITES) \
    X(RayQuery_TraceRayInline, 179, RayQuery_TraceRayInline, 0x65, 0, ALL, DX_WRITES) \
    X(RayQuery_Proceed, 180, RayQuery_Proceed, 0x65, T_I1, ALL, DX_WRITES) \
    X(RayQuery_Abort, 181, RayQuery_Abort, 0x65, 0, ALL, DX_WRITES) \
    X(RayQuery_CommitNonOpaqueTriangleHit, 182, RayQuery_CommitNonOpaqueTriangleHit, 0x65, 0, ALL, DX_WRITES) \
    X(RayQuery_CommitProceduralPrimitiveHit, 183, RayQuery_CommitProceduralPrimitiveHit, 0x65, 0, ALL, DX_WRITES) \
    X(RayQuery_CommittedStatus, 184, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CandidateType, 185, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CandidateObjectToWorld3x4, 186, RayQuery_StateMatrix, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CandidateWorldToObject3x4, 187, RayQuery_StateMatrix, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CommittedObjectToWorld3x4, 188, RayQuery_StateMatrix, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CommittedWorldToObject3x4, 189, RayQuery_StateMatrix, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CandidateProceduralPrimitiveNonOpaque, 190, RayQuery_StateScalar, 0x65, T_I1, ALL, DX_READS) \
    X(RayQuery_CandidateTriangleFrontFace, 191, RayQuery_StateScalar, 0x65, T_I1, ALL, DX_READS) \
    X(RayQuery_CommittedTriangleFrontFace, 192, RayQuery_StateScalar, 0x65, T_I1, ALL, DX_READS) \
    X(RayQuery_CandidateTriangleBarycentrics, 193, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CommittedTriangleBarycentrics, 194, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_RayFlags, 195, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_WorldRayOrigin, 196, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_WorldRayDirection, 197, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_RayTMin, 198, RayQuery_StateScalar, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CandidateTriangleRayT, 199, RayQuery_StateScalar, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CommittedRayT, 200, RayQuery_StateScalar, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CandidateInstanceIndex, 201, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CandidateInstanceID, 202, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CandidateGeometryIndex, 203, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CandidatePrimitiveIndex, 204, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CandidateObjectRayOrigin, 205, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CandidateObjectRayDirection, 206, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CommittedInstanceIndex, 207, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CommittedInstanceID, 208, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CommittedGeometryIndex, 209, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CommittedPrimitiveIndex, 210, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CommittedObjectRayOrigin, 211, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(RayQuery_CommittedObjectRayDirection, 212, RayQuery_StateVector, 0x65, T_F32, ALL, DX_READS) \
    X(GeometryIndex, 213, GeometryIndex, 0x65, T_I32, HITS, 0) \
    X(RayQuery_CandidateInstanceContributionToHitGroupIndex, 214, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(RayQuery_CommittedInstanceContributionToHitGroupIndex, 215, RayQuery_StateScalar, 0x65, T_I32, ALL, DX_READS) \
    X(AnnotateHandle, 216, AnnotateHandle, 0x66, 0, ALL, DX_EMULATED) \
    X(CreateHandleFromBinding, 217, CreateHandleFromBinding, 0x66, 0, ALL, DX_EMULATED) \
    X(CreateHandleFromHeap, 218, CreateHandleFromHeap, 0x66, 0, ALL, 0) \
    X(Unpack4x8, 219, Unpack4x8, 0x66, T_I16 | T_I32, ALL, 0) \
    X(Pack4x8, 220, Pack4x8, 0x66, T_I16 | T_I32, ALL, 0) \
    X(IsHelperLane, 221, IsHelperLane, 0x66, T_I1, ALL, DX_READS) \
    X(QuadVote, 222, QuadVote, 0x67, T_I1, QUADS, DX_WAVE | DX_EMULATED) \
    X(TextureGatherRaw, 223, TextureGatherRaw, 0x67, T_INTS, ALL, DX_READS) \
    X(SampleCmpLevel, 224, SampleCmpLevel, 0x67, T_FLOATS, ALL, DX_READS) \
    X(TextureStoreSample, 225, TextureStoreSample, 0x67, T_TEXELS, ALL, DX_WRITES) \
    X(AllocateNodeOutputRecords, 238, AllocateNodeOutputRecords, 0x68, 0, NODE, DX_WRITES) \
    X(GetNodeRecordPtr, 239, GetNodeRecordPtr, 0x68, T_USER, NODE, 0) \
    X(IncrementOutputCount, 240, IncrementOutputCount, 0x68, 0, NODE, DX_WRITES) \
    X(OutputComplete, 241, OutputComplete, 0x68, 0, NODE, DX_WRITES) \
    X(GetInputRecordCount, 242, GetInputRecordCount, 0x68, 0, NODE, DX_READS) \
    X(FinishedCrossGroupSharing, 243, FinishedCrossGroupSharing, 0x68, 0, NODE, DX_WRITES) \
    X(BarrierByMemoryType, 244, BarrierByMemoryType, 0x68, 0, ALL, DX_WRITES | DX_BARRIER | DX_EMULATED) \
    X(BarrierByMemoryHandle, 245, BarrierByMemoryHandle, 0x68, 0, ALL, DX_WRITES | DX_BARRIER) \
    X(BarrierByNodeRecordHandle, 246, BarrierByNodeRecordHandle, 0x68, 0, NODE, DX_WRITES | DX_BARRIER) \
    X(CreateNodeOutputHandle, 247, createNodeOutputHandle, 0x68, 0, NODE, 0) \
    X(IndexNodeHandle, 248, IndexNodeHandle, 0x68, 0, NODE, 0) \
    X(AnnotateNodeHandle, 249, AnnotateNodeHandle, 0x68, 0, NODE, 0) \
    X(CreateNodeInputRecordHandle, 250, CreateNodeInputRecordHandle, 0x68, 0, NODE, 0) \
    X(AnnotateNodeRecordHandle, 251, AnnotateNodeRecordHandle, 0x68, 0, NODE, 0) \
    X(NodeOutputIsValid, 252, NodeOutputIsValid, 0x68, 0, NODE, DX_READS) \
    X(GetRemainingRecursionLevels, 253, GetRemainingRecursionLevels, 0x68, 0, NODE, DX_READS) \
    X(SampleCmpGrad, 254, SampleCmpGrad, 0x68, T_FLOATS, ALL, DX_READS) \
    X(SampleCmpBias, 255, SampleCmpBias, 0x68, T_FLOATS, QUADS, DX_READS | DX_DERIVATIVE) \
    X(StartVertexLocation, 256, StartVertexLocation, 0x68, T_I32, VS, 0) \
    X(StartInstanceLocation, 257, StartInstanceLocation, 0x68, T_I32, VS, 0) \
    X(AllocateRayQuery2, 258, AllocateRayQuery2, 0x69, 0, ALL, DX_WRITES) \
    X(HitObject_TraceRay, 262, HitObject_TraceRay, 0x69, T_USER, TRACERS, DX_WRITES) \
    X(HitObject_FromRayQuery, 263, HitObject_FromRayQuery, 0x69, 0, TRACERS, DX_READS) \
    X(HitObject_FromRayQueryWithAttrs, 264, HitObject_FromRayQueryWithAttrs, 0x69, T_USER, TRACERS, DX_WRITES) \
    X(HitObject_MakeMiss, 265, HitObject_MakeMiss, 0x69, 0, TRACERS, 0) \
    X(HitObject_MakeNop, 266, HitObject_MakeNop, 0x69, 0, TRACERS, 0) \
    X(HitObject_Invoke, 267, HitObject_Invoke, 0x69, T_USER, TRACERS, DX_WRITES) \
    X(MaybeReorderThread, 268, MaybeReorderThread, 0x69, 0, LIB | RAYGEN, DX_WRITES) \
    X(HitObject_IsMiss, 269, HitObject_StateScalar, 0x69, T_I1, TRACERS, 0) \
    X(HitObject_IsHit, 270, HitObject_StateScalar, 0x69, T_I1, TRACERS, 0) \
    X(HitObject_IsNop, 271, HitObject_StateScalar, 0x69, T_I1, TRACERS, 0) \
    X(HitObject_RayFlags, 272, HitObject_StateScalar, 0x69, T_I32, TRACERS, 0) \
    X(HitObject_RayTMin, 273, HitObject_StateScalar, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_RayTCurrent, 274, HitObject_StateScalar, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_WorldRayOrigin, 275, HitObject_StateVector, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_WorldRayDirection, 276, HitObject_StateVector, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_ObjectRayOrigin, 277, HitObject_StateVector, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_ObjectRayDirection, 278, HitObject_StateVector, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_ObjectToWorld3x4, 279, HitObject_StateMatrix, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_WorldToObject3x4, 280, HitObject_StateMatrix, 0x69, T_F32, TRACERS, 0) \
    X(HitObject_GeometryIndex, 281, HitObject_StateScalar, 0x69, T_I32, TRACERS, 0) \
    X(HitObject_InstanceIndex, 282, HitObject_StateScalar, 0x69, T_I32, TRACERS, 0) \
    X(HitObject_InstanceID, 283, HitObject_StateScalar, 0x69, T_I32, TRACERS, 0) \
    X(HitObject_PrimitiveIndex, 284, HitObject_StateScalar, 0x69, T_I32, TRACERS, 0) \
    X(HitObject_HitKind, 285, HitObject_StateScalar, 0x69, T_I32, TRACERS, 0) \
    X(HitObject_ShaderTableIndex, 286, HitObject_StateScalar, 0x69, T_I32, TRACERS, 0) \
    X(HitObject_SetShaderTableIndex, 287, HitObject_SetShaderTableIndex, 0x69, 0, TRACERS, 0) \
    X(HitObject_LoadLocalRootTableConstant, 288, HitObject_LoadLocalRootTableConstant, 0x69, 0, TRACERS, DX_READS) \
    X(HitObject_Attributes, 289, HitObject_Attributes, 0x69, T_USER, TRACERS, DX_WRITES) \
    X(RawBufferVectorLoad, 303, RawBufferVectorLoad, 0x69, T_NUMBERS | T_VECTOR, ALL, DX_READS) \
    X(RawBufferVectorStore, 304, RawBufferVectorStore, 0x69, T_NUMBERS | T_VECTOR, ALL, DX_WRITES) \
    X(VectorReduceAnd, 309, VectorReduce, 0x60, T_INTS | T_I1 | T_I8 | T_VECTOR | T_BOOL_VECTOR | T_VECTOR_ONLY, ALL, 0) \
    X(VectorReduceOr, 310, VectorReduce, 0x60, T_INTS | T_I1 | T_I8 | T_VECTOR | T_BOOL_VECTOR | T_VECTOR_ONLY, ALL, 0) \
    X(FDot, 311, Dot, 0x60, T_FLOATS | T_VECTOR | T_VECTOR_ONLY, ALL, 0)
/* clang-format on */

#endif

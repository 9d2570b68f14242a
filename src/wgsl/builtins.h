/* WGSL's built-in functions. overloads.c explains the columns after the name. */
#ifndef DXILC_WGSL_BUILTINS_H
#define DXILC_WGSL_BUILTINS_H

/* clang-format off */
#define WGSL_FUNCTIONS(X) /* name, family, the scalars that S may be, SIG(result, parameters...) */ \
    /* Computed at compile time where the arguments allow. */ \
    X(abs, CONST, NUMBER, SIG1(T, T)) \
    X(acos, CONST, FLOAT, SIG1(T, T)) \
    X(acosh, CONST, FLOAT, SIG1(T, T)) \
    X(all, CONST, BOOL, SIG1(BOOL, T)) \
    X(any, CONST, BOOL, SIG1(BOOL, T)) \
    X(asin, CONST, FLOAT, SIG1(T, T)) \
    X(asinh, CONST, FLOAT, SIG1(T, T)) \
    X(atan, CONST, FLOAT, SIG1(T, T)) \
    X(atan2, CONST, FLOAT, SIG2(T, T, T)) \
    X(atanh, CONST, FLOAT, SIG1(T, T)) \
    X(bitcast, CONST, NONE, SIG0(CUSTOM)) \
    X(ceil, CONST, FLOAT, SIG1(T, T)) \
    X(clamp, CONST, NUMBER, SIG3(T, T, T, T)) \
    X(cos, CONST, FLOAT, SIG1(T, T)) \
    X(cosh, CONST, FLOAT, SIG1(T, T)) \
    X(countLeadingZeros, CONST, INTEGER, SIG1(T, T)) \
    X(countOneBits, CONST, INTEGER, SIG1(T, T)) \
    X(countTrailingZeros, CONST, INTEGER, SIG1(T, T)) \
    X(cross, CONST, FLOAT, SIG2(T, VEC3, VEC3)) \
    X(degrees, CONST, FLOAT, SIG1(T, T)) \
    X(determinant, CONST, FLOAT, SIG1(S, SQUARE)) \
    X(distance, CONST, FLOAT, SIG2(S, T, T)) \
    X(dot, CONST, NUMBER, SIG2(S, VEC, VEC)) \
    X(dot4I8Packed, CONST, NONE, SIG2(I32, U32, U32)) \
    X(dot4U8Packed, CONST, NONE, SIG2(U32, U32, U32)) \
    X(exp, CONST, FLOAT, SIG1(T, T)) \
    X(exp2, CONST, FLOAT, SIG1(T, T)) \
    X(extractBits, CONST, INTEGER, SIG3(T, T, U32, U32)) \
    X(faceForward, CONST, FLOAT, SIG3(T, VEC, VEC, VEC)) \
    X(firstLeadingBit, CONST, INTEGER, SIG1(T, T)) \
    X(firstTrailingBit, CONST, INTEGER, SIG1(T, T)) \
    X(floor, CONST, FLOAT, SIG1(T, T)) \
    X(fma, CONST, FLOAT, SIG3(T, T, T, T)) \
    X(fract, CONST, FLOAT, SIG1(T, T)) \
    X(frexp, CONST, FLOAT, SIG1(FREXP, T)) \
    X(insertBits, CONST, INTEGER, SIG4(T, T, T, U32, U32)) \
    X(inverseSqrt, CONST, FLOAT, SIG1(T, T)) \
    X(ldexp, CONST, FLOAT, SIG2(T, T, EXPONENT)) \
    X(length, CONST, FLOAT, SIG1(S, T)) \
    X(log, CONST, FLOAT, SIG1(T, T)) \
    X(log2, CONST, FLOAT, SIG1(T, T)) \
    X(max, CONST, NUMBER, SIG2(T, T, T)) \
    X(min, CONST, NUMBER, SIG2(T, T, T)) \
    X(mix, CONST, FLOAT, SIG3(T, T, T, T_OR_S)) \
    X(modf, CONST, FLOAT, SIG1(MODF, T)) \
    X(normalize, CONST, FLOAT, SIG1(T, VEC)) \
    X(pow, CONST, FLOAT, SIG2(T, T, T)) \
    X(quantizeToF16, CONST, F32, SIG1(T, T)) \
    X(radians, CONST, FLOAT, SIG1(T, T)) \
    X(reflect, CONST, FLOAT, SIG2(T, VEC, VEC)) \
    X(refract, CONST, FLOAT, SIG3(T, VEC, VEC, S)) \
    X(reverseBits, CONST, INTEGER, SIG1(T, T)) \
    X(round, CONST, FLOAT, SIG1(T, T)) \
    X(saturate, CONST, FLOAT, SIG1(T, T)) \
    X(select, CONST, ANY, SIG3(T, T, T, CONDITION)) \
    X(sign, CONST, SIGNED, SIG1(T, T)) \
    X(sin, CONST, FLOAT, SIG1(T, T)) \
    X(sinh, CONST, FLOAT, SIG1(T, T)) \
    X(smoothstep, CONST, FLOAT, SIG3(T, T, T, T)) \
    X(sqrt, CONST, FLOAT, SIG1(T, T)) \
    X(step, CONST, FLOAT, SIG2(T, T, T)) \
    X(tan, CONST, FLOAT, SIG1(T, T)) \
    X(tanh, CONST, FLOAT, SIG1(T, T)) \
    X(transpose, CONST, FLOAT, SIG1(TRANSPOSED, MATRIX)) \
    X(trunc, CONST, FLOAT, SIG1(T, T)) \
    X(pack4x8snorm, CONST, NONE, SIG1(U32, VEC4F)) \
    X(pack4x8unorm, CONST, NONE, SIG1(U32, VEC4F)) \
    X(pack4xI8, CONST, NONE, SIG1(U32, VEC4I)) \
    X(pack4xU8, CONST, NONE, SIG1(U32, VEC4U)) \
    X(pack4xI8Clamp, CONST, NONE, SIG1(U32, VEC4I)) \
    X(pack4xU8Clamp, CONST, NONE, SIG1(U32, VEC4U)) \
    X(pack2x16snorm, CONST, NONE, SIG1(U32, VEC2F)) \
    X(pack2x16unorm, CONST, NONE, SIG1(U32, VEC2F)) \
    X(pack2x16float, CONST, NONE, SIG1(U32, VEC2F)) \
    X(unpack4x8snorm, CONST, NONE, SIG1(VEC4F, U32)) \
    X(unpack4x8unorm, CONST, NONE, SIG1(VEC4F, U32)) \
    X(unpack4xI8, CONST, NONE, SIG1(VEC4I, U32)) \
    X(unpack4xU8, CONST, NONE, SIG1(VEC4U, U32)) \
    X(unpack2x16snorm, CONST, NONE, SIG1(VEC2F, U32)) \
    X(unpack2x16unorm, CONST, NONE, SIG1(VEC2F, U32)) \
    X(unpack2x16float, CONST, NONE, SIG1(VEC2F, U32)) \
    /* Derivatives. */ \
    X(dpdx, DERIVATIVE, F32, SIG1(T, T)) \
    X(dpdxCoarse, DERIVATIVE, F32, SIG1(T, T)) \
    X(dpdxFine, DERIVATIVE, F32, SIG1(T, T)) \
    X(dpdy, DERIVATIVE, F32, SIG1(T, T)) \
    X(dpdyCoarse, DERIVATIVE, F32, SIG1(T, T)) \
    X(dpdyFine, DERIVATIVE, F32, SIG1(T, T)) \
    X(fwidth, DERIVATIVE, F32, SIG1(T, T)) \
    X(fwidthCoarse, DERIVATIVE, F32, SIG1(T, T)) \
    X(fwidthFine, DERIVATIVE, F32, SIG1(T, T)) \
    /* Textures: see WgslTextureOperand. */ \
    X(textureDimensions, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureGather, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureGatherCompare, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureLoad, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureNumLayers, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureNumLevels, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureNumSamples, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureSample, DERIVATIVE, NONE, SIG0(TEXTURE)) \
    X(textureSampleBias, DERIVATIVE, NONE, SIG0(TEXTURE)) \
    X(textureSampleCompare, DERIVATIVE, NONE, SIG0(TEXTURE)) \
    X(textureSampleCompareLevel, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureSampleGrad, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureSampleLevel, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureSampleBaseClampToEdge, QUERY, NONE, SIG0(TEXTURE)) \
    X(textureStore, EFFECT, NONE, SIG0(TEXTURE)) \
    X(textureAtomicAdd, WGPU, NONE, SIG0(TEXTURE)) \
    X(textureAtomicMin, WGPU, NONE, SIG0(TEXTURE)) \
    X(textureAtomicMax, WGPU, NONE, SIG0(TEXTURE)) \
    X(textureAtomicAnd, WGPU, NONE, SIG0(TEXTURE)) \
    X(textureAtomicOr, WGPU, NONE, SIG0(TEXTURE)) \
    X(textureAtomicXor, WGPU, NONE, SIG0(TEXTURE)) \
    /* Memory. A view's type is the call's type. */ \
    X(arrayLength, QUERY, NONE, SIG1(U32, ARRAY_POINTER)) \
    X(bufferLength, QUERY, NONE, SIG1(U32, BUFFER_POINTER)) \
    X(bufferView, QUERY, NONE, SIG2(VIEW, BUFFER_POINTER, INDEX)) \
    X(bufferArrayView, QUERY, NONE, SIG3(VIEW, BUFFER_POINTER, INDEX, INDEX)) \
    X(atomicLoad, ATOMIC, INTEGER, SIG1(S, ATOMIC_POINTER)) \
    X(atomicStore, ATOMIC, INTEGER, SIG2(VOID, ATOMIC_POINTER, S)) \
    X(atomicAdd, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicSub, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicMax, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicMin, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicAnd, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicOr, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicXor, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicExchange, ATOMIC, INTEGER, SIG2(S, ATOMIC_POINTER, S)) \
    X(atomicCompareExchangeWeak, ATOMIC, INTEGER, SIG3(EXCHANGE, ATOMIC_POINTER, S, S)) \
    X(storageBarrier, BARRIER, NONE, SIG0(VOID)) \
    X(textureBarrier, BARRIER, NONE, SIG0(VOID)) \
    X(workgroupBarrier, BARRIER, NONE, SIG0(VOID)) \
    X(workgroupUniformLoad, BARRIER, NONE, SIG1(LOADED, WORKGROUP_POINTER)) \
    /* Subgroups. */ \
    X(subgroupAdd, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupExclusiveAdd, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupInclusiveAdd, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupMul, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupExclusiveMul, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupInclusiveMul, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupAll, SUBGROUP, NONE, SIG1(BOOL, BOOL)) \
    X(subgroupAny, SUBGROUP, NONE, SIG1(BOOL, BOOL)) \
    X(subgroupAnd, SUBGROUP, INTEGER, SIG1(T, T)) \
    X(subgroupOr, SUBGROUP, INTEGER, SIG1(T, T)) \
    X(subgroupXor, SUBGROUP, INTEGER, SIG1(T, T)) \
    X(subgroupMax, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupMin, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupBallot, SUBGROUP, NONE, SIG1(VEC4U, BOOL)) \
    X(subgroupElect, SUBGROUP, NONE, SIG0(BOOL)) \
    X(subgroupBroadcast, SUBGROUP, CONCRETE, SIG2(T, T, INDEX)) \
    X(subgroupBroadcastFirst, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupShuffle, SUBGROUP, CONCRETE, SIG2(T, T, INDEX)) \
    X(subgroupShuffleDown, SUBGROUP, CONCRETE, SIG2(T, T, U32)) \
    X(subgroupShuffleUp, SUBGROUP, CONCRETE, SIG2(T, T, U32)) \
    X(subgroupShuffleXor, SUBGROUP, CONCRETE, SIG2(T, T, U32)) \
    X(quadBroadcast, SUBGROUP, CONCRETE, SIG2(T, T, INDEX)) \
    X(quadSwapDiagonal, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(quadSwapX, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(quadSwapY, SUBGROUP, CONCRETE, SIG1(T, T)) \
    X(subgroupBarrier, WGPU, NONE, SIG0(VOID)) \
    /* Ray queries. */ \
    X(rayQueryInitialize, WGPU, NONE, SIG3(VOID, QUERY_POINTER, SCENE, RAY)) \
    X(rayQueryProceed, WGPU, NONE, SIG1(BOOL, QUERY_POINTER)) \
    X(rayQueryGenerateIntersection, WGPU, NONE, SIG2(VOID, QUERY_POINTER, F32)) \
    X(rayQueryConfirmIntersection, WGPU, NONE, SIG1(VOID, QUERY_POINTER)) \
    X(rayQueryTerminate, WGPU, NONE, SIG1(VOID, QUERY_POINTER)) \
    X(rayQueryGetCommittedIntersection, WGPU, NONE, SIG1(INTERSECTION, QUERY_POINTER)) \
    X(rayQueryGetCandidateIntersection, WGPU, NONE, SIG1(INTERSECTION, QUERY_POINTER))
/* clang-format on */

#define AS_ENUM(name, ...) WGSL_FN_##name,
typedef enum { WGSL_FUNCTIONS(AS_ENUM) WGSL_FN_COUNT } WgslBuiltinFunction;
#undef AS_ENUM

/* A texture call's arguments are those whose bits are set in WgslExpr.operands, in this order. */
typedef enum {
    WGSL_OPERAND_COMPONENT,
    WGSL_OPERAND_TEXTURE,
    WGSL_OPERAND_SAMPLER,
    WGSL_OPERAND_COORDS,
    WGSL_OPERAND_ARRAY_INDEX,
    WGSL_OPERAND_DEPTH_REF,
    WGSL_OPERAND_LEVEL, /* f32, i32 or u32 */
    WGSL_OPERAND_SAMPLE_INDEX,
    WGSL_OPERAND_BIAS,
    WGSL_OPERAND_DDX,
    WGSL_OPERAND_DDY,
    WGSL_OPERAND_OFFSET,
    WGSL_OPERAND_VALUE,
    WGSL_OPERAND_COUNT,
} WgslTextureOperand;

#endif

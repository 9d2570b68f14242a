/* WGSL's built-in functions. overloads.c explains the columns after the name. */
#ifndef DXILC_WGSL_BUILTINS_H
#define DXILC_WGSL_BUILTINS_H

/* clang-format off */
#define WGSL_FUNCTIONS(X) /* name, family, the scalars that S may be, result, four parameters */ \
    /* Computed at compile time where the arguments allow. */ \
    X(abs, CONST, NUMBER, T, T, _, _, _) \
    X(acos, CONST, FLOAT, T, T, _, _, _) \
    X(acosh, CONST, FLOAT, T, T, _, _, _) \
    X(all, CONST, BOOL, BOOL, T, _, _, _) \
    X(any, CONST, BOOL, BOOL, T, _, _, _) \
    X(asin, CONST, FLOAT, T, T, _, _, _) \
    X(asinh, CONST, FLOAT, T, T, _, _, _) \
    X(atan, CONST, FLOAT, T, T, _, _, _) \
    X(atan2, CONST, FLOAT, T, T, T, _, _) \
    X(atanh, CONST, FLOAT, T, T, _, _, _) \
    X(ceil, CONST, FLOAT, T, T, _, _, _) \
    X(clamp, CONST, NUMBER, T, T, T, T, _) \
    X(cos, CONST, FLOAT, T, T, _, _, _) \
    X(cosh, CONST, FLOAT, T, T, _, _, _) \
    X(cross, CONST, FLOAT, T, VEC3, VEC3, _, _) \
    X(degrees, CONST, FLOAT, T, T, _, _, _) \
    X(determinant, CONST, FLOAT, S, SQUARE, _, _, _) \
    X(distance, CONST, FLOAT, S, T, T, _, _) \
    X(dot, CONST, NUMBER, S, VEC, VEC, _, _) \
    X(exp, CONST, FLOAT, T, T, _, _, _) \
    X(exp2, CONST, FLOAT, T, T, _, _, _) \
    X(faceForward, CONST, FLOAT, T, VEC, VEC, VEC, _) \
    X(floor, CONST, FLOAT, T, T, _, _, _) \
    X(fma, CONST, FLOAT, T, T, T, T, _) \
    X(fract, CONST, FLOAT, T, T, _, _, _) \
    X(frexp, CONST, FLOAT, FREXP, T, _, _, _) \
    X(inverseSqrt, CONST, FLOAT, T, T, _, _, _) \
    X(ldexp, CONST, FLOAT, T, T, EXPONENT, _, _) \
    X(length, CONST, FLOAT, S, T, _, _, _) \
    X(log, CONST, FLOAT, T, T, _, _, _) \
    X(log2, CONST, FLOAT, T, T, _, _, _) \
    X(max, CONST, NUMBER, T, T, T, _, _) \
    X(min, CONST, NUMBER, T, T, T, _, _) \
    X(mix, CONST, FLOAT, T, T, T, T_OR_S, _) \
    X(modf, CONST, FLOAT, MODF, T, _, _, _) \
    X(normalize, CONST, FLOAT, T, VEC, _, _, _) \
    X(pow, CONST, FLOAT, T, T, T, _, _) \
    X(quantizeToF16, CONST, F32, T, T, _, _, _) \
    X(radians, CONST, FLOAT, T, T, _, _, _) \
    X(reflect, CONST, FLOAT, T, VEC, VEC, _, _) \
    X(refract, CONST, FLOAT, T, VEC, VEC, S, _) \
    X(round, CONST, FLOAT, T, T, _, _, _) \
    X(saturate, CONST, FLOAT, T, T, _, _, _) \
    X(select, CONST, ANY, T, T, T, CONDITION, _) \
    X(sign, CONST, SIGNED, T, T, _, _, _) \
    X(sin, CONST, FLOAT, T, T, _, _, _) \
    X(sinh, CONST, FLOAT, T, T, _, _, _) \
    X(smoothstep, CONST, FLOAT, T, T, T, T, _) \
    X(sqrt, CONST, FLOAT, T, T, _, _, _) \
    X(step, CONST, FLOAT, T, T, T, _, _) \
    X(tan, CONST, FLOAT, T, T, _, _, _) \
    X(tanh, CONST, FLOAT, T, T, _, _, _) \
    X(transpose, CONST, FLOAT, TRANSPOSED, MATRIX, _, _, _) \
    X(trunc, CONST, FLOAT, T, T, _, _, _) \
    /* Likewise, on bits. */ \
    X(bitcast, CONST, NONE, CUSTOM, _, _, _, _) \
    X(countLeadingZeros, CONST, INTEGER, T, T, _, _, _) \
    X(countOneBits, CONST, INTEGER, T, T, _, _, _) \
    X(countTrailingZeros, CONST, INTEGER, T, T, _, _, _) \
    X(dot4I8Packed, CONST, NONE, I32, U32, U32, _, _) \
    X(dot4U8Packed, CONST, NONE, U32, U32, U32, _, _) \
    X(extractBits, CONST, INTEGER, T, T, U32, U32, _) \
    X(firstLeadingBit, CONST, INTEGER, T, T, _, _, _) \
    X(firstTrailingBit, CONST, INTEGER, T, T, _, _, _) \
    X(insertBits, CONST, INTEGER, T, T, T, U32, U32) \
    X(reverseBits, CONST, INTEGER, T, T, _, _, _) \
    X(pack4x8snorm, CONST, NONE, U32, VEC4F, _, _, _) \
    X(pack4x8unorm, CONST, NONE, U32, VEC4F, _, _, _) \
    X(pack4xI8, CONST, NONE, U32, VEC4I, _, _, _) \
    X(pack4xU8, CONST, NONE, U32, VEC4U, _, _, _) \
    X(pack4xI8Clamp, CONST, NONE, U32, VEC4I, _, _, _) \
    X(pack4xU8Clamp, CONST, NONE, U32, VEC4U, _, _, _) \
    X(pack2x16snorm, CONST, NONE, U32, VEC2F, _, _, _) \
    X(pack2x16unorm, CONST, NONE, U32, VEC2F, _, _, _) \
    X(pack2x16float, CONST, NONE, U32, VEC2F, _, _, _) \
    X(unpack4x8snorm, CONST, NONE, VEC4F, U32, _, _, _) \
    X(unpack4x8unorm, CONST, NONE, VEC4F, U32, _, _, _) \
    X(unpack4xI8, CONST, NONE, VEC4I, U32, _, _, _) \
    X(unpack4xU8, CONST, NONE, VEC4U, U32, _, _, _) \
    X(unpack2x16snorm, CONST, NONE, VEC2F, U32, _, _, _) \
    X(unpack2x16unorm, CONST, NONE, VEC2F, U32, _, _, _) \
    X(unpack2x16float, CONST, NONE, VEC2F, U32, _, _, _) \
    /* Derivatives. */ \
    X(dpdx, DERIVATIVE, F32, T, T, _, _, _) \
    X(dpdxCoarse, DERIVATIVE, F32, T, T, _, _, _) \
    X(dpdxFine, DERIVATIVE, F32, T, T, _, _, _) \
    X(dpdy, DERIVATIVE, F32, T, T, _, _, _) \
    X(dpdyCoarse, DERIVATIVE, F32, T, T, _, _, _) \
    X(dpdyFine, DERIVATIVE, F32, T, T, _, _, _) \
    X(fwidth, DERIVATIVE, F32, T, T, _, _, _) \
    X(fwidthCoarse, DERIVATIVE, F32, T, T, _, _, _) \
    X(fwidthFine, DERIVATIVE, F32, T, T, _, _, _) \
    /* Textures: see WgslTextureOperand. */ \
    X(textureDimensions, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureGather, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureGatherCompare, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureLoad, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureNumLayers, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureNumLevels, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureNumSamples, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureSample, DERIVATIVE, NONE, TEXTURE, _, _, _, _) \
    X(textureSampleBias, DERIVATIVE, NONE, TEXTURE, _, _, _, _) \
    X(textureSampleCompare, DERIVATIVE, NONE, TEXTURE, _, _, _, _) \
    X(textureSampleCompareLevel, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureSampleGrad, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureSampleLevel, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureSampleBaseClampToEdge, QUERY, NONE, TEXTURE, _, _, _, _) \
    X(textureStore, EFFECT, NONE, TEXTURE, _, _, _, _) \
    X(textureAtomicAdd, WGPU, NONE, TEXTURE, _, _, _, _) \
    X(textureAtomicMin, WGPU, NONE, TEXTURE, _, _, _, _) \
    X(textureAtomicMax, WGPU, NONE, TEXTURE, _, _, _, _) \
    X(textureAtomicAnd, WGPU, NONE, TEXTURE, _, _, _, _) \
    X(textureAtomicOr, WGPU, NONE, TEXTURE, _, _, _, _) \
    X(textureAtomicXor, WGPU, NONE, TEXTURE, _, _, _, _) \
    /* Memory. A view's type is the call's type. */ \
    X(arrayLength, QUERY, NONE, U32, ARRAY_POINTER, _, _, _) \
    X(bufferLength, QUERY, NONE, U32, BUFFER_POINTER, _, _, _) \
    X(bufferView, QUERY, NONE, VIEW, BUFFER_POINTER, INDEX, _, _) \
    X(bufferArrayView, QUERY, NONE, VIEW, BUFFER_POINTER, INDEX, INDEX, _) \
    X(atomicLoad, ATOMIC, INTEGER, S, ATOMIC_POINTER, _, _, _) \
    X(atomicStore, ATOMIC, INTEGER, VOID, ATOMIC_POINTER, S, _, _) \
    X(atomicAdd, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicSub, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicMax, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicMin, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicAnd, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicOr, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicXor, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicExchange, ATOMIC, INTEGER, S, ATOMIC_POINTER, S, _, _) \
    X(atomicCompareExchangeWeak, ATOMIC, INTEGER, EXCHANGE, ATOMIC_POINTER, S, S, _) \
    X(storageBarrier, BARRIER, NONE, VOID, _, _, _, _) \
    X(textureBarrier, BARRIER, NONE, VOID, _, _, _, _) \
    X(workgroupBarrier, BARRIER, NONE, VOID, _, _, _, _) \
    X(workgroupUniformLoad, BARRIER, NONE, LOADED, WORKGROUP_POINTER, _, _, _) \
    /* Subgroups. */ \
    X(subgroupAdd, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupExclusiveAdd, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupInclusiveAdd, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupMul, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupExclusiveMul, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupInclusiveMul, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupAll, SUBGROUP, NONE, BOOL, BOOL, _, _, _) \
    X(subgroupAny, SUBGROUP, NONE, BOOL, BOOL, _, _, _) \
    X(subgroupAnd, SUBGROUP, INTEGER, T, T, _, _, _) \
    X(subgroupOr, SUBGROUP, INTEGER, T, T, _, _, _) \
    X(subgroupXor, SUBGROUP, INTEGER, T, T, _, _, _) \
    X(subgroupMax, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupMin, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupBallot, SUBGROUP, NONE, VEC4U, BOOL, _, _, _) \
    X(subgroupElect, SUBGROUP, NONE, BOOL, _, _, _, _) \
    X(subgroupBroadcast, SUBGROUP, CONCRETE, T, T, INDEX, _, _) \
    X(subgroupBroadcastFirst, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupShuffle, SUBGROUP, CONCRETE, T, T, INDEX, _, _) \
    X(subgroupShuffleDown, SUBGROUP, CONCRETE, T, T, U32, _, _) \
    X(subgroupShuffleUp, SUBGROUP, CONCRETE, T, T, U32, _, _) \
    X(subgroupShuffleXor, SUBGROUP, CONCRETE, T, T, U32, _, _) \
    X(quadBroadcast, SUBGROUP, CONCRETE, T, T, INDEX, _, _) \
    X(quadSwapDiagonal, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(quadSwapX, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(quadSwapY, SUBGROUP, CONCRETE, T, T, _, _, _) \
    X(subgroupBarrier, WGPU, NONE, VOID, _, _, _, _) \
    /* Ray queries. */ \
    X(rayQueryInitialize, WGPU, NONE, VOID, QUERY_POINTER, SCENE, RAY, _) \
    X(rayQueryProceed, WGPU, NONE, BOOL, QUERY_POINTER, _, _, _) \
    X(rayQueryGenerateIntersection, WGPU, NONE, VOID, QUERY_POINTER, F32, _, _) \
    X(rayQueryConfirmIntersection, WGPU, NONE, VOID, QUERY_POINTER, _, _, _) \
    X(rayQueryTerminate, WGPU, NONE, VOID, QUERY_POINTER, _, _, _) \
    X(rayQueryGetCommittedIntersection, WGPU, NONE, INTERSECTION, QUERY_POINTER, _, _, _) \
    X(rayQueryGetCandidateIntersection, WGPU, NONE, INTERSECTION, QUERY_POINTER, _, _, _)
/* clang-format on */

#define AS_ENUM(name, ...) WGSL_FN_##name,
typedef enum { WGSL_FUNCTIONS(AS_ENUM) WGSL_FN_COUNT } WgslBuiltinFunction;
#undef AS_ENUM

typedef enum {
    WGSL_FAMILY_CONST,      /* may be evaluated at compile time */
    WGSL_FAMILY_QUERY,      /* only gives a value, at run time */
    WGSL_FAMILY_DERIVATIVE, /* likewise, from neighbouring fragments */
    WGSL_FAMILY_SUBGROUP,
    WGSL_FAMILY_BARRIER,
    WGSL_FAMILY_ATOMIC,
    WGSL_FAMILY_EFFECT,
    WGSL_FAMILY_WGPU, /* only in that dialect; its result may be ignored */
} WgslFamily;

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

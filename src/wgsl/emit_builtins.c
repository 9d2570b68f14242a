/* Built-in functions, apart from those of textures and ray queries. */
#include "lower/subgroup.h"
#include "wgsl/emit_state.h"

enum { BY_TYPE = 0x80 }; /* marks the signed form of an operation that the argument's type picks among */

static const uint8_t maths_functions[WGSL_FN_fwidthFine + 1] = {
    [WGSL_FN_abs] = MATHS_SABS | BY_TYPE,
    [WGSL_FN_acos] = MATHS_ACOS,
    [WGSL_FN_acosh] = MATHS_ACOSH,
    [WGSL_FN_all] = MATHS_ALL,
    [WGSL_FN_any] = MATHS_ANY,
    [WGSL_FN_asin] = MATHS_ASIN,
    [WGSL_FN_asinh] = MATHS_ASINH,
    [WGSL_FN_atan] = MATHS_ATAN,
    [WGSL_FN_atan2] = MATHS_ATAN2,
    [WGSL_FN_atanh] = MATHS_ATANH,
    [WGSL_FN_bitcast] = MATHS_BITCAST,
    [WGSL_FN_ceil] = MATHS_CEIL,
    [WGSL_FN_clamp] = MATHS_SCLAMP | BY_TYPE,
    [WGSL_FN_cos] = MATHS_COS,
    [WGSL_FN_cosh] = MATHS_COSH,
    [WGSL_FN_countLeadingZeros] = MATHS_LEADING_ZEROS,
    [WGSL_FN_countOneBits] = MATHS_COUNT_ONES,
    [WGSL_FN_countTrailingZeros] = MATHS_TRAILING_ZEROS,
    [WGSL_FN_cross] = MATHS_CROSS,
    [WGSL_FN_degrees] = MATHS_DEGREES,
    [WGSL_FN_determinant] = MATHS_DETERMINANT,
    [WGSL_FN_distance] = MATHS_DISTANCE,
    [WGSL_FN_dot] = MATHS_DOT,
    [WGSL_FN_dot4I8Packed] = MATHS_SDOT_PACKED,
    [WGSL_FN_dot4U8Packed] = MATHS_UDOT_PACKED,
    [WGSL_FN_exp] = MATHS_EXP,
    [WGSL_FN_exp2] = MATHS_EXP2,
    [WGSL_FN_extractBits] = MATHS_SEXTRACT_BITS | BY_TYPE,
    [WGSL_FN_faceForward] = MATHS_FACE_FORWARD,
    [WGSL_FN_firstLeadingBit] = MATHS_SHIGHEST_BIT | BY_TYPE,
    [WGSL_FN_firstTrailingBit] = MATHS_LOWEST_BIT,
    [WGSL_FN_floor] = MATHS_FLOOR,
    [WGSL_FN_fma] = MATHS_FMA,
    [WGSL_FN_fract] = MATHS_FRACT,
    [WGSL_FN_insertBits] = MATHS_INSERT_BITS,
    [WGSL_FN_inverseSqrt] = MATHS_INVERSE_SQRT,
    [WGSL_FN_ldexp] = MATHS_LDEXP,
    [WGSL_FN_length] = MATHS_LENGTH,
    [WGSL_FN_log] = MATHS_LOG,
    [WGSL_FN_log2] = MATHS_LOG2,
    [WGSL_FN_max] = MATHS_SMAX | BY_TYPE,
    [WGSL_FN_min] = MATHS_SMIN | BY_TYPE,
    [WGSL_FN_mix] = MATHS_MIX,
    [WGSL_FN_normalize] = MATHS_NORMALISE,
    [WGSL_FN_pow] = MATHS_POW,
    [WGSL_FN_quantizeToF16] = MATHS_ROUND_TO_F16,
    [WGSL_FN_radians] = MATHS_RADIANS,
    [WGSL_FN_reflect] = MATHS_REFLECT,
    [WGSL_FN_refract] = MATHS_REFRACT,
    [WGSL_FN_reverseBits] = MATHS_REVERSE_BITS,
    [WGSL_FN_round] = MATHS_ROUND,
    [WGSL_FN_saturate] = MATHS_SATURATE,
    [WGSL_FN_sign] = MATHS_SSIGN | BY_TYPE,
    [WGSL_FN_sin] = MATHS_SIN,
    [WGSL_FN_sinh] = MATHS_SINH,
    [WGSL_FN_smoothstep] = MATHS_SMOOTHSTEP,
    [WGSL_FN_sqrt] = MATHS_SQRT,
    [WGSL_FN_step] = MATHS_STEP,
    [WGSL_FN_tan] = MATHS_TAN,
    [WGSL_FN_tanh] = MATHS_TANH,
    [WGSL_FN_transpose] = MATHS_TRANSPOSE,
    [WGSL_FN_trunc] = MATHS_TRUNC,
    [WGSL_FN_pack4x8snorm] = MATHS_PACK_SNORM,
    [WGSL_FN_pack4x8unorm] = MATHS_PACK_UNORM,
    [WGSL_FN_pack4xI8] = MATHS_PACK_BYTES,
    [WGSL_FN_pack4xU8] = MATHS_PACK_BYTES,
    [WGSL_FN_pack4xI8Clamp] = MATHS_SPACK_CLAMPED_BYTES,
    [WGSL_FN_pack4xU8Clamp] = MATHS_UPACK_CLAMPED_BYTES,
    [WGSL_FN_pack2x16snorm] = MATHS_PACK_SNORM,
    [WGSL_FN_pack2x16unorm] = MATHS_PACK_UNORM,
    [WGSL_FN_pack2x16float] = MATHS_PACK_HALF,
    [WGSL_FN_unpack4x8snorm] = MATHS_UNPACK_SNORM,
    [WGSL_FN_unpack4x8unorm] = MATHS_UNPACK_UNORM,
    [WGSL_FN_unpack4xI8] = MATHS_SUNPACK_BYTES,
    [WGSL_FN_unpack4xU8] = MATHS_UUNPACK_BYTES,
    [WGSL_FN_unpack2x16snorm] = MATHS_UNPACK_SNORM,
    [WGSL_FN_unpack2x16unorm] = MATHS_UNPACK_UNORM,
    [WGSL_FN_unpack2x16float] = MATHS_UNPACK_HALF,
    [WGSL_FN_dpdx] = MATHS_DDX_COARSE,
    [WGSL_FN_dpdxCoarse] = MATHS_DDX_COARSE,
    [WGSL_FN_dpdxFine] = MATHS_DDX_FINE,
    [WGSL_FN_dpdy] = MATHS_DDY_COARSE,
    [WGSL_FN_dpdyCoarse] = MATHS_DDY_COARSE,
    [WGSL_FN_dpdyFine] = MATHS_DDY_FINE,
    [WGSL_FN_fwidth] = MATHS_FWIDTH_COARSE,
    [WGSL_FN_fwidthCoarse] = MATHS_FWIDTH_COARSE,
    [WGSL_FN_fwidthFine] = MATHS_FWIDTH_FINE,
};

_Static_assert((int)MATHS_COUNT <= BY_TYPE, "the mark must be a spare bit");

static Val two_results(Lower *l, const DataType *type, MathsOp first, MathsOp second, Val x) {
    Val parts[2];
    parts[0] = lower_maths(l, first, type->members[0].type, &x, 1);
    parts[1] = lower_maths(l, second, type->members[1].type, &x, 1);
    return val_compose(l, type, parts, 2);
}

static Val emit_maths(Emitter *e, const WgslExpr *call, const Operand *args) {
    const DataType *type = emit_type(e, call->type);
    Val x[4] = {{0}};
    assert(call->arg_count);
    for (uint32_t i = 0; i < call->arg_count; i++) x[i] = args[i].value;
    if (call->op == WGSL_FN_select) return val_select(e->l, x[2], x[1], x[0]);
    if (call->op == WGSL_FN_frexp) return two_results(e->l, type, MATHS_FREXP_FRACTION, MATHS_FREXP_EXPONENT, x[0]);
    if (call->op == WGSL_FN_modf) return two_results(e->l, type, MATHS_MODF_FRACTION, MATHS_TRUNC, x[0]);
    unsigned row = maths_functions[call->op];
    return lower_maths(e->l, row & BY_TYPE ? maths_for_type(row & ~BY_TYPE, x[0].type) : row, type, x, call->arg_count);
}

static Val emit_compare_exchange(Emitter *e, const WgslExpr *call, const Operand *args) {
    Value expected = args[1].value.at[0];
    Value old = place_compare_exchange(e->l, &args[0].place, expected, args[2].value.at[0]);
    Value members[] = {old, ir_compare(e->b, ICMP_EQ, old, expected)};
    return val_of(e->l, emit_type(e, call->type), members);
}

static Val emit_atomic(Emitter *e, const WgslExpr *call, const Operand *args) {
    static const uint8_t operations[] = {RMW_XCHG, RMW_ADD, RMW_SUB, RMW_MAX, RMW_MIN,
                                         RMW_AND,  RMW_OR,  RMW_XOR, RMW_XCHG};
    const Place *place = &args[0].place;
    if (call->op == WGSL_FN_atomicCompareExchangeWeak) return emit_compare_exchange(e, call, args);
    if (call->op == WGSL_FN_atomicLoad) return val_splat(e->l, place->type, place_atomic_load(e->l, place));
    RmwOp op = operations[call->op - WGSL_FN_atomicStore];
    if (!data_is_signed(place->type) && (op == RMW_MAX || op == RMW_MIN)) op = op == RMW_MAX ? RMW_UMAX : RMW_UMIN;
    return val_splat(e->l, place->type, place_atomic(e->l, place, op, args[1].value.at[0]));
}

static Val emit_barrier(Emitter *e, const WgslExpr *call, const Operand *args) {
    bool is_for_resources = call->op == WGSL_FN_storageBarrier || call->op == WGSL_FN_textureBarrier;
    unsigned mode = BARRIER_SYNC_GROUP | (is_for_resources ? BARRIER_UAV_GLOBAL : BARRIER_GROUPSHARED);
    lower_barrier(e->l, call->op == WGSL_FN_subgroupBarrier ? BARRIER_UAV_GROUP | BARRIER_GROUPSHARED : mode);
    if (call->op != WGSL_FN_workgroupUniformLoad) return (Val){0};
    Val loaded = place_load(e->l, &args[0].place);
    lower_barrier(e->l, mode);
    return loaded;
}

static Val emit_lane_read(Emitter *e, const WgslExpr *call, const Operand *args) {
    static const uint8_t choices[] = {LANE_AT, LANE_FIRST, LANE_AT, LANE_DOWN, LANE_UP, LANE_XOR, LANE_QUAD_AT};
    static const uint8_t swaps[] = {QUAD_ACROSS_DIAGONAL, QUAD_ACROSS_X, QUAD_ACROSS_Y};
    if (call->op >= WGSL_FN_quadSwapDiagonal)
        return subgroup_read(e->l, LANE_QUAD_SWAP, args[0].value,
                             ir_i32(e->l->m, swaps[call->op - WGSL_FN_quadSwapDiagonal]));
    return subgroup_read(e->l, choices[call->op - WGSL_FN_subgroupBroadcast], args[0].value,
                         call->arg_count > 1 ? args[1].value.at[0] : 0);
}

static Val emit_subgroup(Emitter *e, const WgslExpr *call, const Operand *args) {
    Lower *l = e->l;
    e->wave_count++;
    if (call->op == WGSL_FN_subgroupElect) return val_splat(l, data_scalar(COMP_I1), subgroup_elect(l));
    Val x = args[0].value;
    switch (call->op) {
    case WGSL_FN_subgroupAdd: return subgroup_combine(l, MATHS_ADD, SCAN_REDUCE, x);
    case WGSL_FN_subgroupExclusiveAdd: return subgroup_combine(l, MATHS_ADD, SCAN_EXCLUSIVE, x);
    case WGSL_FN_subgroupInclusiveAdd: return subgroup_combine(l, MATHS_ADD, SCAN_INCLUSIVE, x);
    case WGSL_FN_subgroupMul: return subgroup_combine(l, MATHS_MUL, SCAN_REDUCE, x);
    case WGSL_FN_subgroupExclusiveMul: return subgroup_combine(l, MATHS_MUL, SCAN_EXCLUSIVE, x);
    case WGSL_FN_subgroupInclusiveMul: return subgroup_combine(l, MATHS_MUL, SCAN_INCLUSIVE, x);
    case WGSL_FN_subgroupAll: return val_splat(l, x.type, subgroup_all(l, x.at[0]));
    case WGSL_FN_subgroupAny: return val_splat(l, x.type, subgroup_any(l, x.at[0]));
    case WGSL_FN_subgroupAnd: return subgroup_combine(l, MATHS_AND, SCAN_REDUCE, x);
    case WGSL_FN_subgroupOr: return subgroup_combine(l, MATHS_OR, SCAN_REDUCE, x);
    case WGSL_FN_subgroupXor: return subgroup_combine(l, MATHS_XOR, SCAN_REDUCE, x);
    case WGSL_FN_subgroupMax: return subgroup_combine(l, maths_for_type(MATHS_SMAX, x.type), SCAN_REDUCE, x);
    case WGSL_FN_subgroupMin: return subgroup_combine(l, maths_for_type(MATHS_SMIN, x.type), SCAN_REDUCE, x);
    case WGSL_FN_subgroupBallot: return subgroup_ballot(l, x.at[0]);
    default: return emit_lane_read(e, call, args);
    }
}

/* WGSL_FUNCTIONS lists each family together. */
Val emit_builtin(Emitter *e, const WgslExpr *call, const Operand *args) {
    const DataType *u32 = data_scalar(COMP_U32);
    if (call->op <= WGSL_FN_fwidthFine) return emit_maths(e, call, args);
    if (call->op < WGSL_FN_arrayLength) return emit_texture_call(e, call, args);
    if (call->op == WGSL_FN_arrayLength) return val_splat(e->l, u32, place_array_length(e->l, &args[0].place));
    if (call->op == WGSL_FN_bufferLength) return val_splat(e->l, u32, place_bytes_left(e->l, &args[0].place));
    if (call->op <= WGSL_FN_atomicCompareExchangeWeak) return emit_atomic(e, call, args);
    if (call->op <= WGSL_FN_workgroupUniformLoad || call->op == WGSL_FN_subgroupBarrier)
        return emit_barrier(e, call, args);
    return call->op <= WGSL_FN_quadSwapY ? emit_subgroup(e, call, args) : emit_ray_query_call(e, call, args);
}

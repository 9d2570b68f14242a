#include "lower/subgroup.h"

#include "lower/scalar.h"

#include <math.h>

static Value combine_pair(Lower *l, MathsOp op, const DataType *type, Value x, Value y) {
    return lower_maths(l, op, type, (Val[]){{type, &x, NULL}, {type, &y, NULL}}, 2).at[0];
}

static Value identity(Module *m, MathsOp op, TypeId type) {
    uint64_t highest_signed = low_bits(type_bits(type) - 1);
    switch (op) {
    case MATHS_MUL: return type_is_float(type) ? ir_float(m, type, 1) : ir_const(m, type, 1);
    case MATHS_FMIN: return ir_float(m, type, INFINITY);
    case MATHS_FMAX: return ir_float(m, type, -INFINITY);
    case MATHS_SMIN: return ir_const(m, type, highest_signed);
    case MATHS_SMAX: return ir_const(m, type, ~highest_signed);
    case MATHS_UMIN:
    case MATHS_AND: return ir_const(m, type, UINT64_MAX);
    default: return ir_const(m, type, 0);
    }
}

/* What DXIL has no operation for: a walk over the lanes from `first` to before `end`, combining the active ones below
 * `limit`. Every lane goes round equally often, since a lane that has left cannot be read. */
static Val combine_by_loop(Lower *l, MathsOp op, Val x, Value first, Value end, Value limit) {
    Builder *b = l->b;
    const DataType *scalar = data_scalar(x.type->component);
    Val active = subgroup_ballot(l, ir_bool(l->m, true));
    Var totals[4];
    for (uint32_t i = 0; i < x.type->scalars; i++) {
        totals[i] = ir_new_var(b, x.type->scalar);
        ir_write(b, totals[i], identity(l->m, op, x.type->scalar));
    }
    CountedLoop loop = lower_begin_loop(l, first, end, ir_i32(l->m, 1));
    Value counts = subgroup_ballot_bit(l, active, loop.index);
    if (limit) counts = ir_and(b, counts, ir_compare(b, ICMP_ULT, loop.index, limit));
    Val theirs = subgroup_read(l, LANE_AT, x, loop.index);
    for (uint32_t i = 0; i < x.type->scalars; i++) {
        Value total = ir_read(b, totals[i]);
        ir_write(b, totals[i], ir_select(b, counts, combine_pair(l, op, scalar, total, theirs.at[i]), total));
    }
    lower_end_loop(l, &loop);
    Value *out;
    Val result = val_new(l, x.type, &out);
    for (uint32_t i = 0; i < x.type->scalars; i++) out[i] = ir_read(b, totals[i]);
    return result;
}

static Value combine_bools(Lower *l, MathsOp op, Scan scan, Value x) {
    if (scan == SCAN_REDUCE && op != MATHS_XOR) return op == MATHS_AND ? subgroup_all(l, x) : subgroup_any(l, x);
    Value counted = op == MATHS_AND ? ir_not(l->b, x) : x;
    Value count = IR_DX(l->b, scan == SCAN_REDUCE ? DX_WaveAllBitCount : DX_WavePrefixBitCount, TY_VOID, counted);
    if (op == MATHS_XOR) count = int_op(l->b, OP_AND, count, 1);
    return int_test(l->b, op == MATHS_AND ? ICMP_EQ : ICMP_NE, count, 0);
}

static Value combine_natively(Lower *l, MathsOp op, Scan scan, const DataType *type, Value x) {
    if (type->scalar == TY_I1) return combine_bools(l, op, scan, x);
    if (op == MATHS_AND || op == MATHS_OR || op == MATHS_XOR) {
        DxWaveBitOp bits = op == MATHS_AND ? WAVE_AND : op == MATHS_OR ? WAVE_OR : WAVE_XOR;
        return ir_dx2(l->b, DX_WaveActiveBit, x, ir_i8(l->m, bits));
    }
    DxWaveOp wave = op == MATHS_ADD ? WAVE_SUM : op == MATHS_MUL ? WAVE_PRODUCT : op < MATHS_SMAX ? WAVE_MIN : WAVE_MAX;
    Value kind = ir_i8(l->m, wave);
    Value sign = ir_i8(l->m, op == MATHS_UMIN || op == MATHS_UMAX ? WAVE_UNSIGNED : WAVE_SIGNED);
    return ir_dx3(l->b, scan == SCAN_REDUCE ? DX_WaveActiveOp : DX_WavePrefixOp, x, kind, sign);
}

Val subgroup_combine(Lower *l, MathsOp op, Scan scan, Val x) {
    Val result;
    if (scan == SCAN_REDUCE || op == MATHS_ADD || op == MATHS_MUL || x.type->scalar == TY_I1) {
        Value *out;
        result = val_new(l, x.type, &out);
        for (uint32_t i = 0; i < x.type->scalars; i++) out[i] = combine_natively(l, op, scan, x.type, x.at[i]);
    } else {
        Value zero = ir_i32(l->m, 0), size = subgroup_size(l);
        result = combine_by_loop(l, op, x, zero, size, subgroup_lane(l));
    }
    return scan == SCAN_INCLUSIVE ? lower_maths(l, op, x.type, (Val[]){result, x}, 2) : result;
}

Val subgroup_combine_clusters(Lower *l, MathsOp op, uint32_t size, Val x) {
    if (size == 1) return x;
    Value lane = subgroup_lane(l);
    Value first = int_op(l->b, OP_AND, lane, ~(size - 1));
    return combine_by_loop(l, op, x, first, int_op(l->b, OP_ADD, first, size), 0);
}

static bool has_quads(const Lower *l) { return dx_ops[DX_QuadOp].stages & STAGE_BIT(l->entry->stage); }

static Value source_lane(Lower *l, LaneChoice choice, Value operand) {
    if (choice == LANE_AT) return operand;
    Value lane = subgroup_lane(l);
    switch (choice) {
    case LANE_XOR: return ir_xor(l->b, lane, operand);
    case LANE_UP: return ir_sub(l->b, lane, operand);
    case LANE_DOWN: return ir_add(l->b, lane, operand);
    case LANE_QUAD_AT: return ir_or(l->b, int_op(l->b, OP_AND, lane, ~3u), operand);
    default: return ir_xor(l->b, lane, int_op(l->b, OP_ADD, operand, 1));
    }
}

/* QuadOp has no overload for bools. */
static Value swap_in_quad(Lower *l, Value x, Value direction) {
    if (ir_type_of(l->m, x) != TY_I1) return ir_dx2(l->b, DX_QuadOp, x, direction);
    Value swapped = ir_dx2(l->b, DX_QuadOp, ir_cast(l->b, OP_ZEXT, x, TY_I32), direction);
    return int_test(l->b, ICMP_NE, swapped, 0);
}

/* QuadReadLaneAt wants one lane for the whole quad, which SPIR-V and WGSL both promise. */
static Value read_scalar(Lower *l, LaneChoice choice, Value x, Value operand) {
    if (choice == LANE_FIRST) return ir_dx1(l->b, DX_WaveReadLaneFirst, x);
    if (choice == LANE_QUAD_SWAP) return swap_in_quad(l, x, ir_i8(l->m, (uint32_t)ir_bits(l->m, operand)));
    return ir_dx2(l->b, choice == LANE_QUAD_AT ? DX_QuadReadLaneAt : DX_WaveReadLaneAt, x, operand);
}

Val subgroup_read(Lower *l, LaneChoice choice, Val x, Value operand) {
    if (choice == LANE_QUAD_AT) operand = int_op(l->b, OP_AND, operand, 3);
    if (choice != LANE_FIRST && (choice < LANE_QUAD_AT || !has_quads(l))) {
        operand = source_lane(l, choice, operand);
        choice = LANE_AT;
    }
    Value *out;
    Val result = val_new(l, x.type, &out);
    for (uint32_t i = 0; i < x.type->scalars; i++) out[i] = read_scalar(l, choice, x.at[i], operand);
    return result;
}

Val subgroup_ballot(Lower *l, Value condition) {
    Value ballot = IR_DX(l->b, DX_WaveActiveBallot, TY_VOID, condition), *out;
    Val result = val_new(l, data_vector(COMP_U32, 4), &out);
    for (uint32_t i = 0; i < 4; i++) out[i] = ir_extract(l->b, ballot, i);
    return result;
}

Value subgroup_ballot_bit(Lower *l, Val ballot, Value lane) {
    Value word = val_element(l, ballot, int_op(l->b, OP_LSHR, lane, 5)).at[0];
    Value shifted = ir_binary(l->b, OP_LSHR, word, int_op(l->b, OP_AND, lane, 31));
    return int_test(l->b, ICMP_NE, int_op(l->b, OP_AND, shifted, 1), 0);
}

void lower_barrier(Lower *l, unsigned wanted) {
    if (!(STAGE_BIT(l->entry->stage) & GROUP_STAGES))
        wanted = wanted & (BARRIER_UAV_GLOBAL | BARRIER_UAV_GROUP) ? BARRIER_UAV_GLOBAL : 0;
    if (wanted & BARRIER_UAV_GLOBAL) wanted &= ~(unsigned)BARRIER_UAV_GROUP;
    if (wanted == BARRIER_SYNC_GROUP) wanted |= BARRIER_GROUPSHARED;
    if (wanted) IR_DX(l->b, DX_Barrier, TY_VOID, ir_i32(l->m, wanted));
}

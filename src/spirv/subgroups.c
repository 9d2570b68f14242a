/* Instructions across the lanes of a subgroup or quad. */
#include "lower/scalar.h"
#include "lower/subgroup.h"
#include "spirv/translator.h"

enum { BALLOT_WORDS = 4 };

/* Returns false once it has given a result: a rehearsal has other lanes around it than the real invocation. */
static bool crosses_lanes(Translator *t) {
    t->wave_operations++;
    if (t->rehearsing) spirv_give_stand_in(t, STAND_IN_REHEARSED);
    return !t->rehearsing;
}

static Value lane_operand(Translator *t, uint32_t operand) {
    return lower_resize(t->l, spirv_scalar(t, operand), TY_I32, false);
}

void spirv_op_elect(Translator *t) {
    if (crosses_lanes(t)) spirv_give_scalar(t, subgroup_elect(t->l));
}

void spirv_op_vote(Translator *t) {
    if (crosses_lanes(t)) spirv_give_scalar(t, IR_DX(t->b, t->in.detail, TY_VOID, spirv_scalar(t, 0)));
}

void spirv_op_all_equal(Translator *t) {
    if (!crosses_lanes(t)) return;
    Val x = t->in.args[0];
    Value equal = ir_bool(t->m, true);
    for (uint32_t i = 0; i < x.type->count; i++)
        equal = ir_and(t->b, equal, ir_dx1(t->b, DX_WaveActiveAllEqual, x.at[i]));
    spirv_give_scalar(t, equal);
}

void spirv_op_read_lane(Translator *t) {
    if (!crosses_lanes(t)) return;
    t->quad_operations += t->in.detail >= LANE_QUAD_AT;
    Value operand = t->in.detail == LANE_FIRST ? 0 : lane_operand(t, 1);
    if (t->in.detail == LANE_QUAD_SWAP) {
        uint32_t direction = spirv_literal(t, t->in.operands[1]);
        spirv_expect(t, direction <= QUAD_ACROSS_DIAGONAL, "has an unknown direction");
        operand = ir_i32(t->m, direction);
    }
    spirv_give(t, subgroup_read(t->l, t->in.detail, t->in.args[0], operand));
}

static uint32_t cluster_size(Translator *t) {
    enum { MOST_LANES = 128 };
    uint32_t size = spirv_literal(t, spirv_word(t, 2));
    spirv_expect(t, is_power_of_two(size), "has a cluster size that is not a power of two");
    return MIN(size, MOST_LANES);
}

void spirv_op_rotate(Translator *t) {
    if (!crosses_lanes(t)) return;
    Value size = t->in.count > 2 ? ir_i32(t->m, cluster_size(t)) : subgroup_size(t->l);
    Value within = int_op(t->b, OP_SUB, size, 1), lane = subgroup_lane(t->l);
    Value moved = ir_and(t->b, ir_add(t->b, lane, lane_operand(t, 1)), within);
    Value source = ir_or(t->b, moved, ir_and(t->b, lane, ir_not(t->b, within)));
    spirv_give(t, subgroup_read(t->l, LANE_AT, t->in.args[0], source));
}

void spirv_op_quad_vote(Translator *t) {
    enum { MODEL_WITH_QUAD_VOTE = 0x67 };
    if (!crosses_lanes(t)) return;
    t->quad_operations++;
    Val vote = t->in.args[0];
    if (shader_reaches(t->l->shader, MODEL_WITH_QUAD_VOTE) && dx_ops[DX_QuadVote].stages & STAGE_BIT(t->stage)) {
        spirv_give_scalar(t, ir_dx2(t->b, DX_QuadVote, vote.at[0], ir_i8(t->m, t->in.detail == MATHS_AND)));
        return;
    }
    for (uint32_t direction = QUAD_ACROSS_X; direction <= QUAD_ACROSS_Y; direction++) {
        Val across = subgroup_read(t->l, LANE_QUAD_SWAP, vote, ir_i32(t->m, direction));
        vote = lower_maths(t->l, t->in.detail, vote.type, (Val[]){vote, across}, 2);
    }
    spirv_give(t, vote);
}

void spirv_op_ballot(Translator *t) {
    if (crosses_lanes(t)) spirv_give(t, subgroup_ballot(t->l, spirv_scalar(t, 0)));
}

void spirv_op_ballot_bit(Translator *t) {
    Value lane = t->in.count > 1 ? lane_operand(t, 1) : subgroup_lane(t->l);
    spirv_give_scalar(t, subgroup_ballot_bit(t->l, t->in.args[0], lane));
}

/* One word of the mask of the lanes below `end`. */
static Value lanes_below(Builder *b, Value end, uint32_t word) {
    Value inside = int_dx(b, DX_IMax, int_op(b, OP_SUB, end, (int64_t)32 * word), 0);
    Value some = int_op(b, OP_SUB, ir_binary(b, OP_SHL, ir_i32(b->m, 1), int_op(b, OP_AND, inside, 31)), 1);
    Value is_full = int_test(b, ICMP_SGT, inside, 31);
    return ir_select(b, is_full, ir_i32(b->m, UINT32_MAX), some);
}

Value spirv_lane_mask(Translator *t, uint32_t builtin, uint32_t word) {
    Builder *b = t->b;
    bool counts_own_lane = builtin == SpvBuiltInSubgroupLeMask || builtin == SpvBuiltInSubgroupGtMask;
    Value lane = subgroup_lane(t->l);
    Value below = lanes_below(b, int_op(b, OP_ADD, lane, counts_own_lane), word);
    if (builtin == SpvBuiltInSubgroupLeMask || builtin == SpvBuiltInSubgroupLtMask) return below;
    Value end = builtin == SpvBuiltInSubgroupEqMask ? int_op(b, OP_ADD, lane, 1) : subgroup_size(t->l);
    return ir_xor(b, lanes_below(b, end, word), below);
}

static Scan scan_of(const Translator *t, uint32_t operation) {
    spirv_expect(t, operation <= SpvGroupOperationExclusiveScan, "has an unknown group operation");
    return operation == SpvGroupOperationReduce          ? SCAN_REDUCE
           : operation == SpvGroupOperationInclusiveScan ? SCAN_INCLUSIVE
                                                         : SCAN_EXCLUSIVE;
}

static void give_count(Translator *t, Value n) {
    spirv_give_scalar(t, lower_resize(t->l, n, t->in.type->data->scalar, true));
}

void spirv_op_count_ballot(Translator *t) {
    Builder *b = t->b;
    Scan scan = scan_of(t, t->in.operands[0]);
    Value end =
        scan == SCAN_REDUCE ? subgroup_size(t->l) : int_op(b, OP_ADD, subgroup_lane(t->l), scan == SCAN_INCLUSIVE);
    Value count = ir_i32(t->m, 0);
    for (uint32_t i = 0; i < BALLOT_WORDS; i++)
        count = ir_add(b, count, ir_dx1(b, DX_Countbits, ir_and(b, t->in.args[1].at[i], lanes_below(b, end, i))));
    give_count(t, count);
}

/* A word with no bit gives -1, which stays so under the `or`, and which loses as unsigned least or signed greatest. */
void spirv_op_find_in_ballot(Translator *t) {
    Builder *b = t->b;
    const DataType *word = data_scalar(COMP_U32);
    Value size = subgroup_size(t->l), found = 0;
    for (uint32_t i = 0; i < BALLOT_WORDS; i++) {
        Value bits = ir_and(b, t->in.args[0].at[i], lanes_below(b, size, i));
        Value lane = int_op(b, OP_OR, lower_maths(t->l, t->in.detail, word, &(Val){word, &bits, NULL}, 1).at[0],
                            (int64_t)32 * i);
        found = found ? ir_dx2(b, t->in.detail == MATHS_LOWEST_BIT ? DX_UMin : DX_IMax, found, lane) : lane;
    }
    give_count(t, found);
}

void spirv_op_combine(Translator *t) {
    if (!crosses_lanes(t)) return;
    uint32_t operation = t->in.operands[0];
    spirv_give(t, operation == SpvGroupOperationClusteredReduce
                      ? subgroup_combine_clusters(t->l, t->in.detail, cluster_size(t), t->in.args[1])
                      : subgroup_combine(t->l, t->in.detail, scan_of(t, operation), t->in.args[1]));
}

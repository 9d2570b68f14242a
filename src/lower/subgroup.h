/* Operations across the lanes of a wave or quad, and barriers. They work one component at a time. */
#ifndef DXILC_LOWER_SUBGROUP_H
#define DXILC_LOWER_SUBGROUP_H

#include "lower/maths.h"

typedef enum { SCAN_REDUCE, SCAN_INCLUSIVE, SCAN_EXCLUSIVE } Scan;

/* `op` is MATHS_ADD or MUL, a MIN or MAX, or AND, OR or XOR, which also take bools. */
Val subgroup_combine(Lower *l, MathsOp op, Scan scan, Val x);

/* A reduction within each aligned run of `size` lanes, which is a power of two. */
Val subgroup_combine_clusters(Lower *l, MathsOp op, uint32_t size, Val x);

typedef enum {
    LANE_FIRST, /* takes no operand */
    LANE_AT,
    LANE_XOR,
    LANE_UP,
    LANE_DOWN,
    LANE_QUAD_AT,   /* the operand need not be a constant */
    LANE_QUAD_SWAP, /* the operand is a constant DxQuadOp */
} LaneChoice;

/* The value that another lane has. `operand` is an i32. */
Val subgroup_read(Lower *l, LaneChoice choice, Val x, Value operand);

/* A vector of four u32, and the i1 that it holds for an i32 lane. */
Val subgroup_ballot(Lower *l, Value condition);
Value subgroup_ballot_bit(Lower *l, Val ballot, Value lane);

static inline Value subgroup_lane(Lower *l) { return ir_dx0(l->b, DX_WaveGetLaneIndex, TY_VOID); }
static inline Value subgroup_size(Lower *l) { return ir_dx0(l->b, DX_WaveGetLaneCount, TY_VOID); }
static inline Value subgroup_elect(Lower *l) { return ir_dx0(l->b, DX_WaveIsFirstLane, TY_VOID); }
static inline Value subgroup_all(Lower *l, Value x) { return IR_DX(l->b, DX_WaveAllTrue, TY_VOID, x); }
static inline Value subgroup_any(Lower *l, Value x) { return IR_DX(l->b, DX_WaveAnyTrue, TY_VOID, x); }

/* Takes any BARRIER_ bits, and emits the weakest barrier that has them and that the stage allows. */
void lower_barrier(Lower *l, unsigned wanted);

#endif

/* What the files behind ir/builder.h share. Started blocks are named by their order, which is their Block.index. */
#ifndef DXILC_IR_BUILDER_STATE_H
#define DXILC_IR_BUILDER_STATE_H

#include "ir/builder.h"

typedef struct {
    uint32_t from, next; /* a block's order; the next edge to the same label, or 0 */
} BuildEdge;

typedef struct {
    uint32_t first_edge, last_edge, edge_count;
} BuildLabel;

typedef struct {
    uint32_t dominator, depth;
    uint32_t far_dominator; /* a skew-binary skip link, so that climbing takes logarithmic time */
    uint32_t loop;          /* the innermost that was open when it started, or 0 */
} BuildNode;

typedef struct {
    Var var;
    Value phi;
} LoopPhi;

enum { LOOP_IS_OPEN = INT32_MAX };

typedef struct {
    uint32_t header, last; /* it holds the blocks from one to the other; `last` is LOOP_IS_OPEN until it ends */
    uint32_t parent, depth;
    VEC(LoopPhi) unfilled;
} BuildLoop;

typedef struct {
    uint32_t block;
    Value value;
} Definition;

typedef struct {
    TypeId type;
    Definition latest; /* no value until it is written */
    Definition last_read;
    VEC(Definition) earlier; /* in order; one for a block at most */
} Variable;

/* A search for a variable's value at the start of `block`, which has come as far as `edge`. */
typedef struct {
    uint32_t block, edge;
} MergeSearch;

/* What a dominating branch has shown about a value: it is in [least, most] wherever `block` dominates. */
typedef struct {
    uint32_t block, least, most;
    uint32_t outer; /* an earlier fact about the same value, or 0 */
} Fact;

typedef enum { MEMORY_PRIVATE, MEMORY_SHARED, MEMORY_RESOURCES, MEMORY_KIND_COUNT } MemoryKind;

typedef struct BuilderState {
    BlockId first_label;
    VEC(BuildLabel) labels;
    VEC(BuildEdge) edges;
    VEC(BuildNode) nodes;
    VEC(BuildLoop) loops;
    uint32_t loop;           /* the innermost open one */
    Value before_terminator; /* in the block that ended last */
    Value prologue_end;      /* allocas and constant handles come first in the entry block */

    VEC(Variable) variables;
    IntMap merged; /* from a variable and a block to the value at that block's start */
    VEC(MergeSearch) searches;
    U32Vec incoming;
    uint32_t search_steps;
    VEC(LoopPhi) late_phis; /* at the headers of loops that have ended */

    HashTable reusable;
    Value written[MEMORY_KIND_COUNT]; /* reads before this Value may be stale; Values grow in source order */

    VEC(Fact) facts;
    IntMap latest_fact;
} BuilderState;

static inline uint32_t builder_order(const Builder *b) { return b->state->nodes.count - 1; }

static inline BuildLabel *builder_label(const Builder *b, BlockId block) {
    return &b->state->labels.items[block - b->state->first_label];
}

/* The dominator of `block` that comes soonest after `limit`; `block` must come after it. */
uint32_t builder_dominator_after(const BuilderState *state, uint32_t block, uint32_t limit);

/* Whether a block dominates the position. */
bool builder_is_dominated_by(const Builder *b, uint32_t block);

/* Adds an instruction as it is, with room for `trailing` more words after a copy of its operands. */
Value builder_append(Builder *b, const Inst *inst, uint32_t trailing);

/* An equal instruction that may stand for `inst` here, or else a new one. */
Value builder_reuse_or_append(Builder *b, const Inst *inst);

void builder_forget_memory(Builder *b);
void builder_fill_loop_phis(Builder *b, uint32_t loop);

/* Notes that `condition` has the given truth from the start of the current block. */
void builder_assume(Builder *b, Value condition, bool truth);

#endif

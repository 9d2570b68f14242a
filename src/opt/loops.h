/* A function's loops, and the counters that end them. */
#ifndef DXILC_OPT_LOOPS_H
#define DXILC_OPT_LOOPS_H

#include "opt/passes.h"

/* Each time round, `phi` becomes "phi `op` step", and the loop goes on only while "tested `stays` bound". */
typedef struct {
    Value phi; /* 0 if no counter was found */
    Value bound;
    uint64_t step;
    Op op;
    Predicate stays;
    bool tests_next; /* the tested value is the phi after its step */
} Counter;

/* A loop holds the blocks from its header to its last way round, by Block.index. */
typedef struct Loop {
    uint32_t header, last, depth;
    struct Loop *parent;
    Counter counter;
    uint32_t exits; /* edges out, and returns */
    bool finite;

    /* For the replay's plan. */
    uint32_t size;                  /* instructions, with inner loops as they would be after it */
    uint32_t free_size, free_exits; /* those that go when it is unrolled */
    bool crosses_lanes, can_unroll, unroll;
    bool idle; /* a jump to `after` does as much */
    BlockId after;
} Loop;

typedef struct {
    Loop *items; /* outer ones first */
    uint32_t count;
    Loop **innermost; /* of each block, or NULL; only if there are loops */
} Loops;

Loops find_loops(Module *m, const Function *function);

/* Sets `counter` and `finite`. */
void find_counter(const Module *m, const Function *function, const Loops *loops, Loop *loop);

/* How often the header runs, if the counter starts at `first` and nothing else ends the loop; 0 if that is too often
 * to unroll or either value is no constant. */
uint32_t count_passes(const Module *m, const Counter *counter, Value first, Value bound);

/* The value that a header's phi has on entering the loop; 0 if there are several. */
Value value_on_entry(const Module *m, const Loop *loop, Value phi);

static inline bool loop_holds(const Module *m, const Loop *loop, BlockId block) {
    return block && ir_block(m, block)->index - loop->header <= loop->last - loop->header;
}

static inline Loop *loop_of(const Module *m, const Loops *loops, BlockId block) {
    return loops->count && block ? loops->innermost[ir_block(m, block)->index] : NULL;
}

static inline Loop *loop_headed_by(const Module *m, const Loops *loops, BlockId block) {
    Loop *loop = loop_of(m, loops, block);
    return loop && loop->header == ir_block(m, block)->index ? loop : NULL;
}

#endif

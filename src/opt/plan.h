/* What a replay of a function will do besides folding: which loops it drops or unrolls, and which arrays become
 * variables. */
#ifndef DXILC_OPT_PLAN_H
#define DXILC_OPT_PLAN_H

#include "ir/builder.h"
#include "opt/loops.h"

typedef struct {
    /* A bit for the depth of each loop whose counter the value follows from; all bits if anything else decides it.
     * An array has those of all its indices. */
    uint32_t counters;
    uint32_t last_block; /* if not 0, uses after this Block.index are outside an unrolled loop that holds the value */
    bool plain;          /* an array of scalars that is only loaded from and stored to */
    bool promoted;       /* such an array that becomes variables */

    /* For the replay itself. */
    Value copy; /* an array that becomes a constant table starts with its global here */
    Var merged, escaped;
} ValuePlan;

#define UNFORESEEABLE UINT32_MAX

/* The most instructions that a loop may unroll to. */
enum { LARGEST_UNROLLED_LOOP = 400 };

typedef struct {
    Module *m;
    Function *function;
    ReplayAim aim;
    Loops loops;
    ValueSpan span;
    ValuePlan *values;
    bool has_arrays;
    bool needed;     /* the function is not valid DXIL without a replay */
    bool worthwhile; /* a replay would improve it */
} Plan;

Plan plan_replay(Module *m, Function *function, ReplayAim aim);

/* Parts of plan_replay. */
void plan_arrays(Plan *plan);
void make_constant_tables(Plan *plan);
void plan_idle_loops(Plan *plan);
void plan_unrolling(Plan *plan);

/* Calls `visit` for each instruction that is used after a loop that holds it, and each such loop. */
void each_escape(const Plan *plan, void (*visit)(const Plan *plan, Value v, Loop *loop));

/* `v` must be an instruction. */
static inline ValuePlan *plan_of(const Plan *plan, Value v) { return &plan->values[v - plan->span.first]; }

/* The alloca that `pointer` is, or is an element of; else 0. */
static inline Value array_of(const Module *m, Value pointer) {
    const Inst *inst = ir_inst(m, pointer);
    if (inst->op == OP_GEP) pointer = inst->arg[0];
    return ir_inst(m, pointer)->op == OP_ALLOCA ? pointer : 0;
}

#endif

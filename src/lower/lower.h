/* What WGSL and SPIR-V share on their way to the IR. This is the state of one entry point:
 *
 *     Lower *l = lower_new(shader, entry, safety);
 *     l->b = ir_begin_function(l->m, entry->function);
 *     ... value.h, place.h, maths.h, interface.h and the rest emit at l->b's position ...
 *     ir_end_function(l->b);
 *     lower_finish(l);
 *
 * Errors fail the job, at l->b->span. */
#ifndef DXILC_LOWER_LOWER_H
#define DXILC_LOWER_LOWER_H

#include "dxilc/dxilc.h"
#include "lower/data.h"
#include "shader/shader.h"

/* What to define that DXIL leaves undefined. */
enum {
    SAFE_INDICES = 1,         /* clamp each index into a variable, a value or an array of bindings */
    SAFE_DIVISION = 2,        /* x / 0 and INT_MIN / -1 give x, with a remainder of 0 */
    SAFE_SHIFTS = 4,          /* take the count modulo the width */
    SAFE_CONVERSIONS = 8,     /* clamp a float to the integer's range */
    SAFE_BUFFER_INDICES = 16, /* clamp each index into a buffer, unless the host's binding decides */
};

typedef struct Lower {
    Job *job;
    Arena *arena;
    Module *m;
    Builder *b;
    Shader *shader;
    Entry *entry;
    const dxilc_options *options;
    unsigned safety;

    struct Bindings *bindings; /* each of these belongs to one file, which makes it on first use */
    struct Claims *claims;
    const Signature *next_inputs;
    IntMap table_index; /* from the address of some literals to 1 + their root's place in `tables` */
    VEC(struct Root *) tables;
    uint32_t workgroup_bytes;
    uint32_t scalars_handled;
    bool has_unclamped_rows; /* some uniform buffer is indexed on trust */
    Value subgroup_id, subgroup_count;
} Lower;

Lower *lower_new(Shader *shader, Entry *entry, unsigned safety);

/* Call it before any thread index is read. Fails the job at `span` if Direct3D 12 allows no such group. */
void lower_set_workgroup_size(Lower *l, const uint32_t size[3], Span span);

/* Optimises the module, and gives the stage's inputs and outputs their rows. shader_finish comes next. */
void lower_finish(Lower *l);

_Noreturn void lower_unsupported(Lower *l, const char *what); /* "WHAT has no form in DXIL" */

/* Work on composites may fold away and leave no instruction to count, so it has a limit of its own. */
enum { MAX_SCALARS_HANDLED = 1 << 23 };

_Noreturn void lower_fail_work_limit(Lower *l);

static inline void lower_count_scalars(Lower *l, uint32_t count) {
    if (count > MAX_SCALARS_HANDLED - l->scalars_handled) lower_fail_work_limit(l);
    l->scalars_handled += count;
}

/* `for (Value i = first; i < end; i += step)`, for a loop that goes round at least once. */
typedef struct {
    Value index, end, step;
    Var counter;
    BlockId header;
} CountedLoop;

CountedLoop lower_begin_loop(Lower *l, Value first, Value end, Value step);
void lower_end_loop(Lower *l, const CountedLoop *loop);

/* `if (condition) { ... }`: pass the result to ir_start_block to end it. */
BlockId lower_begin_if(Lower *l, Value condition);

/* An integer cut or extended to another width. */
Value lower_resize(Lower *l, Value x, TypeId type, bool is_signed);

#endif

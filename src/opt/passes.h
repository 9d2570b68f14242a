/* The passes, which opt.c puts in order.
 *
 * They keep the builder's layout: a branch goes backwards only to the header of a loop that holds it. A pass takes an
 * instruction out by leaving a tombstone, which names the value that its users get instead; remove_dead_code then
 * updates the users and clears the tombstones away. Each pass starts by rewinding the module's scratch memory. */
#ifndef DXILC_OPT_PASSES_H
#define DXILC_OPT_PASSES_H

#include "ir/dx_ops.h"

/* What remove_dead_code saw in the code that it kept. */
typedef struct {

    bool has_precise, has_raw_loads;
} Census;

Census remove_dead_code(Module *m);

/* Returns whether it changed anything. */
bool flatten_branches(Module *m, Function *function);

typedef enum { MAKE_VALID, IMPROVE_EXACTLY, IMPROVE_FREELY } ReplayAim;

/* Builds the function again, if that is needed or is likely to serve the aim. */
bool replay_function(Module *m, Function *function, ReplayAim aim);

void skip_empty_blocks(Module *m, Function *function);
void narrow_raw_loads(Module *m, const Function *function);
void spread_precise(Module *m);

static inline bool is_tombstone(const Inst *inst) { return inst->op == OP_NONE; }

/* `replacement` is 0 for an instruction without users. */
static inline void replace_inst(Module *m, Value v, Value replacement) {
    Inst *inst = ir_inst(m, v);
    if (ir_inst(m, replacement)->block) ir_inst(m, replacement)->flags |= inst->flags & FLAG_PRECISE;
    inst->op = OP_NONE;
    inst->count = 0;
    inst->aux = replacement;
}

static inline Value current_value(const Module *m, Value v) {
    while (v && is_tombstone(ir_inst(m, v))) v = ir_inst(m, v)->aux;
    return v;
}

/* The values that a function's instructions have lie in [first, first + count). */
typedef struct {
    Value first;
    uint32_t count;
} ValueSpan;

ValueSpan function_values(const Module *m, const Function *function);

/* The phi at `v` or after it in the block, passing over tombstones; 0 if there is none. */
static inline Value next_phi(const Module *m, Value v) {
    while (is_tombstone(ir_inst(m, v))) v = ir_inst(m, v)->next;
    return ir_inst(m, v)->op == OP_PHI ? v : 0;
}

#define EACH_PHI(m, phi, block) \
    for (Value phi = next_phi(m, ir_block(m, block)->first); phi; phi = next_phi(m, ir_inst(m, phi)->next))

#define EACH_INST_IN(m, v, function)                                                \
    for (uint32_t v##_index = 0; v##_index < (function)->blocks.count; v##_index++) \
        IR_EACH_INST (m, v, (function)->blocks.items[v##_index])

#endif

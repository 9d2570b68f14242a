/* Builds a function again, so that the builder folds what it could not know the first time. Phis, promoted arrays and
 * values that leave an unrolled loop become variables. */
#include "opt/plan.h"

/* What a phi takes on an edge from some block. */
typedef struct Move {
    Value phi, value;
    const struct Move *next;
} Move;

typedef struct {
    const Move *moves;
    BlockId label; /* for the next copy of the block */
} Source;

typedef struct {
    Module *m;
    Plan plan;
    Builder *b;
    U32Vec blocks; /* of the old body, like `sources` and `position` */
    Source *sources;
    uint32_t position;
    IntMap elements; /* from a promoted array and an index to its variable */
    U32Vec operands;
    uint32_t growth_left;
    Var count_low, count_high; /* the bound on the loop whose header is being copied, if it needs one */
} Replay;

static Value copy_of(Replay *r, Value v) {
    if (!ir_inst(r->m, v)->block) return v;
    const ValuePlan *plan = plan_of(&r->plan, v);
    return plan->escaped && r->position > plan->last_block ? ir_read(r->b, plan->escaped) : plan->copy;
}

static BlockId label_of(Replay *r, BlockId block) {
    BlockId *label = &r->sources[ir_block(r->m, block)->index].label;
    return *label ? *label : (*label = ir_new_block(r->b));
}

static void turn_phis_into_moves(Replay *r, BlockId block) {
    EACH_PHI (r->m, v, block) {
        const Inst *phi = ir_inst(r->m, v);
        Move *moves = NEW_UNINITIALISED(r->m->scratch, Move, phi->count);
        plan_of(&r->plan, v)->merged = ir_new_var(r->b, phi->type);
        for (uint32_t i = 0; i < phi->count; i++) {
            Source *from = &r->sources[ir_block(r->m, inst_blocks(phi)[i])->index];
            moves[i] = (Move){v, phi->arg[i], from->moves};
            from->moves = &moves[i];
        }
    }
}

/* The variable for what a pointer into a promoted array points at; 0 for any other pointer. */
static Var element_variable(Replay *r, Value pointer) {
    Value array = r->plan.has_arrays ? array_of(r->m, pointer) : 0;
    if (!array || !plan_of(&r->plan, array)->promoted) return 0;
    uint64_t key = (uint64_t)array << 32 | (array == pointer ? 0 : ir_bits(r->m, ir_inst(r->m, pointer)->arg[2]));
    Var var = int_map_get(&r->elements, key);
    if (var) return var;
    var = ir_new_var(r->b, ir_type(r->m, ir_type_of(r->m, pointer))->element);
    int_map_set(r->m->scratch, &r->elements, key, var);
    return var;
}

static void copy_operands(Replay *r, Inst *inst) {
    r->operands.count = 0;
    VEC_RESERVE(r->m->scratch, &r->operands, inst->count + inst_block_count(inst) + 1);
    assert(r->operands.items);
    for (uint32_t i = 0; i < inst->count; i++) r->operands.items[i] = copy_of(r, inst->arg[i]);
    for (uint32_t i = 0; i < inst_block_count(inst); i++)
        r->operands.items[inst->count + i] = label_of(r, inst_blocks(inst)[i]);
    inst->arg = r->operands.items;
}

static void copy_terminator(Replay *r, Inst inst) {
    Builder *b = r->b;
    for (const Move *move = r->sources[r->position].moves; move; move = move->next)
        ir_write(b, plan_of(&r->plan, move->phi)->merged, copy_of(r, move->value));
    copy_operands(r, &inst);
    const BlockId *targets = inst_blocks(&inst);
    switch (inst.op) {
    case OP_RET: ir_return(b, inst.count ? inst.arg[0] : 0); break;
    case OP_SWITCH: ir_switch(b, inst.arg[0], targets[0], inst.arg + 1, targets + 1, inst.count - 1); break;
    case OP_BR: inst.count ? ir_branch(b, inst.arg[0], targets[0], targets[1]) : ir_jump(b, targets[0]); break;
    default: ir_unreachable(b);
    }
}

/* Counts in two words, since 64-bit integers are an optional feature. */
static Value count_one_pass(Replay *r) {
    Builder *b = r->b;
    if (!r->count_low) return ir_bool(r->m, false);
    Value low = ir_read(b, r->count_low), high = ir_read(b, r->count_high), zero = ir_i32(r->m, 0);
    low = ir_add(b, low, ir_i32(r->m, 1));
    ir_write(b, r->count_low, low);
    ir_write(b, r->count_high, ir_add(b, high, ir_cast(b, OP_ZEXT, ir_compare(b, ICMP_EQ, low, zero), TY_I32)));
    return ir_compare(b, ICMP_EQ, high, ir_i32(r->m, UINT32_MAX));
}

/* Gives 0 for an instruction whose copy has no value. */
static Value copy_inst(Replay *r, Value v, Inst inst) {
    const ValuePlan *plan = plan_of(&r->plan, v);
    Var element = 0;
    switch (inst.op) {
    case OP_PHI: return ir_read(r->b, plan->merged);
    case OP_LOOP_EXPIRED: return count_one_pass(r);
    case OP_ALLOCA:
        if (plan->promoted || plan->copy) return plan->copy;
        break;
    case OP_GEP:
        if (element_variable(r, v)) return 0;
        break;
    case OP_LOAD:
        element = element_variable(r, inst.arg[0]);
        if (element) return ir_read(r->b, element);
        break;
    case OP_STORE:
        element = element_variable(r, inst.arg[0]);
        if (element) return ir_write(r->b, element, copy_of(r, inst.arg[1])), 0;
        break;
    default: break;
    }
    copy_operands(r, &inst);
    return ir_emit(r->b, inst);
}

static void copy_block(Replay *r, uint32_t index) {
    r->position = index;
    IR_EACH_INST (r->m, v, r->blocks.items[index]) {
        Inst inst = *ir_inst(r->m, v);
        if (is_tombstone(&inst)) continue;
        r->b->span = r->m->spans[v];
        if (op_has(inst.op, OP_ENDS_BLOCK)) {
            copy_terminator(r, inst);
            continue;
        }
        ValuePlan *plan = plan_of(&r->plan, v);
        plan->copy = copy_inst(r, v, inst);
        if (inst.flags & FLAG_PRECISE) ir_mark_precise(r->b, plan->copy);
        if (!plan->last_block) continue;
        if (!plan->escaped) plan->escaped = ir_new_var(r->b, inst.type);
        ir_write(r->b, plan->escaped, plan->copy);
    }
    r->count_low = r->count_high = 0;
}

static bool start_copy(Replay *r, uint32_t index) {
    BlockId label = r->sources[index].label;
    r->sources[index].label = 0;
    return label && ir_start_block(r->b, label);
}

static void copy_loop(Replay *r, const Loop *loop);

static void copy_blocks(Replay *r, uint32_t first, uint32_t last) {
    for (uint32_t index = first; index <= last; index++) {
        const Loop *loop = loop_headed_by(r->m, &r->plan.loops, r->blocks.items[index]);
        if (loop) {
            copy_loop(r, loop);
            index = loop->last;
        } else if (start_copy(r, index)) {
            copy_block(r, index);
        }
    }
}

static uint32_t passes_to_unroll(Replay *r, const Loop *loop) {
    if (!loop->unroll) return 0;
    r->position = loop->header;
    Value first = ir_read(r->b, plan_of(&r->plan, loop->counter.phi)->merged);
    uint32_t passes = count_passes(r->m, &loop->counter, first, copy_of(r, loop->counter.bound));
    if (passes * loop->size > r->growth_left) return 0;
    r->growth_left -= passes * loop->size;
    return passes;
}

/* The validator refuses a loop without an exit, so it gets one that is never taken. */
static void add_opaque_exit(Replay *r) {
    Builder *b = r->b;
    BlockId stay = ir_new_block(b), leave = ir_new_block(b);
    TypeId result = ir_type(r->m, b->function->type)->element;
    ir_branch(b, ir_opaque_true(b), stay, leave);
    if (ir_start_block(b, leave)) ir_return(b, result == TY_VOID ? 0 : ir_zero(r->m, result));
    ir_start_block(b, stay);
}

static void start_counting(Replay *r) {
    r->count_low = ir_new_var(r->b, TY_I32);
    r->count_high = ir_new_var(r->b, TY_I32);
    ir_write(r->b, r->count_low, ir_i32(r->m, 0));
    ir_write(r->b, r->count_high, ir_i32(r->m, 0));
}

static void copy_loop(Replay *r, const Loop *loop) {
    if (!start_copy(r, loop->header)) return;
    if (loop->idle) {
        ir_jump(r->b, label_of(r, loop->after));
        return;
    }
    for (uint32_t passes = passes_to_unroll(r, loop); passes; passes--) {
        copy_block(r, loop->header);
        copy_blocks(r, loop->header + 1, loop->last);
        if (!start_copy(r, loop->header)) return;
    }
    if (!loop->finite) start_counting(r);
    r->sources[loop->header].label = ir_begin_loop(r->b);
    if (!loop->exits) add_opaque_exit(r);
    copy_block(r, loop->header);
    copy_blocks(r, loop->header + 1, loop->last);
    ir_end_loop(r->b);
    r->sources[loop->header].label = 0;
}

bool replay_function(Module *m, Function *function, ReplayAim aim) {
    Replay r = {.m = m, .plan = plan_replay(m, function, aim), .blocks = function->blocks};
    if (!r.plan.needed && !r.plan.worthwhile) return false;
    r.growth_left = 16 * LARGEST_UNROLLED_LOOP + 4 * r.plan.span.count;
    r.sources = NEW_ARRAY(m->scratch, Source, r.blocks.count);
    r.b = ir_begin_function(m, function);
    ir_expect_size(r.b, r.blocks.count + r.plan.loops.count, r.plan.span.count);
    r.b->inexact = aim == IMPROVE_FREELY;
    VEC_EACH (const BlockId, block, &r.blocks) turn_phis_into_moves(&r, *block);
    copy_block(&r, 0);
    copy_blocks(&r, 1, r.blocks.count - 1);
    ir_end_function(r.b);
    return true;
}

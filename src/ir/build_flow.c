/* The builder's blocks, branches and loops, and the dominator tree that grows with them. */
#include "ir/builder_state.h"
#include "ir/fold.h"

uint32_t builder_dominator_after(const BuilderState *state, uint32_t block, uint32_t limit) {
    for (;;) {
        const BuildNode *node = &state->nodes.items[block];
        if (node->dominator <= limit) return block;
        block = node->far_dominator > limit ? node->far_dominator : node->dominator;
    }
}

/* The nearest dominator of `block` that comes no later than `limit`. */
static uint32_t dominator_by(const BuilderState *state, uint32_t block, uint32_t limit) {
    return block <= limit ? block : state->nodes.items[builder_dominator_after(state, block, limit)].dominator;
}

bool builder_is_dominated_by(const Builder *b, uint32_t block) {
    return block == 0 || dominator_by(b->state, builder_order(b), block) == block;
}

static uint32_t common_dominator(const BuilderState *state, const BuildLabel *label) {
    uint32_t common = state->edges.items[label->first_edge].from;
    for (uint32_t edge = label->first_edge; edge; edge = state->edges.items[edge].next) {
        uint32_t other = state->edges.items[edge].from;
        while (other != common) {
            other = dominator_by(state, other, common);
            common = dominator_by(state, common, other);
        }
    }
    return common;
}

static void place(Builder *b, BlockId block, uint32_t dominator) {
    BuilderState *state = b->state;
    BuildNode node = {.dominator = dominator, .far_dominator = dominator, .loop = state->loop};
    if (state->nodes.count) {
        const BuildNode *nodes = state->nodes.items, *near = &nodes[dominator], *far = &nodes[near->far_dominator];
        node.depth = near->depth + 1;
        if (near->depth - far->depth == far->depth - nodes[far->far_dominator].depth)
            node.far_dominator = far->far_dominator;
    }
    VEC_PUSH(b->m->scratch, &state->nodes, node);
    ir_place_block(b->m, b->function, block);
    b->block = block;
}

Builder *ir_begin_function(Module *m, Function *function) {
    Builder *b = NEW(m->arena, Builder);
    BuilderState *state = NEW(m->scratch, BuilderState);
    *b = (Builder){.m = m, .function = function, .state = state};
    state->first_label = m->blocks.count;
    VEC_PUSH(m->scratch, &state->edges, (BuildEdge){0});
    VEC_PUSH(m->scratch, &state->loops, (BuildLoop){.last = LOOP_IS_OPEN});
    hash_reserve(m->scratch, &state->reusable, 128);
    if (!function->first_parameter) ir_add_parameters(m, function);
    function->blocks = (U32Vec){0};
    place(b, ir_new_block(b), 0);
    return b;
}

void ir_expect_size(Builder *b, uint32_t blocks, uint32_t instructions) {
    Arena *scratch = b->m->scratch;
    VEC_RESERVE(scratch, &b->state->labels, blocks);
    VEC_RESERVE(scratch, &b->state->nodes, blocks);
    VEC_RESERVE(scratch, &b->state->edges, blocks + blocks / 2);
    VEC_RESERVE(b->m->arena, &b->function->blocks, blocks);
    hash_reserve(scratch, &b->state->reusable, instructions / 2);
}

void ir_end_function(Builder *b) {
    assert(!b->block && !b->state->loop);
    b->state = NULL;
}

BlockId ir_new_block(Builder *b) {
    BuilderState *state = b->state;
    BlockId block = ir_add_block(b->m);
    while (state->labels.count <= block - state->first_label) VEC_PUSH(b->m->scratch, &state->labels, (BuildLabel){0});
    return block;
}

static void add_edge(Builder *b, BlockId target) {
    BuilderState *state = b->state;
    BuildLabel *label = builder_label(b, target);
    uint32_t edge = state->edges.count;
    VEC_PUSH(b->m->scratch, &state->edges, (BuildEdge){.from = builder_order(b)});
    *(label->edge_count++ ? &state->edges.items[label->last_edge].next : &label->first_edge) = edge;
    label->last_edge = edge;
}

static void terminate(Builder *b, Inst inst, const BlockId *targets) {
    if (!b->block) return;
    inst.type = TY_VOID;
    uint32_t count = inst_block_count(&inst);
    b->state->before_terminator = ir_block(b->m, b->block)->last;
    Value terminator = builder_append(b, &inst, count);
    for (uint32_t i = 0; i < count; i++) {
        inst_blocks(ir_inst(b->m, terminator))[i] = targets[i];
        add_edge(b, targets[i]);
    }
    b->block = 0;
}

void ir_jump(Builder *b, BlockId target) { terminate(b, (Inst){.op = OP_BR}, &target); }
void ir_unreachable(Builder *b) { terminate(b, (Inst){.op = OP_UNREACHABLE}, NULL); }
void ir_return(Builder *b, Value result) {
    terminate(b, (Inst){.op = OP_RET, .count = !!result, .arg = &result}, NULL);
}

void ir_branch(Builder *b, Value condition, BlockId if_true, BlockId if_false) {
    if (!b->block) return;
    Value opposite = fold_operand_of_not(b->m, condition);
    BlockId targets[] = {opposite ? if_false : if_true, opposite ? if_true : if_false};
    condition = fold_known_truth(b, opposite ? opposite : condition);
    if (if_true == if_false || ir_is_const(b->m, condition))
        ir_jump(b, targets[ir_is_bits(b->m, condition, 0)]);
    else
        terminate(b, (Inst){.op = OP_BR, .count = 1, .arg = &condition}, targets);
}

/* Takes a switch's operands and blocks. Where consecutive cases all go to one block, it branches on their range. */
static bool branch_on_range(Builder *b, const Value *operands, const BlockId *blocks, uint32_t count) {
    uint64_t first = ir_bits(b->m, operands[1]);
    for (uint32_t i = 2; i < count; i++)
        if (blocks[i] != blocks[1] || ir_bits(b->m, operands[i]) != first + i - 1) return false;
    Value distance = ir_sub(b, operands[0], operands[1]);
    Value last = ir_const(b->m, ir_type_of(b->m, distance), count - 2);
    ir_branch(b, ir_compare(b, ICMP_ULE, distance, last), blocks[1], blocks[0]);
    return true;
}

void ir_switch(Builder *b, Value selector, BlockId otherwise, const Value *cases, const BlockId *targets,
               uint32_t count) {
    enum { FEW_CASES = 4 }; /* fewer take no more tests than a range does */
    Value *operands = NEW_UNINITIALISED(b->m->scratch, Value, 2 * ((size_t)count + 1));
    BlockId *blocks = operands + count + 1;
    uint32_t kept = 1;
    operands[0] = selector;
    blocks[0] = otherwise;
    for (uint32_t i = 0; i < count; i++) {
        if (cases[i] == selector) blocks[0] = targets[i];
        if (targets[i] == otherwise || ir_is_const(b->m, selector)) continue;
        operands[kept] = cases[i];
        blocks[kept++] = targets[i];
    }
    if (kept == 1)
        ir_jump(b, blocks[0]);
    else if (kept <= FEW_CASES || !branch_on_range(b, operands, blocks, kept))
        terminate(b, (Inst){.op = OP_SWITCH, .count = kept, .arg = operands}, blocks);
}

/* Takes back the jump that ended the last block, so that the block goes on. */
static void resume_last_block(Builder *b) {
    b->block = VEC_LAST(&b->function->blocks);
    Block *block = ir_block(b->m, b->block);
    Value last = b->state->before_terminator;
    /* Phis and prologue values may have been put in front of the jump since. */
    for (Value v = last ? last : block->first; v != block->last; v = ir_inst(b->m, v)->next) last = v;
    *(last ? &ir_inst(b->m, last)->next : &block->first) = 0;
    block->last = last;
}

bool ir_start_block(Builder *b, BlockId block) {
    BuilderState *state = b->state;
    const BuildLabel *label = builder_label(b, block);
    if (!label->edge_count) return ir_reachable(b);
    ir_jump(b, block);
    uint32_t dominator = common_dominator(state, label);
    Inst entry = *ir_terminator(b->m, b->function->blocks.items[dominator]);
    bool one_way_in = label->edge_count == 1 && entry.op == OP_BR;
    if (one_way_in && !entry.count && dominator == builder_order(b) && VEC_LAST(&state->nodes).loop == state->loop) {
        resume_last_block(b);
        return true;
    }
    place(b, block, dominator);
    if (one_way_in && entry.count) builder_assume(b, entry.arg[0], inst_blocks(&entry)[0] == block);
    return true;
}

BlockId ir_begin_loop(Builder *b) {
    BuilderState *state = b->state;
    BlockId header = ir_new_block(b);
    BuildLoop loop = {.header = state->nodes.count, .last = LOOP_IS_OPEN, .parent = state->loop};
    loop.depth = state->loops.items[state->loop].depth + 1;
    if (loop.depth > MAX_LOOP_DEPTH)
        job_fail(b->m->job, JOB_BAD_INPUT, b->span, "loops nest past the limit of %d after inlining", MAX_LOOP_DEPTH);
    state->loop = state->loops.count;
    VEC_PUSH(b->m->scratch, &state->loops, loop);
    if (!b->block) return header;
    ir_jump(b, header);
    place(b, header, builder_order(b));
    builder_forget_memory(b);
    return header;
}

void ir_end_loop(Builder *b) {
    BuilderState *state = b->state;
    assert(!b->block && state->loop);
    uint32_t loop = state->loop;
    state->loops.items[loop].last = builder_order(b);
    state->loop = state->loops.items[loop].parent;
    builder_fill_loop_phis(b, loop);
}

Value ir_loop_expired(Builder *b) {
    if (!b->block) return ir_bool(b->m, false);
    return builder_append(b, &(Inst){.op = OP_LOOP_EXPIRED, .type = TY_I1}, 0);
}

Value ir_opaque_zero(Builder *b) {
    Module *m = b->m;
    if (!m->break_condition || ir_inst(m, m->break_condition)->global->symbol.dropped) {
        TypeId type = type_array(&m->types, TY_I32, 1);
        Global *global = ir_add_global(m, STR("dx.break.cond"), type, SPACE_PRIVATE);
        global->symbol.linkage = LINKAGE_INTERNAL;
        global->constant = true;
        global->initialiser = ir_zero(m, type);
        m->break_condition = global->symbol.value;
    }
    return ir_load(b, ir_element(b, m->break_condition, ir_i32(m, 0)));
}

Value ir_opaque_true(Builder *b) {
    Value zero = ir_i32(b->m, 0);
    return ir_compare(b, ICMP_EQ, ir_opaque_zero(b), zero);
}

/* The builder's variables: SSA construction on demand, after Braun et al. (2013).
 *
 * Their search visits every block between a write and a read. Here blocks come in source order and each variable lists
 * its writes in that order, so a search skips straight to the merge or loop header that follows the last write. */
#include "ir/builder_state.h"

/* A phi has a value for each edge, so a join of many paths that change many variables costs their product. */
enum { MAX_SEARCH_STEPS = 1 << 24 };

Var ir_new_var(Builder *b, TypeId type) {
    VEC_RESERVE(b->m->scratch, &b->state->variables, b->state->variables.count ? 1u : 32u);
    VEC_PUSH(b->m->scratch, &b->state->variables, (Variable){.type = type});
    return b->state->variables.count;
}

static Variable *variable_of(const Builder *b, Var var) { return &b->state->variables.items[var - 1]; }

void ir_write(Builder *b, Var var, Value value) {
    if (!b->block) return;
    Variable *variable = variable_of(b, var);
    assert(ir_type_of(b->m, value) == variable->type);
    if (ir_inst(b->m, value)->op == OP_UNDEF) value = ir_zero(b->m, variable->type);
    if (variable->latest.value && variable->latest.block != builder_order(b))
        VEC_PUSH(b->m->scratch, &variable->earlier, variable->latest);
    variable->latest = (Definition){builder_order(b), value};
}

/* The last write in or before a block. With none, it is one of no value in the entry block. */
static Definition last_write_by(const Variable *variable, uint32_t block) {
    if (variable->latest.block <= block) return variable->latest;
    uint32_t low = 0, high = variable->earlier.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (variable->earlier.items[middle].block <= block)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? variable->earlier.items[low - 1] : (Definition){0};
}

static uint64_t merge_key(Var var, uint32_t block) { return (uint64_t)var << 32 | block; }

static const BuildLabel *label_at(const Builder *b, uint32_t block) {
    return builder_label(b, b->function->blocks.items[block]);
}

static Value add_phi(Builder *b, Var var, uint32_t block) {
    Value phi = ir_add_value(b->m, (Inst){.op = OP_PHI, .type = variable_of(b, var)->type}, b->span);
    ir_insert_after(b->m, b->function->blocks.items[block], 0, phi);
    return phi;
}

/* Gives a phi the values on top of `incoming`, one for each edge into its block. */
static void fill_phi(Builder *b, Value phi) {
    BuilderState *state = b->state;
    const BuildLabel *label = builder_label(b, ir_inst(b->m, phi)->block);
    uint32_t count = label->edge_count, i = 0;
    Value *operands = NEW_UNINITIALISED(b->m->arena, Value, 2 * (size_t)count);
    state->incoming.count -= count;
    for (uint32_t edge = label->first_edge; edge; edge = state->edges.items[edge].next, i++) {
        operands[i] = state->incoming.items[state->incoming.count + i];
        operands[count + i] = b->function->blocks.items[state->edges.items[edge].from];
    }
    ir_inst(b->m, phi)->arg = operands;
    ir_inst(b->m, phi)->count = count;
}

/* The value at a block that the values on top of `incoming` flow into. */
static Value merge(Builder *b, Var var, uint32_t block) {
    U32Vec *incoming = &b->state->incoming;
    uint32_t count = label_at(b, block)->edge_count, same = 1;
    const Value *values = incoming->items + incoming->count - count;
    Value merged = values[0];
    while (same < count && values[same] == merged) same++;
    if (same == count)
        incoming->count -= count;
    else
        fill_phi(b, merged = add_phi(b, var, block));
    int_map_set(b->m->scratch, &b->state->merged, merge_key(var, block), merged);
    return merged;
}

static Value loop_phi(Builder *b, Var var, BuildLoop *loop) {
    BuilderState *state = b->state;
    Value phi = int_map_get(&state->merged, merge_key(var, loop->header));
    if (phi) return phi;
    phi = add_phi(b, var, loop->header);
    int_map_set(b->m->scratch, &state->merged, merge_key(var, loop->header), phi);
    if (loop->last == LOOP_IS_OPEN)
        VEC_PUSH(b->m->scratch, &loop->unfilled, (LoopPhi){var, phi});
    else
        VEC_PUSH(b->m->scratch, &state->late_phis, (LoopPhi){var, phi});
    return phi;
}

/* The value at the end of `*block`, or 0 after setting `*block` to the merge that must be searched first. */
static Value value_or_merge(Builder *b, Var var, uint32_t *block) {
    BuilderState *state = b->state;
    const Variable *variable = variable_of(b, var);
    Definition write = last_write_by(variable, *block);
    BuildLoop *loop = &state->loops.items[state->nodes.items[*block].loop];
    for (; loop->header > write.block; loop = &state->loops.items[loop->parent])
        if (loop->last == LOOP_IS_OPEN || last_write_by(variable, loop->last).block != write.block)
            return loop_phi(b, var, loop);
    if (!write.value) return ir_zero(b->m, variable->type);
    if (write.block == *block) return write.value;
    *block = builder_dominator_after(state, *block, write.block);
    if (state->nodes.items[*block].dominator == write.block) return write.value;
    return int_map_get(&state->merged, merge_key(var, *block));
}

/* An answer that is one step away is not worth keeping: a switch would keep one for each case and variable. */
static Value value_before_only_edge(Builder *b, Var var, uint32_t block) {
    const BuildLabel *label = label_at(b, block);
    uint32_t from = b->state->edges.items[label->first_edge].from;
    return label->edge_count == 1 ? value_or_merge(b, var, &from) : 0;
}

/* A chain of merges may be as long as the function, so the search keeps a stack of its own. */
static Value value_at_end(Builder *b, Var var, uint32_t block) {
    BuilderState *state = b->state;
    for (;; block = state->edges.items[VEC_LAST(&state->searches).edge].from) {
        if (++state->search_steps > MAX_SEARCH_STEPS)
            job_fail(b->m->job, JOB_BAD_INPUT, b->span, "variables times the paths that join are past the limit of %d",
                     MAX_SEARCH_STEPS);
        Value value = value_or_merge(b, var, &block);
        if (!value) value = value_before_only_edge(b, var, block);
        if (!value) VEC_PUSH(b->m->scratch, &state->searches, (MergeSearch){block, label_at(b, block)->first_edge});
        while (value) {
            if (!state->searches.count) return value;
            MergeSearch *search = &VEC_LAST(&state->searches);
            VEC_PUSH(b->m->scratch, &state->incoming, value);
            search->edge = state->edges.items[search->edge].next;
            value = search->edge ? 0 : merge(b, var, VEC_POP(&state->searches).block);
        }
    }
}

static void fill_late_phis(Builder *b) {
    BuilderState *state = b->state;
    while (state->late_phis.count) {
        LoopPhi late = VEC_POP(&state->late_phis);
        const BuildLabel *label = builder_label(b, ir_inst(b->m, late.phi)->block);
        for (uint32_t edge = label->first_edge; edge; edge = state->edges.items[edge].next) {
            Value value = value_at_end(b, late.var, state->edges.items[edge].from);
            VEC_PUSH(b->m->scratch, &state->incoming, value);
        }
        fill_phi(b, late.phi);
    }
}

void builder_fill_loop_phis(Builder *b, uint32_t loop) {
    VEC_EACH (const LoopPhi, unfilled, &b->state->loops.items[loop].unfilled)
        VEC_PUSH(b->m->scratch, &b->state->late_phis, *unfilled);
    fill_late_phis(b);
}

Value ir_read(Builder *b, Var var) {
    Variable *variable = variable_of(b, var);
    uint32_t block = builder_order(b);
    if (!b->block) return ir_zero(b->m, variable->type);
    if (variable->latest.value && variable->latest.block == block) return variable->latest.value;
    if (!variable->last_read.value || variable->last_read.block != block) {
        variable->last_read = (Definition){block, value_at_end(b, var, block)};
        fill_late_phis(b);
    }
    return variable->last_read.value;
}

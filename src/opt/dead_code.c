/* Removes what nothing with an effect depends on: instructions, stores that are never read, and declarations. */
#include "ir/effects.h"
#include "opt/passes.h"

/* Each sweep follows one more copy from array to array. Past this many, every store is kept. */
enum { STORE_SWEEPS = 8 };

typedef struct {
    Module *m;
    uint32_t *uses; /* of each Value */
    Value *pending;
    uint32_t pending_count;
    U32Vec doubtful_stores;
} Marker;

static inline void mark(Marker *marker, Value v) {
    if (!marker->uses[v]++ && ir_inst(marker->m, v)->count) marker->pending[marker->pending_count++] = v;
}

static void mark_operands(Marker *marker) {
    const Module *m = marker->m;
    while (marker->pending_count) {
        const Inst *inst = ir_inst(m, marker->pending[--marker->pending_count]);
        if (inst->op == OP_DX || inst->op == OP_CALL) marker->uses[inst->aux]++;
        for (Value *operand = inst->arg, *end = operand + inst->count; operand < end; operand++)
            mark(marker, *operand = current_value(m, *operand));
    }
}

/* Whether only this module's loads could see what the store writes. */
static bool is_internal_store(const Module *m, const Inst *inst) {
    if (inst->op != OP_STORE || inst->flags & FLAG_VOLATILE) return false;
    const Inst *root = ir_inst(m, ir_pointer_root(m, inst->arg[0]));
    if (root->op != OP_GLOBAL) return root->op == OP_ALLOCA;
    return ir_type(m, root->type)->count == SPACE_GROUPSHARED && !root->global->symbol.pinned;
}

static void mark_effects(Marker *marker, const Function *function) {
    const Module *m = marker->m;
    EACH_INST_IN (m, v, function) {
        const Inst *inst = ir_inst(m, v);
        if (!inst_has_effect(inst)) continue;
        if (is_internal_store(m, inst))
            VEC_PUSH(m->scratch, &marker->doubtful_stores, v);
        else
            mark(marker, v);
    }
}

static void mark_stores_that_are_read(Marker *marker) {
    const Module *m = marker->m;
    for (int sweep = 0;; sweep++) {
        VEC_EACH (const Value, store, &marker->doubtful_stores) {
            Value root = ir_pointer_root(m, ir_inst(m, *store)->arg[0]);
            if (!marker->uses[*store] && (marker->uses[root] || sweep == STORE_SWEEPS)) mark(marker, *store);
        }
        if (!marker->pending_count) return;
        mark_operands(marker);
    }
}

static void sweep_block(Module *m, BlockId block, const uint32_t *uses, Census *census) {
    Value *link = &ir_block(m, block)->first;
    IR_EACH_INST (m, v, block) {
        if (!uses[v]) continue;
        Inst *inst = ir_inst(m, v);
        census->has_precise |= (inst->flags & FLAG_PRECISE) != 0;
        census->has_raw_loads |= dx_is(inst, DX_RawBufferLoad);
        *link = v;
        link = &inst->next;
    }
}

static bool keep_symbol(IrSymbol *symbol, const uint32_t *uses) {
    symbol->dropped = !symbol->pinned && !uses[symbol->value];
    return !symbol->dropped;
}

static void sweep_symbols(Module *m, const uint32_t *uses) {
    uint32_t kept = 0;
    VEC_EACH (Function *, function, &m->functions)
        if ((*function)->blocks.count || keep_symbol(&(*function)->symbol, uses))
            m->functions.items[kept++] = *function;
    m->functions.count = kept;
    kept = 0;
    VEC_EACH (Global *, global, &m->globals)
        if (keep_symbol(&(*global)->symbol, uses)) m->globals.items[kept++] = *global;
    m->globals.count = kept;
}

Census remove_dead_code(Module *m) {
    arena_rewind(m->scratch);
    Census census = {0};
    Marker marker = {.m = m, .uses = NEW_ARRAY(m->scratch, uint32_t, m->values.count)};
    marker.pending = NEW_UNINITIALISED(m->scratch, Value, m->values.count);
    VEC_EACH (Function *, function, &m->functions) mark_effects(&marker, *function);
    mark_operands(&marker);
    mark_stores_that_are_read(&marker);
    VEC_EACH (Function *, function, &m->functions)
        VEC_EACH (const BlockId, block, &(*function)->blocks) sweep_block(m, *block, marker.uses, &census);
    sweep_symbols(m, marker.uses);
    return census;
}

ValueSpan function_values(const Module *m, const Function *function) {
    Value first = m->values.count, last = 0;
    EACH_INST_IN (m, v, function) {
        first = MIN(first, v);
        last = MAX(last, v);
    }
    return (ValueSpan){first, last + 1 - first};
}

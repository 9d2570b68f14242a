/* Spreads FLAG_PRECISE to all that feeds a precise value, through memory and branches too, and puts it in DXIL's terms.
 */
#include "opt/passes.h"

typedef struct {
    Module *m;
    U32Vec pending;
    uint8_t *seen;
    IntMap last_store; /* from the root of a pointer to a store through it */
    IntMap earlier_store;
    U32Vec branches; /* emptied once they are precise */
} Spreader;

static void reach(Spreader *s, Value v) {
    if (!ir_inst(s->m, v)->block || s->seen[v]) return;
    s->seen[v] = true;
    VEC_PUSH(s->m->scratch, &s->pending, v);
}

static void survey(Spreader *s, Value v) {
    const Inst *inst = ir_inst(s->m, v);
    if (inst->flags & FLAG_PRECISE) reach(s, v);
    if (op_has(inst->op, OP_ENDS_BLOCK) && inst_block_count(inst) > 1) VEC_PUSH(s->m->scratch, &s->branches, v);
    if (inst->op != OP_STORE) return;
    Value root = ir_pointer_root(s->m, inst->arg[0]), earlier = int_map_get(&s->last_store, root);
    if (earlier) int_map_set(s->m->scratch, &s->earlier_store, v, earlier);
    int_map_set(s->m->scratch, &s->last_store, root, v);
}

static void reach_stores(Spreader *s, Value pointer) {
    Value root = ir_pointer_root(s->m, pointer);
    enum { STORES_REACHED = 2 };
    if (s->seen[root] == STORES_REACHED) return;
    s->seen[root] = STORES_REACHED;
    for (Value v = int_map_get(&s->last_store, root); v; v = int_map_get(&s->earlier_store, v)) reach(s, v);
}

static void make_precise(Spreader *s, Value v) {
    Module *m = s->m;
    Inst *inst = ir_inst(m, v);
    for (uint32_t i = 0; i < inst->count; i++) reach(s, inst->arg[i]);
    if (inst->op == OP_LOAD) reach_stores(s, inst->arg[0]);
    /* Which value arrives depends on the branches taken. */
    if (inst->op == OP_PHI || inst->op == OP_STORE)
        while (s->branches.count) reach(s, VEC_POP(&s->branches));
    inst->flags &= ~(FLAG_PRECISE | (op_has(inst->op, OP_HAS_FAST_MATH) ? FLAG_FAST : 0));
    if (inst->op != OP_DX || inst->count < 2 || !type_is_float(ir_type_of(m, inst->arg[1]))) return;
    MdId one = md_value(&m->metadata, ir_i32(m, 1));
    MdId node = md_tuple(&m->metadata, &one, 1);
    ir_attach(m, v, md_kind(&m->metadata, STR("dx.precise")), node);
}

void spread_precise(Module *m) {
    arena_rewind(m->scratch);
    Spreader s = {.m = m, .seen = NEW_ARRAY(m->scratch, uint8_t, m->values.count)};
    VEC_EACH (Function *, function, &m->functions)
        EACH_INST_IN (m, v, *function) survey(&s, v);
    while (s.pending.count) make_precise(&s, VEC_POP(&s.pending));
}

/* Where the builder puts an instruction, and when an earlier one will do instead. */
#include "ir/builder_state.h"
#include "ir/effects.h"

static Value add_unplaced(Builder *b, const Inst *inst, uint32_t trailing) {
    Inst copy = *inst;
    copy.arg = arena_alloc(b->m->arena, ((size_t)inst->count + trailing) * sizeof(Value));
    for (uint32_t i = 0; i < inst->count; i++) copy.arg[i] = inst->arg[i];
    copy.flags &= ~FLAG_HAS_EXTRA;
    copy.next = 0;
    return ir_add_value(b->m, copy, b->span);
}

Value builder_append(Builder *b, const Inst *inst, uint32_t trailing) {
    Value v = add_unplaced(b, inst, trailing);
    ir_append(b->m, b->block, v);
    return v;
}

static Value add_to_prologue(Builder *b, const Inst *inst) {
    Value v = add_unplaced(b, inst, 0);
    ir_insert_after(b->m, b->function->blocks.items[0], b->state->prologue_end, v);
    return b->state->prologue_end = v;
}

static bool makes_fixed_handle(const Module *m, const Inst *inst) {
    if (inst->op != OP_DX) return false;
    if (inst->sub == DX_AnnotateHandle) return makes_fixed_handle(m, ir_inst(m, inst->arg[1]));
    if (inst->sub != DX_CreateHandle && inst->sub != DX_CreateHandleFromBinding) return false;
    for (uint32_t i = 1; i < inst->count; i++)
        if (ir_inst(m, inst->arg[i])->block || ir_inst(m, inst->arg[i])->op == OP_PARAMETER) return false;
    return true;
}

/* Pointers in the first address space also reach payloads, which calls may change. */
static MemoryKind memory_kind(const Module *m, const Inst *access) {
    if (access->op == OP_DX) return MEMORY_RESOURCES;
    uint32_t space = ir_type(m, ir_type_of(m, access->arg[0]))->count;
    return space == SPACE_PRIVATE ? MEMORY_PRIVATE : MEMORY_SHARED;
}

void builder_forget_memory(Builder *b) {
    for (int kind = 0; kind < MEMORY_KIND_COUNT; kind++) b->state->written[kind] = b->m->values.count;
}

static Value append_with_effect(Builder *b, const Inst *inst) {
    bool anywhere =
        inst->op == OP_CALL || inst->op == OP_FENCE || (inst->op == OP_DX && dx_ops[inst->sub].overloads & T_USER);
    if (anywhere)
        builder_forget_memory(b);
    else
        b->state->written[memory_kind(b->m, inst)] = b->m->values.count;
    if (dx_effects(inst) & DX_BARRIER || dx_is(inst, DX_FinishedCrossGroupSharing))
        b->state->written[MEMORY_SHARED] = b->m->values.count;
    return builder_append(b, inst, 0);
}

static uint32_t hash_inst(const Inst *inst) {
    uint64_t hash = hash_mix((uint64_t)inst->op << 16 | inst->sub, (uint64_t)inst->aux << 32 | inst->type);
    for (uint32_t i = 0; i < inst->count; i++) hash = hash_mix(hash, inst->arg[i]);
    return (uint32_t)(hash >> 32);
}

static bool same_inst(const Inst *a, const Inst *b) {
    if (a->op != b->op || a->sub != b->sub || a->type != b->type || a->aux != b->aux || a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->arg[i] != b->arg[i]) return false;
    return !((a->flags ^ b->flags) & ~(FLAG_PRECISE | FLAG_HAS_EXTRA));
}

static bool still_holds(const Builder *b, Value v) {
    const Inst *inst = ir_inst(b->m, v);
    /* A branch or a discard changes which lanes take part. */
    if (dx_effects(inst) & DX_CROSS_LANE) return inst->block == b->block && v >= b->state->written[MEMORY_RESOURCES];
    if (inst_reads_writable_state(b->m, inst) && v < b->state->written[memory_kind(b->m, inst)]) return false;
    return inst->block == b->block || builder_is_dominated_by(b, ir_block(b->m, inst->block)->index);
}

/* What the last write to this kind of memory stored, if it was to the same place. */
static Value just_stored(const Builder *b, const Inst *load) {
    Value last_write = b->state->written[memory_kind(b->m, load)];
    if (!last_write || last_write >= b->m->values.count) return 0;
    const Inst *store = ir_inst(b->m, last_write);
    if (store->op != OP_STORE || store->arg[0] != load->arg[0] || store->flags & FLAG_VOLATILE) return 0;
    return builder_is_dominated_by(b, ir_block(b->m, store->block)->index) ? store->arg[1] : 0;
}

Value builder_reuse_or_append(Builder *b, const Inst *inst) {
    if (!b->block) return inst->type == TY_VOID ? 0 : ir_zero(b->m, inst->type);
    if (inst->op == OP_ALLOCA) return add_to_prologue(b, inst);
    if (inst_has_effect(inst)) return append_with_effect(b, inst);
    Value v = inst->op == OP_LOAD ? just_stored(b, inst) : 0;
    if (v) return v;
    HashTable *table = &b->state->reusable;
    uint32_t hash = hash_inst(inst);
    HashSlot *slot = hash_first(b->m->scratch, table, hash);
    while (slot->id && !same_inst(ir_inst(b->m, slot->id), inst)) slot = hash_next(table, slot, hash);
    if (slot->id && still_holds(b, slot->id)) return slot->id;
    v = makes_fixed_handle(b->m, inst) ? add_to_prologue(b, inst) : builder_append(b, inst, 0);
    if (!slot->id) return hash_fill(table, slot, hash, v);
    return slot->id = v;
}

/* Interned constants. */
#include "ir/module.h"

Value ir_const(Module *m, TypeId type, uint64_t bits) {
    bits &= low_bits(ir_type(m, type)->count);
    HashTable *table = &m->constants;
    uint32_t hash = (uint32_t)(hash_mix(type, bits ^ bits >> 23 ^ bits >> 52) >> 32);
    for (HashSlot *slot = hash_first(m->arena, table, hash);; slot = hash_next(table, slot, hash)) {
        if (!slot->id)
            return hash_fill(table, slot, hash,
                             ir_add_value(m, (Inst){.op = OP_CONST, .type = type, .bits = bits}, NO_SPAN));
        const Inst *known = ir_inst(m, slot->id);
        if (known->op == OP_CONST && known->type == type && known->bits == bits) return slot->id;
    }
}

Value ir_float(Module *m, TypeId type, double x) { return ir_const(m, type, float_bits(x, type_bits(type))); }

static bool same_expression(const Inst *a, const Inst *b) {
    bool same_flags = !((a->flags ^ b->flags) & ~FLAG_HAS_EXTRA);
    if (a->op != b->op || !same_flags || a->sub != b->sub || a->type != b->type || a->aux != b->aux) return false;
    return a->count == b->count && (!a->count || !memcmp(a->arg, b->arg, a->count * sizeof *a->arg));
}

Value ir_const_expression(Module *m, Inst inst) {
    uint64_t mixed = hash_mix(inst.op, (uint64_t)inst.aux << 32 | inst.type);
    for (uint32_t i = 0; i < inst.count; i++) mixed = hash_mix(mixed, inst.arg[i]);
    uint32_t hash = (uint32_t)(mixed >> 32);
    HashTable *table = &m->constants;
    HashSlot *slot = hash_first(m->arena, table, hash);
    for (; slot->id; slot = hash_next(table, slot, hash))
        if (same_expression(ir_inst(m, slot->id), &inst)) return slot->id;
    inst.arg = COPY_ARRAY(m->arena, Value, inst.arg, inst.count);
    return hash_fill(table, slot, hash, ir_add_value(m, inst, NO_SPAN));
}

Value ir_undef(Module *m, TypeId type) { return ir_const_expression(m, (Inst){.op = OP_UNDEF, .type = type}); }

Value ir_zero(Module *m, TypeId type) {
    TypeKind kind = ir_type(m, type)->kind;
    if (kind == KIND_INT || kind == KIND_FLOAT) return ir_const(m, type, 0);
    return ir_const_expression(m, (Inst){.op = OP_NULL, .type = type});
}

Value ir_aggregate(Module *m, TypeId type, const Value *elements, uint32_t count) {
    uint32_t zeros = 0;
    while (zeros < count && (ir_is_bits(m, elements[zeros], 0) || ir_inst(m, elements[zeros])->op == OP_NULL)) zeros++;
    if (zeros == count) return ir_zero(m, type);
    return ir_const_expression(m, (Inst){.op = OP_AGGREGATE, .type = type, .count = count, .arg = (Value *)elements});
}

/* The builder's calls for instructions: each describes one, and ir_emit folds or adds it. */
#include "ir/builder_state.h"
#include "ir/fold.h"

/* Constants go right, and otherwise the older value left, so that x + y and y + x are one instruction. */
static bool out_of_order(const Module *m, Value x, Value y) {
    return ir_is_const(m, x) != ir_is_const(m, y) ? ir_is_const(m, x) : x > y;
}

static void order_pair(const Module *m, Value *pair) {
    if (!out_of_order(m, pair[0], pair[1])) return;
    Value first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

static void order_operands(const Module *m, Inst *inst) {
    bool compares = inst->op == OP_ICMP || inst->op == OP_FCMP;
    if (inst->count < 2) return;
    if (compares && out_of_order(m, inst->arg[0], inst->arg[1])) inst->sub = predicate_swapped(inst->sub);
    if (compares || op_has(inst->op, OP_COMMUTES)) order_pair(m, inst->arg);
    if (inst->count > 2 && dx_effects(inst) & DX_COMMUTES) order_pair(m, inst->arg + 1);
}

/* The operands are the caller's to lose: they may be rewritten. */
static Value emit_in_place(Builder *b, Inst *inst) {
    order_operands(b->m, inst);
    Value v = fold(b, inst);
    if (!v && b->inexact) v = fold_inexact(b, inst);
    if (!v) v = builder_reuse_or_append(b, inst);
    if (b->precise || inst->flags & FLAG_PRECISE) ir_mark_precise(b, v);
    return v;
}

Value ir_emit(Builder *b, Inst inst) {
    Value few[DX_MAX_OPERANDS + 1];
    Value *operands = inst.count <= COUNT(few) ? few : NEW_UNINITIALISED(b->m->arena, Value, inst.count);
    for (uint32_t i = 0; i < inst.count; i++) operands[i] = inst.arg[i];
    inst.arg = operands;
    return emit_in_place(b, &inst);
}

#define OPERANDS(...) .count = COUNT(((Value[]){__VA_ARGS__})), .arg = ((Value[]){__VA_ARGS__})

void ir_mark_precise(Builder *b, Value v) {
    Inst *inst = ir_inst(b->m, v);
    if (inst->block) inst->flags |= FLAG_PRECISE;
}

Value ir_binary(Builder *b, Op op, Value x, Value y) {
    TypeId type = ir_type_of(b->m, x);
    assert(type == ir_type_of(b->m, y));
    uint8_t flags = op_has(op, OP_HAS_FAST_MATH) ? FLAG_FAST : 0;
    return emit_in_place(b, &(Inst){.op = op, .flags = flags, .type = type, OPERANDS(x, y)});
}

Value ir_compare(Builder *b, Predicate predicate, Value x, Value y) {
    assert(ir_type_of(b->m, x) == ir_type_of(b->m, y));
    bool floats = predicate <= FCMP_TRUE;
    Inst inst = {floats ? OP_FCMP : OP_ICMP, floats ? FLAG_FAST : 0, predicate, TY_I1, OPERANDS(x, y)};
    return emit_in_place(b, &inst);
}

Value ir_cast(Builder *b, Op op, Value x, TypeId type) {
    if (ir_type_of(b->m, x) == type) return x;
    return emit_in_place(b, &(Inst){.op = op, .type = type, OPERANDS(x)});
}

Value ir_select(Builder *b, Value condition, Value if_true, Value if_false) {
    TypeId type = ir_type_of(b->m, if_true);
    assert(type == ir_type_of(b->m, if_false) && ir_type_of(b->m, condition) == TY_I1);
    return emit_in_place(b, &(Inst){.op = OP_SELECT, .type = type, OPERANDS(condition, if_true, if_false)});
}

Value ir_extract(Builder *b, Value aggregate, uint32_t index) {
    TypeId type = type_member(&b->m->types, ir_type_of(b->m, aggregate), index);
    return emit_in_place(b, &(Inst){.op = OP_EXTRACTVALUE, .type = type, .aux = index, OPERANDS(aggregate)});
}

Value ir_not(Builder *b, Value x) { return ir_xor(b, x, ir_const(b->m, ir_type_of(b->m, x), UINT64_MAX)); }

Value ir_join_words(Builder *b, Value low, Value high) {
    low = ir_cast(b, OP_ZEXT, low, TY_I64);
    high = ir_cast(b, OP_ZEXT, high, TY_I64);
    return ir_or(b, low, ir_binary(b, OP_SHL, high, ir_const(b->m, TY_I64, 32)));
}

Value ir_negate(Builder *b, Value x) {
    TypeId type = ir_type_of(b->m, x);
    return type_is_float(type) ? ir_fsub(b, ir_float(b->m, type, -0.0), x) : ir_sub(b, ir_const(b->m, type, 0), x);
}

/* DXIL's layout gives booleans and minimum-precision numbers four bytes. */
static uint16_t natural_alignment(const Module *m, TypeId type) {
    while (ir_type(m, type)->kind == KIND_ARRAY || ir_type(m, type)->kind == KIND_VECTOR)
        type = ir_type(m, type)->element;
    if (ir_type(m, type)->kind == KIND_STRUCT) return encode_alignment(8); /* enough for any member */
    unsigned bits = type_bits(type);
    return encode_alignment(bits == 64 ? 8 : bits == 16 && ir_has_native_16_bit_layout(m) ? 2 : 4);
}

Value ir_alloca(Builder *b, TypeId type) {
    Value one = ir_i32(b->m, 1);
    TypeId pointer = type_pointer(&b->m->types, type, SPACE_PRIVATE);
    return emit_in_place(b, &(Inst){OP_ALLOCA, 0, natural_alignment(b->m, type), pointer, OPERANDS(one)});
}

Value ir_gep(Builder *b, Value pointer, const Value *indices, uint32_t count) {
    Module *m = b->m;
    IrType base = *ir_type(m, ir_type_of(m, pointer));
    Value *operands = NEW_UNINITIALISED(m->arena, Value, (size_t)count + 1);
    TypeId type = base.element;
    operands[0] = pointer;
    for (uint32_t i = 0; i < count; i++) {
        operands[i + 1] = indices[i];
        if (i) type = type_member(&m->types, type, ir_is_const(m, indices[i]) ? ir_bits(m, indices[i]) : 0);
    }
    Inst inst = {OP_GEP, FLAG_INBOUNDS, 0, type_pointer(&m->types, type, base.count), count + 1, .arg = operands};
    return emit_in_place(b, &inst);
}

Value ir_element(Builder *b, Value pointer, Value index) {
    return ir_gep(b, pointer, (Value[]){ir_i32(b->m, 0), index}, 2);
}

Value ir_load(Builder *b, Value pointer) {
    TypeId type = ir_type(b->m, ir_type_of(b->m, pointer))->element;
    return emit_in_place(b, &(Inst){OP_LOAD, 0, natural_alignment(b->m, type), type, OPERANDS(pointer)});
}

void ir_store(Builder *b, Value pointer, Value value) {
    TypeId type = ir_type_of(b->m, value);
    assert(type == ir_type(b->m, ir_type_of(b->m, pointer))->element);
    emit_in_place(b, &(Inst){OP_STORE, 0, natural_alignment(b->m, type), TY_VOID, OPERANDS(pointer, value)});
}

Value ir_atomic_rmw(Builder *b, RmwOp op, Value pointer, Value value) {
    Inst inst = {OP_ATOMICRMW, 0, op, ir_type_of(b->m, value), OPERANDS(pointer, value)};
    inst.aux = ATOMIC_ORDER(ORDER_SEQ_CST, SCOPE_CROSS_THREAD, 0);
    return emit_in_place(b, &inst);
}

Value ir_compare_exchange(Builder *b, Value pointer, Value expected, Value replacement) {
    TypeId pair = type_struct(&b->m->types, (TypeId[]){ir_type_of(b->m, expected), TY_I1}, 2, 0);
    Inst inst = {OP_CMPXCHG, 0, 0, pair, OPERANDS(pointer, expected, replacement)};
    inst.aux = ATOMIC_ORDER(ORDER_SEQ_CST, SCOPE_CROSS_THREAD, ORDER_SEQ_CST);
    return ir_extract(b, emit_in_place(b, &inst), 0);
}

Value ir_dx(Builder *b, DxOp op, TypeId overload, const Value *operands, uint32_t count) {
    Module *m = b->m;
    assert(count == dx_operand_count(op));
    const Function *callee = dx_function(m, op, overload);
    const IrType *type = ir_type(m, callee->type);
    Value arguments[DX_MAX_OPERANDS + 1];
    arguments[0] = ir_i32(m, op);
    for (uint32_t i = 0; i < count; i++) {
        arguments[i + 1] = operands[i] ? operands[i] : ir_undef(m, type->members[i + 1]);
        assert(ir_type_of(m, arguments[i + 1]) == type->members[i + 1]);
    }
    Inst inst = {OP_DX, 0, op, type->element, count + 1, callee->symbol.value, .arg = arguments};
    return emit_in_place(b, &inst);
}

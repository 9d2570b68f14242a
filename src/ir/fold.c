/* Picks the rules for an instruction, and holds those that apply to many kinds. */
#include "ir/fold.h"

/* A value that is one of two constants. */
typedef struct {
    Value condition, if_true, if_false;
} Choice;

static bool is_choice(const Module *m, Value v) {
    const Inst *inst = ir_inst(m, v);
    if (inst->op == OP_SELECT) return ir_is_const(m, inst->arg[1]) && ir_is_const(m, inst->arg[2]);
    return (inst->op == OP_ZEXT || inst->op == OP_SEXT) && ir_type_of(m, inst->arg[0]) == TY_I1;
}

static Choice as_choice(Module *m, Value v) {
    Inst inst = *ir_inst(m, v);
    if (inst.op == OP_SELECT) return (Choice){inst.arg[0], inst.arg[1], inst.arg[2]};
    Value zero = ir_const(m, inst.type, 0);
    return (Choice){inst.arg[0], ir_const(m, inst.type, inst.op == OP_ZEXT ? 1 : UINT64_MAX), zero};
}

/* An operation on constants and a choice between constants is such a choice too. */
static Value fold_through_choice(Builder *b, const Inst *inst) {
    uint32_t at = ir_is_const(b->m, inst->arg[0]) && inst->count == 2;
    if (!is_choice(b->m, inst->arg[at]) || (inst->count == 2 && !ir_is_const(b->m, inst->arg[!at]))) return 0;
    Choice choice = as_choice(b->m, inst->arg[at]);
    Value operands[] = {inst->arg[0], inst->arg[inst->count - 1]};
    Inst side = *inst;
    side.arg = operands;
    operands[at] = choice.if_true;
    Value if_true = ir_emit(b, side);
    operands[at] = choice.if_false;
    return ir_select(b, choice.condition, if_true, ir_emit(b, side));
}

static Value fold_arithmetic(Builder *b, const Inst *inst) {
    if (!type_is_scalar(inst->type) || !type_is_scalar(ir_type_of(b->m, inst->arg[0]))) return 0;
    Value folded = fold_through_choice(b, inst);
    if (folded) return folded;
    if (op_has(inst->op, OP_IS_CAST)) return fold_cast(b, inst->op, inst->arg[0], inst->type);
    if (!op_has(inst->op, OP_IS_BINARY)) return fold_compare(b, inst->sub, inst->arg[0], inst->arg[1]);
    if (type_is_float(inst->type)) return fold_float_binary(b, inst->op, inst->arg[0], inst->arg[1]);
    return fold_int_binary(b, inst->op, inst->arg[0], inst->arg[1]);
}

static Value constant_member(Module *m, Value aggregate, uint64_t index, TypeId type) {
    const Inst *inst = ir_inst(m, aggregate);
    if (inst->op == OP_AGGREGATE) return index < inst->count ? inst->arg[index] : 0;
    return inst->op == OP_NULL || inst->op == OP_UNDEF ? ir_zero(m, type) : 0;
}

/* The validator refuses a constant index past the end, even in code that never runs. */
static Value fold_address(Builder *b, Inst *gep) {
    Module *m = b->m;
    TypeId type = ir_type(m, ir_type_of(m, gep->arg[0]))->element;
    bool constant = ir_inst(m, gep->arg[0])->op == OP_GLOBAL && ir_is_const(m, gep->arg[1]);
    for (uint32_t i = 2; i < gep->count; i++) {
        uint32_t count = ir_type(m, type)->count;
        bool literal = ir_is_const(m, gep->arg[i]);
        if (literal && count && ir_bits(m, gep->arg[i]) >= count) gep->arg[i] = ir_i32(m, count - 1);
        type = type_member(&m->types, type, literal ? ir_bits(m, gep->arg[i]) : 0);
        constant &= literal;
    }
    if (!constant) return 0;
    return ir_const_expression(m, (Inst){OP_GEP, FLAG_INBOUNDS, 0, gep->type, gep->count, .arg = gep->arg});
}

static Value fold_load(Builder *b, const Inst *load) {
    Module *m = b->m;
    const Inst *address = ir_inst(m, load->arg[0]);
    if (address->op != OP_GEP || address->block || address->count != 3) return 0;
    const Inst *root = ir_inst(m, address->arg[0]);
    if (root->op != OP_GLOBAL || !root->global->constant || address->arg[0] == m->break_condition) return 0;
    return constant_member(m, root->global->initialiser, ir_bits(m, address->arg[2]), load->type);
}

Value fold(Builder *b, Inst *inst) {
    switch (inst->op) {
    case OP_DX: return fold_dx(b, inst);
    case OP_EXTRACTVALUE: return constant_member(b->m, inst->arg[0], inst->aux, inst->type);
    case OP_SELECT: return type_is_scalar(inst->type) ? fold_select(b, inst->arg[0], inst->arg[1], inst->arg[2]) : 0;
    case OP_GEP: return fold_address(b, inst);
    case OP_LOAD: return fold_load(b, inst);
    case OP_ICMP:
    case OP_FCMP: return fold_arithmetic(b, inst);
    default: return op_has(inst->op, OP_IS_BINARY | OP_IS_CAST) ? fold_arithmetic(b, inst) : 0;
    }
}

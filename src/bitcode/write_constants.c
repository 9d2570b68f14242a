/* A constants block. Only the module's holds numbers, so a patchable constant lies in one place. */
#include "bitcode/writer.h"

static unsigned push_literal(Writer *w, const Inst *constant) {
    if (!constant->bits) return PLAIN(CONSTANT_NULL);
    if (type_is_float(constant->type)) {
        push(w, constant->bits);
        return SHAPE_FLOAT;
    }
    push(w, sign_in_low_bit(sign_extend(constant->bits, ir_type(w->m, constant->type)->count)));
    return SHAPE_INTEGER;
}

static unsigned push_aggregate(Writer *w, const Inst *aggregate) {
    bool data = is_data_constant(w->m, aggregate);
    for (uint32_t i = 0; i < aggregate->count; i++)
        push(w, data ? ir_bits(w->m, aggregate->arg[i]) : value_number(&w->numbers, aggregate->arg[i]));
    return PLAIN(data ? CONSTANT_DATA : CONSTANT_AGGREGATE);
}

/* Bit N of `typed` puts the type of operand N before it. */
static void push_operands(Writer *w, const Inst *expression, unsigned typed) {
    for (uint32_t i = 0; i < expression->count; i++) {
        if (typed >> i & 1) push_type(w, ir_type_of(w->m, expression->arg[i]));
        push_absolute(w, expression->arg[i]);
    }
}

static unsigned push_operator(Writer *w, const Inst *expression) {
    bool cast = op_has(expression->op, OP_IS_CAST);
    push(w, op_info[expression->op].code);
    push_operands(w, expression, cast);
    if (record_flags(expression)) push(w, record_flags(expression));
    return PLAIN(cast ? CONSTANT_CAST : CONSTANT_BINARY);
}

static unsigned push_address(Writer *w, const Inst *gep) {
    push_type(w, ir_type(w->m, ir_type_of(w->m, gep->arg[0]))->element);
    for (uint32_t i = 0; i < gep->count; i++) push_type_and_absolute(w, gep->arg[i]);
    return PLAIN(gep->flags & FLAG_INBOUNDS ? CONSTANT_INBOUNDS_GEP : CONSTANT_GEP);
}

/* Returns the record's shape. */
static unsigned push_constant(Writer *w, const Inst *constant) {
    reserve_fields(w, 2 * (size_t)constant->count);
    switch (constant->op) {
    case OP_CONST: return push_literal(w, constant);
    case OP_UNDEF: return PLAIN(CONSTANT_UNDEF);
    case OP_NULL: return PLAIN(CONSTANT_NULL);
    case OP_AGGREGATE: return push_aggregate(w, constant);
    case OP_GEP: return push_address(w, constant);
    case OP_SELECT: push_operands(w, constant, 0); return PLAIN(CONSTANT_SELECT);
    case OP_EXTRACTELEMENT: push_operands(w, constant, 1 | 2); return PLAIN(CONSTANT_EXTRACT_ELEMENT);
    case OP_INSERTELEMENT: push_operands(w, constant, 4); return PLAIN(CONSTANT_INSERT_ELEMENT);
    case OP_SHUFFLEVECTOR: push_operands(w, constant, 1); return PLAIN(CONSTANT_RESIZING_SHUFFLE);
    case OP_ICMP:
    case OP_FCMP:
        push_operands(w, constant, 1);
        push(w, constant->sub);
        return PLAIN(CONSTANT_COMPARE);
    default: assert(op_has(constant->op, OP_IS_BINARY | OP_IS_CAST)); return push_operator(w, constant);
    }
}

/* `*abbreviation` is 0 until the first of them. */
static void write_open_constant(Writer *w, const Inst *constant, unsigned *abbreviation) {
    if (!*abbreviation) *abbreviation = bits_define_patchable(&w->bits);
    uint64_t bit = bits_patchable(&w->bits, *abbreviation, (uint32_t)constant->bits);
    VEC_PUSH(w->m->arena, &w->sites, (PatchSite){constant->aux, (uint32_t)bit});
}

void write_constants(Writer *w, const Value *constants, uint32_t count) {
    if (!count) return;
    OpenBlock enclosing = bits_enter_block(&w->bits, BLOCK_CONSTANTS);
    TypeId type = TY_NONE;
    unsigned patchable = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Inst *constant = ir_inst(w->m, constants[i]);
        if (constant->type != type) {
            type = constant->type;
            push_type(w, type);
            end_record(w, PLAIN(CONSTANT_SET_TYPE));
        }
        if (constant->op == OP_OPEN_CONST)
            write_open_constant(w, constant, &patchable);
        else
            end_record(w, push_constant(w, constant));
    }
    bits_leave_block(&w->bits, enclosing);
}

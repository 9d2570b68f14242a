/* Constants, arithmetic and variables. */
#include "api/builder/state.h"
#include "ir/typing.h"

_Static_assert(OP_ADD + DXILC_FREM == OP_FREM && OP_TRUNC + DXILC_BITCAST == OP_BITCAST &&
                   (int)DXILC_FUNE == FCMP_UNE && (int)DXILC_SLE == ICMP_SLE,
               "the public operators are in the IR's order");

static dxilc_value give_in_every_lane(dxilc_builder *b, TypeId type, Value lane) {
    if (type_is_scalar(type)) return give_constant(b, lane);
    uint32_t count = ir_type(b->m, type)->count;
    Value *lanes = NEW_UNINITIALISED(b->m->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) lanes[i] = lane;
    return give_constant(b, ir_aggregate(b->m, type, lanes, count));
}

static uint32_t make_int(dxilc_builder *b, const Arguments *args) {
    TypeId type = type_of_id(b, args->type, "the type"), lane = lane_type(b->m, type);
    if (!type_is_standard_int(lane)) MISUSE(b, "%s is not an integer type", type_text(b, type));
    return give_in_every_lane(b, type, ir_const(b->m, lane, args->integer));
}

static uint32_t make_float(dxilc_builder *b, const Arguments *args) {
    TypeId type = type_of_id(b, args->type, "the type"), lane = lane_type(b->m, type);
    if (!type_is_float(lane)) MISUSE(b, "%s is not a float type", type_text(b, type));
    return give_in_every_lane(b, type, ir_float(b->m, lane, args->number));
}

static Value number_of(dxilc_builder *b, dxilc_value id, TypeId type, const char *what) {
    Value v = value_of(b, id, type, what);
    if (!type_is_scalar(lane_type(b->m, ir_type_of(b->m, v))))
        MISUSE(b, "%s must be a scalar or a vector, not %s", what, type_text(b, ir_type_of(b->m, v)));
    return v;
}

/* Two numbers of one type, which it returns. A literal takes the type of the other. */
static TypeId take_pair(dxilc_builder *b, const Arguments *args, Value pair[2]) {
    TypeId type = id_kind(args->x) == ID_LITERAL ? ir_type_of(b->m, number_of(b, args->y, TY_NONE, "y")) : TY_NONE;
    pair[0] = number_of(b, args->x, type, "x");
    pair[1] = number_of(b, args->y, ir_type_of(b->m, pair[0]), "y");
    return ir_type_of(b->m, pair[0]);
}

static dxilc_value emit_checked(dxilc_builder *b, Inst inst) {
    const char *fault = ir_typing_fault(b->m, &inst, TY_VOID);
    if (fault) MISUSE(b, "%s (x is %s)", fault, type_text(b, ir_type_of(b->m, inst.arg[inst.op == OP_SELECT])));
    if (op_has(inst.op, OP_HAS_FAST_MATH)) inst.flags = FLAG_FAST;
    return give_value(b, ir_emit(b->ir, inst));
}

static uint32_t emit_binary(dxilc_builder *b, const Arguments *args) {
    require_range(b, args->op, DXILC_ADD, DXILC_FREM, "the operator");
    Value pair[2];
    TypeId type = take_pair(b, args, pair);
    if (lane_type(b->m, type) == TY_I1 && args->op < DXILC_AND) MISUSE(b, "booleans have only AND, OR and XOR");
    return emit_checked(b, (Inst){.op = (uint8_t)(OP_ADD + args->op), .type = type, .count = 2, .arg = pair});
}

static uint32_t emit_comparison(dxilc_builder *b, const Arguments *args) {
    require_range(b, args->op, DXILC_FOEQ, DXILC_SLE, "the comparison");
    Value pair[2];
    TypeId type = take_pair(b, args, pair);
    TypeId truth = type_is_scalar(type) ? TY_I1 : type_vector(&b->m->types, TY_I1, ir_type(b->m, type)->count);
    Op op = args->op <= DXILC_FUNE ? OP_FCMP : OP_ICMP;
    return emit_checked(b, (Inst){.op = op, .sub = (uint16_t)args->op, .type = truth, .count = 2, .arg = pair});
}

static uint32_t emit_conversion(dxilc_builder *b, const Arguments *args) {
    require_range(b, args->op, DXILC_TRUNC, DXILC_BITCAST, "the conversion");
    Value x = number_of(b, args->x, TY_NONE, "x");
    TypeId to = type_of_id(b, args->type, "the type");
    if (args->op == DXILC_BITCAST && to == ir_type_of(b->m, x)) return give_value(b, x);
    return emit_checked(b, (Inst){.op = (uint8_t)(OP_TRUNC + args->op), .type = to, .count = 1, .arg = &x});
}

static uint32_t emit_select(dxilc_builder *b, const Arguments *args) {
    Value operands[3] = {number_of(b, args->z, id_kind(args->z) == ID_LITERAL ? TY_I1 : TY_NONE, "the condition")};
    TypeId type = take_pair(b, args, operands + 1);
    return emit_checked(b, (Inst){.op = OP_SELECT, .type = type, .count = 3, .arg = operands});
}

static uint32_t emit_extract(dxilc_builder *b, const Arguments *args) {
    Value operands[2] = {value_of(b, args->x, TY_NONE, "the source")};
    TypeId whole = ir_type_of(b->m, operands[0]), part = type_member(&b->m->types, whole, 0);
    if (!type_is_scalar(lane_type(b->m, part))) MISUSE(b, "nothing can be extracted from %s", type_text(b, whole));
    require_range(b, args->y, 0, ir_type(b->m, whole)->count - 1, "the index");
    if (ir_type(b->m, whole)->kind == KIND_STRUCT) return give_value(b, ir_extract(b->ir, operands[0], args->y));
    operands[1] = ir_i32(b->m, args->y);
    return give_value(b, ir_emit(b->ir, (Inst){.op = OP_EXTRACTELEMENT, .type = part, .count = 2, .arg = operands}));
}

static uint32_t emit_insert(dxilc_builder *b, const Arguments *args) {
    Value operands[3] = {value_of(b, args->x, TY_NONE, "the vector")};
    TypeId type = ir_type_of(b->m, operands[0]);
    if (ir_type(b->m, type)->kind != KIND_VECTOR) MISUSE(b, "%s is not a vector", type_text(b, type));
    require_range(b, args->y, 0, ir_type(b->m, type)->count - 1, "the index");
    operands[1] = value_of(b, args->z, lane_type(b->m, type), "the lane");
    operands[2] = ir_i32(b->m, args->y);
    return give_value(b, ir_emit(b->ir, (Inst){.op = OP_INSERTELEMENT, .type = type, .count = 3, .arg = operands}));
}

static uint32_t mark_precise(dxilc_builder *b, const Arguments *args) {
    ir_mark_precise(b->ir, number_of(b, args->x, TY_NONE, "x"));
    return 0;
}

/* Handles and pointers may not pass through phis. */
static uint32_t make_variable(dxilc_builder *b, const Arguments *args) {
    Value initial = value_of(b, args->x, TY_NONE, "the initial value");
    TypeId type = ir_type_of(b->m, initial);
    if (!type_is_scalar(lane_type(b->m, type)) && type != dx_letter_type(b->m, 'X', TY_VOID))
        MISUSE(b, "a variable holds a scalar, a vector or a hit object, not %s", type_text(b, type));
    Var var = ir_new_var(b->ir, type);
    ir_write(b->ir, var, initial);
    return add_item(b, ID_VARIABLE, (Item){.meaning = var, .scope = VEC_LAST(&b->constructs).scope, .type = type});
}

static uint32_t read_variable(dxilc_builder *b, const Arguments *args) {
    return give_value(b, ir_read(b->ir, item_of(b, args->y, ID_VARIABLE, "the variable").meaning));
}

static uint32_t write_variable(dxilc_builder *b, const Arguments *args) {
    Item variable = item_of(b, args->y, ID_VARIABLE, "the variable");
    ir_write(b->ir, variable.meaning, value_of(b, args->x, variable.type, "x"));
    return 0;
}

dxilc_value dxilc_int(dxilc_builder *b, dxilc_type type, uint64_t n) {
    return DECLARE(make_int, .type = type, .integer = n);
}

dxilc_value dxilc_float(dxilc_builder *b, dxilc_type type, double x) {
    return DECLARE(make_float, .type = type, .number = x);
}

dxilc_value dxilc_binary(dxilc_builder *b, dxilc_operator op, dxilc_value x, dxilc_value y) {
    return EMIT(emit_binary, .op = op, .x = x, .y = y);
}

dxilc_value dxilc_compare(dxilc_builder *b, dxilc_comparison op, dxilc_value x, dxilc_value y) {
    return EMIT(emit_comparison, .op = op, .x = x, .y = y);
}

dxilc_value dxilc_convert(dxilc_builder *b, dxilc_conversion op, dxilc_value x, dxilc_type to) {
    return EMIT(emit_conversion, .op = op, .x = x, .type = to);
}

dxilc_value dxilc_select(dxilc_builder *b, dxilc_value condition, dxilc_value x, dxilc_value y) {
    return EMIT(emit_select, .x = x, .y = y, .z = condition);
}

dxilc_value dxilc_extract(dxilc_builder *b, dxilc_value from, uint32_t index) {
    return EMIT(emit_extract, .x = from, .y = index);
}

dxilc_value dxilc_insert(dxilc_builder *b, dxilc_value vector, uint32_t index, dxilc_value lane) {
    return EMIT(emit_insert, .x = vector, .y = index, .z = lane);
}

void dxilc_precise(dxilc_builder *b, dxilc_value x) { EMIT(mark_precise, .x = x); }

dxilc_variable dxilc_new_variable(dxilc_builder *b, dxilc_value initial) { return EMIT(make_variable, .x = initial); }

dxilc_value dxilc_get(dxilc_builder *b, dxilc_variable variable) { return EMIT(read_variable, .y = variable); }

void dxilc_set(dxilc_builder *b, dxilc_variable variable, dxilc_value x) {
    EMIT(write_variable, .x = x, .y = variable);
}

/* Expressions, left to right. These functions recurse as deep as the inlined source, so their frames stay small. */
#include "wgsl/emit_state.h"

/* A right operand of && or || with more nodes than this is worth a branch. */
enum { MAX_SPECULATED_NODES = 16 };

static Operand *named(const Emitter *e, const WgslDecl *decl) {
    return decl->is_global ? e->globals[decl->index] : &e->frame->locals[decl->index];
}

static Value emit_scalar(Emitter *e, const WgslExpr *expr) {
    if (expr->kind != WGSL_EXPR_CONSTANT) return emit_value(e, expr).at[0];
    return emit_literal(e, expr->type->scalar, expr->value ? *expr->value : (WgslScalar){0});
}

bool emit_is_in_memory(const WgslExpr *expr) {
    if (!expr->space) return false;
    if (expr->space > WGSL_SPACE_PRIVATE) return true;
    while (expr->kind == WGSL_EXPR_INDEX || expr->kind == WGSL_EXPR_MEMBER) expr = expr->base;
    return expr->kind != WGSL_EXPR_DECL || !emit_is_held_as_value(expr->decl);
}

static const WgslExpr *without_indirection(const WgslExpr *expr) {
    while (expr->kind == WGSL_EXPR_ADDRESS_OF || expr->kind == WGSL_EXPR_DEREFERENCE) expr = expr->base;
    return expr;
}

/* Nothing here proves an index uniform. */
static Descriptor emit_descriptor(Emitter *e, const WgslExpr *expr) {
    expr = without_indirection(expr);
    if (expr->kind == WGSL_EXPR_DECL) return named(e, expr->decl)->descriptor;
    Binding *array = emit_descriptor(e, expr->base).binding;
    return (Descriptor){array, lower_resize(e->l, emit_scalar(e, expr->index), TY_I32, false), true};
}

static Operand *emit_arguments(Emitter *e, const WgslExpr *call) {
    Operand *args = NEW_UNINITIALISED(e->l->arena, Operand, call->arg_count);
    for (uint32_t i = 0; i < call->arg_count; i++) emit_operand(e, call->args[i], &args[i]);
    e->b->span = call->span;
    return args;
}

static void emit_view(Emitter *e, const WgslExpr *call, Place *out) {
    const Operand *args = emit_arguments(e, call);
    const WgslType *viewed = call->type->element;
    *out = args[0].place;
    place_view(e->l, out, emit_type(e, viewed), args[1].value.at[0], viewed->align,
               call->arg_count > 2 ? args[2].value.at[0] : 0);
}

static void emit_indexed_place(Emitter *e, const WgslExpr *expr, Place *out) {
    if (expr->base->type->kind == WGSL_TYPE_BINDING_ARRAY) {
        Descriptor buffer = emit_descriptor(e, expr);
        *out = place_buffer(e->l, emit_type(e, expr->type), buffer);
        return;
    }
    emit_place(e, expr->base, out);
    Value index = emit_scalar(e, expr->index);
    e->b->span = expr->span;
    place_element(e->l, out, index);
}

void emit_place(Emitter *e, const WgslExpr *expr, Place *out) {
    expr = without_indirection(expr);
    emit_enter(e);
    if (expr->kind == WGSL_EXPR_DECL) {
        *out = named(e, expr->decl)->place;
    } else if (expr->kind == WGSL_EXPR_MEMBER) {
        emit_place(e, expr->base, out);
        place_part(e->l, out, expr->member);
    } else if (expr->kind == WGSL_EXPR_INDEX) {
        emit_indexed_place(e, expr, out);
    } else {
        emit_view(e, expr, out);
    }
    emit_leave(e);
}

void emit_operand(Emitter *e, const WgslExpr *expr, Operand *out) {
    bool is_pointer = expr->type->kind == WGSL_TYPE_POINTER;
    const WgslType *type = is_pointer ? expr->type->element : expr->type;
    if (type->kind == WGSL_TYPE_RAY_QUERY)
        out->query = named(e, without_indirection(expr)->decl)->query;
    else if (type->flags & WGSL_IS_HANDLE || type->kind == WGSL_TYPE_BINDING_ARRAY)
        out->descriptor = emit_descriptor(e, expr);
    else if (is_pointer)
        emit_place(e, expr, &out->place);
    else
        out->value = emit_value(e, expr);
}

static Val emit_load(Emitter *e, const WgslExpr *expr) {
    Place place;
    emit_place(e, expr, &place);
    e->b->span = expr->span;
    return place_load(e->l, &place);
}

static Val emit_swizzle(Emitter *e, const WgslExpr *expr) {
    Value *out, loaded[4];
    Val result = val_new(e->l, emit_type(e, expr->type), &out);
    const Value *components = loaded;
    if (emit_is_in_memory(expr->base)) {
        unsigned mask = 0;
        for (uint32_t i = 0; i < expr->type->count; i++) mask |= 1u << expr->swizzle[i];
        Place vector;
        emit_place(e, expr->base, &vector);
        place_load_components(e->l, &vector, mask, loaded);
    } else {
        components = emit_value(e, expr->base).at;
    }
    for (uint32_t i = 0; i < expr->type->count; i++) out[i] = components[expr->swizzle[i]];
    return result;
}

static Predicate predicate_for(WgslOperator op, const DataType *type) {
    static const uint8_t predicates[][3] = {
        {ICMP_EQ, ICMP_EQ, FCMP_OEQ},   {ICMP_NE, ICMP_NE, FCMP_UNE},   {ICMP_SLT, ICMP_ULT, FCMP_OLT},
        {ICMP_SLE, ICMP_ULE, FCMP_OLE}, {ICMP_SGT, ICMP_UGT, FCMP_OGT}, {ICMP_SGE, ICMP_UGE, FCMP_OGE},
    };
    return predicates[op - WGSL_OP_EQUAL][data_is_float(type) ? 2 : !data_is_signed(type)];
}

Val emit_operator(Emitter *e, WgslOperator op, const DataType *result, const Val operands[2]) {
    static const uint8_t operations[] = {
        [WGSL_OP_ADD] = MATHS_ADD,         [WGSL_OP_SUBTRACT] = MATHS_SUB,
        [WGSL_OP_MULTIPLY] = MATHS_MUL,    [WGSL_OP_DIVIDE] = MATHS_SDIV,
        [WGSL_OP_REMAINDER] = MATHS_SREM,  [WGSL_OP_AND] = MATHS_AND,
        [WGSL_OP_OR] = MATHS_OR,           [WGSL_OP_XOR] = MATHS_XOR,
        [WGSL_OP_SHIFT_LEFT] = MATHS_SHL,  [WGSL_OP_SHIFT_RIGHT] = MATHS_SSHR,
        [WGSL_OP_LOGICAL_AND] = MATHS_AND, [WGSL_OP_LOGICAL_OR] = MATHS_OR,
    };
    const DataType *left = operands[0].type, *right = operands[1].type;
    if (op >= WGSL_OP_EQUAL && op <= WGSL_OP_GREATER_EQUAL)
        return lower_compare(e->l, predicate_for(op, left), operands[0], operands[1]);
    MathsOp operation = operations[op];
    if (op == WGSL_OP_DIVIDE || op == WGSL_OP_REMAINDER || op == WGSL_OP_SHIFT_RIGHT)
        operation = maths_for_type(operation, result);
    if (op == WGSL_OP_MULTIPLY && MAX(left->kind, right->kind) == DATA_MATRIX &&
        MIN(left->kind, right->kind) != DATA_SCALAR)
        operation = MATHS_PRODUCT;
    return lower_maths(e->l, operation, result, operands, 2);
}

/* Whether evaluating it where the source would not is harmless and costs less than a branch. */
static bool can_speculate(const WgslExpr *expr, int *budget) {
    if (expr->time != WGSL_RUN_TIME)
        return expr->time == WGSL_CONST_TIME; /* a skipped override-expression may be in error */
    if (--*budget < 0 || (expr->space > WGSL_SPACE_PRIVATE && expr->space != WGSL_SPACE_UNIFORM)) return false;
    switch (expr->kind) {
    case WGSL_EXPR_DECL: return true;
    case WGSL_EXPR_UNARY:
    case WGSL_EXPR_DEREFERENCE:
    case WGSL_EXPR_MEMBER:
    case WGSL_EXPR_SWIZZLE: return can_speculate(expr->base, budget);
    case WGSL_EXPR_CONVERT: return can_speculate(expr->args[0], budget);
    case WGSL_EXPR_BINARY:
        return expr->op != WGSL_OP_DIVIDE && expr->op != WGSL_OP_REMAINDER && can_speculate(expr->left, budget) &&
               can_speculate(expr->right, budget);
    default: return false;
    }
}

static Val emit_short_circuit(Emitter *e, const WgslExpr *expr) {
    Builder *b = e->b;
    Value left = emit_scalar(e, expr->left);
    Var result = ir_new_var(b, TY_I1);
    ir_write(b, result, ir_bool(b->m, expr->op == WGSL_OP_LOGICAL_OR));
    BlockId right = ir_new_block(b);
    BlockId after = ir_new_block(b);
    ir_branch(b, left, expr->op == WGSL_OP_LOGICAL_AND ? right : after,
              expr->op == WGSL_OP_LOGICAL_AND ? after : right);
    if (ir_start_block(b, right)) ir_write(b, result, emit_scalar(e, expr->right));
    ir_start_block(b, after);
    return val_splat(e->l, data_scalar(COMP_I1), ir_read(b, result));
}

static Val emit_binary(Emitter *e, const WgslExpr *expr) {
    int budget = MAX_SPECULATED_NODES;
    if (expr->op >= WGSL_OP_LOGICAL_AND && !can_speculate(expr->right, &budget)) return emit_short_circuit(e, expr);
    Val operands[2];
    operands[0] = emit_value(e, expr->left);
    operands[1] = emit_value(e, expr->right);
    e->b->span = expr->span;
    return emit_operator(e, expr->op, emit_type(e, expr->type), operands);
}

static Val emit_unary(Emitter *e, const WgslExpr *expr) {
    Val operand = emit_value(e, expr->base);
    return lower_maths(e->l, expr->op == WGSL_OP_NEGATE ? MATHS_NEGATE : MATHS_NOT, operand.type, &operand, 1);
}

static Val emit_element(Emitter *e, const WgslExpr *expr) {
    Val whole = emit_value(e, expr->base);
    return val_element(e->l, whole, emit_scalar(e, expr->index));
}

static Val emit_construction(Emitter *e, const WgslExpr *expr) {
    const DataType *type = emit_type(e, expr->type);
    Val *parts = NEW_UNINITIALISED(e->l->arena, Val, expr->arg_count);
    for (uint32_t i = 0; i < expr->arg_count; i++) parts[i] = emit_value(e, expr->args[i]);
    e->b->span = expr->span;
    if (expr->kind == WGSL_EXPR_CONVERT) return lower_convert(e->l, parts[0], type);
    if (type->kind == DATA_VECTOR && expr->arg_count == 1 && parts[0].type->kind == DATA_SCALAR)
        return val_splat(e->l, type, parts[0].at[0]);
    return val_compose(e->l, type, parts, expr->arg_count);
}

static Val emit_named(Emitter *e, const WgslExpr *expr) {
    const WgslDecl *decl = expr->decl;
    if (decl->kind != WGSL_DECL_OVERRIDE) return named(e, decl)->value;
    return (Val){emit_type(e, decl->type), &e->overrides[decl->index].value, NULL};
}

/* An expression of overrides is evaluated once, however often its function is inlined. */
static Val emit_known(Emitter *e, const WgslExpr *expr) {
    if (expr->kind == WGSL_EXPR_CONSTANT) return emit_constant(e, expr->type, expr->value);
    uint32_t known = int_map_get(&e->evaluated, (uintptr_t)expr);
    if (known) return e->constants.items[known - 1].value;
    Val value = emit_constant(e, expr->type, wgsl_value(e->pipeline, expr));
    VEC_PUSH(e->l->arena, &e->constants, (KnownConstant){.value = value});
    int_map_set(e->l->arena, &e->evaluated, (uintptr_t)expr, e->constants.count);
    return value;
}

static Val emit_member(Emitter *e, const WgslExpr *expr) {
    return val_part(e->l, emit_value(e, expr->base), expr->member);
}
static Val emit_user_call(Emitter *e, const WgslExpr *expr) {
    return emit_call(e, expr->function, emit_arguments(e, expr));
}
static Val emit_builtin_call(Emitter *e, const WgslExpr *expr) {
    return emit_builtin(e, expr, emit_arguments(e, expr));
}

typedef Val ValueEmitter(Emitter *e, const WgslExpr *expr);

/* Going through a table also keeps a compiler from merging all their frames into one. */
static ValueEmitter *emitter_for(Emitter *e, const WgslExpr *expr) {
    static ValueEmitter *const emitters[] = {
        [WGSL_EXPR_DECL] = emit_named,
        [WGSL_EXPR_UNARY] = emit_unary,
        [WGSL_EXPR_BINARY] = emit_binary,
        [WGSL_EXPR_INDEX] = emit_element,
        [WGSL_EXPR_MEMBER] = emit_member,
        [WGSL_EXPR_SWIZZLE] = emit_swizzle,
        [WGSL_EXPR_CONSTRUCT] = emit_construction,
        [WGSL_EXPR_CONVERT] = emit_construction,
        [WGSL_EXPR_CALL] = emit_user_call,
        [WGSL_EXPR_BUILTIN] = emit_builtin_call,
    };
    if (expr->time != WGSL_RUN_TIME && !(e->overrides && emit_is_open(e, expr))) return emit_known;
    return emit_is_in_memory(expr) ? emit_load : emitters[expr->kind];
}

Val emit_value(Emitter *e, const WgslExpr *expr) {
    emit_enter(e);
    Val value = emitter_for(e, expr)(e, expr);
    emit_leave(e);
    return value;
}

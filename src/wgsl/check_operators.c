#include "wgsl/checker.h"

enum { BOOLS = WGSL_SET(WGSL_BOOL), NUMBERS = WGSL_INTEGERS | WGSL_FLOATS };

typedef enum { ARITHMETIC, LINEAR, PRODUCT, SAME_SHAPE, SHIFT, COMPARISON, SHORT_CIRCUIT, UNARY } Form;

static const struct {
    uint16_t scalars;
    uint8_t form;
} operators[] = {
    [WGSL_OP_ADD] = {NUMBERS, LINEAR},
    [WGSL_OP_SUBTRACT] = {NUMBERS, LINEAR},
    [WGSL_OP_MULTIPLY] = {NUMBERS, PRODUCT},
    [WGSL_OP_DIVIDE] = {NUMBERS, ARITHMETIC},
    [WGSL_OP_REMAINDER] = {NUMBERS, ARITHMETIC},
    [WGSL_OP_AND] = {WGSL_INTEGERS | BOOLS, SAME_SHAPE},
    [WGSL_OP_OR] = {WGSL_INTEGERS | BOOLS, SAME_SHAPE},
    [WGSL_OP_XOR] = {WGSL_INTEGERS, SAME_SHAPE},
    [WGSL_OP_SHIFT_LEFT] = {WGSL_INTEGERS, SHIFT},
    [WGSL_OP_SHIFT_RIGHT] = {WGSL_INTEGERS, SHIFT},
    [WGSL_OP_EQUAL] = {NUMBERS | BOOLS, COMPARISON},
    [WGSL_OP_NOT_EQUAL] = {NUMBERS | BOOLS, COMPARISON},
    [WGSL_OP_LESS] = {NUMBERS, COMPARISON},
    [WGSL_OP_LESS_EQUAL] = {NUMBERS, COMPARISON},
    [WGSL_OP_GREATER] = {NUMBERS, COMPARISON},
    [WGSL_OP_GREATER_EQUAL] = {NUMBERS, COMPARISON},
    [WGSL_OP_LOGICAL_AND] = {BOOLS, SHORT_CIRCUIT},
    [WGSL_OP_LOGICAL_OR] = {BOOLS, SHORT_CIRCUIT},
    [WGSL_OP_NEGATE] = {WGSL_SIGNED_INTEGERS | WGSL_FLOATS, UNARY},
    [WGSL_OP_NOT] = {BOOLS, UNARY},
    [WGSL_OP_COMPLEMENT] = {WGSL_INTEGERS, UNARY},
};

static void list_candidates(Checker *c, WgslOperator op) {
    static const char forms[][100] = {
        [ARITHMETIC] = "T # T, T # S and S # T",
        [LINEAR] = "T # T, T # S, S # T and matrix # matrix",
        [PRODUCT] = "T # T, T # S, S # T, and a matrix with an S, vector or matrix of matching size on either side",
        [SAME_SHAPE] = "T # T",
        [SHIFT] = "S # u32 and vecN<S> # vecN<u32>",
        [COMPARISON] = "T # T",
        [SHORT_CIRCUIT] = "S # S",
        [UNARY] = "#T",
    };
    Buffer text = {.arena = c->arena};
    for (const char *at = forms[operators[op].form]; *at; at++)
        buffer_str(&text, *at == '#' ? str_from(wgsl_operator_name(op)) : (Str){at, 1});
    if (operators[op].form != SHIFT && operators[op].form != SHORT_CIRCUIT)
        buffer_text(&text, ", where T is S or vecN<S>");
    diag_note(c->job, NO_SPAN, "candidates: %s; S is %s", buffer_to_str(&text).data,
              describe_scalars(c, operators[op].scalars));
}

bool check_unary(Checker *c, WgslExpr *expr) {
    if (!check_value(c, expr->base)) return false;
    const WgslType *type = expr->base->type;
    bool has_shape = wgsl_is_scalar_or_vector(type) || (c->is_wgpu && type->kind == WGSL_TYPE_MATRIX);
    if (!has_shape || !(operators[expr->op].scalars >> type->scalar & 1)) {
        refuse_at(c, expr->span, "there is no operator '%s' for %s", wgsl_operator_name(expr->op), TYPE_NAME(type));
        list_candidates(c, expr->op);
        return false;
    }
    expr->type = type;
    expr->time = expr->base->time;
    return finish_expression(c, expr, false);
}

/* At least one operand is a matrix. */
static const WgslType *matrix_result(Form form, const WgslType *left, const WgslType *right, WgslScalarKind scalar) {
    uint32_t left_rows = left->scalar_count / left->count, right_rows = right->scalar_count / right->count;
    if (form == LINEAR)
        return left->count == right->count && left_rows == right_rows ? wgsl_matrix(scalar, left->count, left_rows)
                                                                      : NULL;
    if (form != PRODUCT) return NULL;
    if (left->kind == WGSL_TYPE_SCALAR) return wgsl_matrix(scalar, right->count, right_rows);
    if (right->kind == WGSL_TYPE_SCALAR) return wgsl_matrix(scalar, left->count, left_rows);
    if (right->kind == WGSL_TYPE_VECTOR) return left->count == right->count ? wgsl_vector(scalar, left_rows) : NULL;
    if (left->count != right_rows) return NULL;
    return left->kind == WGSL_TYPE_VECTOR ? wgsl_vector(scalar, right->count)
                                          : wgsl_matrix(scalar, right->count, left_rows);
}

/* NULL if the shapes do not fit. */
static const WgslType *result_type(Form form, const WgslType *left, const WgslType *right, WgslScalarKind scalar) {
    if (left->kind > WGSL_TYPE_MATRIX || right->kind > WGSL_TYPE_MATRIX) return NULL;
    if (left->kind == WGSL_TYPE_MATRIX || right->kind == WGSL_TYPE_MATRIX)
        return matrix_result(form, left, right, scalar);
    if (left->count != right->count && (form > PRODUCT || (left->count > 1 && right->count > 1))) return NULL;
    if (form == SHORT_CIRCUIT && left->count > 1) return NULL;
    return wgsl_vector(form == COMPARISON ? WGSL_BOOL : scalar, MAX(left->count, right->count));
}

/* wgpu folds constants one component at a time, so there a scalar goes with any vector, and in arithmetic any matrix.
 */
static const WgslType *folded_type(Checker *c, Form form, const WgslExpr *expr, WgslScalarKind scalar) {
    const WgslType *left = expr->left->type, *right = expr->right->type;
    const WgslType *shape = left->kind == WGSL_TYPE_SCALAR ? right : right->kind == WGSL_TYPE_SCALAR ? left : NULL;
    if (!shape || form == SHORT_CIRCUIT || shape->kind > (form <= LINEAR ? WGSL_TYPE_MATRIX : WGSL_TYPE_VECTOR))
        return NULL;
    return wgsl_with_scalar(&c->types, shape, form == COMPARISON ? WGSL_BOOL : scalar);
}

static bool refuse_binary(Checker *c, const WgslExpr *expr) {
    const WgslType *left = expr->left->type, *right = expr->right->type;
    Form form = operators[expr->op].form;
    refuse_at(c, expr->span, "there is no operator '%s' for %s and %s", wgsl_operator_name(expr->op), TYPE_NAME(left),
              TYPE_NAME(right));
    if (form == SHIFT && wgsl_is_integer(left->scalar) && wgsl_is_scalar_or_vector(left))
        suggest_conversion(c, right, wgsl_vector(WGSL_U32, left->count));
    else if (left != right && !(left->flags & WGSL_IS_ABSTRACT) && operators[expr->op].scalars >> left->scalar & 1)
        suggest_conversion(c, right, left);
    list_candidates(c, expr->op);
    return false;
}

bool apply_binary(Checker *c, WgslExpr *expr) {
    WgslExpr *left = expr->left, *right = expr->right;
    Form form = operators[expr->op].form;
    uint32_t scalars = operators[expr->op].scalars & wgsl_converts_to[left->type->scalar];
    if (form != SHIFT)
        scalars &= wgsl_converts_to[right->type->scalar];
    else if (!(wgsl_converts_to[right->type->scalar] & WGSL_SET(WGSL_U32)))
        scalars = 0;
    expr->time = MAX(left->time, right->time);
    if (expr->time != WGSL_CONST_TIME) scalars &= ~ABSTRACT_SCALARS;
    if (!scalars) return refuse_binary(c, expr);

    WgslScalarKind scalar = preferred(scalars);
    expr->type = result_type(form, left->type, right->type, scalar);
    if (!expr->type && c->is_wgpu && expr->time == WGSL_CONST_TIME) expr->type = folded_type(c, form, expr, scalar);
    if (!expr->type) return refuse_binary(c, expr);
    if (!convert_scalars(c, left, scalar) || !convert_scalars(c, right, form == SHIFT ? WGSL_U32 : scalar))
        return false;
    bool has_operand_rules =
        right->time != WGSL_RUN_TIME && (form == SHIFT || (form == ARITHMETIC && wgsl_is_integer(scalar)));
    return (expr->time != WGSL_CONST_TIME && !has_operand_rules) || finish_expression(c, expr, has_operand_rules);
}

static bool check_guarded_operand(Checker *c, const WgslExpr *expr) {
    const WgslExpr *left = expr->left;
    bool was_quiet = c->evaluator.is_quiet, was_conditional = c->is_conditional;
    if (left->time == WGSL_CONST_TIME && left->type == wgsl_scalar(WGSL_BOOL))
        c->evaluator.is_quiet |= wgsl_or_zeros(left->value)->u == (expr->op == WGSL_OP_LOGICAL_OR);
    c->is_conditional = true;
    bool is_valid = check_value(c, expr->right);
    c->evaluator.is_quiet = was_quiet;
    c->is_conditional = was_conditional;
    return is_valid;
}

bool check_binary(Checker *c, WgslExpr *expr) {
    bool has_left = check_value(c, expr->left);
    bool has_right = expr->op >= WGSL_OP_LOGICAL_AND ? check_guarded_operand(c, expr) : check_value(c, expr->right);
    return has_left && has_right && apply_binary(c, expr);
}

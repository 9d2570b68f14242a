#include "wgsl/evaluate.h"

#include "wgsl/words.h"

const WgslScalar wgsl_zeros[16];

bool evaluation_fails(Evaluator *ev, Span span, const char *format, ...) {
    bool is_reported = !ev->failed && !ev->is_quiet;
    ev->failed = true;
    if (!is_reported) return false;
    va_list args;
    va_start(args, format);
    diag_vreport(ev->job, SEVERITY_ERROR, NULL, span, format, args);
    va_end(args);
    return true;
}

static WgslScalar *new_value(Evaluator *ev, const WgslType *type) {
    return NEW_ARRAY(&ev->job->arena, WgslScalar, type->scalar_count);
}

static const char *text_of(Evaluator *ev, WgslScalarKind kind, WgslScalar x) {
    return wgsl_scalar_text(&ev->job->arena, kind, x);
}

static void convert_into(Evaluator *ev, Span span, const WgslScalar *value, const WgslType *from, const WgslType *to,
                         WgslScalar *out) {
    if (to->kind == WGSL_TYPE_ARRAY) {
        for (uint32_t at = 0; at < to->scalar_count; at += to->element->scalar_count)
            convert_into(ev, span, value + at, from->element, to->element, out + at);
    } else if (to->kind == WGSL_TYPE_STRUCT) {
        for (uint32_t i = 0; i < to->count; i++) {
            const WgslMember *member = &to->structure->members[i];
            convert_into(ev, span, value + member->first_scalar, from->structure->members[i].type, member->type,
                         out + member->first_scalar);
        }
    } else {
        for (uint32_t i = 0; i < to->scalar_count; i++) {
            if (wgsl_convert_scalar(value[i], from->scalar, to->scalar, ev->is_wgpu, &out[i])) continue;
            out[i].u = 0;
            if (!ev->failed)
                evaluation_fails(ev, span, "%s is outside the range of %s", text_of(ev, from->scalar, value[i]),
                                 wgsl_scalar_name(to->scalar));
        }
    }
}

const WgslScalar *wgsl_convert_value(Evaluator *ev, Span span, const WgslScalar *value, const WgslType *from,
                                     const WgslType *to) {
    if (!value) return NULL;
    WgslScalar *out = NEW_UNINITIALISED(&ev->job->arena, WgslScalar, to->scalar_count);
    convert_into(ev, span, value, from, to, out);
    return out;
}

static const WgslScalar *evaluate_small(Evaluator *ev, const WgslExpr *expr) {
    return wgsl_or_zeros(wgsl_evaluate(ev, expr));
}

/* ---- Operators ---- */

static void apply(Evaluator *ev, const WgslExpr *expr, WgslOperator op, WgslScalar x, WgslScalar y, WgslScalar *out) {
    WgslScalarKind kind = expr->left->type->scalar;
    if (ev->failed || wgsl_apply_operator(op, kind, x, y, out)) return;
    bool is_shift = op == WGSL_OP_SHIFT_LEFT;
    evaluation_fails(ev, expr->span, "%s %s %s has no value that %s can hold", text_of(ev, kind, x),
                     wgsl_operator_name(op), text_of(ev, is_shift ? WGSL_U32 : kind, y), wgsl_scalar_name(kind));
}

/* A vector on the left is a row, and on the right a column. */
static void multiply_matrices(Evaluator *ev, const WgslExpr *expr, const WgslScalar *a, const WgslScalar *b,
                              WgslScalar *out) {
    uint32_t inner = expr->left->type->count;
    uint32_t rows = expr->left->type->scalar_count / inner, columns = expr->right->type->scalar_count / inner;
    for (uint32_t column = 0; column < columns; column++) {
        for (uint32_t row = 0; row < rows; row++, out++) {
            for (uint32_t k = 0; k < inner; k++) {
                WgslScalar term = {0};
                apply(ev, expr, WGSL_OP_MULTIPLY, a[k * rows + row], b[column * inner + k], k ? &term : out);
                if (k) apply(ev, expr, WGSL_OP_ADD, *out, term, out);
            }
        }
    }
}

static const WgslScalar *evaluate_binary(Evaluator *ev, const WgslExpr *expr) {
    const WgslType *left = expr->left->type, *right = expr->right->type;
    const WgslScalar *a = evaluate_small(ev, expr->left);
    if (expr->op >= WGSL_OP_LOGICAL_AND && a->u == (expr->op == WGSL_OP_LOGICAL_OR)) return a;
    const WgslScalar *b = evaluate_small(ev, expr->right);
    wgsl_check_operands(ev, expr, (const WgslScalar *[]){a, b});
    WgslScalar *out = new_value(ev, expr->type);
    bool is_algebraic =
        (left->kind == WGSL_TYPE_MATRIX || right->kind == WGSL_TYPE_MATRIX) && left->count > 1 && right->count > 1;
    if (expr->op == WGSL_OP_MULTIPLY && is_algebraic)
        multiply_matrices(ev, expr, a, b, out);
    else
        for (uint32_t i = 0; i < expr->type->scalar_count; i++)
            apply(ev, expr, expr->op, a[left->count > 1 ? i : 0], b[right->count > 1 ? i : 0], &out[i]);
    return out;
}

static const WgslScalar *evaluate_unary(Evaluator *ev, const WgslExpr *expr) {
    const WgslScalar *operand = evaluate_small(ev, expr->base);
    WgslScalar *out = new_value(ev, expr->type);
    for (uint32_t i = 0; i < expr->type->scalar_count; i++) apply(ev, expr, expr->op, operand[i], operand[i], &out[i]);
    return out;
}

/* ---- Composites ---- */

static const WgslScalar *evaluate_index(Evaluator *ev, const WgslExpr *expr) {
    const WgslScalar *base = wgsl_evaluate(ev, expr->base), *index = evaluate_small(ev, expr->index);
    wgsl_check_operands(ev, expr, (const WgslScalar *[]){NULL, index});
    return base && !ev->failed ? base + index->u * expr->type->scalar_count : NULL;
}

static const WgslScalar *evaluate_member(Evaluator *ev, const WgslExpr *expr) {
    const WgslScalar *base = wgsl_evaluate(ev, expr->base);
    const WgslType *type = expr->base->type;
    if (!base) return NULL;
    return base + (type->kind == WGSL_TYPE_STRUCT ? type->structure->members[expr->member].first_scalar : expr->member);
}

static const WgslScalar *evaluate_swizzle(Evaluator *ev, const WgslExpr *expr) {
    const WgslScalar *base = evaluate_small(ev, expr->base);
    WgslScalar *out = new_value(ev, expr->type);
    for (uint32_t i = 0; i < expr->type->count; i++) out[i] = base[expr->swizzle[i]];
    return out;
}

static const WgslScalar *evaluate_constructor(Evaluator *ev, const WgslExpr *expr) {
    WgslScalar *out = NULL;
    uint32_t filled = 0, count = expr->type->scalar_count;
    for (uint32_t i = 0; i < expr->arg_count; filled += expr->args[i++]->type->scalar_count) {
        const WgslScalar *part = wgsl_evaluate(ev, expr->args[i]);
        if (!part) continue;
        if (count > WGSL_MAX_CONSTANT_SCALARS)
            job_fail(ev->job, JOB_BAD_INPUT, expr->span, "this constant has more than the limit of %d scalars",
                     WGSL_MAX_CONSTANT_SCALARS);
        if (!out) out = new_value(ev, expr->type);
        for (uint32_t k = 0; k < expr->args[i]->type->scalar_count; k++) out[filled + k] = part[k];
    }
    for (; out && filled < count; filled++) out[filled] = out[0];
    return out;
}

static const WgslScalar *evaluate_builtin(Evaluator *ev, const WgslExpr *expr) {
    const WgslScalar *args[MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < expr->arg_count; i++) args[i] = evaluate_small(ev, expr->args[i]);
    wgsl_check_operands(ev, expr, args);
    WgslScalar *out = new_value(ev, expr->type);
    if (!ev->failed) wgsl_evaluate_builtin(ev, expr, args, out);
    return out;
}

static const WgslScalar *evaluate_by_kind(Evaluator *ev, const WgslExpr *expr) {
    switch (expr->kind) {
    case WGSL_EXPR_DECL: assert(ev->pipeline); return &ev->pipeline->override_values[expr->decl->index];
    case WGSL_EXPR_UNARY: return evaluate_unary(ev, expr);
    case WGSL_EXPR_BINARY: return evaluate_binary(ev, expr);
    case WGSL_EXPR_INDEX: return evaluate_index(ev, expr);
    case WGSL_EXPR_MEMBER: return evaluate_member(ev, expr);
    case WGSL_EXPR_SWIZZLE: return evaluate_swizzle(ev, expr);
    case WGSL_EXPR_CONSTRUCT: return evaluate_constructor(ev, expr);
    case WGSL_EXPR_CONVERT:
        return wgsl_convert_value(ev, expr->span, wgsl_evaluate(ev, expr->args[0]), expr->args[0]->type, expr->type);
    default: return evaluate_builtin(ev, expr);
    }
}

const WgslScalar *wgsl_evaluate(Evaluator *ev, const WgslExpr *expr) {
    if (expr->kind == WGSL_EXPR_CONSTANT) return expr->value;
    const WgslScalar *value = evaluate_by_kind(ev, expr);
    return ev->failed ? NULL : value;
}

static const WgslScalar *value_if_known(Evaluator *ev, const WgslExpr *expr) {
    return expr->time <= (ev->pipeline ? WGSL_OVERRIDE_TIME : WGSL_CONST_TIME) ? evaluate_small(ev, expr) : NULL;
}

void wgsl_check_known_operands(Evaluator *ev, const WgslExpr *expr) {
    const WgslScalar *values[MOST_OPERANDS] = {0};
    if (expr->kind == WGSL_EXPR_BUILTIN)
        for (uint32_t i = 0; i < expr->arg_count; i++) values[i] = value_if_known(ev, expr->args[i]);
    else
        values[1] = value_if_known(ev, expr->right);
    wgsl_check_operands(ev, expr, values);
}

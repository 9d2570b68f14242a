/* The errors that a constant or override operand can cause by itself, whatever the other operands turn out to be. */
#include "wgsl/evaluate.h"
#include "wgsl/words.h"

static const char *text_of(Evaluator *ev, const WgslExpr *operand, WgslScalar x) {
    return wgsl_scalar_text(&ev->job->arena, operand->type->scalar, x);
}

static void require_range(Evaluator *ev, const WgslExpr *operand, const WgslScalar *value, const char *what,
                          int64_t low, int64_t high) {
    for (uint32_t i = 0; value && i < operand->type->count; i++)
        if (value[i].i < low || value[i].i > high)
            evaluation_fails(ev, operand->span, "%s must be from %lld to %lld, not %s", what, (long long)low,
                             (long long)high, text_of(ev, operand, value[i]));
}

/* 0 where it is not known yet. */
static uint32_t known_count(const Evaluator *ev, const WgslType *type) {
    return ev->pipeline ? wgsl_count(ev->pipeline, type) : type->count;
}

static void check_index(Evaluator *ev, const WgslExpr *expr, WgslScalar index) {
    uint32_t count = known_count(ev, expr->base->type);
    if (index.i >= 0 && (!count || index.u < count)) return;
    evaluation_fails(ev, expr->index->span, "index %s is outside %s", text_of(ev, expr->index, index),
                     wgsl_type_name(&ev->job->arena, expr->base->type));
}

static void check_right_operand(Evaluator *ev, const WgslExpr *expr, const WgslScalar *right) {
    WgslScalarKind kind = expr->left->type->scalar;
    if ((expr->op == WGSL_OP_SHIFT_LEFT || expr->op == WGSL_OP_SHIFT_RIGHT) && kind != WGSL_ABSTRACT_INT)
        require_range(ev, expr->right, right, "the shift", 0, wgsl_bit_width(kind) - 1);
    if ((expr->op == WGSL_OP_DIVIDE || expr->op == WGSL_OP_REMAINDER) && wgsl_is_integer(kind))
        for (uint32_t i = 0; i < expr->right->type->count; i++)
            if (!right[i].u) evaluation_fails(ev, expr->right->span, "integer division by zero");
}

static void check_clamp(Evaluator *ev, const WgslExpr *call, const WgslScalar *low, const WgslScalar *high) {
    for (uint32_t i = 0; low && high && i < call->type->count; i++)
        if (wgsl_is_less(call->type->scalar, high[i], low[i]))
            evaluation_fails(ev, call->span, "clamp's low bound %s is above its high bound %s",
                             text_of(ev, call, low[i]), text_of(ev, call, high[i]));
}

static void check_edges(Evaluator *ev, const WgslExpr *call, const WgslScalar *low, const WgslScalar *high) {
    for (uint32_t i = 0; low && high && i < call->type->count; i++)
        if (low[i].f == high[i].f)
            evaluation_fails(ev, call->span, "both of smoothstep's edges are %s", text_of(ev, call, low[i]));
}

static void check_bit_field(Evaluator *ev, const WgslExpr *call, const WgslScalar *offset, const WgslScalar *count) {
    unsigned width = wgsl_bit_width(call->type->scalar);
    if (offset && count && offset->u + count->u > width)
        evaluation_fails(ev, call->span, "%u bits at offset %u do not fit in %u", (unsigned)count->u,
                         (unsigned)offset->u, width);
}

static void check_exponent(Evaluator *ev, const WgslExpr *call, const WgslScalar *exponent) {
    int highest = call->type->scalar == WGSL_F16 ? 16 : call->type->scalar == WGSL_F32 ? 128 : 1024;
    for (uint32_t i = 0; exponent && i < call->type->count; i++)
        if (exponent[i].i > highest)
            evaluation_fails(ev, call->args[1]->span, "the exponent must be at most %d, not %s", highest,
                             text_of(ev, call->args[1], exponent[i]));
}

static void check_texture_operands(Evaluator *ev, const WgslExpr *call, const WgslScalar *const *values) {
    uint32_t last = call->arg_count - 1;
    if (call->operands >> WGSL_OPERAND_COMPONENT & 1)
        require_range(ev, call->args[0], values[0], "the component", 0, 3);
    if (call->operands >> WGSL_OPERAND_OFFSET & 1)
        require_range(ev, call->args[last], values[last], "the offset", -8, 7);
}

static void check_view_size(Evaluator *ev, const WgslExpr *call, const WgslScalar *size) {
    const WgslType *view = call->type->element;
    const WgslMember *last = view->kind == WGSL_TYPE_STRUCT ? &view->structure->members[view->count - 1] : NULL;
    uint32_t start = last ? last->offset : 0, stride = last ? last->type->stride : view->stride;
    if (size->i < (int64_t)start + stride || (size->u - start) % stride)
        evaluation_fails(ev, call->args[2]->span, "the size must be %u bytes plus one or more elements of %u, not %s",
                         start, stride, text_of(ev, call->args[2], *size));
}

static uint32_t least_size(const WgslType *type) {
    if (type->kind != WGSL_TYPE_STRUCT || !(type->flags & WGSL_IS_RUNTIME_SIZED)) return type->size;
    const WgslMember *last = &type->structure->members[type->count - 1];
    return last->offset + last->type->stride;
}

static void check_view(Evaluator *ev, const WgslExpr *call, const WgslScalar *offset, const WgslScalar *size) {
    const WgslType *view = call->type->element;
    if (offset && (offset->i < 0 || offset->u % view->align))
        evaluation_fails(ev, call->args[1]->span, "the offset must be a multiple of %u and not negative, but is %s",
                         view->align, text_of(ev, call->args[1], *offset));
    if (size) check_view_size(ev, call, size);
    uint64_t end = wgsl_or_zeros(offset)->u + (size ? size->u : least_size(view));
    uint32_t available = known_count(ev, call->args[0]->type->element);
    if (available && end > available)
        evaluation_fails(ev, call->span, "this view ends at byte %llu of a buffer of %u", (unsigned long long)end,
                         available);
}

static void check_arguments(Evaluator *ev, const WgslExpr *call, const WgslScalar *const *values) {
    switch (call->op) {
    case WGSL_FN_clamp: check_clamp(ev, call, values[1], values[2]); break;
    case WGSL_FN_smoothstep: check_edges(ev, call, values[0], values[1]); break;
    case WGSL_FN_extractBits: check_bit_field(ev, call, values[1], values[2]); break;
    case WGSL_FN_insertBits: check_bit_field(ev, call, values[2], values[3]); break;
    case WGSL_FN_ldexp: check_exponent(ev, call, values[1]); break;
    case WGSL_FN_subgroupBroadcast:
    case WGSL_FN_subgroupShuffle: require_range(ev, call->args[1], values[1], "the id", 0, 127); break;
    case WGSL_FN_subgroupShuffleDown:
    case WGSL_FN_subgroupShuffleUp: require_range(ev, call->args[1], values[1], "the delta", 0, 127); break;
    case WGSL_FN_subgroupShuffleXor: require_range(ev, call->args[1], values[1], "the mask", 0, 127); break;
    case WGSL_FN_quadBroadcast: require_range(ev, call->args[1], values[1], "the id", 0, 3); break;
    case WGSL_FN_bufferView:
    case WGSL_FN_bufferArrayView: check_view(ev, call, values[1], values[2]); break;
    default: check_texture_operands(ev, call, values); break;
    }
}

/* wgpu lets arithmetic that happens at run time give its run-time result, whatever its constant operands. */
static bool is_left_to_run_time(const Evaluator *ev, const WgslExpr *expr) {
    bool is_arithmetic = expr->kind == WGSL_EXPR_BINARY || (expr->kind == WGSL_EXPR_BUILTIN && expr->op < WGSL_FN_dpdx);
    return ev->is_wgpu && expr->time == WGSL_RUN_TIME && is_arithmetic;
}

void wgsl_check_operands(Evaluator *ev, const WgslExpr *expr, const WgslScalar *const *values) {
    if (is_left_to_run_time(ev, expr)) return;
    if (expr->kind == WGSL_EXPR_BUILTIN)
        check_arguments(ev, expr, values);
    else if (values[1] && expr->kind == WGSL_EXPR_INDEX)
        check_index(ev, expr, *values[1]);
    else if (values[1])
        check_right_operand(ev, expr, values[1]);
}

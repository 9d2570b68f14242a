/* Value constructors and conversions. */
#include "wgsl/checker.h"

static bool refuse_constructor(Checker *c, const WgslExpr *call, const char *name, const WgslType *shape) {
    refuse_at(c, call->span, "no constructor fits %s", describe_call(c, call, name));
    if (shape->kind == WGSL_TYPE_SCALAR)
        diag_note(c->job, NO_SPAN, "candidates: %s() and %s(any scalar)", name, name);
    else if (shape->kind == WGSL_TYPE_VECTOR)
        diag_note(
            c->job, NO_SPAN,
            "%s takes nothing, one scalar, any vec%u, or scalars and vectors of one type with %u components in all",
            name, shape->count, shape->count);
    else
        diag_note(c->job, NO_SPAN,
                  "%s takes a matrix of its size, %u columns of %u, or %u scalars, all of one floating-point type",
                  name, shape->count, shape->element->count, shape->scalar_count);
    return false;
}

static bool are_parts_of(const WgslExpr *call, const WgslType *shape) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        const WgslType *part = call->args[i]->type;
        if (!wgsl_is_scalar_or_vector(part)) return false;
        bool is_column = shape->kind == WGSL_TYPE_MATRIX && call->arg_count == shape->count;
        if (shape->kind == WGSL_TYPE_MATRIX && part->count != (is_column ? shape->element->count : 1)) return false;
        total += part->count;
    }
    return total == shape->scalar_count || (total == 1 && shape->kind == WGSL_TYPE_VECTOR);
}

/* wgpu fills a vector with a scalar of any type. */
static void convert_filler(Checker *c, WgslExpr *arg, const WgslType *shape) {
    if (shape->kind != WGSL_TYPE_VECTOR || arg->type->kind != WGSL_TYPE_SCALAR ||
        is_convertible(c, arg->type, shape->element))
        return;
    wrap_expression(c, arg, WGSL_EXPR_CONVERT, shape->element);
    finish_expression(c, arg, false);
}

/* A scalar, vector or matrix like `shape`, whose scalar is the best of `scalars` that the arguments allow. */
static bool construct_numeric(Checker *c, WgslExpr *call, const WgslExpr *name, const WgslType *shape,
                              uint32_t scalars) {
    bool is_inferred = !is_power_of_two(scalars);
    bool is_whole = call->arg_count == 1 && wgsl_have_same_shape(call->args[0]->type, shape);
    if (is_whole && !is_inferred) {
        call->type = shape;
        if (call->args[0]->type != shape) call->kind = WGSL_EXPR_CONVERT;
        return true;
    }
    if (c->is_wgpu && !is_inferred && call->arg_count == 1) convert_filler(c, call->args[0], shape);
    for (uint32_t i = 0; i < call->arg_count; i++) scalars &= wgsl_converts_to[call->args[i]->type->scalar];
    bool is_zero = !call->arg_count && (!is_inferred || shape->kind == WGSL_TYPE_VECTOR);
    if (!scalars || !(is_whole || is_zero || are_parts_of(call, shape)))
        return refuse_constructor(c, call, is_inferred ? name->symbol->word->text : TYPE_NAME(shape), shape);
    WgslScalarKind scalar = is_zero && is_inferred ? WGSL_ABSTRACT_INT : preferred(scalars);
    call->type = is_inferred ? wgsl_with_scalar(&c->types, shape, scalar) : shape;
    for (uint32_t i = 0; i < call->arg_count; i++)
        if (!convert_scalars(c, call->args[i], scalar)) return false;
    return true;
}

static bool construct_composite(Checker *c, WgslExpr *call, const WgslType *type) {
    bool is_struct = type->kind == WGSL_TYPE_STRUCT, is_valid = true;
    if (call->arg_count && call->arg_count != type->count)
        return refuse_at(c, call->span, "%s has %u %s%s, but this gives %u", TYPE_NAME(type), type->count,
                         is_struct ? "member" : "element", type->count == 1 ? "" : "s", call->arg_count);
    for (uint32_t i = 0; i < call->arg_count; i++)
        is_valid &= convert_or_refuse(c, call->args[i], is_struct ? type->structure->members[i].type : type->element,
                                      is_struct ? "this member" : "this element");
    call->type = type;
    return is_valid;
}

static bool construct_inferred_array(Checker *c, WgslExpr *call) {
    if (!call->arg_count)
        return refuse_at(c, call->span,
                         "an array needs at least one element, or a type and count as in 'array<f32, 4>()'");
    const WgslType *element = call->args[0]->type;
    for (uint32_t i = 1; i < call->arg_count; i++)
        if (is_convertible(c, element, call->args[i]->type)) element = call->args[i]->type;
    if (!(element->flags & WGSL_IS_CONSTRUCTIBLE))
        return refuse_at(c, call->span, "an array of %s cannot be constructed", TYPE_NAME(element));
    const WgslType *array = make_array(c, call->span, element, call->arg_count, NULL);
    return array != WGSL_ERROR && construct_composite(c, call, array);
}

static bool construct(Checker *c, WgslExpr *call, WgslExpr *name) {
    const WgslWord *word = name->symbol->word;
    if (!name->symbol->decl && !name->arg_count) {
        if (word->kind == WGSL_WORD_VECTOR)
            return construct_numeric(c, call, name, wgsl_vector(WGSL_F32, word->index),
                                     (uint32_t)low_bits(WGSL_NO_SCALAR));
        if (word->kind == WGSL_WORD_MATRIX)
            return construct_numeric(c, call, name, wgsl_matrix(WGSL_F32, word->index >> 4, word->index & 15),
                                     WGSL_FLOATS);
        if (word->kind == WGSL_WORD_ARRAY) return construct_inferred_array(c, call);
    }
    const WgslType *type = resolve_type(c, name);
    if (type == WGSL_ERROR) return false;
    if (!(type->flags & WGSL_IS_CONSTRUCTIBLE))
        return refuse_at(c, name->span, "%s cannot be constructed", TYPE_NAME(type));
    if (type->kind > WGSL_TYPE_MATRIX) return construct_composite(c, call, type);
    return construct_numeric(c, call, name, type, WGSL_SET(type->scalar));
}

bool check_constructor(Checker *c, WgslExpr *call, WgslExpr *name) {
    call->kind = WGSL_EXPR_CONSTRUCT;
    return construct(c, call, name) && (call->time != WGSL_CONST_TIME || finish_expression(c, call, false));
}

/* WGSL's automatic conversions, which all start from an abstract constant. */
#include "wgsl/checker.h"

const uint16_t wgsl_converts_to[WGSL_NO_SCALAR + 1] = {
    [WGSL_BOOL] = WGSL_SET(WGSL_BOOL),   [WGSL_ABSTRACT_INT] = WGSL_INTEGERS | WGSL_FLOATS,
    [WGSL_ABSTRACT_FLOAT] = WGSL_FLOATS, [WGSL_I32] = WGSL_SET(WGSL_I32),
    [WGSL_U32] = WGSL_SET(WGSL_U32),     [WGSL_F32] = WGSL_SET(WGSL_F32),
    [WGSL_F16] = WGSL_SET(WGSL_F16),     [WGSL_I64] = WGSL_SET(WGSL_I64),
    [WGSL_U64] = WGSL_SET(WGSL_U64),     [WGSL_F64] = WGSL_SET(WGSL_F64),
    [WGSL_I16] = WGSL_SET(WGSL_I16),     [WGSL_U16] = WGSL_SET(WGSL_U16),
};

bool is_convertible(Checker *c, const WgslType *from, const WgslType *to) {
    if (from == to) return true;
    return from->flags & WGSL_IS_ABSTRACT && wgsl_converts_to[from->scalar] >> to->scalar & 1 &&
           wgsl_with_scalar(&c->types, from, to->scalar) == to;
}

/* A large constant is converted once for all its uses. */
static const WgslScalar *convert_large(Checker *c, const WgslExpr *expr, const WgslType *type) {
    uint64_t key = hash_mix(hash_mix(0, (uintptr_t)expr->value), type->id);
    uint32_t number = int_map_get(&c->conversions, key);
    if (number && c->converted.items[number - 1].original == expr->value && c->converted.items[number - 1].type == type)
        return c->converted.items[number - 1].value;
    const WgslScalar *value = wgsl_convert_value(&c->evaluator, expr->span, expr->value, expr->type, type);
    if (c->evaluator.failed) return NULL;
    VEC_PUSH(c->arena, &c->converted, (Converted){expr->value, type, value});
    int_map_set(c->arena, &c->conversions, key, c->converted.count);
    return value;
}

bool materialize(Checker *c, WgslExpr *expr, const WgslType *type) {
    WgslScalar scalar;
    if (type->kind == WGSL_TYPE_SCALAR &&
        wgsl_convert_scalar(*wgsl_or_zeros(expr->value), expr->type->scalar, type->scalar, c->is_wgpu, &scalar)) {
        expr->scalar = scalar;
        make_constant(expr, type, &expr->scalar);
        return true;
    }
    c->evaluator.failed = false;
    make_constant(expr, type,
                  type->scalar_count > COUNT(wgsl_zeros)
                      ? convert_large(c, expr, type)
                      : wgsl_convert_value(&c->evaluator, expr->span, expr->value, expr->type, type));
    return !c->evaluator.failed || c->evaluator.is_quiet || poison(expr);
}

bool concretize_abstract(Checker *c, WgslExpr *expr) {
    return convert_scalars(c, expr, expr->type->scalar == WGSL_ABSTRACT_INT ? WGSL_I32 : WGSL_F32);
}

void suggest_conversion(Checker *c, const WgslType *from, const WgslType *to) {
    bool are_numeric = from->kind <= WGSL_TYPE_MATRIX && to->kind <= WGSL_TYPE_MATRIX;
    if (to->kind == WGSL_TYPE_POINTER && to->element == from)
        diag_help(c->job, "take its address with '&'");
    else if (from->kind == WGSL_TYPE_POINTER && from->element == to)
        diag_help(c->job, "follow the pointer with '*'");
    else if (are_numeric && wgsl_have_same_shape(from, to))
        diag_help(c->job, "WGSL never converts a typed value by itself; write '%s(...)'", TYPE_NAME(to));
    else if (from->kind == WGSL_TYPE_SCALAR && to->kind == WGSL_TYPE_VECTOR && is_convertible(c, from, to->element))
        diag_help(c->job, "fill a vector with it: 'vec%u(...)'", to->count);
}

bool convert_or_refuse(Checker *c, WgslExpr *expr, const WgslType *type, const char *what) {
    if (is_convertible(c, expr->type, type)) return convert(c, expr, type);
    if (type == WGSL_ERROR) return false;
    refuse_at(c, expr->span, "%s must be %s, not %s", what, TYPE_NAME(type), TYPE_NAME(expr->type));
    suggest_conversion(c, expr->type, type);
    return false;
}

const char *describe_scalars(Checker *c, uint32_t scalars) {
    static const uint8_t order[] = {WGSL_BOOL, WGSL_F32, WGSL_F16, WGSL_F64, WGSL_I32,
                                    WGSL_U32,  WGSL_I64, WGSL_U64, WGSL_I16, WGSL_U16};
    Buffer text = {.arena = c->arena};
    scalars &= ~ABSTRACT_SCALARS & (uint32_t)low_bits(c->is_wgpu ? WGSL_NO_SCALAR : WGSL_I64);
    for (size_t i = 0; i < COUNT(order); i++) {
        if (!(scalars >> order[i] & 1)) continue;
        scalars &= ~WGSL_SET(order[i]);
        buffer_format(&text, "%s%s", !text.count ? "" : scalars ? ", " : " or ", wgsl_scalar_name(order[i]));
    }
    return buffer_to_str(&text).data;
}

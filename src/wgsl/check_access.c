/* Indexing, members, swizzles, `&` and `*`. */
#include "wgsl/checker.h"
#include "wgsl/suggest.h"

static void follow_pointer(WgslExpr *expr) {
    const WgslType *pointer = expr->base->type;
    expr->type = pointer->element;
    expr->space = pointer->space;
    expr->access = pointer->access;
    expr->time = WGSL_RUN_TIME;
}

/* Makes `p.m` into `(*p).m`, and gives `expr` what it inherits from its base. */
static bool check_base(Checker *c, WgslExpr *expr) {
    if (!check_expression(c, expr->base)) return false;
    if (expr->base->type->kind == WGSL_TYPE_POINTER) {
        WgslExpr *dereference = NEW(c->arena, WgslExpr);
        *dereference = (WgslExpr){.kind = WGSL_EXPR_DEREFERENCE, .span = expr->base->span, .base = expr->base};
        follow_pointer(dereference);
        expr->base = dereference;
    }
    expr->space = expr->base->space;
    expr->access = expr->base->access;
    expr->time = expr->base->time;
    return true;
}

bool check_index(Checker *c, WgslExpr *expr) {
    bool has_base = check_base(c, expr);
    WgslExpr *base = expr->base, *index = expr->index;
    if (!check_value(c, index) || !has_base) return false;
    WgslTypeKind kind = base->type->kind;
    if (kind != WGSL_TYPE_VECTOR && kind != WGSL_TYPE_MATRIX && kind != WGSL_TYPE_ARRAY &&
        kind != WGSL_TYPE_BINDING_ARRAY)
        return refuse_at(c, base->span, "%s cannot be indexed", TYPE_NAME(base->type));
    if (index->type->kind == WGSL_TYPE_SCALAR && WGSL_SHORT_INTEGERS >> index->type->scalar & 1) {
        wrap_expression(c, index, WGSL_EXPR_CONVERT, wgsl_scalar(WGSL_I32));
        finish_expression(c, index, false);
    }
    if (index->type->kind != WGSL_TYPE_SCALAR || !wgsl_is_integer(index->type->scalar) ||
        index->type->scalar >= WGSL_I64)
        return refuse_at(c, index->span, "an index must be i32 or u32, not %s", TYPE_NAME(index->type));
    if (!concretize(c, index) || (index->time != WGSL_CONST_TIME && !concretize(c, base))) return false;
    expr->type = base->type->element;
    expr->time = MAX(base->time, index->time);
    return finish_expression(c, expr, index->time != WGSL_RUN_TIME);
}

static Span member_span(const WgslExpr *expr, Str name) { return (Span){expr->span.end - name.size, expr->span.end}; }

/* 1 to 4 for xyzw, 5 to 8 for rgba, and otherwise 0. */
static unsigned component_code(char letter) {
    static const uint8_t codes[26] = {['x' - 'a'] = 1, ['y' - 'a'] = 2, ['z' - 'a'] = 3, ['w' - 'a'] = 4,
                                      ['r' - 'a'] = 5, ['g' - 'a'] = 6, ['b' - 'a'] = 7, ['a' - 'a'] = 8};
    return letter >= 'a' && letter <= 'z' ? codes[letter - 'a'] : 0;
}

static bool check_swizzle(Checker *c, WgslExpr *expr, Str name) {
    const WgslType *vector = expr->base->type;
    Span span = member_span(expr, name);
    for (uint32_t i = 0; i < name.size; i++) {
        unsigned code = component_code(name.data[i]);
        if (!code || i == 4)
            return refuse_at(c, span, "'%.*s' is no swizzle: write one to four of xyzw, or of rgba", STR_ARG(name));
        if ((code > 4) != (component_code(name.data[0]) > 4))
            return refuse_at(c, span, "a swizzle cannot mix xyzw with rgba");
        expr->swizzle[i] = (code - 1) % 4;
        if (expr->swizzle[i] >= vector->count)
            return refuse_at(c, span, "%s has no component '%c'", TYPE_NAME(vector), name.data[i]);
    }
    expr->type = wgsl_vector(vector->scalar, name.size);
    expr->kind = name.size == 1 ? WGSL_EXPR_MEMBER : WGSL_EXPR_SWIZZLE;
    if (name.size == 1) {
        uint32_t component = expr->swizzle[0];
        expr->member = component;
    } else if (expr->space) {
        if (c->has_pointer_parameters) note_access(c, expr->base, WGSL_READ);
        expr->space = WGSL_NO_SPACE;
    }
    return true;
}

static bool refuse_member(Checker *c, const WgslExpr *expr, Str name) {
    const WgslType *type = expr->base->type;
    refuse_at(c, member_span(expr, name), "%s has no member '%.*s'", TYPE_NAME(type), STR_ARG(name));
    if (type->kind != WGSL_TYPE_STRUCT) return false;
    Suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < type->count; i++) suggestion_offer(&suggestion, type->structure->members[i].name);
    suggestion_give(&suggestion, c->job);
    return false;
}

bool check_dot(Checker *c, WgslExpr *expr) {
    const WgslSymbol *name = expr->symbol;
    if (!check_base(c, expr)) return false;
    const WgslType *type = expr->base->type;
    if (type->kind == WGSL_TYPE_VECTOR) {
        if (!check_swizzle(c, expr, name->name)) return false;
    } else {
        const WgslMember *member = type->kind == WGSL_TYPE_STRUCT ? find_member(c, type, name) : NULL;
        if (!member) return refuse_member(c, expr, name->name);
        expr->kind = WGSL_EXPR_MEMBER;
        expr->member = (uint32_t)(member - type->structure->members);
        expr->type = member->type;
    }
    return expr->time != WGSL_CONST_TIME || finish_expression(c, expr, false);
}

bool check_address_of(Checker *c, WgslExpr *expr) {
    WgslExpr *base = expr->base;
    if (!check_expression(c, base)) return false;
    if (!base->space) return refuse_at(c, base->span, "only a variable, or a part of one, has an address");
    if (base->space == WGSL_SPACE_HANDLE) return refuse_at(c, base->span, "%s has no address", TYPE_NAME(base->type));
    if ((base->kind == WGSL_EXPR_INDEX || base->kind == WGSL_EXPR_MEMBER) && base->base->type->kind == WGSL_TYPE_VECTOR)
        return refuse_at(c, base->span, "a vector's component has no address");
    root_of(base)->is_written = true;
    expr->type = wgsl_pointer(&c->types, base->space, base->type, base->access);
    expr->time = WGSL_RUN_TIME;
    return true;
}

bool check_dereference(Checker *c, WgslExpr *expr) {
    if (!check_expression(c, expr->base)) return false;
    if (expr->base->type->kind != WGSL_TYPE_POINTER)
        return refuse_at(c, expr->span, "'*' needs a pointer, not %s", TYPE_NAME(expr->base->type));
    follow_pointer(expr);
    return true;
}

/* Matches a built-in call against its row in builtins.h. One row stands for all of a function's overloads: S is a
 * scalar from the row's set, T is S or a vector of it, and the other patterns below are built from these. */
#include "wgsl/checker.h"

enum {
    SET_NONE = WGSL_SET(WGSL_BOOL), /* no pattern uses S */
    SET_BOOL = WGSL_SET(WGSL_BOOL),
    SET_F32 = WGSL_SET(WGSL_F32),
    SET_FLOAT = WGSL_FLOATS,
    SET_INTEGER = WGSL_INTEGERS & ~ABSTRACT_SCALARS,
    SET_SIGNED = WGSL_SIGNED_INTEGERS | WGSL_FLOATS,
    SET_NUMBER = WGSL_INTEGERS | WGSL_FLOATS,
    SET_CONCRETE = SET_NUMBER & ~ABSTRACT_SCALARS,
    SET_ANY = SET_NUMBER | SET_BOOL,
};

/* clang-format off */
#define PATTERNS(X) \
    /* These five give T its shape. */ \
    X(T, "T") X(VEC, "vecN<S>") X(VEC3, "vec3<S>") X(MATRIX, "matCxR<S>") X(SQUARE, "matNxN<S>") \
    X(S, "S") X(T_OR_S, "T or S") X(CONDITION, "bool or vecN<bool>") X(EXPONENT, "i32 or vecN<i32>") \
    X(INDEX, "i32 or u32") X(RAY, "RayDesc") X(ARRAY_POINTER, "ptr<storage, array<E>>") \
    X(BUFFER_POINTER, "ptr<A, buffer>") X(ATOMIC_POINTER, "ptr<A, atomic<S>>") \
    X(WORKGROUP_POINTER, "ptr<workgroup, V>") X(QUERY_POINTER, "ptr<function, ray_query>") \
    /* Results only. */ \
    X(TRANSPOSED, "matRxC<S>") X(FREXP, "{fract, exp}") X(MODF, "{fract, whole}") \
    X(EXCHANGE, "{old_value, exchanged}") X(INTERSECTION, "RayIntersection") X(LOADED, "V") X(VIEW, "ptr<A, V>") \
    X(CUSTOM, "") X(TEXTURE, "") X(_, "")
/* clang-format on */

/* A pattern is the id of a static type, or one of those. */
typedef enum {
    P_BOOL = WGSL_VECTOR_ID(WGSL_BOOL, 1),
    P_I32 = WGSL_VECTOR_ID(WGSL_I32, 1),
    P_U32 = WGSL_VECTOR_ID(WGSL_U32, 1),
    P_F32 = WGSL_VECTOR_ID(WGSL_F32, 1),
    P_VEC2F = WGSL_VECTOR_ID(WGSL_F32, 2),
    P_VEC4F = WGSL_VECTOR_ID(WGSL_F32, 4),
    P_VEC4I = WGSL_VECTOR_ID(WGSL_I32, 4),
    P_VEC4U = WGSL_VECTOR_ID(WGSL_U32, 4),
    P_SCENE = WGSL_ACCELERATION_STRUCTURE_ID,
    P_VOID = WGSL_VOID_ID,
    LAST_STATIC_PATTERN = WGSL_STATIC_TYPE_COUNT,
#define AS_ENUM(name, text) P_##name,
    PATTERNS(AS_ENUM)
} Pattern;

enum { MOST_PARAMETERS = 4 };

typedef struct {
    uint16_t scalars;
    uint8_t family, result, parameters[MOST_PARAMETERS];
} Row;

#define AS_ROW(name, family, set, result, a, b, c, d) \
    {SET_##set, WGSL_FAMILY_##family, P_##result, {P_##a, P_##b, P_##c, P_##d}},
static const Row rows[WGSL_FN_COUNT] = {WGSL_FUNCTIONS(AS_ROW)};

WgslFamily family_of(WgslBuiltinFunction function) { return rows[function].family; }

typedef struct {
    uint32_t scalars;      /* that S may still be */
    const WgslType *shape; /* of T, or NULL */
} Match;

static bool match_shape(Match *match, Pattern pattern, const WgslType *type) {
    if (type->kind > WGSL_TYPE_MATRIX || (type->kind == WGSL_TYPE_MATRIX) != (pattern >= P_MATRIX)) return false;
    if ((pattern == P_VEC && type->count == 1) || (pattern == P_VEC3 && type->count != 3)) return false;
    if (pattern == P_SQUARE && type->count != type->element->count) return false;
    if (match->shape && match->shape->count != type->count) return false;
    match->shape = type;
    match->scalars &= wgsl_converts_to[type->scalar];
    return true;
}

static bool match_pointer(Match *match, Pattern pattern, const WgslType *pointer) {
    if (pointer->kind != WGSL_TYPE_POINTER) return false;
    const WgslType *pointee = pointer->element;
    switch (pattern) {
    case P_ARRAY_POINTER: return pointee->kind == WGSL_TYPE_ARRAY && pointee->flags & WGSL_IS_RUNTIME_SIZED;
    case P_BUFFER_POINTER: return pointee->kind == WGSL_TYPE_BUFFER;
    case P_QUERY_POINTER: return pointee->kind == WGSL_TYPE_RAY_QUERY;
    case P_ATOMIC_POINTER: match->scalars &= WGSL_SET(pointee->scalar); return pointee->kind == WGSL_TYPE_ATOMIC;
    default:
        return pointer->space == WGSL_SPACE_WORKGROUP &&
               (pointee->flags & WGSL_IS_CONSTRUCTIBLE || pointee->kind == WGSL_TYPE_ATOMIC);
    }
}

static bool match_argument(Checker *c, Match *match, Pattern pattern, const WgslType *type) {
    if (pattern < P_T) return is_convertible(c, type, wgsl_static_type(pattern));
    if (pattern < P_S) return match_shape(match, pattern, type);
    if (pattern == P_RAY) return type == wgsl_builtin_struct(&c->types, WGSL_STRUCT_RAY, NULL);
    if (pattern > P_RAY) return pattern != P__ && match_pointer(match, pattern, type);
    bool is_scalar = type->kind == WGSL_TYPE_SCALAR;
    bool is_like_t = wgsl_is_scalar_or_vector(type) && match->shape && type->count == match->shape->count;
    uint32_t scalars = wgsl_converts_to[type->scalar];
    switch (pattern) {
    case P_CONDITION: return (is_scalar || is_like_t) && type->scalar == WGSL_BOOL;
    case P_INDEX: return is_scalar && scalars & (WGSL_SET(WGSL_I32) | WGSL_SET(WGSL_U32));
    case P_EXPONENT: return is_like_t && scalars & WGSL_SET(WGSL_I32);
    default: match->scalars &= scalars; return is_scalar || (is_like_t && pattern == P_T_OR_S);
    }
}

static bool convert_argument(Checker *c, WgslExpr *arg, Pattern pattern, WgslScalarKind scalar) {
    if (pattern < P_T) return convert(c, arg, wgsl_static_type(pattern));
    if (pattern <= P_T_OR_S) return convert_scalars(c, arg, scalar);
    return (pattern == P_EXPONENT && scalar == WGSL_ABSTRACT_FLOAT) || concretize(c, arg);
}

static const WgslType *result_type(Checker *c, const WgslExpr *call, Pattern pattern, WgslScalarKind scalar) {
    if (pattern < P_T) return wgsl_static_type(pattern);
    const WgslType *first = call->args[0]->type;
    switch (pattern) {
    case P_T: return first;
    case P_S: return wgsl_scalar(scalar);
    case P_TRANSPOSED: return wgsl_matrix(scalar, first->element->count, first->count);
    case P_FREXP: return wgsl_builtin_struct(&c->types, WGSL_STRUCT_FREXP, first);
    case P_MODF: return wgsl_builtin_struct(&c->types, WGSL_STRUCT_MODF, first);
    case P_EXCHANGE: return wgsl_builtin_struct(&c->types, WGSL_STRUCT_EXCHANGE, wgsl_scalar(scalar));
    case P_INTERSECTION: return wgsl_builtin_struct(&c->types, WGSL_STRUCT_INTERSECTION, NULL);
    case P_VIEW: return wgsl_pointer(&c->types, first->space, call->type, first->access);
    default: return first->element->kind == WGSL_TYPE_ATOMIC ? first->element->element : first->element;
    }
}

static const char *pattern_text(Checker *c, Pattern pattern, const Row *row) {
#define AS_TEXT(name, text) text,
    static const char texts[][26] = {PATTERNS(AS_TEXT)};
    if (pattern == P_T && (row->parameters[0] == P_VEC || row->parameters[0] == P_VEC3)) pattern = row->parameters[0];
    return pattern < P_T ? TYPE_NAME(wgsl_static_type(pattern)) : texts[pattern - P_T];
}

static bool refuse_overload(Checker *c, const WgslExpr *call, const char *name, const Row *row) {
    refuse_at(c, call->span, "no overload fits %s", describe_call(c, call, name));
    if (call->arg_count && call->args[0]->space && row->parameters[0] > P_RAY && row->parameters[0] != P__)
        diag_help(c->job, "pass a pointer, made with '&'");
    Buffer text = {.arena = c->arena};
    for (uint32_t i = 0; i < MOST_PARAMETERS && row->parameters[i] != P__; i++)
        buffer_format(&text, i ? ", %s" : "%s", pattern_text(c, row->parameters[i], row));
    buffer_format(&text, row->result == P_VOID ? ")" : ") -> %s", pattern_text(c, row->result, row));
    if (row->parameters[0] >= P_T && (row->parameters[0] < P_S || row->parameters[0] == P_ATOMIC_POINTER))
        buffer_format(&text, ", where %sS is %s", row->parameters[0] == P_T ? "T is S or vecN<S>, and " : "",
                      describe_scalars(c, row->scalars));
    diag_note(c->job, NO_SPAN, "candidates: %s(%s", name, buffer_to_str(&text).data);
    return false;
}

static bool resolve_row(Checker *c, WgslExpr *call, const char *name, const Row *row) {
    Match match = {call->time == WGSL_CONST_TIME ? row->scalars : row->scalars & ~ABSTRACT_SCALARS, NULL};
    if (c->is_wgpu && row->family == WGSL_FAMILY_DERIVATIVE) match.scalars |= WGSL_SET(WGSL_F16);
    if (c->is_wgpu && call->op == WGSL_FN_sign) match.scalars |= WGSL_UNSIGNED_INTEGERS;
    uint32_t count = call->arg_count;
    bool fits = count == MOST_PARAMETERS || (count < MOST_PARAMETERS && row->parameters[count] == P__);
    for (uint32_t i = 0; fits && i < count; i++)
        fits = match_argument(c, &match, row->parameters[i], call->args[i]->type);
    if (!fits || !match.scalars) return refuse_overload(c, call, name, row);
    WgslScalarKind scalar = preferred(match.scalars);
    for (uint32_t i = 0; i < count; i++)
        if (!convert_argument(c, call->args[i], row->parameters[i], scalar)) return false;
    call->type = result_type(c, call, row->result, scalar);
    return true;
}

/* ---- Functions with a template argument, which is in `call->type` ---- */

static bool is_number(const WgslType *type) { return wgsl_is_scalar_or_vector(type) && type->scalar != WGSL_BOOL; }

static bool resolve_bitcast(Checker *c, WgslExpr *call) {
    const WgslType *to = call->type;
    if (call->arg_count != 1) return refuse_at(c, call->span, "bitcast takes one argument, not %u", call->arg_count);
    WgslExpr *arg = call->args[0];
    bool keeps_integer = arg->type->scalar == WGSL_ABSTRACT_INT && wgsl_is_integer(to->scalar);
    if (!(keeps_integer ? convert_scalars(c, arg, to->scalar) : concretize(c, arg))) return false;
    const WgslType *from = arg->type;
    if (is_number(from) && is_number(to) && from->size == to->size && (from->stride == 8) == (to->stride == 8))
        return true;
    /* wgpu takes only the scalar from the template, and the shape from the argument. */
    if (c->is_wgpu && is_number(from) && is_number(to) && from->stride == to->stride) {
        call->type = wgsl_vector(to->scalar, from->count);
        return true;
    }
    refuse_at(c, call->span, "%s cannot be bitcast to %s", TYPE_NAME(from), TYPE_NAME(to));
    diag_help(c->job, "both must be numbers, or vectors of numbers, of the same size in bytes");
    return false;
}

static bool check_view_type(Checker *c, const WgslExpr *call, Span span) {
    const WgslType *type = call->type;
    if (!(type->flags & WGSL_IS_HOST_SHAREABLE) || type->flags & WGSL_HAS_ATOMIC || type->kind == WGSL_TYPE_BUFFER)
        return refuse_at(c, span, "a view's type must be host-shareable, without atomics or buffers, and %s is not",
                         TYPE_NAME(type));
    if (call->op == WGSL_FN_bufferArrayView && !(type->flags & WGSL_IS_RUNTIME_SIZED))
        return refuse_at(c, span, "bufferArrayView's type must be or end in a runtime-sized array");
    return true;
}

static void add_true_argument(Checker *c, WgslExpr *call) {
    static const WgslScalar one = {.u = 1};
    call->args = NEW(c->arena, WgslExpr *);
    call->args[call->arg_count++] = NEW(c->arena, WgslExpr);
    call->args[0]->span = call->span;
    make_constant(call->args[0], wgsl_scalar(WGSL_BOOL), &one);
}

bool resolve_overload(Checker *c, WgslExpr *call, const WgslExpr *name) {
    const Row *row = &rows[call->op];
    const char *text = name->symbol->word->text;
    if (row->result == P_CUSTOM || row->result == P_VIEW) {
        if (name->arg_count != 1)
            return refuse_at(c, name->span, "%s needs one type, as in '%s<u32>(...)'", text, text);
        call->type = resolve_type(c, name->args[0]);
        if (call->type == WGSL_ERROR) return false;
        if (row->result == P_CUSTOM) return resolve_bitcast(c, call);
        if (!check_view_type(c, call, name->args[0]->span)) return false;
    } else if (name->arg_count) {
        return require_no_template(c, name);
    }
    if (call->op == WGSL_FN_subgroupBallot && c->is_wgpu && !call->arg_count) add_true_argument(c, call);
    return row->result == P_TEXTURE ? resolve_texture_overload(c, call) : resolve_row(c, call, text, row);
}

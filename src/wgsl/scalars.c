#include "wgsl/scalars.h"

#include "base/floats.h"

#include <float.h>
#include <math.h>

bool wgsl_round_float(double x, WgslScalarKind kind, WgslScalar *out) {
    if (kind == WGSL_F32) x = fabs(x) < 0x1.ffffffp127 ? (float)x : INFINITY;
    if (kind == WGSL_F16) x = fabs(x) <= 65504 ? f16_from_bits(f16_bits(x)) : INFINITY;
    out->f = x;
    return fabs(x) <= DBL_MAX;
}

bool wgsl_fit_float(double x, WgslScalarKind kind, bool is_lax, WgslScalar *out) {
    double largest = kind == WGSL_F32 ? FLT_MAX : DBL_MAX;
    return wgsl_round_float(x, kind, out) && (is_lax || fabs(x) <= largest);
}

WgslScalar wgsl_wrap_integer(uint64_t bits, WgslScalarKind kind) {
    unsigned width = wgsl_bit_width(kind);
    return (WgslScalar){.u =
                            wgsl_is_signed_integer(kind) ? (uint64_t)sign_extend(bits, width) : bits & low_bits(width)};
}

bool wgsl_scalar_from_bits(uint64_t bits, WgslScalarKind kind, WgslScalar *out) {
    unsigned width = wgsl_bit_width(kind);
    if (wgsl_is_float(kind)) return wgsl_round_float(float_from_bits(bits & low_bits(width), width), kind, out);
    *out = wgsl_wrap_integer(bits, kind);
    return true;
}

/* Clamps to the integers that the float's type also holds. */
static WgslScalar float_to_integer(double x, WgslScalarKind from, WgslScalarKind to) {
    bool is_signed = wgsl_is_signed_integer(to);
    unsigned bits = wgsl_bit_width(to) - is_signed;
    unsigned precision = from == WGSL_F16 ? 11 : from == WGSL_F32 ? FLT_MANT_DIG : DBL_MANT_DIG;
    double limit = ldexp(1, (int)bits);
    if (x >= limit) return (WgslScalar){.u = low_bits(bits) & ~low_bits(bits > precision ? bits - precision : 0)};
    if (is_signed) return (WgslScalar){.i = (int64_t)MAX(x, -limit)};
    return (WgslScalar){.u = x > 0 ? (uint64_t)x : 0};
}

bool wgsl_convert_scalar(WgslScalar x, WgslScalarKind from, WgslScalarKind to, bool is_lax, WgslScalar *out) {
    if (wgsl_is_float(to)) {
        double exact = wgsl_is_float(from) ? x.f : wgsl_is_signed_integer(from) ? (double)x.i : (double)x.u;
        return wgsl_fit_float(exact, to, is_lax, out);
    }
    if (to == WGSL_BOOL)
        out->u = wgsl_is_float(from) ? x.f != 0 : x.u != 0;
    else
        *out = wgsl_is_float(from) ? float_to_integer(x.f, from, to) : wgsl_wrap_integer(x.u, to);
    return from != WGSL_ABSTRACT_INT || to == WGSL_BOOL || (out->u == x.u && (x.i >= 0 || wgsl_is_signed_integer(to)));
}

bool wgsl_is_less(WgslScalarKind kind, WgslScalar x, WgslScalar y) {
    return wgsl_is_float(kind) ? x.f < y.f : wgsl_is_signed_integer(kind) ? x.i < y.i : x.u < y.u;
}

static bool compare(WgslOperator op, WgslScalarKind kind, WgslScalar x, WgslScalar y) {
    bool less = wgsl_is_less(kind, x, y), greater = wgsl_is_less(kind, y, x);
    switch (op) {
    case WGSL_OP_EQUAL: return !less && !greater;
    case WGSL_OP_NOT_EQUAL: return less || greater;
    case WGSL_OP_LESS: return less;
    case WGSL_OP_LESS_EQUAL: return !greater;
    case WGSL_OP_GREATER: return greater;
    default: return !less;
    }
}

static bool apply_to_floats(WgslOperator op, WgslScalarKind kind, double x, double y, WgslScalar *out) {
    switch (op) {
    case WGSL_OP_ADD: return wgsl_round_float(x + y, kind, out);
    case WGSL_OP_SUBTRACT: return wgsl_round_float(x - y, kind, out);
    case WGSL_OP_MULTIPLY: return wgsl_round_float(x * y, kind, out);
    case WGSL_OP_DIVIDE: return y != 0 && wgsl_round_float(x / y, kind, out);
    case WGSL_OP_REMAINDER: {
        WgslScalar quotient, whole;
        WgslScalarKind inner = kind == WGSL_F16 ? WGSL_F32 : kind;
        return y != 0 && wgsl_round_float(x / y, inner, &quotient) &&
               wgsl_round_float(y * trunc(quotient.f), inner, &whole) && wgsl_round_float(x - whole.f, kind, out);
    }
    default: return wgsl_round_float(-x, kind, out);
    }
}

/* Only abstract integers must not overflow; concrete ones wrap. */
static bool overflows_64_bits(WgslOperator op, WgslScalar x, WgslScalar y, WgslScalar wrapped) {
    switch (op) {
    case WGSL_OP_ADD: return ((x.i ^ wrapped.i) & (y.i ^ wrapped.i)) < 0;
    case WGSL_OP_SUBTRACT: return ((x.i ^ y.i) & (x.i ^ wrapped.i)) < 0;
    case WGSL_OP_MULTIPLY: return x.i == -1 ? y.i == INT64_MIN : x.i && wrapped.i / x.i != y.i;
    default: return false;
    }
}

static WgslScalar shift_right(WgslScalarKind kind, WgslScalar x, uint64_t count) {
    uint64_t sign = wgsl_is_signed_integer(kind) && x.i < 0 ? UINT64_MAX : 0;
    return (WgslScalar){.u = count >= 64 ? sign : ((x.u ^ sign) >> count) ^ sign};
}

static bool divide(WgslOperator op, WgslScalarKind kind, WgslScalar x, WgslScalar y, WgslScalar *out) {
    if (!wgsl_is_signed_integer(kind)) {
        out->u = op == WGSL_OP_DIVIDE ? x.u / y.u : x.u % y.u;
        return true;
    }
    if (y.i == -1 && x.u == ~low_bits(wgsl_bit_width(kind) - 1)) return false;
    out->i = op == WGSL_OP_DIVIDE ? x.i / y.i : x.i % y.i;
    return true;
}

static bool apply_to_integers(WgslOperator op, WgslScalarKind kind, WgslScalar x, WgslScalar y, WgslScalar *out) {
    uint64_t bits;
    switch (op) {
    case WGSL_OP_ADD: bits = x.u + y.u; break;
    case WGSL_OP_SUBTRACT: bits = x.u - y.u; break;
    case WGSL_OP_MULTIPLY: bits = x.u * y.u; break;
    case WGSL_OP_DIVIDE:
    case WGSL_OP_REMAINDER: return divide(op, kind, x, y, out);
    case WGSL_OP_AND:
    case WGSL_OP_LOGICAL_AND: bits = x.u & y.u; break;
    case WGSL_OP_OR:
    case WGSL_OP_LOGICAL_OR: bits = x.u | y.u; break;
    case WGSL_OP_XOR: bits = x.u ^ y.u; break;
    case WGSL_OP_SHIFT_LEFT:
        *out = wgsl_wrap_integer(y.u >= 64 ? 0 : x.u << y.u, kind);
        return shift_right(kind, *out, y.u).u == x.u;
    case WGSL_OP_SHIFT_RIGHT: bits = shift_right(kind, x, y.u).u; break;
    case WGSL_OP_NEGATE: bits = 0 - x.u; break;
    case WGSL_OP_NOT: bits = !x.u; break;
    default: bits = ~x.u; break;
    }
    *out = wgsl_wrap_integer(bits, kind);
    return kind != WGSL_ABSTRACT_INT || !overflows_64_bits(op, x, y, *out);
}

bool wgsl_apply_operator(WgslOperator op, WgslScalarKind kind, WgslScalar x, WgslScalar y, WgslScalar *out) {
    if (op >= WGSL_OP_EQUAL && op <= WGSL_OP_GREATER_EQUAL) {
        out->u = compare(op, kind, x, y);
        return true;
    }
    return wgsl_is_float(kind) ? apply_to_floats(op, kind, x.f, y.f, out) : apply_to_integers(op, kind, x, y, out);
}

/* To nine digits, without printf's "%g", which reads the locale. */
static const char *float_text(Arena *arena, double x) {
    const char *sign = x < 0 ? "-" : "";
    int exponent = 0;
    for (x = fabs(x); x >= 10; exponent++) x /= 10;
    for (; x && x < 1; exponent--) x *= 10;
    unsigned long long digits = (unsigned long long)(x * 1e8 + 0.5), unit = 100000000;
    int places = 8;
    for (; exponent > 0 && exponent <= places; exponent--, places--) unit /= 10;
    for (; exponent < 0 && exponent > -5; exponent++, places++) unit *= 10;
    for (; places > 1 && digits % 10 == 0; digits /= 10, places--) unit /= 10;
    return str_format(arena, exponent ? "%s%llu.%0*llue%d" : "%s%llu.%0*llu", sign, digits / unit, places,
                      digits % unit, exponent)
        .data;
}

const char *wgsl_scalar_text(Arena *arena, WgslScalarKind kind, WgslScalar x) {
    if (wgsl_is_float(kind)) return float_text(arena, x.f);
    if (wgsl_is_signed_integer(kind)) return str_format(arena, "%lld", (long long)x.i).data;
    return str_format(arena, "%llu", (unsigned long long)x.u).data;
}

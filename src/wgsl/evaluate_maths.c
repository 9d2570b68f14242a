/* The numeric built-in functions at compile time. Every step rounds to the call's type and must stay finite. */
#include "base/elementary.h"
#include "wgsl/evaluate.h"
#include "wgsl/words.h"

#include <math.h>

typedef struct {
    WgslScalarKind kind;
    uint32_t width; /* of the first argument */
    bool is_finite;
    bool is_wgpu;
} Maths;

static double rounded(Maths *m, double x) {
    WgslScalar result;
    if (wgsl_round_float(x, m->kind, &result)) return result.f;
    m->is_finite = false;
    return 0;
}

static double sum(Maths *m, double x, double y) { return rounded(m, x + y); }
static double product(Maths *m, double x, double y) { return rounded(m, x * y); }
static double saturate(double x) { return x < 0 ? 0 : MIN(x, 1); }

static double round_to_even(double x) {
    double below = floor(x), rest = x - below;
    return copysign(below + (rest > 0.5 || (rest == 0.5 && fmod(below, 2) != 0)), x);
}

static double smoothstep(Maths *m, double low, double high, double x) {
    double t = saturate(rounded(m, sum(m, x, -low) / sum(m, high, -low)));
    return product(m, t, t) * sum(m, 3, -2 * t);
}

static double quantize_to_f16(Maths *m, double x) {
    WgslScalar half;
    m->is_finite &= wgsl_fit_float(x, WGSL_F16, false, &half);
    return half.f;
}

/* wgpu folds by IEEE 754, which gives whole powers of zero and of negative numbers too. */
static double power_of_any_base(double x, double y) {
    if (y == 0) return 1;
    if (x >= 0 || y != floor(y)) return portable_pow(x, y);
    return fmod(y, 2) == 0 ? portable_pow(-x, y) : -portable_pow(-x, y);
}

/* NaN and infinity mark arguments outside a function's domain. */
static double float_function(Maths *m, WgslBuiltinFunction function, double x, double y, double z) {
    const double pi = 0x1.921fb54442d18p+1;
    switch (function) {
    case WGSL_FN_abs: return fabs(x);
    case WGSL_FN_acos: return portable_acos(x);
    case WGSL_FN_acosh: return portable_acosh(x);
    case WGSL_FN_asin: return portable_asin(x);
    case WGSL_FN_asinh: return portable_asinh(x);
    case WGSL_FN_atan: return portable_atan(x);
    case WGSL_FN_atan2: return portable_atan2(x, y);
    case WGSL_FN_atanh: return portable_atanh(x);
    case WGSL_FN_ceil: return ceil(x);
    case WGSL_FN_cos: return portable_cos(x);
    case WGSL_FN_cosh: return portable_cosh(x);
    case WGSL_FN_degrees: return x * (180 / pi);
    case WGSL_FN_exp: return portable_exp(x);
    case WGSL_FN_exp2: return portable_exp2(x);
    case WGSL_FN_floor: return floor(x);
    case WGSL_FN_fma: return product(m, x, y) + z;
    case WGSL_FN_fract: return x - floor(x);
    case WGSL_FN_inverseSqrt: return x > 0 ? 1 / sqrt(x) : NAN;
    case WGSL_FN_log: return portable_log(x);
    case WGSL_FN_log2: return portable_log2(x);
    case WGSL_FN_mix: return product(m, x, sum(m, 1, -z)) + product(m, y, z);
    case WGSL_FN_pow: return m->is_wgpu ? power_of_any_base(x, y) : portable_pow(x, y);
    case WGSL_FN_quantizeToF16: return quantize_to_f16(m, x);
    case WGSL_FN_radians: return x * (pi / 180);
    case WGSL_FN_round: return round_to_even(x);
    case WGSL_FN_saturate: return saturate(x);
    case WGSL_FN_sign: return (x > 0) - (x < 0);
    case WGSL_FN_sin: return portable_sin(x);
    case WGSL_FN_sinh: return portable_sinh(x);
    case WGSL_FN_smoothstep: return smoothstep(m, x, y, z);
    case WGSL_FN_sqrt: return x >= 0 ? sqrt(x) : NAN;
    case WGSL_FN_step: return x <= y;
    case WGSL_FN_tan: return portable_tan(x);
    case WGSL_FN_tanh: return portable_tanh(x);
    default: return trunc(x);
    }
}

static WgslScalar larger(const Maths *m, WgslScalar x, WgslScalar y) { return wgsl_is_less(m->kind, x, y) ? y : x; }
static WgslScalar smaller(const Maths *m, WgslScalar x, WgslScalar y) { return wgsl_is_less(m->kind, y, x) ? y : x; }

static WgslScalar component_function(Maths *m, WgslBuiltinFunction function, WgslScalar x, WgslScalar y, WgslScalar z) {
    switch (function) {
    case WGSL_FN_select: return z.u ? y : x;
    case WGSL_FN_max: return larger(m, x, y);
    case WGSL_FN_min: return smaller(m, x, y);
    case WGSL_FN_clamp: return smaller(m, larger(m, x, y), z);
    case WGSL_FN_ldexp: return (WgslScalar){.f = rounded(m, ldexp(x.f, (int)MAX(y.i, -4000)))};
    default: break;
    }
    if (wgsl_is_float(m->kind)) return (WgslScalar){.f = rounded(m, float_function(m, function, x.f, y.f, z.f))};
    bool is_negative = wgsl_is_less(m->kind, x, (WgslScalar){0});
    if (function == WGSL_FN_sign) return (WgslScalar){.i = is_negative ? -1 : x.u != 0};
    return wgsl_wrap_integer(is_negative ? 0 - x.u : x.u, m->kind);
}

/* ---- Whole vectors and matrices ---- */

static WgslScalar dot(Maths *m, const WgslScalar *a, const WgslScalar *b) {
    WgslScalar total = {0}, term;
    for (uint32_t i = 0; i < m->width && m->is_finite; i++)
        m->is_finite = wgsl_apply_operator(WGSL_OP_MULTIPLY, m->kind, a[i], b[i], &term) &&
                       wgsl_apply_operator(WGSL_OP_ADD, m->kind, total, term, &total);
    return m->is_finite ? total : (WgslScalar){0};
}

static double length(Maths *m, const WgslScalar *v) {
    return m->width == 1 ? fabs(v->f) : rounded(m, sqrt(dot(m, v, v).f));
}

/* a * x + b * y */
static void combine(Maths *m, double a, const WgslScalar *x, double b, const WgslScalar *y, WgslScalar *out) {
    for (uint32_t i = 0; i < m->width; i++) out[i].f = sum(m, product(m, a, x[i].f), product(m, b, y[i].f));
}

static double distance(Maths *m, const WgslScalar *a, const WgslScalar *b) {
    WgslScalar difference[4] = {0};
    combine(m, 1, a, -1, b, difference);
    return length(m, difference);
}

static void normalize(Maths *m, const WgslScalar *v, WgslScalar *out) {
    double size = length(m, v);
    for (uint32_t i = 0; i < m->width; i++) out[i].f = rounded(m, size == 0 ? NAN : v[i].f / size);
}

static void cross(Maths *m, const WgslScalar *a, const WgslScalar *b, WgslScalar *out) {
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        out[i].f = sum(m, product(m, a[j].f, b[k].f), -product(m, a[k].f, b[j].f));
    }
}

static void refract(Maths *m, const WgslScalar *incident, const WgslScalar *normal, double ratio, WgslScalar *out) {
    double cosine = dot(m, normal, incident).f;
    double k = sum(m, 1, -product(m, product(m, ratio, ratio), sum(m, 1, -product(m, cosine, cosine))));
    if (k >= 0) combine(m, ratio, incident, -sum(m, product(m, ratio, cosine), rounded(m, sqrt(k))), normal, out);
}

/* Of the columns in the set `columns`, from row `row` down. */
static double determinant(Maths *m, const WgslScalar *matrix, unsigned columns, uint32_t row) {
    if (!columns) return 1;
    double total = 0, sign = 1;
    for (uint32_t column = 0; column < m->width; column++) {
        if (!(columns >> column & 1)) continue;
        double minor = determinant(m, matrix, columns & ~(1u << column), row + 1);
        total = sum(m, total, sign * product(m, matrix[column * m->width + row].f, minor));
        sign = -sign;
    }
    return total;
}

static void transpose(const WgslType *type, const WgslScalar *matrix, WgslScalar *out) {
    uint32_t rows = type->element->count;
    for (uint32_t i = 0; i < type->scalar_count; i++) out[i % rows * type->count + i / rows] = matrix[i];
}

static void split(const Maths *m, WgslBuiltinFunction function, const WgslScalar *v, WgslScalar *out) {
    for (uint32_t i = 0; i < m->width; i++) {
        int exponent = 0;
        out[i].f = function == WGSL_FN_frexp ? frexp(v[i].f, &exponent) : v[i].f - trunc(v[i].f);
        out[m->width + i] = function == WGSL_FN_frexp ? (WgslScalar){.i = exponent} : (WgslScalar){.f = trunc(v[i].f)};
    }
}

static uint32_t count_true(const Maths *m, const WgslScalar *v) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->width; i++) count += (uint32_t)v[i].u;
    return count;
}

static void apply_to_components(Maths *m, const WgslExpr *call, const WgslScalar *const *args, WgslScalar *out) {
    for (uint32_t i = 0; i < m->width; i++) {
        WgslScalar operands[3] = {0};
        for (uint32_t k = 0; k < call->arg_count; k++) operands[k] = args[k][call->args[k]->type->count > 1 ? i : 0];
        out[i] = component_function(m, call->op, operands[0], operands[1], operands[2]);
    }
}

static void apply_function(Maths *m, const WgslExpr *call, const WgslScalar *const *args, WgslScalar *out) {
    switch (call->op) {
    case WGSL_FN_all: out->u = count_true(m, args[0]) == m->width; break;
    case WGSL_FN_any: out->u = count_true(m, args[0]) > 0; break;
    case WGSL_FN_cross: cross(m, args[0], args[1], out); break;
    case WGSL_FN_determinant: out->f = determinant(m, args[0], (1u << m->width) - 1, 0); break;
    case WGSL_FN_distance: out->f = distance(m, args[0], args[1]); break;
    case WGSL_FN_dot: *out = dot(m, args[0], args[1]); break;
    case WGSL_FN_faceForward: combine(m, dot(m, args[1], args[2]).f < 0 ? 1 : -1, args[0], 0, wgsl_zeros, out); break;
    case WGSL_FN_frexp:
    case WGSL_FN_modf: split(m, call->op, args[0], out); break;
    case WGSL_FN_length: out->f = length(m, args[0]); break;
    case WGSL_FN_normalize: normalize(m, args[0], out); break;
    case WGSL_FN_reflect: combine(m, 1, args[0], product(m, -2, dot(m, args[0], args[1]).f), args[1], out); break;
    case WGSL_FN_refract: refract(m, args[0], args[1], args[2]->f, out); break;
    case WGSL_FN_transpose: transpose(call->args[0]->type, args[0], out); break;
    default: apply_to_components(m, call, args, out); break;
    }
}

void wgsl_evaluate_builtin(Evaluator *ev, const WgslExpr *call, const WgslScalar *const *args, WgslScalar *out) {
    const WgslType *first = call->args[0]->type;
    Maths maths = {first->scalar, first->count, true, ev->is_wgpu};
    if (wgsl_is_bit_builtin(call->op))
        maths.is_finite = wgsl_evaluate_bit_builtin(call, args, out);
    else
        apply_function(&maths, call, args, out);
    if (maths.is_finite) return;
    const char *of = call->arg_count == 1 && first->count == 1
                         ? wgsl_scalar_text(&ev->job->arena, first->scalar, *args[0])
                         : "these arguments";
    evaluation_fails(ev, call->span, "%s of %s has no value that %s can hold", wgsl_function_name(call->op), of,
                     call->op == WGSL_FN_pack2x16float || call->op == WGSL_FN_quantizeToF16
                         ? "f16"
                         : wgsl_scalar_name(call->type->scalar));
}

/* Power series in wide numbers. Of the C library this uses only what IEEE 754 defines exactly. */
#include "base/elementary.h"

#include "base/wide.h"

#include <math.h>

static const Wide one = {1, 0};
static const Wide ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double half_pi_tail = -0x1.f1976b7ed8fbcp-110;

/* Below this, an odd function whose slope at 0 is 1 rounds to its argument. */
static const double tiny = 0x1p-28;

static Wide scaled(Wide x, int exponent) { return (Wide){ldexp(x.high, exponent), ldexp(x.low, exponent)}; }
static Wide square(Wide x) { return wide_multiply(x, x); }
static bool is_negligible(Wide term, Wide sum) { return fabs(term.high) <= fabs(sum.high) * 0x1p-80; }

/* first + first * ratio * n! / (n + step)! + first * ratio^2 * n! / (n + 2 * step)! + ..., for a step of 1 or 2. */
static Wide factorial_series(Wide first, Wide ratio, int n, int step) {
    Wide sum = first;
    for (Wide term = first; !is_negligible(term, sum);) {
        n += step;
        term = wide_divide(wide_multiply(term, ratio), wide(step == 2 ? n * (n - 1) : n));
        sum = wide_add(sum, term);
    }
    return sum;
}

/* x + x * ratio / 3 + x * ratio^2 / 5 + ..., for a ratio well below 1. */
static Wide odd_series(Wide x, Wide ratio) {
    Wide sum = x;
    for (int n = 3; !is_negligible(x, sum); n += 2) {
        x = wide_multiply(x, ratio);
        sum = wide_add(sum, wide_divide(x, wide(n)));
    }
    return sum;
}

/* e^x / 2^*exponent, for |x| up to a few thousand. */
static Wide exp_fraction(Wide x, int *exponent) {
    *exponent = (int)floor(x.high / ln2.high + 0.5);
    return factorial_series(one, wide_subtract(x, wide_multiply(ln2, wide(*exponent))), 0, 1);
}

/* 2^shift * e^(x * y) */
static double exp_of_product(Wide x, double y, int shift) {
    double estimate = x.high * y;
    if (estimate == 0) return ldexp(1, shift);
    if (fabs(estimate) > 800) return estimate > 0 ? INFINITY : 0;
    int exponent;
    Wide fraction = exp_fraction(wide_multiply(x, wide(y)), &exponent);
    return ldexp(fraction.high, exponent + shift);
}

static Wide wide_exp(double x) {
    int exponent;
    Wide fraction = exp_fraction(wide(x), &exponent);
    return scaled(fraction, exponent);
}

static Wide wide_log(Wide x) {
    int exponent;
    if (frexp(x.high, &exponent) < 0.75) exponent--;
    Wide near_one = scaled(x, -exponent);
    Wide z = wide_divide(wide_subtract(near_one, one), wide_add(near_one, one));
    return wide_add(scaled(odd_series(z, square(z)), 1), wide_multiply(ln2, wide(exponent)));
}

static double log_outside_domain(double x) { return x == 0 ? -INFINITY : NAN; }

double portable_exp(double x) { return exp_of_product(one, x, 0); }
double portable_exp2(double x) { return exp_of_product(ln2, x, 0); }
double portable_log(double x) { return x > 0 ? wide_log(wide(x)).high : log_outside_domain(x); }
double portable_log2(double x) { return x > 0 ? wide_divide(wide_log(wide(x)), ln2).high : log_outside_domain(x); }

double portable_pow(double x, double y) {
    if (x > 0) return exp_of_product(wide_log(wide(x)), y, 0);
    return x == 0 && y > 0 ? 0 : NAN;
}

/* sin(x + quarter_turns * pi / 2) */
static Wide turned_sine(double x, unsigned quarter_turns) {
    if (fabs(x) > 0x1p45) x = fmod(x, 4 * half_pi.high);
    double turns = floor(x / half_pi.high + 0.5);
    Wide rest = wide_subtract(wide(x), wide_multiply(wide(turns), wide(half_pi.high)));
    rest = wide_subtract(rest, wide_multiply(wide(turns), (Wide){half_pi.low, half_pi_tail}));
    quarter_turns += (unsigned)(int64_t)turns;
    Wide ratio = wide_negate(square(rest));
    Wide result = quarter_turns & 1 ? factorial_series(one, ratio, 0, 2) : factorial_series(rest, ratio, 1, 2);
    return quarter_turns & 2 ? wide_negate(result) : result;
}

double portable_sin(double x) { return fabs(x) < tiny ? x : turned_sine(x, 0).high; }
double portable_cos(double x) { return turned_sine(x, 1).high; }
double portable_tan(double x) { return fabs(x) < tiny ? x : wide_divide(turned_sine(x, 0), turned_sine(x, 1)).high; }

/* The angle of (x, y), for y >= 0 and magnitudes up to 1. */
static Wide angle(Wide y, Wide x) {
    if (x.high < 0) return wide_subtract(scaled(half_pi, 1), angle(y, wide_negate(x)));
    if (y.high == 0) return y;
    if (y.high > x.high) return wide_subtract(half_pi, angle(x, y));
    Wide tangent = wide_divide(y, x);
    for (int halvings = 0; halvings < 2; halvings++)
        tangent = wide_divide(tangent, wide_add(one, wide_sqrt(wide_add(one, square(tangent)))));
    return scaled(odd_series(tangent, wide_negate(square(tangent))), 2);
}

static Wide other_leg(double x) { return wide_sqrt(wide_subtract(one, square(wide(x)))); }

double portable_asin(double x) {
    if (fabs(x) < tiny) return x;
    return fabs(x) > 1 ? NAN : copysign(angle(wide(fabs(x)), other_leg(x)).high, x);
}

double portable_acos(double x) { return fabs(x) > 1 ? NAN : angle(other_leg(x), wide(x)).high; }
double portable_atan(double x) { return portable_atan2(x, 1); }

double portable_atan2(double y, double x) {
    if (fabs(y) < x * tiny) return y / x;
    int exponent;
    (void)frexp(MAX(fabs(x), fabs(y)), &exponent);
    return copysign(angle(wide(ldexp(fabs(y), -exponent)), wide(ldexp(x, -exponent))).high, y);
}

/* (e^x + sign * e^-x) / 2, for x up to 40; beyond that, e^-x no longer counts. */
static Wide hyperbolic(double x, double sign) {
    Wide power = wide_exp(x);
    return scaled(wide_add(power, wide_divide(wide(sign), power)), -1);
}

double portable_sinh(double x) {
    if (fabs(x) > 1) return copysign(fabs(x) > 40 ? exp_of_product(one, fabs(x), -1) : hyperbolic(x, -1).high, x);
    return fabs(x) < tiny ? x : factorial_series(wide(x), square(wide(x)), 1, 2).high;
}

double portable_cosh(double x) { return fabs(x) > 40 ? exp_of_product(one, fabs(x), -1) : hyperbolic(x, 1).high; }

double portable_tanh(double x) {
    if (fabs(x) < tiny) return x;
    return fabs(x) > 40 ? copysign(1, x) : wide_divide(hyperbolic(x, -1), hyperbolic(x, 1)).high;
}

/* log(x + sqrt(x^2 + sign)) */
static double area(double x, double sign) {
    if (x > 0x1p60) return wide_add(wide_log(wide(x)), ln2).high;
    return wide_log(wide_add(wide(x), wide_sqrt(wide_add(square(wide(x)), wide(sign))))).high;
}

double portable_asinh(double x) { return fabs(x) < tiny ? x : copysign(area(fabs(x), 1), x); }
double portable_acosh(double x) { return x < 1 ? NAN : area(x, -1); }

double portable_atanh(double x) {
    if (fabs(x) < tiny) return x;
    if (fabs(x) >= 1) return fabs(x) == 1 ? copysign(INFINITY, x) : NAN;
    return wide_log(wide_divide(wide_add(one, wide(x)), wide_subtract(one, wide(x)))).high / 2;
}

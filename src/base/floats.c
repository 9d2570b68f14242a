#include "base/floats.h"

#include <math.h>

enum { F16_SIGN = 0x8000, F16_INFINITY = 0x7C00, F16_QUIET_NAN = 0x7E00, F16_FRACTION_BITS = 10, F16_BIAS = 15 };

uint16_t f16_bits(double x) {
    if (isnan(x)) return F16_QUIET_NAN;
    unsigned sign = signbit(x) ? F16_SIGN : 0;
    double magnitude = fabs(x);
    if (magnitude >= 65520) return (uint16_t)(sign | F16_INFINITY);
    int exponent = magnitude < 0x1p-14 ? 1 - F16_BIAS : ilogb(magnitude);
    /* The leading one adds to the exponent field, and so does a carry out of the fraction. */
    unsigned significand = (unsigned)nearbyint(ldexp(magnitude, F16_FRACTION_BITS - exponent));
    return (uint16_t)(sign | (((unsigned)(exponent + F16_BIAS - 1) << F16_FRACTION_BITS) + significand));
}

double f16_from_bits(uint16_t bits) {
    int exponent = (bits & F16_INFINITY) >> F16_FRACTION_BITS, fraction = bits & ((1 << F16_FRACTION_BITS) - 1);
    int significand = exponent ? fraction | 1 << F16_FRACTION_BITS : fraction;
    double magnitude = ldexp(significand, MAX(exponent, 1) - F16_BIAS - F16_FRACTION_BITS);
    if ((bits & F16_INFINITY) == F16_INFINITY) magnitude = fraction ? NAN : INFINITY;
    return bits & F16_SIGN ? -magnitude : magnitude;
}

uint64_t float_bits(double x, unsigned width) {
    if (width == 16) return f16_bits(x);
    if (isnan(x)) return width == 32 ? 0x7FC00000u : 0x7FF8000000000000u;
    return width == 32 ? f32_bits((float)x) : f64_bits(x);
}

double float_from_bits(uint64_t bits, unsigned width) {
    if (width == 16) return f16_from_bits((uint16_t)bits);
    return width == 32 ? f32_from_bits((uint32_t)bits) : f64_from_bits(bits);
}

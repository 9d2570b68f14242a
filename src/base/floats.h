/* IEEE 754 numbers as bits. */
#ifndef DXILC_BASE_FLOATS_H
#define DXILC_BASE_FLOATS_H

#include "base/common.h"

static inline uint32_t f32_bits(float x) {
    return (union {
               float f;
               uint32_t u;
           }){.f = x}
        .u;
}
static inline uint64_t f64_bits(double x) {
    return (union {
               double f;
               uint64_t u;
           }){.f = x}
        .u;
}
static inline float f32_from_bits(uint32_t bits) {
    return (union {
               uint32_t u;
               float f;
           }){.u = bits}
        .f;
}
static inline double f64_from_bits(uint64_t bits) {
    return (union {
               uint64_t u;
               double f;
           }){.u = bits}
        .f;
}

/* Rounds to nearest, ties to even, and overflows to infinity. */
uint16_t f16_bits(double x);
double f16_from_bits(uint16_t bits);

/* The same for a width of 16, 32 or 64. Every NaN becomes one quiet NaN, since hosts differ in the ones they make. */
uint64_t float_bits(double x, unsigned width);
double float_from_bits(uint64_t bits, unsigned width);

#endif

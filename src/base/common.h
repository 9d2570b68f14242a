/* The standard headers and small helpers that every file uses. */
#ifndef DXILC_BASE_COMMON_H
#define DXILC_BASE_COMMON_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define STAGE_BIT(stage) (1u << (stage)) /* for sets of stages, DXIL's or a language's */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* `alignment` is a power of two. */
static inline uint64_t align_up(uint64_t n, uint64_t alignment) { return (n + alignment - 1) & ~(alignment - 1); }

static inline bool is_power_of_two(uint64_t n) { return n && !(n & (n - 1)); }

/* The lowest `width` bits set, for a width of 0 to 64. */
static inline uint64_t low_bits(unsigned width) { return width >= 64 ? UINT64_MAX : ((uint64_t)1 << width) - 1; }

/* Reads the lowest `width` bits, 1 to 64, as a two's complement number. */
static inline int64_t sign_extend(uint64_t bits, unsigned width) {
    uint64_t sign = (uint64_t)1 << ((width - 1) & 63);
    return (int64_t)(((bits & low_bits(width)) ^ sign) - sign);
}

/* The number of bits that `n` needs: 0 for 0, 3 for 4 to 7. */
static inline unsigned bit_width(uint64_t n) {
#ifdef __GNUC__
    return n ? 64 - (unsigned)__builtin_clzll(n) : 0;
#else
    unsigned width = 0;
    for (; n; n >>= 1) width++;
    return width;
#endif
}

static inline unsigned count_ones(uint64_t n) {
    unsigned count = 0;
    for (; n; n &= n - 1) count++;
    return count;
}

/* The index of the lowest set bit; 64 for 0. */
static inline unsigned lowest_bit(uint64_t n) {
#ifdef __GNUC__
    return n ? (unsigned)__builtin_ctzll(n) : 64;
#else
    return bit_width(~n & (n - 1));
#endif
}

/* Folds `word` into `hash`. The high 32 bits of the result are the well-mixed ones. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    return (((hash << 23) | (hash >> 41)) ^ word) * 0x9E3779B97F4A7C15u;
}

#endif

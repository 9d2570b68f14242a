/* Operations between a value and a literal of its own type. */
#ifndef DXILC_LOWER_SCALAR_H
#define DXILC_LOWER_SCALAR_H

#include "ir/builder.h"

static inline unsigned width_of(const Builder *b, Value x) { return type_bits(ir_type_of(b->m, x)); }
static inline bool is_float(const Builder *b, Value x) { return type_is_float(ir_type_of(b->m, x)); }

static inline Value int_like(Builder *b, Value x, int64_t n) {
    return ir_const(b->m, ir_type_of(b->m, x), (uint64_t)n);
}

static inline Value float_like(Builder *b, Value x, double n) { return ir_float(b->m, ir_type_of(b->m, x), n); }

static inline Value int_op(Builder *b, Op op, Value x, int64_t n) { return ir_binary(b, op, x, int_like(b, x, n)); }
static inline Value float_op(Builder *b, Op op, Value x, double n) { return ir_binary(b, op, x, float_like(b, x, n)); }
static inline Value int_dx(Builder *b, DxOp op, Value x, int64_t n) { return ir_dx2(b, op, x, int_like(b, x, n)); }
static inline Value float_dx(Builder *b, DxOp op, Value x, double n) { return ir_dx2(b, op, x, float_like(b, x, n)); }

static inline Value int_test(Builder *b, Predicate predicate, Value x, int64_t n) {
    return ir_compare(b, predicate, x, int_like(b, x, n));
}

static inline Value float_test(Builder *b, Predicate predicate, Value x, double n) {
    return ir_compare(b, predicate, x, float_like(b, x, n));
}

#endif

/* The files behind maths.h. Each takes the operations of its kind. */
#ifndef DXILC_LOWER_MATHS_PARTS_H
#define DXILC_LOWER_MATHS_PARTS_H

#include "lower/maths.h"
#include "lower/scalar.h"

/* One component, from one of each argument. */
Value maths_component(Lower *l, MathsOp op, TypeId result, const Value *x);
Value maths_of_floats(Lower *l, MathsOp op, const Value *x);
Value maths_of_bits(Lower *l, MathsOp op, TypeId result, const Value *x);

/* Whole values. */
void maths_of_vectors(Lower *l, MathsOp op, const DataType *result, const Val *args, Value *out);
void maths_of_packing(Lower *l, MathsOp op, const DataType *result, const Val *args, Value *out);

/* DX_Sqrt or DX_Rsqrt of an f64. */
Value maths_root_of_double(Builder *b, DxOp op, Value x);

/* ir_dx1, or an error if DXIL has the operation for no such type. */
Value maths_call(Lower *l, DxOp op, Value x);

#endif

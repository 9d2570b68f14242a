/* Arithmetic on one constant scalar, by the rules of const-expressions. Where these return false, there is no result.
 */
#ifndef DXILC_WGSL_SCALARS_H
#define DXILC_WGSL_SCALARS_H

#include "wgsl/tree.h"
#include "wgsl/type_table.h"

/* Rounds the result of an operation, which must be finite afterwards. */
bool wgsl_round_float(double x, WgslScalarKind kind, WgslScalar *out);

/* Rounds a literal or converted value. It must lie within the type's range beforehand, or with `is_lax` afterwards. */
bool wgsl_fit_float(double x, WgslScalarKind kind, bool is_lax, WgslScalar *out);

/* The low bits that an integer type has, extended to 64. */
WgslScalar wgsl_wrap_integer(uint64_t bits, WgslScalarKind kind);
/* The number that the low bits encode. A float must be finite. */
bool wgsl_scalar_from_bits(uint64_t bits, WgslScalarKind kind, WgslScalar *out);

bool wgsl_convert_scalar(WgslScalar x, WgslScalarKind from, WgslScalarKind to, bool is_lax, WgslScalar *out);

/* `kind` is that of the first operand. A unary operator ignores `y`. An integer divisor is not zero, and a shift of a
 * concrete type is by less than its width. */
bool wgsl_apply_operator(WgslOperator op, WgslScalarKind kind, WgslScalar x, WgslScalar y, WgslScalar *out);

bool wgsl_is_less(WgslScalarKind kind, WgslScalar x, WgslScalar y);

/* For messages. */
const char *wgsl_scalar_text(Arena *arena, WgslScalarKind kind, WgslScalar x);

#endif

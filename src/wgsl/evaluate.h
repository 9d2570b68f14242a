/* The values of const- and override-expressions. */
#ifndef DXILC_WGSL_EVALUATE_H
#define DXILC_WGSL_EVALUATE_H

#include "wgsl/scalars.h"
#include "wgsl/wgsl.h"

typedef struct {
    Job *job;
    const WgslPipeline *pipeline; /* NULL at module creation */
    bool is_wgpu;
    bool is_quiet; /* the expression is one that && or || skips, so its faults are no errors */
    bool failed;   /* stays set until the caller clears it */
} Evaluator;

/* After a failure the value is zero. */
const WgslScalar *wgsl_evaluate(Evaluator *ev, const WgslExpr *expr);

/* `value`, of type `from`, as a `to` of the same shape. */
const WgslScalar *wgsl_convert_value(Evaluator *ev, Span span, const WgslScalar *value, const WgslType *from,
                                     const WgslType *to);

/* For an expression whose own value is not known yet: applies the rules on those of its operands that are. */
void wgsl_check_known_operands(Evaluator *ev, const WgslExpr *expr);

/* Enough for any scalar, vector or matrix. */
extern const WgslScalar wgsl_zeros[16];

static inline const WgslScalar *wgsl_or_zeros(const WgslScalar *value) { return value ? value : wgsl_zeros; }

/* The rest is shared by the evaluator's own files. */

enum { MOST_OPERANDS = 7 };

/* Reports an error unless one is pending or the evaluator is quiet, and returns whether it did. */
bool evaluation_fails(Evaluator *ev, Span span, const char *format, ...) PRINTF_LIKE(3);

/* `values` has NULL for an operand that is not known. */
void wgsl_check_operands(Evaluator *ev, const WgslExpr *expr, const WgslScalar *const *values);

void wgsl_evaluate_builtin(Evaluator *ev, const WgslExpr *call, const WgslScalar *const *args, WgslScalar *out);

/* The functions that count, move, pack and reinterpret bits. A float that is not finite makes the result false. */
bool wgsl_is_bit_builtin(WgslBuiltinFunction function);
bool wgsl_evaluate_bit_builtin(const WgslExpr *call, const WgslScalar *const *args, WgslScalar *out);

#endif

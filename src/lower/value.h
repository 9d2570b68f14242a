/* Composite values. They never change, so they share their scalars freely. */
#ifndef DXILC_LOWER_VALUE_H
#define DXILC_LOWER_VALUE_H

#include "lower/lower.h"

typedef struct Place Place;

/* A value is loose, a row of scalars, or lies in memory that nothing writes, or both. Scalars, vectors and matrices are
 * always loose. Two values whose types differ only in layout or signedness are interchangeable. */
typedef struct {
    const DataType *type;
    const Value *at;   /* a loose value's type->scalars scalars; else NULL */
    const Place *home; /* where it lies, or NULL */
} Val;

/* Larger values are copied, compared and zeroed in memory, by loops. */
enum { MAX_LOOSE_SCALARS = 64 };

/* A loose value, whose scalars the caller fills in through `*scalars`. */
static inline Val val_new(Lower *l, const DataType *type, Value **scalars) {
    lower_count_scalars(l, type->scalars);
    *scalars = NEW_UNINITIALISED(l->arena, Value, type->scalars);
    return (Val){type, *scalars, NULL};
}

static inline Val val_of(Lower *l, const DataType *type, const Value *scalars) { /* copies them */
    return (Val){type, COPY_ARRAY(l->arena, Value, scalars, type->scalars), NULL};
}

Val val_splat(Lower *l, const DataType *type, Value scalar); /* a scalar, vector or matrix */
Val val_zero(Lower *l, const DataType *type);

/* An array or struct from its parts; a vector or matrix from any values whose scalars add up. */
Val val_compose(Lower *l, const DataType *type, const Val *parts, uint32_t count);

Val val_part(Lower *l, Val whole, uint32_t index); /* a member, element, column or component */
Val val_element(Lower *l, Val whole, Value index); /* any integer; clamped as place_element does */
Val val_with_part(Lower *l, Val whole, const uint32_t *path, uint32_t depth, Val part);

/* Gives a home to a value whose arrays are too long to index by selects, so that no later use has to store it. */
Val val_keep(Lower *l, Val v);

bool val_is_literal(Lower *l, Val v); /* loose, and all constants */

/* The scalars of any value. One too large for that is an error. */
const Value *val_scalars(Lower *l, Val v);

/* `condition` is one i1, or a vector of as many as each value has. */
Val val_select(Lower *l, Val condition, Val if_true, Val if_false);

#endif

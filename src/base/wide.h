/* Numbers of about 104 bits, each the unrounded sum of two doubles (Dekker, 1971). They let maths built from IEEE
 * additions and multiplications round as the exact result would. Magnitudes must stay below 2^996. */
#ifndef DXILC_BASE_WIDE_H
#define DXILC_BASE_WIDE_H

#include "base/common.h"

typedef struct {
    double high, low; /* `high` is the whole, rounded */
} Wide;

static inline Wide wide(double x) { return (Wide){x, 0}; }
static inline Wide wide_negate(Wide a) { return (Wide){-a.high, -a.low}; }

Wide wide_add(Wide a, Wide b);
Wide wide_multiply(Wide a, Wide b);
Wide wide_divide(Wide a, Wide b);
Wide wide_sqrt(Wide a);

static inline Wide wide_subtract(Wide a, Wide b) { return wide_add(a, wide_negate(b)); }

#endif

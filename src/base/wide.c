#include "base/wide.h"

#include <math.h>

static Wide exact_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return (Wide){sum, (a - (sum - b_part)) + (b - b_part)};
}

/* Halves of 26 bits, whose products are exact. */
static Wide split(double x) {
    double spread = x * 134217729.0, high = spread - (spread - x);
    return (Wide){high, x - high};
}

static Wide exact_product(double a, double b) {
    Wide x = split(a), y = split(b);
    double product = a * b;
    return (Wide){product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

Wide wide_add(Wide a, Wide b) {
    Wide high = exact_sum(a.high, b.high), low = exact_sum(a.low, b.low);
    Wide sum = exact_sum(high.high, high.low + low.high);
    return exact_sum(sum.high, sum.low + low.low);
}

Wide wide_multiply(Wide a, Wide b) {
    Wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

Wide wide_divide(Wide a, Wide b) {
    double estimate = a.high / b.high;
    Wide rest = wide_subtract(a, wide_multiply(b, wide(estimate)));
    return exact_sum(estimate, rest.high / b.high);
}

Wide wide_sqrt(Wide a) {
    if (a.high == 0) return a;
    double estimate = sqrt(a.high);
    Wide rest = wide_subtract(a, exact_product(estimate, estimate));
    return exact_sum(estimate, rest.high / (2 * estimate));
}

/* Numeric literals, read without the C library so that no locale or host changes their value. */
#include "base/wide.h"
#include "wgsl/lexer.h"
#include "wgsl/scalars.h"

#include <math.h>

/* A literal's value is (digits + tail / tail_scale) * 10^exponent, or in hexadecimal that * 2^exponent. */
typedef struct {
    uint32_t base;
    uint64_t digits;
    double tail, tail_scale; /* further digits, which `digits` has no room for */
    bool has_nonzero_tail;
    int64_t exponent;
    bool has_point, has_exponent;
} Number;

static uint32_t digit_value(uint8_t c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20u) - 'a' + 10 : UINT32_MAX;
}

static void add_tail_digit(Number *n, uint32_t digit) {
    n->has_nonzero_tail |= digit != 0;
    if (n->tail_scale > 1e13) return;
    n->tail = n->tail * n->base + digit;
    n->tail_scale *= n->base;
}

static const uint8_t *read_digits(Number *n, const uint8_t *at) {
    int step = n->base == 16 ? 4 : 1;
    for (uint32_t digit; (digit = digit_value(*at)) < n->base; at++) {
        if (n->digits >> 59 == 0 || (n->tail_scale == 1 && n->digits <= (UINT64_MAX - digit) / n->base)) {
            n->digits = n->digits * n->base + digit;
            if (n->has_point) n->exponent -= step;
        } else {
            add_tail_digit(n, digit);
            if (!n->has_point) n->exponent += step;
        }
    }
    return at;
}

static const uint8_t *read_exponent(Number *n, const uint8_t *start) {
    const uint8_t *at = start + 1 + (start[1] == '+' || start[1] == '-');
    if (digit_value(*at) > 9) return start;
    int64_t exponent = 0;
    for (; digit_value(*at) <= 9; at++) exponent = MIN(exponent * 10 + (*at - '0'), INT32_MAX);
    n->exponent += start[1] == '-' ? -exponent : exponent;
    n->has_exponent = true;
    return at;
}

static Wide exact_digits(const Number *n) {
    Wide whole = wide_add(wide((double)(n->digits >> 32) * 0x1p32), wide((uint32_t)n->digits));
    return n->tail == 0 ? whole : wide_add(whole, wide_divide(wide(n->tail), wide(n->tail_scale)));
}

static Wide power_of_five(uint32_t exponent) {
    Wide power = wide(1);
    for (Wide factor = wide(5);; factor = wide_multiply(factor, factor)) {
        if (exponent & 1) power = wide_multiply(power, factor);
        if (!(exponent >>= 1)) return power;
    }
}

static double decimal_value(const Number *n) {
    static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                          1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (!n->digits || n->exponent < -350) return 0;
    if (n->exponent > 310) return INFINITY;
    uint32_t magnitude = (uint32_t)(n->exponent < 0 ? -n->exponent : n->exponent);
    if (n->digits >> 53 == 0 && magnitude < COUNT(exact_powers))
        return n->exponent < 0 ? (double)n->digits / exact_powers[magnitude]
                               : (double)n->digits * exact_powers[magnitude];
    Wide digits = exact_digits(n), power = power_of_five(magnitude);
    return ldexp((n->exponent < 0 ? wide_divide(digits, power) : wide_multiply(digits, power)).high, (int)n->exponent);
}

static double hexadecimal_value(const Number *n, bool *is_exact) {
    Wide digits = exact_digits(n);
    int exponent = (int)MAX(MIN(n->exponent, 4000), -4000);
    double value = ldexp(digits.high, exponent);
    *is_exact = digits.low == 0 && !n->has_nonzero_tail && ldexp(value, -exponent) == digits.high;
    return value;
}

/* These return what is wrong with the literal, or NULL. */

static const char *finish_float(const Lexer *lexer, const Number *n, Token *token) {
    bool is_exact = true;
    double exact = n->base == 16 ? hexadecimal_value(n, &is_exact) : decimal_value(n);
    if (!wgsl_fit_float(exact, token->scalar_kind, lexer->is_wgpu, &token->value)) return "is too large for";
    bool must_be_exact = n->base == 16 && token->scalar_kind != WGSL_ABSTRACT_FLOAT;
    return must_be_exact && (!is_exact || token->value.f != exact) ? "cannot be held exactly by" : NULL;
}

static const char *finish_integer(const Number *n, Token *token) {
    unsigned bits = wgsl_bit_width(token->scalar_kind) - wgsl_is_signed_integer(token->scalar_kind);
    token->value.u = n->digits;
    return n->exponent || n->digits > low_bits(bits) ? "is too large for" : NULL;
}

static const uint8_t *read_suffix(const Lexer *lexer, const Number *n, const uint8_t *at, uint8_t *kind) {
    bool is_float = n->has_point || n->has_exponent, is_long = lexer->is_wgpu && *at == 'l';
    uint8_t letter = at[is_long];
    if (!is_float && letter == 'i')
        *kind = is_long ? WGSL_I64 : WGSL_I32;
    else if (!is_float && letter == 'u')
        *kind = is_long ? WGSL_U64 : WGSL_U32;
    else if (letter == 'f' && (n->base == 10 || n->has_exponent))
        *kind = is_long ? WGSL_F64 : WGSL_F32;
    else if (*at == 'h' && (n->base == 10 || n->has_exponent))
        *kind = WGSL_F16;
    else {
        *kind = is_float ? WGSL_ABSTRACT_FLOAT : WGSL_ABSTRACT_INT;
        return at;
    }
    return at + is_long + 1;
}

static bool starts_hexadecimal(const uint8_t *text) {
    return text[0] == '0' && (text[1] | 0x20) == 'x' && digit_value(text[2 + (text[2] == '.')]) < 16;
}

static bool continues_word(uint8_t c) {
    return digit_value(c) < 10 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

const uint8_t *wgsl_lex_number(const Lexer *lexer, const uint8_t *text, Token *token) {
    Number n = {.base = starts_hexadecimal(text) ? 16 : 10, .tail_scale = 1};
    const uint8_t *at = read_digits(&n, n.base == 16 ? text + 2 : text);
    if (*at == '.') {
        n.has_point = true;
        at = read_digits(&n, at + 1);
    }
    if ((*at | 0x20) == (n.base == 16 ? 'p' : 'e')) at = read_exponent(&n, at);
    at = read_suffix(lexer, &n, at, &token->scalar_kind);

    const char *fault = wgsl_is_float(token->scalar_kind) ? finish_float(lexer, &n, token) : finish_integer(&n, token);
    bool has_leading_zero = text[0] == '0' && digit_value(text[1]) < 10 && !n.has_point && !n.has_exponent;
    token->kind = TOKEN_NUMBER;
    if (!fault && !has_leading_zero && !continues_word(*at)) return at;

    const uint8_t *end = at;
    while (continues_word(*end)) end++;
    Span span = {(uint32_t)(text - lexer->text), (uint32_t)(end - lexer->text)};
    if (end > at)
        diag_error(lexer->job, span, "this number has an ending that WGSL lacks; its suffixes are i, u, f and h");
    else if (has_leading_zero)
        diag_error(lexer->job, span, "a whole number must not start with 0");
    else
        diag_error(lexer->job, span, "this number %s %s", fault, wgsl_scalar_name(token->scalar_kind));
    token->kind = TOKEN_ERROR;
    return end;
}

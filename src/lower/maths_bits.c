/* Counting bits, bit fields, and integer arithmetic that looks past the width. */
#include "lower/maths_parts.h"

/* An i32: the zeros that a search passes, which is the width where it finds nothing and DXIL gives -1. */
static Value bits_passed(Builder *b, DxOp search, Value x) {
    return int_dx(b, DX_UMin, ir_dx1(b, search, x), width_of(b, x));
}

/* DXIL counts from the top. */
static Value highest_bit(Builder *b, Value x, bool is_signed) {
    Value passed = bits_passed(b, is_signed ? DX_FirstbitSHi : DX_FirstbitHi, x);
    return ir_sub(b, ir_i32(b->m, width_of(b, x) - 1), passed);
}

/* Sixteen bits are counted as 32, which every driver can do. */
static Value count_bits(Lower *l, MathsOp op, Value x) {
    Builder *b = l->b;
    unsigned width = width_of(b, x);
    if (width < 32) x = lower_resize(l, x, TY_I32, op == MATHS_SHIGHEST_BIT);
    switch (op) {
    case MATHS_COUNT_ONES: return ir_dx1(b, DX_Countbits, x);
    case MATHS_LEADING_ZEROS: return int_op(b, OP_SUB, bits_passed(b, DX_FirstbitHi, x), width_of(b, x) - width);
    case MATHS_TRAILING_ZEROS: return int_dx(b, DX_UMin, ir_dx1(b, DX_FirstbitLo, x), width);
    case MATHS_LOWEST_BIT: return ir_dx1(b, DX_FirstbitLo, x);
    default: return highest_bit(b, x, op == MATHS_SHIGHEST_BIT);
    }
}

/* Within the value, and of its type. DXIL reads a count of 32 as 0, so a field that is the whole value is set apart. */
typedef struct {
    Value offset, count, is_whole;
} Field;

static Field clamped_field(Lower *l, Value x, Value offset, Value count) {
    Builder *b = l->b;
    unsigned width = width_of(b, x);
    offset = int_dx(b, DX_UMin, lower_resize(l, offset, TY_I32, false), width);
    count = lower_resize(l, count, TY_I32, false);
    count = ir_dx2(b, DX_UMin, count, ir_sub(b, ir_i32(l->m, width), offset));
    Field field = {.is_whole = int_test(b, ICMP_EQ, count, width)};
    field.offset = lower_resize(l, offset, ir_type_of(l->m, x), false);
    field.count = lower_resize(l, count, ir_type_of(l->m, x), false);
    return field;
}

static Value shift_within(Builder *b, Op op, Value x, Value count) {
    return ir_binary(b, op, x, int_op(b, OP_AND, count, width_of(b, x) - 1));
}

static Value extract_field(Builder *b, Value x, Field field, bool is_signed) {
    if (width_of(b, x) == 32)
        return ir_select(b, field.is_whole, x, ir_dx3(b, is_signed ? DX_Ibfe : DX_Ubfe, field.count, field.offset, x));
    Value spare = ir_sub(b, int_like(b, x, width_of(b, x)), field.count);
    Value at_top = shift_within(b, OP_SHL, x, ir_sub(b, spare, field.offset));
    Value extracted = shift_within(b, is_signed ? OP_ASHR : OP_LSHR, at_top, spare);
    Value is_empty = int_test(b, ICMP_EQ, field.count, 0);
    return ir_select(b, is_empty, int_like(b, x, 0), extracted);
}

static Value insert_field(Builder *b, Value x, Value bits, Field field) {
    if (width_of(b, x) == 32)
        return ir_select(b, field.is_whole, bits, IR_DX(b, DX_Bfi, TY_I32, field.count, field.offset, bits, x));
    Value ones = int_op(b, OP_SUB, shift_within(b, OP_SHL, int_like(b, x, 1), field.count), 1);
    Value mask = shift_within(b, OP_SHL, ones, field.offset);
    Value changes = ir_and(b, mask, ir_xor(b, x, shift_within(b, OP_SHL, bits, field.offset)));
    return ir_select(b, field.is_whole, bits, ir_xor(b, x, changes));
}

/* Long multiplication in half-width digits, which needs no wider type. */
static Value high_product(Builder *b, Value x, Value y, bool is_signed) {
    unsigned half = width_of(b, x) / 2;
    int64_t digit = (int64_t)low_bits(half);
    Value x_low = int_op(b, OP_AND, x, digit), x_high = int_op(b, OP_LSHR, x, half);
    Value y_low = int_op(b, OP_AND, y, digit), y_high = int_op(b, OP_LSHR, y, half);
    Value first = ir_dx3(b, DX_UMad, x_high, y_low, int_op(b, OP_LSHR, ir_mul(b, x_low, y_low), half));
    Value second = ir_dx3(b, DX_UMad, x_low, y_high, int_op(b, OP_AND, first, digit));
    Value high = ir_dx3(b, DX_UMad, x_high, y_high, int_op(b, OP_LSHR, first, half));
    high = ir_add(b, high, int_op(b, OP_LSHR, second, half));
    if (!is_signed) return high;
    high = ir_sub(b, high, ir_and(b, y, int_op(b, OP_ASHR, x, 2 * half - 1)));
    return ir_sub(b, high, ir_and(b, x, int_op(b, OP_ASHR, y, 2 * half - 1)));
}

/* `x` is first clamped to the room that `y` leaves. */
static Value saturated_sum(Builder *b, Value x, Value y, bool is_signed) {
    if (!is_signed) return ir_add(b, ir_dx2(b, DX_UMin, x, ir_not(b, y)), y);
    int64_t highest = (int64_t)low_bits(width_of(b, x) - 1);
    Value gain = int_dx(b, DX_IMax, y, 0), loss = int_dx(b, DX_IMin, y, 0);
    x = ir_dx2(b, DX_IMin, x, ir_sub(b, int_like(b, x, highest), gain));
    x = ir_dx2(b, DX_IMax, x, ir_sub(b, int_like(b, x, ~highest), loss));
    return ir_add(b, x, y);
}

Value maths_of_bits(Lower *l, MathsOp op, TypeId result, const Value *x) {
    if (op >= MATHS_SADD_SATURATED) return saturated_sum(l->b, x[0], x[1], op == MATHS_SADD_SATURATED);
    if (op >= MATHS_SMUL_HIGH) return high_product(l->b, x[0], x[1], op == MATHS_SMUL_HIGH);
    if (op == MATHS_INSERT_BITS) return insert_field(l->b, x[0], x[1], clamped_field(l, x[0], x[2], x[3]));
    if (op == MATHS_SEXTRACT_BITS || op == MATHS_UEXTRACT_BITS)
        return extract_field(l->b, x[0], clamped_field(l, x[0], x[1], x[2]), op == MATHS_SEXTRACT_BITS);
    return lower_resize(l, count_bits(l, op, x[0]), result, true);
}

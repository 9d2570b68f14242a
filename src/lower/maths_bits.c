/* Counting bits, and bit fields. */
#include "lower/maths_parts.h"

/* An i32: the zeros that a search passes, which is the width where it finds nothing and DXIL gives -1. */
static Value bits_passed(Builder *b, DxOp search, Value x) {
    return int_dx(b, DX_UMin, ir_dx1(b, search, x), width_of(b, x));
}

/* DXIL counts from the top. */
static Value highest_bit(Lower *l, Value x, bool is_signed) {
    if (width_of(l->b, x) < 32) x = lower_resize(l, x, TY_I32, is_signed);
    Value passed = bits_passed(l->b, is_signed ? DX_FirstbitSHi : DX_FirstbitHi, x);
    return ir_sub(l->b, ir_i32(l->m, width_of(l->b, x) - 1), passed);
}

static Value count_bits(Lower *l, MathsOp op, Value x) {
    switch (op) {
    case MATHS_COUNT_ONES: return ir_dx1(l->b, DX_Countbits, x);
    case MATHS_LEADING_ZEROS: return bits_passed(l->b, DX_FirstbitHi, x);
    case MATHS_TRAILING_ZEROS: return bits_passed(l->b, DX_FirstbitLo, x);
    case MATHS_LOWEST_BIT: return ir_dx1(l->b, DX_FirstbitLo, x);
    default: return highest_bit(l, x, op == MATHS_SHIGHEST_BIT);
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

Value maths_of_bits(Lower *l, MathsOp op, TypeId result, const Value *x) {
    if (op == MATHS_INSERT_BITS) return insert_field(l->b, x[0], x[1], clamped_field(l, x[0], x[2], x[3]));
    if (op == MATHS_SEXTRACT_BITS || op == MATHS_UEXTRACT_BITS)
        return extract_field(l->b, x[0], clamped_field(l, x[0], x[1], x[2]), op == MATHS_SEXTRACT_BITS);
    return lower_resize(l, count_bits(l, op, x[0]), result, true);
}

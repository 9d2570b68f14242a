/* Geometry and linear algebra. */
#include "lower/maths_parts.h"

/* Some scalars, `step` apart: a vector, or a row of a matrix. */
typedef struct {
    const Value *at;
    uint32_t step;
} Line;

static Value dot(Builder *b, Line x, Line y, uint32_t count) {
    TypeId type = ir_type_of(b->m, x.at[0]);
    if (count > 1 && (type == TY_F32 || type == TY_F16)) {
        Value operands[8];
        for (uint32_t i = 0; i < count; i++) {
            operands[i] = x.at[i * x.step];
            operands[count + i] = y.at[i * y.step];
        }
        return ir_dx(b, (DxOp)(DX_Dot2 + count - 2), type, operands, 2 * count);
    }
    Value sum = ir_binary(b, type_is_float(type) ? OP_FMUL : OP_MUL, x.at[0], y.at[0]);
    for (uint32_t i = 1; i < count; i++)
        sum = ir_dx3(b, type_is_float(type) ? DX_FMad : DX_IMad, x.at[i * x.step], y.at[i * y.step], sum);
    return sum;
}

static Value dot_of(Builder *b, const Value *x, const Value *y, uint32_t count) {
    return dot(b, (Line){x, 1}, (Line){y, 1}, count);
}

static Value length_of(Lower *l, const Value *x, uint32_t count) {
    return count == 1 ? ir_dx1(l->b, DX_FAbs, x[0]) : maths_call(l, DX_Sqrt, dot_of(l->b, x, x, count));
}

static Value distance_between(Lower *l, const Value *x, const Value *y, uint32_t count) {
    Value difference[4] = {0};
    for (uint32_t i = 0; i < count; i++) difference[i] = ir_fsub(l->b, x[i], y[i]);
    return length_of(l, difference, count);
}

static void normalise(Lower *l, const Value *x, uint32_t count, Value *out) {
    Value scale = maths_call(l, DX_Rsqrt, dot_of(l->b, x, x, count));
    for (uint32_t i = 0; i < count; i++) out[i] = ir_fmul(l->b, x[i], scale);
}

/* p * q - r * s */
static Value difference_of_products(Builder *b, Value p, Value q, Value r, Value s) {
    Value first = ir_fmul(b, p, q);
    return ir_fsub(b, first, ir_fmul(b, r, s));
}

static void cross(Builder *b, const Value *x, const Value *y, Value *out) {
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        out[i] = difference_of_products(b, x[j], y[k], x[k], y[j]);
    }
}

static void reflect(Builder *b, const Value *incident, const Value *normal, uint32_t count, Value *out) {
    Value scale = float_op(b, OP_FMUL, dot_of(b, normal, incident, count), -2);
    for (uint32_t i = 0; i < count; i++) out[i] = ir_dx3(b, DX_FMad, scale, normal[i], incident[i]);
}

static void refract(Lower *l, const Value *incident, const Value *normal, Value ratio, uint32_t count, Value *out) {
    Builder *b = l->b;
    Value cosine = dot_of(b, normal, incident, count);
    TypeId type = ir_type_of(l->m, cosine);
    ratio = ir_cast(b, width_of(b, ratio) < type_bits(type) ? OP_FPEXT : OP_FPTRUNC, ratio, type);
    Value one = float_like(b, cosine, 1);
    Value sine_squared = ir_fsub(b, one, ir_fmul(b, cosine, cosine));
    Value k = ir_fsub(b, one, ir_fmul(b, ir_fmul(b, ratio, ratio), sine_squared));
    Value scale = ir_dx3(b, DX_FMad, ratio, cosine, maths_call(l, DX_Sqrt, k));
    Value reflects = float_test(b, FCMP_OLT, k, 0);
    for (uint32_t i = 0; i < count; i++) {
        Value bent = difference_of_products(b, ratio, incident[i], scale, normal[i]);
        out[i] = ir_select(b, reflects, ir_zero(l->m, type), bent);
    }
}

static void face_forward(Builder *b, const Val *args, uint32_t count, Value *out) {
    Value facing = float_test(b, FCMP_OLT, dot_of(b, args[1].at, args[2].at, count), 0);
    for (uint32_t i = 0; i < count; i++) out[i] = ir_select(b, facing, args[0].at[i], ir_negate(b, args[0].at[i]));
}

/* A vector on the left is one row, and on the right one column. */
static void multiply(Builder *b, Val x, Val y, Value *out) {
    uint32_t inner = x.type->count, rows = x.type->scalars / inner, columns = y.type->scalars / inner;
    for (uint32_t column = 0; column < columns; column++)
        for (uint32_t row = 0; row < rows; row++)
            *out++ = dot(b, (Line){x.at + row, rows}, (Line){y.at + column * inner, 1}, inner);
}

/* Of the last columns of a square matrix, and as many of its rows, which `rows` marks. The builder shares the minors.
 */
static Value determinant(Builder *b, const Value *matrix, uint32_t size, unsigned rows) {
    const Value *column = matrix + (size - count_ones(rows)) * size;
    if (is_power_of_two(rows)) return column[lowest_bit(rows)];
    Value sum = 0;
    bool subtract = false;
    for (uint32_t row = 0; row < size; row++) {
        if (!(rows >> row & 1)) continue;
        Value term = ir_fmul(b, column[row], determinant(b, matrix, size, rows & ~(1u << row)));
        sum = sum ? ir_binary(b, subtract ? OP_FSUB : OP_FADD, sum, term) : term;
        subtract = !subtract;
    }
    return sum;
}

/* The determinant without one column and one row. */
static Value minor_of(Builder *b, const Value *matrix, uint32_t size, uint32_t column, uint32_t row) {
    Value moved[16] = {0}; /* that column first, where `determinant` does not look */
    for (uint32_t i = size; i < size * size; i++) moved[i] = matrix[i < (column + 1) * size ? i - size : i];
    return determinant(b, moved, size, (unsigned)low_bits(size) & ~(1u << row));
}

static void invert(Builder *b, const Value *matrix, uint32_t size, Value *out) {
    Value whole = determinant(b, matrix, size, (unsigned)low_bits(size));
    Value scale = ir_fdiv(b, float_like(b, whole, 1), whole);
    Value negated = ir_negate(b, scale);
    for (uint32_t column = 0; column < size; column++)
        for (uint32_t row = 0; row < size; row++)
            *out++ = ir_fmul(b, minor_of(b, matrix, size, row, column), (row + column) % 2 ? negated : scale);
}

static Value reduce(Builder *b, Op op, const Value *x, uint32_t count) {
    Value result = x[0];
    for (uint32_t i = 1; i < count; i++) result = ir_binary(b, op, result, x[i]);
    return result;
}

void maths_of_vectors(Lower *l, MathsOp op, const DataType *result, const Val *args, Value *out) {
    Builder *b = l->b;
    const Value *x = args[0].at;
    uint32_t count = args[0].type->count;
    switch (op) {
    case MATHS_ALL: *out = reduce(b, OP_AND, x, count); break;
    case MATHS_ANY: *out = reduce(b, OP_OR, x, count); break;
    case MATHS_DOT: *out = dot_of(b, x, args[1].at, count); break;
    case MATHS_LENGTH: *out = length_of(l, x, count); break;
    case MATHS_DISTANCE: *out = distance_between(l, x, args[1].at, count); break;
    case MATHS_NORMALISE: normalise(l, x, count, out); break;
    case MATHS_CROSS: cross(b, x, args[1].at, out); break;
    case MATHS_REFLECT: reflect(b, x, args[1].at, count, out); break;
    case MATHS_REFRACT: refract(l, x, args[1].at, args[2].at[0], count, out); break;
    case MATHS_FACE_FORWARD: face_forward(b, args, count, out); break;
    case MATHS_PRODUCT: multiply(b, args[0], args[1], out); break;
    case MATHS_OUTER_PRODUCT:
        for (uint32_t i = 0; i < result->scalars; i++) out[i] = ir_fmul(b, x[i % count], args[1].at[i / count]);
        break;
    case MATHS_TRANSPOSE:
        for (uint32_t i = 0; i < result->scalars; i++) out[i] = x[i % count * result->count + i / count];
        break;
    case MATHS_INVERSE: invert(b, x, count, out); break;
    default: *out = determinant(b, x, count, (unsigned)low_bits(count));
    }
}

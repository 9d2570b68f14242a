/* Arithmetic that the maths library does, once its operands are checked. */
#include "lower/scalar.h"
#include "spirv/translator.h"

static const DataType *result_type(const Translator *t) { return t->in.type->data; }

static void give_maths(Translator *t, MathsOp op) {
    spirv_give(t, lower_maths(t->l, op, result_type(t), t->in.args, t->in.count));
}

void spirv_op_maths(Translator *t) {
    spirv_expect_types(t, t->in.detail != MATHS_QUANTISE_TO_F16 || result_type(t)->scalar == TY_F32);
    give_maths(t, t->in.detail);
}

void spirv_expect_derivatives(const Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_PIXEL) | GROUP_STAGES);
    const uint32_t *size = t->l->entry->threads;
    if (t->stage == STAGE_PIXEL) return;
    spirv_expect(t, size[1] * size[2] == 1 ? size[0] % 4 == 0 : size[0] % 2 == 0 && size[1] % 2 == 0,
                 "needs a workgroup that is made of whole quads");
}

void spirv_op_derivative(Translator *t) {
    spirv_expect_derivatives(t);
    give_maths(t, t->in.detail);
}

void spirv_op_compare(Translator *t) { spirv_give(t, lower_compare(t->l, t->in.detail, t->in.args[0], t->in.args[1])); }

void spirv_op_bitcast(Translator *t) {
    const DataType *from = t->in.args[0].type, *to = result_type(t);
    spirv_expect_types(t, from->scalar != TY_I1 && to->scalar != TY_I1 &&
                              from->count * type_bits(from->scalar) == to->count * type_bits(to->scalar));
    give_maths(t, MATHS_BITCAST);
}

/* The instruction says whether integers are signed, whatever their types say. */
static const DataType *with_sign(const DataType *type, bool is_signed) {
    if (data_is_float(type) || data_is_signed(type) == is_signed) return type;
    return data_vector((ComponentType)(is_signed ? type->component - 1 : type->component + 1), type->count);
}

void spirv_op_convert(Translator *t) {
    Val from = t->in.args[0];
    from.type = with_sign(from.type, t->in.detail);
    Val converted = lower_convert(t->l, from, with_sign(result_type(t), t->in.detail));
    converted.type = result_type(t);
    spirv_give(t, converted);
}

/* 0 where the driver may round as it likes. */
static DxOp rounding_of_result(const Translator *t) {
    static const uint8_t roundings[] = {[SpvFPRoundingModeRTE] = DX_Round_ne,
                                        [SpvFPRoundingModeRTZ] = DX_Round_z,
                                        [SpvFPRoundingModeRTP] = DX_Round_pi,
                                        [SpvFPRoundingModeRTN] = DX_Round_ni};
    Decorations decorations;
    spirv_read_decorations(t->module, t->in.id, &decorations, NULL, 0);
    if (!decorated(&decorations, DECOR_FPRoundingMode)) return t->modes.halves_round_to_even ? DX_Round_ne : 0;
    spirv_expect(t, decorations.values[DECOR_FPRoundingMode] < COUNT(roundings), "has an unknown rounding mode");
    return roundings[decorations.values[DECOR_FPRoundingMode]];
}

void spirv_op_convert_float(Translator *t) {
    Val from = t->in.args[0];
    DxOp rounding = result_type(t)->scalar == TY_F16 && from.type->scalar != TY_F16 ? rounding_of_result(t) : 0;
    if (!rounding) {
        spirv_give(t, lower_convert(t->l, from, result_type(t)));
        return;
    }
    Value *out;
    Val rounded = val_new(t->l, result_type(t), &out);
    for (uint32_t i = 0; i < from.type->count; i++) out[i] = lower_round_to_half(t->l, from.at[i], rounding);
    spirv_give(t, rounded);
}

static uint32_t rows_of(const DataType *type) { return type->kind == DATA_MATRIX ? type->element->count : type->count; }

static bool product_fits(const DataType *x, const DataType *y, const DataType *result, bool is_outer) {
    if (x->scalar != result->scalar || y->scalar != result->scalar) return false;
    if (is_outer) return x->count == rows_of(result) && y->count == result->count;
    if (x->kind != DATA_MATRIX) return x->count == rows_of(y) && y->count == result->count;
    return x->count == rows_of(y) && rows_of(x) == rows_of(result) &&
           (y->kind != DATA_MATRIX || y->count == result->count);
}

void spirv_op_product(Translator *t) {
    spirv_expect_types(
        t, product_fits(t->in.args[0].type, t->in.args[1].type, result_type(t), t->in.detail == MATHS_OUTER_PRODUCT));
    give_maths(t, t->in.detail);
}

void spirv_op_transpose(Translator *t) {
    const DataType *from = t->in.args[0].type, *to = result_type(t);
    spirv_expect_types(t, from->scalar == to->scalar && from->count == rows_of(to) && rows_of(from) == to->count);
    give_maths(t, MATHS_TRANSPOSE);
}

void spirv_op_square_matrix(Translator *t) {
    const DataType *matrix = t->in.args[0].type;
    spirv_expect_types(t, matrix->count == rows_of(matrix) && matrix->scalar == result_type(t)->scalar);
    give_maths(t, t->in.detail);
}

/* The second member of a result that is a pair, whose first must be like the operand. */
static const DataType *second_of_pair(const Translator *t) {
    const DataType *pair = result_type(t);
    spirv_expect_types(t, pair && pair->kind == DATA_STRUCT && pair->count == 2 &&
                              spirv_same_numbers(pair->members[0].type, t->in.args[0].type));
    return pair->members[1].type;
}

static void give_pair(Translator *t, Val first, Val second) {
    spirv_give(t, val_compose(t->l, result_type(t), (Val[]){first, second}, 2));
}

/* Modf and Frexp, which give their second part in a struct or through a pointer. */
void spirv_op_split_float(Translator *t) {
    Val x = t->in.args[0];
    const Place *target = t->in.count > 1 ? spirv_operand(t, 1, ITEM_PLACE)->place : NULL;
    const DataType *other = target ? target->type : second_of_pair(t);
    bool is_modf = t->in.detail == MATHS_MODF_FRACTION;
    spirv_expect_types(t, data_is_float(x.type) && other->kind <= DATA_VECTOR && other->count == x.type->count &&
                              (is_modf ? other->scalar == x.type->scalar : spirv_is_integer(other)));
    Val fraction = lower_maths(t->l, t->in.detail, x.type, &x, 1);
    Val rest = lower_maths(t->l, is_modf ? MATHS_TRUNC : MATHS_FREXP_EXPONENT, other, &x, 1);
    if (!target) {
        give_pair(t, fraction, rest);
        return;
    }
    spirv_store(t, target, rest);
    spirv_give(t, fraction);
}

/* The result is a pair of the low half, which `detail` computes, and the carry, borrow or high half. */
void spirv_op_wide_arithmetic(Translator *t) {
    const Val *args = t->in.args;
    const DataType *type = args[0].type;
    spirv_expect_types(t, spirv_same_numbers(second_of_pair(t), type) && spirv_is_integer(type));
    Val low = lower_maths(t->l, t->in.detail, type, args, 2);
    if (t->in.detail == MATHS_MUL) {
        MathsOp high = t->in.opcode == SpvOpSMulExtended ? MATHS_SMUL_HIGH : MATHS_UMUL_HIGH;
        give_pair(t, low, lower_maths(t->l, high, type, args, 2));
        return;
    }
    Val wrapped = t->in.detail == MATHS_ADD ? lower_compare(t->l, ICMP_ULT, low, args[0])
                                            : lower_compare(t->l, ICMP_ULT, args[0], args[1]);
    give_pair(t, low, lower_convert(t->l, wrapped, type));
}

/* A scalar holds four bytes. */
static Val dot_factor(Translator *t, Val x, bool is_signed) {
    if (x.type->kind == DATA_SCALAR)
        x = lower_maths(t->l, is_signed ? MATHS_SUNPACK_BYTES : MATHS_UUNPACK_BYTES, data_vector(COMP_U32, 4), &x, 1);
    x.type = with_sign(x.type, is_signed);
    return lower_convert(t->l, x, data_vector(result_type(t)->component, x.type->count));
}

void spirv_op_integer_dot(Translator *t) {
    const Val *args = t->in.args;
    const DataType *type = args[0].type, *result = result_type(t);
    bool packed = type->kind == DATA_SCALAR;
    bool first_signed = t->in.detail & DOT_FIRST_SIGNED, second_signed = t->in.detail & DOT_SECOND_SIGNED;
    spirv_expect_types(t, packed ? type->scalar == TY_I32 : spirv_is_integer(type));
    Val dot;
    if (packed && first_signed == second_signed && result->scalar == TY_I32) {
        dot = lower_maths(t->l, first_signed ? MATHS_SDOT_PACKED : MATHS_UDOT_PACKED, result, args, 2);
    } else {
        Val first = dot_factor(t, args[0], first_signed);
        Val second = dot_factor(t, args[1], second_signed);
        dot = lower_maths(t->l, MATHS_DOT, result, (Val[]){first, second}, 2);
    }
    if (t->in.detail & DOT_ACCUMULATES)
        dot = lower_maths(t->l, first_signed ? MATHS_SADD_SATURATED : MATHS_UADD_SATURATED, result,
                          (Val[]){dot, args[2]}, 2);
    spirv_give(t, dot);
}

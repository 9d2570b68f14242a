/* Several numbers in the bits of one. */
#include "lower/maths_parts.h"

enum { MODEL_WITH_PACKED_DOT = 0x64, MODEL_WITH_BYTE_PACKING = 0x66 };
enum { PACK_TRUNCATE, PACK_CLAMP_UNSIGNED, PACK_CLAMP_SIGNED }; /* Pack4x8's modes */

/* The field's own bits, as an i32 with the others clear. `is_top` spares the mask, since a shift will drop them. */
static Value packed_field(Lower *l, MathsOp op, Value x, unsigned width, bool is_top) {
    Builder *b = l->b;
    double most = (double)low_bits(width - (op == MATHS_PACK_SNORM));
    switch (op) {
    case MATHS_PACK_HALF: return IR_DX(b, DX_LegacyF32ToF16, TY_VOID, x);
    case MATHS_UPACK_CLAMPED_BYTES: return int_dx(b, DX_UMin, x, UINT8_MAX);
    case MATHS_PACK_UNORM:
        x = float_op(b, OP_FMUL, ir_dx1(b, DX_Saturate, x), most);
        return ir_cast(b, OP_FPTOUI, float_op(b, OP_FADD, x, 0.5), TY_I32);
    case MATHS_PACK_SNORM:
        x = float_op(b, OP_FMUL, float_dx(b, DX_FMin, float_dx(b, DX_FMax, x, -1), 1), most);
        x = ir_cast(b, OP_FPTOSI, ir_dx1(b, DX_Round_ni, float_op(b, OP_FADD, x, 0.5)), TY_I32);
        break;
    case MATHS_SPACK_CLAMPED_BYTES: x = int_dx(b, DX_IMin, int_dx(b, DX_IMax, x, INT8_MIN), INT8_MAX); break;
    default: break;
    }
    return is_top ? x : int_op(b, OP_AND, x, (int64_t)low_bits(width));
}

static Value pack(Lower *l, MathsOp op, Val fields) {
    const Value *x = fields.at;
    bool native = op == MATHS_PACK_BYTES || op == MATHS_SPACK_CLAMPED_BYTES; /* its unsigned clamp takes signed input */
    if (native && shader_reaches(l->shader, MODEL_WITH_BYTE_PACKING)) {
        Value mode = ir_i8(l->m, op == MATHS_PACK_BYTES ? PACK_TRUNCATE : PACK_CLAMP_SIGNED);
        return IR_DX(l->b, DX_Pack4x8, TY_I32, mode, x[0], x[1], x[2], x[3]);
    }
    uint32_t count = fields.type->count, width = 32 / count;
    Value packed = packed_field(l, op, x[0], width, false);
    for (uint32_t i = 1; i < count; i++)
        packed = ir_or(l->b, packed, int_op(l->b, OP_SHL, packed_field(l, op, x[i], width, i == count - 1), i * width));
    return packed;
}

static Value field_of(Builder *b, Value packed, uint32_t index, unsigned width, bool is_signed) {
    unsigned offset = index * width;
    if (offset + width == 32) return int_op(b, is_signed ? OP_ASHR : OP_LSHR, packed, offset);
    if (!is_signed && !offset) return int_op(b, OP_AND, packed, (int64_t)low_bits(width));
    Value count = ir_i32(b->m, width);
    return ir_dx3(b, is_signed ? DX_Ibfe : DX_Ubfe, count, ir_i32(b->m, offset), packed);
}

static Value unpacked_field(Builder *b, MathsOp op, Value packed, uint32_t index, unsigned width) {
    bool is_signed = op == MATHS_UNPACK_SNORM || op == MATHS_SUNPACK_BYTES;
    Value field = field_of(b, packed, index, width, is_signed);
    if (op == MATHS_UNPACK_HALF) return IR_DX(b, DX_LegacyF16ToF32, TY_VOID, field);
    if (op != MATHS_UNPACK_SNORM && op != MATHS_UNPACK_UNORM) return field;
    Value number = ir_cast(b, is_signed ? OP_SITOFP : OP_UITOFP, field, TY_F32);
    number = float_op(b, OP_FDIV, number, (double)low_bits(width - is_signed));
    return is_signed ? float_dx(b, DX_FMax, number, -1) : number;
}

static Value dot_of_bytes(Lower *l, Value x, Value y, bool is_signed) {
    Value sum = ir_i32(l->m, 0);
    if (shader_reaches(l->shader, MODEL_WITH_PACKED_DOT))
        return ir_dx3(l->b, is_signed ? DX_Dot4AddI8Packed : DX_Dot4AddU8Packed, sum, x, y);
    for (uint32_t i = 0; i < 4; i++) {
        Value left = field_of(l->b, x, i, 8, is_signed);
        sum = ir_dx3(l->b, DX_IMad, left, field_of(l->b, y, i, 8, is_signed), sum);
    }
    return sum;
}

static Value as_integer(Builder *b, Value x) { return ir_bitcast(b, x, type_int_of_width(width_of(b, x))); }

/* Doubles go by 32-bit halves, so that they need no 64-bit integers. */
static Value join_pieces(Builder *b, const Value *pieces, uint32_t count, TypeId type) {
    if (count == 1) return ir_bitcast(b, pieces[0], type);
    TypeId half = type_int_of_width(type_bits(type) / 2), whole = type_int_of_width(type_bits(type));
    Value low = join_pieces(b, pieces, count / 2, half);
    Value high = join_pieces(b, pieces + count / 2, count / 2, half);
    if (type == TY_F64) return IR_DX(b, DX_MakeDouble, TY_F64, low, high);
    high = int_op(b, OP_SHL, ir_cast(b, OP_ZEXT, high, whole), type_bits(half));
    return ir_bitcast(b, ir_or(b, ir_cast(b, OP_ZEXT, low, whole), high), type);
}

static Value piece_of(Builder *b, Value x, uint32_t index, TypeId type) {
    unsigned width = type_bits(type), offset = index * width;
    if (ir_type_of(b->m, x) == TY_F64) {
        x = ir_extract(b, ir_dx1(b, DX_SplitDouble, x), offset / 32);
        offset %= 32;
    }
    Value shifted = int_op(b, OP_LSHR, as_integer(b, x), offset);
    return ir_bitcast(b, ir_cast(b, OP_TRUNC, shifted, type_int_of_width(width)), type);
}

static void reinterpret(Builder *b, Val x, const DataType *result, Value *out) {
    uint32_t from = x.type->scalars, to = result->scalars;
    for (uint32_t i = 0; i < to; i++)
        out[i] = from >= to ? join_pieces(b, x.at + i * (from / to), from / to, result->scalar)
                            : piece_of(b, x.at[i / (to / from)], i % (to / from), result->scalar);
}

void maths_of_packing(Lower *l, MathsOp op, const DataType *result, const Val *args, Value *out) {
    if (op == MATHS_BITCAST)
        reinterpret(l->b, args[0], result, out);
    else if (op >= MATHS_SDOT_PACKED)
        *out = dot_of_bytes(l, args[0].at[0], args[1].at[0], op == MATHS_SDOT_PACKED);
    else if (op < MATHS_UNPACK_SNORM)
        *out = pack(l, op, args[0]);
    else
        for (uint32_t i = 0; i < result->count; i++)
            out[i] = unpacked_field(l->b, op, args[0].at[0], i, 32 / result->count);
}

#include "base/floats.h"
#include "wgsl/evaluate.h"

#include <math.h>

static uint64_t bits_of(WgslScalar x, WgslScalarKind kind) {
    return wgsl_is_float(kind) ? float_bits(x.f, wgsl_bit_width(kind)) : x.u & low_bits(wgsl_bit_width(kind));
}

static bool bitcast(const WgslType *from, const WgslScalar *value, const WgslType *to, WgslScalar *out) {
    uint64_t words[4] = {0};
    for (uint32_t i = 0, at = 0; i < from->count; i++, at += 8 * from->stride)
        words[at / 64] |= bits_of(value[i], from->scalar) << at % 64;
    for (uint32_t i = 0, at = 0; i < to->count; i++, at += 8 * to->stride)
        if (!wgsl_scalar_from_bits(words[at / 64] >> at % 64, to->scalar, &out[i])) return false;
    return true;
}

static uint64_t reversed(uint64_t bits, unsigned width) {
    uint64_t result = 0;
    for (unsigned i = 0; i < width; i++) result = result << 1 | (bits >> i & 1);
    return result;
}

static uint64_t bit_function(const WgslExpr *call, const WgslScalar *const *args, uint32_t i) {
    WgslScalarKind kind = call->type->scalar;
    unsigned width = wgsl_bit_width(kind);
    uint64_t bits = bits_of(args[0][i], kind);
    switch (call->op) {
    case WGSL_FN_countLeadingZeros: return width - bit_width(bits);
    case WGSL_FN_countOneBits: return count_ones(bits);
    case WGSL_FN_countTrailingZeros: return bits ? lowest_bit(bits) : width;
    case WGSL_FN_firstTrailingBit: return bits ? lowest_bit(bits) : UINT64_MAX;
    case WGSL_FN_firstLeadingBit:
        return (uint64_t)bit_width(wgsl_is_less(kind, args[0][i], *wgsl_zeros) ? ~args[0][i].u : bits) - 1;
    case WGSL_FN_reverseBits: return reversed(bits, width);
    case WGSL_FN_extractBits: {
        unsigned offset = args[1]->u % 64, count = (unsigned)args[2]->u;
        return count && wgsl_is_signed_integer(kind) ? (uint64_t)sign_extend(bits >> offset, count)
                                                     : bits >> offset & low_bits(count);
    }
    default: {
        unsigned offset = args[2]->u % 64;
        uint64_t field = low_bits((unsigned)args[3]->u) << offset;
        return (bits & ~field) | (args[1][i].u << offset & field);
    }
    }
}

typedef enum { SNORM, UNORM, SIGNED, UNSIGNED, SIGNED_CLAMPED, UNSIGNED_CLAMPED, HALF } Packing;

/* From WGSL_FN_pack4x8snorm to WGSL_FN_unpack2x16float. */
static const uint8_t packings[] = {SNORM,    UNORM, SIGNED, UNSIGNED, SIGNED_CLAMPED, UNSIGNED_CLAMPED,
                                   SNORM,    UNORM, HALF,   SNORM,    UNORM,          SIGNED,
                                   UNSIGNED, SNORM, UNORM,  HALF};

static uint64_t pack_field(Packing packing, WgslScalar x, unsigned width) {
    int64_t highest = (int64_t)low_bits(width - (packing == SNORM || packing == SIGNED_CLAMPED));
    switch (packing) {
    case SNORM: return (uint64_t)(int64_t)floor(0.5 + (double)highest * MAX(MIN(x.f, 1), -1));
    case UNORM: return (uint64_t)floor(0.5 + (double)highest * MAX(MIN(x.f, 1), 0));
    case SIGNED_CLAMPED: return (uint64_t)MAX(MIN(x.i, highest), -highest - 1);
    case UNSIGNED_CLAMPED: return (uint64_t)MIN(x.i, highest);
    case HALF: return f16_bits(x.f);
    default: return x.u;
    }
}

static bool pack(Packing packing, const WgslScalar *value, uint32_t count, WgslScalar *out) {
    unsigned width = 32 / count;
    for (uint32_t i = count; i-- > 0;) {
        if (packing == HALF && fabs(value[i].f) > 65504) return false;
        out->u = out->u << width | (pack_field(packing, value[i], width) & low_bits(width));
    }
    return true;
}

static bool unpack_field(Packing packing, uint64_t bits, unsigned width, WgslScalar *out) {
    *out = (WgslScalar){.u = packing == SNORM || packing == SIGNED ? (uint64_t)sign_extend(bits, width)
                                                                   : bits & low_bits(width)};
    if (packing == HALF) return wgsl_scalar_from_bits(bits, WGSL_F16, out);
    if (packing > UNORM) return true;
    double fraction = (double)out->i / (double)low_bits(width - (packing == SNORM));
    return wgsl_round_float(MAX(fraction, -1), WGSL_F32, out);
}

static bool unpack(Packing packing, uint64_t bits, uint32_t count, WgslScalar *out) {
    for (uint32_t i = 0; i < count; i++)
        if (!unpack_field(packing, bits >> i * (32 / count), 32 / count, &out[i])) return false;
    return true;
}

static bool dot_of_bytes(Packing packing, const WgslScalar *const *args, WgslScalar *out) {
    WgslScalar a[4], b[4];
    if (!unpack(packing, args[0]->u, 4, a) || !unpack(packing, args[1]->u, 4, b)) return false;
    for (uint32_t i = 0; i < 4; i++) out->i += a[i].i * b[i].i;
    return true;
}

bool wgsl_is_bit_builtin(WgslBuiltinFunction function) { return function >= WGSL_FN_bitcast; }

bool wgsl_evaluate_bit_builtin(const WgslExpr *call, const WgslScalar *const *args, WgslScalar *out) {
    if (call->op == WGSL_FN_bitcast) return bitcast(call->args[0]->type, args[0], call->type, out);
    if (call->op == WGSL_FN_dot4I8Packed) return dot_of_bytes(SIGNED, args, out);
    if (call->op == WGSL_FN_dot4U8Packed) return dot_of_bytes(UNSIGNED, args, out);
    if (call->op >= WGSL_FN_pack4x8snorm) {
        Packing packing = packings[call->op - WGSL_FN_pack4x8snorm];
        if (call->op >= WGSL_FN_unpack4x8snorm) return unpack(packing, args[0]->u, call->type->count, out);
        return pack(packing, args[0], call->args[0]->type->count, out);
    }
    for (uint32_t i = 0; i < call->type->count; i++)
        out[i] = wgsl_wrap_integer(bit_function(call, args, i), call->type->scalar);
    return true;
}

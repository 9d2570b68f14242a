/* Texture functions. Coordinates need no clamping: outside a texture Direct3D 12 reads zero and drops writes, as WGSL
 * allows. */
#include "lower/scalar.h"
#include "lower/texture.h"
#include "wgsl/emit_state.h"

static const Operand *find_operand(const WgslExpr *call, const Operand *args, WgslTextureOperand which) {
    return call->operands >> which & 1 ? &args[count_ones(call->operands & low_bits(which))] : NULL;
}

static uint32_t copy_operand(const Operand *operand, Value *out) {
    if (!operand) return 0;
    memcpy(out, operand->value.at, operand->value.type->scalars * sizeof *out);
    return operand->value.type->scalars;
}

/* Layers and levels are floats wherever there is a sampler. */
static Value index_operand(Lower *l, const Operand *operand, bool sampled) {
    if (!operand) return 0;
    Val index = operand->value;
    return lower_convert_scalar(l, index.at[0], index.type->component, sampled ? COMP_F32 : COMP_U32);
}

static TextureAccess describe_access(Emitter *e, const WgslExpr *call, const Operand *args) {
    TextureAccess access = {.texture = find_operand(call, args, WGSL_OPERAND_TEXTURE)->descriptor};
    const Operand *sampler = find_operand(call, args, WGSL_OPERAND_SAMPLER);
    if (sampler) access.sampler = sampler->descriptor;
    uint32_t axes = copy_operand(find_operand(call, args, WGSL_OPERAND_COORDS), access.coordinates);
    access.coordinates[axes] = index_operand(e->l, find_operand(call, args, WGSL_OPERAND_ARRAY_INDEX), sampler);
    access.level = index_operand(e->l, find_operand(call, args, WGSL_OPERAND_LEVEL), sampler);
    copy_operand(find_operand(call, args, WGSL_OPERAND_SAMPLE_INDEX), &access.level);
    copy_operand(find_operand(call, args, WGSL_OPERAND_DEPTH_REF), &access.reference);
    copy_operand(find_operand(call, args, WGSL_OPERAND_DDX), access.ddx);
    copy_operand(find_operand(call, args, WGSL_OPERAND_DDY), access.ddy);
    copy_operand(find_operand(call, args, WGSL_OPERAND_OFFSET), access.offset);
    if (copy_operand(find_operand(call, args, WGSL_OPERAND_BIAS), &access.bias))
        access.bias = float_dx(e->b, DX_FMin, float_dx(e->b, DX_FMax, access.bias, -16), 15.99);
    return access;
}

void emit_clamp_to_edge(Emitter *e, TextureAccess *access, const Value low[2], const Value high[2]) {
    Builder *b = e->b;
    for (uint32_t axis = 0; axis < 2; axis++) {
        Value size = ir_cast(b, OP_UITOFP, texture_dimension(e->l, access->texture, 0, axis), TY_F32);
        Value half_texel = ir_fdiv(b, ir_f32(b->m, 0.5F), size);
        Value inside = ir_dx2(b, DX_FMax, access->coordinates[axis], ir_fadd(b, low[axis], half_texel));
        access->coordinates[axis] = ir_dx2(b, DX_FMin, inside, ir_fsub(b, high[axis], half_texel));
    }
    access->level = ir_f32(b->m, 0);
}

static Val emit_sample(Emitter *e, const WgslExpr *call, TextureAccess *access) {
    if (call->op == WGSL_FN_textureSampleCompareLevel) access->level = ir_f32(e->l->m, 0);
    if (call->op == WGSL_FN_textureSampleBaseClampToEdge) {
        Value zero = ir_f32(e->l->m, 0);
        Value one = ir_f32(e->l->m, 1);
        emit_clamp_to_edge(e, access, (Value[]){zero, zero}, (Value[]){one, one});
    }
    return texture_sample(e->l, access, emit_type(e, call->type));
}

/* Asks for as many consecutive dimensions as the result has. */
static Val emit_query(Emitter *e, const WgslExpr *call, const TextureAccess *access, uint32_t first) {
    Value *out;
    Val result = val_new(e->l, emit_type(e, call->type), &out);
    for (uint32_t i = 0; i < result.type->count; i++)
        out[i] = texture_dimension(e->l, access->texture, access->level, first + i);
    return result;
}

static Val emit_gather(Emitter *e, const WgslExpr *call, const Operand *args, const TextureAccess *access) {
    const Operand *component = find_operand(call, args, WGSL_OPERAND_COMPONENT);
    return texture_gather(e->l, access, component ? (uint32_t)ir_bits(e->l->m, component->value.at[0]) : 0,
                          emit_type(e, call->type));
}

static void emit_write(Emitter *e, const WgslExpr *call, const TextureAccess *access, Val texel) {
    static const uint8_t atomics[][2] = {{RMW_ADD, RMW_ADD}, {RMW_UMIN, RMW_MIN}, {RMW_UMAX, RMW_MAX},
                                         {RMW_AND, RMW_AND}, {RMW_OR, RMW_OR},    {RMW_XOR, RMW_XOR}};
    if (call->op == WGSL_FN_textureStore)
        texture_store(e->l, access, texel);
    else
        texture_atomic(e->l, access, atomics[call->op - WGSL_FN_textureAtomicAdd][data_is_signed(texel.type)],
                       texel.at[0]);
}

Val emit_texture_call(Emitter *e, const WgslExpr *call, const Operand *args) {
    TextureAccess access = describe_access(e, call, args);
    if (access.texture.binding->part) return emit_external_texture_call(e, call->op, &access);
    switch (call->op) {
    case WGSL_FN_textureDimensions: return emit_query(e, call, &access, 0);
    case WGSL_FN_textureNumLayers: return emit_query(e, call, &access, TEXTURE_LAYERS);
    case WGSL_FN_textureNumLevels: return emit_query(e, call, &access, TEXTURE_LEVELS);
    case WGSL_FN_textureNumSamples: return emit_query(e, call, &access, TEXTURE_SAMPLES);
    case WGSL_FN_textureGather:
    case WGSL_FN_textureGatherCompare: return emit_gather(e, call, args, &access);
    case WGSL_FN_textureLoad: return texture_load(e->l, &access, emit_type(e, call->type));
    default:
        if (call->op < WGSL_FN_textureStore) return emit_sample(e, call, &access);
        emit_write(e, call, &access, args[call->arg_count - 1].value);
        return (Val){0};
    }
}

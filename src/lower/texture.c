#include "lower/texture.h"

enum { ALL_LANES = 15, LOWEST_OFFSET = -8, HIGHEST_OFFSET = 7 };

static const struct {
    uint8_t axes;
    bool layers;
} kinds[RESOURCE_TYPED_BUFFER + 1] = {
    [RESOURCE_TEXTURE_1D] = {1, false},    [RESOURCE_TEXTURE_1D_ARRAY] = {1, true},
    [RESOURCE_TEXTURE_2D] = {2, false},    [RESOURCE_TEXTURE_2D_ARRAY] = {2, true},
    [RESOURCE_TEXTURE_2D_MS] = {2, false}, [RESOURCE_TEXTURE_2D_MS_ARRAY] = {2, true},
    [RESOURCE_TEXTURE_CUBE] = {3, false},  [RESOURCE_TEXTURE_CUBE_ARRAY] = {3, true},
    [RESOURCE_TEXTURE_3D] = {3, false},    [RESOURCE_TYPED_BUFFER] = {1, false},
};

uint32_t texture_axes(uint32_t kind) { return kinds[kind].axes; }
bool texture_has_layers(uint32_t kind) { return kinds[kind].layers; }

typedef struct {
    Value items[DX_MAX_OPERANDS];
    uint32_t count;
} Operands;

static void add(Operands *operands, Value value) { operands->items[operands->count++] = value; }

static void add_all(Operands *operands, const Value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) add(operands, values[i]);
}

static const ResourceShape *shape_of(Lower *l, Descriptor texture) { return &lower_resolve(l, texture.binding)->shape; }
static TypeId lane_type(const ResourceShape *shape) { return component_ir_type(shape->component_type); }

static bool has_literal_offset(Lower *l, const TextureAccess *access) {
    for (uint32_t i = 0; i < 3 && access->offset[i]; i++) {
        if (!ir_is_const(l->m, access->offset[i])) return false;
        int64_t offset = sign_extend(ir_bits(l->m, access->offset[i]), 32);
        if (offset < LOWEST_OFFSET || offset > HIGHEST_OFFSET) return false;
    }
    return true;
}

static Value fit_lane(Lower *l, Value x, TypeId type, bool is_signed) {
    if (!type_is_float(type)) return lower_resize(l, x, type, is_signed);
    return ir_cast(l->b, type > ir_type_of(l->m, x) ? OP_FPEXT : OP_FPTRUNC, x, type);
}

static Value join_halves(Lower *l, Value texel) {
    Value low = ir_extract(l->b, texel, 0);
    return ir_join_words(l->b, low, ir_extract(l->b, texel, 1));
}

/* Past the `present` components, a texel is (_, 0, 0, 1). */
static Val unpack_texel(Lower *l, const TextureAccess *access, Value texel, uint32_t present, const DataType *result) {
    Value *out;
    Val unpacked = val_new(l, result, &out);
    for (uint32_t i = 0; i < result->scalars; i++) {
        if (i >= present)
            out[i] =
                data_is_float(result) ? ir_float(l->m, result->scalar, i == 3) : ir_const(l->m, result->scalar, i == 3);
        else if (result->scalar == TY_I64)
            out[i] = join_halves(l, texel);
        else
            out[i] = fit_lane(l, ir_extract(l->b, texel, i), result->scalar, data_is_signed(result));
    }
    if (access->resident)
        *access->resident = ir_dx1(l->b, DX_CheckAccessFullyMapped, ir_extract(l->b, texel, STATUS_MEMBER));
    return unpacked;
}

static void begin_sampling(Lower *l, const TextureAccess *access, Operands *operands, uint32_t offsets) {
    uint32_t kind = access->texture.binding->shape.kind;
    operands->count = 0;
    add(operands, lower_handle(l, access->texture));
    add(operands, lower_handle(l, access->sampler));
    add_all(operands, access->coordinates, 4);
    for (uint32_t i = 0; i < offsets; i++) {
        bool wanted = i < texture_axes(kind) && !texture_is_cube(kind);
        add(operands, !wanted ? 0 : access->offset[i] ? access->offset[i] : ir_i32(l->m, 0));
    }
}

static bool are_zeros(Lower *l, const Value *values, uint32_t count) {
    for (uint32_t i = 0; i < count && values[i]; i++)
        if (!ir_is_bits(l->m, values[i], 0)) return false;
    return true;
}

/* Zero gradients are how GLSL spells level zero for the shadow samplers that take no level. */
static bool samples_level_zero(Lower *l, const TextureAccess *access) {
    if (access->level) return are_zeros(l, &access->level, 1);
    return access->ddx[0] && !access->min_level && are_zeros(l, access->ddx, 3) && are_zeros(l, access->ddy, 3);
}

/* Adds the operands that choose the level, and returns the operation that takes them. */
static DxOp finish_sampling(Lower *l, const TextureAccess *access, Operands *operands) {
    bool compares = access->reference;
    if (compares) add(operands, access->reference);
    if (compares && samples_level_zero(l, access)) return DX_SampleCmpLevelZero;
    if (access->level) {
        add(operands, access->level);
        return compares ? DX_SampleCmpLevel : DX_SampleLevel;
    }
    DxOp op = compares ? DX_SampleCmp : DX_Sample;
    if (access->ddx[0]) {
        add_all(operands, access->ddx, 3);
        add_all(operands, access->ddy, 3);
        op = compares ? DX_SampleCmpGrad : DX_SampleGrad;
    } else if (!are_zeros(l, &access->bias, 1)) {
        add(operands, access->bias);
        op = compares ? DX_SampleCmpBias : DX_SampleBias;
    }
    add(operands, access->min_level);
    return op;
}

Val texture_sample(Lower *l, const TextureAccess *access, const DataType *result) {
    TypeId type = lane_type(&access->texture.binding->shape);
    if (!type_is_float(type)) shader_require(l->shader, 0x67, l->b->span, "sampling an integer texture");
    if (!has_literal_offset(l, access))
        shader_require(l->shader, 0x67, l->b->span, "a sample offset that is not a constant from -8 to 7");
    Operands operands;
    begin_sampling(l, access, &operands, 3);
    DxOp op = finish_sampling(l, access, &operands);
    return unpack_texel(l, access, ir_dx(l->b, op, type, operands.items, operands.count), 4, result);
}

Val texture_gather(Lower *l, const TextureAccess *access, uint32_t component, const DataType *result) {
    Operands operands;
    begin_sampling(l, access, &operands, 2);
    add(&operands, ir_i32(l->m, component));
    if (access->reference) add(&operands, access->reference);
    Value texel = ir_dx(l->b, access->reference ? DX_TextureGatherCmp : DX_TextureGather,
                        lane_type(&access->texture.binding->shape), operands.items, operands.count);
    return unpack_texel(l, access, texel, 4, result);
}

static Value level_operand(Lower *l, const ResourceShape *shape, Value level) {
    if (resource_is_multisampled(shape->kind)) return level;
    if (shape->resource_class == CLASS_UAV) return 0;
    return level ? level : ir_i32(l->m, 0);
}

static Value load_from_texture(Lower *l, const TextureAccess *access, const ResourceShape *shape, Value handle) {
    Value at[3], offset[3] = {0};
    bool literal = shape->resource_class == CLASS_SRV && has_literal_offset(l, access);
    for (uint32_t i = 0; i < 3; i++) {
        at[i] = access->coordinates[i];
        if (literal)
            offset[i] = access->offset[i];
        else if (access->offset[i])
            at[i] = ir_add(l->b, at[i], access->offset[i]);
    }
    Value level = level_operand(l, shape, access->level);
    return IR_DX(l->b, DX_TextureLoad, lane_type(shape), handle, level, at[0], at[1], at[2], offset[0], offset[1],
                 offset[2]);
}

Val texture_load(Lower *l, const TextureAccess *access, const DataType *result) {
    const ResourceShape *shape = shape_of(l, access->texture);
    Value handle = lower_handle(l, access->texture);
    Value texel = shape->kind == RESOURCE_TYPED_BUFFER
                      ? IR_DX(l->b, DX_BufferLoad, lane_type(shape), handle, access->coordinates[0], 0)
                      : load_from_texture(l, access, shape, handle);
    return unpack_texel(l, access, texel, shape->component_count, result);
}

/* A typed store writes all four lanes, whatever the format keeps. */
static void pack_texel(Lower *l, Val texel, TypeId type, Value lanes[4]) {
    Value halves[2];
    const Value *scalars = texel.at;
    uint32_t count = texel.type->scalars;
    if (texel.type->scalar == TY_I64) {
        halves[0] = texel.at[0];
        halves[1] = ir_binary(l->b, OP_LSHR, texel.at[0], ir_const(l->m, TY_I64, 32));
        scalars = halves;
        count = 2;
    }
    assert(count);
    for (uint32_t i = 0; i < 4; i++)
        lanes[i] = i < count ? fit_lane(l, scalars[i], type, data_is_signed(texel.type)) : lanes[0];
}

void texture_store(Lower *l, const TextureAccess *access, Val texel) {
    const ResourceShape *shape = shape_of(l, access->texture);
    bool buffer = shape->kind == RESOURCE_TYPED_BUFFER, multisampled = resource_is_multisampled(shape->kind);
    Value lanes[4];
    pack_texel(l, texel, lane_type(shape), lanes);
    Operands operands = {.count = 0};
    add(&operands, lower_handle(l, access->texture));
    add_all(&operands, access->coordinates, buffer ? 2 : 3);
    add_all(&operands, lanes, 4);
    add(&operands, ir_i8(l->m, ALL_LANES));
    if (multisampled) add(&operands, access->level);
    DxOp op = buffer ? DX_BufferStore : multisampled ? DX_TextureStoreSample : DX_TextureStore;
    ir_dx(l->b, op, lane_type(shape), operands.items, operands.count);
}

Value lower_resource_atomic(Lower *l, Value handle, const Value at[3], RmwOp op, Value operand) {
    static const uint8_t codes[] = {
        [RMW_XCHG] = ATOMIC_EXCHANGE, [RMW_ADD] = ATOMIC_ADD,   [RMW_SUB] = ATOMIC_ADD,  [RMW_AND] = ATOMIC_AND,
        [RMW_OR] = ATOMIC_OR,         [RMW_XOR] = ATOMIC_XOR,   [RMW_MAX] = ATOMIC_IMAX, [RMW_MIN] = ATOMIC_IMIN,
        [RMW_UMAX] = ATOMIC_UMAX,     [RMW_UMIN] = ATOMIC_UMIN,
    };
    if (op == RMW_SUB) operand = ir_negate(l->b, operand);
    Value code = ir_i32(l->m, codes[op]);
    return IR_DX(l->b, DX_AtomicBinOp, ir_type_of(l->m, operand), handle, code, at[0], at[1], at[2], operand);
}

static Value atomic_handle(Lower *l, Descriptor texture) {
    if (resource_is_multisampled(texture.binding->shape.kind))
        lower_unsupported(l, "an atomic operation on a multisampled image");
    return lower_handle(l, texture);
}

Value texture_atomic(Lower *l, const TextureAccess *access, RmwOp op, Value operand) {
    return lower_resource_atomic(l, atomic_handle(l, access->texture), access->coordinates, op, operand);
}

Value texture_compare_exchange(Lower *l, const TextureAccess *access, Value expected, Value replacement) {
    const Value *at = access->coordinates;
    Value handle = atomic_handle(l, access->texture);
    return IR_DX(l->b, DX_AtomicCompareExchange, ir_type_of(l->m, expected), handle, at[0], at[1], at[2], expected,
                 replacement);
}

Value texture_level_of_detail(Lower *l, const TextureAccess *access, bool clamped) {
    const Value *at = access->coordinates;
    Value texture = lower_handle(l, access->texture), sampler = lower_handle(l, access->sampler);
    return IR_DX(l->b, DX_CalculateLOD, TY_F32, texture, sampler, at[0], at[1], at[2], ir_bool(l->m, clamped));
}

Value texture_dimension(Lower *l, Descriptor texture, Value level, uint32_t which) {
    uint32_t kind = texture.binding->shape.kind;
    if (kind == RESOURCE_TYPED_BUFFER || resource_is_multisampled(kind))
        level = 0;
    else if (!level)
        level = ir_i32(l->m, 0);
    Value handle = lower_handle(l, texture);
    if (which == TEXTURE_LAYERS) which = MIN(texture_axes(kind), 2);
    return ir_extract(l->b, IR_DX(l->b, DX_GetDimensions, TY_VOID, handle, level), which);
}

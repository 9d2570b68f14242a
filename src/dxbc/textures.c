/* Instructions on textures and typed buffers. In an operand list, a 0 is `undef`. */
#include "dxbc/converter.h"

enum { FEATURE_TYPED_UAV_LOADS = 0x800 };

/* Sets of ResourceKind. */
enum {
    MULTISAMPLED = 1 << RESOURCE_TEXTURE_2D_MS | 1 << RESOURCE_TEXTURE_2D_MS_ARRAY,
    CUBES = 1 << RESOURCE_TEXTURE_CUBE | 1 << RESOURCE_TEXTURE_CUBE_ARRAY,
    GATHERED = 1 << RESOURCE_TEXTURE_2D | 1 << RESOURCE_TEXTURE_2D_ARRAY | CUBES,
    COMPARED = GATHERED | 1 << RESOURCE_TEXTURE_1D | 1 << RESOURCE_TEXTURE_1D_ARRAY,
    SAMPLED = COMPARED | 1 << RESOURCE_TEXTURE_3D,
    ADDRESSED = (SAMPLED & ~CUBES) | 1 << RESOURCE_TYPED_BUFFER,
};

static ResourceShape *shape_among(const Converter *c, unsigned kinds) {
    ResourceShape *shape = &dxbc_resource(c, dxbc_resource_operand(c))->shape;
    if (!(kinds >> shape->kind & 1)) dxbc_fail(c, "cannot work on this kind of resource");
    return shape;
}

static TypeId texel_type(const ResourceShape *shape) { return component_ir_type(shape->component_type); }

static Value sampler_handle(Converter *c, unsigned position, bool compares) {
    const DxbcOperand *sampler = &c->inst->operands[position];
    if (sampler->file != REG_SAMPLER || dxbc_resource_operand(c)->file != REG_RESOURCE)
        dxbc_fail(c, "needs a t# and a sampler");
    if ((dxbc_resource(c, sampler)->shape.variant == SAMPLER_COMPARISON) != compares)
        dxbc_fail(c, compares ? "needs a comparison sampler" : "cannot use a comparison sampler");
    return dxbc_handle(c, sampler);
}

/* The resource's swizzle applies to the result. `member_mask` is 0 for an operation that gives one value. */
static void write_texel(Converter *c, Value texel, unsigned member_mask) {
    const DxbcInst *inst = c->inst;
    Results results;
    EACH_LANE(lane, inst->operands[0].mask) {
        results.lanes[0][lane] = ir_extract(c->b, texel, dxbc_resource_operand(c)->swizzle[lane] & member_mask);
    }
    if (inst->destination_count == 2)
        EACH_LANE(lane, inst->operands[1].mask) results.lanes[1][lane] = dxbc_mapped_status(c, texel);
    dxbc_write(c, &results);
}

static void write_swizzled(Converter *c, const Value members[4]) {
    Results results;
    for (unsigned lane = 0; lane < 4; lane++) results.lanes[0][lane] = members[dxbc_resource_operand(c)->swizzle[lane]];
    dxbc_write(c, &results);
}

static void literal_offsets(Converter *c, unsigned count, Value *offsets) {
    for (unsigned axis = 0; axis < count; axis++)
        offsets[axis] = ir_i32(c->m, (uint32_t)dxbc_texel_offset(c->inst, axis));
}

/* Only the low six bits of a gather's offset count. */
static void programmable_offsets(Converter *c, unsigned position, Value *offsets) {
    dxbc_read_lanes(c, position, 2, offsets);
    for (unsigned axis = 0; axis < 2; axis++)
        if (ir_is_const(c->m, offsets[axis]))
            offsets[axis] = ir_i32(c->m, (uint32_t)sign_extend(ir_bits(c->m, offsets[axis]), 6));
}

/* What follows the sampler comes in DXIL's order. A clamp of zero is no clamp. */
static void read_sample_extras(Converter *c, unsigned first, Value *operands) {
    for (unsigned i = first; i < c->inst->operand_count; i++) {
        char letter = c->inst->info->operands[i];
        dxbc_read_lanes(c, i, count_ones(dxbc_lanes(c, i)), operands);
        if (letter == 'z' && ir_is_bits(c->m, *operands, 0)) *operands = 0;
        operands += letter == 'h' ? 3 : 1;
    }
}

void dxbc_convert_sample(Converter *c) {
    enum { COORDINATES = 2, OFFSETS = 6, CHANNEL = 8, EXTRAS = 9 };
    const DxbcInst *inst = c->inst;
    DxOp op = inst->info->parameter;
    bool gathers = op == DX_TextureGather || op == DX_TextureGatherCmp;
    bool compares = op == DX_TextureGatherCmp || op == DX_SampleCmp || op == DX_SampleCmpLevelZero;
    const ResourceShape *shape = shape_among(c, gathers ? GATHERED : compares ? COMPARED : SAMPLED);
    unsigned first = inst->destination_count, sampler = dxbc_resource_position(inst) + 1;
    Extent extent = dxbc_extent(c);
    Value operands[DX_MAX_OPERANDS] = {dxbc_handle(c, dxbc_resource_operand(c))};
    operands[1] = sampler_handle(c, sampler, compares);
    dxbc_read_lanes(c, first, extent.coordinates, &operands[COORDINATES]);
    if (inst->info->operands[first + 1] != 'o')
        literal_offsets(c, extent.offsets, &operands[OFFSETS]);
    else if (extent.offsets)
        programmable_offsets(c, first + 1, &operands[OFFSETS]);
    if (gathers) operands[CHANNEL] = ir_i32(c->m, inst->operands[sampler].swizzle[0]);
    read_sample_extras(c, sampler + 1, &operands[EXTRAS]);
    Value texel = ir_dx(c->b, op, op == DX_TextureGather ? texel_type(shape) : TY_F32, operands, dx_operand_count(op));
    write_texel(c, texel, compares && !gathers ? 0 : 3);
}

void dxbc_convert_lod(Converter *c) {
    shape_among(c, SAMPLED);
    Value operands[6] = {dxbc_handle(c, dxbc_resource_operand(c))}, zero = ir_f32(c->m, 0);
    operands[1] = sampler_handle(c, 3, false);
    dxbc_read_lanes(c, 1, dxbc_extent(c).dimensions, &operands[2]);
    Value levels[4] = {zero, zero, zero, zero};
    for (unsigned i = 0; i < 2; i++) {
        operands[5] = ir_bool(c->m, i == 0); /* the clamped level comes first */
        levels[i] = ir_dx(c->b, DX_CalculateLOD, TY_F32, operands, COUNT(operands));
    }
    write_swizzled(c, levels);
}

/* Loading from a UAV of several components is an optional feature, which the result should need only if the original
 * did. Without it, a UAV that is loaded has one component. */
static void note_uav_load(const Converter *c, ResourceShape *shape) {
    if (!(c->program->features & FEATURE_TYPED_UAV_LOADS) && c->program->container.count) shape->component_count = 1;
}

static Value level_or_sample(Converter *c, const ResourceShape *shape) {
    unsigned position = dxbc_resource_position(c->inst);
    if (resource_is_multisampled(shape->kind)) return dxbc_read_scalar(c, position + 1);
    return shape->resource_class == CLASS_SRV ? dxbc_read(c, &c->inst->operands[position - 1], 3, TY_I32) : 0;
}

void dxbc_convert_texel_load(Converter *c) {
    const DxbcInst *inst = c->inst;
    bool takes_sample = inst->opcode == DXBC_LD_MS || inst->opcode == DXBC_LD_MS_S;
    bool takes_uav = inst->opcode == DXBC_LD_UAV_TYPED || inst->opcode == DXBC_LD_UAV_TYPED_S;
    ResourceShape *shape = shape_among(c, takes_sample ? MULTISAMPLED : ADDRESSED);
    if (takes_uav != (shape->resource_class == CLASS_UAV)) dxbc_fail(c, takes_uav ? "needs a u#" : "needs a t#");
    if (takes_uav) note_uav_load(c, shape);
    bool is_buffer = shape->kind == RESOURCE_TYPED_BUFFER;
    Extent extent = dxbc_extent(c);
    Value operands[8] = {dxbc_handle(c, dxbc_resource_operand(c))};
    dxbc_read_lanes(c, inst->destination_count, extent.coordinates, &operands[is_buffer ? 1 : 2]);
    if (!is_buffer) operands[1] = level_or_sample(c, shape);
    if (!takes_uav) literal_offsets(c, extent.offsets, &operands[5]);
    DxOp op = is_buffer ? DX_BufferLoad : DX_TextureLoad;
    write_texel(c, ir_dx(c->b, op, texel_type(shape), operands, dx_operand_count(op)), 3);
}

void dxbc_convert_texel_store(Converter *c) {
    const ResourceShape *shape = shape_among(c, ADDRESSED);
    if (shape->resource_class != CLASS_UAV) dxbc_fail(c, "needs a u#");
    DxOp op = shape->kind == RESOURCE_TYPED_BUFFER ? DX_BufferStore : DX_TextureStore;
    unsigned count = dx_operand_count(op);
    Value operands[9] = {dxbc_handle(c, dxbc_resource_operand(c))};
    dxbc_read_lanes(c, 1, dxbc_extent(c).coordinates, &operands[1]);
    dxbc_read_lanes(c, 2, 4, &operands[count - 5]);
    operands[count - 1] = ir_i8(c->m, 15);
    ir_dx(c->b, op, texel_type(shape), operands, count);
}

/* DXIL leaves undefined what DXBC gives as zero, and has the sample count where DXBC has one level. */
void dxbc_convert_texture_size(Converter *c) {
    const ResourceShape *shape = shape_among(c, SAMPLED | MULTISAMPLED);
    Extent extent = dxbc_extent(c);
    unsigned is_cube = CUBES >> shape->kind & 1, sizes = extent.coordinates - is_cube;
    bool is_multisampled = resource_is_multisampled(shape->kind);
    Value level = is_multisampled ? 0 : dxbc_read_scalar(c, 1), handle = dxbc_handle(c, dxbc_resource_operand(c));
    Value dimensions = IR_DX(c->b, DX_GetDimensions, TY_VOID, handle, level), members[4];
    uint32_t result = dxbc_controls(c->inst, 2);
    for (unsigned i = 0; i < 4; i++) {
        bool is_given = i < sizes || (i == 3 && !is_multisampled && shape->resource_class == CLASS_SRV);
        members[i] = is_given ? ir_extract(c->b, dimensions, i) : ir_i32(c->m, i == 3);
        if (result != RESULT_UINT) members[i] = ir_cast(c->b, OP_UITOFP, members[i], TY_F32);
        if (result == RESULT_RECIPROCAL && i < extent.dimensions - is_cube)
            members[i] = ir_fdiv(c->b, ir_f32(c->m, 1), members[i]);
    }
    write_swizzled(c, members);
}

/* 0 for the render target. */
static Value multisampled_handle(Converter *c) {
    if (dxbc_resource_operand(c)->file == REG_RASTERISER) return 0;
    shape_among(c, MULTISAMPLED);
    return dxbc_handle(c, dxbc_resource_operand(c));
}

void dxbc_convert_sample_count(Converter *c) {
    Value handle = multisampled_handle(c);
    Value count = handle ? ir_extract(c->b, IR_DX(c->b, DX_GetDimensions, TY_VOID, handle, 0), 3)
                         : ir_dx0(c->b, DX_RenderTargetGetSampleCount, TY_VOID);
    if (dxbc_operand_type(c, 0) == TY_F32) count = ir_cast(c->b, OP_UITOFP, count, TY_F32);
    Value zero = ir_i32(c->m, 0);
    write_swizzled(c, (Value[]){count, zero, zero, zero});
}

void dxbc_convert_sample_position(Converter *c) {
    Value handle = multisampled_handle(c), sample = dxbc_read_scalar(c, 2), zero = ir_f32(c->m, 0);
    Value position = handle ? IR_DX(c->b, DX_Texture2DMSGetSamplePosition, TY_VOID, handle, sample)
                            : IR_DX(c->b, DX_RenderTargetGetSamplePosition, TY_VOID, sample);
    Value x = ir_extract(c->b, position, 0), y = ir_extract(c->b, position, 1);
    write_swizzled(c, (Value[]){x, y, zero, zero});
}

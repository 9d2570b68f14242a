/* Instructions on images. */
#include "lower/scalar.h"
#include "spirv/stages.h"

/* One instruction's use of an image. */
typedef struct {
    const ResourceVariable *variable;
    const Item *item;
    uint32_t kind, axes;
    TextureAccess access;
    const Value *four_offsets; /* of a gather; or NULL */
    Value resident;
} ImageUse;

static const Item *resource_operand(Translator *t, uint32_t operand, uint32_t type_opcode) {
    const Item *item = spirv_operand(t, operand, ITEM_RESOURCE);
    spirv_expect_types(t, item->type->opcode == type_opcode);
    return item;
}

void spirv_op_sampled_image(Translator *t) {
    spirv_expect_types(t, t->in.type->opcode == SpvOpTypeSampledImage);
    ResourceRef image = resource_operand(t, 0, SpvOpTypeImage)->resource;
    ResourceRef sampler = resource_operand(t, 1, SpvOpTypeSampler)->resource;
    spirv_bind(t, t->in.id, (Item){ITEM_RESOURCE, t->in.type, .resource = image, .sampler = sampler});
}

void spirv_op_image(Translator *t) {
    spirv_expect_types(t, t->in.type->opcode == SpvOpTypeImage);
    ResourceRef image = resource_operand(t, 0, SpvOpTypeSampledImage)->resource;
    spirv_bind(t, t->in.id, (Item){ITEM_RESOURCE, t->in.type, .resource = image});
}

static void use_image(ImageUse *use, const Item *item) {
    ResourceVariable *variable = item->resource.variable;
    uint32_t kind = variable->binding.shape.kind;
    *use = (ImageUse){variable, item, kind, .axes = texture_axes(kind)};
    use->access.texture = spirv_descriptor(item->resource, &variable->binding);
}

static void use_sampler(Translator *t, ImageUse *use, SamplerKind kind) {
    ImageTraits image = use->variable->image;
    spirv_expect(t, !image.storage && !image.multisampled && image.dim <= SpvDimCube,
                 "cannot sample this kind of image");
    ResourceRef sampler = use->item->sampler;
    use->access.sampler = spirv_descriptor(sampler, &sampler.variable->samplers[kind]);
}

/* DXIL's coordinates and levels have 32 bits. */
static Value widened(Translator *t, Value x) {
    if (!is_float(t->b, x)) return lower_resize(t->l, x, TY_I32, true);
    return ir_cast(t->b, width_of(t->b, x) < 32 ? OP_FPEXT : OP_FPTRUNC, x, TY_F32);
}

static void take_numbers(Translator *t, Val from, bool floats, uint32_t count, Value *out) {
    spirv_expect_types(t, from.type->kind <= DATA_VECTOR && from.type->scalar != TY_I1 &&
                              data_is_float(from.type) == floats && from.type->count >= count);
    for (uint32_t i = 0; i < count; i++) out[i] = widened(t, from.at[i]);
}

static void take_coordinates(Translator *t, ImageUse *use, bool floats) {
    take_numbers(t, t->in.args[1], floats, use->axes + texture_has_layers(use->kind), use->access.coordinates);
}

static const Value *four_offsets(Translator *t, Val offsets) {
    spirv_expect_types(t, offsets.type->kind == DATA_ARRAY && offsets.type->count == 4 &&
                              offsets.type->element->count == 2);
    Value *out = NEW_UNINITIALISED(t->arena, Value, 8);
    for (uint32_t i = 0; i < 4; i++) take_numbers(t, val_part(t->l, offsets, i), false, 2, out + (size_t)2 * i);
    return out;
}

static Val next_operand(Translator *t, uint32_t *operand) { return spirv_operand(t, (*operand)++, ITEM_DATA)->val; }

/* A specialisation constant in it cannot stay open. */
static Val next_constant(Translator *t, uint32_t *operand) { return spirv_constant(t, spirv_word(t, (*operand)++)); }

static void take_image_operand(Translator *t, ImageUse *use, uint32_t bit, uint32_t *operand) {
    TextureAccess *access = &use->access;
    switch (bit) {
    case SpvImageOperandsBiasMask: take_numbers(t, next_operand(t, operand), true, 1, &access->bias); break;
    case SpvImageOperandsMinLodMask: take_numbers(t, next_operand(t, operand), true, 1, &access->min_level); break;
    case SpvImageOperandsLodMask:
    case SpvImageOperandsSampleMask:
        take_numbers(t, next_operand(t, operand), access->sampler.binding, 1, &access->level);
        break;
    case SpvImageOperandsGradMask:
        take_numbers(t, next_operand(t, operand), true, use->axes, access->ddx);
        take_numbers(t, next_operand(t, operand), true, use->axes, access->ddy);
        break;
    case SpvImageOperandsConstOffsetMask:
        take_numbers(t, next_constant(t, operand), false, use->axes, access->offset);
        break;
    case SpvImageOperandsOffsetMask: take_numbers(t, next_operand(t, operand), false, use->axes, access->offset); break;
    case SpvImageOperandsConstOffsetsMask:
    case SpvImageOperandsOffsetsMask: use->four_offsets = four_offsets(t, next_operand(t, operand)); break;
    case SpvImageOperandsMakeTexelAvailableMask:
    case SpvImageOperandsMakeTexelVisibleMask: ++*operand; break;
    default: break;
    }
}

enum {
    HINTS = SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask |
            SpvImageOperandsNonPrivateTexelMask | SpvImageOperandsVolatileTexelMask | SpvImageOperandsSignExtendMask |
            SpvImageOperandsZeroExtendMask | SpvImageOperandsNontemporalMask,
    ONE_OFFSET = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask,
    FOUR_OFFSETS = SpvImageOperandsConstOffsetsMask | SpvImageOperandsOffsetsMask,
};

static void take_image_operands(Translator *t, ImageUse *use, uint32_t operand, uint32_t allowed) {
    if (operand == t->in.count) return;
    uint32_t mask = t->in.operands[operand++];
    if (texture_is_cube(use->kind) || use->kind == RESOURCE_TYPED_BUFFER)
        allowed &= ~(uint32_t)(ONE_OFFSET | FOUR_OFFSETS);
    spirv_expect(t, !(mask & ~(allowed | HINTS)), "has an image operand that it cannot take");
    for (; mask; mask &= mask - 1) take_image_operand(t, use, 1u << lowest_bit(mask), &operand);
}

static void expect_texel(Translator *t, const ImageUse *use, const DataType *type) {
    spirv_expect_types(t, type && type->kind <= DATA_VECTOR && type->scalar != TY_I1 && type->scalar != TY_F64 &&
                              data_is_float(type) == data_is_float(use->variable->texel) &&
                              (type->scalar == TY_I64) == (use->variable->texel->scalar == TY_I64));
}

/* A sparse instruction gives a struct of a residency code and the texel. */
static const DataType *texel_result(Translator *t, ImageUse *use) {
    const DataType *type = t->in.type->data;
    if (t->in.detail & IMAGE_SPARSE) {
        spirv_expect_types(t, type && type->kind == DATA_STRUCT && type->count == 2 &&
                                  spirv_is_vector(type->members[0].type, TY_I32, 1));
        type = type->members[1].type;
        use->access.resident = &use->resident;
    }
    expect_texel(t, use, type);
    return type;
}

static void give_texel(Translator *t, const ImageUse *use, Val texel) {
    if (t->in.detail & IMAGE_SPARSE) {
        Value code = ir_cast(t->b, OP_ZEXT, use->resident, TY_I32);
        texel = val_compose(t->l, t->in.type->data, (Val[]){{data_scalar(COMP_U32), &code, NULL}, texel}, 2);
    }
    spirv_give(t, texel);
}

void spirv_op_texels_resident(Translator *t) { spirv_give_scalar(t, int_test(t->b, ICMP_NE, spirv_scalar(t, 0), 0)); }

static void project(Translator *t, ImageUse *use) {
    TextureAccess *access = &use->access;
    spirv_expect(t, !texture_is_cube(use->kind) && !texture_has_layers(use->kind),
                 "cannot project onto this kind of image");
    Value all[4];
    take_numbers(t, t->in.args[1], true, use->axes + 1, all);
    for (uint32_t i = 0; i < use->axes; i++) access->coordinates[i] = ir_fdiv(t->b, all[i], all[use->axes]);
    if (access->reference) access->reference = ir_fdiv(t->b, access->reference, all[use->axes]);
}

static void begin_sampling(Translator *t, ImageUse *use) {
    bool compares = t->in.detail & IMAGE_DREF;
    use_image(use, resource_operand(t, 0, SpvOpTypeSampledImage));
    use_sampler(t, use, compares ? SAMPLER_COMPARISON : SAMPLER_DEFAULT);
    take_coordinates(t, use, true);
    spirv_expect(t, !compares || (data_is_float(use->variable->texel) && use->kind != RESOURCE_TEXTURE_3D),
                 "cannot compare with this kind of image");
    if (compares) use->access.reference = spirv_scalar(t, 2);
}

void spirv_op_sample(Translator *t) {
    enum { IMPLICIT = SpvImageOperandsBiasMask, EXPLICIT = SpvImageOperandsLodMask | SpvImageOperandsGradMask };
    ImageUse use;
    begin_sampling(t, &use);
    bool is_explicit = t->in.detail & IMAGE_EXPLICIT;
    if (t->in.detail & IMAGE_PROJ) project(t, &use);
    take_image_operands(t, &use, use.access.reference ? 3 : 2,
                        ONE_OFFSET | SpvImageOperandsMinLodMask | (is_explicit ? EXPLICIT : IMPLICIT));
    spirv_expect(t, !is_explicit || !use.access.level != !use.access.ddx[0], "needs either a level or gradients");
    if (!is_explicit) spirv_expect_derivatives(t);
    const DataType *result = texel_result(t, &use);
    give_texel(t, &use, texture_sample(t->l, &use.access, result));
}

/* The last texel of a gather is the one at its offset. */
static Val gather_apart(Translator *t, ImageUse *use, uint32_t component, const DataType *result) {
    Value *out, resident = ir_bool(t->m, true);
    Val gathered = val_new(t->l, result, &out);
    for (uint32_t i = 0; i < 4; i++) {
        memcpy(use->access.offset, use->four_offsets + (size_t)2 * i, 2 * sizeof(Value));
        out[i] = texture_gather(t->l, &use->access, component, result).at[3];
        if (use->access.resident) resident = ir_and(t->b, resident, use->resident);
    }
    use->resident = resident;
    return gathered;
}

void spirv_op_gather(Translator *t) {
    ImageUse use;
    begin_sampling(t, &use);
    take_image_operands(t, &use, 3, ONE_OFFSET | FOUR_OFFSETS);
    const DataType *result = texel_result(t, &use);
    uint32_t component = use.access.reference ? 0 : spirv_literal(t, t->in.operands[2]);
    spirv_expect(t, use.axes > 1 && use.kind != RESOURCE_TEXTURE_3D, "cannot gather from this kind of image");
    spirv_expect(t, result->count == 4 && component < 4, "needs four results, from a component from 0 to 3");
    give_texel(t, &use,
               use.four_offsets ? gather_apart(t, &use, component, result)
                                : texture_gather(t->l, &use.access, component, result));
}

/* `first` is where the image operands start. */
static void address_texel(Translator *t, ImageUse *use, uint32_t first) {
    ImageTraits image = use->variable->image;
    spirv_expect(t, !texture_is_cube(use->kind), "cannot fetch from a cube");
    take_coordinates(t, use, false);
    take_image_operands(t, use, first,
                        image.multisampled ? SpvImageOperandsSampleMask | ONE_OFFSET
                        : image.storage    ? 0
                                           : SpvImageOperandsLodMask | ONE_OFFSET);
    spirv_expect(t, !image.multisampled || use->access.level, "needs a sample");
}

static void move_to_fragment(Translator *t, ImageUse *use) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_PIXEL));
    for (uint32_t i = 0; i < 2; i++) {
        Value pixel = ir_cast(t->b, OP_FPTOSI, spirv_fragment_position(t, i), TY_I32);
        use->access.coordinates[i] = ir_add(t->b, pixel, use->access.coordinates[i]);
    }
}

void spirv_op_read_texel(Translator *t) {
    ImageUse use;
    use_image(&use, resource_operand(t, 0, SpvOpTypeImage));
    address_texel(t, &use, 2);
    if (use.variable->image.dim == SpvDimSubpassData) move_to_fragment(t, &use);
    const DataType *result = texel_result(t, &use);
    if (spirv_reads_stale(t, use.access.texture.binding))
        spirv_give_stand_in(t, STAND_IN_REHEARSED);
    else
        give_texel(t, &use, texture_load(t->l, &use.access, result));
}

static void expect_writable(Translator *t, const ImageUse *use) {
    spirv_expect(t, use->variable->image.storage && !use->variable->binding.read_only, "writes to a read-only image");
}

void spirv_op_write_texel(Translator *t) {
    ImageUse use;
    use_image(&use, resource_operand(t, 0, SpvOpTypeImage));
    expect_writable(t, &use);
    address_texel(t, &use, 3);
    expect_texel(t, &use, t->in.args[2].type);
    if (spirv_may_write(t, use.access.texture.binding)) texture_store(t->l, &use.access, t->in.args[2]);
}

void spirv_op_texel_pointer(Translator *t) {
    const Item *pointer = resource_operand(t, 0, SpvOpTypePointer);
    spirv_expect_types(t, pointer->type->element->opcode == SpvOpTypeImage && t->in.type->opcode == SpvOpTypePointer);
    ImageUse use;
    use_image(&use, pointer);
    expect_writable(t, &use);
    spirv_expect_types(t, spirv_is_vector(t->in.type->element->data, use.variable->texel->scalar, 1));
    take_coordinates(t, &use, false);
    spirv_bind(t, t->in.id,
               (Item){ITEM_TEXEL, t->in.type, .texel = COPY_ARRAY(t->arena, TextureAccess, &use.access, 1)});
}

void spirv_op_query_size(Translator *t) {
    enum { CUBE_FACES = 6 };
    ImageUse use;
    use_image(&use, resource_operand(t, 0, SpvOpTypeImage));
    ImageTraits image = use.variable->image;
    uint32_t axes = image.dim == SpvDimCube ? 2 : use.axes;
    Value level = t->in.count > 1 ? widened(t, spirv_scalar(t, 1)) : 0, *out;
    Val size = val_new(t->l, t->in.type->data, &out);
    spirv_expect_types(t, size.type->count == axes + image.arrayed);
    for (uint32_t i = 0; i < size.type->count; i++) {
        Value n = texture_dimension(t->l, use.access.texture, level, i < axes ? i : TEXTURE_LAYERS);
        if (i == axes && image.dim == SpvDimCube && image.storage) n = int_op(t->b, OP_UDIV, n, CUBE_FACES);
        out[i] = lower_resize(t->l, n, size.type->scalar, false);
    }
    spirv_give(t, size);
}

/* A storage image has one level. */
void spirv_op_query_count(Translator *t) {
    ImageUse use;
    use_image(&use, resource_operand(t, 0, SpvOpTypeImage));
    ImageTraits image = use.variable->image;
    spirv_expect(t, image.dim != SpvDimBuffer && image.multisampled == (t->in.opcode == SpvOpImageQuerySamples),
                 "cannot ask this of this kind of image");
    Value count = image.storage && !image.multisampled ? ir_i32(t->m, 1)
                                                       : texture_dimension(t->l, use.access.texture, 0, TEXTURE_LEVELS);
    spirv_give_scalar(t, lower_resize(t->l, count, t->in.type->data->scalar, false));
}

/* A shadow sampler's descriptor compares, whatever this instruction does with it. */
void spirv_op_query_lod(Translator *t) {
    ImageUse use;
    use_image(&use, resource_operand(t, 0, SpvOpTypeSampledImage));
    const Binding *samplers = use.item->sampler.variable->samplers;
    bool compares = !samplers[SAMPLER_DEFAULT].placement.resource &&
                    (use.item->type->element->image.depth || samplers[SAMPLER_COMPARISON].placement.resource);
    use_sampler(t, &use, compares ? SAMPLER_COMPARISON : SAMPLER_DEFAULT);
    spirv_expect_derivatives(t);
    take_numbers(t, t->in.args[1], true, use.axes, use.access.coordinates);
    Value levels[2];
    for (uint32_t i = 0; i < 2; i++) levels[i] = texture_level_of_detail(t->l, &use.access, i == 0);
    spirv_give(t, val_of(t->l, t->in.type->data, levels));
}

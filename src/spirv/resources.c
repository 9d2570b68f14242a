/* Variables that hold buffers, images, samplers and acceleration structures, or arrays of them. */
#include "lower/scalar.h"
#include "spirv/translator.h"

enum { MAX_SHADER_RECORD_BYTES = 4096 };

/* Arrays of arrays become one range. */
static uint32_t resource_count(const Translator *t, const SpirvType *type) {
    if (type->opcode == SpvOpTypeRuntimeArray) return UNBOUNDED;
    uint64_t count = 1;
    for (; spirv_is_array(type); type = type->element) {
        count *= type->count;
        spirv_expect(t, count < INT32_MAX, "has 2^31 resources or more");
    }
    return (uint32_t)count;
}

static bool any_member_has(const SpirvType *block, Decor decor) {
    for (uint32_t i = 0; i < block->count; i++)
        if (decorated(&block->member_decorations[i], decor)) return true;
    return false;
}

static bool is_read_only(const Decorations *variable, const SpirvType *block) {
    bool every_member = block->count;
    for (uint32_t i = 0; i < block->count; i++)
        every_member &= decorated(&block->member_decorations[i], DECOR_NonWritable);
    return every_member || decorated(variable, DECOR_NonWritable);
}

/* Vulkan's memory model marks accesses instead of variables. */
static void make_writable(const Translator *t, ResourceShape *shape, const Decorations *variable,
                          const SpirvType *type) {
    shape->resource_class = CLASS_UAV;
    shape->rasteriser_ordered = t->modes.interlocked;
    shape->globally_coherent =
        t->module->uses & USES_MEMORY_MODEL || decorated(variable, DECOR_Coherent) ||
        decorated(variable, DECOR_Volatile) ||
        (type->members && (any_member_has(type, DECOR_Coherent) || any_member_has(type, DECOR_Volatile)));
}

/* A binding has one descriptor, so if any of its variables is writable, all are. */
static bool shares_writable_binding(Translator *t, const Binding *binding, bool read_only) {
    uint64_t key = spirv_binding_key(binding);
    uint32_t classes = int_map_get(&t->buffer_classes, key) | 1u << read_only;
    int_map_set(t->arena, &t->buffer_classes, key, classes);
    if (classes == 3) spirv_learn(t->lessons, t->arena, &t->lessons->writable_buffers, key);
    return int_map_get(&t->lessons->writable_buffers, key);
}

static bool ends_in_runtime_array(const DataType *type) { return type->scalars == UINT32_MAX; }

static void describe_buffer(Translator *t, Binding *binding, const Decorations *variable, const SpirvType *block) {
    uint32_t storage = t->in.type->storage;
    spirv_expect(t, block->opcode == SpvOpTypeStruct, "is a buffer that is not a struct");
    spirv_expect(t, block->alignment, "is a buffer in which an Offset or stride is missing or misaligned");
    spirv_spend_many(t, block->count);
    if (t->l->shader->reflecting) binding->source.layout = spirv_source_layout(t, block);
    if (storage == SpvStorageClassStorageBuffer ||
        (storage == SpvStorageClassUniform && decorated(block->decorations, DECOR_BufferBlock))) {
        binding->shape = (ResourceShape){CLASS_SRV, .kind = RESOURCE_RAW_BUFFER};
        bool read_only = is_read_only(variable, block);
        if (shares_writable_binding(t, binding, read_only) || !read_only)
            make_writable(t, &binding->shape, variable, block);
        return;
    }
    uint32_t most = storage == SpvStorageClassShaderRecordBufferKHR ? MAX_SHADER_RECORD_BYTES : UINT32_MAX;
    binding->shape = (ResourceShape){CLASS_CBV, RESOURCE_CBUFFER,
                                     .size = ends_in_runtime_array(block->data) ? most : MAX(block->data->size, 4)};
}

/* A storage cube is an array of its faces. */
static ResourceKind image_kind(const Translator *t, ImageTraits image) {
    static const uint8_t kinds[][2] = {
        [SpvDim1D] = {RESOURCE_TEXTURE_1D, RESOURCE_TEXTURE_1D_ARRAY},
        [SpvDim2D] = {RESOURCE_TEXTURE_2D, RESOURCE_TEXTURE_2D_ARRAY},
        [SpvDim3D] = {RESOURCE_TEXTURE_3D},
        [SpvDimCube] = {RESOURCE_TEXTURE_CUBE, RESOURCE_TEXTURE_CUBE_ARRAY},
        [SpvDimBuffer] = {RESOURCE_TYPED_BUFFER},
        [SpvDimSubpassData] = {RESOURCE_TEXTURE_2D},
    };
    ResourceKind kind = kinds[image.dim][image.arrayed];
    bool is_flat = kind == RESOURCE_TEXTURE_2D || kind == RESOURCE_TEXTURE_2D_ARRAY;
    spirv_expect(t, kind && (is_flat || !image.multisampled), "is an image of a kind that Vulkan lacks");
    if (image.multisampled) return image.arrayed ? RESOURCE_TEXTURE_2D_MS_ARRAY : RESOURCE_TEXTURE_2D_MS;
    return image.storage && image.dim == SpvDimCube ? RESOURCE_TEXTURE_2D_ARRAY : kind;
}

static ComponentType texel_component(const DataType *texel, ImageTraits image) {
    uint32_t format = image.storage ? image.format : SpvImageFormatUnknown;
    if (texel->scalar == TY_I64) return COMP_U32;
    if (!data_is_float(texel)) {
        bool is_signed = format >= SpvImageFormatRgba32i ? format < SpvImageFormatRgba32ui : data_is_signed(texel);
        return is_signed ? COMP_I32 : COMP_U32;
    }
    if (format == SpvImageFormatRgba8 || (format >= SpvImageFormatRgba16 && format <= SpvImageFormatR8))
        return COMP_UNORM_F32;
    if (format == SpvImageFormatRgba8Snorm || (format >= SpvImageFormatRgba16Snorm && format <= SpvImageFormatR8Snorm))
        return COMP_SNORM_F32;
    return COMP_F32;
}

/* Every device loads the r32 formats, but only from a UAV that is declared with one component. */
static void describe_image(Translator *t, ResourceVariable *variable, const Decorations *decorations,
                           const SpirvType *type) {
    ImageTraits image = variable->image = type->image;
    const DataType *texel = variable->texel = type->element->data;
    bool r32 =
        image.format == SpvImageFormatR32f || image.format == SpvImageFormatR32i || image.format == SpvImageFormatR32ui;
    ResourceShape *shape = &variable->binding.shape;
    *shape = (ResourceShape){CLASS_SRV, image_kind(t, image), texel_component(texel, image),
                             .component_count = (image.storage && r32) || texel->scalar == TY_I64 ? 1 : 4};
    if (!image.storage) return;
    make_writable(t, shape, decorations, type);
    variable->binding.read_only = decorated(decorations, DECOR_NonWritable);
}

static void add_samplers(Translator *t, ResourceVariable *variable) {
    variable->samplers = NEW_UNINITIALISED(t->arena, Binding, 2);
    for (uint32_t kind = SAMPLER_DEFAULT; kind <= SAMPLER_COMPARISON; kind++) {
        variable->samplers[kind] = variable->binding;
        variable->samplers[kind].shape = (ResourceShape){CLASS_SAMPLER, RESOURCE_SAMPLER, .variant = kind};
        variable->samplers[kind].read_only = false;
    }
}

static void describe_handle(Translator *t, ResourceVariable *variable, const Decorations *decorations,
                            const SpirvType *type) {
    switch (type->opcode) {
    case SpvOpTypeImage: describe_image(t, variable, decorations, type); break;
    case SpvOpTypeSampler: add_samplers(t, variable); break;
    case SpvOpTypeSampledImage:
        describe_image(t, variable, decorations, type->element);
        add_samplers(t, variable);
        break;
    case SpvOpTypeAccelerationStructureKHR:
        variable->binding.shape = (ResourceShape){CLASS_SRV, .kind = RESOURCE_ACCELERATION_STRUCTURE};
        break;
    default: spirv_malformed(t, "is UniformConstant, but no image, sampler or acceleration structure");
    }
}

static SourceBinding source_binding(const Translator *t, const Decorations *decorations) {
    uint32_t storage = t->in.type->storage;
    if (storage == SpvStorageClassPushConstant || storage == SpvStorageClassShaderRecordBufferKHR) {
        spirv_expect_types(t, !spirv_is_array(t->in.type->element));
        return (SourceBinding){.role = storage == SpvStorageClassPushConstant ? ROLE_IMMEDIATES : ROLE_SHADER_RECORD};
    }
    spirv_expect(t, decorated(decorations, DECOR_Binding), "is a resource without a Binding");
    return (SourceBinding){ROLE_BINDING, decorations->values[DECOR_DescriptorSet], decorations->values[DECOR_Binding],
                           NULL};
}

static Item arrive_at(Translator *t, Item item, const SpirvType *type) {
    if (type->opcode != SpvOpTypeStruct) return item;
    Place buffer = place_buffer(t->l, type->data, spirv_descriptor(item.resource, &item.resource.variable->binding));
    return (Item){ITEM_PLACE, item.type, .place = COPY_ARRAY(t->arena, Place, &buffer, 1)};
}

/* A buffer's variable often has no name, and its block has. */
static Str resource_name(const Translator *t, const Decorations *decorations, const SpirvType *type) {
    Str name = spirv_name(t->module, decorations);
    return name.size || !type->members ? name : spirv_name(t->module, type->decorations);
}

Item spirv_resource_variable(Translator *t, const Decorations *decorations) {
    const SpirvType *whole = t->in.type->element, *type = spirv_innermost(whole);
    ResourceVariable *variable = NEW(t->arena, ResourceVariable);
    variable->binding.name = resource_name(t, decorations, type);
    variable->binding.span = spirv_span(t->module, t->in.at);
    variable->binding.source = source_binding(t, decorations);
    variable->binding.count = whole == type ? 0 : resource_count(t, whole);
    if (t->in.type->storage == SpvStorageClassUniformConstant)
        describe_handle(t, variable, decorations, type);
    else
        describe_buffer(t, &variable->binding, decorations, type);
    ResourceRef ref = {variable, variable->binding.count ? ir_i32(t->m, 0) : 0};
    Item item = {ITEM_RESOURCE, t->in.type, .resource = ref};
    if (type->opcode == SpvOpTypeSampledImage) item.sampler = ref;
    return arrive_at(t, item, whole);
}

static void declare_binding(Translator *t, uint32_t id) {
    Decorations decorations;
    spirv_read_decorations(t->module, id, &decorations, NULL, 0);
    const Item *item = decorated(&decorations, DECOR_Binding) ? spirv_item(t, id) : NULL;
    if (!item || item->kind != ITEM_RESOURCE) return; /* a single buffer is declared as it is lowered */
    ResourceVariable *variable = item->resource.variable;
    if (variable->binding.shape.kind) lower_resolve(t->l, &variable->binding);
    if (variable->samplers) lower_resolve(t->l, variable->samplers);
}

void spirv_declare_all_bindings(Translator *t) {
    t->accepts_variables = true;
    for (uint32_t id = 1; id < t->module->bound; id++)
        if (spirv_defined_by(t->module, id) == SpvOpVariable && !t->module->defs[id].block) declare_binding(t, id);
}

Item spirv_resource_element(Translator *t, Item array, const SpirvType *element, Value index) {
    Value offset = int_op(t->b, OP_MUL, lower_resize(t->l, index, TY_I32, false), resource_count(t, element));
    array.resource.index = ir_add(t->b, array.resource.index, offset);
    if (array.sampler.variable) array.sampler.index = array.resource.index;
    return arrive_at(t, array, element);
}

/* Resources and their handles. */
#include "api/builder/state.h"

enum {
    UAV_FLAGS = DXILC_IS_COHERENT | DXILC_IS_RASTERIZER_ORDERED | DXILC_IS_REORDER_COHERENT,
    LARGEST_CONSTANT_BUFFER = 65536,
    LARGEST_STRIDE = 2048,
    MOST_SAMPLES = 32,
};

static bool has_class(uint32_t kind, uint32_t resource_class) {
    switch (kind) {
    case RESOURCE_CBUFFER: return resource_class == CLASS_CBV;
    case RESOURCE_SAMPLER: return resource_class == CLASS_SAMPLER;
    case RESOURCE_TEXTURE_CUBE:
    case RESOURCE_TEXTURE_CUBE_ARRAY:
    case RESOURCE_TBUFFER:
    case RESOURCE_ACCELERATION_STRUCTURE: return resource_class == CLASS_SRV;
    default: return resource_class == CLASS_UAV || (resource_class == CLASS_SRV && !resource_is_feedback(kind));
    }
}

static uint32_t flags_that_apply(const dxilc_resource_desc *desc) {
    if (desc->kind == RESOURCE_SAMPLER) return DXILC_IS_COMPARISON;
    if (desc->resource_class != CLASS_UAV) return 0;
    if (resource_is_feedback(desc->kind)) return DXILC_IS_REGION_FEEDBACK;
    return UAV_FLAGS | (desc->kind == RESOURCE_STRUCTURED_BUFFER ? DXILC_IS_COUNTED : 0);
}

static void describe_contents(dxilc_builder *b, ResourceShape *shape, const dxilc_resource_desc *desc) {
    if (resource_is_typed(desc->kind)) {
        require_range(b, desc->component_type, COMP_I16, COMP_UNORM_F64, "component_type");
        require_range(b, desc->component_count, 0, 4, "component_count");
        require_range(b, desc->sample_count, 0, resource_is_multisampled(desc->kind) ? MOST_SAMPLES : 0,
                      "sample_count");
        shape->component_type = desc->component_type;
        shape->component_count = desc->component_count ? desc->component_count : 4;
        shape->sample_count = desc->sample_count;
        note_width(b, component_bits(desc->component_type));
    }
    bool structured = desc->kind == RESOURCE_STRUCTURED_BUFFER;
    if (structured || desc->kind == RESOURCE_CBUFFER || desc->kind == RESOURCE_TBUFFER) {
        require_range(b, desc->size, 2, structured ? LARGEST_STRIDE : LARGEST_CONSTANT_BUFFER, "the size");
        if (desc->size % 2) MISUSE(b, "the size must be even, not %u", desc->size);
        if (desc->size % 4) note_width(b, 16);
        shape->size = desc->size;
    }
}

static ResourceShape shape_of(dxilc_builder *b, const dxilc_resource_desc *desc) {
    require_pointer(b, desc, "the description");
    require_range(b, desc->kind, RESOURCE_TEXTURE_1D, RESOURCE_KIND_COUNT - 1, "the kind");
    if (!has_class(desc->kind, desc->resource_class))
        MISUSE(b, "a %s cannot have this resource_class", resource_kind_name(desc->kind));
    if (desc->flags & ~(flags_that_apply(desc) | DXILC_IS_KEPT))
        MISUSE(b, "one of the flags does not apply to this %s", resource_kind_name(desc->kind));
    ResourceShape shape = {
        .resource_class = desc->resource_class,
        .kind = desc->kind,
        .variant = (desc->flags & (DXILC_IS_COMPARISON | DXILC_IS_REGION_FEEDBACK)) != 0,
        .globally_coherent = desc->flags & DXILC_IS_COHERENT,
        .reorder_coherent = desc->flags & DXILC_IS_REORDER_COHERENT,
        .has_counter = desc->flags & DXILC_IS_COUNTED,
        .rasteriser_ordered = desc->flags & DXILC_IS_RASTERIZER_ORDERED,
    };
    describe_contents(b, &shape, desc);
    return shape;
}

static uint32_t add_resource(dxilc_builder *b, const Arguments *args) {
    const dxilc_resource_desc *desc = args->data;
    Resource resource = {.shape = shape_of(b, desc), .span = current_call(b)};
    resource.name = copied_name(b, desc->name);
    resource.space = desc->first.space;
    resource.first_register = desc->first.index;
    resource.count = MAX(desc->count, 1);
    resource.keep = desc->flags & DXILC_IS_KEPT;
    if (resource_last_register(&resource) < resource.first_register) MISUSE(b, "the range runs past the last register");
    VEC_PUSH(b->m->arena, &b->resources, shader_add_resource(b->shader, &resource));
    return add_item(b, ID_RESOURCE, (Item){.meaning = b->resources.count - 1, .scope = SCOPE_MODULE});
}

static uint32_t emit_handle(dxilc_builder *b, const Arguments *args) {
    const Resource *resource = b->resources.items[item_of(b, args->x, ID_RESOURCE, "the resource").meaning];
    Value index = value_of(b, args->y, TY_I32, "the index");
    if (is_given_as_constant(b, args->y)) require_range(b, ir_bits(b->m, index), 0, resource->count - 1, "the index");
    return give_value(b, shader_handle(b->shader, b->ir, resource, index, args->z));
}

static uint32_t emit_heap_handle(dxilc_builder *b, const Arguments *args) {
    ResourceShape shape = shape_of(b, args->data);
    if (shape.reorder_coherent) shader_require(b->shader, 0x69, current_call(b), "a reorder-coherent resource");
    return give_value(b, shader_heap_handle(b->ir, &shape, value_of(b, args->y, TY_I32, "the index"), args->z));
}

dxilc_resource dxilc_add_resource(dxilc_builder *b, const dxilc_resource_desc *desc) {
    return DECLARE(add_resource, .data = desc);
}

dxilc_value dxilc_handle(dxilc_builder *b, dxilc_resource resource, dxilc_value index, int non_uniform) {
    return EMIT(emit_handle, .x = resource, .y = index, .z = non_uniform != 0);
}

dxilc_value dxilc_heap_handle(dxilc_builder *b, const dxilc_resource_desc *desc, dxilc_value index, int non_uniform) {
    return EMIT(emit_heap_handle, .data = desc, .y = index, .z = non_uniform != 0);
}

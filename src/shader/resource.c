#include "shader/resource.h"

#include "base/buffer.h"

static const struct {
    char name[26], hlsl[32];
} kinds[RESOURCE_KIND_COUNT] = {
    {"invalid", ""},
    {"texture_1d", "Texture1D"},
    {"texture_2d", "Texture2D"},
    {"texture_2d_ms", "Texture2DMS"},
    {"texture_3d", "Texture3D"},
    {"texture_cube", "TextureCube"},
    {"texture_1d_array", "Texture1DArray"},
    {"texture_2d_array", "Texture2DArray"},
    {"texture_2d_ms_array", "Texture2DMSArray"},
    {"texture_cube_array", "TextureCubeArray"},
    {"typed_buffer", "Buffer"},
    {"raw_buffer", "ByteAddressBuffer"},
    {"structured_buffer", "StructuredBuffer"},
    {"constant_buffer", "ConstantBuffer"},
    {"sampler", "SamplerState"},
    {"texture_buffer", "TextureBuffer"},
    {"acceleration_structure", "RaytracingAccelerationStructure"},
    {"feedback_texture_2d", "FeedbackTexture2D"},
    {"feedback_texture_2d_array", "FeedbackTexture2DArray"},
};

const char *resource_kind_name(uint32_t kind) { return kinds[kind < RESOURCE_KIND_COUNT ? kind : 0].name; }

static bool is_sized(uint32_t kind) {
    return kind == RESOURCE_STRUCTURED_BUFFER || kind == RESOURCE_CBUFFER || kind == RESOURCE_TBUFFER;
}

/* The first word of a handle's properties, above the kind. */
enum {
    PROPERTY_UAV = 1 << 12,
    PROPERTY_ORDERED = 1 << 13,
    PROPERTY_GLOBALLY_COHERENT = 1 << 14,
    PROPERTY_COMPARISON_OR_COUNTER = 1 << 15,
    PROPERTY_REORDER_COHERENT = 1 << 16,
};

Value shape_to_constant(Module *m, const ResourceShape *shape) {
    bool comparison = shape->kind == RESOURCE_SAMPLER && shape->variant == SAMPLER_COMPARISON;
    uint32_t basic = shape->kind, detail = 0;
    if (shape->resource_class == CLASS_UAV) basic |= PROPERTY_UAV;
    if (shape->rasteriser_ordered) basic |= PROPERTY_ORDERED;
    if (shape->globally_coherent) basic |= PROPERTY_GLOBALLY_COHERENT;
    if (shape->has_counter || comparison) basic |= PROPERTY_COMPARISON_OR_COUNTER;
    if (shape->reorder_coherent) basic |= PROPERTY_REORDER_COHERENT;
    if (resource_is_typed(shape->kind))
        detail = shape->component_type | shape->component_count << 8 | shape->sample_count << 16;
    if (resource_is_feedback(shape->kind)) detail = shape->variant;
    if (is_sized(shape->kind)) detail = shape->size;
    Value words[2] = {ir_i32(m, basic)};
    words[1] = ir_i32(m, detail);
    return ir_aggregate(m, dx_letter_type(m, 'P', TY_VOID), words, 2);
}

ResourceShape shape_from_constant(const Module *m, Value properties) {
    const Inst *pair = ir_inst(m, properties);
    if (pair->op != OP_AGGREGATE || pair->count != 2 || !ir_is_const(m, pair->arg[0]) || !ir_is_const(m, pair->arg[1]))
        return (ResourceShape){.kind = RESOURCE_INVALID};
    uint32_t basic = (uint32_t)ir_bits(m, pair->arg[0]), detail = (uint32_t)ir_bits(m, pair->arg[1]);
    uint32_t kind = basic & 0xFF;
    ResourceShape shape = {
        .resource_class = basic & PROPERTY_UAV ? CLASS_UAV : CLASS_SRV,
        .kind = kind,
        .size = is_sized(kind) ? detail : 0,
        .variant = resource_is_feedback(kind) ? detail : 0,
        .globally_coherent = basic & PROPERTY_GLOBALLY_COHERENT,
        .reorder_coherent = basic & PROPERTY_REORDER_COHERENT,
        .has_counter = kind != RESOURCE_SAMPLER && basic & PROPERTY_COMPARISON_OR_COUNTER,
        .rasteriser_ordered = basic & PROPERTY_ORDERED,
    };
    if (kind == RESOURCE_CBUFFER) shape.resource_class = CLASS_CBV;
    if (kind == RESOURCE_SAMPLER) {
        shape.resource_class = CLASS_SAMPLER;
        shape.variant = basic & PROPERTY_COMPARISON_OR_COUNTER ? SAMPLER_COMPARISON : SAMPLER_DEFAULT;
    }
    if (resource_is_typed(kind)) {
        shape.component_type = detail & 0xFF;
        shape.component_count = detail >> 8 & 0xFF;
        shape.sample_count = detail >> 16 & 0xFF;
    }
    return shape;
}

Value resource_to_binding(Module *m, const Resource *resource) {
    Value fields[4] = {ir_i32(m, resource->first_register)};
    fields[1] = ir_i32(m, resource_last_register(resource));
    fields[2] = ir_i32(m, resource->space);
    fields[3] = ir_i8(m, resource->shape.resource_class);
    return ir_aggregate(m, dx_letter_type(m, 'B', TY_VOID), fields, 4);
}

bool binding_members(const Module *m, Value binding, uint64_t members[RES_BIND_MEMBERS]) {
    const Inst *constant = ir_inst(m, binding);
    memset(members, 0, RES_BIND_MEMBERS * sizeof *members);
    if (constant->op == OP_NULL) return true;
    if (constant->op != OP_AGGREGATE || constant->count != RES_BIND_MEMBERS) return false;
    for (uint32_t i = 0; i < RES_BIND_MEMBERS; i++) {
        if (!ir_is_const(m, constant->arg[i])) return false;
        members[i] = ir_bits(m, constant->arg[i]);
    }
    return true;
}

static TypeId element_type(Module *m, const ResourceShape *shape) {
    if (resource_is_typed(shape->kind)) {
        TypeId component = component_ir_type(shape->component_type);
        return shape->component_count > 1 ? type_vector(&m->types, component, shape->component_count) : component;
    }
    if (!is_sized(shape->kind)) return TY_I32;
    return shape->size % 4 ? type_array(&m->types, TY_I16, shape->size / 2)
                           : type_array(&m->types, TY_I32, shape->size / 4);
}

/* The validator knows a resource's struct by the start of the name that HLSL gives it. */
static Str type_name(Arena *arena, const ResourceShape *shape) {
    bool generic = resource_is_typed(shape->kind) || is_sized(shape->kind) || resource_is_feedback(shape->kind);
    Buffer name = {.arena = arena};
    VEC_RESERVE(arena, &name, 64u);
    buffer_str(&name, generic ? STR("class.") : STR("struct."));
    if (shape->resource_class == CLASS_UAV && !resource_is_feedback(shape->kind))
        buffer_str(&name, shape->rasteriser_ordered ? STR("RasterizerOrdered") : STR("RW"));
    bool comparison = shape->kind == RESOURCE_SAMPLER && shape->variant == SAMPLER_COMPARISON;
    buffer_text(&name, comparison ? "SamplerComparisonState" : kinds[shape->kind].hlsl);
    if (!generic) return buffer_to_str(&name);
    buffer_u8(&name, '<');
    if (resource_is_typed(shape->kind)) {
        buffer_text(&name, component_name(shape->component_type));
        buffer_u8(&name, 'x');
        buffer_decimal(&name, shape->component_count);
    } else {
        buffer_decimal(&name, is_sized(shape->kind) ? shape->size : shape->variant);
    }
    buffer_u8(&name, '>');
    return buffer_to_str(&name);
}

TypeId shape_to_type(Module *m, const ResourceShape *shape) {
    TypeId element = element_type(m, shape);
    return type_named_struct(&m->types, type_name(m->arena, shape), &element, 1);
}

/* The declarations of resources, and the ways in which a library may use their globals. */
#include "validate/ranges.h"
#include "validate/validator.h"

enum { MAX_CBUFFER_SIZE = 65536, MAX_STRUCTURE_STRIDE = 2048, MAX_TEXEL_SIZE = 16, FEEDBACK_KIND_COUNT = 2 };
enum { SAMPLER_INVALID = SAMPLER_MONO + 1 };

static bool is_texel_component(uint32_t type) {
    return (type >= COMP_I16 && type <= COMP_F64) || type == COMP_SNORM_F32 || type == COMP_UNORM_F32;
}

static void check_view_kind(Validator *v, const ResourceShape *shape) {
    uint32_t kind = shape->kind;
    if (kind == RESOURCE_INVALID || kind == RESOURCE_CBUFFER || kind == RESOURCE_SAMPLER || kind >= RESOURCE_KIND_COUNT)
        REPORT(v, "Sm.InvalidResourceKind", "a view cannot be of kind %u", kind);
    else if (resource_is_feedback(kind) && shape->variant >= FEEDBACK_KIND_COUNT)
        REPORT(v, "Sm.InvalidSamplerFeedbackType", "%u is no kind of sampler feedback", shape->variant);
    else if (shape->sample_count && kind <= RESOURCE_TBUFFER && !resource_is_multisampled(kind))
        REPORT(v, "Sm.SampleCountOnlyOn2DMS", "only a multisampled texture has a sample count");
}

static void check_view_elements(Validator *v, const Resource *resource) {
    const ResourceShape *shape = &resource->shape;
    if (shape->kind == RESOURCE_STRUCTURED_BUFFER) {
        if (shape->size % 4 && uses_minimum_precision(v))
            REPORT(v, "Meta.StructBufAlignment", "the stride of %u bytes is not a multiple of 4", shape->size);
        if (shape->size > MAX_STRUCTURE_STRIDE)
            REPORT(v, "Meta.StructBufAlignmentOutOfBound", "the stride of %u bytes is above %d", shape->size,
                   MAX_STRUCTURE_STRIDE);
        return;
    }
    if (shape->kind == RESOURCE_RAW_BUFFER || resource_is_feedback(shape->kind)) return;
    /* Metadata gives even an acceleration structure a component type. */
    if (!is_texel_component(shape->component_type) && (v->was_read || resource_is_typed(shape->kind)))
        REPORT(v, "Sm.InvalidResourceCompType", "a view cannot have component type %u", shape->component_type);
    TypeId texel = resource_is_typed(shape->kind) ? type_member(&v->m->types, resource->type, 0) : TY_NONE;
    if (texel && shader_type_size(v->shader, texel) > MAX_TEXEL_SIZE)
        REPORT(v, "Meta.TextureType", "an element takes more than %d bytes", MAX_TEXEL_SIZE);
}

static void check_uav(Validator *v, const ResourceShape *shape) {
    if (shape->rasteriser_ordered && v->shader->stage != STAGE_PIXEL && !shader_is_library(v->shader))
        REPORT(v, "Sm.ROVOnlyInPS", "only a pixel shader can have a rasteriser-ordered view");
    if (shape->kind == RESOURCE_TEXTURE_CUBE || shape->kind == RESOURCE_TEXTURE_CUBE_ARRAY)
        REPORT(v, "Sm.InvalidTextureKindOnUAV", "a cube texture cannot be a UAV");
    if (shape->has_counter && shape->kind != RESOURCE_STRUCTURED_BUFFER)
        REPORT(v, "Sm.CounterOnlyOnStructBuf", "only a structured buffer can have a counter");
    if (shape->has_counter && (shape->globally_coherent || shape->reorder_coherent))
        REPORT(v, "Meta.CoherenceNotOnAppendConsume", "a buffer with a counter cannot be coherent");
    if (shape->reorder_coherent && v->shader->model < 0x69)
        REPORT(v, "Instr.ReorderCoherentRequiresSM69", "a reorder-coherent view needs shader model 6.9");
}

static void check_constant_buffer(Validator *v, const Resource *resource) {
    if (!is_struct(v, resource->type))
        REPORT(v, "Sm.CBufferTemplateTypeMustBeStruct", "a constant buffer must hold a struct");
    else if (resource->count != 1 && resource->declared_type == resource->type)
        REPORT(v, "Sm.CBufferTemplateTypeMustBeStruct", "a range of constant buffers must be an array of structs");
    else if (resource->shape.size > MAX_CBUFFER_SIZE)
        REPORT(v, "Sm.CBufferSize", "the size of %u bytes is above %d", resource->shape.size, MAX_CBUFFER_SIZE);
    else if (v->struct_annotations.count)
        check_buffer_layout(v, resource->type);
}

static void check_resource(Validator *v, const Resource *resource, ResourceClass resource_class) {
    if (resource_class == CLASS_CBV) {
        check_constant_buffer(v, resource);
    } else if (v->was_read && !(resource_is_typed(resource->shape.kind) ? resource->type : resource->declared_type)) {
        REPORT(v, "Meta.WellFormed", "the resource's symbol must be a pointer, and a texture's one to structs");
    } else if (resource_class == CLASS_SAMPLER) {
        if (resource->shape.variant == SAMPLER_INVALID)
            REPORT(v, "Meta.ValidSamplerMode", "the sampler is not of the default, comparison or mono kind");
    } else {
        check_view_kind(v, &resource->shape);
        check_view_elements(v, resource);
        if (resource_class == CLASS_UAV) check_uav(v, &resource->shape);
    }
}

static void check_overlaps(Validator *v, const ResourceList *list) {
    Ranges ranges = {0};
    VEC_RESERVE(v->arena, &ranges, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const Resource *resource = list->items[i];
        if (resource_awaits_linking(resource) && shader_is_library(v->shader)) continue;
        uint32_t first = resource->first_register, last = resource_last_register(resource);
        ranges.items[ranges.count++] = (Range){resource->space, first, MAX(first, last), i};
    }
    const Range *overlap = ranges_find_overlap(&ranges);
    if (!overlap) return;
    look_at(v, (Place){.resource = list->items[overlap->owner]});
    REPORT(v, "Sm.ResourceRangeOverlap", "the range overlaps another, which starts at register %u", overlap[-1].first);
}

/* A resource's global leads through getelementptr and load to CreateHandleForLib, and nowhere else. */
static bool leads_from_resource(const Validator *v, Value value) {
    const Inst *inst = ir_inst(v->m, value);
    if (is_constant_expression(inst)) return v->marks[ir_pointer_root(v->m, value)] & MARK_RESOURCE;
    return v->marks[value] & MARK_RESOURCE;
}

static void check_resource_user(Validator *v, Value user) {
    const Inst *inst = ir_inst(v->m, user);
    for (uint32_t i = 0; i < inst->count; i++) {
        if (!leads_from_resource(v, inst->arg[i])) continue;
        v->findings.at.instruction = user;
        if (inst->op == OP_GEP || inst->op == OP_LOAD)
            v->marks[user] |= MARK_RESOURCE;
        else if (inst->op != OP_DX && inst->op != OP_CALL)
            REPORT(v, "Instr.ResourceUser", "a resource can only be indexed, loaded, and passed to a call");
    }
}

static void mark_resource_globals(Validator *v, const ResourceList *list, IntMap *owners) {
    for (uint32_t i = 0; i < list->count; i++) {
        const Resource *resource = list->items[i];
        if (ir_inst(v->m, resource->symbol)->op != OP_GLOBAL) continue;
        uint32_t earlier = int_map_get(owners, resource->symbol);
        look_at(v, (Place){.resource = resource});
        if (v->marks[resource->symbol] & MARK_RESOURCE &&
            (!earlier || memcmp(&list->items[earlier - 1]->shape, &resource->shape, sizeof resource->shape) != 0))
            REPORT(v, "Instr.ResourceMapToSingleEntry", "its global also stands for a resource of another kind");
        int_map_set(v->arena, owners, resource->symbol, i + 1);
        v->marks[resource->symbol] |= MARK_RESOURCE;
    }
}

static void check_library_resources(Validator *v) {
    for (ResourceClass resource_class = 0; resource_class < RESOURCE_CLASS_COUNT; resource_class++)
        mark_resource_globals(v, &v->shader->resources[resource_class], &(IntMap){0});
    VEC_EACH (Body *, body, &v->bodies) {
        const Function *function = (*body)->function;
        look_at(v, (Place){.function = function});
        VEC_EACH (const uint32_t, index, &(*body)->cfg.reverse_postorder)
            IR_EACH_INST (v->m, user, function->blocks.items[*index]) check_resource_user(v, user);
    }
}

void check_resources(Validator *v) {
    for (ResourceClass resource_class = 0; resource_class < RESOURCE_CLASS_COUNT; resource_class++) {
        const ResourceList *list = &v->shader->resources[resource_class];
        for (uint32_t i = 0; i < list->count; i++) {
            look_at(v, (Place){.resource = list->items[i]});
            if (list->items[i]->id != i)
                REPORT(v, "Meta.DenseResIDs", "resource %u of its class has the id %u", i, list->items[i]->id);
            check_resource(v, list->items[i], resource_class);
        }
        if (list->count > 1) check_overlaps(v, list);
    }
    if (shader_is_library(v->shader)) check_library_resources(v);
}

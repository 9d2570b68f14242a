#include "api/reflect.h"

#include "api/call.h"
#include "api/options.h"
#include "api/root_signature.h"
#include "shader/open_overrides.h"

_Static_assert((int)DXILC_ROLE_SAMPLER_INDICES == ROLE_SAMPLER_INDICES && (int)DXILC_CLASS_SAMPLER == CLASS_SAMPLER,
               "roles and classes are the public ones");

typedef struct {
    Shader *shader;
    Arena *arena;
    VEC(const dxilc_layout *) layouts;
    IntMap layout_index; /* 1 + an index into `layouts`, by the address of what it was made from */
} Reflector;

static const char *text(const Reflector *r, Str str) { return str_copy(r->arena, str).data; }

static const dxilc_layout *reflect_layouts(Reflector *r, const SourceLayout *source, uint32_t count) {
    if (!source || !count) return NULL;
    uint32_t known = int_map_get(&r->layout_index, (uintptr_t)source);
    if (known && r->layouts.items) return r->layouts.items[known - 1];
    dxilc_layout *layouts = NEW_UNINITIALISED(r->arena, dxilc_layout, count);
    for (uint32_t i = 0; i < count; i++) {
        const SourceLayout *from = &source[i];
        layouts[i] = (dxilc_layout){text(r, from->name),
                                    text(r, from->type_name),
                                    from->offset,
                                    from->size,
                                    from->length,
                                    from->stride,
                                    reflect_layouts(r, from->members, from->member_count),
                                    from->member_count,
                                    from->row_stride};
    }
    VEC_PUSH(r->arena, &r->layouts, layouts);
    int_map_set(r->arena, &r->layout_index, (uintptr_t)source, r->layouts.count);
    return layouts;
}

static dxilc_resource_info reflect_resource(Reflector *r, const Resource *resource) {
    const ResourceShape *shape = &resource->shape;
    bool comparison = shape->kind == RESOURCE_SAMPLER && shape->variant == SAMPLER_COMPARISON;
    return (dxilc_resource_info){
        .name = text(r, resource->name),
        .kind = shape->kind,
        .component_type = resource_is_typed(shape->kind) ? shape->component_type : COMP_INVALID,
        .resource_class = shape->resource_class,
        .first = {resource->space, resource->first_register},
        .count = resource->count,
        .size = shape->size,
        .flags = (comparison ? DXILC_IS_COMPARISON : 0) | (shape->has_counter ? DXILC_IS_COUNTED : 0) |
                 (shape->globally_coherent ? DXILC_IS_COHERENT : 0) |
                 (shape->rasteriser_ordered ? DXILC_IS_RASTERIZER_ORDERED : 0) |
                 (resource->atomic64 ? DXILC_IS_ATOMIC64 : 0),
        .words_read = resource->words_read,
        .role = resource->source.role,
        .group = resource->source.group,
        .binding = resource->source.binding,
        .layout = reflect_layouts(r, resource->source.layout, 1),
    };
}

static void reflect_resources(Reflector *r, dxilc_reflection *out) {
    shader_find_words_read(r->shader);
    dxilc_resource_info *resources = NEW_UNINITIALISED(r->arena, dxilc_resource_info, shader_resource_count(r->shader));
    for (unsigned position = 0; position < RESOURCE_CLASS_COUNT; position++)
        VEC_EACH (Resource *, resource, &r->shader->resources[class_in_part_order(position)])
            resources[out->resource_count++] = reflect_resource(r, *resource);
    out->resources = resources;
    dxilc_resource_info *unused = NEW_UNINITIALISED(r->arena, dxilc_resource_info, r->shader->dropped.count);
    VEC_EACH (Resource *, resource, &r->shader->dropped)
        unused[out->unused_resource_count++] = reflect_resource(r, *resource);
    out->unused_resources = unused;
}

static dxilc_signature_info reflect_signature(const Reflector *r, const Entry *entry, SigKind kind) {
    const Signature *signature = &entry->signatures[kind];
    dxilc_element_info *elements = NEW_UNINITIALISED(r->arena, dxilc_element_info, signature->count);
    for (uint32_t i = 0; i < signature->count; i++) {
        const SigElement *element = &signature->items[i];
        elements[i] = (dxilc_element_info){
            .name = i < entry->source_names[kind].count ? text(r, entry->source_names[kind].items[i]) : "",
            .semantic = text(r, element->name),
            .type = element->type,
            .interpolation = element->interpolation,
            .semantic_index = sig_row_index(element, 0),
            .is_system_value = element->semantic != SEM_ARBITRARY,
            .row = element->start_row,
            .column = sig_is_placed(element) ? element->start_col : SIG_UNPLACED,
            .rows = element->rows,
            .columns = element->cols,
            .stream = element->stream,
            .used_columns = element->usage_mask,
        };
    }
    return (dxilc_signature_info){elements, signature->count};
}

static dxilc_entry_info reflect_entry(const Reflector *r, const Entry *entry) {
    return (dxilc_entry_info){
        .name = text(r, entry->name),
        .stage = entry->stage < STAGE_COUNT ? entry->stage + 1 : DXILC_STAGE_ANY,
        .workgroup_size = {entry->threads[0], entry->threads[1], entry->threads[2]},
        .min_wave_size = entry->wave_size.min,
        .max_wave_size = MAX(entry->wave_size.min, entry->wave_size.max),
        .payload_size = entry->payload_size,
        .attribute_size = entry->attribute_size,
        .input_control_points = entry->tessellation.input_control_points,
        .output_control_points = entry->tessellation.output_control_points,
        .max_vertices = entry->stage == STAGE_MESH ? entry->mesh.max_vertices : entry->geometry.max_vertices,
        .max_primitives = entry->mesh.max_primitives,
        .inputs = reflect_signature(r, entry, SIG_INPUT),
        .outputs = reflect_signature(r, entry, SIG_OUTPUT),
        .patch = reflect_signature(r, entry, SIG_PATCH),
    };
}

static dxilc_override_info reflect_override(const Reflector *r, const Override *override) {
    return (dxilc_override_info){
        .name = text(r, override->name),
        .type = override_type_name(r->arena, override),
        .id = override->id,
        .has_id = override->has_id,
        .has_default = override->has_default,
        .is_open = override->open,
        .bits = override->bits,
    };
}

/* The open ones come from the container, which knows where they lie. */
static void reflect_overrides(Reflector *r, const Container *container, dxilc_reflection *out) {
    OpenOverrides open = open_overrides_read(r->shader->m->job, container);
    dxilc_override_info *all =
        NEW_UNINITIALISED(r->arena, dxilc_override_info, open.count + r->shader->overrides.count);
    VEC_EACH (const OpenOverride, item, &open) {
        dxilc_override_info *info = &all[out->override_count++];
        *info = reflect_override(r, &item->override);
        memcpy(info->bit_offsets, item->sites, sizeof info->bit_offsets);
    }
    VEC_EACH (Override *, override, &r->shader->overrides)
        if (!(*override)->open) all[out->override_count++] = reflect_override(r, *override);
    out->overrides = all;
}

const dxilc_reflection *reflect_shader(Shader *shader, Bytes container) {
    Reflector r = {.shader = shader, .arena = shader->m->arena};
    Container parts = container_read(shader->m->job, container);
    dxilc_reflection *out = NEW(r.arena, dxilc_reflection);
    out->stage = shader->stage + 1;
    out->shader_model = shader->model;
    out->validator_version = shader->validator_version;
    out->shared_memory_size = shader_shared_memory_size(shader);
    out->features = flags_to_features(shader->flags);
    dxilc_entry_info *entries = NEW_UNINITIALISED(r.arena, dxilc_entry_info, shader->entries.count);
    VEC_EACH (Entry *, entry, &shader->entries) entries[out->entry_count++] = reflect_entry(&r, *entry);
    out->entries = entries;
    reflect_resources(&r, out);
    reflect_overrides(&r, &parts, out);
    if (shader->root_signature.size) reflect_root_signature(shader->m->job, shader->root_signature, out);
    return out;
}

/* DXC moves the names of resources out of the program, into a copy of its declarations. */
static void take_names_from_statistics(Shader *shader, const Container *container) {
    const Part *part = container_find(container, PART_STAT);
    if (!part || !part_is_program(part)) return;
    const Shader *named = shader_from_part(shader->m->job, container, part);
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++)
        for (uint32_t i = 0; i < MIN(shader->resources[c].count, named->resources[c].count); i++) {
            Resource *resource = shader->resources[c].items[i];
            if (!resource->name.size) resource->name = named->resources[c].items[i]->name;
        }
}

const dxilc_reflection *reflect_container(Job *job, Bytes container) {
    Container parts = container_read(job, container);
    if (holds_only_root_signature(&parts)) {
        dxilc_reflection *out = NEW(&job->arena, dxilc_reflection);
        reflect_root_signature(job, container_find(&parts, PART_RTS0)->data, out);
        return out;
    }
    Shader *shader = shader_from_container(job, &parts);
    take_names_from_statistics(shader, &parts);
    return reflect_shader(shader, container);
}

static void reflect_input(Call *call, void *data) {
    (void)data;
    call->reflection = reflect_container(&call->job, call->input);
}

dxilc_status dxilc_reflect(const void *input, size_t size, const dxilc_options *options, dxilc_result **result) {
    bool readable = !options || options_are_readable(options);
    if (!readable || (input && dxilc_language_of(input, size) == DXILC_LANGUAGE_DXIL))
        return call_run(input, size, options, reflect_input, NULL, result);
    dxilc_options reflecting = options ? *options : (dxilc_options)DXILC_DEFAULT_OPTIONS;
    reflecting.flags |= DXILC_REFLECT;
    return dxilc_compile(input, size, &reflecting, result);
}

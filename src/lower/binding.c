#include "lower/binding.h"
#include "lower/claims.h"
#include "lower/scalar.h"

enum {
    ARRAY_SPACES_PER_GROUP = 65536,
    SAMPLER_INDEX_SPACE = 255,
    EXTERNAL_PARAMETERS = 4, /* Binding.part */
};

typedef struct Bindings {
    IntMap mapped[DXILC_PART_COUNT];       /* from a group and binding to 1 + its place in options->bindings */
    IntMap declared[RESOURCE_CLASS_COUNT]; /* from a space and register to 1 + its place in `resources` */
    VEC(Resource *) resources;
} Bindings;

static uint64_t pair(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

static Bindings *bindings_of(Lower *l) {
    if (l->bindings) return l->bindings;
    l->bindings = NEW(l->arena, Bindings);
    for (uint32_t i = 0; i < l->options->binding_count; i++) {
        const dxilc_binding *entry = &l->options->bindings[i];
        int_map_set(l->arena, &l->bindings->mapped[entry->part], pair(entry->group, entry->binding), i + 1);
    }
    return l->bindings;
}

static bool is_host_constants(const Resource *resource) {
    return resource->shape.resource_class == CLASS_CBV && resource->source.role != ROLE_BINDING;
}

static bool can_share(const Resource *old, const Resource *wanted) {
    const ResourceShape *x = &old->shape, *y = &wanted->shape;
    if (is_host_constants(old) && is_host_constants(wanted)) return true;
    return old->source.role == wanted->source.role && old->source.group == wanted->source.group &&
           old->source.binding == wanted->source.binding && old->count == wanted->count && x->kind == y->kind &&
           x->component_type == y->component_type && x->variant == y->variant &&
           x->rasteriser_ordered == y->rasteriser_ordered;
}

/* Two that cannot share stay apart, and shader_finish reports them if both are used. */
static Resource *declare(Lower *l, const Resource *wanted) {
    Bindings *bindings = bindings_of(l);
    IntMap *declared = &bindings->declared[wanted->shape.resource_class];
    uint64_t key = pair(wanted->space, wanted->first_register);
    uint32_t known = int_map_get(declared, key);
    Resource *resource = known ? bindings->resources.items[known - 1] : NULL;
    if (resource && can_share(resource, wanted)) {
        resource->shape.size = MAX(resource->shape.size, wanted->shape.size);
        resource->shape.component_count = MAX(resource->shape.component_count, wanted->shape.component_count);
        resource->shape.globally_coherent |= wanted->shape.globally_coherent;
        if (wanted->source.role == ROLE_IMMEDIATES) resource->source = wanted->source; /* it alone has a layout */
        return resource;
    }
    resource = shader_add_resource(l->shader, wanted);
    VEC_PUSH(l->arena, &bindings->resources, resource);
    int_map_set(l->arena, declared, key, bindings->resources.count);
    return resource;
}

/* The host's constants. */

static Resource *declare_constants(Lower *l, dxilc_constant place, uint32_t size, Str name, SourceBinding source) {
    uint64_t end = align_up((uint64_t)place.offset + size, 4);
    if (end > MAX_CBUFFER_BYTES)
        job_fail(l->job, JOB_BAD_OPTIONS, l->b->span, "'%.*s' would end past the %d bytes of a constant buffer",
                 STR_ARG(name), MAX_CBUFFER_BYTES);
    return declare(l, &(Resource){.shape = {CLASS_CBV, RESOURCE_CBUFFER, .size = (uint32_t)end},
                                  .name = name,
                                  .space = place.buffer.space,
                                  .first_register = place.buffer.index,
                                  .count = 1,
                                  .span = l->b->span,
                                  .source = source});
}

static Value host_constant(Lower *l, dxilc_constant place, Claimant claimant) {
    ResourceRole role = claimant.kind < DXILC_RUNTIME_VALUE_COUNT ? ROLE_RUNTIME_CONSTANTS : ROLE_DYNAMIC_OFFSETS;
    Str name = role == ROLE_DYNAMIC_OFFSETS ? STR("dynamic_offsets") : STR("runtime_constants");
    const Resource *buffer = declare_constants(l, place, 4, name, (SourceBinding){.role = role});
    claim_words(l, buffer, place.offset / 4, 1, claimant);
    Value handle = shader_handle(l->shader, l->b, buffer, 0, false);
    Value row = IR_DX(l->b, DX_CBufferLoadLegacy, TY_I32, handle, ir_i32(l->m, place.offset / 16));
    return ir_extract(l->b, row, place.offset % 16 / 4);
}

static Claimant claimant_of(const Binding *binding, uint32_t kind) {
    return (Claimant){kind, binding->source.group, binding->source.binding};
}

Value lower_dynamic_offset(Lower *l, const Binding *binding) {
    return host_constant(l, binding->placement.map->dynamic_offset, claimant_of(binding, CLAIM_DYNAMIC_OFFSET));
}

Value lower_dynamic_length(Lower *l, const Binding *binding) {
    return host_constant(l, binding->placement.map->dynamic_length, claimant_of(binding, CLAIM_DYNAMIC_LENGTH));
}

static dxilc_runtime_source runtime_source(const Lower *l, dxilc_runtime_value value) {
    static const dxilc_runtime_source defaults[DXILC_RUNTIME_VALUE_COUNT] = {
        {DXILC_RUNTIME_IMMEDIATES, DXILC_FROM_CONSTANT, {{IMMEDIATE_SPACE, 0}, 0}},
        {DXILC_RUNTIME_SHADER_RECORD, DXILC_FROM_CONSTANT, {{SHADER_RECORD_SPACE, 0}, 0}},
        {DXILC_RUNTIME_FIRST_VERTEX, DXILC_FROM_CONSTANT, {{RUNTIME_SPACE, 0}, 0}},
        {DXILC_RUNTIME_FIRST_INSTANCE, DXILC_FROM_CONSTANT, {{RUNTIME_SPACE, 0}, 4}},
        {DXILC_RUNTIME_DRAW_INDEX, DXILC_FROM_CONSTANT, {{RUNTIME_SPACE, 0}, 8}},
        {DXILC_RUNTIME_WORKGROUP_COUNT, DXILC_FROM_CONSTANT, {{RUNTIME_SPACE, 0}, 0}},
        {.value = DXILC_RUNTIME_BASE_WORKGROUP, .from = DXILC_FROM_ZERO},
        {.value = DXILC_RUNTIME_VIEW_INDEX, .from = DXILC_FROM_NATIVE},
        {.value = DXILC_RUNTIME_FLIP_MASK, .from = DXILC_FROM_ZERO},
    };
    for (size_t i = 0; i < l->options->runtime_count; i++) {
        const dxilc_runtime_source *source = &l->options->runtime[i];
        if (source->value == (uint32_t)value && source->from != DXILC_FROM_DEFAULT) return *source;
    }
    dxilc_runtime_source source = defaults[value];
    /* A mesh or amplification shader has the workgroup counts too. */
    if (value == DXILC_RUNTIME_DRAW_INDEX && stage_bit(l->entry->stage) & GROUP_STAGES) source.place.offset += 4;
    return source;
}

dxilc_runtime_from lower_runtime_source(const Lower *l, dxilc_runtime_value value) {
    return (dxilc_runtime_from)runtime_source(l, value).from;
}

Value lower_runtime_value(Lower *l, dxilc_runtime_value value, uint32_t word) {
    dxilc_runtime_source source = runtime_source(l, value);
    if (source.from == DXILC_FROM_ZERO) return ir_i32(l->m, 0);
    if (source.from == DXILC_FROM_NATIVE) {
        DxOp op = value == DXILC_RUNTIME_VIEW_INDEX     ? DX_ViewID
                  : value == DXILC_RUNTIME_FIRST_VERTEX ? DX_StartVertexLocation
                                                        : DX_StartInstanceLocation;
        return ir_dx0(l->b, op, TY_I32);
    }
    source.place.offset += 4 * word;
    return host_constant(l, source.place, (Claimant){.kind = value});
}

/* The source's bindings. */

static const dxilc_binding *find_mapping(Lower *l, const Binding *binding, ResourceClass resource_class) {
    static const uint8_t parts[] = {DXILC_PART_SRV, DXILC_PART_UAV, DXILC_PART_CBV, DXILC_PART_SAMPLER};
    const IntMap *mapped = bindings_of(l)->mapped;
    uint64_t key = pair(binding->source.group, binding->source.binding);
    bool later_plane = binding->part == 2 || binding->part == 3;
    uint32_t found =
        int_map_get(&mapped[later_plane ? DXILC_PART_PLANE_1 + binding->part - 2 : parts[resource_class]], key);
    if (!found) found = int_map_get(&mapped[DXILC_PART_ANY], key);
    return found ? &l->options->bindings[found - 1] : NULL;
}

static dxilc_register checked_register(Lower *l, const Binding *binding, uint64_t space, uint64_t index) {
    if (space > UINT32_MAX || index > UINT32_MAX)
        job_fail(l->job, JOB_BAD_OPTIONS, binding->span,
                 "group %u, binding %u would lie past the last register or space", binding->source.group,
                 binding->source.binding);
    return (dxilc_register){(uint32_t)space, (uint32_t)index};
}

static dxilc_register find_register(Lower *l, const Binding *binding, const dxilc_binding *map) {
    uint64_t group = binding->source.group, number = binding->source.binding;
    uint64_t plane = binding->part && binding->part != EXTERNAL_PARAMETERS ? binding->part - 1 : 0;
    const dxilc_binding_formula *formula = &l->options->formula;
    if (map) return checked_register(l, binding, map->target.space, map->target.index + (map->part ? 0 : plane));
    if (l->options->unmapped == DXILC_UNMAPPED_ERROR)
        job_fail(l->job, JOB_BAD_OPTIONS, binding->span, "the binding map has no entry for group %u, binding %u",
                 binding->source.group, binding->source.binding);
    if (l->options->unmapped == DXILC_UNMAPPED_FORMULA)
        return checked_register(l, binding, formula->first.space + group * formula->space_per_group,
                                formula->first.index + MIN(group * formula->index_per_group, (uint64_t)1 << 32) +
                                    MIN(number * formula->index_per_binding, (uint64_t)1 << 32) + plane);
    if (binding->count || binding->part)
        return checked_register(l, binding, ARRAY_SPACES_PER_GROUP * (group + 1) + number, plane);
    return checked_register(l, binding, group, number);
}

static Resource *declare_sampler_heap(Lower *l, const Binding *binding) {
    const dxilc_sampler_heaps *heaps = &l->options->sampler_heaps;
    bool comparison = binding->shape.variant == SAMPLER_COMPARISON;
    const dxilc_register *moved = comparison ? heaps->comparison : heaps->plain;
    return declare(l, &(Resource){.shape = binding->shape,
                                  .name = comparison ? STR("comparison_sampler_heap") : STR("sampler_heap"),
                                  .space = moved ? moved->space : comparison,
                                  .first_register = moved ? moved->index : 0,
                                  .count = SAMPLER_HEAP_SIZE,
                                  .span = binding->span,
                                  .source = {.role = ROLE_SAMPLER_HEAP}});
}

static Resource *declare_sampler_indices(Lower *l, const Binding *binding) {
    const dxilc_sampler_heaps *heaps = &l->options->sampler_heaps;
    uint32_t group = binding->source.group;
    dxilc_register target = {SAMPLER_INDEX_SPACE, group};
    for (size_t i = 0; i < heaps->index_count; i++)
        if (heaps->indices[i].group == group) target = heaps->indices[i].target;
    return declare(l, &(Resource){.shape = {CLASS_SRV, RESOURCE_STRUCTURED_BUFFER, .size = 4},
                                  .name = STR("sampler_indices"),
                                  .space = target.space,
                                  .first_register = target.index,
                                  .count = 1,
                                  .span = binding->span,
                                  .source = {.role = ROLE_SAMPLER_INDICES, .group = group}});
}

static void place_binding(Lower *l, Binding *binding) {
    Placement *placement = &binding->placement;
    ResourceShape shape = binding->shape;
    if (binding->read_only && l->options->flags & DXILC_READ_ONLY_IMAGES_AS_SRVS) {
        shape.resource_class = CLASS_SRV;
        shape.globally_coherent = shape.rasteriser_ordered = false;
        if (component_is_float(shape.component_type) && component_bits(shape.component_type) == 32)
            shape.component_type = COMP_F32;
    }
    const dxilc_binding *map = find_mapping(l, binding, shape.resource_class);
    dxilc_register target = find_register(l, binding, map);
    if (map) placement->map = map;
    placement->count = binding->count && placement->map->array_size ? placement->map->array_size : binding->count;
    if (shape.resource_class == CLASS_SAMPLER && l->options->flags & DXILC_SAMPLER_HEAPS) {
        placement->resource = declare_sampler_heap(l, binding);
        placement->heap_indices = declare_sampler_indices(l, binding);
        placement->start = target.index;
        claim_words(l, placement->heap_indices, target.index, MIN(MAX(placement->count, 1), SAMPLER_HEAP_SIZE),
                    claimant_of(binding, CLAIM_SAMPLER));
        return;
    }
    if (shape.resource_class == CLASS_CBV &&
        (shape.size > MAX_CBUFFER_BYTES || placement->map->flags & DXILC_BINDING_DYNAMIC_OFFSET))
        shape.size = MAX_CBUFFER_BYTES;
    placement->resource = declare(l, &(Resource){.shape = shape,
                                                 .name = binding->name,
                                                 .space = target.space,
                                                 .first_register = target.index,
                                                 .count = MAX(placement->count, 1),
                                                 .span = binding->span,
                                                 .source = binding->source});
}

static void place_constants(Lower *l, Binding *binding) {
    bool immediates = binding->source.role == ROLE_IMMEDIATES;
    dxilc_runtime_value value = immediates ? DXILC_RUNTIME_IMMEDIATES : DXILC_RUNTIME_SHADER_RECORD;
    dxilc_constant place = runtime_source(l, value).place;
    SourceBinding source = binding->source;
    if (source.layout) {
        SourceLayout *moved = COPY_ARRAY(l->arena, SourceLayout, source.layout, 1);
        moved->offset = place.offset;
        source.layout = moved;
    }
    binding->placement.start = place.offset;
    binding->placement.resource = declare_constants(l, place, binding->shape.size, binding->name, source);
    claim_words(l, binding->placement.resource, place.offset / 4, (binding->shape.size + 3) / 4,
                (Claimant){.kind = value});
}

Resource *lower_resolve(Lower *l, Binding *binding) {
    static const dxilc_binding unmapped = {0};
    Placement *placement = &binding->placement;
    if (placement->resource) return placement->resource;
    placement->map = &unmapped;
    (binding->source.role == ROLE_BINDING ? place_binding : place_constants)(l, binding);
    return placement->resource;
}

static Value sampler_heap_index(Lower *l, const Placement *placement, Value index) {
    Value slot = index ? int_op(l->b, OP_ADD, index, placement->start) : ir_i32(l->m, placement->start);
    Value handle = shader_handle(l->shader, l->b, placement->heap_indices, 0, false);
    Value offset = ir_i32(l->m, 0);
    Value mask = ir_i8(l->m, 1);
    return ir_extract(l->b, IR_DX(l->b, DX_RawBufferLoad, TY_I32, handle, slot, offset, mask, ir_i32(l->m, 4)), 0);
}

Value lower_handle(Lower *l, Descriptor descriptor) {
    const Resource *resource = lower_resolve(l, descriptor.binding);
    const Placement *placement = &descriptor.binding->placement;
    Value index = descriptor.index;
    if (index && placement->count != UNBOUNDED && (l->safety & SAFE_INDICES || ir_is_const(l->m, index)))
        index = int_dx(l->b, DX_UMin, index, MAX(placement->count, 1) - 1);
    bool non_uniform = index && descriptor.non_uniform && !ir_is_const(l->m, index);
    if (placement->heap_indices) index = sampler_heap_index(l, placement, index);
    return shader_handle(l->shader, l->b, resource, index, non_uniform);
}

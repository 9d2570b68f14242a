/* A root signature that fits some shaders. It has version 1.0, which promises nothing about when descriptors change. */
#include "base/sort.h"
#include "dxilc/options.h"
#include "shader/root_signature.h"
#include "shader/shader.h"

enum { MOST_ROOT_WORDS = 64 };
enum { ALLOW_INPUT_LAYOUT = 0x1, RESOURCE_HEAP_INDEXED = 0x400, SAMPLER_HEAP_INDEXED = 0x800 };

typedef VEC(RootRange) Ranges;

typedef struct {
    Job *job;
    const dxilc_options *options;
    Ranges ranges[VISIBILITY_COUNT][RESOURCE_CLASS_COUNT];
    VEC(RootParameter) constants;
    IntMap constant_buffers; /* by space and register: IS_CONSTANTS, or that plus 1 + an index into `constants` */
    RootSignature signature;
} Generator;

enum { IS_SHADER_RECORD = 1, IS_CONSTANTS };

uint32_t stage_visibility(uint32_t stage) {
    static const uint8_t visibilities[STAGE_COUNT] = {
        [STAGE_VERTEX] = VISIBLE_VERTEX, [STAGE_HULL] = VISIBLE_HULL,
        [STAGE_DOMAIN] = VISIBLE_DOMAIN, [STAGE_GEOMETRY] = VISIBLE_GEOMETRY,
        [STAGE_PIXEL] = VISIBLE_PIXEL,   [STAGE_AMPLIFICATION] = VISIBLE_AMPLIFICATION,
        [STAGE_MESH] = VISIBLE_MESH};
    return stage < STAGE_COUNT ? visibilities[stage] : VISIBLE_ALL;
}

static void mark_buffer(Generator *g, dxilc_register buffer, uint32_t mark) {
    int_map_set(&g->job->arena, &g->constant_buffers, register_rank(buffer.space, buffer.index), mark);
}

/* A container does not say what a constant buffer is for, so the registers in the options tell. */
static void mark_host_buffers(Generator *g) {
    const dxilc_options *options = g->options;
    mark_buffer(g, (dxilc_register){SHADER_RECORD_SPACE, 0}, IS_SHADER_RECORD);
    mark_buffer(g, (dxilc_register){IMMEDIATE_SPACE, 0}, IS_CONSTANTS);
    mark_buffer(g, (dxilc_register){RUNTIME_SPACE, 0}, IS_CONSTANTS);
    for (size_t i = 0; i < options->runtime_count; i++) {
        const dxilc_runtime_source *source = &options->runtime[i];
        if (source->from == DXILC_FROM_CONSTANT)
            mark_buffer(g, source->place.buffer,
                        source->value == DXILC_RUNTIME_SHADER_RECORD ? IS_SHADER_RECORD : IS_CONSTANTS);
    }
    for (size_t i = 0; i < options->binding_count; i++) {
        const dxilc_binding *binding = &options->bindings[i];
        if (binding->flags & DXILC_BINDING_DYNAMIC_OFFSET) mark_buffer(g, binding->dynamic_offset.buffer, IS_CONSTANTS);
        if (binding->flags & DXILC_BINDING_DYNAMIC_LENGTH) mark_buffer(g, binding->dynamic_length.buffer, IS_CONSTANTS);
    }
}

static void add_resource(Generator *g, const Shader *shader, const Resource *resource) {
    Arena *arena = &g->job->arena;
    uint32_t resource_class = resource->shape.resource_class, mark = 0;
    if (resource_class == CLASS_CBV && resource->count == 1)
        mark = int_map_get(&g->constant_buffers, register_rank(resource->space, resource->first_register));
    if (mark == IS_SHADER_RECORD && shader_is_library(shader)) return; /* it belongs to a local root signature */
    if (mark < IS_CONSTANTS) {
        RootRange range = {resource_class, resource->count, resource->first_register, resource->space, 0, 0};
        VEC_PUSH(arena, &g->ranges[stage_visibility(shader->stage)][resource_class], range);
        return;
    }
    if (mark == IS_CONSTANTS) {
        VEC_PUSH(arena, &g->constants,
                 (RootParameter){
                     .type = ROOT_CONSTANTS, .shader_register = resource->first_register, .space = resource->space});
        mark += g->constants.count;
        mark_buffer(g, (dxilc_register){resource->space, resource->first_register}, mark);
    }
    RootParameter *constants = &g->constants.items[mark - IS_CONSTANTS - 1];
    constants->words = MAX(constants->words, (uint32_t)(align_up(resource->shape.size, 4) / 4));
}

static void add_shader(Generator *g, const Shader *shader) {
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++)
        VEC_EACH (Resource *, resource, &shader->resources[c]) add_resource(g, shader, *resource);
    if (shader->stage == STAGE_VERTEX) g->signature.flags |= ALLOW_INPUT_LAYOUT;
    if (shader->flags & SHADER_RESOURCE_HEAP) g->signature.flags |= RESOURCE_HEAP_INDEXED;
    if (shader->flags & SHADER_SAMPLER_HEAP) g->signature.flags |= SAMPLER_HEAP_INDEXED;
}

static uint64_t range_end(const RootRange *range) {
    return range->count == UNBOUNDED ? UINT64_MAX : (uint64_t)range->first_register + range->count;
}

/* In order of space and register, with those that overlap joined. */
static Ranges merged(Arena *arena, const Ranges *ranges) {
    Keyed *order = NEW_UNINITIALISED(arena, Keyed, ranges->count);
    for (uint32_t i = 0; i < ranges->count; i++)
        order[i] = (Keyed){register_rank(ranges->items[i].space, ranges->items[i].first_register), i};
    sort_by_key(arena, order, ranges->count);
    Ranges out = {0};
    for (uint32_t i = 0; i < ranges->count; i++) {
        const RootRange *next = &ranges->items[order[i].item];
        RootRange *last = out.count ? &VEC_LAST(&out) : NULL;
        if (!last || last->space != next->space || range_end(last) <= next->first_register)
            VEC_PUSH(arena, &out, *next);
        else
            last->count = (uint32_t)MIN(MAX(range_end(last), range_end(next)) - last->first_register, UNBOUNDED);
    }
    return out;
}

/* Each of the two arrays is as large as a sampler heap can be, so both start at the table's first descriptor. */
static bool is_sampler_heap(const Generator *g, const RootRange *range) {
    return g->options->flags & DXILC_SAMPLER_HEAPS && range->resource_class == CLASS_SAMPLER &&
           range->count == SAMPLER_HEAP_SIZE;
}

static void add_tables(Generator *g, uint32_t visibility, const uint8_t *classes, int class_count) {
    Arena *arena = &g->job->arena;
    RootParameter shared = {.type = ROOT_TABLE, .visibility = visibility};
    VEC(RootParameter) unbounded = {0};
    uint32_t descriptors = 0;
    for (int i = 0; i < class_count; i++) {
        Ranges ranges = merged(arena, &g->ranges[visibility][classes[i]]);
        VEC_EACH (RootRange, range, &ranges) {
            if (range->count == UNBOUNDED) {
                VEC_PUSH(arena, &unbounded, (RootParameter){.visibility = visibility, .ranges = {range, 1, 1}});
                continue;
            }
            range->offset = descriptors;
            if (!is_sampler_heap(g, range)) descriptors += range->count;
            VEC_PUSH(arena, &shared.ranges, *range);
        }
    }
    if (shared.ranges.count) VEC_PUSH(arena, &g->signature.parameters, shared);
    VEC_EACH (const RootParameter, table, &unbounded) VEC_PUSH(arena, &g->signature.parameters, *table);
}

/* What all stages see would collide with the same register in a table of one stage. */
static void share_if_any_is_shared(Generator *g, Shader *const *shaders, uint32_t count) {
    bool any = false;
    for (uint32_t i = 0; i < count; i++) any |= stage_visibility(shaders[i]->stage) == VISIBLE_ALL;
    for (int visibility = VISIBLE_ALL + 1; any && visibility < VISIBILITY_COUNT; visibility++)
        for (int c = 0; c < RESOURCE_CLASS_COUNT; c++) {
            VEC_EACH (const RootRange, range, &g->ranges[visibility][c])
                VEC_PUSH(&g->job->arena, &g->ranges[VISIBLE_ALL][c], *range);
            g->ranges[visibility][c].count = 0;
        }
}

RootSignature root_signature_generate(Job *job, Shader *const *shaders, uint32_t count, const dxilc_options *options) {
    Generator g = {.job = job, .options = options, .signature.version = ROOT_VERSION_1_0};
    mark_host_buffers(&g);
    for (uint32_t i = 0; i < count; i++) add_shader(&g, shaders[i]);
    share_if_any_is_shared(&g, shaders, count);
    VEC_EACH (const RootParameter, constants, &g.constants) VEC_PUSH(&job->arena, &g.signature.parameters, *constants);
    for (uint32_t visibility = 0; visibility < VISIBILITY_COUNT; visibility++) {
        add_tables(&g, visibility, (uint8_t[]){CLASS_CBV, CLASS_SRV, CLASS_UAV}, 3);
        add_tables(&g, visibility, (uint8_t[]){CLASS_SAMPLER}, 1);
    }
    uint64_t words = 0;
    VEC_EACH (const RootParameter, parameter, &g.signature.parameters)
        words += parameter->type == ROOT_CONSTANTS ? parameter->words : 1;
    if (words > MOST_ROOT_WORDS)
        job_fail(job, JOB_UNSUPPORTED, NO_SPAN,
                 "the root constants and tables need %u words, and a root signature holds %d",
                 (uint32_t)MIN(words, UINT32_MAX), MOST_ROOT_WORDS);
    return g.signature;
}

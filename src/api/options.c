#include "api/options.h"

#include "api/call.h"
#include "base/map.h"
#include "shader/shader.h"

enum {
    ALL_FLAGS = 2 * DXILC_STRIP_ROOT_SIGNATURE - 1,
    ALL_UNSAFE = 2 * DXILC_NO_RAY_QUERY_TRACKING - 1,
    ALL_OVERRIDE_FLAGS = 2 * DXILC_OVERRIDE_OPEN - 1,
    ALL_BINDING_FLAGS = 2 * DXILC_BINDING_UNCLAMPED - 1,
    MAX_LIST_LENGTH = 1 << 20,
    MAX_PATCH_SIZE = 32,
    MAX_SEMANTIC_LENGTH = 63,
    CONSTANT_BUFFER_SIZE = 65536,
};

#define REFUSE(...) job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, __VA_ARGS__)

bool options_are_readable(const dxilc_options *options) {
    return options->size == sizeof *options && !options->allocator.allocate == !options->allocator.release;
}

static void check_at_most(Job *job, const char *field, uint32_t value, uint32_t highest) {
    if (value > highest) REFUSE("the option '%s' is %u, but can be at most %u", field, value, highest);
}

static void check_list(Job *job, const char *field, const void *items, size_t count, size_t limit) {
    if (count && !items) REFUSE("the option '%s' is NULL, but not empty", field);
    if (count > limit) REFUSE("the option '%s' is longer than the limit of %u", field, (unsigned)limit);
}

static void check_bytes(Job *job, const char *field, dxilc_bytes bytes) {
    check_list(job, field, bytes.data, bytes.size, MAX_INPUT_SIZE);
}

static void check_version(Job *job, const char *what, uint32_t version, uint32_t first, uint32_t last) {
    if (!version || (version >= first && version <= last)) return;
    REFUSE("there is no %s %u.%u: they run from %u.%u to %u.%u", what, version >> 4, version & 15, first >> 4,
           first & 15, last >> 4, last & 15);
}

static void check_target(Job *job, const dxilc_options *o) {
    check_version(job, "shader model", o->shader_model, MODEL_FIRST, MODEL_LAST);
    check_version(job, "shader model", o->max_shader_model, MODEL_FIRST, MODEL_LAST);
    check_version(job, "validator version", o->validator_version, 0x10, VALIDATOR_LAST);
    if (o->max_shader_model && o->shader_model > o->max_shader_model)
        REFUSE("the shader model is above the highest that the options allow");
    if (o->wave_size && (!is_power_of_two(o->wave_size) || o->wave_size < 4 || o->wave_size > 128))
        REFUSE("the wave size is %u, but must be a power of two from 4 to 128", o->wave_size);
    if (o->output_name && !*o->output_name) REFUSE("the option 'output_name' is empty");
    if (o->root_signature.size && o->flags & DXILC_GENERATE_ROOT_SIGNATURE)
        REFUSE("a root signature is given, so none can be generated");
}

static void check_constant(Job *job, dxilc_constant place) {
    if (place.offset % 4 || place.offset >= CONSTANT_BUFFER_SIZE)
        REFUSE("the byte offset %u in b%u, space%u must be a multiple of 4 below 65536", place.offset,
               place.buffer.index, place.buffer.space);
}

static void check_binding(Job *job, const dxilc_binding *binding) {
    check_at_most(job, "bindings.part", binding->part, DXILC_PART_COUNT - 1);
    check_at_most(job, "bindings.flags", binding->flags, ALL_BINDING_FLAGS);
    if (binding->flags & DXILC_BINDING_DYNAMIC_OFFSET) check_constant(job, binding->dynamic_offset);
    if (binding->flags & DXILC_BINDING_DYNAMIC_LENGTH) check_constant(job, binding->dynamic_length);
    if (binding->flags & DXILC_BINDING_CLAMPED && binding->flags & DXILC_BINDING_UNCLAMPED)
        REFUSE("group %u, binding %u cannot be both clamped and unclamped", binding->group, binding->binding);
}

static void check_bindings(Job *job, const dxilc_options *o) {
    IntMap parts_seen = {0};
    for (size_t i = 0; i < o->binding_count; i++) {
        const dxilc_binding *binding = &o->bindings[i];
        check_binding(job, binding);
        uint64_t key = (uint64_t)binding->group << 32 | binding->binding;
        uint32_t seen = int_map_get(&parts_seen, key), part = 1u << binding->part;
        if (seen & part) REFUSE("group %u, binding %u is mapped twice", binding->group, binding->binding);
        int_map_set(&job->arena, &parts_seen, key, seen | part);
    }
}

static bool can_come_from(uint32_t value, uint32_t from) {
    switch (from) {
    case DXILC_FROM_ZERO:
        return value != DXILC_RUNTIME_IMMEDIATES && value != DXILC_RUNTIME_SHADER_RECORD &&
               value != DXILC_RUNTIME_WORKGROUP_COUNT;
    case DXILC_FROM_NATIVE:
        return value == DXILC_RUNTIME_FIRST_VERTEX || value == DXILC_RUNTIME_FIRST_INSTANCE ||
               value == DXILC_RUNTIME_VIEW_INDEX;
    default: return true;
    }
}

static void check_runtime_sources(Job *job, const dxilc_options *o) {
    static const char names[DXILC_RUNTIME_VALUE_COUNT][16] = {
        "immediates",      "shader record",  "first vertex", "first instance", "draw index",
        "workgroup count", "base workgroup", "view index",   "flip mask",
    };
    uint32_t seen = 0;
    for (size_t i = 0; i < o->runtime_count; i++) {
        dxilc_runtime_source source = o->runtime[i];
        check_at_most(job, "runtime.value", source.value, DXILC_RUNTIME_VALUE_COUNT - 1);
        check_at_most(job, "runtime.from", source.from, DXILC_FROM_NATIVE);
        if (seen >> source.value & 1) REFUSE("two sources are given for the %s", names[source.value]);
        seen |= 1u << source.value;
        if (!can_come_from(source.value, source.from))
            REFUSE("the %s cannot be %s", names[source.value], source.from == DXILC_FROM_ZERO ? "zero" : "native");
        if (source.from == DXILC_FROM_CONSTANT) check_constant(job, source.place);
    }
}

/* A digit at the end would run into the index, and the SV_ names are Direct3D's own. */
static void check_semantic(Job *job, const char *name) {
    static const char word_characters[] = "0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    size_t length = strlen(name);
    bool is_word = length && length <= MAX_SEMANTIC_LENGTH && strspn(name, word_characters) == length;
    if (!is_word || (unsigned)(name[0] - '0') < 10 || (unsigned)(name[length - 1] - '0') < 10)
        REFUSE("the semantic '%.70s' must be 1 to 63 letters, digits or '_', with no digit at either end", name);
    if (length >= 3 && str_equal_ignoring_case((Str){name, 3}, STR("SV_")))
        REFUSE("the semantic '%s' starts with SV_, which is for system values", name);
}

#define CHECK_AT_MOST(field, highest) check_at_most(job, #field, o->field, highest)
#define CHECK_LIST(field, count) check_list(job, #field, o->field, o->count, MAX_LIST_LENGTH)

static void check_ranges(Job *job, const dxilc_options *o) {
    CHECK_AT_MOST(dialect, DXILC_DIALECT_WGPU);
    CHECK_AT_MOST(stage, DXILC_STAGE_COUNT - 1);
    CHECK_AT_MOST(patch_size, MAX_PATCH_SIZE);
    CHECK_AT_MOST(flags, ALL_FLAGS);
    CHECK_AT_MOST(unsafe, ALL_UNSAFE);
    CHECK_AT_MOST(validation, DXILC_VALIDATE_NONE);
    CHECK_AT_MOST(hash, DXILC_HASH_BYPASS);
    CHECK_AT_MOST(output, DXILC_OUTPUT_TEXT);
    CHECK_AT_MOST(unmapped, DXILC_UNMAPPED_FORMULA);
    CHECK_AT_MOST(external_layout, DXILC_EXTERNAL_DAWN);
    CHECK_AT_MOST(packing, DXILC_PACK_OPTIMIZED);
    CHECK_LIST(overrides, override_count);
    CHECK_LIST(linked, linked_count);
    CHECK_LIST(bindings, binding_count);
    CHECK_LIST(runtime, runtime_count);
    CHECK_LIST(sampler_heaps.indices, sampler_heaps.index_count);
    check_bytes(job, "root_signature", o->root_signature);
    check_bytes(job, "next_stage", o->next_stage);
    for (size_t i = 0; i < o->linked_count; i++) check_bytes(job, "linked", o->linked[i]);
    for (size_t i = 0; i < o->override_count; i++) CHECK_AT_MOST(overrides[i].flags, ALL_OVERRIDE_FLAGS);
}

void options_check(Job *job, const dxilc_options *options) {
    if (options->size != sizeof *options)
        REFUSE("the options' size is %u, not %u: start from DXILC_DEFAULT_OPTIONS, with the headers of version %s",
               options->size, (unsigned)sizeof *options, DXILC_VERSION);
    if (!options_are_readable(options)) REFUSE("the allocator needs both of its functions");
    check_ranges(job, options);
    check_target(job, options);
    check_bindings(job, options);
    check_runtime_sources(job, options);
    if (options->semantic) check_semantic(job, options->semantic);
}

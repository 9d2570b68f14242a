/* A reflection as JSON. A member that would be empty or zero, and means nothing then, is left out. */
#include "api/call.h"
#include "api/text.h"
#include "dxilc/reflect.h"
#include "shader/shader.h"

/* A few structs that each hold the next twice would otherwise fill the memory. */
enum { MOST_LAYOUT_NODES = 1 << 18 };

typedef struct {
    Job *job;
    Buffer out;
    uint32_t depth, layout_nodes;
    bool has_members; /* the innermost object or array */
} Json;

static void new_line(Json *json) {
    buffer_u8(&json->out, '\n');
    memset(buffer_extend(&json->out, 2 * (size_t)json->depth), ' ', 2 * (size_t)json->depth);
}

/* `key` is NULL in an array. */
static void start_member(Json *json, const char *key) {
    if (json->has_members) buffer_u8(&json->out, ',');
    if (json->depth) new_line(json);
    if (key) buffer_format(&json->out, "\"%s\": ", key);
    json->has_members = true;
}

static void open_group(Json *json, const char *key, char bracket) {
    start_member(json, key);
    buffer_u8(&json->out, (uint8_t)bracket);
    json->depth++;
    json->has_members = false;
}

static void close_group(Json *json, char bracket) {
    json->depth--;
    if (json->has_members) new_line(json);
    buffer_u8(&json->out, (uint8_t)bracket);
    json->has_members = true;
}

static void put_literal(Json *json, const char *key, const char *literal) {
    start_member(json, key);
    buffer_text(&json->out, literal);
}

static void put_number(Json *json, const char *key, uint64_t n) {
    start_member(json, key);
    buffer_decimal(&json->out, n);
}

static void put_text(Json *json, const char *key, const char *text) {
    start_member(json, key);
    json_string(&json->out, str_from(text));
}

static void put_if_number(Json *json, const char *key, uint64_t n) {
    if (n) put_number(json, key, n);
}

static void put_if_text(Json *json, const char *key, const char *text) {
    if (text && *text) put_text(json, key, text);
}

static void put_if_true(Json *json, const char *key, bool truth) {
    if (truth) put_literal(json, key, "true");
}

static void put_version(Json *json, const char *key, uint32_t version) {
    put_text(json, key, str_format(&json->job->arena, "%u.%u", version >> 4, version & 15).data);
}

static void put_set_bits(Json *json, const char *key, uint64_t bits) {
    put_literal(json, key, "[");
    for (; bits; bits &= bits - 1) buffer_format(&json->out, "%u%s", lowest_bit(bits), bits & (bits - 1) ? ", " : "");
    buffer_u8(&json->out, ']');
}

static void put_registers(Json *json, uint32_t resource_class, dxilc_register first, uint32_t count) {
    static const char classes[][8] = {"srv", "uav", "cbv", "sampler"};
    put_text(json, "class", resource_class < COUNT(classes) ? classes[resource_class] : "invalid");
    put_number(json, "space", first.space);
    put_number(json, "register", first.index);
    if (count == DXILC_UNBOUNDED)
        put_literal(json, "count", "null");
    else
        put_number(json, "count", count);
}

static void put_layout(Json *json, const char *key, const dxilc_layout *layout) {
    if (++json->layout_nodes > MOST_LAYOUT_NODES)
        job_fail(json->job, JOB_BAD_INPUT, NO_SPAN, "the buffer layouts are past the limit of %d members in JSON",
                 MOST_LAYOUT_NODES);
    open_group(json, key, '{');
    put_if_text(json, "name", layout->name);
    put_if_text(json, "type", layout->type);
    put_number(json, "offset", layout->offset);
    put_number(json, "size", layout->size);
    if (layout->stride) {
        if (layout->length)
            put_number(json, "length", layout->length);
        else
            put_literal(json, "length", "null");
        put_number(json, "stride", layout->stride);
        put_if_number(json, "row_stride", layout->row_stride);
        if (layout->member_count) put_layout(json, "element", layout->members);
    } else if (layout->member_count) {
        open_group(json, "members", '[');
        for (size_t i = 0; i < layout->member_count; i++) put_layout(json, NULL, &layout->members[i]);
        close_group(json, ']');
    }
    close_group(json, '}');
}

static void put_resource(Json *json, const dxilc_resource_info *resource) {
    static const char roles[][18] = {"",
                                     "binding",
                                     "runtime_constants",
                                     "immediates",
                                     "shader_record",
                                     "dynamic_offsets",
                                     "sampler_heap",
                                     "sampler_indices"};
    static const char flags[][19] = {"comparison", "counter", "coherent", "rasterizer_ordered", "atomic64"};
    open_group(json, NULL, '{');
    put_text(json, "name", resource->name);
    put_text(json, "kind", resource_kind_name(resource->kind));
    if (resource->component_type) put_text(json, "component_type", component_name(resource->component_type));
    put_registers(json, resource->resource_class, resource->first, resource->count);
    put_if_number(json, "size", resource->size);
    for (unsigned bit = 0; bit < COUNT(flags); bit++) put_if_true(json, flags[bit], resource->flags >> bit & 1);
    if (resource->resource_class == DXILC_CLASS_CBV) put_set_bits(json, "words_read", resource->words_read);
    put_if_text(json, "role", resource->role < COUNT(roles) ? roles[resource->role] : NULL);
    if (resource->role == DXILC_ROLE_BINDING || resource->role == DXILC_ROLE_SAMPLER_INDICES)
        put_number(json, "group", resource->group);
    if (resource->role == DXILC_ROLE_BINDING) put_number(json, "binding", resource->binding);
    if (resource->layout) put_layout(json, "layout", resource->layout);
    close_group(json, '}');
}

static void put_resources(Json *json, const char *key, const dxilc_resource_info *resources, size_t count) {
    open_group(json, key, '[');
    for (size_t i = 0; i < count; i++) put_resource(json, &resources[i]);
    close_group(json, ']');
}

static void put_elements(Json *json, const char *key, dxilc_signature_info elements) {
    if (!elements.count) return;
    open_group(json, key, '[');
    for (const dxilc_element_info *element = elements.items; element < elements.items + elements.count; element++) {
        open_group(json, NULL, '{');
        put_if_text(json, "name", element->name);
        put_text(json, "semantic", element->semantic);
        put_number(json, "semantic_index", element->semantic_index);
        put_if_true(json, "system_value", element->is_system_value);
        put_text(json, "type", component_name(element->type));
        put_number(json, "rows", element->rows);
        put_number(json, "columns", element->columns);
        if (element->row >= 0) put_number(json, "row", (uint32_t)element->row);
        if (element->column >= 0) put_number(json, "column", (uint32_t)element->column);
        put_if_number(json, "stream", element->stream);
        put_if_text(json, "interpolation", interpolation_name(element->interpolation));
        put_set_bits(json, "used_columns", element->used_columns);
        close_group(json, '}');
    }
    close_group(json, ']');
}

static void put_entry(Json *json, const dxilc_entry_info *entry) {
    const uint32_t *size = entry->workgroup_size;
    open_group(json, NULL, '{');
    put_text(json, "name", entry->name);
    put_if_text(json, "stage", dxilc_stage_name(entry->stage));
    if (size[0])
        put_literal(json, "workgroup_size",
                    str_format(&json->job->arena, "[%u, %u, %u]", size[0], size[1], size[2]).data);
    put_if_number(json, "min_wave_size", entry->min_wave_size);
    put_if_number(json, "max_wave_size", entry->max_wave_size);
    put_if_number(json, "payload_size", entry->payload_size);
    put_if_number(json, "attribute_size", entry->attribute_size);
    put_if_number(json, "input_control_points", entry->input_control_points);
    put_if_number(json, "output_control_points", entry->output_control_points);
    put_if_number(json, "max_vertices", entry->max_vertices);
    put_if_number(json, "max_primitives", entry->max_primitives);
    put_elements(json, "inputs", entry->inputs);
    put_elements(json, "outputs", entry->outputs);
    put_elements(json, entry->stage == DXILC_STAGE_MESH ? "primitive_outputs" : "patch_constants", entry->patch);
    close_group(json, '}');
}

static void put_override(Json *json, const dxilc_override_info *override) {
    open_group(json, NULL, '{');
    put_text(json, "name", override->name);
    if (override->has_id) put_number(json, "id", override->id);
    put_text(json, "type", override->type);
    put_literal(json, "has_default", override->has_default ? "true" : "false");
    put_literal(json, "open", override->is_open ? "true" : "false");
    put_number(json, "bits", override->bits);
    put_if_number(json, "bit_offset", override->bit_offsets[0]);
    put_if_number(json, "high_bit_offset", override->bit_offsets[1]);
    close_group(json, '}');
}

static void put_root_slot(Json *json, const dxilc_root_slot *slot) {
    static const char kinds[][15] = {"table", "constants", "descriptor", "static_sampler"};
    open_group(json, NULL, '{');
    put_text(json, "kind", kinds[slot->kind % COUNT(kinds)]);
    put_number(json, "parameter", slot->parameter);
    if (slot->kind == DXILC_ROOT_TABLE) put_number(json, "offset", slot->offset);
    if (slot->stage) put_if_text(json, "stage", dxilc_stage_name(slot->stage));
    put_registers(json, slot->resource_class, slot->first, slot->count);
    close_group(json, '}');
}

static void put_shader(Json *json, const dxilc_reflection *reflection) {
    put_if_text(json, "stage", dxilc_stage_name(reflection->stage));
    put_version(json, "shader_model", reflection->shader_model);
    put_version(json, "validator_version", reflection->validator_version);
    open_group(json, "features", '[');
    for (unsigned bit = 0; bit < 64; bit++)
        if (reflection->features >> bit & 1) put_if_text(json, NULL, feature_name(bit));
    close_group(json, ']');
    put_number(json, "shared_memory_size", reflection->shared_memory_size);
    open_group(json, "entry_points", '[');
    for (size_t i = 0; i < reflection->entry_count; i++) put_entry(json, &reflection->entries[i]);
    close_group(json, ']');
    put_resources(json, "resources", reflection->resources, reflection->resource_count);
    if (reflection->unused_resource_count)
        put_resources(json, "unused_resources", reflection->unused_resources, reflection->unused_resource_count);
    open_group(json, "overrides", '[');
    for (size_t i = 0; i < reflection->override_count; i++) put_override(json, &reflection->overrides[i]);
    close_group(json, ']');
}

static void write_json(Call *call, void *data) {
    const dxilc_reflection *reflection = data;
    Json json = {.job = &call->job, .out.arena = &call->job.arena};
    if (!reflection) job_fail(json.job, JOB_BAD_OPTIONS, NO_SPAN, "the reflection is NULL");
    open_group(&json, NULL, '{');
    if (reflection->stage != DXILC_STAGE_ANY) put_shader(&json, reflection);
    if (reflection->root_slots) {
        open_group(&json, "root_signature", '[');
        for (size_t i = 0; i < reflection->root_slot_count; i++) put_root_slot(&json, &reflection->root_slots[i]);
        close_group(&json, ']');
    }
    close_group(&json, '}');
    buffer_u8(&json.out, '\n');
    call->output = buffer_bytes(&json.out);
}

dxilc_status dxilc_reflection_to_json(const dxilc_reflection *reflection, const dxilc_options *options,
                                      dxilc_result **result) {
    return call_run(NULL, 0, options, write_json, (void *)reflection, result);
}

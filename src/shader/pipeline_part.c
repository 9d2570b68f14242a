/* PSV0: what the runtime checks a pipeline state against, without reading the bitcode. */
#include "base/buffer.h"
#include "shader/parts.h"

enum { MOST_ELEMENTS = 255, ELEMENT_SIZE = 16, PATCH_VECTORS = SIG_MAX_STREAMS };

typedef struct {
    Shader *shader;
    const Entry *entry;
    Buffer out;
    uint32_t input_vectors, output_vectors[PATCH_VECTORS + 1]; /* rows of each stream, then of the patch signature */
} PipelinePart;

static uint32_t element_count(const Entry *entry, SigKind kind) {
    return MIN(entry->signatures[kind].count, MOST_ELEMENTS);
}

static bool has_semantic(const Signature *signature, Semantic first, Semantic last) {
    VEC_EACH (const SigElement, element, signature)
        if (element->semantic >= first && element->semantic <= last) return true;
    return false;
}

bool runs_for_each_sample(const Signature *inputs) {
    VEC_EACH (const SigElement, input, inputs)
        if (interpolation_is_per_sample(input->interpolation)) return true;
    return has_semantic(inputs, SEM_SAMPLE_INDEX, SEM_SAMPLE_INDEX);
}

typedef struct {
    uint32_t words[4];
} StageInfo;

static StageInfo stage_info(Shader *shader, const Entry *entry) {
    const Signature *outputs = &entry->signatures[SIG_OUTPUT];
    const TessellationState *patch = &entry->tessellation;
    const GeometryState *geometry = &entry->geometry;
    uint32_t position = has_semantic(outputs, SEM_POSITION, SEM_POSITION);
    uint32_t streams = geometry->output_topology ? geometry->stream_mask & 15 : 0;
    switch (shader->stage) {
    case STAGE_VERTEX: return (StageInfo){{position}};
    case STAGE_HULL:
        return (StageInfo){
            {patch->input_control_points, patch->output_control_points, patch->domain, patch->output_primitive}};
    case STAGE_DOMAIN: return (StageInfo){{patch->input_control_points, position, patch->domain}};
    case STAGE_GEOMETRY:
        return (StageInfo){
            {geometry->input_primitive, streams ? geometry->output_topology : 0, MAX(streams, 1), position}};
    case STAGE_PIXEL:
        return (StageInfo){{has_semantic(outputs, SEM_DEPTH, SEM_DEPTH_GREATER_EQUAL) |
                            (uint32_t)runs_for_each_sample(&entry->signatures[SIG_INPUT]) << 8}};
    case STAGE_MESH:
        return (StageInfo){{shader_shared_memory_size(shader), 0, entry->payload_size,
                            (entry->mesh.max_vertices & 0xFFFF) | entry->mesh.max_primitives << 16}};
    case STAGE_AMPLIFICATION: return (StageInfo){{entry->payload_size}};
    default: return (StageInfo){{0}};
    }
}

static void write_counts(PipelinePart *part) {
    const Entry *entry = part->entry;
    Stage stage = part->shader->stage;
    uint32_t stage_count = part->output_vectors[PATCH_VECTORS];
    if (stage == STAGE_MESH) stage_count |= entry->mesh.output_topology << 8;
    if (stage == STAGE_GEOMETRY) stage_count = entry->geometry.max_vertices;
    uint8_t *out = buffer_extend(&part->out, 12);
    store_u32(out, stage | (part->shader->flags & SHADER_VIEW_ID ? 1u : 0u) << 8 | stage_count << 16);
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++) out[4 + kind] = (uint8_t)element_count(entry, kind);
    out[7] = (uint8_t)part->input_vectors;
    for (int stream = 0; stream < SIG_MAX_STREAMS; stream++) out[8 + stream] = (uint8_t)part->output_vectors[stream];
}

/* Each validator version that grew this record added fields at its end. Returns where the entry's name goes, or 0. */
static uint32_t write_runtime_info(PipelinePart *part) {
    Shader *shader = part->shader;
    const Entry *entry = part->entry;
    Buffer *out = &part->out;
    bool has_groups = STAGE_BIT(shader->stage) & GROUP_STAGES;
    WaveSize wave = shader->stage == STAGE_COMPUTE ? entry->wave_size : (WaveSize){0};
    StageInfo info = stage_info(shader, entry);
    buffer_u32(out, 0);
    for (size_t i = 0; i < COUNT(info.words); i++) buffer_u32(out, info.words[i]);
    buffer_u32(out, wave.min);
    buffer_u32(out, !wave.min ? UINT32_MAX : wave.max ? wave.max : wave.min);
    if (validator_at_least(shader, 0x11)) write_counts(part);
    for (int i = 0; i < 3 && validator_at_least(shader, 0x16); i++) buffer_u32(out, has_groups ? entry->threads[i] : 0);
    uint32_t name_field = validator_at_least(shader, 0x18) ? out->count : 0;
    if (name_field) buffer_u32(out, 0);
    if (validator_at_least(shader, 0x1A)) {
        buffer_u32(out, has_groups ? shader_shared_memory_size(shader) : 0);
        buffer_u32(out, 0); /* in validator 1.10's preview; zero up to shader model 6.9 */
    }
    store_u32(out->items, out->count - 4);
    return name_field;
}

static uint32_t resource_type(const ResourceShape *shape) {
    enum { SAMPLER = 1, CBV, SRV_TYPED, SRV_RAW, SRV_STRUCTURED, UAV_TYPED, UAV_RAW, UAV_STRUCTURED, UAV_WITH_COUNTER };
    bool uav = shape->resource_class == CLASS_UAV;
    switch (shape->kind) {
    case RESOURCE_SAMPLER: return SAMPLER;
    case RESOURCE_CBUFFER: return CBV;
    case RESOURCE_ACCELERATION_STRUCTURE: return SRV_RAW;
    case RESOURCE_RAW_BUFFER: return uav ? UAV_RAW : SRV_RAW;
    case RESOURCE_STRUCTURED_BUFFER:
        return !uav ? SRV_STRUCTURED : shape->has_counter ? UAV_WITH_COUNTER : UAV_STRUCTURED;
    default: return uav ? UAV_TYPED : SRV_TYPED;
    }
}

static void write_resources(Buffer *out, const Shader *shader) {
    uint32_t count = shader_resource_count(shader), size = validator_at_least(shader, 0x16) ? 24 : 16;
    buffer_u32(out, count);
    if (count) buffer_u32(out, size);
    for (unsigned position = 0; position < RESOURCE_CLASS_COUNT; position++)
        VEC_EACH (Resource *, at, &shader->resources[class_in_part_order(position)]) {
            const Resource *resource = *at;
            uint32_t fields[] = {resource_type(&resource->shape),  resource->space,      resource->first_register,
                                 resource_last_register(resource), resource->shape.kind, resource->atomic64};
            uint8_t *record = buffer_extend(out, size);
            for (size_t i = 0; i < size / 4; i++) store_u32(record + 4 * i, fields[i]);
        }
}

static uint32_t add_string(Buffer *strings, Str text) {
    uint32_t offset = strings->count;
    buffer_str(strings, text);
    buffer_u8(strings, 0);
    return offset;
}

/* Elements share runs of the table of semantic indices. */
static uint32_t add_indices(Arena *arena, U32Vec *table, const SigElement *element) {
    uint32_t rows = MIN(element->rows, SIG_MAX_ROWS);
    for (uint32_t offset = 0; offset + rows <= table->count; offset++) {
        uint32_t row = 0;
        while (row < rows && table->items[offset + row] == sig_row_index(element, row)) row++;
        if (row == rows) return offset;
    }
    for (uint32_t row = 0; row < rows; row++) VEC_PUSH(arena, table, sig_row_index(element, row));
    return table->count - rows;
}

static void write_element(uint8_t *record, const Shader *shader, const SigElement *element) {
    enum { PLACED = 0x40 };
    bool placed = sig_is_placed(element);
    record[8] = (uint8_t)element->rows;
    record[9] = placed ? (uint8_t)element->start_row : 0;
    record[10] = (uint8_t)((element->cols & 15) | (placed ? PLACED | (uint8_t)element->start_col << 4 : 0));
    record[11] = element->semantic;
    record[12] = (uint8_t)part_component_type(shader, element->type);
    record[13] = element->interpolation;
    record[14] = (uint8_t)((element->stream & 3) << 4 | (element->dynamic_mask & 15));
    record[15] = 0;
}

static void write_signatures(PipelinePart *part, uint32_t name_field) {
    Buffer *out = &part->out, strings = {.arena = out->arena}, elements = {.arena = out->arena};
    U32Vec indices = {0};
    VEC_RESERVE(out->arena, &strings, 64u);
    VEC_RESERVE(out->arena, &elements, 16u * ELEMENT_SIZE);
    buffer_u8(&strings, 0);
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++)
        for (uint32_t i = 0; i < element_count(part->entry, kind); i++) {
            const SigElement *element = &part->entry->signatures[kind].items[i];
            uint8_t *record = buffer_extend(&elements, ELEMENT_SIZE);
            bool named = element->semantic == SEM_ARBITRARY && element->name.size;
            store_u32(record, named ? add_string(&strings, element->name) : 0);
            store_u32(record + 4, add_indices(out->arena, &indices, element));
            write_element(record, part->shader, element);
        }
    if (name_field) store_u32(out->items + name_field, add_string(&strings, part->entry->name));
    buffer_align(&strings, 4);
    buffer_u32(out, strings.count);
    buffer_append(out, strings.items, strings.count);
    buffer_u32(out, indices.count);
    VEC_EACH (const uint32_t, index, &indices) buffer_u32(out, *index);
    if (elements.count) buffer_u32(out, ELEMENT_SIZE);
    buffer_append(out, elements.items, elements.count);
}

/* A run of words in dx.viewIdState. It may claim more than is there. */
typedef struct {
    uint64_t start, count;
} Run;

static uint32_t state_word(const U32Vec *state, uint64_t at) { return at < state->count ? state->items[at] : 0; }

static Run take(uint64_t *cursor, uint64_t count) {
    *cursor += count;
    return (Run){*cursor - count, count};
}

static uint32_t mask_words(uint32_t vectors) { return (vectors + 7) / 8; }

/* The metadata counts scalars and the part whole rows, so the part may have more to fill with zeros. */
static void copy_run(PipelinePart *part, Run run, uint32_t count) {
    uint8_t *out = buffer_extend(&part->out, (size_t)count * 4);
    for (size_t i = 0; i < count; i++)
        store_u32(out + 4 * i, i < run.count ? state_word(&part->shader->view_id_state, run.start + i) : 0);
}

/* Where dx.viewIdState keeps what, by its own counts. */
typedef struct {
    bool present[PATCH_VECTORS + 1];
    Run view_masks[PATCH_VECTORS + 1], tables[PATCH_VECTORS + 1];
    Run from_patch; /* a domain shader's */
    uint64_t size;
} StateLayout;

static uint64_t next_mask_words(const U32Vec *state, uint64_t *cursor) {
    return (state_word(state, (*cursor)++) + UINT64_C(31)) / 32;
}

static StateLayout lay_out_state(const Shader *shader) {
    const U32Vec *state = &shader->view_id_state;
    Stage stage = shader->stage;
    StateLayout layout = {.present = {true, [PATCH_VECTORS] = stage == STAGE_HULL || stage == STAGE_MESH}, .size = 1};
    layout.present[1] = layout.present[2] = layout.present[3] = stage == STAGE_GEOMETRY;
    uint64_t inputs = state_word(state, 0) & 0xFFFF;
    for (int i = 0; i <= PATCH_VECTORS; i++) {
        uint64_t words = layout.present[i] ? next_mask_words(state, &layout.size) : 0;
        layout.view_masks[i] = take(&layout.size, shader->flags & SHADER_VIEW_ID ? words : 0);
        layout.tables[i] = take(&layout.size, inputs * words);
    }
    if (stage != STAGE_DOMAIN) return layout;
    uint64_t patch_inputs = state_word(state, layout.size++);
    layout.from_patch = take(&layout.size, patch_inputs * next_mask_words(state, &(uint64_t){1}));
    return layout;
}

bool dependence_is_whole(const Shader *shader) { return lay_out_state(shader).size <= shader->view_id_state.count; }

static void write_dependence(PipelinePart *part) {
    const StateLayout layout = lay_out_state(part->shader);
    const Stage stage = part->shader->stage;
    for (int i = 0; i <= PATCH_VECTORS && part->shader->flags & SHADER_VIEW_ID; i++)
        if (layout.present[i]) copy_run(part, layout.view_masks[i], mask_words(part->output_vectors[i]));
    for (int i = 0; i <= PATCH_VECTORS && stage != STAGE_MESH; i++)
        if (layout.present[i])
            copy_run(part, layout.tables[i], 4 * part->input_vectors * mask_words(part->output_vectors[i]));
    if (stage == STAGE_DOMAIN)
        copy_run(part, layout.from_patch,
                 4 * part->output_vectors[PATCH_VECTORS] * mask_words(part->output_vectors[0]));
}

Bytes write_pipeline_part(Shader *shader) {
    PipelinePart part = {.shader = shader, .entry = shader->entries.items[0], .out.arena = shader->m->arena};
    const Signature *signatures = part.entry->signatures;
    part.input_vectors = sig_rows_used(&signatures[SIG_INPUT], 0) & 0xFF;
    for (unsigned stream = 0; stream < SIG_MAX_STREAMS; stream++)
        part.output_vectors[stream] = sig_rows_used(&signatures[SIG_OUTPUT], stream) & 0xFF;
    if (signatures[SIG_PATCH].point != POINT_INVALID)
        part.output_vectors[PATCH_VECTORS] = sig_rows_used(&signatures[SIG_PATCH], 0) & 0xFF;
    VEC_RESERVE(shader->m->arena, &part.out, 512u);
    uint32_t name_field = write_runtime_info(&part);
    write_resources(&part.out, shader);
    if (validator_at_least(shader, 0x11)) {
        write_signatures(&part, name_field);
        write_dependence(&part);
    }
    return buffer_bytes(&part.out);
}

/* ISG1, OSG1 and PSG1: a record for each row of each element, and then their names. */
#include "base/buffer.h"
#include "shader/parts.h"
#include "shader/record_order.h"

enum { HEADER_SIZE = 8, RECORD_SIZE = 32 };
enum {
    AT_STREAM = 0,
    AT_NAME = 4,
    AT_INDEX = 8,
    AT_SYSTEM_VALUE = 12,
    AT_TYPE = 16,
    AT_ROW = 20,
    AT_MASKS = 24,
    AT_PRECISION = 28
};
enum { QUAD_EDGE = 11, QUAD_INSIDE, TRIANGLE_EDGE, TRIANGLE_INSIDE, LINE_DETAIL, LINE_DENSITY };

/* Direct3D's D3D_NAME. */
static const uint8_t system_values[SEM_INVALID + 1] = {
    [SEM_POSITION] = 1,
    [SEM_CLIP_DISTANCE] = 2,
    [SEM_CULL_DISTANCE] = 3,
    [SEM_RENDER_TARGET_ARRAY_INDEX] = 4,
    [SEM_VIEWPORT_ARRAY_INDEX] = 5,
    [SEM_VERTEX_ID] = 6,
    [SEM_PRIMITIVE_ID] = 7,
    [SEM_INSTANCE_ID] = 8,
    [SEM_IS_FRONT_FACE] = 9,
    [SEM_SAMPLE_INDEX] = 10,
    [SEM_BARYCENTRICS] = 23,
    [SEM_SHADING_RATE] = 24,
    [SEM_CULL_PRIMITIVE] = 25,
    [SEM_TARGET] = 64,
    [SEM_DEPTH] = 65,
    [SEM_COVERAGE] = 66,
    [SEM_DEPTH_GREATER_EQUAL] = 67,
    [SEM_DEPTH_LESS_EQUAL] = 68,
    [SEM_STENCIL_REF] = 69,
    [SEM_INNER_COVERAGE] = 70,
};

/* D3D_REGISTER_COMPONENT_TYPE and D3D_MIN_PRECISION. */
static const struct {
    uint8_t type, precision;
} components[COMP_F64 + 1] = {
    [COMP_I1] = {1, 0},  [COMP_U32] = {1, 0}, [COMP_I32] = {2, 0}, [COMP_F32] = {3, 0}, [COMP_U16] = {4, 5},
    [COMP_I16] = {5, 4}, [COMP_F16] = {6, 1}, [COMP_U64] = {7, 0}, [COMP_I64] = {8, 0}, [COMP_F64] = {9, 0},
};

uint32_t part_component_type(const Shader *shader, uint32_t type) {
    if (type >= COUNT(components) || (type == COMP_I1 && !validator_at_least(shader, 0x15))) return 0;
    return components[type].type;
}

static uint32_t system_value(const SigElement *element, uint32_t domain, uint32_t row) {
    bool inside = element->semantic == SEM_INSIDE_TESS_FACTOR;
    if (!inside && element->semantic != SEM_TESS_FACTOR) return system_values[MIN(element->semantic, SEM_INVALID)];
    if (domain == DOMAIN_QUAD) return inside ? QUAD_INSIDE : QUAD_EDGE;
    if (domain == DOMAIN_TRIANGLE) return inside ? TRIANGLE_INSIDE : TRIANGLE_EDGE;
    return domain != DOMAIN_ISOLINE || inside ? 0 : row ? LINE_DETAIL : LINE_DENSITY;
}

/* The columns that it has; above them, those that an input reads or an output leaves unwritten. */
static uint32_t masks(const Shader *shader, const SigElement *element, bool is_input) {
    unsigned first = sig_is_placed(element) ? (unsigned)element->start_col & 3 : 0;
    uint32_t columns = (uint32_t)low_bits(element->cols ? MIN(element->cols, 4) : 4) << first & 15;
    uint32_t used = (uint32_t)element->usage_mask << first & 0xFF;
    if (!validator_at_least(shader, 0x15)) return columns | (is_input ? 0 : ~columns & 0xFF) << 8;
    return columns | (is_input ? used : ~used & 15) << 8;
}

typedef struct {
    Buffer text;
    uint32_t start;
    bool share_all; /* before validator 1.7 only system values share a name */
    uint32_t of_semantic[SEM_INVALID];
    StrMap of_name;
} Names;

static uint32_t name_offset(Names *names, const SigElement *element) {
    bool is_system_value = element->semantic != SEM_ARBITRARY && element->semantic < SEM_INVALID;
    Str name = is_system_value ? semantic_name(element->semantic) : element->name;
    uint32_t offset = is_system_value ? names->of_semantic[element->semantic] : 0;
    if (names->share_all) offset = str_map_get(&names->of_name, name);
    if (offset) return offset;
    offset = names->start + names->text.count;
    buffer_str(&names->text, name);
    buffer_u8(&names->text, 0);
    if (is_system_value) names->of_semantic[element->semantic] = offset;
    if (names->share_all) str_map_set(names->text.arena, &names->of_name, name, offset);
    return offset;
}

static uint32_t record_count(const SigElement *element, SigPoint point) {
    if (element->semantic == SEM_ARBITRARY) return MIN(element->rows, SIG_MAX_ROWS);
    Interpretation as = sig_interpretation(element->semantic, point, SIG_ANY_MODEL);
    return as == AS_NOT_AVAILABLE || as == AS_NOT_IN_SIGNATURE ? 0 : MIN(element->rows, SIG_MAX_ROWS);
}

static void write_record(uint8_t *record, const Shader *shader, SigKind kind, const SigElement *element, uint32_t row) {
    bool is_input = kind == SIG_INPUT || (kind == SIG_PATCH && shader->stage == STAGE_DOMAIN);
    bool has_precision = !(shader->flags & SHADER_NATIVE_16_BIT) && element->type < COUNT(components);
    store_u32(record + AT_STREAM, element->stream);
    store_u32(record + AT_INDEX, sig_row_index(element, row));
    store_u32(record + AT_SYSTEM_VALUE, system_value(element, shader->entries.items[0]->tessellation.domain, row));
    store_u32(record + AT_TYPE, part_component_type(shader, element->type));
    store_u32(record + AT_ROW, (uint32_t)element->start_row + (sig_is_placed(element) ? row : 0));
    store_u32(record + AT_MASKS, masks(shader, element, is_input));
    store_u32(record + AT_PRECISION, has_precision ? components[element->type].precision : 0);
}

static uint64_t sort_key(const uint8_t *record) {
    return (uint64_t)record[AT_STREAM] << 56 | (uint64_t)load_u32(record + AT_ROW) << 24 | load_u32(record + AT_NAME);
}

Bytes write_signature_part(const Shader *shader, SigKind kind) {
    Arena *arena = shader->m->arena;
    const Signature *signature = &shader->entries.items[0]->signatures[kind];
    uint32_t count = 0;
    VEC_EACH (const SigElement, element, signature) count += record_count(element, signature->point);
    uint8_t *records = arena_alloc(arena, array_bytes(count, RECORD_SIZE));
    Keyed *order = NEW_UNINITIALISED(arena, Keyed, count);
    Names names = {.text.arena = arena, .start = HEADER_SIZE + count * RECORD_SIZE};
    names.share_all = validator_at_least(shader, 0x17);
    VEC_RESERVE(arena, &names.text, 128u);
    uint32_t next = 0;
    VEC_EACH (const SigElement, element, signature) {
        uint32_t name = name_offset(&names, element);
        for (uint32_t row = 0, rows = record_count(element, signature->point); row < rows; row++, next++) {
            uint8_t *record = records + (size_t)next * RECORD_SIZE;
            write_record(record, shader, kind, element, row);
            store_u32(record + AT_NAME, name);
            order[next] = (Keyed){sort_key(record), next};
        }
    }
    sort_signature_records(arena, order, count);
    Buffer out = {.arena = arena};
    VEC_RESERVE(arena, &out, names.start + names.text.count + 4);
    buffer_u32(&out, count);
    buffer_u32(&out, HEADER_SIZE);
    for (uint32_t i = 0; i < count; i++)
        buffer_append(&out, records + (size_t)order[i].item * RECORD_SIZE, RECORD_SIZE);
    buffer_append(&out, names.text.items, names.text.count);
    if (validator_at_least(shader, 0x17)) buffer_align(&out, 4);
    return buffer_bytes(&out);
}

bool is_reordered_signature_part(Bytes given, Bytes written) {
    enum { MOST_THAT_ALL_SORT_ALIKE = 16 }; /* the least among the C++ libraries that DXC is built with */
    uint32_t count = load_u32(written.data);
    size_t names = HEADER_SIZE + (size_t)count * RECORD_SIZE;
    if (count <= MOST_THAT_ALL_SORT_ALIKE || given.size != written.size ||
        memcmp(given.data, written.data, HEADER_SIZE) != 0 ||
        memcmp(given.data + names, written.data + names, written.size - names) != 0)
        return false;
    for (size_t at = HEADER_SIZE; at < names; at += RECORD_SIZE) {
        size_t twin = HEADER_SIZE;
        while (twin < names && memcmp(given.data + twin, written.data + at, RECORD_SIZE) != 0) twin += RECORD_SIZE;
        if (twin == names || sort_key(written.data + twin) != sort_key(written.data + at)) return false;
    }
    return true;
}

static uint8_t semantic_of(uint32_t value) {
    if (value >= QUAD_EDGE && value <= LINE_DENSITY)
        return value == QUAD_INSIDE || value == TRIANGLE_INSIDE ? SEM_INSIDE_TESS_FACTOR : SEM_TESS_FACTOR;
    uint8_t semantic = 0;
    while (semantic < SEM_INVALID && system_values[semantic] != value) semantic++;
    return semantic;
}

static uint8_t component_of(uint32_t type) {
    uint8_t component = COMP_F64;
    while (component > COMP_INVALID && components[component].type != type) component--;
    return component;
}

static SigElement read_record(const uint8_t *record, Str name) {
    uint32_t columns = record[AT_MASKS] & 15, first = columns ? lowest_bit(columns) : 0;
    return (SigElement){
        .name = name,
        .index = load_u32(record + AT_INDEX),
        .rows = 1,
        .start_row = (int32_t)load_u32(record + AT_ROW),
        .start_col = (int8_t)first,
        .cols = (uint8_t)(bit_width(columns) - first),
        .semantic = semantic_of(load_u32(record + AT_SYSTEM_VALUE)),
        .type = component_of(load_u32(record + AT_TYPE)),
        .stream = record[AT_STREAM],
        .usage_mask = (uint8_t)((record[AT_MASKS + 1] & columns) >> first),
    };
}

Signature read_signature_part(Job *job, Bytes part) {
    enum { MOST_RECORDS = 1024 }; /* twice the scalars of four streams */
    uint32_t count = part.size >= HEADER_SIZE ? load_u32(part.data) : UINT32_MAX;
    uint32_t start = part.size >= HEADER_SIZE ? load_u32(part.data + 4) : 0;
    if (count > MOST_RECORDS || start > part.size || count > (part.size - start) / RECORD_SIZE)
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "a signature part is damaged: its records do not fit in it");
    Signature signature = {.point = POINT_INVALID};
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *record = part.data + start + (size_t)i * RECORD_SIZE;
        uint32_t name = load_u32(record + AT_NAME);
        const uint8_t *name_end = name < part.size ? memchr(part.data + name, 0, part.size - name) : NULL;
        if (!name_end || (int32_t)load_u32(record + AT_ROW) < SIG_UNPLACED ||
            (int32_t)load_u32(record + AT_ROW) >= SIG_MAX_ROWS)
            job_fail(job, JOB_BAD_INPUT, NO_SPAN, "a signature part is damaged: record %u has no name or row", i);
        Str text = {(const char *)part.data + name, (uint32_t)(name_end - part.data) - name};
        VEC_PUSH(&job->arena, &signature, read_record(record, text));
    }
    return signature;
}

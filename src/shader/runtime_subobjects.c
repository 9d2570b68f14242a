/* Subobjects read back from RDAT. */
#include "shader/parts.h"
#include "shader/runtime_tables.h"

typedef struct {
    Arena *arena;
    Bytes sections[SECTION_COUNT];
    uint64_t text_budget; /* many references to one long string would otherwise take time out of proportion */
    bool damaged;
} Reader;

static uint32_t word_at(Reader *reader, SectionKind kind, uint64_t index) {
    Bytes section = reader->sections[kind];
    if (index < section.size / 4) return load_u32(section.data + 4 * index);
    reader->damaged = true;
    return 0;
}

static Str string_at(Reader *reader, uint32_t offset) {
    Bytes strings = reader->sections[SECTION_STRINGS];
    const uint8_t *end =
        offset < strings.size && !reader->damaged ? memchr(strings.data + offset, 0, strings.size - offset) : NULL;
    Str text = end ? (Str){(const char *)strings.data + offset, (uint32_t)(end - strings.data) - offset} : STR("");
    if (!end || text.size >= reader->text_budget)
        reader->damaged = true;
    else
        reader->text_budget -= text.size + 1;
    return text;
}

static void read_association(Reader *reader, Subobject *subobject, const uint32_t *fields) {
    uint32_t count = word_at(reader, SECTION_ARRAYS, fields[1]);
    word_at(reader, SECTION_ARRAYS, (uint64_t)fields[1] + count);
    if (reader->damaged) return;
    Str *names = NEW_ARRAY(reader->arena, Str, count + 1);
    names[0] = string_at(reader, fields[0]);
    for (uint32_t i = 1; i <= count; i++) names[i] = string_at(reader, word_at(reader, SECTION_ARRAYS, fields[1] + i));
    subobject->names = names;
    subobject->name_count = count + 1;
}

static void read_hit_group(Reader *reader, Subobject *subobject, const uint32_t *fields) {
    Str *names = NEW_ARRAY(reader->arena, Str, 3);
    for (int i = 0; i < 3; i++) names[i] = string_at(reader, fields[i + 1]);
    subobject->numbers[0] = fields[0];
    subobject->names = names;
    subobject->name_count = 3;
}

static Subobject read_subobject(Reader *reader, const uint32_t record[SUBOBJECT_WORDS]) {
    const uint32_t *fields = record + 2;
    Bytes bytes = reader->sections[SECTION_BYTES];
    Subobject subobject = {.kind = (SubobjectKind)record[0], .name = string_at(reader, record[1])};
    switch (subobject.kind) {
    case SUBOBJECT_SHADER_CONFIG:
    case SUBOBJECT_PIPELINE_CONFIG_1: subobject.numbers[1] = fields[1]; /* fall through */
    case SUBOBJECT_STATE_CONFIG:
    case SUBOBJECT_PIPELINE_CONFIG: subobject.numbers[0] = fields[0]; break;
    case SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case SUBOBJECT_LOCAL_ROOT_SIGNATURE:
        reader->damaged |= fields[0] >= bytes.size || fields[1] > MIN(bytes.size - fields[0], reader->text_budget);
        if (reader->damaged) break;
        subobject.root_signature = (Bytes){bytes.data + fields[0], fields[1]};
        reader->text_budget -= fields[1];
        break;
    case SUBOBJECT_ASSOCIATION: read_association(reader, &subobject, fields); break;
    case SUBOBJECT_HIT_GROUP: read_hit_group(reader, &subobject, fields); break;
    default: reader->damaged = true;
    }
    return subobject;
}

bool read_runtime_subobjects(Shader *shader, Bytes part) {
    enum { TEXT_PER_BYTE = 256 };
    Reader reader = {.arena = shader->m->arena, .text_budget = (uint64_t)part.size * TEXT_PER_BYTE};
    if (!tables_read(part, reader.sections)) return false;
    if (shader->subobjects.count || !reader.sections[SECTION_SUBOBJECTS].size) return true;
    uint32_t count = word_at(&reader, SECTION_SUBOBJECTS, 0);
    if (word_at(&reader, SECTION_SUBOBJECTS, 1) != 4 * SUBOBJECT_WORDS) return false;
    for (uint64_t i = 0; i < count; i++) {
        uint32_t record[SUBOBJECT_WORDS];
        for (int k = 0; k < SUBOBJECT_WORDS; k++)
            record[k] = word_at(&reader, SECTION_SUBOBJECTS, 2 + i * SUBOBJECT_WORDS + k);
        Subobject subobject = read_subobject(&reader, record);
        if (reader.damaged) return false;
        VEC_PUSH(reader.arena, &shader->subobjects, subobject);
    }
    shader->derived = NULL; /* for some validator versions, subobjects set a flag */
    return true;
}

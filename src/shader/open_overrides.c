#include "shader/open_overrides.h"

#include "base/buffer.h"

#define MAGIC "dxilc-ov"

enum { MAGIC_SIZE = sizeof MAGIC - 1, FORMAT_VERSION = 1, HEADER_SIZE = MAGIC_SIZE + 8 };
enum { AT_ID = 0, AT_WIDTH = 4, AT_FLAGS = 6, AT_SITES = 8, AT_VALUE = 16, AT_NAME_SIZE = 24, RECORD_SIZE = 28 };
enum { IS_FLOAT = 1, IS_SIGNED = 2, HAS_ID = 4, HAS_DEFAULT = 8 };

static void write_record(Buffer *out, const Module *m, const Override *override, const uint32_t *site_of_key) {
    buffer_u32(out, override->id);
    buffer_u16(out, (uint16_t)type_bits(override->type));
    buffer_u16(out, (type_is_float(override->type) ? IS_FLOAT : 0) | (override->is_signed ? IS_SIGNED : 0) |
                        (override->has_id ? HAS_ID : 0) | (override->has_default ? HAS_DEFAULT : 0));
    for (int i = 0; i < 2; i++)
        buffer_u32(out, override->words[i] ? site_of_key[ir_inst(m, override->words[i])->aux] : 0);
    buffer_u32(out, (uint32_t) override->bits);
    buffer_u32(out, (uint32_t)(override->bits >> 32));
    buffer_u32(out, override->name.size);
    buffer_str(out, override->name);
    buffer_align(out, 4);
}

Bytes open_overrides_write(const Shader *shader, const Bitcode *bitcode) {
    const Module *m = shader->m;
    uint32_t *site_of_key = NEW_ARRAY(m->arena, uint32_t, shader->open_words + 1), count = 0;
    for (uint32_t i = 0; i < bitcode->site_count; i++) site_of_key[bitcode->sites[i].key] = bitcode->sites[i].bit;
    VEC_EACH (Override *, override, &shader->overrides) count += (*override)->open;
    Buffer out = {.arena = m->arena};
    buffer_text(&out, MAGIC);
    buffer_u32(&out, FORMAT_VERSION);
    buffer_u32(&out, count);
    VEC_EACH (Override *, override, &shader->overrides)
        if ((*override)->open) write_record(&out, m, *override, site_of_key);
    return buffer_bytes(&out);
}

static Override read_record(const uint8_t *record) {
    unsigned width = load_u16(record + AT_WIDTH), flags = load_u16(record + AT_FLAGS);
    return (Override){
        .name = {(const char *)record + RECORD_SIZE, load_u32(record + AT_NAME_SIZE)},
        .has_id = flags & HAS_ID,
        .has_default = flags & HAS_DEFAULT,
        .is_signed = flags & IS_SIGNED,
        .id = load_u32(record + AT_ID),
        .type = flags & IS_FLOAT ? type_float_of_width(width) : type_int_of_width(width),
        .bits = load_u64(record + AT_VALUE),
        .open = true,
    };
}

static void require_sound(Job *job, const Container *container, Bytes table, bool sound) {
    if (!sound)
        job_fail(job, JOB_BAD_INPUT, container_span(container, table), "the table of open overrides is damaged");
}

OpenOverrides open_overrides_read(Job *job, const Container *container) {
    const Part *part = container_find(container, PART_PRIV), *program = container_find(container, PART_DXIL);
    OpenOverrides all = {0};
    if (!part || !program || part->data.size < HEADER_SIZE || memcmp(part->data.data, MAGIC, MAGIC_SIZE) != 0)
        return all;
    Bytes table = part->data, bitcode = program_read(job, container, program).bitcode;
    uint32_t version = load_u32(table.data + MAGIC_SIZE), count = load_u32(table.data + MAGIC_SIZE + 4);
    if (version != FORMAT_VERSION)
        job_fail(job, JOB_UNSUPPORTED, NO_SPAN, "the table of open overrides has version %u, from a later dxilc",
                 version);
    for (uint64_t at = HEADER_SIZE; all.count < count;) {
        require_sound(job, container, table, at + RECORD_SIZE <= table.size);
        const uint8_t *record = table.data + at;
        OpenOverride open = {.override = read_record(record),
                             .value_at = (uint32_t)(record - container->bytes.data) + AT_VALUE};
        at += RECORD_SIZE + align_up(open.override.name.size, 4);
        for (size_t i = 0; i < COUNT(open.sites); i++) {
            uint64_t site = load_u32(record + AT_SITES + 4 * i);
            require_sound(job, container, table,
                          at <= table.size && site + PATCH_SITE_BITS <= 8 * (uint64_t)bitcode.size);
            open.sites[i] = site ? 8 * (uint64_t)container_span(container, bitcode).start + site : 0;
        }
        VEC_PUSH(&job->arena, &all, open);
    }
    return all;
}

void open_override_set(uint8_t *container, const OpenOverride *open, uint64_t bits) {
    bits = open->override.type == TY_I1 ? bits != 0 : bits & low_bits(type_bits(open->override.type));
    for (size_t i = 0; i < COUNT(open->sites); i++) {
        uint32_t word = (uint32_t)(bits >> 32 * i);
        store_u32(container + open->value_at + 4 * i, word);
        if (open->sites[i]) bitcode_patch(container + open->sites[i] / 8, open->sites[i] % 8, word);
    }
}

const char *override_type_name(Arena *arena, const Override *override) {
    int letter = type_is_float(override->type) ? 'f' : override->is_signed ? 'i' : 'u';
    return override->type == TY_I1 ? "bool" : str_format(arena, "%c%u", letter, type_bits(override->type)).data;
}

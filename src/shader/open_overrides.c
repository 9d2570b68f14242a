#include "shader/open_overrides.h"

#include "base/buffer.h"

#define MAGIC "dxilc-ov"

enum { MAGIC_SIZE = sizeof MAGIC - 1, FORMAT_VERSION = 1, HEADER_SIZE = MAGIC_SIZE + 8 };
enum { AT_ID = 0, AT_WIDTH = 4, AT_FLAGS = 6, AT_SITES = 8, AT_NAME_SIZE = 16, RECORD_SIZE = 20 };
enum { IS_FLOAT = 1, IS_SIGNED = 2, HAS_ID = 4, HAS_DEFAULT = 8 };

static void write_record(Buffer *out, const Module *m, const Override *override, const uint32_t *site_of_key) {
    buffer_u32(out, override->id);
    buffer_u16(out, (uint16_t)type_bits(override->type));
    buffer_u16(out, (type_is_float(override->type) ? IS_FLOAT : 0) | (override->is_signed ? IS_SIGNED : 0) |
                        (override->has_id ? HAS_ID : 0) | (override->has_default ? HAS_DEFAULT : 0));
    for (int i = 0; i < 2; i++)
        buffer_u32(out, override->words[i] ? site_of_key[ir_inst(m, override->words[i])->aux] : 0);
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

bool is_open_overrides(Bytes part) { return part.size >= HEADER_SIZE && !memcmp(part.data, MAGIC, MAGIC_SIZE); }

static OpenOverride read_record(const uint8_t *record) {
    unsigned width = load_u16(record + AT_WIDTH), flags = load_u16(record + AT_FLAGS);
    Override override = {
        .name = {(const char *)record + RECORD_SIZE, load_u32(record + AT_NAME_SIZE)},
        .has_id = flags & HAS_ID,
        .has_default = flags & HAS_DEFAULT,
        .is_signed = flags & IS_SIGNED,
        .id = load_u32(record + AT_ID),
        .type = flags & IS_FLOAT ? type_float_of_width(width) : type_int_of_width(width),
        .open = true,
    };
    return (OpenOverride){override, {load_u32(record + AT_SITES), load_u32(record + AT_SITES + 4)}};
}

static void require_sound(Job *job, bool sound) {
    if (!sound) job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the table of open overrides in the PRIV part is damaged");
}

OpenOverrides open_overrides_read(Job *job, Bytes part, size_t bitcode_size) {
    uint32_t version = load_u32(part.data + MAGIC_SIZE), count = load_u32(part.data + MAGIC_SIZE + 4);
    if (version != FORMAT_VERSION)
        job_fail(job, JOB_UNSUPPORTED, NO_SPAN, "the table of open overrides has version %u, which a later dxilc wrote",
                 version);
    OpenOverrides table = {0};
    for (uint64_t at = HEADER_SIZE; table.count < count;) {
        require_sound(job, at + RECORD_SIZE <= part.size);
        OpenOverride open = read_record(part.data + at);
        at += RECORD_SIZE + align_up(open.override.name.size, 4);
        require_sound(job, at <= part.size);
        require_sound(job, (uint64_t)MAX(open.sites[0], open.sites[1]) + PATCH_SITE_BITS <= (uint64_t)bitcode_size * 8);
        VEC_PUSH(&job->arena, &table, open);
    }
    return table;
}

/* The serialised form: a header, the parameters, what each points to, then the static samplers. All are 32-bit words.
 */
#include "shader/root_signature.h"

#include "base/buffer.h"
#include "base/floats.h"

enum { HEADER_SIZE = 24, PARAMETER_SIZE = 12 };

typedef struct {
    Bytes part;
    uint64_t at;
    bool *damaged;
} Cursor;

static uint32_t next_word(Cursor *cursor) {
    cursor->at += 4;
    if (cursor->at <= cursor->part.size) return load_u32(cursor->part.data + cursor->at - 4);
    *cursor->damaged = true;
    return 0;
}

/* Even an empty list must not start past the end. */
static Cursor follow(Cursor *cursor) {
    uint32_t offset = next_word(cursor);
    *cursor->damaged |= offset > cursor->part.size;
    return (Cursor){cursor->part, offset, cursor->damaged};
}

static void read_words(Cursor *cursor, uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) words[i] = next_word(cursor);
}

static RootRange read_range(Cursor *in, uint32_t version) {
    uint32_t word[6];
    bool has_flags = version >= ROOT_VERSION_1_1;
    read_words(in, word, has_flags ? 6 : 5);
    return (RootRange){word[0], word[1], word[2], word[3], has_flags ? word[4] : 0, word[has_flags ? 5 : 4]};
}

/* `ranges_left` stops tables that share their ranges from taking memory out of proportion. */
static RootParameter read_parameter(Arena *arena, Cursor *list, uint32_t version, size_t *ranges_left) {
    RootParameter parameter = {.type = next_word(list)};
    parameter.visibility = next_word(list);
    Cursor in = follow(list);
    *list->damaged |= parameter.type > ROOT_UAV;
    if (parameter.type != ROOT_TABLE) {
        parameter.shader_register = next_word(&in);
        parameter.space = next_word(&in);
        if (parameter.type == ROOT_CONSTANTS)
            parameter.words = next_word(&in);
        else if (version >= ROOT_VERSION_1_1)
            parameter.flags = next_word(&in);
        return parameter;
    }
    uint32_t count = next_word(&in);
    Cursor ranges = follow(&in);
    *list->damaged |= count > *ranges_left;
    for (; parameter.ranges.count < count && !*list->damaged; --*ranges_left)
        VEC_PUSH(arena, &parameter.ranges, read_range(&ranges, version));
    return parameter;
}

static StaticSampler read_sampler(Cursor *in, uint32_t version) {
    uint32_t word[14] = {0};
    read_words(in, word, version >= ROOT_VERSION_1_2 ? 14 : 13);
    return (StaticSampler){word[0],
                           {word[1], word[2], word[3]},
                           f32_from_bits(word[4]),
                           word[5],
                           word[6],
                           word[7],
                           f32_from_bits(word[8]),
                           f32_from_bits(word[9]),
                           word[10],
                           word[11],
                           word[12],
                           word[13]};
}

bool root_signature_read(Arena *arena, Bytes part, RootSignature *out) {
    bool damaged = false;
    Cursor header = {part, 0, &damaged};
    *out = (RootSignature){.version = next_word(&header)};
    uint32_t parameter_count = next_word(&header);
    Cursor parameters = follow(&header);
    uint32_t sampler_count = next_word(&header);
    Cursor samplers = follow(&header);
    out->flags = next_word(&header);
    damaged |= out->version < ROOT_VERSION_1_0 || out->version > ROOT_VERSION_1_2;
    size_t ranges_left = part.size;
    while (out->parameters.count < parameter_count && !damaged) {
        RootParameter parameter = read_parameter(arena, &parameters, out->version, &ranges_left);
        VEC_PUSH(arena, &out->parameters, parameter);
    }
    while (out->samplers.count < sampler_count && !damaged)
        VEC_PUSH(arena, &out->samplers, read_sampler(&samplers, out->version));
    return !damaged;
}

static void write_words(Buffer *out, const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) buffer_u32(out, words[i]);
}

static void write_payload(Buffer *out, const RootParameter *parameter, uint32_t version) {
    bool has_flags = version >= ROOT_VERSION_1_1, constants = parameter->type == ROOT_CONSTANTS;
    if (parameter->type != ROOT_TABLE) {
        uint32_t words[] = {parameter->shader_register, parameter->space,
                            constants ? parameter->words : parameter->flags};
        write_words(out, words, constants || has_flags ? 3 : 2);
        return;
    }
    write_words(out, (uint32_t[]){parameter->ranges.count, out->count + 8}, 2);
    VEC_EACH (const RootRange, range, &parameter->ranges) {
        uint32_t words[] = {range->resource_class, range->count, range->first_register, range->space, range->flags};
        write_words(out, words, has_flags ? 5 : 4);
        buffer_u32(out, range->offset);
    }
}

static void write_sampler(Buffer *out, const StaticSampler *s, uint32_t version) {
    uint32_t words[] = {s->filter,
                        s->address[0],
                        s->address[1],
                        s->address[2],
                        f32_bits(s->mip_bias),
                        s->max_anisotropy,
                        s->comparison,
                        s->border_colour,
                        f32_bits(s->min_lod),
                        f32_bits(s->max_lod),
                        s->shader_register,
                        s->space,
                        s->visibility,
                        s->flags};
    write_words(out, words, version >= ROOT_VERSION_1_2 ? 14 : 13);
}

Bytes root_signature_write(Arena *arena, const RootSignature *signature) {
    enum { AT_SAMPLERS = 16, AT_PAYLOAD = 8 };
    Buffer out = {.arena = arena};
    uint32_t header[] = {signature->version, signature->parameters.count, HEADER_SIZE, signature->samplers.count, 0,
                         signature->flags};
    write_words(&out, header, COUNT(header));
    VEC_EACH (const RootParameter, parameter, &signature->parameters)
        write_words(&out, (uint32_t[]){parameter->type, parameter->visibility, 0}, 3);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        store_u32(out.items + HEADER_SIZE + i * PARAMETER_SIZE + AT_PAYLOAD, out.count);
        write_payload(&out, &signature->parameters.items[i], signature->version);
    }
    store_u32(out.items + AT_SAMPLERS, out.count);
    VEC_EACH (const StaticSampler, sampler, &signature->samplers) write_sampler(&out, sampler, signature->version);
    return buffer_bytes(&out);
}

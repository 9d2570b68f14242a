/* Mutations of SPIR-V and DXBC, which are both streams of instructions made of 32-bit words. */
#include "mutate.h"

enum { SPIRV_HEADER_WORDS = 5, DXBC_HEADER_WORDS = 2, DXBC_CUSTOM_DATA = 53 };

typedef struct {
    uint32_t header_words;
    uint32_t opcode_mask, opcode_count;
    uint32_t (*length)(const uint8_t *instruction); /* in words; it may read two */
} Format;

static Bytes with_word(Mutator *mutator, Bytes input, size_t at, uint32_t word) {
    uint8_t bytes[4];
    store_u32(bytes, word);
    return splice(mutator, input, at, at + 4, (Bytes){bytes, 4});
}

/* A neighbour's value is likely to be an id or register of a fitting kind. */
Bytes mutate_word(Mutator *mutator, Bytes words) {
    size_t count = words.size / 4, at = pick(mutator, count);
    if (!count) return words;
    size_t other = (at + count + pick(mutator, 64) - MIN(count, 48)) % count;
    uint32_t word = pick(mutator, 2) ? load_u32(words.data + 4 * other)
                                     : (uint32_t)pick_number(mutator, load_u32(words.data + 4 * at));
    return with_word(mutator, words, 4 * at, word);
}

/* The byte offset of each instruction, and of the end. */
static U32Vec find_instructions(Mutator *mutator, Bytes input, const Format *format) {
    U32Vec starts = {0};
    size_t at = 4 * format->header_words;
    for (; at + 8 <= input.size; at += 4 * (size_t)MAX(format->length(input.data + at), 1))
        VEC_PUSH(&mutator->job.arena, &starts, (uint32_t)at);
    VEC_PUSH(&mutator->job.arena, &starts, (uint32_t)MIN(at, input.size & ~(size_t)3));
    return starts;
}

/* Takes a word from the same place in another instruction of the same length. */
static Bytes borrow_word(Mutator *mutator, Bytes input, const U32Vec *starts, uint32_t chosen) {
    uint32_t size = starts->items[chosen + 1] - starts->items[chosen], offset = 4 * pick(mutator, size / 4);
    for (int attempt = 0; attempt < 16; attempt++) {
        const uint32_t *other = &starts->items[pick(mutator, starts->count - 1)];
        if (other[1] - other[0] == size)
            return with_word(mutator, input, starts->items[chosen] + offset, load_u32(input.data + *other + offset));
    }
    return mutate_word(mutator, input);
}

static Bytes mutate_instructions(Mutator *mutator, Bytes input, const Format *format) {
    U32Vec starts = find_instructions(mutator, input, format);
    if (starts.count < 2) return input;
    uint32_t chosen = pick(mutator, starts.count - 1), start = starts.items[chosen], end = starts.items[chosen + 1];
    const uint32_t *other = &starts.items[pick(mutator, starts.count - 1)];
    Bytes copy = {input.data + other[0], other[1] - other[0]};
    uint32_t first = load_u32(input.data + start), rest = first & ~format->opcode_mask;
    switch (pick(mutator, 10)) {
    case 0: return splice(mutator, input, start, end, (Bytes){0});
    case 1: return splice(mutator, input, start, pick(mutator, 2) ? start : end, copy);
    case 2: return with_word(mutator, input, start, rest | pick(mutator, format->opcode_count));
    case 3: return with_word(mutator, input, start, rest | ((first + pick(mutator, 9) - 4) & format->opcode_mask));
    case 4:
    case 5:
    case 6: return borrow_word(mutator, input, &starts, chosen);
    default: return mutate_word(mutator, input);
    }
}

static uint32_t spirv_length(const uint8_t *instruction) { return load_u32(instruction) >> 16; }

Bytes mutate_spirv(Mutator *mutator, Bytes module) {
    return mutate_instructions(mutator, module, &(Format){SPIRV_HEADER_WORDS, 0xFFFF, 404, spirv_length});
}

static uint32_t dxbc_length(const uint8_t *instruction) {
    uint32_t token = load_u32(instruction);
    return (token & 0x7FF) == DXBC_CUSTOM_DATA ? load_u32(instruction + 4) : token >> 24 & 0x7F;
}

Bytes mutate_dxbc(Mutator *mutator, Bytes tokens) {
    Bytes output = mutate_instructions(mutator, tokens, &(Format){DXBC_HEADER_WORDS, 0x7FF, 236, dxbc_length});
    return output.size < 8 ? output : with_word(mutator, output, 4, (uint32_t)(output.size / 4));
}

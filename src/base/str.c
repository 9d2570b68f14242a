#include "base/str.h"

#include <stdio.h>

bool str_starts_with(Str text, Str prefix) {
    return text.size >= prefix.size && str_equal((Str){text.data, prefix.size}, prefix);
}

static int ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool str_equal_ignoring_case(Str a, Str b) {
    if (a.size != b.size) return false;
    for (uint32_t i = 0; i < a.size; i++)
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i])) return false;
    return true;
}

uint32_t str_hash(Str text) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    uint64_t hash = text.size, tail = 0;
    uint32_t at = 0;
    for (; text.size - at >= 8; at += 8) hash = hash_mix(hash, load_u64(bytes + at));
    for (; at < text.size; at++) tail = tail << 8 | bytes[at];
    return (uint32_t)(hash_mix(hash_mix(hash, tail), 0) >> 32);
}

Str str_copy(Arena *arena, Str text) {
    char *copy = arena_alloc(arena, (size_t)text.size + 1);
    if (text.size) memcpy(copy, text.data, text.size);
    copy[text.size] = 0;
    return (Str){copy, text.size};
}

Str str_format(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    Str text = str_vformat(arena, format, args);
    va_end(args);
    return text;
}

Str str_vformat(Arena *arena, const char *format, va_list args) {
    char first_try[256];
    va_list copy;
    va_copy(copy, args);
    int size = vsnprintf(first_try, sizeof first_try, format, copy);
    va_end(copy);
    if (size < (int)sizeof first_try) return str_copy(arena, (Str){first_try, (uint32_t)MAX(size, 0)});
    char *text = arena_alloc(arena, (size_t)size + 1);
    (void)vsnprintf(text, (size_t)size + 1, format, args);
    return (Str){text, (uint32_t)size};
}

Character str_character(Str text, uint32_t at) {
    static const uint32_t lowest_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    const Character invalid = {NOT_A_CHARACTER, 1};
    const uint8_t *bytes = (const uint8_t *)text.data + at;
    if (bytes[0] < 0x80) return (Character){bytes[0], 1};
    uint32_t size = 8 - bit_width((uint8_t)~bytes[0]);
    if (size < 2 || size > 4 || size > text.size - at) return invalid;
    uint32_t code = bytes[0] & 0x7Fu >> size;
    for (uint32_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return invalid;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < lowest_of_size[size] || code >= NOT_A_CHARACTER || is_surrogate ? invalid : (Character){code, size};
}

#include "api/text.h"

Character text_character(Str text, uint32_t at) {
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

static bool is_printable(uint32_t code) {
    bool is_control = (code < ' ' && code != '\t' && code != '\n') || (code >= 0x7F && code < 0xA0);
    bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !is_control && !reorders_text && code != NOT_A_CHARACTER;
}

char *text_printable(Arena *arena, Str text) {
    char *copy = (char *)str_copy(arena, text).data;
    for (uint32_t at = 0; at < text.size;) {
        Character c = text_character(text, at);
        if (!is_printable(c.code)) memset(copy + at, '?', c.size);
        at += c.size;
    }
    return copy;
}

void json_string(Buffer *out, Str text) {
    buffer_u8(out, '"');
    for (uint32_t at = 0; at < text.size;) {
        Character c = text_character(text, at);
        if (c.code == '"' || c.code == '\\') buffer_u8(out, '\\');
        if (c.code >= ' ' && is_printable(c.code))
            buffer_append(out, text.data + at, c.size);
        else
            buffer_format(out, "\\u%04x", c.code == NOT_A_CHARACTER ? 0xFFFD : c.code);
        at += c.size;
    }
    buffer_u8(out, '"');
}

#include "api/text.h"

static bool is_printable(uint32_t code) {
    bool is_control = (code < ' ' && code != '\t' && code != '\n') || (code >= 0x7F && code < 0xA0);
    bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !is_control && !reorders_text && code != NOT_A_CHARACTER;
}

char *text_printable(Arena *arena, Str text) {
    char *copy = (char *)str_copy(arena, text).data;
    for (uint32_t at = 0; at < text.size;) {
        Character c = str_character(text, at);
        if (!is_printable(c.code)) memset(copy + at, '?', c.size);
        at += c.size;
    }
    return copy;
}

void json_string(Buffer *out, Str text) {
    buffer_u8(out, '"');
    for (uint32_t at = 0; at < text.size;) {
        Character c = str_character(text, at);
        if (c.code == '"' || c.code == '\\') buffer_u8(out, '\\');
        if (c.code >= ' ' && is_printable(c.code))
            buffer_append(out, text.data + at, c.size);
        else
            buffer_format(out, "\\u%04x", c.code == NOT_A_CHARACTER ? 0xFFFD : c.code);
        at += c.size;
    }
    buffer_u8(out, '"');
}

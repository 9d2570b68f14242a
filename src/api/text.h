/* Users' text, made safe to print. */
#ifndef DXILC_API_TEXT_H
#define DXILC_API_TEXT_H

#include "base/buffer.h"

typedef struct {
    uint32_t code; /* NOT_A_CHARACTER for a byte that starts no UTF-8 sequence */
    uint32_t size;
} Character;

enum { NOT_A_CHARACTER = 0x110000 };

/* The character that starts at byte `at`, which is inside the text. */
Character text_character(Str text, uint32_t at);

/* A copy of the same size, plus a zero byte. '?' replaces each byte of what is not UTF-8 or could steer a terminal. */
char *text_printable(Arena *arena, Str text);

/* Appends a JSON string with its quotes. What is not UTF-8 becomes U+FFFD. */
void json_string(Buffer *out, Str text);

#endif

/* Users' text, made safe to print. */
#ifndef DXILC_API_TEXT_H
#define DXILC_API_TEXT_H

#include "base/buffer.h"

/* A copy of the same size, plus a zero byte. '?' replaces each byte of what is not UTF-8 or could steer a terminal. */
char *text_printable(Arena *arena, Str text);

/* Appends a JSON string with its quotes. What is not UTF-8 becomes U+FFFD. */
void json_string(Buffer *out, Str text);

#endif

#include "cli/c_header.h"

#include "cli/setters.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_LINE = 16, MOST_CHARACTERS_PER_BYTE = sizeof "\n    0x00," - 1 };

static const char reserved_words[] =
    "alignas|alignof|and|and_eq|asm|auto|bitand|bitor|bool|break|case|catch|char|char16_t|char32_t|char8_t|class|"
    "co_await|co_return|co_yield|compl|concept|const|const_cast|consteval|constexpr|constinit|continue|decltype|"
    "default|delete|do|double|dynamic_cast|else|enum|explicit|export|extern|false|float|for|friend|goto|if|inline|int|"
    "long|main|mutable|namespace|new|noexcept|not|not_eq|nullptr|operator|or|or_eq|private|protected|public|register|"
    "reinterpret_cast|requires|restrict|return|short|signed|sizeof|static|static_assert|static_cast|struct|switch|"
    "template|this|thread_local|throw|true|try|typedef|typeid|typename|typeof|union|unsigned|using|virtual|void|"
    "volatile|wchar_t|while|xor|xor_eq";

/* Bytes past ASCII are spelt out, so that names which differ only in them stay apart. */
static char *identifier_from(const char *name) {
    char *identifier = reallocate(NULL, 2 * strlen(name) + 2), *end = identifier;
    if (!isalpha((unsigned char)*name) && *name != '_') *end++ = '_';
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        end += *c >= 0x80 ? snprintf(end, 3, "%02x", *c) : snprintf(end, 2, "%c", isalnum(*c) ? *c : '_');
    if (index_among(reserved_words, identifier, (size_t)(end - identifier)) >= 0) *end++ = '_';
    *end = 0;
    return identifier;
}

char *c_header(const char *name, const uint8_t *data, size_t size) {
    char *identifier = identifier_from(name);
    char *values = reallocate(NULL, size * MOST_CHARACTERS_PER_BYTE + 1), *end = values;
    *end = 0;
    for (size_t i = 0; i < size; i++)
        end += snprintf(end, MOST_CHARACTERS_PER_BYTE + 1, "%s 0x%02x,", i % BYTES_PER_LINE ? "" : "\n   ", data[i]);
    char *header =
        format_text("/* Written by dxilc. */\n#pragma once\n\nstatic const unsigned char %s[%zu] = {%s\n};\n",
                    identifier, size, values);
    free(values);
    free(identifier);
    return header;
}

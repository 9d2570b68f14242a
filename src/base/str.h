/* Text and bytes that something else owns. A Str need not end in a zero byte, and may hold one. */
#ifndef DXILC_BASE_STR_H
#define DXILC_BASE_STR_H

#include "base/arena.h"

#include <stdarg.h>

typedef struct {
    const char *data;
    uint32_t size;
} Str;

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
#define STR_ARG(str) (int)(str).size, (str).data ? (str).data : "" /* for "%.*s" */

static inline Str str_from(const char *text) { return (Str){text, (uint32_t)strlen(text)}; }
static inline bool str_equal(Str a, Str b) { return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size)); }
static inline bool str_is(Str a, const char *text) { return str_equal(a, str_from(text)); }

bool str_starts_with(Str text, Str prefix);
bool str_equal_ignoring_case(Str a, Str b); /* ASCII letters only, whatever the locale */
uint32_t str_hash(Str text);

typedef struct {
    uint32_t code; /* NOT_A_CHARACTER for a byte that starts no UTF-8 sequence */
    uint32_t size;
} Character;

enum { NOT_A_CHARACTER = 0x110000 };

/* The character that starts at byte `at`, which is inside the text. */
Character str_character(Str text, uint32_t at);

/* These results end in a zero byte, which `size` leaves out. Floats must not be formatted: that reads the locale. */
Str str_copy(Arena *arena, Str text);
Str str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
Str str_vformat(Arena *arena, const char *format, va_list args);

static inline uint16_t load_u16(const uint8_t *p) { return (uint16_t)(p[0] | p[1] << 8); }
static inline uint32_t load_u32(const uint8_t *p) {
    return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}
static inline uint64_t load_u64(const uint8_t *p) { return load_u32(p) | (uint64_t)load_u32(p + 4) << 32; }
static inline void store_u32(uint8_t *p, uint32_t n) {
    p[0] = (uint8_t)n;
    p[1] = (uint8_t)(n >> 8);
    p[2] = (uint8_t)(n >> 16);
    p[3] = (uint8_t)(n >> 24);
}

#endif

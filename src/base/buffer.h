/* Bytes or text under construction. Start one as `Buffer out = {.arena = arena}`. Numbers are little-endian. */
#ifndef DXILC_BASE_BUFFER_H
#define DXILC_BASE_BUFFER_H

#include "base/str.h"
#include "base/vec.h"

typedef struct {
    uint8_t *items;
    uint32_t count, capacity;
    Arena *arena;
} Buffer;

/* Appends `size` uninitialised bytes, and returns them. */
static inline uint8_t *buffer_extend(Buffer *out, size_t size) {
    VEC_RESERVE(out->arena, out, MAX(size, 1));
    out->count += (uint32_t)size;
    return out->items + out->count - size;
}

static inline void buffer_append(Buffer *out, const void *data, size_t size) {
    if (size) memcpy(buffer_extend(out, size), data, size);
}

static inline void buffer_u8(Buffer *out, uint8_t n) { *buffer_extend(out, 1) = n; }
static inline void buffer_u16(Buffer *out, uint16_t n) { buffer_append(out, (uint8_t[]){n & 0xFF, n >> 8}, 2); }
static inline void buffer_u32(Buffer *out, uint32_t n) { store_u32(buffer_extend(out, 4), n); }
static inline void buffer_zeros(Buffer *out, size_t size) { memset(buffer_extend(out, size), 0, size); }
static inline void buffer_align(Buffer *out, uint32_t to) { buffer_zeros(out, align_up(out->count, to) - out->count); }
static inline void buffer_str(Buffer *out, Str text) { buffer_append(out, text.data, text.size); }
static inline void buffer_text(Buffer *out, const char *text) { buffer_append(out, text, strlen(text)); }
static inline Bytes buffer_bytes(const Buffer *out) { return (Bytes){out->items, out->count}; }

void buffer_decimal(Buffer *out, uint64_t n);
void buffer_format(Buffer *out, const char *format, ...) PRINTF_LIKE(2);

/* The text so far, followed by a zero byte that `size` leaves out. */
Str buffer_to_str(Buffer *out);

#endif

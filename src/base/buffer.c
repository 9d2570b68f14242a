#include "base/buffer.h"

#include <stdio.h>

void buffer_decimal(Buffer *out, uint64_t n) {
    char digits[20];
    size_t first = sizeof digits;
    do digits[--first] = (char)('0' + n % 10);
    while (n /= 10);
    buffer_append(out, digits + first, sizeof digits - first);
}

void buffer_format(Buffer *out, const char *format, ...) {
    for (size_t wanted = 128;;) {
        VEC_RESERVE(out->arena, out, wanted);
        size_t room = out->capacity - out->count;
        va_list args;
        va_start(args, format);
        int size = vsnprintf((char *)out->items + out->count, room, format, args);
        va_end(args);
        wanted = (size_t)MAX(size, 0) + 1;
        if (wanted > room) continue;
        out->count += (uint32_t)wanted - 1;
        return;
    }
}

Str buffer_to_str(Buffer *out) {
    buffer_u8(out, 0);
    return (Str){(const char *)out->items, --out->count};
}

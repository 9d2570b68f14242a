#include "wgsl/unicode.h"

CodePoint wgsl_decode_utf8(const uint8_t *text) {
    static const uint32_t lowest_of_size[] = {[2] = 0x80, 0x800, 0x10000};
    if (*text < 0xC0 || *text >= 0xF8) return (CodePoint){0};
    uint32_t size = 2 + (*text >= 0xE0) + (*text >= 0xF0), value = *text & (0x7F >> size);
    for (uint32_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80) return (CodePoint){0};
        value = value << 6 | (text[i] & 0x3F);
    }
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < lowest_of_size[size] || value > 0x10FFFF || is_surrogate ? (CodePoint){0} : (CodePoint){value, size};
}

static const uint32_t identifier_runs[] = {
#include "wgsl/identifier_runs.inc"
};

WgslLetterKind wgsl_letter_kind(uint32_t code_point) {
    size_t low = 0, high = COUNT(identifier_runs);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (identifier_runs[middle] >> 2 <= code_point)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? identifier_runs[low - 1] & 3 : WGSL_NO_LETTER;
}

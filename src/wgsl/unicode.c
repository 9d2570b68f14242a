#include "wgsl/unicode.h"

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

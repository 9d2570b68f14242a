/* LLVM's grammar for a data layout, such as "e-m:e-p:32:32-i16:32-n8:16:32". */
#include "validate/validator.h"

enum { MOST_NUMBERS = 8, LARGEST_NUMBER = 0xFFFF };

typedef struct {
    uint32_t items[MOST_NUMBERS], count;
} Numbers;

/* Colons part them, and only the first may be left out. None if the text is anything else. */
static Numbers read_numbers(const char *at, const char *end) {
    Numbers numbers = {.count = 1};
    for (; at < end; at++) {
        uint32_t *last = &numbers.items[numbers.count - 1];
        if (*at >= '0' && *at <= '9' && *last <= LARGEST_NUMBER / 10)
            *last = *last * 10 + (uint32_t)(*at - '0');
        else if (*at == ':' && at + 1 < end && at[1] != ':' && numbers.count < MOST_NUMBERS)
            numbers.count++;
        else
            return (Numbers){0};
    }
    return numbers;
}

static bool is_alignment(uint32_t bits) { return bits >= 8 && is_power_of_two(bits); }

/* The numbers end with a required alignment, and maybe a preferred one. */
static bool ends_in_alignments(const Numbers *numbers, uint32_t first, bool may_be_zero) {
    uint32_t required = numbers->items[first], preferred = numbers->items[first + 1];
    if (numbers->count != first + 1 && numbers->count != first + 2) return false;
    return (is_alignment(required) || (may_be_zero && !required)) &&
           (numbers->count == first + 1 || (is_alignment(preferred) && preferred >= required));
}

static bool has_zero(const Numbers *numbers) {
    for (uint32_t i = 0; i < numbers->count; i++)
        if (!numbers->items[i]) return true;
    return false;
}

static bool is_field(const char *at, const char *end) {
    if (at == end) return false;
    Numbers numbers = read_numbers(at + 1, end);
    switch (*at) {
    case 'e':
    case 'E': return end == at + 1;
    case 'm': return end == at + 3 && at[1] == ':' && at[2] && strchr("eomwx", at[2]);
    case 'p': return ends_in_alignments(&numbers, 2, false) && numbers.items[1] && numbers.items[1] % 8 == 0;
    case 'i':
    case 'f':
    case 'v': return ends_in_alignments(&numbers, 1, false);
    case 'a': return ends_in_alignments(&numbers, 1, true) && !numbers.items[0];
    case 'n': return numbers.count && !has_zero(&numbers);
    case 'S': return numbers.count == 1 && numbers.items[0] % 8 == 0;
    default: return false;
    }
}

bool is_data_layout(Str layout) {
    for (uint32_t start = 0, at = 0; layout.size && at <= layout.size; at++) {
        if (at < layout.size && layout.data[at] != '-') continue;
        if (!is_field(layout.data + start, layout.data + at)) return false;
        start = at + 1;
    }
    return true;
}

#include "validate/ranges.h"

#include <stdlib.h>

static int compare_starts(const Range *a, const Range *b) {
    if (a->space != b->space) return a->space < b->space ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

/* Ties are broken, so that every C library sorts alike. */
static int compare_ranges(const void *left, const void *right) {
    const Range *a = left, *b = right;
    int order = compare_starts(a, b);
    if (order) return order;
    return a->last != b->last ? (a->last < b->last ? -1 : 1) : (a->owner > b->owner) - (a->owner < b->owner);
}

/* The first range that does not lie wholly after the one before it. */
static const Range *find_disorder(const Ranges *ranges) {
    for (uint32_t i = 1; i < ranges->count; i++) {
        const Range *before = &ranges->items[i - 1], *range = &ranges->items[i];
        if (range->space == before->space ? range->first <= before->last : range->space < before->space) return range;
    }
    return NULL;
}

const Range *ranges_find_overlap(Ranges *ranges) {
    if (!find_disorder(ranges)) return NULL;
    qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_ranges);
    return find_disorder(ranges);
}

const Range *ranges_find_cover(const Ranges *ranges, Range inner) {
    uint32_t low = 0, high = ranges->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_starts(&ranges->items[middle], &inner) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    const Range *range = low ? &ranges->items[low - 1] : NULL;
    return range && range->space == inner.space && range->last >= inner.last ? range : NULL;
}

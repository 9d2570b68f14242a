/* Every exchange here decides where equal keys end up, so none can be changed for an equivalent one. */
#include "shader/record_order.h"

enum { MOST_SORTED_STABLY = 32, MOST_WITH_THREE_SAMPLES = 41 };

/* The pivot and its equals lie from `first` to `end`. Outside them, lesser keys reach to `low` and greater to `high`.
 */
typedef struct {
    Keyed *low, *first, *end, *high;
} Split;

static void exchange(Keyed *a, Keyed *b) {
    Keyed held = *a;
    *a = *b;
    *b = held;
}

static void sort_three(Keyed *middle, uint32_t before, uint32_t after) {
    Keyed *pairs[][2] = {{middle - before, middle}, {middle, middle + after}, {middle - before, middle}};
    for (size_t i = 0; i < COUNT(pairs); i++)
        if (pairs[i][1]->key < pairs[i][0]->key) exchange(pairs[i][0], pairs[i][1]);
}

/* The median of three samples, or of three such medians, moved to the middle. */
static Keyed *choose_pivot(Keyed *records, uint32_t count) {
    uint32_t middle = count / 2, last = count - 1, step = count > MOST_WITH_THREE_SAMPLES ? count / 8 : 0;
    uint32_t centres[] = {step, middle, last - step};
    for (size_t i = 0; i < COUNT(centres); i++) sort_three(records + centres[i], step, step);
    sort_three(records + middle, middle - step, last - step - middle);
    return records + middle;
}

static void take_from_above(Split *split, uint64_t pivot) {
    Keyed *taken = split->high++;
    if (taken->key <= pivot) exchange(taken, split->end++);
    if (split->end[-1].key < pivot) exchange(split->end - 1, split->first++);
}

static void take_from_below(Split *split, uint64_t pivot) {
    Keyed *taken = --split->low;
    if (taken->key >= pivot) exchange(taken, --split->first);
    if (split->first->key > pivot) exchange(split->first, --split->end);
}

/* Grows outwards from the pivot. Two records on the wrong sides trade places; one alone moves the pivot's run along. */
static Split split_records(Keyed *records, uint32_t count) {
    Keyed *middle = choose_pivot(records, count), *end = records + count;
    uint64_t pivot = middle->key;
    Split split = {middle, middle, middle + 1, middle + 1};
    while (split.low > records || split.high < end) {
        bool more_above = split.high < end;
        bool more_below = split.low > records;
        if (more_above && (split.high->key >= pivot || !more_below))
            take_from_above(&split, pivot);
        else if (split.low[-1].key <= pivot || !more_above)
            take_from_below(&split, pivot);
        else
            exchange(split.high++, --split.low);
    }
    return split;
}

void sort_signature_records(Arena *arena, Keyed *records, uint32_t count) {
    if (count <= MOST_SORTED_STABLY) {
        sort_by_key(arena, records, count);
        return;
    }
    Split split = split_records(records, count);
    sort_signature_records(arena, records, (uint32_t)(split.first - records));
    sort_signature_records(arena, split.end, (uint32_t)(records + count - split.end));
}

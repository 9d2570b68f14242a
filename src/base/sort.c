#include "base/sort.h"

static void merge_sort(Keyed *items, uint32_t count, Keyed *spare) {
    if (count < 2) return;
    uint32_t half = count / 2;
    merge_sort(items, half, spare);
    merge_sort(items + half, count - half, spare);
    if (items[half - 1].key <= items[half].key) return;
    memcpy(spare, items, half * sizeof *items);
    for (uint32_t left = 0, right = half, to = 0; left < half; to++)
        items[to] = right < count && items[right].key < spare[left].key ? items[right++] : spare[left++];
}

void sort_by_key(Arena *arena, Keyed *items, uint32_t count) {
    merge_sort(items, count, NEW_UNINITIALISED(arena, Keyed, count / 2));
}

#include "base/vec.h"

enum { FIRST_CAPACITY = 4 };

void *vec_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t wanted, size_t item_size) {
    size_t new_capacity = MAX(MAX(wanted, 2 * (size_t)*capacity), FIRST_CAPACITY);
    void *grown = arena_alloc(arena, array_bytes(new_capacity, item_size));
    if (count) memcpy(grown, items, count * item_size);
    *capacity = (uint32_t)new_capacity;
    return grown;
}

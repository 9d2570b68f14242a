/* A stable sort, whose result is the same with every C library. */
#ifndef DXILC_BASE_SORT_H
#define DXILC_BASE_SORT_H

#include "base/arena.h"

typedef struct {
    uint64_t key;
    uint32_t item;
} Keyed;

void sort_by_key(Arena *arena, Keyed *items, uint32_t count);

#endif

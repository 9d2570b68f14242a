/* Disjoint sets of numbers. Each number starts as its own parent. */
#ifndef DXILC_DXBC_SETS_H
#define DXILC_DXBC_SETS_H

#include "base/common.h"

static inline uint32_t set_find(uint32_t *parents, uint32_t member) {
    for (; parents[member] != member; member = parents[member]) parents[member] = parents[parents[member]];
    return member;
}

/* The lowest member stands for a set. */
static inline void set_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = set_find(parents, a);
    b = set_find(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

#endif

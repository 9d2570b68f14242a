/* Ranges of registers or bytes that must not overlap. */
#ifndef DXILC_VALIDATE_RANGES_H
#define DXILC_VALIDATE_RANGES_H

#include "base/vec.h"

typedef struct {
    uint64_t space; /* ranges in different spaces never meet */
    uint32_t first, last;
    uint32_t owner; /* the caller's */
} Range;

typedef VEC(Range) Ranges;

/* Sorts the ranges. Returns the first that overlaps the one before it, or NULL. */
const Range *ranges_find_overlap(Ranges *ranges);

/* The one that holds all of `inner`, among sorted ranges without overlaps; or NULL. */
const Range *ranges_find_cover(const Ranges *ranges, Range inner);

#endif

/* The rules by which elements share rows, for the packers. */
#ifndef DXILC_SIGNATURE_GRID_H
#define DXILC_SIGNATURE_GRID_H

#include "signature/signature.h"

/* All that the rules need to know of an element. */
typedef struct {
    uint32_t rows;
    uint8_t cols;
    uint8_t as; /* Interpretation */
    uint8_t interpolation;
    uint8_t bits; /* 16, 32, or 0 for a type that no row may hold */
} Footprint;

typedef struct {
    int32_t row; /* SIG_UNPLACED if there is none */
    int8_t col;
} Place;

#define NO_PLACE ((Place){SIG_UNPLACED, SIG_UNPLACED})

Footprint grid_footprint(const SigElement *element, SigPoint point, bool native_16bit);

/* The first free place, by row and then by column, from `first` on and within `row_count` rows. */
Place grid_find(const SigRow *rows, uint32_t row_count, Place first, Footprint footprint);

/* Takes a place that grid_find gave. */
void grid_take(SigRow *rows, Place place, Footprint footprint);

#endif

/* Where a stage's inputs and outputs lie, for the files behind interface.h. */
#ifndef DXILC_LOWER_ROWS_H
#define DXILC_LOWER_ROWS_H

#include "lower/lower.h"

/* Clip distances fill two rows from the start, and cull distances end them, so neither's place depends on the other. */
enum { DISTANCE_COLUMNS = 8 };

/* The input of options->next_stage that an output feeds, or NULL. */
const SigElement *next_stage_input(Lower *l, const SigElement *output);

/* For an optimised module: drops the fragment inputs that nothing reads, and places every element. */
void place_rows(Lower *l);

#endif

/* Where a stage's inputs and outputs lie, for the files behind interface.h. */
#ifndef DXILC_LOWER_ROWS_H
#define DXILC_LOWER_ROWS_H

#include "lower/lower.h"

/* The input of options->next_stage that an output feeds, or NULL. */
const SigElement *next_stage_input(Lower *l, const SigElement *output);

/* For an optimised fragment shader: drops the locations that nothing reads, and declares what Direct3D 12 demands. */
void settle_fragment_inputs(Lower *l);

/* Places every element. */
void place_rows(Lower *l);

#endif

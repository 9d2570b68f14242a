/* Options that only a source language can honour. */
#ifndef DXILC_API_SOURCE_OPTIONS_H
#define DXILC_API_SOURCE_OPTIONS_H

#include "api/input.h"

/* Fails the job if the call's DXBC or DXIL would come out as if an option had not been given. `selection` may be NULL.
 */
void refuse_source_options(Call *call, const Selection *selection);

#endif

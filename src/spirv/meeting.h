/* A value that comes from one of several places: a phi, a function's result, or a choice between pointers. Each place
 * writes variables, and the builder makes the phis. */
#ifndef DXILC_SPIRV_MEETING_H
#define DXILC_SPIRV_MEETING_H

#include "spirv/translator.h"

/* Start one with only its type. */
typedef struct Meeting {
    const SpirvType *type;
    uint32_t call;      /* of a phi: which lowering of its function it belongs to */
    Var first;          /* of a scalar, vector or matrix; of a pointer's offset; or of a resource's two indices */
    const Place *place; /* holds any other data; or is where the first pointer pointed */
    ResourceVariable *resource, *sampler;
} Meeting;

/* Checks the item's type. Pointers must all point into one storage buffer or one workgroup array. */
void spirv_arrive(Translator *t, Meeting *meeting, const Item *item);

Item spirv_meet(Translator *t, const Meeting *meeting);

#endif

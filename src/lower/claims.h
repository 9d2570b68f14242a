/* Who reads each word of the buffers that the host fills. A layout that gives one word to two values is an error. */
#ifndef DXILC_LOWER_CLAIMS_H
#define DXILC_LOWER_CLAIMS_H

#include "lower/lower.h"

enum { CLAIM_DYNAMIC_OFFSET = DXILC_RUNTIME_VALUE_COUNT, CLAIM_DYNAMIC_LENGTH, CLAIM_SAMPLER, CLAIM_KIND_COUNT };

typedef struct {
    uint32_t kind;           /* a dxilc_runtime_value, or one of the above */
    uint32_t group, binding; /* for those above */
} Claimant;

void claim_words(Lower *l, const Resource *buffer, uint32_t first, uint32_t count, Claimant claimant);

#endif

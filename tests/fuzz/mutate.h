/* Changes that keep enough of an input's structure to get past its parser. */
#ifndef DXILC_TESTS_FUZZ_MUTATE_H
#define DXILC_TESTS_FUZZ_MUTATE_H

#include "base/job.h"

typedef struct {
    Job job;
    uint64_t random;
} Mutator;

/* From 0 to `count` - 1; 0 if `count` is. */
static inline uint32_t pick(Mutator *mutator, size_t count) {
    mutator->random = hash_mix(mutator->random, 1);
    return (uint32_t)((mutator->random >> 32) * count >> 32);
}

/* One near `old`, a small one, or one at the edge of a range. */
uint64_t pick_number(Mutator *mutator, uint64_t old);

/* `input` with its bytes from `start` to `end` replaced. */
Bytes splice(Mutator *mutator, Bytes input, size_t start, size_t end, Bytes replacement);

Bytes mutate_text(Mutator *mutator, Bytes wgsl);
Bytes mutate_spirv(Mutator *mutator, Bytes module);
Bytes mutate_dxbc(Mutator *mutator, Bytes tokens);
Bytes mutate_word(Mutator *mutator, Bytes words);
Bytes mutate_module(Mutator *mutator, Bytes bitcode); /* fails the job if the bitcode cannot be read */

#endif

#include "lower/claims.h"

typedef struct Claims {
    IntMap by_word; /* from a buffer and a word to 1 + a place in `claimants` */
    VEC(Claimant) claimants;
} Claims;

static const char *describe(Lower *l, Claimant claimant) {
    static const char names[CLAIM_KIND_COUNT][16] = {
        "immediates",     "shader record", "first vertex", "first instance", "draw index",     "workgroup count",
        "base workgroup", "view index",    "flip mask",    "dynamic offset", "dynamic length", "sampler index",
    };
    if (claimant.kind < DXILC_RUNTIME_VALUE_COUNT) return names[claimant.kind];
    return str_format(l->arena, "%s of group %u, binding %u", names[claimant.kind], claimant.group, claimant.binding)
        .data;
}

static _Noreturn void fail_collision(Lower *l, const Resource *buffer, uint32_t word, Claimant old, Claimant later) {
    const char *first = describe(l, old), *second = describe(l, later);
    diag_error(l->job, l->b->span, "the %s and the %s are both read from byte %llu of %c%u in space %u", first, second,
               4ULL * word, register_letter(buffer->shape.resource_class), buffer->first_register, buffer->space);
    diag_help(l->job, "give one of them another place in the options");
    job_abandon(l->job, JOB_BAD_OPTIONS);
}

void claim_words(Lower *l, const Resource *buffer, uint32_t first, uint32_t count, Claimant claimant) {
    if (!l->claims) l->claims = NEW(l->arena, Claims);
    Claims *claims = l->claims;
    VEC_PUSH(l->arena, &claims->claimants, claimant);
    uint64_t buffer_key = ((uint64_t)buffer->id * RESOURCE_CLASS_COUNT + buffer->shape.resource_class) << 32;
    for (uint32_t word = first; word != first + count; word++) {
        uint32_t known = int_map_get(&claims->by_word, buffer_key | word);
        if (!known)
            int_map_set(l->arena, &claims->by_word, buffer_key | word, claims->claimants.count);
        else if (memcmp(&claims->claimants.items[known - 1], &claimant, sizeof claimant) != 0)
            fail_collision(l, buffer, word, claims->claimants.items[known - 1], claimant);
    }
}

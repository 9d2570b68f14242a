/* "Did you mean ...?" for a misspelt name. */
#ifndef DXILC_WGSL_SUGGEST_H
#define DXILC_WGSL_SUGGEST_H

#include "wgsl/words.h"

/* Start one as `Suggestion suggestion = {.wrong = name}`, and offer it each name that would have been right. */
typedef struct {
    Str wrong, best;
    uint32_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, Str name);

/* Adds the help to the last diagnostic, if a name was near enough. */
bool suggestion_give(const Suggestion *suggestion, Job *job);

/* Suggests the nearest of `names`, or else lists them. */
void suggest_one_of(Job *job, Str wrong, WgslNames names);

#endif

#include "wgsl/suggest.h"

#include "base/buffer.h"

enum { LONGEST_NAME = 48 };

static char folded(char c) { return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c; }

/* Twice the insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. A change of case alone
 * costs half as much. */
static uint32_t edit_distance(Str a, Str b) {
    uint8_t rows[3][LONGEST_NAME + 1];
    for (uint32_t j = 0; j <= b.size; j++) rows[0][j] = (uint8_t)(2 * j);
    for (uint32_t i = 1; i <= a.size; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = (uint8_t)(2 * i);
        for (uint32_t j = 1; j <= b.size; j++) {
            char x = a.data[i - 1], y = b.data[j - 1];
            int cost = above[j - 1] + (x != y) + (folded(x) != folded(y));
            cost = MIN(cost, MIN(above[j], row[j - 1]) + 2);
            if (i > 1 && j > 1 && x == b.data[j - 2] && y == a.data[i - 2]) cost = MIN(cost, two_above[j - 2] + 2);
            row[j] = (uint8_t)cost;
        }
    }
    return rows[a.size % 3][b.size];
}

void suggestion_offer(Suggestion *suggestion, Str name) {
    Str wrong = suggestion->wrong;
    uint32_t longer = MAX(wrong.size, name.size), allowed = 2 * longer / 3 + (longer == 1);
    if (longer > LONGEST_NAME || 2 * (longer - MIN(wrong.size, name.size)) > allowed) return;
    uint32_t distance = edit_distance(wrong, name);
    if (!distance || distance > allowed || (suggestion->best.size && distance >= suggestion->distance)) return;
    suggestion->best = name;
    suggestion->distance = distance;
}

bool suggestion_give(const Suggestion *suggestion, Job *job) {
    if (suggestion->best.size) diag_help(job, "did you mean '%.*s'?", STR_ARG(suggestion->best));
    return suggestion->best.size;
}

void suggest_one_of(Job *job, Str wrong, WgslNames names) {
    Suggestion suggestion = {.wrong = wrong};
    Buffer list = {.arena = &job->arena};
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.first + i * names.stride;
        suggestion_offer(&suggestion, str_from(name));
        buffer_format(&list, i ? ", %s" : "%s", name);
    }
    if (!suggestion_give(&suggestion, job)) diag_help(job, "the choices are %s", buffer_to_str(&list).data);
}

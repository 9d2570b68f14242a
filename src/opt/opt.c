#include "opt/opt.h"

#include "opt/passes.h"

/* One round can uncover constant bounds, the next unroll, the next promote arrays, and the last fold after that. */
enum { IMPROVING_ROUNDS = 4 };

/* A pass may add declarations, which moves the list. */
#define EACH_BODY(m, function)                                      \
    for (uint32_t index = 0; index < (m)->functions.count; index++) \
        for (Function *function = (m)->functions.items[index]; function && function->blocks.count; function = NULL)

static Census tidy(Module *m) {
    Census census = remove_dead_code(m);
    bool changed = false;
    EACH_BODY (m, function) changed |= flatten_branches(m, function);
    return changed ? remove_dead_code(m) : census;
}

/* Inexact rules wait for a module with nothing precise in it, since `precise` has yet to spread. */
static bool replay_all(Module *m, const Census *census, int round) {
    ReplayAim aim = round >= IMPROVING_ROUNDS ? MAKE_VALID : census->has_precise ? IMPROVE_EXACTLY : IMPROVE_FREELY;
    bool changed = false;
    EACH_BODY (m, function) changed |= replay_function(m, function, aim);
    return changed;
}

void optimise(Module *m) {
    Census census = tidy(m);
    /* Later rounds only give exits to loops that have none, and folding cannot take those exits away again. */
    for (int round = 0; replay_all(m, &census, round); round++) census = tidy(m);
    EACH_BODY (m, function) {
        skip_empty_blocks(m, function);
        if (census.has_raw_loads) narrow_raw_loads(m, function);
    }
    if (census.has_precise) spread_precise(m);
}

#include "opt/loops.h"

/* For each header, one more than the index of the last block that branches back to it; NULL if there is no loop. */
static uint32_t *find_loop_ends(Module *m, const Function *function, uint32_t *count) {
    uint32_t *ends = NULL;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        const Inst *terminator = ir_terminator(m, function->blocks.items[i]);
        for (uint32_t k = 0; k < inst_block_count(terminator); k++) {
            uint32_t header = ir_block(m, inst_blocks(terminator)[k])->index;
            if (header > i) continue;
            if (!ends) ends = NEW_ARRAY(m->scratch, uint32_t, function->blocks.count);
            *count += !ends[header];
            ends[header] = i + 1;
        }
    }
    return ends;
}

static void count_exits(const Module *m, const Inst *terminator, Loop *innermost) {
    for (uint32_t k = 0; k < MAX(inst_block_count(terminator), 1); k++) {
        BlockId target = inst_block_count(terminator) ? inst_blocks(terminator)[k] : 0;
        for (Loop *loop = innermost; loop && !loop_holds(m, loop, target); loop = loop->parent) loop->exits++;
    }
}

Loops find_loops(Module *m, const Function *function) {
    Loops loops = {0};
    const uint32_t *ends = find_loop_ends(m, function, &loops.count);
    if (!ends) return loops;
    loops.items = NEW_UNINITIALISED(m->scratch, Loop, loops.count);
    loops.innermost = NEW_UNINITIALISED(m->scratch, Loop *, function->blocks.count);
    Loop *open = NULL, *next = loops.items;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        while (open && open->last < i) open = open->parent;
        if (ends[i]) {
            *next = (Loop){.header = i, .last = ends[i] - 1, .depth = open ? open->depth + 1 : 0, .parent = open};
            /* An outer loop's last way round may be inside this one. */
            for (; open && open->last < next->last; open = open->parent) open->last = next->last;
            open = next++;
        }
        loops.innermost[i] = open;
    }
    for (uint32_t i = 0; i < function->blocks.count; i++)
        count_exits(m, ir_terminator(m, function->blocks.items[i]), loops.innermost[i]);
    return loops;
}

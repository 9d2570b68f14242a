/* Dominators by the semi-NCA method (Georgiadis, 2005), whose time does not depend on how loops nest. */
#include "ir/cfg.h"

/* A node in the order that the search first met it. All fields but `node` are such numbers. */
typedef struct {
    uint32_t node, parent, semi, dominator;
    uint32_t ancestor, best; /* a compressed path to the part not yet handled, and the least `semi` along it */
    uint32_t next_edge;
} Visit;

typedef struct {
    Cfg *cfg;
    Visit *visits;
    uint32_t *number; /* of each node; NO_NODE if it is not reached */
    uint32_t *stack;
    uint32_t count;
} Search;

static uint32_t visit(Search *s, uint32_t node, uint32_t parent) {
    s->number[node] = s->count;
    s->visits[s->count] = (Visit){node, parent, s->count, parent, parent, s->count, 0};
    return s->count++;
}

static void search_depth_first(Search *s, uint32_t root) {
    uint32_t unplaced = s->cfg->count;
    for (uint32_t at = visit(s, root, NO_NODE); at != NO_NODE;) {
        Visit *current = &s->visits[at];
        Edges successors = s->cfg->nodes[current->node].successors;
        if (current->next_edge == successors.count) {
            s->cfg->reverse_postorder.items[--unplaced] = current->node;
            at = current->parent;
            continue;
        }
        uint32_t next = successors.items[successors.count - ++current->next_edge];
        if (s->number[next] == NO_NODE) at = visit(s, next, at);
    }
    s->cfg->reverse_postorder.items += unplaced;
    s->cfg->reverse_postorder.count = s->count;
}

/* The least semidominator among `at` and those of its ancestors that come after `limit`. */
static uint32_t least_semi(Search *s, uint32_t at, uint32_t limit) {
    if (at <= limit) return at;
    uint32_t depth = 0;
    for (uint32_t up = at; s->visits[up].ancestor > limit; up = s->visits[up].ancestor) s->stack[depth++] = up;
    while (depth) {
        Visit *below = &s->visits[s->stack[--depth]];
        const Visit *above = &s->visits[below->ancestor];
        below->best = MIN(below->best, above->best);
        below->ancestor = above->ancestor;
    }
    return s->visits[at].best;
}

static void find_dominators(Search *s) {
    for (uint32_t at = s->count - 1; at > 0; at--) {
        Visit *current = &s->visits[at];
        VEC_EACH (const uint32_t, from, &s->cfg->nodes[current->node].predecessors) {
            if (s->number[*from] == NO_NODE) continue;
            uint32_t semi = least_semi(s, s->number[*from], at);
            current->semi = MIN(current->semi, semi);
        }
        current->best = current->semi;
    }
    for (uint32_t at = 1; at < s->count; at++) {
        Visit *current = &s->visits[at];
        while (current->dominator > current->semi) current->dominator = s->visits[current->dominator].dominator;
        s->cfg->nodes[current->node].dominator = s->visits[current->dominator].node;
    }
}

/* `leave` first counts a node's subtree, and then serves as the next number free within it. */
static void number_dominator_tree(Cfg *cfg) {
    const Edges *order = &cfg->reverse_postorder;
    for (uint32_t i = order->count; i-- > 0;) {
        CfgNode *node = &cfg->nodes[order->items[i]];
        node->order = i;
        node->leave++;
        if (i) cfg->nodes[node->dominator].leave += node->leave;
    }
    for (uint32_t i = 0; i < order->count; i++) {
        CfgNode *node = &cfg->nodes[order->items[i]];
        if (i) {
            node->enter = cfg->nodes[node->dominator].leave;
            cfg->nodes[node->dominator].leave += node->leave;
        }
        node->leave = node->enter + 1;
    }
}

static void add_predecessors(Arena *arena, Cfg *cfg) {
    CfgNode *nodes = cfg->nodes;
    for (uint32_t i = 0; i < cfg->count; i++)
        VEC_EACH (const uint32_t, to, &nodes[i].successors) nodes[*to].predecessors.count++;
    for (uint32_t i = 0; i < cfg->count; i++)
        nodes[i].predecessors = (Edges){NEW_UNINITIALISED(arena, uint32_t, nodes[i].predecessors.count), 0};
    for (uint32_t i = 0; i < cfg->count; i++)
        VEC_EACH (const uint32_t, to, &nodes[i].successors)
            nodes[*to].predecessors.items[nodes[*to].predecessors.count++] = i;
}

/* Fills in all that follows from the successors. */
static void analyse(Arena *arena, Cfg *cfg, uint32_t root) {
    uint32_t *words = NEW_UNINITIALISED(arena, uint32_t, 3 * (size_t)cfg->count);
    Search s = {cfg, NEW_UNINITIALISED(arena, Visit, cfg->count), words, words + cfg->count, 0};
    cfg->reverse_postorder.items = s.stack + cfg->count;
    for (uint32_t i = 0; i < cfg->count; i++) s.number[i] = cfg->nodes[i].order = cfg->nodes[i].dominator = NO_NODE;
    add_predecessors(arena, cfg);
    search_depth_first(&s, root);
    find_dominators(&s);
    number_dominator_tree(cfg);
}

Cfg cfg_build(const Module *m, const Function *function) {
    Cfg cfg = {.nodes = NEW_ARRAY(m->scratch, CfgNode, function->blocks.count), .count = function->blocks.count};
    for (uint32_t i = 0; i < cfg.count; i++) {
        const Inst *terminator = ir_terminator(m, function->blocks.items[i]);
        Edges *successors = &cfg.nodes[i].successors;
        successors->count = inst_block_count(terminator);
        successors->items = NEW_UNINITIALISED(m->scratch, uint32_t, successors->count);
        for (uint32_t k = 0; k < successors->count; k++)
            successors->items[k] = ir_block(m, inst_blocks(terminator)[k])->index;
    }
    if (cfg.count) analyse(m->scratch, &cfg, 0);
    return cfg;
}

Cfg cfg_reversed(Arena *arena, const Cfg *cfg) {
    Cfg reversed = {.nodes = NEW_ARRAY(arena, CfgNode, (size_t)cfg->count + 1), .count = cfg->count + 1};
    Edges exits = {NEW_UNINITIALISED(arena, uint32_t, cfg->count), 0};
    for (uint32_t i = 0; i < cfg->count; i++) {
        reversed.nodes[i].successors = cfg->nodes[i].predecessors;
        if (!cfg->nodes[i].successors.count) exits.items[exits.count++] = i;
    }
    reversed.nodes[cfg->count].successors = exits;
    analyse(arena, &reversed, cfg->count);
    return reversed;
}

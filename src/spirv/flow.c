/* A function's control flow, put in the form that the builder takes: blocks in an order where every branch goes forward
 * or to the header of a loop around it. */
#include "spirv/module.h"

/* Lists of blocks, which all lie in Flow.links. */
typedef struct {
    uint32_t block, next;
} Link;

typedef struct {
    uint32_t successors, predecessors; /* lists; the predecessors are those that branch forward, the latest first */
    uint32_t latches;                  /* a list of those that branch back */
    uint32_t unvisited;                /* the rest of the list that the search follows */
    uint32_t dominator, dominated;     /* the nearest, and how many blocks it dominates */
    uint32_t loop;                     /* the header of the innermost loop that holds it, or 0 */
    uint32_t outer_loop;               /* of a header */
    uint32_t last_phi;                 /* that it has a move for */
    bool seen;
} Node;

typedef struct {
    Job *job;
    SpirvModule *module;
    SpirvFunction *function;
    SpirvBlock *blocks;
    Node *nodes;
    VEC(Link) links;
    uint32_t *order, count;
} Flow;

#define EACH_LINK(link, f, list) \
    for (const Link *link = &(f)->links.items[list]; link->block; link = &(f)->links.items[link->next])

static Node *node(const Flow *f, uint32_t block) { return &f->nodes[block - f->function->first_block]; }

static uint32_t prepend(Flow *f, uint32_t block, uint32_t list) {
    VEC_PUSH(&f->job->arena, &f->links, (Link){block, list});
    return f->links.count - 1;
}

static uint32_t case_literal_words(const SpirvModule *module, uint32_t selector) {
    if (!spirv_defined_by(module, selector)) return 1;
    uint32_t type = module->words[module->defs[selector].at + 1];
    if (spirv_defined_by(module, type) != SpvOpTypeInt) return 1;
    uint32_t at = module->defs[type].at;
    return spirv_length(module, at) > 2 && module->words[at + 2] == 64 ? 2 : 1;
}

SpirvTargets spirv_targets(const SpirvModule *module, uint32_t at) {
    uint32_t end = at + spirv_length(module, at), opcode = spirv_opcode(module, at);
    if (opcode == SpvOpBranch) return (SpirvTargets){0, at + 1, MIN(end, at + 2), 1};
    if (opcode == SpvOpBranchConditional) return (SpirvTargets){0, at + 2, MIN(end, at + 4), 1};
    if (opcode != SpvOpSwitch || end < at + 3) return (SpirvTargets){0};
    uint32_t literal = case_literal_words(module, module->words[at + 1]);
    return (SpirvTargets){at + 2, at + 3 + literal, end, literal + 1};
}

static uint32_t block_named(const Flow *f, uint32_t instruction, uint32_t word) {
    const SpirvModule *module = f->module;
    uint32_t id = module->words[word];
    if (spirv_defined_by(module, id) != SpvOpLabel || module->defs[id].block < f->function->first_block)
        spirv_malformed_at(f->job, module, instruction, "names %%%u, which is not a block of this function", id);
    return module->defs[id].block;
}

/* What is searched first ends up last: the merge block, then the continue target, then the targets in reverse. */
static void list_successors(Flow *f, uint32_t block) {
    uint32_t end = f->blocks[block].end_at, merge = f->blocks[block].merge_at, list = 0;
    SpirvTargets targets = spirv_targets(f->module, end);
    for (uint32_t at = targets.first; at < targets.end; at += targets.step)
        list = prepend(f, block_named(f, end, at), list);
    if (targets.lone) list = prepend(f, block_named(f, end, targets.lone), list);
    node(f, block)->successors = list;
    if (merge && spirv_opcode(f->module, merge) == SpvOpLoopMerge)
        list = prepend(f, block_named(f, merge, merge + 2), list);
    if (merge) list = prepend(f, block_named(f, merge, merge + 1), list);
    node(f, block)->unvisited = list;
    node(f, block)->seen = true;
}

/* Reverse postorder. The search's stack grows from the start of `order`, and the result from its end. */
static void order_blocks(Flow *f) {
    uint32_t depth = 0, first = f->function->block_count;
    list_successors(f, f->order[depth++] = f->function->first_block);
    while (depth) {
        Node *top = node(f, f->order[depth - 1]);
        Link link = f->links.items[top->unvisited];
        top->unvisited = link.next;
        if (!link.block)
            f->order[--first] = f->order[--depth];
        else if (!node(f, link.block)->seen)
            list_successors(f, f->order[depth++] = link.block);
    }
    f->order += first;
    f->count = f->function->block_count - first;
    for (uint32_t i = 0; i < f->count; i++) f->blocks[f->order[i]].position = i;
}

/* Drops the merge blocks and continue targets that nothing branches to. Positions shrink but keep their order. */
static void link_reachable_blocks(Flow *f) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        uint32_t block = f->order[i];
        if (i && !node(f, block)->predecessors) continue;
        f->blocks[block].position = kept;
        f->order[kept++] = block;
        for (uint32_t list = node(f, block)->successors; list; list = f->links.items[list].next) {
            uint32_t target = f->links.items[list].block;
            if (f->blocks[target].position > i) {
                node(f, target)->predecessors = prepend(f, block, node(f, target)->predecessors);
                continue;
            }
            if (!node(f, target)->predecessors)
                spirv_malformed_at(f->job, f->module, f->blocks[block].end_at, "branches back, but not to a loop");
            node(f, target)->latches = prepend(f, block, node(f, target)->latches);
            f->blocks[target].loop_end = kept;
        }
    }
    f->count = kept;
}

static uint32_t common_dominator(const Flow *f, uint32_t a, uint32_t b) {
    while (a != b) {
        if (f->blocks[a].position > f->blocks[b].position)
            a = node(f, a)->dominator;
        else
            b = node(f, b)->dominator;
    }
    return a;
}

/* Backward branches change no dominator, once find_loops has shown that they go to headers. Taking the latest
 * predecessor first walks a chain of early exits once, not once for each. */
static void find_dominators(Flow *f) {
    for (uint32_t i = 1; i < f->count; i++) {
        Node *n = node(f, f->order[i]);
        EACH_LINK(link, f, n->predecessors) {
            n->dominator = n->dominator ? common_dominator(f, n->dominator, link->block) : link->block;
        }
    }
    for (uint32_t i = f->count; i--;) {
        Node *n = node(f, f->order[i]);
        n->dominated++;
        if (i) node(f, n->dominator)->dominated += n->dominated;
    }
    for (uint32_t i = 0; i < f->count; i++) {
        SpirvBlock *block = &f->blocks[f->order[i]];
        const Node *n = node(f, f->order[i]);
        block->enter = i ? f->blocks[n->dominator].leave : f->function->first_block;
        block->leave = block->enter + 1;
        if (i) f->blocks[n->dominator].leave += n->dominated;
    }
}

static void find_loops(Flow *f) {
    uint32_t loop = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        uint32_t block = f->order[i], end = f->blocks[block].loop_end;
        while (loop && f->blocks[loop].loop_end <= i) loop = node(f, loop)->outer_loop;
        if (loop && (!spirv_dominates(f->module, loop, block) || end > f->blocks[loop].loop_end))
            spirv_malformed_at(f->job, f->module, f->blocks[block].at, "starts a block that breaks a loop's structure");
        node(f, block)->outer_loop = loop;
        if (end) loop = block;
        node(f, block)->loop = loop;
    }
}

/* An inner loop is stepped over, to the block that follows it. */
static bool leads_round(const Flow *f, uint32_t loop, uint32_t target) {
    if (target == loop) return true;
    uint32_t end = f->blocks[target].loop_end;
    if (end && end < f->count) target = f->order[end];
    return node(f, target)->loop == loop && f->blocks[target].goes_round;
}

static void find_ways_round(Flow *f) {
    for (uint32_t i = f->count; i--;) {
        const Node *n = node(f, f->order[i]);
        if (!n->loop) continue;
        bool goes_round = n->loop == f->order[i];
        EACH_LINK(link, f, n->successors) goes_round |= leads_round(f, n->loop, link->block);
        f->blocks[f->order[i]].goes_round = goes_round;
    }
}

static void require_moves(const Flow *f, uint32_t phi, uint32_t list) {
    EACH_LINK(link, f, list) {
        if (node(f, link->block)->last_phi != phi)
            spirv_malformed_at(f->job, f->module, phi, "has no value for a block that branches to it");
    }
}

static void add_moves(Flow *f, uint32_t block, uint32_t phi) {
    SpirvModule *module = f->module;
    for (uint32_t at = phi + 3; at + 1 < phi + spirv_length(module, phi); at += 2) {
        uint32_t parent = block_named(f, phi, at + 1);
        VEC_PUSH(&f->job->arena, &module->moves, (SpirvMove){phi, module->words[at], f->blocks[parent].moves});
        f->blocks[parent].moves = module->moves.count - 1;
        node(f, parent)->last_phi = phi;
    }
    require_moves(f, phi, node(f, block)->predecessors);
    require_moves(f, phi, node(f, block)->latches);
}

static void find_moves(Flow *f) {
    for (uint32_t i = 1; i < f->count; i++) {
        const SpirvBlock *block = &f->blocks[f->order[i]];
        for (uint32_t at = block->at; at < block->end_at; at += spirv_length(f->module, at))
            if (spirv_opcode(f->module, at) == SpvOpPhi) add_moves(f, f->order[i], at);
    }
}

void spirv_analyse_flow(Job *job, SpirvModule *module) {
    SpirvFunction *function = &VEC_LAST(&module->functions);
    Flow f = {.job = job, .module = module, .function = function, .blocks = module->blocks.items};
    f.nodes = NEW_ARRAY(&job->arena, Node, function->block_count);
    f.order = NEW_UNINITIALISED(&job->arena, uint32_t, function->block_count);
    VEC_RESERVE(&job->arena, &f.links, 4 * function->block_count);
    prepend(&f, 0, 0);
    order_blocks(&f);
    link_reachable_blocks(&f);
    find_dominators(&f);
    find_loops(&f);
    find_ways_round(&f);
    find_moves(&f);
    function->order = f.order;
    function->order_count = f.count;
}

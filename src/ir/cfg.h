/* The control-flow graph of a finished function, with its dominators. Blocks are named by their Block.index. */
#ifndef DXILC_IR_CFG_H
#define DXILC_IR_CFG_H

#include "ir/module.h"

#define NO_NODE UINT32_MAX

typedef struct {
    uint32_t *items;
    uint32_t count;
} Edges;

typedef struct {
    Edges predecessors, successors; /* an entry per edge, so a block may appear twice */
    uint32_t order;                 /* its place in Cfg.reverse_postorder; NO_NODE if the root does not reach it */
    uint32_t dominator;             /* the nearest; NO_NODE for the root and for unreached nodes */
    uint32_t enter, leave;          /* the numbers in [enter, leave) are those of the nodes that it dominates */
} CfgNode;

typedef struct {
    CfgNode *nodes;
    uint32_t count;
    Edges reverse_postorder;
} Cfg;

/* Every block must end in a terminator whose targets are in the function. Loops need not be reducible. */
Cfg cfg_build(const Module *m, const Function *function);

/* The graph with its edges turned round, so that dominators are post-dominators. Its root is one more node, the last,
 * which leads to every block that has no successor. */
Cfg cfg_reversed(Arena *arena, const Cfg *cfg);

/* A node dominates itself. Both nodes must be reached. */
static inline bool cfg_dominates(const Cfg *cfg, uint32_t a, uint32_t b) {
    return cfg->nodes[a].enter <= cfg->nodes[b].enter && cfg->nodes[b].enter < cfg->nodes[a].leave;
}

#endif

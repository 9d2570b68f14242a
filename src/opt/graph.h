/* A function's predecessor lists, kept up to date by the passes that join and remove blocks. */
#ifndef DXILC_OPT_GRAPH_H
#define DXILC_OPT_GRAPH_H

#include "opt/passes.h"

typedef struct {
    U32Vec predecessors; /* an entry per edge */
    BlockId joined_to;   /* lists and phis may go on naming this block until graph_finish */
} GraphNode;

typedef struct {
    Module *m;
    Function *function;
    BlockId first;
    GraphNode *nodes;
} Graph;

/* Editing the phis of a block costs time in proportion to its edges, so busier blocks are left alone. */
enum { MOST_EDGES_TO_EDIT = 64 };

Graph graph_build(Module *m, Function *function);

/* Closes the gaps that removed blocks left in the layout, and gives phis the current names of their blocks. */
void graph_finish(Graph *graph);

static inline U32Vec *graph_predecessors(const Graph *graph, BlockId block) {
    return &graph->nodes[block - graph->first].predecessors;
}

static inline void graph_remove_block(Graph *graph, BlockId block) {
    graph->function->blocks.items[ir_block(graph->m, block)->index] = 0;
}

BlockId graph_current_block(const Graph *graph, BlockId block);

/* The position of `block` in a list of predecessors, or `count` if it is absent. */
uint32_t graph_find(const Graph *graph, const BlockId *blocks, uint32_t count, BlockId block);

/* The value that a phi takes on an edge from `from`, which must exist. */
Value graph_incoming(const Graph *graph, Value phi, BlockId from);

/* Forgets one edge, in the predecessor list and in the phis of `to`. */
void graph_remove_edge(Graph *graph, BlockId from, BlockId to);

#endif

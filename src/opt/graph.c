#include "opt/graph.h"

Graph graph_build(Module *m, Function *function) {
    arena_rewind(m->scratch);
    BlockId first = m->blocks.count, last = 0;
    VEC_EACH (const BlockId, block, &function->blocks) {
        first = MIN(first, *block);
        last = MAX(last, *block);
    }
    Graph graph = {m, function, first, NEW_ARRAY(m->scratch, GraphNode, last + 1 - first)};
    VEC_EACH (const BlockId, block, &function->blocks) {
        const Inst *terminator = ir_terminator(m, *block);
        for (uint32_t i = 0; i < inst_block_count(terminator); i++) {
            U32Vec *predecessors = graph_predecessors(&graph, inst_blocks(terminator)[i]);
            VEC_PUSH(m->scratch, predecessors, *block);
        }
    }
    return graph;
}

BlockId graph_current_block(const Graph *graph, BlockId block) {
    while (graph->nodes[block - graph->first].joined_to) block = graph->nodes[block - graph->first].joined_to;
    return block;
}

void graph_finish(Graph *graph) {
    Module *m = graph->m;
    U32Vec *blocks = &graph->function->blocks;
    uint32_t kept = 0;
    VEC_EACH (const BlockId, block, blocks) {
        if (!*block) continue;
        EACH_PHI (m, v, *block) {
            const Inst *phi = ir_inst(m, v);
            for (uint32_t i = 0; i < phi->count; i++)
                inst_blocks(phi)[i] = graph_current_block(graph, inst_blocks(phi)[i]);
        }
        ir_block(m, *block)->index = kept;
        blocks->items[kept++] = *block;
    }
    blocks->count = kept;
}

uint32_t graph_find(const Graph *graph, const BlockId *blocks, uint32_t count, BlockId block) {
    uint32_t at = 0;
    while (at < count && graph_current_block(graph, blocks[at]) != block) at++;
    return at;
}

Value graph_incoming(const Graph *graph, Value phi, BlockId from) {
    const Inst *inst = ir_inst(graph->m, phi);
    return current_value(graph->m, inst->arg[graph_find(graph, inst_blocks(inst), inst->count, from)]);
}

void graph_remove_edge(Graph *graph, BlockId from, BlockId to) {
    U32Vec *predecessors = graph_predecessors(graph, to);
    uint32_t position = graph_find(graph, predecessors->items, predecessors->count, from);
    predecessors->items[position] = VEC_POP(predecessors);
    EACH_PHI (graph->m, v, to) {
        Inst *phi = ir_inst(graph->m, v);
        BlockId *blocks = inst_blocks(phi);
        uint32_t at = graph_find(graph, blocks, phi->count, from), last = --phi->count;
        phi->arg[at] = phi->arg[last];
        blocks[at] = blocks[last];
        memmove(inst_blocks(phi), blocks, last * sizeof *blocks);
    }
}

/* Sends branches past blocks that hold only phis and a jump. */
#include "opt/graph.h"

static BlockId target_if_empty(const Module *m, BlockId block) {
    Value v = ir_block(m, block)->first;
    while (ir_inst(m, v)->op == OP_PHI) v = ir_inst(m, v)->next;
    const Inst *inst = ir_inst(m, v);
    return inst->op == OP_BR && !inst->count ? inst_blocks(inst)[0] : 0;
}

static bool is_loop_header(const Graph *graph, BlockId block) {
    VEC_EACH (const BlockId, from, graph_predecessors(graph, block))
        if (ir_block(graph->m, *from)->index >= ir_block(graph->m, block)->index) return true;
    return false;
}

/* What a phi of the target gets by way of `from` and then `empty`. */
static Value value_through(const Graph *graph, Value phi, BlockId from, BlockId empty) {
    Value v = graph_incoming(graph, phi, empty);
    return ir_inst(graph->m, v)->block == empty ? graph_incoming(graph, v, from) : v;
}

static bool can_skip(const Graph *graph, BlockId empty, BlockId target) {
    const U32Vec *sources = graph_predecessors(graph, empty), *others = graph_predecessors(graph, target);
    if (sources->count + others->count > MOST_EDGES_TO_EDIT || is_loop_header(graph, empty)) return false;
    /* Lanes gather at a loop's one way in and one way round. */
    if (is_loop_header(graph, target) && (sources->count > 1 || next_phi(graph->m, ir_block(graph->m, empty)->first)))
        return false;
    /* Two edges from one block would have to bring the same values. */
    VEC_EACH (const BlockId, from, sources)
        if (graph_find(graph, others->items, others->count, *from) < others->count ||
            inst_block_count(ir_terminator(graph->m, *from)) > MOST_EDGES_TO_EDIT)
            return false;
    return others->count > 1;
}

static void add_incoming(const Graph *graph, Value v, BlockId empty) {
    const U32Vec *sources = graph_predecessors(graph, empty);
    Inst *phi = ir_inst(graph->m, v);
    uint32_t count = phi->count + sources->count;
    Value *operands = NEW_UNINITIALISED(graph->m->arena, Value, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        BlockId from = i < phi->count ? inst_blocks(phi)[i] : sources->items[i - phi->count];
        operands[i] = i < phi->count ? phi->arg[i] : value_through(graph, v, from, empty);
        operands[count + i] = from;
    }
    phi->arg = operands;
    phi->count = count;
}

static void skip(Graph *graph, BlockId empty, BlockId target) {
    Module *m = graph->m;
    U32Vec *predecessors = graph_predecessors(graph, target);
    EACH_PHI (m, phi, target) add_incoming(graph, phi, empty);
    VEC_EACH (const BlockId, from, graph_predecessors(graph, empty)) {
        const Inst *terminator = ir_terminator(m, *from);
        for (uint32_t i = 0; i < inst_block_count(terminator); i++)
            if (inst_blocks(terminator)[i] == empty) inst_blocks(terminator)[i] = target;
        VEC_PUSH(m->scratch, predecessors, *from);
    }
    graph_remove_edge(graph, empty, target);
    graph_remove_block(graph, empty);
}

void skip_empty_blocks(Module *m, Function *function) {
    if (function->blocks.count == 1) return;
    Graph graph = graph_build(m, function);
    for (uint32_t i = function->blocks.count - 1; i > 0; i--) {
        BlockId block = function->blocks.items[i], target = target_if_empty(m, block);
        if (target && can_skip(&graph, block, target)) skip(&graph, block, target);
    }
    graph_finish(&graph);
}

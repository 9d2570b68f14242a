/* Turns branches around a little harmless arithmetic into selects, and joins blocks that follow one another. */
#include "opt/graph.h"

/* In simple instructions. A divergent branch costs a GPU about this much, and runs both sides anyway. */
enum { BRANCH_COST = 16, SLOW_COST = 4, FORBIDDEN = BRANCH_COST + 1 };

static bool has_fixed_operands(const Module *m, const Inst *call, uint32_t first) {
    for (uint32_t i = first; i < call->count; i++)
        if (ir_inst(m, call->arg[i])->block) return false;
    return true;
}

static uint32_t call_cost(const Module *m, const Inst *call) {
    if (dx_effects(call) & DX_CHEAP) return 1;
    if (call->sub >= DX_Cos && call->sub <= DX_Rsqrt) return SLOW_COST;
    if (call->sub == DX_LoadInput) return has_fixed_operands(m, call, 1) ? 1 : FORBIDDEN;
    return call->sub == DX_CBufferLoadLegacy && has_fixed_operands(m, call, 2) ? 1 : FORBIDDEN;
}

/* What it costs to run an instruction where the source would have skipped it. */
static uint32_t speculation_cost(const Module *m, const Inst *inst) {
    switch (inst->op) {
    case OP_NONE:
    case OP_BR:
    case OP_BITCAST:
    case OP_EXTRACTVALUE: return 0;
    case OP_DX: return call_cost(m, inst);
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return ir_is_const(m, inst->arg[1]) ? SLOW_COST : FORBIDDEN;
    case OP_FDIV:
    case OP_FREM: return SLOW_COST;
    default: return op_has(inst->op, OP_IS_PURE) ? 1 : FORBIDDEN;
    }
}

static uint32_t arm_cost(const Module *m, BlockId arm) {
    uint32_t cost = 0;
    for (Value v = ir_block(m, arm)->first; v && cost <= BRANCH_COST; v = ir_inst(m, v)->next)
        cost += speculation_cost(m, ir_inst(m, v));
    return cost;
}

static BlockId jump_target(const Module *m, BlockId block) {
    const Inst *terminator = ir_terminator(m, block);
    return terminator->op == OP_BR && !terminator->count ? inst_blocks(terminator)[0] : 0;
}

static BlockId only_predecessor(const Graph *graph, BlockId block) {
    const U32Vec *predecessors = graph_predecessors(graph, block);
    return predecessors->count == 1 ? graph_current_block(graph, predecessors->items[0]) : 0;
}

/* Puts the instructions of `tail` in the place of the terminator of `block`. */
static void absorb(Graph *graph, BlockId block, BlockId tail) {
    Module *m = graph->m;
    EACH_PHI (m, phi, tail) replace_inst(m, phi, current_value(m, ir_inst(m, phi)->arg[0]));
    IR_EACH_INST (m, v, tail) ir_inst(m, v)->block = block;
    replace_inst(m, ir_block(m, block)->last, 0);
    ir_terminator(m, block)->next = ir_block(m, tail)->first;
    ir_block(m, block)->last = ir_block(m, tail)->last;
    graph_remove_block(graph, tail);
    graph->nodes[tail - graph->first].joined_to = block;
}

/* Only the builder may give an instruction a constant operand: it folds what the validator would refuse. */
static bool has_constant_phi(const Module *m, BlockId block) {
    EACH_PHI (m, phi, block)
        if (ir_is_const(m, current_value(m, ir_inst(m, phi)->arg[0]))) return true;
    return false;
}

static bool join_successor(Graph *graph, BlockId block) {
    BlockId successor = jump_target(graph->m, block);
    if (!successor || !only_predecessor(graph, successor) || has_constant_phi(graph->m, successor)) return false;
    absorb(graph, block, successor);
    /* In its successor's place, the code after a loop stays outside that loop. */
    uint32_t index = ir_block(graph->m, successor)->index;
    graph_remove_block(graph, block);
    graph->function->blocks.items[ir_block(graph->m, block)->index = index] = block;
    return true;
}

/* A branch whose sides meet again. A side that goes straight there is the branching block itself. */
typedef struct {
    BlockId head, sides[2], join;
    Value condition;
} Diamond;

static bool find_diamond(const Graph *graph, BlockId head, Diamond *diamond) {
    const Inst *branch = ir_terminator(graph->m, head);
    if (branch->op != OP_BR || !branch->count) return false;
    const BlockId *targets = inst_blocks(branch);
    BlockId after[2];
    for (int i = 0; i < 2; i++) after[i] = only_predecessor(graph, targets[i]) ? jump_target(graph->m, targets[i]) : 0;
    BlockId join = after[1] == targets[0] ? targets[0] : after[0] == targets[1] || after[0] == after[1] ? after[0] : 0;
    if (!join || ir_block(graph->m, join)->index <= ir_block(graph->m, head)->index) return false;
    *diamond = (Diamond){head, {targets[0], targets[1]}, join, current_value(graph->m, branch->arg[0])};
    for (int i = 0; i < 2; i++)
        if (targets[i] == join) diamond->sides[i] = head;
    return graph_predecessors(graph, join)->count <= MOST_EDGES_TO_EDIT;
}

static bool is_worth_flattening(const Graph *graph, const Diamond *diamond) {
    uint32_t cost = 0, selects = 0;
    for (int i = 0; i < 2; i++) cost += diamond->sides[i] == diamond->head ? 0 : arm_cost(graph->m, diamond->sides[i]);
    if (cost > BRANCH_COST) return false;
    EACH_PHI (graph->m, phi, diamond->join)
        selects += graph_incoming(graph, phi, diamond->sides[0]) != graph_incoming(graph, phi, diamond->sides[1]);
    /* Where other edges keep the phis alive, each select is one more instruction. */
    return graph_predecessors(graph, diamond->join)->count == 2 ? cost + selects <= 2 * BRANCH_COST : selects <= 1;
}

static Value add_choice(Module *m, const Diamond *diamond, Value phi, Value x, Value y) {
    if (x == y) return x;
    Inst inst = {.op = OP_SELECT, .type = ir_type_of(m, phi), .count = 3};
    Value operands[] = {diamond->condition, x, y};
    if (inst.type == TY_I1 && (ir_is_bits(m, x, 1) || ir_is_bits(m, y, 0))) {
        if (ir_is_const(m, x) && ir_is_const(m, y)) return diamond->condition;
        inst = (Inst){.op = ir_is_bits(m, y, 0) ? OP_AND : OP_OR, .type = TY_I1, .count = 2};
        operands[1] = inst.op == OP_AND ? x : y;
    }
    inst.arg = COPY_ARRAY(m->arena, Value, operands, inst.count);
    Value choice = ir_add_value(m, inst, m->spans[phi]);
    ir_append(m, diamond->head, choice);
    return choice;
}

static void flatten(Graph *graph, const Diamond *diamond) {
    Module *m = graph->m;
    U32Vec incoming = {0};
    EACH_PHI (m, phi, diamond->join)
        for (int i = 0; i < 2; i++) VEC_PUSH(m->scratch, &incoming, graph_incoming(graph, phi, diamond->sides[i]));
    graph_remove_edge(graph, diamond->sides[1], diamond->join);
    for (int i = 0; i < 2; i++)
        if (diamond->sides[i] != diamond->head) absorb(graph, diamond->head, diamond->sides[i]);
    Value old_jump = ir_block(m, diamond->head)->last;
    Inst jump = *ir_inst(m, old_jump);
    replace_inst(m, old_jump, 0);
    uint32_t next = 0;
    EACH_PHI (m, v, diamond->join) {
        assert(next < incoming.count);
        Value choice = add_choice(m, diamond, v, incoming.items[next], incoming.items[next + 1]);
        const Inst *phi = ir_inst(m, v);
        phi->arg[graph_find(graph, inst_blocks(phi), phi->count, diamond->head)] = choice;
        next += 2;
    }
    ir_append(m, diamond->head, ir_add_value(m, jump, m->spans[old_jump]));
}

static bool simplify_end(Graph *graph, BlockId block) {
    Diamond diamond;
    if (join_successor(graph, block)) return true;
    if (!find_diamond(graph, block, &diamond) || !is_worth_flattening(graph, &diamond)) return false;
    flatten(graph, &diamond);
    return true;
}

bool flatten_branches(Module *m, Function *function) {
    if (function->blocks.count == 1) return false;
    Graph graph = graph_build(m, function);
    bool changed = false;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        /* A block that has become straight may be the last side that the branch before it was waiting for. */
        for (BlockId block = function->blocks.items[i]; block;) {
            bool simplified = false;
            while (simplify_end(&graph, block)) simplified = true;
            changed |= simplified;
            block = simplified && jump_target(m, block) ? only_predecessor(&graph, block) : 0;
        }
    }
    graph_finish(&graph);
    return changed;
}

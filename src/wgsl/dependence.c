#include "wgsl/dependence.h"

static void fill_with_zeros(Arena *arena, U32Vec *numbers, uint32_t count) {
    numbers->count = 0;
    VEC_RESERVE(arena, numbers, count + 1);
    memset(numbers->items, 0, count * sizeof *numbers->items);
    numbers->count = count;
}

void dependence_start(Dependence *graph, uint32_t variable_count) {
    graph->nodes.count = graph->edges.count = graph->journal.count = 0;
    VEC_RESERVE(graph->arena, &graph->nodes, 4 * variable_count + 16);
    VEC_RESERVE(graph->arena, &graph->edges, 8 * variable_count + 16);
    graph->nodes.items[graph->nodes.count++] = (NodeInfo){0};
    graph->edges.items[graph->edges.count++] = (Edge){0};
    fill_with_zeros(graph->arena, &graph->held, variable_count);
    fill_with_zeros(graph->arena, &graph->visited, variable_count);
}

Node dependence_add(Dependence *graph, uint32_t reason) {
    VEC_PUSH(graph->arena, &graph->nodes, (NodeInfo){.reason = reason});
    return graph->nodes.count - 1;
}

void dependence_link(Dependence *graph, Node from, Node to) {
    if (!to) return;
    VEC_PUSH(graph->arena, &graph->edges, (Edge){to, graph->nodes.items[from].first_edge});
    graph->nodes.items[from].first_edge = graph->edges.count - 1;
}

Node dependence_both(Dependence *graph, Node a, Node b) {
    if (!a || a == b) return b;
    if (!b) return a;
    Node both = dependence_add(graph, 0);
    dependence_link(graph, both, a);
    dependence_link(graph, both, b);
    return both;
}

void dependence_assign(Dependence *graph, uint32_t variable, Node node) {
    if (graph->held.items[variable] == node) return;
    VEC_PUSH(graph->arena, &graph->journal, (Holding){variable, graph->held.items[variable]});
    graph->held.items[variable] = node;
}

void dependence_undo(Dependence *graph, uint32_t mark, uint32_t variable_count) {
    uint32_t undo = ++graph->serial;
    for (uint32_t i = mark, end = graph->journal.count; i < end; i++) {
        Holding before = graph->journal.items[i];
        if (before.variable >= variable_count || graph->visited.items[before.variable] == undo) continue;
        graph->visited.items[before.variable] = undo;
        dependence_assign(graph, before.variable, before.node);
    }
}

Meeting dependence_plan_meeting(Dependence *graph, uint32_t variable_count) {
    return (Meeting){.id = ++graph->serial, .variable_count = variable_count, .mark = graph->journal.count};
}

/* `before` is the variable's first change since the last arrival, so it tells what all earlier paths brought. */
static Node merged_node(Dependence *graph, Meeting *meeting, Holding before) {
    uint64_t key = (uint64_t)meeting->id << 32 | before.variable;
    Node node = int_map_get(&graph->merged, key);
    if (node) return node;
    node = dependence_add(graph, 0);
    if (meeting->is_reached) dependence_link(graph, node, before.node);
    int_map_set(graph->arena, &graph->merged, key, node);
    VEC_PUSH(graph->arena, &meeting->merged, (Holding){before.variable, node});
    return node;
}

void dependence_arrive(Dependence *graph, Meeting *meeting) {
    uint32_t arrival = ++graph->serial;
    for (; meeting->mark < graph->journal.count; meeting->mark++) {
        Holding before = graph->journal.items[meeting->mark];
        if (before.variable >= meeting->variable_count || graph->visited.items[before.variable] == arrival) continue;
        graph->visited.items[before.variable] = arrival;
        Node node = merged_node(graph, meeting, before);
        dependence_link(graph, node, graph->held.items[before.variable]);
    }
    meeting->is_reached = true;
}

void dependence_meet(Dependence *graph, const Meeting *meeting) {
    dependence_undo(graph, meeting->mark, meeting->variable_count);
    VEC_EACH (Holding, merged, &meeting->merged) dependence_assign(graph, merged->variable, merged->node);
}

static void reach(Dependence *graph, Node node, Node from, uint32_t search) {
    NodeInfo *info = &graph->nodes.items[node];
    if (!node || info->search == search) return;
    info->search = search;
    info->reached_from = from;
    VEC_PUSH(graph->arena, &graph->reached, node);
}

void dependence_search(Dependence *graph, Node start, uint32_t search) {
    graph->reached.count = 0;
    reach(graph, start, 0, search);
    for (uint32_t i = 0; i < graph->reached.count; i++) {
        Node node = graph->reached.items[i];
        for (uint32_t edge = graph->nodes.items[node].first_edge; edge; edge = graph->edges.items[edge].next)
            reach(graph, graph->edges.items[edge].target, node, search);
    }
}

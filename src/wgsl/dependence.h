/* A graph of what depends on what in one function, with the node that each of its variables holds during a walk.
 *
 * Every change to a variable goes into a journal. Where paths meet, only the variables in the journal since the last
 * path arrived get an edge, so the graph does not grow as variables times branches. */
#ifndef DXILC_WGSL_DEPENDENCE_H
#define DXILC_WGSL_DEPENDENCE_H

#include "base/map.h"
#include "base/vec.h"

/* 0 depends on nothing. */
typedef uint32_t Node;

typedef struct {
    uint32_t first_edge; /* or 0 */
    uint32_t reason;     /* the user's own number, or 0 */
    uint32_t search;     /* the last to reach it */
    Node reached_from;
} NodeInfo;

typedef struct {
    Node target;
    uint32_t next;
} Edge;

typedef struct {
    uint32_t variable;
    Node node;
} Holding;

typedef struct {
    Arena *arena;
    VEC(NodeInfo) nodes;
    VEC(Edge) edges;
    U32Vec held;          /* by variable: its node */
    U32Vec visited;       /* by variable: the last undo or arrival to reach it */
    VEC(Holding) journal; /* what each held before a change */
    IntMap merged;        /* by meeting and variable */
    uint32_t serial;      /* numbers meetings, arrivals, undos and searches */
    U32Vec reached;       /* by the last search, nearest first */
} Dependence;

/* Empties the graph, and keeps its memory. */
void dependence_start(Dependence *graph, uint32_t variable_count);

Node dependence_add(Dependence *graph, uint32_t reason);
void dependence_link(Dependence *graph, Node from, Node to);

/* A node that depends on `a` and `b`, which may be one of them. */
Node dependence_both(Dependence *graph, Node a, Node b);

void dependence_assign(Dependence *graph, uint32_t variable, Node node);

/* Gives the variables below `variable_count` what they held when the journal had `mark` entries. */
void dependence_undo(Dependence *graph, uint32_t mark, uint32_t variable_count);

/* A place that several paths reach. */
typedef struct {
    uint32_t id, variable_count;
    uint32_t mark; /* in the journal, at the last arrival */
    bool is_reached;
    VEC(Holding) merged;
} Meeting;

/* Variables from `variable_count` on are declared later, and are out of scope where the paths meet. */
Meeting dependence_plan_meeting(Dependence *graph, uint32_t variable_count);
void dependence_arrive(Dependence *graph, Meeting *meeting);

/* Goes on from the meeting, after its last arrival. */
void dependence_meet(Dependence *graph, const Meeting *meeting);

/* Lists in `graph->reached` all that `start` depends on, but for what searches with the same number have reached. */
void dependence_search(Dependence *graph, Node start, uint32_t search);

#endif

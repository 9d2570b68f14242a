/* WGSL's uniformity analysis. uniformity_rules.c builds a function's graph; uniformity.c searches it and reports. */
#ifndef DXILC_WGSL_UNIFORMITY_H
#define DXILC_WGSL_UNIFORMITY_H

#include "wgsl/checker.h"
#include "wgsl/dependence.h"

/* The first nodes of a graph stand for what the caller supplies. */
enum { CALLER_CONTROL = 1, FIRST_PARAMETER };
static inline Node parameter_value(uint32_t index) { return FIRST_PARAMETER + 2 * index; }
static inline Node parameter_contents(uint32_t index) { return parameter_value(index) + 1; }

typedef enum {
    REASON_CONDITION,
    REASON_ASSIGNMENT,
    /* The rest are where non-uniformity starts. */
    REASON_INPUT,
    REASON_MEMORY,
    REASON_RESULT,
    REASON_WRITTEN_BY_CALL,
} ReasonKind;

/* What a message says of a node. */
typedef struct Reason {
    uint8_t kind; /* ReasonKind */
    Span span;
    Str name;
    const struct Reason *in_callee; /* where it starts in turn, or NULL */
} Reason;

/* A call's need for something to be uniform. */
typedef struct Demand {
    Node node;
    uint8_t severity;  /* WgslSeverity */
    uint32_t argument; /* 1 + the index of the one that must be uniform, or 0 for control flow */
    const WgslExpr *call;
    const struct Demand *in_callee; /* NULL for a built-in function */
} Demand;

/* What a function's result, or the memory behind one of its pointers, depends on. */
typedef struct {
    const Reason *non_uniform; /* or NULL */
    U32Vec inputs;             /* the callee's own first nodes */
} Outcome;

typedef struct UniformitySummary {
    const Demand **demands; /* by the callee's own first nodes; NULL where there is none */
    Outcome result, *pointees;
} Summary;

typedef struct {
    Node node;       /* a let's or parameter's value; of a pointer, that of its address */
    bool is_partial; /* it points to a part of its variable */
} Local;

typedef struct {
    Checker *checker;
    bool is_subgroup_scope;
    const WgslFunction *function;
    Dependence graph;
    VEC(Reason) reasons; /* NodeInfo.reason is 1 + an index */
    VEC(Demand) demands;
    VEC(Local) locals; /* those declared so far */
    U32Vec arguments;  /* for the calls being walked: each argument's value and contents */
    Node result;
    Meeting *on_break, *on_continue, *on_return;
} Uniformity;

static inline bool points_into_function(const WgslType *type) {
    return type->kind == WGSL_TYPE_POINTER && type->space == WGSL_SPACE_FUNCTION;
}

/* Afterwards each parameter that points into a function holds what the function leaves there. */
void build_uniformity_graph(Uniformity *u, const WgslFunction *function);

#endif

/* Searches each function's graph: what its calls demand must not depend on anything non-uniform, and what it gets from
 * its own caller becomes a demand on that. */
#include "wgsl/uniformity.h"

enum { MOST_NOTES = 16 };

static const Reason *reason_of(const Uniformity *u, Node node) {
    uint32_t number = u->graph.nodes.items[node].reason;
    return number ? &u->reasons.items[number - 1] : NULL;
}

/* The nearest node that the last search reached where non-uniformity starts, or 0. */
static Node find_origin(const Uniformity *u) {
    VEC_EACH (Node, node, &u->graph.reached) {
        const Reason *reason = reason_of(u, *node);
        if (reason && reason->kind >= REASON_INPUT) return *node;
    }
    return 0;
}

/* ---- Messages ---- */

static Str callee_name(const WgslExpr *call) {
    return call->kind == WGSL_EXPR_CALL ? call->function->decl->name : str_from(wgsl_function_name(call->op));
}

static Span span_of(const Demand *demand) {
    return demand->argument ? demand->call->args[demand->argument - 1]->span : demand->call->span;
}

static void explain(Job *job, const Reason *reason) {
    static const char *const texts[] = {
        [REASON_CONDITION] = "control flow depends on this condition%.*s",
        [REASON_ASSIGNMENT] = "'%.*s' gets a value here that may differ between invocations",
        [REASON_INPUT] = "the input '%.*s' may differ between invocations",
        [REASON_MEMORY] = "'%.*s' is in writable memory, so invocations may read different values",
        [REASON_RESULT] = "the result of '%.*s' may differ between invocations",
        [REASON_WRITTEN_BY_CALL] = "'%.*s' writes a value through this pointer that may differ between invocations",
    };
    diag_note(job, reason->span, texts[reason->kind], STR_ARG(reason->name));
}

/* From the demand to `origin`, and on into the functions that it comes from. A long chain loses its middle. */
static void explain_chain(Uniformity *u, Node origin) {
    Job *job = u->checker->job;
    VEC(const Reason *) chain = {0};
    for (Node node = u->graph.nodes.items[origin].reached_from; node; node = u->graph.nodes.items[node].reached_from)
        if (reason_of(u, node)) VEC_PUSH(&job->arena, &chain, reason_of(u, node));
    for (uint32_t i = 0; i < MIN(chain.count, MOST_NOTES); i++) explain(job, chain.items[chain.count - 1 - i]);
    uint32_t shown = 0;
    for (const Reason *reason = reason_of(u, origin); reason; reason = reason->in_callee)
        if (shown++ < MOST_NOTES || !reason->in_callee) explain(job, reason);
}

static void report_with_rule(Job *job, Severity severity, const char *rule, Span span, const char *format, ...)
    PRINTF_LIKE(5);
static void report_with_rule(Job *job, Severity severity, const char *rule, Span span, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_vreport(job, severity, rule, span, format, args);
    va_end(args);
}

static void suggest_remedy(Job *job, WgslBuiltinFunction function, const char *rule) {
    if (function == WGSL_FN_textureSample || function == WGSL_FN_textureSampleBias)
        diag_help(job, "sample before the branch, or use textureSampleLevel or textureSampleGrad");
    else if (rule)
        diag_help(job, "make the call before the branch, or accept the risk with '@diagnostic(off, %s)'", rule);
    else
        diag_help(
            job,
            "every invocation of the workgroup must get here; workgroupUniformLoad gives them one value to branch on");
}

/* The place of a failure is the built-in call, which is also where its filter applies. */
static void report(Uniformity *u, const Demand *demand, Node origin) {
    Job *job = u->checker->job;
    const Demand *innermost = demand;
    while (innermost->in_callee) innermost = innermost->in_callee;
    WgslBuiltinFunction function = innermost->call->op;
    const char *rule = family_of(function) == WGSL_FAMILY_BARRIER
                           ? NULL
                           : wgsl_rule_names[u->is_subgroup_scope ? WGSL_RULE_SUBGROUP : WGSL_RULE_DERIVATIVE];
    static const uint8_t severities[] = {SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_INFO};
    report_with_rule(job, severities[demand->severity], rule, span_of(innermost),
                     innermost->argument ? "this argument of '%s' must be uniform"
                                         : "'%s' must be called in uniform control flow",
                     wgsl_function_name(function));
    if (!innermost->argument) suggest_remedy(job, function, rule);
    if (demand != innermost)
        diag_note(job, span_of(demand),
                  demand->argument ? "so this argument of '%.*s' must be uniform"
                                   : "so '%.*s' must be called in uniform control flow",
                  STR_ARG(callee_name(demand->call)));
    explain_chain(u, origin);
}

/* ---- Summaries ---- */

static void pass_on_to_caller(Uniformity *u, const Demand *demand, Summary *summary) {
    Node input_count = parameter_value(u->function->parameter_count);
    VEC_EACH (Node, node, &u->graph.reached)
        if (*node < input_count) summary->demands[*node] = COPY_ARRAY(u->graph.arena, Demand, demand, 1);
}

/* The gravest come first. The searches share their marks, so each cause is reported once. */
static void check_demands(Uniformity *u, Summary *summary) {
    uint32_t search = ++u->graph.serial;
    for (unsigned severity = WGSL_SEVERITY_ERROR; severity < WGSL_SEVERITY_OFF; severity++) {
        VEC_EACH (Demand, demand, &u->demands) {
            if (demand->severity != severity) continue;
            dependence_search(&u->graph, demand->node, search);
            Node origin = find_origin(u);
            if (origin) report(u, demand, origin);
            pass_on_to_caller(u, demand, summary);
        }
    }
}

static Outcome find_outcome(Uniformity *u, Node start) {
    Outcome outcome = {0};
    dependence_search(&u->graph, start, ++u->graph.serial);
    Node origin = find_origin(u), input_count = parameter_value(u->function->parameter_count);
    if (origin) return (Outcome){.non_uniform = COPY_ARRAY(u->graph.arena, Reason, reason_of(u, origin), 1)};
    VEC_EACH (Node, node, &u->graph.reached)
        if (*node >= FIRST_PARAMETER && *node < input_count) VEC_PUSH(u->graph.arena, &outcome.inputs, *node);
    return outcome;
}

static void analyse(Uniformity *u, const WgslFunction *function) {
    Arena *arena = u->graph.arena;
    build_uniformity_graph(u, function);
    Summary *summary = function->facts->uniformity = NEW(arena, Summary);
    summary->demands = NEW_ARRAY(arena, const Demand *, parameter_value(function->parameter_count));
    check_demands(u, summary);
    if (function->entry_point) return;
    summary->result = find_outcome(u, u->result);
    summary->pointees = NEW_UNINITIALISED(arena, Outcome, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (points_into_function(function->parameters[i].type))
            summary->pointees[i] = find_outcome(u, u->graph.held.items[i]);
}

static bool demands_something(const WgslFunction *function) { return function->facts->is_collective; }

void check_uniformity(Checker *c) {
    const bool *is_chosen = choose_with_callees(c, demands_something);
    Uniformity u = {.checker = c, .graph = {.arena = c->arena}};
    for (int scope = 0; scope <= c->has_subgroup_calls; scope++) {
        u.is_subgroup_scope = scope;
        VEC_EACH (WgslFunction *, function, &c->functions)
            if (is_chosen[(*function)->index]) analyse(&u, *function);
    }
}

/* The uniformity rules for expressions and statements. `control` is the node for control flow at that point. An
 * expression's node leaves it out, and whatever keeps the value adds it once. */
#include "wgsl/uniformity.h"

static Node both(Uniformity *u, Node a, Node b) { return dependence_both(&u->graph, a, b); }

static Node add_reason(Uniformity *u, Reason reason) {
    VEC_PUSH(u->graph.arena, &u->reasons, reason);
    return dependence_add(&u->graph, u->reasons.count);
}

/* Depends on `value` and `other`; a message that follows it says `reason`. */
static Node because(Uniformity *u, Reason reason, Node value, Node other) {
    if (!value) return other;
    Node node = add_reason(u, reason);
    dependence_link(&u->graph, node, value);
    dependence_link(&u->graph, node, other);
    return node;
}

static void demand(Uniformity *u, Demand wanted) {
    if (wanted.severity != WGSL_SEVERITY_OFF) VEC_PUSH(u->graph.arena, &u->demands, wanted);
}

static Meeting plan_meeting(Uniformity *u) { return dependence_plan_meeting(&u->graph, u->locals.count); }

/* ---- Expressions ---- */

static Node walk_value(Uniformity *u, const WgslExpr *expr, Node control);

/* Which memory a reference or pointer stands for. */
static Node walk_address(Uniformity *u, const WgslExpr *expr, Node control) {
    if (expr->kind == WGSL_EXPR_DECL) return expr->decl->is_global ? 0 : u->locals.items[expr->decl->index].node;
    if (expr->kind == WGSL_EXPR_BUILTIN) return walk_value(u, expr, control);
    Node base = walk_address(u, expr->base, control);
    return expr->kind == WGSL_EXPR_INDEX ? both(u, base, walk_value(u, expr->index, control)) : base;
}

static bool is_partial(const Uniformity *u, const WgslExpr *view) {
    while (view->kind == WGSL_EXPR_ADDRESS_OF || view->kind == WGSL_EXPR_DEREFERENCE) view = view->base;
    return view->kind != WGSL_EXPR_DECL || (!view->decl->is_global && u->locals.items[view->decl->index].is_partial);
}

static Node contents_of(Uniformity *u, const WgslExpr *view, WgslSpace space, WgslAccess access) {
    if (space == WGSL_SPACE_FUNCTION) return u->graph.held.items[root_of(view)->index];
    return access == WGSL_READ ? 0 : add_reason(u, (Reason){REASON_MEMORY, view->span, root_of(view)->name, NULL});
}

/* The control flow that `condition` leads into. */
static Node walk_condition(Uniformity *u, const WgslExpr *condition, Node control) {
    Node value = walk_value(u, condition, control);
    return because(u, (Reason){.kind = REASON_CONDITION, .span = condition->span}, value, control);
}

static Node walk_binary(Uniformity *u, const WgslExpr *expr, Node control) {
    Node left = walk_value(u, expr->left, control);
    if (expr->op < WGSL_OP_LOGICAL_AND) return both(u, left, walk_value(u, expr->right, control));
    Node guarded = because(u, (Reason){.kind = REASON_CONDITION, .span = expr->left->span}, left, control);
    Meeting after = plan_meeting(u);
    dependence_arrive(&u->graph, &after);
    Node right = walk_value(u, expr->right, guarded);
    dependence_arrive(&u->graph, &after);
    dependence_meet(&u->graph, &after);
    return both(u, left, right);
}

static bool gives_subgroup_one_value(WgslBuiltinFunction function) {
    switch (function) {
    case WGSL_FN_subgroupAdd:
    case WGSL_FN_subgroupAll:
    case WGSL_FN_subgroupAnd:
    case WGSL_FN_subgroupAny:
    case WGSL_FN_subgroupBallot:
    case WGSL_FN_subgroupBroadcast:
    case WGSL_FN_subgroupBroadcastFirst:
    case WGSL_FN_subgroupMax:
    case WGSL_FN_subgroupMin:
    case WGSL_FN_subgroupMul:
    case WGSL_FN_subgroupOr:
    case WGSL_FN_subgroupXor: return true;
    default: return false;
    }
}

static bool may_differ(const Uniformity *u, const WgslExpr *call) {
    switch (family_of(call->op)) {
    case WGSL_FAMILY_DERIVATIVE:
    case WGSL_FAMILY_ATOMIC: return true;
    case WGSL_FAMILY_SUBGROUP: return !u->is_subgroup_scope || !gives_subgroup_one_value(call->op);
    default: return call->op == WGSL_FN_textureLoad && call->args[0]->type->access == WGSL_READ_WRITE;
    }
}

static bool needs_uniformity(const Uniformity *u, WgslFamily family) {
    if (u->is_subgroup_scope) return family == WGSL_FAMILY_SUBGROUP;
    return family == WGSL_FAMILY_DERIVATIVE || family == WGSL_FAMILY_BARRIER;
}

static Node walk_arguments(Uniformity *u, const WgslExpr *call, Node control, Node *last) {
    Node all = 0;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        *last = walk_value(u, call->args[i], control);
        all = both(u, all, *last);
    }
    return all;
}

static Node walk_builtin(Uniformity *u, const WgslExpr *call, Node control) {
    Node last = 0, arguments = walk_arguments(u, call, control, &last);
    if (needs_uniformity(u, family_of(call->op))) {
        demand(u, (Demand){control, call->severity, 0, call, NULL});
        if (needs_uniform_last_argument(call->op))
            demand(u, (Demand){last, call->severity, call->arg_count, call, NULL});
    }
    if (!may_differ(u, call)) return arguments;
    return add_reason(u, (Reason){REASON_RESULT, call->span, str_from(wgsl_function_name(call->op)), NULL});
}

/* `inputs` has the caller's node for each of the callee's first nodes. */
static Node apply_outcome(Uniformity *u, const Outcome *outcome, const Node *inputs, Reason reason) {
    reason.in_callee = outcome->non_uniform;
    if (outcome->non_uniform) return add_reason(u, reason);
    Node node = 0;
    VEC_EACH (uint32_t, input, &outcome->inputs) node = both(u, node, inputs[*input]);
    return node;
}

static void push_input(Uniformity *u, Node node) { VEC_PUSH(u->graph.arena, &u->arguments, node); }

static void push_argument(Uniformity *u, const WgslExpr *arg, Node control) {
    const WgslType *type = arg->type;
    Node value = walk_value(u, arg, control);
    push_input(u, both(u, value, control));
    push_input(u, points_into_function(type)
                      ? both(u, VEC_LAST(&u->arguments), contents_of(u, arg, type->space, type->access))
                      : 0);
}

static void store(Uniformity *u, const WgslExpr *view, Span span, Node value, Node control) {
    const WgslDecl *root = root_of(view);
    if (is_partial(u, view)) control = both(u, control, u->graph.held.items[root->index]);
    dependence_assign(&u->graph, root->index,
                      because(u, (Reason){REASON_ASSIGNMENT, span, root->name, NULL}, control, value));
}

static Node walk_call(Uniformity *u, const WgslExpr *call, Node control) {
    const Summary *callee = call->function->facts->uniformity;
    uint32_t first = u->arguments.count;
    push_input(u, 0);
    push_input(u, control);
    for (uint32_t i = 0; i < call->arg_count; i++) push_argument(u, call->args[i], control);
    const Node *inputs = u->arguments.items + first;
    for (Node input = CALLER_CONTROL; input < parameter_value(call->arg_count); input++)
        if (callee->demands[input])
            demand(u,
                   (Demand){inputs[input], callee->demands[input]->severity, input / 2, call, callee->demands[input]});
    Str name = call->function->decl->name;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        const WgslExpr *arg = call->args[i];
        if (!points_into_function(arg->type)) continue;
        Node left =
            apply_outcome(u, &callee->pointees[i], inputs, (Reason){REASON_WRITTEN_BY_CALL, arg->span, name, NULL});
        store(u, arg, call->span, left, inputs[parameter_value(i)]);
    }
    u->arguments.count = first;
    return apply_outcome(u, &callee->result, inputs, (Reason){REASON_RESULT, call->span, name, NULL});
}

static Node walk_value(Uniformity *u, const WgslExpr *expr, Node control) {
    Node node = 0;
    if (expr->time != WGSL_RUN_TIME) return 0;
    if (expr->space) {
        node = contents_of(u, expr, expr->space, expr->access);
        return both(u, node, walk_address(u, expr, control));
    }
    switch (expr->kind) {
    case WGSL_EXPR_DECL: return u->locals.items[expr->decl->index].node;
    case WGSL_EXPR_ADDRESS_OF: return walk_address(u, expr->base, control);
    case WGSL_EXPR_BINARY: return walk_binary(u, expr, control);
    case WGSL_EXPR_INDEX:
        node = walk_value(u, expr->base, control);
        return both(u, node, walk_value(u, expr->index, control));
    case WGSL_EXPR_CONSTRUCT:
    case WGSL_EXPR_CONVERT: return walk_arguments(u, expr, control, &node);
    case WGSL_EXPR_BUILTIN: return walk_builtin(u, expr, control);
    case WGSL_EXPR_CALL: return walk_call(u, expr, control);
    default: return walk_value(u, expr->base, control);
    }
}

/* ---- Statements. Each returns the control flow after it. ---- */

static Node walk_statement(Uniformity *u, const WgslStmt *stmt, Node control);

static Node walk_block(Uniformity *u, const WgslStmt *block, Node control) {
    for (const WgslStmt *stmt = block->body; stmt; stmt = stmt->next) {
        control = walk_statement(u, stmt, control);
        if (!(stmt->behaviours & WGSL_GOES_ON)) break;
    }
    return control;
}

static void walk_declaration(Uniformity *u, const WgslDecl *decl, Node control) {
    Node value = decl->initializer ? walk_value(u, decl->initializer, control) : 0;
    value = because(u, (Reason){REASON_ASSIGNMENT, decl->span, decl->name, NULL}, value, control);
    bool is_var = decl->kind == WGSL_DECL_VAR, is_pointer = decl->initializer && decl->type->kind == WGSL_TYPE_POINTER;
    if (is_var) u->graph.held.items[decl->index] = value;
    u->locals.items[decl->index] = (Local){is_var ? 0 : value, is_pointer && is_partial(u, decl->initializer)};
    u->locals.count = decl->index + 1;
}

static void walk_assignment(Uniformity *u, const WgslStmt *stmt, Node control) {
    const WgslExpr *target = stmt->target;
    bool is_local = target->space == WGSL_SPACE_FUNCTION;
    Node value =
        is_local && stmt->kind == WGSL_STMT_UPDATE ? walk_value(u, target, control) : walk_address(u, target, control);
    value = both(u, value, walk_value(u, stmt->value, control));
    if (is_local) store(u, target, stmt->span, value, control);
}

/* One of the blocks that an `if` or `switch` chooses from. */
static Node walk_branch(Uniformity *u, const WgslStmt *block, Node control, Meeting *after) {
    uint32_t mark = u->graph.journal.count;
    control = walk_block(u, block, control);
    if (block->behaviours & WGSL_GOES_ON) dependence_arrive(&u->graph, after);
    dependence_undo(&u->graph, mark, after->variable_count);
    return control;
}

static Node walk_if(Uniformity *u, const WgslStmt *stmt, Node control) {
    Meeting after = plan_meeting(u);
    Node result = control;
    while (stmt) {
        bool is_else = stmt->kind == WGSL_STMT_BLOCK;
        const WgslStmt *block = is_else ? stmt : stmt->body;
        if (!is_else) control = walk_condition(u, stmt->condition, control);
        Node end = walk_branch(u, block, control, &after);
        if (block->behaviours != WGSL_GOES_ON) result = both(u, result, end);
        if (!is_else && !stmt->otherwise) dependence_arrive(&u->graph, &after);
        stmt = is_else ? NULL : stmt->otherwise;
    }
    dependence_meet(&u->graph, &after);
    return result;
}

static Node walk_switch(Uniformity *u, const WgslStmt *stmt, Node control) {
    Node chosen = walk_condition(u, stmt->condition, control), ends = 0;
    Meeting after = plan_meeting(u), *outer = u->on_break;
    u->on_break = &after;
    for (const WgslStmt *clause = stmt->body; clause; clause = clause->next)
        ends = both(u, ends, walk_branch(u, clause->body, chosen, &after));
    u->on_break = outer;
    dependence_meet(&u->graph, &after);
    return stmt->behaviours == WGSL_GOES_ON ? control : ends;
}

typedef VEC(Holding) Holdings;

/* Gives each variable that the loop writes a node for its value at the start of any iteration. */
static Holdings open_loop(Uniformity *u, const WgslStmt *loop) {
    const FunctionFacts *facts = u->function->facts;
    Holdings starts = {0};
    Node first_new = u->graph.nodes.count;
    for (uint32_t i = loop->first_write; i < facts->writes.count && facts->writes.items[i].how < loop->span.end; i++) {
        uint32_t variable = facts->writes.items[i].variable->index;
        if (variable >= u->locals.count || u->graph.held.items[variable] >= first_new) continue;
        Node start = dependence_add(&u->graph, 0);
        dependence_link(&u->graph, start, u->graph.held.items[variable]);
        dependence_assign(&u->graph, variable, start);
        VEC_PUSH(u->graph.arena, &starts, (Holding){variable, start});
    }
    return starts;
}

/* Returns the control flow at the end of an iteration. */
static Node walk_iteration(Uniformity *u, const WgslStmt *loop, Node control, Meeting *continuing) {
    if (loop->condition) {
        control = walk_condition(u, loop->condition, control);
        dependence_arrive(&u->graph, u->on_break);
    }
    control = walk_block(u, loop->body, control);
    if (loop->body->behaviours & WGSL_GOES_ON) dependence_arrive(&u->graph, continuing);
    if (!continuing->is_reached) return control;
    dependence_meet(&u->graph, continuing);
    return loop->continuing ? walk_block(u, loop->continuing, control) : control;
}

static Node walk_loop(Uniformity *u, const WgslStmt *loop, Node control) {
    Holdings starts = open_loop(u, loop);
    Meeting *outer_break = u->on_break, *outer_continue = u->on_continue;
    /* A `continuing` block sees the body's own variables too. */
    Meeting after = plan_meeting(u), continuing = dependence_plan_meeting(&u->graph, u->function->local_count);
    u->on_break = &after;
    u->on_continue = &continuing;
    Node start = dependence_add(&u->graph, 0);
    dependence_link(&u->graph, start, control);
    Node end = walk_iteration(u, loop, start, &continuing);
    if (continuing.is_reached) {
        dependence_link(&u->graph, start, end);
        VEC_EACH (Holding, held, &starts) dependence_link(&u->graph, held->node, u->graph.held.items[held->variable]);
    }
    u->on_break = outer_break;
    u->on_continue = outer_continue;
    dependence_meet(&u->graph, &after);
    return loop->behaviours & WGSL_RETURNS ? end : control;
}

static void walk_return(Uniformity *u, const WgslStmt *stmt, Node control) {
    if (stmt->value) dependence_link(&u->graph, u->result, both(u, walk_value(u, stmt->value, control), control));
    dependence_arrive(&u->graph, u->on_return);
}

static Node walk_statement(Uniformity *u, const WgslStmt *stmt, Node control) {
    switch (stmt->kind) {
    case WGSL_STMT_BLOCK: return walk_block(u, stmt, control);
    case WGSL_STMT_IF: return walk_if(u, stmt, control);
    case WGSL_STMT_SWITCH: return walk_switch(u, stmt, control);
    case WGSL_STMT_LOOP: return walk_loop(u, stmt, control);
    case WGSL_STMT_DECLARE: walk_declaration(u, stmt->decl, control); break;
    case WGSL_STMT_ASSIGN:
    case WGSL_STMT_UPDATE: walk_assignment(u, stmt, control); break;
    case WGSL_STMT_EVALUATE: walk_value(u, stmt->value, control); break;
    case WGSL_STMT_BREAK_IF:
        control = walk_condition(u, stmt->condition, control);
        dependence_arrive(&u->graph, u->on_break);
        break;
    case WGSL_STMT_BREAK: dependence_arrive(&u->graph, u->on_break); break;
    case WGSL_STMT_CONTINUE: dependence_arrive(&u->graph, u->on_continue); break;
    case WGSL_STMT_RETURN: walk_return(u, stmt, control); break;
    default: break;
    }
    return control;
}

/* ---- Functions ---- */

static bool is_uniform_builtin(const Uniformity *u, WgslBuiltinValue builtin) {
    if (builtin == WGSL_BUILTIN_SUBGROUP_SIZE) return u->function->entry_point->stage == WGSL_COMPUTE;
    if (builtin == WGSL_BUILTIN_SUBGROUP_ID) return u->is_subgroup_scope;
    return builtin == WGSL_BUILTIN_WORKGROUP_ID || builtin == WGSL_BUILTIN_NUM_WORKGROUPS ||
           builtin == WGSL_BUILTIN_NUM_SUBGROUPS;
}

static bool is_uniform_input(const Uniformity *u, const WgslDecl *input) {
    if (input->type->kind != WGSL_TYPE_STRUCT) return is_uniform_builtin(u, input->io->builtin);
    for (uint32_t i = 0; i < input->type->count; i++)
        if (!is_uniform_builtin(u, input->type->structure->members[i].io.builtin)) return false;
    return true;
}

static void declare_parameter(Uniformity *u, const WgslDecl *parameter) {
    Node value = parameter_value(parameter->index);
    if (parameter->io)
        value = is_uniform_input(u, parameter)
                    ? 0
                    : add_reason(u, (Reason){REASON_INPUT, parameter->span, parameter->name, NULL});
    u->locals.items[u->locals.count++] = (Local){value, false};
    u->graph.held.items[parameter->index] = parameter_contents(parameter->index);
}

void build_uniformity_graph(Uniformity *u, const WgslFunction *function) {
    u->function = function;
    u->reasons.count = u->demands.count = u->locals.count = 0;
    VEC_RESERVE(u->graph.arena, &u->locals, function->local_count);
    dependence_start(&u->graph, function->local_count);
    while (u->graph.nodes.count < parameter_value(function->parameter_count)) dependence_add(&u->graph, 0);
    for (uint32_t i = 0; i < function->parameter_count; i++) declare_parameter(u, &function->parameters[i]);
    u->result = dependence_add(&u->graph, 0);
    Meeting end = plan_meeting(u);
    u->on_return = &end;
    walk_block(u, function->body, CALLER_CONTROL);
    if (function->body->behaviours & WGSL_GOES_ON) dependence_arrive(&u->graph, &end);
    dependence_meet(&u->graph, &end);
    u->on_return = NULL;
}

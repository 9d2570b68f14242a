/* Statements, with the analysis of how each can end. */
#include "wgsl/checker.h"

/* A loop or switch around the statement being checked. */
typedef struct Enclosing {
    struct Enclosing *outer;
    struct Enclosing *loop; /* the nearest, which may be this; or NULL */
    bool in_continuing;     /* of this loop */
    bool in_any_continuing;
    uint32_t first_continue;  /* its offset in the source, or 0 */
    const WgslStmt *break_if; /* the one place where that may stand */
} Enclosing;

static uint8_t check_statement(Checker *c, WgslStmt *stmt);

typedef struct {
    uint8_t severities[WGSL_NO_RULE];
} Filters;

/* Returns the filters to restore afterwards. */
static Filters apply_filters(Checker *c, const WgslAttribute *list) {
    Filters outer;
    memcpy(outer.severities, c->severities, sizeof outer.severities);
    for (; list; list = list->next)
        if (list->kind == WGSL_AT_DIAGNOSTIC && list->choices[1] != WGSL_NO_RULE)
            c->severities[list->choices[1]] = list->choices[0];
    return outer;
}

static void restore_filters(Checker *c, Filters outer) {
    memcpy(c->severities, outer.severities, sizeof outer.severities);
}

static uint32_t enter_scope(Checker *c) {
    c->scope_depth++;
    return c->bindings.count;
}

static uint8_t check_sequence(Checker *c, WgslStmt *block) {
    uint8_t behaviours = WGSL_GOES_ON;
    for (WgslStmt *stmt = block->body; stmt; stmt = stmt->next) {
        uint8_t own = check_statement(c, stmt);
        if (behaviours & WGSL_GOES_ON) behaviours = (behaviours & ~WGSL_GOES_ON) | own;
    }
    return block->behaviours = behaviours;
}

static uint8_t check_block(Checker *c, WgslStmt *block) {
    uint32_t scope = enter_scope(c);
    check_sequence(c, block);
    leave_scope(c, scope);
    return block->behaviours;
}

static void check_condition(Checker *c, WgslExpr *condition) {
    check_value_of(c, condition, wgsl_scalar(WGSL_BOOL), "a condition");
}

/* ---- Declarations, assignments and calls ---- */

static void check_declaration(Checker *c, WgslStmt *stmt) {
    WgslDecl *decl = stmt->decl;
    check_value_declaration(c, decl);
    if (decl->symbol) declare(c, decl);
    if (decl->kind <= WGSL_DECL_LET)
        decl->index = c->function->local_count++;
    else
        stmt->kind = WGSL_STMT_NOTHING;
}

static bool refuse_target(Checker *c, const WgslExpr *target) {
    const WgslExpr *base = target;
    while (base->kind == WGSL_EXPR_INDEX || base->kind == WGSL_EXPR_MEMBER || base->kind == WGSL_EXPR_SWIZZLE)
        base = base->base;
    if (base->kind == WGSL_EXPR_DECL) {
        refuse_at(c, target->span, "'%.*s' cannot change, since it is not a 'var'", STR_ARG(base->decl->name));
        if (base->type->kind == WGSL_TYPE_POINTER) diag_help(c->job, "to write through the pointer, put '*' before it");
        diag_note(c->job, base->decl->span, "it is declared here");
    } else {
        refuse_at(c, target->span, "only a 'var', or a part of one, can be assigned to");
    }
    return false;
}

static bool check_target(Checker *c, WgslExpr *target, WgslAccess access) {
    if (!check_expression(c, target)) return false;
    if (!target->space) flatten_swizzles(c, target);
    if (target->kind == WGSL_EXPR_SWIZZLE) target = target->base;
    if (!target->space) return refuse_target(c, target);
    if (target->access != WGSL_READ_WRITE) {
        const WgslDecl *root = root_of(target);
        refuse_at(c, target->span, "'%.*s' is read-only", STR_ARG(root->name));
        if (target->space == WGSL_SPACE_STORAGE) diag_help(c->job, "give it the access mode 'read_write'");
        diag_note(c->job, root->span, "it is declared here");
        return false;
    }
    if (!(target->type->flags & WGSL_IS_CONSTRUCTIBLE)) {
        refuse_at(c, target->span, "%s cannot be assigned as a whole", TYPE_NAME(target->type));
        if (target->type->kind == WGSL_TYPE_ATOMIC) diag_help(c->job, "use atomicStore, or another atomic function");
        return false;
    }
    note_access(c, target, access);
    return true;
}

static void check_assignment(Checker *c, WgslStmt *stmt) {
    bool has_target = check_target(c, stmt->target, WGSL_WRITE);
    bool has_value = check_value_of(c, stmt->value, has_target ? stmt->target->type : WGSL_ERROR, "the value assigned");
    if (has_value && stmt->target->kind == WGSL_EXPR_SWIZZLE) split_swizzle_store(c, stmt, stmt->value);
}

static void check_increment(Checker *c, WgslStmt *stmt) {
    static const WgslScalar one = {.u = 1};
    const WgslType *type = stmt->target->type;
    if (type->kind != WGSL_TYPE_SCALAR || !wgsl_is_integer(type->scalar))
        refuse_at(c, stmt->span, "'%s' needs an integer, not %s", stmt->op == WGSL_OP_ADD ? "++" : "--",
                  TYPE_NAME(type));
    stmt->value = NEW(c->arena, WgslExpr);
    stmt->value->span = stmt->span;
    make_constant(stmt->value, type, &one);
}

static void check_update(Checker *c, WgslStmt *stmt) {
    bool has_target = check_target(c, stmt->target, WGSL_READ_WRITE);
    if (!stmt->value) {
        if (has_target) check_increment(c, stmt);
        return;
    }
    if (!check_value(c, stmt->value) || !has_target) return;
    WgslExpr *operation = NEW_UNINITIALISED(c->arena, WgslExpr, 1);
    *operation = (WgslExpr){
        .kind = WGSL_EXPR_BINARY, .op = stmt->op, .span = stmt->span, .left = stmt->target, .right = stmt->value};
    if (!apply_binary(c, operation)) return;
    if (operation->type != stmt->target->type)
        refuse_at(c, stmt->span, "this gives %s, which cannot be stored in %s", TYPE_NAME(operation->type),
                  TYPE_NAME(stmt->target->type));
    else if (stmt->target->kind == WGSL_EXPR_SWIZZLE)
        split_swizzle_store(c, stmt, operation);
}

static void check_phony_assignment(Checker *c, WgslExpr *value) {
    if (!check_value(c, value)) return;
    if (!(value->type->flags & (WGSL_IS_CONSTRUCTIBLE | WGSL_IS_HANDLE)) && value->type->kind != WGSL_TYPE_POINTER) {
        refuse_at(c, value->span, "%s cannot be assigned to '_'", TYPE_NAME(value->type));
        diag_help(c->job, "take its address with '&'");
    } else if (value->type->flags & WGSL_IS_ABSTRACT) {
        make_constant(value, wgsl_scalar(WGSL_BOOL),
                      NULL); /* nothing needs it in a concrete type, which it may not fit */
    }
}

static void check_call_statement(Checker *c, WgslExpr *call) {
    Str name = call->callee->symbol->name;
    if (!check_expression(c, call) || call->type == WGSL_VOID) return;
    if (call->kind == WGSL_EXPR_CALL ? !call->function->must_use : c->is_wgpu) {
        concretize(c, call);
    } else if (call->kind != WGSL_EXPR_BUILTIN || family_of(call->op) != WGSL_FAMILY_ATOMIC) {
        refuse_at(c, call->span, "the result of '%.*s' must be used", STR_ARG(name));
        diag_help(c->job, "to ignore it, put '_ =' before the call");
    }
}

/* ---- Control flow ---- */

static uint8_t check_if(Checker *c, WgslStmt *first) {
    uint8_t behaviours = 0;
    WgslStmt *stmt = first;
    for (; stmt && stmt->kind == WGSL_STMT_IF; stmt = stmt->otherwise) {
        check_condition(c, stmt->condition);
        c->is_conditional = true;
        behaviours |= check_statement(c, stmt->body);
    }
    behaviours |= stmt ? check_statement(c, stmt) : WGSL_GOES_ON;
    /* An `else if` takes the behaviours of the whole chain, which include its own. */
    for (stmt = first; stmt && stmt->kind == WGSL_STMT_IF; stmt = stmt->otherwise) stmt->behaviours = behaviours;
    return behaviours;
}

/* The one integer type of a switch's condition and selectors, or WGSL_ERROR. */
static const WgslType *check_switch_values(Checker *c, const WgslStmt *stmt) {
    bool is_valid = check_value(c, stmt->condition);
    const WgslType *type = stmt->condition->type;
    for (const WgslStmt *clause = stmt->body; clause; clause = clause->next) {
        for (uint32_t i = 0; i < clause->selector_count; i++) {
            WgslExpr *selector = clause->selectors[i];
            is_valid &= check_value(c, selector) && require_time(c, selector, WGSL_CONST_TIME, "a case");
            if (type == wgsl_scalar(WGSL_ABSTRACT_INT) && selector->type == wgsl_scalar(WGSL_U32))
                type = selector->type;
        }
    }
    if (type == wgsl_scalar(WGSL_ABSTRACT_INT)) type = wgsl_scalar(WGSL_I32);
    is_valid =
        is_valid && convert(c, stmt->condition, type) && require_32_bit_integer(c, stmt->condition, "a switch's value");
    return is_valid ? type : WGSL_ERROR;
}

static void check_selectors(Checker *c, const WgslStmt *stmt) {
    const WgslType *type = check_switch_values(c, stmt);
    bool has_default = false;
    start_distinct_numbers(c);
    for (const WgslStmt *clause = stmt->body; clause; clause = clause->next) {
        if (clause->is_default && has_default) refuse_at(c, clause->span, "this switch already has a default");
        has_default |= clause->is_default;
        for (uint32_t i = 0; i < clause->selector_count && type != WGSL_ERROR; i++) {
            WgslExpr *selector = clause->selectors[i];
            if (convert_or_refuse(c, selector, type, "a case") && is_repeated(c, wgsl_or_zeros(selector->value)->u))
                refuse_at(c, selector->span, "this switch already has a case for %lld",
                          (long long)wgsl_or_zeros(selector->value)->i);
        }
    }
    if (!has_default) refuse_at(c, stmt->span, "a switch needs a 'default' case");
}

static Enclosing nested_in(Enclosing *outer) {
    return outer ? (Enclosing){.outer = outer, .loop = outer->loop, .in_any_continuing = outer->in_any_continuing}
                 : (Enclosing){0};
}

static uint8_t check_switch(Checker *c, WgslStmt *stmt) {
    check_selectors(c, stmt);
    Filters filters = apply_filters(c, stmt->body_attributes);
    Enclosing enclosing = nested_in(c->enclosing);
    c->enclosing = &enclosing;
    c->is_conditional = true;
    uint8_t behaviours = 0;
    for (WgslStmt *clause = stmt->body; clause; clause = clause->next)
        behaviours |= clause->behaviours = check_statement(c, clause->body);
    c->enclosing = enclosing.outer;
    restore_filters(c, filters);
    return behaviours & WGSL_BREAKS ? (behaviours & ~WGSL_BREAKS) | WGSL_GOES_ON : behaviours;
}

static uint8_t check_continuing(Checker *c, WgslStmt *loop, uint32_t body_scope) {
    Enclosing *enclosing = c->enclosing;
    for (uint32_t i = body_scope; enclosing->first_continue && i < c->bindings.count; i++) {
        WgslDecl *decl = c->bindings.items[i].symbol->decl;
        decl->is_bypassed = decl->span.start > enclosing->first_continue;
    }
    enclosing->in_continuing = enclosing->in_any_continuing = true;
    enclosing->break_if = loop->continuing->body;
    while (enclosing->break_if && enclosing->break_if->next) enclosing->break_if = enclosing->break_if->next;
    return check_statement(c, loop->continuing);
}

/* Returns the behaviours of the parts together. */
static uint8_t check_loop_parts(Checker *c, WgslStmt *loop) {
    uint8_t head = 0, tail = 0;
    if (loop->condition) {
        check_condition(c, loop->condition);
        head = WGSL_BREAKS;
    }
    if (loop->is_for && loop->continuing) tail = check_statement(c, loop->continuing);
    Filters filters = apply_filters(c, loop->body->attributes);
    uint32_t scope = enter_scope(c);
    uint8_t body = head | check_sequence(c, loop->body);
    if (!loop->is_for && loop->continuing) tail = check_continuing(c, loop, scope);
    leave_scope(c, scope);
    restore_filters(c, filters);
    return body == WGSL_RETURNS ? body : body | tail;
}

static uint8_t check_loop(Checker *c, WgslStmt *loop) {
    Enclosing enclosing = nested_in(c->enclosing);
    enclosing.loop = c->enclosing = &enclosing;
    c->is_conditional = true;
    c->loop_depth++;
    loop->first_write = c->function->facts->writes.count;
    uint8_t parts = check_loop_parts(c, loop);
    c->loop_depth--;
    c->enclosing = enclosing.outer;
    uint8_t behaviours = (parts & WGSL_RETURNS) | (parts & WGSL_BREAKS ? WGSL_GOES_ON : 0);
    if (behaviours || c->is_wgpu) return behaviours;
    refuse_at(c, (Span){loop->span.start, loop->body->span.start + 1}, "this loop has no way out");
    diag_help(c->job, "it needs a 'break', 'break if' or 'return' that can be reached");
    return WGSL_RETURNS;
}

static uint8_t check_break(Checker *c, const WgslStmt *stmt) {
    if (!c->enclosing) {
        refuse_at(c, stmt->span, "'break' must be inside a loop or switch");
    } else if (c->enclosing->in_continuing) {
        refuse_at(c, stmt->span, "'break' cannot leave a 'continuing' block");
        diag_help(c->job, "end the block with 'break if condition;'");
    }
    return c->enclosing ? WGSL_BREAKS : WGSL_RETURNS;
}

static uint8_t check_break_if(Checker *c, const WgslStmt *stmt) {
    check_condition(c, stmt->condition);
    if (!c->enclosing || c->enclosing->break_if != stmt)
        refuse_at(c, stmt->span, "'break if' must be the last statement of a 'continuing' block");
    return WGSL_BREAKS | WGSL_GOES_ON;
}

static uint8_t check_continue(Checker *c, const WgslStmt *stmt) {
    Enclosing *loop = c->enclosing ? c->enclosing->loop : NULL;
    if (!loop || loop->in_continuing)
        refuse_at(c, stmt->span,
                  loop ? "'continue' cannot be in its loop's 'continuing' block" : "'continue' must be inside a loop");
    else if (!loop->first_continue)
        loop->first_continue = stmt->span.start;
    return loop ? WGSL_CONTINUES : WGSL_RETURNS;
}

static uint8_t check_return(Checker *c, const WgslStmt *stmt) {
    const WgslType *result = c->function->result;
    if (c->enclosing && c->enclosing->in_any_continuing)
        refuse_at(c, stmt->span, "'return' cannot be in a 'continuing' block");
    if (stmt->value && result == WGSL_VOID) {
        refuse_at(c, stmt->value->span, "this function has no return type, so it cannot return a value");
        if (check_expression(c, stmt->value) && stmt->value->type != WGSL_VOID && concretize(c, stmt->value))
            diag_help(c->job, "put '-> %s' after its parameters", TYPE_NAME(stmt->value->type));
    } else if (stmt->value) {
        check_value_of(c, stmt->value, result, "the returned value");
    } else if (result != WGSL_VOID && result != WGSL_ERROR) {
        refuse_at(c, stmt->span, "this function must return %s", TYPE_NAME(result));
    }
    return WGSL_RETURNS;
}

static uint8_t check_compound(Checker *c, WgslStmt *stmt) {
    Filters filters = apply_filters(c, stmt->attributes);
    bool was_conditional = c->is_conditional;
    uint8_t behaviours = stmt->kind == WGSL_STMT_BLOCK    ? check_block(c, stmt)
                         : stmt->kind == WGSL_STMT_IF     ? check_if(c, stmt)
                         : stmt->kind == WGSL_STMT_SWITCH ? check_switch(c, stmt)
                                                          : check_loop(c, stmt);
    if (behaviours == WGSL_GOES_ON) c->is_conditional = was_conditional;
    restore_filters(c, filters);
    return behaviours;
}

static uint8_t check_by_kind(Checker *c, WgslStmt *stmt) {
    switch (stmt->kind) {
    case WGSL_STMT_DECLARE: check_declaration(c, stmt); break;
    case WGSL_STMT_ASSIGN: check_assignment(c, stmt); break;
    case WGSL_STMT_UPDATE: check_update(c, stmt); break;
    case WGSL_STMT_EVALUATE:
        (stmt->op == WGSL_OP_EQUAL ? check_phony_assignment : check_call_statement)(c, stmt->value);
        break;
    case WGSL_STMT_DISCARD: restrict_to_stages(c, STAGE_BIT(WGSL_FRAGMENT), stmt->span, STR("discard")); break;
    case WGSL_STMT_BREAK: return check_break(c, stmt);
    case WGSL_STMT_BREAK_IF: return check_break_if(c, stmt);
    case WGSL_STMT_CONTINUE: return check_continue(c, stmt);
    case WGSL_STMT_RETURN: return check_return(c, stmt);
    default: return check_compound(c, stmt);
    }
    return WGSL_GOES_ON;
}

static uint8_t check_statement(Checker *c, WgslStmt *stmt) { return stmt->behaviours = check_by_kind(c, stmt); }

void check_body(Checker *c, WgslFunction *function) {
    WgslStmt *body = function->body;
    c->function = function;
    c->global = function->decl->global;
    c->is_conditional = false;
    memcpy(c->severities, c->syntax.severities, sizeof c->severities);
    apply_filters(c, function->decl->attributes);
    apply_filters(c, body->attributes);
    uint32_t scope = enter_scope(c);
    for (uint32_t i = 0; i < function->parameter_count; i++) declare(c, &function->parameters[i]);
    if (check_sequence(c, body) & WGSL_GOES_ON && function->result != WGSL_VOID && function->result != WGSL_ERROR)
        refuse_at(c, (Span){body->span.end - 1, body->span.end}, "'%.*s' can reach its end without returning %s",
                  STR_ARG(function->decl->name), TYPE_NAME(function->result));
    leave_scope(c, scope);
    c->function = NULL;
}

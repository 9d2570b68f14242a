#include "wgsl/checker.h"

void make_constant(WgslExpr *expr, const WgslType *type, const WgslScalar *value) {
    expr->kind = WGSL_EXPR_CONSTANT;
    expr->time = WGSL_CONST_TIME;
    expr->type = type;
    expr->value = value;
}

void wrap_expression(Checker *c, WgslExpr *expr, WgslExprKind kind, const WgslType *type) {
    WgslExpr *inner = COPY_ARRAY(c->arena, WgslExpr, expr, 1);
    if (expr->kind == WGSL_EXPR_CONSTANT && expr->value == &expr->scalar) inner->value = &inner->scalar;
    *expr = (WgslExpr){.kind = (uint8_t)kind, .time = inner->time, .span = inner->span, .type = type, .base = inner};
    if (kind < WGSL_EXPR_CONSTRUCT) return;
    expr->arg_count = 1;
    expr->args = COPY_ARRAY(c->arena, WgslExpr *, &inner, 1);
}

static bool waits_for_overrides(const WgslExpr *expr) {
    if (expr->kind != WGSL_EXPR_BUILTIN)
        return expr->right->time == WGSL_OVERRIDE_TIME || expr->left->type->flags & WGSL_IS_OVERRIDE_SIZED;
    for (uint32_t i = 0; i < expr->arg_count; i++)
        if (expr->args[i]->time == WGSL_OVERRIDE_TIME) return true;
    return expr->type->kind == WGSL_TYPE_POINTER && expr->args[0]->type->element->flags & WGSL_IS_OVERRIDE_SIZED;
}

static bool may_lack_value(const Checker *c, const WgslExpr *expr) {
    bool is_arithmetic = expr->kind == WGSL_EXPR_BINARY || expr->kind == WGSL_EXPR_BUILTIN;
    return c->lax_constant && !c->evaluator.is_quiet && is_arithmetic && expr->type->scalar == WGSL_ABSTRACT_FLOAT;
}

bool finish_expression(Checker *c, WgslExpr *expr, bool has_operand_rules) {
    Evaluator *ev = &c->evaluator;
    ev->failed = false;
    if (expr->time == WGSL_CONST_TIME && may_lack_value(c, expr)) {
        Evaluator trial = {.job = c->job, .is_wgpu = true, .is_quiet = true};
        make_constant(expr, expr->type, wgsl_evaluate(&trial, expr));
        c->lax_constant->has_no_value |= trial.failed;
    } else if (expr->time == WGSL_CONST_TIME) {
        make_constant(expr, expr->type, wgsl_evaluate(ev, expr));
    } else if (has_operand_rules && !ev->is_quiet) {
        wgsl_check_known_operands(ev, expr);
        if (waits_for_overrides(expr)) VEC_PUSH(c->arena, &c->global->pipeline_checks, expr);
    }
    return !ev->failed || ev->is_quiet || poison(expr);
}

static void restrict_by_space(Checker *c, const WgslDecl *var, Span span) {
    bool is_writable_resource = var->space == WGSL_SPACE_STORAGE
                                    ? var->access & WGSL_WRITE
                                    : var->type->kind == WGSL_TYPE_TEXTURE && var->type->access & WGSL_WRITE;
    if (var->space == WGSL_SPACE_WORKGROUP) restrict_to_stages(c, WORKGROUP_STAGES, span, var->name);
    if (var->space == WGSL_SPACE_TASK_PAYLOAD)
        restrict_to_stages(c, STAGE_BIT(WGSL_TASK) | STAGE_BIT(WGSL_MESH), span, var->name);
    if (is_writable_resource && !c->is_wgpu) restrict_to_stages(c, ~STAGE_BIT(WGSL_VERTEX), span, var->name);
}

static bool check_predeclared_value(Checker *c, WgslExpr *expr) {
    const WgslSymbol *symbol = expr->symbol;
    if (symbol->decl || symbol->word->kind != WGSL_WORD_CONSTANT) {
        refuse_name(c, expr, WANT_VALUE);
        return poison(expr);
    }
    if (!require_no_template(c, expr)) return poison(expr);
    expr->scalar.u = symbol->word->index;
    make_constant(expr, wgsl_scalar(WGSL_U32), &expr->scalar);
    return true;
}

static void refuse_bypassed(Checker *c, WgslDecl *decl, Span use) {
    refuse_at(c, use, "a 'continue' skips the declaration of '%.*s', which this 'continuing' block uses",
              STR_ARG(decl->name));
    diag_help(c->job, "declare it before the first 'continue'");
    diag_note(c->job, decl->span, "it is declared here");
    decl->is_bypassed = false;
}

static bool use_valueless_constant(Checker *c, const WgslDecl *decl, WgslExpr *use) {
    if (c->lax_constant) {
        c->lax_constant->has_no_value = true;
        return true;
    }
    refuse_at(c, use->span, "'%.*s' has no value: working it out gives infinity or NaN", STR_ARG(decl->name));
    diag_note(c->job, decl->span, "it is declared here");
    return poison(use);
}

static bool check_name(Checker *c, WgslExpr *expr) {
    WgslDecl *decl = expr->symbol->decl;
    if (!decl || decl->kind > WGSL_DECL_CONST) return check_predeclared_value(c, expr);
    if (decl->type == WGSL_ERROR || (expr->arg_count && !require_no_template(c, expr))) return poison(expr);
    if (decl->is_bypassed) refuse_bypassed(c, decl, expr->span);
    if (decl->kind == WGSL_DECL_CONST) {
        make_constant(expr, decl->type, decl->initializer->value);
        return !decl->has_no_value || use_valueless_constant(c, decl, expr);
    }
    expr->kind = WGSL_EXPR_DECL;
    expr->decl = decl;
    expr->type = decl->type;
    expr->space = decl->space;
    expr->access = decl->access;
    expr->time = decl->kind == WGSL_DECL_OVERRIDE ? WGSL_OVERRIDE_TIME : WGSL_RUN_TIME;
    if (decl->is_global && decl->global->user != c->global->id + 1) {
        note_use(c, decl);
        restrict_by_space(c, decl, expr->span);
    }
    return true;
}

static bool check_operation(Checker *c, WgslExpr *expr) {
    switch (expr->kind) {
    case WGSL_EXPR_DOT: return check_dot(c, expr);
    case WGSL_EXPR_BINARY: return check_binary(c, expr);
    case WGSL_EXPR_NAMED_CALL: return check_call(c, expr);
    case WGSL_EXPR_INDEX: return check_index(c, expr);
    case WGSL_EXPR_UNARY: return check_unary(c, expr);
    case WGSL_EXPR_ADDRESS_OF: return check_address_of(c, expr);
    default: return check_dereference(c, expr);
    }
}

bool check_expression(Checker *c, WgslExpr *expr) {
    if (expr->kind == WGSL_EXPR_NAME) return check_name(c, expr);
    if (expr->kind == WGSL_EXPR_CONSTANT) {
        if (expr->type->scalar == WGSL_F16) require_extension(c, WGSL_ENABLE_F16, expr->span, "the suffix 'h'");
        return true;
    }
    if (++c->expression_depth > WGSL_MAX_EXPRESSION_DEPTH)
        job_fail(c->job, JOB_BAD_INPUT, expr->span, "expressions nest deeper than the limit of %d",
                 WGSL_MAX_EXPRESSION_DEPTH);
    uint32_t earlier_checks = c->global->pipeline_checks.count;
    bool is_valid = check_operation(c, expr) || poison(expr);
    c->expression_depth--;
    /* Evaluating this checks its operands too, unless it short-circuits. */
    if (expr->time == WGSL_OVERRIDE_TIME && !c->evaluator.is_quiet) {
        c->global->pipeline_checks.count = earlier_checks;
        VEC_PUSH(c->arena, &c->global->pipeline_checks, expr);
    }
    return is_valid;
}

WgslDecl *root_of(const WgslExpr *expr) {
    while (expr->kind != WGSL_EXPR_DECL) expr = expr->kind == WGSL_EXPR_BUILTIN ? expr->args[0] : expr->base;
    return expr->decl->kind == WGSL_DECL_LET ? expr->decl->root : (WgslDecl *)expr->decl;
}

static void note_global_access(Checker *c, const WgslDecl *var, WgslAccess access) {
    FunctionFacts *facts = c->function->facts;
    if (var->global->accessor != c->global->id + 1) {
        var->global->accessor = c->global->id + 1;
        var->global->access_index = facts->accesses.count;
        VEC_PUSH(c->arena, &facts->accesses, (Access){var, 0});
    }
    facts->accesses.items[var->global->access_index].how |= access;
}

void note_access(Checker *c, const WgslExpr *reference, WgslAccess access) {
    if (!c->function) return;
    WgslDecl *root = root_of(reference);
    if (access & WGSL_WRITE) root->is_written = true;
    if (!root->is_global) {
        root->pointee_access |= access;
        if (access & WGSL_WRITE && c->loop_depth)
            VEC_PUSH(c->arena, &c->function->facts->writes, (Access){root, reference->span.start});
    } else if (c->has_pointer_parameters) {
        note_global_access(c, root, access);
    }
}

/* wgpu reads an atomic that stands for a value. */
static void load_atomic(Checker *c, WgslExpr *expr) {
    const WgslType *atomic = expr->type;
    wrap_expression(c, expr, WGSL_EXPR_ADDRESS_OF, wgsl_pointer(&c->types, expr->space, atomic, expr->access));
    wrap_expression(c, expr, WGSL_EXPR_BUILTIN, atomic->element);
    expr->op = WGSL_FN_atomicLoad;
}

bool check_value(Checker *c, WgslExpr *expr) {
    if (!check_expression(c, expr)) return false;
    if (c->is_wgpu && expr->type->kind == WGSL_TYPE_ATOMIC) load_atomic(c, expr);
    if (c->has_pointer_parameters && expr->space) note_access(c, expr, WGSL_READ);
    return expr->type != WGSL_VOID || refuse_expr(c, expr, "this call returns no value");
}

bool check_value_of(Checker *c, WgslExpr *expr, const WgslType *type, const char *what) {
    return check_value(c, expr) && (expr->type == type || convert_or_refuse(c, expr, type, what));
}

/* The first name or call in `expr` that is not known by `latest`. */
static const WgslExpr *find_late_part(const WgslExpr *expr, WgslTime latest) {
    for (const WgslExpr *part = expr; part->kind != WGSL_EXPR_DECL && part->kind != WGSL_EXPR_CALL; expr = part) {
        if (expr->kind < WGSL_EXPR_CONSTRUCT)
            part = expr->base->time > latest ? expr->base : expr->right;
        else
            for (uint32_t i = expr->arg_count; i-- > 0;)
                if (expr->args[i]->time > latest) part = expr->args[i];
        if (part == expr) break;
    }
    return expr;
}

bool require_time(Checker *c, const WgslExpr *expr, WgslTime latest, const char *what) {
    if (expr->time <= latest) return true;
    const WgslExpr *part = find_late_part(expr, latest);
    const char *needed = latest == WGSL_CONST_TIME ? "a const-expression" : "a const- or override-expression";
    if (part->kind != WGSL_EXPR_DECL)
        return refuse_at(c, part->span, "%s must be %s, but this call happens at run time", what, needed);
    refuse_at(c, part->span, "%s must be %s, but '%.*s' is known only %s", what, needed, STR_ARG(part->decl->name),
              part->time == WGSL_RUN_TIME ? "at run time" : "when a pipeline is created");
    diag_note(c->job, part->decl->span, "it is declared here");
    return false;
}

bool require_32_bit_integer(Checker *c, const WgslExpr *expr, const char *what) {
    if (expr->type == wgsl_scalar(WGSL_I32) || expr->type == wgsl_scalar(WGSL_U32)) return true;
    return refuse_at(c, expr->span, "%s must be i32 or u32, not %s", what, TYPE_NAME(expr->type));
}

bool read_natural(Checker *c, const WgslExpr *expr, uint32_t least, const char *what, uint32_t *value) {
    if (!require_32_bit_integer(c, expr, what)) return false;
    int64_t number = wgsl_or_zeros(expr->value)->i;
    if (number < least) return refuse_at(c, expr->span, "%s must be at least %u, not %d", what, least, (int)number);
    *value = (uint32_t)number;
    return true;
}

bool check_natural(Checker *c, WgslExpr *expr, uint32_t least, const char *what, uint32_t *value) {
    return check_value(c, expr) && require_time(c, expr, WGSL_CONST_TIME, what) && concretize(c, expr) &&
           read_natural(c, expr, least, what, value);
}

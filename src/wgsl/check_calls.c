#include "wgsl/checker.h"

const char *describe_call(Checker *c, const WgslExpr *call, const char *name) {
    enum { MOST_SHOWN = 16 };
    Buffer text = {.arena = c->arena};
    buffer_format(&text, "%s(", name);
    for (uint32_t i = 0; i < MIN(call->arg_count, MOST_SHOWN); i++)
        buffer_format(&text, i ? ", %s" : "%s", TYPE_NAME(call->args[i]->type));
    buffer_text(&text, call->arg_count > MOST_SHOWN ? ", ...)" : ")");
    return buffer_to_str(&text).data;
}

/* ---- The module's own functions ---- */

/* A pointer to a buffer may stand for one to a smaller buffer, or to a runtime-sized one. */
static bool is_narrower_buffer(const WgslType *from, const WgslType *to) {
    if (from->kind != WGSL_TYPE_POINTER || to->kind != WGSL_TYPE_POINTER) return false;
    if (from->space != to->space || from->access != to->access) return false;
    if (from->element->kind != WGSL_TYPE_BUFFER || to->element->kind != WGSL_TYPE_BUFFER) return false;
    return to->element->flags & WGSL_IS_RUNTIME_SIZED ||
           (to->element->count && to->element->count < from->element->count);
}

static bool pass_argument(Checker *c, WgslExpr *arg, const WgslDecl *parameter) {
    if (is_convertible(c, arg->type, parameter->type)) return convert(c, arg, parameter->type);
    if (is_narrower_buffer(arg->type, parameter->type)) return true;
    if (parameter->type == WGSL_ERROR) return false;
    convert_or_refuse(c, arg, parameter->type,
                      str_format(c->arena, "the argument for '%.*s'", STR_ARG(parameter->name)).data);
    diag_note(c->job, parameter->span, "the parameter is declared here");
    return false;
}

static void note_pointer_arguments(Checker *c, const WgslExpr *call) {
    FunctionFacts *facts = c->function->facts;
    bool has_pointer = false;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        const WgslExpr *arg = call->args[i];
        if (arg->type->kind != WGSL_TYPE_POINTER) continue;
        has_pointer = true;
        if (arg->type->space == WGSL_SPACE_FUNCTION && c->loop_depth)
            VEC_PUSH(c->arena, &facts->writes, (Access){root_of(arg), arg->span.start});
    }
    if (has_pointer) VEC_PUSH(c->arena, &facts->pointer_calls, call);
}

static bool check_function_call(Checker *c, WgslExpr *call, WgslDecl *decl) {
    const WgslFunction *callee = decl->function;
    Str name = decl->name;
    if (!c->function) return refuse_at(c, call->span, "'%.*s' can be called only inside a function", STR_ARG(name));
    if (callee->entry_point)
        return refuse_at(c, call->span, "'%.*s' is an entry point, so it cannot be called", STR_ARG(name));
    note_use(c, decl);
    if (call->arg_count != callee->parameter_count) {
        refuse_at(c, call->span, "'%.*s' takes %u argument%s, not %u", STR_ARG(name), callee->parameter_count,
                  callee->parameter_count == 1 ? "" : "s", call->arg_count);
        diag_note(c->job, decl->span, "it is declared here");
        return false;
    }
    bool is_valid = callee->result != WGSL_ERROR;
    for (uint32_t i = 0; i < call->arg_count; i++) is_valid &= pass_argument(c, call->args[i], &callee->parameters[i]);
    if (!is_valid) return false;
    call->kind = WGSL_EXPR_CALL;
    call->function = callee;
    call->type = callee->result;
    call->time = WGSL_RUN_TIME;
    callee->facts->is_called_conditionally |= c->is_conditional;
    if (c->has_pointer_parameters) note_pointer_arguments(c, call);
    return true;
}

/* ---- Built-in functions ---- */

static void note_collective(Checker *c, WgslExpr *call, WgslSeverity severity) {
    call->severity = (uint8_t)severity;
    if (severity == WGSL_SEVERITY_OFF || !c->function) return;
    c->function->facts->is_collective = true;
    c->has_conditional_collective |= c->is_conditional || needs_uniform_last_argument(call->op);
}

static bool check_subgroup_call(Checker *c, WgslExpr *call, Str name) {
    require_extension(c, WGSL_ENABLE_SUBGROUPS, call->span, "this function");
    restrict_to_stages(c, ~STAGE_BIT(WGSL_VERTEX), call->span, name);
    note_collective(c, call, c->severities[WGSL_RULE_SUBGROUP]);
    c->has_subgroup_calls = true;
    bool needs_constant_id =
        call->op == WGSL_FN_quadBroadcast || (call->op == WGSL_FN_subgroupBroadcast && !c->is_wgpu);
    return !needs_constant_id || require_time(c, call->args[1], WGSL_CONST_TIME, "the id");
}

static bool apply_family_rules(Checker *c, WgslExpr *call, Str name) {
    switch (family_of(call->op)) {
    case WGSL_FAMILY_DERIVATIVE:
        restrict_to_stages(c, STAGE_BIT(WGSL_FRAGMENT), call->span, name);
        note_collective(c, call, c->severities[WGSL_RULE_DERIVATIVE]);
        return true;
    case WGSL_FAMILY_SUBGROUP: return check_subgroup_call(c, call, name);
    case WGSL_FAMILY_BARRIER:
        restrict_to_stages(c, WORKGROUP_STAGES, call->span, name);
        note_collective(c, call, WGSL_SEVERITY_ERROR);
        if (call->arg_count) note_access(c, call->args[0], WGSL_READ);
        return true;
    case WGSL_FAMILY_ATOMIC:
        if (call->op != WGSL_FN_atomicLoad && call->args[0]->type->access == WGSL_READ)
            return refuse_at(c, call->args[0]->span, "this atomic is in a read-only buffer");
        if (!c->is_wgpu) restrict_to_stages(c, ~STAGE_BIT(WGSL_VERTEX), call->span, name);
        note_access(c, call->args[0],
                    call->op == WGSL_FN_atomicLoad    ? WGSL_READ
                    : call->op == WGSL_FN_atomicStore ? WGSL_WRITE
                                                      : WGSL_READ_WRITE);
        return true;
    default:
        if (call->op == WGSL_FN_subgroupBarrier) restrict_to_stages(c, WORKGROUP_STAGES, call->span, name);
        return true;
    }
}

/* wgpu leaves functions on bits to run time, where they have a result for any argument: this is how its users write
 * infinity. */
static bool has_only_run_time_result(Checker *c, const WgslExpr *call) {
    if (!c->is_wgpu || !c->function || c->evaluator.is_quiet || call->time != WGSL_CONST_TIME) return false;
    if (!wgsl_is_bit_builtin(call->op) && call->op != WGSL_FN_quantizeToF16) return false;
    Evaluator trial = {.job = c->job, .is_wgpu = true, .is_quiet = true};
    wgsl_evaluate(&trial, call);
    return trial.failed;
}

static bool check_builtin_call(Checker *c, WgslExpr *call, const WgslExpr *name) {
    call->kind = WGSL_EXPR_BUILTIN;
    call->op = name->symbol->word->index;
    call->operands = 0;
    if (family_of(call->op) != WGSL_FAMILY_CONST) call->time = WGSL_RUN_TIME;
    if (!resolve_overload(c, call, name) || !apply_family_rules(c, call, name->symbol->name)) return false;
    if (has_only_run_time_result(c, call)) call->time = WGSL_RUN_TIME;
    bool has_known_argument = call->type->kind == WGSL_TYPE_POINTER;
    for (uint32_t i = 0; i < call->arg_count; i++) has_known_argument |= call->args[i]->time != WGSL_RUN_TIME;
    return !has_known_argument || finish_expression(c, call, true);
}

bool check_call(Checker *c, WgslExpr *call) {
    WgslExpr *name = call->callee;
    look_past_locals(c, name);
    WgslDecl *decl = name->symbol->decl;
    bool is_function = decl ? decl->kind == WGSL_DECL_FUNCTION : name->symbol->word->kind == WGSL_WORD_FUNCTION;
    bool is_valid = is_function || names_type(name);
    if (!is_valid) refuse_name(c, name, WANT_CALLABLE);
    for (uint32_t i = 0; i < call->arg_count; i++) {
        is_valid &= check_value(c, call->args[i]);
        call->time = MAX(call->time, call->args[i]->time);
    }
    if (!is_valid) return false;
    if (!is_function) return check_constructor(c, call, name);
    return decl ? require_no_template(c, name) && check_function_call(c, call, decl)
                : check_builtin_call(c, call, name);
}

/* WGSL's alias analysis: a call must not reach one variable by two routes if it writes by either.
 *
 * A module variable can break the rule only if some call is given a pointer into it, and a function that such a call
 * reaches names it. For these "exposed" ones each of those functions has two bits, the WgslAccess that it and its
 * callees make by name. */
#include "wgsl/checker.h"

static uint32_t number_exposed_variables(const Checker *c, const bool *is_reached) {
    bool *is_named = NEW_ARRAY(c->arena, bool, c->module->global_count);
    VEC_EACH (WgslFunction *, function, &c->functions) {
        if (!is_reached[(*function)->index]) continue;
        VEC_EACH (WgslDecl *, used, &(*function)->decl->global->uses) is_named[(*used)->global->id] = true;
    }
    uint32_t count = 0;
    VEC_EACH (WgslFunction *, function, &c->functions) {
        VEC_EACH (const WgslExpr *, call, &(*function)->facts->pointer_calls) {
            for (uint32_t i = 0; i < (*call)->arg_count; i++) {
                if ((*call)->args[i]->type->kind != WGSL_TYPE_POINTER) continue;
                const WgslDecl *root = root_of((*call)->args[i]);
                if (root->is_global && is_named[root->global->id] && !root->global->exposed_index)
                    root->global->exposed_index = ++count;
            }
        }
    }
    return count;
}

static WgslAccess access_by_name(const WgslFunction *function, const WgslDecl *var) {
    uint32_t bit = 2 * (var->global->exposed_index - 1);
    return function->facts->exposed_accesses[bit / 64] >> bit % 64 & WGSL_READ_WRITE;
}

static void add_access(const WgslFunction *function, const WgslDecl *var, WgslAccess access) {
    if (!var->global->exposed_index || !function->facts->exposed_accesses) return;
    uint32_t bit = 2 * (var->global->exposed_index - 1);
    function->facts->exposed_accesses[bit / 64] |= (uint64_t)access << bit % 64;
}

static bool conflict(WgslAccess a, WgslAccess b) { return a && b && (a | b) & WGSL_WRITE; }

static void check_against_earlier(Checker *c, const WgslExpr *call, WgslDecl *const *roots, uint32_t index) {
    const WgslDecl *parameters = call->function->parameters;
    for (uint32_t i = 0; i < index; i++) {
        if (roots[i] != roots[index] || !conflict(parameters[i].pointee_access, parameters[index].pointee_access))
            continue;
        refuse_at(c, call->args[index]->span, "two arguments point into '%.*s', and '%.*s' writes through one of them",
                  STR_ARG(roots[i]->name), STR_ARG(call->function->decl->name));
        diag_note(c->job, call->args[i]->span, "this is the other");
        return;
    }
}

static void check_pointer_call(Checker *c, const WgslFunction *caller, const WgslExpr *call) {
    WgslDecl *roots[WGSL_MAX_PARAMETERS];
    for (uint32_t i = 0; i < call->arg_count; i++) {
        WgslDecl *root = roots[i] = call->args[i]->type->kind == WGSL_TYPE_POINTER ? root_of(call->args[i]) : NULL;
        if (!root) continue;
        check_against_earlier(c, call, roots, i);
        WgslAccess by_pointer = call->function->parameters[i].pointee_access;
        root->pointee_access |= by_pointer;
        if (!root->is_global || !root->global->exposed_index) continue;
        add_access(caller, root, by_pointer);
        WgslAccess by_name = access_by_name(call->function, root);
        if (conflict(by_pointer, by_name))
            refuse_at(c, call->args[i]->span, "'%.*s' %s '%.*s' through this pointer, and also %s it by name",
                      STR_ARG(call->function->decl->name), by_pointer & WGSL_WRITE ? "writes" : "reads",
                      STR_ARG(root->name), by_name & WGSL_WRITE ? "writes" : "reads");
    }
}

static void gather_accesses(Checker *c, const WgslFunction *function, uint32_t word_count) {
    uint64_t *words = function->facts->exposed_accesses = NEW_ARRAY(c->arena, uint64_t, word_count);
    VEC_EACH (Access, access, &function->facts->accesses) add_access(function, access->variable, access->how);
    VEC_EACH (WgslDecl *, used, &function->decl->global->uses)
        for (uint32_t i = 0; (*used)->kind == WGSL_DECL_FUNCTION && i < word_count; i++)
            words[i] |= (*used)->function->facts->exposed_accesses[i];
}

static bool takes_global_pointer(const WgslFunction *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const WgslType *type = function->parameters[i].type;
        if (type->kind == WGSL_TYPE_POINTER && type->space != WGSL_SPACE_FUNCTION) return true;
    }
    return false;
}

void check_aliasing(Checker *c) {
    const bool *needs_accesses = choose_with_callees(c, takes_global_pointer);
    uint32_t word_count = (2 * number_exposed_variables(c, needs_accesses) + 63) / 64;
    VEC_EACH (WgslFunction *, function, &c->functions) {
        if (word_count && needs_accesses[(*function)->index]) gather_accesses(c, *function, word_count);
        VEC_EACH (const WgslExpr *, call, &(*function)->facts->pointer_calls) check_pointer_call(c, *function, *call);
    }
}

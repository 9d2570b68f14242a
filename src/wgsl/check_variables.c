/* var, let, const, override and const_assert. */
#include "wgsl/checker.h"

WgslAccess resolve_access(Checker *c, WgslSpace space, const WgslExpr *name_or_null) {
    bool is_read_only = space == WGSL_SPACE_UNIFORM || space == WGSL_SPACE_STORAGE || space == WGSL_SPACE_IMMEDIATE ||
                        space == WGSL_SPACE_HANDLE;
    if (!name_or_null) return is_read_only ? WGSL_READ : WGSL_READ_WRITE;
    int access = resolve_enumerant(c, name_or_null, WGSL_WORD_ACCESS);
    if (access < 0) return 0;
    if (space != WGSL_SPACE_STORAGE)
        refuse_at(c, name_or_null->span, "only the storage address space takes an access mode");
    else if (access == WGSL_WRITE)
        refuse_at(c, name_or_null->span, "a storage buffer is 'read' or 'read_write', never 'write'");
    else
        return access;
    return 0;
}

/* Says which part of `type` keeps `has_flag` from being as wanted. */
static void point_at_culprit(Checker *c, const WgslType *type, uint32_t flag, bool is_wanted) {
    const WgslMember *culprit = NULL;
    while (type->kind == WGSL_TYPE_ARRAY || type->kind == WGSL_TYPE_STRUCT) {
        const WgslMember *member = type->kind == WGSL_TYPE_STRUCT ? type->structure->members : NULL;
        while (member && !!(member->type->flags & flag) == is_wanted) member++;
        const WgslType *part = member ? member->type : type->element;
        if (!!(part->flags & flag) == is_wanted) break;
        if (member) culprit = member;
        type = part;
    }
    if (type->scalar == WGSL_BOOL && flag == WGSL_IS_HOST_SHAREABLE)
        diag_help(c->job, "a bool has no layout that the host could know; use u32");
    if (culprit)
        diag_note(c->job, culprit->span, "because of '%.*s', which is %s", STR_ARG(culprit->name),
                  TYPE_NAME(culprit->type));
}

typedef struct {
    uint16_t flag;
    bool is_wanted;
    uint8_t spaces;
    char fault[44];
} StoreRule;

#define IN(space) (1 << WGSL_SPACE_##space)
static const StoreRule store_rules[] = {
    {WGSL_IS_HOST_SHAREABLE, true, IN(UNIFORM) | IN(STORAGE) | IN(IMMEDIATE), "it is not host-shareable"},
    {WGSL_IS_RUNTIME_SIZED, false, (uint8_t)~IN(STORAGE), "only storage can be runtime-sized"},
    {WGSL_IS_OVERRIDE_SIZED, false, (uint8_t)~IN(WORKGROUP), "only workgroup memory can be override-sized"},
    {WGSL_HAS_ATOMIC, false, IN(FUNCTION) | IN(PRIVATE) | IN(UNIFORM) | IN(IMMEDIATE),
     "atomics need storage or workgroup memory"},
    {WGSL_HAS_ARRAY, false, IN(IMMEDIATE), "immediate data cannot hold arrays"},
};

static bool can_be_stored(WgslSpace space, const WgslType *type) {
    if (type->kind == WGSL_TYPE_BUFFER) return (IN(UNIFORM) | IN(STORAGE) | IN(WORKGROUP)) >> space & 1;
    return type->flags & WGSL_IS_PLAIN || (type->kind == WGSL_TYPE_RAY_QUERY && space == WGSL_SPACE_FUNCTION);
}

bool check_store_type(Checker *c, Span span, WgslSpace space, WgslAccess access, const WgslType *type) {
    if (type->kind == WGSL_TYPE_BINDING_ARRAY && (space == WGSL_SPACE_UNIFORM || space == WGSL_SPACE_STORAGE))
        type = type->element;
    if (!can_be_stored(space, type)) {
        refuse_at(c, span, "%s cannot be in the %s address space", TYPE_NAME(type), wgsl_space_name(space));
        if (type->flags & WGSL_IS_HANDLE) diag_help(c->job, "declare it outside functions, with no address space");
        return false;
    }
    for (const StoreRule *rule = store_rules; rule < store_rules + COUNT(store_rules); rule++) {
        if (!(rule->spaces >> space & 1) || !!(type->flags & rule->flag) == rule->is_wanted) continue;
        if (rule->flag == WGSL_HAS_ARRAY && c->is_wgpu) continue;
        refuse_at(c, span, "%s cannot be in the %s address space: %s", TYPE_NAME(type), wgsl_space_name(space),
                  rule->fault);
        point_at_culprit(c, type, rule->flag, rule->is_wanted);
        return false;
    }
    if (!(type->flags & WGSL_HAS_ATOMIC) || access == WGSL_READ_WRITE || c->is_wgpu) return true;
    return refuse_at(c, span, "a storage buffer that holds atomics must be 'read_write'");
}

static bool is_handle(const WgslType *type) {
    return (type->kind == WGSL_TYPE_BINDING_ARRAY ? type->element : type)->flags & WGSL_IS_HANDLE;
}

static bool resolve_space(Checker *c, WgslDecl *var) {
    const WgslExpr *list = var->qualifiers;
    int space = list             ? resolve_enumerant(c, list->args[0], WGSL_WORD_SPACE)
                : var->is_global ? WGSL_SPACE_HANDLE
                                 : WGSL_SPACE_FUNCTION;
    if (space < 0) return false;
    if (list && list->arg_count > 2)
        return refuse_at(c, list->span, "'var' takes an address space and an access mode, and no more");
    if (list && (space == WGSL_SPACE_FUNCTION) == var->is_global)
        return refuse_at(c, list->args[0]->span, "a variable in the %s address space must be declared %s",
                         wgsl_space_name(space), var->is_global ? "inside a function" : "outside functions");
    var->space = (uint8_t)space;
    var->access = (uint8_t)resolve_access(c, space, list && list->arg_count == 2 ? list->args[1] : NULL);
    return var->access;
}

static void check_binding(Checker *c, WgslDecl *var) {
    WgslAttribute *group = wgsl_find_attribute(var->attributes, WGSL_AT_GROUP),
                  *binding = wgsl_find_attribute(var->attributes, WGSL_AT_BINDING);
    const WgslAttribute *coherent = wgsl_find_attribute(var->attributes, WGSL_AT_COHERENT);
    var->is_coherent = coherent;
    if (coherent && var->space != WGSL_SPACE_STORAGE) {
        refuse_at(c, coherent->span, "only a storage buffer can be @coherent");
        return;
    }
    if (!wgsl_is_resource(var)) {
        if (var->attributes)
            refuse_at(c, var->attributes->span, "only a buffer, texture or sampler has a group and binding");
        return;
    }
    if (!group || !binding) {
        refuse_at(c, var->span, "'%.*s' is a resource, so it needs %s", STR_ARG(var->name),
                  group     ? "@binding"
                  : binding ? "@group"
                            : "@group and @binding");
        return;
    }
    check_natural(c, group->args[0], 0, "a group", &var->group);
    check_natural(c, binding->args[0], 0, "a binding", &var->binding);
}

static bool check_var(Checker *c, WgslDecl *var) {
    if (!resolve_space(c, var)) return false;
    if (var->space == WGSL_SPACE_HANDLE && !is_handle(var->type)) {
        refuse_at(c, var->span, "'%.*s' needs an address space", STR_ARG(var->name));
        diag_help(c->job, "write 'var<%s>'", var->attributes ? "uniform>' or 'var<storage" : "private");
        return false;
    }
    Span type_span = var->type_name ? var->type_name->span : var->initializer->span;
    if (var->space != WGSL_SPACE_HANDLE && !check_store_type(c, type_span, var->space, var->access, var->type))
        return false;
    if (var->initializer && (var->space > WGSL_SPACE_PRIVATE || !(var->type->flags & WGSL_IS_CONSTRUCTIBLE)))
        refuse_at(c, var->initializer->span,
                  "only a function or private variable of a constructible type can have an initializer");
    else if (var->initializer && var->is_global)
        require_time(c, var->initializer, WGSL_OVERRIDE_TIME, "the initializer of a private variable");
    if (var->is_global) {
        check_binding(c, var);
        var->index = c->module->variables.count;
        VEC_PUSH(c->arena, &c->module->variables, var);
    }
    return true;
}

static void check_override_id(Checker *c, WgslDecl *decl, WgslExpr *expr) {
    uint32_t id;
    if (!check_natural(c, expr, 0, "an id", &id)) return;
    uint32_t earlier = int_map_get(&c->override_ids, id);
    if (id > UINT16_MAX) {
        refuse_at(c, expr->span, "an id must be at most 65535");
    } else if (earlier) {
        refuse_at(c, expr->span, "two overrides have the id %u", id);
        diag_note(c->job, c->module->overrides.items[earlier - 1]->span, "this is the other");
    }
    int_map_set(c->arena, &c->override_ids, id, decl->index + 1);
    decl->has_id = true;
    decl->id = (uint16_t)id;
}

static bool check_override(Checker *c, WgslDecl *decl) {
    if (decl->type->kind != WGSL_TYPE_SCALAR)
        return refuse_at(c, decl->span, "an override must be a scalar, not %s", TYPE_NAME(decl->type));
    if (decl->initializer) require_time(c, decl->initializer, WGSL_OVERRIDE_TIME, "an override's initializer");
    decl->index = c->module->overrides.count;
    VEC_PUSH(c->arena, &c->module->overrides, decl);
    if (decl->attributes) check_override_id(c, decl, decl->attributes->args[0]);
    return true;
}

static bool check_let(Checker *c, WgslDecl *decl) {
    if (decl->type->kind == WGSL_TYPE_POINTER) decl->root = root_of(decl->initializer);
    if (decl->type->flags & (WGSL_IS_CONSTRUCTIBLE | WGSL_IS_HANDLE) || decl->type->kind == WGSL_TYPE_POINTER)
        return true;
    refuse_at(c, decl->span, "a 'let' cannot hold %s", TYPE_NAME(decl->type));
    diag_help(c->job,
              decl->type->kind == WGSL_TYPE_ATOMIC ? "read it with atomicLoad" : "hold a pointer to it, made with '&'");
    return false;
}

static void check_assertion(Checker *c, WgslExpr *condition) {
    if (!check_value_of(c, condition, wgsl_scalar(WGSL_BOOL), "an assertion")) return;
    if (require_time(c, condition, WGSL_CONST_TIME, "an assertion") && !wgsl_or_zeros(condition->value)->u)
        refuse_at(c, condition->span, "this assertion is false");
}

/* A declared type outlives a wrong initializer, so that later uses are still checked. */
static bool find_type(Checker *c, WgslDecl *decl) {
    WgslExpr *initializer = decl->initializer;
    if (decl->type_name) {
        decl->type = resolve_type(c, decl->type_name);
        if (!initializer || check_value_of(c, initializer, decl->type, "the initializer"))
            return decl->type != WGSL_ERROR;
        decl->initializer = NULL;
        return decl->kind != WGSL_DECL_CONST && decl->type->flags & WGSL_IS_CONSTRUCTIBLE;
    }
    if (!initializer) return refuse_at(c, decl->span, "'%.*s' needs a type or an initializer", STR_ARG(decl->name));
    c->lax_constant = c->is_wgpu && decl->kind == WGSL_DECL_CONST ? decl : NULL;
    bool is_valid = check_value(c, initializer);
    c->lax_constant = NULL;
    if (!is_valid || (decl->kind != WGSL_DECL_CONST && !concretize(c, initializer))) return false;
    decl->type = initializer->type;
    return true;
}

static bool check_by_kind(Checker *c, WgslDecl *decl) {
    switch (decl->kind) {
    case WGSL_DECL_VAR: return check_var(c, decl);
    case WGSL_DECL_LET: return check_let(c, decl);
    case WGSL_DECL_OVERRIDE: return check_override(c, decl);
    default: return require_time(c, decl->initializer, WGSL_CONST_TIME, "a constant's initializer");
    }
}

void check_value_declaration(Checker *c, WgslDecl *decl) {
    if (decl->kind == WGSL_DECL_ASSERTION)
        check_assertion(c, decl->initializer);
    else if (!find_type(c, decl) || !check_by_kind(c, decl))
        decl->type = WGSL_ERROR;
}

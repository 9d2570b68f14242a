/* Overrides, for reflection, and those that stay open so that they can be set in the finished container. What depends
 * on an open one is emitted as a run-time expression. */
#include "wgsl/emit_state.h"

typedef bool OverrideTest(Emitter *e, const WgslDecl *override);

/* Applies `test` to the overrides that an expression names, until it holds. */
static bool any_override(Emitter *e, const WgslExpr *expr, OverrideTest *test) {
    if (!expr || expr->time == WGSL_CONST_TIME) return false;
    if (++e->node_count > WGSL_MAX_INLINED_NODES) emit_fail_limit(e);
    switch (expr->kind) {
    case WGSL_EXPR_DECL: return test(e, expr->decl);
    case WGSL_EXPR_BINARY:
    case WGSL_EXPR_INDEX: return any_override(e, expr->left, test) || any_override(e, expr->right, test);
    case WGSL_EXPR_UNARY:
    case WGSL_EXPR_MEMBER:
    case WGSL_EXPR_SWIZZLE: return any_override(e, expr->base, test);
    default:
        for (uint32_t i = 0; i < expr->arg_count; i++)
            if (any_override(e, expr->args[i], test)) return true;
        return false;
    }
}

static bool may_change(Emitter *e, const WgslDecl *override) { return e->overrides[override->index].value; }

bool emit_is_open(Emitter *e, const WgslExpr *expr) { return any_override(e, expr, may_change); }

static bool mark_as_size(Emitter *e, const WgslDecl *override) {
    e->overrides[override->index].decides_size = true;
    return false;
}

static bool is_asked_open(const Emitter *e, const WgslDecl *override) {
    const dxilc_override *given = e->pipeline->given_overrides[override->index];
    return given && given->flags & DXILC_OVERRIDE_OPEN;
}

/* The initialiser, if that is where the value comes from and it names other overrides. */
static const WgslExpr *derivation(const Emitter *e, const WgslDecl *override) {
    const dxilc_override *given = e->pipeline->given_overrides[override->index];
    if (given && !(given->flags & DXILC_OVERRIDE_NO_VALUE)) return NULL;
    return override->initializer && override->initializer->time == WGSL_OVERRIDE_TIME ? override->initializer : NULL;
}

static void mark_sizes(Emitter *e) {
    const WgslPipeline *pipeline = e->pipeline;
    for (int axis = 0; axis < 3; axis++) any_override(e, pipeline->entry_point->workgroup_size[axis], mark_as_size);
    any_override(e, pipeline->entry_point->subgroup_size, mark_as_size);
    for (uint32_t i = 0; i < pipeline->variables.count; i++) {
        const WgslType *type = pipeline->variables.items[i]->type;
        if (type->flags & WGSL_IS_OVERRIDE_SIZED) any_override(e, type->count_override, mark_as_size);
    }
    for (uint32_t i = pipeline->overrides.count; i-- > 0;) {
        const WgslDecl *override = pipeline->overrides.items[i];
        if (e->overrides[override->index].decides_size) any_override(e, derivation(e, override), mark_as_size);
    }
}

static Override *record(Emitter *e, const WgslDecl *decl) {
    const Module *m = e->l->m;
    Value literal = emit_literal(e, decl->type->scalar, e->pipeline->override_values[decl->index]);
    return shader_add_override(e->l->shader, &(Override){.name = decl->name,
                                                         .has_id = decl->has_id,
                                                         .has_default = decl->initializer,
                                                         .is_signed = wgsl_is_signed_integer(decl->type->scalar),
                                                         .id = decl->id,
                                                         .type = ir_type_of(m, literal),
                                                         .bits = ir_bits(m, literal)});
}

/* One that is computed from open ones follows them, unless it is asked for by name. */
static Value changing_value(Emitter *e, const WgslDecl *decl, Override *override) {
    if (e->overrides[decl->index].decides_size) return 0;
    const WgslExpr *derived = derivation(e, decl);
    if (!is_asked_open(e, decl) && derived && emit_is_open(e, derived)) return emit_value(e, derived).at[0];
    if (!is_asked_open(e, decl) && !(e->l->options->flags & DXILC_OPEN_ALL_OVERRIDES)) return 0;
    return shader_open_override(e->l->shader, e->b, override);
}

void emit_overrides(Emitter *e) {
    const WgslPipeline *pipeline = e->pipeline;
    bool any_open = e->l->options->flags & DXILC_OPEN_ALL_OVERRIDES;
    for (uint32_t i = 0; i < pipeline->overrides.count; i++) any_open |= is_asked_open(e, pipeline->overrides.items[i]);
    if (any_open) {
        e->overrides = NEW_ARRAY(e->l->arena, OverrideState, pipeline->module->overrides.count);
        mark_sizes(e);
    }
    for (uint32_t i = 0; i < pipeline->overrides.count; i++) {
        const WgslDecl *decl = pipeline->overrides.items[i];
        Override *override = record(e, decl);
        if (any_open) e->overrides[decl->index].value = changing_value(e, decl, override);
    }
}

/* Assignment to a swizzle, the language extension swizzle_assignment. It becomes ordinary stores, so the
 * rest of the compiler never sees a swizzle as a reference. */
#include "wgsl/checker.h"

static WgslExpr *new_expr(Checker *c, WgslExpr expr) { return COPY_ARRAY(c->arena, WgslExpr, &expr, 1); }

static WgslExpr *component_of(Checker *c, WgslExpr *vector, uint32_t component) {
    return new_expr(c, (WgslExpr){.kind = WGSL_EXPR_MEMBER,
                                  .time = WGSL_RUN_TIME,
                                  .space = vector->space,
                                  .access = vector->access,
                                  .span = vector->span,
                                  .type = vector->type->element,
                                  .base = vector,
                                  .member = component});
}

static bool require_distinct_components(Checker *c, const WgslExpr *swizzle) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < swizzle->type->count; i++) seen |= 1u << swizzle->swizzle[i];
    return count_ones(seen) == swizzle->type->count ||
           refuse_at(c, swizzle->span, "a swizzle that repeats a component cannot be assigned to");
}

/* `v.zx[i]` is `v[vec2u(2, 0)[i]]`. */
static WgslExpr *look_up_component(Checker *c, const WgslExpr *swizzle, WgslExpr *index) {
    WgslScalar *components = NEW_ARRAY(c->arena, WgslScalar, swizzle->type->count);
    for (uint32_t i = 0; i < swizzle->type->count; i++) components[i].u = swizzle->swizzle[i];
    WgslExpr *table = new_expr(c, (WgslExpr){.span = swizzle->span});
    make_constant(table, wgsl_vector(WGSL_U32, swizzle->type->count), components);
    WgslExpr *lookup = new_expr(c, (WgslExpr){.kind = WGSL_EXPR_INDEX,
                                              .time = index->time,
                                              .span = index->span,
                                              .type = wgsl_scalar(WGSL_U32),
                                              .base = table,
                                              .index = index});
    finish_expression(c, lookup, false);
    return lookup;
}

void flatten_swizzles(Checker *c, WgslExpr *target) {
    if (target->kind != WGSL_EXPR_SWIZZLE && target->kind != WGSL_EXPR_MEMBER && target->kind != WGSL_EXPR_INDEX)
        return;
    WgslExpr *inner = target->base;
    if (inner->kind != WGSL_EXPR_SWIZZLE) return;
    flatten_swizzles(c, inner);
    if (!inner->base->space) return;
    target->base = inner->base;
    if (target->kind == WGSL_EXPR_SWIZZLE) {
        for (uint32_t i = 0; i < target->type->count; i++) target->swizzle[i] = inner->swizzle[target->swizzle[i]];
        return;
    }
    if (target->kind == WGSL_EXPR_MEMBER)
        target->member = inner->swizzle[target->member];
    else
        target->index = look_up_component(c, inner, target->index);
    target->space = inner->base->space;
    target->access = inner->base->access;
}

typedef struct {
    WgslStmt **link;
    Span span;
} Sequence;

static WgslStmt *append(Checker *c, Sequence *sequence, WgslStmtKind kind) {
    WgslStmt *stmt = *sequence->link = NEW(c->arena, WgslStmt);
    *stmt = (WgslStmt){.kind = (uint8_t)kind, .behaviours = WGSL_GOES_ON, .span = sequence->span};
    sequence->link = &stmt->next;
    return stmt;
}

/* Declares a `let` that holds `value`, and returns its name. */
static WgslExpr *hold(Checker *c, Sequence *sequence, WgslExpr *value, Str name) {
    WgslDecl *decl = append(c, sequence, WGSL_STMT_DECLARE)->decl = NEW(c->arena, WgslDecl);
    *decl = (WgslDecl){.kind = WGSL_DECL_LET,
                       .index = c->function->local_count++,
                       .span = value->span,
                       .name = name,
                       .type = value->type,
                       .initializer = value};
    if (value->type->kind == WGSL_TYPE_POINTER) decl->root = root_of(value);
    return new_expr(
        c, (WgslExpr){
               .kind = WGSL_EXPR_DECL, .time = WGSL_RUN_TIME, .span = value->span, .type = value->type, .decl = decl});
}

/* A reference to the same vector that does not evaluate its indices again. */
static WgslExpr *pin(Checker *c, Sequence *sequence, WgslExpr *vector) {
    const WgslType *pointer = wgsl_pointer(&c->types, vector->space, vector->type, vector->access);
    WgslExpr *address = new_expr(c, (WgslExpr){.kind = WGSL_EXPR_ADDRESS_OF,
                                               .time = WGSL_RUN_TIME,
                                               .span = vector->span,
                                               .type = pointer,
                                               .base = vector});
    WgslExpr *pinned = new_expr(c, *vector);
    pinned->kind = WGSL_EXPR_DEREFERENCE;
    pinned->base = hold(c, sequence, address, root_of(vector)->name);
    return pinned;
}

static void add_store(Checker *c, Sequence *sequence, WgslExpr *target, WgslExpr *value) {
    WgslStmt *store = append(c, sequence, WGSL_STMT_ASSIGN);
    store->target = target;
    store->value = value;
}

/* A swizzle of every component is a store to the whole vector, which matters to the uniformity analysis. */
static WgslExpr *reorder_back(Checker *c, const WgslExpr *swizzle, WgslExpr *value) {
    WgslExpr *inverse = new_expr(c, *swizzle);
    inverse->base = value;
    for (uint32_t i = 0; i < swizzle->type->count; i++) inverse->swizzle[swizzle->swizzle[i]] = (uint8_t)i;
    return inverse;
}

void split_swizzle_store(Checker *c, WgslStmt *stmt, WgslExpr *value) {
    WgslExpr *swizzle = stmt->target;
    if (!require_distinct_components(c, swizzle)) return;
    Sequence sequence = {&stmt->body, stmt->span};
    stmt->kind = WGSL_STMT_BLOCK;
    WgslExpr *vector = swizzle->base = pin(c, &sequence, swizzle->base);
    WgslExpr *held = hold(c, &sequence, value, root_of(vector)->name);
    if (swizzle->type == vector->type)
        add_store(c, &sequence, vector, reorder_back(c, swizzle, held));
    else
        for (uint32_t i = 0; i < swizzle->type->count; i++)
            add_store(c, &sequence, component_of(c, vector, swizzle->swizzle[i]), component_of(c, held, i));
}

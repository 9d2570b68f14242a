/* Assignments. The target is found first, then loaded if the assignment is compound, and then the value is computed. */
#include "wgsl/emit_state.h"

void emit_store(Emitter *e, const Place *target, const WgslExpr *source) {
    if (target->type->scalars <= MAX_LOOSE_SCALARS || !emit_is_in_memory(source)) {
        place_store(e->l, target, emit_value(e, source));
        return;
    }
    Place *from = NEW_UNINITIALISED(e->l->arena, Place, 1);
    emit_place(e, source, from);
    if (from->root == target->root && from->root->viewed)
        place_store(e->l, target, place_load(e->l, from));
    else
        place_copy(e->l, target, from);
}

static Val updated(Emitter *e, const WgslStmt *stmt, Val old) {
    Val operands[2] = {old, emit_value(e, stmt->value)};
    e->b->span = stmt->span;
    return emit_operator(e, stmt->op, old.type, operands);
}

/* For a target that picks among the components of a vector: finds the vector, and gives their numbers. */
static Val picked_components(Emitter *e, const WgslExpr *target, Place *vector) {
    Value *out;
    Val picked = val_new(e->l, data_vector(COMP_U32, target->type->count), &out);
    if (target->space) {
        emit_place(e, target, vector);
        for (uint32_t i = 0; i < picked.type->count; i++) out[i] = ir_i32(e->l->m, i);
        return picked;
    }
    emit_enter(e);
    Val all = picked_components(e, target->base, vector);
    emit_leave(e);
    if (target->kind == WGSL_EXPR_INDEX) return val_element(e->l, all, emit_value(e, target->index).at[0]);
    for (uint32_t i = 0; i < picked.type->count; i++)
        out[i] = all.at[target->kind == WGSL_EXPR_MEMBER ? target->member : target->swizzle[i]];
    return picked;
}

static void assign_components(Emitter *e, const WgslStmt *stmt) {
    Lower *l = e->l;
    Place *components = NEW_UNINITIALISED(l->arena, Place, 4), vector;
    Val picked = picked_components(e, stmt->target, &vector);
    Value *scalars;
    Val value = val_new(l, emit_type(e, stmt->target->type), &scalars);
    for (uint32_t i = 0; i < picked.type->count; i++) {
        components[i] = vector;
        place_element(l, &components[i], picked.at[i]);
        if (stmt->kind == WGSL_STMT_UPDATE) scalars[i] = place_load_scalar(l, &components[i]);
    }
    value = stmt->kind == WGSL_STMT_UPDATE ? updated(e, stmt, value) : emit_value(e, stmt->value);
    for (uint32_t i = 0; i < picked.type->count; i++)
        place_store(l, &components[i], (Val){components[i].type, &value.at[i], NULL});
}

void emit_assignment(Emitter *e, const WgslStmt *stmt) {
    if (!stmt->target->space) {
        assign_components(e, stmt);
        return;
    }
    Place target;
    emit_place(e, stmt->target, &target);
    if (stmt->kind == WGSL_STMT_UPDATE)
        place_store(e->l, &target, updated(e, stmt, place_load(e->l, &target)));
    else
        emit_store(e, &target, stmt->value);
}

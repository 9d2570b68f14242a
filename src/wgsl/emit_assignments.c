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

void emit_assignment(Emitter *e, const WgslStmt *stmt) {
    Place target;
    emit_place(e, stmt->target, &target);
    if (stmt->kind == WGSL_STMT_UPDATE)
        place_store(e->l, &target, updated(e, stmt, place_load(e->l, &target)));
    else
        emit_store(e, &target, stmt->value);
}

/* Statements, and calls of the module's functions. */
#include "wgsl/emit_state.h"

#define NO_LOOP UINT32_MAX /* in place of a count of subgroup operations */

static void emit_statement(Emitter *e, const WgslStmt *stmt);

static void emit_block(Emitter *e, const WgslStmt *block) {
    for (const WgslStmt *stmt = block->body; stmt && ir_reachable(e->b); stmt = stmt->next) emit_statement(e, stmt);
}

static Value emit_condition(Emitter *e, const WgslStmt *stmt) { return emit_value(e, stmt->condition).at[0]; }

static bool is_plain_value(const WgslType *type) { return type->flags & WGSL_IS_CONSTRUCTIBLE; }

static void emit_declaration(Emitter *e, const WgslStmt *stmt) {
    const WgslDecl *decl = stmt->decl;
    Operand *local = &e->frame->locals[decl->index];
    if (decl->kind == WGSL_DECL_VAR) {
        emit_variable(e, decl, local);
        return;
    }
    emit_operand(e, decl->initializer, local);
    if (decl->type->flags & WGSL_HAS_ARRAY && is_plain_value(decl->type)) local->value = val_keep(e->l, local->value);
}

static void emit_evaluation(Emitter *e, const WgslStmt *stmt) {
    Operand unused;
    if (stmt->value->time != WGSL_RUN_TIME) return;
    if (is_plain_value(stmt->value->type) && emit_is_in_memory(stmt->value))
        emit_place(e, stmt->value, &unused.place); /* only the indices can have effects */
    else
        emit_operand(e, stmt->value, &unused);
}

static void emit_discard_if(Emitter *e, Value condition) {
    if (!ir_is_bits(e->l->m, condition, 0)) IR_DX(e->b, DX_Discard, TY_VOID, condition);
}

/* The invocation becomes a helper and goes on, as WGSL wants. */
static void emit_discard(Emitter *e, const WgslStmt *stmt) {
    (void)stmt;
    emit_discard_if(e, ir_bool(e->l->m, true));
}

static bool only_discards(const WgslStmt *stmt) {
    const WgslStmt *first = stmt->body->body;
    return !stmt->otherwise && first && first->kind == WGSL_STMT_DISCARD && !first->next;
}

static void emit_if(Emitter *e, const WgslStmt *stmt) {
    Builder *b = e->b;
    if (only_discards(stmt)) {
        emit_discard_if(e, emit_condition(e, stmt));
        return;
    }
    BlockId after = ir_new_block(b);
    for (; stmt && stmt->kind == WGSL_STMT_IF && ir_reachable(b); stmt = stmt->otherwise) {
        Value condition = emit_condition(e, stmt);
        BlockId body = stmt->body->body ? ir_new_block(b) : after;
        BlockId otherwise = stmt->otherwise ? ir_new_block(b) : after;
        ir_branch(b, condition, body, otherwise);
        if (body != after && ir_start_block(b, body)) emit_block(e, stmt->body);
        ir_jump(b, after);
        if (stmt->otherwise) ir_start_block(b, otherwise);
    }
    if (stmt && stmt->kind == WGSL_STMT_BLOCK) emit_block(e, stmt);
    ir_start_block(b, after);
}

/* Ends the block with the switch, and returns the block of each clause. */
static const BlockId *emit_dispatch(Emitter *e, const WgslStmt *stmt, Value selector) {
    Arena *arena = e->l->arena;
    U32Vec clauses = {0}, cases = {0}, targets = {0};
    BlockId otherwise = 0;
    for (const WgslStmt *clause = stmt->body; clause; clause = clause->next) {
        BlockId block = ir_new_block(e->b);
        VEC_PUSH(arena, &clauses, block);
        if (clause->is_default) otherwise = block;
        for (uint32_t i = 0; i < clause->selector_count; i++) {
            Value literal = emit_value(e, clause->selectors[i]).at[0];
            VEC_PUSH(arena, &cases, literal);
            VEC_PUSH(arena, &targets, block);
        }
    }
    ir_switch(e->b, selector, otherwise, cases.items, targets.items, cases.count);
    return clauses.items;
}

static void emit_switch(Emitter *e, const WgslStmt *stmt) {
    Frame *frame = e->frame;
    BlockId outer_target = frame->break_target;
    uint32_t outer_waves = frame->waves_before_break;
    const BlockId *blocks = emit_dispatch(e, stmt, emit_condition(e, stmt));
    frame->break_target = ir_new_block(e->b);
    frame->waves_before_break = NO_LOOP;
    for (const WgslStmt *clause = stmt->body; clause; clause = clause->next) {
        if (ir_start_block(e->b, *blocks++)) emit_block(e, clause->body);
        ir_jump(e->b, frame->break_target);
    }
    ir_start_block(e->b, frame->break_target);
    frame->break_target = outer_target;
    frame->waves_before_break = outer_waves;
}

static void leave_loop_when(Emitter *e, Value condition, bool truth) {
    BlockId stay = ir_new_block(e->b), leave = e->frame->break_target;
    ir_branch(e->b, condition, truth ? leave : stay, truth ? stay : leave);
    ir_start_block(e->b, stay);
}

static void emit_loop_body(Emitter *e, const WgslStmt *stmt) {
    Builder *b = e->b;
    BlockId header = ir_begin_loop(b);
    /* DXIL wants every path of a task shader to reach its dispatch. */
    if (emit_guards(e, DXILC_NO_LOOP_BOUNDING) || e->pipeline->entry_point->stage == WGSL_TASK)
        leave_loop_when(e, ir_loop_expired(b), true);
    if (stmt->condition) leave_loop_when(e, emit_condition(e, stmt), false);
    emit_block(e, stmt->body);
    if (ir_start_block(b, e->frame->continue_target) && stmt->continuing) emit_block(e, stmt->continuing);
    ir_jump(b, header);
    ir_end_loop(b);
}

static void emit_loop(Emitter *e, const WgslStmt *stmt) {
    Frame *frame = e->frame;
    BlockId outer_break = frame->break_target, outer_continue = frame->continue_target;
    uint32_t outer_break_waves = frame->waves_before_break, outer_return_waves = frame->waves_before_return;
    frame->break_target = ir_new_block(e->b);
    frame->continue_target = ir_new_block(e->b);
    frame->waves_before_break = e->wave_count;
    frame->waves_before_return = MIN(outer_return_waves, e->wave_count);
    e->loop_depth++;
    emit_loop_body(e, stmt);
    e->loop_depth--;
    ir_start_block(e->b, frame->break_target);
    frame->break_target = outer_break;
    frame->continue_target = outer_continue;
    frame->waves_before_break = outer_break_waves;
    frame->waves_before_return = outer_return_waves;
}

/* A block that only leaves a loop lies outside it, and runs once the lanes have met again. If the loop has subgroup
 * operations, the jump therefore hangs on a condition that no compiler can see through. */
static void jump_out(Emitter *e, BlockId target, uint32_t waves_before) {
    if (waves_before >= e->wave_count) {
        ir_jump(e->b, target);
        return;
    }
    BlockId never = ir_new_block(e->b);
    ir_branch(e->b, ir_opaque_true(e->b), target, never);
    ir_start_block(e->b, never);
}

static void emit_break(Emitter *e, const WgslStmt *stmt) {
    if (stmt->kind == WGSL_STMT_BREAK_IF)
        leave_loop_when(e, emit_condition(e, stmt), true);
    else if (stmt->kind == WGSL_STMT_CONTINUE)
        ir_jump(e->b, e->frame->continue_target);
    else
        jump_out(e, e->frame->break_target, e->frame->waves_before_break);
}

static Place *result_variable(Emitter *e) {
    Frame *frame = e->frame;
    if (!frame->result) {
        frame->result = NEW_UNINITIALISED(e->l->arena, Place, 1);
        *frame->result = place_variable(e->l, emit_type(e, frame->function->result));
    }
    return frame->result;
}

static void emit_return(Emitter *e, const WgslStmt *stmt) {
    Frame *frame = e->frame;
    if (stmt->value) emit_store(e, result_variable(e), stmt->value);
    if (!frame->exit) frame->exit = ir_new_block(e->b);
    jump_out(e, frame->exit, frame->waves_before_return);
}

static void emit_statement(Emitter *e, const WgslStmt *stmt) {
    static void (*const emitters[WGSL_STMT_NOTHING + 1])(Emitter *, const WgslStmt *) = {
        [WGSL_STMT_BLOCK] = emit_block,         [WGSL_STMT_DECLARE] = emit_declaration,
        [WGSL_STMT_ASSIGN] = emit_assignment,   [WGSL_STMT_UPDATE] = emit_assignment,
        [WGSL_STMT_EVALUATE] = emit_evaluation, [WGSL_STMT_IF] = emit_if,
        [WGSL_STMT_SWITCH] = emit_switch,       [WGSL_STMT_LOOP] = emit_loop,
        [WGSL_STMT_BREAK_IF] = emit_break,      [WGSL_STMT_BREAK] = emit_break,
        [WGSL_STMT_CONTINUE] = emit_break,      [WGSL_STMT_RETURN] = emit_return,
        [WGSL_STMT_DISCARD] = emit_discard,
    };
    e->b->span = stmt->span;
    emit_enter(e);
    if (emitters[stmt->kind]) emitters[stmt->kind](e, stmt);
    emit_leave(e);
}

/* A pointer to a buffer may narrow as it is passed. */
static void bind_parameter(Emitter *e, const WgslType *type, Operand *parameter) {
    if (type->kind == WGSL_TYPE_POINTER && type->element->kind == WGSL_TYPE_BUFFER &&
        !(type->element->flags & WGSL_IS_RUNTIME_SIZED))
        place_limit(e->l, &parameter->place, wgsl_count(e->pipeline, type->element));
    else if (type->flags & WGSL_HAS_ARRAY && is_plain_value(type))
        parameter->value = val_keep(e->l, parameter->value);
}

static Operand *bind_parameters(Emitter *e, const WgslFunction *function, const Operand *args) {
    Operand **locals = &e->locals[function->index];
    if (!*locals) *locals = NEW_UNINITIALISED(e->l->arena, Operand, function->local_count);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        (*locals)[i] = args[i];
        bind_parameter(e, function->parameters[i].type, &(*locals)[i]);
    }
    return *locals;
}

static Val collect_result(Emitter *e) {
    const WgslType *type = e->frame->function->result;
    if (e->frame->exit) ir_start_block(e->b, e->frame->exit);
    if (!type || type->kind == WGSL_TYPE_VOID) return (Val){0};
    Place *result = result_variable(e);
    result->root->frozen = true;
    return place_load(e->l, result);
}

/* A function whose first `return` is at its top level needs no variable for its result. */
static Val emit_function_body(Emitter *e) {
    for (const WgslStmt *stmt = e->frame->function->body->body; stmt && ir_reachable(e->b); stmt = stmt->next) {
        if (stmt->kind == WGSL_STMT_RETURN && !e->frame->exit)
            return stmt->value ? emit_value(e, stmt->value) : (Val){0};
        emit_statement(e, stmt);
    }
    return collect_result(e);
}

Val emit_call(Emitter *e, const WgslFunction *function, const Operand *args) {
    Frame *caller = e->frame;
    Frame frame = {function, bind_parameters(e, function, args), .waves_before_return = NO_LOOP};
    e->frame = &frame;
    emit_enter(e);
    Val result = emit_function_body(e);
    emit_leave(e);
    e->frame = caller;
    return result;
}

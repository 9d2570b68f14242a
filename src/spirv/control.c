/* Functions, blocks and branches. Every call is inlined, by lowering the callee again. */
#include "spirv/meeting.h"

typedef struct {
    uint32_t block, tied_block;
    uint32_t waves_before, waves_before_block; /* Translator.wave_operations at its start, and after its last block */
    BlockId header;
    BlockId latch; /* where several branches back join, since drivers expect only one; or 0 */
} OpenLoop;

typedef struct Call {
    struct Call *caller;
    const SpirvFunction *function;
    uint32_t depth, number;
    BlockId *labels; /* by position; 0 until something branches there */
    VEC(OpenLoop) loops;
    BlockId after; /* 0 until a return has to branch */
    Meeting meeting;
    Item result; /* of a function whose only return is its last instruction */
} Call;

static const SpirvBlock *block_at(const Translator *t, uint32_t block) { return &t->module->blocks.items[block]; }

static BlockId label_of(Translator *t, uint32_t id) {
    BlockId *label = &t->call->labels[block_at(t, t->module->defs[id].block)->position];
    return *label ? *label : (*label = ir_new_block(t->b));
}

static Meeting *phi_meeting(Translator *t, uint32_t at) {
    const uint32_t *words = t->module->words + at;
    if (!t->phis) t->phis = NEW_ARRAY(t->arena, Meeting *, t->module->bound);
    Meeting **meeting = &t->phis[words[2]];
    if (*meeting && (*meeting)->call == t->call->number) return *meeting;
    const SpirvType *type = spirv_result_type_at(t, at);
    *meeting = NEW(t->arena, Meeting);
    (*meeting)->type = type;
    (*meeting)->call = t->call->number;
    return *meeting;
}

/* Writing a phi's variables on an edge that is not taken is harmless: its block has already read them. */
static void hand_values_to_phis(Translator *t) {
    const SpirvMove *moves = t->module->moves.items;
    for (uint32_t i = block_at(t, t->block)->moves; i; i = moves[i].next) {
        spirv_spend(t);
        Meeting *meeting = phi_meeting(t, moves[i].phi_at);
        spirv_arrive(t, meeting, spirv_item(t, moves[i].value));
    }
}

void spirv_op_phi(Translator *t) {
    spirv_expect(t, block_at(t, t->block)->position, "is in the first block of its function");
    Meeting *meeting = t->phis[t->in.id];
    spirv_bind(t, t->in.id, spirv_meet(t, meeting));
}

/* A block that can only leave its loop is, to a driver, after the loop, where lanes of different rounds have rejoined.
 * A branch back that is never taken keeps it inside, with the blocks that lead to it. */
static void tie_to_loop(Translator *t, OpenLoop *loop) {
    if (loop->tied_block == t->block) return;
    loop->tied_block = t->block;
    if (!loop->latch) loop->latch = t->call->labels[block_at(t, loop->block)->position] = ir_new_block(t->b);
    BlockId next = ir_new_block(t->b);
    ir_branch(t->b, ir_opaque_true(t->b), next, loop->latch);
    ir_start_block(t->b, next);
}

/* Folding, now or in the optimiser, may take away every other way on from an earlier wave operation. Only a block that
 * every round passes is safe, since the loop would go with it. `target` is 0 for a return. */
static void tie_if_leaving(Translator *t, uint32_t target) {
    if (!t->call->loops.count) return;
    OpenLoop *loop = &VEC_LAST(&t->call->loops);
    uint32_t position = target ? block_at(t, t->module->defs[target].block)->position : UINT32_MAX;
    uint32_t end = block_at(t, loop->block)->loop_end;
    if (loop->waves_before == t->wave_operations || position < end) return;
    if (!spirv_dominates(t->module, t->block, t->call->function->order[end - 1])) tie_to_loop(t, loop);
}

void spirv_op_branch(Translator *t) {
    tie_if_leaving(t, t->in.operands[0]);
    hand_values_to_phis(t);
    ir_jump(t->b, label_of(t, t->in.operands[0]));
}

void spirv_op_branch_conditional(Translator *t) {
    for (int side = 1; side <= 2; side++) tie_if_leaving(t, t->in.operands[side]);
    hand_values_to_phis(t);
    BlockId if_true = label_of(t, t->in.operands[1]), if_false = label_of(t, t->in.operands[2]);
    ir_branch(t->b, spirv_scalar(t, 0), if_true, if_false);
}

void spirv_op_switch(Translator *t) {
    TypeId type = t->in.args[0].type->scalar;
    uint32_t step = spirv_targets(t->module, t->in.at).step, count = (t->in.count - 2) / step;
    spirv_expect(t, step == (type == TY_I64 ? 3u : 2u) && 2 + count * step == t->in.count,
                 "has a case that is cut short");
    Value *cases = NEW_UNINITIALISED(t->arena, Value, count);
    BlockId *targets = NEW_UNINITIALISED(t->arena, BlockId, count);
    IntMap seen = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *words = t->in.operands + 2 + i * step;
        spirv_spend(t);
        cases[i] = ir_const(t->m, type, words[0] | (type == TY_I64 ? (uint64_t)words[1] << 32 : 0));
        targets[i] = label_of(t, words[step - 1]);
        spirv_expect(t, !int_map_get(&seen, cases[i]), "has two cases for one value");
        int_map_set(t->arena, &seen, cases[i], 1);
    }
    hand_values_to_phis(t);
    ir_switch(t->b, spirv_scalar(t, 0), label_of(t, t->in.operands[1]), cases, targets, count);
}

void spirv_op_return(Translator *t) {
    Call *call = t->call;
    bool has_value = t->in.opcode == SpvOpReturnValue;
    spirv_expect_types(t, has_value == (call->meeting.type->opcode != SpvOpTypeVoid));
    const Item *value = has_value ? spirv_item(t, t->in.operands[0]) : NULL;
    if (!call->after && !call->loops.count && block_at(t, t->block)->position == call->function->order_count - 1) {
        if (value) call->result = *value;
        spirv_expect_types(t, !value || (value->kind != ITEM_TYPE && spirv_same_type(value->type, call->meeting.type)));
        return;
    }
    tie_if_leaving(t, 0);
    if (value) spirv_arrive(t, &call->meeting, value);
    if (!call->after) call->after = ir_new_block(t->b);
    ir_jump(t->b, call->after);
}

/* DXIL has no such terminator, so the invocation ends. */
void spirv_op_unreachable(Translator *t) { ir_jump(t->b, t->exit); }

static Var demoted(Translator *t) { return t->demoted ? t->demoted : (t->demoted = ir_new_var(t->b, TY_I1)); }

/* DXIL's discard only demotes. Without the return, a loop that OpKill ends would run for ever. */
void spirv_op_discard(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_PIXEL));
    IR_DX(t->b, DX_Discard, TY_VOID, ir_bool(t->m, true));
    if (t->in.detail)
        ir_return(t->b, 0);
    else
        ir_write(t->b, demoted(t), ir_bool(t->m, true));
}

/* Before shader model 6.6, a helper is a lane that covers no sample or has been demoted. A shader that reads the inner
 * coverage may not read the coverage too. */
Value spirv_is_helper(Translator *t) {
    if (shader_reaches(t->l->shader, 0x66) || t->module->uses & USES_INNER_COVERAGE)
        return ir_dx0(t->b, DX_IsHelperLane, TY_I1);
    Value coverage = spirv_sample_mask(t);
    Value uncovered = ir_compare(t->b, ICMP_EQ, coverage, ir_i32(t->m, 0));
    return ir_or(t->b, uncovered, ir_read(t->b, demoted(t)));
}

void spirv_op_is_helper(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_PIXEL));
    spirv_give_scalar(t, spirv_is_helper(t));
}

static void leave_if(Translator *t, Value condition, BlockId target) {
    BlockId next = ir_new_block(t->b);
    ir_branch(t->b, condition, target, next);
    ir_start_block(t->b, next);
}

static void begin_loop(Translator *t) {
    const dxilc_options *options = t->l->options;
    BlockId header = t->call->labels[block_at(t, t->block)->position] = ir_begin_loop(t->b);
    VEC_PUSH(t->arena, &t->call->loops, (OpenLoop){t->block, 0, t->wave_operations, t->wave_operations, header, 0});
    t->open_loops++;
    if (t->lessons->loops_need_exits ||
        (options->flags & DXILC_CLAMP_SPIRV && !(options->unsafe & DXILC_NO_LOOP_BOUNDING)))
        leave_if(t, ir_loop_expired(t->b), t->exit);
}

static void end_loops(Translator *t, uint32_t position) {
    for (Call *call = t->call; call->loops.count; call->loops.count--, t->open_loops--) {
        const OpenLoop *loop = &VEC_LAST(&call->loops);
        if (block_at(t, loop->block)->loop_end > position) return;
        if (loop->latch && ir_start_block(t->b, loop->latch)) ir_jump(t->b, loop->header);
        ir_end_loop(t->b);
    }
}

static void keep_wave_operations_in_loop(Translator *t) {
    if (!t->call->loops.count) return;
    OpenLoop *loop = &VEC_LAST(&t->call->loops);
    if (loop->waves_before_block != t->wave_operations && !block_at(t, t->block)->goes_round) tie_to_loop(t, loop);
    loop->waves_before_block = t->wave_operations;
}

static void lower_block(Translator *t) {
    const SpirvBlock *block = block_at(t, t->block);
    if (block->loop_end) begin_loop(t);
    for (uint32_t at = block->at + spirv_length(t->module, block->at); at < block->end_at && !t->stopping;
         at += spirv_length(t->module, at)) {
        spirv_run(t, at);
        if (!ir_reachable(t->b)) return;
    }
    if (t->stopping) {
        ir_jump(t->b, t->exit);
        return;
    }
    keep_wave_operations_in_loop(t);
    spirv_run(t, block->end_at);
}

static Item lower_body(Translator *t, const SpirvFunction *function, const SpirvType *result) {
    Call call = {.caller = t->call, .function = function, .meeting = {.type = result}};
    call.depth = t->call ? t->call->depth + 1 : 0;
    call.number = t->call_count++;
    call.labels = NEW_ARRAY(t->arena, BlockId, function->order_count);
    t->call = &call;
    for (uint32_t i = 0; i < function->order_count; i++) {
        spirv_spend(t);
        t->block = function->order[i];
        if (!i || (call.labels[i] && ir_start_block(t->b, call.labels[i]))) lower_block(t);
        end_loops(t, i + 1);
    }
    t->call = call.caller;
    bool has_met = call.after && ir_start_block(t->b, call.after);
    return has_met && result->opcode != SpvOpTypeVoid ? spirv_meet(t, &call.meeting) : call.result;
}

static const SpirvFunction *function_named(const Translator *t, uint32_t id) {
    spirv_expect(t, spirv_defined_by(t->module, id) == SpvOpFunction, "does not name a function");
    return &t->module->functions.items[block_at(t, t->module->defs[id].block)->function];
}

/* A pointer argument is the place itself. */
static void pass_arguments(Translator *t, const SpirvFunction *function, uint32_t first_operand) {
    const SpirvModule *module = t->module;
    uint32_t operand = first_operand;
    for (uint32_t at = function->at; at < block_at(t, function->first_block)->at; at += spirv_length(module, at)) {
        spirv_spend(t);
        if (spirv_opcode(module, at) != SpvOpFunctionParameter) continue;
        const Item *argument = spirv_item(t, spirv_word(t, operand++));
        spirv_expect_types(t,
                           argument->kind != ITEM_TYPE && spirv_same_type(argument->type, spirv_result_type_at(t, at)));
        spirv_bind(t, module->words[at + 2], *argument);
    }
    spirv_expect(t, operand == t->in.count, "has too many operands");
}

void spirv_op_call(Translator *t) {
    const SpirvFunction *function = function_named(t, t->in.operands[0]);
    if (t->call->depth == SPIRV_MAX_NESTING) spirv_malformed(t, "nests calls more than %d deep", SPIRV_MAX_NESTING);
    for (const Call *call = t->call; call; call = call->caller)
        spirv_expect(t, call->function != function, "makes a function call itself");
    spirv_expect_types(t, spirv_same_type(t->in.type, spirv_result_type_at(t, function->at)));
    pass_arguments(t, function, 1);
    Instruction in = t->in;
    uint32_t block = t->block;
    Item result = lower_body(t, function, in.type);
    t->block = block;
    if (result.kind) spirv_bind(t, in.id, result);
}

void spirv_invoke(Translator *t) {
    t->in = (Instruction){.at = t->entry->at};
    const SpirvFunction *function = function_named(t, t->entry->function);
    const SpirvType *result = spirv_result_type_at(t, function->at);
    spirv_expect(t, result->opcode == SpvOpTypeVoid, "names a function that has a result");
    pass_arguments(t, function, 0);
    t->exit = ir_new_block(t->b);
    spirv_initialise_globals(t);
    lower_body(t, function, result);
    ir_start_block(t->b, t->exit);
    t->stopping = false;
    t->in = (Instruction){.at = t->entry->at};
    t->block = 0;
    t->b->span = spirv_span(t->module, t->entry->at);
    t->b->precise = t->modes.exact;
}

/* Walks the instructions, and turns structured control flow into blocks. Subroutines are converted at each call. */
#include "dxbc/converter.h"

enum { MAX_REPEATED_STEPS = 1 << 19, MAX_CALL_DEPTH = 256 };

static const DxbcInst *inst_at(const Converter *c, uint32_t position) { return &c->program->code.items[position]; }

/* On the current instruction's condition, which holds if it has none. */
static void branch(Converter *c, BlockId if_holds, BlockId otherwise) {
    if (c->inst->info->operands[0] != 'k') {
        ir_jump(c->b, if_holds);
        return;
    }
    bool non_zero = dxbc_tests_non_zero(c->inst);
    ir_branch(c->b, dxbc_read_scalar(c, 0), non_zero ? if_holds : otherwise, non_zero ? otherwise : if_holds);
}

static void jump_if(Converter *c, BlockId target) {
    BlockId rest = ir_new_block(c->b);
    branch(c, target, rest);
    ir_start_block(c->b, rest);
}

/* Its `again` is where the condition does not hold. */
static void begin_if(Converter *c, Exits *exits) {
    BlockId then = ir_new_block(c->b);
    exits->end = ir_new_block(c->b);
    exits->again = c->inst->next == c->inst->end ? exits->end : ir_new_block(c->b);
    branch(c, then, exits->again);
    ir_start_block(c->b, then);
}

static void begin_else(Converter *c, const Exits *exits) {
    ir_jump(c->b, exits->end);
    ir_start_block(c->b, exits->again);
}

static void begin_loop(Converter *c, Exits *exits) {
    exits->end = ir_new_block(c->b);
    exits->again = ir_new_block(c->b);
    exits->header = ir_begin_loop(c->b);
}

static void end_loop(Converter *c, const Exits *exits) {
    if (ir_start_block(c->b, exits->again)) ir_jump(c->b, exits->header);
    ir_end_loop(c->b);
    ir_start_block(c->b, exits->end);
}

/* Each part's block is kept as its `again`. Parts with no instruction between them share one. */
static void begin_switch(Converter *c, uint32_t position) {
    const DxbcInst *inst = c->inst;
    U32Vec values = {0}, targets = {0};
    BlockId otherwise = c->exits[position].end = ir_new_block(c->b), block = 0;
    for (uint32_t part = inst->next; part != inst->end; part = inst_at(c, part)->next) {
        if (!block) block = ir_new_block(c->b);
        c->exits[part].again = block;
        if (inst_at(c, part)->opcode == DXBC_DEFAULT) {
            otherwise = block;
        } else {
            VEC_PUSH(c->arena, &values, ir_i32(c->m, inst_at(c, part)->operands->index[0]));
            VEC_PUSH(c->arena, &targets, block);
        }
        if (inst_at(c, part)->next != part + 1) block = 0;
    }
    ir_switch(c->b, dxbc_read_scalar(c, 0), otherwise, values.items, targets.items, values.count);
}

static void begin_case(Converter *c, uint32_t position) {
    const DxbcInst *inst = c->inst;
    bool shares_next_block = inst->next == position + 1 && inst->next != inst_at(c, inst->owner)->end;
    if (!shares_next_block) ir_start_block(c->b, c->exits[position].again);
}

static void convert_call(Converter *c) {
    uint32_t label = c->inst->owner;
    BlockId callee = ir_new_block(c->b), end = ir_new_block(c->b);
    branch(c, callee, end);
    if (ir_start_block(c->b, callee)) {
        if (c->exits[label].end) dxbc_fail(c, "makes a recursion");
        if (c->call_depth++ == MAX_CALL_DEPTH) dxbc_fail(c, "nests calls more than 256 deep");
        c->exits[label].end = end;
        dxbc_convert_routine(c, label + 1, inst_at(c, label)->next);
        c->exits[label].end = 0;
        c->call_depth--;
    }
    ir_start_block(c->b, end);
}

static void convert_flow(Converter *c, uint32_t position) {
    const Exits *owner = &c->exits[c->inst->owner];
    switch (c->inst->opcode) {
    case DXBC_IF: begin_if(c, &c->exits[position]); break;
    case DXBC_ELSE: begin_else(c, owner); break;
    case DXBC_LOOP: begin_loop(c, &c->exits[position]); break;
    case DXBC_ENDLOOP: end_loop(c, owner); break;
    case DXBC_SWITCH: begin_switch(c, position); break;
    case DXBC_CASE:
    case DXBC_DEFAULT: begin_case(c, position); break;
    case DXBC_ENDIF:
    case DXBC_ENDSWITCH: ir_start_block(c->b, owner->end); break;
    case DXBC_BREAK:
    case DXBC_BREAKC: jump_if(c, owner->end); break;
    case DXBC_CONTINUE:
    case DXBC_CONTINUEC: jump_if(c, owner->again); break;
    case DXBC_RET:
    case DXBC_RETC: jump_if(c, c->return_block); break;
    default: convert_call(c);
    }
}

static void convert_discard(Converter *c) {
    Value is_non_zero = dxbc_read_scalar(c, 0);
    IR_DX(c->b, DX_Discard, TY_VOID, dxbc_tests_non_zero(c->inst) ? is_non_zero : ir_not(c->b, is_non_zero));
}

static bool needs_pixel_stage(const DxbcInst *inst) {
    unsigned action = inst->info->action;
    bool calls = action == DO_DX || action == DO_SAMPLE;
    return action == DO_DISCARD || action == DO_LOD ||
           (calls && (dx_ops[inst->info->parameter].effects & DX_DERIVATIVE));
}

static void convert_operation(Converter *c) {
    if (c->program->stage != STAGE_PIXEL && needs_pixel_stage(c->inst)) dxbc_fail(c, "is only for pixel shaders");
    switch (c->inst->info->action) {
    case DO_DECLARATION:
    case DO_NOTHING: break;
    case DO_DISCARD: convert_discard(c); break;
    case DO_SYNC: dxbc_convert_sync(c); break;
    case DO_EMIT: dxbc_convert_emit(c); break;
    case DO_EVALUATE: dxbc_convert_evaluate(c); break;
    case DO_SAMPLE: dxbc_convert_sample(c); break;
    case DO_LOD: dxbc_convert_lod(c); break;
    case DO_TEXEL_LOAD: dxbc_convert_texel_load(c); break;
    case DO_TEXEL_STORE: dxbc_convert_texel_store(c); break;
    case DO_TEXTURE_SIZE: dxbc_convert_texture_size(c); break;
    case DO_BUFFER_SIZE: dxbc_convert_buffer_size(c); break;
    case DO_SAMPLE_COUNT: dxbc_convert_sample_count(c); break;
    case DO_SAMPLE_POSITION: dxbc_convert_sample_position(c); break;
    case DO_LOAD: dxbc_convert_load(c); break;
    case DO_STORE: dxbc_convert_store(c); break;
    case DO_ATOMIC:
    case DO_COMPARE_EXCHANGE: dxbc_convert_atomic(c); break;
    case DO_COUNTER: dxbc_convert_counter(c); break;
    case DO_DOT: dxbc_convert_dot(c); break;
    default: dxbc_convert_lanewise(c);
    }
}

static void begin_instruction(Converter *c, const DxbcInst *inst) {
    c->inst = inst;
    dxbc_count_step(c);
    if (c->repeated_steps > MAX_REPEATED_STEPS)
        dxbc_fail(c, "is past the limit of 524288 steps repeated by calls and phase instances");
    c->b->span = inst->span;
    c->b->precise = c->is_strict || (inst->destination_count && dxbc_precise_lanes(inst));
    c->cycle_counter = 0;
}

static bool ends_a_part(const DxbcInst *inst) {
    unsigned op = inst->opcode;
    return op == DXBC_ELSE || op == DXBC_CASE || op == DXBC_DEFAULT || op == DXBC_ENDIF || op == DXBC_ENDLOOP ||
           op == DXBC_ENDSWITCH;
}

void dxbc_convert_routine(Converter *c, uint32_t first, uint32_t end) {
    BlockId outer_return = c->return_block;
    c->return_block = ir_new_block(c->b);
    for (uint32_t position = first; position < end; position++) {
        const DxbcInst *inst = inst_at(c, position);
        begin_instruction(c, inst);
        if (!ir_reachable(c->b) && !ends_a_part(inst))
            position = MAX(position, inst->end); /* a construct that nothing reaches is skipped whole */
        else if (inst->info->action == DO_FLOW)
            convert_flow(c, position);
        else
            convert_operation(c);
    }
    ir_start_block(c->b, c->return_block);
    c->return_block = outer_return;
}

/* Nested constructs to blocks and branches. Nesting is what keeps the flow reducible, and values dominant. */
#include "api/builder/state.h"

enum { MAX_CASES = 1 << 16 };

static Construct *innermost(dxilc_builder *b) { return &VEC_LAST(&b->constructs); }

static dxilc_label open_construct(dxilc_builder *b, Construct construct) {
    uint32_t index = b->constructs.count;
    construct.first_call = b->calls.count;
    construct.scope = open_scope(b);
    construct.label_scope = open_scope(b);
    construct.loop = construct.kind == IN_LOOP || !index ? index : innermost(b)->loop;
    construct.end = ir_new_block(b->ir);
    VEC_PUSH(b->m->arena, &b->constructs, construct);
    return add_item(b, ID_LABEL, (Item){.meaning = index, .scope = construct.label_scope});
}

void begin_body(dxilc_builder *b, Function *function) {
    b->ir = ir_begin_function(b->m, function);
    b->ir->span = current_call(b);
    b->ir->precise = b->options.flags & DXILC_STRICT_MATH;
    open_construct(b, (Construct){.kind = IN_FUNCTION});
}

static uint32_t open_block(dxilc_builder *b, const Arguments *args) {
    (void)args;
    return open_construct(b, (Construct){.kind = IN_BLOCK});
}

static uint32_t open_loop(dxilc_builder *b, const Arguments *args) {
    (void)args;
    BlockId header = ir_begin_loop(b->ir);
    return open_construct(b, (Construct){.kind = IN_LOOP, .header = header, .latch = ir_new_block(b->ir)});
}

static uint32_t open_if(dxilc_builder *b, const Arguments *args) {
    Value condition = value_of(b, args->x, TY_I1, "the condition");
    BlockId then = ir_new_block(b->ir), otherwise = ir_new_block(b->ir);
    ir_branch(b->ir, condition, then, otherwise);
    ir_start_block(b->ir, then);
    return open_construct(b, (Construct){.kind = IN_IF, .otherwise = otherwise});
}

static uint32_t open_switch(dxilc_builder *b, const Arguments *args) {
    const uint32_t *numbers = args->data;
    Value selector = value_of(b, args->x, TY_I32, "the selector");
    require_list(b, numbers, args->count, MAX_CASES, "cases");
    Construct construct = {.kind = IN_SWITCH, .otherwise = ir_new_block(b->ir), .cases_left = (uint32_t)args->count};
    Value *cases = NEW_UNINITIALISED(b->m->arena, Value, args->count);
    BlockId *targets = NEW_UNINITIALISED(b->m->arena, BlockId, args->count);
    for (size_t i = 0; i < args->count; i++) {
        if (int_map_get(&construct.cases, numbers[i])) MISUSE(b, "the case %u is listed twice", numbers[i]);
        cases[i] = ir_i32(b->m, numbers[i]);
        targets[i] = ir_new_block(b->ir);
        int_map_set(b->m->arena, &construct.cases, numbers[i], targets[i]);
    }
    ir_switch(b->ir, selector, construct.otherwise, cases, targets, construct.cases_left);
    return open_construct(b, construct);
}

static void start_branch(dxilc_builder *b, Construct *construct, BlockId block) {
    b->scope_is_open.items[construct->scope] = false;
    construct->scope = open_scope(b);
    ir_start_block(b->ir, block);
}

static Construct *innermost_of_kind(dxilc_builder *b, ConstructKind kind) {
    if (innermost(b)->kind != kind)
        MISUSE(b, "the innermost construct is not %s", kind == IN_IF ? "an if" : "a switch");
    return innermost(b);
}

static uint32_t start_otherwise(dxilc_builder *b, const Arguments *args) {
    Construct *construct = innermost_of_kind(b, (ConstructKind)args->op);
    if (!construct->otherwise) MISUSE(b, "the construct has this branch already");
    if (construct->kind == IN_IF) ir_jump(b->ir, construct->end);
    start_branch(b, construct, construct->otherwise);
    return construct->otherwise = 0;
}

static uint32_t start_case(dxilc_builder *b, const Arguments *args) {
    Construct *construct = innermost_of_kind(b, IN_SWITCH);
    BlockId block = int_map_get(&construct->cases, args->x);
    if (!block) MISUSE(b, "dxilc_switch did not list the case %u", args->x);
    if (block == construct->end) MISUSE(b, "the switch has the case %u already", args->x);
    int_map_set(b->m->arena, &construct->cases, args->x, construct->end);
    construct->cases_left--;
    start_branch(b, construct, block);
    return 0;
}

static uint32_t end_construct(dxilc_builder *b, const Arguments *args) {
    (void)args;
    Construct construct = VEC_POP(&b->constructs);
    if (construct.cases_left) MISUSE(b, "%u of the switch's cases had no dxilc_case", construct.cases_left);
    b->scope_is_open.items[construct.scope] = b->scope_is_open.items[construct.label_scope] = false;
    if (construct.kind == IN_LOOP) {
        ir_start_block(b->ir, construct.latch);
        ir_jump(b->ir, construct.header);
        ir_end_loop(b->ir);
    }
    if (construct.otherwise) ir_start_block(b->ir, construct.otherwise);
    ir_start_block(b->ir, construct.end);
    if (construct.kind != IN_FUNCTION) return 0;
    ir_return(b->ir, 0);
    ir_end_function(b->ir);
    b->ir = NULL;
    return 0;
}

/* Code that can only leave a loop lies outside it for a driver, so its wave operations would run after the lanes have
 * rejoined. An edge that is never taken, back to each loop from `first_left` inwards, keeps that code inside. */
static void keep_wave_operations_in_loops(dxilc_builder *b, uint32_t first_left) {
    const Construct *constructs = b->constructs.items;
    U32Vec latches = {0}, cases = {0};
    for (uint32_t loop = innermost(b)->loop; loop && loop >= first_left; loop = constructs[loop - 1].loop) {
        if (constructs[loop].first_call > b->last_wave_call) continue;
        VEC_PUSH(b->m->arena, &latches, constructs[loop].latch);
        VEC_PUSH(b->m->arena, &cases, ir_i32(b->m, latches.count));
    }
    if (!latches.count || !ir_reachable(b->ir)) return;
    BlockId onwards = ir_new_block(b->ir);
    if (latches.count == 1)
        ir_branch(b->ir, ir_opaque_true(b->ir), onwards, latches.items[0]);
    else
        ir_switch(b->ir, ir_opaque_zero(b->ir), onwards, cases.items, latches.items, latches.count);
    ir_start_block(b->ir, onwards);
}

static uint32_t emit_break(dxilc_builder *b, const Arguments *args) {
    uint32_t index = item_of(b, args->x, ID_LABEL, "the construct").meaning;
    keep_wave_operations_in_loops(b, index);
    ir_jump(b->ir, b->constructs.items[index].end);
    return 0;
}

static uint32_t emit_continue(dxilc_builder *b, const Arguments *args) {
    uint32_t index = item_of(b, args->x, ID_LABEL, "the loop").meaning;
    if (b->constructs.items[index].kind != IN_LOOP) MISUSE(b, "the label is not a loop's");
    keep_wave_operations_in_loops(b, index + 1);
    ir_jump(b->ir, b->constructs.items[index].latch);
    return 0;
}

static uint32_t emit_return(dxilc_builder *b, const Arguments *args) {
    (void)args;
    keep_wave_operations_in_loops(b, 0);
    ir_jump(b->ir, b->constructs.items[0].end);
    return 0;
}

dxilc_label dxilc_block(dxilc_builder *b) { return EMIT(open_block, 0); }
dxilc_label dxilc_loop(dxilc_builder *b) { return EMIT(open_loop, 0); }
dxilc_label dxilc_if(dxilc_builder *b, dxilc_value condition) { return EMIT(open_if, .x = condition); }
void dxilc_else(dxilc_builder *b) { EMIT(start_otherwise, .op = IN_IF); }

dxilc_label dxilc_switch(dxilc_builder *b, dxilc_value selector, const uint32_t *cases, size_t count) {
    return EMIT(open_switch, .x = selector, .data = cases, .count = count);
}

void dxilc_case(dxilc_builder *b, uint32_t value) { EMIT(start_case, .x = value); }
void dxilc_default(dxilc_builder *b) { EMIT(start_otherwise, .op = IN_SWITCH); }
void dxilc_end(dxilc_builder *b) { EMIT(end_construct, 0); }
void dxilc_break(dxilc_builder *b, dxilc_label construct) { EMIT(emit_break, .x = construct); }
void dxilc_continue(dxilc_builder *b, dxilc_label loop) { EMIT(emit_continue, .x = loop); }
void dxilc_return(dxilc_builder *b) { EMIT(emit_return, 0); }

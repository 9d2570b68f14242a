/* Builds a random program, as a front end would. */
#ifndef DXILC_TESTS_OPTIMISER_EMIT_H
#define DXILC_TESTS_OPTIMISER_EMIT_H

#include "program.h"

typedef struct {
    Builder *b;
    Var first_slot;
    Value arrays[ARRAYS];
    BlockId jumps[3]; /* for BREAK, CONTINUE and RETURN */
} Emitter;

static Builder *begin_main(Job *job) {
    Module *m = ir_new_module(job);
    return ir_begin_function(m, ir_add_function(m, STR("main"), type_function(&m->types, TY_VOID, NULL, 0, 0)));
}

static Value emit_input(Builder *b, TypeId type, uint32_t column) {
    Value zero = ir_i32(b->m, 0);
    return IR_DX(b, DX_LoadInput, type, zero, zero, ir_i8(b->m, column), 0);
}

static void emit_output(Builder *b, Value v) {
    Value zero = ir_i32(b->m, 0);
    IR_DX(b, DX_StoreOutput, ir_type_of(b->m, v), zero, zero, ir_i8(b->m, 0), v);
}

static Value emit_truth(Builder *b, Value x) { return ir_compare(b, ICMP_NE, x, ir_i32(b->m, 0)); }

static Value emit_address(const Emitter *e, const Node *node, Value index) {
    return ir_element(e->b, e->arrays[node->number % ARRAYS],
                      ir_dx2(e->b, DX_UMin, index, ir_i32(e->b->m, ELEMENTS - 1)));
}

static Value emit_binary(Builder *b, Op op, Value x, Value y) {
    Value one = ir_i32(b->m, 1);
    if (is_shift(op)) y = ir_and(b, y, ir_i32(b->m, 31));
    if (is_division(op)) y = ir_select(b, ir_not(b, emit_truth(b, y)), one, y);
    return ir_binary(b, op, x, y);
}

static Value emit_expression(const Emitter *e, const Node *node) {
    Builder *b = e->b;
    Value x = node->child[0] ? emit_expression(e, node->child[0]) : 0;
    Value y = node->child[1] ? emit_expression(e, node->child[1]) : 0;
    Value z = node->child[2] ? emit_expression(e, node->child[2]) : 0;
    switch (node->kind) {
    case LITERAL: return ir_i32(b->m, node->number);
    case INPUT: return emit_input(b, TY_I32, node->number % INPUTS);
    case VARIABLE: return ir_read(b, e->first_slot + node->number % SLOTS);
    case ELEMENT: return ir_load(b, emit_address(e, node, x));
    case BINARY: return emit_binary(b, binary_op(node), x, y);
    case COMPARE:
        return ir_cast(b, node->number & 64 ? OP_ZEXT : OP_SEXT, ir_compare(b, ICMP_EQ + node->number % 10, x, y),
                       TY_I32);
    case CHOOSE: return ir_select(b, emit_truth(b, x), y, z);
    case EXTREME: return ir_dx2(b, DX_IMax + node->number % 4, x, y);
    default:
        x = ir_negate(b, ir_cast(b, OP_SITOFP, x, TY_F32));
        return ir_bitcast(b, ir_binary(b, OP_FADD + node->number % 3, x, ir_cast(b, OP_UITOFP, y, TY_F32)), TY_I32);
    }
}

static void emit_statements(Emitter e, const Node *node, uint32_t depth);

static void leave_if(Builder *b, Value condition, BlockId exit) {
    BlockId stay = ir_new_block(b);
    ir_branch(b, condition, exit, stay);
    ir_start_block(b, stay);
}

static void emit_loop(Emitter e, const Node *loop, Value bound, uint32_t depth) {
    Builder *b = e.b;
    Var counter = e.first_slot + VARIABLES + depth;
    BlockId exit = e.jumps[0] = ir_new_block(b), latch = e.jumps[1] = ir_new_block(b);
    bound = ir_binary(b, OP_UREM, bound, ir_i32(b->m, 6));
    ir_write(b, counter, ir_i32(b->m, loop->number & 1));
    BlockId header = ir_begin_loop(b);
    if (loop->number & 2) leave_if(b, ir_loop_expired(b), exit);
    leave_if(b, ir_compare(b, loop->number & 4 ? ICMP_UGE : ICMP_SGE, ir_read(b, counter), bound), exit);
    emit_statements(e, loop->child[1], depth + 1);
    ir_start_block(b, latch);
    Value step = ir_i32(b->m, loop->step);
    ir_write(b, counter, ir_add(b, ir_read(b, counter), step));
    ir_jump(b, header);
    ir_end_loop(b);
    ir_start_block(b, exit);
}

static void emit_branches(Emitter e, const Node *node, Value x, uint32_t depth) {
    Builder *b = e.b;
    BlockId to[4];
    Value cases[3];
    for (uint32_t i = 0; i < COUNT(to); i++) to[i] = ir_new_block(b);
    for (uint32_t i = 0; i < COUNT(cases); i++) cases[i] = ir_i32(b->m, i + i / 2);
    if (node->kind == IF)
        ir_branch(b, emit_truth(b, x), to[1], node->child[2] ? to[2] : to[0]);
    else
        ir_switch(b, x, to[3], cases, (BlockId[]){to[1], to[2], to[1]}, COUNT(cases));
    for (int i = 1; i < 4; i++) {
        ir_start_block(b, to[i]);
        emit_statements(e, node->child[i], depth + 1);
        ir_jump(b, to[0]);
    }
    ir_start_block(b, to[0]);
}

static void emit_statements(Emitter e, const Node *node, uint32_t depth) {
    for (; node; node = node->next) {
        Value x = emit_expression(&e, node->child[0]);
        switch (node->kind) {
        case ASSIGN: ir_write(e.b, e.first_slot + node->number % VARIABLES, x); break;
        case ASSIGN_ELEMENT: ir_store(e.b, emit_address(&e, node, emit_expression(&e, node->child[1])), x); break;
        case OUTPUT: emit_output(e.b, x); break;
        case IF:
        case SWITCH: emit_branches(e, node, x, depth); break;
        case LOOP: emit_loop(e, node, x, depth); break;
        default: ir_jump(e.b, e.jumps[node->kind - BREAK]);
        }
    }
}

static Builder *emit_program(Job *job, const Node *program) {
    Builder *b = begin_main(job);
    Emitter e = {b, ir_new_var(b, TY_I32), .jumps[2] = ir_new_block(b)};
    for (int i = 1; i < SLOTS; i++) ir_new_var(b, TY_I32);
    for (int k = 0; k < ARRAYS; k++) {
        e.arrays[k] = ir_alloca(b, type_array(&b->m->types, TY_I32, ELEMENTS));
        for (uint32_t i = 0; i < ELEMENTS; i++)
            ir_store(b, ir_element(b, e.arrays[k], ir_i32(b->m, i)), ir_i32(b->m, 3 * i));
    }
    emit_statements(e, program, 0);
    ir_start_block(b, e.jumps[2]);
    for (Var i = 0; i < VARIABLES; i++) emit_output(b, ir_read(b, e.first_slot + i));
    ir_return(b, 0);
    ir_end_function(b);
    return b;
}

#endif

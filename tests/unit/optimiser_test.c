/* The builder and the optimiser: random programs keep their meaning, and each pass does what it is for. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "opt/opt.h"
#include "opt/passes.h"
#include "optimiser/emit.h"
#include "optimiser/interpret.h"

static void check_random_program(Job *job, void *seed) {
    Dice dice = {&job->arena, *(uint32_t *)seed};
    const Node *program = roll_statements(&dice, 0, false);
    Builder *b = emit_program(job, program);
    /* Results are compared bit for bit, and being precise holds the inexact rules back. */
    EACH_INST_IN (b->m, v, b->function) ir_mark_precise(b, v);
    for (int run = 0; run < 8; run++) {
        uint32_t inputs[INPUTS];
        for (int i = 0; i < INPUTS; i++) inputs[i] = roll_word(&dice);
        if (run == 2) optimise(b->m);
        if (interpret(b->m, b->function, inputs) != program_means(program, inputs))
            fail_msg("seed %u changes its meaning %s", *(uint32_t *)seed, run < 2 ? "when built" : "when optimised");
    }
}

static void run_in_job(void (*work)(Job *job, void *data), void *data) {
    Job job = {0};
    assert_int_equal(job_run(&job, work, data), JOB_OK);
    arena_release(&job.arena);
}

static void random_programs_keep_their_meaning(void **state) {
    (void)state;
    const char *wanted = getenv("DXILC_RANDOM_PROGRAMS");
    uint32_t count = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 5000;
    for (uint32_t seed = 0; seed < count; seed++) run_in_job(check_random_program, &seed);
}

static uint32_t count_ops(const Builder *b, Op op) {
    uint32_t count = 0;
    EACH_INST_IN (b->m, v, b->function) count += ir_inst(b->m, v)->op == op;
    return count;
}

static void finish(Builder *b) {
    ir_return(b, 0);
    ir_end_function(b);
    optimise(b->m);
}

typedef struct {
    Var counter;
    BlockId header, exit;
} Counted;

static Counted begin_counted(Builder *b, Predicate stays, Value bound) {
    Counted loop = {.counter = ir_new_var(b, TY_I32), .exit = ir_new_block(b)};
    loop.header = ir_begin_loop(b);
    leave_if(b, ir_loop_expired(b), loop.exit);
    leave_if(b, ir_compare(b, predicate_negated(stays), ir_read(b, loop.counter), bound), loop.exit);
    return loop;
}

static void end_counted(Builder *b, Counted loop, uint32_t step) {
    ir_write(b, loop.counter, ir_add(b, ir_read(b, loop.counter), ir_i32(b->m, step)));
    ir_jump(b, loop.header);
    ir_end_loop(b);
    ir_start_block(b, loop.exit);
}

/* A bound of 0 stands for one that is not constant. */
static bool keeps_loop_bound(Job *job, Predicate stays, uint32_t bound, uint32_t step) {
    Builder *b = begin_main(job);
    Counted loop = begin_counted(b, stays, bound ? ir_i32(b->m, bound) : emit_input(b, TY_I32, 0));
    emit_output(b, ir_read(b, loop.counter));
    end_counted(b, loop, step);
    finish(b);
    assert_int_equal(count_ops(b, OP_LOOP_EXPIRED), 0);
    return count_ops(b, OP_PHI) == 3;
}

static void only_loops_that_must_end_lose_their_bound(Job *job, void *data) {
    (void)data;
    assert_false(keeps_loop_bound(job, ICMP_ULT, 0, 1));
    assert_false(keeps_loop_bound(job, ICMP_NE, 0, 3));
    assert_false(keeps_loop_bound(job, ICMP_SLE, 100000, 4));
    assert_true(keeps_loop_bound(job, ICMP_ULE, 0, 1));
    assert_true(keeps_loop_bound(job, ICMP_ULT, 0, 2));
    assert_true(keeps_loop_bound(job, ICMP_NE, 100001, 2));
    assert_true(keeps_loop_bound(job, ICMP_SLT, INT32_MAX, 2));
}

static void an_array_indexed_by_a_counter_leaves_memory(Job *job, void *data) {
    (void)data;
    Builder *b = begin_main(job);
    Value array = ir_alloca(b, type_array(&b->m->types, TY_I32, 8)), input = emit_input(b, TY_I32, 0);
    Counted loop = begin_counted(b, ICMP_SLT, ir_i32(b->m, 8));
    Value index = ir_read(b, loop.counter);
    ir_store(b, ir_element(b, array, index), ir_xor(b, input, index));
    end_counted(b, loop, 1);
    emit_output(b, ir_load(b, ir_element(b, array, ir_i32(b->m, 5))));
    finish(b);
    assert_int_equal(count_ops(b, OP_ALLOCA), 0);
    assert_int_equal(count_ops(b, OP_XOR), 1);
}

static void an_array_of_constants_becomes_a_table(Job *job, void *data) {
    (void)data;
    Builder *b = begin_main(job);
    Value array = ir_alloca(b, type_array(&b->m->types, TY_I32, 3));
    for (uint32_t i = 0; i < 3; i++) ir_store(b, ir_element(b, array, ir_i32(b->m, i)), ir_i32(b->m, 7 * i));
    emit_output(b, ir_load(b, ir_element(b, array, emit_input(b, TY_I32, 0))));
    finish(b);
    assert_int_equal(count_ops(b, OP_ALLOCA) + count_ops(b, OP_STORE), 0);
    assert_int_equal(b->m->globals.count, 1);
}

static uint32_t blocks_left_around(Job *job, DxOp op) {
    Builder *b = begin_main(job);
    Var result = ir_new_var(b, TY_F32);
    BlockId after = ir_new_block(b);
    leave_if(b, emit_truth(b, emit_input(b, TY_I32, 0)), after);
    ir_write(b, result, ir_dx1(b, op, emit_input(b, TY_F32, 1)));
    ir_start_block(b, after);
    emit_output(b, ir_read(b, result));
    finish(b);
    return b->function->blocks.count;
}

static void only_branches_around_plain_arithmetic_flatten(Job *job, void *data) {
    (void)data;
    assert_int_equal(blocks_left_around(job, DX_FAbs), 1);
    assert_int_equal(blocks_left_around(job, DX_DerivFineX), 3);
    assert_int_equal(blocks_left_around(job, DX_WaveReadLaneFirst), 3);
}

static void an_endless_loop_gets_an_exit(Job *job, void *data) {
    (void)data;
    Builder *b = begin_main(job);
    ir_jump(b, ir_begin_loop(b));
    ir_end_loop(b);
    finish(b);
    assert_int_equal(count_ops(b, OP_RET), 1);
}

static uint32_t blocks_left_of_loop(Job *job, bool is_counter_used) {
    Builder *b = begin_main(job);
    Counted loop = begin_counted(b, ICMP_ULT, emit_input(b, TY_I32, 0));
    end_counted(b, loop, 2);
    if (is_counter_used) emit_output(b, ir_read(b, loop.counter));
    finish(b);
    return b->function->blocks.count;
}

static void a_loop_that_only_takes_time_goes(Job *job, void *data) {
    (void)data;
    assert_int_equal(blocks_left_of_loop(job, false), 1);
    assert_int_not_equal(blocks_left_of_loop(job, true), 1);
}

static uint32_t products_with_zero_left(Job *job, bool precise) {
    Builder *b = begin_main(job);
    Value x = emit_input(b, TY_F32, 0), sum = ir_fadd(b, ir_fmul(b, x, ir_f32(b->m, 0)), emit_input(b, TY_F32, 1));
    if (precise) ir_mark_precise(b, sum);
    emit_output(b, sum);
    finish(b);
    return count_ops(b, OP_FMUL);
}

static void a_product_with_zero_stays_only_if_precise(Job *job, void *data) {
    (void)data;
    assert_int_equal(products_with_zero_left(job, false), 0);
    assert_int_equal(products_with_zero_left(job, true), 1);
}

static void precise_spreads_to_what_feeds_it(Job *job, void *data) {
    (void)data;
    Builder *b = begin_main(job);
    Value x = emit_input(b, TY_F32, 0), square = ir_fmul(b, x, x), loose = ir_fadd(b, square, x);
    Value exact = ir_dx1(b, DX_Sqrt, square);
    ir_mark_precise(b, exact);
    emit_output(b, exact);
    emit_output(b, loose);
    finish(b);
    assert_int_equal(ir_inst(b->m, square)->flags & FLAG_FAST, 0);
    assert_int_equal(ir_inst(b->m, loose)->flags & FLAG_FAST, FLAG_FAST);
    assert_int_equal(ir_extra(b->m, exact)->attachments.count, 1);
    assert_int_equal(ir_extra(b->m, exact)->attachments.items->kind, md_kind(&b->m->metadata, STR("dx.precise")));
}

typedef struct {
    void (*work)(Job *job, void *data);
} JobTest;

static void run_job_test(void **state) { run_in_job(((JobTest *)*state)->work, NULL); }

#define JOB_TEST(work)                                       \
    {                                                        \
#work, run_job_test, NULL, NULL, &(JobTest) { work } \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_keep_their_meaning),
        JOB_TEST(only_loops_that_must_end_lose_their_bound),
        JOB_TEST(an_array_indexed_by_a_counter_leaves_memory),
        JOB_TEST(an_array_of_constants_becomes_a_table),
        JOB_TEST(only_branches_around_plain_arithmetic_flatten),
        JOB_TEST(an_endless_loop_gets_an_exit),
        JOB_TEST(a_loop_that_only_takes_time_goes),
        JOB_TEST(a_product_with_zero_stays_only_if_precise),
        JOB_TEST(precise_spreads_to_what_feeds_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

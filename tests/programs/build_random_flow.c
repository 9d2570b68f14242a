/* build_random_flow SEED OUTPUT builds a compute shader of random nested constructs through the public builder, and
 * prints what each thread must store, from an interpreter of the same program. */
#include "finish_to_file.h"

#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 16, VARIABLES = 4, MAX_DEPTH = 4, MAX_STATEMENTS = 120, PASSES = 3, ARRAY_LENGTH = 4 };

typedef enum { MIX, STORE, LOAD, BREAK, CONTINUE, RETURN, BLOCK, IF, LOOP, SWITCH, KIND_COUNT } Kind;

/* Lists of statements are linked by index, and 0 ends one. */
typedef struct {
    Kind kind;
    uint32_t x, y, number; /* two variables, and a constant or the depth of the construct to leave */
    uint32_t arms[3], next;
} Statement;

static Statement program[MAX_STATEMENTS + 1];
static uint32_t statement_count;
static uint64_t random_state;

static uint32_t below(uint32_t limit) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(random_state >> 33) % limit;
}

static uint32_t arm_count(Kind kind) { return kind == SWITCH ? 3 : kind == IF ? 2 : kind >= BLOCK; }

/* Bit N of `loops` says that the construct at depth N is a loop. */
static uint32_t generate(uint32_t length, uint32_t depth, uint32_t loops) {
    if (!length || statement_count == MAX_STATEMENTS) return 0;
    uint32_t index = ++statement_count;
    Statement *s = &program[index];
    s->kind = (Kind)below(depth == MAX_DEPTH ? BLOCK : KIND_COUNT);
    s->x = below(VARIABLES);
    s->y = below(VARIABLES);
    s->number = s->kind == BREAK || s->kind == CONTINUE ? below(depth + 1) : below(1000);
    if ((s->kind == BREAK && s->number == depth) || (s->kind == CONTINUE && !(loops >> s->number & 1))) s->kind = MIX;
    if (s->kind == RETURN && below(3)) s->kind = MIX;
    for (uint32_t arm = 0; arm < arm_count(s->kind); arm++)
        s->arms[arm] = generate(below(5), depth + 1, loops | (uint32_t)(s->kind == LOOP) << depth);
    s->next = generate(length - 1, depth, loops);
    return index;
}

/* A jump at the end of its list is unconditional; others test a variable. */
static int always_jumps(const Statement *s) { return !s->next && s->kind != RETURN; }

typedef struct {
    uint32_t variables[VARIABLES], array[ARRAY_LENGTH];
    const Statement *jump; /* that is under way */
} Machine;

static void interpret(Machine *m, uint32_t index, uint32_t depth);

static void interpret_construct(Machine *m, const Statement *s, uint32_t depth) {
    uint32_t x = m->variables[s->x];
    uint32_t arm = s->kind == SWITCH ? (x % 4 == 3 ? 0 : x % 4 == 0 ? 2 : 1) : s->kind == IF ? !(x & 2) : 0;
    for (uint32_t pass = 0; pass < (s->kind == LOOP ? PASSES : 1u) && !m->jump; pass++) {
        for (uint32_t i = arm; i < (s->kind == SWITCH ? 3 : arm + 1); i++) interpret(m, s->arms[i], depth + 1);
        if (m->jump && m->jump->kind == CONTINUE && m->jump->number == depth) m->jump = NULL;
    }
    if (m->jump && m->jump->kind == BREAK && m->jump->number == depth) m->jump = NULL;
}

static void interpret(Machine *m, uint32_t index, uint32_t depth) {
    for (; index && !m->jump; index = program[index].next) {
        const Statement *s = &program[index];
        uint32_t *x = &m->variables[s->x], y = m->variables[s->y];
        if (s->kind == MIX) *x = (*x * 5 + s->number) ^ y >> 1;
        if (s->kind == STORE) m->array[y % ARRAY_LENGTH] = *x;
        if (s->kind == LOAD) *x += m->array[y % ARRAY_LENGTH];
        if (s->kind >= BREAK && s->kind <= RETURN && (always_jumps(s) || *x & 2)) m->jump = s;
        if (s->kind >= BLOCK) interpret_construct(m, s, depth);
    }
}

static uint32_t expected_of(uint32_t first, uint32_t thread) {
    Machine m = {0};
    uint32_t sum = 0;
    for (uint32_t i = 0; i < VARIABLES; i++) m.variables[i] = thread * (2 * i + 1);
    interpret(&m, first, 0);
    for (uint32_t i = 0; i < VARIABLES; i++) sum = sum * 31 + m.variables[i];
    return sum + (m.jump != NULL);
}

typedef struct {
    dxilc_builder *b;
    dxilc_value buffer, thread, array;
    dxilc_variable variables[VARIABLES];
    dxilc_label labels[MAX_DEPTH];
} Emitter;

static dxilc_value with(const Emitter *e, dxilc_operator op, dxilc_value x, uint32_t n) {
    return dxilc_binary(e->b, op, x, dxilc_literal(n));
}

static void emit_result(const Emitter *e, uint32_t extra) {
    dxilc_value sum = dxilc_literal(0), none = DXILC_UNDEF;
    for (uint32_t i = 0; i < VARIABLES; i++) {
        sum = with(e, DXILC_MUL, sum, 31);
        sum = dxilc_binary(e->b, DXILC_ADD, sum, dxilc_get(e->b, e->variables[i]));
    }
    sum = with(e, DXILC_ADD, sum, extra);
    dxilc_value offset = with(e, DXILC_MUL, e->thread, 4);
    DXILC_OP(e->b, BufferStore, DXILC_AUTO, e->buffer, offset, none, sum, none, none, none, dxilc_literal(1));
}

static dxilc_label open_test(const Emitter *e, dxilc_value x) {
    return dxilc_if(e->b, dxilc_compare(e->b, DXILC_NE, with(e, DXILC_AND, x, 2), dxilc_literal(0)));
}

static void emit_jump(const Emitter *e, const Statement *s, dxilc_value x) {
    if (!always_jumps(s)) open_test(e, x);
    if (s->kind == BREAK) dxilc_break(e->b, e->labels[s->number]);
    if (s->kind == CONTINUE) dxilc_continue(e->b, e->labels[s->number]);
    if (s->kind == RETURN) {
        emit_result(e, 1);
        dxilc_return(e->b);
    }
    if (!always_jumps(s)) dxilc_end(e->b);
}

static void open_counted_loop(Emitter *e, uint32_t depth) {
    dxilc_variable counter = dxilc_new_variable(e->b, dxilc_literal(0));
    e->labels[depth] = dxilc_loop(e->b);
    dxilc_value passes = dxilc_get(e->b, counter);
    dxilc_if(e->b, dxilc_compare(e->b, DXILC_UGE, passes, dxilc_literal(PASSES)));
    dxilc_break(e->b, e->labels[depth]);
    dxilc_end(e->b);
    dxilc_set(e->b, counter, with(e, DXILC_ADD, passes, 1));
}

static void emit(Emitter *e, uint32_t index, uint32_t depth);

static void emit_construct(Emitter *e, const Statement *s, dxilc_value x, uint32_t depth) {
    if (s->kind == BLOCK) e->labels[depth] = dxilc_block(e->b);
    if (s->kind == IF) e->labels[depth] = open_test(e, x);
    if (s->kind == LOOP) open_counted_loop(e, depth);
    if (s->kind == SWITCH) e->labels[depth] = dxilc_switch(e->b, with(e, DXILC_UREM, x, 4), (uint32_t[]){0, 3}, 2);
    for (uint32_t arm = 0; arm < arm_count(s->kind); arm++) {
        if (s->kind == IF && arm && s->arms[arm]) dxilc_else(e->b);
        if (s->kind == SWITCH && arm == 1) dxilc_default(e->b);
        if (s->kind == SWITCH && arm != 1) dxilc_case(e->b, arm ? 0 : 3);
        emit(e, s->arms[arm], depth + 1);
    }
    dxilc_end(e->b);
}

static dxilc_value element(const Emitter *e, dxilc_value y) {
    return dxilc_member(e->b, e->array, with(e, DXILC_UREM, y, ARRAY_LENGTH));
}

static void emit(Emitter *e, uint32_t index, uint32_t depth) {
    dxilc_builder *b = e->b;
    for (; index; index = program[index].next) {
        const Statement *s = &program[index];
        dxilc_value x = dxilc_get(b, e->variables[s->x]), y = dxilc_get(b, e->variables[s->y]);
        if (s->kind == MIX) {
            x = with(e, DXILC_ADD, with(e, DXILC_MUL, x, 5), s->number);
            dxilc_set(b, e->variables[s->x], dxilc_binary(b, DXILC_XOR, x, with(e, DXILC_LSHR, y, 1)));
        }
        if (s->kind == STORE) dxilc_store(b, element(e, y), x);
        if (s->kind == LOAD)
            dxilc_set(b, e->variables[s->x], dxilc_binary(b, DXILC_ADD, x, dxilc_load(b, element(e, y))));
        if (s->kind >= BREAK && s->kind <= RETURN) emit_jump(e, s, x);
        if (s->kind >= BLOCK) emit_construct(e, s, x, depth);
    }
}

static dxilc_builder *build(uint32_t first) {
    dxilc_builder *b = dxilc_builder_new(0, NULL);
    Emitter e = {.b = b};
    dxilc_resource_desc results = {.resource_class = DXILC_CLASS_UAV, .kind = DXILC_RESOURCE_RAW_BUFFER};
    dxilc_begin_entry(b, &(dxilc_entry_desc){.stage = DXILC_STAGE_COMPUTE, .threads = {THREADS}});
    e.buffer = dxilc_handle(b, dxilc_add_resource(b, &results), dxilc_literal(0), 0);
    e.thread = DXILC_OP(b, ThreadId, DXILC_AUTO, dxilc_literal(0));
    e.array = dxilc_local(b, dxilc_array_type(b, DXILC_I32, ARRAY_LENGTH));
    for (uint32_t i = 0; i < ARRAY_LENGTH; i++) dxilc_store(b, element(&e, dxilc_literal(i)), dxilc_literal(0));
    for (uint32_t i = 0; i < VARIABLES; i++)
        e.variables[i] = dxilc_new_variable(b, with(&e, DXILC_MUL, e.thread, 2 * i + 1));
    emit(&e, first, 0);
    emit_result(&e, 0);
    dxilc_end(b);
    return b;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    random_state = strtoull(argv[1], NULL, 10);
    uint32_t first = generate(8, 0, 0);
    for (uint32_t thread = 0; thread < THREADS; thread++) printf("%u\n", expected_of(first, thread));
    return !finish_to_file(build(first), argv[2]);
}

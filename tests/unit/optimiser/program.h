/* Seeded random programs over 32-bit words, and what they mean. */
#ifndef DXILC_TESTS_OPTIMISER_PROGRAM_H
#define DXILC_TESTS_OPTIMISER_PROGRAM_H

#include "ir/builder.h"

enum { INPUTS = 4, VARIABLES = 5, DEEPEST = 4, ARRAYS = 2, ELEMENTS = 4, SLOTS = VARIABLES + DEEPEST };

typedef enum {
    LITERAL,
    INPUT,
    VARIABLE,
    ELEMENT,
    BINARY,
    COMPARE,
    CHOOSE,
    EXTREME,
    FLOAT_BINARY_OF_INTS,
    ASSIGN,
    ASSIGN_ELEMENT,
    OUTPUT,
    BREAK,
    CONTINUE,
    RETURN,
    IF,
    SWITCH,
    LOOP,
} NodeKind;

typedef struct Node {
    NodeKind kind;
    uint32_t number, step;
    const struct Node *child[4], *next;
} Node;

typedef struct {
    Arena *arena;
    uint64_t state;
} Dice;

static uint32_t roll(Dice *dice, uint32_t sides) {
    assert(sides);
    dice->state = dice->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(dice->state >> 33) % sides;
}

static uint32_t roll_word(Dice *dice) {
    static const uint32_t edges[] = {15, 16, 31, 32, 255, 0x7FFFFFFF, 0x80000000, 0xFFFFFFF0, 0xFFFFFFFE, 0xFFFFFFFF};
    return roll(dice, 3) ? roll(dice, 6) : edges[roll(dice, COUNT(edges))];
}

static Node *new_node(Dice *dice, NodeKind kind, uint32_t number) {
    Node *node = NEW(dice->arena, Node);
    *node = (Node){.kind = kind, .number = number};
    return node;
}

static const Node *roll_expression(Dice *dice, uint32_t depth) {
    static const uint8_t kinds[] = {
        LITERAL, LITERAL, INPUT,  VARIABLE, VARIABLE, ELEMENT, BINARY,  BINARY,
        BINARY,  BINARY,  BINARY, COMPARE,  COMPARE,  CHOOSE,  EXTREME, FLOAT_BINARY_OF_INTS};
    static const uint8_t arity[] = {
        [ELEMENT] = 1, [BINARY] = 2, [COMPARE] = 2, [CHOOSE] = 3, [EXTREME] = 2, [FLOAT_BINARY_OF_INTS] = 2};
    NodeKind kind = kinds[roll(dice, depth ? COUNT(kinds) : 5)];
    Node *node = new_node(dice, kind, kind == LITERAL ? roll_word(dice) : roll(dice, 1 << 20));
    for (int i = 0; i < arity[kind]; i++) node->child[i] = roll_expression(dice, roll(dice, depth));
    return node;
}

static const Node *roll_statements(Dice *dice, uint32_t depth, bool in_loop);

static Node *roll_statement(Dice *dice, uint32_t depth, bool in_loop) {
    static const uint8_t kinds[] = {ASSIGN, ASSIGN, ASSIGN, ASSIGN, ASSIGN_ELEMENT, ASSIGN_ELEMENT, OUTPUT, BREAK,
                                    IF,     IF,     IF,     IF,     SWITCH,         LOOP,           LOOP};
    NodeKind kind = kinds[roll(dice, depth < DEEPEST ? COUNT(kinds) : 8)];
    if (kind == BREAK) kind = in_loop ? BREAK + roll(dice, 3) : depth ? RETURN : OUTPUT;
    Node *node = new_node(dice, kind, roll(dice, 1 << 20));
    node->child[0] = roll_expression(dice, roll(dice, 5));
    if (kind == ASSIGN_ELEMENT) node->child[1] = roll_expression(dice, 0);
    if (kind == LOOP) node->step = 1 + roll(dice, 3);
    int bodies = kind == LOOP ? 1 : kind == IF ? 2 : kind == SWITCH ? 3 : 0;
    for (int i = 1; i <= bodies; i++) node->child[i] = roll_statements(dice, depth + 1, in_loop || kind == LOOP);
    return node;
}

static const Node *roll_statements(Dice *dice, uint32_t depth, bool in_loop) {
    const Node *first = NULL;
    for (uint32_t count = depth ? roll(dice, 4) : 6; count; count--) {
        Node *node = roll_statement(dice, depth, in_loop);
        node->next = first;
        first = node;
    }
    return first;
}

/* The meaning of the operations, written apart from the compiler's own. */

static uint32_t word_binary(Op op, uint32_t x, uint32_t y) {
    switch (op) {
    case OP_ADD: return x + y;
    case OP_SUB: return x - y;
    case OP_MUL: return x * y;
    case OP_UDIV: return y ? x / y : 0xBAD;
    case OP_SDIV: return y ? (uint32_t)((int64_t)(int32_t)x / (int32_t)y) : 0xBAD;
    case OP_UREM: return y ? x % y : 0xBAD;
    case OP_SREM: return y ? (uint32_t)((int64_t)(int32_t)x % (int32_t)y) : 0xBAD;
    case OP_SHL: return y < 32 ? x << y : 0xBAD;
    case OP_LSHR: return y < 32 ? x >> y : 0xBAD;
    case OP_ASHR: return y < 32 ? (x >> 31 ? ~(~x >> y) : x >> y) : 0xBAD;
    case OP_AND: return x & y;
    case OP_OR: return x | y;
    default: return x ^ y;
    }
}

static uint32_t float_binary(Op op, uint32_t x, uint32_t y) {
    float a = f32_from_bits(x), b = f32_from_bits(y);
    return f32_bits(op == OP_FADD ? a + b : op == OP_FSUB ? a - b : a * b);
}

static bool word_compare(Predicate predicate, uint32_t x, uint32_t y) {
    int32_t a = (int32_t)x, b = (int32_t)y;
    bool outcomes[] = {x == y, x != y, (x > y), x >= y, x < y, x <= y, (a > b), a >= b, a < b, a <= b};
    return outcomes[predicate - ICMP_EQ];
}

static uint32_t word_extreme(DxOp op, uint32_t x, uint32_t y) {
    static const Predicate picks_first[] = {ICMP_SGT, ICMP_SLT, ICMP_UGT, ICMP_ULT};
    return word_compare(picks_first[op - DX_IMax], x, y) ? x : y;
}

static Op binary_op(const Node *node) { return OP_ADD + node->number % (OP_XOR - OP_ADD + 1); }
static bool is_division(Op op) { return op >= OP_UDIV && op <= OP_SREM; }
static bool is_shift(Op op) { return op >= OP_SHL && op <= OP_ASHR; }
static uint32_t add_to_trace(uint32_t trace, uint32_t output) { return (trace ^ output) * 16777619u + 1; }

typedef struct {
    const uint32_t *inputs;
    uint32_t slots[SLOTS], arrays[ARRAYS][ELEMENTS], trace;
} Meaning;

static uint32_t expression_means(const Meaning *state, const Node *node) {
    uint32_t x = node->child[0] ? expression_means(state, node->child[0]) : 0;
    uint32_t y = node->child[1] ? expression_means(state, node->child[1]) : 0;
    Op op = binary_op(node);
    switch (node->kind) {
    case LITERAL: return node->number;
    case INPUT: return state->inputs[node->number % INPUTS];
    case VARIABLE: return state->slots[node->number % SLOTS];
    case ELEMENT: return state->arrays[node->number % ARRAYS][MIN(x, ELEMENTS - 1)];
    case BINARY: return word_binary(op, x, is_shift(op) ? y & 31 : is_division(op) && !y ? 1 : y);
    case COMPARE: return word_compare(ICMP_EQ + node->number % 10, x, y) ? (node->number & 64 ? 1 : UINT32_MAX) : 0;
    case CHOOSE: return x ? y : expression_means(state, node->child[2]);
    case EXTREME: return word_extreme(DX_IMax + node->number % 4, x, y);
    default: return float_binary(OP_FADD + node->number % 3, f32_bits(-(float)(int32_t)x), f32_bits((float)y));
    }
}

static NodeKind statements_mean(Meaning *state, const Node *node, uint32_t depth);

/* Gives RETURN, or LOOP for a normal end. */
static NodeKind loop_means(Meaning *state, const Node *loop, uint32_t bound, uint32_t depth) {
    uint32_t *counter = &state->slots[VARIABLES + depth];
    for (*counter = loop->number & 1; *counter < bound % 6; *counter += loop->step) {
        NodeKind end = statements_mean(state, loop->child[1], depth + 1);
        if (end == RETURN) return RETURN;
        if (end == BREAK) break;
    }
    return LOOP;
}

static NodeKind statement_means(Meaning *state, const Node *node, uint32_t depth) {
    uint32_t x = expression_means(state, node->child[0]), index = 0;
    switch (node->kind) {
    case ASSIGN: state->slots[node->number % VARIABLES] = x; break;
    case ASSIGN_ELEMENT:
        index = expression_means(state, node->child[1]);
        state->arrays[node->number % ARRAYS][MIN(index, ELEMENTS - 1)] = x;
        break;
    case OUTPUT: state->trace = add_to_trace(state->trace, x); break;
    case IF: return statements_mean(state, node->child[x ? 1 : 2], depth + 1);
    case SWITCH: return statements_mean(state, node->child[x == 0 || x == 3 ? 1 : x == 1 ? 2 : 3], depth + 1);
    case LOOP: return loop_means(state, node, x, depth);
    default: return node->kind;
    }
    return LOOP;
}

static NodeKind statements_mean(Meaning *state, const Node *node, uint32_t depth) {
    NodeKind end = LOOP;
    for (; node && end == LOOP; node = node->next) end = statement_means(state, node, depth);
    return end;
}

/* A hash of what the program outputs, which ends with its variables. */
static uint32_t program_means(const Node *program, const uint32_t *inputs) {
    Meaning state = {.inputs = inputs};
    for (uint32_t i = 0; i < ELEMENTS; i++) state.arrays[0][i] = state.arrays[1][i] = 3 * i;
    statements_mean(&state, program, 0);
    for (int i = 0; i < VARIABLES; i++) state.trace = add_to_trace(state.trace, state.slots[i]);
    return state.trace;
}

#endif

/* A tiny compiler on dxilc's builder: it turns an expression into a compute shader.
 *
 *     expression 'x < 0 ? -x : sqrt(x) * 2 + i' shader.dxil
 *
 * The shader replaces each float `x` of the raw buffer at u0 by the expression's value; `i` is the float's index. */
#include <dxilc/builder.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NESTING = 200 };

typedef struct {
    dxilc_builder *b;
    const char *text, *at;
    int nesting;
    dxilc_value x, i;
} Compiler;

static _Noreturn void fail(const Compiler *c, const char *message) {
    (void)fprintf(stderr, "column %d: %s\n", (int)(c->at - c->text) + 1, message);
    dxilc_builder_free(c->b);
    exit(1);
}

static int accept(Compiler *c, const char *token) {
    size_t length = strlen(token);
    while (isspace((unsigned char)*c->at)) c->at++;
    if (strncmp(c->at, token, length) != 0) return 0;
    if (isalpha((unsigned char)*token) && isalnum((unsigned char)c->at[length])) return 0;
    c->at += length;
    return 1;
}

static dxilc_value expression(Compiler *c);

/* arguments: "(" expression ("," expression)* ")" */
static dxilc_value call(Compiler *c, dxilc_opcode opcode, size_t count) {
    dxilc_value operands[2];
    for (size_t i = 0; i < count; i++) {
        if (!accept(c, i ? "," : "(")) fail(c, i ? "expected ','" : "expected '('");
        operands[i] = expression(c);
    }
    if (!accept(c, ")")) fail(c, "expected ')'");
    return dxilc_op(c->b, opcode, DXILC_AUTO, operands, count);
}

/* atom: "x" | "i" | function arguments | "(" expression ")" | number */
static dxilc_value atom(Compiler *c) {
    static const struct {
        const char *name;
        dxilc_opcode opcode;
        size_t count;
    } functions[] = {
        {"abs", DXILC_OP_FAbs, 1}, {"floor", DXILC_OP_Round_ni, 1}, {"sqrt", DXILC_OP_Sqrt, 1},
        {"sin", DXILC_OP_Sin, 1},  {"cos", DXILC_OP_Cos, 1},        {"min", DXILC_OP_FMin, 2},
        {"max", DXILC_OP_FMax, 2},
    };
    if (accept(c, "x")) return c->x;
    if (accept(c, "i")) return c->i;
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (accept(c, functions[i].name)) return call(c, functions[i].opcode, functions[i].count);
    if (accept(c, "(")) {
        dxilc_value inner = expression(c);
        if (!accept(c, ")")) fail(c, "expected ')'");
        return inner;
    }
    char *end;
    double number = strtod(c->at, &end);
    if (end == c->at) fail(c, "expected a number, x, i or a function");
    c->at = end;
    return dxilc_float(c->b, DXILC_F32, number);
}

/* factor: "-"? atom */
static dxilc_value factor(Compiler *c) {
    if (!accept(c, "-")) return atom(c);
    dxilc_value zero = dxilc_float(c->b, DXILC_F32, -0.0);
    return dxilc_binary(c->b, DXILC_FSUB, zero, atom(c));
}

/* product: factor (("*" | "/") factor)* */
static dxilc_value product(Compiler *c) {
    dxilc_value left = factor(c);
    while (accept(c, "*") || accept(c, "/")) {
        dxilc_operator op = c->at[-1] == '*' ? DXILC_FMUL : DXILC_FDIV;
        left = dxilc_binary(c->b, op, left, factor(c));
    }
    return left;
}

/* sum: product (("+" | "-") product)* */
static dxilc_value sum(Compiler *c) {
    dxilc_value left = product(c);
    while (accept(c, "+") || accept(c, "-")) {
        dxilc_operator op = c->at[-1] == '+' ? DXILC_FADD : DXILC_FSUB;
        left = dxilc_binary(c->b, op, left, product(c));
    }
    return left;
}

/* choice: "?" expression ":" expression. A value ends with its branch, so the result leaves through a variable. */
static dxilc_value choice(Compiler *c, dxilc_value condition) {
    dxilc_variable result = dxilc_new_variable(c->b, dxilc_float(c->b, DXILC_F32, 0));
    if (!accept(c, "?")) fail(c, "expected '?'");
    dxilc_if(c->b, condition);
    dxilc_set(c->b, result, expression(c));
    if (!accept(c, ":")) fail(c, "expected ':'");
    dxilc_else(c->b);
    dxilc_set(c->b, result, expression(c));
    dxilc_end(c->b);
    return dxilc_get(c->b, result);
}

/* expression: sum (("<" | ">") sum choice)? */
static dxilc_value expression(Compiler *c) {
    if (++c->nesting > MAX_NESTING) fail(c, "the expression nests too deeply");
    dxilc_value value = sum(c);
    if (accept(c, "<") || accept(c, ">")) {
        dxilc_comparison op = c->at[-1] == '<' ? DXILC_FOLT : DXILC_FOGT;
        value = choice(c, dxilc_compare(c->b, op, value, sum(c)));
    }
    c->nesting--;
    return value;
}

static void compile(Compiler *c) {
    dxilc_builder *b = c->b;
    dxilc_value none = DXILC_UNDEF, first_lane = dxilc_literal(1), float_size = dxilc_literal(sizeof(float));
    dxilc_resource_desc numbers = {"numbers", DXILC_CLASS_UAV, DXILC_RESOURCE_RAW_BUFFER, .first = {0, 0}};
    dxilc_begin_entry(b, &(dxilc_entry_desc){.stage = DXILC_STAGE_COMPUTE, .threads = {64}});
    dxilc_value buffer = dxilc_handle(b, dxilc_add_resource(b, &numbers), dxilc_literal(0), 0);
    dxilc_value index = DXILC_OP(b, ThreadId, DXILC_AUTO, dxilc_literal(0));
    dxilc_value offset = dxilc_binary(b, DXILC_MUL, index, float_size);
    c->i = dxilc_convert(b, DXILC_UITOFP, index, DXILC_F32);
    c->x = dxilc_extract(b, DXILC_OP(b, RawBufferLoad, DXILC_F32, buffer, offset, none, first_lane, float_size), 0);
    dxilc_value value = expression(c);
    if (*c->at) fail(c, "expected an operator");
    DXILC_OP(b, RawBufferStore, DXILC_F32, buffer, offset, none, value, none, none, none, first_lane, float_size);
    dxilc_end(b);
}

static int save(const char *path, const dxilc_result *result) {
    FILE *file = fopen(path, "wb");
    int written = file && fwrite(result->data, result->size, 1, file);
    if (file && fclose(file)) written = 0;
    if (!written) perror(path);
    return written;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: expression TEXT OUTPUT\n", stderr);
        return 2;
    }
    Compiler c = {.b = dxilc_builder_new(0, NULL), .text = argv[1], .at = argv[1]};
    compile(&c);
    dxilc_result *result;
    int done = dxilc_builder_finish(c.b, &result) == DXILC_OK && save(argv[2], result);
    (void)fputs(result ? result->messages : "out of memory\n", stderr);
    dxilc_result_free(result);
    return !done;
}

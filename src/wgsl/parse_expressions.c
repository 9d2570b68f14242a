#include "wgsl/parser.h"

static WgslExpr *new_expr(Parser *p, WgslExprKind kind, uint32_t start) {
    WgslExpr *expr = NEW(p->arena, WgslExpr);
    expr->kind = (uint8_t)kind;
    expr->span = span_from(p, start);
    return expr;
}

static WgslExpr *new_literal(Parser *p, Span span, WgslScalarKind kind, WgslScalar value) {
    WgslExpr *expr = NEW_UNINITIALISED(p->arena, WgslExpr, 1);
    *expr = (WgslExpr){
        .kind = WGSL_EXPR_CONSTANT, .span = span, .type = wgsl_scalar(kind), .value = &expr->scalar, .scalar = value};
    return expr;
}

WgslExpr **take_pending_args(Parser *p, uint32_t first) {
    uint32_t count = p->pending_args.count - first;
    WgslExpr **args = NEW_UNINITIALISED(p->arena, WgslExpr *, count);
    for (uint32_t i = 0; i < count; i++) args[i] = p->pending_args.items[first + i];
    p->pending_args.count = first;
    return args;
}

/* Whether a template takes an address space, access mode or texel format there. That of a `var` has no symbol. */
static bool takes_enumerant(const WgslSymbol *owner, uint32_t position) {
    if (!owner) return true;
    const WgslWord *word = owner->word;
    if (word->kind == WGSL_WORD_POINTER) return position != 1;
    return word->kind == WGSL_WORD_TEXTURE && wgsl_texture_of_shape(word->index).texture_class == WGSL_TEXTURE_STORAGE;
}

/* (expression ',')* expression? close */
static void parse_args(Parser *p, WgslExpr *owner, TokenKind close) {
    uint32_t first = p->pending_args.count;
    while (!at(p, close)) {
        uint32_t mention_count = p->syntax.mentions.count;
        WgslExpr *arg = parse_expression(p);
        /* In wgpu no declaration hides an enumerant, so `var<uniform> uniform` does not depend on itself. */
        if (p->lexer.is_wgpu && close == TOKEN_CLOSE_TEMPLATE &&
            takes_enumerant(owner->symbol, p->pending_args.count - first))
            p->syntax.mentions.count = mention_count;
        VEC_PUSH(p->arena, &p->pending_args, arg);
        if (!accept(p, TOKEN_COMMA)) break;
    }
    if (p->pending_args.count - first > WGSL_MAX_ARGUMENTS)
        parser_fail(p, owner->span, "this has more than the limit of %d arguments", WGSL_MAX_ARGUMENTS);
    expect(p, close);
    owner->arg_count = (uint16_t)(p->pending_args.count - first);
    owner->args = take_pending_args(p, first);
    owner->span.end = p->last_end;
}

WgslExpr *parse_template_list(Parser *p, WgslSymbol *symbol, uint32_t start) {
    WgslExpr *name = new_expr(p, WGSL_EXPR_NAME, start);
    name->symbol = symbol;
    if (!accept(p, TOKEN_OPEN_TEMPLATE)) return name;
    if (at(p, TOKEN_CLOSE_TEMPLATE)) parser_expected(p, "a template argument");
    parse_args(p, name, TOKEN_CLOSE_TEMPLATE);
    return name;
}

/* ident template_list? */
static WgslExpr *parse_elaborated_name(Parser *p, const char *what) {
    Span span = p->token->span;
    WgslSymbol *symbol = parse_name(p, what);
    if (!p->in_body) VEC_PUSH(p->arena, &p->syntax.mentions, symbol);
    return parse_template_list(p, symbol, span.start);
}

WgslExpr *parse_type_name(Parser *p) { return parse_elaborated_name(p, "a type"); }

static WgslExpr *parse_literal(Parser *p, WgslScalarKind kind, WgslScalar value) {
    WgslExpr *literal = new_literal(p, p->token->span, kind, value);
    advance(p);
    return literal;
}

static WgslExpr *parse_primary(Parser *p) {
    uint32_t start = p->token->span.start;
    if (at(p, TOKEN_NUMBER)) return parse_literal(p, p->token->scalar_kind, p->token->value);
    if (at(p, TOKEN_TRUE) || at(p, TOKEN_FALSE))
        return parse_literal(p, WGSL_BOOL, (WgslScalar){.u = at(p, TOKEN_TRUE)});
    if (accept(p, TOKEN_OPEN_PAREN)) {
        WgslExpr *inner = parse_expression(p);
        expect(p, TOKEN_CLOSE_PAREN);
        return inner;
    }
    WgslExpr *name = parse_elaborated_name(p, "an expression");
    if (!accept(p, TOKEN_OPEN_PAREN)) return name;
    WgslExpr *call = new_expr(p, WGSL_EXPR_NAMED_CALL, start);
    call->callee = name;
    parse_args(p, call, TOKEN_CLOSE_PAREN);
    return call;
}

/* primary ('[' expression ']' | '.' member)* */
static WgslExpr *parse_singular(Parser *p) {
    uint32_t start = p->token->span.start;
    for (WgslExpr *base = parse_primary(p), *access;; base = access) {
        if (accept(p, TOKEN_DOT)) {
            WgslSymbol *member = parse_name(p, "a member's name");
            access = new_expr(p, WGSL_EXPR_DOT, start);
            access->symbol = member;
        } else if (accept(p, TOKEN_OPEN_BRACKET)) {
            WgslExpr *index = parse_expression(p);
            expect(p, TOKEN_CLOSE_BRACKET);
            access = new_expr(p, WGSL_EXPR_INDEX, start);
            access->index = index;
        } else {
            return base;
        }
        access->base = base;
    }
}

/* Consumes one character of a `--` or `&&`, which leaves the other as a token. */
static void advance_by_half(Parser *p, TokenKind half) {
    p->token->kind = (uint8_t)half;
    p->last_end = ++p->token->span.start;
}

static WgslExpr *parse_prefixed(Parser *p) {
    uint32_t start = p->token->span.start;
    TokenKind kind = p->token->kind;
    if (kind == TOKEN_MINUS_MINUS)
        advance_by_half(p, kind = TOKEN_MINUS);
    else if (kind == (TokenKind)WGSL_OP_LOGICAL_AND)
        advance_by_half(p, kind = TOKEN_AMPERSAND);
    else
        advance(p);
    WgslExpr *base = parse_unary(p);
    WgslExpr *expr = new_expr(p,
                              kind == TOKEN_STAR        ? WGSL_EXPR_DEREFERENCE
                              : kind == TOKEN_AMPERSAND ? WGSL_EXPR_ADDRESS_OF
                                                        : WGSL_EXPR_UNARY,
                              start);
    expr->op = kind == TOKEN_MINUS ? WGSL_OP_NEGATE : (uint16_t)kind;
    expr->base = base;
    return expr;
}

WgslExpr *parse_unary(Parser *p) {
    enum {
        PREFIXES = 1 << TOKEN_MINUS | 1 << TOKEN_BANG | 1 << TOKEN_TILDE | 1 << TOKEN_STAR | 1 << TOKEN_AMPERSAND |
                   1 << TOKEN_MINUS_MINUS | 1 << WGSL_OP_LOGICAL_AND
    };
    if (++p->expression_depth > WGSL_MAX_EXPRESSION_DEPTH)
        job_fail(p->job, JOB_BAD_INPUT, p->token->span, "expressions nest deeper than the limit of %d",
                 WGSL_MAX_EXPRESSION_DEPTH);
    WgslExpr *expr =
        p->token->kind <= TOKEN_TILDE && PREFIXES >> p->token->kind & 1 ? parse_prefixed(p) : parse_singular(p);
    p->expression_depth--;
    return expr;
}

/* WGSL's grammar is this order of precedence with some pairs forbidden: see may_be_operand. */
typedef enum { LOGICAL = 1, RELATIONAL, BITWISE, SHIFT, ADDITIVE, MULTIPLICATIVE } Level;

static const uint8_t levels[TOKEN_MINUS_MINUS + 1] = {
    [WGSL_OP_ADD] = ADDITIVE,
    [WGSL_OP_SUBTRACT] = ADDITIVE,
    [TOKEN_MINUS_MINUS] = ADDITIVE,
    [WGSL_OP_MULTIPLY] = MULTIPLICATIVE,
    [WGSL_OP_DIVIDE] = MULTIPLICATIVE,
    [WGSL_OP_REMAINDER] = MULTIPLICATIVE,
    [WGSL_OP_AND] = BITWISE,
    [WGSL_OP_OR] = BITWISE,
    [WGSL_OP_XOR] = BITWISE,
    [WGSL_OP_SHIFT_LEFT] = SHIFT,
    [WGSL_OP_SHIFT_RIGHT] = SHIFT,
    [WGSL_OP_EQUAL] = RELATIONAL,
    [WGSL_OP_NOT_EQUAL] = RELATIONAL,
    [WGSL_OP_LESS] = RELATIONAL,
    [WGSL_OP_LESS_EQUAL] = RELATIONAL,
    [WGSL_OP_GREATER] = RELATIONAL,
    [WGSL_OP_GREATER_EQUAL] = RELATIONAL,
    [WGSL_OP_LOGICAL_AND] = LOGICAL,
    [WGSL_OP_LOGICAL_OR] = LOGICAL,
};

/* naga has C's precedence throughout, so there the bitwise operators bind more loosely than comparisons. */
static unsigned precedence(const Parser *p, TokenKind kind) {
    if (kind > TOKEN_MINUS_MINUS) return 0;
    if (!p->lexer.is_wgpu) return 8 * levels[kind];
    switch ((WgslOperator)kind) {
    case WGSL_OP_LOGICAL_OR: return 1;
    case WGSL_OP_OR: return 8 * LOGICAL + 1;
    case WGSL_OP_XOR: return 8 * LOGICAL + 2;
    case WGSL_OP_AND: return 8 * LOGICAL + 3;
    case WGSL_OP_EQUAL:
    case WGSL_OP_NOT_EQUAL: return 8 * RELATIONAL - 1;
    default: return 8 * levels[kind];
    }
}

static bool may_be_operand(WgslOperator inner, WgslOperator outer) {
    if (levels[inner] == BITWISE || levels[outer] == BITWISE) return inner == outer;
    if (levels[outer] == SHIFT) return false;
    return levels[inner] != levels[outer] || levels[outer] >= ADDITIVE || (levels[outer] == LOGICAL && inner == outer);
}

static void refuse_mixing(Parser *p, const WgslExpr *inner, const WgslExpr *outer) {
    if (p->resume || p->lexer.is_wgpu || may_be_operand(inner->op, outer->op)) return;
    diag_error(p->job, outer->span, "mixing '%s' and '%s' needs parentheses", wgsl_operator_name(inner->op),
               wgsl_operator_name(outer->op));
}

/* The operators that bind more tightly than `floor`, with `left` as the first operand. */
static WgslExpr *parse_binary(Parser *p, WgslExpr *left, uint32_t start, unsigned floor) {
    const WgslExpr *first = left;
    for (unsigned binding; (binding = precedence(p, p->token->kind)) > floor;) {
        WgslOperator op = at(p, TOKEN_MINUS_MINUS) ? WGSL_OP_SUBTRACT : p->token->kind;
        if (at(p, TOKEN_MINUS_MINUS))
            advance_by_half(p, TOKEN_MINUS);
        else
            advance(p);
        uint32_t right_start = p->token->span.start;
        WgslExpr *operand = parse_unary(p), *right = operand;
        if (precedence(p, p->token->kind) > binding) {
            p->expression_depth++;
            right = parse_binary(p, operand, right_start, binding);
            p->expression_depth--;
        }
        WgslExpr *expr = new_expr(p, WGSL_EXPR_BINARY, start);
        expr->op = (uint16_t)op;
        expr->left = left;
        expr->right = right;
        if (left != first) refuse_mixing(p, left, expr);
        if (right != operand) refuse_mixing(p, right, expr);
        left = expr;
    }
    return left;
}

WgslExpr *parse_expression(Parser *p) {
    uint32_t start = p->token->span.start;
    WgslExpr *first = parse_unary(p);
    return p->token->kind <= TOKEN_MINUS_MINUS ? parse_binary(p, first, start, 0) : first;
}

/* Tokens to an unchecked tree, by recursive descent.
 *
 * After a syntax error the parser sees only TOKEN_END, so every rule returns without further messages, up to the
 * statement or declaration that calls parser_recover. */
#ifndef DXILC_WGSL_PARSER_H
#define DXILC_WGSL_PARSER_H

#include "base/map.h"
#include "wgsl/attributes.h"
#include "wgsl/lexer.h"
#include "wgsl/wgsl.h"

typedef struct {
    const char *text; /* the copy of the source that names point into */
    VEC(WgslDecl *) decls;
    VEC(WgslSymbol *) mentions;       /* see WgslGlobal */
    uint32_t extensions;              /* a bit for each WgslExtension enabled */
    uint8_t severities[WGSL_NO_RULE]; /* WgslSeverity */
} WgslSyntax;

/* Syntax errors abandon the job. */
WgslSyntax wgsl_parse_syntax(Job *job, Bytes source, bool is_wgpu);

typedef struct {
    Token *token, *limit;
    uint32_t last_end; /* of the token before */
    uint32_t expression_depth, statement_depth;
    bool in_body;
    Arena *arena;
    Job *job;
    Lexer lexer;
    WgslSyntax syntax;
    VEC(WgslExpr *) pending_args;
    VEC(WgslDecl) pending_decls;
    IntMap filters;      /* by rule: 4 * the number of the last list to name it + its severity there */
    uint32_t list_count; /* of attribute lists, after the directives' */
    Token *resume;       /* where an error stopped the parser, or NULL */
    Token stop;
} Parser;

void parser_refill(Parser *p);

static inline void advance(Parser *p) {
    p->last_end = p->token->span.end;
    if (++p->token == p->limit) parser_refill(p);
}

static inline bool at(const Parser *p, TokenKind kind) { return p->token->kind == kind; }

static inline bool accept(Parser *p, TokenKind kind) {
    if (!at(p, kind)) return false;
    advance(p);
    return true;
}

static inline Span span_from(const Parser *p, uint32_t start) { return (Span){start, p->last_end}; }

/* These report a syntax error and return true, unless one is already being unwound. */
bool parser_fail(Parser *p, Span span, const char *format, ...) PRINTF_LIKE(3);
bool parser_expected(Parser *p, const char *what);
void parser_expected_token(Parser *p, TokenKind kind);

static inline void expect(Parser *p, TokenKind kind) {
    if (!accept(p, kind)) parser_expected_token(p, kind);
}

/* After an error, skips the rest of the statement or declaration. */
void parser_recover(Parser *p);

/* `what` says what the name is for. After an error the result is NULL. */
WgslSymbol *parse_name(Parser *p, const char *what);

/* parse_expressions.c */
WgslExpr *parse_expression(Parser *p);
WgslExpr *parse_unary(Parser *p);
WgslExpr *parse_type_name(Parser *p);
WgslExpr *parse_template_list(Parser *p, WgslSymbol *symbol, uint32_t start);
WgslExpr **take_pending_args(Parser *p, uint32_t first);

/* parse_statements.c */
WgslStmt *parse_block(Parser *p);

/* parse_declarations.c */
WgslDecl *parse_value_declaration(Parser *p, WgslDeclKind kind);

/* parse_attributes.c */
typedef enum {
    ON_FUNCTION,
    ON_PARAMETER,
    ON_RESULT,
    ON_MEMBER,
    ON_VAR,
    ON_OVERRIDE,
    ON_BLOCK,
    ON_NOTHING
} AttributePlace;
WgslAttribute *parse_attribute_list(Parser *p);
/* Drops those that wgpu ignores on a module's declarations where they mean nothing. */
WgslAttribute *without_stray_attributes(WgslAttribute *list, AttributePlace place);
void check_attribute_places(Parser *p, const WgslAttribute *list, AttributePlace place);
bool parse_directive(Parser *p);

static inline WgslAttribute *parse_attributes(Parser *p, AttributePlace place) {
    if (!at(p, TOKEN_AT)) return NULL;
    WgslAttribute *list = parse_attribute_list(p);
    check_attribute_places(p, list, place);
    return list;
}

#endif

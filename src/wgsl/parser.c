/* The parser's token stream, syntax errors and recovery. */
#include "wgsl/parser.h"

void parser_refill(Parser *p) {
    if (p->resume) {
        p->token = &p->stop;
        return;
    }
    wgsl_lex_more(&p->lexer);
    p->token = p->lexer.tokens.items;
    p->limit = p->token + p->lexer.tokens.count;
}

bool parser_fail(Parser *p, Span span, const char *format, ...) {
    if (p->resume) return false;
    bool is_new = !at(p, TOKEN_ERROR);
    if (is_new) {
        va_list args;
        va_start(args, format);
        diag_vreport(p->job, SEVERITY_ERROR, NULL, span, format, args);
        va_end(args);
    }
    if (at(p, TOKEN_END)) job_abandon(p->job, JOB_BAD_INPUT);
    p->resume = p->token;
    p->stop = (Token){.kind = TOKEN_END, .span = p->token->span};
    p->token = &p->stop;
    p->limit = p->token + 1;
    return is_new;
}

static Span last_byte(const Parser *p) { return p->last_end ? (Span){p->last_end - 1, p->last_end} : NO_SPAN; }

bool parser_expected(Parser *p, const char *what) {
    Span span = p->token->span;
    if (at(p, TOKEN_END)) return parser_fail(p, last_byte(p), "expected %s, but the source ends here", what);
    return parser_fail(p, span, "expected %s, found '%.*s'", what, (int)MIN(span.end - span.start, 64),
                       (const char *)p->lexer.text + span.start);
}

static bool starts_a_line(const Parser *p) {
    Span span = p->token->span;
    return span.start > p->last_end && memchr(p->lexer.text + p->last_end, '\n', span.start - p->last_end);
}

void parser_expected_token(Parser *p, TokenKind kind) {
    static const char spellings[][5] = {"'='", "'->'", "'@'", "':'", "','", "'.'", "';'", "'('",
                                        "')'", "'['",  "']'", "'{'", "'}'", "'<'", "'>'"};
    if (kind == TOKEN_SEMICOLON && starts_a_line(p)) {
        parser_fail(p, last_byte(p), "expected ';' after this");
        return;
    }
    TokenKind found = p->token->kind;
    if (!parser_expected(p, spellings[kind - TOKEN_ASSIGN])) return;
    if (found == TOKEN_PLUS_PLUS || found == TOKEN_ASSIGN || (found >= TOKEN_UPDATE && found <= TOKEN_LAST_UPDATE))
        diag_help(p->job, "assignments and increments are statements, and cannot be part of an expression");
    else if (kind == TOKEN_OPEN_BRACE && p->in_body)
        diag_help(p->job, "a body needs braces, even around one statement");
}

static bool starts_declaration(TokenKind kind) {
    return kind == TOKEN_FN || kind == TOKEN_STRUCT || kind == TOKEN_ALIAS || kind == TOKEN_OVERRIDE;
}

void parser_recover(Parser *p) {
    p->token = p->resume;
    p->limit = p->lexer.tokens.items + p->lexer.tokens.count;
    p->resume = NULL;
    for (uint32_t depth = 0; !at(p, TOKEN_END);) {
        TokenKind kind = p->token->kind;
        if (!depth && (p->in_body ? kind == TOKEN_CLOSE_BRACE : starts_declaration(kind))) return;
        advance(p);
        if (kind == TOKEN_OPEN_BRACE) depth++;
        if (kind == TOKEN_CLOSE_BRACE && depth) depth--;
        if (!depth && (kind == TOKEN_SEMICOLON || kind == TOKEN_CLOSE_BRACE) && !at(p, TOKEN_ELSE)) return;
    }
    job_abandon(p->job, JOB_BAD_INPUT);
}

WgslSymbol *parse_name(Parser *p, const char *what) {
    Token token = *p->token;
    if (token.kind == TOKEN_RESERVED) {
        bool is_word = token.symbol->word->kind == WGSL_WORD_RESERVED;
        diag_error(p->job, token.span,
                   is_word ? "'%.*s' is a reserved word" : "'%.*s' starts with two underscores, which no name may",
                   STR_ARG(token.symbol->name));
        diag_help(p->job, "choose another name");
        token.symbol->token = TOKEN_NAME; /* one message is enough */
    } else if (token.kind != TOKEN_NAME) {
        parser_expected(p, what);
        return NULL;
    }
    advance(p);
    return token.symbol;
}

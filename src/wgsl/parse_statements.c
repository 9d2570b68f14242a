#include "wgsl/parser.h"

static WgslStmt *start_stmt(Parser *p, WgslStmtKind kind) {
    WgslStmt *stmt = NEW(p->arena, WgslStmt);
    stmt->kind = (uint8_t)kind;
    stmt->span = p->token->span;
    return stmt;
}

/* For a statement that starts with a keyword. */
static WgslStmt *start_after_keyword(Parser *p, WgslStmtKind kind) {
    WgslStmt *stmt = start_stmt(p, kind);
    advance(p);
    return stmt;
}

static WgslStmt *end_stmt(const Parser *p, WgslStmt *stmt) {
    stmt->span.end = p->last_end;
    return stmt;
}

static void open_brace(Parser *p) {
    if (p->statement_depth++ > WGSL_MAX_STATEMENT_DEPTH)
        job_fail(p->job, JOB_BAD_INPUT, p->token->span, "statements nest deeper than the limit of %d",
                 WGSL_MAX_STATEMENT_DEPTH);
    expect(p, TOKEN_OPEN_BRACE);
}

static void close_brace(Parser *p) {
    p->statement_depth--;
    expect(p, TOKEN_CLOSE_BRACE);
}

static WgslStmt *parse_declaration(Parser *p, WgslDeclKind kind) {
    WgslStmt *stmt = start_stmt(p, WGSL_STMT_DECLARE);
    stmt->decl = parse_value_declaration(p, kind);
    return end_stmt(p, stmt);
}

static void refuse_statement(Parser *p, const WgslExpr *first) {
    bool looks_like_c = first->kind == WGSL_EXPR_NAME && at(p, TOKEN_NAME);
    if (parser_expected(p, "an assignment or a call") && looks_like_c)
        diag_help(p->job, "declare a variable as 'var name: type', or a value with 'let'");
}

/* An assignment, increment, decrement or call. An increment's value is NULL until it is checked. */
static WgslStmt *parse_action(Parser *p) {
    WgslStmt *stmt = start_stmt(p, WGSL_STMT_EVALUATE);
    if (accept(p, TOKEN_UNDERSCORE)) {
        expect(p, TOKEN_ASSIGN);
        stmt->op = WGSL_OP_EQUAL;
        stmt->value = parse_expression(p);
        return end_stmt(p, stmt);
    }
    bool starts_with_name = at(p, TOKEN_NAME) || at(p, TOKEN_RESERVED);
    if (!starts_with_name && !at(p, TOKEN_OPEN_PAREN) && !at(p, TOKEN_STAR) && !at(p, TOKEN_AMPERSAND))
        parser_expected(p, "a statement");
    WgslExpr *first = parse_unary(p);
    TokenKind kind = p->token->kind;
    if (kind == TOKEN_ASSIGN || (kind >= TOKEN_UPDATE && kind <= TOKEN_LAST_UPDATE)) {
        advance(p);
        stmt->kind = kind == TOKEN_ASSIGN ? WGSL_STMT_ASSIGN : WGSL_STMT_UPDATE;
        stmt->op = (uint8_t)(kind - TOKEN_UPDATE);
        stmt->target = first;
        stmt->value = parse_expression(p);
    } else if (accept(p, TOKEN_PLUS_PLUS) || accept(p, TOKEN_MINUS_MINUS)) {
        stmt->kind = WGSL_STMT_UPDATE;
        stmt->op = kind == TOKEN_PLUS_PLUS ? WGSL_OP_ADD : WGSL_OP_SUBTRACT;
        stmt->target = first;
    } else if (first->kind == WGSL_EXPR_NAMED_CALL && starts_with_name) {
        stmt->value = first;
    } else {
        refuse_statement(p, first);
    }
    return end_stmt(p, stmt);
}

static WgslStmt *parse_declaration_or_action(Parser *p) {
    switch (p->token->kind) {
    case TOKEN_LET: return parse_declaration(p, WGSL_DECL_LET);
    case TOKEN_VAR: return parse_declaration(p, WGSL_DECL_VAR);
    case TOKEN_CONST: return parse_declaration(p, WGSL_DECL_CONST);
    default: return parse_action(p);
    }
}

/* The statements that end in ';'. */
static WgslStmt *parse_simple_statement(Parser *p) {
    WgslStmt *stmt;
    switch (p->token->kind) {
    case TOKEN_CONST_ASSERT: return parse_declaration(p, WGSL_DECL_ASSERTION);
    case TOKEN_CONTINUE: return start_after_keyword(p, WGSL_STMT_CONTINUE);
    case TOKEN_DISCARD: return start_after_keyword(p, WGSL_STMT_DISCARD);
    case TOKEN_BREAK:
        stmt = start_after_keyword(p, WGSL_STMT_BREAK);
        if (!accept(p, TOKEN_IF)) return stmt;
        stmt->kind = WGSL_STMT_BREAK_IF;
        stmt->condition = parse_expression(p);
        return end_stmt(p, stmt);
    case TOKEN_RETURN:
        stmt = start_after_keyword(p, WGSL_STMT_RETURN);
        if (!at(p, TOKEN_SEMICOLON)) stmt->value = parse_expression(p);
        return end_stmt(p, stmt);
    default: return parse_declaration_or_action(p);
    }
}

static WgslStmt *parse_if(Parser *p) {
    WgslStmt *first = NULL, **link = &first;
    do {
        WgslStmt *stmt = *link = start_after_keyword(p, WGSL_STMT_IF);
        stmt->condition = parse_expression(p);
        end_stmt(p, stmt)->body = parse_block(p);
        if (!accept(p, TOKEN_ELSE)) return first;
        link = &stmt->otherwise;
    } while (at(p, TOKEN_IF));
    *link = parse_block(p);
    return first;
}

/* ('default' | expression) (',' ...)* ','? */
static void parse_selectors(Parser *p, WgslStmt *clause) {
    uint32_t first = p->pending_args.count;
    do {
        if (!at(p, TOKEN_DEFAULT)) {
            WgslExpr *selector = parse_expression(p);
            VEC_PUSH(p->arena, &p->pending_args, selector);
            continue;
        }
        if (clause->is_default) diag_error(p->job, p->token->span, "this case lists 'default' twice");
        clause->is_default = true;
        advance(p);
    } while (accept(p, TOKEN_COMMA) && !at(p, TOKEN_COLON) && !at(p, TOKEN_OPEN_BRACE) && !at(p, TOKEN_AT));
    clause->selector_count = p->pending_args.count - first;
    clause->selectors = take_pending_args(p, first);
}

static WgslStmt *parse_clause(Parser *p) {
    WgslStmt *clause = start_stmt(p, WGSL_STMT_CASE);
    if (accept(p, TOKEN_DEFAULT))
        clause->is_default = true;
    else if (accept(p, TOKEN_CASE))
        parse_selectors(p, clause);
    else
        parser_expected(p, "'case' or 'default'");
    end_stmt(p, clause);
    accept(p, TOKEN_COLON);
    clause->body = parse_block(p);
    return clause;
}

static WgslStmt *parse_switch(Parser *p) {
    WgslStmt *stmt = start_after_keyword(p, WGSL_STMT_SWITCH), **link = &stmt->body;
    stmt->condition = parse_expression(p);
    end_stmt(p, stmt)->body_attributes = parse_attributes(p, ON_BLOCK);
    open_brace(p);
    bool may_recover = !p->resume;
    for (; !at(p, TOKEN_CLOSE_BRACE) && !at(p, TOKEN_END); link = &(*link)->next) {
        *link = parse_clause(p);
        if (p->resume && may_recover) parser_recover(p);
    }
    close_brace(p);
    return stmt;
}

static WgslStmt *parse_statement(Parser *p);

/* Up to a '}' or 'continuing'. */
static void parse_statements(Parser *p, WgslStmt **link, bool is_loop) {
    while (!at(p, TOKEN_CLOSE_BRACE) && !at(p, TOKEN_END) && !(is_loop && at(p, TOKEN_CONTINUING))) {
        if (accept(p, TOKEN_SEMICOLON)) continue;
        *link = parse_statement(p);
        if (p->resume) parser_recover(p);
        if ((*link)->kind == WGSL_STMT_BREAK_IF && at(p, TOKEN_SEMICOLON)) parser_expected(p, "'}' after 'break if'");
        link = &(*link)->next;
    }
}

/* Where `loop` is not NULL, the block is its body and may end with its `continuing` statement. */
static WgslStmt *parse_body(Parser *p, WgslStmt *loop) {
    WgslStmt *block = start_stmt(p, WGSL_STMT_BLOCK);
    block->attributes = parse_attributes(p, ON_BLOCK);
    open_brace(p);
    parse_statements(p, &block->body, loop);
    if (loop && accept(p, TOKEN_CONTINUING)) loop->continuing = parse_body(p, NULL);
    close_brace(p);
    return end_stmt(p, block);
}

WgslStmt *parse_block(Parser *p) { return parse_body(p, NULL); }

static WgslStmt *parse_loop(Parser *p) {
    bool is_while = at(p, TOKEN_WHILE);
    WgslStmt *loop = start_after_keyword(p, WGSL_STMT_LOOP);
    if (is_while) loop->condition = parse_expression(p);
    loop->body = parse_body(p, is_while ? NULL : loop);
    return end_stmt(p, loop);
}

/* After an error in a `for` header, skips to its body so that the header's ';' does not pass for a statement's end. */
static void skip_for_header(Parser *p) {
    for (int parts = 0; parts < 2 && p->resume; parts++) {
        parser_recover(p);
        if (p->lexer.text[p->last_end - 1] != ';') return;
        p->resume = p->token;
    }
    if (p->resume) parser_recover(p);
}

static WgslStmt *parse_for(Parser *p) {
    WgslStmt *block = start_stmt(p, WGSL_STMT_BLOCK), *loop = start_after_keyword(p, WGSL_STMT_LOOP);
    loop->is_for = true;
    block->body = loop;
    expect(p, TOKEN_OPEN_PAREN);
    if (!at(p, TOKEN_SEMICOLON)) {
        block->body = parse_declaration_or_action(p);
        block->body->next = loop;
    }
    expect(p, TOKEN_SEMICOLON);
    if (!at(p, TOKEN_SEMICOLON)) loop->condition = parse_expression(p);
    expect(p, TOKEN_SEMICOLON);
    if (!at(p, TOKEN_CLOSE_PAREN)) {
        loop->continuing = start_stmt(p, WGSL_STMT_BLOCK);
        loop->continuing->body = parse_action(p);
    }
    expect(p, TOKEN_CLOSE_PAREN);
    if (p->resume)
        skip_for_header(p);
    else
        loop->body = parse_block(p);
    end_stmt(p, loop);
    return end_stmt(p, block);
}

static WgslStmt *parse_compound_statement(Parser *p) {
    switch (p->token->kind) {
    case TOKEN_IF: return parse_if(p);
    case TOKEN_SWITCH: return parse_switch(p);
    case TOKEN_LOOP:
    case TOKEN_WHILE: return parse_loop(p);
    case TOKEN_FOR: return parse_for(p);
    case TOKEN_OPEN_BRACE: return parse_block(p);
    default: return NULL;
    }
}

static WgslStmt *parse_statement(Parser *p) {
    WgslAttribute *attributes = at(p, TOKEN_AT) ? parse_attribute_list(p) : NULL;
    WgslStmt *stmt = parse_compound_statement(p);
    if (attributes) check_attribute_places(p, attributes, stmt ? ON_BLOCK : ON_NOTHING);
    if (!stmt) {
        stmt = parse_simple_statement(p);
        expect(p, TOKEN_SEMICOLON);
    }
    stmt->attributes = attributes;
    return stmt;
}

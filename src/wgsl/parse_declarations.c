#include "wgsl/parser.h"

static void parse_declared_name(Parser *p, WgslDecl *decl, const char *what) {
    decl->span = p->token->span;
    /* A keyword before a name more likely starts the next declaration. */
    if (p->token->kind > TOKEN_RESERVED && !at(p, TOKEN_UNDERSCORE) && p->token[1].kind < TOKEN_NAME) {
        diag_error(p->job, decl->span, "'%.*s' is a keyword", STR_ARG(p->token->symbol->name));
        diag_help(p->job, "choose another name");
        p->token->kind = TOKEN_NAME;
    }
    decl->symbol = parse_name(p, what);
    if (decl->symbol) decl->name = decl->symbol->name;
}

static WgslDecl *start_after_keyword(Parser *p, WgslDeclKind kind) {
    WgslDecl *decl = NEW(p->arena, WgslDecl);
    decl->kind = (uint8_t)kind;
    decl->span = p->token->span;
    advance(p);
    return decl;
}

/* A var, let, const, override or const_assert, without its ';'. */
WgslDecl *parse_value_declaration(Parser *p, WgslDeclKind kind) {
    WgslDecl *decl = start_after_keyword(p, kind);
    if (kind == WGSL_DECL_VAR && at(p, TOKEN_OPEN_TEMPLATE))
        decl->qualifiers = parse_template_list(p, NULL, decl->span.start);
    if (kind != WGSL_DECL_ASSERTION) {
        parse_declared_name(p, decl, "a name");
        if (accept(p, TOKEN_COLON)) decl->type_name = parse_type_name(p);
        if (!accept(p, TOKEN_ASSIGN)) {
            if (kind == WGSL_DECL_LET || kind == WGSL_DECL_CONST) parser_expected(p, "'=' and a value");
            return decl;
        }
    }
    decl->initializer = parse_expression(p);
    return decl;
}

/* (attribute* name ':' type ',')* and then `close`; the last comma is optional. */
static WgslDecl *parse_fields(Parser *p, WgslDeclKind kind, TokenKind close, uint32_t *count) {
    bool are_members = kind == WGSL_DECL_MEMBER;
    p->pending_decls.count = 0;
    while (!at(p, close)) {
        VEC_PUSH(p->arena, &p->pending_decls, (WgslDecl){.kind = (uint8_t)kind, .index = p->pending_decls.count});
        WgslDecl *field = &VEC_LAST(&p->pending_decls);
        field->attributes = parse_attributes(p, are_members ? ON_MEMBER : ON_PARAMETER);
        parse_declared_name(p, field, are_members ? "a member's name" : "a parameter's name");
        expect(p, TOKEN_COLON);
        field->type_name = parse_type_name(p);
        if (are_members && at(p, TOKEN_SEMICOLON)) {
            diag_error(p->job, p->token->span, "members are separated by ',', not ';'");
            p->token->kind = TOKEN_COMMA;
        }
        if (!accept(p, TOKEN_COMMA)) break;
    }
    if (!accept(p, close)) parser_expected(p, are_members ? "',' or '}'" : "',' or ')'");
    *count = p->pending_decls.count;
    return COPY_ARRAY(p->arena, WgslDecl, p->pending_decls.items, *count);
}

static WgslDecl *parse_struct(Parser *p) {
    WgslDecl *decl = start_after_keyword(p, WGSL_DECL_STRUCT);
    parse_declared_name(p, decl, "the structure's name");
    expect(p, TOKEN_OPEN_BRACE);
    decl->members = parse_fields(p, WGSL_DECL_MEMBER, TOKEN_CLOSE_BRACE, &decl->index);
    return decl;
}

static WgslDecl *parse_function(Parser *p) {
    WgslDecl *decl = start_after_keyword(p, WGSL_DECL_FUNCTION);
    WgslFunction *function = decl->function = NEW(p->arena, WgslFunction);
    function->decl = decl;
    parse_declared_name(p, decl, "the function's name");
    expect(p, TOKEN_OPEN_PAREN);
    function->parameters = parse_fields(p, WGSL_DECL_PARAMETER, TOKEN_CLOSE_PAREN, &function->parameter_count);
    if (accept(p, TOKEN_ARROW)) {
        function->result_attributes = parse_attributes(p, ON_RESULT);
        decl->type_name = parse_type_name(p);
    }
    if (!at(p, TOKEN_OPEN_BRACE) && !at(p, TOKEN_AT)) parser_expected(p, decl->type_name ? "'{'" : "'->' or '{'");
    p->in_body = true;
    function->body = parse_block(p);
    p->in_body = false;
    return decl;
}

static WgslDecl *parse_alias(Parser *p) {
    WgslDecl *decl = start_after_keyword(p, WGSL_DECL_ALIAS);
    parse_declared_name(p, decl, "the alias's name");
    expect(p, TOKEN_ASSIGN);
    decl->type_name = parse_type_name(p);
    return decl;
}

static void refuse_declaration(Parser *p) {
    TokenKind kind = p->token->kind;
    if (!parser_expected(p, "a declaration")) return;
    if (kind == TOKEN_LET) diag_help(p->job, "outside a function, write 'const' in place of 'let'");
    if (kind == TOKEN_ENABLE || kind == TOKEN_REQUIRES || kind == TOKEN_DIAGNOSTIC)
        diag_help(p->job, "directives must come before all declarations");
}

/* NULL if there is none. */
static WgslDecl *parse_global(Parser *p, AttributePlace *place) {
    WgslDecl *decl;
    *place = at(p, TOKEN_FN)         ? ON_FUNCTION
             : at(p, TOKEN_VAR)      ? ON_VAR
             : at(p, TOKEN_OVERRIDE) ? ON_OVERRIDE
                                     : ON_NOTHING;
    switch (p->token->kind) {
    case TOKEN_FN: return parse_function(p);
    case TOKEN_STRUCT: return parse_struct(p);
    case TOKEN_ALIAS: decl = parse_alias(p); break;
    case TOKEN_VAR: decl = parse_value_declaration(p, WGSL_DECL_VAR); break;
    case TOKEN_CONST: decl = parse_value_declaration(p, WGSL_DECL_CONST); break;
    case TOKEN_OVERRIDE: decl = parse_value_declaration(p, WGSL_DECL_OVERRIDE); break;
    case TOKEN_CONST_ASSERT: decl = parse_value_declaration(p, WGSL_DECL_ASSERTION); break;
    default: refuse_declaration(p); return NULL;
    }
    expect(p, TOKEN_SEMICOLON);
    return decl;
}

static void add_global(Parser *p) {
    uint32_t first_mention = p->syntax.mentions.count;
    WgslAttribute *attributes = at(p, TOKEN_AT) ? parse_attribute_list(p) : NULL;
    AttributePlace place;
    WgslDecl *decl = parse_global(p, &place);
    if (!decl) return;
    if (p->lexer.is_wgpu) attributes = without_stray_attributes(attributes, place);
    check_attribute_places(p, attributes, place);
    decl->attributes = attributes;
    decl->is_global = true;
    decl->global = NEW(p->arena, WgslGlobal);
    decl->global->id = p->syntax.decls.count;
    decl->global->first_mention = first_mention;
    decl->global->mention_count = p->syntax.mentions.count - first_mention;
    VEC_PUSH(p->arena, &p->syntax.decls, decl);
}

WgslSyntax wgsl_parse_syntax(Job *job, Bytes source, bool is_wgpu) {
    Parser parser = {.arena = &job->arena, .job = job, .list_count = 1}, *p = &parser;
    wgsl_start_lexer(&p->lexer, job, source, is_wgpu);
    p->syntax.text = (const char *)p->lexer.text;
    VEC_RESERVE(p->arena, &p->syntax.mentions, 64u);
    VEC_RESERVE(p->arena, &p->pending_decls, 8u);
    parser_refill(p);
    while (parse_directive(p))
        if (p->resume) parser_recover(p);
    while (!at(p, TOKEN_END)) {
        if (!accept(p, TOKEN_SEMICOLON)) add_global(p);
        if (p->resume) parser_recover(p);
    }
    job_require_no_errors(job);
    return p->syntax;
}

#include "wgsl/lexer.h"

#include "wgsl/unicode.h"
#include "wgsl/wgsl.h"

/* Names and comments are scanned eight bytes at a time. These give a word with the top bit of each chosen byte set. */
#define EACH_BYTE(byte) (0x0101010101010101u * (byte))

static uint64_t bytes_between(uint64_t ascii, uint8_t low, uint8_t high) {
    return (ascii + EACH_BYTE(0x80 - low)) & ~(ascii + EACH_BYTE(0x7F - high)) & EACH_BYTE(0x80);
}

static uint64_t bytes_outside_ascii_names(uint64_t bytes) {
    uint64_t ascii = bytes & EACH_BYTE(0x7F);
    uint64_t inside = bytes_between(ascii | EACH_BYTE(0x20), 'a', 'z') | bytes_between(ascii, '0', '9') |
                      bytes_between(ascii, '_', '_');
    return (~inside | bytes) & EACH_BYTE(0x80);
}

/* Right up to the first such byte. */
static uint64_t unprintable_bytes(uint64_t bytes) { return ((bytes - EACH_BYTE(' ')) | bytes) & EACH_BYTE(0x80); }

static Span span_of(const Lexer *lexer, const uint8_t *start, const uint8_t *end) {
    return (Span){(uint32_t)(start - lexer->text), (uint32_t)(end - lexer->text)};
}

/* ---- Encoding ---- */

static void refuse_other_encodings(Job *job, Bytes source) {
    if (source.size < 4) return;
    const uint8_t *b = source.data;
    bool has_mark = load_u16(b) == 0xFEFF || load_u16(b) == 0xFFFE || load_u32(b) == 0xFFFE0000;
    if (!has_mark && !(b[0] && !b[1] && !b[3]) && !(!b[0] && !b[2] && b[3])) return;
    bool is_32 = !load_u16(b) || !load_u16(b + 2);
    diag_error(job, NO_SPAN, "this text is in UTF-%d, and WGSL must be in UTF-8", is_32 ? 32 : 16);
    diag_help(job, "save the file as UTF-8");
    job_abandon(job, JOB_BAD_INPUT);
}

void wgsl_start_lexer(Lexer *lexer, Job *job, Bytes source, bool is_wgpu) {
    if (source.size > WGSL_MAX_SOURCE_SIZE)
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the source is larger than the limit of %d MiB",
                 WGSL_MAX_SOURCE_SIZE >> 20);
    refuse_other_encodings(job, source);
    uint8_t *text = arena_alloc(&job->arena, source.size + 8);
    if (source.size) memcpy(text, source.data, source.size);
    memset(text + source.size, 0, 8);
    *lexer = (Lexer){.job = job, .text = text, .next = text, .end = text + source.size, .is_wgpu = is_wgpu};
    if (!memcmp(text, "\xEF\xBB\xBF", 3)) lexer->next += 3;
    lexer->symbol_capacity = source.size < 4096 ? 256 : 1024;
    lexer->symbols = NEW_ARRAY(&job->arena, WgslSymbol *, lexer->symbol_capacity);
    VEC_RESERVE(&job->arena, &lexer->tokens, 64u);
}

static Character decode(const Lexer *lexer, const uint8_t *at) {
    Character c = str_character((Str){(const char *)at, (uint32_t)(lexer->end - at)}, 0);
    if (c.code != NOT_A_CHARACTER) return c;
    diag_error(lexer->job, span_of(lexer, at, at + 1), "byte 0x%02X is not UTF-8", *at);
    diag_help(lexer->job, "save the file as UTF-8");
    job_abandon(lexer->job, JOB_BAD_INPUT);
}

static void refuse_zero_byte(const Lexer *lexer, const uint8_t *at) {
    if (at < lexer->end)
        job_fail(lexer->job, JOB_BAD_INPUT, span_of(lexer, at, at + 1), "WGSL must not contain a null character");
}

/* ---- Comments ---- */

static const uint8_t *skip_line_comment(const Lexer *lexer, const uint8_t *at) {
    for (;;) {
        uint64_t stops;
        while (!(stops = unprintable_bytes(load_u64(at)))) at += 8;
        at += lowest_bit(stops) / 8;
        if (!*at || (*at >= '\n' && *at <= '\r')) return at;
        Character c = *at < 0x80 ? (Character){*at, 1} : decode(lexer, at);
        if (wgsl_is_line_break(c.code)) return at;
        at += c.size;
    }
}

static const uint8_t *skip_block_comment(const Lexer *lexer, const uint8_t *start) {
    const uint8_t *at = start + 2;
    for (uint32_t depth = 1; depth;) {
        if ((at[0] == '/' && at[1] == '*') || (at[0] == '*' && at[1] == '/')) {
            depth = *at == '/' ? depth + 1 : depth - 1;
            at += 2;
        } else if (*at) {
            at += *at < 0x80 ? 1 : decode(lexer, at).size;
        } else {
            refuse_zero_byte(lexer, at);
            if (lexer->is_wgpu) break;
            diag_error(lexer->job, span_of(lexer, start, start + 2), "this comment has no end");
            diag_help(lexer->job, "block comments nest, so each '/*' needs its own '*/'");
            job_abandon(lexer->job, JOB_BAD_INPUT);
        }
    }
    return at;
}

/* ---- Names ---- */

static void grow_symbols(Lexer *lexer) {
    uint32_t capacity = 4 * lexer->symbol_capacity;
    WgslSymbol **symbols = NEW_ARRAY(&lexer->job->arena, WgslSymbol *, capacity);
    for (uint32_t i = 0; i < lexer->symbol_capacity; i++) {
        WgslSymbol *symbol = lexer->symbols[i];
        if (!symbol) continue;
        uint32_t at = symbol->hash;
        while (symbols[at & (capacity - 1)]) at++;
        symbols[at & (capacity - 1)] = symbol;
    }
    lexer->symbols = symbols;
    lexer->symbol_capacity = capacity;
}

static bool is_free_in_wgpu(const WgslWord *word, Str name) {
    static const char names[][WGSL_NAME_SIZE] = {"diagnostic", "non_coherent", "noncoherent", "require"};
    bool is_taken = word->kind == WGSL_WORD_KEYWORD || word->kind == WGSL_WORD_RESERVED;
    return is_taken && wgsl_find_name(WGSL_NAMES(names), name) >= 0;
}

static WgslSymbol *add_symbol(Lexer *lexer, WgslSymbol **slot, Str name, uint64_t head, uint32_t hash) {
    const WgslWord *word = wgsl_find_word(name, hash);
    if (lexer->is_wgpu ? is_free_in_wgpu(word, name) : word->is_wgpu) word = wgsl_words;
    TokenKind token = word->kind == WGSL_WORD_KEYWORD ? word->index : TOKEN_NAME;
    if (word->kind == WGSL_WORD_RESERVED || !memcmp(name.data, "__", 2)) token = TOKEN_RESERVED;
    WgslSymbol *symbol = *slot = NEW_UNINITIALISED(&lexer->job->arena, WgslSymbol, 1);
    *symbol = (WgslSymbol){.name = name, .head = head, .word = word, .hash = hash, .token = (uint8_t)token};
    if (2 * ++lexer->symbol_count > lexer->symbol_capacity) grow_symbols(lexer);
    return symbol;
}

static WgslSymbol *intern(Lexer *lexer, const uint8_t *name, uint32_t size) {
    uint64_t head = load_u64(name) << (64 - 8 * MIN(size, 8));
    uint32_t hash = wgsl_hash_name(name, size);
    for (uint32_t at = hash;; at++) {
        WgslSymbol **slot = &lexer->symbols[at & (lexer->symbol_capacity - 1)], *symbol = *slot;
        if (!symbol) return add_symbol(lexer, slot, (Str){(const char *)name, size}, head, hash);
        if (symbol->head == head && symbol->name.size == size && (size <= 8 || !memcmp(symbol->name.data, name, size)))
            return symbol;
    }
}

static const uint8_t *lex_name(Lexer *lexer, const uint8_t *start, Token *token) {
    const uint8_t *at = start;
    for (;;) {
        uint64_t stops;
        while (!(stops = bytes_outside_ascii_names(load_u64(at)))) at += 8;
        at += lowest_bit(stops) / 8;
        if (*at < 0x80) break;
        Character c = decode(lexer, at);
        if (wgsl_letter_kind(c.code) == WGSL_NO_LETTER) break;
        at += c.size;
    }
    token->symbol = intern(lexer, start, (uint32_t)(at - start));
    token->kind = token->symbol->token;
    return at;
}

/* ---- Operators, and the specification's template list discovery ---- */

static void drop_candidates_at_this_depth(Lexer *lexer) {
    while (lexer->candidates.count && VEC_LAST(&lexer->candidates).depth >= lexer->depth) lexer->candidates.count--;
}

static void drop_all_candidates(Lexer *lexer) { lexer->candidates.count = lexer->depth = 0; }

static const uint8_t *give(Token *token, TokenKind kind, const uint8_t *end) {
    token->kind = (uint8_t)kind;
    return end;
}

/* `op` or `op=`, where `after` is the end of `op`. */
static const uint8_t *give_operator(Token *token, WgslOperator op, const uint8_t *after) {
    return *after == '=' ? give(token, TOKEN_UPDATE + op, after + 1) : give(token, (TokenKind)op, after);
}

static const uint8_t *lex_less(Lexer *lexer, const uint8_t *at, Token *token) {
    if (at[1] == '<') return give_operator(token, WGSL_OP_SHIFT_LEFT, at + 2);
    if (at[1] == '=') return give(token, (TokenKind)WGSL_OP_LESS_EQUAL, at + 2);
    uint32_t index = (uint32_t)(token - lexer->tokens.items);
    if (index && token[-1].kind >= TOKEN_NAME && token[-1].kind != TOKEN_TRUE && token[-1].kind != TOKEN_FALSE)
        VEC_PUSH(&lexer->job->arena, &lexer->candidates, (TemplateCandidate){index, lexer->depth});
    return give(token, (TokenKind)WGSL_OP_LESS, at + 1);
}

static const uint8_t *lex_greater(Lexer *lexer, const uint8_t *at, Token *token) {
    if (lexer->candidates.count && VEC_LAST(&lexer->candidates).depth == lexer->depth) {
        lexer->tokens.items[VEC_POP(&lexer->candidates).token].kind = TOKEN_OPEN_TEMPLATE;
        return give(token, TOKEN_CLOSE_TEMPLATE, at + 1);
    }
    if (at[1] == '>') return give_operator(token, WGSL_OP_SHIFT_RIGHT, at + 2);
    if (at[1] == '=') return give(token, (TokenKind)WGSL_OP_GREATER_EQUAL, at + 2);
    return give(token, (TokenKind)WGSL_OP_GREATER, at + 1);
}

static const uint8_t *lex_and_or(Lexer *lexer, const uint8_t *at, Token *token) {
    if (at[1] != *at) return give_operator(token, *at == '&' ? WGSL_OP_AND : WGSL_OP_OR, at + 1);
    drop_candidates_at_this_depth(lexer);
    return give(token, (TokenKind)(*at == '&' ? WGSL_OP_LOGICAL_AND : WGSL_OP_LOGICAL_OR), at + 2);
}

static const uint8_t *open_bracket(Lexer *lexer, const uint8_t *at, Token *token, TokenKind kind) {
    lexer->depth++;
    return give(token, kind, at + 1);
}

static const uint8_t *close_bracket(Lexer *lexer, const uint8_t *at, Token *token, TokenKind kind) {
    drop_candidates_at_this_depth(lexer);
    if (lexer->depth) lexer->depth--;
    return give(token, kind, at + 1);
}

static const uint8_t *end_expression(Lexer *lexer, const uint8_t *at, Token *token, TokenKind kind) {
    drop_all_candidates(lexer);
    return give(token, kind, at + 1);
}

static const uint8_t *refuse_character(const Lexer *lexer, const uint8_t *at, Token *token) {
    Character c = *at < 0x80 ? (Character){*at, 1} : decode(lexer, at);
    Span span = span_of(lexer, at, at + c.size);
    if (c.code > ' ' && c.code < 0x7F)
        diag_error(lexer->job, span, "'%c' has no meaning in WGSL", *at);
    else
        diag_error(lexer->job, span, "character U+%04X has no meaning in WGSL", (unsigned)c.code);
    if (c.code == '?') diag_help(lexer->job, "write 'c ? t : f' as 'select(f, t, c)'");
    if (c.code == '#') diag_help(lexer->job, "WGSL has no preprocessor");
    if (c.code == 0xA0) diag_help(lexer->job, "this is a no-break space; replace it with an ordinary one");
    return give(token, TOKEN_ERROR, at + c.size);
}

static bool is_digit(uint8_t c) { return c >= '0' && c <= '9'; }
static bool starts_ascii_name(uint8_t c) { return (uint8_t)((c | 0x20) - 'a') < 26 || c == '_'; }

static const uint8_t *lex_token(Lexer *lexer, const uint8_t *at, Token *token) {
    if (starts_ascii_name(*at) || (*at >= 0x80 && wgsl_letter_kind(decode(lexer, at).code) == WGSL_STARTS_NAME))
        return lex_name(lexer, at, token);
    switch (*at) {
    case '(': return open_bracket(lexer, at, token, TOKEN_OPEN_PAREN);
    case '[': return open_bracket(lexer, at, token, TOKEN_OPEN_BRACKET);
    case ')': return close_bracket(lexer, at, token, TOKEN_CLOSE_PAREN);
    case ']': return close_bracket(lexer, at, token, TOKEN_CLOSE_BRACKET);
    case '{': return end_expression(lexer, at, token, TOKEN_OPEN_BRACE);
    case ';': return end_expression(lexer, at, token, TOKEN_SEMICOLON);
    case ':': return end_expression(lexer, at, token, TOKEN_COLON);
    case '}': return give(token, TOKEN_CLOSE_BRACE, at + 1);
    case ',': return give(token, TOKEN_COMMA, at + 1);
    case '@': return give(token, TOKEN_AT, at + 1);
    case '~': return give(token, TOKEN_TILDE, at + 1);
    case '.': return is_digit(at[1]) ? wgsl_lex_number(lexer, at, token) : give(token, TOKEN_DOT, at + 1);
    case '<': return lex_less(lexer, at, token);
    case '>': return lex_greater(lexer, at, token);
    case '&':
    case '|': return lex_and_or(lexer, at, token);
    case '*': return give_operator(token, WGSL_OP_MULTIPLY, at + 1);
    case '/': return give_operator(token, WGSL_OP_DIVIDE, at + 1);
    case '%': return give_operator(token, WGSL_OP_REMAINDER, at + 1);
    case '^': return give_operator(token, WGSL_OP_XOR, at + 1);
    case '+': return at[1] == '+' ? give(token, TOKEN_PLUS_PLUS, at + 2) : give_operator(token, WGSL_OP_ADD, at + 1);
    case '-':
        if (at[1] == '>') return give(token, TOKEN_ARROW, at + 2);
        return at[1] == '-' ? give(token, TOKEN_MINUS_MINUS, at + 2) : give_operator(token, WGSL_OP_SUBTRACT, at + 1);
    case '!': return at[1] == '=' ? give(token, (TokenKind)WGSL_OP_NOT_EQUAL, at + 2) : give(token, TOKEN_BANG, at + 1);
    case '=':
        return at[1] == '=' ? give(token, (TokenKind)WGSL_OP_EQUAL, at + 2)
                            : end_expression(lexer, at, token, TOKEN_ASSIGN);
    case 0: refuse_zero_byte(lexer, at); return give(token, TOKEN_END, at);
    default: return is_digit(*at) ? wgsl_lex_number(lexer, at, token) : refuse_character(lexer, at, token);
    }
}

static const uint8_t *skip_blanks(const Lexer *lexer, const uint8_t *at) {
    for (;;) {
        while (*at == ' ') at++;
        if (*at > ' ' && *at < 0x80 && *at != '/') return at;
        if (*at >= '\t' && *at <= '\r')
            at++;
        else if (*at == '/' && at[1] == '/')
            at = skip_line_comment(lexer, at + 2);
        else if (*at == '/' && at[1] == '*')
            at = skip_block_comment(lexer, at);
        else if (*at >= 0x80 && wgsl_is_blank(decode(lexer, at).code))
            at += decode(lexer, at).size;
        else
            return at;
    }
}

void wgsl_lex_more(Lexer *lexer) {
    const uint8_t *at = lexer->next;
    Token *token;
    lexer->tokens.count = 0;
    do {
        VEC_RESERVE(&lexer->job->arena, &lexer->tokens, 1u);
        token = &lexer->tokens.items[lexer->tokens.count++];
        const uint8_t *start = skip_blanks(lexer, at);
        at = lex_token(lexer, start, token);
        token->span = span_of(lexer, start, at);
    } while (token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_OPEN_BRACE && token->kind != TOKEN_END);
    lexer->next = at;
}

/* Bytes to tokens, with template lists told from comparisons. */
#ifndef DXILC_WGSL_LEXER_H
#define DXILC_WGSL_LEXER_H

#include "wgsl/words.h"

/* clang-format off */
#define WGSL_KEYWORDS(X) \
    X(ALIAS, "alias") X(BREAK, "break") X(CASE, "case") X(CONST, "const") X(CONST_ASSERT, "const_assert") \
    X(CONTINUE, "continue") X(CONTINUING, "continuing") X(DEFAULT, "default") X(DIAGNOSTIC, "diagnostic") \
    X(DISCARD, "discard") X(ELSE, "else") X(ENABLE, "enable") X(FALSE, "false") X(FN, "fn") X(FOR, "for") \
    X(IF, "if") X(LET, "let") X(LOOP, "loop") X(OVERRIDE, "override") X(REQUIRES, "requires") X(RETURN, "return") \
    X(STRUCT, "struct") X(SWITCH, "switch") X(TRUE, "true") X(VAR, "var") X(WHILE, "while") X(UNDERSCORE, "_")
/* clang-format on */

typedef enum {
    /* A binary operator's token is its WgslOperator, and that of `op=` is TOKEN_UPDATE more. */
    TOKEN_MINUS = WGSL_OP_SUBTRACT,
    TOKEN_STAR = WGSL_OP_MULTIPLY,
    TOKEN_AMPERSAND = WGSL_OP_AND,
    TOKEN_LAST_BINARY = WGSL_OP_LOGICAL_OR,
    TOKEN_MINUS_MINUS,
    TOKEN_BANG = WGSL_OP_NOT,
    TOKEN_TILDE = WGSL_OP_COMPLEMENT,
    TOKEN_UPDATE,
    TOKEN_LAST_UPDATE = TOKEN_UPDATE + WGSL_OP_SHIFT_RIGHT,
    TOKEN_PLUS_PLUS,
    TOKEN_ASSIGN,
    TOKEN_ARROW,
    TOKEN_AT,
    TOKEN_COLON,
    TOKEN_COMMA,
    TOKEN_DOT,
    TOKEN_SEMICOLON,
    TOKEN_OPEN_PAREN,
    TOKEN_CLOSE_PAREN,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_OPEN_TEMPLATE,
    TOKEN_CLOSE_TEMPLATE,
    TOKEN_NUMBER,
    TOKEN_ERROR, /* already reported */
    TOKEN_END,
    /* The rest have a symbol. */
    TOKEN_NAME,
    TOKEN_RESERVED,
#define AS_ENUM(id, text) TOKEN_##id,
    WGSL_KEYWORDS(AS_ENUM)
#undef AS_ENUM
} TokenKind;

/* One for each distinct word in a module. */
struct WgslSymbol {
    Str name;      /* where it first appears */
    uint64_t head; /* its first 8 bytes */
    const WgslWord *word;
    WgslDecl *decl;   /* what it names in the scope being checked, or NULL */
    WgslDecl *global; /* what it names at module scope, or NULL */
    uint32_t hash;
    uint8_t token;    /* TokenKind */
    bool is_reported; /* as unknown */
};

typedef struct {
    uint8_t kind;        /* TokenKind */
    uint8_t scalar_kind; /* of a number */
    Span span;
    union {
        WgslSymbol *symbol;
        WgslScalar value;
    };
} Token;

/* A `<` after a name, which starts a template list if a `>` comes at the same depth of brackets. */
typedef struct {
    uint32_t token, depth;
} TemplateCandidate;

typedef struct {
    Job *job;
    const uint8_t *text, *next, *end; /* zero bytes follow `end` */
    bool is_wgpu;
    VEC(Token) tokens;
    VEC(TemplateCandidate) candidates;
    uint32_t depth;
    WgslSymbol **symbols; /* a hash table */
    uint32_t symbol_count, symbol_capacity;
} Lexer;

/* Copies the source into the job's arena. */
void wgsl_start_lexer(Lexer *lexer, Job *job, Bytes source, bool is_wgpu);

/* Replaces `lexer->tokens` with the next ones up to a `;`, `{` or the end, which no template list can span. */
void wgsl_lex_more(Lexer *lexer);

/* Reads the number at `text`, or reports why not, and returns where it ends. */
const uint8_t *wgsl_lex_number(const Lexer *lexer, const uint8_t *text, Token *token);

/* Seven readable bytes must follow the name. */
static inline uint32_t wgsl_hash_name(const uint8_t *name, uint32_t size) {
    uint64_t hash = 0;
    for (; size > 8; size -= 8, name += 8) hash = hash_mix(hash, load_u64(name));
    return (uint32_t)(hash_mix(hash, load_u64(name) << (64 - 8 * size)) >> 40);
}

#endif

/* Scopes, and what to say of a name that is not what its place needs. */
#include "wgsl/checker.h"
#include "wgsl/suggest.h"

void declare(Checker *c, WgslDecl *decl) {
    WgslDecl *hidden = decl->symbol->decl;
    if (hidden && hidden->scope_depth == c->scope_depth) {
        diag_error(c->job, decl->span, "'%.*s' is already declared in this scope", STR_ARG(decl->name));
        diag_note(c->job, hidden->span, "it is first declared here");
        if (decl->is_global) return;
    }
    decl->scope_depth = (uint16_t)c->scope_depth;
    decl->symbol->decl = decl;
    if (decl->is_global) decl->symbol->global = decl;
    VEC_PUSH(c->arena, &c->bindings, (Binding){decl->symbol, hidden});
}

void leave_scope(Checker *c, uint32_t binding_count) {
    c->scope_depth--;
    while (c->bindings.count > binding_count) {
        Binding binding = VEC_POP(&c->bindings);
        binding.symbol->decl = binding.hidden;
    }
}

/* In wgpu a function's own names hide no function or type, so `let min = 1;` leaves `min(a, b)` working. */
void look_past_locals(Checker *c, WgslExpr *name) {
    const WgslSymbol *symbol = name->symbol;
    if (!c->is_wgpu || symbol->decl == symbol->global || (!symbol->global && !symbol->word->kind)) return;
    name->symbol = COPY_ARRAY(c->arena, WgslSymbol, symbol, 1);
    name->symbol->decl = symbol->global;
}

void note_use(Checker *c, WgslDecl *decl) {
    if (decl->global->user == c->global->id + 1) return;
    decl->global->user = c->global->id + 1;
    VEC_PUSH(c->arena, &c->global->uses, decl);
}

static const char *describe(const WgslSymbol *symbol) {
    static const char decl_kinds[][14] = {"a variable", "a value",     "a parameter", "an override", "a constant",
                                          "a function", "a structure", "a member",    "a type"};
    if (symbol->decl) return decl_kinds[symbol->decl->kind];
    switch (symbol->word->kind) {
    case WGSL_WORD_FUNCTION: return "a built-in function";
    case WGSL_WORD_CONSTANT: return "a constant";
    case WGSL_WORD_SPACE: return "an address space";
    case WGSL_WORD_ACCESS: return "an access mode";
    case WGSL_WORD_FORMAT: return "a texel format";
    default: return "a type";
    }
}

static bool decl_fits(const WgslDecl *decl, Wanted wanted) {
    if (wanted == WANT_VALUE) return decl->kind <= WGSL_DECL_CONST;
    return decl->kind >= (wanted == WANT_TYPE ? WGSL_DECL_STRUCT : WGSL_DECL_FUNCTION);
}

static bool word_fits(const WgslWord *word, Wanted wanted) {
    if (wanted == WANT_VALUE) return word->kind == WGSL_WORD_CONSTANT;
    return word->kind >= WGSL_WORD_TYPE || (wanted == WANT_CALLABLE && word->kind == WGSL_WORD_FUNCTION);
}

static bool explain_if_wgpu_word(Checker *c, const WgslSymbol *symbol) {
    if (!wgsl_find_word(symbol->name, symbol->hash)->is_wgpu) return false;
    diag_help(c->job, "this is wgpu's own; choose the wgpu dialect to use it");
    return true;
}

/* What other shading languages call things. */
static bool explain_if_foreign(Checker *c, Str name) {
    static const struct {
        char name[WGSL_NAME_SIZE], ours[14];
    } foreign[] = {{"float", "f32"},    {"int", "i32"},           {"uint", "u32"},
                   {"half", "f16"},     {"float2", "vec2f"},      {"float3", "vec3f"},
                   {"float4", "vec4f"}, {"mat3", "mat3x3f"},      {"mat4", "mat4x4f"},
                   {"lerp", "mix"},     {"frac", "fract"},        {"ddx", "dpdx"},
                   {"ddy", "dpdy"},     {"rsqrt", "inverseSqrt"}, {"texture", "textureSample"}};
    int index = wgsl_find_name(WGSL_NAMES(foreign), name);
    if (index >= 0) diag_help(c->job, "WGSL calls it '%s'", foreign[index].ours);
    return index >= 0;
}

static void suggest_name(Checker *c, const WgslSymbol *symbol, Wanted wanted) {
    enum { MOST_CANDIDATES = 4000 };
    if (explain_if_wgpu_word(c, symbol) || (wanted != WANT_VALUE && explain_if_foreign(c, symbol->name))) return;
    Suggestion suggestion = {.wrong = symbol->name};
    for (uint32_t i = 0; i < MIN(c->bindings.count, MOST_CANDIDATES); i++) {
        const WgslSymbol *known = c->bindings.items[c->bindings.count - 1 - i].symbol;
        if (decl_fits(known->decl, wanted)) suggestion_offer(&suggestion, known->name);
    }
    for (const WgslWord *word = wgsl_words; word < wgsl_words + wgsl_word_count; word++)
        if (word_fits(word, wanted) && (c->is_wgpu || !word->is_wgpu))
            suggestion_offer(&suggestion, str_from(word->text));
    suggestion_give(&suggestion, c->job);
}

static void refuse_kind(Checker *c, const WgslExpr *name, const char *wanted) {
    const WgslSymbol *symbol = name->symbol;
    diag_error(c->job, name->span, "'%.*s' is %s, not %s", STR_ARG(symbol->name), describe(symbol), wanted);
    if (symbol->decl)
        diag_note(c->job, symbol->decl->span,
                  symbol->word->kind ? "this declaration hides the predeclared name" : "it is declared here");
}

void refuse_name(Checker *c, const WgslExpr *name, Wanted wanted) {
    WgslSymbol *symbol = name->symbol;
    if (symbol->decl || symbol->word->kind) {
        refuse_kind(c, name, wanted == WANT_VALUE ? "a value" : wanted == WANT_TYPE ? "a type" : "a function");
    } else if (!symbol->is_reported) {
        symbol->is_reported = true;
        diag_error(c->job, name->span, "unknown %s '%.*s'",
                   wanted == WANT_VALUE  ? "name"
                   : wanted == WANT_TYPE ? "type"
                                         : "function",
                   STR_ARG(symbol->name));
        suggest_name(c, symbol, wanted);
    }
}

bool require_no_template(Checker *c, const WgslExpr *name) {
    return !name->arg_count ||
           refuse_at(c, name->span, "'%.*s' takes no template arguments", STR_ARG(name->symbol->name));
}

int resolve_enumerant(Checker *c, const WgslExpr *name, WgslWordKind kind) {
    const char *what = kind == WGSL_WORD_SPACE    ? "an address space"
                       : kind == WGSL_WORD_ACCESS ? "an access mode"
                                                  : "a texel format";
    if (name->kind != WGSL_EXPR_NAME) {
        refuse_at(c, name->span, "expected %s", what);
        return -1;
    }
    const WgslSymbol *symbol = name->symbol;
    if ((!symbol->decl || c->is_wgpu) && symbol->word->kind == kind)
        return require_no_template(c, name) ? symbol->word->index : -1;
    if (symbol->decl || symbol->word->kind) {
        refuse_kind(c, name, what);
        return -1;
    }
    refuse_at(c, name->span, "'%.*s' is not %s", STR_ARG(symbol->name), what);
    Suggestion suggestion = {.wrong = symbol->name};
    for (const WgslWord *word = wgsl_words; word < wgsl_words + wgsl_word_count; word++)
        if (word->kind == kind && !word->is_wgpu) suggestion_offer(&suggestion, str_from(word->text));
    if (!explain_if_wgpu_word(c, symbol)) suggestion_give(&suggestion, c->job);
    return -1;
}

/* Mutations of WGSL, by tokens, bracketed groups and lines. */
#include "mutate.h"

#include <ctype.h>

/* Words that can stand for one another. */
static const char *const families[] = {
    ("0 1 2 3 31 32 64 255 65536 0u 1u 32u 0i 1i 2147483647 4294967295u 0x80000000u 0.0 1.0 0.5f 1h 3e38 1e-40 true "
     "false 1li 1lu 1lf "),
    "+ - * / % & | ^ << >> && || == != < > <= >= ",
    "= += -= *= /= %= &= |= ^= <<= >>= ",
    "f32 i32 u32 f16 bool i64 u64 f64 vec2f vec3f vec4f vec2i vec3u vec4u vec3h mat2x2f mat3x3f mat4x2h ",
    "vec2 vec3 vec4 mat2x2 mat2x3 mat3x2 mat3x3 mat4x3 mat4x4 array atomic bitcast ",
    "x y z w xy yx xyz zyx xyzw wzyx xxxx ",
    "let var const override ",
    "function private workgroup uniform storage immediate ",
    "read write read_write ",
    "break continue return discard ",
    "if while switch ",
    "vertex fragment compute ",
    ("abs sign floor ceil round trunc fract sqrt inverseSqrt exp exp2 log log2 sin cos tan asin acos atan sinh acosh "
     "atanh saturate normalize length countOneBits firstLeadingBit reverseBits dpdx fwidth transpose determinant frexp "
     "modf quantizeToF16 all any subgroupAdd subgroupBallot "),
    "min max pow step atan2 dot cross distance reflect ldexp subgroupShuffle ",
    "clamp mix fma smoothstep select refract faceForward extractBits ",
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d ",
};

static bool is_word_byte(uint8_t byte) { return isalnum(byte) || byte == '_' || byte >= 0x80; }
static bool is_operator_byte(uint8_t byte) { return byte && strchr("+-*/%&|^<>=!", byte); }

/* The token at or after a random place; empty if there is none. */
static Bytes pick_token(Mutator *mutator, Bytes text) {
    const uint8_t *end = text.data + text.size, *first = text.data + pick(mutator, text.size);
    while (first < end && !is_word_byte(*first) && !is_operator_byte(*first)) first++;
    if (first == end) return (Bytes){end, 0};
    bool (*belongs)(uint8_t) = is_word_byte(*first) ? is_word_byte : is_operator_byte;
    const uint8_t *last = first;
    while (first > text.data && belongs(first[-1])) first--;
    while (last < end && belongs(*last)) last++;
    return (Bytes){first, (size_t)(last - first)};
}

/* From the token up to the bracket, comma or semicolon that ends the expression or statement which it starts. */
static Bytes pick_phrase(Mutator *mutator, Bytes text) {
    const uint8_t *end = text.data + text.size, *first = pick_token(mutator, text).data, *last = first;
    for (int depth = 0; last < end; last++) {
        depth += (*last == '(' || *last == '[' || *last == '{') - (*last == ')' || *last == ']' || *last == '}');
        if (depth < 0 || (!depth && (*last == ',' || *last == ';'))) break;
    }
    return (Bytes){first, (size_t)(last - first)};
}

/* A line, with the lines up to the brace that closes any which it opens. */
static Bytes pick_lines(Mutator *mutator, Bytes text) {
    const uint8_t *end = text.data + text.size, *first = text.data + pick(mutator, text.size);
    while (first > text.data && first[-1] != '\n') first--;
    const uint8_t *last = first;
    for (int depth = 0; last < end;) {
        depth += (*last == '{') - (*last == '}');
        if (*last++ == '\n' && depth <= 0) break;
    }
    return (Bytes){first, (size_t)(last - first)};
}

static bool is_in_family(Bytes token, const char *family) {
    for (const char *end; (end = strchr(family, ' ')); family = end + 1)
        if ((size_t)(end - family) == token.size && !memcmp(family, token.data, token.size)) return true;
    return false;
}

static Bytes pick_word(Mutator *mutator, const char *family) {
    const char *word = family + pick(mutator, strlen(family) - 1);
    while (word > family && word[-1] != ' ') word--;
    return (Bytes){(const uint8_t *)word, (size_t)(strchr(word, ' ') - word)};
}

static Bytes pick_alternative(Mutator *mutator, Bytes text, Bytes token) {
    if (token.size && isdigit(token.data[0])) return pick_word(mutator, families[0]);
    for (size_t i = 0; i < COUNT(families); i++)
        if (is_in_family(token, families[i])) return pick_word(mutator, families[i]);
    return pick_token(mutator, text);
}

static Bytes replace(Mutator *mutator, Bytes text, Bytes old, Bytes new) {
    size_t start = (size_t)(old.data - text.data);
    return splice(mutator, text, start, start + old.size, new);
}

static Bytes wrap_in_flow(Mutator *mutator, Bytes lines) {
    static const char *const shapes[] = {
        "loop {\n%.*s}\n",
        "loop {\ncontinuing {\n%.*sbreak if true;\n}\n}\n",
        "for (var turn = 0; turn < 3; turn++) {\n%.*s}\n",
        "if false {\n%.*s}\n",
        "switch 1 {\ndefault {\n%.*s}\n}\n",
        "%.*sreturn;\n",
        "%.*sbreak;\n",
        "%.*scontinue;\n",
    };
    Str text = str_format(&mutator->job.arena, shapes[pick(mutator, COUNT(shapes))], (int)lines.size, lines.data);
    return (Bytes){(const uint8_t *)text.data, text.size};
}

Bytes mutate_text(Mutator *mutator, Bytes wgsl) {
    Bytes token = pick_token(mutator, wgsl), phrase = pick_phrase(mutator, wgsl), lines = pick_lines(mutator, wgsl);
    switch (pick(mutator, 10)) {
    case 0: return replace(mutator, wgsl, lines, (Bytes){0});
    case 1: return replace(mutator, wgsl, (Bytes){lines.data, 0}, pick_lines(mutator, wgsl));
    case 2: return replace(mutator, wgsl, lines, wrap_in_flow(mutator, lines));
    case 3:
    case 4: return replace(mutator, wgsl, phrase, pick_phrase(mutator, wgsl));
    case 5: return replace(mutator, wgsl, phrase, pick_word(mutator, families[0]));
    default: return replace(mutator, wgsl, token, pick_alternative(mutator, wgsl, token));
    }
}

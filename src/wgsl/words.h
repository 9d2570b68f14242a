/* The words that mean something before a module declares anything: keywords, reserved words and predeclared names. */
#ifndef DXILC_WGSL_WORDS_H
#define DXILC_WGSL_WORDS_H

#include "wgsl/tree.h"

/* The comments say what WgslWord.index holds. */
typedef enum {
    WGSL_WORD_NONE,
    WGSL_WORD_KEYWORD, /* TokenKind */
    WGSL_WORD_RESERVED,
    WGSL_WORD_FUNCTION, /* WgslBuiltinFunction */
    WGSL_WORD_CONSTANT, /* a u32 */
    WGSL_WORD_SPACE,    /* WgslSpace */
    WGSL_WORD_ACCESS,   /* WgslAccess */
    WGSL_WORD_FORMAT,   /* WgslFormat */
    /* The rest name types. */
    WGSL_WORD_TYPE,    /* its id */
    WGSL_WORD_STRUCT,  /* WgslBuiltinStruct */
    WGSL_WORD_VECTOR,  /* the width */
    WGSL_WORD_MATRIX,  /* columns << 4 | rows */
    WGSL_WORD_TEXTURE, /* WGSL_TEXTURE_SHAPE */
    WGSL_WORD_ARRAY,
    WGSL_WORD_BINDING_ARRAY,
    WGSL_WORD_ATOMIC,
    WGSL_WORD_BUFFER,
    WGSL_WORD_POINTER,
} WgslWordKind;

enum { WGSL_NAME_SIZE = 40, WGSL_WORD_SLOT_COUNT = 2048 };

typedef struct {
    char text[WGSL_NAME_SIZE];
    uint8_t kind; /* WgslWordKind */
    bool is_wgpu;
    uint16_t index;
} WgslWord;

#define WGSL_TEXTURE_SHAPE(texture_class, dimension, arrayed) ((texture_class) << 3 | (dimension) << 1 | (arrayed))

static inline WgslTexture wgsl_texture_of_shape(uint32_t shape) {
    return (WgslTexture){(uint8_t)(shape >> 3), shape >> 1 & 3, shape & 1, 0};
}

/* The first is of kind WGSL_WORD_NONE. */
extern const WgslWord wgsl_words[];
extern const uint32_t wgsl_word_count;

/* `hash` is the lexer's. A name that is no word gives the first of wgsl_words. */
const WgslWord *wgsl_find_word(Str name, uint32_t hash);

const char *wgsl_function_name(WgslBuiltinFunction function);

/* Slow; for messages. */
const char *wgsl_word_text(WgslWordKind kind, uint32_t index);
const char *wgsl_operator_name(WgslOperator op);

/* A table of names that mean something in one place only. Each row starts with `char name[WGSL_NAME_SIZE]`. */
typedef struct {
    const char *first;
    uint32_t count, stride;
} WgslNames;

#define WGSL_NAMES(table) ((WgslNames){(const char *)(table), COUNT(table), sizeof *(table)})

/* `name` is shorter than WGSL_NAME_SIZE. */
static inline bool wgsl_row_is(const char *row, Str name) {
    return row[0] == name.data[0] && !row[name.size] && !memcmp(row, name.data, name.size);
}

/* The row's index, or -1. */
int wgsl_find_name(WgslNames names, Str name);

#endif

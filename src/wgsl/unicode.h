/* What the lexer needs of Unicode. */
#ifndef DXILC_WGSL_UNICODE_H
#define DXILC_WGSL_UNICODE_H

#include "base/common.h"

typedef struct {
    uint32_t value;
    uint32_t size; /* in bytes; 0 where they are not UTF-8 */
} CodePoint;

/* Decodes a sequence that starts with a byte above 0x7F. The text must end in a zero byte. */
CodePoint wgsl_decode_utf8(const uint8_t *text);

/* These take code points above U+007F. */
typedef enum { WGSL_NO_LETTER, WGSL_CONTINUES_NAME, WGSL_STARTS_NAME } WgslLetterKind;
WgslLetterKind wgsl_letter_kind(uint32_t code_point);

static inline bool wgsl_is_line_break(uint32_t c) { return c == 0x85 || c == 0x2028 || c == 0x2029; }
static inline bool wgsl_is_blank(uint32_t c) { return wgsl_is_line_break(c) || c == 0x200E || c == 0x200F; }

#endif

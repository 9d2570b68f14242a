/* What the lexer needs of Unicode. */
#ifndef DXILC_WGSL_UNICODE_H
#define DXILC_WGSL_UNICODE_H

#include "base/common.h"

/* These take code points above U+007F. */
typedef enum { WGSL_NO_LETTER, WGSL_CONTINUES_NAME, WGSL_STARTS_NAME } WgslLetterKind;
WgslLetterKind wgsl_letter_kind(uint32_t code_point);

static inline bool wgsl_is_line_break(uint32_t c) { return c == 0x85 || c == 0x2028 || c == 0x2029; }
static inline bool wgsl_is_blank(uint32_t c) { return wgsl_is_line_break(c) || c == 0x200E || c == 0x200F; }

#endif

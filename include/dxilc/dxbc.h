/* DXBC as a driver has it: bare tokens and signature arrays, with no container. Containers go to dxilc_compile. */
#ifndef DXILC_DXBC_H
#define DXILC_DXBC_H

#include "dxilc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One row of a signature. It is laid out as the driver interface's D3D12DDIARG_SIGNATURE_ENTRY_0012. */
typedef struct dxilc_dxbc_element {
    uint32_t system_value;   /* D3D10_SB_NAME; 0 for an ordinary value or a render target */
    uint32_t register_index; /* 0xFFFFFFFF for a value without a register, such as depth */
    uint8_t mask;            /* bit 0 is x */
    uint8_t stream;
    uint32_t component_type; /* 1 uint, 2 int, 3 float; a system value may have 0 */
    uint32_t min_precision;  /* D3D11_SB_OPERAND_MIN_PRECISION */
} dxilc_dxbc_element;

typedef struct dxilc_dxbc_signature {
    const dxilc_dxbc_element *elements;
    size_t count;
} dxilc_dxbc_signature;

typedef struct dxilc_dxbc_tokens {
    const uint32_t *tokens; /* from the version token on, as in an SHDR or SHEX part */
    size_t token_count;
    dxilc_dxbc_signature inputs, outputs, patch_constants;
} dxilc_dxbc_tokens;

/* Like dxilc_compile. The elements have no names, so an ordinary value gets the semantic REG, with the index
 * 4 * register + first component: stages whose registers agree then link. Offsets in diagnostics count from `tokens`.
 */
DXILC_API dxilc_status dxilc_compile_dxbc_tokens(const dxilc_dxbc_tokens *shader, const dxilc_options *options,
                                                 dxilc_result **result);

#ifdef __cplusplus
}
#endif

#endif

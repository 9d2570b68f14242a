/* Which language an input is in. */
#include "api/input.h"

#include "container/container.h"

enum { SPIRV_MAGIC = 0x07230203, SPIRV_MAGIC_SWAPPED = 0x03022307, PART_COUNT_OFFSET = 28, DIRECTORY_OFFSET = 32 };

/* A damaged directory makes the container DXIL unless a DXBC program shows in it; the reader then says what is wrong.
 */
static dxilc_language language_of_container(Bytes file) {
    dxilc_language language = DXILC_LANGUAGE_DXIL;
    if (file.size < DIRECTORY_OFFSET) return language;
    size_t count = MIN(load_u32(file.data + PART_COUNT_OFFSET), (file.size - DIRECTORY_OFFSET) / 4);
    for (size_t i = 0; i < count; i++) {
        uint32_t offset = load_u32(file.data + DIRECTORY_OFFSET + 4 * i);
        uint32_t tag = offset <= file.size - 4 ? load_u32(file.data + offset) : 0;
        if (tag == PART_DXIL) return DXILC_LANGUAGE_DXIL;
        if (tag == PART_SHDR || tag == PART_SHEX) language = DXILC_LANGUAGE_DXBC;
    }
    return language;
}

/* A version token: minor, major, then FFFE for a vertex shader or FFFF for a pixel shader. No UTF-8 text has these. */
static bool is_direct3d_9(uint32_t token) { return token >> 17 == 0x7FFF && (token >> 8 & 0xFF) - 1 < 3; }

dxilc_language dxilc_language_of(const void *source, size_t size) {
    Bytes file = {source, size};
    uint32_t magic = size >= 4 ? load_u32(file.data) : 0;
    if (magic == SPIRV_MAGIC || magic == SPIRV_MAGIC_SWAPPED) return DXILC_LANGUAGE_SPIRV;
    if (is_direct3d_9(magic)) return DXILC_LANGUAGE_DXBC;
    return container_is(file) ? language_of_container(file) : DXILC_LANGUAGE_WGSL;
}

const InputKind *input_kind(Call *call) {
    static const char names[][8] = {"WGSL", "SPIR-V", "DXBC", "DXIL"};
    static const InputKind *const kinds[] = {
#ifndef DXILC_WITHOUT_WGSL
        [DXILC_LANGUAGE_WGSL] = &wgsl_input,
#endif
#ifndef DXILC_WITHOUT_SPIRV
        [DXILC_LANGUAGE_SPIRV] = &spirv_input,
#endif
#ifndef DXILC_WITHOUT_DXBC
        [DXILC_LANGUAGE_DXBC] = &dxbc_input,
#endif
        [DXILC_LANGUAGE_DXIL] = &dxil_input,
    };
    if (kinds[call->language]) return kinds[call->language];
    job_fail(&call->job, JOB_UNSUPPORTED, NO_SPAN, "this build of dxilc leaves out %s", names[call->language]);
}

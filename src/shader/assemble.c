/* A finished shader to its container. */
#include "container/container.h"
#include "dxilc/options.h"
#include "shader/open_overrides.h"
#include "shader/parts.h"

enum { MOST_PARTS = 9 };

Bytes write_feature_part(const Shader *shader) {
    uint64_t features = flags_to_features(shader->flags);
    uint8_t *part = arena_alloc(shader->m->arena, 8);
    store_u32(part, (uint32_t)features);
    store_u32(part + 4, (uint32_t)(features >> 32));
    return (Bytes){part, 8};
}

static Part *add_descriptions(Shader *shader, Part *next) {
    *next++ = (Part){PART_SFI0, write_feature_part(shader)};
    if (shader_is_library(shader)) {
        *next++ = (Part){PART_RDAT, write_runtime_part(shader)};
        return next;
    }
    *next++ = (Part){PART_ISG1, write_signature_part(shader, SIG_INPUT)};
    *next++ = (Part){PART_OSG1, write_signature_part(shader, SIG_OUTPUT)};
    if (shader->entries.items[0]->signatures[SIG_PATCH].count)
        *next++ = (Part){PART_PSG1, write_signature_part(shader, SIG_PATCH)};
    *next++ = (Part){PART_PSV0, write_pipeline_part(shader)};
    if (shader->root_signature.size) *next++ = (Part){PART_RTS0, shader->root_signature};
    return next;
}

Bytes shader_write_container(Shader *shader) {
    Module *m = shader->m;
    Part parts[MOST_PARTS], *next = add_descriptions(shader, parts);
    Bitcode bitcode = bitcode_write(m);
    Program program = {shader->stage, shader->model, 0x100 | (shader->dxil_version & 15), bitcode.bytes};
    *next++ = (Part){PART_DXIL, program_write(m->arena, program)};
    /* Tools and caches know a shader by its HASH part, which a host that patches the bitcode would leave stale. */
    if (shader->open_words)
        *next++ = (Part){PART_PRIV, open_overrides_write(shader, &bitcode)};
    else if (validator_at_least(shader, 0x15))
        *next++ = (Part){.tag = PART_HASH};
    Signing signing = signing_of(shader->options);
    return container_write(m->job, parts, (uint32_t)(next - parts), signing).bytes;
}

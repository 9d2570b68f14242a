/* What the source said and DXIL has no place for. Front ends record it for reflection. */
#ifndef DXILC_SHADER_SOURCE_H
#define DXILC_SHADER_SOURCE_H

#include "ir/module.h"

/* A buffer's contents, or a member of them. Types that recur share their `members`. */
typedef struct SourceLayout {
    Str name;      /* empty for a whole buffer and for an array's element */
    Str type_name; /* as the source spells it, such as "vec3<f32>" or "Light" */
    uint32_t offset, size;
    uint32_t length, stride;            /* of an array, or of a matrix's columns; length 0 is sized at run time */
    const struct SourceLayout *members; /* a struct's members, or an array's one element type */
    uint32_t member_count;
    uint32_t row_stride; /* of a row-major matrix; else 0 */
} SourceLayout;

/* Why a resource is there. */
typedef enum {
    ROLE_UNKNOWN, /* the source names only registers */
    ROLE_BINDING,
    ROLE_RUNTIME_CONSTANTS,
    ROLE_IMMEDIATES,
    ROLE_SHADER_RECORD,
    ROLE_DYNAMIC_OFFSETS,
    ROLE_SAMPLER_HEAP,
    ROLE_SAMPLER_INDICES, /* of `group` */
} ResourceRole;

typedef struct {
    ResourceRole role;
    uint32_t group, binding;
    const SourceLayout *layout; /* needed only if Shader.reflecting */
} SourceBinding;

/* A WGSL override or a SPIR-V specialisation constant that the entry point uses. */
typedef struct {
    Str name;
    bool has_id, has_default, is_signed;
    uint32_t id;
    TypeId type;   /* a scalar */
    uint64_t bits; /* the value that this compile gave it */

    /* Set by shader_open_override. */
    bool open;
    Value words[2]; /* open constants, the low one first */
} Override;

static inline uint32_t override_word_count(TypeId type) { return type_bits(type) == 64 ? 2 : 1; }

#endif

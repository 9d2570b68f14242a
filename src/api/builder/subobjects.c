/* The parts of a ray-tracing state object that a library can carry. */
#include "api/builder/state.h"
#include "api/root_signature.h"
#include "shader/root_signature.h"

enum { MAX_EXPORTS = 1 << 20, ROOT_FLAG_LOCAL = 0x80 };

static void describe_root_signature(dxilc_builder *b, Subobject *subobject, dxilc_bytes given) {
    Job *job = &b->call.job;
    require_list(b, given.data, given.size, MAX_INPUT_SIZE, "root signature's bytes");
    Bytes part = {given.data, given.size};
    if (container_is(part)) {
        Container container = container_read(job, part);
        const Part *found = container_find(&container, PART_RTS0);
        part = found ? found->data : (Bytes){0};
    }
    RootSignature signature;
    if (!root_signature_read(&job->arena, part, &signature)) MISUSE(b, "the root signature is missing or damaged");
    if (!(signature.flags & ROOT_FLAG_LOCAL) != (subobject->kind == SUBOBJECT_GLOBAL_ROOT_SIGNATURE))
        MISUSE(b, "a local root signature, and no other, has the flag LOCAL_ROOT_SIGNATURE");
    check_root_signature(job, part, NULL);
    subobject->root_signature = (Bytes){arena_copy(&job->arena, part.data, part.size), part.size};
}

static Str *add_names(dxilc_builder *b, Subobject *subobject, size_t count) {
    Str *names = NEW_UNINITIALISED(b->m->arena, Str, count);
    subobject->names = names;
    subobject->name_count = (uint32_t)count;
    return names;
}

static void describe_association(dxilc_builder *b, Subobject *subobject, const dxilc_subobject_desc *desc) {
    require_list(b, desc->exports, desc->export_count, MAX_EXPORTS, "exports");
    Str *names = add_names(b, subobject, 1 + desc->export_count);
    names[0] = required_name(b, desc->subobject, "the subobject to associate");
    for (size_t i = 0; i < desc->export_count; i++) names[1 + i] = required_name(b, desc->exports[i], "an export");
}

static void describe_hit_group(dxilc_builder *b, Subobject *subobject, const dxilc_subobject_desc *desc) {
    Str *names = add_names(b, subobject, 3);
    names[0] = copied_name(b, desc->any_hit);
    names[1] = copied_name(b, desc->closest_hit);
    names[2] = copied_name(b, desc->intersection);
    subobject->numbers[0] = names[2].size != 0;
}

static uint32_t add_subobject(dxilc_builder *b, const Arguments *args) {
    const dxilc_subobject_desc *desc = args->data;
    require_pointer(b, desc, "the description");
    if (!shader_is_library(b->shader)) MISUSE(b, "a subobject needs DXILC_BUILD_LIBRARY");
    if (b->options.validator_version && b->options.validator_version < 0x14)
        MISUSE(b, "a subobject needs validator version 1.4");
    Subobject subobject = {.name = exported_name(b, desc->name), .kind = (SubobjectKind)desc->kind};
    uint32_t *numbers = subobject.numbers;
    switch (desc->kind) {
    case SUBOBJECT_STATE_CONFIG: numbers[0] = desc->flags; break;
    case SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case SUBOBJECT_LOCAL_ROOT_SIGNATURE: describe_root_signature(b, &subobject, desc->root_signature); break;
    case SUBOBJECT_ASSOCIATION: describe_association(b, &subobject, desc); break;
    case SUBOBJECT_SHADER_CONFIG:
        numbers[0] = desc->max_payload_size;
        numbers[1] = desc->max_attribute_size;
        break;
    case SUBOBJECT_PIPELINE_CONFIG_1: numbers[1] = desc->flags; /* fall through */
    case SUBOBJECT_PIPELINE_CONFIG: numbers[0] = desc->max_recursion; break;
    case SUBOBJECT_HIT_GROUP: describe_hit_group(b, &subobject, desc); break;
    default: MISUSE(b, "%u is not a kind of subobject", desc->kind);
    }
    VEC_PUSH(b->m->arena, &b->shader->subobjects, subobject);
    return 0;
}

void dxilc_add_subobject(dxilc_builder *b, const dxilc_subobject_desc *desc) { DECLARE(add_subobject, .data = desc); }

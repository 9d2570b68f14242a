/* A module's named metadata to its declarations. */
#include "shader/read.h"

static Fields named_list(Shader *shader, const char *name) {
    const NamedMd *named = md_find_named(&shader->m->metadata, str_from(name));
    return (Fields){shader, name, named ? named->operands : NULL, named ? named->count : 0};
}

static Fields only_operand(Fields list, uint32_t field_count) {
    if (list.count != 1) fields_fail(list, list.count ? "has more than one operand" : "is missing");
    return fields_exactly(list.shader, list.items[0], list.what, field_count);
}

static uint32_t version_at(Fields in, uint32_t at) {
    uint32_t major = field_u32(in, at), minor = field_u32(in, at + 1);
    return major > 15 || minor > 15 ? VERSION_OUT_OF_RANGE : major << 4 | minor;
}

static void read_versions(Shader *shader) {
    Fields validator = named_list(shader, "dx.valver");
    shader->validator_version = validator.count ? version_at(only_operand(validator, 2), 0) : 0x10;
    shader->dxil_version = version_at(only_operand(named_list(shader, "dx.version"), 2), 0);
    Fields model = only_operand(named_list(shader, "dx.shaderModel"), 3);
    shader->model = version_at(model, 1);
    Str profile = field_text(model, 0);
    for (shader->stage = 0; shader->stage < STAGE_COUNT; shader->stage++)
        if (stage_profile(shader->stage) && str_is(profile, stage_profile(shader->stage))) return;
    fields_fail(model, "names no kind of shader");
}

/* A library's first record is not an entry point: it holds the flags and resources. */
static void read_entries(Shader *shader) {
    Fields records = named_list(shader, "dx.entryPoints");
    if (!shader_is_library(shader) || !records.count) only_operand(records, ENTRY_FIELDS);
    for (uint32_t i = 0; i < records.count; i++) {
        Fields record = fields_exactly(shader, records.items[i], "an entry point", ENTRY_FIELDS);
        uint64_t flags = 0;
        Entry *entry = read_entry(record, &flags);
        if (i > 0 || !shader_is_library(shader)) VEC_PUSH(shader->m->arena, &shader->entries, entry);
        if (i > 0) continue;
        shader->flags = flags;
        read_resources(shader, record.items[ENTRY_RESOURCES]);
    }
}

static void read_association(Subobject *subobject, Fields in) {
    Fields exports = field_tuple(in, 3);
    Str *names = NEW_ARRAY(in.shader->m->arena, Str, exports.count + 1);
    names[0] = field_text(in, 2);
    for (uint32_t i = 0; i < exports.count; i++) names[i + 1] = field_text(exports, i);
    subobject->names = names;
    subobject->name_count = exports.count + 1;
}

static void read_hit_group(Subobject *subobject, Fields in) {
    enum { TYPE = 2, INTERSECTION, ANY_HIT, CLOSEST_HIT };
    Str *names = NEW_ARRAY(in.shader->m->arena, Str, 3);
    names[0] = field_text(in, ANY_HIT);
    names[1] = field_text(in, CLOSEST_HIT);
    names[2] = field_text(in, INTERSECTION);
    subobject->numbers[0] = field_u32(in, TYPE);
    subobject->names = names;
    subobject->name_count = 3;
}

static Subobject read_subobject(Fields in) {
    Subobject subobject = {.name = field_text(in, 0)};
    subobject.kind = (SubobjectKind)field_u32(in, 1);
    switch (subobject.kind) {
    case SUBOBJECT_SHADER_CONFIG:
    case SUBOBJECT_PIPELINE_CONFIG_1: subobject.numbers[1] = field_u32(in, 3); /* fall through */
    case SUBOBJECT_STATE_CONFIG:
    case SUBOBJECT_PIPELINE_CONFIG: subobject.numbers[0] = field_u32(in, 2); break;
    case SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case SUBOBJECT_LOCAL_ROOT_SIGNATURE: subobject.root_signature = fields_bytes(field_tuple(in, 2)); break;
    case SUBOBJECT_ASSOCIATION: read_association(&subobject, in); break;
    case SUBOBJECT_HIT_GROUP: read_hit_group(&subobject, in); break;
    default: fields_fail(in, "has an unknown kind");
    }
    return subobject;
}

Shader *shader_read(Module *m) {
    Shader *shader = NEW(m->arena, Shader);
    shader->m = m;
    read_versions(shader);
    read_entries(shader);

    /* These two are in modules that have not yet been put in a container. */
    Fields subobjects = named_list(shader, "dx.subobjects"), root_signature = named_list(shader, "dx.rootSignature");
    for (uint32_t i = 0; i < subobjects.count && shader_is_library(shader); i++) {
        Subobject subobject = read_subobject(field_tuple(subobjects, i));
        VEC_PUSH(m->arena, &shader->subobjects, subobject);
    }
    if (root_signature.count) shader->root_signature = fields_bytes(only_operand(root_signature, 1));

    Fields dependence = named_list(shader, "dx.viewIdState");
    if (dependence.count) shader->view_id_state = fields_array(only_operand(dependence, 1), TY_I32);
    return shader;
}

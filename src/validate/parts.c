/* Which parts a container has, and whether they agree with its module. */
#include "shader/parts.h"
#include "validate/validate.h"
#include "validate/validator.h"

enum { IN_SHADER = 1, IN_LIBRARY = 2, IN_ANY = 3 };

static const struct {
    uint32_t tag;
    uint8_t allowed, required;
} known_parts[] = {
    {PART_DXIL, IN_ANY, IN_ANY},
    {PART_SFI0, IN_ANY, IN_SHADER},
    {PART_ISG1, IN_SHADER, IN_SHADER},
    {PART_OSG1, IN_SHADER, IN_SHADER},
    {PART_PSV0, IN_SHADER, IN_SHADER},
    {PART_PSG1, IN_SHADER, 0},
    {PART_RTS0, IN_SHADER, 0},
    {PART_RDAT, IN_LIBRARY, IN_LIBRARY},
    {PART_VERS, IN_LIBRARY, 0},
    {PART_HASH, IN_ANY, 0},
    {PART_STAT, IN_ANY, 0},
    {PART_RDEF, IN_ANY, 0},
    {PART_ILDB, IN_ANY, 0},
    {PART_ILDN, IN_ANY, 0},
    {PART_PRIV, IN_ANY, 0},
};

/* A header, and then one or two strings that zeros pad to a whole word. */
static bool is_version_part(Bytes part) {
    enum { TEXT_SIZE_AT = 12, HEADER_SIZE = 16 };
    if (part.size < HEADER_SIZE) return false;
    uint64_t end = HEADER_SIZE + (uint64_t)load_u32(part.data + TEXT_SIZE_AT);
    if (align_up(end, 4) != part.size) return false;
    uint32_t strings = 0;
    for (size_t at = HEADER_SIZE; at < part.size; at++) {
        if (at + 1 >= end && part.data[at]) return false;
        strings += at < end && !part.data[at];
    }
    return strings <= 2;
}

static void check_part_alone(Findings *findings, const Container *container, const Part *part) {
    enum { HASH_PART_SIZE = 20 };
    if (part->tag == PART_ILDB) program_read(findings->job, container, part);
    if ((part->tag == PART_HASH && part->data.size != HASH_PART_SIZE) ||
        (part->tag == PART_VERS && !is_version_part(part->data)))
        report(findings, "Container.PartInvalid", "the %s part is damaged", part_name(part->tag).text);
}

void check_directory(Findings *findings, const Container *container, uint32_t stage) {
    unsigned here = stage == STAGE_LIBRARY ? IN_LIBRARY : IN_SHADER, seen = 0;
    for (const Part *part = container->parts; part < container->parts + container->count; part++) {
        findings->at = (Place){.span = container_span(container, part->data)};
        size_t row = 0;
        while (row < COUNT(known_parts) && known_parts[row].tag != part->tag) row++;
        if (row == COUNT(known_parts) || !(known_parts[row].allowed & here))
            report(findings, "Container.PartInvalid", "a %s has no %s part", here == IN_LIBRARY ? "library" : "shader",
                   part_name(part->tag).text);
        else if (seen >> row & 1)
            report(findings, "Container.PartRepeated", "there is more than one %s part", part_name(part->tag).text);
        else
            check_part_alone(findings, container, part);
        seen |= 1u << row;
    }
    findings->at = (Place){0};
    for (size_t row = 0; row < COUNT(known_parts); row++)
        if (known_parts[row].required & here && !(seen >> row & 1))
            report(findings, "Container.PartMissing", "the %s part is missing", part_name(known_parts[row].tag).text);
}

static void require_contents(Findings *findings, const Part *part, Bytes expected) {
    size_t at = 0;
    if (part->data.size == expected.size && !memcmp(part->data.data, expected.data, expected.size)) return;
    while (at < MIN(part->data.size, expected.size) && part->data.data[at] == expected.data[at]) at++;
    report(findings, "Container.PartMatches", "from its byte %u, the %s part is not the one that the module implies",
           (uint32_t)at, part_name(part->tag).text);
}

static void require_signature(Findings *findings, const Part *part, const Shader *shader, SigKind kind) {
    Bytes expected = write_signature_part(shader, kind);
    if (!is_reordered_signature_part(part->data, expected)) require_contents(findings, part, expected);
}

static bool has_patch_signature(const Shader *shader) {
    return shader->stage == STAGE_HULL || shader->stage == STAGE_DOMAIN || shader->stage == STAGE_MESH;
}

void check_root_signature_part(Findings *findings, Bytes part, const Shader *shader) {
    RootSignature signature;
    if (!root_signature_read(&findings->job->arena, part, &signature))
        report(findings, "Container.RootSignatureIncompatible", "the root signature is damaged");
    else if (shader && signature.version > ROOT_VERSION_1_1)
        report(findings, "Container.RootSignatureIncompatible",
               "a shader carries only versions 1.0 and 1.1 of root signatures");
    else if (!validate_root_signature(findings->job, &signature, shader))
        findings->count++;
}

static void check_part(Findings *findings, const Container *container, const Part *part, Shader *shader) {
    switch (part->tag) {
    case PART_DXIL:
    case PART_ILDB: {
        uint32_t model = program_read(findings->job, container, part).model;
        if (model != shader->model)
            report(findings, "Sm.ProgramVersion", "the %s part's header says shader model %u.%u, and the module %u.%u",
                   part_name(part->tag).text, MODEL_ARG(model), MODEL_ARG(shader->model));
        break;
    }
    case PART_SFI0: require_contents(findings, part, write_feature_part(shader)); break;
    case PART_ISG1: require_signature(findings, part, shader, SIG_INPUT); break;
    case PART_OSG1: require_signature(findings, part, shader, SIG_OUTPUT); break;
    case PART_PSG1:
        if (has_patch_signature(shader))
            require_signature(findings, part, shader, SIG_PATCH);
        else
            report(findings, "Container.PartMatches", "the %s stage has no PSG1 part", stage_name(shader->stage));
        break;
    case PART_PSV0:
        if (shader->has_uneven_indices)
            report(findings, "Container.PartMatches", "the parts need one semantic index for each row of an element");
        else
            check_pipeline_part(findings, part->data, write_pipeline_part(shader));
        break;
    case PART_RTS0: check_root_signature_part(findings, part->data, shader); break;
    case PART_RDAT:
        if (read_runtime_subobjects(shader, part->data))
            require_contents(findings, part, write_runtime_part(shader));
        else
            report(findings, "Container.PartMatches", "the RDAT part is damaged");
        break;
    default: break;
    }
}

void check_parts(Findings *findings, const Container *container, Shader *shader) {
    if (has_patch_signature(shader) && shader->entries.items[0]->signatures[SIG_PATCH].count &&
        !container_find(container, PART_PSG1))
        report(findings, "Container.PartMissing", "the PSG1 part is missing");
    for (const Part *part = container->parts; part < container->parts + container->count; part++) {
        findings->at = (Place){.span = container_span(container, part->data)};
        check_part(findings, container, part, shader);
    }
}

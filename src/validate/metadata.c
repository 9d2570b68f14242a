/* The versions that a module claims, and the parts of its named metadata that shader_read lets pass. */
#include "shader/parts.h"
#include "shader/tags.h"
#include "validate/tuples.h"
#include "validate/validator.h"

static void check_supported(Validator *v, const char *what, uint32_t version) {
    if (version == VERSION_OUT_OF_RANGE)
        REPORT(v, "Meta.VersionSupported", "the %s version is not one from 1.0 to 1.10", what);
    else if (version < 0x10 || version > VALIDATOR_LAST)
        REPORT(v, "Meta.VersionSupported", "the %s version is %u.%u, not one from 1.0 to 1.10", what,
               MODEL_ARG(version));
}

void check_versions(Validator *v) {
    const Shader *shader = v->shader;
    look_at(v, (Place){0});
    check_supported(v, "validator", shader->validator_version);
    check_supported(v, "DXIL", shader->dxil_version);
    if (shader->model < MODEL_FIRST || shader->model > MODEL_LAST)
        REPORT(v, "Sm.Name", "the shader model is not one from 6.0 to 6.9");
    else if (shader->dxil_version != shader->model - MODEL_FIRST + 0x10)
        REPORT(v, "Sm.DxilVersion", "shader model 6.%u goes with DXIL version 1.%u", shader->model & 15,
               shader->model & 15);
}

static bool is_known_name(Str name) {
    static const char known[][25] = {"dx.version",     "dx.valver",          "dx.shaderModel",
                                     "dx.resources",   "dx.entryPoints",     "dx.viewIdState",
                                     "dx.targetTypes", "dx.typeAnnotations", "dx.dxrPayloadAnnotations",
                                     "llvm.ident",     "llvm.module.flags"};
    for (size_t i = 0; i < COUNT(known); i++)
        if (str_is(name, known[i])) return true;
    return false;
}

static void check_wave_size_tag(Validator *v, bool is_range, MdId sizes) {
    uint32_t model = v->shader->model, count = tuple_size(v->m, sizes);
    if (is_range && model >= 0x66 && model < 0x68)
        REPORT(v, "Sm.WaveSizeRangeNeedsSM68Plus", "a range of wave sizes needs shader model 6.8");
    if (is_range && count != 3)
        REPORT(v, "Sm.WaveSizeRangeExpectsThreeParams", "a range of wave sizes has 3 numbers, not %u", count);
    if (!is_range && count != 1) REPORT(v, "Sm.WaveSizeExpectsOneParam", "a wave size has 1 number, not %u", count);
    if (!is_range && model != 0x66 && model != 0x67)
        REPORT(v, "Sm.WaveSizeNeedsSM66or67", "only shader models 6.6 and 6.7 have the tag for a single wave size");
}

static void check_wave_size_tags(Validator *v, const Entry *entry) {
    look_at(v, (Place){.entry = entry});
    uint32_t seen = 0;
    for (uint32_t i = 0; i < tuple_size(v->m, entry->properties); i += 2) {
        uint64_t tag = md_as_integer(v->m, tuple_item(v->m, entry->properties, i));
        if (tag != ENTRY_TAG_WAVE_SIZE && tag != ENTRY_TAG_WAVE_SIZE_RANGE) continue;
        if (seen++) REPORT(v, "Sm.WaveSizeTagDuplicate", "the wave size is given twice");
        check_wave_size_tag(v, tag == ENTRY_TAG_WAVE_SIZE_RANGE, tuple_item(v->m, entry->properties, i + 1));
    }
}

/* Its first number is the width of a table that is read only where there are both inputs and outputs. */
static void check_dependence(Validator *v, const Entry *entry) {
    const U32Vec *state = &v->shader->view_id_state;
    bool is_read = state->count > 2 && entry->signatures[SIG_INPUT].count && entry->signatures[SIG_OUTPUT].count;
    if (is_read && state->items[0] > 4 * SIG_MAX_ROWS)
        REPORT(v, "Meta.WellFormed", "dx.viewIdState has more inputs than a signature holds");
    else if (is_read && !dependence_is_whole(v->shader))
        REPORT(v, "Meta.WellFormed", "dx.viewIdState is shorter than its counts of inputs and outputs imply");
}

void check_named_metadata(Validator *v) {
    look_at(v, (Place){0});
    if (!str_is(v->m->triple, "dxil-ms-dx"))
        REPORT(v, "Meta.Target", "the target is '%s', not 'dxil-ms-dx'", SHOWN(v, v->m->triple));
    VEC_EACH (const NamedMd, named, &v->m->metadata.named)
        if (!is_known_name(named->name))
            REPORT(v, "Meta.Known", "finished DXIL has no metadata named '%s'", SHOWN(v, named->name));
    if (!shader_is_library(v->shader)) check_dependence(v, v->shader->entries.items[0]);
    if (v->shader->has_unknown_metadata)
        REPORT(v, "Meta.WellFormed", "a list of properties has a tag that this shader model lacks");
    if (v->shader->stage == STAGE_COMPUTE || shader_is_library(v->shader))
        VEC_EACH (Entry *, entry, &v->shader->entries) check_wave_size_tags(v, *entry);
}

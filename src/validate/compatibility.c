/* Whether what an entry point does, with all that it calls, suits its stage and model, and the module's flags. */
#include "shader/derive.h"
#include "validate/validator.h"

enum {
    WRONG_STAGE = 1,
    WRONG_MODEL = 2,
    DERIVATIVES_TOO_EARLY = 4,
    DERIVATIVES_IN_THREAD_LAUNCH = 8,
    DERIVATIVES_WITHOUT_QUADS = 16,
    NO_GROUP = 32,
};

static bool group_forms_quads(const uint32_t threads[3]) {
    if (threads[1] == 1 && threads[2] == 1) return threads[0] % 4 == 0;
    return threads[0] % 2 == 0 && threads[1] % 2 == 0;
}

static unsigned conflicts_of(const Validator *v, const Entry *entry, const Body *body) {
    FunctionNeeds needs = shader_function_needs(v->shader, body->function);
    bool has_groups = stage_has_groups(entry->stage);
    bool is_lone_thread = entry->stage == STAGE_NODE && launch_of(entry) == LAUNCH_THREAD;
    unsigned conflicts = 0;
    if (entry->stage >= STAGE_COUNT || !(needs.stages & STAGE_BIT(entry->stage))) conflicts |= WRONG_STAGE;
    if (needs.model > v->shader->model) conflicts |= WRONG_MODEL;
    if (needs.flags & SHADER_REQUIRES_GROUP && (!has_groups || is_lone_thread)) conflicts |= NO_GROUP;
    if (!(needs.flags & SHADER_USES_DERIVATIVES) || !has_groups) return conflicts;
    if (v->shader->model < 0x66 && entry->stage != STAGE_NODE) conflicts |= DERIVATIVES_TOO_EARLY;
    if (is_lone_thread) conflicts |= DERIVATIVES_IN_THREAD_LAUNCH;
    return group_forms_quads(entry->threads) ? conflicts : conflicts | DERIVATIVES_WITHOUT_QUADS;
}

static void report_conflicts(Validator *v, const Entry *entry, const Body *culprit, unsigned conflicts) {
    const uint32_t *threads = entry->threads;
    if (conflicts & WRONG_STAGE)
        REPORT(v, "Sm.IncompatibleStage", "it uses what the %s stage lacks", stage_name(entry->stage));
    if (conflicts & WRONG_MODEL)
        REPORT(v, "Sm.IncompatibleShaderModel", "it needs shader model 6.%u",
               shader_function_needs(v->shader, culprit->function).model & 15);
    if (conflicts & DERIVATIVES_TOO_EARLY)
        REPORT(v, "Sm.IncompatibleDerivInComputeShaderModel", "derivatives in a group need shader model 6.6");
    if (conflicts & DERIVATIVES_IN_THREAD_LAUNCH)
        REPORT(v, "Sm.IncompatibleDerivLaunch", "a node that is launched by thread has no derivatives");
    if (conflicts & DERIVATIVES_WITHOUT_QUADS)
        REPORT(v, "Sm.IncompatibleThreadGroupDim",
               "derivatives need quads, which a group of %u by %u by %u threads does not form", threads[0], threads[1],
               threads[2]);
    if (conflicts & NO_GROUP)
        REPORT(v, "Sm.IncompatibleRequiresGroup", "it needs a group, and the shader runs in none");
}

static void check_entry(Validator *v, const Body *body) {
    const Entry *entry = body->entry->entry;
    unsigned conflicts = conflicts_of(v, entry, body);
    for (uint32_t i = 0; conflicts && i < body->callees.count; i++) {
        const Body *callee = body->callees.items[i];
        unsigned inherited = conflicts & conflicts_of(v, entry, callee);
        if (!inherited) continue;
        conflicts &= ~inherited;
        look_at(v, (Place){.entry = entry});
        REPORT(v, "Sm.IncompatibleCallInEntry", "the entry point cannot call '%s'",
               SHOWN(v, callee->function->symbol.name));
        look_at(v, (Place){.function = callee->function});
        report_conflicts(v, entry, callee, inherited);
    }
    if (!conflicts) return;
    look_at(v, (Place){.entry = entry});
    REPORT(v, "Sm.IncompatibleOperation", "the entry point does something that its stage or model cannot");
    report_conflicts(v, entry, body, conflicts);
}

void check_compatibility(Validator *v) {
    VEC_EACH (Body *, body, &v->bodies)
        if ((*body)->entry) check_entry(v, *body);
}

void check_flags(Validator *v) {
    /* The author's choices, and bits without a meaning. Whether UAVs alias is a choice only where there are some. */
    const uint64_t unchecked = (SHADER_FLAGS_CHOSEN & ~SHADER_UAVS_DO_NOT_ALIAS) | SHADER_EARLY_DEPTH | SHADER_ROVS |
                               SHADER_NATIVE_16_BIT | SHADER_FLAG(36) | ~(2 * SHADER_REQUIRES_GROUP - 1);
    uint64_t declared = v->shader->flags & ~unchecked, derived = shader_derived_flags(v->shader) & ~unchecked;
    look_at(v, (Place){0});
    if (v->shader->flags & SHADER_EARLY_DEPTH && v->shader->stage != STAGE_PIXEL && !shader_is_library(v->shader))
        REPORT(v, "Meta.FlagsUsage", "only a pixel shader can force the early depth test");
    for (uint64_t wrong = declared ^ derived; wrong; wrong &= wrong - 1) {
        unsigned bit = lowest_bit(wrong);
        const char *feature = feature_name(lowest_bit(flags_to_features(SHADER_FLAG(bit))));
        REPORT(v, "Meta.FlagsUsage", "shader flag %u (%s) is %s", bit, feature ? feature : "no optional feature",
               declared & SHADER_FLAG(bit) ? "set, but nothing needs it" : "needed, but not set");
    }
}

/* The rules on everything that an entry point reaches: what its stage may do, and which variables go together. */
#include "wgsl/checker.h"
#include "wgsl/static_use.h"

static void inherit_from_callees(Checker *c, const WgslFunction *function) {
    FunctionFacts *facts = function->facts;
    VEC_EACH (WgslDecl *, used, &function->decl->global->uses) {
        if ((*used)->kind != WGSL_DECL_FUNCTION) continue;
        facts->forbidden_stages |= (*used)->function->facts->forbidden_stages;
        facts->is_collective |= (*used)->function->facts->is_collective;
    }
    c->has_conditional_collective |= facts->is_collective && facts->is_called_conditionally;
}

const bool *choose_with_callees(const Checker *c, bool (*is_wanted)(const WgslFunction *function)) {
    bool *is_chosen = NEW_ARRAY(c->arena, bool, c->functions.count);
    for (uint32_t i = c->functions.count; i-- > 0;) {
        const WgslFunction *function = c->functions.items[i];
        is_chosen[function->index] |= is_wanted(function);
        if (!is_chosen[function->index]) continue;
        VEC_EACH (WgslDecl *, used, &function->decl->global->uses)
            if ((*used)->kind == WGSL_DECL_FUNCTION) is_chosen[(*used)->function->index] = true;
    }
    return is_chosen;
}

static const Restriction *find_restriction(const WgslFunction **function, WgslStage stage) {
    for (;;) {
        VEC_EACH (Restriction, restriction, &(*function)->facts->restrictions)
            if (restriction->forbidden_stages >> stage & 1) return restriction;
        WgslDecl *const *used = (*function)->decl->global->uses.items;
        while ((*used)->kind != WGSL_DECL_FUNCTION || !((*used)->function->facts->forbidden_stages >> stage & 1))
            used++;
        *function = (*used)->function;
    }
}

static void refuse_stage(Checker *c, const WgslEntryPoint *entry) {
    const WgslFunction *function = entry->function;
    const Restriction *restriction = find_restriction(&function, entry->stage);
    refuse_at(c, restriction->span, "'%.*s' cannot be used in a %s shader", STR_ARG(restriction->name),
              stage_word(entry->stage));
    if (str_starts_with(restriction->name, STR("textureSample")))
        diag_help(c->job,
                  "only fragments have derivatives; use a function that takes a level, such as textureSampleLevel");
    if (function != entry->function)
        diag_note(c->job, entry->function->decl->span, "the entry point '%.*s' reaches it through '%.*s'",
                  STR_ARG(entry->function->decl->name), STR_ARG(function->decl->name));
}

/* A number that two variables share if one entry point cannot use both; UINT64_MAX for one that fits with any. */
static uint64_t slot_of(const WgslDecl *decl) {
    if (decl->kind != WGSL_DECL_VAR) return UINT64_MAX;
    if (wgsl_is_resource(decl)) return (uint64_t)decl->group << 32 | decl->binding;
    return decl->space == WGSL_SPACE_IMMEDIATE ? UINT64_MAX - 1 : UINT64_MAX;
}

/* The first of `decls` to share its slot with an earlier one, or NULL. */
static const WgslDecl *find_clash(Checker *c, const WgslDecl *const *decls, uint32_t count) {
    start_distinct_numbers(c);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t slot = slot_of(decls[i]);
        if (slot != UINT64_MAX && is_repeated(c, slot)) return decls[i];
    }
    return NULL;
}

static void check_slots(Checker *c, const WgslEntryPoint *entry, const WgslStaticUse *use) {
    const WgslDecl *second = find_clash(c, use->decls.items, use->decls.count), *const *first = use->decls.items;
    if (!second) return;
    while (slot_of(*first) != slot_of(second)) first++;
    Str name = entry->function->decl->name;
    if (wgsl_is_resource(second))
        refuse_at(c, second->span, "'%.*s' uses two resources at @group(%u) @binding(%u)", STR_ARG(name), second->group,
                  second->binding);
    else
        refuse_at(c, second->span, "'%.*s' uses two immediate variables", STR_ARG(name));
    diag_note(c->job, (*first)->span, "this is the other");
}

static void check_payload(Checker *c, const WgslEntryPoint *entry, const WgslStaticUse *use) {
    VEC_EACH (const WgslDecl *, decl, &use->decls)
        if ((*decl)->space == WGSL_SPACE_TASK_PAYLOAD && *decl != entry->payload)
            refuse_at(c, entry->function->decl->span, "this entry point uses '%.*s', so it needs @payload(%.*s)",
                      STR_ARG((*decl)->name), STR_ARG((*decl)->name));
}

void check_entry_points(Checker *c) {
    VEC_EACH (WgslFunction *, function, &c->functions) inherit_from_callees(c, *function);
    bool may_clash = find_clash(c, c->module->variables.items, c->module->variables.count);
    WgslStaticUse use = {0};
    VEC_EACH (const WgslEntryPoint *, item, &c->module->entry_points) {
        const WgslEntryPoint *entry = *item;
        if (entry->function->facts->forbidden_stages >> entry->stage & 1) refuse_stage(c, entry);
        if (may_clash || entry->stage >= WGSL_TASK) wgsl_find_static_use(c->arena, c->module, entry, &use);
        if (use.steps > WGSL_MAX_USES_FOLLOWED)
            job_fail(c->job, JOB_BAD_INPUT, entry->function->decl->span,
                     "the entry points together use declarations more than the limit of %d times",
                     WGSL_MAX_USES_FOLLOWED);
        if (may_clash) check_slots(c, entry, &use);
        if (entry->stage >= WGSL_TASK) check_payload(c, entry, &use);
    }
}

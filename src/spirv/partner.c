#include "spirv/partner.h"

static uint32_t find_in(const SpirvModule *module, Stage stage, Partner *partner) {
    uint32_t found = 0;
    VEC_EACH (const SpirvEntry, entry, &module->entries) {
        if (entry->name.stage != stage) continue;
        partner->module = module;
        partner->entry = entry;
        found++;
    }
    return found;
}

Partner spirv_linked_partner(Translator *t, SpirvLinks links, Stage stage) {
    Partner partner = {.t = t};
    uint32_t found = 0;
    for (uint32_t i = 0; i < links.count; i++)
        if (links.modules[i] != partner.module) found += find_in(links.modules[i], stage, &partner);
    if (found > 1)
        job_fail(t->job, JOB_BAD_OPTIONS, t->b->span, "the linked modules have %u %s shaders; link only one", found,
                 stage_name(stage));
    return partner;
}

Partner spirv_partner_in_module(Translator *t, Stage stage) {
    Partner partner = {.t = t};
    return find_in(t->module, stage, &partner) == 1 ? partner : (Partner){.t = t};
}

Translator *spirv_translate_partner(const Partner *partner) {
    Translator *t = partner->t;
    Translator *other = spirv_new_translator(t->l, partner->module, partner->entry, NEW(t->arena, Lessons));
    spirv_specialise(other);
    return other;
}

/* A span would be taken for one in the module that is being compiled. */
void spirv_work_on_partner(Partner *partner, void (*work)(Job *, void *)) {
    Job *job = partner->t->job;
    JobStatus status = job_run(job, work, partner);
    if (!status) return;
    if (status != JOB_NO_MEMORY && job->diagnostics.count && partner->module != partner->t->module) {
        Diagnostic *error = &VEC_LAST(&job->diagnostics);
        error->message =
            str_format(&job->arena, "in the linked module, at word %u: %s", error->span.start / 4, error->message).data;
        error->span = NO_SPAN;
    }
    job_abandon(job, status);
}

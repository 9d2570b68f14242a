/* Two resources must not share a register. */
#include "base/sort.h"
#include "shader/finish.h"

/* One without a name goes by the register that the input gave it. */
static const char *label_of(Job *job, const Resource *resource) {
    if (resource->name.size) return str_format(&job->arena, "'%.*s'", STR_ARG(resource->name)).data;
    uint32_t index = resource->was_moved ? resource->source.binding : resource->first_register;
    uint32_t space = resource->was_moved ? resource->source.group : resource->space;
    return str_format(&job->arena, "%c%u of space %u", register_letter(resource->shape.resource_class), index, space)
        .data;
}

static _Noreturn void fail_overlap(Job *job, const Resource *earlier, const Resource *later) {
    diag_error(job, later->span, "%s and %s are both bound to register %c%u in space %u", label_of(job, earlier),
               label_of(job, later), register_letter(later->shape.resource_class), later->first_register, later->space);
    diag_help(job, "give one of them another register or space");
    if (earlier->span.end) diag_note(job, earlier->span, "%s is declared here", label_of(job, earlier));
    job_abandon(job, JOB_BAD_INPUT);
}

static void require_separate_in_class(const Shader *shader, const ResourceList *list) {
    Job *job = shader->m->job;
    Keyed *order = NEW_UNINITIALISED(&job->arena, Keyed, list->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const Resource *resource = list->items[i];
        if (shader_is_library(shader) && resource_awaits_linking(resource)) continue;
        if (resource_last_register(resource) < resource->first_register)
            job_fail(job, JOB_BAD_INPUT, resource->span, "%s reaches past the last register", label_of(job, resource));
        order[count++] = (Keyed){register_rank(resource->space, resource->first_register), i};
    }
    sort_by_key(&job->arena, order, count);
    for (uint32_t i = 1; i < count; i++) {
        const Resource *earlier = list->items[order[i - 1].item], *later = list->items[order[i].item];
        if (earlier->space == later->space && later->first_register <= resource_last_register(earlier))
            fail_overlap(job, earlier, later);
    }
}

/* SPIR-V may see one binding as several kinds of resource, as bindless renderers do, while a DXIL range has one kind.
 * Each further view takes the same registers in a space of its own. */
static void move_further_views(const Shader *shader, const ResourceList *list) {
    enum { SPACES_PER_VIEW = 1 << 24, FIRST_RESERVED_VIEW = 255 };
    Job *job = shader->m->job;
    IntMap views = {0};
    VEC_EACH (Resource *const, item, list) {
        Resource *resource = *item;
        if (resource->source.role != ROLE_BINDING || resource->shape.resource_class == CLASS_CBV) continue;
        uint64_t key = (uint64_t)resource->source.group << 32 | resource->source.binding;
        key = hash_mix(hash_mix(0, key), register_rank(resource->space, resource->first_register));
        uint32_t earlier = int_map_get(&views, key);
        int_map_set(&job->arena, &views, key, earlier + 1);
        if (!earlier || resource->space / SPACES_PER_VIEW + earlier >= FIRST_RESERVED_VIEW) continue;
        resource->space += earlier * SPACES_PER_VIEW;
        diag_warning(job, resource->span,
                     "'%.*s' shares its binding with a resource of another kind, so it lies at %c%u in space %u",
                     STR_ARG(resource->name), register_letter(resource->shape.resource_class), resource->first_register,
                     resource->space);
        diag_help(job, "bind the same descriptors there too");
    }
}

void require_separate_ranges(Shader *shader) {
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++) {
        if (shader->resources[c].count > 1) move_further_views(shader, &shader->resources[c]);
        if (shader->resources[c].count) require_separate_in_class(shader, &shader->resources[c]);
    }
}

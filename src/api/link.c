/* The public calls that take several finished containers, and the containers among a call's options. */
#include "api/link.h"

#include "api/reflect.h"
#include "api/root_signature.h"
#include "dxilc/pipeline.h"
#include "shader/root_signature.h"

enum { MOST_CONTAINERS = 1 << 16 };

typedef struct {
    const dxilc_container *items;
    size_t count;
} Inputs;

/* A damaged container is reported under its own name. */
static LinkedStage read_stage(Call *call, const dxilc_container *input) {
    Job *job = &call->job;
    if (!input->data || input->size > MAX_INPUT_SIZE)
        job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "a container is NULL, or larger than the limit of 256 MiB");
    call->input = (Bytes){input->data, input->size};
    call->language = DXILC_LANGUAGE_DXIL;
    call->source_name = input->name;
    LinkedStage stage = {.name = input->name, .container = container_read(job, call->input)};
    stage.shader = shader_from_container(job, &stage.container);
    if (!stage.name) stage.name = str_format(&job->arena, "the %s shader", stage_name(stage.shader->stage)).data;
    return stage;
}

void call_read_option_containers(Call *call) {
    Bytes input = call->input;
    const char *source_name = call->source_name;
    dxilc_bytes root = call->options->root_signature, next = call->options->next_stage;
    call->input = (Bytes){root.data, root.size};
    call->language = DXILC_LANGUAGE_DXIL;
    call->source_name = "the root signature";
    if (container_is(call->input)) container_read(&call->job, call->input);
    if (next.size) {
        LinkedStage stage = read_stage(call, &(dxilc_container){"the next stage", next.data, next.size});
        call->next_stage = COPY_ARRAY(&call->job.arena, LinkedStage, &stage, 1);
    }
    call->input = input;
    call->source_name = source_name;
}

void call_require_link(Call *call, Bytes container) {
    Job *job = &call->job;
    LinkedStage stages[] = {{"this shader", container_read(job, container), NULL}, *call->next_stage};
    stages[0].shader = shader_from_container(job, &stages[0].container);
    Stage own = stages[0].shader->stage, next = stages[1].shader->stage;
    if (!stage_can_follow(next, own))
        job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "the next stage is a %s shader, which cannot follow a %s shader",
                 stage_name(next), stage_name(own));
    check_linkage(job, stages, COUNT(stages));
    job_require_no_errors(job);
}

static LinkedStage *read_stages(Call *call, const Inputs *inputs) {
    if (!inputs->items || !inputs->count || inputs->count > MOST_CONTAINERS)
        job_fail(&call->job, JOB_BAD_OPTIONS, NO_SPAN, "give between 1 and %d containers", MOST_CONTAINERS);
    LinkedStage *stages = NEW_ARRAY(&call->job.arena, LinkedStage, inputs->count);
    for (size_t i = 0; i < inputs->count; i++) stages[i] = read_stage(call, &inputs->items[i]);
    call->source_name = call->options->source_name ? call->options->source_name : "pipeline";
    return stages;
}

/* The one that the stages carry, which must be the same in all that carry one. */
static Bytes embedded_root_signature(Job *job, const LinkedStage *stages, size_t count) {
    const LinkedStage *first = NULL;
    for (const LinkedStage *stage = stages; stage < stages + count; stage++) {
        Bytes own = stage->shader->root_signature;
        if (!own.size) continue;
        if (!first) first = stage;
        Bytes shared = first->shader->root_signature;
        if (own.size != shared.size || memcmp(own.data, shared.data, own.size) != 0)
            diag_error(job, NO_SPAN, "%s and %s carry different root signatures", first->name, stage->name);
    }
    return first ? first->shader->root_signature : (Bytes){0};
}

static void link_stages(Call *call, void *data) {
    Job *job = &call->job;
    const Inputs *inputs = data;
    const LinkedStage *stages = read_stages(call, inputs);
    check_linkage(job, stages, (uint32_t)inputs->count);
    Bytes root_signature = root_signature_in_options(call);
    if (!root_signature.size) root_signature = embedded_root_signature(job, stages, inputs->count);
    for (size_t i = 0; i < inputs->count && root_signature.size; i++) {
        uint32_t errors = job->error_count;
        check_root_signature(job, root_signature, stages[i].shader);
        if (job->error_count > errors) diag_note(job, NO_SPAN, "in the root signature, as %s sees it", stages[i].name);
    }
}

dxilc_status dxilc_link(const dxilc_container *stages, size_t count, const dxilc_options *options,
                        dxilc_result **result) {
    return call_run(NULL, 0, options, link_stages, &(Inputs){stages, count}, result);
}

static void create_root_signature(Call *call, void *data) {
    Job *job = &call->job;
    const Inputs *inputs = data;
    const LinkedStage *stages = read_stages(call, inputs);
    Shader **shaders = NEW_ARRAY(&job->arena, Shader *, inputs->count);
    for (size_t i = 0; i < inputs->count; i++) shaders[i] = stages[i].shader;
    RootSignature signature = root_signature_generate(job, shaders, (uint32_t)inputs->count, call->options);
    Part part = {PART_RTS0, root_signature_write(&job->arena, &signature)};
    check_root_signature(job, part.data, shaders[0]);
    call->output = container_write(job, &part, 1, SIGN_HASH).bytes;
    call->reflection = reflect_container(job, call->output);
}

dxilc_status dxilc_create_root_signature(const dxilc_container *shaders, size_t count, const dxilc_options *options,
                                         dxilc_result **result) {
    return call_run(NULL, 0, options, create_root_signature, &(Inputs){shaders, count}, result);
}

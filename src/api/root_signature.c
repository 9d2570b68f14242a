#include "api/root_signature.h"

#include "shader/root_signature.h"
#include "validate/validate.h"

bool holds_only_root_signature(const Container *container) {
    return container_find(container, PART_RTS0) && !container_find(container, PART_DXIL);
}

static RootSignature parse(Job *job, Bytes part) {
    RootSignature signature;
    if (!root_signature_read(&job->arena, part, &signature))
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the root signature is damaged, or has a version after 1.2");
    return signature;
}

Bytes root_signature_in_options(Call *call) {
    Bytes given = {call->options->root_signature.data, call->options->root_signature.size};
    if (!given.size || !container_is(given)) return given;
    Job *job = &call->job;
    Container container = container_read(job, given);
    const Part *part = container_find(&container, PART_RTS0);
    if (!part) job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "the container given as the root signature has no RTS0 part");
    return part->data;
}

void check_root_signature(Job *job, Bytes part, Shader *shader) {
    RootSignature signature = parse(job, part);
    validate_root_signature(job, &signature, shader);
}

void apply_root_signature_options(Call *call, Shader *shader) {
    Job *job = &call->job;
    const dxilc_options *options = call->options;
    bool generate = options->flags & DXILC_GENERATE_ROOT_SIGNATURE;
    if (options->flags & DXILC_STRIP_ROOT_SIGNATURE) shader->root_signature = (Bytes){0};
    if (!generate && !options->root_signature.size) return;
    if (shader_is_library(shader))
        job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "a library cannot embed a root signature: pass it to the state object");
    if (generate) {
        RootSignature signature = root_signature_generate(job, &shader, 1, options);
        shader->root_signature = root_signature_write(&job->arena, &signature);
    } else {
        shader->root_signature = root_signature_in_options(call);
        if (parse(job, shader->root_signature).version == ROOT_VERSION_1_2)
            job_fail(job, JOB_UNSUPPORTED, NO_SPAN,
                     "no validator accepts a root signature of version 1.2 inside a shader");
    }
    check_root_signature(job, shader->root_signature, shader);
    job_require_no_errors(job);
}

typedef VEC(dxilc_root_slot) Slots;

static uint32_t stage_of_visibility(uint32_t visibility) {
    for (uint32_t stage = 0; stage < STAGE_COUNT && visibility != VISIBLE_ALL; stage++)
        if (stage_visibility(stage) == visibility) return stage + 1;
    return DXILC_STAGE_ANY;
}

static void add_parameter_slots(Arena *arena, Slots *slots, const RootParameter *parameter, uint32_t index) {
    dxilc_root_slot slot = {.parameter = index, .stage = stage_of_visibility(parameter->visibility)};
    if (parameter->type != ROOT_TABLE) {
        slot.kind = parameter->type == ROOT_CONSTANTS ? DXILC_ROOT_CONSTANTS : DXILC_ROOT_DESCRIPTOR;
        slot.resource_class = parameter->type == ROOT_SRV   ? CLASS_SRV
                              : parameter->type == ROOT_UAV ? CLASS_UAV
                                                            : CLASS_CBV;
        slot.first = (dxilc_register){parameter->space, parameter->shader_register};
        slot.count = parameter->type == ROOT_CONSTANTS ? parameter->words : 1;
        VEC_PUSH(arena, slots, slot);
    }
    VEC_EACH (const RootRange, range, &parameter->ranges) {
        slot.offset = range->offset == RANGE_APPEND ? slot.offset + slot.count : range->offset;
        slot.resource_class = range->resource_class;
        slot.first = (dxilc_register){range->space, range->first_register};
        slot.count = range->count;
        VEC_PUSH(arena, slots, slot);
    }
}

void reflect_root_signature(Job *job, Bytes part, dxilc_reflection *reflection) {
    RootSignature signature = parse(job, part);
    Slots slots = {0};
    VEC_RESERVE(&job->arena, &slots, 1u);
    for (uint32_t i = 0; i < signature.parameters.count; i++)
        add_parameter_slots(&job->arena, &slots, &signature.parameters.items[i], i);
    for (uint32_t i = 0; i < signature.samplers.count; i++) {
        const StaticSampler *sampler = &signature.samplers.items[i];
        VEC_PUSH(&job->arena, &slots,
                 (dxilc_root_slot){DXILC_ROOT_STATIC_SAMPLER,
                                   i,
                                   0,
                                   stage_of_visibility(sampler->visibility),
                                   CLASS_SAMPLER,
                                   {sampler->space, sampler->shader_register},
                                   1});
    }
    reflection->root_slots = slots.items;
    reflection->root_slot_count = slots.count;
}

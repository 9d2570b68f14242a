#include "api/rewrite.h"

#include "api/reflect.h"
#include "api/root_signature.h"
#include "shader/finish.h"
#include "shader/open_overrides.h"
#include "shader/parts.h"
#include "validate/validate.h"

typedef struct {
    Call *call;
    Container input;
    Shader *shader;
    bool rebinding;
    bool keeps_bitcode; /* writing it again would move the open overrides */
} Rewrite;

static bool is_stripped(const Rewrite *rewrite, const Part *part) {
    uint32_t flags = rewrite->call->options->flags;
    switch (part->tag) {
    case PART_ILDB:
    case PART_ILDN:
    case PART_SRCI:
    case PART_PDBI: return flags & DXILC_STRIP_DEBUG;
    case PART_STAT: return flags & DXILC_STRIP_REFLECTION;
    case PART_RDEF: return flags & DXILC_STRIP_REFLECTION || rewrite->rebinding;
    case PART_RTS0: return !rewrite->shader->root_signature.size;
    default: return false;
    }
}

static Bytes rewrite_program(const Rewrite *rewrite, const Part *part) {
    Job *job = &rewrite->call->job;
    Shader *shader = rewrite->shader;
    if (part->tag != PART_DXIL) {
        shader = shader_from_part(job, &rewrite->input, part);
        shader_rebind(shader, rewrite->call->options);
    }
    Program program = program_read(job, &rewrite->input, part);
    program.bitcode = bitcode_write(shader->m).bytes;
    return program_write(&job->arena, program);
}

/* Debuggers find a shader's source by a digest that covers it, so that kind stays. */
static bool digest_covers_source(const Part *hash) { return hash->data.size >= 4 && load_u32(hash->data.data) & 1; }

static Bytes new_contents(const Rewrite *rewrite, const Part *part) {
    switch (part->tag) {
    case PART_DXIL: return rewrite->keeps_bitcode ? part->data : rewrite_program(rewrite, part);
    case PART_ILDB:
    case PART_STAT: return rewrite->rebinding && part_is_program(part) ? rewrite_program(rewrite, part) : part->data;
    case PART_PSV0: return rewrite->rebinding ? write_pipeline_part(rewrite->shader) : part->data;
    case PART_RDAT: return rewrite->rebinding ? write_runtime_part(rewrite->shader) : part->data;
    case PART_RTS0: return rewrite->shader->root_signature;
    case PART_HASH: return digest_covers_source(part) && !rewrite->rebinding ? part->data : (Bytes){0};
    default: return part->data;
    }
}

static Container write_container(const Rewrite *rewrite) {
    Call *call = rewrite->call;
    const Container *input = &rewrite->input;
    bool adds_root_signature = rewrite->shader->root_signature.size && !container_find(input, PART_RTS0);
    VEC(Part) parts = {0};
    for (const Part *part = input->parts; part < input->parts + input->count; part++) {
        if (part->tag == PART_DXIL && adds_root_signature)
            VEC_PUSH(&call->job.arena, &parts, (Part){PART_RTS0, rewrite->shader->root_signature});
        if (is_stripped(rewrite, part)) continue;
        Bytes contents = new_contents(rewrite, part);
        VEC_PUSH(&call->job.arena, &parts, (Part){part->tag, contents});
    }
    Signing signing = signing_of(call->options);
    return container_write(&call->job, parts.items, parts.count, signing);
}

static void rebind(Rewrite *rewrite) {
    Job *job = &rewrite->call->job;
    if (rewrite->keeps_bitcode)
        job_fail(job, JOB_UNSUPPORTED, NO_SPAN,
                 "a container with open overrides cannot be rebound: compile its source with the bindings");
    shader_rebind(rewrite->shader, rewrite->call->options);
    require_separate_ranges(rewrite->shader);
}

static Shader *read_valid(Job *job, const Container *container) {
    Shader *shader = validate_and_read(job, container->bytes, false);
    if (!shader) job_abandon(job, JOB_BAD_INPUT);
    const Part *root_signature = container_find(container, PART_RTS0);
    if (root_signature) shader->root_signature = root_signature->data;
    return shader;
}

static void require_same_versions(Job *job, const dxilc_options *options, const Shader *shader) {
    if ((options->shader_model && options->shader_model != shader->model) ||
        (options->max_shader_model && options->max_shader_model < shader->model))
        job_fail(job, JOB_UNSUPPORTED, NO_SPAN, "the input is DXIL of shader model 6.%u, which cannot be changed",
                 shader->model & 15);
    if (options->validator_version && options->validator_version != shader->validator_version)
        job_fail(job, JOB_UNSUPPORTED, NO_SPAN, "the input is DXIL for validator %u.%u, which cannot be changed",
                 shader->validator_version >> 4, shader->validator_version & 15);
}

Bytes rewrite_container(Call *call) {
    Job *job = &call->job;
    const dxilc_options *options = call->options;
    Rewrite rewrite = {.call = call, .input = container_read(job, call->input)};
    rewrite.rebinding = options_rebind(options);
    /* The parts of a rebound module are derived from it, which is safe only if it is valid. */
    bool validating = options->validation == DXILC_VALIDATE_FULL || rewrite.rebinding;
    rewrite.shader = validating ? read_valid(job, &rewrite.input) : shader_from_container(job, &rewrite.input);
    rewrite.keeps_bitcode = open_overrides_read(job, &rewrite.input).count;
    require_same_versions(job, options, rewrite.shader);
    if (rewrite.rebinding) rebind(&rewrite);
    apply_root_signature_options(call, rewrite.shader);
    Container output = write_container(&rewrite);
    if (rewrite.rebinding) read_valid(job, &output); /* its root signature, or a smaller array, may not fit now */
    if (options->flags & DXILC_REFLECT) call->reflection = reflect_container(job, output.bytes);
    return output.bytes;
}

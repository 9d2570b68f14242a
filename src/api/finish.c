#include "api/finish.h"

#include "api/link.h"
#include "api/reflect.h"
#include "api/root_signature.h"
#include "container/container.h"
#include "disasm/disasm.h"
#include "validate/validate.h"

/* Limits of Direct3D 12 that a right source can pass, and that are known only once the shader is finished. */
static const char *const limits[] = {
    "Sm.MaxTGSMSizeOnEntry",   "Sm.MeshPSigRowCount",
    "Sm.MeshShaderInOutSize",  "Sm.MeshShaderOutputSize",
    "Sm.MeshTotalSigRowCount", "Sm.OutputControlPointsTotalScalars",
    "Sm.ViewIDNeedsSlot",      NULL,
};

static bool breaks_one_of(const Job *job, const char *const *rules) {
    VEC_EACH (const Diagnostic, finding, &job->diagnostics) {
        for (const char *const *rule = rules; finding->rule && rule && *rule; rule++)
            if (!strcmp(finding->rule, *rule)) return true;
    }
    return false;
}

static void require_valid(Call *call, Shader *shader, JobStatus when_invalid) {
    Job *job = &call->job;
    if (validate_shader(shader)) return;
    if (breaks_one_of(job, call->source_rules)) when_invalid = JOB_BAD_INPUT;
    if (when_invalid == JOB_INTERNAL_FAULT && breaks_one_of(job, limits)) when_invalid = JOB_UNSUPPORTED;
    if (when_invalid == JOB_INTERNAL_FAULT)
        diag_note(job, NO_SPAN, "dxilc made invalid DXIL from this input: please report it, with the input");
    job_abandon(job, when_invalid);
}

void call_finish_shader(Call *call, Shader *shader, JobStatus when_invalid) {
    Job *job = &call->job;
    job_require_no_errors(job);
    shader_finish(shader);
    job_require_no_errors(job);
    call_phase_done(call, "declare");
    if (call->options->validation == DXILC_VALIDATE_FULL) {
        require_valid(call, shader, when_invalid);
        call_phase_done(call, "validate");
    }
    apply_root_signature_options(call, shader);
    Bytes container = shader_write_container(shader);
    call_output_container(call, container);
    call_phase_done(call, "write and sign");
    if (call->options->flags & DXILC_REFLECT) {
        call->reflection = reflect_shader(shader, container);
        call_phase_done(call, "reflect");
    }
}

void call_output_container(Call *call, Bytes container) {
    if (call->next_stage) call_require_link(call, container);
    call->output = container;
    if (call->options->output == DXILC_OUTPUT_CONTAINER) return;
    Container parts = container_read(&call->job, container);
    if (call->options->output == DXILC_OUTPUT_TEXT)
        call->output = bytes_of_str(disasm_container(&call->job, &parts));
    else
        call->output = program_read(&call->job, &parts, container_find(&parts, PART_DXIL)).bitcode;
}

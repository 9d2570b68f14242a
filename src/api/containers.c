/* The public calls on finished containers. */
#include "api/input.h"
#include "container/container.h"
#include "validate/validate.h"

static void require_dxil(Call *call) {
    static const char others[][32] = {"not a shader container", "SPIR-V", "DXBC"};
    if (call->language == DXILC_LANGUAGE_DXIL) return;
    diag_error(&call->job, NO_SPAN, "DXIL is needed, and this is %s", others[call->language]);
    diag_help(&call->job, "compile it first");
    job_abandon(&call->job, JOB_BAD_INPUT);
}

static void validate(Call *call, void *unused) {
    static const ValidationLevel levels[] = {
        [DXILC_VALIDATE_FULL] = VALIDATE_FULL,
        [DXILC_VALIDATE_BITCODE] = VALIDATE_BITCODE,
        [DXILC_VALIDATE_CONTAINER] = VALIDATE_CONTAINER,
    };
    (void)unused;
    require_dxil(call);
    if (call->options->validation != DXILC_VALIDATE_NONE)
        validate_container(&call->job, call->input, levels[call->options->validation], true);
    call_phase_done(call, "validate");
}

dxilc_status dxilc_validate(const void *container, size_t size, const dxilc_options *options, dxilc_result **result) {
    return call_run(container, size, options, validate, NULL, result);
}

static void sign(Call *call, void *unused) {
    (void)unused;
    Job *job = &call->job;
    require_dxil(call);
    if (!validate_container(job, call->input, VALIDATE_FULL, false)) return;
    call->output = (Bytes){arena_copy(&job->arena, call->input.data, call->input.size), call->input.size};
    Container container = container_read(job, call->output);
    container_sign(&container, signing_of(call->options));
}

dxilc_status dxilc_sign(const void *container, size_t size, const dxilc_options *options, dxilc_result **result) {
    return call_run(container, size, options, sign, NULL, result);
}

static void disassemble(Call *call, void *unused) {
    (void)unused;
    if (call->language != DXILC_LANGUAGE_DXBC) require_dxil(call);
    call->output = bytes_of_str(input_kind(call)->disassemble(call));
}

dxilc_status dxilc_disassemble(const void *container, size_t size, const dxilc_options *options,
                               dxilc_result **result) {
    return call_run(container, size, options, disassemble, NULL, result);
}

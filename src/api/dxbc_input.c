/* DXBC as an input, in a container or as bare tokens. */
#include "api/finish.h"
#include "api/input.h"
#include "api/source_options.h"
#include "dxbc/dxbc.h"
#include "dxilc/dxbc.h"
#include "opt/opt.h"
#include "shader/containers.h"

static void parse(Call *call, dxilc_module *module) {
    const DxbcProgram *program = dxbc_parse(&call->job, module->source);
    module->parsed = program;
    *module_add_entry_points(call, module, 1) = (dxilc_entry_point){"", dxbc_stage(program) + 1};
}

/* These are about declarations that the converter carries over as they are. */
static const char *const shared_rules[] = {
    "Container.RootSignatureIncompatible",
    "Instr.SampleCompType",
    "Meta.ClipCullMaxComponents",
    "Meta.ClipCullMaxRows",
    "Meta.MaxTessFactor",
    "Meta.NoSemanticOverlap",
    "Meta.SemanticCompType",
    "Meta.SemanticIndexMax",
    "Sm.GSValidInputPrimitive",
    "Sm.GSValidOutputPrimitiveTopology",
    "Sm.IsoLineOutputPrimitiveMismatch",
    "Sm.MultiStreamMustBePoint",
    "Sm.OutputControlPointCountRange",
    "Sm.OutputControlPointsTotalScalars",
    "Sm.PSConsistentInterp",
    "Sm.ROVOnlyInPS",
    "Sm.TriOutputPrimitiveMismatch",
    "Sm.ZeroHSInputControlPointWithInput",
    NULL,
};

static void compile_program(Call *call, const DxbcProgram *program, const Selection *selection) {
    const dxilc_options *options = call->options;
    refuse_source_options(call, selection);
    call->source_rules = shared_rules;
    Shader *shader = dxbc_lower(&call->job, program, options, options->flags & DXILC_REFLECT);
    if (options_rebind(options)) shader_rebind(shader, options);
    /* The input's own root signature need not fit when another replaces it. */
    if (options->root_signature.size || options->flags & DXILC_GENERATE_ROOT_SIGNATURE)
        shader->root_signature = (Bytes){0};
    call_phase_done(call, "lower");
    optimise(shader->m);
    dxbc_settle_rows(shader);
    call_phase_done(call, "optimise");
    call_finish_shader(call, shader, JOB_INTERNAL_FAULT);
}

static void compile(Call *call, const Selection *selection) {
    compile_program(call, selection->module->parsed, selection);
}

static Str disassemble(Call *call) { return dxbc_disassemble(&call->job, dxbc_parse(&call->job, call->input)); }

const InputKind dxbc_input = {.parse = parse, .compile = compile, .disassemble = disassemble};

static void compile_tokens(Call *call, void *shader) {
    call->language = DXILC_LANGUAGE_DXBC;
    if (!shader) job_fail(&call->job, JOB_BAD_OPTIONS, NO_SPAN, "the shader is NULL");
    const DxbcProgram *program = dxbc_parse_tokens(&call->job, shader);
    call_phase_done(call, "parse");
    compile_program(call, program, NULL);
}

dxilc_status dxilc_compile_dxbc_tokens(const dxilc_dxbc_tokens *shader, const dxilc_options *options,
                                       dxilc_result **result) {
    size_t size = shader ? sizeof(uint32_t) * MIN(shader->token_count, SIZE_MAX / sizeof(uint32_t)) : 0;
    return call_run(shader ? shader->tokens : NULL, size, options, compile_tokens, (void *)shader, result);
}

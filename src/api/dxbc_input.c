#include "api/finish.h"
#include "api/input.h"
#include "dxbc/dxbc.h"
#include "opt/opt.h"

static void parse(Call *call, dxilc_module *module) {
    const DxbcProgram *program = dxbc_parse(&call->job, module->source);
    module->parsed = program;
    *module_add_entry_points(call, module, 1) = (dxilc_entry_point){"", dxbc_stage(program) + 1};
}

static void compile(Call *call, const Selection *selection) {
    const dxilc_options *options = call->options;
    Shader *shader = dxbc_lower(&call->job, selection->module->parsed, options, options->flags & DXILC_REFLECT);
    call_phase_done(call, "lower");
    optimise(shader->m);
    call_phase_done(call, "optimise");
    call_finish_shader(call, shader, JOB_INTERNAL_FAULT);
}

static Str disassemble(Call *call) { return dxbc_disassemble(&call->job, dxbc_parse(&call->job, call->input)); }

const InputKind dxbc_input = {.parse = parse, .compile = compile, .disassemble = disassemble};

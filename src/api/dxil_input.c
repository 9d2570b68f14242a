#include "api/finish.h"
#include "api/input.h"
#include "api/rewrite.h"
#include "api/source_options.h"
#include "container/container.h"
#include "disasm/disasm.h"

static void parse(Call *call, dxilc_module *module) {
    Job *job = &call->job;
    Container container = container_read(job, module->source);
    const Part *part = container_find(&container, PART_DXIL);
    if (!part)
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the container holds no shader: it has no DXIL, SHEX or SHDR part");
    uint32_t stage = program_read(job, &container, part).stage;
    if (stage >= STAGE_COUNT)
        job_fail(job, JOB_BAD_INPUT, container_span(&container, part->data), "there is no shader kind %u", stage);
    *module_add_entry_points(call, module, 1) = (dxilc_entry_point){"", stage + 1};
}

static void compile(Call *call, const Selection *selection) {
    refuse_source_options(call, selection);
    call_output_container(call, rewrite_container(call));
    call_phase_done(call, "rewrite");
}

static Str disassemble(Call *call) {
    Container container = container_read(&call->job, call->input);
    return disasm_container(&call->job, &container);
}

const InputKind dxil_input = {.parse = parse, .compile = compile, .disassemble = disassemble};

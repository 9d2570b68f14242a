/* The steps of a conversion, and the functions that it builds. */
#include "dxbc/converter.h"
#include "dxilc/dxilc.h"

enum { MAX_PHASE_INSTANCES = 4 * SIG_MAX_ROWS }; /* each must have an output of its own */

_Noreturn void dxbc_fail(const Converter *c, const char *fault) {
    job_fail(c->job, JOB_BAD_INPUT, c->inst->span, "'%s' %s", c->inst->info->name, fault);
}

static void begin_function(Converter *c, Function *function, SigKind output_kind) {
    c->b = ir_begin_function(c->m, function);
    c->output_kind = output_kind;
    c->vars = NEW_ARRAY(c->arena, Var, c->cell_count);
    memset(c->outputs, 0, sizeof c->outputs);
    VEC_EACH (RegisterArray, array, &c->arrays) {
        if (array->file == REG_INDEXABLE_TEMP) memset(array->storage, 0, sizeof array->storage);
    }
}

static void end_function(Converter *c) {
    if (c->program->stage != STAGE_GEOMETRY && c->program->stage != STAGE_COMPUTE) dxbc_store_outputs(c, 0);
    ir_return(c->b, 0);
    ir_end_function(c->b);
}

static uint32_t instance_count(Converter *c, uint32_t phase) {
    const DxbcInst *code = c->program->code.items;
    for (c->inst = &code[phase]; c->inst < &code[code[phase].next]; c->inst++) {
        if (c->inst->opcode != DXBC_DCL_FORK_INSTANCES && c->inst->opcode != DXBC_DCL_JOIN_INSTANCES) continue;
        uint32_t count = dxbc_word(c->job, c->inst, 0);
        if (count > MAX_PHASE_INSTANCES) dxbc_fail(c, "asks for more instances than there are patch constants");
        return MAX(count, 1);
    }
    return 1;
}

/* Each instance is converted apart, so that the indices of its outputs are constants. Returns whether any phase had
 * this opcode. */
static bool convert_phases(Converter *c, DxbcOpcode opcode) {
    const DxbcInst *code = c->program->code.items;
    bool found = false;
    for (uint32_t phase = c->program->main_end; phase < c->program->code.count; phase = code[phase].next) {
        if (code[phase].opcode != opcode) continue;
        found = true;
        uint32_t count = instance_count(c, phase);
        for (c->phase_instance = 0; c->phase_instance < count; c->phase_instance++)
            dxbc_convert_routine(c, phase + 1, code[phase].next);
        c->phase_instance = 0;
    }
    return found;
}

static void convert_hull_shader(Converter *c) {
    begin_function(c, c->entry->function, SIG_OUTPUT);
    if (!convert_phases(c, DXBC_HS_CONTROL_POINT_PHASE)) dxbc_pass_control_point_through(c);
    end_function(c);
    begin_function(c, shader_add_patch_function(c->shader, c->entry), SIG_PATCH);
    convert_phases(c, DXBC_HS_FORK_PHASE);
    convert_phases(c, DXBC_HS_JOIN_PHASE);
    end_function(c);
}

static void convert_code(Converter *c) {
    c->exits = NEW_ARRAY(c->arena, Exits, c->program->code.count);
    if (c->program->stage == STAGE_HULL) {
        convert_hull_shader(c);
        return;
    }
    begin_function(c, c->entry->function, SIG_OUTPUT);
    dxbc_convert_routine(c, 0, c->program->main_end);
    end_function(c);
}

static void carry_root_signature(Converter *c, const dxilc_options *options) {
    const Part *part = container_find(&c->program->container, PART_RTS0);
    if (part && !(options->flags & DXILC_STRIP_ROOT_SIGNATURE)) c->shader->root_signature = part->data;
}

Shader *dxbc_lower(Job *job, const DxbcProgram *program, const dxilc_options *options, bool reflecting) {
    Converter c = {.job = job, .arena = &job->arena, .program = program, .m = ir_new_module(job)};
    c.shader = shader_new(c.m, program->stage, options);
    c.shader->reflecting = reflecting;
    c.entry = shader_add_entry(c.shader, program->stage, STR("main"), NO_SPAN);
    carry_root_signature(&c, options);
    dxbc_declare(&c);
    c.is_strict = (c.shader->flags & SHADER_NO_REFACTORING) || (options->flags & DXILC_STRICT_MATH);
    c.keeps_halves = !c.is_strict && !program->has_precise; /* DXIL has no precise operation at minimum precision */
    c.clamps_arrays = !(options->unsafe & DXILC_NO_INDEX_CLAMPING);
    dxbc_convert_signatures(&c);
    dxbc_find_webs(&c);
    dxbc_infer_types(&c);
    convert_code(&c);
    if (reflecting) dxbc_describe_resources(&c);
    return c.shader;
}

/* Matches the instructions of structured control flow with one another. */
#include "base/map.h"
#include "dxbc/program.h"

#define NOWHERE UINT32_MAX

typedef struct {
    uint32_t start, last_part;
    uint32_t loop, breakable; /* the innermost of each, counting this one */
    bool has_default;
} Construct;

typedef struct {
    Job *job;
    DxbcInst *code;
    Construct open[DXBC_MAX_NESTING + 1]; /* the first stands for the routine */
    uint32_t depth;
    uint32_t *routine_end;
    IntMap labels, cases;
} Linker;

static _Noreturn void fail(const Linker *l, uint32_t at, const char *fault) {
    job_fail(l->job, JOB_BAD_INPUT, l->code[at].span, "'%s' %s", l->code[at].info->name, fault);
}

static void open_construct(Linker *l, uint32_t at) {
    if (l->depth == DXBC_MAX_NESTING) fail(l, at, "nests more than 256 deep");
    const Construct *outer = &l->open[l->depth++];
    l->open[l->depth] = (Construct){
        .start = at,
        .last_part = at,
        .loop = l->code[at].opcode == DXBC_LOOP ? at : outer->loop,
        .breakable = l->code[at].opcode == DXBC_IF ? outer->breakable : at,
    };
}

static Construct *start_part(Linker *l, uint32_t at, DxbcOpcode opener) {
    Construct *construct = &l->open[l->depth];
    if (!l->depth || l->code[construct->start].opcode != opener)
        job_fail(l->job, JOB_BAD_INPUT, l->code[at].span, "'%s' has no '%s'", l->code[at].info->name,
                 dxbc_opcodes[opener].name);
    l->code[construct->last_part].next = at;
    l->code[at].owner = construct->start;
    construct->last_part = at;
    return construct;
}

static void start_default(Linker *l, uint32_t at, DxbcOpcode opener) {
    Construct *construct = start_part(l, at, opener);
    if (construct->has_default) fail(l, at, "comes twice");
    construct->has_default = true;
}

static void start_case(Linker *l, uint32_t at) {
    const DxbcOperand *value = l->code[at].operands;
    uint64_t key = (uint64_t)start_part(l, at, DXBC_SWITCH)->start << 32 | value->index[0];
    if (value->file != REG_LITERAL) fail(l, at, "needs a literal");
    if (int_map_get(&l->cases, key)) fail(l, at, "repeats a value");
    int_map_set(&l->job->arena, &l->cases, key, 1);
}

static void close_construct(Linker *l, uint32_t at, DxbcOpcode opener) {
    l->code[start_part(l, at, opener)->start].end = at;
    l->depth--;
}

static void set_owner(Linker *l, uint32_t at, uint32_t owner) {
    if (owner == NOWHERE) fail(l, at, "is outside any loop");
    l->code[at].owner = owner;
}

static void end_routine(Linker *l, uint32_t at) {
    if (l->depth) fail(l, l->open[l->depth].start, "is never closed");
    *l->routine_end = at;
}

static uint64_t label_key(const DxbcInst *inst) {
    const DxbcOperand *label = &inst->operands[inst->operand_count - 1];
    return (uint64_t)label->file << 32 | label->index[0];
}

static void start_routine(Linker *l, uint32_t at, Stage stage) {
    DxbcInst *inst = &l->code[at];
    end_routine(l, at);
    l->routine_end = &inst->next;
    if (inst->opcode != DXBC_LABEL) {
        if (stage != STAGE_HULL) fail(l, at, "is only for hull shaders");
        return;
    }
    if (int_map_get(&l->labels, label_key(inst))) fail(l, at, "repeats a number");
    int_map_set(&l->job->arena, &l->labels, label_key(inst), at + 1);
}

static void link_instruction(Linker *l, DxbcProgram *program, uint32_t at) {
    switch (l->code[at].opcode) {
    case DXBC_IF:
    case DXBC_LOOP:
    case DXBC_SWITCH: open_construct(l, at); break;
    case DXBC_ELSE: start_default(l, at, DXBC_IF); break;
    case DXBC_DEFAULT: start_default(l, at, DXBC_SWITCH); break;
    case DXBC_CASE: start_case(l, at); break;
    case DXBC_ENDIF: close_construct(l, at, DXBC_IF); break;
    case DXBC_ENDLOOP: close_construct(l, at, DXBC_LOOP); break;
    case DXBC_ENDSWITCH: close_construct(l, at, DXBC_SWITCH); break;
    case DXBC_BREAK:
    case DXBC_BREAKC: set_owner(l, at, l->open[l->depth].breakable); break;
    case DXBC_CONTINUE:
    case DXBC_CONTINUEC: set_owner(l, at, l->open[l->depth].loop); break;
    case DXBC_CALL:
    case DXBC_CALLC: program->has_calls = true; break;
    case DXBC_RET:
    case DXBC_RETC: break;
    default: start_routine(l, at, program->stage);
    }
}

static void link_calls(Linker *l, uint32_t count) {
    for (uint32_t at = 0; at < count; at++) {
        DxbcInst *inst = &l->code[at];
        if (inst->opcode != DXBC_CALL && inst->opcode != DXBC_CALLC) continue;
        uint32_t label = int_map_get(&l->labels, label_key(inst));
        if (!label) fail(l, at, "names a label that the program does not have");
        inst->owner = label - 1;
    }
}

void dxbc_link_flow(Job *job, DxbcProgram *program) {
    Linker l; /* `open` is large, and is filled as it is used */
    l.job = job;
    l.code = program->code.items;
    l.open[0] = (Construct){.loop = NOWHERE, .breakable = NOWHERE};
    l.depth = 0;
    l.routine_end = &program->main_end;
    l.labels = l.cases = (IntMap){0};
    for (uint32_t at = 0; at < program->code.count; at++)
        if (l.code[at].info->action == DO_FLOW) link_instruction(&l, program, at);
    end_routine(&l, program->code.count);
    if (program->has_calls) link_calls(&l, program->code.count);
}

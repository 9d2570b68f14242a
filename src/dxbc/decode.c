/* Tokens to instructions and operands. */
#include "dxbc/program.h"

enum { MAX_INDEX_DEPTH = 4 };
enum { INDEX_32, INDEX_64, INDEX_REGISTER, INDEX_32_AND_REGISTER, INDEX_64_AND_REGISTER };

typedef struct {
    Job *job;
    DxbcProgram *program;
    const uint32_t *tokens;
    uint32_t offset;  /* of the first token, in the input */
    uint32_t at, end; /* within the instruction being decoded */
    DxbcInst *inst;
} Decoder;

static Span token_span(const Decoder *d, uint32_t first, uint32_t count) {
    return (Span){d->offset + 4 * first, d->offset + 4 * (first + count)};
}

static bool is_extended(uint32_t token) { return token >> 31; }

static _Noreturn void fail_too_short(Job *job, const DxbcInst *inst) {
    job_fail(job, JOB_BAD_INPUT, inst->span, "'%s' is too short to hold its operands", inst->info->name);
}

uint32_t dxbc_word(Job *job, const DxbcInst *inst, uint32_t position) {
    if (position >= inst->word_count) fail_too_short(job, inst);
    return inst->words[position];
}

static uint32_t take(Decoder *d) {
    if (d->at == d->end) fail_too_short(d->job, d->inst);
    return d->tokens[d->at++];
}

static _Noreturn void fail_operand(const Decoder *d, const char *fault) {
    job_fail(d->job, JOB_BAD_INPUT, token_span(d, d->at - 1, 1), "an operand of '%s' %s", d->inst->info->name, fault);
}

static void decode_selection(const Decoder *d, DxbcOperand *operand, uint32_t token) {
    unsigned width = token & 3, mode = token >> 2 & 3, bits = token >> 4 & 0xFF;
    if (width == 3 || (width == 2 && mode == 3)) fail_operand(d, "selects its components in an unknown way");
    operand->selection = width == 0 ? SELECTS_NOTHING : width == 1 ? SELECTS_SCALAR : SELECTS_MASK + mode;
    unsigned swizzle = 0;
    operand->mask = 1;
    if (operand->selection == SELECTS_MASK) {
        operand->mask = bits & 15;
        swizzle = is_power_of_two(operand->mask) ? lowest_bit(operand->mask) * 0x55 : 0xE4;
    } else if (operand->selection == SELECTS_SWIZZLE) {
        operand->mask = 15;
        swizzle = bits;
    } else if (operand->selection == SELECTS_ONE) {
        operand->mask = (uint8_t)(1 << (bits & 3));
        swizzle = (bits & 3) * 0x55;
    }
    if (operand->file == REG_NULL) operand->mask = 0;
    if (dxbc_is_literal(operand)) swizzle = 0xE4;
    for (unsigned lane = 0; lane < 4; lane++) operand->swizzle[lane] = swizzle >> 2 * lane & 3;
}

static void decode_modifiers(Decoder *d, DxbcOperand *operand, uint32_t token) {
    while (is_extended(token)) {
        token = take(d);
        if ((token & 63) != 1) continue;
        if ((token >> 6 & 0xFF) > (MODIFIER_NEGATE | MODIFIER_ABSOLUTE)) fail_operand(d, "has an unknown modifier");
        operand->modifier = token >> 6 & 3;
        operand->precision = token >> 14 & 7;
        operand->non_uniform = token >> 17 & 1;
    }
}

/* A scalar is repeated, so that every lane can be read. */
static void decode_literal(Decoder *d, DxbcOperand *operand) {
    if (operand->selection == SELECTS_NOTHING) fail_operand(d, "is a literal without a value");
    unsigned words = operand->selection != SELECTS_SCALAR ? 4 : operand->file == REG_LITERAL_64 ? 2 : 1;
    for (unsigned i = 0; i < 4; i++) operand->index[i] = i < words ? take(d) : operand->index[i - words];
}

static void decode_operand(Decoder *d, DxbcOperand *operand, unsigned depth);

static void decode_index(Decoder *d, DxbcOperand *operand, unsigned position, unsigned form, unsigned depth) {
    if (form > INDEX_64_AND_REGISTER) fail_operand(d, "has an index of an unknown form");
    if ((form == INDEX_64 || form == INDEX_64_AND_REGISTER) && take(d)) fail_operand(d, "has an index past 32 bits");
    if (form != INDEX_REGISTER) operand->index[position] = take(d);
    if (form < INDEX_REGISTER) return;
    if (depth == MAX_INDEX_DEPTH) fail_operand(d, "has indices that nest too deeply");
    DxbcOperand *relative = NEW(&d->job->arena, DxbcOperand);
    decode_operand(d, relative, depth + 1);
    operand->relative[position] = relative;
}

static void count_temp(Decoder *d, DxbcOperand *operand) {
    if (operand->relative[0]) fail_operand(d, "indexes r#, which only x# allows");
    if (operand->index[0] >= DXBC_MAX_TEMPS) fail_operand(d, "is past r4095");
    d->program->temp_count = MAX(d->program->temp_count, operand->index[0] + 1);
    operand->serial = ++d->program->temp_operand_count;
}

static void decode_operand(Decoder *d, DxbcOperand *operand, unsigned depth) {
    uint32_t token = take(d);
    operand->file = token >> 12 & 0xFF;
    operand->index_count = token >> 20 & 3;
    if (operand->file >= REG_FILE_COUNT) fail_operand(d, "is an unknown kind of register");
    const RegisterFileInfo *file = &dxbc_register_files[operand->file];
    if (!(file->stages & STAGE_BIT(d->program->stage))) fail_operand(d, "is a register that this stage does not have");
    if (operand->index_count < file->least_indices || operand->index_count > file->most_indices)
        fail_operand(d, "has the wrong number of indices");
    decode_selection(d, operand, token);
    decode_modifiers(d, operand, token);
    if (dxbc_is_literal(operand)) decode_literal(d, operand);
    for (unsigned i = 0; i < operand->index_count; i++) decode_index(d, operand, i, token >> (22 + 3 * i) & 7, depth);
    if (operand->file == REG_TEMP) count_temp(d, operand);
}

static void decode_operands(Decoder *d, DxbcInst *inst) {
    const char *letters = inst->info->operands;
    while (letters[inst->operand_count]) inst->destination_count += letters[inst->operand_count++] <= 'Z';
    DxbcOperand *operands = NEW_ARRAY(&d->job->arena, DxbcOperand, inst->operand_count);
    for (unsigned i = 0; i < inst->operand_count; i++) decode_operand(d, &operands[i], 0);
    inst->operands = operands;
}

/* Those that can be long keep their length in the second token. */
static bool has_length_token(const DxbcInst *inst) {
    return inst->opcode == DXBC_CUSTOM_DATA || (inst->info->action == DO_CLASS_LINKAGE && is_extended(inst->token));
}

static void decode_opcode(Decoder *d, DxbcInst *inst, uint32_t program_end) {
    uint32_t first = d->at++, room = program_end - first;
    *inst = (DxbcInst){.token = d->tokens[first], .opcode = d->tokens[first] & 0x7FF, .span = token_span(d, first, 1)};
    if (inst->opcode >= DXBC_OPCODE_COUNT || dxbc_opcodes[inst->opcode].action == DO_RESERVED)
        job_fail(d->job, JOB_BAD_INPUT, inst->span, "unknown opcode %u", inst->opcode);
    inst->info = &dxbc_opcodes[inst->opcode];
    uint32_t length = inst->token >> 24 & 127;
    if (has_length_token(inst)) length = room > 1 ? d->tokens[d->at++] : 2;
    if (length > room)
        job_fail(d->job, JOB_BAD_INPUT, inst->span, "'%s' runs past the end of the program", inst->info->name);
    if (length < d->at - first) fail_too_short(d->job, inst);
    d->end = first + length;
    inst->span = token_span(d, first, length);
}

static void decode_instruction(Decoder *d, DxbcInst *inst, uint32_t program_end) {
    d->inst = inst;
    decode_opcode(d, inst, program_end);
    for (uint32_t token = has_length_token(inst) ? 0 : inst->token; is_extended(token);) {
        token = take(d);
        if ((token & 63) < COUNT(inst->extensions)) inst->extensions[token & 63] = token;
    }
    uint32_t first_word = d->at;
    if (inst->opcode == DXBC_FCALL) take(d); /* its one word comes before its operand */
    decode_operands(d, inst);
    if (inst->opcode != DXBC_FCALL) first_word = d->at;
    inst->words = d->tokens + first_word;
    inst->word_count = d->end - first_word;
    d->at = d->end;
    d->program->has_precise |= inst->destination_count && dxbc_precise_lanes(inst);
}

static void decode_version(Job *job, DxbcProgram *program, uint32_t token, Span span) {
    if (token >> 16 > STAGE_COMPUTE)
        job_fail(job, token >> 16 == 0xFFF0 ? JOB_UNSUPPORTED : JOB_BAD_INPUT, span,
                 "the program is not one of the six shader stages: its type is 0x%x", token >> 16);
    program->stage = token >> 16;
    program->model = token & 0xFF;
    if ((program->model & ~1u) != 0x40 && (program->model & ~1u) != 0x50)
        job_fail(job, JOB_BAD_INPUT, span, "DXBC has shader models 4.0 to 5.1, not %u.%u", program->model >> 4,
                 program->model & 15);
}

void dxbc_decode(Job *job, DxbcProgram *program, Bytes tokens, uint32_t offset) {
    Decoder d = {.job = job, .program = program, .offset = offset, .at = 2};
    if (tokens.size < 8) job_fail(job, JOB_BAD_INPUT, token_span(&d, 0, 1), "the program ends inside its header");
    decode_version(job, program, load_u32(tokens.data), token_span(&d, 0, 1));
    uint32_t count = load_u32(tokens.data + 4), available = (uint32_t)(tokens.size / 4);
    if (count < 2 || count > available)
        job_fail(job, JOB_BAD_INPUT, token_span(&d, 1, 1), "the program claims %u tokens, but has %u", count,
                 available);
    uint32_t *words = NEW_UNINITIALISED(&job->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) words[i] = load_u32(tokens.data + 4 * (size_t)i);
    d.tokens = words;
    VEC_RESERVE(&job->arena, &program->code, count / 5);
    while (d.at < count) {
        VEC_RESERVE(&job->arena, &program->code, 1u);
        decode_instruction(&d, &program->code.items[program->code.count++], count);
    }
    dxbc_link_flow(job, program);
}

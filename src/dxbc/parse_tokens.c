/* Bare tokens and a driver's signature arrays to a program. */
#include "dxbc/program.h"
#include "dxilc/dxbc.h"

enum { FIRST_FACTOR_NAME = 11, MAX_ELEMENTS = 4 * SIG_MAX_ROWS * SIG_MAX_STREAMS };

/* A token names each tessellation factor, where a signature has a kind and an index. */
static void name_factor(Job *job, DxbcElement *element) {
    static const uint8_t factors[][2] = {
        {SYSTEM_QUAD_EDGE, 0},     {SYSTEM_QUAD_EDGE, 1},       {SYSTEM_QUAD_EDGE, 2},     {SYSTEM_QUAD_EDGE, 3},
        {SYSTEM_QUAD_INSIDE, 0},   {SYSTEM_QUAD_INSIDE, 1},     {SYSTEM_TRIANGLE_EDGE, 0}, {SYSTEM_TRIANGLE_EDGE, 1},
        {SYSTEM_TRIANGLE_EDGE, 2}, {SYSTEM_TRIANGLE_INSIDE, 0}, {SYSTEM_LINE_DETAIL, 1},   {SYSTEM_LINE_DENSITY, 0},
    };
    uint32_t factor = element->system_value - FIRST_FACTOR_NAME;
    if (factor >= COUNT(factors))
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "a signature has the unknown system value %u", element->system_value);
    element->system_value = factors[factor][0];
    element->index = factors[factor][1];
}

/* Clip and cull distances are numbered in order, within each stream. */
static uint32_t count_alike(const DxbcElement *first, const DxbcElement *element) {
    uint32_t count = 0;
    for (; first < element; first++)
        count += first->system_value == element->system_value && first->stream == element->stream;
    return count;
}

static DxbcSignature convert_signature(Job *job, dxilc_dxbc_signature given) {
    if (given.count > MAX_ELEMENTS || (given.count && !given.elements))
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "a signature is NULL, or has more elements than there are registers");
    DxbcSignature signature = {NEW_ARRAY(&job->arena, DxbcElement, given.count), (uint32_t)given.count, true};
    for (uint32_t i = 0; i < signature.count; i++) {
        const dxilc_dxbc_element *from = &given.elements[i];
        DxbcElement *to = &signature.items[i];
        *to = (DxbcElement){STR("REG"),
                            .system_value = from->system_value,
                            .type = from->component_type,
                            .register_index = from->register_index,
                            .stream = from->stream,
                            .precision = from->min_precision,
                            .mask = from->mask & 15};
        if (!to->system_value)
            to->index = 4 * to->register_index + lowest_bit(to->mask);
        else if (to->system_value >= FIRST_FACTOR_NAME)
            name_factor(job, to);
        else
            to->index = count_alike(signature.items, to);
    }
    return signature;
}

const DxbcProgram *dxbc_parse_tokens(Job *job, const dxilc_dxbc_tokens *tokens) {
    DxbcProgram *program = NEW(&job->arena, DxbcProgram);
    Bytes code = {(const uint8_t *)tokens->tokens, 4 * tokens->token_count};
    dxbc_refuse_direct3d_9(job, code);
    dxbc_decode(job, program, code, 0);
    program->signatures[SIG_INPUT] = convert_signature(job, tokens->inputs);
    program->signatures[SIG_OUTPUT] = convert_signature(job, tokens->outputs);
    program->signatures[SIG_PATCH] = convert_signature(job, tokens->patch_constants);
    return program;
}

/* Which outputs depend on which inputs, and on the view id. With view instancing the runtime copies, for each view, the
 * outputs that depend on it, so naming too many is safe and naming too few is not.
 *
 * Each value gets the set of sources that reach it. A block's set is that of the branches which decide whether it runs,
 * and flows into its stores and the phis that it leads to. A variable's set is that of all stores to it. */
#include "ir/cfg.h"
#include "shader/finish.h"

enum { MAX_SCALARS = 4 * SIG_MAX_ROWS, PATCH_TABLE = SIG_MAX_STREAMS, MAX_SWEEPS = 12 };

/* Where a signature's scalars are among the sources, or among the sets of outputs. */
typedef struct {
    uint32_t first, count;
} Range;

typedef struct {
    const Module *m;
    const Entry *entry;
    Range inputs, patch_inputs;
    uint32_t view_id;               /* the last source */
    Range outputs[PATCH_TABLE + 1]; /* of each stream, then patch constants or primitives */
    uint32_t words;                 /* of a set */
    uint64_t *value_sets, *output_sets, *block_sets, *scratch;
    bool changed;
} Flow;

static uint64_t *set_at(const Flow *flow, uint64_t *sets, uint32_t index) { return sets + (size_t)index * flow->words; }
static uint64_t *set_of(const Flow *flow, Value v) { return set_at(flow, flow->value_sets, v); }

static void join(Flow *flow, uint64_t *into, const uint64_t *from) {
    for (uint32_t i = 0; i < flow->words; i++) {
        flow->changed |= (from[i] & ~into[i]) != 0;
        into[i] |= from[i];
    }
}

static void add_source(uint64_t *set, uint32_t source) { set[source / 64] |= (uint64_t)1 << source % 64; }
static bool has_source(const uint64_t *set, uint32_t source) { return set[source / 64] >> source % 64 & 1; }

static uint32_t scalar_count(const Signature *signature, unsigned stream) {
    uint32_t count = 0;
    VEC_EACH (const SigElement, element, signature)
        if (sig_is_placed(element) && element->stream == stream)
            count = MAX(count, 4 * (element->start_row + element->rows - 1) + element->start_col + element->cols);
    return MIN(count, MAX_SCALARS);
}

/* The scalars that an access may touch are `first`, and every fourth after it. */
typedef struct {
    uint32_t first, rows, stream;
} Scalars;

static Scalars accessed_scalars(const Flow *flow, const Inst *call, SigKind kind) {
    const Module *m = flow->m;
    const Signature *signature = &flow->entry->signatures[kind];
    if (!ir_is_const(m, call->arg[1]) || ir_bits(m, call->arg[1]) >= signature->count) return (Scalars){0};
    const SigElement *element = &signature->items[ir_bits(m, call->arg[1])];
    if (!sig_is_placed(element) || !ir_is_const(m, call->arg[3])) return (Scalars){0};
    uint32_t first =
        4 * (uint32_t)element->start_row + (uint32_t)element->start_col + (uint32_t)ir_bits(m, call->arg[3]);
    uint32_t stream = element->stream % SIG_MAX_STREAMS;
    if (!ir_is_const(m, call->arg[2])) return (Scalars){first, MIN(element->rows, SIG_MAX_ROWS), stream};
    return (Scalars){first + 4 * (uint32_t)ir_bits(m, call->arg[2]), 1, stream};
}

static void flow_through_signature(Flow *flow, const Inst *call, SignatureAccess access, uint64_t *set) {
    Scalars scalars = accessed_scalars(flow, call, access.kind);
    bool is_source = access.kind == SIG_INPUT || (access.kind == SIG_PATCH && flow->entry->stage == STAGE_DOMAIN);
    Range range = flow->outputs[access.kind == SIG_PATCH ? PATCH_TABLE : scalars.stream];
    if (is_source) range = access.kind == SIG_INPUT ? flow->inputs : flow->patch_inputs;
    for (uint32_t row = 0, at = scalars.first; row < scalars.rows && at < range.count; row++, at += 4) {
        if (is_source)
            add_source(set, range.first + at);
        else if (access.writes)
            join(flow, set_at(flow, flow->output_sets, range.first + at), set);
        else
            join(flow, set, set_at(flow, flow->output_sets, range.first + at));
    }
}

static void flow_through(Flow *flow, Value v, const uint64_t *control) {
    const Module *m = flow->m;
    const Inst *inst = ir_inst(m, v);
    uint64_t *set = set_of(flow, v);
    for (uint32_t i = 0; i < inst->count; i++) join(flow, set, set_of(flow, inst->arg[i]));
    switch (inst->op) {
    case OP_PHI:
        for (uint32_t i = 0; i < inst->count; i++)
            join(flow, set, set_at(flow, flow->block_sets, ir_block(m, inst_blocks(inst)[i])->index));
        break;
    case OP_LOAD: join(flow, set, set_of(flow, ir_pointer_root(m, inst->arg[0]))); break;
    case OP_STORE:
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
        join(flow, set, control);
        join(flow, set, set_of(flow, ir_pointer_root(m, inst->arg[0])));
        join(flow, set_of(flow, ir_pointer_root(m, inst->arg[0])), set);
        break;
    case OP_DX: {
        SignatureAccess access = signature_access(inst, flow->entry->stage);
        if (access.writes) join(flow, set, control);
        if (access.kind != SIG_KIND_COUNT) flow_through_signature(flow, inst, access, set);
        if (inst->sub == DX_ViewID) add_source(set, flow->view_id);
        break;
    }
    default: break;
    }
}

/* A branch decides about the blocks from each target up to, and without, the branch's nearest post-dominator. */
static void flow_into_decided_blocks(Flow *flow, const Cfg *reversed, uint32_t branch, const Inst *terminator) {
    const Module *m = flow->m;
    memcpy(flow->scratch, set_at(flow, flow->block_sets, branch), flow->words * sizeof *flow->scratch);
    uint64_t any = 0;
    for (uint32_t i = 0; i < flow->words; i++) any |= flow->scratch[i] |= set_of(flow, terminator->arg[0])[i];
    uint32_t end = reversed->nodes[branch].dominator;
    for (uint32_t i = 0; any && i < inst_block_count(terminator); i++)
        for (uint32_t at = ir_block(m, inst_blocks(terminator)[i])->index; at != end && at != NO_NODE;
             at = reversed->nodes[at].dominator)
            join(flow, set_at(flow, flow->block_sets, at), flow->scratch);
}

/* Returns whether the function has a backward branch. */
static bool sweep(Flow *flow, const Function *function, const Cfg *reversed) {
    const Module *m = flow->m;
    bool loops = false;
    for (uint32_t index = 0; index < function->blocks.count; index++) {
        BlockId block = function->blocks.items[index];
        IR_EACH_INST (m, v, block) flow_through(flow, v, set_at(flow, flow->block_sets, index));
        const Inst *terminator = ir_terminator(m, block);
        if (reversed->nodes && inst_block_count(terminator) > 1)
            flow_into_decided_blocks(flow, reversed, index, terminator);
        for (uint32_t i = 0; i < inst_block_count(terminator); i++)
            loops |= ir_block(m, inst_blocks(terminator)[i])->index <= index;
    }
    return loops;
}

static void flow_through_function(Flow *flow, const Function *function) {
    const Module *m = flow->m;
    Cfg reversed = {0};
    if (function->blocks.count > 1) {
        Cfg cfg = cfg_build(m, function);
        reversed = cfg_reversed(m->arena, &cfg);
    }
    flow->block_sets = NEW_ARRAY(m->arena, uint64_t, (size_t)(function->blocks.count + 1) * flow->words);
    for (int sweeps = 0; sweeps < MAX_SWEEPS; sweeps++) {
        flow->changed = false;
        if (!sweep(flow, function, &reversed) || !flow->changed) return;
    }
    /* A long chain through loops could take a sweep for each link. */
    Range last = flow->outputs[PATCH_TABLE];
    memset(flow->output_sets, 0xFF, (size_t)(last.first + last.count) * flow->words * sizeof *flow->output_sets);
}

/* Appends a mask over `outputs` for each of `sources`. */
static void append_masks(const Flow *flow, U32Vec *state, Range sources, Range outputs) {
    uint32_t mask_words = (outputs.count + 31) / 32, size = sources.count * mask_words;
    if (!size) return;
    VEC_RESERVE(flow->m->arena, state, size);
    uint32_t *masks = memset(state->items + state->count, 0, size * sizeof *masks);
    state->count += size;
    for (uint32_t output = 0; output < outputs.count; output++) {
        const uint64_t *set = set_at(flow, flow->output_sets, outputs.first + output);
        for (uint32_t source = 0; source < sources.count; source++)
            if (has_source(set, sources.first + source)) masks[source * mask_words + output / 32] |= 1u << output % 32;
    }
}

static void append_outputs(const Flow *flow, U32Vec *state, Range outputs, bool uses_view_id) {
    VEC_PUSH(flow->m->arena, state, outputs.count);
    if (uses_view_id) append_masks(flow, state, (Range){flow->view_id, 1}, outputs);
    append_masks(flow, state, flow->inputs, outputs);
}

static Flow start_flow(const Module *m, const Entry *entry) {
    Flow flow = {.m = m, .entry = entry, .inputs = {0, scalar_count(&entry->signatures[SIG_INPUT], 0)}};
    uint32_t patch_scalars = scalar_count(&entry->signatures[SIG_PATCH], 0), outputs = 0;
    flow.patch_inputs = (Range){flow.inputs.count, entry->stage == STAGE_DOMAIN ? patch_scalars : 0};
    flow.view_id = flow.inputs.count + flow.patch_inputs.count;
    flow.words = flow.view_id / 64 + 1;
    for (unsigned stream = 0; stream < SIG_MAX_STREAMS; stream++) {
        flow.outputs[stream] = (Range){outputs, scalar_count(&entry->signatures[SIG_OUTPUT], stream)};
        outputs += flow.outputs[stream].count;
    }
    flow.outputs[PATCH_TABLE] = (Range){outputs, entry->stage == STAGE_DOMAIN ? 0 : patch_scalars};
    flow.output_sets = NEW_ARRAY(m->arena, uint64_t, (size_t)(outputs + patch_scalars) * flow.words);
    flow.value_sets = NEW_ARRAY(m->arena, uint64_t, (size_t)m->values.count * flow.words);
    flow.scratch = NEW_UNINITIALISED(m->arena, uint64_t, flow.words);
    return flow;
}

static U32Vec all_outputs_on_all_inputs(Arena *arena, const Entry *entry) {
    uint32_t inputs = scalar_count(&entry->signatures[SIG_INPUT], 0);
    uint32_t outputs = scalar_count(&entry->signatures[SIG_OUTPUT], 0);
    uint32_t size = 2 + inputs * ((outputs + 31) / 32);
    U32Vec state = {NEW_UNINITIALISED(arena, uint32_t, size), 0, size};
    state.items[state.count++] = inputs;
    state.items[state.count++] = outputs;
    for (uint32_t input = 0; input < inputs; input++)
        for (uint32_t first = 0; first < outputs; first += 32)
            state.items[state.count++] = (uint32_t)low_bits(MIN(outputs - first, 32));
    return state;
}

U32Vec derive_dependence(const Shader *shader) {
    const Entry *entry = shader->entries.items[0];
    bool uses_view_id = shader->flags & SHADER_VIEW_ID;
    /* The runtime follows the view id through the stages in the middle only, so the two ends are spared the search. */
    if (!uses_view_id && (entry->stage == STAGE_VERTEX || entry->stage == STAGE_PIXEL))
        return all_outputs_on_all_inputs(shader->m->arena, entry);
    Flow flow = start_flow(shader->m, entry);
    if (entry->function && (flow.view_id || uses_view_id)) flow_through_function(&flow, entry->function);
    for (uint32_t i = 0; !entry->function && i < MIN(flow.inputs.count, flow.outputs[0].count); i++)
        add_source(set_at(&flow, flow.output_sets, i), i); /* control points pass through */
    if (entry->tessellation.patch_function) flow_through_function(&flow, entry->tessellation.patch_function);

    U32Vec state = {0};
    VEC_PUSH(shader->m->arena, &state, flow.inputs.count);
    for (unsigned stream = 0; stream < (entry->stage == STAGE_GEOMETRY ? SIG_MAX_STREAMS : 1); stream++)
        append_outputs(&flow, &state, flow.outputs[stream], uses_view_id);
    if (entry->stage == STAGE_HULL || entry->stage == STAGE_MESH)
        append_outputs(&flow, &state, flow.outputs[PATCH_TABLE], uses_view_id);
    if (entry->stage == STAGE_DOMAIN) {
        VEC_PUSH(shader->m->arena, &state, flow.patch_inputs.count);
        append_masks(&flow, &state, flow.patch_inputs, flow.outputs[0]);
    }
    return state;
}

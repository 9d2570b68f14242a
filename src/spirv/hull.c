/* Tessellation control shaders. In SPIR-V, one function runs for each control point, and barriers let the invocations
 * share their outputs. DXIL has a function for one control point, another for the patch constants, and no barriers.
 *
 * Barriers cut an invocation into segments. To find the shared outputs at the end of segment N, round N rehearses every
 * invocation from its start to that end: earlier segments see what earlier rounds found, and only segment N's writes
 * are kept. The patch function rehearses every round.
 *
 * Most shaders write only their own control point, and do not make it depend on the others'. Then only the patch
 * constants are shared, and the control point function rehearses nothing. Otherwise Lessons.hull_shares_outputs is set,
 * every output is shared, and both functions rehearse. */
#include "lower/memory.h"
#include "lower/scalar.h"
#include "spirv/stages.h"

enum { MAX_BARRIERS = 15, MOST_UNROLLED_WORDS = 1 << 16 };

typedef struct Hull {
    Value invocation;
    uint32_t segment, round;
    uint32_t last_writing_segment; /* that writes a control point */
    bool in_patch_function, shares_outputs;
} Hull;

typedef struct HullOutput {
    Place found[MAX_BARRIERS + 1]; /* by round */
    Place seen[MAX_BARRIERS + 1];  /* by segment, in the current invocation */
} HullOutput;

static bool is_shared(const Translator *t, const StageVariable *variable) {
    return variable->patch || t->hull->shares_outputs;
}

static void share_outputs(Translator *t) { t->lessons->again = t->lessons->hull_shares_outputs = true; }

/* An output that is not shared is kept for the current invocation alone, without its first index. */
static Place follow(Translator *t, const StageVariable *variable, const Place *custom) {
    bool shared = is_shared(t, variable);
    Place place = shared ? variable->hull->seen[t->hull->segment] : variable->memory;
    for (uint32_t i = !shared; i < custom->depth; i++) {
        if (place.type->kind == DATA_STRUCT)
            place_part(t->l, &place, (uint32_t)ir_bits(t->m, custom->path[i]));
        else
            place_element(t->l, &place, custom->path[i]);
    }
    return place;
}

static bool is_own(const Translator *t, const Place *place) {
    Value own = t->hull->invocation, index = place->path[0];
    const Inst *clamp = ir_inst(t->m, index);
    return index == own || (dx_is(clamp, DX_UMin) && clamp->arg[1] == own);
}

static Value load_output(Lower *l, const Place *place) {
    StageVariable *variable = place->root->user;
    Translator *t = variable->t;
    const Hull *hull = t->hull;
    bool is_known =
        hull->shares_outputs || (variable->patch ? hull->in_patch_function || !hull->segment : is_own(t, place));
    if (is_known) {
        Place kept = follow(t, variable, place);
        return place_load_scalar(l, &kept);
    }
    if (hull->in_patch_function && hull->segment > hull->last_writing_segment)
        return spirv_read_varying(t, variable, place, l->entry->tessellation.output_control_points);
    return spirv_stand_in(t, STAND_IN_SHARED_OUTPUT, place->type->scalar);
}

static void store_output(Lower *l, const Place *place, Value scalar) {
    StageVariable *variable = place->root->user;
    Translator *t = variable->t;
    if (!is_shared(t, variable) && !is_own(t, place)) share_outputs(t);
    if (!variable->patch) t->hull->last_writing_segment = MAX(t->hull->last_writing_segment, t->hull->segment);
    Place kept = follow(t, variable, place);
    place_store(l, &kept, (Val){place->type, &scalar, NULL});
}

Place spirv_hull_output(Translator *t, StageVariable *variable) {
    static const RootAccess access = {.load = load_output, .store = store_output};
    variable->hull = NEW(t->arena, HullOutput);
    return place_custom(t->l, variable->whole, &access, variable);
}

Value spirv_hull_invocation(Translator *t) { return t->hull->invocation; }

void spirv_hull_barrier(Translator *t) {
    Hull *hull = t->hull;
    if (t->open_loops) spirv_unsupported(t, "a barrier inside a loop of a tessellation control shader");
    if (hull->segment == MAX_BARRIERS)
        spirv_unsupported(t, "a tessellation control shader of more than %d barriers", MAX_BARRIERS);
    if (hull->segment == t->lessons->hull_barriers) {
        t->lessons->hull_barriers++;
        t->lessons->again |= hull->shares_outputs || hull->in_patch_function;
    }
    hull->segment++;
    t->stopping = t->rehearsing && hull->segment > hull->round;
}

bool spirv_may_write(Translator *t, const Binding *binding) {
    if (t->hull) spirv_learn(t->lessons, t->arena, &t->lessons->hull_writes, spirv_binding_key(binding));
    return !t->rehearsing;
}

bool spirv_reads_stale(const Translator *t, const Binding *binding) {
    return t->rehearsing && int_map_get(&t->lessons->hull_writes, spirv_binding_key(binding));
}

/* A new variable with a shared output as it is after some rounds. */
static Place new_copy(Translator *t, const StageVariable *variable, uint32_t rounds) {
    Place copy = place_variable(t->l, variable->whole);
    if (rounds)
        place_copy(t->l, &copy, &variable->hull->found[rounds - 1]);
    else
        place_store(t->l, &copy, variable->initial.type ? variable->initial : val_zero(t->l, variable->whole));
    return copy;
}

/* `rounds` have been rehearsed before the current one. */
static void prepare_output(Translator *t, StageVariable *variable, uint32_t rounds) {
    HullOutput *output = variable->hull;
    spirv_spend_many(t, MAX_BARRIERS);
    if (!is_shared(t, variable)) {
        variable->memory = place_variable(t->l, variable->type);
        Val initial = variable->initial.type ? val_element(t->l, variable->initial, t->hull->invocation)
                                             : val_zero(t->l, variable->type);
        place_store(t->l, &variable->memory, initial);
        return;
    }
    for (uint32_t segment = 0; segment <= MAX_BARRIERS; segment++) {
        if (t->rehearsing && segment == rounds)
            output->seen[segment] = output->found[segment];
        else if (segment && segment >= rounds)
            output->seen[segment] = output->seen[segment - 1];
        else
            output->seen[segment] = new_copy(t, variable, segment);
    }
}

static void run_invocation(Translator *t, Value invocation, uint32_t rounds) {
    t->hull->invocation = invocation;
    t->hull->segment = 0;
    t->hull->round = rounds;
    VEC_EACH (StageVariable *, variable, &t->outputs) prepare_output(t, *variable, rounds);
    spirv_invoke(t);
}

/* Unrolled, each invocation's index is a constant, and most of the work folds away. */
static void rehearse_round(Translator *t, uint32_t round) {
    uint32_t count = t->l->entry->tessellation.output_control_points;
    VEC_EACH (StageVariable *, variable, &t->outputs)
        if (is_shared(t, *variable)) (*variable)->hull->found[round] = new_copy(t, *variable, round);
    if ((uint64_t)count * t->module->word_count <= MOST_UNROLLED_WORDS) {
        for (uint32_t i = 0; i < count; i++) run_invocation(t, ir_i32(t->m, i), round);
        return;
    }
    Value first = ir_i32(t->m, 0), end = ir_i32(t->m, count);
    CountedLoop loop = lower_begin_loop(t->l, first, end, ir_i32(t->m, 1));
    run_invocation(t, loop.index, round);
    lower_end_loop(t->l, &loop);
}

/* Returns the number of rounds. */
static uint32_t rehearse(Translator *t) {
    uint32_t rounds = t->lessons->hull_barriers + 1;
    t->rehearsing = true;
    for (uint32_t round = 0; round < rounds; round++) rehearse_round(t, round);
    t->rehearsing = false;
    return rounds;
}

void spirv_lower_control_points(Translator *t, SpirvLinks links) {
    spirv_settle_tessellator(t, links);
    t->hull = NEW(t->arena, Hull);
    t->hull->shares_outputs = t->lessons->hull_shares_outputs;
    spirv_add_outputs(t);
    uint32_t rounds = t->hull->shares_outputs ? rehearse(t) : 0;
    Value invocation = ir_dx0(t->b, DX_OutputControlPointID, TY_I32);
    ir_assume_range(t->b, invocation, 0, t->l->entry->tessellation.output_control_points - 1);
    run_invocation(t, invocation, rounds);
    VEC_EACH (StageVariable *, variable, &t->outputs) {
        if ((*variable)->patch) continue;
        Place point = rounds ? (*variable)->hull->found[rounds - 1] : (*variable)->memory;
        if (rounds) place_element(t->l, &point, invocation);
        spirv_write_variable(t, *variable, point, SIG_OUTPUT, 0, 0);
    }
}

void spirv_lower_patch_constants(Translator *t, const Translator *control_points) {
    t->input_vertices = control_points->input_vertices;
    t->hull = COPY_ARRAY(t->arena, Hull, control_points->hull, 1);
    t->hull->in_patch_function = true;
    spirv_add_outputs(t);
    uint32_t rounds = rehearse(t);
    VEC_EACH (StageVariable *, variable, &t->outputs)
        if ((*variable)->patch)
            spirv_write_variable(t, *variable, (*variable)->hull->found[rounds - 1], SIG_PATCH, 0, 0);
}

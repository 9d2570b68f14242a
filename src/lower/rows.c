/* Direct3D 12 links stages by row as well as by name, so by default each location and built-in has a row of its own:
 *
 *     0 position    1 + N location N    28 shading rate    29 layer, viewport, primitive    30, 31 clip and cull
 *
 * Among patch constants the tessellation factors take rows 0 to 5, and locations follow. */
#include "lower/rows.h"

#include "container/container.h"
#include "shader/parts.h"

enum { ROW_SHADING_RATE = 28, ROW_INDICES, ROW_DISTANCES, ROW_INSIDE_FACTORS = 4, FACTOR_ROWS = 6 };

typedef struct {
    int32_t row; /* SIG_UNPLACED for anywhere */
    int8_t column;
} Spot;

const SigElement *next_stage_input(Lower *l, const SigElement *output) {
    if (!l->next_inputs) {
        Container next = container_read(l->job, (Bytes){l->options->next_stage.data, l->options->next_stage.size});
        const Part *part = container_find(&next, PART_ISG1);
        if (!part) job_fail(l->job, JOB_BAD_OPTIONS, NO_SPAN, "the next stage is not DXIL with an input signature");
        Signature inputs = read_signature_part(l->job, part->data);
        l->next_inputs = COPY_ARRAY(l->arena, Signature, &inputs, 1);
    }
    VEC_EACH (const SigElement, input, l->next_inputs)
        if (input->index == output->index && str_equal_ignoring_case(input->name, output->name)) return input;
    return NULL;
}

static Spot own_spot(const SigElement *element, SigKind kind) {
    switch (element->semantic) {
    case SEM_ARBITRARY:
        return (Spot){(int32_t)MIN(element->index, SIG_MAX_ROWS) + (kind == SIG_PATCH ? FACTOR_ROWS : 1), 0};
    case SEM_POSITION: return (Spot){0, 0};
    case SEM_SHADING_RATE: return (Spot){ROW_SHADING_RATE, 0};
    case SEM_RENDER_TARGET_ARRAY_INDEX: return (Spot){ROW_INDICES, 0};
    case SEM_VIEWPORT_ARRAY_INDEX: return (Spot){ROW_INDICES, 1};
    case SEM_PRIMITIVE_ID: return (Spot){ROW_INDICES, 2};
    case SEM_CLIP_DISTANCE: return (Spot){ROW_DISTANCES + (int32_t)element->index, 0};
    case SEM_CULL_DISTANCE: return (Spot){ROW_DISTANCES + (int32_t)element->index, (int8_t)(4 - element->cols)};
    case SEM_TESS_FACTOR: return (Spot){0, 3};
    case SEM_INSIDE_TESS_FACTOR: return (Spot){ROW_INSIDE_FACTORS, 3};
    default: return (Spot){SIG_UNPLACED, 0}; /* no stage writes it */
    }
}

static bool follows_next_stage(const Lower *l, SigKind kind) {
    return kind == SIG_OUTPUT && l->options->next_stage.size;
}

static Spot wanted_spot(Lower *l, const SigElement *element, SigKind kind) {
    if (!follows_next_stage(l, kind) || element->stream) return own_spot(element, kind);
    const SigElement *input = next_stage_input(l, element);
    return input ? (Spot){input->start_row, input->start_col} : (Spot){SIG_UNPLACED, 0};
}

static bool take(SigGrid *grid, SigElement *element, Spot spot) {
    SigElement trial = *element;
    trial.start_row = spot.row;
    trial.start_col = spot.column;
    if (sig_claim(grid, &trial)) return false;
    *element = trial;
    return true;
}

static _Noreturn void fail_to_fit(Lower *l, const SigElement *element) {
    job_fail(l->job, JOB_UNSUPPORTED, l->entry->span,
             "%.*s%u does not fit in the %d rows that Direct3D 12 gives a stage", STR_ARG(element->name),
             element->index, SIG_MAX_ROWS);
}

/* Tries the rows that hold distances already. Fails the job if they are full and no other row is allowed. */
static bool join_distances(Lower *l, SigGrid *grid, SigElement *element, SigKind kind) {
    uint32_t rows = 0;
    VEC_EACH (const SigElement, other, &l->entry->signatures[kind]) {
        if (!semantic_is_distance(other->semantic) || other->stream != element->stream || !sig_is_placed(other))
            continue;
        rows |= 1u << other->start_row;
        for (int8_t column = 0; column < 4; column++)
            if (take(grid, element, (Spot){other->start_row, column})) return true;
    }
    if (count_ones(rows) >= SIG_DISTANCE_ROWS)
        job_fail(l->job, JOB_UNSUPPORTED, l->entry->span, "%.*s%u does not fit in the two rows that distances may take",
                 STR_ARG(element->name), element->index);
    return false;
}

static void take_any_spot(Lower *l, SigGrid *grid, SigElement *element, SigKind kind) {
    bool displaced = wanted_spot(l, element, kind).row != SIG_UNPLACED;
    if (displaced && follows_next_stage(l, kind))
        job_fail(l->job, JOB_BAD_OPTIONS, l->entry->span, "%.*s%u does not fit where the next stage reads it",
                 STR_ARG(element->name), element->index);
    if (displaced) {
        diag_warning(l->job, l->entry->span,
                     "%.*s%u has no row of its own, so this stage may not link with one compiled apart",
                     STR_ARG(element->name), element->index);
        diag_help(l->job, "use a lower location, or compile the stages together");
    }
    if (semantic_is_distance(element->semantic) && join_distances(l, grid, element, kind)) return;
    for (int8_t column = 0; column < 4; column++)
        for (int32_t i = 0; i < SIG_MAX_ROWS; i++)
            if (take(grid, element, (Spot){displaced ? SIG_MAX_ROWS - 1 - i : i, column})) return;
    fail_to_fit(l, element);
}

static bool awaits_place(const Signature *signature, const SigElement *element, unsigned stream) {
    return element->stream == stream && !sig_is_placed(element) &&
           sig_needs_place(sig_interpretation(element->semantic, signature->point, MODEL_LAST));
}

/* System values choose first, then locations, then distances while their rows have room, then whatever is left. */
static void place_stream(Lower *l, SigKind kind, unsigned stream) {
    Signature *signature = &l->entry->signatures[kind];
    SigGrid grid = {.point = signature->point, .native_16bit = ir_has_native_16_bit_layout(l->m)};
    for (int locations = 0; locations < 2; locations++)
        VEC_EACH (SigElement, element, signature)
            if ((element->semantic == SEM_ARBITRARY) == locations && awaits_place(signature, element, stream))
                take(&grid, element, wanted_spot(l, element, kind));
    for (int distances = 1; distances >= 0; distances--)
        VEC_EACH (SigElement, element, signature)
            if (semantic_is_distance(element->semantic) == distances && awaits_place(signature, element, stream))
                take_any_spot(l, &grid, element, kind);
}

/* Nothing links with vertex inputs or render targets by row, and a mesh shader links by name. */
static bool is_packed(const Lower *l, SigKind kind) {
    SigPoint point = l->entry->signatures[kind].point;
    if (point == POINT_VS_IN || point == POINT_PS_OUT || l->entry->stage == STAGE_MESH) return true;
    return l->options->packing != DXILC_PACK_BY_LOCATION && kind != SIG_PATCH && !follows_next_stage(l, kind);
}

static void count_distances(Lower *l, const Signature *signature) {
    unsigned counts[SIG_MAX_STREAMS] = {0};
    VEC_EACH (const SigElement, element, signature) {
        if (semantic_is_distance(element->semantic)) counts[element->stream] += element->cols;
        if (counts[element->stream] > SIG_MAX_DISTANCES)
            job_fail(l->job, JOB_UNSUPPORTED, l->entry->span, "Direct3D 12 has %d clip and cull distances in all",
                     SIG_MAX_DISTANCES);
    }
}

static void place_signature(Lower *l, SigKind kind) {
    Signature *signature = &l->entry->signatures[kind];
    count_distances(l, signature);
    if (is_packed(l, kind)) {
        PackStrategy strategy = l->options->packing == DXILC_PACK_OPTIMIZED ? PACK_OPTIMISED : PACK_PREFIX_STABLE;
        const SigElement *left = sig_pack(l->arena, signature, strategy, ir_has_native_16_bit_layout(l->m));
        if (left) fail_to_fit(l, left);
        return;
    }
    unsigned streams = 0;
    VEC_EACH (const SigElement, element, signature) streams |= 1u << element->stream;
    for (unsigned stream = 0; streams >> stream; stream++) place_stream(l, kind, stream);
}

void place_rows(Lower *l) {
    for (SigKind kind = SIG_INPUT; kind < SIG_KIND_COUNT; kind++) {
        if (l->entry->signatures[kind].count) place_signature(l, kind);
    }
}

/* How the elements of a signature fit together, and whether the shader writes those that it must. */
#include "shader/parts.h"
#include "validate/elements.h"

/* Well above what fits, which is every column of every row and the few elements that take none. */
enum { MAX_ELEMENT_ROWS = 2 * 4 * SIG_MAX_ROWS };

/* The elements of one stream that have been checked. */
typedef struct {
    SigGrid grid;
    Element *elements;
    uint32_t count, rows;
    uint64_t system_values; /* a bit for each Semantic */
    uint64_t clip_rows;
    uint32_t clip_components;
    unsigned barycentric_modes;
    bool has_depth;
} Stream;

static uint32_t checked_rows(const SigElement *element) { return MIN(element->rows, SIG_MAX_ROWS); }

static bool share_an_index(const SigElement *a, const SigElement *b) {
    for (uint32_t i = 0; i < checked_rows(a); i++)
        for (uint32_t j = 0; j < (a == b ? i : checked_rows(b)); j++)
            if (sig_row_index(a, i) == sig_row_index(b, j)) return true;
    return false;
}

/* The element is the stream's last, and is compared with itself too. */
static bool repeats_semantic(const Stream *stream, const Element *element) {
    for (uint32_t i = 0; i < stream->count; i++) {
        const Element *other = &stream->elements[i];
        if (other->name.size == element->name.size && share_an_index(other->declared, element->declared) &&
            str_equal_ignoring_case(other->name, element->name))
            return true;
    }
    return false;
}

static void count_distances(Validator *v, Stream *stream, const SigElement *element) {
    for (uint32_t row = 0; row < checked_rows(element); row++)
        stream->clip_rows |= (uint64_t)1 << (((uint32_t)element->start_row + row) & 63);
    stream->clip_components += element->cols;
    if (count_ones(stream->clip_rows) > SIG_DISTANCE_ROWS)
        REPORT(v, "Meta.ClipCullMaxRows", "clip and cull distances take more than %d rows", SIG_DISTANCE_ROWS);
    if (stream->clip_components > SIG_MAX_DISTANCES)
        REPORT(v, "Meta.ClipCullMaxComponents", "there are more than %d clip and cull distances", SIG_MAX_DISTANCES);
}

static bool lacks_perspective(unsigned mode) {
    return mode == INTERP_NOPERSPECTIVE || mode == INTERP_NOPERSPECTIVE_CENTROID || mode == INTERP_NOPERSPECTIVE_SAMPLE;
}

static bool is_depth(Semantic semantic) { return semantic >= SEM_DEPTH && semantic <= SEM_DEPTH_GREATER_EQUAL; }

static void count_system_value(Validator *v, Stream *stream, const Element *element) {
    Semantic semantic = element->semantic;
    if (semantic_is_distance(semantic)) {
        count_distances(v, stream, element->declared);
    } else if (is_depth(semantic)) {
        if (stream->has_depth) REPORT(v, "Sm.PSMultipleDepthSemantic", "a shader has at most one depth output");
        stream->has_depth = true;
    } else if (semantic == SEM_BARYCENTRICS) {
        unsigned mode = 1u << lacks_perspective(element->declared->interpolation);
        if (stream->barycentric_modes & mode)
            REPORT(v, "Meta.BarycentricsTwoPerspectives", "barycentrics come once with perspective, and once without");
        stream->barycentric_modes |= mode;
    } else if (stream->system_values >> semantic & 1) {
        REPORT(v, "Meta.DuplicateSysValue", "%s appears twice", element->name.data);
    }
    stream->system_values |= (uint64_t)1 << semantic;
}

static void claim_place(Validator *v, SigGrid *grid, const SigElement *element) {
    switch (sig_claim(grid, element)) {
    case CONFLICT_NONE: break;
    case CONFLICT_INDEXED:
    case CONFLICT_INDEXED_TESS_FACTOR:
        REPORT(v, "Meta.SignatureIndexConflict", "an array cannot share these rows with a system value");
        break;
    case CONFLICT_INTERPOLATION:
        REPORT(v, "Meta.InterpModeInOneRow", "the row holds an element with another interpolation mode");
        break;
    case CONFLICT_OVERLAP: REPORT(v, "Meta.SignatureOverlap", "the element overlaps another"); break;
    case CONFLICT_ORDER:
        REPORT(v, "Meta.SignatureIllegalComponentOrder",
               "a row holds arbitrary values first, then system values, then generated ones");
        break;
    case CONFLICT_OUTSIDE:
        REPORT(v, "Meta.SignatureOutOfRange", "the element lies outside the %d rows of 4 columns", SIG_MAX_ROWS);
        break;
    case CONFLICT_DATA_WIDTH:
        REPORT(v, "Meta.SignatureDataWidth", "the row holds an element with components of another width");
        break;
    }
}

/* False if the rest of the stream is not worth checking. */
static bool add_to_stream(Validator *v, Stream *stream, const Element *element) {
    stream->elements[stream->count++] = *element;
    stream->rows += MAX(checked_rows(element->declared), 1);
    if (stream->rows > MAX_ELEMENT_ROWS) {
        REPORT(v, "Meta.SignatureOutOfRange", "the signature has more elements than fit");
        return false;
    }
    if (repeats_semantic(stream, element)) {
        REPORT(v, "Meta.NoSemanticOverlap", "the semantic appears twice with one index");
        return false;
    }
    if (element->semantic == SEM_TARGET || element->semantic == SEM_INVALID) return true;
    if (element->semantic != SEM_ARBITRARY) count_system_value(v, stream, element);
    if (sig_is_placed(element->declared) && sig_needs_place(element->as))
        claim_place(v, &stream->grid, element->declared);
    return true;
}

static void check_written(Validator *v, const EntryFacts *facts, SigKind kind, const Element *element) {
    const SigElement *declared = element->declared;
    if (kind != (facts->entry->stage == STAGE_HULL ? SIG_PATCH : SIG_OUTPUT)) return;
    if (element->semantic == SEM_ARBITRARY || element->semantic == SEM_TARGET) return;
    unsigned written = facts->written[kind][declared - facts->entry->signatures[kind].items];
    if (written != low_bits(declared->cols))
        REPORT(v, "Sm.UndefinedOutput", "the shader must write every component of this system value");
    if (element->semantic == SEM_POSITION && written != 15)
        REPORT(v, "Sm.CompletePosition", "the shader must write all four components of the position");
}

static void check_pixel_output(Validator *v, const Element *element) {
    Semantic semantic = element->semantic;
    if (semantic != SEM_COVERAGE && (semantic < SEM_TARGET || semantic > SEM_STENCIL_REF))
        REPORT(v, "Sm.PSOutputSemantic",
               "a pixel shader writes only targets, depth, coverage and the stencil reference");
}

/* The runtime passes the view to a pixel shader in a row of its own. */
static void check_room_for_view(Validator *v, const SigGrid *grid) {
    for (uint32_t row = 0; row < SIG_MAX_ROWS; row++)
        if (!grid->rows[row].taken) return;
    REPORT(v, "Sm.ViewIDNeedsSlot", "the inputs leave no row for the view id");
}

static void check_stream(Validator *v, const EntryFacts *facts, SigKind kind, uint32_t number, uint32_t stream_count) {
    const Entry *entry = facts->entry;
    const Signature *signature = &entry->signatures[kind];
    Stream stream = {.grid = {.point = signature->point, .native_16bit = !uses_minimum_precision(v)},
                     .elements = NEW_UNINITIALISED(v->arena, Element, signature->count)};
    VEC_EACH (const SigElement, declared, signature) {
        if ((declared->stream < stream_count ? declared->stream : 0) != number) continue;
        v->findings.at.element = declared;
        Element element = interpret_element(declared, signature->point);
        check_element(v, entry, kind, &element);
        check_written(v, facts, kind, &element);
        if (entry->stage == STAGE_PIXEL && kind == SIG_OUTPUT) check_pixel_output(v, &element);
        if (!add_to_stream(v, &stream, &element)) break;
    }
    v->findings.at.element = NULL;
    if (facts->reads_view_id && kind == SIG_INPUT && v->shader->stage == STAGE_PIXEL)
        check_room_for_view(v, &stream.grid);
}

/* A depth that promises to stay on one side of the rasteriser's must be compared with it inside the primitive. */
static void check_conservative_depth(Validator *v, const Entry *entry) {
    bool is_conservative = false;
    VEC_EACH (const SigElement, output, &entry->signatures[SIG_OUTPUT])
        is_conservative |= output->semantic == SEM_DEPTH_LESS_EQUAL || output->semantic == SEM_DEPTH_GREATER_EQUAL;
    if (!is_conservative || runs_for_each_sample(&entry->signatures[SIG_INPUT])) return;
    const SigElement *position = NULL;
    VEC_EACH (const SigElement, input, &entry->signatures[SIG_INPUT])
        if (input->semantic == SEM_POSITION) position = input;
    v->findings.at.element = position;
    if (position && position->interpolation != INTERP_UNDEFINED &&
        position->interpolation != INTERP_NOPERSPECTIVE_CENTROID)
        REPORT(v, "Sm.PSConsistentInterp", "with a conservative depth, the position must be noperspective centroid");
}

static void check_entry_signatures(Validator *v, const EntryFacts *facts) {
    const Entry *entry = facts->entry;
    look_at(v, (Place){.entry = entry});
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++) {
        if (!entry->signatures[kind].count) continue;
        if (stage_traces_rays(entry->stage)) {
            REPORT(v, "Sm.RayShaderSignatures", "a ray tracing shader has no signatures");
            return;
        }
        if (entry->stage == STAGE_COMPUTE) REPORT(v, "Sm.CSNoSignatures", "a compute shader has no signatures");
        uint32_t stream_count = v->shader->stage == STAGE_GEOMETRY && kind == SIG_OUTPUT ? SIG_MAX_STREAMS : 1;
        for (uint32_t number = 0; number < stream_count; number++) check_stream(v, facts, kind, number, stream_count);
    }
    if (entry->stage == STAGE_PIXEL) check_conservative_depth(v, entry);
}

void check_signatures(Validator *v) {
    for (uint32_t i = 0; i < v->shader->entries.count; i++) check_entry_signatures(v, &v->entries[i]);
}

/* DXBC's signatures to DXIL's. Each row stays an element of its own, in its own place, but for the tessellation
 * factors, which DXIL wants as arrays, and the few places that DXIL's order within a row forbids. */
#include "dxbc/converter.h"

enum { MAX_SEMANTIC_LENGTH = 64, MAX_EMITTED_SCALARS = 1024, MAX_WITHOUT_REGISTERS = 3 };

typedef struct {
    Converter *c;
    Signature *signature;
    StageFile *file;
    Span *spans; /* by element */
} Conversion;

static Semantic semantic_of_system_value(uint32_t system_value) {
    static const uint8_t semantics[] = {
        SEM_ARBITRARY,
        SEM_POSITION,
        SEM_CLIP_DISTANCE,
        SEM_CULL_DISTANCE,
        SEM_RENDER_TARGET_ARRAY_INDEX,
        SEM_VIEWPORT_ARRAY_INDEX,
        SEM_VERTEX_ID,
        SEM_PRIMITIVE_ID,
        SEM_INSTANCE_ID,
        SEM_IS_FRONT_FACE,
        SEM_SAMPLE_INDEX,
        SEM_TESS_FACTOR,
        SEM_INSIDE_TESS_FACTOR,
        SEM_TESS_FACTOR,
        SEM_INSIDE_TESS_FACTOR,
        SEM_TESS_FACTOR,
        SEM_TESS_FACTOR,
    };
    return system_value < COUNT(semantics) ? semantics[system_value] : SEM_ARBITRARY;
}

/* A system value takes its DXIL name, whatever the source called it. An ordinary value whose name DXIL reserves gets
 * another, by a rule that is the same in every stage. */
static Str element_name(const Conversion *v, const DxbcElement *row) {
    SigPoint point = v->signature->point;
    Semantic semantic = point == POINT_PS_OUT ? SEM_TARGET : semantic_of_system_value(row->system_value);
    Str name = row->name;
    if (semantic && !str_equal_ignoring_case(name, semantic_name(semantic))) name = semantic_name(semantic);
    Interpretation as = sig_interpretation(semantic_from_name(name), point, MODEL_FIRST);
    if (!sig_needs_place(as) && !(semantic == SEM_SAMPLE_INDEX && as == AS_SHADOW))
        name = str_format(v->c->arena, "DXBC_%.*s", STR_ARG(name));
    if (!name.size || name.size > MAX_SEMANTIC_LENGTH)
        job_fail(v->c->job, JOB_UNSUPPORTED, row->span, "DXIL needs a semantic's name to be 1 to %d bytes long",
                 MAX_SEMANTIC_LENGTH);
    return name;
}

static ComponentType element_type(const Conversion *v, const DxbcElement *row, Semantic semantic) {
    if (dxbc_is_half(row->precision)) return COMP_F16;
    if (semantic != SEM_ARBITRARY && semantic != SEM_TARGET) {
        bool is_float = semantic == SEM_POSITION || semantic_is_distance(semantic) || semantic == SEM_TESS_FACTOR ||
                        semantic == SEM_INSIDE_TESS_FACTOR;
        return is_float ? COMP_F32 : COMP_U32;
    }
    if (row->precision == PRECISION_I16) return COMP_I16;
    if (row->precision == PRECISION_U16) return COMP_U16;
    if (row->type < ELEMENT_UINT || row->type > ELEMENT_FLOAT)
        job_fail(v->c->job, JOB_BAD_INPUT, row->span, "a signature element has the unknown type %u", row->type);
    return row->type == ELEMENT_FLOAT ? COMP_F32 : row->type == ELEMENT_INT ? COMP_I32 : COMP_U32;
}

static bool is_factor(const SigElement *element) {
    return element->semantic == SEM_TESS_FACTOR || element->semantic == SEM_INSIDE_TESS_FACTOR;
}

static SigElement convert_row(const Conversion *v, const DxbcElement *row) {
    unsigned last_stream = v->signature->point == POINT_GS_OUT ? SIG_MAX_STREAMS - 1 : 0;
    unsigned row_count = v->signature->point == POINT_PS_OUT ? SIG_MAX_TARGETS : SIG_MAX_ROWS;
    if (row->register_index >= row_count || row->stream > last_stream || !row->mask)
        job_fail(v->c->job, JOB_BAD_INPUT, row->span, "a signature element lies outside the stage's registers");
    SigElement element = {.name = element_name(v, row), .index = row->index, .rows = 1, .stream = (uint8_t)row->stream};
    element.semantic = (uint8_t)sig_semantic_at(element.name, v->signature->point);
    element.type = (uint8_t)element_type(v, row, element.semantic);
    unsigned mask = element.semantic == SEM_POSITION ? 15 : element.semantic == SEM_TARGET ? row->mask | 1 : row->mask;
    if (element.semantic == SEM_TARGET) element.index = row->register_index;
    element.start_row = (int32_t)row->register_index;
    element.start_col = (int8_t)lowest_bit(mask);
    element.cols = (uint8_t)(bit_width(mask) - lowest_bit(mask));
    return element;
}

static uint32_t add_element(Conversion *v, SigElement element, Span span) {
    VEC_PUSH(v->c->arena, v->signature, element);
    v->spans[v->signature->count - 1] = span;
    return v->signature->count - 1;
}

static uint32_t factor_rows(const Conversion *v, Semantic semantic) {
    return sig_factor_rows(semantic, v->c->entry->tessellation.domain);
}

static uint32_t find_semantic(const Signature *signature, Semantic semantic) {
    uint32_t id = 0;
    while (id < signature->count && signature->items[id].semantic != semantic) id++;
    return id;
}

/* The first row of a kind of factor stands for the whole array. */
static uint32_t add_factor(Conversion *v, SigElement factor, Span span) {
    factor.rows = factor_rows(v, factor.semantic);
    if (factor.index >= factor.rows || factor.cols != 1)
        job_fail(v->c->job, JOB_BAD_INPUT, span, "a tessellation factor does not fit the domain");
    uint32_t id = find_semantic(v->signature, factor.semantic);
    if (id < v->signature->count) return id;
    factor.start_row = MAX(factor.start_row - (int32_t)factor.index, 0);
    factor.index = 0;
    return add_element(v, factor, span);
}

static void add_row(Conversion *v, const DxbcElement *row) {
    SigElement element = convert_row(v, row);
    uint32_t id = is_factor(&element) ? add_factor(v, element, row->span) : add_element(v, element, row->span);
    Slot *slots = &v->file->slots[element.stream][element.start_row][element.start_col];
    for (uint8_t col = 0; col < element.cols; col++) {
        if (slots[col].element) job_fail(v->c->job, JOB_BAD_INPUT, row->span, "two signature elements overlap");
        slots[col] = (Slot){(uint16_t)(id + 1), (uint8_t)(is_factor(&element) ? element.index : 0), col};
    }
}

static uint32_t add_unplaced(Conversion *v, Semantic semantic, ComponentType type) {
    SigElement element = {semantic_name(semantic), .rows = 1, .cols = 1, .semantic = (uint8_t)semantic, .type = type};
    return add_element(v, element, NO_SPAN);
}

static void add_special_output(Conversion *v, unsigned row, Semantic semantic, ComponentType type) {
    if (v->file->declared[row]) v->file->slots[0][row][0].element = (uint16_t)(add_unplaced(v, semantic, type) + 1);
}

/* Bare tokens do not name the elements that have no register, so these come from the declarations. */
static void add_elements_without_registers(Conversion *v) {
    if (v->signature->point == POINT_GS_VERTEX_IN && v->c->reads_primitive_id)
        add_unplaced(v, SEM_PRIMITIVE_ID, COMP_U32);
    if (v->signature->point != POINT_PS_OUT) return;
    add_special_output(v, ROW_DEPTH, v->c->depth_semantic, COMP_F32);
    add_special_output(v, ROW_COVERAGE, SEM_COVERAGE, COMP_U32);
    add_special_output(v, ROW_STENCIL_REF, SEM_STENCIL_REF, COMP_U32);
}

/* DXBC declares modes only for what a pixel shader reads. The rest get the ones that DXC would give, one to a row. */
static void set_interpolation(Conversion *v) {
    uint8_t *modes = v->file->interpolation;
    VEC_EACH (const SigElement, element, v->signature) {
        if (component_is_float(element->type)) continue;
        if (modes[element->start_row] > INTERP_CONSTANT)
            job_fail(v->c->job, JOB_BAD_INPUT, v->spans[element - v->signature->items],
                     "an integer input is interpolated");
        modes[element->start_row] = INTERP_CONSTANT;
    }
    /* The only mode that DXIL allows the position beside conservative depth. */
    Interpolation for_position =
        v->c->depth_semantic > SEM_DEPTH ? INTERP_NOPERSPECTIVE_CENTROID : INTERP_NOPERSPECTIVE;
    VEC_EACH (SigElement, element, v->signature) {
        Interpolation usual = element->semantic == SEM_POSITION ? for_position : INTERP_LINEAR;
        element->interpolation = (uint8_t)(modes[element->start_row] ? modes[element->start_row] : usual);
    }
}

/* FXC packs patch constants to the right of the factors, and DXIL to the left. */
static void move_factor_to_last_column(Signature *signature, SigElement *factor) {
    bool is_in_the_way = false;
    VEC_EACH (SigElement, other, signature) {
        bool shares_rows = (uint32_t)(other->start_row - factor->start_row) < factor->rows;
        if (is_factor(other) || !shares_rows || other->start_col <= factor->start_col) continue;
        other->start_col--;
        is_in_the_way = true;
    }
    if (is_in_the_way) factor->start_col = 3;
}

/* Neighbouring stages may list fewer elements, so the new place must not depend on those that follow: hence the
 * highest rows. Nor may it depend on interpolation, which only a pixel shader declares: hence a row of its own. */
static bool claim_from_top(SigGrid *grid, SigElement *element) {
    for (element->start_row = SIG_MAX_ROWS - 1; element->start_row >= 0; element->start_row--) {
        if (element->interpolation && grid->rows[element->start_row].taken) continue;
        for (element->start_col = 0; element->start_col < 4; element->start_col++)
            if (!sig_claim(grid, element)) return true;
    }
    return false;
}

static void place_stream(Conversion *v, unsigned stream) {
    SigGrid grid = {.point = v->signature->point};
    U32Vec displaced = {0};
    VEC_EACH (SigElement, element, v->signature) {
        if (element->stream != stream) continue;
        if (!sig_needs_place(sig_interpretation(element->semantic, grid.point, MODEL_FIRST))) {
            element->start_row = SIG_UNPLACED;
            element->start_col = SIG_UNPLACED;
        } else if (sig_claim(&grid, element)) {
            VEC_PUSH(v->c->arena, &displaced, (uint32_t)(element - v->signature->items));
        }
    }
    VEC_EACH (const uint32_t, id, &displaced) {
        if (!claim_from_top(&grid, &v->signature->items[*id]))
            job_fail(v->c->job, JOB_UNSUPPORTED, v->spans[*id],
                     "DXIL's packing rules leave no room for a signature element");
    }
}

static void require_factors(const Conversion *v) {
    for (Semantic semantic = SEM_TESS_FACTOR; semantic <= SEM_INSIDE_TESS_FACTOR; semantic++)
        if (factor_rows(v, semantic) && find_semantic(v->signature, semantic) == v->signature->count)
            job_fail(v->c->job, JOB_BAD_INPUT, NO_SPAN, "the patch constant signature lacks %.*s",
                     STR_ARG(semantic_name(semantic)));
}

/* DXBC runs once for each sample if the index is declared, and DXIL if it is in the signature at all. */
static bool is_idle_sample_index(const Converter *c, const DxbcElement *row) {
    return row->system_value == SYSTEM_SAMPLE_INDEX && !c->reads_sample_index;
}

/* DXBC holds only the largest stream to this limit. */
static void check_emitted_size(const Conversion *v) {
    uint32_t scalars = 0;
    VEC_EACH (const SigElement, element, v->signature) scalars += element->cols * v->c->entry->geometry.max_vertices;
    if (scalars > MAX_EMITTED_SCALARS)
        job_fail(v->c->job, JOB_UNSUPPORTED, v->spans[0],
                 "the vertices of all streams together have %u scalars, and DXIL allows %d", scalars,
                 MAX_EMITTED_SCALARS);
}

static void convert_signature(Converter *c, SigKind kind) {
    Conversion v = {c, &c->entry->signatures[kind], &c->files[kind], NULL};
    if (sig_point_info(v.signature->point)->packing == PACKING_NONE) return;
    v.spans = NEW_UNINITIALISED(c->arena, Span, c->program->signatures[kind].count + MAX_WITHOUT_REGISTERS);
    v.file->stream_count = v.signature->point == POINT_GS_OUT ? SIG_MAX_STREAMS : 1;
    v.file->slots = arena_zeroed(c->arena, v.file->stream_count * sizeof *v.file->slots);
    VEC_EACH (const DxbcElement, row, &c->program->signatures[kind]) {
        if (row->register_index != NO_REGISTER && !is_idle_sample_index(c, row)) add_row(&v, row);
    }
    if (sig_point_info(v.signature->point)->packing == PACKING_VERTEX) set_interpolation(&v);
    add_elements_without_registers(&v);

    if (v.signature->point == POINT_PC_OUT) require_factors(&v);
    if (v.signature->point == POINT_GS_OUT) check_emitted_size(&v);
    VEC_EACH (SigElement, element, v.signature) {
        if (is_factor(element)) move_factor_to_last_column(v.signature, element);
    }
    for (unsigned stream = 0; stream < v.file->stream_count; stream++) place_stream(&v, stream);
}

void dxbc_convert_signatures(Converter *c) {
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++) convert_signature(c, kind);
}

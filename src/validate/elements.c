#include "validate/elements.h"

enum { LONGEST_SEMANTIC = 64 };

Element interpret_element(const SigElement *declared, SigPoint point) {
    Element element = {declared, sig_interpretation(declared->semantic, point, SIG_ANY_MODEL), declared->semantic,
                       declared->name};
    if (element.as == AS_NOT_AVAILABLE)
        element.semantic = SEM_INVALID;
    else if (element.as == AS_ARBITRARY)
        element.semantic = SEM_ARBITRARY;
    else
        element.name = semantic_name(element.semantic);
    return element;
}

/* Sets of component types. */
enum {
    BOOLS = 1 << COMP_I1,
    U32_ONLY = 1 << COMP_U32,
    INDICES = U32_ONLY | 1 << COMP_U16,
    WORDS = U32_ONLY | 1 << COMP_I32,
    FLOATS = 1 << COMP_F16 | 1 << COMP_F32 | 1 << COMP_SNORM_F16 | 1 << COMP_UNORM_F16 | 1 << COMP_SNORM_F32 |
             1 << COMP_UNORM_F32,
    COLOURS = FLOATS | WORDS | INDICES | BOOLS | 1 << COMP_I16,
};

typedef struct {
    uint16_t types;     /* none if the system value is never an element */
    uint8_t cols;       /* 0 for any number */
    uint8_t last_index; /* ANY_INDEX, or the highest of its first row */
    bool has_rows;
} SystemValue;

enum { ANY_INDEX = UINT8_MAX };

static const SystemValue system_values[SEM_INVALID] = {
    [SEM_VERTEX_ID] = {INDICES, 1, 0, false},
    [SEM_INSTANCE_ID] = {INDICES, 1, 0, false},
    [SEM_POSITION] = {FLOATS, 4, 0, false},
    [SEM_RENDER_TARGET_ARRAY_INDEX] = {INDICES, 1, 0, false},
    [SEM_VIEWPORT_ARRAY_INDEX] = {INDICES, 1, 0, false},
    [SEM_CLIP_DISTANCE] = {FLOATS, 0, ANY_INDEX, true},
    [SEM_CULL_DISTANCE] = {FLOATS, 0, ANY_INDEX, true},
    [SEM_OUTPUT_CONTROL_POINT_ID] = {U32_ONLY, 1, 0, false},
    [SEM_PRIMITIVE_ID] = {INDICES, 1, 0, false},
    [SEM_GS_INSTANCE_ID] = {INDICES, 1, 0, false},
    [SEM_SAMPLE_INDEX] = {INDICES, 1, 0, false},
    [SEM_IS_FRONT_FACE] = {WORDS, 1, 0, false},
    [SEM_COVERAGE] = {U32_ONLY, 1, 0, false},
    [SEM_INNER_COVERAGE] = {U32_ONLY, 1, 0, false},
    [SEM_TARGET] = {COLOURS, 0, ANY_INDEX, true},
    [SEM_DEPTH] = {FLOATS, 1, 0, false},
    [SEM_DEPTH_LESS_EQUAL] = {FLOATS, 1, 0, false},
    [SEM_DEPTH_GREATER_EQUAL] = {FLOATS, 1, 0, false},
    [SEM_STENCIL_REF] = {INDICES, 1, 0, false},
    [SEM_TESS_FACTOR] = {FLOATS, 0, 0, true},
    [SEM_INSIDE_TESS_FACTOR] = {FLOATS, 0, 0, true},
    [SEM_BARYCENTRICS] = {FLOATS, 0, 1, false},
    [SEM_SHADING_RATE] = {INDICES, 1, 0, false},
    [SEM_CULL_PRIMITIVE] = {BOOLS, 1, 0, false},
};

static void check_target(Validator *v, const SigElement *declared) {
    for (uint32_t row = 0; row < MIN(declared->rows, SIG_MAX_ROWS); row++)
        if (sig_row_index(declared, row) != (uint32_t)declared->start_row + row)
            REPORT(v, "Sm.PSTargetIndexMatchesRow", "a render target's row must be its index");
    if (declared->start_col) REPORT(v, "Sm.PSTargetCol0", "a render target must start at column 0");
    if ((uint32_t)declared->start_row + declared->rows > SIG_MAX_TARGETS)
        REPORT(v, "Meta.SemanticIndexMax", "the last render target is %d", SIG_MAX_TARGETS - 1);
    if (declared->rows > 1) REPORT(v, "Sm.NoPSOutputIdx", "render targets cannot form an array");
}

static void check_barycentrics(Validator *v, const SigElement *declared) {
    if (!is_interpolated(declared)) REPORT(v, "Meta.BarycentricsInterpolation", "barycentrics must be interpolated");
    if (declared->cols != 3) REPORT(v, "Meta.BarycentricsFloat3", "barycentrics have three components");
}

static void check_system_value(Validator *v, const Element *element) {
    const SigElement *declared = element->declared;
    SystemValue value = system_values[element->semantic];
    if (!value.types) {
        REPORT(v, "Meta.SemaKindValid", "%s is never an element of a signature", element->name.data);
        return;
    }
    if (declared->type >= COMP_COUNT || !(value.types >> declared->type & 1) ||
        (value.cols && declared->cols != value.cols))
        REPORT(v, "Meta.SemanticCompType", "%s cannot be %u of %s", element->name.data, declared->cols,
               component_name(declared->type));
    if (value.last_index != ANY_INDEX && declared->index > value.last_index)
        REPORT(v, "Meta.SemanticIndexMax", "the highest index of %s is %u", element->name.data, value.last_index);
    if (declared->rows > 1 && !value.has_rows) REPORT(v, "Meta.SystemValueRows", "%s has one row", element->name.data);
    if (element->semantic == SEM_TARGET) check_target(v, declared);
    if (element->semantic == SEM_BARYCENTRICS) check_barycentrics(v, declared);
}

static void check_placement(Validator *v, const Element *element) {
    const SigElement *declared = element->declared;
    bool is_placed = sig_is_placed(declared);
    if (element->as == AS_NOT_AVAILABLE || element->as == AS_NOT_IN_SIGNATURE)
        REPORT(v, "Sm.Semantic", "this signature cannot hold the semantic");
    else if (sig_needs_place(element->as) && !is_placed)
        REPORT(v, "Meta.SemanticShouldBeAllocated", "the element needs a row and a column");
    else if (!sig_needs_place(element->as) && is_placed)
        REPORT(v, "Meta.SemanticShouldNotBeAllocated", "%s takes no register, so its row must be -1",
               element->name.data);
    if ((uint32_t)(declared->cols + (is_placed ? declared->start_col : 0)) > 4)
        REPORT(v, "Meta.SignatureOutOfRange", "the element reaches past the fourth column");
}

static void check_interpolation(Validator *v, const Entry *entry, SigKind kind, const SigElement *declared) {
    if (declared->interpolation >= INTERP_COUNT)
        REPORT(v, "Meta.InterpModeValid", "%u is no interpolation mode", declared->interpolation);
    if (is_interpolated(declared) && declared->type >= COMP_I1 && declared->type <= COMP_U64)
        REPORT(v, "Meta.IntegerInterpMode", "an integer cannot be interpolated");
    bool has_no_mode = kind == SIG_PATCH || entry->stage == (kind == SIG_INPUT ? STAGE_VERTEX : STAGE_PIXEL);
    if (kind == SIG_PATCH && entry->stage == STAGE_MESH) {
        if (declared->interpolation != INTERP_CONSTANT)
            REPORT(v, "Sm.ConstantInterpMode", "a primitive's attribute must have the constant interpolation mode");
    } else if (has_no_mode && declared->interpolation != INTERP_UNDEFINED) {
        REPORT(v, "Sm.NoInterpMode", "the elements of this signature have no interpolation mode");
    }
}

static void check_stream(Validator *v, const Entry *entry, SigKind kind, uint32_t stream) {
    bool is_geometry = v->shader->stage == STAGE_GEOMETRY;
    if (stream >= (is_geometry && kind == SIG_OUTPUT ? SIG_MAX_STREAMS : 1))
        REPORT(v, "Sm.StreamIndexRange", "this signature has no stream %u", stream);
    if (stream && is_geometry && entry->geometry.output_topology != TOPOLOGY_POINT_LIST)
        REPORT(v, "Sm.MultiStreamMustBePoint", "a shader with several streams can only make points");
}

void check_element(Validator *v, const Entry *entry, SigKind kind, const Element *element) {
    const SigElement *declared = element->declared;
    if (!element->name.size || element->name.size > LONGEST_SEMANTIC)
        REPORT(v, "Meta.SemanticLen", "a semantic has 1 to %d characters", LONGEST_SEMANTIC);
    if (declared->type == COMP_INVALID || declared->type > COMP_UNORM_F64)
        REPORT(v, "Meta.SignatureCompType", "an element cannot have component type %u", declared->type);
    check_placement(v, element);
    check_interpolation(v, entry, kind, declared);
    check_stream(v, entry, kind, declared->stream);
    if (element->semantic != SEM_ARBITRARY && element->semantic != SEM_INVALID) check_system_value(v, element);
}

/* The caller's elements to a packed signature, for an entry point or on their own. */
#include "api/builder/state.h"

enum { MAX_ELEMENTS = 4 * SIG_MAX_ROWS * SIG_MAX_STREAMS + SEM_INVALID };

/* HLSL's defaults: only what passes between vertices and pixels is interpolated, and a position is in screen space. */
static Interpolation interpolation_of(const SigElement *element, SigPoint point, Interpolation given) {
    if (sig_point_info(point)->packing != PACKING_VERTEX) return INTERP_UNDEFINED;
    if (given) return given;
    if (point == POINT_MS_PRIMITIVE_OUT || !component_is_float(element->type)) return INTERP_CONSTANT;
    return element->semantic == SEM_POSITION ? INTERP_NOPERSPECTIVE : INTERP_LINEAR;
}

static void name_element(dxilc_builder *b, SigElement *element, const dxilc_element *given, SigPoint point) {
    Str name = semantic_split(required_name(b, given->semantic, "an element's semantic"), &element->index);
    Semantic semantic = sig_semantic_at(name, point);
    if (!name.size || semantic == SEM_INVALID)
        MISUSE(b, "'%s' is not a semantic of the signature point %s", given->semantic, sig_point_info(point)->name);
    require_range(b, (uint64_t)element->index + given->index, 0, UINT32_MAX - SIG_MAX_ROWS, "an element's index");
    element->index += given->index;
    element->semantic = (uint8_t)semantic;
    element->name = semantic == SEM_ARBITRARY ? name : semantic_name(semantic);
}

static SigElement element_of(dxilc_builder *b, const dxilc_element *given, SigPoint point) {
    require_range(b, given->type, COMP_I1, COMP_UNORM_F64, "an element's type");
    require_range(b, given->columns, 0, 4, "an element's columns");
    require_range(b, given->rows, 0, SIG_MAX_ROWS, "an element's rows");
    require_range(b, given->interpolation, 0, INTERP_COUNT - 1, "an element's interpolation");
    require_range(b, given->stream, 0, point == POINT_GS_OUT ? SIG_MAX_STREAMS - 1 : 0, "an element's stream");
    SigElement element = {
        .rows = MAX(given->rows, 1),
        .cols = (uint8_t)MAX(given->columns, 1),
        .type = (uint8_t)given->type,
        .stream = (uint8_t)given->stream,
    };
    name_element(b, &element, given, point);
    element.interpolation = (uint8_t)interpolation_of(&element, point, (Interpolation)given->interpolation);
    note_width(b, component_bits(element.type));
    return element;
}

static Signature signature_of(dxilc_builder *b, dxilc_signature given, Stage stage, SigKind kind) {
    static const char kinds[SIG_KIND_COUNT][16] = {"inputs", "outputs", "patch elements"};
    Signature signature = {.point = sig_point_of(stage, kind)};
    require_list(b, given.items, given.count, MAX_ELEMENTS, kinds[kind]);
    if (given.count && signature.point == POINT_INVALID)
        MISUSE(b, "a %s shader has no %s", stage_name(stage), kinds[kind]);
    for (size_t i = 0; i < given.count; i++)
        VEC_PUSH(b->m->arena, &signature, element_of(b, &given.items[i], signature.point));
    return signature;
}

static void pack(dxilc_builder *b, Signature *signature) {
    PackStrategy strategy = b->options.packing == DXILC_PACK_OPTIMIZED ? PACK_OPTIMISED : PACK_PREFIX_STABLE;
    const SigElement *misfit = sig_pack(b->m->arena, signature, strategy, !(b->flags & DXILC_BUILD_MIN_PRECISION));
    if (misfit)
        MISUSE(b, "%.*s%u does not fit in the signature point %s", STR_ARG(misfit->name), misfit->index,
               sig_point_info(signature->point)->name);
}

static void keep_places(dxilc_builder *b, Signature *signature, const dxilc_element *given) {
    VEC_EACH (SigElement, element, signature) {
        element->start_row = SIG_UNPLACED;
        element->start_col = SIG_UNPLACED;
        if (sig_needs_place(sig_interpretation(element->semantic, signature->point, SIG_ANY_MODEL))) {
            require_range(b, (uint32_t)given->row, 0, SIG_MAX_ROWS - element->rows, "an element's row");
            require_range(b, (uint32_t)given->column, 0, 4u - element->cols, "an element's column");
            element->start_row = given->row;
            element->start_col = (int8_t)given->column;
        }
        given++;
    }
}

void declare_signatures(dxilc_builder *b, const dxilc_entry_desc *desc) {
    const dxilc_signature given[SIG_KIND_COUNT] = {desc->inputs, desc->outputs, desc->patch};
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++) {
        Signature *signature = &b->entry->signatures[kind];
        *signature = signature_of(b, given[kind], (Stage)b->entry->stage, kind);
        VEC_EACH (const SigElement, element, signature)
            if (sig_interpretation(element->semantic, signature->point, SIG_ANY_MODEL) == AS_NOT_IN_SIGNATURE)
                MISUSE(b, "%.*s is no element here: an operation reads it", STR_ARG(element->name));
        if (desc->flags & DXILC_ENTRY_PLACED)
            keep_places(b, signature, given[kind].items);
        else
            pack(b, signature);
    }
}

static uint32_t place_elements(dxilc_builder *b, const Arguments *args) {
    dxilc_element *elements = (dxilc_element *)args->data;
    require_range(b, args->x, DXILC_STAGE_PIXEL, DXILC_STAGE_NODE, "the stage");
    require_range(b, args->y, SIG_INPUT, SIG_PATCH, "the kind");
    Signature signature =
        signature_of(b, (dxilc_signature){elements, args->count}, (Stage)(args->x - 1), (SigKind)args->y);
    pack(b, &signature);
    for (uint32_t i = 0; i < signature.count; i++) {
        elements[i].row = signature.items[i].start_row;
        elements[i].column = sig_is_placed(&signature.items[i]) ? (uint8_t)signature.items[i].start_col : SIG_UNPLACED;
    }
    return 0;
}

dxilc_status dxilc_pack_signature(dxilc_stage stage, dxilc_signature_kind kind, dxilc_element *elements, size_t count,
                                  uint32_t flags, const dxilc_options *options, dxilc_result **result) {
    dxilc_builder *b = dxilc_builder_new(flags, options);
    DECLARE(place_elements, .x = stage, .y = kind, .data = elements, .count = count);
    return conclude_builder(b, result);
}

/* Input and Output variables, as leaves with a place in a signature. */
#include "spirv/stages.h"

enum { MAX_VARYING_SCALARS = 1024, NO_LOCATION = INT32_MAX };

/* What a part of a variable takes from the decorations around it. */
typedef struct {
    uint32_t present; /* Decor bits */
    uint32_t component, stream, depth;
} Inherited;

typedef struct {
    Translator *t;
    StageVariable *variable;
    bool is_output;
    Str name;
    uint32_t location, scalars;
} Walk;

static bool has(Inherited from, Decor decor) { return from.present >> decor & 1; }

static Interpolation interpolation_of(Inherited from) {
    if (has(from, DECOR_Flat) || has(from, DECOR_PerVertexKHR) || has(from, DECOR_PerPrimitiveEXT))
        return INTERP_CONSTANT;
    bool linear = !has(from, DECOR_NoPerspective);
    if (has(from, DECOR_Sample)) return linear ? INTERP_LINEAR_SAMPLE : INTERP_NOPERSPECTIVE_SAMPLE;
    if (has(from, DECOR_Centroid)) return linear ? INTERP_LINEAR_CENTROID : INTERP_NOPERSPECTIVE_CENTROID;
    return linear ? INTERP_LINEAR : INTERP_NOPERSPECTIVE;
}

static Leaf *add_leaf(Walk *w, const DataType *type, Inherited from) {
    Translator *t = w->t;
    StageVariable *variable = w->variable;
    bool per_primitive = t->stage == STAGE_MESH && has(from, DECOR_PerPrimitiveEXT);
    Varying varying = {variable->patch || per_primitive ? SIG_PATCH
                       : w->is_output                   ? SIG_OUTPUT
                                                        : SIG_INPUT,
                       .type = type->component, .interpolation = interpolation_of(from), .name = w->name};
    spirv_expect(t, from.stream < SIG_MAX_STREAMS, "has a Stream past 3");
    if (t->stage == STAGE_GEOMETRY && w->is_output) varying.stream = (uint8_t)from.stream;
    for (uint32_t i = 0; i < type->scalars; i++) variable->leaf_of[w->scalars + i] = (uint16_t)variable->leaves.count;
    VEC_PUSH(t->arena, &variable->leaves,
             (Leaf){type, NULL, varying, w->scalars, from.depth, .invariant = has(from, DECOR_Invariant)});
    w->scalars += type->scalars;
    return &VEC_LAST(&variable->leaves);
}

static uint32_t words_of(const DataType *type) { return type->scalars * (type_bits(type->scalar) == 64 ? 2 : 1); }

/* DXIL's signatures have no 64-bit types, so each such scalar is two words. */
static void add_location(Walk *w, const DataType *type, Inherited from) {
    uint32_t end = from.component + words_of(type);
    spirv_expect(w->t, w->location < NO_LOCATION, "has neither a Location nor a BuiltIn");
    spirv_expect(w->t, w->is_output || !(STAGE_BIT(w->t->stage) & (GROUP_STAGES | RAY_STAGES)),
                 "is an input of a stage that has only built-in ones");
    spirv_expect(w->t, from.component < 4 && (end <= 4 || !from.component),
                 "has components past the end of its location");
    Leaf *leaf = add_leaf(w, type, from);
    leaf->component = (uint8_t)from.component;
    leaf->varying.index = w->location;
    if (type_bits(type->scalar) == 64) leaf->varying.type = COMP_U32;
    w->location += (end + 3) / 4;
}

static void add_builtin(Walk *w, const DataType *type, Inherited from, uint32_t number) {
    const BuiltIn *builtin = spirv_find_builtin(w->t, number, type, w->is_output);
    spirv_expect(w->t, !w->variable->patch || !spirv_is_vertex_builtin(number), "has Patch on a built-in of a vertex");
    if (builtin->semantic == SEM_BARYCENTRICS) { /* the built-in says whether there is perspective */
        from.present &= 1u << DECOR_Centroid | 1u << DECOR_Sample;
        if (number == SpvBuiltInBaryCoordNoPerspKHR) from.present |= 1u << DECOR_NoPerspective;
    }
    Leaf *leaf = add_leaf(w, type, from);
    leaf->builtin = builtin;
    leaf->varying.semantic = builtin->semantic;
    leaf->varying.type = builtin->component;
    if (w->t->stage == STAGE_MESH && w->is_output)
        leaf->varying.kind = spirv_is_vertex_builtin(number) ? SIG_OUTPUT : SIG_PATCH;
}

static void walk_decorated(Walk *w, const SpirvType *type, Inherited from, const Decorations *decorations);

static void walk(Walk *w, const SpirvType *type, Inherited from) {
    spirv_spend(w->t);
    if (type->data->kind <= DATA_VECTOR) {
        add_location(w, type->data, from);
        return;
    }
    from.depth++;
    for (uint32_t i = 0; i < type->count && type->data->scalars; i++) {
        if (type->members)
            walk_decorated(w, type->members[i], from, &type->member_decorations[i]);
        else
            walk(w, type->element, from);
    }
}

static void walk_decorated(Walk *w, const SpirvType *type, Inherited from, const Decorations *decorations) {
    const uint32_t *values = decorations->values;
    from.present |= decorations->present;
    from.component = values[DECOR_Component];
    if (decorated(decorations, DECOR_Stream)) from.stream = values[DECOR_Stream];
    if (decorated(decorations, DECOR_Location)) /* a second source for blending is the next render target */
        w->location = (uint32_t)MIN((uint64_t)values[DECOR_Location] + values[DECOR_Index], NO_LOCATION - 1);
    if (decorated(decorations, DECOR_BuiltIn))
        add_builtin(w, type->data, from, values[DECOR_BuiltIn]);
    else
        walk(w, type, from);
}

/* Some producers put a block's decorations on its members. */
static bool has_anywhere(const SpirvType *type, const Decorations *variable, Decor decor) {
    type = spirv_innermost(type);
    return decorated(variable, decor) ||
           (type->members && type->count && decorated(&type->member_decorations[0], decor));
}

static bool is_patch(const Translator *t, const SpirvType *type, const Decorations *decorations, bool is_output) {
    uint32_t builtin = decorations->values[DECOR_BuiltIn];
    return t->stage == (is_output ? STAGE_HULL : STAGE_DOMAIN) &&
           (has_anywhere(type, decorations, DECOR_Patch) || builtin == SpvBuiltInTessLevelOuter ||
            builtin == SpvBuiltInTessLevelInner);
}

static bool has_many_vertices(const Translator *t, const Decorations *decorations, bool is_output) {
    if (is_output) return t->stage == STAGE_HULL || t->stage == STAGE_MESH;
    if (decorated(decorations, DECOR_BuiltIn) && !spirv_is_vertex_builtin(decorations->values[DECOR_BuiltIn]))
        return false;
    return t->stage == STAGE_HULL || t->stage == STAGE_DOMAIN || t->stage == STAGE_GEOMETRY;
}

StageVariable *spirv_stage_variable(Translator *t, uint32_t id) {
    const SpirvType *type = spirv_variable_type(t, id);
    Decorations decorations;
    spirv_read_decorations(t->module, id, &decorations, NULL, 0);
    StageVariable *variable = NEW(t->arena, StageVariable);
    Walk w = {t,
              variable,
              spirv_storage_of(t->module, id) == SpvStorageClassOutput,
              spirv_name(t->module, &decorations),
              NO_LOCATION,
              0};
    variable->t = t;
    variable->whole = type->data;
    variable->patch = is_patch(t, type, &decorations, w.is_output);
    variable->raw_vertices =
        t->stage == STAGE_PIXEL && !w.is_output && has_anywhere(type, &decorations, DECOR_PerVertexKHR);
    variable->arrayed = variable->raw_vertices || (!variable->patch && has_many_vertices(t, &decorations, w.is_output));
    spirv_expect(t, !variable->arrayed || spirv_is_array(type), "needs an array with an element for each vertex");
    if (variable->arrayed) type = type->element;
    variable->type = type->data;
    if (type->data->scalars > MAX_VARYING_SCALARS)
        spirv_unsupported(t, "an input or output of %u numbers", type->data->scalars);
    variable->leaf_of = NEW_UNINITIALISED(t->arena, uint16_t, type->data->scalars);
    walk_decorated(&w, type, (Inherited){0}, &decorations);
    return variable;
}

Cell spirv_level_cell(Translator *t, Semantic semantic, uint32_t index) {
    uint32_t rows = sig_factor_rows(semantic, t->l->entry->tessellation.domain);
    if (index >= rows) return (Cell){0};
    return (Cell){lower_declare(t->l, (Varying){SIG_PATCH, semantic, .type = COMP_F32, .rows = (uint8_t)rows}), index,
                  0};
}

static Cell builtin_cell(Translator *t, const Leaf *leaf, uint32_t index) {
    Varying varying = leaf->varying;
    Cell cell = {0};
    switch (varying.semantic) {
    case SEM_ARBITRARY: return cell;
    case SEM_TESS_FACTOR:
    case SEM_INSIDE_TESS_FACTOR: return spirv_level_cell(t, varying.semantic, index);
    case SEM_CLIP_DISTANCE:
    case SEM_CULL_DISTANCE:
        cell.slot = lower_declare_distance(t->l, varying, leaf->type->scalars, index, &cell.column);
        return cell;
    case SEM_BARYCENTRICS: return (Cell){lower_declare_barycentrics(t->l, varying.interpolation), 0, index};
    case SEM_POSITION: varying.columns = 4, cell.column = index; break;
    case SEM_DEPTH: varying.semantic = t->modes.depth; /* fall through */
    case SEM_STENCIL_REF:
        if (t->modes.early_tests) return cell; /* the tests are over, and Vulkan ignores the value */
        break;
    default:
        if (index) return cell; /* a sample mask has no more than 32 samples */
    }
    varying.interpolation = INTERP_UNDEFINED;
    cell.slot = lower_declare(t->l, varying);
    return cell;
}

Cell spirv_cell(Translator *t, Leaf *leaf, uint32_t word) {
    if (leaf->builtin) return builtin_cell(t, leaf, word);
    uint32_t column = leaf->component + word, row = column / 4;
    if (leaf->declared && !row) return (Cell){leaf->slot, 0, column};
    Varying varying = leaf->varying;
    varying.index += row;
    varying.columns = (uint8_t)MIN(leaf->component + words_of(leaf->type) - 4 * row, 4);
    Slot slot = lower_declare(t->l, varying);
    if (!row) leaf->slot = slot, leaf->declared = true;
    return (Cell){slot, 0, column % 4};
}

void spirv_declare_leaf(Translator *t, Leaf *leaf) {
    for (uint32_t word = 0; word < words_of(leaf->type); word++) spirv_cell(t, leaf, word);
}

bool spirv_is_enabled(const Translator *t, const Leaf *leaf) {
    Semantic semantic = leaf->varying.semantic;
    return semantic == SEM_CLIP_DISTANCE   ? t->module->uses & USES_CLIP_DISTANCE
           : semantic == SEM_CULL_DISTANCE ? t->module->uses & USES_CULL_DISTANCE
                                           : true;
}

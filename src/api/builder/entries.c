/* Entry points: what each stage declares. The validator judges the numbers. */
#include "api/builder/state.h"

enum { ALL_ENTRY_FLAGS = 2 * DXILC_ENTRY_FLUSH_DENORMALS - 1, DEFAULT_TESS_FACTOR = 64 };

void require_last_entry_complete(dxilc_builder *b) {
    if (b->ir) MISUSE(b, "the function needs %u more dxilc_end", b->constructs.count);
    if (b->entry && b->entry->stage == STAGE_HULL && !b->entry->tessellation.patch_function)
        MISUSE(b, "the hull shader needs dxilc_begin_patch_function");
}

static Stage stage_of(dxilc_builder *b, const dxilc_entry_desc *desc) {
    Stage stage = (Stage)(desc->stage - 1);
    if (desc->stage - 1 >= STAGE_COUNT || stage == STAGE_LIBRARY) MISUSE(b, "the stage is not that of an entry point");
    if (shader_is_library(b->shader)) return stage;
    if (b->entry) MISUSE(b, "a second entry point needs DXILC_BUILD_LIBRARY");
    if (!stage_profile(stage)) MISUSE(b, "a %s shader needs DXILC_BUILD_LIBRARY", stage_name(stage));
    return b->shader->stage = stage;
}

static Entry *add_entry(dxilc_builder *b, const dxilc_entry_desc *desc) {
    Stage stage = stage_of(b, desc);
    Str name = exported_name(b, desc->name ? desc->name : "main");
    bool is_hit = stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT;
    uint32_t count = is_hit ? 2 : stage == STAGE_MISS || stage == STAGE_CALLABLE;
    b->payload = count || desc->payload ? struct_type_of_id(b, desc->payload, "the payload") : TY_NONE;
    TypeId parameters[2] = {b->payload, is_hit ? struct_type_of_id(b, desc->attributes, "the attributes") : TY_NONE};
    for (uint32_t i = 0; i < count; i++) parameters[i] = type_pointer(&b->m->types, parameters[i], SPACE_PRIVATE);
    return shader_add_entry_with_parameters(b->shader, stage, name, current_call(b), parameters, count);
}

static void declare_threads(dxilc_builder *b, const dxilc_entry_desc *desc) {
    for (int axis = 0; axis < 3; axis++) {
        require_range(b, desc->threads[axis], 0, MAX_THREADS, "each count of threads");
        b->entry->function->thread_group[axis] = b->entry->threads[axis] = MAX(desc->threads[axis], 1);
    }
    if (b->entry->stage == STAGE_COMPUTE || b->entry->stage == STAGE_NODE)
        b->entry->wave_size = (WaveSize){desc->wave_size[0], desc->wave_size[1], desc->wave_size[2]};
}

static void declare_geometry(dxilc_builder *b, const dxilc_entry_desc *desc) {
    static const uint8_t strips[] = {0, TOPOLOGY_POINT_LIST, TOPOLOGY_LINE_STRIP, TOPOLOGY_TRIANGLE_STRIP};
    require_range(b, desc->input_primitive, DXILC_PRIMITIVE_POINT, DXILC_PRIMITIVE_PATCH, "input_primitive");
    require_range(b, desc->output_primitive, DXILC_PRIMITIVE_POINT, DXILC_PRIMITIVE_TRIANGLE, "output_primitive");
    GeometryState state = {desc->input_primitive, desc->max_vertices, 0, strips[desc->output_primitive],
                           MAX(desc->instances, 1)};
    if (desc->input_primitive == DXILC_PRIMITIVE_PATCH) {
        require_range(b, desc->input_control_points, 1, 32, "input_control_points");
        state.input_primitive = PRIMITIVE_PATCH_1 + desc->input_control_points - 1;
    }
    VEC_EACH (const SigElement, element, &b->entry->signatures[SIG_OUTPUT]) state.stream_mask |= 1u << element->stream;
    state.stream_mask = MAX(state.stream_mask, 1);
    b->entry->geometry = state;
}

static void declare_tessellation(dxilc_builder *b, const dxilc_entry_desc *desc) {
    TessellationState *state = &b->entry->tessellation;
    require_range(b, desc->domain, DOMAIN_ISOLINE, DOMAIN_QUAD, "the domain");
    *state = (TessellationState){.domain = desc->domain, .input_control_points = desc->input_control_points};
    if (b->entry->stage == STAGE_DOMAIN) return;
    state->output_control_points = desc->output_control_points;
    state->partitioning = desc->partitioning;
    state->output_primitive = desc->output_primitive;
    state->max_factor = desc->max_tess_factor == 0 ? DEFAULT_TESS_FACTOR : desc->max_tess_factor;
}

static void declare_mesh(dxilc_builder *b, const dxilc_entry_desc *desc) {
    require_range(b, desc->output_primitive, DXILC_PRIMITIVE_LINE, DXILC_PRIMITIVE_TRIANGLE, "output_primitive");
    uint32_t topology = desc->output_primitive == DXILC_PRIMITIVE_LINE ? MESH_LINE : MESH_TRIANGLE;
    b->entry->mesh = (MeshState){desc->max_vertices, desc->max_primitives, topology};
    if (b->payload) b->entry->payload_size = shader_type_size(b->shader, b->payload);
}

static void declare_flags(dxilc_builder *b, uint32_t flags) {
    static const Attribute modes[] = {
        {SLOT_FUNCTION, ATTRIBUTE_TEXT, 0, {"fp32-denorm-mode", 16}, {"ftz", 3}},
        {SLOT_FUNCTION, ATTRIBUTE_TEXT, 0, {"fp32-denorm-mode", 16}, {"preserve", 8}},
    };
    require_range(b, flags, 0, ALL_ENTRY_FLAGS, "the flags");
    b->entry->early_depth = flags & DXILC_ENTRY_EARLY_DEPTH;
    if (b->entry->early_depth && b->entry->stage != STAGE_PIXEL) MISUSE(b, "only a pixel shader has early depth");
    bool preserve = flags & DXILC_ENTRY_PRESERVE_DENORMALS, flush = flags & DXILC_ENTRY_FLUSH_DENORMALS;
    if (!preserve && !flush) return;
    if (preserve && flush) MISUSE(b, "denormals cannot be both preserved and flushed");
    b->entry->function->attributes = ir_attributes(b->m, &modes[preserve], 1);
    shader_require(b->shader, 0x62, current_call(b), "a mode for denormals");
}

static uint32_t begin_entry(dxilc_builder *b, const Arguments *args) {
    const dxilc_entry_desc *desc = args->data;
    require_pointer(b, desc, "the description");
    require_last_entry_complete(b);
    b->entry = add_entry(b, desc);
    Stage stage = (Stage)b->entry->stage;
    declare_flags(b, desc->flags);
    declare_signatures(b, desc);
    if (STAGE_BIT(stage) & GROUP_STAGES || stage == STAGE_NODE) declare_threads(b, desc);
    if (stage == STAGE_GEOMETRY) declare_geometry(b, desc);
    if (stage == STAGE_HULL || stage == STAGE_DOMAIN) declare_tessellation(b, desc);
    if (stage == STAGE_MESH) declare_mesh(b, desc);
    if (stage == STAGE_NODE) declare_node(b, desc->node);
    begin_body(b, b->entry->function);
    return 0;
}

static uint32_t begin_patch_function(dxilc_builder *b, const Arguments *args) {
    (void)args;
    if (b->ir || !b->entry || b->entry->stage != STAGE_HULL || b->entry->tessellation.patch_function)
        MISUSE(b, "a patch constant function comes once, after the dxilc_end of a hull shader's entry point");
    Function *function = shader_add_patch_function(b->shader, b->entry);
    function->attributes = b->entry->function->attributes;
    begin_body(b, function);
    return 0;
}

static uint32_t give_parameter(dxilc_builder *b, const Arguments *args) {
    const Function *function = b->ir->function;
    if (args->x >= ir_type(b->m, function->type)->count)
        MISUSE(b, "a %s shader has no parameter %u", stage_name(b->entry->stage), args->x);
    return give_value(b, function->first_parameter + args->x);
}

void dxilc_begin_entry(dxilc_builder *b, const dxilc_entry_desc *desc) { DECLARE(begin_entry, .data = desc); }
void dxilc_begin_patch_function(dxilc_builder *b) { DECLARE(begin_patch_function, 0); }
dxilc_value dxilc_parameter(dxilc_builder *b, uint32_t index) { return EMIT(give_parameter, .x = index); }

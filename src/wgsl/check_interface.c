/* Stage inputs and outputs. */
#include "wgsl/checker.h"

/* The places where a value can enter or leave a stage. */
typedef enum {
    VERTEX_IN,
    VERTEX_OUT,
    FRAGMENT_IN,
    FRAGMENT_OUT,
    COMPUTE_IN,
    COMPUTE_OUT,
    TASK_IN,
    TASK_OUT,
    MESH_IN,
    MESH_RESULT,
    MESH_OUT,
    MESH_VERTEX,
    MESH_PRIMITIVE
} Port;

static const char port_names[][28] = {
    "a vertex shader's input",  "a vertex shader's output",  "a fragment shader's input", "a fragment shader's output",
    "a compute shader's input", "a compute shader's output", "a task shader's input",     "a task shader's output",
    "a mesh shader's input",    "a mesh shader's result",    "a member of a mesh",        "a member of a mesh's vertex",
    "a member of a primitive"};

#define AT(port) (1 << (port))
enum {
    WORKGROUP_IN = AT(COMPUTE_IN) | AT(TASK_IN) | AT(MESH_IN),
    INTERPOLATED = AT(VERTEX_OUT) | AT(FRAGMENT_IN) | AT(MESH_VERTEX) | AT(MESH_PRIMITIVE),
    WITH_LOCATIONS = INTERPOLATED | AT(VERTEX_IN) | AT(FRAGMENT_OUT),
    AN_ARRAY = WGSL_STATIC_TYPE_COUNT,
};

#define ROW(name, scalar, width, ports, extension) \
    [WGSL_BUILTIN_##name] = {ports, WGSL_VECTOR_ID(WGSL_##scalar, width), extension}
#define ALWAYS WGSL_NO_EXTENSION
static const struct {
    uint16_t ports;
    uint8_t type; /* its id, or AN_ARRAY */
    uint8_t extension;
} builtin_values[WGSL_BUILTIN_COUNT] = {
    ROW(VERTEX_INDEX, U32, 1, AT(VERTEX_IN), ALWAYS),
    ROW(INSTANCE_INDEX, U32, 1, AT(VERTEX_IN), ALWAYS),
    [WGSL_BUILTIN_CLIP_DISTANCES] = {AT(VERTEX_OUT) | AT(MESH_VERTEX), AN_ARRAY, WGSL_ENABLE_CLIP_DISTANCES},
    ROW(POSITION, F32, 4, AT(VERTEX_OUT) | AT(FRAGMENT_IN) | AT(MESH_VERTEX), ALWAYS),
    ROW(FRONT_FACING, BOOL, 1, AT(FRAGMENT_IN), ALWAYS),
    ROW(FRAG_DEPTH, F32, 1, AT(FRAGMENT_OUT), ALWAYS),
    ROW(PRIMITIVE_INDEX, U32, 1, AT(FRAGMENT_IN) | AT(MESH_PRIMITIVE), WGSL_ENABLE_PRIMITIVE_INDEX),
    ROW(SAMPLE_INDEX, U32, 1, AT(FRAGMENT_IN), ALWAYS),
    ROW(SAMPLE_MASK, U32, 1, AT(FRAGMENT_IN) | AT(FRAGMENT_OUT), ALWAYS),
    ROW(LOCAL_INVOCATION_ID, U32, 3, WORKGROUP_IN, ALWAYS),
    ROW(LOCAL_INVOCATION_INDEX, U32, 1, WORKGROUP_IN, ALWAYS),
    ROW(GLOBAL_INVOCATION_ID, U32, 3, WORKGROUP_IN, ALWAYS),
    ROW(GLOBAL_INVOCATION_INDEX, U32, 1, WORKGROUP_IN, ALWAYS),
    ROW(WORKGROUP_ID, U32, 3, WORKGROUP_IN, ALWAYS),
    ROW(WORKGROUP_INDEX, U32, 1, WORKGROUP_IN, ALWAYS),
    ROW(NUM_WORKGROUPS, U32, 3, WORKGROUP_IN, ALWAYS),
    ROW(SUBGROUP_INVOCATION_ID, U32, 1, WORKGROUP_IN | AT(FRAGMENT_IN), WGSL_ENABLE_SUBGROUPS),
    ROW(SUBGROUP_SIZE, U32, 1, WORKGROUP_IN | AT(FRAGMENT_IN), WGSL_ENABLE_SUBGROUPS),
    ROW(SUBGROUP_ID, U32, 1, WORKGROUP_IN, WGSL_ENABLE_SUBGROUPS),
    ROW(NUM_SUBGROUPS, U32, 1, WORKGROUP_IN, WGSL_ENABLE_SUBGROUPS),
    ROW(VIEW_INDEX, U32, 1, AT(VERTEX_IN) | AT(FRAGMENT_IN) | AT(MESH_IN), ALWAYS),
    ROW(DRAW_INDEX, U32, 1, AT(VERTEX_IN) | AT(TASK_IN) | AT(MESH_IN), ALWAYS),
    ROW(BARYCENTRIC, F32, 3, AT(FRAGMENT_IN), ALWAYS),
    ROW(BARYCENTRIC_NO_PERSPECTIVE, F32, 3, AT(FRAGMENT_IN), ALWAYS),
    ROW(MESH_TASK_SIZE, U32, 3, AT(TASK_OUT), ALWAYS),
    ROW(CULL_PRIMITIVE, BOOL, 1, AT(MESH_PRIMITIVE), ALWAYS),
    ROW(POINT_INDEX, U32, 1, AT(MESH_PRIMITIVE), ALWAYS),
    ROW(LINE_INDICES, U32, 2, AT(MESH_PRIMITIVE), ALWAYS),
    ROW(TRIANGLE_INDICES, U32, 3, AT(MESH_PRIMITIVE), ALWAYS),
    [WGSL_BUILTIN_VERTICES] = {AT(MESH_OUT), AN_ARRAY, ALWAYS},
    [WGSL_BUILTIN_PRIMITIVES] = {AT(MESH_OUT), AN_ARRAY, ALWAYS},
    ROW(VERTEX_COUNT, U32, 1, AT(MESH_OUT), ALWAYS),
    ROW(PRIMITIVE_COUNT, U32, 1, AT(MESH_OUT), ALWAYS),
};

static const char *builtin_name(WgslBuiltinValue builtin) { return wgsl_builtin_value_names[builtin - 1]; }

const char *stage_word(WgslStage stage) { return wgsl_attribute_name(WGSL_AT_VERTEX + stage - WGSL_VERTEX); }

/* ---- One value's attributes ---- */

static bool check_builtin_type(Checker *c, Span span, WgslBuiltinValue builtin, const WgslType *type) {
    uint32_t id = builtin_values[builtin].type;
    bool is_array = type->kind == WGSL_TYPE_ARRAY && type->count;
    if (builtin == WGSL_BUILTIN_CLIP_DISTANCES)
        return (is_array && type->element == wgsl_scalar(WGSL_F32) && type->count <= 8) ||
               refuse_at(c, span, "clip_distances must be an array of at most 8 f32, not %s", TYPE_NAME(type));
    if (id == AN_ARRAY)
        return (is_array && type->element->kind == WGSL_TYPE_STRUCT) ||
               refuse_at(c, span, "%s must be a fixed-size array of structures, not %s", builtin_name(builtin),
                         TYPE_NAME(type));
    /* Earlier versions of wgpu gave the view index as an i32. */
    if (type->id == id || (builtin == WGSL_BUILTIN_VIEW_INDEX && type == wgsl_scalar(WGSL_I32))) return true;
    return refuse_at(c, span, "%s must be %s, not %s", builtin_name(builtin), TYPE_NAME(wgsl_static_type(id)),
                     TYPE_NAME(type));
}

static bool check_builtin(Checker *c, const WgslAttribute *attribute, WgslIo *io) {
    io->builtin = attribute->choices[0];
    io->depth_mode = attribute->choices[1];
    require_extension(c, builtin_values[io->builtin].extension, attribute->span, "this built-in value");
    if (io->depth_mode && io->builtin != WGSL_BUILTIN_FRAG_DEPTH)
        return refuse_at(c, attribute->span, "only frag_depth takes a depth mode");
    return true;
}

static bool check_interpolate(Checker *c, const WgslAttribute *attribute, WgslIo *io) {
    io->has_interpolate = true;
    io->interpolation = attribute->choices[0];
    bool is_flat = io->interpolation == WGSL_FLAT;
    io->sampling = attribute->arg_count == 2 ? attribute->choices[1] : is_flat ? WGSL_FIRST : WGSL_CENTER;
    if (is_flat == (io->sampling >= WGSL_FIRST)) return true;
    return refuse_at(c, attribute->span,
                     is_flat ? "flat interpolation takes 'first' or 'either'"
                             : "this interpolation takes 'center', 'centroid' or 'sample'");
}

static bool check_blend_src(Checker *c, const WgslAttribute *attribute, WgslIo *io) {
    uint32_t source;
    require_extension(c, WGSL_ENABLE_DUAL_SOURCE_BLENDING, attribute->span, "@blend_src");
    if (!check_natural(c, attribute->args[0], 0, "a blend source", &source)) return false;
    io->has_blend_src = true;
    io->blend_src = (uint8_t)source;
    return source <= 1 || refuse_at(c, attribute->args[0]->span, "a blend source must be 0 or 1");
}

static bool read_attribute(Checker *c, const WgslAttribute *attribute, WgslIo *io) {
    switch (attribute->kind) {
    case WGSL_AT_BUILTIN: return check_builtin(c, attribute, io);
    case WGSL_AT_INTERPOLATE: return check_interpolate(c, attribute, io);
    case WGSL_AT_BLEND_SRC: return check_blend_src(c, attribute, io);
    case WGSL_AT_LOCATION:
        io->has_location = true;
        return check_natural(c, attribute->args[0], 0, "a location", &io->location);
    case WGSL_AT_INVARIANT: io->invariant = true; return true;
    case WGSL_AT_PER_PRIMITIVE: io->per_primitive = true; return true;
    default: return true;
    }
}

static bool check_location_type(Checker *c, Span span, const WgslType *type, const WgslIo *io) {
    if (io->interpolation == WGSL_PER_VERTEX) {
        if (type->kind != WGSL_TYPE_ARRAY || type->count != 3)
            return refuse_at(c, span, "a per_vertex input must be an array of 3");
        type = type->element;
    }
    if (wgsl_is_scalar_or_vector(type) && type->scalar != WGSL_BOOL) return true;
    return refuse_at(c, span, "a location holds a number or a vector of numbers, not %s", TYPE_NAME(type));
}

static Span span_of_attribute(WgslAttribute *list, WgslAttributeKind kind, Span otherwise) {
    const WgslAttribute *attribute = wgsl_find_attribute(list, kind);
    return attribute ? attribute->span : otherwise;
}

/* An error is at its attribute in `list`, or without a list at `span`. */
static bool check_io_type(Checker *c, WgslAttribute *list, Span span, const WgslType *type, const WgslIo *io) {
    if (io->builtin && !check_builtin_type(c, span_of_attribute(list, WGSL_AT_BUILTIN, span), io->builtin, type))
        return false;
    if (io->has_location && !check_location_type(c, span_of_attribute(list, WGSL_AT_LOCATION, span), type, io))
        return false;
    return !wgsl_is_integer(type->scalar) || io->interpolation >= WGSL_FLAT ||
           refuse_at(c, span_of_attribute(list, WGSL_AT_INTERPOLATE, span),
                     "integers can only be interpolated as 'flat'");
}

static bool check_combination(Checker *c, const WgslAttribute *attribute, const WgslIo *io) {
    switch (attribute->kind) {
    case WGSL_AT_INVARIANT:
        return io->builtin == WGSL_BUILTIN_POSITION ||
               refuse_at(c, attribute->span, "only @builtin(position) can be @invariant");
    case WGSL_AT_INTERPOLATE:
    case WGSL_AT_BLEND_SRC:
        return io->has_location ||
               refuse_at(c, attribute->span, "@%s needs @location", wgsl_attribute_name(attribute->kind));
    default: return true;
    }
}

static bool read_attributes(Checker *c, const WgslAttribute *list, const WgslType *type, WgslIo *io) {
    for (const WgslAttribute *attribute = list; attribute; attribute = attribute->next)
        if (!read_attribute(c, attribute, io)) return false;
    for (const WgslAttribute *attribute = list; attribute; attribute = attribute->next)
        if (!check_combination(c, attribute, io)) return false;
    if (wgsl_is_integer(type->scalar) && !io->has_interpolate) {
        io->sampling = WGSL_FIRST;
        io->interpolation = WGSL_FLAT;
    }
    return true;
}

bool check_io_attributes(Checker *c, WgslAttribute *list, const WgslType *type, WgslIo *io) {
    return read_attributes(c, list, type, io) && check_io_type(c, list, NO_SPAN, type, io);
}

bool check_member_io(Checker *c, WgslAttribute *list, const WgslType *type, WgslIo *io) {
    return read_attributes(c, list, type, io) && (c->is_wgpu || check_io_type(c, list, NO_SPAN, type, io));
}

/* ---- Locations ---- */

static bool claim_location(Checker *c, uint32_t location, Span span) {
    return !is_repeated(c, location) || refuse_at(c, span, "location %u is used twice", location);
}

static bool check_dual_sources(Checker *c, const WgslType *structure, Span span) {
    const WgslMember *sources[2] = {0};
    uint32_t count = 0;
    for (const WgslMember *member = structure->structure->members;
         member < structure->structure->members + structure->count; member++) {
        count += member->io.has_location;
        if (member->io.has_blend_src && member->io.location == 0) sources[member->io.blend_src] = member;
    }
    if (count != 2 || !sources[0] || !sources[1])
        return refuse_at(
            c, span,
            "dual-source blending needs just two locations: @location(0) @blend_src(0) and @location(0) @blend_src(1)");
    return sources[0]->type == sources[1]->type ||
           refuse_at(c, sources[1]->span, "both blend sources must have one type");
}

bool check_struct_locations(Checker *c, const WgslType *structure) {
    if (c->is_wgpu) return true;
    start_distinct_numbers(c);
    for (const WgslMember *member = structure->structure->members;
         member < structure->structure->members + structure->count; member++) {
        if (member->io.has_blend_src) return check_dual_sources(c, structure, member->span);
        if (member->io.has_location && !claim_location(c, member->io.location, member->span)) return false;
    }
    return true;
}

/* ---- An entry point's inputs and outputs ---- */

typedef struct {
    Port port;
    uint64_t builtins;
    bool is_incomplete; /* something in it was wrong, so nothing is said to be missing */
} Interface;

#define BUILTIN_BIT(name) ((uint64_t)1 << WGSL_BUILTIN_##name)

static bool add_builtin(Checker *c, Interface *interface, Span span, WgslBuiltinValue builtin) {
    if (!(builtin_values[builtin].ports >> interface->port & 1))
        return refuse_at(c, span, "%s cannot be %s", builtin_name(builtin), port_names[interface->port]);
    if (interface->builtins >> builtin & 1) return refuse_at(c, span, "%s is used twice", builtin_name(builtin));
    interface->builtins |= (uint64_t)1 << builtin;
    return true;
}

static bool add_value(Checker *c, Interface *interface, Span span, const WgslType *type, const WgslIo *io) {
    const char *name = port_names[interface->port];
    bool has_locations = WITH_LOCATIONS >> interface->port & 1;
    if (io->builtin && io->has_location) return refuse_at(c, span, "a built-in value has no location");
    if (io->builtin) return add_builtin(c, interface, span, io->builtin);
    if (!io->has_location) return refuse_at(c, span, "%s needs @builtin%s", name, has_locations ? " or @location" : "");
    if (!has_locations) return refuse_at(c, span, "%s cannot have a location", name);
    if (io->has_blend_src)
        return interface->port == FRAGMENT_OUT || refuse_at(c, span, "%s cannot have @blend_src", name);
    if (io->interpolation == WGSL_PER_VERTEX && interface->port != FRAGMENT_IN)
        return refuse_at(c, span, "%s cannot be per_vertex", name);
    if (interface->port == MESH_PRIMITIVE ? !io->per_primitive : io->per_primitive && interface->port != FRAGMENT_IN)
        return refuse_at(c, span, "%s %s @per_primitive", name, io->per_primitive ? "cannot be" : "must be");
    if (INTERPOLATED >> interface->port & 1 && wgsl_is_integer(type->scalar) && !io->has_interpolate && !c->is_wgpu)
        return refuse_at(c, span, "an integer that passes between stages needs @interpolate(flat)");
    return claim_location(c, io->location, span);
}

/* What check_member_io and check_struct_locations put off. A repeated location is found as the values are added. */
static bool check_members_late(Checker *c, const WgslType *type) {
    const WgslMember *blended = NULL;
    bool is_valid = true;
    for (const WgslMember *member = type->structure->members; member < type->structure->members + type->count;
         member++) {
        if (member->io.builtin || member->io.has_location)
            is_valid &= check_io_type(c, NULL, member->span, member->type, &member->io);
        if (member->io.has_blend_src && !blended) blended = member;
    }
    return is_valid && (!blended || check_dual_sources(c, type, blended->span));
}

static void add_values(Checker *c, Interface *interface, Span span, const WgslType *type, const WgslIo *io) {
    if (type->kind != WGSL_TYPE_STRUCT || !type->structure->members->span.end) {
        interface->is_incomplete |= type == WGSL_ERROR || !add_value(c, interface, span, type, io);
        return;
    }
    if (c->is_wgpu && !check_members_late(c, type)) {
        interface->is_incomplete = true;
        return;
    }
    for (const WgslMember *member = type->structure->members; member < type->structure->members + type->count; member++)
        interface->is_incomplete |= !add_value(c, interface, member->span, member->type, &member->io);
}

static void check_outputs(Checker *c, Port port, Span span, const WgslType *type, const WgslIo *io) {
    const uint64_t indices = BUILTIN_BIT(POINT_INDEX) | BUILTIN_BIT(LINE_INDICES) | BUILTIN_BIT(TRIANGLE_INDICES);
    Interface outputs = {.port = port};
    start_distinct_numbers(c);
    if (type != WGSL_VOID) add_values(c, &outputs, span, type, io);
    if (outputs.is_incomplete) return;
    if ((port == VERTEX_OUT || port == MESH_VERTEX) && !(outputs.builtins & BUILTIN_BIT(POSITION)))
        refuse_at(c, span,
                  port == VERTEX_OUT ? "a vertex shader must return @builtin(position)"
                                     : "a mesh's vertices need @builtin(position)");
    if (port == TASK_OUT && !outputs.builtins) refuse_at(c, span, "a task shader must return @builtin(mesh_task_size)");
    if (port == MESH_OUT && count_ones(outputs.builtins) != 4)
        refuse_at(c, span, "a mesh needs the built-in values vertices, primitives, vertex_count and primitive_count");
    if (port == MESH_PRIMITIVE && count_ones(outputs.builtins & indices) != 1)
        refuse_at(c, span, "a mesh's primitives need one of point_index, line_indices and triangle_indices");
}

static void check_mesh(Checker *c, const WgslDecl *mesh) {
    const WgslType *type = mesh->type;
    check_outputs(c, MESH_OUT, mesh->span, type, &(WgslIo){0});
    for (uint32_t i = 0; type->kind == WGSL_TYPE_STRUCT && i < type->count; i++) {
        const WgslMember *member = &type->structure->members[i];
        if (member->type->kind != WGSL_TYPE_ARRAY) continue;
        if (member->io.builtin == WGSL_BUILTIN_VERTICES || member->io.builtin == WGSL_BUILTIN_PRIMITIVES)
            check_outputs(c, member->io.builtin == WGSL_BUILTIN_VERTICES ? MESH_VERTEX : MESH_PRIMITIVE, member->span,
                          member->type->element, &(WgslIo){0});
    }
}

void check_stage_interface(Checker *c, const WgslEntryPoint *entry, Span result_span) {
    const WgslFunction *function = entry->function;
    Interface inputs = {.port = 2 * (entry->stage - WGSL_VERTEX)};
    start_distinct_numbers(c);
    for (const WgslDecl *input = function->parameters; input < function->parameters + function->parameter_count;
         input++)
        add_values(c, &inputs, input->span, input->type, input->io);
    if (function->result == WGSL_ERROR) return;
    if (function->result != WGSL_VOID && (entry->stage == WGSL_COMPUTE || entry->stage == WGSL_MESH))
        refuse_at(c, result_span, "a %s shader returns nothing", stage_word(entry->stage));
    else
        check_outputs(c, inputs.port + 1, result_span, function->result, &entry->result);
    if (entry->mesh_output) check_mesh(c, entry->mesh_output);
}

/* Built-in variables: which stages have each, and where an input comes from. */
#include "lower/scalar.h"
#include "spirv/stages.h"

enum {
    VS = STAGE_BIT(STAGE_VERTEX),
    HS = STAGE_BIT(STAGE_HULL),
    DS = STAGE_BIT(STAGE_DOMAIN),
    GS = STAGE_BIT(STAGE_GEOMETRY),
    PS = STAGE_BIT(STAGE_PIXEL),
    MS = STAGE_BIT(STAGE_MESH),
    AS = STAGE_BIT(STAGE_AMPLIFICATION),
    HITS = STAGE_BIT(STAGE_ANY_HIT) | STAGE_BIT(STAGE_CLOSEST_HIT),
    OBJECTS = HITS | STAGE_BIT(STAGE_INTERSECTION),
    TRACED = OBJECTS | STAGE_BIT(STAGE_MISS),
    VERTICES_IN = HS | DS | GS,
    VERTICES_OUT = VS | HS | DS | GS | MS,
    LAST_STAGES = VS | DS | GS | MS,
    EVERY = 0xFFFF,
};

/* BuiltIn.source, with what BuiltIn.detail then is. */
enum {
    FROM_SIGNATURE,
    FROM_SYSTEM,    /* a SystemInput */
    FROM_HOST,      /* a dxilc_runtime_value */
    FROM_OPERATION, /* a DxOp, which takes the component, or the row and column */
    FROM_LANE_MASK,
    FROM_OWN_CODE,
};

#define ROW(name, ...) \
    { SpvBuiltIn##name, __VA_ARGS__ }

/* clang-format off */
static const BuiltIn builtins[] = {
    ROW(Position,                    VERTICES_IN,      VERTICES_OUT, COMP_F32, 4,  SEM_POSITION, FROM_SIGNATURE, 0),
    ROW(PointSize,                   VERTICES_IN,      VERTICES_OUT, COMP_F32, 1,  0, FROM_OWN_CODE, 0),
    ROW(ClipDistance,                VERTICES_IN | PS, VERTICES_OUT, COMP_F32, 0,  SEM_CLIP_DISTANCE, FROM_SIGNATURE, 0),
    ROW(CullDistance,                VERTICES_IN | PS, VERTICES_OUT, COMP_F32, 0,  SEM_CULL_DISTANCE, FROM_SIGNATURE, 0),
    ROW(FragCoord,                   PS,               0,            COMP_F32, 4,  0, FROM_OWN_CODE, 0),
    ROW(GlobalInvocationId,          GROUP_STAGES,     0,            COMP_U32, 3,  0, FROM_SYSTEM, INPUT_GLOBAL_ID),
    ROW(LocalInvocationId,           GROUP_STAGES,     0,            COMP_U32, 3,  0, FROM_SYSTEM, INPUT_LOCAL_ID),
    ROW(LocalInvocationIndex,        GROUP_STAGES,     0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_LOCAL_INDEX),
    ROW(WorkgroupId,                 GROUP_STAGES,     0,            COMP_U32, 3,  0, FROM_SYSTEM, INPUT_WORKGROUP_ID),
    ROW(NumWorkgroups,               GROUP_STAGES,     0,            COMP_U32, 3,  0, FROM_SYSTEM, INPUT_WORKGROUP_COUNT),
    ROW(WorkgroupSize,               GROUP_STAGES,     0,            COMP_U32, 3,  0, FROM_OWN_CODE, 0),
    ROW(VertexIndex,                 VS,               0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_VERTEX_INDEX),
    ROW(InstanceIndex,               VS,               0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_INSTANCE_INDEX),
    ROW(BaseVertex,                  VS,               0,            COMP_U32, 1,  0, FROM_HOST, DXILC_RUNTIME_FIRST_VERTEX),
    ROW(BaseInstance,                VS,               0,            COMP_U32, 1,  0, FROM_HOST, DXILC_RUNTIME_FIRST_INSTANCE),
    ROW(DrawIndex,                   VS | MS | AS,     0,            COMP_U32, 1,  0, FROM_HOST, DXILC_RUNTIME_DRAW_INDEX),
    ROW(ViewIndex,                   VERTICES_OUT | PS | AS, 0,      COMP_U32, 1,  0, FROM_OWN_CODE, 0),
    ROW(DeviceIndex,                 EVERY,            0,            COMP_U32, 1,  0, FROM_OWN_CODE, 0),
    ROW(PrimitiveId,                 VERTICES_IN | PS | OBJECTS, GS | MS, COMP_U32, 1, SEM_PRIMITIVE_ID, FROM_OWN_CODE, 0),
    ROW(InvocationId,                HS | GS,          0,            COMP_U32, 1,  0, FROM_OWN_CODE, 0),
    ROW(Layer,                       PS,               LAST_STAGES,  COMP_U32, 1,  SEM_RENDER_TARGET_ARRAY_INDEX, FROM_SIGNATURE, 0),
    ROW(ViewportIndex,               PS,               LAST_STAGES,  COMP_U32, 1,  SEM_VIEWPORT_ARRAY_INDEX, FROM_SIGNATURE, 0),
    ROW(PrimitiveShadingRateKHR,     0,                LAST_STAGES,  COMP_U32, 1,  SEM_SHADING_RATE, FROM_SIGNATURE, 0),
    ROW(ShadingRateKHR,              PS,               0,            COMP_U32, 1,  SEM_SHADING_RATE, FROM_SIGNATURE, 0),
    ROW(TessLevelOuter,              DS,               HS,           COMP_F32, 4,  SEM_TESS_FACTOR, FROM_SIGNATURE, 0),
    ROW(TessLevelInner,              DS,               HS,           COMP_F32, 2,  SEM_INSIDE_TESS_FACTOR, FROM_SIGNATURE, 0),
    ROW(TessCoord,                   DS,               0,            COMP_F32, 3,  0, FROM_OWN_CODE, 0),
    ROW(PatchVertices,               HS | DS,          0,            COMP_U32, 1,  0, FROM_OWN_CODE, 0),
    ROW(PointCoord,                  PS,               0,            COMP_F32, 2,  0, FROM_OWN_CODE, 0),
    ROW(FrontFacing,                 PS,               0,            COMP_I1,  1,  0, FROM_SYSTEM, INPUT_FRONT_FACING),
    ROW(SampleId,                    PS,               0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_SAMPLE_INDEX),
    ROW(SamplePosition,              PS,               0,            COMP_F32, 2,  0, FROM_SYSTEM, INPUT_SAMPLE_POSITION),
    ROW(SampleMask,                  PS,               PS,           COMP_U32, 0,  SEM_COVERAGE, FROM_OWN_CODE, 0),
    ROW(FragDepth,                   0,                PS,           COMP_F32, 1,  SEM_DEPTH, FROM_SIGNATURE, 0),
    ROW(FragStencilRefEXT,           0,                PS,           COMP_U32, 1,  SEM_STENCIL_REF, FROM_SIGNATURE, 0),
    ROW(HelperInvocation,            PS,               0,            COMP_I1,  1,  0, FROM_OWN_CODE, 0),
    ROW(FullyCoveredEXT,             PS,               0,            COMP_I1,  1,  0, FROM_OWN_CODE, 0),
    ROW(BaryCoordKHR,                PS,               0,            COMP_F32, 3,  SEM_BARYCENTRICS, FROM_SIGNATURE, 0),
    ROW(BaryCoordNoPerspKHR,         PS,               0,            COMP_F32, 3,  SEM_BARYCENTRICS, FROM_SIGNATURE, 0),
    ROW(SubgroupSize,                EVERY,            0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_SUBGROUP_SIZE),
    ROW(SubgroupLocalInvocationId,   EVERY,            0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_SUBGROUP_LANE),
    ROW(SubgroupId,                  GROUP_STAGES,     0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_SUBGROUP_ID),
    ROW(NumSubgroups,                GROUP_STAGES,     0,            COMP_U32, 1,  0, FROM_SYSTEM, INPUT_SUBGROUP_COUNT),
    ROW(SubgroupEqMask,              EVERY,            0,            COMP_U32, 4,  0, FROM_LANE_MASK, 0),
    ROW(SubgroupGeMask,              EVERY,            0,            COMP_U32, 4,  0, FROM_LANE_MASK, 0),
    ROW(SubgroupGtMask,              EVERY,            0,            COMP_U32, 4,  0, FROM_LANE_MASK, 0),
    ROW(SubgroupLeMask,              EVERY,            0,            COMP_U32, 4,  0, FROM_LANE_MASK, 0),
    ROW(SubgroupLtMask,              EVERY,            0,            COMP_U32, 4,  0, FROM_LANE_MASK, 0),
    ROW(CullPrimitiveEXT,            0,                MS,           COMP_I1,  1,  SEM_CULL_PRIMITIVE, FROM_SIGNATURE, 0),
    ROW(PrimitiveLineIndicesEXT,     0,                MS,           COMP_U32, 2,  0, FROM_SIGNATURE, 0),
    ROW(PrimitiveTriangleIndicesEXT, 0,                MS,           COMP_U32, 3,  0, FROM_SIGNATURE, 0),
    ROW(LaunchIdKHR,                 RAY_STAGES,       0,            COMP_U32, 3,  0, FROM_OPERATION, DX_DispatchRaysIndex),
    ROW(LaunchSizeKHR,               RAY_STAGES,       0,            COMP_U32, 3,  0, FROM_OPERATION, DX_DispatchRaysDimensions),
    ROW(WorldRayOriginKHR,           TRACED,           0,            COMP_F32, 3,  0, FROM_OPERATION, DX_WorldRayOrigin),
    ROW(WorldRayDirectionKHR,        TRACED,           0,            COMP_F32, 3,  0, FROM_OPERATION, DX_WorldRayDirection),
    ROW(RayTminKHR,                  TRACED,           0,            COMP_F32, 1,  0, FROM_OPERATION, DX_RayTMin),
    ROW(RayTmaxKHR,                  TRACED,           0,            COMP_F32, 1,  0, FROM_OPERATION, DX_RayTCurrent),
    ROW(IncomingRayFlagsKHR,         TRACED,           0,            COMP_U32, 1,  0, FROM_OPERATION, DX_RayFlags),
    ROW(ObjectRayOriginKHR,          OBJECTS,          0,            COMP_F32, 3,  0, FROM_OPERATION, DX_ObjectRayOrigin),
    ROW(ObjectRayDirectionKHR,       OBJECTS,          0,            COMP_F32, 3,  0, FROM_OPERATION, DX_ObjectRayDirection),
    ROW(ObjectToWorldKHR,            OBJECTS,          0,            COMP_F32, 12, 0, FROM_OPERATION, DX_ObjectToWorld),
    ROW(WorldToObjectKHR,            OBJECTS,          0,            COMP_F32, 12, 0, FROM_OPERATION, DX_WorldToObject),
    ROW(InstanceCustomIndexKHR,      OBJECTS,          0,            COMP_U32, 1,  0, FROM_OPERATION, DX_InstanceID),
    ROW(InstanceId,                  OBJECTS,          0,            COMP_U32, 1,  0, FROM_OPERATION, DX_InstanceIndex),
    ROW(RayGeometryIndexKHR,         OBJECTS,          0,            COMP_U32, 1,  0, FROM_OPERATION, DX_GeometryIndex),
    ROW(HitKindKHR,                  HITS,             0,            COMP_U32, 1,  0, FROM_OPERATION, DX_HitKind),
};
/* clang-format on */

const BuiltIn *spirv_find_builtin(Translator *t, uint32_t builtin, const DataType *type, bool is_output) {
    for (const BuiltIn *row = builtins; row < builtins + COUNT(builtins); row++) {
        if (row->builtin != builtin) continue;
        if (!((is_output ? row->outputs : row->inputs) & STAGE_BIT(t->stage)))
            spirv_malformed(t, "has BuiltIn %u, which is no %s of a %s shader", builtin, is_output ? "output" : "input",
                            stage_name(t->stage));
        if (type->scalar != data_scalar(row->component)->scalar || (row->scalars && type->scalars != row->scalars))
            spirv_malformed(t, "has the wrong type for BuiltIn %u", builtin);
        return row;
    }
    spirv_unsupported(t, "BuiltIn %u", builtin);
}

Value spirv_fragment_position(Translator *t, uint32_t component) {
    if (t->per_sample)
        lower_declare(t->l, (Varying){SIG_INPUT, SEM_POSITION, .type = COMP_F32, .columns = 4,
                                      .interpolation = INTERP_NOPERSPECTIVE_SAMPLE});
    return lower_system_input(t->l, INPUT_FRAGMENT_POSITION, component);
}

/* Direct3D 12 gives the whole pixel's coverage to each of its samples. */
Value spirv_sample_mask(Translator *t) {
    Value mask = lower_system_input(t->l, INPUT_SAMPLE_MASK, 0);
    if (!t->per_sample) return mask;
    Value sample = lower_system_input(t->l, INPUT_SAMPLE_INDEX, 0);
    return ir_and(t->b, mask, ir_binary(t->b, OP_SHL, ir_i32(t->m, 1), sample));
}

/* A geometry shader reads it by an operation, and declares it all the same. */
static Value primitive_index(Translator *t) {
    if (STAGE_BIT(t->stage) & RAY_STAGES) return ir_dx0(t->b, DX_PrimitiveIndex, TY_I32);
    if (t->stage == STAGE_GEOMETRY) lower_declare(t->l, (Varying){SIG_INPUT, SEM_PRIMITIVE_ID, .type = COMP_U32});
    return lower_system_input(t->l, INPUT_PRIMITIVE_INDEX, 0);
}

static Value view_index(Translator *t) {
    if (t->stage == STAGE_AMPLIFICATION && lower_runtime_source(t->l, DXILC_RUNTIME_VIEW_INDEX) == DXILC_FROM_NATIVE)
        spirv_unsupported(t, "the view index in a task shader, unless the host supplies it,");
    return lower_system_input(t->l, INPUT_VIEW_INDEX, 0);
}

static Value domain_location(Translator *t, uint32_t axis) {
    if (axis == 2 && t->l->entry->tessellation.domain != DOMAIN_TRIANGLE) return ir_f32(t->m, 0);
    return IR_DX(t->b, DX_DomainLocation, TY_F32, ir_i8(t->m, axis));
}

static Value from_own_code(Translator *t, uint32_t builtin, uint32_t index) {
    switch (builtin) {
    case SpvBuiltInPointSize: return spirv_stand_in(t, STAND_IN_POINT_SIZE, TY_F32);
    case SpvBuiltInPointCoord: return spirv_stand_in(t, STAND_IN_POINT_COORD, TY_F32);
    case SpvBuiltInFragCoord: return spirv_fragment_position(t, index);
    case SpvBuiltInWorkgroupSize: return ir_i32(t->m, t->modes.threads[index]);
    case SpvBuiltInViewIndex: return view_index(t);
    case SpvBuiltInPrimitiveId: return primitive_index(t);
    case SpvBuiltInInvocationId: return t->hull ? spirv_hull_invocation(t) : ir_dx0(t->b, DX_GSInstanceID, TY_I32);
    case SpvBuiltInTessCoord: return domain_location(t, index);
    case SpvBuiltInPatchVertices: return ir_i32(t->m, t->input_vertices);
    case SpvBuiltInSampleMask: return index ? ir_i32(t->m, 0) : spirv_sample_mask(t);
    case SpvBuiltInHelperInvocation: return spirv_is_helper(t);
    case SpvBuiltInFullyCoveredEXT: return int_test(t->b, ICMP_NE, ir_dx0(t->b, DX_InnerCoverage, TY_I32), 0);
    default: return ir_i32(t->m, 0); /* the index of the only device */
    }
}

static Value from_operation(Translator *t, const BuiltIn *builtin, uint32_t index) {
    enum { TRANSFORM_ROWS = 3 };
    TypeId type = data_scalar(builtin->component)->scalar;
    if (builtin->scalars == 1) return ir_dx0(t->b, builtin->detail, type);
    if (builtin->scalars == 3) return IR_DX(t->b, builtin->detail, type, ir_i8(t->m, index));
    Value row = ir_i32(t->m, index % TRANSFORM_ROWS);
    return IR_DX(t->b, builtin->detail, type, row, ir_i8(t->m, index / TRANSFORM_ROWS));
}

/* The workgroup is one row in DXIL. */
static Value flattened_id(Translator *t, SystemInput input, uint32_t axis) {
    const uint32_t *size = t->modes.threads;
    Value id = lower_system_input(t->l, INPUT_LOCAL_INDEX, 0);
    for (uint32_t i = 0; i < axis; i++) id = int_op(t->b, OP_UDIV, id, size[i]);
    id = int_op(t->b, OP_UREM, id, size[axis]);
    if (input == INPUT_LOCAL_ID) return id;
    return ir_add(t->b, id, int_op(t->b, OP_MUL, lower_system_input(t->l, INPUT_WORKGROUP_ID, axis), size[axis]));
}

static Value from_system(Translator *t, SystemInput input, uint32_t index) {
    if (t->flattened && (input == INPUT_LOCAL_ID || input == INPUT_GLOBAL_ID)) return flattened_id(t, input, index);
    if (input == INPUT_SUBGROUP_ID || input == INPUT_SUBGROUP_COUNT)
        spirv_expect(t, t->counts_subgroups, "reads a built-in that the entry point does not list");
    return lower_system_input(t->l, input, index);
}

Value spirv_builtin_input(Translator *t, const BuiltIn *builtin, uint32_t index) {
    switch (builtin->source) {
    case FROM_SIGNATURE: return 0;
    case FROM_SYSTEM: return from_system(t, builtin->detail, index);
    case FROM_HOST: return lower_runtime_value(t->l, builtin->detail, 0);
    case FROM_OPERATION: return from_operation(t, builtin, index);
    case FROM_LANE_MASK: return spirv_lane_mask(t, builtin->builtin, index);
    default: return from_own_code(t, builtin->builtin, index);
    }
}

static bool asks_for_samples(Translator *t, uint32_t id, const Decorations *decorations) {
    uint32_t builtin = decorations->values[DECOR_BuiltIn];
    if (builtin == SpvBuiltInSampleId || builtin == SpvBuiltInSamplePosition || decorated(decorations, DECOR_Sample))
        return true;
    const SpirvType *type = spirv_innermost(spirv_variable_type(t, id));
    spirv_spend_many(t, type->members ? type->count : 0);
    for (uint32_t i = 0; type->members && i < type->count; i++)
        if (decorated(&type->member_decorations[i], DECOR_Sample)) return true;
    return false;
}

void spirv_prepare_builtins(Translator *t) {
    bool is_pixel = t->stage == STAGE_PIXEL;
    if (!is_pixel && !(STAGE_BIT(t->stage) & GROUP_STAGES)) return;
    t->per_sample = is_pixel && t->l->options->flags & DXILC_SAMPLE_SHADING;
    for (uint32_t next = 0, id; (id = spirv_next_interface_variable(t, SpvStorageClassInput, &next));) {
        Decorations decorations;
        spirv_read_decorations(t->module, id, &decorations, NULL, 0);
        uint32_t builtin = decorations.values[DECOR_BuiltIn];
        t->per_sample |= is_pixel && asks_for_samples(t, id, &decorations);
        t->counts_subgroups |= !is_pixel && (builtin == SpvBuiltInSubgroupId || builtin == SpvBuiltInNumSubgroups);
    }
    /* Only this element makes a shader run for each sample whatever its inputs are, and whether or not it reads them.
     */
    if (t->per_sample) lower_system_input(t->l, INPUT_SAMPLE_INDEX, 0);
    if (t->counts_subgroups) lower_system_input(t->l, INPUT_SUBGROUP_ID, 0);
}

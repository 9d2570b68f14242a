#include "lower/ray_query.h"

enum { TRANSFORM_ROWS = 3, TRANSFORM_COLUMNS = 4, TRANSFORM = TRANSFORM_ROWS * TRANSFORM_COLUMNS };

#define ALWAYS(name) \
    { DX_RayQuery_##name, DX_RayQuery_##name }
#define OF_HIT(name) \
    { DX_RayQuery_Candidate##name, DX_RayQuery_Committed##name }

static const struct {
    uint16_t ops[2]; /* for the candidate, and for the committed hit */
    uint8_t component, count;
} fields[] = {
    [RAY_FLAGS] = {ALWAYS(RayFlags), COMP_U32, 1},
    [RAY_T_MIN] = {ALWAYS(RayTMin), COMP_F32, 1},
    [RAY_ORIGIN] = {ALWAYS(WorldRayOrigin), COMP_F32, 3},
    [RAY_DIRECTION] = {ALWAYS(WorldRayDirection), COMP_F32, 3},
    [HIT_KIND] = {{DX_RayQuery_CandidateType, DX_RayQuery_CommittedStatus}, COMP_U32, 1},
    [HIT_T] = {{DX_RayQuery_CandidateTriangleRayT, DX_RayQuery_CommittedRayT}, COMP_F32, 1},
    [HIT_INSTANCE_CUSTOM_INDEX] = {OF_HIT(InstanceID), COMP_U32, 1},
    [HIT_INSTANCE_INDEX] = {OF_HIT(InstanceIndex), COMP_U32, 1},
    [HIT_RECORD_OFFSET] = {OF_HIT(InstanceContributionToHitGroupIndex), COMP_U32, 1},
    [HIT_GEOMETRY_INDEX] = {OF_HIT(GeometryIndex), COMP_U32, 1},
    [HIT_PRIMITIVE_INDEX] = {OF_HIT(PrimitiveIndex), COMP_U32, 1},
    [HIT_BARYCENTRICS] = {OF_HIT(TriangleBarycentrics), COMP_F32, 2},
    [HIT_FRONT_FACE] = {OF_HIT(TriangleFrontFace), COMP_I1, 1},
    [HIT_BOX_IS_OPAQUE] = {ALWAYS(CandidateProceduralPrimitiveNonOpaque), COMP_I1, 1},
    [HIT_OBJECT_ORIGIN] = {OF_HIT(ObjectRayOrigin), COMP_F32, 3},
    [HIT_OBJECT_DIRECTION] = {OF_HIT(ObjectRayDirection), COMP_F32, 3},
    [HIT_OBJECT_TO_WORLD] = {OF_HIT(ObjectToWorld3x4), COMP_F32, TRANSFORM},
    [HIT_WORLD_TO_OBJECT] = {OF_HIT(WorldToObject3x4), COMP_F32, TRANSFORM},
};

Value ray_query_new(Lower *l) { return IR_DX(l->b, DX_AllocateRayQuery, TY_VOID, ir_i32(l->m, 0)); }

void ray_query_start(Lower *l, Value query, const Ray *ray) {
    Value scene = lower_handle(l, ray->scene);
    IR_DX(l->b, DX_RayQuery_TraceRayInline, TY_VOID, query, scene, ray->flags, ray->cull_mask, ray->origin[0],
          ray->origin[1], ray->origin[2], ray->t_min, ray->direction[0], ray->direction[1], ray->direction[2],
          ray->t_max);
}

static Value read_scalar(Lower *l, DxOp op, const DataType *type, Value query, uint32_t i) {
    if (type->kind == DATA_SCALAR) return IR_DX(l->b, op, type->scalar, query);
    if (type->kind == DATA_VECTOR) return IR_DX(l->b, op, type->scalar, query, ir_i8(l->m, i));
    Value row = ir_i32(l->m, i % TRANSFORM_ROWS);
    return IR_DX(l->b, op, type->scalar, query, row, ir_i8(l->m, i / TRANSFORM_ROWS));
}

Val ray_query_get(Lower *l, Value query, RayField field, bool committed) {
    uint32_t count = fields[field].count;
    const DataType *type = count == TRANSFORM
                               ? data_matrix(l->arena, COMP_F32, TRANSFORM_COLUMNS, TRANSFORM_ROWS, 0, false)
                               : data_vector(fields[field].component, count);
    Value *out;
    Val result = val_new(l, type, &out);
    for (uint32_t i = 0; i < count; i++) out[i] = read_scalar(l, fields[field].ops[committed], type, query, i);
    if (field == HIT_BOX_IS_OPAQUE) out[0] = ir_not(l->b, out[0]);
    return result;
}

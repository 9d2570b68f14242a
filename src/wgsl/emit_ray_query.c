/* wgpu's ray queries. Direct3D 12 leaves a bad ray or a call out of order undefined, so each query tracks its state,
 * and such a call does nothing and gives zero. */
#include "lower/ray_query.h"
#include "lower/scalar.h"
#include "wgsl/emit_state.h"

typedef enum { QUERY_IDLE, QUERY_STARTED, QUERY_AT_CANDIDATE, QUERY_FINISHED } QueryState;
enum { KIND_NONE_HIT, KIND_TRIANGLE, KIND_GENERATED, KIND_BOX }; /* RayIntersection.kind */
enum {
    DESC_FLAGS,
    DESC_CULL_MASK,
    DESC_T_MIN,
    DESC_T_MAX,
    DESC_ORIGIN,
    DESC_DIRECTION = DESC_ORIGIN + 3,
    DESC_SCALARS = 10
};

RayQuery emit_new_ray_query(Emitter *e) {
    RayQuery query = {ray_query_new(e->l), 0};
    if (!emit_guards(e, DXILC_NO_RAY_QUERY_TRACKING)) return query;
    query.state = ir_new_var(e->b, TY_I32);
    ir_write(e->b, query.state, ir_i32(e->l->m, QUERY_IDLE));
    return query;
}

static void set_state(Lower *l, RayQuery query, QueryState state) {
    if (query.state) ir_write(l->b, query.state, ir_i32(l->m, state));
}

static BlockId begin_if_between(Lower *l, RayQuery query, QueryState first, QueryState last) {
    if (!query.state) return lower_begin_if(l, ir_bool(l->m, true));
    return lower_begin_if(
        l, int_test(l->b, ICMP_ULE, int_op(l->b, OP_SUB, ir_read(l->b, query.state), first), last - first));
}

static Value get(Lower *l, RayQuery query, RayField field, bool committed) {
    return ray_query_get(l, query.handle, field, committed).at[0];
}

/* Each of these sets of flags excludes one another: the four about opacity; skipping triangles, and culling either
 * face; skipping triangles, and skipping boxes. */
static Value flags_agree(Builder *b, Value flags) {
    static const uint16_t exclusive[] = {0x1 | 0x2 | 0x40 | 0x80, 0x100 | 0x10 | 0x20, 0x100 | 0x200};
    Value agree = ir_bool(b->m, true);
    for (size_t i = 0; i < COUNT(exclusive); i++)
        agree =
            ir_and(b, agree, int_test(b, ICMP_ULE, ir_dx1(b, DX_Countbits, int_op(b, OP_AND, flags, exclusive[i])), 1));
    return agree;
}

static Value bits_below_infinity(Builder *b, Value x, Predicate predicate) {
    return int_test(b, predicate, int_op(b, OP_AND, ir_bitcast(b, x, TY_I32), INT32_MAX), 0x7F800000);
}

/* NaNs are told by their bits, since fast maths assumes that there are none. */
static Value is_valid_ray(Builder *b, const Value *desc) {
    Value valid = flags_agree(b, desc[DESC_FLAGS]);
    for (int i = DESC_T_MIN; i < DESC_SCALARS; i++)
        valid = ir_and(b, valid, bits_below_infinity(b, desc[i], i < DESC_ORIGIN ? ICMP_ULE : ICMP_ULT));
    valid = ir_and(b, valid, float_test(b, FCMP_OGE, desc[DESC_T_MIN], 0));
    return ir_and(b, valid, ir_compare(b, FCMP_OLE, desc[DESC_T_MIN], desc[DESC_T_MAX]));
}

static void initialise(Lower *l, RayQuery query, Descriptor scene, const Value *desc) {
    Ray ray = {scene, desc[DESC_FLAGS], desc[DESC_CULL_MASK], .t_min = desc[DESC_T_MIN], .t_max = desc[DESC_T_MAX]};
    memcpy(ray.origin, desc + DESC_ORIGIN, sizeof ray.origin);
    memcpy(ray.direction, desc + DESC_DIRECTION, sizeof ray.direction);
    set_state(l, query, QUERY_IDLE);
    BlockId after = lower_begin_if(l, query.state ? is_valid_ray(l->b, desc) : ir_bool(l->m, true));
    ray_query_start(l, query.handle, &ray);
    set_state(l, query, QUERY_STARTED);
    ir_start_block(l->b, after);
}

static Val proceed(Lower *l, RayQuery query) {
    Builder *b = l->b;
    Var result = ir_new_var(b, TY_I1);
    ir_write(b, result, ir_bool(l->m, false));
    BlockId after = begin_if_between(l, query, QUERY_STARTED, QUERY_AT_CANDIDATE);
    Value found = IR_DX(b, DX_RayQuery_Proceed, TY_I1, query.handle);
    ir_write(b, result, found);
    Value finished = ir_i32(l->m, QUERY_FINISHED);
    if (query.state) ir_write(b, query.state, ir_select(b, found, ir_i32(l->m, QUERY_AT_CANDIDATE), finished));
    ir_start_block(b, after);
    return val_splat(l, data_scalar(COMP_I1), ir_read(b, result));
}

/* `t` is 0 for a triangle. */
static Value can_commit(Lower *l, RayQuery query, Value t) {
    Builder *b = l->b;
    Value fits = int_test(b, t ? ICMP_NE : ICMP_EQ, get(l, query, HIT_KIND, false), 0);
    if (!t) return fits;
    fits = ir_and(b, fits, ir_compare(b, FCMP_OGE, t, get(l, query, RAY_T_MIN, false)));
    return ir_and(b, fits, ir_compare(b, FCMP_OLE, t, get(l, query, HIT_T, true)));
}

static void commit(Lower *l, RayQuery query, Value t) {
    BlockId after = begin_if_between(l, query, QUERY_AT_CANDIDATE, QUERY_AT_CANDIDATE);
    BlockId committed = lower_begin_if(l, query.state ? can_commit(l, query, t) : ir_bool(l->m, true));
    if (t)
        IR_DX(l->b, DX_RayQuery_CommitProceduralPrimitiveHit, TY_VOID, query.handle, t);
    else
        IR_DX(l->b, DX_RayQuery_CommitNonOpaqueTriangleHit, TY_VOID, query.handle);
    ir_start_block(l->b, committed);
    ir_start_block(l->b, after);
}

static void terminate(Lower *l, RayQuery query) {
    BlockId after = begin_if_between(l, query, QUERY_STARTED, QUERY_AT_CANDIDATE);
    IR_DX(l->b, DX_RayQuery_Abort, TY_VOID, query.handle);
    set_state(l, query, QUERY_FINISHED);
    ir_start_block(l->b, after);
}

static void store_member(Lower *l, const Place *whole, uint32_t index, Val value) {
    Place member = *whole;
    place_part(l, &member, index);
    place_store(l, &member, value);
}

/* Reads the members of a RayIntersection that only triangles have, or all the others. */
static void read_hit(Lower *l, RayQuery query, bool committed, bool of_triangle, const Place *result) {
    static const uint8_t members[] = {HIT_KIND,
                                      HIT_T,
                                      HIT_INSTANCE_CUSTOM_INDEX,
                                      HIT_INSTANCE_INDEX,
                                      HIT_RECORD_OFFSET,
                                      HIT_GEOMETRY_INDEX,
                                      HIT_PRIMITIVE_INDEX,
                                      HIT_BARYCENTRICS,
                                      HIT_FRONT_FACE,
                                      HIT_OBJECT_TO_WORLD,
                                      HIT_WORLD_TO_OBJECT};
    for (uint32_t i = 1; i < COUNT(members); i++) {
        RayField field = members[i];
        if (of_triangle == (field == HIT_BARYCENTRICS || field == HIT_FRONT_FACE || (field == HIT_T && !committed)))
            store_member(l, result, i, ray_query_get(l, query.handle, field, committed));
    }
}

static Val intersection(Lower *l, RayQuery query, bool committed, const DataType *type) {
    Builder *b = l->b;
    Place result = place_variable(l, type);
    place_store(l, &result, val_zero(l, type));
    BlockId after = begin_if_between(l, query, QUERY_AT_CANDIDATE, committed ? QUERY_FINISHED : QUERY_AT_CANDIDATE);
    Value kind = get(l, query, HIT_KIND, committed);
    if (!committed)
        kind = int_op(b, OP_OR, int_op(b, OP_SHL, kind, 1), 1); /* 0 and 1 become KIND_TRIANGLE and KIND_BOX */
    store_member(l, &result, 0, val_splat(l, data_scalar(COMP_U32), kind));
    BlockId after_hit = lower_begin_if(l, int_test(b, ICMP_NE, kind, KIND_NONE_HIT));
    read_hit(l, query, committed, false, &result);
    BlockId after_triangle = lower_begin_if(l, int_test(b, ICMP_EQ, kind, KIND_TRIANGLE));
    read_hit(l, query, committed, true, &result);
    ir_start_block(b, after_triangle);
    ir_start_block(b, after_hit);
    ir_start_block(b, after);
    return place_load(l, &result);
}

Val emit_ray_query_call(Emitter *e, const WgslExpr *call, const Operand *args) {
    RayQuery query = args[0].query;
    switch (call->op) {
    case WGSL_FN_rayQueryInitialize: initialise(e->l, query, args[1].descriptor, args[2].value.at); break;
    case WGSL_FN_rayQueryProceed: return proceed(e->l, query);
    case WGSL_FN_rayQueryGenerateIntersection: commit(e->l, query, args[1].value.at[0]); break;
    case WGSL_FN_rayQueryConfirmIntersection: commit(e->l, query, 0); break;
    case WGSL_FN_rayQueryTerminate: terminate(e->l, query); break;
    default:
        return intersection(e->l, query, call->op == WGSL_FN_rayQueryGetCommittedIntersection,
                            emit_type(e, call->type));
    }
    return (Val){0};
}

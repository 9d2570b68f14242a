/* Built-in inputs as WGSL and Vulkan define them, from what Direct3D 12 supplies. */
#include "lower/interface.h"
#include "lower/place.h"
#include "lower/scalar.h"
#include "lower/subgroup.h"

static Value read_system_value(Lower *l, Semantic semantic, ComponentType type, uint8_t columns, uint32_t column) {
    return lower_read(l, lower_declare(l, (Varying){SIG_INPUT, semantic, .type = type, .columns = columns}), 0, column,
                      0);
}

/* SV_VertexID and SV_InstanceID leave out the draw's base. */
static Value draw_index(Lower *l, Semantic semantic, dxilc_runtime_value base) {
    Value index = read_system_value(l, semantic, COMP_U32, 1, 0);
    return ir_add(l->b, index, lower_runtime_value(l, base, 0));
}

static Value fragment_position(Lower *l, uint32_t component) {
    Value x = read_system_value(l, SEM_POSITION, COMP_F32, 4, component);
    return component == 3 ? ir_fdiv(l->b, ir_f32(l->m, 1), x) : x;
}

/* The element is what makes the shader run once for each sample. */
static Value sample_index(Lower *l) {
    lower_declare(l, (Varying){SIG_INPUT, SEM_SAMPLE_INDEX, .type = COMP_U32});
    return ir_dx0(l->b, DX_SampleIndex, TY_I32);
}

static Value sample_position(Lower *l, uint32_t component) {
    Value position = IR_DX(l->b, DX_RenderTargetGetSamplePosition, TY_VOID, sample_index(l));
    return float_op(l->b, OP_FADD, ir_extract(l->b, position, component), 0.5);
}

/* Where a shader has both kinds, they take semantic indices 0 and 1. */
Slot lower_declare_barycentrics(Lower *l, Interpolation interpolation) {
    Varying varying = {SIG_INPUT, SEM_BARYCENTRICS, .type = COMP_F32, .columns = 3, .interpolation = interpolation};
    VEC_EACH (const SigElement, element, &l->entry->signatures[SIG_INPUT])
        if (element->semantic == SEM_BARYCENTRICS && !element->index)
            varying.index =
                interpolation_has_perspective(element->interpolation) != interpolation_has_perspective(interpolation);
    return lower_declare(l, varying);
}

static Value barycentric(Lower *l, Interpolation interpolation, uint32_t component) {
    return lower_read(l, lower_declare_barycentrics(l, interpolation), 0, component, 0);
}

static Value thread_id(Lower *l, DxOp op, uint32_t axis) { return IR_DX(l->b, op, TY_I32, ir_i32(l->m, axis)); }

/* `scale` is how many of the id's steps make a workgroup. */
static Value based_id(Lower *l, DxOp op, uint32_t axis, uint32_t scale) {
    Value id = thread_id(l, op, axis);
    if (lower_runtime_source(l, DXILC_RUNTIME_BASE_WORKGROUP) == DXILC_FROM_ZERO) return id;
    return ir_add(l->b, id, int_op(l->b, OP_MUL, lower_runtime_value(l, DXILC_RUNTIME_BASE_WORKGROUP, axis), scale));
}

/* The host knows only its own dispatch. A payload is the sign that a task shader made this one. */
static Value workgroup_count(Lower *l, uint32_t axis) {
    if (l->entry->stage == STAGE_MESH && l->entry->payload_size)
        lower_unsupported(l, "the number of workgroups that a task shader launched, unless the payload holds it,");
    return lower_runtime_value(l, DXILC_RUNTIME_WORKGROUP_COUNT, axis);
}

static Value local_index(Lower *l) { return ir_dx0(l->b, DX_FlattenedThreadIdInGroup, TY_I32); }

/* Drivers may cut a group of several dimensions into waves in any way, so each wave takes a number from a counter. */
static void count_subgroups(Lower *l) {
    Builder *b = l->b;
    Place counter = place_workgroup(l, data_scalar(COMP_U32), STR("the subgroup counter"));
    lower_zero_workgroup(l, &counter, 1);
    Var taken = ir_new_var(b, TY_I32);
    BlockId after = lower_begin_if(l, subgroup_elect(l));
    ir_write(b, taken, place_atomic(l, &counter, RMW_ADD, ir_i32(l->m, 1)));
    ir_start_block(b, after);
    l->subgroup_id = ir_dx1(b, DX_WaveReadLaneFirst, ir_read(b, taken));
    lower_barrier(l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
    l->subgroup_count = place_load_scalar(l, &counter);
}

static Value subgroup_place(Lower *l, bool want_count) {
    const uint32_t *threads = l->entry->threads;
    if (threads[1] * threads[2] > 1) {
        if (!l->subgroup_id) count_subgroups(l);
        return want_count ? l->subgroup_count : l->subgroup_id;
    }
    Value size = subgroup_size(l);
    return ir_binary(l->b, OP_UDIV, want_count ? int_op(l->b, OP_ADD, size, threads[0] - 1) : local_index(l), size);
}

Value lower_system_input(Lower *l, SystemInput input, uint32_t component) {
    switch (input) {
    case INPUT_VERTEX_INDEX: return draw_index(l, SEM_VERTEX_ID, DXILC_RUNTIME_FIRST_VERTEX);
    case INPUT_INSTANCE_INDEX: return draw_index(l, SEM_INSTANCE_ID, DXILC_RUNTIME_FIRST_INSTANCE);
    case INPUT_FRAGMENT_POSITION: return fragment_position(l, component);
    case INPUT_FRONT_FACING: return read_system_value(l, SEM_IS_FRONT_FACE, COMP_I1, 1, 0);
    case INPUT_SAMPLE_INDEX: return sample_index(l);
    case INPUT_SAMPLE_POSITION: return sample_position(l, component);
    case INPUT_SAMPLE_MASK: return ir_dx0(l->b, DX_Coverage, TY_I32);
    case INPUT_PRIMITIVE_INDEX:
        if (l->entry->stage != STAGE_PIXEL) return ir_dx0(l->b, DX_PrimitiveID, TY_I32);
        return read_system_value(l, SEM_PRIMITIVE_ID, COMP_U32, 1, 0);
    case INPUT_VIEW_INDEX: return lower_runtime_value(l, DXILC_RUNTIME_VIEW_INDEX, 0);
    case INPUT_BARYCENTRICS: return barycentric(l, INTERP_LINEAR, component);
    case INPUT_LINEAR_BARYCENTRICS: return barycentric(l, INTERP_NOPERSPECTIVE, component);
    case INPUT_LOCAL_ID: return thread_id(l, DX_ThreadIdInGroup, component);
    case INPUT_LOCAL_INDEX: return local_index(l);
    case INPUT_GLOBAL_ID: return based_id(l, DX_ThreadId, component, l->entry->threads[component]);
    case INPUT_WORKGROUP_ID: return based_id(l, DX_GroupId, component, 1);
    case INPUT_WORKGROUP_COUNT: return workgroup_count(l, component);
    case INPUT_SUBGROUP_SIZE: return subgroup_size(l);
    case INPUT_SUBGROUP_LANE: return subgroup_lane(l);
    default: return subgroup_place(l, input == INPUT_SUBGROUP_COUNT);
    }
}

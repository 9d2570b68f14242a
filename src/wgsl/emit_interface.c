/* The entry point's parameters and result. */
#include "lower/interface.h"
#include "lower/mesh.h"
#include "lower/scalar.h"
#include "wgsl/emit_state.h"

static Interpolation interpolation_of(const WgslIo *io) {
    static const uint8_t modes[][3] = {
        [WGSL_PERSPECTIVE] = {INTERP_LINEAR, INTERP_LINEAR_CENTROID, INTERP_LINEAR_SAMPLE},
        [WGSL_LINEAR] = {INTERP_NOPERSPECTIVE, INTERP_NOPERSPECTIVE_CENTROID, INTERP_NOPERSPECTIVE_SAMPLE},
    };
    return io->interpolation >= WGSL_FLAT || io->per_primitive ? INTERP_CONSTANT
                                                               : modes[io->interpolation][io->sampling];
}

static Slot declare_location(Emitter *e, SigKind kind, const WgslIo *io, const DataType *type, Str name) {
    return lower_declare(e->l, (Varying){kind, SEM_ARBITRARY, io->has_blend_src ? io->blend_src : io->location,
                                         type->component, (uint8_t)type->count, .interpolation = interpolation_of(io),
                                         .name = name});
}

/* Inputs. */

/* x + width * (y + height * z), where `scale` gives the steps of the id in one workgroup. */
static Value linear_index(Lower *l, SystemInput id, const uint32_t scale[2]) {
    Value index = lower_system_input(l, id, 2);
    for (uint32_t axis = 2; axis-- > 0;) {
        Value extent = int_op(l->b, OP_MUL, lower_system_input(l, INPUT_WORKGROUP_COUNT, axis), scale[axis]);
        index = ir_dx3(l->b, DX_UMad, index, extent, lower_system_input(l, id, axis));
    }
    return index;
}

static Value read_builtin(Lower *l, WgslBuiltinValue builtin, uint32_t component) {
    static const uint8_t inputs[WGSL_BUILTIN_COUNT] = {
        [WGSL_BUILTIN_VERTEX_INDEX] = INPUT_VERTEX_INDEX,
        [WGSL_BUILTIN_INSTANCE_INDEX] = INPUT_INSTANCE_INDEX,
        [WGSL_BUILTIN_POSITION] = INPUT_FRAGMENT_POSITION,
        [WGSL_BUILTIN_FRONT_FACING] = INPUT_FRONT_FACING,
        [WGSL_BUILTIN_PRIMITIVE_INDEX] = INPUT_PRIMITIVE_INDEX,
        [WGSL_BUILTIN_SAMPLE_INDEX] = INPUT_SAMPLE_INDEX,
        [WGSL_BUILTIN_SAMPLE_MASK] = INPUT_SAMPLE_MASK,
        [WGSL_BUILTIN_LOCAL_INVOCATION_ID] = INPUT_LOCAL_ID,
        [WGSL_BUILTIN_LOCAL_INVOCATION_INDEX] = INPUT_LOCAL_INDEX,
        [WGSL_BUILTIN_GLOBAL_INVOCATION_ID] = INPUT_GLOBAL_ID,
        [WGSL_BUILTIN_WORKGROUP_ID] = INPUT_WORKGROUP_ID,
        [WGSL_BUILTIN_NUM_WORKGROUPS] = INPUT_WORKGROUP_COUNT,
        [WGSL_BUILTIN_SUBGROUP_INVOCATION_ID] = INPUT_SUBGROUP_LANE,
        [WGSL_BUILTIN_SUBGROUP_SIZE] = INPUT_SUBGROUP_SIZE,
        [WGSL_BUILTIN_SUBGROUP_ID] = INPUT_SUBGROUP_ID,
        [WGSL_BUILTIN_NUM_SUBGROUPS] = INPUT_SUBGROUP_COUNT,
        [WGSL_BUILTIN_VIEW_INDEX] = INPUT_VIEW_INDEX,
        [WGSL_BUILTIN_BARYCENTRIC] = INPUT_BARYCENTRICS,
        [WGSL_BUILTIN_BARYCENTRIC_NO_PERSPECTIVE] = INPUT_LINEAR_BARYCENTRICS,
    };
    switch (builtin) {
    case WGSL_BUILTIN_GLOBAL_INVOCATION_INDEX: return linear_index(l, INPUT_GLOBAL_ID, l->entry->threads);
    case WGSL_BUILTIN_WORKGROUP_INDEX: return linear_index(l, INPUT_WORKGROUP_ID, (const uint32_t[]){1, 1});
    case WGSL_BUILTIN_DRAW_INDEX: return lower_runtime_value(l, DXILC_RUNTIME_DRAW_INDEX, 0);
    default: return lower_system_input(l, inputs[builtin], component);
    }
}

/* The input is an array of its value at each corner of the triangle. */
static void read_per_vertex(Emitter *e, const WgslIo *io, const DataType *type, Str name, Value *out) {
    Module *m = e->l->m;
    Value id = ir_i32(m, declare_location(e, SIG_INPUT, io, type->element, name).id);
    Value row = ir_i32(m, 0);
    for (uint32_t i = 0; i < type->scalars; i++) {
        Value column = ir_i8(m, i % type->element->count);
        out[i] = IR_DX(e->b, DX_AttributeAtVertex, type->scalar, id, row, column, ir_i8(m, i / type->element->count));
    }
}

static void read_input(Emitter *e, const WgslIo *io, const DataType *type, Str name, Value *out) {
    if (io->builtin) {
        for (uint32_t i = 0; i < type->count; i++) out[i] = read_builtin(e->l, io->builtin, i);
    } else if (type->kind == DATA_ARRAY) {
        read_per_vertex(e, io, type, name, out);
    } else {
        Slot slot = declare_location(e, SIG_INPUT, io, type, name);
        for (uint32_t i = 0; i < type->count; i++) out[i] = lower_read(e->l, slot, 0, i, 0);
    }
}

static Val read_parameter(Emitter *e, const WgslDecl *parameter) {
    Value *out;
    Val value = val_new(e->l, emit_type(e, parameter->type), &out);
    e->b->span = parameter->span;
    if (value.type->kind != DATA_STRUCT) read_input(e, parameter->io, value.type, parameter->name, out);
    for (uint32_t i = 0; value.type->kind == DATA_STRUCT && i < value.type->count; i++) {
        const WgslMember *member = &parameter->type->structure->members[i];
        e->b->span = member->span;
        read_input(e, &member->io, data_part(value.type, i), member->name, out + data_first_scalar(value.type, i));
    }
    return value;
}

Operand *emit_inputs(Emitter *e) {
    const WgslFunction *function = e->pipeline->entry_point->function;
    Operand *inputs = NEW_UNINITIALISED(e->l->arena, Operand, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        inputs[i].value = read_parameter(e, &function->parameters[i]);
    return inputs;
}

/* Outputs. */

static Semantic depth_semantic(const Emitter *e, const WgslIo *io) {
    WgslDepthMode mode = io->depth_mode ? io->depth_mode : e->pipeline->entry_point->depth_mode;
    return mode == WGSL_DEPTH_LESS      ? SEM_DEPTH_LESS_EQUAL
           : mode == WGSL_DEPTH_GREATER ? SEM_DEPTH_GREATER_EQUAL
                                        : SEM_DEPTH;
}

static void write_clip_distances(Lower *l, Val distances, Value vertex) {
    const Value *scalars = val_scalars(l, distances);
    for (uint32_t i = 0, column; i < distances.type->count; i++) {
        Slot slot = lower_declare_distance(l, (Varying){SIG_OUTPUT, .semantic = SEM_CLIP_DISTANCE},
                                           distances.type->count, i, &column);
        lower_write(l, slot, 0, column, vertex, scalars[i]);
    }
}

static void write_system_value(Lower *l, SigKind kind, Semantic semantic, Val value, Value vertex) {
    lower_write(l, lower_declare(l, (Varying){kind, semantic, .type = value.type->component}), 0, 0, vertex,
                value.at[0]);
}

static void write_builtin(Emitter *e, const WgslIo *io, Val value, SigKind kind, Value vertex) {
    Lower *l = e->l;
    switch (io->builtin) {
    case WGSL_BUILTIN_POSITION:
        e->b->precise |= io->invariant;
        lower_write_position(l, value.at, vertex, true);
        e->b->precise = l->options->flags & DXILC_STRICT_MATH;
        break;
    case WGSL_BUILTIN_CLIP_DISTANCES: write_clip_distances(l, value, vertex); break;
    case WGSL_BUILTIN_FRAG_DEPTH: write_system_value(l, kind, depth_semantic(e, io), value, vertex); break;
    case WGSL_BUILTIN_SAMPLE_MASK: write_system_value(l, kind, SEM_COVERAGE, value, vertex); break;
    case WGSL_BUILTIN_PRIMITIVE_INDEX: write_system_value(l, kind, SEM_PRIMITIVE_ID, value, vertex); break;
    case WGSL_BUILTIN_CULL_PRIMITIVE: write_system_value(l, kind, SEM_CULL_PRIMITIVE, value, vertex); break;
    default: lower_mesh_indices(l, vertex, value.at);
    }
}

static void write_output(Emitter *e, const WgslIo *io, Str name, Val value, SigKind kind, Value vertex) {
    if (io->builtin) {
        write_builtin(e, io, value, kind, vertex);
        return;
    }
    Slot slot = declare_location(e, kind, io, value.type, name);
    for (uint32_t i = 0; i < value.type->count; i++) lower_write(e->l, slot, 0, i, vertex, value.at[i]);
}

void emit_outputs(Emitter *e, const WgslType *type, const WgslIo *io, Val value, SigKind kind, Value vertex) {
    if (type->kind != WGSL_TYPE_STRUCT) write_output(e, io, e->l->entry->name, value, kind, vertex);
    for (uint32_t i = 0; type->kind == WGSL_TYPE_STRUCT && i < type->count; i++) {
        const WgslMember *member = &type->structure->members[i];
        e->b->span = member->span;
        write_output(e, &member->io, member->name, val_part(e->l, value, i), kind, vertex);
    }
}

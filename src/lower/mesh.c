#include "lower/mesh.h"

#include "ir/cfg.h"
#include "lower/interface.h"
#include "lower/payload.h"
#include "lower/scalar.h"

enum { MAX_TASK_PAYLOAD_BYTES = 16384 };

void lower_set_mesh_state(Lower *l, MeshState mesh, Span span) {
    uint32_t most = MAX(mesh.max_vertices, mesh.max_primitives);
    if (most > MAX_MESH_OUTPUTS)
        job_fail(l->job, JOB_UNSUPPORTED, span,
                 "a mesh of %u vertices or primitives is more than the %d that Direct3D 12 allows", most,
                 MAX_MESH_OUTPUTS);
    l->entry->mesh = mesh;
}

Place place_task_payload(Lower *l, const DataType *type) {
    TypeId stored = payload_struct(l->m, type->scalars ? type : data_scalar(COMP_U32)); /* DXIL has no empty one */
    l->entry->payload_size = shader_type_size(l->shader, stored);
    if (l->entry->payload_size > MAX_TASK_PAYLOAD_BYTES)
        job_fail(l->job, JOB_UNSUPPORTED, l->b->span, "the task payload has %u bytes, and Direct3D 12 allows %d",
                 l->entry->payload_size, MAX_TASK_PAYLOAD_BYTES);
    if (l->entry->stage == STAGE_MESH) {
        TypeId pointer = type_pointer(&l->m->types, stored, SPACE_PRIVATE);
        return place_payload(l, type, ir_dx0(l->b, DX_GetMeshPayload, pointer));
    }
    Global *shared = ir_add_global(l->m, STR("task.payload"), stored, SPACE_GROUPSHARED);
    shared->initialiser = ir_undef(l->m, stored);
    return place_payload(l, type, shared->symbol.value);
}

static Value is_within_limits(Builder *b, const Value grid[3]) {
    enum { MAX_GROUPS_ALONG_AXIS = 65535, MAX_GROUPS = 1 << 22 };
    Value longest = ir_dx2(b, DX_UMax, ir_dx2(b, DX_UMax, grid[0], grid[1]), grid[2]);
    Value fits = int_test(b, ICMP_ULE, longest, MAX_GROUPS_ALONG_AXIS);
    Value layers = int_dx(b, DX_UMax, grid[2], 1);
    Value most_in_layer = ir_binary(b, OP_UDIV, ir_i32(b->m, MAX_GROUPS), layers);
    return ir_and(b, fits, ir_compare(b, ICMP_ULE, ir_mul(b, grid[0], grid[1]), most_in_layer));
}

/* Direct3D 12 leaves a grid past its limits undefined, so that becomes an empty one. */
void lower_dispatch_mesh(Lower *l, const Value counts[3], const Place *payload) {
    Value fits = l->safety & SAFE_INDICES ? is_within_limits(l->b, counts) : ir_bool(l->m, true), grid[3];
    for (uint32_t axis = 0; axis < 3; axis++) grid[axis] = ir_select(l->b, fits, counts[axis], ir_i32(l->m, 0));
    Place unused;
    if (!payload) {
        unused = place_task_payload(l, data_scalar(COMP_U32));
        payload = &unused;
    }
    Value pointer = payload_pointer(payload);
    IR_DX(l->b, DX_DispatchMesh, ir_type_of(l->m, pointer), grid[0], grid[1], grid[2], pointer);
}

static Value at_most(Lower *l, Value x, uint32_t most) {
    return l->safety & SAFE_INDICES ? int_dx(l->b, DX_UMin, x, most) : x;
}

void lower_mesh_counts(Lower *l, Value vertex_count, Value primitive_count) {
    vertex_count = at_most(l, vertex_count, l->entry->mesh.max_vertices);
    primitive_count = at_most(l, primitive_count, l->entry->mesh.max_primitives);
    IR_DX(l->b, DX_SetMeshOutputCounts, TY_VOID, vertex_count, primitive_count);
}

void lower_mesh_indices(Lower *l, Value primitive, const Value *indices) {
    const MeshState *mesh = &l->entry->mesh;
    Value corners[3] = {[2] = ir_i32(l->m, 0)};
    for (uint32_t i = 0; i < (mesh->output_topology == MESH_TRIANGLE ? 3u : 2u); i++)
        corners[i] = at_most(l, indices[i], mesh->max_vertices - 1);
    IR_DX(l->b, DX_EmitIndices, TY_VOID, primitive, corners[0], corners[1], corners[2]);
}

static void write_each(Lower *l, Value count, uint32_t most, MeshWriter *write, void *user) {
    if (!most) return;
    uint32_t threads = l->entry->threads[0] * l->entry->threads[1] * l->entry->threads[2];
    Value first = lower_system_input(l, INPUT_LOCAL_INDEX, 0);
    BlockId after = lower_begin_if(l, ir_compare(l->b, ICMP_ULT, first, count));
    if (most <= threads) {
        write(l, user, first);
    } else {
        CountedLoop loop = lower_begin_loop(l, first, count, ir_i32(l->m, threads));
        write(l, user, loop.index);
        lower_end_loop(l, &loop);
    }
    ir_start_block(l->b, after);
}

void lower_copy_out_mesh(Lower *l, Value vertex_count, Value primitive_count, MeshWriter *write_vertex,
                         MeshWriter *write_primitive, void *user) {
    const MeshState *mesh = &l->entry->mesh;
    vertex_count = int_dx(l->b, DX_UMin, vertex_count, mesh->max_vertices);
    primitive_count = int_dx(l->b, DX_UMin, primitive_count, mesh->max_primitives);
    IR_DX(l->b, DX_SetMeshOutputCounts, TY_VOID, vertex_count, primitive_count);
    write_each(l, vertex_count, mesh->max_vertices, write_vertex, user);
    write_each(l, primitive_count, mesh->max_primitives, write_primitive, user);
}

static bool is_mesh_output(const Inst *inst) {
    return dx_is(inst, DX_StoreVertexOutput) || dx_is(inst, DX_StorePrimitiveOutput) || dx_is(inst, DX_EmitIndices);
}

/* The builder lays a block out after those that dominate it. */
bool mesh_counts_come_first(const Module *m, const Function *function) {
    Cfg cfg = cfg_build(m, function);
    uint32_t setter = NO_NODE;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        IR_EACH_INST (m, v, function->blocks.items[i]) {
            const Inst *inst = ir_inst(m, v);
            if (is_mesh_output(inst) && (setter == NO_NODE || !cfg_dominates(&cfg, setter, i))) return false;
            if (!dx_is(inst, DX_SetMeshOutputCounts)) continue;
            if (setter != NO_NODE) return false;
            setter = i;
        }
    }
    return true;
}

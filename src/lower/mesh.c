#include "lower/mesh.h"

#include "ir/cfg.h"
#include "lower/interface.h"
#include "lower/payload.h"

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

void lower_dispatch_mesh(Lower *l, const Value counts[3], const Place *payload) {
    Place unused;
    if (!payload) {
        unused = place_task_payload(l, data_scalar(COMP_U32));
        payload = &unused;
    }
    Value pointer = payload_pointer(payload);
    IR_DX(l->b, DX_DispatchMesh, ir_type_of(l->m, pointer), counts[0], counts[1], counts[2], pointer);
}

void lower_mesh_indices(Lower *l, Value primitive, const Value *indices) {
    Value third = l->entry->mesh.output_topology == MESH_TRIANGLE ? indices[2] : ir_i32(l->m, 0);
    IR_DX(l->b, DX_EmitIndices, TY_VOID, primitive, indices[0], indices[1], third);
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
    vertex_count = ir_dx2(l->b, DX_UMin, vertex_count, ir_i32(l->m, mesh->max_vertices));
    primitive_count = ir_dx2(l->b, DX_UMin, primitive_count, ir_i32(l->m, mesh->max_primitives));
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

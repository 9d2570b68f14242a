/* The ends of wgpu's task and mesh shaders. */
#include "lower/interface.h"
#include "lower/mesh.h"
#include "lower/scalar.h"
#include "lower/subgroup.h"
#include "wgsl/emit_state.h"

typedef struct {
    const WgslType *type;
    Place place;
} MeshPart;

static MeshPart mesh_part(Emitter *e, WgslBuiltinValue builtin) {
    const WgslDecl *output = e->pipeline->entry_point->mesh_output;
    const WgslMember *members = output->type->structure->members;
    uint32_t index = 0;
    while (members[index].io.builtin != builtin) index++;
    MeshPart part = {members[index].type, e->globals[output->index]->place};
    place_part(e->l, &part.place, index);
    return part;
}

static void write_element(Emitter *e, WgslBuiltinValue array, SigKind kind, Value index) {
    MeshPart part = mesh_part(e, array);
    place_element(e->l, &part.place, index);
    emit_outputs(e, part.type->element, NULL, place_load(e->l, &part.place), kind, index);
}

static void write_vertex(Lower *l, void *emitter, Value index) {
    (void)l;
    write_element(emitter, WGSL_BUILTIN_VERTICES, SIG_OUTPUT, index);
}

static void write_primitive(Lower *l, void *emitter, Value index) {
    (void)l;
    write_element(emitter, WGSL_BUILTIN_PRIMITIVES, SIG_PATCH, index);
}

static uint32_t topology_of(Emitter *e, const WgslType *primitive) {
    for (uint32_t i = 0; i < primitive->count; i++) {
        const WgslMember *member = &primitive->structure->members[i];
        if (member->io.builtin == WGSL_BUILTIN_LINE_INDICES) return MESH_LINE;
        if (member->io.builtin == WGSL_BUILTIN_POINT_INDEX)
            job_fail(e->l->job, JOB_UNSUPPORTED, member->span,
                     "Direct3D 12's mesh shaders give lines or triangles, not points");
    }
    return MESH_TRIANGLE;
}

static Value load_count(Emitter *e, WgslBuiltinValue builtin) {
    MeshPart count = mesh_part(e, builtin);
    return place_load_scalar(e->l, &count.place);
}

void emit_mesh_outputs(Emitter *e) {
    MeshPart primitives = mesh_part(e, WGSL_BUILTIN_PRIMITIVES);
    MeshState mesh = {mesh_part(e, WGSL_BUILTIN_VERTICES).place.type->count, primitives.place.type->count,
                      topology_of(e, primitives.type->element)};
    lower_set_mesh_state(e->l, mesh, e->pipeline->entry_point->mesh_output->span);
    lower_barrier(e->l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
    Value vertices = load_count(e, WGSL_BUILTIN_VERTEX_COUNT);
    lower_copy_out_mesh(e->l, vertices, load_count(e, WGSL_BUILTIN_PRIMITIVE_COUNT), write_vertex, write_primitive, e);
}

/* wgpu takes the first invocation's size, and DXIL wants every invocation to give the same. */
static Val size_of_first_invocation(Lower *l, Val size) {
    Place shared = place_workgroup(l, size.type, STR("the mesh task size"));
    BlockId after = lower_begin_if(l, int_test(l->b, ICMP_EQ, lower_system_input(l, INPUT_LOCAL_INDEX, 0), 0));
    place_store(l, &shared, size);
    ir_start_block(l->b, after);
    lower_barrier(l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
    return place_load(l, &shared);
}

void emit_task_dispatch(Emitter *e, Val size) {
    const WgslDecl *payload = e->pipeline->entry_point->payload;
    if (!val_is_literal(e->l, size)) size = size_of_first_invocation(e->l, size);
    lower_dispatch_mesh(e->l, size.at, payload ? &e->globals[payload->index]->place : NULL);
}

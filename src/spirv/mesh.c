/* Task and mesh shaders. A mesh shader's stores become DXIL's output operations directly. Where that cannot work,
 * because it reads its outputs, writes part of what DXIL takes whole, or sets its counts in several places, the outputs
 * stay in workgroup memory and are copied out at the end. */
#include "lower/mesh.h"
#include "lower/scalar.h"
#include "lower/subgroup.h"
#include "spirv/partner.h"

enum { POSITION_CHANGES = DXILC_FLIP_Y | DXILC_FLIP_Z | DXILC_DEPTH_FROM_MINUS_W | DXILC_VIEW_INDEX_AS_LAYER };

typedef struct Mesh {
    Var counts;        /* of a task shader: the first of three */
    Place kept_counts; /* of a mesh shader whose outputs are in memory */
    Value pending[4];  /* the components so far of a vector that must be written whole */
    uint32_t pending_count, pending_store;
    bool in_memory;
} Mesh;

static void keep_in_memory(Translator *t) { t->lessons->again = t->lessons->mesh_in_memory = true; }

static void write_directly(Translator *t, Leaf *leaf, uint32_t index, Value vertex, Value scalar) {
    Mesh *mesh = t->mesh;
    if (!spirv_is_mesh_indices(leaf) &&
        !(leaf->varying.semantic == SEM_POSITION && t->l->options->flags & POSITION_CHANGES)) {
        spirv_write_scalar(t, leaf, index, vertex, scalar);
        return;
    }
    if (index != mesh->pending_count || (index && mesh->pending_store != t->instruction_count)) {
        keep_in_memory(t);
        return;
    }
    mesh->pending_store = t->instruction_count;
    mesh->pending[mesh->pending_count++] = scalar;
    if (mesh->pending_count < leaf->type->scalars) return;
    spirv_write_leaf(t, leaf, vertex, mesh->pending);
    mesh->pending_count = 0;
}

static void store_along(StageVariable *variable, const DataType *type, const Value *path, uint32_t first, Value vertex,
                        Value scalar) {
    Translator *t = variable->t;
    if (type->kind == DATA_SCALAR) {
        Leaf *leaf = &variable->leaves.items[variable->leaf_of[first]];
        write_directly(t, leaf, first - leaf->first_scalar, vertex, scalar);
    } else if (ir_is_const(t->m, *path)) {
        uint32_t index = (uint32_t)ir_bits(t->m, *path);
        store_along(variable, data_part(type, index), path + 1, first + data_first_scalar(type, index), vertex, scalar);
    } else {
        for (uint32_t i = 0; i < type->count; i++) {
            spirv_spend(t);
            BlockId after = lower_begin_if(t->l, int_test(t->b, ICMP_EQ, *path, i));
            store_along(variable, type->element, path + 1, first + data_first_scalar(type, i), vertex, scalar);
            ir_start_block(t->b, after);
        }
    }
}

static void store_output(Lower *l, const Place *place, Value scalar) {
    StageVariable *variable = place->root->user;
    (void)l;
    store_along(variable, variable->type, place->path + 1, 0, place->path[0], scalar);
}

static Value load_output(Lower *l, const Place *place) {
    keep_in_memory(((StageVariable *)place->root->user)->t);
    return ir_zero(l->m, place->type->scalar);
}

Place spirv_mesh_output(Translator *t, StageVariable *variable) {
    static const RootAccess access = {.load = load_output, .store = store_output};
    uint32_t corners = t->l->entry->mesh.output_topology == MESH_TRIANGLE ? 3 : 2;
    VEC_EACH (Leaf, leaf, &variable->leaves) {
        spirv_expect(t, !spirv_is_mesh_indices(leaf) || leaf->type->scalars == corners,
                     "has indices for the wrong kind of primitive");
        if (!leaf->builtin) spirv_declare_leaf(t, leaf);
    }
    if (variable->initial.type && !t->mesh->in_memory) keep_in_memory(t);
    if (!t->mesh->in_memory) return place_custom(t->l, variable->whole, &access, variable);
    return variable->memory = place_workgroup(t->l, variable->whole, STR("the mesh's outputs"));
}

static BlockId begin_if_first_invocation(Translator *t) {
    return lower_begin_if(t->l, int_test(t->b, ICMP_EQ, lower_system_input(t->l, INPUT_LOCAL_INDEX, 0), 0));
}

void spirv_op_set_mesh_outputs(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_MESH));
    Value counts[2] = {spirv_scalar(t, 0), spirv_scalar(t, 1)};
    if (!t->mesh->in_memory) {
        lower_mesh_counts(t->l, counts[0], counts[1]);
        return;
    }
    BlockId after = begin_if_first_invocation(t); /* the others' counts are ignored, and may differ */
    place_store(t->l, &t->mesh->kept_counts, (Val){t->mesh->kept_counts.type, counts, NULL});
    ir_start_block(t->b, after);
}

static void copy_out(Translator *t, SigKind kind, Value index) {
    VEC_EACH (StageVariable *, variable, &t->outputs) {
        Place element = (*variable)->memory;
        place_element(t->l, &element, index);
        spirv_write_variable(t, *variable, element, kind, 0, index);
    }
}

static void copy_out_vertex(Lower *l, void *t, Value index) {
    (void)l;
    copy_out(t, SIG_OUTPUT, index);
}

static void copy_out_primitive(Lower *l, void *t, Value index) {
    (void)l;
    copy_out(t, SIG_PATCH, index);
}

/* NULL if the entry point lists none. */
static const Place *add_task_payload(Translator *t) {
    uint32_t next = 0, id = spirv_next_interface_variable(t, SpvStorageClassTaskPayloadWorkgroupEXT, &next);
    if (!id) return NULL;
    Place payload = place_task_payload(t->l, spirv_variable_type(t, id)->data);
    payload.root->frozen = t->stage == STAGE_MESH;
    const SpirvType *pointer = spirv_result_type_at(t, t->module->defs[id].at);
    spirv_bind(t, id, (Item){ITEM_PLACE, pointer, .place = COPY_ARRAY(t->arena, Place, &payload, 1)});
    return t->items[id]->place;
}

static void declare_partner_payload(Job *job, void *partner) {
    Translator *task = spirv_translate_partner(partner);
    (void)job;
    if (!add_task_payload(task)) place_task_payload(task->l, data_scalar(COMP_U32));
}

/* Vulkan lets a mesh shader ignore the task shader's payload, while Direct3D 12 wants one size in both. */
static void add_mesh_payload(Translator *t, SpirvLinks links) {
    if (add_task_payload(t)) return;
    Partner partner = spirv_linked_partner(t, links, STAGE_AMPLIFICATION);
    if (partner.entry) spirv_work_on_partner(&partner, declare_partner_payload);
}

static void lower_mesh_in_memory(Translator *t) {
    Place *kept = &t->mesh->kept_counts;
    *kept = place_workgroup(t->l, data_vector(COMP_U32, 2), STR("the mesh's counts"));
    BlockId after = begin_if_first_invocation(t);
    place_store(t->l, kept, val_zero(t->l, kept->type));
    VEC_EACH (StageVariable *, variable, &t->outputs)
        if ((*variable)->initial.type) place_store(t->l, &(*variable)->memory, (*variable)->initial);
    ir_start_block(t->b, after);
    lower_barrier(t->l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
    spirv_invoke(t);
    lower_barrier(t->l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
    Val counts = place_load(t->l, kept);
    lower_copy_out_mesh(t->l, counts.at[0], counts.at[1], copy_out_vertex, copy_out_primitive, t);
}

void spirv_lower_mesh(Translator *t, SpirvLinks links) {
    uint32_t topology = t->modes.output_topology;
    if (topology == TOPOLOGY_POINT_LIST) spirv_unsupported(t, "a mesh of points");
    spirv_expect(t, topology == TOPOLOGY_LINE_LIST || topology == TOPOLOGY_TRIANGLE_LIST,
                 "does not say which primitives it gives");
    lower_set_mesh_state(t->l,
                         (MeshState){t->modes.output_vertices, t->modes.output_primitives,
                                     topology == TOPOLOGY_LINE_LIST ? MESH_LINE : MESH_TRIANGLE},
                         t->b->span);
    t->mesh = NEW(t->arena, Mesh);
    t->mesh->in_memory = t->lessons->mesh_in_memory;
    add_mesh_payload(t, links);
    spirv_add_outputs(t);
    if (t->mesh->in_memory)
        lower_mesh_in_memory(t);
    else
        spirv_invoke(t);
    if (t->mesh->pending_count) keep_in_memory(t);
}

/* DXIL also wants every column of a system value written. */
bool spirv_mesh_is_direct(const Lower *l) {
    const Module *m = l->m;
    const Signature *outputs = &l->entry->signatures[SIG_OUTPUT];
    uint8_t *written = NEW_ARRAY(l->arena, uint8_t, outputs->count);
    VEC_EACH (const BlockId, block, &l->entry->function->blocks) {
        IR_EACH_INST (m, v, *block) {
            const Inst *inst = ir_inst(m, v);
            if (dx_is(inst, DX_StoreVertexOutput)) written[ir_bits(m, inst->arg[1])] |= 1u << ir_bits(m, inst->arg[3]);
        }
    }
    for (uint32_t id = 0; id < outputs->count; id++)
        if (outputs->items[id].semantic && written[id] != low_bits(outputs->items[id].cols)) return false;
    return mesh_counts_come_first(m, l->entry->function);
}

bool spirv_task_always_dispatches(const Lower *l) {
    uint32_t returns = 0, dispatches = 0;
    VEC_EACH (const BlockId, block, &l->entry->function->blocks) {
        returns += ir_terminator(l->m, *block)->op == OP_RET;
        IR_EACH_INST (l->m, v, *block) dispatches += dx_is(ir_inst(l->m, v), DX_DispatchMesh);
    }
    return returns == dispatches;
}

void spirv_op_emit_mesh_tasks(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_AMPLIFICATION));
    if (t->in.count > 3) spirv_operand(t, 3, ITEM_PLACE);
    for (uint32_t i = 0; i < 3; i++) ir_write(t->b, t->mesh->counts + i, spirv_scalar(t, i));
    ir_jump(t->b, t->exit);
}

void spirv_lower_task(Translator *t) {
    t->mesh = NEW(t->arena, Mesh);
    t->mesh->counts = ir_new_var(t->b, TY_I32);
    for (uint32_t i = 1; i < 3; i++) ir_new_var(t->b, TY_I32);
    const Place *payload = add_task_payload(t);
    spirv_add_outputs(t);
    spirv_invoke(t);

    Value counts[3];
    for (uint32_t i = 0; i < 3; i++) counts[i] = ir_read(t->b, t->mesh->counts + i);
    lower_dispatch_mesh(t->l, counts, payload);
}

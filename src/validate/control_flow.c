/* The shape of a function's loops, and the operations that must come before or after others. */
#include "validate/validator.h"

static uint32_t node_of(const Validator *v, Value instruction) {
    return ir_block(v->m, ir_inst(v->m, instruction)->block)->index;
}

static bool is_reached(const Cfg *cfg, uint32_t node) { return cfg->nodes[node].order != NO_NODE; }

/* As in LLVM, everything dominates a node that is never reached. */
static bool dominates(const Cfg *cfg, uint32_t a, uint32_t b) {
    return !is_reached(cfg, b) || (is_reached(cfg, a) && cfg_dominates(cfg, a, b));
}

static void look_at_end_of(Validator *v, uint32_t node) {
    v->findings.at.instruction = ir_block(v->m, v->body->function->blocks.items[node])->last;
}

static void check_loops_end(Validator *v, const Cfg *cfg) {
    bool *leads_out = NEW_ARRAY(v->arena, bool, cfg->count);
    uint32_t *pending = NEW_UNINITIALISED(v->arena, uint32_t, cfg->count), count = 0;
    for (uint32_t node = 0; node < cfg->count; node++)
        if (!cfg->nodes[node].successors.count) leads_out[pending[count++] = node] = true;
    while (count) {
        const Edges *predecessors = &cfg->nodes[pending[--count]].predecessors;
        VEC_EACH (const uint32_t, from, predecessors)
            if (!leads_out[*from]) leads_out[pending[count++] = *from] = true;
    }
    /* The last block that leads nowhere is inside the endless loop, not on the way to it. */
    for (uint32_t i = cfg->reverse_postorder.count; i--;) {
        if (leads_out[cfg->reverse_postorder.items[i]]) continue;
        look_at_end_of(v, cfg->reverse_postorder.items[i]);
        REPORT(v, "Flow.DeadLoop", "the loop has no exit");
        return;
    }
}

static void check_loops(Validator *v, const Cfg *cfg) {
    bool has_loop = false;
    VEC_EACH (const uint32_t, from, &cfg->reverse_postorder)
        VEC_EACH (const uint32_t, to, &cfg->nodes[*from].successors) {
            if (cfg->nodes[*to].order > cfg->nodes[*from].order) continue;
            has_loop = true;
            if (cfg_dominates(cfg, *to, *from)) continue;
            look_at_end_of(v, *from);
            REPORT(v, "Flow.Reducible", "this branch closes a loop that has more than one entrance");
            return;
        }
    if (has_loop) check_loops_end(v, cfg);
}

static void check_payload_size(Validator *v, TypeId pointer, const char *declared_rule, const char *limit_rule) {
    enum { MAX_PAYLOAD_SIZE = 16 * 1024 };
    uint32_t declared = v->body->entry->entry->payload_size, size = shader_type_size(v->shader, pointee(v, pointer));
    /* Microsoft's validator compares an amplification shader's declared size with that of the pointer. */
    uint32_t needed = v->body->stage == STAGE_MESH ? size : shader_type_size(v->shader, pointer);
    if (declared < needed)
        REPORT(v, declared_rule, "the payload takes %u bytes, but %u are declared", needed, declared);
    if (MAX(size, declared) > MAX_PAYLOAD_SIZE)
        REPORT(v, limit_rule, "the payload takes %u bytes; the most is %d", MAX(size, declared), MAX_PAYLOAD_SIZE);
}

static void check_mesh_output(Validator *v, const Body *body, Value write) {
    v->findings.at.instruction = write;
    if (!body->set_mesh_counts)
        REPORT(v, "Instr.MissingSetMeshOutputCounts", "the shader writes a mesh, but never calls SetMeshOutputCounts");
    else if (!dominates(&body->cfg, node_of(v, body->set_mesh_counts), node_of(v, write)))
        REPORT(v, "Instr.NonDominatingSetMeshOutputCounts", "a path leads here without SetMeshOutputCounts");
}

static void check_mesh_shader(Validator *v, const Body *body) {
    VEC_EACH (const BlockId, block, &body->function->blocks)
        IR_EACH_INST (v->m, value, *block) {
            const Inst *inst = ir_inst(v->m, value);
            if (dx_is(inst, DX_StoreVertexOutput) || dx_is(inst, DX_StorePrimitiveOutput) ||
                dx_is(inst, DX_EmitIndices))
                check_mesh_output(v, body, value);
        }
    if (!body->get_mesh_payload) return;
    v->findings.at.instruction = body->get_mesh_payload;
    check_payload_size(v, ir_type_of(v->m, body->get_mesh_payload), "Sm.MeshShaderPayloadSizeDeclared",
                       "Sm.MeshShaderPayloadSize");
}

static void check_amplification_shader(Validator *v, const Body *body) {
    enum { PAYLOAD = 4 };
    v->findings.at.instruction = body->dispatch_mesh;
    if (!body->dispatch_mesh) {
        REPORT(v, "Instr.NotOnceDispatchMesh", "an amplification shader must call DispatchMesh");
        return;
    }
    Cfg reversed = cfg_reversed(v->arena, &body->cfg);
    if (!dominates(&reversed, node_of(v, body->dispatch_mesh), 0))
        REPORT(v, "Instr.NonDominatingDispatchMesh", "a path through the shader misses DispatchMesh");
    check_payload_size(v, operand(v, ir_inst(v->m, body->dispatch_mesh), PAYLOAD)->type,
                       "Sm.AmplificationShaderPayloadSizeDeclared", "Sm.AmplificationShaderPayloadSize");
}

/* `completions` holds, for each record handle, the outermost OutputComplete on the way down the dominator tree. */
static void check_record_user(Validator *v, IntMap *completions, Value user) {
    const Inst *inst = ir_inst(v->m, user);
    for (uint32_t i = 0; i < inst->count && inst->op != OP_PHI; i++) {
        Value completion = int_map_get(completions, inst->arg[i]);
        if (!completion || !dominates(&v->body->cfg, node_of(v, completion), node_of(v, user))) continue;
        v->findings.at.instruction = user;
        REPORT(v, "Instr.NodeRecordHandleUseAfterComplete", "the record is used after its OutputComplete");
        return;
    }
    if (dx_is(inst, DX_OutputComplete) && inst->count == 2) int_map_set(v->arena, completions, inst->arg[1], user);
}

static void check_completed_records(Validator *v, const Body *body) {
    const Cfg *cfg = &body->cfg;
    BlockId *preorder = NEW_ARRAY(v->arena, BlockId, cfg->count);
    VEC_EACH (const uint32_t, node, &cfg->reverse_postorder)
        preorder[cfg->nodes[*node].enter] = body->function->blocks.items[*node];
    for (uint32_t node = 0, next = cfg->reverse_postorder.count; node < cfg->count; node++)
        if (!is_reached(cfg, node)) preorder[next++] = body->function->blocks.items[node];
    IntMap completions = {0};
    for (uint32_t i = 0; i < cfg->count; i++)
        IR_EACH_INST (v->m, user, preorder[i]) check_record_user(v, &completions, user);
}

void check_control_flow(Validator *v) {
    const Body *body = v->body;
    look_at(v, (Place){.function = body->function});
    check_loops(v, &body->cfg);
    if (body->entry && body->stage == STAGE_MESH) check_mesh_shader(v, body);
    if (body->entry && body->stage == STAGE_AMPLIFICATION) check_amplification_shader(v, body);
    if (body->completes_records) check_completed_records(v, body);
}

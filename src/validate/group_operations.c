/* Operations of threads that run in groups: barriers, thread ids, and the calls that a mesh pipeline makes once. */
#include "shader/derive.h"
#include "validate/operations.h"

/* The flags that the barriers of shader model 6.8 know. Model 6.9 adds the scope of reordering. */
enum { EVERY_MEMORY = 15, EVERY_SCOPE_IN_6_8 = 7, EVERY_SCOPE = 15 };

/* A library's plain function may end up in any stage. */
static bool may_have_group(const Validator *v) {
    return stage_has_groups(v->body->stage) || v->body->stage == STAGE_LIBRARY;
}

static void report_no_group(Validator *v) {
    REPORT(v, "Instr.BarrierModeForNonCS", "the %s stage has no groups, so it can only fence UAVs across the device",
           stage_name(v->body->stage));
}

static void check_barrier_mode(Validator *v, const Call *call) {
    if (!require_literal(v, call, 1, "mode")) return;
    uint64_t mode = operand(v, call->inst, 1)->bits;
    if (!may_have_group(v)) {
        if (mode != BARRIER_UAV_GLOBAL) report_no_group(v);
    } else if (mode & BARRIER_UAV_GLOBAL && mode & BARRIER_UAV_GROUP) {
        REPORT(v, "Instr.BarrierModeUselessUGroup", "a UAV fence is for the device or for the group, not both");
    } else if (!(mode & (BARRIER_UAV_GLOBAL | BARRIER_UAV_GROUP | BARRIER_GROUPSHARED))) {
        REPORT(v, "Instr.BarrierModeNoMemory", "a barrier must fence UAVs or groupshared memory");
    }
}

static void check_barrier_flags(Validator *v, const Inst *flags, const char *what, uint32_t known) {
    if (flags->op != OP_CONST)
        REPORT(v, "Instr.BarrierNonConstantFlagArgument", "the %s flags must be a literal", what);
    else if (flags->bits & ~known)
        REPORT(v, "Instr.BarrierFlagInvalid", "the %s flags 0x%X have no meaning in this shader model", what,
               (uint32_t)flags->bits & ~known);
}

void check_barrier(Validator *v, const Call *call) {
    if (call->op == DX_Barrier) {
        check_barrier_mode(v, call);
        return;
    }
    const Inst *inst = call->inst;
    if (call->op == DX_BarrierByMemoryType) check_barrier_flags(v, operand(v, inst, 1), "memory", EVERY_MEMORY);
    check_barrier_flags(v, operand(v, inst, 2), "semantic",
                        v->shader->model >= 0x69 ? EVERY_SCOPE : EVERY_SCOPE_IN_6_8);
    if (barrier_requires_node(v->m, inst) && v->body->stage != STAGE_NODE && v->body->stage != STAGE_LIBRARY)
        REPORT(v, "Instr.BarrierRequiresNode", "only a node can fence the memory of records");
    if (barrier_requires_group(v->m, inst) && !may_have_group(v)) report_no_group(v);
}

void check_thread_id(Validator *v, const Call *call) {
    if (v->body->stage != STAGE_NODE || !v->body->entry) return;
    uint32_t launch = launch_of(v->body->entry->entry);
    bool is_within_group = call->op == DX_ThreadIdInGroup || call->op == DX_FlattenedThreadIdInGroup;
    if (launch != LAUNCH_BROADCASTING && !(launch == LAUNCH_COALESCING && is_within_group))
        REPORT(v, "Instr.SVConflictingLaunchMode", "the node's launch mode gives it no %s", dx_name(call->op));
}

static void note_once(Validator *v, const Call *call, Value *seen, const char *rule) {
    if (*seen) REPORT(v, rule, "a shader can call %s in one place only", dx_name(call->op));
    *seen = v->findings.at.instruction;
}

void note_mesh_operation(Validator *v, const Call *call) {
    Body *body = v->body;
    if (call->op == DX_SetMeshOutputCounts)
        note_once(v, call, &body->set_mesh_counts, "Instr.MultipleSetMeshOutputCounts");
    if (call->op == DX_GetMeshPayload) note_once(v, call, &body->get_mesh_payload, "Instr.MultipleGetMeshPayload");
    if (call->op == DX_DispatchMesh) note_once(v, call, &body->dispatch_mesh, "Instr.NotOnceDispatchMesh");
}

/* What one call of a dx.op function needs, given its operands. */
#include "shader/derive.h"

enum { MEMORY_UAV = 1, MEMORY_SHARED = 2, MEMORY_NODE = 4 | 8, MEMORY_ALL = 15 };
enum { SYNC_GROUP = 1, SCOPE_GROUP = 2, SCOPE_DEVICE = 4, SCOPE_REORDER = 8 };

static bool is_constant(const Module *m, Value v) { return !ir_inst(m, v)->block && ir_inst(m, v)->op != OP_PARAMETER; }

unsigned offset_operand(DxOp op) {
    switch (op) {
    case DX_TextureLoad: return 6;
    case DX_Sample:
    case DX_SampleBias:
    case DX_SampleLevel:
    case DX_SampleGrad:
    case DX_SampleCmp:
    case DX_SampleCmpLevelZero:
    case DX_SampleCmpGrad:
    case DX_SampleCmpBias: return 7;
    default: return 0;
    }
}

unsigned variable_offsets(const Module *m, const Inst *call) {
    unsigned first = offset_operand(call->sub), axes = 0;
    for (unsigned axis = 0; first && axis < 3; axis++)
        axes |= (unsigned)!is_constant(m, call->arg[first + axis]) << axis;
    return axes;
}

static uint32_t literal_or_zero(const Module *m, Value v) { return ir_is_const(m, v) ? (uint32_t)ir_bits(m, v) : 0; }

/* "All memory" means only what the stage has, so it asks for nothing. */
static uint32_t named_memory(const Module *m, const Inst *barrier) {
    uint32_t memory = barrier->sub == DX_BarrierByMemoryType ? literal_or_zero(m, barrier->arg[1]) : 0;
    return memory == MEMORY_ALL ? 0 : memory;
}

static uint32_t barrier_semantics(const Module *m, const Inst *barrier) {
    return barrier->sub == DX_Barrier ? 0 : literal_or_zero(m, barrier->arg[2]);
}

bool barrier_requires_group(const Module *m, const Inst *barrier) {
    if (barrier->sub == DX_Barrier)
        return ir_is_const(m, barrier->arg[1]) && ir_bits(m, barrier->arg[1]) != BARRIER_UAV_GLOBAL;
    return named_memory(m, barrier) & MEMORY_SHARED || barrier_semantics(m, barrier) & (SYNC_GROUP | SCOPE_GROUP);
}

bool barrier_requires_node(const Module *m, const Inst *barrier) {
    return barrier->sub == DX_BarrierByNodeRecordHandle || named_memory(m, barrier) & MEMORY_NODE;
}

/* Whether linking can turn a BarrierByMemoryType into a Barrier. */
static bool has_older_form(const Module *m, const Inst *barrier) {
    uint32_t memory = literal_or_zero(m, barrier->arg[1]), semantics = barrier_semantics(m, barrier);
    if (semantics & ~(uint32_t)(SYNC_GROUP | SCOPE_GROUP | SCOPE_DEVICE)) return false;
    if (named_memory(m, barrier) & ~(uint32_t)(MEMORY_UAV | MEMORY_SHARED)) return false;
    return memory & MEMORY_SHARED || semantics & SYNC_GROUP || (memory & MEMORY_UAV && semantics);
}

static void narrow_for_barrier(const Module *m, const Inst *barrier, FunctionNeeds *needs) {
    unsigned library = STAGE_BIT(STAGE_LIBRARY), node = STAGE_BIT(STAGE_NODE);
    if (barrier->sub == DX_BarrierByMemoryType && !has_older_form(m, barrier)) needs->model = 0x68;
    if (barrier->sub != DX_BarrierByNodeRecordHandle && barrier_semantics(m, barrier) & SCOPE_REORDER) {
        needs->model = 0x69;
        needs->stages &= library | STAGE_BIT(STAGE_RAY_GENERATION);
    } else if (barrier_requires_node(m, barrier)) {
        needs->stages &= library | node;
    } else if (barrier_requires_group(m, barrier)) {
        needs->stages &= library | node | GROUP_STAGES;
    }
}

FunctionNeeds operation_needs(const Shader *shader, const Inst *call) {
    const DxOpInfo *info = &dx_ops[call->sub];
    FunctionNeeds needs = {.stages = info->stages, .model = info->model};
    if (info->effects & DX_EMULATED && shader_is_library(shader)) {
        bool annotates = call->sub == DX_AnnotateHandle || call->sub == DX_CreateHandleFromBinding;
        if (!annotates || shader->validator_version != 0x16) needs.model = MODEL_FIRST;
    }
    if (info->effects & DX_DERIVATIVE && call->sub != DX_SampleCmpBias && !validator_at_least(shader, 0x18))
        needs.stages &= ~(unsigned)GROUP_STAGES;
    if (!validator_at_least(shader, 0x15)) {
        if (info->effects & DX_WAVE) needs.stages = STAGE_BIT(STAGE_MESH) - 1;
    } else if (info->effects & DX_BARRIER) {
        narrow_for_barrier(shader->m, call, &needs);
    } else if (call->type == TY_I64 && (call->sub == DX_AtomicBinOp || call->sub == DX_AtomicCompareExchange)) {
        needs.model = 0x66;
    }
    return needs;
}

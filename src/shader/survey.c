/* What the optimised instructions use: resources, signature columns and shader model. */
#include "shader/derive.h"
#include "shader/finish.h"

static void mark_column(const Module *m, Entry *entry, const Inst *call) {
    SignatureAccess access = signature_access(call, entry->stage);
    if (access.kind == SIG_KIND_COUNT || !ir_is_const(m, call->arg[1]) || !ir_is_const(m, call->arg[3])) return;
    const Signature *signature = &entry->signatures[access.kind];
    if (ir_bits(m, call->arg[1]) >= signature->count) return;
    SigElement *element = &signature->items[ir_bits(m, call->arg[1])];
    uint8_t column = (uint8_t)(1u << (ir_bits(m, call->arg[3]) & 3));
    if (access.writes || entry->stage != STAGE_HULL || access.kind == SIG_INPUT) element->usage_mask |= column;
    if (!ir_is_const(m, call->arg[2])) element->dynamic_mask |= column;
}

/* Needs that come from a call's operands, and not from its opcode alone. */
static void require_for_use(Shader *shader, Value v) {
    const Module *m = shader->m;
    const Inst *call = ir_inst(m, v);
    Span span = m->spans[v];
    if (variable_offsets(m, call)) shader_require(shader, 0x67, span, "a texel offset that is not a constant");
    switch (call->sub) {
    case DX_Sample:
    case DX_SampleBias:
    case DX_SampleLevel:
    case DX_SampleGrad:
        if (!type_is_float(dx_overload_of(m, call))) shader_require(shader, 0x67, span, "sampling an integer texture");
        break;
    case DX_CalculateLOD:
        if (shader_trace_handle(shader, call->arg[2]).shape.variant == SAMPLER_COMPARISON)
            shader_require(shader, 0x68, span, "a level of detail from a comparison sampler");
        break;
    case DX_AtomicBinOp:
    case DX_AtomicCompareExchange:
        if (call->type == TY_I64) shader_require(shader, 0x66, span, "a 64-bit atomic operation");
        break;
    default: break;
    }
}

/* The payload of a mesh or amplification shader is as large as the struct that it passes. */
static void measure_payload(Shader *shader, Entry *entry, const Inst *call) {
    TypeId payload = ir_type(shader->m, dx_overload_of(shader->m, call))->element;
    entry->payload_size = MAX(entry->payload_size, shader_type_size(shader, payload));
}

static void survey_call(Shader *shader, Entry *entry, struct Place place, Survey *survey) {
    const Module *m = shader->m;
    const Inst *call = ir_inst(m, place.call);
    const DxOpInfo *info = &dx_ops[call->sub];
    Span span = m->spans[place.call];
    if (call->sub == DX_CreateHandle) {
        shader->resources[ir_bits(m, call->arg[1])].items[ir_bits(m, call->arg[2])]->used = true;
        VEC_PUSH(m->arena, &survey->handles, place);
    } else if (call->sub == DX_RawBufferLoad || call->sub == DX_RawBufferStore) {
        if (type_bits(dx_overload_of(m, call)) == 64) shader_require(shader, 0x63, span, "a 64-bit buffer access");
        VEC_PUSH(m->arena, &survey->raw_accesses, place);
    } else {
        shader_require(shader, info->model, span, dx_name(call->sub));
        if (info->effects & DX_BARRIER)
            shader_require(shader, operation_needs(shader, call).model, span, dx_name(call->sub));
        if (info->dx_class == CLASS_IsSpecialFloat && dx_overload_of(m, call) == TY_F16)
            shader_require(shader, 0x69, span, "classifying a 16-bit float");
        if (call->sub == DX_GetMeshPayload || call->sub == DX_DispatchMesh) measure_payload(shader, entry, call);
        if (info->effects & DX_DERIVATIVE && stage_bit(entry->stage) & GROUP_STAGES) {
            shader_require(shader, 0x66, span, "a derivative outside a pixel shader");
            survey->derives_in_group = true;
        }
        if (info->effects & (DX_READS | DX_WRITES | DX_DERIVATIVE)) require_for_use(shader, place.call);
        mark_column(m, entry, call);
    }
}

static bool touches_16_bits(const Module *m, const Inst *inst) {
    for (uint32_t i = 0; i < inst->count; i++)
        if (type_bits(ir_type_of(m, inst->arg[i])) == 16) return true;
    return type_bits(inst->type) == 16;
}

static void require_for_types(Shader *shader, Value v) {
    const Module *m = shader->m;
    const Inst *inst = ir_inst(m, v);
    if ((inst->op == OP_ATOMICRMW || inst->op == OP_CMPXCHG) && ir_type_of(m, inst->arg[1]) == TY_I64)
        shader_require(shader, 0x66, m->spans[v], "a 64-bit atomic operation");
    if (ir_type(m, inst->type)->kind == KIND_VECTOR && !shader_is_library(shader))
        shader_require(shader, 0x69, m->spans[v], "a vector value");
}

static void survey_function(Shader *shader, Entry *entry, const Function *function, Survey *survey) {
    const Module *m = shader->m;
    bool native_16_bit = ir_has_native_16_bit_layout(m);
    VEC_EACH (const BlockId, block, &function->blocks) {
        Value previous = 0;
        IR_EACH_INST (m, v, *block) {
            const Inst *inst = ir_inst(m, v);
            if (inst->op == OP_DX) survey_call(shader, entry, (struct Place){v, previous}, survey);
            if (inst->type >= TY_FIXED_COUNT || inst->type == TY_I64) require_for_types(shader, v);
            if (native_16_bit && shader->need.model < 0x62 && touches_16_bits(m, inst))
                shader_require(shader, 0x62, m->spans[v], "a 16-bit type");
            previous = v;
        }
    }
}

Survey survey_instructions(Shader *shader) {
    const Module *m = shader->m;
    Survey survey = {0};
    IntMap owners = {0};
    for (uint32_t i = 0; i < shader->entries.count && shader_is_library(shader); i++) {
        const Entry *entry = shader->entries.items[i];
        const Function *patch_function = entry->tessellation.patch_function;
        int_map_set(m->arena, &owners, entry->function->symbol.value, i + 1);
        if (patch_function) int_map_set(m->arena, &owners, patch_function->symbol.value, i + 1);
    }
    static const Entry no_entry = {.stage = STAGE_LIBRARY};
    VEC_EACH (Function *, function, &m->functions) {
        if (!(*function)->blocks.count) continue;
        uint32_t owner = shader_is_library(shader) ? int_map_get(&owners, (*function)->symbol.value) : 1;
        Entry *entry = owner ? shader->entries.items[owner - 1] : COPY_ARRAY(m->arena, Entry, &no_entry, 1);
        survey_function(shader, entry, *function, &survey);
    }
    return survey;
}

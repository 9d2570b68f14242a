/* The flags, stages and model that instructions imply. Microsoft's validator accepts only the flags that it would
 * compute itself for the module's validator version, so its omissions are kept here too. */
#include "shader/derive.h"

typedef struct Derived {
    bool scanned;
    uint64_t flags;
    IntMap positions;     /* 1 + a function's position in the module, by its Value */
    FunctionNeeds *needs; /* these two by that position */
    Entry **entries;
} Derived;

typedef struct {
    uint32_t caller, next; /* `next` is 1 + the index of the callee's next call, or 0 */
} Call;

enum { TRAIT_DOUBLE = 1, TRAIT_16_BIT = 2, TRAIT_INT64 = 4, TRAIT_SHARED_POINTER = 8 };

typedef struct {
    Shader *shader;
    Derived *derived;
    uint8_t *traits; /* by type */
    uint64_t flags;  /* of the function in hand */
    bool uses_uav;
    VEC(Call) calls;
    uint32_t *first_call; /* by the callee's position */
    /* By opcode: the callee of the function's last call, if another call of it can tell nothing new. */
    Value exhausted[DX_OP_COUNT];
} Scan;

static uint32_t position_of(const Derived *derived, const Function *function) {
    return int_map_get(&derived->positions, function->symbol.value) - 1;
}

/* Microsoft's validator finds a library's resource only where its global is loaded whole. */
static HandleOrigin origin_for_flags(Shader *shader, Value handle) {
    const Module *m = shader->m;
    HandleOrigin origin = shader_trace_handle(shader, handle);
    if (!origin.resource || !dx_is(ir_inst(m, origin.creation), DX_CreateHandleForLib)) return origin;
    const Inst *load = ir_inst(m, ir_inst(m, origin.creation)->arg[1]);
    if (load->arg[0] == origin.resource->symbol) return origin;
    origin.resource = NULL;
    if (!dx_is(ir_inst(m, handle), DX_AnnotateHandle)) origin.shape = (ResourceShape){.kind = RESOURCE_INVALID};
    return origin;
}

static void scan_handle(Scan *scan, Value handle) {
    if (!validator_at_least(scan->shader, 0x18) && scan->shader->dxil_version < 0x17) return;
    ResourceShape shape = origin_for_flags(scan->shader, handle).shape;
    if (shape.resource_class != CLASS_UAV) return;
    scan->uses_uav = true;
    if (resource_is_multisampled(shape.kind) && validator_at_least(scan->shader, 0x18))
        scan->flags |= SHADER_WRITABLE_MSAA;
}

static void scan_load(Scan *scan, Value handle) {
    if (scan->flags & SHADER_TYPED_UAV_LOADS) return;
    ResourceShape shape = origin_for_flags(scan->shader, handle).shape;
    if (shape.resource_class == CLASS_UAV && (shape.component_count > 1 || scan->shader->validator_version == 0x10))
        scan->flags |= SHADER_TYPED_UAV_LOADS;
}

static void scan_atomic64(Scan *scan, Value handle) {
    HandleOrigin origin = origin_for_flags(scan->shader, handle);
    if (resource_is_typed(origin.shape.kind)) scan->flags |= SHADER_ATOMIC64_TYPED;
    /* Microsoft's validator looks behind one annotation only. */
    const Module *m = scan->shader->m;
    bool is_annotated_twice = dx_is(ir_inst(m, handle), DX_AnnotateHandle) &&
                              dx_is(ir_inst(m, ir_inst(m, handle)->arg[1]), DX_AnnotateHandle);
    if (origin.resource && origin.resource->shape.resource_class == CLASS_UAV && origin.creation != handle &&
        !is_annotated_twice)
        origin.resource->atomic64 = true;
    else
        scan->flags |= SHADER_ATOMIC64_HEAP;
}

/* Only the last such call of a function decides whether it needs gradients or a bias with comparison. */
static void scan_clamped_sample(Scan *scan, const Inst *call) {
    const Inst *clamp = ir_inst(scan->shader->m, call->arg[call->count - 1]);
    bool clamped = clamp->op == OP_CONST ? (uint32_t)clamp->bits << 1 != 0 : clamp->op != OP_UNDEF;
    if (clamped && validator_at_least(scan->shader, 0x18)) scan->flags |= SHADER_TILED_RESOURCES;
    scan->flags &= ~SHADER_SAMPLE_CMP_GRAD_OR_BIAS;
    if (call->sub == DX_SampleCmpGrad || call->sub == DX_SampleCmpBias) scan->flags |= SHADER_SAMPLE_CMP_GRAD_OR_BIAS;
}

static uint64_t flags_of_opcode(DxOp op) {
    switch (op) {
    case DX_CheckAccessFullyMapped: return SHADER_TILED_RESOURCES;
    case DX_Msad: return SHADER_MSAD;
    case DX_InnerCoverage: return SHADER_INNER_COVERAGE;
    case DX_ViewID: return SHADER_VIEW_ID;
    case DX_AllocateRayQuery:
    case DX_AllocateRayQuery2:
    case DX_GeometryIndex: return SHADER_RAY_TRACING_1_1;
    case DX_AttributeAtVertex: return SHADER_BARYCENTRICS;
    case DX_TextureStoreSample: return SHADER_WRITABLE_MSAA | SHADER_ADVANCED_TEXTURE_OPS;
    case DX_SampleCmpLevel:
    case DX_TextureGatherRaw: return SHADER_ADVANCED_TEXTURE_OPS;
    case DX_StartVertexLocation:
    case DX_StartInstanceLocation: return SHADER_EXTENDED_COMMAND_INFO;
    default: break;
    }
    unsigned effects = dx_ops[op].effects;
    if (effects & DX_FEEDBACK) return SHADER_SAMPLER_FEEDBACK;
    return effects & DX_WAVE ? SHADER_WAVE_OPS : effects & DX_DERIVATIVE ? SHADER_USES_DERIVATIVES : 0;
}

/* Returns whether the operands had a say. */
static bool scan_operation(Scan *scan, Value v, unsigned traits) {
    const Module *m = scan->shader->m;
    const Inst *call = ir_inst(m, v);
    scan->flags |= flags_of_opcode(call->sub);
    unsigned noticed_axes = call->sub == DX_TextureLoad ? 5 : 7; /* a load's y is overlooked */
    if (variable_offsets(m, call) & noticed_axes) scan->flags |= SHADER_ADVANCED_TEXTURE_OPS;
    if (dx_effects(call) & DX_BARRIER && barrier_requires_group(m, call)) scan->flags |= SHADER_REQUIRES_GROUP;
    switch (call->sub) {
    case DX_Fma: scan->flags |= traits & TRAIT_DOUBLE ? SHADER_DOUBLE_EXTENSIONS : 0; break;
    case DX_TextureLoad:
    case DX_BufferLoad: scan_load(scan, call->arg[1]); break;
    case DX_AtomicBinOp:
    case DX_AtomicCompareExchange:
        if (traits & TRAIT_INT64) scan_atomic64(scan, call->arg[1]);
        break;
    case DX_Sample:
    case DX_SampleBias:
    case DX_SampleGrad:
    case DX_SampleCmp:
    case DX_SampleCmpGrad:
    case DX_SampleCmpBias: scan_clamped_sample(scan, call); break;
    case DX_CreateHandleFromHeap:
        scan->flags |= ir_is_bits(m, call->arg[2], 1) ? SHADER_SAMPLER_HEAP : SHADER_RESOURCE_HEAP;
        break;
    case DX_CreateHandle:
    case DX_CreateHandleForLib:
    case DX_AnnotateHandle: scan_handle(scan, v); break;
    default: return offset_operand(call->sub) || dx_effects(call) & DX_BARRIER;
    }
    return true;
}

static uint64_t flags_of_traits(unsigned traits, Op op) {
    uint64_t flags = 0;
    bool converts = op == OP_UITOFP || op == OP_SITOFP || op == OP_FPTOUI || op == OP_FPTOSI;
    if (traits & TRAIT_SHARED_POINTER) flags |= SHADER_REQUIRES_GROUP;
    if (traits & TRAIT_16_BIT) flags |= SHADER_16_BIT;
    if (traits & TRAIT_DOUBLE) flags |= SHADER_DOUBLES | (converts || op == OP_FDIV ? SHADER_DOUBLE_EXTENSIONS : 0);
    if (traits & TRAIT_INT64)
        flags |= SHADER_INT64 | (op == OP_ATOMICRMW || op == OP_CMPXCHG ? SHADER_ATOMIC64_SHARED : 0);
    return flags;
}

static void note_call(Scan *scan, uint32_t caller, const Inst *call) {
    const Module *m = scan->shader->m;
    uint32_t *first = &scan->first_call[position_of(scan->derived, ir_inst(m, call->aux)->function)];
    VEC_PUSH(m->arena, &scan->calls, (Call){caller, *first});
    *first = scan->calls.count;
}

static void scan_instruction(Scan *scan, uint32_t position, Value v) {
    const Module *m = scan->shader->m;
    const Inst *inst = ir_inst(m, v);
    if (inst->op == OP_CALL) note_call(scan, position, inst);
    if (inst->op == OP_CALL || inst->op == OP_EXTRACTELEMENT || inst->op == OP_INSERTELEMENT) return;
    unsigned traits = scan->traits[inst->type];
    for (uint32_t i = 0; i < inst->count; i++) traits |= scan->traits[ir_type_of(m, inst->arg[i])];
    if (traits) scan->flags |= flags_of_traits(traits, inst->op);
    if (inst->op != OP_DX) return;
    FunctionNeeds *needs = &scan->derived->needs[position], own = operation_needs(scan->shader, inst);
    needs->model = MAX(needs->model, own.model);
    needs->stages &= own.stages;
    if (!scan_operation(scan, v, traits)) scan->exhausted[inst->sub] = inst->aux;
}

static void scan_block(Scan *scan, uint32_t position, BlockId block) {
    const Module *m = scan->shader->m;
    IR_EACH_INST (m, v, block) {
        const Inst *inst = ir_inst(m, v);
        bool is_plain = inst->op == OP_DX ? scan->exhausted[inst->sub] == inst->aux
                                          : result_tells_all_types(inst->op) && !scan->traits[inst->type];
        if (!is_plain) scan_instruction(scan, position, v);
    }
}

static uint64_t flags_of_signature(const Shader *shader, const Entry *entry, SigKind kind) {
    unsigned tessellation = STAGE_BIT(STAGE_HULL) | STAGE_BIT(STAGE_DOMAIN);
    unsigned layer_stages = STAGE_BIT(STAGE_VERTEX) | tessellation;
    if (kind == SIG_INPUT)
        layer_stages = STAGE_BIT(STAGE_GEOMETRY) | (validator_at_least(shader, 0x14) ? tessellation : 0);
    uint64_t flags = 0;
    VEC_EACH (const SigElement, element, &entry->signatures[kind]) {
        bool layer =
            element->semantic == SEM_VIEWPORT_ARRAY_INDEX || element->semantic == SEM_RENDER_TARGET_ARRAY_INDEX;
        if (layer && layer_stages & stage_bit(entry->stage)) flags |= SHADER_LAYER_FROM_ANY_STAGE;
        if (element->semantic == SEM_SHADING_RATE) flags |= SHADER_SHADING_RATE;
        if (element->semantic == SEM_BARYCENTRICS) flags |= SHADER_BARYCENTRICS;
        if (element->semantic == SEM_STENCIL_REF) flags |= SHADER_STENCIL_REF;
    }
    return flags;
}

static bool is_mesh_stage(uint32_t stage) { return stage == STAGE_MESH || stage == STAGE_AMPLIFICATION; }

static bool subobjects_need_tier_1_1(const Shader *shader) {
    enum { ALLOW_ADDITIONS = 4 };
    VEC_EACH (const Subobject, subobject, &shader->subobjects)
        if (subobject->kind == SUBOBJECT_PIPELINE_CONFIG_1 ||
            (subobject->kind == SUBOBJECT_STATE_CONFIG && subobject->numbers[0] & ALLOW_ADDITIONS))
            return true;
    return false;
}

/* What every function has, whatever it does. */
static uint64_t flags_of_all_functions(const Shader *shader) {
    uint64_t flags = shader->flags & (SHADER_NATIVE_16_BIT | SHADER_NO_OPTIMISATION | SHADER_ALL_RESOURCES_BOUND);
    if (validator_at_least(shader, 0x18)) return flags;
    if (validator_at_least(shader, 0x15) && subobjects_need_tier_1_1(shader)) flags |= SHADER_RAY_TRACING_1_1;
    VEC_EACH (Resource *, uav, &shader->resources[CLASS_UAV])
        if (resource_is_multisampled((*uav)->shape.kind)) flags |= SHADER_WRITABLE_MSAA;
    return flags;
}

static uint64_t flags_unknown_to_validator(const Shader *shader) {
    uint64_t flags = 0;
    if (!validator_at_least(shader, 0x16)) flags |= SHADER_BARYCENTRICS;
    if (!validator_at_least(shader, 0x18)) flags |= SHADER_USES_DERIVATIVES | SHADER_REQUIRES_GROUP;
    if (!validator_at_least(shader, 0x18) && !is_mesh_stage(shader->stage)) flags |= SHADER_MESH_DERIVATIVES;
    if (!validator_at_least(shader, 0x19)) flags |= SHADER_SAMPLER_FEEDBACK;
    return flags;
}

static void scan_function(Scan *scan, uint32_t position, uint64_t common_flags) {
    const Shader *shader = scan->shader;
    const Entry *entry = scan->derived->entries[position];
    FunctionNeeds *needs = &scan->derived->needs[position];
    scan->flags = common_flags;
    memset(scan->exhausted, 0, sizeof scan->exhausted);
    scan->uses_uav = !validator_at_least(shader, 0x18) && shader->resources[CLASS_UAV].count;
    VEC_EACH (const BlockId, block, &shader->m->functions.items[position]->blocks) scan_block(scan, position, *block);
    if (entry)
        scan->flags |= flags_of_signature(shader, entry, SIG_INPUT) | flags_of_signature(shader, entry, SIG_OUTPUT);
    if (entry && is_mesh_stage(entry->stage) && scan->flags & SHADER_USES_DERIVATIVES)
        scan->flags |= SHADER_MESH_DERIVATIVES;
    /* A module without any flag is taken to promise this. */
    bool promised = !shader->flags || shader->flags & SHADER_UAVS_DO_NOT_ALIAS;
    if (scan->uses_uav && promised && shader->dxil_version >= 0x17) scan->flags |= SHADER_UAVS_DO_NOT_ALIAS;
    needs->flags = scan->flags & ~flags_unknown_to_validator(shader);
}

static bool merge_needs(FunctionNeeds *into, FunctionNeeds from) {
    FunctionNeeds before = *into;
    *into = (FunctionNeeds){before.flags | from.flags, before.stages & from.stages, MAX(before.model, from.model)};
    return into->flags != before.flags || into->stages != before.stages || into->model != before.model;
}

static void spread_to_callers(Scan *scan) {
    const Module *m = scan->shader->m;
    FunctionNeeds *needs = scan->derived->needs;
    U32Vec pending = {0};
    for (uint32_t position = 0; position < m->functions.count; position++)
        if (scan->first_call[position] && m->functions.items[position]->blocks.count)
            VEC_PUSH(m->arena, &pending, position);
    while (pending.count) {
        uint32_t callee = VEC_POP(&pending);
        for (uint32_t at = scan->first_call[callee]; at; at = scan->calls.items[at - 1].next) {
            uint32_t caller = scan->calls.items[at - 1].caller;
            if (merge_needs(&needs[caller], needs[callee])) VEC_PUSH(m->arena, &pending, caller);
        }
    }
}

static uint32_t model_of_flags(const Shader *shader, uint64_t flags) {
    if (validator_at_least(shader, 0x18)) {
        if (flags & (SHADER_SAMPLE_CMP_GRAD_OR_BIAS | SHADER_EXTENDED_COMMAND_INFO)) return 0x68;
        if (flags & (SHADER_ADVANCED_TEXTURE_OPS | SHADER_WRITABLE_MSAA)) return 0x67;
        if (flags & (SHADER_ATOMIC64_TYPED | SHADER_ATOMIC64_SHARED | SHADER_ATOMIC64_HEAP)) return 0x66;
        if (flags & (SHADER_RESOURCE_HEAP | SHADER_SAMPLER_HEAP)) return 0x66;
        if (flags & (SHADER_RAY_TRACING_1_1 | SHADER_SAMPLER_FEEDBACK)) return 0x65;
        if (flags & SHADER_SHADING_RATE) return 0x64;
    }
    if (flags & SHADER_16_BIT && flags & SHADER_NATIVE_16_BIT) return 0x62;
    return flags & (SHADER_VIEW_ID | SHADER_BARYCENTRICS) ? 0x61 : MODEL_FIRST;
}

static void settle_needs(const Shader *shader, FunctionNeeds *needs, const Entry *entry) {
    Stage end = validator_at_least(shader, 0x18)   ? STAGE_COUNT
                : validator_at_least(shader, 0x15) ? STAGE_NODE
                                                   : STAGE_MESH;
    if (entry && entry->stage == STAGE_LIBRARY) entry = NULL;
    needs->stages &= entry ? stage_bit(entry->stage) : STAGE_BIT(end) - 1;
    needs->model = MAX(needs->model, model_of_flags(shader, needs->flags));
    if (!entry || !validator_at_least(shader, 0x18)) return;
    bool derives = needs->flags & SHADER_USES_DERIVATIVES;
    if (derives && is_mesh_stage(entry->stage)) needs->flags |= SHADER_MESH_DERIVATIVES;
    if (derives && (is_mesh_stage(entry->stage) || entry->stage == STAGE_COMPUTE))
        needs->model = MAX(needs->model, 0x66);
    needs->model = MAX(needs->model, wave_size_model(entry->wave_size));
    needs->model = MAX(needs->model, stage_first_model(entry->stage));
}

static uint64_t flags_of_resources(const Shader *shader) {
    enum { FEW_UAVS = 8 };
    uint64_t flags = 0, uav_count = 0;
    for (int c = CLASS_SRV; c <= CLASS_UAV; c++)
        VEC_EACH (Resource *, view, &shader->resources[c]) {
            const ResourceShape *shape = &(*view)->shape;
            if (shape->kind == RESOURCE_RAW_BUFFER || shape->kind == RESOURCE_STRUCTURED_BUFFER)
                flags |= SHADER_RAW_BUFFERS;
            if (shape->rasteriser_ordered) flags |= SHADER_ROVS;
            if (c == CLASS_UAV) uav_count += validator_at_least(shader, 0x16) ? (*view)->count : 1;
        }
    if (uav_count > FEW_UAVS) flags |= SHADER_64_UAVS;
    unsigned usual_stages = STAGE_BIT(STAGE_PIXEL) | STAGE_BIT(STAGE_COMPUTE);
    if (validator_at_least(shader, 0x18))
        usual_stages |= STAGE_BIT(STAGE_LIBRARY) | STAGE_BIT(STAGE_MESH) | STAGE_BIT(STAGE_AMPLIFICATION);
    return uav_count && !(usual_stages & STAGE_BIT(shader->stage)) ? flags | SHADER_UAVS_AT_EVERY_STAGE : flags;
}

static uint8_t *traits_of_types(const Module *m) {
    uint8_t *traits = NEW_ARRAY(m->arena, uint8_t, m->types.count);
    traits[TY_F64] = TRAIT_DOUBLE;
    traits[TY_I16] = traits[TY_F16] = TRAIT_16_BIT;
    traits[TY_I64] = TRAIT_INT64;
    for (TypeId type = TY_FIXED_COUNT; type < m->types.count; type++)
        if (is_shared_pointer(m, type)) traits[type] = TRAIT_SHARED_POINTER;
    return traits;
}

static Derived *index_functions(Shader *shader) {
    if (shader->derived) return shader->derived;
    const Module *m = shader->m;
    Derived *derived = shader->derived = NEW(m->arena, Derived);
    derived->needs = NEW_UNINITIALISED(m->arena, FunctionNeeds, m->functions.count);
    derived->entries = NEW_ARRAY(m->arena, Entry *, m->functions.count);
    for (uint32_t position = 0; position < m->functions.count; position++) {
        const Function *function = m->functions.items[position];
        derived->needs[position] = (FunctionNeeds){.stages = STAGE_BIT(STAGE_COUNT) - 1, .model = MODEL_FIRST};
        int_map_set(m->arena, &derived->positions, function->symbol.value, position + 1);
    }
    VEC_EACH (Entry *, entry, &shader->entries)
        if ((*entry)->function) derived->entries[position_of(derived, (*entry)->function)] = *entry;
    return derived;
}

static const Derived *derive(Shader *shader) {
    const Module *m = shader->m;
    Derived *derived = index_functions(shader);
    if (derived->scanned) return derived;
    derived->scanned = true;
    Scan scan = {.shader = shader, .derived = derived, .traits = traits_of_types(m)};
    scan.first_call = NEW_ARRAY(m->arena, uint32_t, m->functions.count);
    uint64_t common_flags = flags_of_all_functions(shader);
    for (uint32_t position = 0; position < m->functions.count; position++)
        if (m->functions.items[position]->blocks.count) scan_function(&scan, position, common_flags);
    if (scan.calls.count && validator_at_least(shader, 0x18)) spread_to_callers(&scan);
    for (uint32_t position = 0; position < m->functions.count; position++) {
        if (!m->functions.items[position]->blocks.count) continue;
        settle_needs(shader, &derived->needs[position], derived->entries[position]);
        derived->flags |= derived->needs[position].flags;
    }
    if (derived->flags & SHADER_USES_DERIVATIVES && is_mesh_stage(shader->stage))
        derived->flags |= SHADER_MESH_DERIVATIVES;
    derived->flags &= ~(SHADER_USES_DERIVATIVES | SHADER_REQUIRES_GROUP);
    derived->flags |= flags_of_resources(shader);
    if (validator_at_least(shader, 0x15) && !validator_at_least(shader, 0x18))
        derived->flags |= shader->flags & SHADER_RAY_TRACING_1_1; /* subobjects may have set it, out of our sight */
    return derived;
}

uint64_t shader_derived_flags(Shader *shader) { return derive(shader)->flags; }

FunctionNeeds shader_function_needs(Shader *shader, const Function *function) {
    const Derived *derived = derive(shader);
    return derived->needs[position_of(derived, function)];
}

Entry *shader_entry_of(Shader *shader, const Function *function) {
    const Derived *derived = index_functions(shader);
    return derived->entries[position_of(derived, function)];
}

/* From an optimised module to one that a validator accepts. */
#include "shader/finish.h"

#include "dxilc/options.h"
#include "shader/derive.h"

/* The oldest version that reports barycentrics, and counts arrays of UAVs, as Direct3D 12 needs. */
enum { VALIDATOR_DEFAULT = 0x16 };

static void require_for_entry(Shader *shader, Entry *entry) {
    uint32_t wanted_size = shader->options->wave_size;
    if (wanted_size && entry->stage == STAGE_COMPUTE && !entry->wave_size.min) entry->wave_size.min = wanted_size;
    shader_require(shader, stage_first_model(entry->stage), entry->span, "this stage");
    shader_require(shader, wave_size_model(entry->wave_size), entry->span, "a chosen wave size");
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++)
        VEC_EACH (const SigElement, element, &entry->signatures[kind]) {
            if (element->semantic != SEM_ARBITRARY)
                shader_require(shader, sig_lowest_model(element->semantic, entry->signatures[kind].point), entry->span,
                               semantic_name(element->semantic).data);
            if (component_bits(element->type) == 16 && ir_has_native_16_bit_layout(shader->m))
                shader_require(shader, 0x62, entry->span, "a 16-bit input or output");
        }
}

static void require_for_resources(Shader *shader) {
    VEC_EACH (Resource *, at, &shader->resources[CLASS_UAV]) {
        const Resource *uav = *at;
        if (!uav->used && !uav->keep) continue;
        if (resource_is_feedback(uav->shape.kind)) shader_require(shader, 0x65, uav->span, "a feedback texture");
        if (resource_is_multisampled(uav->shape.kind))
            shader_require(shader, 0x67, uav->span, "a writable multisampled texture");
        if (uav->shape.reorder_coherent) shader_require(shader, 0x69, uav->span, "a reorder-coherent resource");
    }
}

static void choose_versions(Shader *shader, const Survey *survey) {
    Job *job = shader->m->job;
    const dxilc_options *options = shader->options;
    ModelNeed need = shader->need;
    uint32_t highest = options->shader_model ? options->shader_model : options->max_shader_model;
    if (highest && need.model > highest) {
        diag_error(job, need.span, "%s needs shader model 6.%u, but the target is 6.%u", need.feature, need.model & 15,
                   highest & 15);
        diag_help(job, "ask for shader model 6.%u or later, or leave the model out", need.model & 15);
        job_abandon(job, JOB_BAD_INPUT);
    }
    shader->model = MAX(need.model, options->shader_model);
    shader->dxil_version = 0x10 | (shader->model & 15);
    shader->validator_version = options->validator_version;
    uint32_t oldest = survey->derives_in_group ? 0x18 : VALIDATOR_DEFAULT;
    if (!shader->validator_version) shader->validator_version = MAX(shader->dxil_version, oldest);
    if (survey->derives_in_group && shader->validator_version < oldest)
        job_fail(job, JOB_BAD_OPTIONS, need.span, "a derivative outside a pixel shader needs validator version 1.8");
    if (shader->validator_version < shader->dxil_version)
        job_fail(job, JOB_BAD_OPTIONS, need.span, "validator version 1.%u is too old for shader model 6.%u",
                 shader->validator_version & 15, shader->model & 15);
}

static void store_zero(Module *m, Function *function, DxOp store, const uint32_t place[3], TypeId type) {
    Value operands[5] = {ir_i32(m, place[0])};
    operands[1] = ir_i32(m, place[1]);
    operands[2] = ir_i8(m, place[2]);
    operands[3] = ir_zero(m, type);
    operands[4] = ir_i32(m, 0); /* a mesh's vertex */
    BlockId first = function->blocks.items[0];
    ir_insert_after(m, first, 0, new_dx_call(m, store, type, operands, NO_SPAN));
}

static bool makes_a_mesh(const Module *m, const Function *function) {
    VEC_EACH (const BlockId, block, &function->blocks)
        IR_EACH_INST (m, v, *block) {
            const Inst *inst = ir_inst(m, v);
            if (dx_is(inst, DX_SetMeshOutputCounts) || dx_is(inst, DX_EmitIndices) ||
                dx_is(inst, DX_StoreVertexOutput) || dx_is(inst, DX_StorePrimitiveOutput))
                return true;
        }
    return false;
}

/* Every column of a system value must have a store, even where every path discards or emits nothing. */
static void store_unwritten_system_values(Module *m, Entry *entry) {
    bool hull = entry->stage == STAGE_HULL;
    Function *function = hull ? entry->tessellation.patch_function : entry->function;
    Signature *outputs = &entry->signatures[hull ? SIG_PATCH : SIG_OUTPUT];
    DxOp store = hull ? DX_StorePatchConstant : entry->stage == STAGE_MESH ? DX_StoreVertexOutput : DX_StoreOutput;
    for (uint32_t id = 0; id < outputs->count; id++) {
        SigElement *element = &outputs->items[id];
        if (element->semantic == SEM_ARBITRARY || element->semantic == SEM_TARGET) continue;
        TypeId type = element->type == COMP_I1 ? TY_I32 : component_ir_type(element->type);
        for (uint32_t col = 0; col < element->cols; col++)
            for (uint32_t row = 0; row < element->rows && !(element->usage_mask >> col & 1); row++)
                store_zero(m, function, store, (uint32_t[]){id, row, col}, type);
        element->usage_mask = (uint8_t)low_bits(element->cols);
    }
}

/* A mesh shader that never ends has lost the code that gives its outputs. It gets one vertex and no primitive. */
static void complete_outputs(Module *m, Entry *entry) {
    bool is_mesh = entry->stage == STAGE_MESH;
    if (is_mesh && (!entry->signatures[SIG_OUTPUT].count || makes_a_mesh(m, entry->function))) return;
    store_unwritten_system_values(m, entry);
    if (!is_mesh) return;
    Value counts[2] = {ir_i32(m, MIN(entry->mesh.max_vertices, 1))};
    counts[1] = ir_i32(m, 0);
    Value call = new_dx_call(m, DX_SetMeshOutputCounts, TY_VOID, counts, NO_SPAN);
    ir_insert_after(m, entry->function->blocks.items[0], 0, call);
}

/* Microsoft's validator wants a task payload to be no smaller than a pointer, and the two stages must agree. */
static void widen_task_payload(Entry *entry) {
    enum { POINTER_SIZE = 4 };
    if (entry->payload_size && (entry->stage == STAGE_AMPLIFICATION || entry->stage == STAGE_MESH))
        entry->payload_size = MAX(entry->payload_size, POINTER_SIZE);
}

static bool is_reserved_name(Str name) {
    return str_starts_with(name, STR("dx.")) || str_starts_with(name, STR("llvm."));
}

/* A library exports its functions by their own names, so it cannot give them others. */
static void require_exportable_names(Shader *shader) {
    VEC_EACH (Entry *, entry, &shader->entries)
        if (is_reserved_name((*entry)->name))
            job_fail(shader->m->job, JOB_BAD_INPUT, (*entry)->span,
                     "a library cannot export '%.*s': names that start with 'dx.' or 'llvm.' are DXIL's own",
                     STR_ARG((*entry)->name));
}

static void name_entry(Shader *shader, Entry *entry) {
    const dxilc_options *options = shader->options;
    if (options->flags & DXILC_STRIP_NAMES) entry->name = STR("main");
    if (options->output_name) entry->name = str_copy(shader->m->arena, str_from(options->output_name));
    if (!entry->function) return;
    /* Outside a library the function's own name means nothing, and this one is never reserved. */
    bool reserved = is_reserved_name(entry->name);
    entry->function->symbol.name =
        !shader_is_library(shader) && (reserved || !entry->name.size) ? STR("main") : entry->name;
}

static void settle_flags(Shader *shader) {
    Module *m = shader->m;
    uint64_t chosen = shader->flags & SHADER_FLAGS_CHOSEN;
    if (!shader_is_library(shader) && shader->entries.items[0]->early_depth) chosen |= SHADER_EARLY_DEPTH;
    if (shader->model >= 0x62 && ir_has_native_16_bit_layout(m)) chosen |= SHADER_NATIVE_16_BIT;

    /* No flags at all would promise that UAVs never overlap, so derive from some and see whether any remain. */
    shader->flags = chosen | SHADER_NO_REFACTORING;
    shader->flags = (chosen & ~SHADER_UAVS_DO_NOT_ALIAS) | shader_derived_flags(shader);
    if (shader->flags || shader->dxil_version < 0x17 || !shader->resources[CLASS_UAV].count) return;
    ir_use_native_16_bit_layout(m); /* it has no 16-bit types, so this flag changes nothing else */
    shader->flags = SHADER_NATIVE_16_BIT;
    shader->derived = NULL;
}

void shader_finish(Shader *shader) {
    Survey survey = survey_instructions(shader);
    VEC_EACH (Entry *, entry, &shader->entries) {
        require_for_entry(shader, *entry);
        complete_outputs(shader->m, *entry);
        widen_task_payload(*entry);
    }
    require_for_resources(shader);
    choose_versions(shader, &survey);
    if (shader->entries.count == 1) name_entry(shader, shader->entries.items[0]);
    if (shader_is_library(shader)) require_exportable_names(shader);
    settle_resources(shader, &survey);
    settle_flags(shader);
    if (!shader_is_library(shader) && shader->stage != STAGE_COMPUTE && validator_at_least(shader, 0x11))
        shader->view_id_state = derive_dependence(shader);
    write_metadata(shader);
}

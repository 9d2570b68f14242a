/* The rules for resources, globals, functions and types. */
#ifndef DXILC_TESTS_RULES_DECLARATIONS_H
#define DXILC_TESTS_RULES_DECLARATIONS_H

#include "verdicts.h"

static ResourceShape counted(void) {
    ResourceShape shape = UAV(STRUCTURED_BUFFER);
    shape.has_counter = true;
    return shape;
}

static void share_a_global(void) {
    Value shared = resource_global(resource(SRV(RAW_BUFFER)));
    Resource *second = resource(SRV(RAW_BUFFER));
    second->symbol = shared;
    second->shape.kind = RESOURCE_STRUCTURED_BUFFER;
}

static void resources(void) {
    ACCEPTED(COMPUTE, 0, resource(CBV)->shape.size = 65536, resource(SAMPLER), resource(SRV(TEXTURE_CUBE)),
             resource(counted()));
    REFUSED("Sm.InvalidResourceKind", PIXEL, 0, resource(SRV(TEXTURE_2D))->shape.kind = RESOURCE_SAMPLER);
    REFUSED("Sm.InvalidSamplerFeedbackType", PIXEL, 5, resource(UAV(FEEDBACK_2D))->shape.variant = 2);
    REFUSED("Sm.SampleCountOnlyOn2DMS", PIXEL, 0, resource(SRV(TEXTURE_2D))->shape.sample_count = 4);
    REFUSED("Meta.StructBufAlignment", PIXEL, 0, resource(SRV(STRUCTURED_BUFFER))->shape.size = 6);
    REFUSED("Meta.StructBufAlignmentOutOfBound", PIXEL, 0, resource(SRV(STRUCTURED_BUFFER))->shape.size = 2052);
    REFUSED("Sm.InvalidResourceCompType", PIXEL, 0, resource(SRV(TEXTURE_2D))->shape.component_type = COMP_I1);
    REFUSED("Meta.TextureType", PIXEL, 0, set_type(resource(SRV(TEXTURE_2D)), record("Texel", array(TY_F32, 5))));
    REFUSED("Sm.ROVOnlyInPS", COMPUTE, 0, resource(UAV(TEXTURE_2D))->shape.rasteriser_ordered = true);
    REFUSED("Sm.InvalidTextureKindOnUAV", PIXEL, 0, resource(UAV(TEXTURE_2D))->shape.kind = RESOURCE_TEXTURE_CUBE);
    REFUSED("Sm.CounterOnlyOnStructBuf", PIXEL, 0, resource(UAV(RAW_BUFFER))->shape.has_counter = true);
    REFUSED("Meta.CoherenceNotOnAppendConsume", PIXEL, 0, resource(counted())->shape.globally_coherent = true);
    REFUSED("Instr.ReorderCoherentRequiresSM69", PIXEL, 8, resource(UAV(RAW_BUFFER))->shape.reorder_coherent = true);
    REFUSED("Sm.CBufferTemplateTypeMustBeStruct", PIXEL, 0, set_type(resource(CBV), TY_F32));
    REFUSED("Sm.CBufferSize", PIXEL, 0, resource(CBV)->shape.size = 65537);
    REFUSED("Meta.ValidSamplerMode", PIXEL, 0, resource(SAMPLER)->shape.variant = 3);
    REFUSED("Sm.ResourceRangeOverlap", PIXEL, 0, resource(SAMPLER)->count = UNBOUNDED, resource(SAMPLER));
    REFUSED("Meta.DenseResIDs", PIXEL, 0, resource(SAMPLER)->id = 1);
    REFUSED("Instr.ResourceUser", MISS, 3, EMIT(BITCAST, pointer(TY_I32), resource_global(resource(SRV(RAW_BUFFER)))));
    REFUSED("Instr.ResourceMapToSingleEntry", MISS, 3, share_a_global());
}

static void share(uint32_t words) {
    Value memory = global(array(TY_I32, words), SPACE_GROUPSHARED)->symbol.value;
    EMIT(GEP, type_pointer(&m->types, TY_I32, SPACE_GROUPSHARED), memory, i32(0), word);
}

static void globals_and_types(void) {
    ACCEPTED(VERTEX, 0, loaded_global(TY_F32, SPACE_PRIVATE));
    REFUSED("Decl.UsedInternal", VERTEX, 0, global(TY_F32, SPACE_PRIVATE));
    REFUSED("Decl.NotUsedExternal", VERTEX, 0, loaded_global(TY_F32, SPACE_PRIVATE)->symbol.linkage = LINKAGE_EXTERNAL);
    ACCEPTED(COMPUTE, 0, share(8192));
    REFUSED("Sm.MaxTGSMSizeOnEntry", COMPUTE, 0, descend(TY_NONE), word = i32(0), share(8193));
    REFUSED("Sm.MaxTGSMSizeOnEntry", MESH, 5, share(7169));
    REFUSED("Sm.TGSMUnsupported", PIXEL, 0, share(1));
    ACCEPTED(VERTEX, 9, variable(type_vector(&m->types, TY_F32, 2)),
             variable(record("Grid", array(array(TY_F32, 2), 2))));
    REFUSED("Types.NoVector", VERTEX, 8, variable(type_vector(&m->types, TY_F32, 2)));
    REFUSED("Types.NoMultiDim", VERTEX, 0, variable(array(array(TY_F32, 2), 2)));
    REFUSED("Types.IntWidth", VERTEX, 0, variable(type_int(&m->types, 24)));
    REFUSED("Types.I8", VERTEX, 0, variable(TY_I8));
    REFUSED("Types.Defined", VERTEX, 0, variable(array(pointer(TY_F32), 2)));
    REFUSED("Types.NoPtrToPtr", VERTEX, 0, variable(record("Link", pointer(TY_F32))));
    REFUSED("Decl.DxilNsReserved", VERTEX, 0, variable(record("dx.mine", TY_F32)));
}

static void retype_entry(TypeId result, const TypeId *parameters, uint32_t count) {
    entry->function = ir_add_function(m, STR("other"), type_function(&m->types, result, parameters, count, 0));
    begin(entry->function);
    if (result != TY_VOID) EMIT(RET, TY_VOID, i32(0));
}

static void text_attribute(const char *key, const char *text) {
    Attribute attribute = {.slot = SLOT_FUNCTION, .key = str_from(key), .text = str_from(text)};
    function->attributes = ir_attributes(m, COPY_ARRAY(m->arena, Attribute, &attribute, 1), 1);
}

static void give_results_to(uint32_t first, uint32_t second) {
    enum { STRUCT_RESULT = 29 };
    const Attribute list[] = {{.slot = first, .kind = STRUCT_RESULT},
                              {.slot = SLOT_FUNCTION, .kind = ATTRIBUTE_NO_UNWIND},
                              {.slot = second, .kind = STRUCT_RESULT}};
    retype_entry(TY_VOID, LIST(TypeId, payload(1), payload(1)));
    function->attributes = ir_attributes(m, COPY_ARRAY(m->arena, Attribute, list, COUNT(list)), COUNT(list));
}

static void functions(void) {
    REFUSED("Bitcode.Valid", CLOSEST_HIT, 3, give_results_to(1, 2));
    REFUSED("Bitcode.Valid", CLOSEST_HIT, 3, give_results_to(1, 1));
    ACCEPTED(VERTEX, 2, text_attribute("fp32-denorm-mode", "ftz"), descend(TY_F32));
    REFUSED("Decl.FnAttribute", VERTEX, 2, text_attribute("fp32-denorm-mode", "never"));
    REFUSED("Bitcode.Valid", VERTEX, 0,
            function->attributes = ir_attributes(m, &(Attribute){.slot = 1, .key = STR("of no parameter")}, 1));
    REFUSED("Decl.FnFlattenParam", VERTEX, 0, descend(payload(1)));
    REFUSED("Decl.ResourceInFnSig", MISS, 3, descend(pointer(record("struct.SamplerState", TY_I32))));
    ACCEPTED(MISS, 3, call(declare("elsewhere", TY_VOID, TY_NONE)));
    REFUSED("Decl.DxilFnExtern", VERTEX, 0, call(declare("elsewhere", TY_VOID, TY_NONE)));
    REFUSED("Decl.UsedExternalFunction", VERTEX, 0, dx_function(m, DX_Sin, TY_F32));
    REFUSED("Decl.FnIsCalled", MISS, 3, EMIT(BITCAST, pointer(TY_I32), dx_function(m, DX_Sin, TY_F32)->symbol.value));
    REFUSED("Flow.NoRecursion", VERTEX, 0, descend(TY_NONE), call(entry->function));
    REFUSED("Flow.FunctionCall", VERTEX, 0, retype_entry(TY_VOID, LIST(TypeId, TY_I32)));
    REFUSED("Decl.ShaderReturnVoid", VERTEX, 0, retype_entry(TY_I32, NULL, 0));
    REFUSED("Decl.ShaderMissingArg", MISS, 3, retype_entry(TY_VOID, NULL, 0));
    REFUSED("Decl.ExtraArgs", MISS, 3, retype_entry(TY_VOID, LIST(TypeId, payload(1), TY_I32)));
    REFUSED("Decl.PayloadStruct", MISS, 3, retype_entry(TY_VOID, LIST(TypeId, TY_I32)));
    REFUSED("Decl.ParamStruct", CALLABLE, 3, retype_entry(TY_VOID, LIST(TypeId, TY_I32)));
    REFUSED("Decl.AttrStruct", CLOSEST_HIT, 3, retype_entry(TY_VOID, LIST(TypeId, payload(1), TY_I32)));
    REFUSED("Sm.RayShaderPayloadSize", MISS, 3, entry->payload_size = 2);
}

/* Every entry point calls one chain of functions, whose last uses groupshared memory. */
static JobStatus status_of_shared_chain(uint32_t size) {
    start(STAGE_NODE, 0x68);
    descend(TY_NONE);
    const Function *first = function;
    for (uint32_t i = 0; i < size; i++) descend(TY_NONE);
    word = i32(0);
    share(1);
    for (uint32_t i = 0; i < size; i++) {
        entry = shader_add_entry(shader, STAGE_COMPUTE, STR("another"), NO_SPAN);
        set_stage_state(STAGE_COMPUTE);
        begin(entry->function);
        call(first);
    }
    close_blocks();
    return job_run(&job, check_in_memory, NULL);
}

static void shared_code_has_a_limit(void) {
    assert_int_equal(status_of_shared_chain(1000), JOB_OK);
    assert_int_equal(status_of_shared_chain(6000), JOB_BAD_INPUT);
    assert_non_null(strstr(job.diagnostics.items[0].message, "share too much code"));
}

static void calls_suit_their_entry(void) {
    ACCEPTED(COMPUTE, 6, dx(DX_DerivFineX, TY_F32));
    REFUSED("Sm.IncompatibleThreadGroupDim", COMPUTE, 6, entry->threads[0] = 3, dx(DX_DerivFineX, TY_F32));
    REFUSED("Sm.IncompatibleOperation", COMPUTE, 6, entry->threads[0] = 3, dx(DX_DerivFineX, TY_F32));
    REFUSED("Sm.IncompatibleDerivInComputeShaderModel", COMPUTE, 5, dx(DX_DerivFineX, TY_F32));
    REFUSED("Sm.IncompatibleDerivLaunch", NODE, 8, entry->node->launch = LAUNCH_THREAD, dx(DX_DerivFineX, TY_F32));
    REFUSED("Sm.IncompatibleStage", MISS, 3, descend(TY_NONE), dx(DX_DerivFineX, TY_F32));
    REFUSED("Sm.IncompatibleCallInEntry", MISS, 3, descend(TY_NONE), dx(DX_DerivFineX, TY_F32));
    REFUSED("Sm.IncompatibleShaderModel", MISS, 3, descend(TY_NONE), dx(DX_WaveMatch, TY_I32));
    REFUSED("Sm.IncompatibleRequiresGroup", MISS, 8, descend(TY_NONE), dx(DX_Barrier, TY_VOID)[1] = i32(9));
}

#endif

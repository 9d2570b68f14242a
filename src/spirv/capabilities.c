#include "spirv/module.h"

/* clang-format off */
/* Those of Vulkan that dxilc lowers, or refuses only where an entry point uses them. */
#define ACCEPTED(X) \
    X(Matrix) X(Shader) X(Geometry) X(Tessellation) X(Float16) X(Float64) X(Int64) X(Int64Atomics) X(Int16) X(Int8) \
    X(TessellationPointSize) X(GeometryPointSize) X(ImageGatherExtended) X(StorageImageMultisample) \
    X(UniformBufferArrayDynamicIndexing) X(SampledImageArrayDynamicIndexing) X(StorageBufferArrayDynamicIndexing) \
    X(StorageImageArrayDynamicIndexing) X(ClipDistance) X(CullDistance) X(ImageCubeArray) X(SampleRateShading) \
    X(InputAttachment) X(SparseResidency) X(MinLod) X(Sampled1D) X(Image1D) X(SampledCubeArray) X(SampledBuffer) \
    X(ImageBuffer) X(ImageMSArray) X(StorageImageExtendedFormats) X(ImageQuery) X(DerivativeControl) \
    X(InterpolationFunction) X(TransformFeedback) X(GeometryStreams) X(StorageImageReadWithoutFormat) \
    X(StorageImageWriteWithoutFormat) X(MultiViewport) X(GroupNonUniform) X(GroupNonUniformVote) \
    X(GroupNonUniformArithmetic) X(GroupNonUniformBallot) X(GroupNonUniformShuffle) X(GroupNonUniformShuffleRelative) \
    X(GroupNonUniformClustered) X(GroupNonUniformQuad) X(GroupNonUniformRotateKHR) X(QuadControlKHR) X(ShaderLayer) \
    X(ShaderViewportIndex) X(ShaderViewportIndexLayerEXT) X(UniformDecoration) X(FragmentShadingRateKHR) \
    X(SubgroupBallotKHR) X(SubgroupVoteKHR) X(DrawParameters) X(StorageBuffer16BitAccess) \
    X(UniformAndStorageBuffer16BitAccess) X(StoragePushConstant16) X(StorageInputOutput16) X(StorageBuffer8BitAccess) \
    X(UniformAndStorageBuffer8BitAccess) X(StoragePushConstant8) X(DeviceGroup) X(MultiView) \
    X(VariablePointersStorageBuffer) X(VariablePointers) X(DenormPreserve) X(DenormFlushToZero) \
    X(SignedZeroInfNanPreserve) X(RoundingModeRTE) X(RoundingModeRTZ) X(FloatControls2) X(RayQueryKHR) \
    X(RayTraversalPrimitiveCullingKHR) X(RayTracingKHR) X(StencilExportEXT) X(Int64ImageEXT) \
    X(FragmentFullyCoveredEXT) X(MeshShadingEXT) X(FragmentBarycentricKHR) X(ComputeDerivativeGroupQuadsNV) \
    X(ComputeDerivativeGroupLinearNV) X(ShaderNonUniform) X(RuntimeDescriptorArray) \
    X(InputAttachmentArrayDynamicIndexing) X(UniformTexelBufferArrayDynamicIndexing) \
    X(StorageTexelBufferArrayDynamicIndexing) X(UniformBufferArrayNonUniformIndexing) \
    X(SampledImageArrayNonUniformIndexing) X(StorageBufferArrayNonUniformIndexing) \
    X(StorageImageArrayNonUniformIndexing) X(InputAttachmentArrayNonUniformIndexing) \
    X(UniformTexelBufferArrayNonUniformIndexing) X(StorageTexelBufferArrayNonUniformIndexing) X(VulkanMemoryModel) \
    X(VulkanMemoryModelDeviceScope) X(PhysicalStorageBufferAddresses) X(FragmentShaderSampleInterlockEXT) \
    X(FragmentShaderShadingRateInterlockEXT) X(FragmentShaderPixelInterlockEXT) X(DemoteToHelperInvocation) \
    X(ExpectAssumeKHR) X(DotProductInputAll) X(DotProductInput4x8Bit) X(DotProductInput4x8BitPacked) X(DotProduct) \
    X(ReplicatedCompositesEXT)

/* Those that a message can name. Any other is given by its number. */
#define REFUSED(X) \
    X(Addresses) X(Linkage) X(Kernel) X(Vector16) X(Float16Buffer) X(Groups) X(AtomicStorage) X(ImageRect) \
    X(SampledRect) X(GenericPointer) X(CoreBuiltinsARM) X(WorkgroupMemoryExplicitLayoutKHR) \
    X(SampleMaskPostDepthCoverage) X(UntypedPointersKHR) X(Float16ImageAMD) X(ImageGatherBiasLodAMD) \
    X(FragmentMaskAMD) X(ImageReadWriteLodAMD) X(ShaderClockKHR) X(SampleMaskOverrideCoverageNV) \
    X(GeometryShaderPassthroughNV) X(ShaderViewportMaskNV) X(ShaderStereoViewNV) X(PerViewAttributesNV) \
    X(MeshShadingNV) X(ImageFootprintNV) X(FragmentDensityEXT) X(GroupNonUniformPartitionedNV) X(RayTracingNV) \
    X(RayTracingMotionBlurNV) X(RayTracingPositionFetchKHR) X(RayQueryPositionFetchKHR) X(RayCullMaskKHR) \
    X(RayTracingOpacityMicromapEXT) X(CooperativeMatrixNV) X(CooperativeMatrixKHR) X(ShaderSMBuiltinsNV) \
    X(ShaderInvocationReorderNV) X(BindlessTextureNV) X(AtomicFloat16MinMaxEXT) X(AtomicFloat32MinMaxEXT) \
    X(AtomicFloat64MinMaxEXT) X(AtomicFloat16AddEXT) X(AtomicFloat32AddEXT) X(AtomicFloat64AddEXT)
/* clang-format on */

#define AS_CASE(name) case SpvCapability##name:
#define AS_NAMING_CASE(name) \
    case SpvCapability##name: return #name;

static bool is_accepted(uint32_t capability) {
    switch (capability) {
        ACCEPTED(AS_CASE) return true;
    default: return false;
    }
}

static const char *refused_name(uint32_t capability) {
    switch (capability) {
        REFUSED(AS_NAMING_CASE)
    default: return NULL;
    }
}

void spirv_note_capability(SpirvModule *module, uint32_t at) {
    uint32_t capability = module->words[at + 1];
    if (capability == SpvCapabilityClipDistance) module->uses |= USES_CLIP_DISTANCE;
    if (capability == SpvCapabilityCullDistance) module->uses |= USES_CULL_DISTANCE;
    if (capability == SpvCapabilityVulkanMemoryModel) module->uses |= USES_MEMORY_MODEL;
    if (capability == SpvCapabilityFragmentFullyCoveredEXT) module->uses |= USES_INNER_COVERAGE;
    if (capability == SpvCapabilityRayQueryKHR) module->uses |= USES_RAY_QUERY;
    if (!is_accepted(capability) && !module->unknown_capability) module->unknown_capability = at;
}

/* They directly follow the capabilities, and one of them is what brought the unknown one. */
static void note_extensions(Job *job, const SpirvModule *module) {
    for (uint32_t at = module->unknown_capability; at < module->word_count; at += spirv_length(module, at)) {
        uint32_t opcode = spirv_opcode(module, at), length = spirv_length(module, at);
        if ((opcode != SpvOpCapability && opcode != SpvOpExtension) || !length || length > module->word_count - at)
            return;
        Str name = spirv_string(module, at + 1, length - 1);
        if (opcode == SpvOpExtension) diag_note(job, spirv_span(module, at), "the module uses %.*s", STR_ARG(name));
    }
}

void spirv_require_capabilities(Job *job, const SpirvModule *module) {
    if (!module->unknown_capability) return;
    uint32_t capability = module->words[module->unknown_capability + 1];
    Span span =
        spirv_span(module, module->unknown_instruction ? module->unknown_instruction : module->unknown_capability);
    const char *name = refused_name(capability);
    if (name) job_fail(job, JOB_UNSUPPORTED, span, "the capability %s is not supported for Direct3D 12", name);
    diag_error(job, span, "capability %u is not supported for Direct3D 12", capability);
    note_extensions(job, module);
    job_abandon(job, JOB_UNSUPPORTED);
}

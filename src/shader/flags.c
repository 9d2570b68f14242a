#include "shader/flags.h"

enum { FEATURE_MINIMUM_PRECISION = 4, FEATURE_NATIVE_16_BIT = 18 };

static const struct {
    uint64_t flag;
    const char *name;
} features[] = {
    {SHADER_DOUBLES, "doubles"},
    {SHADER_COMPUTE_ON_MODEL_4, "compute_on_model_4"},
    {SHADER_UAVS_AT_EVERY_STAGE, "uavs_at_every_stage"},
    {SHADER_64_UAVS, "64_uavs"},
    [FEATURE_MINIMUM_PRECISION] = {SHADER_16_BIT, "minimum_precision"},
    {SHADER_DOUBLE_EXTENSIONS, "double_extensions"},
    {SHADER_MSAD, "msad"},
    {SHADER_LEVEL_9_COMPARISON, "level_9_comparison_filtering"},
    {SHADER_TILED_RESOURCES, "tiled_resources"},
    {SHADER_STENCIL_REF, "stencil_ref"},
    {SHADER_INNER_COVERAGE, "inner_coverage"},
    {SHADER_TYPED_UAV_LOADS, "typed_uav_load_additional_formats"},
    {SHADER_ROVS, "rovs"},
    {SHADER_LAYER_FROM_ANY_STAGE, "viewport_and_layer_from_any_stage"},
    {SHADER_WAVE_OPS, "wave_ops"},
    {SHADER_INT64, "int64"},
    {SHADER_VIEW_ID, "view_id"},
    {SHADER_BARYCENTRICS, "barycentrics"},
    [FEATURE_NATIVE_16_BIT] = {SHADER_16_BIT, "native_16_bit"},
    {SHADER_SHADING_RATE, "shading_rate"},
    {SHADER_RAY_TRACING_1_1, "ray_tracing_tier_1_1"},
    {SHADER_SAMPLER_FEEDBACK, "sampler_feedback"},
    {SHADER_ATOMIC64_TYPED, "atomic_int64_on_typed_resource"},
    {SHADER_ATOMIC64_SHARED, "atomic_int64_on_group_shared"},
    {SHADER_MESH_DERIVATIVES, "derivatives_in_mesh_and_amplification"},
    {SHADER_RESOURCE_HEAP, "resource_heap_indexing"},
    {SHADER_SAMPLER_HEAP, "sampler_heap_indexing"},
    [28] = {SHADER_ATOMIC64_HEAP, "atomic_int64_on_heap_resource"},
    {SHADER_ADVANCED_TEXTURE_OPS, "advanced_texture_ops"},
    {SHADER_WRITABLE_MSAA, "writable_msaa_textures"},
    {SHADER_SAMPLE_CMP_GRAD_OR_BIAS, "sample_cmp_gradient_or_bias"},
    {SHADER_EXTENDED_COMMAND_INFO, "extended_command_info"},
};

uint64_t flags_to_features(uint64_t flags) {
    /* The two flags that only functions have lie one bit higher as features. */
    uint64_t bits = (flags & (SHADER_USES_DERIVATIVES | SHADER_REQUIRES_GROUP)) << 1;
    if (!(flags & ~(SHADER_RAW_BUFFERS | SHADER_NO_REFACTORING))) return 0;
    for (unsigned bit = 0; bit < COUNT(features); bit++)
        if (flags & features[bit].flag) bits |= SHADER_FLAG(bit);
    return bits & ~SHADER_FLAG(flags & SHADER_NATIVE_16_BIT ? FEATURE_MINIMUM_PRECISION : FEATURE_NATIVE_16_BIT);
}

const char *feature_name(unsigned bit) { return bit < COUNT(features) ? features[bit].name : NULL; }

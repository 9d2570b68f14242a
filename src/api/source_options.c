#include "api/source_options.h"

static const char *first_for_sources(const dxilc_options *o) {
    if (o->override_count) return "setting overrides";
    if (o->flags & (DXILC_FLIP_Y | DXILC_FLIP_Z | DXILC_DEPTH_FROM_MINUS_W)) return "changing the position";
    if (o->flags & DXILC_SAMPLE_SHADING) return "forcing sample shading";
    if (o->flags & DXILC_VIEW_INDEX_AS_LAYER) return "writing the view index as the layer";
    if (o->flags & DXILC_READ_ONLY_IMAGES_AS_SRVS) return "binding images as SRVs";
    if (o->flags & DXILC_TRIM_OUTPUTS) return "dropping outputs";
    if (o->semantic) return "naming the semantic";
    if (o->packing) return "packing varyings";
    if (o->snorm10_locations) return "decoding vertex inputs";
    return NULL;
}

static const char *first_that_recompiles(const dxilc_options *o) {
    if (o->flags & DXILC_STRICT_MATH) return "strict maths";
    if (o->flags & DXILC_STRIP_NAMES) return "stripping names";
    if (o->output_name) return "renaming the entry point";
    return o->wave_size ? "setting the wave size" : NULL;
}

/* The stages of a pipeline often share their options, which then serve those that are sources. */
static bool has_a_source(const Selection *selection) {
    for (size_t i = 0; selection && i < selection->stage_count; i++) {
        const dxilc_module *module = selection->pipeline[i].module;
        if (module && module->language < DXILC_LANGUAGE_DXBC) return true;
    }
    return false;
}

void refuse_source_options(Call *call, const Selection *selection) {
    const dxilc_options *options = call->options;
    bool is_dxil = call->language == DXILC_LANGUAGE_DXIL;
    const char *request = first_for_sources(options);
    if (!request && is_dxil) request = first_that_recompiles(options);
    /* For DXIL the flag can also tell a generated root signature about heaps that the shader has already. */
    bool describes_heaps = is_dxil && options->flags & DXILC_GENERATE_ROOT_SIGNATURE;
    if (!request && options->flags & DXILC_SAMPLER_HEAPS && !describes_heaps) request = "using sampler heaps";
    if (!request || has_a_source(selection)) return;
    diag_error(&call->job, NO_SPAN, "%s is not possible for %s input", request, is_dxil ? "DXIL" : "DXBC");
    diag_help(&call->job, is_dxil && options->override_count ? "'dxilc specialize' sets the overrides that are open"
                                                             : "leave that option out, or compile from WGSL or SPIR-V");
    job_abandon(&call->job, JOB_UNSUPPORTED);
}

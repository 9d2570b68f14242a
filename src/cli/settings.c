/* The table of settings, which the command line, the options file and the help all read. */
#include "cli/settings.h"

#include "cli/setters.h"

#include <string.h>

#define AT(member) offsetof(Settings, member), 0
#define ELSEWHERE 0, 0
#define SWITCH(member, bit) NULL, set_switch, offsetof(Settings, member), bit
#define FLAG(bit) SWITCH(options.flags, bit)
#define UNSAFE(bit) SWITCH(options.unsafe, bit)

// clang-format off
const Setting all_settings[] = {
    {GROUP_OUTPUT, "output", "FILE", set_text, AT(output), "where the result goes; - is standard output", 'o'},

    {GROUP_BUILD, "out-dir", "DIR", set_text, AT(out_dir), "compile every entry point, each to DIR/INPUT.ENTRY.dxil", 0},
    {GROUP_BUILD, "format", "container|bitcode|text|header", set_choice, AT(form),
     "a signed container, bare bitcode, a listing or a C array", 0},
    {GROUP_BUILD, "symbol", "NAME", set_text, AT(symbol), "the C array's name; by default the output's", 0},
    {GROUP_BUILD, "pipeline", SWITCH(modes, MODE_PIPELINE), "compile the entry points together, and drop unread varyings", 0},
    {GROUP_BUILD, "jobs", "N", set_number, AT(jobs), "threads for --out-dir; by default one for each core", 'j'},

    {GROUP_SOURCE, "entry", "NAME", add_text, AT(entry_points), "the entry point, if there are several", 'E'},
    {GROUP_SOURCE, "stage", "STAGE", set_stage, AT(options.stage), "the entry point's stage: vertex, pixel, compute...", 0},
    {GROUP_SOURCE, "dialect", "w3c|wgpu", set_choice, AT(options.dialect), "WGSL as specified, or as wgpu takes it", 0},
    {GROUP_SOURCE, "link", "FILE", add_link, ELSEWHERE, "a neighbouring stage's SPIR-V, or the next stage's DXIL", 0},
    {GROUP_SOURCE, "patch-size", "N", set_number, AT(options.patch_size), "input control points, for SPIR-V tessellation", 0},
    {GROUP_SOURCE, "open", "NAME", add_open_override, ELSEWHERE, "leave an override open for 'dxilc specialize'", 0},
    {GROUP_SOURCE, "open-all", FLAG(DXILC_OPEN_ALL_OVERRIDES), "leave open every override that can be", 0},

    {GROUP_OVERRIDES, "override", "NAME=VALUE", add_override, ELSEWHERE,
     "set one by name, @id or SpecId to a number, true, false or bits:N", 0},

    {GROUP_TARGET, "sm", "6.N", set_version, AT(options.shader_model), "the shader model; by default the lowest that fits", 0},
    {GROUP_TARGET, "max-sm", "6.N", set_version, AT(options.max_shader_model), "the highest model that the default may pick", 0},
    {GROUP_TARGET, "validator", "1.N", set_version, AT(options.validator_version), "the validator version to write for", 0},
    {GROUP_TARGET, "wave-size", "N", set_number, AT(options.wave_size), "the wave size of a compute shader (model 6.6)", 0},
    {GROUP_TARGET, "strict-math", FLAG(DXILC_STRICT_MATH), "forbid drivers to reorder float arithmetic", 0},
    {GROUP_TARGET, "rename", "NAME", set_text, AT(options.output_name), "the entry point's name in the DXIL", 0},
    {GROUP_TARGET, "strip-names", FLAG(DXILC_STRIP_NAMES), "leave out the source's names", 0},
    {GROUP_TARGET, "strip-debug", FLAG(DXILC_STRIP_DEBUG), "leave out the debug parts of DXIL input", 0},
    {GROUP_TARGET, "strip-reflection", FLAG(DXILC_STRIP_REFLECTION), "leave out the reflection part of DXIL input", 0},
    {GROUP_TARGET, "strip-root-signature", FLAG(DXILC_STRIP_ROOT_SIGNATURE), "leave out the input's root signature", 0},
    {GROUP_TARGET, "embed-root-signature", FLAG(DXILC_GENERATE_ROOT_SIGNATURE), "generate a root signature and embed it", 0},

    {GROUP_HASH, "hash", "real|bypass", set_choice, AT(options.hash), "the container's hash; few runtimes take the bypass", 0},

    {GROUP_HOST, "bind", "GROUP:BINDING[:PART]=SPACE:REGISTER[:COUNT]", add_binding, ELSEWHERE,
     "place a binding; PART is cbv, srv, uav, sampler, plane-1 or plane-2", 0},
    {GROUP_HOST, "unmapped", "keep|error", set_choice, AT(options.unmapped), "what becomes of a binding that is not placed", 0},
    {GROUP_HOST, "sampler-heaps", FLAG(DXILC_SAMPLER_HEAPS), "reach samplers through two heaps and index buffers", 0},
    {GROUP_HOST, "sampler-heap", "plain|comparison|GROUP=SPACE:REGISTER", place_sampler_heap, ELSEWHERE,
     "move a heap, or a group's index buffer", 0},
    {GROUP_HOST, "read-only-images-as-srvs", FLAG(DXILC_READ_ONLY_IMAGES_AS_SRVS), "bind read-only storage textures as t, not u", 0},
    {GROUP_HOST, "external-layout", "wgpu|dawn", set_choice, AT(options.external_layout),
     "whose planes and parameters an external texture has", 0},
    {GROUP_HOST, "semantic", "NAME", set_text, AT(options.semantic), "the semantic of locations; by default LOC", 0},
    {GROUP_HOST, "packing", "by-location|prefix-stable|optimized", set_choice, AT(options.packing),
     "how varyings get rows; the last two need --pipeline or --link", 0},
    {GROUP_HOST, "read-locations", "N,N...|none", set_read_locations, AT(options.read_locations),
     "keep only these varyings among the outputs", 0},
    {GROUP_HOST, "snorm10-locations", "N,N...", set_locations, AT(options.snorm10_locations),
     "decode these vertex inputs from snorm10-10-10-2", 0},

    {GROUP_ROOT_SIGNATURE, "root-signature", "FILE", set_file, AT(options.root_signature),
     "a serialised root signature to check; a compile also embeds it", 0},

    {GROUP_VULKAN, "flip-y", FLAG(DXILC_FLIP_Y), "negate the position's y", 0},
    {GROUP_VULKAN, "flip-z", FLAG(DXILC_FLIP_Z), "make the position's z w - z", 0},
    {GROUP_VULKAN, "depth-from-minus-w", FLAG(DXILC_DEPTH_FROM_MINUS_W), "the position's z runs from -w to w", 0},
    {GROUP_VULKAN, "sample-shading", FLAG(DXILC_SAMPLE_SHADING), "run a fragment shader once for each sample", 0},
    {GROUP_VULKAN, "view-index-as-layer", FLAG(DXILC_VIEW_INDEX_AS_LAYER), "also write the view index as the layer", 0},
    {GROUP_VULKAN, "clamp-spirv", FLAG(DXILC_CLAMP_SPIRV), "clamp indices and bound loops in untrusted SPIR-V", 0},

    {GROUP_SAFETY, "no-index-clamping", UNSAFE(DXILC_NO_INDEX_CLAMPING), "trust indices into variables and binding arrays", 0},
    {GROUP_SAFETY, "no-buffer-clamping", UNSAFE(DXILC_NO_BUFFER_CLAMPING), "trust indices into buffers", 0},
    {GROUP_SAFETY, "no-variable-zeroing", UNSAFE(DXILC_NO_VARIABLE_ZEROING), "leave variables without an initialiser unset", 0},
    {GROUP_SAFETY, "no-workgroup-zeroing", UNSAFE(DXILC_NO_WORKGROUP_ZEROING), "leave workgroup memory unset", 0},
    {GROUP_SAFETY, "no-division-guards", UNSAFE(DXILC_NO_DIVISION_GUARDS), "trust integer divisors", 0},
    {GROUP_SAFETY, "no-shift-masking", UNSAFE(DXILC_NO_SHIFT_MASKING), "trust shift counts", 0},
    {GROUP_SAFETY, "no-conversion-clamping", UNSAFE(DXILC_NO_CONVERSION_CLAMPING), "trust floats that become integers", 0},
    {GROUP_SAFETY, "no-loop-bounding", UNSAFE(DXILC_NO_LOOP_BOUNDING), "trust loops to end", 0},
    {GROUP_SAFETY, "no-ray-query-tracking", UNSAFE(DXILC_NO_RAY_QUERY_TRACKING), "trust the order of ray query calls", 0},

    {GROUP_LEVEL, "level", "full|bitcode|container", set_choice, AT(options.validation),
     "how much to validate; a compile below full validates nothing", 0},

    {GROUP_PROFILE, "time", SWITCH(modes, MODE_TIME), "show where the time goes", 0},
    {GROUP_PROFILE, "repeat", "N", set_number, AT(repeat), "do the work N times, for profilers and benchmarks", 0},

    {GROUP_GENERAL, "options", "FILE", add_options_file, ELSEWHERE, "read these flags and a host's layout from JSON", 0},
    {GROUP_GENERAL, "messages", "auto|plain|color|json", set_choice, AT(messages), "how errors and warnings are written", 0},
    {GROUP_GENERAL, "help", SWITCH(modes, MODE_HELP), "show this help", 'h'},
};
// clang-format on

const size_t setting_count = COUNT(all_settings);

const Setting *find_setting(const char *name, size_t length) {
    for (const Setting *setting = all_settings; setting < all_settings + setting_count; setting++)
        if (strlen(setting->name) == length && !memcmp(setting->name, name, length)) return setting;
    return NULL;
}

void apply_setting(Settings *settings, const Setting *setting, const char *text, const char *where) {
    if (setting->set(settings, setting, text)) return;
    const char *wanted = setting->set == set_number ? "a whole number above 0" : setting->value;
    refuse("%s%s takes %s, not '%s'", where, setting->name, wanted ? wanted : "true or false", text);
}

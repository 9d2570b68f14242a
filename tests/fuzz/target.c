/* libFuzzer's target, for all four languages. A fault in dxilc, or an output that is not valid, aborts.
 * If DXILC_FUZZ_OUTPUTS names a folder, each container that is made is also written there. */
#include "base/str.h"

#include <dxilc/reflect.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ENTRY_POINTS = 4 };

typedef dxilc_status ContainerCall(const void *, size_t, const dxilc_options *, dxilc_result **);

static void require(bool holds, const char *what, const dxilc_result *result) {
    if (holds) return;
    fprintf(stderr, "FINDING: %s\n%s", what, result ? result->messages : "");
    abort();
}

static void check_result(dxilc_status status, const dxilc_result *result) {
    require(status != DXILC_NO_MEMORY && status != DXILC_INTERNAL_FAULT, "a fault in dxilc", result);
    require(status == DXILC_OK || (result->messages[0] && !result->data), "a failure without a message", result);
}

static dxilc_status try_call(ContainerCall *call, const void *data, size_t size) {
    dxilc_result *result;
    dxilc_status status = call(data, size, NULL, &result);
    check_result(status, result);
    dxilc_result_free(result);
    return status;
}

/* Most inputs give an output that another has given, so a file is named for its contents. */
static void save(const dxilc_result *output) {
    const char *folder = getenv("DXILC_FUZZ_OUTPUTS");
    if (!folder) return;
    uint64_t hash = hash_mix(output->size, str_hash((Str){(const char *)output->data, (uint32_t)output->size}));
    char path[4096];
    snprintf(path, sizeof path, "%s/%016llx.dxil", folder, (unsigned long long)hash);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(output->data, 1, output->size, file) == output->size && !fclose(file), path, NULL);
}

static void check_output(const dxilc_result *output) {
    dxilc_result *result;
    dxilc_status status = dxilc_validate(output->data, output->size, NULL, &result);
    require(status == DXILC_OK, "the output is not valid", result);
    dxilc_result_free(result);
    if (!output->reflection) return;
    status = dxilc_reflection_to_json(output->reflection, NULL, &result);
    require(status == DXILC_OK, "the reflection has no JSON", result);
    dxilc_result_free(result);
}

/* A fragment shader that reads one location, packed, so that the stage before it must move and drop outputs. */
static dxilc_bytes next_stage(void) {
    static const char source[] = "@fragment fn main(@location(0) c: f32) -> @location(0) f32 { return c; }";
    static dxilc_result *compiled;
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.packing = DXILC_PACK_OPTIMIZED;
    if (!compiled) require(!dxilc_compile(source, sizeof source - 1, &options, &compiled), "no next stage", NULL);
    return (dxilc_bytes){compiled->data, compiled->size};
}

static bool can_feed_rasteriser(uint32_t stage) {
    return stage == DXILC_STAGE_VERTEX || stage == DXILC_STAGE_DOMAIN || stage == DXILC_STAGE_GEOMETRY ||
           stage == DXILC_STAGE_MESH;
}

/* The input's hash picks the options, so that a file alone repeats a finding. Half of all inputs get the defaults. */
static dxilc_options options_for(uint32_t hash) {
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.dialect = hash & 6 ? DXILC_DIALECT_WGPU : DXILC_DIALECT_W3C;
    options.patch_size = 3;
    if (hash & 1) return options;
    uint64_t mixed = hash_mix(0, hash);
    options.flags = (uint32_t)(mixed >> 32) & (2 * DXILC_STRIP_ROOT_SIGNATURE - 1) & (hash >> 8 | DXILC_REFLECT);
    options.unsafe = (uint32_t)(mixed >> 52) & (2 * DXILC_NO_RAY_QUERY_TRACKING - 1);
    options.shader_model = hash & 8 ? 0 : 0x60 + (hash >> 8) % 10;
    options.packing = (hash >> 4) % 3;
    options.read_locations = mixed >> 16;
    if (hash & 64) return options;
    options.unmapped = DXILC_UNMAPPED_FORMULA;
    options.formula = (dxilc_binding_formula){.first = {1, 2}, .space_per_group = 1, .index_per_binding = 3};
    return options;
}

/* With these a container would be refused before its code is read. */
static void drop_source_options(dxilc_options *options, dxilc_language language) {
    uint32_t kept = DXILC_REFLECT | DXILC_GENERATE_ROOT_SIGNATURE | DXILC_STRIP_DEBUG | DXILC_STRIP_REFLECTION |
                    DXILC_STRIP_ROOT_SIGNATURE;
    options->flags &= kept | (language == DXILC_LANGUAGE_DXBC ? DXILC_STRICT_MATH | DXILC_STRIP_NAMES : 0);
    options->packing = DXILC_PACK_BY_LOCATION;
}

static void compile_entry_points(const dxilc_module *module, dxilc_options options, uint32_t hash) {
    size_t count;
    const dxilc_entry_point *entries = dxilc_module_entry_points(module, &count);
    for (size_t i = 0; i < MIN(count, MOST_ENTRY_POINTS); i++) {
        const dxilc_entry_point *entry = &entries[(hash + i) % count];
        options.entry_point = count > 1 ? entry->name : NULL;
        options.stage = entry->stage;
        options.next_stage = (hash & 0x31) == 0 && can_feed_rasteriser(entry->stage) ? next_stage() : (dxilc_bytes){0};
        dxilc_result *result;
        dxilc_status status = dxilc_module_compile(module, &options, &result);
        check_result(status, result);
        if (status == DXILC_OK) {
            check_output(result);
            save(result);
        }
        dxilc_result_free(result);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t hash = str_hash((Str){(const char *)data, (uint32_t)size});
    dxilc_options options = options_for(hash);
    dxilc_language language = dxilc_language_of(data, size);
    if (language >= DXILC_LANGUAGE_DXBC) drop_source_options(&options, language);
    dxilc_module *module;
    dxilc_result *result;
    dxilc_status status = dxilc_parse(data, size, &options, &module, &result);
    check_result(status, result);
    dxilc_result_free(result);
    if (module) compile_entry_points(module, options, hash);
    dxilc_module_free(module);

    /* These two also take modules that are not valid. They are slow, so they see a part of the inputs. */
    if (language >= DXILC_LANGUAGE_DXBC && hash >> 30 == 0) try_call(dxilc_disassemble, data, size);
    if (language == DXILC_LANGUAGE_DXIL && hash >> 30 == 1) try_call(dxilc_reflect, data, size);
    return 0;
}

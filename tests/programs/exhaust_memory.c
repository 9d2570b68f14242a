/* exhaust_memory FILE...: makes each allocation of each public call fail in turn. The call must then give
 * DXILC_NO_MEMORY and hold no memory. Prints, for each call, its name and how many failures it met.
 * In a sanitiser build every block of an arena is an allocation; otherwise only its chunks are. */
#include "dxilc/builder.h"
#include "dxilc/dxbc.h"
#include "dxilc/pipeline.h"
#include "read_input.h"

#include <stdbool.h>

/* A call that allocates more often than this fails at that many places, evenly spread. */
enum { MOST_FAILURES = 400 };

static struct { long made, failing, held; /* `failing` counts from 1; 0 lets all succeed */ } heap;

static void *allocate(void *user, size_t size) {
    (void)user;
    if (++heap.made == heap.failing) return NULL;
    heap.held++;
    return malloc(size);
}

static void release(void *user, void *block) {
    (void)user;
    heap.held--;
    free(block);
}

static dxilc_options options = {
    .size = sizeof options, .dialect = DXILC_DIALECT_WGPU, .allocator = {allocate, release, NULL}};
static const char *path;
static dxilc_bytes input;
static dxilc_module *module;
static dxilc_result *earlier; /* what the later calls start from */

typedef dxilc_status Attempt(dxilc_result **result);

static void require(bool holds, const char *name, const char *fault) {
    if (holds) return;
    (void)fprintf(stderr, "%s: %s %s when allocation %ld fails\n", path, name, fault, heap.failing);
    exit(1);
}

static dxilc_status run(Attempt *attempt, const char *name, long failing) {
    long held = heap.held;
    heap.made = 0;
    heap.failing = failing;
    dxilc_result *result = NULL;
    dxilc_status status = attempt(&result);
    require(status != DXILC_NO_MEMORY || !result, name, "gives a result");
    dxilc_result_free(result);
    require(heap.held == held, name, "leaks");
    return status;
}

static void exhaust(Attempt *attempt, const char *name) {
    require(run(attempt, name, 0) != DXILC_NO_MEMORY, name, "runs out of memory");
    long count = heap.made, failures = 0;
    for (long failing = count; failing > 0; failing -= 1 + (count - 1) / MOST_FAILURES, failures++)
        require(run(attempt, name, failing) == DXILC_NO_MEMORY, name, "does not say that memory ran out");
    heap.failing = 0;
    printf("%s %ld\n", name, failures);
}

#define EXHAUST(attempt) exhaust(attempt, "dxilc_" #attempt)

static dxilc_status compile(dxilc_result **out) { return dxilc_compile(input.data, input.size, &options, out); }
static dxilc_status reflect(dxilc_result **out) { return dxilc_reflect(input.data, input.size, &options, out); }
static dxilc_status validate(dxilc_result **out) { return dxilc_validate(input.data, input.size, &options, out); }
static dxilc_status sign(dxilc_result **out) { return dxilc_sign(input.data, input.size, &options, out); }
static dxilc_status disassemble(dxilc_result **out) { return dxilc_disassemble(input.data, input.size, &options, out); }
static dxilc_status module_check(dxilc_result **out) { return dxilc_module_check(module, &options, out); }
static dxilc_status module_compile(dxilc_result **out) { return dxilc_module_compile(module, &options, out); }
static dxilc_status format_diagnostics(dxilc_result **out) {
    return dxilc_format_diagnostics(earlier, DXILC_FORMAT_JSON, out);
}
static dxilc_status reflection_to_json(dxilc_result **out) {
    return dxilc_reflection_to_json(earlier->reflection, &options, out);
}
static dxilc_status specialize(dxilc_result **out) {
    return dxilc_specialize(earlier->data, earlier->size, &options, out);
}

static dxilc_status parse(dxilc_result **out) {
    dxilc_module *parsed;
    dxilc_status status = dxilc_parse(input.data, input.size, &options, &parsed, out);
    require(status == DXILC_OK || !parsed, "dxilc_parse", "gives a module");
    dxilc_module_free(parsed);
    return status;
}

static dxilc_status link_alone(dxilc_result **out) {
    return dxilc_link(&(dxilc_container){NULL, earlier->data, earlier->size}, 1, &options, out);
}

static dxilc_status create_root_signature(dxilc_result **out) {
    return dxilc_create_root_signature(&(dxilc_container){NULL, earlier->data, earlier->size}, 1, &options, out);
}

/* The module's first two entry points, whether or not they make a pipeline. */
static dxilc_status compile_pipeline(dxilc_result **unused) {
    (void)unused;
    size_t count;
    const dxilc_entry_point *entries = dxilc_module_entry_points(module, &count);
    dxilc_options second = options;
    second.entry_point = entries[count > 1].name;
    second.stage = entries[count > 1].stage;
    dxilc_result *results[2] = {NULL, NULL};
    const dxilc_pipeline_stage stages[] = {{module, &options}, {module, &second}};
    dxilc_status status = dxilc_compile_pipeline(stages, count > 1 ? 2 : 1, results);
    dxilc_result_free(results[0]);
    dxilc_result_free(results[1]);
    return status;
}

static dxilc_status compile_dxbc_tokens(dxilc_result **out) {
    static const uint32_t tokens[] = {0x50050, 7, 0x0400009B, 1, 1, 1, 0x0100003E}; /* cs_5_0; dcl_thread_group; ret */
    return dxilc_compile_dxbc_tokens(&(dxilc_dxbc_tokens){.tokens = tokens, .token_count = 7}, &options, out);
}

static dxilc_status pack_signature(dxilc_result **out) {
    dxilc_element elements[] = {{.semantic = "A", .type = DXILC_COMPONENT_F32, .columns = 3}};
    return dxilc_pack_signature(DXILC_STAGE_PIXEL, DXILC_SIGNATURE_INPUT, elements, 1, 0, &options, out);
}

/* Long enough to need more chunks while it is being built. */
static dxilc_status builder_finish(dxilc_result **out) {
    dxilc_builder *b = dxilc_builder_new(0, &options);
    const dxilc_resource_desc raw = {.resource_class = DXILC_CLASS_UAV, .kind = DXILC_RESOURCE_RAW_BUFFER};
    dxilc_resource buffer = dxilc_add_resource(b, &raw);
    dxilc_begin_entry(b, &(dxilc_entry_desc){.stage = DXILC_STAGE_COMPUTE, .threads = {64}});
    dxilc_value id = DXILC_OP(b, ThreadId, DXILC_AUTO, dxilc_literal(0));
    for (int i = 0; i < 300; i++) {
        dxilc_if(b, dxilc_compare(b, DXILC_EQ, id, dxilc_literal(i)));
        dxilc_value offset = dxilc_binary(b, DXILC_MUL, id, dxilc_literal(4 * i));
        dxilc_value handle = dxilc_handle(b, buffer, dxilc_literal(0), 0);
        DXILC_OP(b, RawBufferStore, DXILC_AUTO, handle, offset, DXILC_UNDEF, id, DXILC_UNDEF, DXILC_UNDEF, DXILC_UNDEF,
                 dxilc_literal(1), dxilc_literal(4));
        dxilc_end(b);
    }
    dxilc_end(b);
    return dxilc_builder_finish(b, out);
}

static void exhaust_module(void) {
    size_t count;
    const dxilc_entry_point *entries = dxilc_module_entry_points(module, &count);
    if (!count) return;
    options.entry_point = count > 1 ? entries->name : NULL;
    options.stage = entries->stage;
    EXHAUST(module_check);
    EXHAUST(module_compile);
    EXHAUST(compile_pipeline);
}

static void exhaust_file(void) {
    options.entry_point = NULL;
    options.stage = DXILC_STAGE_ANY;
    EXHAUST(parse);
    dxilc_parse(input.data, input.size, &options, &module, &earlier);
    dxilc_result_free(earlier);
    if (module) exhaust_module();
    EXHAUST(compile);
    EXHAUST(reflect);
    EXHAUST(validate);
    EXHAUST(sign);
    EXHAUST(disassemble);
    dxilc_status status = compile(&earlier);
    EXHAUST(format_diagnostics);
    if (status == DXILC_OK) {
        EXHAUST(reflection_to_json);
        EXHAUST(specialize);
        exhaust(link_alone, "dxilc_link");
        EXHAUST(create_root_signature);
    }
    dxilc_result_free(earlier);
    dxilc_module_free(module);
}

int main(int argc, char **argv) {
    path = "no file";
    EXHAUST(compile_dxbc_tokens);
    EXHAUST(pack_signature);
    EXHAUST(builder_finish);
    options.flags = DXILC_REFLECT | DXILC_OPEN_ALL_OVERRIDES | DXILC_GENERATE_ROOT_SIGNATURE;
    for (int i = 1; i < argc; i++) {
        input = read_input(path = argv[i]);
        exhaust_file();
    }
    return 0;
}

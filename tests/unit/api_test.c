/* The promises that <dxilc/dxilc.h> makes. */
#include <dxilc/dxilc.h>
#include <dxilc/reflect.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char two_stages[] = "override red: f32;\n"
                                 "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }\n"
                                 "@fragment fn fs() -> @location(0) vec4f { return vec4f(red); }\n";

static dxilc_result *compile(const char *source, const dxilc_options *options, dxilc_status expected) {
    dxilc_result *result;
    assert_int_equal(dxilc_compile(source, strlen(source), options, &result), expected);
    assert_int_equal(result->status, expected);
    assert_true(expected == DXILC_OK ? result->data && !*result->messages : !result->data && *result->messages);
    return result;
}

static void a_module_keeps_no_argument_and_its_results_outlive_it(void **state) {
    (void)state;
    char source[sizeof two_stages], name[] = "stages.wgsl";
    memcpy(source, two_stages, sizeof source);
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.source_name = name;
    dxilc_module *module;
    dxilc_result *parsed, *vertex, *pixel;
    assert_int_equal(dxilc_parse(source, strlen(source), &options, &module, &parsed), DXILC_OK);
    dxilc_result_free(parsed);
    memset(source, '?', sizeof source);
    memset(name, '?', sizeof name - 1);

    size_t count;
    const dxilc_entry_point *entries = dxilc_module_entry_points(module, &count);
    assert_int_equal(count, 2);
    assert_string_equal(entries[0].name, "vs");
    assert_string_equal(dxilc_stage_name(entries[1].stage), "pixel");

    options = (dxilc_options){.size = sizeof options, .stage = DXILC_STAGE_VERTEX, .flags = DXILC_REFLECT};
    assert_int_equal(dxilc_module_compile(module, &options, &vertex), DXILC_OK);
    options.stage = DXILC_STAGE_PIXEL;
    assert_int_equal(dxilc_module_check(module, &options, &pixel), DXILC_BAD_INPUT); /* red has no value */
    dxilc_module_free(module);

    assert_non_null(strstr(pixel->messages, "stages.wgsl:1:"));
    assert_string_equal(pixel->diagnostics[0].excerpt, "override red: f32;");
    assert_string_equal(vertex->reflection->entries[0].name, "vs");
    options.stage = DXILC_STAGE_VERTEX;
    dxilc_result *in_one_call = compile(two_stages, &options, DXILC_OK);
    assert_int_equal(vertex->size, in_one_call->size);
    assert_memory_equal(vertex->data, in_one_call->data, vertex->size);
    dxilc_result_free(in_one_call);
    dxilc_result_free(vertex);
    dxilc_result_free(pixel);
}

static void a_diagnostic_has_its_place(void **state) {
    (void)state;
    const char *source = "const a = 1;\nconst \xC3\xA9 = missing;\n";
    dxilc_result *result = compile(source, NULL, DXILC_BAD_INPUT), *text;
    assert_int_equal(result->diagnostic_count, 1);
    const dxilc_diagnostic *error = result->diagnostics;
    assert_int_equal(error->severity, DXILC_ERROR);
    assert_int_equal(error->line, 2);
    assert_int_equal(error->column, 11);
    assert_int_equal(error->length, strlen("missing"));
    assert_string_equal(source + error->offset, "missing;\n");
    assert_string_equal(error->excerpt + error->excerpt_offset, "missing;");
    assert_int_equal(dxilc_format_diagnostics(result, DXILC_FORMAT_TEXT, &text), DXILC_OK);
    assert_string_equal((const char *)text->data, result->messages);
    dxilc_result_free(text);
    dxilc_result_free(result);
}

static void only_the_given_bytes_are_read(void **state) {
    (void)state;
    for (size_t size = 0; size < strlen("override red: f32;"); size++) {
        char *exact = size ? malloc(size) : NULL;
        if (exact) memcpy(exact, two_stages, size);
        dxilc_result *result;
        assert_int_equal(dxilc_compile(exact, size, NULL, &result), DXILC_BAD_INPUT);
        dxilc_result_free(result);
        free(exact);
    }
}

static void *count_allocation(void *user, size_t size) {
    ++*(int *)user;
    return malloc(size);
}

static void count_release(void *user, void *block) {
    --*(int *)user;
    free(block);
}

static void a_plain_success_is_one_block_of_the_callers_allocator(void **state) {
    (void)state;
    int blocks = 0;
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.entry_point = "vs";
    options.allocator = (dxilc_allocator){count_allocation, count_release, &blocks};
    dxilc_result *result = compile(two_stages, &options, DXILC_OK);
    assert_int_equal(blocks, 1);
    dxilc_result_free(result);
    assert_int_equal(blocks, 0);
}

static void wrong_options_are_refused(void **state) {
    (void)state;
    enum { SIZE = sizeof(dxilc_options) };
    const struct {
        dxilc_options options;
        const char *message;
    } cases[] = {
        {{.size = 0}, "DXILC_DEFAULT_OPTIONS"},
        {{.size = SIZE + 8}, "DXILC_DEFAULT_OPTIONS"},
        {{.size = SIZE, .allocator.allocate = count_allocation}, "both"},
        {{.size = SIZE, .flags = 1u << 31}, "'flags'"},
        {{.size = SIZE, .stage = DXILC_STAGE_COUNT}, "'stage'"},
        {{.size = SIZE, .binding_count = 1}, "'bindings' is NULL"},
        {{.size = SIZE, .shader_model = 62}, "shader model"},
        {{.size = SIZE, .shader_model = 0x66, .max_shader_model = 0x65}, "above the highest"},
        {{.size = SIZE, .wave_size = 48}, "power of two"},
        {{.size = SIZE, .semantic = "SV_Target"}, "system values"},
        {{.size = SIZE}, "2 entry points"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dxilc_result *result = compile(two_stages, &cases[i].options, DXILC_BAD_OPTIONS);
        assert_non_null(strstr(result->messages, cases[i].message));
        dxilc_result_free(result);
    }
}

static void a_failed_parse_gives_no_module_and_null_is_harmless(void **state) {
    (void)state;
    dxilc_module *module = (dxilc_module *)&module;
    dxilc_result *result;
    assert_int_equal(dxilc_parse("fn", 2, NULL, &module, &result), DXILC_BAD_INPUT);
    assert_null(module);
    dxilc_result_free(result);
    assert_int_equal(dxilc_module_compile(module, NULL, &result), DXILC_BAD_OPTIONS);
    dxilc_result_free(result);
    assert_int_equal(dxilc_compile(NULL, 4, NULL, &result), DXILC_BAD_OPTIONS);
    dxilc_result_free(result);
    assert_int_equal(dxilc_format_diagnostics(NULL, DXILC_FORMAT_TEXT, &result), DXILC_NO_MEMORY);
    assert_null(result);
    dxilc_result_free(NULL);
    dxilc_module_free(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_keeps_no_argument_and_its_results_outlive_it),
        cmocka_unit_test(a_diagnostic_has_its_place),
        cmocka_unit_test(only_the_given_bytes_are_read),
        cmocka_unit_test(a_plain_success_is_one_block_of_the_callers_allocator),
        cmocka_unit_test(wrong_options_are_refused),
        cmocka_unit_test(a_failed_parse_gives_no_module_and_null_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

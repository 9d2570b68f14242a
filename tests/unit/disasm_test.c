/* The tables above a container's listing. bitcode_test.c covers the module below them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dxilc/builder.h"

#include <string.h>

static dxilc_result *build_vertex_shader(const char *name) {
    dxilc_element input = {.semantic = "WEIGHT3", .type = DXILC_COMPONENT_F32, .columns = 3, .rows = 2};
    dxilc_element output = {.semantic = "INDEX", .type = DXILC_COMPONENT_U32};
    dxilc_resource_desc textures = {name,   DXILC_CLASS_SRV, DXILC_RESOURCE_TEXTURE_2D,
                                    {3, 2}, DXILC_UNBOUNDED, .flags = DXILC_IS_KEPT};
    textures.component_type = DXILC_COMPONENT_F32;
    dxilc_builder *b = dxilc_builder_new(0, NULL);
    dxilc_add_resource(b, &textures);
    dxilc_begin_entry(b, &(dxilc_entry_desc){DXILC_STAGE_VERTEX, name, .inputs = {&input, 1}, .outputs = {&output, 1}});
    dxilc_value zero = dxilc_literal(0), one = dxilc_literal(1);
    dxilc_value x = DXILC_OP(b, LoadInput, DXILC_F32, zero, one, one, DXILC_UNDEF);
    x = dxilc_convert(b, DXILC_FPTOUI, DXILC_OP(b, WaveReadLaneFirst, DXILC_AUTO, x), DXILC_I32);
    DXILC_OP(b, StoreOutput, DXILC_AUTO, zero, zero, zero, x);
    dxilc_end(b);
    dxilc_result *result;
    assert_int_equal(dxilc_builder_finish(b, &result), DXILC_OK);
    return result;
}

/* The fragments end with NULL. One space in a fragment stands for a run of them. */
static void expect_in_listing(const char *name, const char *const *fragments) {
    dxilc_result *shader = build_vertex_shader(name), *listing;
    assert_int_equal(dxilc_disassemble(shader->data, shader->size, NULL, &listing), DXILC_OK);
    char *text = test_calloc(listing->size + 1, 1), *end = text;
    for (const uint8_t *at = listing->data; *at; at++)
        if (at[0] != ' ' || at[1] != ' ') *end++ = (char)*at;
    for (; *fragments; fragments++)
        if (!strstr(text, *fragments)) fail_msg("no %s in\n%s", *fragments, text);
    test_free(text);
    dxilc_result_free(shader);
    dxilc_result_free(listing);
}

static void tables_describe_the_shader(void **state) {
    (void)state;
    static const char *const fragments[] = {
        "; Stage: vertex, shader model 6.0",
        "; Requires: wave_ops\n",
        "; 0 WEIGHT 3..4 0..1 xyz y f32 -\n",
        "; 0 INDEX 0 0 x x u32 nointerpolation\n",
        "; t2.. 3 0 skin texture_2d",
        "; WaveReadLaneFirst\n",
        NULL,
    };
    expect_in_listing("skin", fragments);
}

static void names_stay_inside_their_comments(void **state) {
    (void)state;
    expect_in_listing("a\nb\33", (const char *[]){"; Entry point a\\0Ab\\1B: vertex", "; t2.. 3 0 a\\0Ab\\1B ", NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_describe_the_shader),
        cmocka_unit_test(names_stay_inside_their_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

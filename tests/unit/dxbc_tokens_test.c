/* Bare DXBC tokens with a driver's signature arrays. */
#include <dxilc/dxbc.h>
#include <dxilc/pipeline.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define SIGNATURE(array) ((dxilc_dxbc_signature){array, LENGTH(array)})

enum { POSITION = 1, LINE_DETAIL = 21, LINE_DENSITY = 22, UINT = 1, FLOAT = 3, BAD_OPCODE = 0x010003FF };
#define NO_REGISTER 0xFFFFFFFF

/* clang-format off */
static const uint32_t vertex_tokens[] = {
    0x00010050, 23,
    0x0300005F, 0x001010F2, 0,                    /* dcl_input v0.xyzw */
    0x04000067, 0x001020F2, 0, POSITION,          /* dcl_output_siv o0.xyzw, position */
    0x03000065, 0x001020C2, 1,                    /* dcl_output o1.zw */
    0x05000036, 0x001020F2, 0, 0x00101E46, 0,     /* mov o0.xyzw, v0.xyzw */
    0x05000036, 0x001020C2, 1, 0x00101406, 0,     /* mov o1.zw, v0.xxxy */
    0x0100003E,                                   /* ret */
};

static const uint32_t pixel_tokens[] = {
    0x00000050, 20,
    0x03001062, 0x001010C2, 1,                    /* dcl_input_ps linear v1.zw */
    0x03000065, 0x001020F2, 2,                    /* dcl_output o2.xyzw */
    0x02000065, 0x0000C001,                       /* dcl_output oDepth */
    0x05000036, 0x001020F2, 2, 0x00101EE6, 1,     /* mov o2.xyzw, v1.zwzw */
    0x04000036, 0x0000C001, 0x0010102A, 1,        /* mov oDepth, v1.z */
    0x0100003E,                                   /* ret */
};

static const uint32_t hull_tokens[] = {
    0x00030050, 28,
    0x01000071, 0x01000893, 0x01000894,           /* hs_decls, with one control point in and out */
    0x01000895, 0x01000896, 0x01001097,           /* isolines, integer partitioning, lines */
    0x01000073,                                   /* hs_fork_phase */
    0x04000067, 0x00102012, 0, LINE_DENSITY,      /* dcl_output_siv o0.x, finalLineDensityTessFactor */
    0x04000067, 0x00102012, 1, LINE_DETAIL,       /* dcl_output_siv o1.x, finalLineDetailTessFactor */
    0x05000036, 0x00102012, 0, 0x4001, 0x40000000, /* mov o0.x, l(2.0) */
    0x05000036, 0x00102012, 1, 0x4001, 0x40400000, /* mov o1.x, l(3.0) */
    0x0100003E,                                   /* ret */
};
/* clang-format on */

static const dxilc_dxbc_element attributes[] = {{0, 0, 15, 0, FLOAT, 0}};
static const dxilc_dxbc_element varyings[] = {{POSITION, 0, 15, 0, 0, 0}, {0, 1, 12, 0, FLOAT, 0}};
static const dxilc_dxbc_element targets[] = {{0, 2, 15, 0, FLOAT, 0}, {0, NO_REGISTER, 1, 0, FLOAT, 0}};
static const dxilc_dxbc_element factors[] = {{LINE_DENSITY, 0, 1, 0, FLOAT, 0}, {LINE_DETAIL, 1, 1, 0, FLOAT, 0}};

static dxilc_dxbc_tokens vertex_shader(void) {
    return (dxilc_dxbc_tokens){vertex_tokens, LENGTH(vertex_tokens), SIGNATURE(attributes), SIGNATURE(varyings), {0}};
}

static dxilc_dxbc_tokens pixel_shader(void) {
    return (dxilc_dxbc_tokens){pixel_tokens, LENGTH(pixel_tokens), SIGNATURE(varyings), SIGNATURE(targets), {0}};
}

static dxilc_result *compile(dxilc_dxbc_tokens shader, dxilc_output output) {
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.output = output;
    dxilc_result *result;
    if (dxilc_compile_dxbc_tokens(&shader, &options, &result)) fail_msg("%s", result->messages);
    return result;
}

static void assert_listed(dxilc_dxbc_tokens shader, const char *text) {
    dxilc_result *result = compile(shader, DXILC_OUTPUT_TEXT);
    if (!strstr((const char *)result->data, text)) fail_msg("no '%s' in:\n%s", text, result->data);
    dxilc_result_free(result);
}

static void assert_refused(const dxilc_dxbc_tokens *shader, dxilc_status status, const char *text, uint32_t offset) {
    dxilc_result *result;
    assert_int_equal(dxilc_compile_dxbc_tokens(shader, NULL, &result), status);
    if (!strstr(result->messages, text)) fail_msg("no '%s' in: %s", text, result->messages);
    assert_int_equal(result->diagnostics[0].offset, offset);
    assert_null(result->data);
    dxilc_result_free(result);
}

static void stages_with_the_same_registers_link(void **state) {
    (void)state;
    dxilc_result *vertex = compile(vertex_shader(), DXILC_OUTPUT_CONTAINER);
    dxilc_result *pixel = compile(pixel_shader(), DXILC_OUTPUT_CONTAINER), *verdict;
    dxilc_container stages[] = {{"vertex", vertex->data, vertex->size}, {"pixel", pixel->data, pixel->size}};
    assert_int_equal(dxilc_link(stages, LENGTH(stages), NULL, &verdict), DXILC_OK);
    dxilc_result_free(verdict);
    dxilc_result_free(pixel);
    dxilc_result_free(vertex);
}

static void elements_are_named_by_their_place(void **state) {
    (void)state;
    assert_listed(vertex_shader(), "!\"REG\"");
    assert_listed(vertex_shader(), "!{i32 6}");
    assert_listed(pixel_shader(), "!\"SV_Target\"");
    assert_listed(pixel_shader(), "!\"SV_Depth\"");
}

static void line_factors_become_one_array(void **state) {
    (void)state;
    dxilc_dxbc_tokens hull = {hull_tokens, LENGTH(hull_tokens), .patch_constants = SIGNATURE(factors)};
    assert_listed(hull, "(i32 106, i32 0, i32 0, i8 0, float 2.0)");
    assert_listed(hull, "(i32 106, i32 0, i32 1, i8 0, float 3.0)");
}

static void bad_tokens_are_refused_at_their_offset(void **state) {
    (void)state;
    dxilc_dxbc_tokens shader = vertex_shader();
    shader.token_count--;
    assert_refused(&shader, DXILC_BAD_INPUT, "claims 23 tokens, but has 22", 4);
    assert_refused(&(dxilc_dxbc_tokens){(uint32_t[]){0x10050, 3, BAD_OPCODE}, .token_count = 3}, DXILC_BAD_INPUT,
                   "unknown opcode", 8);
    assert_refused(&(dxilc_dxbc_tokens){(uint32_t[]){0xFFFE0200, 0xFFFF}, .token_count = 2}, DXILC_BAD_INPUT,
                   "Direct3D 9 shader (vs_2_0)", 0);
    shader.token_count = SIZE_MAX / 2;
    assert_refused(&shader, DXILC_BAD_INPUT, "larger than the limit", 0);
}

static void bad_signatures_are_refused(void **state) {
    (void)state;
    dxilc_dxbc_tokens shader = vertex_shader();
    shader.outputs = (dxilc_dxbc_signature){NULL, 2};
    assert_refused(&shader, DXILC_BAD_INPUT, "is NULL", 0);
    shader.outputs = (dxilc_dxbc_signature){(dxilc_dxbc_element[]){{0, 32, 15, 0, UINT, 0}}, 1};
    assert_refused(&shader, DXILC_BAD_INPUT, "outside the stage's registers", 0);
    shader.outputs = (dxilc_dxbc_signature){(dxilc_dxbc_element[]){{99, 0, 15, 0, UINT, 0}}, 1};
    assert_refused(&shader, DXILC_BAD_INPUT, "unknown system value 99", 0);
    assert_refused(NULL, DXILC_BAD_OPTIONS, "is NULL", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_with_the_same_registers_link), cmocka_unit_test(elements_are_named_by_their_place),
        cmocka_unit_test(line_factors_become_one_array),       cmocka_unit_test(bad_tokens_are_refused_at_their_offset),
        cmocka_unit_test(bad_signatures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The public builder: misuse is an error that names the call, and options and allocators are honoured. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dxilc/builder.h"

#include <stdlib.h>
#include <string.h>

#define LITERAL dxilc_literal

static const dxilc_resource_desc raw_buffer = {.resource_class = DXILC_CLASS_UAV, .kind = DXILC_RESOURCE_RAW_BUFFER};

static dxilc_builder *begin_compute(const dxilc_options *options) {
    dxilc_builder *b = dxilc_builder_new(0, options);
    dxilc_begin_entry(b, &(dxilc_entry_desc){.stage = DXILC_STAGE_COMPUTE, .threads = {64}});
    return b;
}

static dxilc_value thread_id(dxilc_builder *b) { return DXILC_OP(b, ThreadId, DXILC_AUTO, LITERAL(0)); }

static void store(dxilc_builder *b, const dxilc_resource_desc *desc, dxilc_value x) {
    dxilc_value buffer = dxilc_handle(b, dxilc_add_resource(b, desc), LITERAL(0), 0), none = DXILC_UNDEF;
    DXILC_OP(b, RawBufferStore, DXILC_AUTO, buffer, LITERAL(0), none, x, none, none, none, LITERAL(1), LITERAL(4));
}

static void expect_error(dxilc_builder *b, const char *call, const char *text) {
    dxilc_result *result;
    assert_int_equal(dxilc_builder_finish(b, &result), DXILC_BAD_INPUT);
    assert_null(result->data);
    const char *message = result->diagnostics[0].message;
    if (strncmp(message, call, strlen(call)) != 0 || !strstr(message, text)) fail_msg("%s", message);
    dxilc_result_free(result);
}

/* The statements run in a compute shader that has `b`, an i32 `id` and an f32 `x`. */
#define EXPECT_MISUSE(call, text, ...)                                                    \
    do {                                                                                  \
        dxilc_builder *b = begin_compute(NULL);                                           \
        dxilc_value id = thread_id(b), x = dxilc_convert(b, DXILC_UITOFP, id, DXILC_F32); \
        assert_true(x &&dxilc_builder_status(b) == DXILC_OK);                             \
        __VA_ARGS__;                                                                      \
        dxilc_end(b);                                                                     \
        expect_error(b, call, text);                                                      \
    } while (0)

static void misused_values(void **state) {
    (void)state;
    EXPECT_MISUSE("dxilc_binary (call 5): ", "y must be i32, not float", dxilc_binary(b, DXILC_ADD, id, x));
    EXPECT_MISUSE("dxilc_binary", "must be floats", dxilc_binary(b, DXILC_FADD, id, id));
    EXPECT_MISUSE("dxilc_binary", "y is not a value", dxilc_binary(b, DXILC_ADD, id, 1));
    EXPECT_MISUSE("dxilc_binary", "outside a literal's range", dxilc_binary(b, DXILC_ADD, id, LITERAL(1 << 28)));
    EXPECT_MISUSE("dxilc_binary", "x is not a value", dxilc_binary(b, DXILC_ADD, dxilc_new_variable(b, id), id));
    EXPECT_MISUSE("dxilc_compare", "predicate", dxilc_compare(b, DXILC_ULT, x, x));
    EXPECT_MISUSE("dxilc_convert", "cast", dxilc_convert(b, DXILC_ZEXT, id, DXILC_I16));
    EXPECT_MISUSE("dxilc_select", "condition", dxilc_select(b, id, x, x));
    EXPECT_MISUSE("dxilc_extract", "nothing can be extracted", dxilc_extract(b, x, 0));
    EXPECT_MISUSE("dxilc_int", "not an integer type", dxilc_int(b, DXILC_F32, 1));
    EXPECT_MISUSE("dxilc_set", "x must be i32", dxilc_set(b, dxilc_new_variable(b, id), x));
}

static void misused_operations(void **state) {
    (void)state;
    EXPECT_MISUSE("dxilc_op", "230 is not the opcode", dxilc_op(b, (dxilc_opcode)230, DXILC_AUTO, NULL, 0));
    EXPECT_MISUSE("dxilc_op", "FMax takes 2 operands, not 1", DXILC_OP(b, FMax, DXILC_AUTO, x));
    EXPECT_MISUSE("dxilc_op", "Sin has no overload for i32", DXILC_OP(b, Sin, DXILC_AUTO, id));
    EXPECT_MISUSE("dxilc_op", "operand 1 of FMax must be float", DXILC_OP(b, FMax, DXILC_AUTO, x, id));
    EXPECT_MISUSE("dxilc_op", "not available in a compute shader", DXILC_OP(b, Discard, DXILC_AUTO, LITERAL(1)));
    EXPECT_MISUSE("dxilc_op", "does not fit in i1", DXILC_OP(b, WaveAnyTrue, DXILC_AUTO, LITERAL(2)));
    EXPECT_MISUSE("dxilc_op", "by dxilc_handle", DXILC_OP(b, CreateHandle, DXILC_AUTO, id, id, id, id));
    EXPECT_MISUSE("dxilc_handle", "from 0 to 0", dxilc_handle(b, dxilc_add_resource(b, &raw_buffer), LITERAL(1), 0));
    EXPECT_MISUSE("dxilc_add_resource", "resource_class",
                  dxilc_add_resource(b, &(dxilc_resource_desc){.kind = DXILC_RESOURCE_SAMPLER}));
}

static void misused_memory(void **state) {
    (void)state;
    EXPECT_MISUSE("dxilc_load", "i32 is not a pointer", dxilc_load(b, id));
    EXPECT_MISUSE("dxilc_local", "boolean", dxilc_local(b, DXILC_BOOL));
    EXPECT_MISUSE("dxilc_member", "from 0 to 3, not 4",
                  dxilc_member(b, dxilc_local(b, dxilc_array_type(b, DXILC_F32, 4)), LITERAL(4)));
    EXPECT_MISUSE("dxilc_member", "must be a constant",
                  dxilc_member(b, dxilc_local(b, dxilc_struct_type(b, (dxilc_type[]){DXILC_F32}, 1)), id));
    EXPECT_MISUSE("dxilc_store", "read-only",
                  dxilc_store(b, dxilc_member(b, dxilc_table(b, DXILC_F32, (dxilc_value[]){LITERAL(1)}, 1), id), x));
    EXPECT_MISUSE("dxilc_atomic", "shared memory", dxilc_atomic(b, DXILC_ATOMIC_ADD, dxilc_local(b, DXILC_I32), id));
    EXPECT_MISUSE("dxilc_array_type", "16 MiB", dxilc_array_type(b, DXILC_F32, 1 << 23));
}

static void misused_control_flow(void **state) {
    (void)state;
    EXPECT_MISUSE("dxilc_builder_finish", "needs 1 more dxilc_end", dxilc_block(b));
    EXPECT_MISUSE("dxilc_end", "no function is open", dxilc_end(b));
    EXPECT_MISUSE("dxilc_else", "not an if", dxilc_loop(b), dxilc_else(b));
    EXPECT_MISUSE("dxilc_continue", "not a loop's", dxilc_continue(b, dxilc_block(b)));
    EXPECT_MISUSE("dxilc_break", "has ended", id = dxilc_block(b), dxilc_end(b), dxilc_break(b, id));
    EXPECT_MISUSE("dxilc_binary", "has ended", dxilc_if(b, LITERAL(1)), x = thread_id(b), dxilc_else(b),
                  dxilc_binary(b, DXILC_ADD, id, x));
    EXPECT_MISUSE("dxilc_switch", "listed twice", dxilc_switch(b, id, (uint32_t[]){1, 1}, 2));
    EXPECT_MISUSE("dxilc_case", "did not list", dxilc_switch(b, id, NULL, 0), dxilc_case(b, 1));
    EXPECT_MISUSE("dxilc_end", "had no dxilc_case", dxilc_switch(b, id, (uint32_t[]){1}, 1));
}

static void expect_bad_entry(dxilc_entry_desc desc, const char *text) {
    dxilc_builder *b = dxilc_builder_new(0, NULL);
    dxilc_begin_entry(b, &desc);
    dxilc_end(b);
    expect_error(b, "dxilc_begin_entry (call 2)", text);
}

static void misused_declarations(void **state) {
    (void)state;
    dxilc_element target = {.semantic = "SV_Target", .type = DXILC_COMPONENT_F32};
    expect_bad_entry((dxilc_entry_desc){.stage = DXILC_STAGE_MISS}, "needs DXILC_BUILD_LIBRARY");
    expect_bad_entry((dxilc_entry_desc){.stage = DXILC_STAGE_VERTEX, .inputs = {&target, 1}}, "not a semantic");
    expect_bad_entry((dxilc_entry_desc){.stage = DXILC_STAGE_VERTEX, .patch = {&target, 1}}, "has no patch");
    expect_bad_entry((dxilc_entry_desc){.stage = DXILC_STAGE_COMPUTE, .threads = {64, 64}}, "4096");
    expect_error(dxilc_builder_new(0, NULL), "dxilc_builder_finish", "no entry point");
}

static void later_checks_name_the_call(void **state) {
    (void)state;
    EXPECT_MISUSE("dxilc_op (call 7)", "", store(b, &(dxilc_resource_desc){.kind = DXILC_RESOURCE_RAW_BUFFER}, x));
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.shader_model = 0x60;
    dxilc_builder *b = begin_compute(&options);
    dxilc_value id = thread_id(b);
    store(b, &raw_buffer, DXILC_OP(b, Dot4AddU8Packed, DXILC_AUTO, id, id, id));
    dxilc_end(b);
    expect_error(b, "dxilc_op (call 4)", "needs shader model 6.4");
}

static int listing_has(uint32_t flags, int precise, const char *text) {
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.output = DXILC_OUTPUT_TEXT;
    options.flags = flags;
    dxilc_builder *b = begin_compute(&options);
    memset(&options, 0xFF, sizeof options); /* the builder has its own copy */
    dxilc_value x = dxilc_convert(b, DXILC_UITOFP, thread_id(b), DXILC_F32);
    x = dxilc_binary(b, DXILC_FADD, dxilc_binary(b, DXILC_FMUL, x, x), x);
    if (precise) dxilc_precise(b, x);
    store(b, &raw_buffer, x);
    dxilc_end(b);
    dxilc_result *result;
    assert_int_equal(dxilc_builder_finish(b, &result), DXILC_OK);
    int found = strstr((const char *)result->data, text) != NULL;
    dxilc_result_free(result);
    return found;
}

static void precise_arithmetic_is_not_fast(void **state) {
    (void)state;
    assert_true(listing_has(0, 0, "fmul fast float"));
    assert_true(listing_has(0, 1, "fmul float"));
    assert_true(listing_has(DXILC_STRICT_MATH, 0, "fmul float"));
}

static void packed_places_can_be_kept(void **state) {
    (void)state;
    dxilc_element elements[] = {{.semantic = "A", .type = DXILC_COMPONENT_F32, .columns = 3},
                                {.semantic = "B2", .type = DXILC_COMPONENT_U32},
                                {.semantic = "C", .type = DXILC_COMPONENT_F32}};
    dxilc_result *result;
    assert_int_equal(dxilc_pack_signature(DXILC_STAGE_VERTEX, DXILC_SIGNATURE_OUTPUT, elements, 3, 0, NULL, &result),
                     0);
    dxilc_result_free(result);
    assert_true(elements[1].row == 1 && elements[2].row == 0 && elements[2].column == 3);

    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.flags = DXILC_REFLECT;
    dxilc_builder *b = dxilc_builder_new(0, &options);
    dxilc_begin_entry(b,
                      &(dxilc_entry_desc){DXILC_STAGE_PIXEL, .flags = DXILC_ENTRY_PLACED, .inputs = {elements + 1, 2}});
    dxilc_end(b);
    assert_int_equal(dxilc_builder_finish(b, &result), DXILC_OK);
    const dxilc_element_info *read = result->reflection->entries->inputs.items;
    assert_true(read[0].row == 1 && read[0].semantic_index == 2 && read[1].column == 3);
    dxilc_result_free(result);
}

typedef struct {
    unsigned allowed, live;
} Budget;

static void *allocate_within(void *user, size_t size) {
    Budget *budget = user;
    if (!budget->allowed) return NULL;
    budget->allowed--;
    budget->live++;
    return malloc(size);
}

static void release_within(void *user, void *block) {
    ((Budget *)user)->live--;
    free(block);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    dxilc_status status = DXILC_NO_MEMORY;
    for (unsigned allowed = 0; status == DXILC_NO_MEMORY; allowed++) {
        Budget budget = {allowed, 0};
        dxilc_options options = DXILC_DEFAULT_OPTIONS;
        options.allocator = (dxilc_allocator){allocate_within, release_within, &budget};
        dxilc_builder_free(begin_compute(&options));
        budget.allowed = allowed;
        dxilc_builder *b = begin_compute(&options);
        dxilc_value x = thread_id(b);
        for (int i = 0; i < 5000; i++) x = dxilc_binary(b, DXILC_MUL, x, x);
        store(b, &raw_buffer, x);
        dxilc_end(b);
        dxilc_result *result;
        status = dxilc_builder_finish(b, &result);
        assert_true(!result == (status == DXILC_NO_MEMORY));
        dxilc_result_free(result);
        assert_int_equal(budget.live, 0);
    }
    assert_int_equal(status, DXILC_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misused_values),
        cmocka_unit_test(misused_operations),
        cmocka_unit_test(misused_memory),
        cmocka_unit_test(misused_control_flow),
        cmocka_unit_test(misused_declarations),
        cmocka_unit_test(later_checks_name_the_call),
        cmocka_unit_test(precise_arithmetic_is_not_fast),
        cmocka_unit_test(packed_places_can_be_kept),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

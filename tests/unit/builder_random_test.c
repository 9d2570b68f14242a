/* Whatever calls the public builder accepts, finishing gives valid DXIL or an error, never a crash or a fault. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dxilc/builder.h"
#include "ir/dx_ops.h"

enum { SHADERS = 150, ATTEMPTS = 300, POOL_SIZE = 1024 };

/* A call is a function of its seed and of the ids so far, so the calls that succeeded can be made again. */
typedef struct {
    dxilc_builder *b;
    uint64_t random;
    uint32_t ids[POOL_SIZE], id_count;
    dxilc_value sink;
} Caller;

static uint32_t below(Caller *c, uint32_t limit) {
    c->random = c->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((c->random >> 32) * limit >> 32);
}

static void remember(Caller *c, uint32_t id) {
    if (id && c->id_count < POOL_SIZE) c->ids[c->id_count++] = id;
}

static uint32_t any_id(Caller *c) {
    uint32_t choice = below(c, 8);
    if (choice < 2) return dxilc_literal(below(c, choice ? 2 : 16));
    return c->ids[c->id_count - 1 - below(c, choice < 6 ? 5 : c->id_count)];
}

static dxilc_resource_desc any_resource(Caller *c) {
    dxilc_resource_desc desc = {.first.space = c->id_count, .size = 16};
    desc.kind = 1 + below(c, DXILC_RESOURCE_FEEDBACK_2D_ARRAY);
    desc.resource_class = below(c, 4);
    desc.component_type = below(c, DXILC_COMPONENT_UNORM_F64 + 1);
    desc.count = below(c, 3) - 1;
    return desc;
}

static dxilc_value any_operation(Caller *c, dxilc_type type) {
    dxilc_value operands[DX_MAX_OPERANDS];
    uint32_t op = below(c, DX_OP_COUNT), count = dx_operand_count(op);
    for (uint32_t i = 0; i < count; i++) {
        bool wants_id = !strchr("1bwihf", dx_signature(op)[i + 1]) || !below(c, count + 1);
        operands[i] = wants_id ? any_id(c) : below(c, 8) ? dxilc_literal(below(c, 2)) : DXILC_UNDEF;
    }
    return dxilc_op(c->b, (dxilc_opcode)op, below(c, 2) ? type : DXILC_AUTO, operands, count);
}

static void keep_alive(Caller *c, dxilc_value x) {
    dxilc_value none = DXILC_UNDEF, one = dxilc_literal(1), eight = dxilc_literal(8);
    DXILC_OP(c->b, RawBufferStore, DXILC_AUTO, c->sink, eight, none, x, none, none, none, one, eight);
}

static uint32_t any_call(Caller *c) {
    dxilc_builder *b = c->b;
    uint32_t x = any_id(c), y = any_id(c), z = any_id(c), n = below(c, 42);
    dxilc_type type = below(c, 3) ? DXILC_BOOL + below(c, 8) : z;
    dxilc_resource_desc resource = any_resource(c);
    switch (below(c, 46)) {
    case 0: return dxilc_vector_type(b, type, n % 4);
    case 1: return dxilc_array_type(b, type, n);
    case 2: return dxilc_struct_type(b, (dxilc_type[]){type, x}, 1 + n % 2);
    case 3: return dxilc_int(b, type, (uint64_t)n - 2);
    case 4: return dxilc_float(b, type, n * 1e37);
    case 5:
    case 6: return dxilc_binary(b, (dxilc_operator)(n / 2), x, y);
    case 7: return dxilc_compare(b, (dxilc_comparison)n, x, y);
    case 8: return dxilc_convert(b, (dxilc_conversion)(n / 3), x, type);
    case 9: return dxilc_select(b, x, y, z);
    case 10: return dxilc_extract(b, x, n % 5);
    case 11: return dxilc_insert(b, x, n % 2, y);
    case 12: return dxilc_new_variable(b, x);
    case 13: return dxilc_get(b, x);
    case 14: dxilc_set(b, x, y); return 0;
    case 15: return n % 2 ? dxilc_local(b, type) : dxilc_shared(b, type);
    case 16: return dxilc_table(b, type, (dxilc_value[]){x, y}, 2);
    case 17: return dxilc_member(b, x, y);
    case 18: return dxilc_load(b, x);
    case 19: dxilc_store(b, x, y); return 0;
    case 20: return n % 2 ? dxilc_atomic(b, (dxilc_atomic_operator)(n / 4), x, y) : dxilc_compare_exchange(b, x, y, z);
    case 21: return dxilc_handle(b, dxilc_add_resource(b, &resource), x, (int)(n % 2));
    case 22: return dxilc_heap_handle(b, &resource, x, (int)(n % 2));
    case 23: return n % 4 ? dxilc_if(b, x) : n % 8 ? dxilc_block(b) : dxilc_loop(b);
    case 24: return dxilc_switch(b, x, NULL, 0);
    case 25: n % 2 ? dxilc_else(b) : dxilc_default(b); return 0;
    case 26: n % 2 ? dxilc_break(b, x) : dxilc_continue(b, x); return 0;
    case 27: n ? dxilc_precise(b, x) : dxilc_return(b); return 0;
    case 28: return dxilc_parameter(b, n % 2);
    case 29:
    case 30: dxilc_end(b); return 0;
    case 31:
    case 32:
    case 33: keep_alive(c, x); return 0;
    default: return any_operation(c, type);
    }
}

static void begin_any_entry(Caller *c, uint32_t stage) {
    static const dxilc_element values[] = {{.semantic = "A", .type = DXILC_COMPONENT_F32, .columns = 2, .rows = 2},
                                           {.semantic = "B", .type = DXILC_COMPONENT_I32, .columns = 2}};
    dxilc_entry_desc desc = {.stage = stage, .threads = {4}, .max_vertices = 3, .max_primitives = 1};
    desc.input_primitive = desc.output_primitive = DXILC_PRIMITIVE_TRIANGLE;
    desc.payload = desc.attributes = dxilc_struct_type(c->b, (dxilc_type[]){DXILC_I32, DXILC_F32}, 2);
    dxilc_node_port port = {.record = desc.payload, .max_records = 2, .node = "next"};
    dxilc_node_desc node = {DXILC_LAUNCH_COALESCING, .input = port, .outputs = &port, .output_count = 1};
    desc.node = &node;
    if (stage <= DXILC_STAGE_GEOMETRY) desc.inputs = (dxilc_signature){values, 2};
    if (stage == DXILC_STAGE_VERTEX || stage == DXILC_STAGE_GEOMETRY || stage == DXILC_STAGE_MESH)
        desc.outputs = (dxilc_signature){values, 2};
    dxilc_begin_entry(c->b, &desc);
    remember(c, desc.payload);
}

/* Makes the calls, in a block whose label is the second id. */
static void make_calls(Caller *c, uint32_t shader, const uint64_t *seeds, uint32_t count) {
    static const uint32_t stages[] = {DXILC_STAGE_PIXEL,   DXILC_STAGE_VERTEX,  DXILC_STAGE_GEOMETRY,
                                      DXILC_STAGE_COMPUTE, DXILC_STAGE_MESH,    DXILC_STAGE_NODE,
                                      DXILC_STAGE_MISS,    DXILC_STAGE_ANY_HIT, DXILC_STAGE_RAY_GENERATION};
    uint32_t kind = shader % COUNT(stages);
    dxilc_resource_desc raw = {.resource_class = DXILC_CLASS_UAV, .kind = DXILC_RESOURCE_RAW_BUFFER};
    dxilc_builder_free(c->b);
    c->b =
        dxilc_builder_new((kind >= 5 ? DXILC_BUILD_LIBRARY : 0) | (shader % 5 ? 0 : DXILC_BUILD_MIN_PRECISION), NULL);
    c->id_count = 0;
    begin_any_entry(c, stages[kind]);
    remember(c, dxilc_block(c->b));
    remember(c, c->sink = dxilc_handle(c->b, dxilc_add_resource(c->b, &raw), dxilc_literal(0), 0));
    dxilc_value words = DXILC_OP(c->b, BufferLoad, DXILC_I32, c->sink, dxilc_literal(0), DXILC_UNDEF);
    remember(c, dxilc_extract(c->b, words, 0));
    remember(c, dxilc_convert(c->b, DXILC_BITCAST, dxilc_extract(c->b, words, 1), DXILC_F32));
    for (uint32_t i = 0; i < count; i++) {
        c->random = seeds[i];
        remember(c, any_call(c));
    }
}

/* Whether the calls succeed, and leave the outermost block open. */
static bool are_accepted(Caller *c, uint32_t shader, const uint64_t *seeds, uint32_t count) {
    make_calls(c, shader, seeds, count);
    dxilc_break(c->b, c->ids[1]);
    return dxilc_builder_status(c->b) == DXILC_OK;
}

static void end_everything(Caller *c, uint32_t shader, const uint64_t *seeds, uint32_t count) {
    uint32_t open = 0;
    make_calls(c, shader, seeds, count);
    for (dxilc_end(c->b); dxilc_builder_status(c->b) == DXILC_OK; dxilc_end(c->b)) open++;
    make_calls(c, shader, seeds, count);
    while (open--) dxilc_end(c->b);
}

static bool gives_container(uint32_t shader) {
    static Caller c;
    uint64_t seeds[ATTEMPTS];
    uint32_t count = 0;
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        seeds[count] = hash_mix(hash_mix(1, shader), attempt);
        count += are_accepted(&c, shader, seeds, count + 1);
    }
    end_everything(&c, shader, seeds, count);
    dxilc_result *built, *checked = NULL;
    dxilc_status status = dxilc_builder_finish(c.b, &built);
    c.b = NULL;
    if (status != DXILC_OK && status != DXILC_BAD_INPUT) fail_msg("shader %u: %s", shader, built->messages);
    if (status == DXILC_OK && dxilc_validate(built->data, built->size, NULL, &checked) != DXILC_OK)
        fail_msg("shader %u: %s", shader, checked->messages);
    dxilc_result_free(built);
    dxilc_result_free(checked);
    return status == DXILC_OK;
}

static void random_calls(void **state) {
    (void)state;
    uint32_t containers = 0;
    for (uint32_t shader = 0; shader < SHADERS; shader++) containers += gives_container(shader);
    assert_in_range(containers, SHADERS / 10, SHADERS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

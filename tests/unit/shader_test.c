/* Finishing a shader: what is derived and written, and that reading it gives the same declarations. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dxilc/options.h"
#include "opt/opt.h"
#include "shader/containers.h"
#include "shader/root_signature.h"
#include "validate/validate.h"

typedef struct Case {
    Stage stage;
    void (*build)(Shader *shader, Entry *entry, Builder *b);
    dxilc_options options;
    Job job;
    Container container;
    Shader *read; /* from the container */
} Case;

static void build_and_read(Job *job, void *data) {
    Case *c = data;
    Module *m = ir_new_module(job);
    Shader *shader = shader_new(m, stage_profile(c->stage) ? c->stage : STAGE_LIBRARY, &c->options);
    Entry *entry = shader_add_entry(shader, c->stage, STR("entry"), NO_SPAN);
    for (int axis = 0; axis < 3 && c->stage == STAGE_COMPUTE; axis++) entry->threads[axis] = 2;
    Builder *b = ir_begin_function(m, entry->function);
    c->build(shader, entry, b);
    ir_return(b, 0);
    ir_end_function(b);
    optimise(m);
    shader_finish(shader);
    c->container = container_read(job, shader_write_container(shader));
    if (!validate_container(job, c->container.bytes, VALIDATE_FULL, true))
        fail_msg("%s", job->diagnostics.items[0].message);
    c->read = shader_from_container(job, &c->container);
}

static JobStatus run(Case *c) { return job_run(&c->job, build_and_read, c); }

static uint32_t count_calls(const Shader *shader, DxOp op) {
    uint32_t count = 0;
    VEC_EACH (const BlockId, block, &shader->entries.items[0]->function->blocks)
        IR_EACH_INST (shader->m, v, *block) count += dx_is(ir_inst(shader->m, v), op);
    return count;
}

static Resource *add_buffer(Shader *shader, const char *name, uint32_t first_register, uint32_t count) {
    Resource buffer = {.shape = {.resource_class = CLASS_UAV, .kind = RESOURCE_RAW_BUFFER},
                       .name = str_from(name),
                       .space = 3,
                       .count = count};
    buffer.first_register = first_register;
    return shader_add_resource(shader, &buffer);
}

static void store_word(Builder *b, Value handle, Value word) {
    Value zero = ir_i32(b->m, 0), mask = ir_i8(b->m, 1);
    IR_DX(b, DX_RawBufferStore, TY_I32, handle, zero, 0, word, 0, 0, 0, mask, ir_i32(b->m, 4));
}

static void build_indexed_store(Shader *shader, Entry *entry, Builder *b) {
    add_buffer(shader, "unused", 0, 1);
    const Resource *array = add_buffer(shader, "array", 5, 4);
    Value index = entry->stage == STAGE_COMPUTE ? ir_dx0(b, DX_FlattenedThreadIdInGroup, TY_I32)
                                                : IR_DX(b, DX_DispatchRaysIndex, TY_I32, ir_i8(b->m, 0));
    store_word(b, shader_handle(shader, b, array, index, true), index);
    store_word(b, shader_handle(shader, b, array, ir_i32(b->m, 9), false), index); /* past the end */
}

static void assert_only_the_array_is_left(const Shader *shader) {
    assert_int_equal(shader_resource_count(shader), 1);
    const Resource *array = shader->resources[CLASS_UAV].items[0];
    assert_true(str_is(array->name, "array"));
    assert_int_equal(array->id, 0);
    assert_int_equal(array->space, 3);
    assert_int_equal(resource_last_register(array), 8);
}

static void handles_and_accesses_take_the_form_of_each_model(void **state) {
    (void)state;
    for (uint32_t model = MODEL_FIRST; model <= MODEL_LAST; model++) {
        Case c = {STAGE_COMPUTE, build_indexed_store, .options.shader_model = model};
        assert_int_equal(run(&c), JOB_OK);
        assert_int_equal(c.read->model, model);
        assert_only_the_array_is_left(c.read);
        assert_int_equal(count_calls(c.read, model < 0x66 ? DX_CreateHandle : DX_CreateHandleFromBinding), 2);
        assert_int_equal(count_calls(c.read, DX_AnnotateHandle), model < 0x66 ? 0 : 2);
        assert_int_equal(count_calls(c.read, model < 0x62 ? DX_BufferStore : DX_RawBufferStore), 2);
        arena_release(&c.job.arena);
    }
}

static void a_library_loads_its_handles_from_globals(void **state) {
    (void)state;
    for (uint32_t model = 0x63; model <= MODEL_LAST; model++) {
        Case c = {STAGE_RAY_GENERATION, build_indexed_store, .options.shader_model = model};
        assert_int_equal(run(&c), JOB_OK);
        assert_only_the_array_is_left(c.read);
        assert_int_equal(count_calls(c.read, DX_CreateHandleForLib), 2);
        assert_int_equal(c.read->entries.items[0]->stage, STAGE_RAY_GENERATION);
        assert_non_null(container_find(&c.container, PART_RDAT));
        arena_release(&c.job.arena);
    }
}

static void the_validator_version_fixes_the_layout(void **state) {
    (void)state;
    static const uint8_t record_sizes[] = {24, 36, 36, 36, 36, 36, 48, 48, 52, 52, 60};
    for (uint32_t minor = 0; minor < COUNT(record_sizes); minor++) {
        Case c = {STAGE_COMPUTE, build_indexed_store, .options.validator_version = 0x10 + minor};
        assert_int_equal(run(&c), JOB_OK);
        assert_int_equal(load_u32(container_find(&c.container, PART_PSV0)->data.data), record_sizes[minor]);
        assert_int_equal(container_find(&c.container, PART_HASH) != NULL, minor >= 5);
        arena_release(&c.job.arena);
    }
}

static void build_helper_lane_query(Shader *shader, Entry *entry, Builder *b) {
    (void)entry;
    Value handle = shader_handle(shader, b, add_buffer(shader, "out", 0, 1), 0, false);
    b->span = (Span){10, 20};
    Value is_helper = ir_dx0(b, DX_IsHelperLane, TY_I1);
    b->span = NO_SPAN;
    store_word(b, handle, ir_cast(b, OP_ZEXT, is_helper, TY_I32));
}

static void the_model_is_the_lowest_that_fits(void **state) {
    (void)state;
    Case any = {.stage = STAGE_COMPUTE, .build = build_helper_lane_query};
    assert_int_equal(run(&any), JOB_OK);
    assert_int_equal(any.read->model, 0x66);
    arena_release(&any.job.arena);

    Case capped = {STAGE_COMPUTE, build_helper_lane_query, .options.max_shader_model = 0x65};
    assert_int_equal(run(&capped), JOB_BAD_INPUT);
    assert_string_equal(capped.job.diagnostics.items[0].message,
                        "IsHelperLane needs shader model 6.6, but the target is 6.5");
    assert_int_equal(capped.job.diagnostics.items[0].span.start, 10);
    arena_release(&capped.job.arena);
}

static void build_overlap(Shader *shader, Entry *entry, Builder *b) {
    build_indexed_store(shader, entry, b);
    store_word(b, shader_handle(shader, b, add_buffer(shader, "late", 8, 1), 0, false), ir_i32(b->m, 1));
}

static void overlapping_ranges_are_named(void **state) {
    (void)state;
    Case c = {.stage = STAGE_COMPUTE, .build = build_overlap};
    assert_int_equal(run(&c), JOB_BAD_INPUT);
    assert_string_equal(c.job.diagnostics.items[0].message,
                        "'array' and 'late' are both bound to register u8 in space 3");
    arena_release(&c.job.arena);
}

static void build_texel_store(Shader *shader, Entry *entry, Builder *b) {
    (void)entry;
    Resource image = {.shape = {.resource_class = CLASS_UAV,
                                .kind = RESOURCE_TEXTURE_1D,
                                .component_type = COMP_U32,
                                .component_count = 1}};
    Value handle = shader_handle(shader, b, shader_add_resource(shader, &image), 0, false), one = ir_i32(b->m, 1);
    IR_DX(b, DX_TextureStore, TY_I32, handle, one, 0, 0, one, one, one, one, ir_i8(b->m, 15));
}

static void nothing_promises_that_uavs_do_not_alias(void **state) {
    (void)state;
    Case c = {STAGE_COMPUTE, build_texel_store, .options.shader_model = 0x67};
    assert_int_equal(run(&c), JOB_OK);
    assert_false(c.read->flags & SHADER_UAVS_DO_NOT_ALIAS);
    assert_int_equal(flags_to_features(c.read->flags), 0);
    arena_release(&c.job.arena);
}

static void add_row(Shader *shader, Signature *signature, Str name, uint8_t cols) {
    SigElement element = {
        .name = name, .rows = 1, .start_row = (int32_t)signature->count, .cols = cols, .type = COMP_F32};
    element.semantic = (uint8_t)sig_semantic_at(name, signature->point);
    if (signature->point == POINT_VS_OUT)
        element.interpolation = element.semantic ? INTERP_NOPERSPECTIVE : INTERP_LINEAR;
    VEC_PUSH(shader->m->arena, signature, element);
}

static Value load_input(Builder *b, uint32_t col) {
    Value zero = ir_i32(b->m, 0);
    return IR_DX(b, DX_LoadInput, TY_F32, zero, zero, ir_i8(b->m, col), 0);
}

static void store_output(Builder *b, uint32_t col, Value value) {
    Value zero = ir_i32(b->m, 0);
    IR_DX(b, DX_StoreOutput, TY_F32, zero, zero, ir_i8(b->m, col), value);
}

/* out.x = in.x; if (in.y > 0) out.y = 1; out.z = the view; in.z and the position are left alone. */
static void build_dependences(Shader *shader, Entry *entry, Builder *b) {
    add_row(shader, &entry->signatures[SIG_INPUT], STR("IN"), 3);
    add_row(shader, &entry->signatures[SIG_OUTPUT], STR("OUT"), 3);
    add_row(shader, &entry->signatures[SIG_OUTPUT], STR("SV_Position"), 4);
    store_output(b, 0, load_input(b, 0));
    BlockId positive = ir_new_block(b), after = ir_new_block(b);
    Value y = load_input(b, 1);
    ir_branch(b, ir_compare(b, FCMP_OGT, y, ir_f32(b->m, 0)), positive, after);
    ir_start_block(b, positive);
    store_output(b, 1, ir_f32(b->m, 1));
    ir_start_block(b, after);
    store_output(b, 2, ir_cast(b, OP_UITOFP, ir_dx0(b, DX_ViewID, TY_I32), TY_F32));
}

static void outputs_depend_on_inputs_through_data_and_control(void **state) {
    (void)state;
    Case c = {.stage = STAGE_VERTEX, .build = build_dependences};
    assert_int_equal(run(&c), JOB_OK);
    const uint32_t expected[] = {3 /* inputs */, 8 /* outputs */, 4 /* on the view */, 1, 2, 0 /* on each input */};
    assert_int_equal(c.read->view_id_state.count, COUNT(expected));
    assert_memory_equal(c.read->view_id_state.items, expected, sizeof expected);
    assert_int_equal(c.read->entries.items[0]->signatures[SIG_INPUT].items[0].usage_mask, 3);
    assert_int_equal(c.read->model, 0x61);
    assert_int_equal(count_calls(c.read, DX_StoreOutput), 3 + 4); /* the position becomes zero */
    arena_release(&c.job.arena);
}

static void write_and_read_root_signatures(Job *job, void *data) {
    (void)data;
    for (uint32_t version = ROOT_VERSION_1_0; version <= ROOT_VERSION_1_2; version++) {
        RootRange range = {CLASS_SRV, 7, 2, 1, 0, RANGE_APPEND};
        RootParameter parameters[] = {{.ranges = {&range, 1, 1}}, {ROOT_CONSTANTS, VISIBLE_PIXEL, 4, 5, .words = 6}};
        StaticSampler sampler = {.max_lod = 8, .shader_register = 9};
        RootSignature written = {version, 1, {parameters, 2, 2}, {&sampler, 1, 1}}, read;
        Bytes part = root_signature_write(&job->arena, &written);
        assert_true(root_signature_read(&job->arena, part, &read));
        assert_memory_equal(read.parameters.items[0].ranges.items, &range, sizeof range);
        assert_int_equal(read.parameters.items[1].words, 6);
        assert_memory_equal(read.samplers.items, &sampler, sizeof sampler);
        while (part.size--) assert_false(root_signature_read(&job->arena, part, &read));
    }
}

static void root_signatures_survive_whole_and_are_refused_when_cut(void **state) {
    (void)state;
    Job job = {0};
    assert_int_equal(job_run(&job, write_and_read_root_signatures, NULL), JOB_OK);
    arena_release(&job.arena);
}

static void read_declarations(Job *job, void *module) {
    (void)job;
    shader_read(module);
}

static bool is_refused(Job *job, Module *m) {
    job->status = JOB_OK;
    job->error_count = job->diagnostics.count = 0;
    if (job_run(job, read_declarations, m) == JOB_OK) return false;
    assert_string_equal(job->diagnostics.items[0].rule, "Meta.WellFormed");
    return true;
}

static void read_with_each_field_replaced(Job *job, void *data) {
    const Container *container = data;
    Module *m = shader_from_container(job, container)->m;
    Metadata *md = &m->metadata;
    const MdId wrong[] = {0, md_string(md, STR("text")), md_value(md, ir_i32(m, UINT32_MAX)), md_tuple(md, NULL, 0)};
    uint32_t refused = 0;
    for (MdId node = 1; node < md->count; node++)
        for (uint32_t i = 0; md_node(md, node)->kind == MD_TUPLE && i < md_node(md, node)->count * COUNT(wrong); i++) {
            MdId *field = &md_node(md, node)->operands[i / COUNT(wrong)], right = *field;
            *field = wrong[i % COUNT(wrong)];
            refused += is_refused(job, m);
            *field = right;
        }
    assert_in_range(refused, 50, UINT32_MAX);
}

static void damaged_metadata_is_read_or_refused(void **state) {
    (void)state;
    Case cases[] = {{.stage = STAGE_VERTEX, .build = build_dependences},
                    {.stage = STAGE_RAY_GENERATION, .build = build_indexed_store}};
    for (Case *c = cases; c < cases + COUNT(cases); c++) {
        assert_int_equal(run(c), JOB_OK);
        job_run(&c->job, read_with_each_field_replaced, &c->container);
        arena_release(&c->job.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handles_and_accesses_take_the_form_of_each_model),
        cmocka_unit_test(a_library_loads_its_handles_from_globals),
        cmocka_unit_test(the_validator_version_fixes_the_layout),
        cmocka_unit_test(the_model_is_the_lowest_that_fits),
        cmocka_unit_test(overlapping_ranges_are_named),
        cmocka_unit_test(nothing_promises_that_uavs_do_not_alias),
        cmocka_unit_test(outputs_depend_on_inputs_through_data_and_control),
        cmocka_unit_test(root_signatures_survive_whole_and_are_refused_when_cut),
        cmocka_unit_test(damaged_metadata_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

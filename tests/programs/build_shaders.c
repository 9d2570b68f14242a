/* Builds whole shaders of each kind through the public builder, into NAME.dxil. */
#include "finish_to_file.h"

#define LITERAL dxilc_literal
#define NONE DXILC_UNDEF
#define SIGNATURE(array) \
    { array, sizeof(array) / sizeof *(array) }

static const dxilc_element vertex[] = {{.semantic = "SV_Position", .type = DXILC_COMPONENT_F32, .columns = 4},
                                       {.semantic = "SHADE", .type = DXILC_COMPONENT_F32}};
static const dxilc_element factors[] = {{.semantic = "SV_TessFactor", .type = DXILC_COMPONENT_F32, .rows = 3},
                                        {.semantic = "SV_InsideTessFactor", .type = DXILC_COMPONENT_F32}};

enum { VERTEX_SCALARS = 5, SHADE = 4 };

static dxilc_value load_scalar(dxilc_builder *b, uint32_t scalar, dxilc_value from_vertex) {
    return DXILC_OP(b, LoadInput, DXILC_F32, LITERAL(scalar / 4), LITERAL(0), LITERAL(scalar % 4), from_vertex);
}

static void store_scalar(dxilc_builder *b, uint32_t scalar, dxilc_value x) {
    DXILC_OP(b, StoreOutput, DXILC_F32, LITERAL(scalar / 4), LITERAL(0), LITERAL(scalar % 4), x);
}

/* A triangle that covers the target, with a shade of 1. Each later stage changes the shade in its own way. */
static void vertex_shader(dxilc_builder *b) {
    static const dxilc_element inputs[] = {{.semantic = "SV_VertexID", .type = DXILC_COMPONENT_U32}};
    dxilc_value low = dxilc_float(b, DXILC_F32, -1), high = LITERAL(3);
    dxilc_value corners = dxilc_table(b, DXILC_F32, (dxilc_value[]){low, low, high, low}, 4);
    dxilc_begin_entry(
        b, &(dxilc_entry_desc){DXILC_STAGE_VERTEX, .inputs = SIGNATURE(inputs), .outputs = SIGNATURE(vertex)});
    dxilc_value id = DXILC_OP(b, LoadInput, DXILC_I32, LITERAL(0), LITERAL(0), LITERAL(0), NONE);
    for (uint32_t axis = 0; axis < 2; axis++)
        store_scalar(b, axis, dxilc_load(b, dxilc_member(b, corners, dxilc_binary(b, DXILC_ADD, id, LITERAL(axis)))));
    for (uint32_t scalar = 2; scalar < VERTEX_SCALARS; scalar++) store_scalar(b, scalar, LITERAL(scalar != 2));
    dxilc_end(b);
}

static dxilc_entry_desc middle_stage(uint32_t stage) {
    return (dxilc_entry_desc){
        .stage = stage,
        .inputs = SIGNATURE(vertex),
        .outputs = SIGNATURE(vertex),
        .patch = {factors, stage == DXILC_STAGE_GEOMETRY ? 0 : 2},
        .input_primitive = DXILC_PRIMITIVE_TRIANGLE,
        .output_primitive = DXILC_PRIMITIVE_TRIANGLE,
        .max_vertices = 3,
        .domain = DXILC_DOMAIN_TRIANGLE,
        .input_control_points = 3,
        .output_control_points = 3,
        .partitioning = DXILC_PARTITION_INTEGER,
    };
}

static void copy_vertex(dxilc_builder *b, dxilc_value from, dxilc_operator op, uint32_t n) {
    for (uint32_t scalar = 0; scalar < VERTEX_SCALARS; scalar++) {
        dxilc_value x = load_scalar(b, scalar, from);
        store_scalar(b, scalar, scalar == SHADE ? dxilc_binary(b, op, x, LITERAL(n)) : x);
    }
}

static void hull_shader(dxilc_builder *b) {
    dxilc_entry_desc desc = middle_stage(DXILC_STAGE_HULL);
    dxilc_begin_entry(b, &desc);
    copy_vertex(b, dxilc_op(b, DXILC_OP_OutputControlPointID, DXILC_AUTO, NULL, 0), DXILC_FADD, 2);
    dxilc_end(b);
    dxilc_begin_patch_function(b);
    for (uint32_t i = 0; i < 4; i++)
        DXILC_OP(b, StorePatchConstant, DXILC_F32, LITERAL(i / 3), LITERAL(i % 3), LITERAL(0), LITERAL(2));
    dxilc_end(b);
}

static void domain_shader(dxilc_builder *b) {
    dxilc_entry_desc desc = middle_stage(DXILC_STAGE_DOMAIN);
    dxilc_begin_entry(b, &desc);
    dxilc_value factor = DXILC_OP(b, LoadPatchConstant, DXILC_F32, LITERAL(1), LITERAL(0), LITERAL(0));
    for (uint32_t scalar = 0; scalar < VERTEX_SCALARS; scalar++) {
        dxilc_value sum = LITERAL(0);
        for (uint32_t corner = 0; corner < 3; corner++) {
            dxilc_value weight = DXILC_OP(b, DomainLocation, DXILC_AUTO, LITERAL(corner));
            sum = DXILC_OP(b, FMad, DXILC_AUTO, weight, load_scalar(b, scalar, LITERAL(corner)), sum);
        }
        store_scalar(b, scalar, scalar == SHADE ? dxilc_binary(b, DXILC_FMUL, sum, factor) : sum);
    }
    dxilc_end(b);
}

static void geometry_shader(dxilc_builder *b) {
    dxilc_entry_desc desc = middle_stage(DXILC_STAGE_GEOMETRY);
    dxilc_begin_entry(b, &desc);
    for (uint32_t corner = 0; corner < 3; corner++) {
        copy_vertex(b, LITERAL(corner), DXILC_FADD, 10);
        DXILC_OP(b, EmitStream, DXILC_AUTO, LITERAL(0));
    }
    dxilc_end(b);
}

static void pixel_shader(dxilc_builder *b) {
    static const dxilc_element target[] = {{.semantic = "sv_target", .type = DXILC_COMPONENT_F32}};
    dxilc_entry_desc desc = {DXILC_STAGE_PIXEL, "shade",           DXILC_ENTRY_EARLY_DEPTH,
                             SIGNATURE(vertex), SIGNATURE(target), .threads = {0}};
    dxilc_begin_entry(b, &desc);
    store_scalar(b, 0, load_scalar(b, SHADE, NONE));
    dxilc_end(b);
}

static dxilc_value begin_compute(dxilc_builder *b, uint32_t flags) {
    dxilc_resource_desc results = {.resource_class = DXILC_CLASS_UAV, .kind = DXILC_RESOURCE_RAW_BUFFER};
    dxilc_begin_entry(b, &(dxilc_entry_desc){.stage = DXILC_STAGE_COMPUTE, .flags = flags, .threads = {8}});
    return dxilc_handle(b, dxilc_add_resource(b, &results), LITERAL(0), 0);
}

static void store_word(dxilc_builder *b, dxilc_value buffer, dxilc_value index, dxilc_value x) {
    dxilc_value offset = dxilc_binary(b, DXILC_MUL, index, LITERAL(4));
    DXILC_OP(b, RawBufferStore, DXILC_AUTO, buffer, offset, NONE, x, NONE, NONE, NONE, LITERAL(1), LITERAL(4));
}

/* Lanes leave in the pass that their number modulo 3 names, and count those that leave with them. */
static void leave_loops(dxilc_builder *b, uint32_t depth) {
    dxilc_value buffer = begin_compute(b, 0), id = DXILC_OP(b, ThreadId, DXILC_AUTO, LITERAL(0));
    dxilc_variable pass = dxilc_new_variable(b, LITERAL(0));
    dxilc_label outermost = dxilc_loop(b);
    for (uint32_t i = 1; i < depth; i++) dxilc_loop(b);
    dxilc_value now = dxilc_get(b, pass);
    dxilc_if(b, dxilc_compare(b, DXILC_EQ, now, dxilc_binary(b, DXILC_UREM, id, LITERAL(3))));
    store_word(b, buffer, id, DXILC_OP(b, WaveAllBitCount, DXILC_AUTO, LITERAL(1)));
    dxilc_break(b, outermost);
    dxilc_end(b);
    dxilc_set(b, pass, dxilc_binary(b, DXILC_ADD, now, LITERAL(1)));
    for (uint32_t i = 0; i <= depth; i++) dxilc_end(b);
}

static void wave_break(dxilc_builder *b) { leave_loops(b, 1); }
static void wave_break_twice(dxilc_builder *b) { leave_loops(b, 2); }

/* Each thread stores the sum of all the thread numbers, plus its neighbour's number. */
static void shared_memory(dxilc_builder *b) {
    enum { SYNC_SHARED_MEMORY = 9 };
    dxilc_value slots = dxilc_shared(b, dxilc_array_type(b, DXILC_I32, 9));
    dxilc_value buffer = begin_compute(b, DXILC_ENTRY_PRESERVE_DENORMALS);
    dxilc_value id = dxilc_op(b, DXILC_OP_FlattenedThreadIdInGroup, DXILC_AUTO, NULL, 0);
    dxilc_value total = dxilc_member(b, slots, LITERAL(8));
    dxilc_store(b, dxilc_member(b, slots, id), id);
    dxilc_if(b, dxilc_compare(b, DXILC_EQ, id, LITERAL(0)));
    dxilc_store(b, total, LITERAL(0));
    dxilc_end(b);
    DXILC_OP(b, Barrier, DXILC_AUTO, LITERAL(SYNC_SHARED_MEMORY));
    dxilc_atomic(b, DXILC_ATOMIC_ADD, total, id);
    DXILC_OP(b, Barrier, DXILC_AUTO, LITERAL(SYNC_SHARED_MEMORY));
    dxilc_value neighbour = dxilc_load(b, dxilc_member(b, slots, dxilc_binary(b, DXILC_XOR, id, LITERAL(1))));
    store_word(b, buffer, id, dxilc_binary(b, DXILC_ADD, dxilc_load(b, total), neighbour));
    dxilc_end(b);
}

static dxilc_type payload_type(dxilc_builder *b) {
    return dxilc_struct_type(b, (dxilc_type[]){DXILC_I32, dxilc_array_type(b, DXILC_F32, 3)}, 2);
}

static void amplification_shader(dxilc_builder *b) {
    dxilc_value payload = dxilc_shared(b, payload_type(b));
    dxilc_begin_entry(b, &(dxilc_entry_desc){.stage = DXILC_STAGE_AMPLIFICATION, .threads = {3}});
    dxilc_value id = DXILC_OP(b, ThreadIdInGroup, DXILC_AUTO, LITERAL(0));
    dxilc_store(b, dxilc_member(b, dxilc_member(b, payload, LITERAL(1)), id), LITERAL(1));
    dxilc_compare_exchange(b, dxilc_member(b, payload, LITERAL(0)), LITERAL(0), id);
    DXILC_OP(b, DispatchMesh, DXILC_AUTO, LITERAL(2), LITERAL(1), LITERAL(1), payload);
    dxilc_end(b);
}

static void mesh_shader(dxilc_builder *b) {
    static const dxilc_element primitive[] = {{.semantic = "SV_CullPrimitive", .type = DXILC_COMPONENT_BOOL},
                                              {.semantic = "TAG", .type = DXILC_COMPONENT_F32}};
    dxilc_entry_desc desc = {DXILC_STAGE_MESH, .outputs = SIGNATURE(vertex), .patch = SIGNATURE(primitive)};
    desc.threads[0] = desc.max_vertices = 3;
    desc.max_primitives = 1;
    desc.output_primitive = DXILC_PRIMITIVE_TRIANGLE;
    desc.payload = payload_type(b);
    dxilc_begin_entry(b, &desc);
    DXILC_OP(b, SetMeshOutputCounts, DXILC_AUTO, LITERAL(3), LITERAL(1));
    dxilc_value id = DXILC_OP(b, ThreadIdInGroup, DXILC_AUTO, LITERAL(0));
    dxilc_value payload = dxilc_op(b, DXILC_OP_GetMeshPayload, DXILC_AUTO, NULL, 0);
    dxilc_value x = dxilc_load(b, dxilc_member(b, dxilc_member(b, payload, LITERAL(1)), id));
    for (uint32_t scalar = 0; scalar < VERTEX_SCALARS; scalar++)
        DXILC_OP(b, StoreVertexOutput, DXILC_AUTO, LITERAL(scalar / 4), LITERAL(0), LITERAL(scalar % 4), x, id);
    DXILC_OP(b, StorePrimitiveOutput, DXILC_I32, LITERAL(0), LITERAL(0), LITERAL(0), LITERAL(0), LITERAL(0));
    DXILC_OP(b, StorePrimitiveOutput, DXILC_F32, LITERAL(1), LITERAL(0), LITERAL(0), LITERAL(7), LITERAL(0));
    DXILC_OP(b, EmitIndices, DXILC_AUTO, LITERAL(0), LITERAL(0), LITERAL(1), LITERAL(2));
    dxilc_end(b);
}

static void add_subobjects(dxilc_builder *b) {
    /* Version 1.1 with no parameters: the version, two empty lists, and the flags. */
    static const uint8_t global[24] = {2, [8] = 24, [16] = 24}, local[24] = {2, [8] = 24, [16] = 24, [20] = 0x80};
    static const char *const exports[] = {"group", "miss"};
    static const dxilc_subobject_desc subobjects[] = {
        {DXILC_SUBOBJECT_STATE_CONFIG, "state", .flags = 1},
        {DXILC_SUBOBJECT_GLOBAL_ROOT_SIGNATURE, "global", .root_signature = {global, sizeof global}},
        {DXILC_SUBOBJECT_LOCAL_ROOT_SIGNATURE, "local", .root_signature = {local, sizeof local}},
        {DXILC_SUBOBJECT_ASSOCIATION, "association", .subobject = "local", .exports = exports, .export_count = 2},
        {DXILC_SUBOBJECT_SHADER_CONFIG, "sizes", .max_payload_size = 16, .max_attribute_size = 8},
        {DXILC_SUBOBJECT_PIPELINE_CONFIG, "depth", .max_recursion = 2},
        {DXILC_SUBOBJECT_PIPELINE_CONFIG_1, "skipping", .flags = 0x100, .max_recursion = 3},
        {DXILC_SUBOBJECT_HIT_GROUP, "group", .any_hit = "any", .closest_hit = "closest", .intersection = "intersect"},
    };
    for (size_t i = 0; i < sizeof subobjects / sizeof *subobjects; i++) dxilc_add_subobject(b, &subobjects[i]);
}

static void ray_library(dxilc_builder *b) {
    static const char *const names[] = {"generate", "intersect", "any", "closest", "miss", "callable"};
    dxilc_resource scene =
        dxilc_add_resource(b, &(dxilc_resource_desc){"scene", .kind = DXILC_RESOURCE_ACCELERATION_STRUCTURE});
    dxilc_entry_desc desc = {.payload = payload_type(b)};
    desc.attributes = dxilc_struct_type(b, (dxilc_type[]){DXILC_F32, DXILC_F32}, 2);
    for (desc.stage = DXILC_STAGE_RAY_GENERATION; desc.stage <= DXILC_STAGE_CALLABLE; desc.stage++) {
        desc.name = names[desc.stage - DXILC_STAGE_RAY_GENERATION];
        dxilc_begin_entry(b, &desc);
        dxilc_value zero = LITERAL(0), one = LITERAL(1), ray = DXILC_OP(b, DispatchRaysIndex, DXILC_AUTO, zero);
        if (desc.stage == DXILC_STAGE_RAY_GENERATION) {
            dxilc_value handle = dxilc_handle(b, scene, zero, 0), payload = dxilc_local(b, desc.payload);
            DXILC_OP(b, TraceRay, DXILC_AUTO, handle, zero, ray, zero, one, zero, zero, zero, zero, zero, zero, zero,
                     one, one, payload);
        } else if (desc.stage == DXILC_STAGE_INTERSECTION) {
            DXILC_OP(b, ReportHit, DXILC_AUTO, one, zero, dxilc_local(b, desc.attributes));
        } else {
            dxilc_store(b, dxilc_member(b, dxilc_parameter(b, 0), zero), ray);
        }
        dxilc_end(b);
    }
    add_subobjects(b);
}

static void work_graph(dxilc_builder *b) {
    dxilc_type launch = dxilc_struct_type(b, (dxilc_type[]){DXILC_F32, dxilc_array_type(b, DXILC_I32, 2)}, 2);
    dxilc_node_port output = {.record = launch, .grid_member = 2, .max_records = 1, .node = "spread"};
    dxilc_node_desc first = {DXILC_LAUNCH_THREAD, .is_program_entry = 1, .outputs = &output, .output_count = 1};
    dxilc_begin_entry(b, &(dxilc_entry_desc){DXILC_STAGE_NODE, "start", .node = &first});
    dxilc_value port = DXILC_OP(b, CreateNodeOutputHandle, DXILC_AUTO, LITERAL(0));
    dxilc_value records = DXILC_OP(b, AllocateNodeOutputRecords, DXILC_AUTO, port, LITERAL(1), LITERAL(1));
    dxilc_value grid = dxilc_member(b, DXILC_OP(b, GetNodeRecordPtr, DXILC_AUTO, records, LITERAL(0)), LITERAL(1));
    for (uint32_t axis = 0; axis < 2; axis++) dxilc_store(b, dxilc_member(b, grid, LITERAL(axis)), LITERAL(4));
    DXILC_OP(b, OutputComplete, DXILC_AUTO, records);
    dxilc_end(b);
    dxilc_node_desc second = {DXILC_LAUNCH_BROADCASTING, .max_grid = {4, 4},
                              .input = {.record = launch, .grid_member = 2}};
    dxilc_begin_entry(
        b, &(dxilc_entry_desc){DXILC_STAGE_NODE, "spread", .threads = {32}, .wave_size = {8, 32}, .node = &second});
    dxilc_end(b);
}

static void mixed_library(dxilc_builder *b) {
    shared_memory(b);
    pixel_shader(b);
}

int main(void) {
    static const struct {
        const char *path;
        void (*build)(dxilc_builder *b);
        uint32_t flags;
    } shaders[] = {
        {"vertex.dxil", vertex_shader, 0},
        {"hull.dxil", hull_shader, 0},
        {"domain.dxil", domain_shader, 0},
        {"geometry.dxil", geometry_shader, 0},
        {"pixel.dxil", pixel_shader, DXILC_BUILD_ALL_RESOURCES_BOUND},
        {"wave_break.dxil", wave_break, 0},
        {"wave_break_twice.dxil", wave_break_twice, 0},
        {"shared_memory.dxil", shared_memory, 0},
        {"amplification.dxil", amplification_shader, 0},
        {"mesh.dxil", mesh_shader, 0},
        {"rays.dxil", ray_library, DXILC_BUILD_LIBRARY},
        {"subobjects.dxil", add_subobjects, DXILC_BUILD_LIBRARY},
        {"graph.dxil", work_graph, DXILC_BUILD_LIBRARY},
        {"mixed_library.dxil", mixed_library, DXILC_BUILD_LIBRARY},
        {"hull_library.dxil", hull_shader, DXILC_BUILD_LIBRARY},
    };
    bool built = true;
    for (size_t i = 0; i < sizeof shaders / sizeof *shaders; i++) {
        dxilc_builder *b = dxilc_builder_new(shaders[i].flags, NULL);
        shaders[i].build(b);
        built &= finish_to_file(b, shaders[i].path);
    }
    return !built;
}

/* Declarations: resources, arrays, the stage's properties, and what signatures need to know. */
#include "dxbc/converter.h"

enum { MAX_STRIDE = 2048, MAX_SHARED_BYTES = 32768 };
enum { MAX_INDEXABLE_REGISTERS = 16 * DXBC_MAX_TEMPS }; /* Direct3D allows 4096 in each phase */
enum { FEATURE_LEVEL_9_COMPARISON = 0x80 };

static uint64_t register_key(unsigned file, uint32_t number) { return (uint64_t)file << 32 | number; }

static uint32_t word(const Converter *c, uint32_t position) { return dxbc_word(c->job, c->inst, position); }

static uint32_t in_range(const Converter *c, uint32_t number, uint32_t least, uint32_t most) {
    if (number < least || number > most)
        job_fail(c->job, JOB_BAD_INPUT, c->inst->span, "'%s' has %u where %u to %u is allowed", c->inst->info->name,
                 number, least, most);
    return number;
}

static uint32_t word_multiple(const Converter *c, uint32_t position, uint32_t most) {
    if (word(c, position) % 4) dxbc_fail(c, "has a size that is not a multiple of 4");
    return in_range(c, word(c, position), 4, most);
}

static void add_name(Converter *c, RegisterFile file, uint32_t number, uint32_t id) {
    if (int_map_get(&c->declared, register_key(file, number))) dxbc_fail(c, "declares a register a second time");
    int_map_set(c->arena, &c->declared, register_key(file, number), id);
}

static uint32_t find_name(const Converter *c, RegisterFile file, uint32_t number) {
    uint32_t id = int_map_get(&c->declared, register_key(file, number));
    if (!id)
        job_fail(c->job, JOB_BAD_INPUT, c->inst->span, "'%s' uses %s%u, which is not declared", c->inst->info->name,
                 dxbc_register_files[file].name, number);
    return id - 1;
}

Resource *dxbc_find_resource(const Converter *c, RegisterFile file, uint32_t number) {
    uint32_t id = int_map_get(&c->declared, register_key(file, number));
    return id ? c->resources.items[id - 1] : NULL;
}

Resource *dxbc_resource(const Converter *c, const DxbcOperand *operand) {
    unsigned file = operand->file;
    if (!dxbc_is_resource(file)) dxbc_fail(c, "has another kind of register where it needs a resource");
    if (operand->relative[0]) dxbc_fail(c, "indexes a resource's number, which only class linkage allows");
    return c->resources.items[find_name(c, file, operand->index[0])];
}

RegisterArray *dxbc_array(const Converter *c, const DxbcOperand *operand) {
    bool is_numbered = operand->file != REG_IMMEDIATE_BUFFER;
    if (is_numbered && operand->relative[0]) dxbc_fail(c, "indexes the number of an array");
    return &c->arrays.items[find_name(c, operand->file, is_numbered ? operand->index[0] : 0)];
}

/* Shader model 5.1 declares a range, whose space follows `word_count` other words. */
static void add_resource(Converter *c, RegisterFile file, ResourceShape shape, uint32_t word_count) {
    const DxbcOperand *operand = c->inst->operands;
    if (operand->file != file) dxbc_fail(c, "declares the wrong kind of register");
    Resource resource = {.shape = shape, .first_register = operand->index[0], .count = 1, .span = c->inst->span};
    if (operand->index_count == 3) {
        resource.first_register = in_range(c, operand->index[1], 0, MIN(operand->index[2], UNBOUNDED - 1));
        resource.count = operand->index[2] == UNBOUNDED ? UNBOUNDED : operand->index[2] - operand->index[1] + 1;
        resource.space = word(c, word_count);
    }
    VEC_PUSH(c->arena, &c->resources, shader_add_resource(c->shader, &resource));
    add_name(c, file, operand->index[0], c->resources.count);
}

static void declare_constant_buffer(Converter *c) {
    const DxbcOperand *operand = c->inst->operands;
    uint32_t rows = in_range(c, operand->index_count == 3 ? word(c, 0) : operand->index[1], 0, DXBC_MAX_BUFFER_ROWS);
    ResourceShape shape = {CLASS_CBV, RESOURCE_CBUFFER, .size = 16 * (rows ? rows : DXBC_MAX_BUFFER_ROWS)};
    add_resource(c, REG_CONSTANT_BUFFER, shape, 1);
}

static void declare_sampler(Converter *c) {
    bool compares = dxbc_controls(c->inst, 4) == SAMPLER_COMPARISON;
    ResourceShape shape = {CLASS_SAMPLER, RESOURCE_SAMPLER, .variant = compares ? SAMPLER_COMPARISON : SAMPLER_DEFAULT};
    add_resource(c, REG_SAMPLER, shape, 0);
}

static void declare_view(Converter *c, ResourceClass resource_class, ResourceShape shape, uint32_t word_count) {
    bool is_cube = shape.kind == RESOURCE_TEXTURE_CUBE || shape.kind == RESOURCE_TEXTURE_CUBE_ARRAY;
    if (is_cube && resource_class == CLASS_UAV) dxbc_fail(c, "declares a cube, which a u# cannot be");
    shape.resource_class = resource_class;
    if (resource_class == CLASS_UAV) {
        uint32_t flags = dxbc_controls(c->inst, 13);
        shape.globally_coherent = flags & UAV_GLOBALLY_COHERENT;
        shape.rasteriser_ordered = flags & UAV_RASTERISER_ORDERED;
        shape.has_counter =
            (flags & UAV_ORDERED_COUNTER) && shape.kind == RESOURCE_STRUCTURED_BUFFER && !shape.globally_coherent;
    }
    add_resource(c, resource_class == CLASS_UAV ? REG_UAV : REG_RESOURCE, shape, word_count);
}

/* Doubles and mixed types are read as words. From 2 on, DXBC's dimensions are DXIL's plus one. */
static ResourceShape typed_shape(const Converter *c) {
    static const uint8_t types[] = {COMP_U32, COMP_UNORM_F32, COMP_SNORM_F32, COMP_I32, COMP_U32, COMP_F32};
    uint32_t dimension = in_range(c, dxbc_controls(c->inst, 5), 1, RESOURCE_TEXTURE_CUBE_ARRAY + 1);
    uint32_t kind = dimension == 1 ? RESOURCE_TYPED_BUFFER : dimension - 1, type = word(c, 0) & 15;
    return (ResourceShape){
        .kind = kind,
        .component_type = type < COUNT(types) ? types[type] : COMP_U32,
        .component_count = 4,
        .sample_count = resource_is_multisampled(kind) ? dxbc_sample_count(c->inst) : 0,
    };
}

static ResourceShape structured_shape(const Converter *c) {
    return (ResourceShape){.kind = RESOURCE_STRUCTURED_BUFFER, .size = word_multiple(c, 0, MAX_STRIDE)};
}

static void add_array(Converter *c, uint32_t number, RegisterArray array) {
    VEC_PUSH(c->arena, &c->arrays, array);
    add_name(c, array.file, number, c->arrays.count);
}

/* Each phase of a hull shader declares its own x#; those of one number share an array. */
static void declare_indexable_temp(Converter *c) {
    uint32_t number = word(c, 0), length = in_range(c, word(c, 1), 1, DXBC_MAX_TEMPS);
    uint32_t id = int_map_get(&c->declared, register_key(REG_INDEXABLE_TEMP, number));
    c->indexable_registers += length;
    if (c->indexable_registers > MAX_INDEXABLE_REGISTERS)
        dxbc_fail(c, "is past the limit of 65536 indexable registers");
    if (id)
        c->arrays.items[id - 1].length = MAX(c->arrays.items[id - 1].length, length);
    else
        add_array(c, number, (RegisterArray){REG_INDEXABLE_TEMP, .length = length});
}

static void declare_immediate_buffer(Converter *c) {
    uint32_t length = in_range(c, c->inst->word_count / 4, 0, DXBC_MAX_BUFFER_ROWS);
    add_array(c, 0, (RegisterArray){REG_IMMEDIATE_BUFFER, .length = length, .words = c->inst->words});
}

static void declare_shared_memory(Converter *c) {
    if (c->inst->operands->file != REG_SHARED) dxbc_fail(c, "declares the wrong kind of register");
    uint32_t bytes = word_multiple(c, 0, MAX_SHARED_BYTES), stride = 0;
    if (c->inst->opcode == DXBC_DCL_SHARED_STRUCTURED) {
        stride = bytes;
        bytes *= in_range(c, word(c, 1), 1, MAX_SHARED_BYTES / stride);
    }
    c->shared_bytes += bytes;
    if (c->shared_bytes > MAX_SHARED_BYTES) dxbc_fail(c, "takes shared memory past 32768 bytes");
    add_array(c, c->inst->operands->index[0], (RegisterArray){REG_SHARED, .length = bytes / 4, .stride = stride});
}

static void declare_global_flags(Converter *c) {
    uint32_t flags = dxbc_controls(c->inst, 13);
    if (flags & GLOBAL_REFACTORING) c->shader->flags &= ~SHADER_NO_REFACTORING;
    if (flags & GLOBAL_SKIP_OPTIMISATION) c->shader->flags |= SHADER_NO_OPTIMISATION;
    if (flags & GLOBAL_ALL_RESOURCES_BOUND) c->shader->flags |= SHADER_ALL_RESOURCES_BOUND;
    if (flags & GLOBAL_EARLY_DEPTH) c->entry->early_depth = c->program->stage == STAGE_PIXEL;
}

static uint32_t declared_row(const Converter *c) {
    const DxbcOperand *operand = c->inst->operands;
    if (!operand->index_count) dxbc_fail(c, "declares the wrong kind of register");
    return in_range(c, operand->index[operand->index_count - 1], 0, SIG_MAX_ROWS - 1);
}

static void declare_index_range(Converter *c) {
    SigKind kind = SIG_INPUT;
    switch (c->inst->operands->file) {
    case REG_OUTPUT: kind = c->output_kind; break;
    case REG_OUTPUT_CONTROL_POINT: kind = SIG_OUTPUT; break;
    case REG_PATCH_CONSTANT: kind = SIG_PATCH; break;
    default: break;
    }
    uint32_t row = declared_row(c);
    c->files[kind].indexed_rows |= (uint32_t)low_bits(in_range(c, word(c, 0), 0, SIG_MAX_ROWS - row)) << row;
}

static void declare_pixel_input(Converter *c) {
    if (c->inst->operands->file != REG_INPUT) return;
    uint32_t mode = in_range(c, dxbc_controls(c->inst, 4), 0, INTERP_COUNT - 1);
    uint8_t *row_mode = &c->files[SIG_INPUT].interpolation[declared_row(c)];
    if (mode && *row_mode && mode != *row_mode) dxbc_fail(c, "gives one register a second interpolation mode");
    if (mode) *row_mode = (uint8_t)mode;
    if (c->inst->opcode != DXBC_DCL_INPUT_PS) c->reads_sample_index |= (word(c, 0) & 0xFFFF) == SYSTEM_SAMPLE_INDEX;
}

static void declare_depth(Converter *c, Semantic semantic) {
    c->depth_semantic = (uint8_t)semantic;
    c->files[SIG_OUTPUT].declared[ROW_DEPTH] = 1;
}

static void declare_output(Converter *c) {
    StageFile *file = &c->files[c->output_kind];
    switch (c->inst->operands->file) {
    case REG_OUTPUT: file->declared[declared_row(c)] |= c->inst->operands->mask; break;
    case REG_DEPTH: declare_depth(c, SEM_DEPTH); break;
    case REG_DEPTH_GREATER_EQUAL: declare_depth(c, SEM_DEPTH_GREATER_EQUAL); break;
    case REG_DEPTH_LESS_EQUAL: declare_depth(c, SEM_DEPTH_LESS_EQUAL); break;
    case REG_OUTPUT_COVERAGE: file->declared[ROW_COVERAGE] = 1; break;
    case REG_STENCIL_REF: file->declared[ROW_STENCIL_REF] = 1; break;
    default: dxbc_fail(c, "declares the wrong kind of register");
    }
}

static void declare_thread_group(Converter *c) {
    uint32_t *threads = c->entry->threads;
    for (unsigned axis = 0; axis < 3; axis++) {
        threads[axis] = in_range(c, word(c, axis), 1, axis < 2 ? MAX_THREADS : MAX_THREADS_IN_Z);
        c->entry->function->thread_group[axis] = threads[axis];
    }
    in_range(c, threads[0] * threads[1] * threads[2], 1, MAX_THREADS);
}

unsigned dxbc_stream(const Converter *c) {
    if (!c->inst->operand_count) return 0;
    if (c->inst->operands->file != REG_STREAM) dxbc_fail(c, "needs a stream");
    return in_range(c, c->inst->operands->index[0], 0, SIG_MAX_STREAMS - 1);
}

/* DXBC and DXIL number these alike. */
static void declare_stage_property(Converter *c) {
    GeometryState *geometry = &c->entry->geometry;
    TessellationState *tessellation = &c->entry->tessellation;
    uint32_t value = dxbc_controls(c->inst, 6);
    switch (c->inst->opcode) {
    case DXBC_DCL_THREAD_GROUP: declare_thread_group(c); break;
    case DXBC_DCL_STREAM: geometry->stream_mask |= 1u << dxbc_stream(c); break;
    case DXBC_DCL_INPUT_PRIMITIVE: geometry->input_primitive = in_range(c, value, 1, PRIMITIVE_PATCH_32); break;
    case DXBC_DCL_OUTPUT_TOPOLOGY: geometry->output_topology = in_range(c, value, 1, TOPOLOGY_TRIANGLE_STRIP); break;
    case DXBC_DCL_MAX_OUTPUT_VERTICES: geometry->max_vertices = in_range(c, word(c, 0), 0, 1024); break;
    case DXBC_DCL_GS_INSTANCES: geometry->instances = in_range(c, word(c, 0), 1, 32); break;
    case DXBC_DCL_INPUT_CONTROL_POINTS:
        tessellation->input_control_points = in_range(c, value, 0, MAX_CONTROL_POINTS);
        break;
    case DXBC_DCL_OUTPUT_CONTROL_POINTS:
        tessellation->output_control_points = in_range(c, value, 0, MAX_CONTROL_POINTS);
        break;
    case DXBC_DCL_DOMAIN: tessellation->domain = in_range(c, value, 1, DOMAIN_QUAD); break;
    case DXBC_DCL_PARTITIONING: tessellation->partitioning = in_range(c, value, 1, PARTITION_FRACTIONAL_EVEN); break;
    case DXBC_DCL_OUTPUT_PRIMITIVE:
        tessellation->output_primitive = in_range(c, value, 1, TESSELLATE_TRIANGLE_CCW);
        break;
    case DXBC_DCL_MAX_TESS_FACTOR: tessellation->max_factor = f32_from_bits(word(c, 0)); break;
    default: break;
    }
}

static void declare(Converter *c) {
    const ResourceShape raw = {.kind = RESOURCE_RAW_BUFFER};
    switch (c->inst->opcode) {
    case DXBC_DCL_CONSTANT_BUFFER: declare_constant_buffer(c); break;
    case DXBC_DCL_SAMPLER: declare_sampler(c); break;
    case DXBC_DCL_RESOURCE: declare_view(c, CLASS_SRV, typed_shape(c), 1); break;
    case DXBC_DCL_RESOURCE_RAW: declare_view(c, CLASS_SRV, raw, 0); break;
    case DXBC_DCL_RESOURCE_STRUCTURED: declare_view(c, CLASS_SRV, structured_shape(c), 1); break;
    case DXBC_DCL_UAV_TYPED: declare_view(c, CLASS_UAV, typed_shape(c), 1); break;
    case DXBC_DCL_UAV_RAW: declare_view(c, CLASS_UAV, raw, 0); break;
    case DXBC_DCL_UAV_STRUCTURED: declare_view(c, CLASS_UAV, structured_shape(c), 1); break;
    case DXBC_DCL_INDEXABLE_TEMP: declare_indexable_temp(c); break;
    case DXBC_DCL_SHARED_RAW:
    case DXBC_DCL_SHARED_STRUCTURED: declare_shared_memory(c); break;
    case DXBC_DCL_GLOBAL_FLAGS: declare_global_flags(c); break;
    case DXBC_DCL_INDEX_RANGE: declare_index_range(c); break;
    case DXBC_DCL_INPUT: c->reads_primitive_id |= c->inst->operands->file == REG_PRIMITIVE_ID; break;
    case DXBC_DCL_INPUT_PS:
    case DXBC_DCL_INPUT_PS_SGV:
    case DXBC_DCL_INPUT_PS_SIV: declare_pixel_input(c); break;
    case DXBC_DCL_OUTPUT:
    case DXBC_DCL_OUTPUT_SGV:
    case DXBC_DCL_OUTPUT_SIV: declare_output(c); break;
    case DXBC_CUSTOM_DATA:
        if (dxbc_is_immediate_buffer(c->inst)) declare_immediate_buffer(c);
        break;
    default: declare_stage_property(c);
    }
}

static _Noreturn void refuse_class_linkage(Converter *c) {
    diag_error(c->job, c->inst->span, "class linkage ('%s') has no DXIL form", c->inst->info->name);
    diag_help(c->job, "compile a variant of the shader for each class, without HLSL interfaces");
    job_abandon(c->job, JOB_UNSUPPORTED);
}

SigKind dxbc_output_kind(const DxbcInst *inst, SigKind before) {
    if (inst->opcode == DXBC_HS_CONTROL_POINT_PHASE) return SIG_OUTPUT;
    return inst->opcode == DXBC_HS_FORK_PHASE || inst->opcode == DXBC_HS_JOIN_PHASE ? SIG_PATCH : before;
}

static void require(const Converter *c, bool is_declared, DxbcOpcode opcode) {
    if (!is_declared) job_fail(c->job, JOB_BAD_INPUT, NO_SPAN, "the shader lacks '%s'", dxbc_opcodes[opcode].name);
}

static void check_stage_properties(const Converter *c) {
    const Entry *entry = c->entry;
    Stage stage = c->program->stage;
    if (stage == STAGE_COMPUTE) require(c, entry->threads[0], DXBC_DCL_THREAD_GROUP);
    if (stage == STAGE_GEOMETRY) require(c, entry->geometry.input_primitive, DXBC_DCL_INPUT_PRIMITIVE);
    if (stage == STAGE_HULL || stage == STAGE_DOMAIN) require(c, entry->tessellation.domain, DXBC_DCL_DOMAIN);
    if (stage == STAGE_HULL) {
        require(c, entry->tessellation.partitioning, DXBC_DCL_PARTITIONING);
        require(c, entry->tessellation.output_primitive, DXBC_DCL_OUTPUT_PRIMITIVE);
    }
}

void dxbc_declare(Converter *c) {
    c->shader->flags |= SHADER_NO_REFACTORING;
    if (c->program->features & FEATURE_LEVEL_9_COMPARISON) c->shader->flags |= SHADER_LEVEL_9_COMPARISON;
    c->entry->geometry.instances = 1;
    c->entry->geometry.output_topology = TOPOLOGY_POINT_LIST; /* a shader that emits nothing need not say */
    c->entry->tessellation.max_factor = 64;
    c->output_kind = SIG_OUTPUT;
    VEC_EACH (const DxbcInst, inst, &c->program->code) {
        c->inst = inst;
        c->output_kind = dxbc_output_kind(inst, c->output_kind);
        if (inst->info->action == DO_CLASS_LINKAGE) refuse_class_linkage(c);
        if (inst->info->action == DO_DECLARATION) declare(c);
    }
    if (!c->entry->geometry.stream_mask) c->entry->geometry.stream_mask = 1;
    check_stage_properties(c);
}

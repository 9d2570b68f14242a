/* A small valid shader of any stage, and short ways to spoil it. Nothing here folds, derives or repairs. */
#ifndef DXILC_TESTS_RULES_FIXTURE_H
#define DXILC_TESTS_RULES_FIXTURE_H

#include "dxilc/options.h"
#include "shader/finish.h"

static Job job;
static Module *m;
static Shader *shader;
static Entry *entry;
static Function *function; /* being filled */
static BlockId block;
static Value last;       /* the instruction that was added last */
static Value word, real; /* an i32 and a float that are not constants */

#define LIST(T, ...) (const T[]){__VA_ARGS__}, (uint32_t)(sizeof((const T[]){__VA_ARGS__}) / sizeof(T))

static Value i32(uint32_t n) { return ir_i32(m, n); }
static Value i8(uint32_t n) { return ir_i8(m, n); }
static Value undef(TypeId type) { return ir_undef(m, type); }
static TypeId array(TypeId element, uint32_t count) { return type_array(&m->types, element, count); }
static TypeId pointer(TypeId element) { return type_pointer(&m->types, element, SPACE_PRIVATE); }
static TypeId record(const char *name, TypeId member) {
    return type_named_struct(&m->types, str_from(name), &member, 1);
}
static TypeId payload(uint32_t words) { return pointer(record("Payload", array(TY_I32, words))); }

/* Instructions. */

static Inst *append(Value value) {
    ir_append(m, block, last = value);
    return ir_inst(m, value);
}

static Value emit_list(Op op, TypeId type, const Value *operands, uint32_t count) {
    Value *copy = COPY_ARRAY(m->arena, Value, operands, count);
    append(ir_add_value(m, (Inst){.op = op, .type = type, .count = count, .arg = copy}, NO_SPAN));
    return last;
}

#define EMIT(op, type, ...) emit_list(OP_##op, type, LIST(Value, __VA_ARGS__))

static Value end_with(Op op) { return emit_list(op, TY_VOID, NULL, 0); }
static Value variable(TypeId type) { return EMIT(ALLOCA, pointer(type), i32(1)); }

static Value extract(Value aggregate, uint32_t index) {
    EMIT(EXTRACTVALUE, type_member(&m->types, ir_type_of(m, aggregate), index), aggregate);
    ir_inst(m, last)->aux = index;
    return last;
}

static void atomic_add(Value address) {
    EMIT(ATOMICRMW, TY_I32, address, word);
    ir_inst(m, last)->aux = ATOMIC_ORDER(ORDER_SEQ_CST, SCOPE_CROSS_THREAD, 0);
}

static Value *operands_of(Value value) { return ir_inst(m, value)->arg; }

/* A call whose operands are all zero. Gives the operands, counted from 1. */
static Value *dx(DxOp op, TypeId overload) {
    Value operands[DX_MAX_OPERANDS];
    for (uint32_t i = 0; i < dx_operand_count(op); i++)
        operands[i] = ir_zero(m, dx_letter_type(m, dx_signature(op)[i + 1], overload));
    return append(new_dx_call(m, op, overload, operands, NO_SPAN))->arg;
}

static Function *callee(void) { return ir_inst(m, ir_inst(m, last)->aux)->function; }

/* Blocks and functions. */

/* Blocks are named by their place in the function, and are added when they are first named. */
static BlockId block_at(uint32_t index) {
    while (function->blocks.count <= index) ir_place_block(m, function, ir_add_block(m));
    return function->blocks.items[index];
}

static void enter(uint32_t index) { block = block_at(index); }

static void jump(uint32_t target) {
    EMIT(BR, TY_VOID, block_at(target));
    ir_inst(m, last)->count = 0;
}

static void branch(uint32_t first, uint32_t second) {
    block_at(MAX(first, second));
    EMIT(BR, TY_VOID, ir_bool(m, true), block_at(first), block_at(second));
    ir_inst(m, last)->count = 1;
}

static void begin(Function *defined) {
    ir_add_parameters(m, function = defined);
    enter(0);
}

/* `parameter` may be TY_NONE. */
static Function *declare(const char *name, TypeId result, TypeId parameter) {
    return ir_add_function(m, str_from(name), type_function(&m->types, result, &parameter, parameter != TY_NONE, 0));
}

static void call(const Function *called) {
    const IrType *type = ir_type(m, called->type);
    Value argument = type->count ? undef(type->members[0]) : 0;
    emit_list(OP_CALL, type->element, &argument, argument != 0);
    ir_inst(m, last)->aux = called->symbol.value;
}

/* Calls a new function, and goes on inside it. */
static void descend(TypeId parameter) {
    Function *helper = declare("helper", TY_VOID, parameter);
    call(helper);
    begin(helper);
}

static Global *global(TypeId type, AddressSpace space) {
    Global *added = ir_add_global(m, STR("memory"), type, space);
    added->symbol.linkage = LINKAGE_INTERNAL;
    added->initialiser = undef(type);
    return added;
}

static Global *loaded_global(TypeId type, AddressSpace space) {
    Global *added = global(type, space);
    EMIT(LOAD, type, added->symbol.value);
    return added;
}

/* Resources. */

static ResourceShape shape_of(ResourceClass resource_class, ResourceKind kind) {
    ResourceShape shape = {.resource_class = resource_class, .kind = kind};
    if (resource_is_typed(kind)) shape = (ResourceShape){resource_class, kind, COMP_F32, .component_count = 4};
    shape.size = kind == RESOURCE_CBUFFER || kind == RESOURCE_STRUCTURED_BUFFER ? 16 : 0;
    return shape;
}

#define SRV(kind) shape_of(CLASS_SRV, RESOURCE_##kind)
#define UAV(kind) shape_of(CLASS_UAV, RESOURCE_##kind)
#define CBV shape_of(CLASS_CBV, RESOURCE_CBUFFER)
#define SAMPLER shape_of(CLASS_SAMPLER, RESOURCE_SAMPLER)

static void set_type(Resource *declared, TypeId type) {
    declared->type = declared->declared_type = type;
    declared->symbol = undef(pointer(type));
}

static Resource *resource(ResourceShape shape) {
    uint32_t next = shader->resources[shape.resource_class].count;
    Resource *added = shader_add_resource(shader, &(Resource){.shape = shape, .first_register = next});
    set_type(added, shape_to_type(m, &shape));
    return added;
}

/* In a library. */
static Value resource_global(Resource *declared) {
    return declared->symbol = ir_add_global(m, STR("resource"), declared->type, SPACE_PRIVATE)->symbol.value;
}

/* From the heap where the model has one, and else from a new declaration. */
static Value handle(ResourceShape shape) {
    if (shader->model >= 0x66) {
        dx(DX_CreateHandleFromHeap, TY_VOID);
        append(new_dx_call(m, DX_AnnotateHandle, TY_VOID, (Value[]){last, shape_to_constant(m, &shape)}, NO_SPAN));
        return last;
    }
    const Resource *declared = resource(shape);
    Value *operands = dx(DX_CreateHandle, TY_VOID);
    operands[1] = i8(shape.resource_class);
    operands[2] = operands[3] = i32(declared->id);
    return last;
}

/* A call on the resource, with operands that suit a 2D texture or a raw buffer. */
static Value *on(DxOp op, TypeId overload, ResourceShape shape) {
    const char *signature = dx_signature(op);
    ResourceShape filter = SAMPLER;
    filter.variant = strstr(dx_name(op), "Cmp") ? SAMPLER_COMPARISON : SAMPLER_DEFAULT;
    Value subject = handle(shape), sampler = signature[2] == 'H' ? handle(filter) : 0;
    Value *operands = dx(op, overload);
    operands[1] = subject;
    if (sampler) operands[2] = sampler;
    unsigned unused = 0;
    if (sampler) unused = op == DX_CalculateLOD ? 1 << 5 : 1 << 5 | 1 << 6 | 1 << 9;
    if (op == DX_TextureLoad) unused = 1 << 2 | 15 << 5;
    if (op == DX_GetDimensions) unused = 1 << 2;
    if (op == DX_BufferLoad || op == DX_BufferStore || op == DX_RawBufferLoad || op == DX_RawBufferStore)
        unused = 1 << 3;
    for (uint32_t i = 1; signature[i]; i++) {
        if (unused >> i & 1) operands[i] = undef(ir_type_of(m, operands[i]));
        if (signature[i] == 'b' && op != DX_BufferUpdateCounter) operands[i] = i8(15);
    }
    return operands;
}

/* Signatures. */

/* One row of floats, or none for a row of SIG_UNPLACED. The pointer lasts until the next element is added. */
static SigElement *element(SigKind kind, const char *name, int32_t row, int8_t col, uint8_t cols) {
    Signature *signature = &entry->signatures[kind];
    SigElement added = {.rows = 1, .start_row = row, .start_col = col, .cols = cols, .type = COMP_F32};
    added.name = semantic_split(str_from(name), &added.index);
    added.semantic = sig_semantic_at(added.name, signature->point);
    if (signature->point == POINT_PS_IN) added.interpolation = INTERP_LINEAR;
    VEC_PUSH(m->arena, signature, added);
    return &VEC_LAST(signature);
}

#define INPUT(...) element(SIG_INPUT, __VA_ARGS__)
#define OUTPUT(...) element(SIG_OUTPUT, __VA_ARGS__)
#define PATCH(...) element(SIG_PATCH, __VA_ARGS__)

static SigElement *flat_integer(SigElement *added) {
    added->type = COMP_U32;
    added->interpolation = INTERP_CONSTANT;
    return added;
}

/* The shader to start from. */

static void add_patch_function(void) {
    begin(shader_add_patch_function(shader, entry));
    PATCH("SV_TessFactor", 0, 3, 1)->rows = 3;
    PATCH("SV_InsideTessFactor", 3, 0, 1);
    dx(DX_StorePatchConstant, TY_F32);
    dx(DX_StorePatchConstant, TY_F32)[1] = i32(1);
}

static void set_stage_state(Stage stage) {
    if (stage_bit(stage) & GROUP_STAGES || stage == STAGE_NODE) memcpy(entry->threads, (uint32_t[]){4, 1, 1}, 12);
    if (stage == STAGE_NODE) *entry->node = (NodeState){.launch = LAUNCH_BROADCASTING, .id = {STR("node"), 0}};
    if (stage == STAGE_GEOMETRY) entry->geometry = (GeometryState){PRIMITIVE_TRIANGLE, 3, 1, TOPOLOGY_LINE_STRIP, 1};
    if (stage == STAGE_MESH) entry->mesh = (MeshState){3, 1, MESH_TRIANGLE};
    if (stage == STAGE_HULL || stage == STAGE_DOMAIN)
        entry->tessellation = (TessellationState){DOMAIN_TRIANGLE, 3, 3, PARTITION_INTEGER, TESSELLATE_POINT, 64, NULL};
    if (stage == STAGE_HULL) add_patch_function();
}

static void start(Stage stage, uint32_t model) {
    static const dxilc_options options = DXILC_DEFAULT_OPTIONS;
    arena_release(&job.arena);
    job = (Job){0};
    m = ir_new_module(&job);
    shader = shader_new(m, stage_profile(stage) ? stage : STAGE_LIBRARY, &options);
    shader->model = model;
    shader->dxil_version = model - 0x50;
    shader->validator_version = 0x19;
    TypeId parameters[] = {pointer(record("Ray", TY_F32)), pointer(record("Hit", TY_F32))};
    uint32_t count = stage == STAGE_CLOSEST_HIT ? 2 : stage == STAGE_MISS || stage == STAGE_CALLABLE;
    entry = shader_add_entry_with_parameters(shader, stage, STR("main"), NO_SPAN, parameters, count);
    set_stage_state(stage);
    begin(entry->function);
    word = EMIT(ADD, TY_I32, i32(1), i32(2));
    real = EMIT(SITOFP, TY_F32, word);
}

/* Each block that has no end returns. */
static void close_blocks(void) {
    VEC_EACH (Function *, each, &m->functions)
        VEC_EACH (const BlockId, id, &(*each)->blocks) {
            block = *id;
            if (!op_has(ir_terminator(m, block)->op, OP_ENDS_BLOCK)) end_with(OP_RET);
        }
}

#endif

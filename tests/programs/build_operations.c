/* Builds a shader for each overload of each operation through the public builder, into OPCODE-NAME-TYPE.dxil. The
 * operation table only tells what to build. Validation is left to the test, which compares two validators. */
#include "finish_to_file.h"
#include "ir/dx_ops.h"

#include <stdio.h>

#define LITERAL dxilc_literal

/* A letter for each operand:
 *   * a value that is not constant   _ undefined   0-9, f a literal    Q a ray query    X a hit object    P a payload
 *   T texture    M multisampled    U writable texture    W writable multisampled    F feedback    S, C samplers
 *   B constant buffer    Y typed buffer    R raw buffer    K buffer with a counter    A acceleration structure
 *   L a load's status    N, O, E a node's output, output array and empty output    I, J its input and output records */
static const char *const recipes[DX_OP_COUNT] = {
    [DX_TempRegLoad] = "0",
    [DX_TempRegStore] = "0*",
    [DX_MinPrecXRegLoad] = "p00",
    [DX_MinPrecXRegStore] = "p00*",
    [DX_LoadInput] = "000_",
    [DX_StoreOutput] = "000*",
    [DX_CreateHandle] = "R",
    [DX_CBufferLoad] = "B08",
    [DX_CBufferLoadLegacy] = "B*",
    [DX_Sample] = "TS**__00__",
    [DX_SampleBias] = "TS**__00_*_",
    [DX_SampleLevel] = "TS**__00_*",
    [DX_SampleGrad] = "TS**__00_**_**__",
    [DX_SampleCmp] = "TC**__00_*_",
    [DX_SampleCmpLevelZero] = "TC**__00_*",
    [DX_TextureLoad] = "T0**_00_",
    [DX_TextureStore] = "U**_****f",
    [DX_BufferLoad] = "Y*_",
    [DX_BufferStore] = "Y*_****f",
    [DX_BufferUpdateCounter] = "K1",
    [DX_CheckAccessFullyMapped] = "L",
    [DX_GetDimensions] = "T0",
    [DX_TextureGather] = "TS**__000",
    [DX_TextureGatherCmp] = "TC**__000*",
    [DX_Texture2DMSGetSamplePosition] = "M*",
    [DX_AtomicBinOp] = "R0*__*",
    [DX_AtomicCompareExchange] = "R*__**",
    [DX_Barrier] = "9",
    [DX_CalculateLOD] = "TS**_1",
    [DX_EvalSnapped] = "000**",
    [DX_EvalSampleIndex] = "000*",
    [DX_EvalCentroid] = "000",
    [DX_ThreadId] = "0",
    [DX_GroupId] = "1",
    [DX_ThreadIdInGroup] = "0",
    [DX_LoadOutputControlPoint] = "0001",
    [DX_LoadPatchConstant] = "200",
    [DX_StorePatchConstant] = "200*",
    [DX_QuadReadLaneAt] = "*1",
    [DX_AttributeAtVertex] = "1001",
    [DX_RawBufferLoad] = "R*_18",
    [DX_RawBufferStore] = "R*_*___18",
    [DX_ObjectToWorld] = "12",
    [DX_WorldToObject] = "12",
    [DX_TraceRay] = "A*************P",
    [DX_CreateHandleForLib] = "R",
    [DX_SetMeshOutputCounts] = "31",
    [DX_EmitIndices] = "0012",
    [DX_StoreVertexOutput] = "000**",
    [DX_StorePrimitiveOutput] = "000**",
    [DX_WriteSamplerFeedback] = "FTS**___",
    [DX_WriteSamplerFeedbackBias] = "FTS**__*_",
    [DX_WriteSamplerFeedbackLevel] = "FTS**__*",
    [DX_WriteSamplerFeedbackGrad] = "FTS**__**_**__",
    [DX_AllocateRayQuery] = "0",
    [DX_RayQuery_TraceRayInline] = "QA**********",
    [DX_AnnotateHandle] = "R",
    [DX_CreateHandleFromBinding] = "R",
    [DX_CreateHandleFromHeap] = "H",
    [DX_TextureGatherRaw] = "TS**__00",
    [DX_SampleCmpLevel] = "TC**__00_**",
    [DX_TextureStoreSample] = "W**_****f*",
    [DX_AllocateNodeOutputRecords] = "N11",
    [DX_GetNodeRecordPtr] = "I0",
    [DX_IncrementOutputCount] = "E11",
    [DX_OutputComplete] = "J",
    [DX_GetInputRecordCount] = "I",
    [DX_FinishedCrossGroupSharing] = "I",
    [DX_BarrierByMemoryType] = "23",
    [DX_BarrierByMemoryHandle] = "R4",
    [DX_BarrierByNodeRecordHandle] = "I3",
    [DX_CreateNodeOutputHandle] = "0",
    [DX_IndexNodeHandle] = "O*",
    [DX_AnnotateNodeHandle] = "N",
    [DX_CreateNodeInputRecordHandle] = "0",
    [DX_AnnotateNodeRecordHandle] = "I",
    [DX_NodeOutputIsValid] = "N",
    [DX_SampleCmpGrad] = "TC**__00_***_**__",
    [DX_SampleCmpBias] = "TC**__00_**_",
    [DX_AllocateRayQuery2] = "01",
    [DX_HitObject_TraceRay] = "A*************P",
    [DX_HitObject_FromRayQuery] = "Q",
    [DX_HitObject_FromRayQueryWithAttrs] = "Q*P",
    [DX_HitObject_WorldRayOrigin] = "X1",
    [DX_HitObject_WorldRayDirection] = "X1",
    [DX_HitObject_ObjectRayOrigin] = "X1",
    [DX_HitObject_ObjectRayDirection] = "X1",
    [DX_HitObject_ObjectToWorld3x4] = "X12",
    [DX_HitObject_WorldToObject3x4] = "X12",
    [DX_RawBufferVectorLoad] = "R*_8",
    [DX_RawBufferVectorStore] = "R*_*8",
};

typedef struct {
    dxilc_builder *b;
    DxOp op;
    TypeId scalar; /* of the overload, or TY_F32 */
    bool vector;
    uint32_t stage;
    dxilc_type payload;
    dxilc_resource data;
    uint32_t next_register, next_offset;
} Case;

static dxilc_type public_type(TypeId scalar) { return DXILC_BOOL + (scalar - TY_I1); }

static dxilc_type overload_type(const Case *c, TypeId scalar) {
    return c->vector ? dxilc_vector_type(c->b, public_type(scalar), 3) : public_type(scalar);
}

static uint32_t component_type(const Case *c) {
    static const uint8_t types[TY_FIXED_COUNT] = {
        [TY_I16] = DXILC_COMPONENT_U16, [TY_I32] = DXILC_COMPONENT_U32, [TY_I64] = DXILC_COMPONENT_U32,
        [TY_F16] = DXILC_COMPONENT_F16, [TY_F32] = DXILC_COMPONENT_F32,
    };
    return types[c->scalar] ? types[c->scalar] : DXILC_COMPONENT_F32;
}

static dxilc_value data_handle(const Case *c) { return dxilc_handle(c->b, c->data, LITERAL(0), 0); }

static dxilc_value load_data(Case *c) {
    dxilc_value data = data_handle(c), offset = LITERAL(4 * c->next_offset++);
    return DXILC_OP(c->b, BufferLoad, DXILC_I32, data, offset, DXILC_UNDEF);
}

static dxilc_value unknown(Case *c, TypeId scalar) {
    dxilc_value word = dxilc_extract(c->b, load_data(c), 0);
    if (scalar == TY_I1) return dxilc_compare(c->b, DXILC_NE, word, LITERAL(0));
    dxilc_conversion how = scalar == TY_I16 ? DXILC_TRUNC : scalar == TY_I64 ? DXILC_ZEXT : DXILC_UITOFP;
    return scalar == TY_I32 ? word : dxilc_convert(c->b, how, word, public_type(scalar));
}

static dxilc_value unknown_overload(Case *c) {
    dxilc_value lane = unknown(c, c->scalar);
    if (!c->vector) return lane;
    dxilc_type type = overload_type(c, c->scalar);
    return dxilc_insert(c->b, type_is_float(c->scalar) ? dxilc_float(c->b, type, 2) : dxilc_int(c->b, type, 1), 1,
                        lane);
}

static dxilc_value resource_operand(Case *c, char letter) {
    static const struct {
        char letter;
        uint32_t resource_class, kind, flags;
    } resources[] = {
        {'T', DXILC_CLASS_SRV, DXILC_RESOURCE_TEXTURE_2D, 0},
        {'M', DXILC_CLASS_SRV, DXILC_RESOURCE_TEXTURE_2D_MS, 0},
        {'A', DXILC_CLASS_SRV, DXILC_RESOURCE_ACCELERATION_STRUCTURE, 0},
        {'U', DXILC_CLASS_UAV, DXILC_RESOURCE_TEXTURE_2D, 0},
        {'W', DXILC_CLASS_UAV, DXILC_RESOURCE_TEXTURE_2D_MS, 0},
        {'F', DXILC_CLASS_UAV, DXILC_RESOURCE_FEEDBACK_2D, DXILC_IS_REGION_FEEDBACK},
        {'Y', DXILC_CLASS_UAV, DXILC_RESOURCE_TYPED_BUFFER, 0},
        {'K', DXILC_CLASS_UAV, DXILC_RESOURCE_STRUCTURED_BUFFER, DXILC_IS_COUNTED},
        {'B', DXILC_CLASS_CBV, DXILC_RESOURCE_CBUFFER, 0},
        {'S', DXILC_CLASS_SAMPLER, DXILC_RESOURCE_SAMPLER, 0},
        {'C', DXILC_CLASS_SAMPLER, DXILC_RESOURCE_SAMPLER, DXILC_IS_COMPARISON},
        {'R', DXILC_CLASS_UAV, DXILC_RESOURCE_RAW_BUFFER, DXILC_IS_COHERENT},
    };
    size_t row = 0;
    while (row + 1 < COUNT(resources) && resources[row].letter != letter) row++;
    dxilc_resource_desc desc = {
        .resource_class = resources[row].resource_class,
        .kind = resources[row].kind,
        .first.index = c->next_register += 4,
        .count = 4,
        .component_type = component_type(c),
        .component_count = c->op == DX_TextureGatherRaw,
        .size = 64,
        .flags = resources[row].flags,
    };
    dxilc_value index = unknown(c, TY_I32);
    if (letter == 'H') return dxilc_heap_handle(c->b, &desc, index, 1);
    return dxilc_handle(c->b, dxilc_add_resource(c->b, &desc), index, 1);
}

static dxilc_value new_payload(Case *c) {
    dxilc_value pointer = dxilc_local(c->b, c->payload), member = dxilc_member(c->b, pointer, LITERAL(0));
    dxilc_store(c->b, member, unknown(c, TY_F32));
    return pointer;
}

static dxilc_value operand(Case *c, char letter, char type_letter) {
    static const char type_letters[] = "  1bwilhfd";
    dxilc_builder *b = c->b;
    switch (letter) {
    case '*':
        return type_letter == 'o' ? unknown_overload(c)
                                  : unknown(c, (TypeId)(strchr(type_letters, type_letter) - type_letters));
    case '_': return DXILC_UNDEF;
    case 'f': return LITERAL(15);
    case 'p': return dxilc_local(b, DXILC_F32);
    case 'P': return new_payload(c);
    case 'L': return dxilc_extract(b, load_data(c), 4);
    case 'Q': return DXILC_OP(b, AllocateRayQuery, DXILC_AUTO, LITERAL(0));
    case 'X': return dxilc_op(b, DXILC_OP_HitObject_MakeNop, DXILC_AUTO, NULL, 0);
    case 'I': return DXILC_OP(b, CreateNodeInputRecordHandle, DXILC_AUTO, LITERAL(0));
    case 'J': return DXILC_OP(b, AllocateNodeOutputRecords, DXILC_AUTO, operand(c, 'N', 0), LITERAL(1), LITERAL(0));
    case 'N':
    case 'O':
    case 'E':
        return DXILC_OP(b, CreateNodeOutputHandle, DXILC_AUTO, LITERAL(letter == 'N' ? 0 : letter == 'O' ? 1 : 2));
    default: return letter <= '9' ? LITERAL(letter - '0') : resource_operand(c, letter);
    }
}

static char letter_of_operand(DxOp op, uint32_t i) {
    char type_letter = dx_signature(op)[i + 1];
    if (recipes[op]) return recipes[op][i];
    if (!strncmp(dx_name(op), "RayQuery_", 9) && (!i || type_letter != 'f')) return i ? '1' : 'Q';
    if (type_letter == 'o' && dx_ops[op].overloads & T_USER) return 'P';
    return type_letter == 'b' ? '0' : type_letter == 'X' ? 'X' : '*';
}

static void keep_number(Case *c, dxilc_value x, TypeId scalar) {
    dxilc_conversion how = type_is_float(scalar) ? DXILC_FPTOUI : scalar == TY_I64 ? DXILC_TRUNC : DXILC_ZEXT;
    if (scalar != TY_I32) x = dxilc_convert(c->b, how, x, DXILC_I32);
    dxilc_value data = data_handle(c), none = DXILC_UNDEF;
    DXILC_OP(c->b, BufferStore, DXILC_AUTO, data, LITERAL(0), none, x, none, none, none, LITERAL(1));
}

/* Stores something that depends on a result, so that the optimiser leaves the operation in. */
static void keep(Case *c, dxilc_value x, char type_letter) {
    dxilc_builder *b = c->b;
    if (strchr("RCV24KLDS", type_letter)) x = dxilc_extract(b, x, 0);
    if (c->vector && strchr("Ro?#", type_letter)) x = dxilc_extract(b, x, 1);
    if (type_letter == 'o' && dx_ops[c->op].overloads & T_USER) type_letter = 'P';
    switch (type_letter) {
    case 'v': break;
    case 'H': keep(c, DXILC_OP(b, GetDimensions, DXILC_AUTO, x, DXILC_UNDEF), 'D'); break;
    case 'X': keep(c, DXILC_OP(b, HitObject_IsHit, DXILC_AUTO, x), '1'); break;
    case 'N': keep(c, DXILC_OP(b, NodeOutputIsValid, DXILC_AUTO, x), '1'); break;
    case 'M':
        keep(c, DXILC_OP(b, GetNodeRecordPtr, DXILC_AUTO, x, LITERAL(0)), 'P');
        if (c->op == DX_AllocateNodeOutputRecords) DXILC_OP(b, OutputComplete, DXILC_AUTO, x);
        break;
    case 'P': keep_number(c, dxilc_load(b, dxilc_member(b, x, LITERAL(0))), TY_F32); break;
    case '1':
    case '?': keep_number(c, x, TY_I1); break;
    case 'w': keep_number(c, x, TY_I16); break;
    case 'l': keep_number(c, x, TY_I64); break;
    case 'h':
    case 'f':
    case 'd':
    case 'S': keep_number(c, x, TY_F32); break;
    default: keep_number(c, x, strchr("RCVoe", type_letter) ? c->scalar : TY_I32);
    }
}

/* The builder emits these by itself, for the handle that their recipe names. */
static bool is_implied(DxOp op) {
    return dx_signature(op)[0] == 'H' || op == DX_AnnotateNodeHandle || op == DX_AnnotateNodeRecordHandle;
}

static void emit_operation(Case *c) {
    const char *signature = dx_signature(c->op);
    if (is_implied(c->op)) {
        keep(c, operand(c, recipes[c->op][0], 0), signature[0]);
        return;
    }
    dxilc_value operands[DX_MAX_OPERANDS];
    uint32_t count = dx_operand_count(c->op);
    for (uint32_t i = 0; i < count; i++) operands[i] = operand(c, letter_of_operand(c->op, i), signature[i + 1]);
    bool numeric = dx_ops[c->op].overloads && !(dx_ops[c->op].overloads & T_USER);
    dxilc_type overload = numeric ? overload_type(c, c->scalar) : DXILC_AUTO;
    keep(c, dxilc_op(c->b, (dxilc_opcode)c->op, overload, operands, count), signature[0]);
}

static uint32_t stage_for(DxOp op) {
    if (op == DX_LoadInput || op == DX_StoreOutput) return STAGE_VERTEX;
    if (op == DX_LoadPatchConstant) return STAGE_DOMAIN;
    if (op == DX_CreateHandleForLib) return STAGE_CALLABLE;
    if (op == DX_HitKind) return STAGE_CLOSEST_HIT;
    if (dx_ops[op].stages & STAGE_BIT(STAGE_COMPUTE) && !(dx_ops[op].effects & DX_DERIVATIVE)) return STAGE_COMPUTE;
    return lowest_bit(dx_ops[op].stages & ~STAGE_BIT(STAGE_LIBRARY));
}

static void begin_entry(const Case *c) {
    uint32_t type = component_type(c);
    dxilc_element inputs[] = {{.semantic = "A", .type = type},
                              {.semantic = "B", .type = type, .interpolation = DXILC_INTERPOLATION_CONSTANT}};
    dxilc_element patch[] = {{.semantic = "SV_TessFactor", .type = DXILC_COMPONENT_F32, .rows = 3},
                             {.semantic = "SV_InsideTessFactor", .type = DXILC_COMPONENT_F32},
                             {.semantic = "C", .type = type}};
    dxilc_node_port outputs[] = {{.record = c->payload, .max_records = 4, .node = "one"},
                                 {.record = c->payload, .max_records = 4, .node = "many", .array_size = 3},
                                 {.max_records = 8, .node = "empty"}};
    dxilc_node_desc node = {.launch = DXILC_LAUNCH_BROADCASTING, .grid = {2}, .outputs = outputs, .output_count = 3};
    node.input = (dxilc_node_port){.record = c->payload, .flags = DXILC_PORT_WRITABLE | DXILC_PORT_TRACKS_SHARING};
    if (c->op == DX_GetInputRecordCount) {
        node = (dxilc_node_desc){.launch = DXILC_LAUNCH_COALESCING, .input = {.record = c->payload, .max_records = 4}};
    }
    dxilc_entry_desc desc = {
        .stage = c->stage + 1,
        .threads = {4},
        .input_primitive = DXILC_PRIMITIVE_TRIANGLE,
        .output_primitive = DXILC_PRIMITIVE_TRIANGLE,
        .max_vertices = 3,
        .max_primitives = 1,
        .domain = DXILC_DOMAIN_TRIANGLE,
        .input_control_points = 3,
        .output_control_points = 3,
        .partitioning = DXILC_PARTITION_INTEGER,
        .payload = c->payload,
        .attributes = c->payload,
        .node = &node,
    };
    if (c->stage < STAGE_COMPUTE) desc.inputs = (dxilc_signature){inputs, 2};
    if ((c->stage < STAGE_COMPUTE && c->stage != STAGE_PIXEL) || c->stage == STAGE_MESH)
        desc.outputs = (dxilc_signature){inputs, 1};
    if (c->stage == STAGE_HULL || c->stage == STAGE_DOMAIN) desc.patch = (dxilc_signature){patch, 3};
    if (c->stage == STAGE_MESH) desc.patch = (dxilc_signature){&patch[2], 1};
    dxilc_begin_entry(c->b, &desc);
}

static void emit_body(Case *c) {
    dxilc_builder *b = c->b;
    if (c->stage == STAGE_MESH && c->op != DX_SetMeshOutputCounts)
        DXILC_OP(b, SetMeshOutputCounts, DXILC_AUTO, LITERAL(3), LITERAL(1));
    bool in_patch_function = c->stage == STAGE_HULL && c->op != DX_OutputControlPointID;
    if (!in_patch_function) emit_operation(c);
    dxilc_end(b);
    if (c->stage != STAGE_HULL) return;
    dxilc_begin_patch_function(b);
    if (in_patch_function) emit_operation(c);
    dxilc_end(b);
}

static bool build(DxOp op, TypeId scalar, bool vector) {
    static const char *const type_names[TY_FIXED_COUNT] = {"", "", "i1", "", "i16", "i32", "i64", "f16", "f32", "f64"};
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.validation = DXILC_VALIDATE_NONE;
    options.shader_model = op == DX_AnnotateHandle || op == DX_CreateHandleFromBinding ? 0x66 : 0;
    if ((op == DX_RawBufferLoad || op == DX_RawBufferStore) && type_bits(scalar) == 32) options.shader_model = 0x62;
    Case c = {.op = op, .scalar = scalar, .vector = vector, .stage = stage_for(op)};
    bool in_library = c.stage > STAGE_LIBRARY && c.stage != STAGE_MESH && c.stage != STAGE_AMPLIFICATION;
    c.b = dxilc_builder_new(in_library ? DXILC_BUILD_LIBRARY : 0, &options);
    c.payload = dxilc_struct_type(c.b, (dxilc_type[]){DXILC_F32, DXILC_F32}, 2);
    c.data = dxilc_add_resource(
        c.b, &(dxilc_resource_desc){.resource_class = DXILC_CLASS_UAV, .kind = DXILC_RESOURCE_RAW_BUFFER});
    begin_entry(&c);
    emit_body(&c);

    char path[128];
    (void)snprintf(path, sizeof path, "%d-%s-%s%s.dxil", op, dx_name(op), vector ? "v" : "", type_names[scalar]);
    return finish_to_file(c.b, path);
}

int main(void) {
    bool built = true;
    for (DxOp op = 0; op < DX_OP_COUNT; op++) {
        unsigned overloads = dx_ops[op].overloads;
        if (!dx_op_exists(op)) continue;
        if (!(overloads & (T_USER - 1))) built &= build(op, TY_F32, false);
        for (TypeId scalar = TY_I1; scalar <= TY_F64; scalar++) {
            if (!(overloads >> scalar & 1) || scalar == TY_I8) continue;
            if (!(overloads & T_VECTOR_ONLY)) built &= build(op, scalar, false);
            if (overloads & (scalar == TY_I1 ? T_BOOL_VECTOR : T_VECTOR)) built &= build(op, scalar, true);
        }
    }
    return !built;
}

/* Sampling, gathering, loading, storing and measuring textures. */
#include "validate/operations.h"

/* Where the operands of sampling and gathering start, and those of TextureLoad and TextureStore. */
enum { SAMPLE_COORDINATES = 3, SAMPLE_OFFSETS = 7, SAMPLE_EXTRAS = 10 };
enum { LOAD_LEVEL = 2, LOAD_OFFSETS = 6, STORE_VALUES = 5 };

enum { SAMPLES = 1, COMPARES = 2, GATHERS = 4, LOADS = 8, HAS_SIZE = 16 };

typedef struct {
    uint8_t abilities;
    uint8_t coordinates, axes, offsets; /* the axes are the coordinates without the layer */
    uint8_t dimensions;                 /* the members of GetDimensions that have a value, as a mask */
} KindInfo;

static KindInfo info_of(const Call *call) {
    enum { FILTERS = SAMPLES | COMPARES | HAS_SIZE };
    static const KindInfo kinds[RESOURCE_KIND_COUNT] = {
        [RESOURCE_TEXTURE_1D] = {FILTERS | LOADS, 1, 1, 1, 0x9},
        [RESOURCE_TEXTURE_1D_ARRAY] = {FILTERS | LOADS, 2, 1, 1, 0xB},
        [RESOURCE_TEXTURE_2D] = {FILTERS | GATHERS | LOADS, 2, 2, 2, 0xB},
        [RESOURCE_TEXTURE_2D_ARRAY] = {FILTERS | GATHERS | LOADS, 3, 2, 2, 0xF},
        [RESOURCE_TEXTURE_2D_MS] = {HAS_SIZE | LOADS, 2, 2, 2, 0xB},
        [RESOURCE_TEXTURE_2D_MS_ARRAY] = {HAS_SIZE | LOADS, 3, 2, 2, 0xF},
        [RESOURCE_TEXTURE_3D] = {SAMPLES | HAS_SIZE | LOADS, 3, 3, 3, 0xF},
        [RESOURCE_TEXTURE_CUBE] = {FILTERS | GATHERS, 3, 3, 0, 0xB},
        [RESOURCE_TEXTURE_CUBE_ARRAY] = {FILTERS | GATHERS, 4, 3, 0, 0xF},
        [RESOURCE_TYPED_BUFFER] = {HAS_SIZE, 1, 1, 0, 0x1},
        [RESOURCE_RAW_BUFFER] = {HAS_SIZE, 1, 1, 0, 0x1},
        [RESOURCE_STRUCTURED_BUFFER] = {HAS_SIZE, 2, 2, 0, 0x1},
        [RESOURCE_TBUFFER] = {HAS_SIZE, 1, 1, 0, 0x1},
    };
    return kinds[call->resource.kind < RESOURCE_KIND_COUNT ? call->resource.kind : RESOURCE_INVALID];
}

static bool check_ability(Validator *v, const Call *call, unsigned ability, const char *rule) {
    bool is_able = info_of(call).abilities & ability;
    if (!is_able)
        REPORT(v, rule, "%s does not work on the kind %s", dx_name(call->op), resource_kind_name(call->resource.kind));
    return is_able;
}

static void check_coordinates(Validator *v, const Call *call, uint32_t slots, uint32_t needed) {
    for (uint32_t i = 0; i < slots; i++) {
        if (is_undef(v, call->inst, SAMPLE_COORDINATES + i) == (i >= needed)) continue;
        REPORT(v, i < needed ? "Instr.ResourceCoordinateMiss" : "Instr.ResourceCoordinateTooMany",
               "the kind %s takes %u coordinates, so coordinate %u must be %s", resource_kind_name(call->resource.kind),
               needed, i, i < needed ? "defined" : "undef");
    }
}

/* All of them or none are given. Microsoft's validator lets the first be defined on any kind, unless `is_strict`. */
static void check_offset_count(Validator *v, const Call *call, uint32_t first, uint32_t slots, bool is_strict) {
    uint32_t needed = info_of(call).offsets;
    bool has_offsets = !is_undef(v, call->inst, first);
    for (uint32_t i = !is_strict; i < slots; i++) {
        bool is_given = !is_undef(v, call->inst, first + i);
        if (i < needed ? has_offsets && !is_given : is_given)
            REPORT(v, is_given ? "Instr.ResourceOffsetTooMany" : "Instr.ResourceOffsetMiss",
                   "the kind %s takes %u offsets, so offset %u must be %s", resource_kind_name(call->resource.kind),
                   needed, i, is_given ? "undef" : "defined");
    }
}

static void check_offsets(Validator *v, const Call *call, uint32_t first) {
    check_offset_count(v, call, first, 3, false);
    if (v->shader->model >= 0x67 || is_undef(v, call->inst, first)) return;
    for (uint32_t i = 0; i < MAX(info_of(call).offsets, 1u); i++) {
        const Inst *offset = operand(v, call->inst, first + i);
        if (offset->op != OP_UNDEF && (offset->op != OP_CONST || (uint32_t)offset->bits + 8 > 15))
            REPORT(v, "Instr.TextureOffset", "before shader model 6.7, offset %u must be a literal from -8 to 7", i);
    }
}

static bool is_sampler(const ResourceShape *shape, bool compares) {
    return shape->resource_class == CLASS_SAMPLER && (shape->variant == SAMPLER_COMPARISON) == compares;
}

static void check_sampler(Validator *v, const Call *call, bool compares) {
    if (!is_sampler(&call->sampler, compares))
        REPORT(v, compares ? "Instr.SamplerModeForSampleC" : "Instr.SamplerModeForSample", "%s needs a %s sampler",
               dx_name(call->op), compares ? "comparison" : "plain");
}

static bool check_is_srv(Validator *v, const Call *call) {
    bool is_srv = call->resource.resource_class == CLASS_SRV;
    if (!is_srv) REPORT(v, "Instr.ResourceClassForSamplerGather", "%s needs an SRV", dx_name(call->op));
    return is_srv;
}

static void check_sampled_type(Validator *v, const Call *call, bool compares) {
    uint32_t type = call->resource.component_type;
    if (component_is_float(type) && component_bits(type) <= 32) return;
    if (type < COMP_I16 || type > COMP_U32 || compares)
        REPORT(v, "Instr.SampleCompType", "%s cannot filter components of type %s", dx_name(call->op),
               component_name(type));
    else if (v->shader->model < 0x67)
        REPORT(v, "Instr.SampleCompType", "sampling integers needs shader model 6.7");
}

static void check_bias(Validator *v, Value bias) {
    if (ir_is_const(v->m, bias) && (ir_float_value(v->m, bias) < -16 || ir_float_value(v->m, bias) > (float)15.99))
        REPORT(v, "Instr.ImmBiasForSampleB", "a literal bias must be from -16 to 15.99");
}

void check_sample(Validator *v, const Call *call) {
    DxOp op = call->op;
    bool compares = op != DX_Sample && op != DX_SampleBias && op != DX_SampleLevel && op != DX_SampleGrad;
    check_sampler(v, call, compares);
    check_sampled_type(v, call, compares);
    check_is_srv(v, call);
    if (op == DX_SampleBias || op == DX_SampleCmpBias) check_bias(v, call->inst->arg[SAMPLE_EXTRAS + compares]);
    check_ability(v, call, compares ? COMPARES : SAMPLES,
                  compares ? "Instr.ResourceKindForSampleC" : "Instr.ResourceKindForSample");
    if (!(info_of(call).abilities & SAMPLES)) return;
    check_coordinates(v, call, 4, info_of(call).coordinates);
    check_offsets(v, call, SAMPLE_OFFSETS);
}

void check_gather(Validator *v, const Call *call) {
    check_sampler(v, call, call->op == DX_TextureGatherCmp);
    if (!check_is_srv(v, call)) return;
    check_coordinates(v, call, 4, info_of(call).coordinates);
    if (check_ability(v, call, GATHERS, "Instr.ResourceKindForGather"))
        check_offset_count(v, call, SAMPLE_OFFSETS, 2, true);
}

void check_level_query(Validator *v, const Call *call) {
    if (!is_sampler(&call->sampler, false) && !(is_sampler(&call->sampler, true) && v->shader->model >= 0x68))
        REPORT(v, "Instr.SamplerModeForLOD", "CalculateLOD needs a sampler, and before shader model 6.8 a plain one");
    if (!check_is_srv(v, call)) return;
    check_coordinates(v, call, 3, info_of(call).axes);
    check_ability(v, call, SAMPLES, "Instr.ResourceKindForCalcLOD");
}

void check_texture_load(Validator *v, const Call *call) {
    const Inst *inst = call->inst;
    bool is_multisampled = resource_is_multisampled(call->resource.kind), has_level = !is_undef(v, inst, LOAD_LEVEL);
    check_is_readable(v, call);
    if (call->resource.resource_class == CLASS_UAV) {
        if (!is_undef(v, inst, LOAD_OFFSETS) || !is_undef(v, inst, LOAD_OFFSETS + 1) ||
            !is_undef(v, inst, LOAD_OFFSETS + 2))
            REPORT(v, "Instr.OffsetOnUAVLoad", "a load from a UAV takes no offsets");
        if (has_level && !is_multisampled) REPORT(v, "Instr.MipOnUAVLoad", "a load from a UAV takes no level");
    }
    if (is_multisampled && !has_level)
        REPORT(v, "Instr.SampleIndexForLoad2DMS", "a load from a multisampled texture needs a sample index");
    if (check_ability(v, call, LOADS, "Instr.ResourceKindForTextureLoad")) check_offsets(v, call, LOAD_OFFSETS);
}

void check_texture_store(Validator *v, const Call *call) {
    check_is_writable(v, call);
    check_stored_values(v, call, STORE_VALUES, true);
    check_ability(v, call, LOADS, "Instr.ResourceKindForTextureStore");
}

void check_dimensions_query(Validator *v, const Call *call) {
    if (check_ability(v, call, HAS_SIZE, "Instr.ResourceKindForGetDim") && !resource_is_texture(call->resource.kind) &&
        !is_undef(v, call->inst, 2))
        REPORT(v, "Instr.MipLevelForGetDimension", "a buffer has no levels, so the level must be undef");
}

static void check_dimension_exists(Validator *v, const Inst *query, uint32_t member) {
    Call call = {.resource = shape_of_handle(v, query->count > 1 ? query->arg[1] : 0)};
    KindInfo info = info_of(&call);
    if (member > 4)
        REPORT(v, "Instr.DxilStructUserOutOfBound", "GetDimensions has no member %u", member);
    else if (info.abilities & HAS_SIZE && !(info.dimensions >> member & 1))
        REPORT(v, "Instr.UndefResultForGetDimension", "member %u of the dimensions has no value for the kind %s",
               member, resource_kind_name(call.resource.kind));
}

void check_dimension_use(Validator *v, Value dimensions, uint32_t member) {
    unsigned searched = MARK_DIMENSION_0 << MIN(member, 3);
    U32Vec pending = {0};
    for (;; dimensions = VEC_POP(&pending)) {
        const Inst *inst = ir_inst(v->m, dimensions);
        if (dx_is(inst, DX_GetDimensions)) check_dimension_exists(v, inst, member);
        if (inst->op == OP_PHI && !(v->marks[dimensions] & searched)) {
            v->marks[dimensions] |= searched;
            for (uint32_t i = 0; i < inst->count; i++) VEC_PUSH(v->arena, &pending, inst->arg[i]);
        }
        if (!pending.count) return;
    }
}

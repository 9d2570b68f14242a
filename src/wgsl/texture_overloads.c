/* The texture functions. Their many overloads follow from one row each and from the type of the texture. */
#include "wgsl/checker.h"

#define OP(name) (1u << WGSL_OPERAND_##name)
#define CLASS(name) (1u << WGSL_TEXTURE_##name)

enum {
    SAMPLING = OP(SAMPLER) | OP(COORDS),
    WITH_LEVELS = CLASS(SAMPLED) | CLASS(DEPTH),
    WITH_SAMPLES = CLASS(MULTISAMPLED) | CLASS(DEPTH_MULTISAMPLED),
    DEPTHS = CLASS(DEPTH) | CLASS(DEPTH_MULTISAMPLED),
    ALL_CLASSES = WITH_LEVELS | WITH_SAMPLES | CLASS(STORAGE) | CLASS(EXTERNAL),
    ONLY_2D = 1 << WGSL_2D,
    FLAT = ONLY_2D | 1 << WGSL_CUBE,
    NOT_1D = FLAT | 1 << WGSL_3D,
    ANY = NOT_1D | 1 << WGSL_1D,
};

typedef struct {
    uint8_t classes, dimensions;
    uint16_t operands, optional; /* each is left out for textures that have no use for it */
} Row;

#define ROW(function) [WGSL_FN_texture##function - WGSL_FN_textureDimensions]
static const Row rows[] = {
    ROW(Dimensions) = {ALL_CLASSES, ANY, 0, OP(LEVEL)},
    ROW(Gather) = {WITH_LEVELS, FLAT, OP(COMPONENT) | SAMPLING, OP(OFFSET)},
    ROW(GatherCompare) = {CLASS(DEPTH), FLAT, SAMPLING | OP(DEPTH_REF), OP(OFFSET)},
    ROW(Load) = {ALL_CLASSES, ANY & ~(1 << WGSL_CUBE), OP(COORDS) | OP(LEVEL) | OP(SAMPLE_INDEX), 0},
    ROW(NumLayers) = {ALL_CLASSES, ANY, 0, 0},
    ROW(NumLevels) = {WITH_LEVELS, ANY, 0, 0},
    ROW(NumSamples) = {WITH_SAMPLES, ANY, 0, 0},
    ROW(Sample) = {WITH_LEVELS, ANY, SAMPLING, OP(OFFSET)},
    ROW(SampleBias) = {CLASS(SAMPLED), NOT_1D, SAMPLING | OP(BIAS), OP(OFFSET)},
    ROW(SampleCompare) = {CLASS(DEPTH), ANY, SAMPLING | OP(DEPTH_REF), OP(OFFSET)},
    ROW(SampleCompareLevel) = {CLASS(DEPTH), ANY, SAMPLING | OP(DEPTH_REF), OP(OFFSET)},
    ROW(SampleGrad) = {CLASS(SAMPLED), NOT_1D, SAMPLING | OP(DDX) | OP(DDY), OP(OFFSET)},
    ROW(SampleLevel) = {WITH_LEVELS, ANY, SAMPLING | OP(LEVEL), OP(OFFSET)},
    ROW(SampleBaseClampToEdge) = {CLASS(SAMPLED) | CLASS(EXTERNAL), ONLY_2D, SAMPLING, 0},
    ROW(Store) = {CLASS(STORAGE), ANY, OP(COORDS) | OP(VALUE), 0}, /* and the atomic functions */
};

static const Row *row_of(WgslBuiltinFunction function) {
    return &rows[MIN(function, WGSL_FN_textureStore) - WGSL_FN_textureDimensions];
}
static bool is_of(const WgslType *type, uint32_t classes) { return classes >> type->texture.texture_class & 1; }

static bool accepts_shape(WgslBuiltinFunction function, WgslTexture shape) {
    const Row *row = row_of(function);
    if (function == (shape.arrayed ? WGSL_FN_textureSampleBaseClampToEdge : WGSL_FN_textureNumLayers)) return false;
    return row->classes >> shape.texture_class & 1 && row->dimensions >> shape.dimension & 1;
}

/* What the function needs of a texture's template arguments that `type` lacks, or NULL. */
static const char *missing_property(WgslBuiltinFunction function, const WgslType *type) {
    if (function > WGSL_FN_textureStore) {
        WgslFormat format = type->texture.format;
        bool is_extreme = function == WGSL_FN_textureAtomicMin || function == WGSL_FN_textureAtomicMax;
        if (format != WGSL_FORMAT_r32uint && format != WGSL_FORMAT_r32sint &&
            !(format == WGSL_FORMAT_r64uint && is_extreme))
            return "the format r32uint or r32sint, or r64uint for a minimum or maximum";
        return type->access == WGSL_ATOMIC_ACCESS ? NULL : "the access mode 'atomic'";
    }
    if (function == WGSL_FN_textureStore && !(type->access & WGSL_WRITE)) return "write access";
    if (function == WGSL_FN_textureLoad && type->access == WGSL_WRITE) return "read access";
    bool filters = row_of(function)->operands & OP(SAMPLER) && function != WGSL_FN_textureGather;
    return filters && type->scalar != WGSL_F32 ? "texels of f32" : NULL;
}

static uint32_t applicable(const Checker *c, uint32_t operands, const WgslType *type) {
    WgslTexture shape = type->texture;
    if (operands & OP(COORDS) && shape.arrayed) operands |= OP(ARRAY_INDEX);
    if (is_of(type, DEPTHS)) operands &= ~OP(COMPONENT);
    if (!is_of(type, WITH_LEVELS)) operands &= ~OP(LEVEL);
    if (!is_of(type, WITH_SAMPLES)) operands &= ~OP(SAMPLE_INDEX);
    if (shape.dimension == WGSL_CUBE || (shape.dimension == WGSL_1D && !c->is_wgpu)) operands &= ~OP(OFFSET);
    return operands;
}

/* A result whose scalar is abstract-int stands for i32 or u32. */
static const WgslType *operand_type(WgslBuiltinFunction function, const WgslType *texture, WgslTextureOperand operand) {
    uint32_t width = MIN(texture->texture.dimension + 1, 3), operands = row_of(function)->operands;
    WgslScalarKind position = operands & OP(SAMPLER) ? WGSL_F32 : WGSL_ABSTRACT_INT;
    switch (operand) {
    case WGSL_OPERAND_TEXTURE: return texture;
    case WGSL_OPERAND_SAMPLER:
        return wgsl_static_type(operands & OP(DEPTH_REF) ? WGSL_COMPARISON_SAMPLER_ID : WGSL_SAMPLER_ID);
    case WGSL_OPERAND_COORDS:
    case WGSL_OPERAND_DDX:
    case WGSL_OPERAND_DDY: return wgsl_vector(position, width);
    case WGSL_OPERAND_DEPTH_REF:
    case WGSL_OPERAND_BIAS: return wgsl_scalar(WGSL_F32);
    case WGSL_OPERAND_LEVEL: return wgsl_scalar(is_of(texture, DEPTHS) ? WGSL_ABSTRACT_INT : position);
    case WGSL_OPERAND_OFFSET: return wgsl_vector(WGSL_I32, width);
    case WGSL_OPERAND_VALUE: return wgsl_vector(texture->scalar, function == WGSL_FN_textureStore ? 4 : 1);
    default: return wgsl_scalar(WGSL_ABSTRACT_INT);
    }
}

static const WgslType *result_type(WgslBuiltinFunction function, const WgslType *texture) {
    WgslDimension dimension = texture->texture.dimension;
    if (function >= WGSL_FN_textureStore) return WGSL_VOID;
    if (function == WGSL_FN_textureDimensions) return wgsl_vector(WGSL_U32, dimension == WGSL_CUBE ? 2 : dimension + 1);
    if (!row_of(function)->operands) return wgsl_scalar(WGSL_U32);
    bool is_gather = function == WGSL_FN_textureGather || function == WGSL_FN_textureGatherCompare;
    return wgsl_vector(texture->scalar, is_of(texture, DEPTHS) && !is_gather ? 1 : 4);
}

static const char operand_names[WGSL_OPERAND_COUNT][14] = {
    "component",    "t",    "s",   "coords", "array_index", "depth_ref", "level",
    "sample_index", "bias", "ddx", "ddy",    "offset",      "value"};

static const char *operand_type_name(Checker *c, const WgslType *type) {
    if (!(type->flags & WGSL_IS_ABSTRACT)) return TYPE_NAME(type);
    return type->count == 1 ? "i32 or u32" : str_format(c->arena, "vec%u<i32 or u32>", type->count).data;
}

static void show_candidate(Checker *c, WgslBuiltinFunction function, const WgslType *texture) {
    uint32_t required = applicable(c, row_of(function)->operands | OP(TEXTURE), texture);
    Buffer text = {.arena = c->arena};
    for (uint32_t rest = required | applicable(c, row_of(function)->optional, texture); rest; rest &= rest - 1) {
        WgslTextureOperand operand = lowest_bit(rest);
        buffer_format(&text, required >> operand & 1 ? "%s%s: %s" : "%s[%s: %s]", text.count ? ", " : "",
                      operand_names[operand], operand_type_name(c, operand_type(function, texture, operand)));
    }
    diag_note(c->job, NO_SPAN, "the candidate for this texture: %s(%s)", wgsl_function_name(function),
              buffer_to_str(&text).data);
}

static bool refuse_call(Checker *c, const WgslExpr *call) {
    return refuse_at(c, call->span, "no overload fits %s", describe_call(c, call, wgsl_function_name(call->op)));
}

static bool refuse_texture(Checker *c, const WgslExpr *call) {
    refuse_call(c, call);
    Buffer text = {.arena = c->arena};
    for (const WgslWord *word = wgsl_words; word < wgsl_words + wgsl_word_count; word++)
        if (word->kind == WGSL_WORD_TEXTURE && !word->is_wgpu &&
            accepts_shape(call->op, wgsl_texture_of_shape(word->index)))
            buffer_format(&text, text.count ? ", %s" : "%s", word->text);
    diag_note(c->job, NO_SPAN, "the candidates are for %s", buffer_to_str(&text).data);
    return false;
}

static bool pass_operand(Checker *c, const WgslExpr *call, const WgslType *texture, WgslTextureOperand operand,
                         WgslExpr *arg) {
    const WgslType *type = operand_type(call->op, texture, operand);
    if (type->flags & WGSL_IS_ABSTRACT)
        type = wgsl_vector(arg->type->scalar == WGSL_U32 ? WGSL_U32 : WGSL_I32, type->count);
    if (!is_convertible(c, arg->type, type)) {
        refuse_at(c, arg->span, "'%s' must be %s, not %s", operand_names[operand],
                  operand_type_name(c, operand_type(call->op, texture, operand)), TYPE_NAME(arg->type));
        suggest_conversion(c, arg->type, type);
        show_candidate(c, call->op, texture);
        return false;
    }
    if (operand == WGSL_OPERAND_COMPONENT && !require_time(c, arg, WGSL_CONST_TIME, "the component")) return false;
    if (operand == WGSL_OPERAND_OFFSET && !require_time(c, arg, WGSL_CONST_TIME, "the offset")) return false;
    return convert(c, arg, type);
}

static const WgslExpr *find_texture(const WgslExpr *call) {
    for (uint32_t i = 0; i < call->arg_count; i++)
        if (call->args[i]->type->kind == WGSL_TYPE_TEXTURE) return call->args[i];
    return NULL;
}

static bool accepts_texture(const Checker *c, WgslBuiltinFunction function, const WgslType *type) {
    return accepts_shape(function, type->texture) ||
           (c->is_wgpu && function == WGSL_FN_textureSampleGrad && is_of(type, CLASS(DEPTH)));
}

/* wgpu lets a gather name the only component of a depth texture. */
static void drop_depth_component(WgslExpr *call) {
    const WgslExpr *first = call->args[0];
    if (first->kind != WGSL_EXPR_CONSTANT || first->type->kind != WGSL_TYPE_SCALAR) return;
    if (!wgsl_is_integer(first->type->scalar) || wgsl_or_zeros(first->value)->u) return;
    call->args++;
    call->arg_count--;
}

bool resolve_texture_overload(Checker *c, WgslExpr *call) {
    const WgslExpr *texture_arg = find_texture(call);
    if (!texture_arg || !accepts_texture(c, call->op, texture_arg->type)) return refuse_texture(c, call);
    const WgslType *texture = texture_arg->type;
    const char *missing = missing_property(call->op, texture);
    if (missing)
        return refuse_at(c, texture_arg->span, "%s needs a texture with %s, not %s", wgsl_function_name(call->op),
                         missing, TYPE_NAME(texture));
    if (c->is_wgpu && call->op == WGSL_FN_textureGather && is_of(texture, DEPTHS)) drop_depth_component(call);
    uint32_t operands = applicable(c, row_of(call->op)->operands | OP(TEXTURE), texture);
    if (call->arg_count != count_ones(operands)) operands |= applicable(c, row_of(call->op)->optional, texture);
    if (call->arg_count != count_ones(operands)) {
        refuse_call(c, call);
        show_candidate(c, call->op, texture);
        return false;
    }
    call->operands = (uint16_t)operands;
    for (uint32_t i = 0; operands; operands &= operands - 1, i++)
        if (!pass_operand(c, call, texture, lowest_bit(operands), call->args[i])) return false;
    call->type = result_type(call->op, texture);
    return true;
}

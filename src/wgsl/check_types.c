/* Type names and their template arguments. */
#include "wgsl/checker.h"

bool names_type(const WgslExpr *name) {
    const WgslSymbol *symbol = name->symbol;
    return symbol->decl ? symbol->decl->kind >= WGSL_DECL_STRUCT : symbol->word->kind >= WGSL_WORD_TYPE;
}

static bool has_template_args(Checker *c, const WgslExpr *name, uint32_t fewest, uint32_t most, const char *example) {
    if (name->arg_count >= fewest && name->arg_count <= most) return true;
    refuse_at(c, name->span, "'%.*s' has too %s template arguments", STR_ARG(name->symbol->name),
              name->arg_count < fewest ? "few" : "many");
    diag_help(c->job, "write it like '%.*s%s'", STR_ARG(name->symbol->name), example);
    return false;
}

/* The one template argument of `name`, a scalar from the set `allowed`; or WGSL_NO_SCALAR. */
static WgslScalarKind resolve_scalar(Checker *c, const WgslExpr *name, uint32_t allowed) {
    if (!has_template_args(c, name, 1, 1, allowed & WGSL_FLOATS ? "<f32>" : "<u32>")) return WGSL_NO_SCALAR;
    const WgslType *type = resolve_type(c, name->args[0]);
    if (type->kind == WGSL_TYPE_SCALAR && allowed >> type->scalar & 1) return type->scalar;
    if (type != WGSL_ERROR)
        refuse_at(c, name->args[0]->span, "'%.*s' takes %s, not %s", STR_ARG(name->symbol->name),
                  describe_scalars(c, allowed), TYPE_NAME(type));
    return WGSL_NO_SCALAR;
}

static const WgslType *resolve_of_scalar(Checker *c, const WgslExpr *name, const WgslWord *word) {
    uint32_t allowed = word->kind == WGSL_WORD_MATRIX   ? WGSL_FLOATS
                       : word->kind == WGSL_WORD_ATOMIC ? WGSL_INTEGERS & ~WGSL_SHORT_INTEGERS
                                                        : UINT32_MAX;
    WgslScalarKind scalar = resolve_scalar(c, name, allowed);
    if (scalar == WGSL_NO_SCALAR) return WGSL_ERROR;
    if (word->kind == WGSL_WORD_VECTOR) return wgsl_vector(scalar, word->index);
    return word->kind == WGSL_WORD_MATRIX ? wgsl_matrix(scalar, word->index >> 4, word->index & 15)
                                          : wgsl_atomic(&c->types, scalar);
}

/* ---- Arrays and buffers ---- */

bool check_type_depth(Checker *c, Span span, uint32_t depth) {
    return depth <= WGSL_MAX_TYPE_DEPTH ||
           refuse_at(c, span, "types nest deeper than the limit of %d", WGSL_MAX_TYPE_DEPTH);
}

static bool check_array(Checker *c, Span span, const WgslType *element, uint32_t count) {
    if (!(element->flags & WGSL_IS_PLAIN)) return refuse_at(c, span, "an array cannot hold %s", TYPE_NAME(element));
    if (!wgsl_has_creation_fixed_size(element))
        return refuse_at(c, span, "an array's elements need a size that the module fixes, which %s lacks",
                         TYPE_NAME(element));
    if (align_up(element->size, element->align) * MAX(count, 1) > UINT32_MAX)
        return refuse_at(c, span, "this array is larger than the limit of 4 GiB");
    return check_type_depth(c, span, element->depth + 1);
}

const WgslType *make_array(Checker *c, Span span, const WgslType *element, uint32_t count,
                           const WgslExpr *count_override) {
    return check_array(c, span, element, count)
               ? wgsl_sequence(&c->types, WGSL_TYPE_ARRAY, element, count, count_override)
               : WGSL_ERROR;
}

typedef struct {
    uint32_t count;
    const WgslExpr *override;
} Count;

/* A type is needed even where && or || skips the expression around it. */
static bool resolve_count(Checker *c, WgslExpr *expr, Count *out) {
    bool was_quiet = c->evaluator.is_quiet;
    c->evaluator.is_quiet = false;
    bool is_valid = check_value(c, expr) && require_time(c, expr, WGSL_OVERRIDE_TIME, "a count") && concretize(c, expr);
    c->evaluator.is_quiet = was_quiet;
    if (!is_valid) return false;
    if (expr->time == WGSL_CONST_TIME) return read_natural(c, expr, 1, "a count", &out->count);
    out->override = expr;
    return require_32_bit_integer(c, expr, "a count");
}

static const WgslType *resolve_array(Checker *c, const WgslExpr *name) {
    if (!has_template_args(c, name, 1, 2, "<f32, 4>")) return WGSL_ERROR;
    const WgslType *element = resolve_type(c, name->args[0]);
    Count count = {0};
    if ((name->arg_count == 2 && !resolve_count(c, name->args[1], &count)) || element == WGSL_ERROR) return WGSL_ERROR;
    if (name->symbol->word->kind == WGSL_WORD_ARRAY)
        return make_array(c, name->span, element, count.count, count.override);
    if (element->flags & (WGSL_IS_HANDLE | WGSL_IS_HOST_SHAREABLE))
        return wgsl_sequence(&c->types, WGSL_TYPE_BINDING_ARRAY, element, count.count, count.override);
    refuse_at(c, name->args[0]->span, "a binding array cannot hold %s", TYPE_NAME(element));
    return WGSL_ERROR;
}

static const WgslType *resolve_buffer(Checker *c, const WgslExpr *name) {
    Count size = {0};
    if (!has_template_args(c, name, 0, 1, "<256>") || (name->arg_count && !resolve_count(c, name->args[0], &size)))
        return WGSL_ERROR;
    if (size.count % wgsl_buffer_unit(c->module) == 0)
        return wgsl_sequence(&c->types, WGSL_TYPE_BUFFER, NULL, size.count, size.override);
    refuse_at(c, name->args[0]->span, "a buffer's size must be a multiple of %u", wgsl_buffer_unit(c->module));
    return WGSL_ERROR;
}

/* ---- Pointers and textures ---- */

static const WgslType *resolve_pointer(Checker *c, const WgslExpr *name) {
    if (!has_template_args(c, name, 2, 3, "<function, f32>")) return WGSL_ERROR;
    int space = resolve_enumerant(c, name->args[0], WGSL_WORD_SPACE);
    const WgslType *pointee = resolve_type(c, name->args[1]);
    if (space < 0 || pointee == WGSL_ERROR) return WGSL_ERROR;
    WgslAccess access = resolve_access(c, space, name->arg_count == 3 ? name->args[2] : NULL);
    bool may_be_view = (space == WGSL_SPACE_UNIFORM || space == WGSL_SPACE_WORKGROUP) &&
                       pointee->flags & WGSL_IS_RUNTIME_SIZED && pointee->flags & WGSL_IS_HOST_SHAREABLE &&
                       !(pointee->flags & WGSL_HAS_ATOMIC);
    if (!access || (!may_be_view && !check_store_type(c, name->args[1]->span, space, access, pointee)))
        return WGSL_ERROR;
    return wgsl_pointer(&c->types, space, pointee, access);
}

static const WgslType *resolve_storage_texture(Checker *c, const WgslExpr *name, WgslTexture shape) {
    static const uint8_t texels[] = {WGSL_F32, WGSL_F32, WGSL_U32, WGSL_I32, WGSL_F32}; /* by WgslChannel */
    if (!has_template_args(c, name, 2, 2, "<rgba8unorm, write>")) return WGSL_ERROR;
    const WgslExpr *mode = name->args[1];
    bool is_atomic = c->is_wgpu && mode->kind == WGSL_EXPR_NAME && mode->symbol->word->kind == WGSL_WORD_ATOMIC;
    int format = resolve_enumerant(c, name->args[0], WGSL_WORD_FORMAT);
    int access = is_atomic ? WGSL_ATOMIC_ACCESS : resolve_enumerant(c, mode, WGSL_WORD_ACCESS);
    if (format < 0 || access < 0) return WGSL_ERROR;
    shape.format = (uint8_t)format;
    return wgsl_texture(&c->types, shape,
                        format == WGSL_FORMAT_r64uint ? WGSL_U64 : texels[wgsl_format_channels[format]], access);
}

static const WgslType *resolve_texture(Checker *c, const WgslExpr *name, WgslTexture shape) {
    if (shape.texture_class == WGSL_TEXTURE_STORAGE) return resolve_storage_texture(c, name, shape);
    WgslScalarKind texel = WGSL_F32;
    if (shape.texture_class <= WGSL_TEXTURE_MULTISAMPLED)
        texel = resolve_scalar(c, name, WGSL_SET(WGSL_F32) | WGSL_SET(WGSL_I32) | WGSL_SET(WGSL_U32));
    else if (!require_no_template(c, name))
        return WGSL_ERROR;
    return texel == WGSL_NO_SCALAR ? WGSL_ERROR : wgsl_texture(&c->types, shape, texel, 0);
}

static const WgslType *resolve_plain_name(Checker *c, const WgslExpr *name) {
    WgslDecl *decl = name->symbol->decl;
    const WgslWord *word = name->symbol->word;
    if (name->arg_count && !require_no_template(c, name)) return WGSL_ERROR;
    if (decl) {
        if (decl->kind == WGSL_DECL_ALIAS) note_use(c, decl);
        return decl->type;
    }
    if (word->kind == WGSL_WORD_STRUCT) return wgsl_builtin_struct(&c->types, word->index, NULL);
    const WgslType *type = wgsl_static_type(word->index);
    if (type->scalar == WGSL_F16) require_extension(c, WGSL_ENABLE_F16, name->span, "this type");
    return type;
}

const WgslType *resolve_type(Checker *c, WgslExpr *name) {
    if (name->kind != WGSL_EXPR_NAME) {
        refuse_at(c, name->span, "expected a type");
        return WGSL_ERROR;
    }
    look_past_locals(c, name);
    if (!names_type(name)) {
        refuse_name(c, name, WANT_TYPE);
        return WGSL_ERROR;
    }
    const WgslWord *word = name->symbol->word;
    switch (name->symbol->decl ? WGSL_WORD_TYPE : word->kind) {
    case WGSL_WORD_VECTOR:
    case WGSL_WORD_MATRIX:
    case WGSL_WORD_ATOMIC: return resolve_of_scalar(c, name, word);
    case WGSL_WORD_ARRAY:
    case WGSL_WORD_BINDING_ARRAY: return resolve_array(c, name);
    case WGSL_WORD_BUFFER: return resolve_buffer(c, name);
    case WGSL_WORD_POINTER: return resolve_pointer(c, name);
    case WGSL_WORD_TEXTURE: return resolve_texture(c, name, wgsl_texture_of_shape(word->index));
    default: return resolve_plain_name(c, name);
    }
}

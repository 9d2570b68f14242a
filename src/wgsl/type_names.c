/* Types as WGSL spells them. */
#include "base/buffer.h"
#include "wgsl/type_table.h"
#include "wgsl/words.h"

const char *wgsl_scalar_name(WgslScalarKind scalar) {
    if (scalar == WGSL_ABSTRACT_INT) return "abstract-int";
    return scalar == WGSL_ABSTRACT_FLOAT ? "abstract-float" : wgsl_word_text(WGSL_WORD_TYPE, WGSL_VECTOR_ID(scalar, 1));
}

const char *wgsl_space_name(WgslSpace space) {
    return space == WGSL_SPACE_HANDLE ? "handle" : wgsl_word_text(WGSL_WORD_SPACE, space);
}

static const char *access_name(WgslAccess access) {
    return access == WGSL_ATOMIC_ACCESS ? "atomic" : wgsl_word_text(WGSL_WORD_ACCESS, access);
}

static void write_type(Buffer *out, const WgslType *type);

static void write_texture(Buffer *out, const WgslType *type) {
    WgslTexture texture = type->texture;
    buffer_text(out, wgsl_word_text(WGSL_WORD_TEXTURE,
                                    WGSL_TEXTURE_SHAPE(texture.texture_class, texture.dimension, texture.arrayed)));
    if (texture.texture_class == WGSL_TEXTURE_STORAGE)
        buffer_format(out, "<%s, %s>", wgsl_word_text(WGSL_WORD_FORMAT, texture.format), access_name(type->access));
    else if (texture.texture_class <= WGSL_TEXTURE_MULTISAMPLED)
        buffer_format(out, "<%s>", wgsl_scalar_name(type->scalar));
}

static void write_sequence(Buffer *out, const char *name, const WgslType *type) {
    bool has_count = !(type->flags & WGSL_IS_RUNTIME_SIZED);
    buffer_text(out, name);
    if (!type->element && !has_count) return;
    buffer_text(out, "<");
    if (type->element) write_type(out, type->element);
    if (type->element && has_count) buffer_text(out, ", ");
    if (type->count)
        buffer_decimal(out, type->count);
    else if (has_count)
        buffer_str(out, type->count_override->kind == WGSL_EXPR_DECL ? type->count_override->decl->name : STR("..."));
    buffer_text(out, ">");
}

static void write_struct(Buffer *out, const WgslType *type) {
    buffer_str(out, type->structure->name);
    if (!type->element) return;
    buffer_text(out, "<");
    write_type(out, type->element);
    buffer_text(out, ">");
}

static void write_pointer(Buffer *out, const WgslType *type) {
    buffer_format(out, "ptr<%s, ", wgsl_space_name(type->space));
    write_type(out, type->element);
    if (type->space == WGSL_SPACE_STORAGE) buffer_format(out, ", %s", access_name(type->access));
    buffer_text(out, ">");
}

static void write_type(Buffer *out, const WgslType *type) {
    switch (type->kind) {
    case WGSL_TYPE_SCALAR: buffer_text(out, wgsl_scalar_name(type->scalar)); break;
    case WGSL_TYPE_VECTOR: buffer_format(out, "vec%u<%s>", type->count, wgsl_scalar_name(type->scalar)); break;
    case WGSL_TYPE_MATRIX:
        buffer_format(out, "mat%ux%u<%s>", type->count, type->element->count, wgsl_scalar_name(type->scalar));
        break;
    case WGSL_TYPE_ARRAY: write_sequence(out, "array", type); break;
    case WGSL_TYPE_BINDING_ARRAY: write_sequence(out, "binding_array", type); break;
    case WGSL_TYPE_BUFFER: write_sequence(out, "buffer", type); break;
    case WGSL_TYPE_STRUCT: write_struct(out, type); break;
    case WGSL_TYPE_ATOMIC: buffer_format(out, "atomic<%s>", wgsl_scalar_name(type->scalar)); break;
    case WGSL_TYPE_POINTER: write_pointer(out, type); break;
    case WGSL_TYPE_TEXTURE: write_texture(out, type); break;
    case WGSL_TYPE_VOID: buffer_text(out, "no value"); break;
    default: buffer_text(out, wgsl_word_text(WGSL_WORD_TYPE, type->id)); break;
    }
}

const char *wgsl_type_name(Arena *arena, const WgslType *type) {
    Buffer out = {.arena = arena};
    write_type(&out, type);
    return buffer_to_str(&out).data;
}

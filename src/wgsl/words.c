#include "wgsl/words.h"

#include "wgsl/lexer.h"
#include "wgsl/type_table.h"

#define WORD(text, kind, index) \
    { text, WGSL_WORD_##kind, false, index }
#define WGPU_WORD(text, kind, index) \
    { text, WGSL_WORD_##kind, true, index }
#define AS_KEYWORD(id, text) WORD(text, KEYWORD, TOKEN_##id),
#define AS_SPACE(id, text) {text, WGSL_WORD_SPACE, WGSL_SPACE_##id == WGSL_SPACE_TASK_PAYLOAD, WGSL_SPACE_##id},
#define AS_FORMAT(name, ...) {#name, WGSL_WORD_FORMAT, WGSL_FORMAT_##name == WGSL_FORMAT_r64uint, WGSL_FORMAT_##name},
#define AS_FUNCTION(name, family, ...) \
    {#name, WGSL_WORD_FUNCTION, WGSL_FAMILY_##family == WGSL_FAMILY_WGPU, WGSL_FN_##name},
#define SCALAR_ID(scalar) WGSL_VECTOR_ID(WGSL_##scalar, 1)
#define VECTOR_ALIAS(n, suffix, scalar) WORD("vec" #n suffix, TYPE, WGSL_VECTOR_ID(WGSL_##scalar, n))
#define VECTORS(n)                                                                                              \
    WORD("vec" #n, VECTOR, n), VECTOR_ALIAS(n, "i", I32), VECTOR_ALIAS(n, "u", U32), VECTOR_ALIAS(n, "f", F32), \
        VECTOR_ALIAS(n, "h", F16)
#define MATRIX_ALIAS(c, r, suffix, scalar) WORD("mat" #c "x" #r suffix, TYPE, WGSL_MATRIX_ID(WGSL_##scalar, c, r))
#define MATRICES(c, r) \
    WORD("mat" #c "x" #r, MATRIX, (c) << 4 | (r)), MATRIX_ALIAS(c, r, "f", F32), MATRIX_ALIAS(c, r, "h", F16)
#define SHAPE(texture_class, dimension, arrayed) \
    WGSL_TEXTURE_SHAPE(WGSL_TEXTURE_##texture_class, WGSL_##dimension, arrayed)
#define R(text) WORD(#text, RESERVED, 0),

/* After a change, `wgsl_words_test --print` gives the new word_slots.inc. */
/* clang-format off */
const WgslWord wgsl_words[] = {
    WORD("", NONE, 0),
    WGSL_FUNCTIONS(AS_FUNCTION)
    WGSL_KEYWORDS(AS_KEYWORD)
    WGSL_SPACES(AS_SPACE)
    WGSL_FORMATS(AS_FORMAT)
    WORD("read", ACCESS, WGSL_READ), WORD("write", ACCESS, WGSL_WRITE), WORD("read_write", ACCESS, WGSL_READ_WRITE),

    WORD("bool", TYPE, SCALAR_ID(BOOL)), WORD("i32", TYPE, SCALAR_ID(I32)), WORD("u32", TYPE, SCALAR_ID(U32)),
    WORD("f32", TYPE, SCALAR_ID(F32)), WORD("f16", TYPE, SCALAR_ID(F16)),
    VECTORS(2), VECTORS(3), VECTORS(4),
    MATRICES(2, 2), MATRICES(2, 3), MATRICES(2, 4), MATRICES(3, 2), MATRICES(3, 3), MATRICES(3, 4),
    MATRICES(4, 2), MATRICES(4, 3), MATRICES(4, 4),
    WORD("array", ARRAY, 0), WORD("atomic", ATOMIC, 0), WORD("buffer", BUFFER, 0), WORD("ptr", POINTER, 0),
    WORD("sampler", TYPE, WGSL_SAMPLER_ID), WORD("sampler_comparison", TYPE, WGSL_COMPARISON_SAMPLER_ID),
    WORD("texture_1d", TEXTURE, SHAPE(SAMPLED, 1D, false)),
    WORD("texture_2d", TEXTURE, SHAPE(SAMPLED, 2D, false)),
    WORD("texture_2d_array", TEXTURE, SHAPE(SAMPLED, 2D, true)),
    WORD("texture_3d", TEXTURE, SHAPE(SAMPLED, 3D, false)),
    WORD("texture_cube", TEXTURE, SHAPE(SAMPLED, CUBE, false)),
    WORD("texture_cube_array", TEXTURE, SHAPE(SAMPLED, CUBE, true)),
    WORD("texture_multisampled_2d", TEXTURE, SHAPE(MULTISAMPLED, 2D, false)),
    WORD("texture_depth_2d", TEXTURE, SHAPE(DEPTH, 2D, false)),
    WORD("texture_depth_2d_array", TEXTURE, SHAPE(DEPTH, 2D, true)),
    WORD("texture_depth_cube", TEXTURE, SHAPE(DEPTH, CUBE, false)),
    WORD("texture_depth_cube_array", TEXTURE, SHAPE(DEPTH, CUBE, true)),
    WORD("texture_depth_multisampled_2d", TEXTURE, SHAPE(DEPTH_MULTISAMPLED, 2D, false)),
    WORD("texture_storage_1d", TEXTURE, SHAPE(STORAGE, 1D, false)),
    WORD("texture_storage_2d", TEXTURE, SHAPE(STORAGE, 2D, false)),
    WORD("texture_storage_2d_array", TEXTURE, SHAPE(STORAGE, 2D, true)),
    WORD("texture_storage_3d", TEXTURE, SHAPE(STORAGE, 3D, false)),
    WORD("texture_external", TEXTURE, SHAPE(EXTERNAL, 2D, false)),

    WGPU_WORD("i16", TYPE, SCALAR_ID(I16)), WGPU_WORD("u16", TYPE, SCALAR_ID(U16)),
    WGPU_WORD("i64", TYPE, SCALAR_ID(I64)), WGPU_WORD("u64", TYPE, SCALAR_ID(U64)),
    WGPU_WORD("f64", TYPE, SCALAR_ID(F64)), WGPU_WORD("binding_array", BINDING_ARRAY, 0),
    WGPU_WORD("texture_1d_array", TEXTURE, SHAPE(SAMPLED, 1D, true)),
    WGPU_WORD("texture_multisampled_2d_array", TEXTURE, SHAPE(MULTISAMPLED, 2D, true)),
    WGPU_WORD("texture_storage_1d_array", TEXTURE, SHAPE(STORAGE, 1D, true)),
    WGPU_WORD("push_constant", SPACE, WGSL_SPACE_IMMEDIATE),
    WGPU_WORD("rg11b10float", FORMAT, WGSL_FORMAT_rg11b10ufloat),
    WGPU_WORD("acceleration_structure", TYPE, WGSL_ACCELERATION_STRUCTURE_ID),
    WGPU_WORD("ray_query", TYPE, WGSL_RAY_QUERY_ID),
    WGPU_WORD("RayDesc", STRUCT, WGSL_STRUCT_RAY), WGPU_WORD("RayIntersection", STRUCT, WGSL_STRUCT_INTERSECTION),
    WGPU_WORD("RAY_FLAG_NONE", CONSTANT, 0x0), WGPU_WORD("RAY_FLAG_FORCE_OPAQUE", CONSTANT, 0x1),
    WGPU_WORD("RAY_FLAG_FORCE_NO_OPAQUE", CONSTANT, 0x2), WGPU_WORD("RAY_FLAG_TERMINATE_ON_FIRST_HIT", CONSTANT, 0x4),
    WGPU_WORD("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", CONSTANT, 0x8),
    WGPU_WORD("RAY_FLAG_CULL_BACK_FACING", CONSTANT, 0x10), WGPU_WORD("RAY_FLAG_CULL_FRONT_FACING", CONSTANT, 0x20),
    WGPU_WORD("RAY_FLAG_CULL_OPAQUE", CONSTANT, 0x40), WGPU_WORD("RAY_FLAG_CULL_NO_OPAQUE", CONSTANT, 0x80),
    WGPU_WORD("RAY_FLAG_SKIP_TRIANGLES", CONSTANT, 0x100), WGPU_WORD("RAY_FLAG_SKIP_AABBS", CONSTANT, 0x200),
    WGPU_WORD("RAY_QUERY_INTERSECTION_NONE", CONSTANT, 0), WGPU_WORD("RAY_QUERY_INTERSECTION_TRIANGLE", CONSTANT, 1),
    WGPU_WORD("RAY_QUERY_INTERSECTION_GENERATED", CONSTANT, 2), WGPU_WORD("RAY_QUERY_INTERSECTION_AABB", CONSTANT, 3),

    R(NULL) R(Self) R(abstract) R(active) R(alignas) R(alignof) R(as) R(asm) R(asm_fragment) R(async) R(attribute)
    R(auto) R(await) R(become) R(cast) R(catch) R(class) R(co_await) R(co_return) R(co_yield) R(coherent)
    R(column_major) R(common) R(compile) R(compile_fragment) R(concept) R(const_cast) R(consteval) R(constexpr)
    R(constinit) R(crate) R(debugger) R(decltype) R(delete) R(demote) R(demote_to_helper) R(do) R(dynamic_cast)
    R(enum) R(explicit) R(export) R(extends) R(extern) R(external) R(fallthrough) R(filter) R(final) R(finally)
    R(friend) R(from) R(fxgroup) R(get) R(goto) R(groupshared) R(highp) R(impl) R(implements) R(import) R(inline)
    R(instanceof) R(interface) R(layout) R(lowp) R(macro) R(macro_rules) R(match) R(mediump) R(meta) R(mod)
    R(module) R(move) R(mut) R(mutable) R(namespace) R(new) R(nil) R(noexcept) R(noinline) R(nointerpolation)
    R(non_coherent) R(noncoherent) R(noperspective) R(null) R(nullptr) R(of) R(operator) R(package) R(packoffset)
    R(partition) R(pass) R(patch) R(pixelfragment) R(precise) R(precision) R(premerge) R(priv) R(protected) R(pub)
    R(public) R(readonly) R(ref) R(regardless) R(register) R(reinterpret_cast) R(require) R(resource) R(restrict)
    R(self) R(set) R(shared) R(sizeof) R(smooth) R(snorm) R(static) R(static_assert) R(static_cast) R(std)
    R(subroutine) R(super) R(target) R(template) R(this) R(thread_local) R(throw) R(trait) R(try) R(type)
    R(typedef) R(typeid) R(typename) R(typeof) R(union) R(unless) R(unorm) R(unsafe) R(unsized) R(use) R(using)
    R(varying) R(virtual) R(volatile) R(wgsl) R(where) R(with) R(writeonly) R(yield)
};
/* clang-format on */

const uint32_t wgsl_word_count = COUNT(wgsl_words);

static const uint16_t word_slots[WGSL_WORD_SLOT_COUNT] = {
#include "wgsl/word_slots.inc"
};

const WgslWord *wgsl_find_word(Str name, uint32_t hash) {
    if (name.size >= sizeof wgsl_words->text) return wgsl_words;
    for (uint32_t at = hash;; at++) {
        const WgslWord *word = &wgsl_words[word_slots[at % WGSL_WORD_SLOT_COUNT]];
        if (word == wgsl_words || wgsl_row_is(word->text, name)) return word;
    }
}

const char *wgsl_function_name(WgslBuiltinFunction function) { return wgsl_words[1 + function].text; }

const char *wgsl_word_text(WgslWordKind kind, uint32_t index) {
    for (uint32_t i = 0; i < wgsl_word_count; i++)
        if (wgsl_words[i].kind == kind && wgsl_words[i].index == index) return wgsl_words[i].text;
    return "";
}

int wgsl_find_name(WgslNames names, Str name) {
    if (name.size >= WGSL_NAME_SIZE) return -1;
    for (uint32_t i = 0; i < names.count; i++)
        if (wgsl_row_is(names.first + i * names.stride, name)) return (int)i;
    return -1;
}

const char *wgsl_operator_name(WgslOperator op) {
    static const char names[][3] = {"+",  "-", "*",  "/", "%",  "&",  "|",  "^", "<<", ">>", "==",
                                    "!=", "<", "<=", ">", ">=", "&&", "||", "-", "!",  "~"};
    return names[op];
}

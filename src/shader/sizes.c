/* The sizes of types under a module's data layout. */
#include "shader/shader.h"

typedef struct {
    uint32_t size, alignment;
} TypeLayout;

static uint32_t saturated(uint64_t n) { return (uint32_t)MIN(n, UINT32_MAX); }

/* The bytes in a field such as "-i16:32" of the layout string, or `otherwise` if there is none. */
static uint32_t declared_alignment(Str layout, const char *field, uint32_t otherwise) {
    uint32_t length = (uint32_t)strlen(field);
    for (uint32_t at = 0; at + length < layout.size; at++) {
        if (layout.data[at] != '-' || memcmp(layout.data + at, field, length) != 0) continue;
        uint32_t bits = 0;
        for (at += length; at < layout.size && layout.data[at] >= '0' && layout.data[at] <= '9'; at++)
            bits = (bits * 10 + (uint32_t)(layout.data[at] - '0')) & 0xFFFF;
        return is_power_of_two(bits / 8) ? bits / 8 : otherwise;
    }
    return otherwise;
}

static TypeLayout scalar_layout(const Module *m, const IrType *type) {
    static const struct {
        char integer[6], real[6];
        uint8_t integer_default;
    } by_size[] = {{"-i8:", "", 1}, {"-i16:", "-f16:", 2}, {"", "", 4}, {"-i64:", "-f64:", 4}};
    unsigned row = bit_width((type->count - 1) / 8) & 3, size = 1u << row;
    if (size == 4) return (TypeLayout){4, 4};
    uint32_t alignment = type->kind == KIND_FLOAT
                             ? declared_alignment(m->data_layout, by_size[row].real, size)
                             : declared_alignment(m->data_layout, type->count == 1 ? "-i1:" : by_size[row].integer,
                                                  by_size[row].integer_default);
    return (TypeLayout){MAX(size, alignment), alignment};
}

static TypeLayout type_layout(Shader *shader, TypeId id);

/* The end of a struct's first `count` members, and the greatest of their alignments. */
static TypeLayout members_layout(Shader *shader, const IrType *type, uint32_t count) {
    TypeLayout layout = {0, 1};
    for (uint32_t i = 0; i < count; i++) {
        TypeLayout member = type_layout(shader, type->members[i]);
        if (type->flags & TYPE_PACKED) member.alignment = 1;
        layout.size = saturated(align_up(layout.size, member.alignment) + member.size);
        layout.alignment = MAX(layout.alignment, member.alignment);
    }
    return layout;
}

/* Remembered, since a few structs can nest into a tree of any size. */
static TypeLayout struct_layout(Shader *shader, TypeId id) {
    uint64_t key = (uint64_t)id << 1;
    uint32_t alignment = int_map_get(&shader->struct_layouts, key);
    if (alignment) return (TypeLayout){int_map_get(&shader->struct_layouts, key | 1), alignment};
    const IrType *type = ir_type(shader->m, id);
    TypeLayout layout = members_layout(shader, type, type->count);
    layout.size = saturated(align_up(layout.size, layout.alignment));
    int_map_set(shader->m->arena, &shader->struct_layouts, key, layout.alignment);
    if (layout.size) int_map_set(shader->m->arena, &shader->struct_layouts, key | 1, layout.size);
    return layout;
}

static TypeLayout type_layout(Shader *shader, TypeId id) {
    const IrType *type = ir_type(shader->m, id);
    switch (type->kind) {
    case KIND_INT:
    case KIND_FLOAT: return scalar_layout(shader->m, type);
    case KIND_POINTER: return (TypeLayout){4, 4};
    case KIND_STRUCT: return struct_layout(shader, id);
    case KIND_ARRAY:
    case KIND_VECTOR: { /* unlike LLVM, DXIL aligns a vector as its element */
        TypeLayout element = type_layout(shader, type->element);
        return (TypeLayout){saturated((uint64_t)element.size * type->count), element.alignment};
    }
    default: return (TypeLayout){0, 1};
    }
}

uint32_t shader_type_size(Shader *shader, TypeId type) { return type_layout(shader, type).size; }

uint32_t shader_member_offset(Shader *shader, TypeId type, uint32_t index) {
    const IrType *whole = ir_type(shader->m, type);
    return members_layout(shader, whole, index + 1).size - shader_type_size(shader, whole->members[index]);
}

uint32_t shader_shared_memory_size(Shader *shader) {
    uint64_t size = 0;
    VEC_EACH (Global *, global, &shader->m->globals)
        if (is_shared_pointer(shader->m, ir_type_of(shader->m, (*global)->symbol.value)))
            size += shader_type_size(shader, (*global)->type);
    return saturated(size);
}

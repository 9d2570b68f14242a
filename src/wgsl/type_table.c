#include "wgsl/type_table.h"

#include "wgsl/tree.h"

WgslType *wgsl_add_type(WgslTypeTable *table, const WgslType *type) {
    WgslType *copy = COPY_ARRAY(table->arena, WgslType, type, 1);
    copy->id = WGSL_STATIC_TYPE_COUNT + table->types.count;
    VEC_PUSH(table->arena, &table->types, copy);
    return copy;
}

/* `part` is a type's id, which the limit on memory keeps below 2^24. */
static uint64_t make_key(WgslTypeKind kind, uint32_t variant, uint32_t part, uint32_t detail) {
    return (uint64_t)kind << 60 | (uint64_t)variant << 56 | (uint64_t)part << 32 | detail;
}

static const WgslType *find(const WgslTypeTable *table, uint64_t key) {
    uint32_t number = int_map_get(&table->index, key);
    return number ? table->types.items[number - 1] : NULL;
}

static const WgslType *add(WgslTypeTable *table, uint64_t key, const WgslType *type) {
    int_map_set(table->arena, &table->index, key, table->types.count + 1);
    return wgsl_add_type(table, type);
}

static void lay_out_array(WgslType *array) {
    const WgslType *element = array->element;
    assert(element);
    array->scalar = element->scalar;
    array->flags = element->flags | WGSL_HAS_ARRAY;
    array->depth = element->depth + 1;
    array->align = element->align;
    array->stride = (uint32_t)align_up(element->size, element->align);
    array->size = array->stride * MAX(array->count, 1);
    array->scalar_count = element->scalar_count * MAX(array->count, 1);
}

/* Counts that wait for overrides are equal only where both are the name of one override. */
static uint64_t sequence_key(WgslTypeKind kind, const WgslType *element, uint32_t count,
                             const WgslExpr *count_override) {
    uint32_t part = element ? element->id : 0;
    if (!count_override) return make_key(kind, 0, part, count);
    if (count_override->kind == WGSL_EXPR_DECL) return make_key(kind, 1, part, count_override->decl->index);
    return make_key(kind, 2, part, count_override->span.start);
}

const WgslType *wgsl_sequence(WgslTypeTable *table, WgslTypeKind kind, const WgslType *element, uint32_t count,
                              const WgslExpr *count_override) {
    uint64_t key = sequence_key(kind, element, count, count_override);
    const WgslType *known = find(table, key);
    if (known) return known;
    WgslType type = {.kind = (uint8_t)kind,
                     .scalar = WGSL_NO_SCALAR,
                     .count = count,
                     .align = 1,
                     .element = element,
                     .count_override = count_override};
    if (kind == WGSL_TYPE_ARRAY) lay_out_array(&type);
    if (kind == WGSL_TYPE_BUFFER) {
        type.flags = WGSL_IS_HOST_SHAREABLE;
        type.size = count;
        type.stride = 1;
    }
    if (!count) {
        type.flags &= ~WGSL_IS_CONSTRUCTIBLE;
        type.flags |= count_override ? WGSL_IS_OVERRIDE_SIZED : WGSL_IS_RUNTIME_SIZED;
    }
    if (count_override) type.flags &= ~WGSL_IS_HOST_SHAREABLE;
    return add(table, key, &type);
}

const WgslType *wgsl_atomic(WgslTypeTable *table, WgslScalarKind scalar) {
    uint64_t key = make_key(WGSL_TYPE_ATOMIC, 0, 0, scalar);
    const WgslType *known = find(table, key);
    if (known) return known;
    WgslType type = *wgsl_scalar(scalar);
    type.kind = WGSL_TYPE_ATOMIC;
    type.flags = WGSL_IS_PLAIN | WGSL_IS_HOST_SHAREABLE | WGSL_HAS_ATOMIC;
    type.element = wgsl_scalar(scalar);
    return add(table, key, &type);
}

const WgslType *wgsl_pointer(WgslTypeTable *table, WgslSpace space, const WgslType *pointee, WgslAccess access) {
    uint64_t key = make_key(WGSL_TYPE_POINTER, space, pointee->id, access);
    const WgslType *known = find(table, key);
    if (known) return known;
    return add(table, key,
               &(WgslType){.kind = WGSL_TYPE_POINTER,
                           .scalar = WGSL_NO_SCALAR,
                           .space = (uint8_t)space,
                           .access = (uint8_t)access,
                           .align = 1,
                           .element = pointee});
}

const WgslType *wgsl_texture(WgslTypeTable *table, WgslTexture texture, WgslScalarKind texel, WgslAccess access) {
    uint32_t detail =
        (uint32_t)(texture.format << 24 | texture.dimension << 17 | texture.arrayed << 16) | texel << 8 | access;
    uint64_t key = make_key(WGSL_TYPE_TEXTURE, texture.texture_class, 0, detail);
    const WgslType *known = find(table, key);
    if (known) return known;
    return add(table, key,
               &(WgslType){.kind = WGSL_TYPE_TEXTURE,
                           .scalar = (uint8_t)texel,
                           .access = (uint8_t)access,
                           .flags = WGSL_IS_HANDLE,
                           .texture = texture,
                           .align = 1});
}

/* ---- Structures ---- */

enum { TRUE_OF_ALL_MEMBERS = WGSL_IS_PLAIN | WGSL_IS_CONSTRUCTIBLE | WGSL_IS_HOST_SHAREABLE };

WgslType wgsl_start_struct(Arena *arena, Str name, const WgslMember *members) {
    WgslStruct *structure = COPY_ARRAY(arena, WgslStruct, (&(WgslStruct){name, members}), 1);
    return (WgslType){.kind = WGSL_TYPE_STRUCT,
                      .scalar = WGSL_NO_SCALAR,
                      .flags = TRUE_OF_ALL_MEMBERS,
                      .align = 1,
                      .structure = structure};
}

uint64_t wgsl_place_member(WgslType *structure, WgslMember *member, uint64_t end, uint32_t size, uint32_t align) {
    const WgslType *type = member->type;
    uint64_t offset = align_up(end, align);
    member->offset = (uint32_t)offset;
    member->first_scalar = structure->scalar_count;
    structure->count++;
    structure->scalar_count += type->scalar_count;
    structure->flags = (structure->flags & type->flags) | ((structure->flags | type->flags) & ~TRUE_OF_ALL_MEMBERS);
    structure->depth = MAX(structure->depth, type->depth + 1);
    structure->align = MAX(structure->align, align);
    structure->size = (uint32_t)align_up(offset + size, structure->align);
    return offset + size;
}

/* A member's type is a static one, or one of these. */
enum { FIRST_MEMBER = WGSL_STATIC_TYPE_COUNT, EXPONENT };
#define OF(scalar, width) WGSL_VECTOR_ID(WGSL_##scalar, width)

static const struct {
    uint8_t owner; /* WgslBuiltinStruct */
    uint8_t type;
    char name[22];
} builtin_members[] = {
    {WGSL_STRUCT_FREXP, FIRST_MEMBER, "fract"},
    {WGSL_STRUCT_FREXP, EXPONENT, "exp"},
    {WGSL_STRUCT_MODF, FIRST_MEMBER, "fract"},
    {WGSL_STRUCT_MODF, FIRST_MEMBER, "whole"},
    {WGSL_STRUCT_EXCHANGE, FIRST_MEMBER, "old_value"},
    {WGSL_STRUCT_EXCHANGE, OF(BOOL, 1), "exchanged"},
    {WGSL_STRUCT_RAY, OF(U32, 1), "flags"},
    {WGSL_STRUCT_RAY, OF(U32, 1), "cull_mask"},
    {WGSL_STRUCT_RAY, OF(F32, 1), "tmin"},
    {WGSL_STRUCT_RAY, OF(F32, 1), "tmax"},
    {WGSL_STRUCT_RAY, OF(F32, 3), "origin"},
    {WGSL_STRUCT_RAY, OF(F32, 3), "dir"},
    {WGSL_STRUCT_INTERSECTION, OF(U32, 1), "kind"},
    {WGSL_STRUCT_INTERSECTION, OF(F32, 1), "t"},
    {WGSL_STRUCT_INTERSECTION, OF(U32, 1), "instance_custom_data"},
    {WGSL_STRUCT_INTERSECTION, OF(U32, 1), "instance_index"},
    {WGSL_STRUCT_INTERSECTION, OF(U32, 1), "sbt_record_offset"},
    {WGSL_STRUCT_INTERSECTION, OF(U32, 1), "geometry_index"},
    {WGSL_STRUCT_INTERSECTION, OF(U32, 1), "primitive_index"},
    {WGSL_STRUCT_INTERSECTION, OF(F32, 2), "barycentrics"},
    {WGSL_STRUCT_INTERSECTION, OF(BOOL, 1), "front_face"},
    {WGSL_STRUCT_INTERSECTION, WGSL_MATRIX_ID(WGSL_F32, 4, 3), "object_to_world"},
    {WGSL_STRUCT_INTERSECTION, WGSL_MATRIX_ID(WGSL_F32, 4, 3), "world_to_object"},
};

static const char builtin_struct_names[][34] = {"__frexp_result", "__modf_result", "__atomic_compare_exchange_result",
                                                "RayDesc", "RayIntersection"};

static const WgslType *builtin_member_type(uint32_t code, const WgslType *first) {
    if (code == EXPONENT)
        return wgsl_vector(first->flags & WGSL_IS_ABSTRACT ? WGSL_ABSTRACT_INT : WGSL_I32, first->count);
    return code == FIRST_MEMBER ? first : wgsl_static_type(code);
}

const WgslType *wgsl_builtin_struct(WgslTypeTable *table, WgslBuiltinStruct which, const WgslType *first_member) {
    bool is_generic = which < WGSL_STRUCT_RAY;
    uint64_t key = make_key(WGSL_TYPE_STRUCT, which, is_generic ? first_member->id : 0, 0);
    const WgslType *known = find(table, key);
    if (known) return known;
    WgslMember *members = NEW_ARRAY(table->arena, WgslMember, is_generic ? 2 : COUNT(builtin_members));
    WgslType type = wgsl_start_struct(table->arena, str_from(builtin_struct_names[which]), members);
    uint64_t end = 0;
    for (size_t i = 0; i < COUNT(builtin_members); i++) {
        if (builtin_members[i].owner != which) continue;
        WgslMember *member = &members[type.count];
        member->name = str_from(builtin_members[i].name);
        member->type = builtin_member_type(builtin_members[i].type, first_member);
        end = wgsl_place_member(&type, member, end, member->type->size, member->type->align);
    }
    if (is_generic) {
        type.element = first_member;
        type.scalar = first_member->scalar;
    }
    return add(table, key, &type);
}

const WgslType *wgsl_with_scalar(WgslTypeTable *table, const WgslType *type, WgslScalarKind scalar) {
    if (wgsl_is_scalar_or_vector(type)) return wgsl_vector(scalar, type->count);
    if (type->kind == WGSL_TYPE_MATRIX) return wgsl_matrix(scalar, type->count, type->element->count);
    const WgslType *element = wgsl_with_scalar(table, type->element, scalar);
    if (type->kind == WGSL_TYPE_ARRAY) return wgsl_sequence(table, WGSL_TYPE_ARRAY, element, type->count, NULL);
    bool is_frexp = type->structure->name.data == builtin_struct_names[WGSL_STRUCT_FREXP];
    return wgsl_builtin_struct(table, is_frexp ? WGSL_STRUCT_FREXP : WGSL_STRUCT_MODF, element);
}

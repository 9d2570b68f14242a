/* The types that the caller names and makes. */
#include "api/builder/state.h"
#include "disasm/disasm.h"

_Static_assert(DXILC_BOOL == (ID_TYPE << ID_KIND_SHIFT | TY_I1) && DXILC_I16 - DXILC_BOOL == TY_I16 - TY_I1 &&
                   DXILC_F64 - DXILC_BOOL == TY_F64 - TY_I1,
               "a public type holds its TypeId");

enum { MAX_LANES = 1024, MAX_MEMBERS = 1 << 16, MAX_NESTING = 32, MAX_TYPE_SIZE = 1 << 24 };

/* dxilc_builder.aggregates holds, for each type that the caller made, its alignment and above it its nesting. */
enum { NESTING_SHIFT = 8 };

static uint32_t nesting_of(const dxilc_builder *b, TypeId type) {
    return int_map_get(&b->aggregates, type) >> NESTING_SHIFT;
}

uint32_t alignment_of(const dxilc_builder *b, TypeId type) {
    if (type_is_scalar(type)) return shader_type_size(b->shader, type);
    return int_map_get(&b->aggregates, type) & low_bits(NESTING_SHIFT);
}

const char *type_text(const dxilc_builder *b, TypeId type) { return disasm_type(b->m, type).data; }

/* Only a shader that has 16-bit types gets their layout, since it needs shader model 6.2. */
void note_width(dxilc_builder *b, unsigned bits) {
    if (bits == 16 && !(b->flags & DXILC_BUILD_MIN_PRECISION)) ir_use_native_16_bit_layout(b->m);
}

TypeId type_of_id(dxilc_builder *b, dxilc_type type, const char *what) {
    TypeId id = id_number(type);
    if (id_kind(type) != ID_TYPE || id == TY_I8 || !(type_is_scalar(id) || nesting_of(b, id)))
        MISUSE(b, "%s is not a type of this builder", what);
    note_width(b, type_bits(id));
    return id;
}

TypeId memory_type_of_id(dxilc_builder *b, dxilc_type type, const char *what) {
    TypeId id = type_of_id(b, type, what);
    if (lane_type(b->m, id) == TY_I1) MISUSE(b, "%s is boolean, but memory holds a boolean as DXILC_I32", what);
    return id;
}

TypeId struct_type_of_id(dxilc_builder *b, dxilc_type type, const char *what) {
    TypeId id = type ? type_of_id(b, type, what) : TY_NONE;
    if (ir_type(b->m, id)->kind != KIND_STRUCT) MISUSE(b, "%s must be a struct type", what);
    return id;
}

static dxilc_type give_aggregate(dxilc_builder *b, TypeId type, const TypeId *parts, size_t count) {
    uint32_t nesting = 0, alignment = 0;
    for (size_t i = 0; i < count; i++) {
        nesting = MAX(nesting, nesting_of(b, parts[i]));
        alignment = MAX(alignment, alignment_of(b, parts[i]));
    }
    if (nesting == MAX_NESTING) MISUSE(b, "types nest past the limit of %d", MAX_NESTING);
    if (shader_type_size(b->shader, type) > MAX_TYPE_SIZE) MISUSE(b, "the type is larger than the limit of 16 MiB");
    int_map_set(b->m->arena, &b->aggregates, type, (nesting + 1) << NESTING_SHIFT | alignment);
    return ID_TYPE << ID_KIND_SHIFT | type;
}

static uint32_t make_vector(dxilc_builder *b, const Arguments *args) {
    TypeId element = type_of_id(b, args->type, "the element");
    if (!type_is_scalar(element)) MISUSE(b, "the element must be a scalar, not %s", type_text(b, element));
    require_range(b, args->x, 1, MAX_LANES, "the count");
    return give_aggregate(b, type_vector(&b->m->types, element, args->x), &element, 1);
}

static uint32_t make_array(dxilc_builder *b, const Arguments *args) {
    TypeId element = memory_type_of_id(b, args->type, "the element");
    require_range(b, args->x, 1, MAX_TYPE_SIZE, "the count");
    return give_aggregate(b, type_array(&b->m->types, element, args->x), &element, 1);
}

static uint32_t make_struct(dxilc_builder *b, const Arguments *args) {
    const dxilc_type *given = args->data;
    require_range(b, args->count, 1, MAX_MEMBERS, "the count");
    require_list(b, given, args->count, MAX_MEMBERS, "members");
    TypeId *members = NEW_UNINITIALISED(b->m->arena, TypeId, args->count);
    for (size_t i = 0; i < args->count; i++) members[i] = memory_type_of_id(b, given[i], "a member");
    Str name = str_format(b->m->arena, "struct.%u", b->aggregates.count);
    TypeId type = type_named_struct(&b->m->types, name, members, (uint32_t)args->count);
    return give_aggregate(b, type, members, args->count);
}

dxilc_type dxilc_vector_type(dxilc_builder *b, dxilc_type element, uint32_t count) {
    return DECLARE(make_vector, .type = element, .x = count);
}

dxilc_type dxilc_array_type(dxilc_builder *b, dxilc_type element, uint32_t count) {
    return DECLARE(make_array, .type = element, .x = count);
}

dxilc_type dxilc_struct_type(dxilc_builder *b, const dxilc_type *members, size_t count) {
    return DECLARE(make_struct, .data = members, .count = count);
}

#include "ir/types.h"

void type_table_init(TypeTable *types, Arena *arena) {
    static const uint8_t kinds[TY_FIXED_COUNT] = {KIND_NONE,  KIND_VOID,  KIND_INT,   KIND_INT,
                                                  KIND_INT,   KIND_INT,   KIND_INT,   KIND_FLOAT,
                                                  KIND_FLOAT, KIND_FLOAT, KIND_LABEL, KIND_METADATA};
    *types = (TypeTable){.arena = arena};
    VEC_RESERVE(arena, types, 64u);
    for (TypeId id = 0; id < TY_FIXED_COUNT; id++)
        types->items[id] = (IrType){.kind = kinds[id], .count = type_bits(id)};
    types->count = TY_FIXED_COUNT;
}

static uint32_t member_count(const IrType *type) {
    return type->kind == KIND_STRUCT || type->kind == KIND_FUNCTION ? type->count : 0;
}

static uint32_t hash_type(const IrType *type) {
    uint64_t hash = hash_mix(type->kind, (uint64_t)type->count << 32 | type->element);
    for (uint32_t i = 0; i < member_count(type); i++) hash = hash_mix(hash, type->members[i]);
    return (uint32_t)(hash_mix(hash, 0) >> 32);
}

static bool same_type(const IrType *a, const IrType *b) {
    if (a->kind != b->kind || a->flags != b->flags || a->count != b->count || a->element != b->element) return false;
    return !member_count(a) || !memcmp(a->members, b->members, a->count * sizeof *a->members);
}

static TypeId add_type(TypeTable *types, IrType type) {
    type.members = COPY_ARRAY(types->arena, TypeId, type.members, member_count(&type));
    VEC_PUSH(types->arena, types, type);
    return types->count - 1;
}

static TypeId intern(TypeTable *types, IrType type) {
    HashTable *table = &types->interned;
    uint32_t hash = hash_type(&type);
    for (HashSlot *slot = hash_first(types->arena, table, hash);; slot = hash_next(table, slot, hash)) {
        if (!slot->id) return hash_fill(table, slot, hash, add_type(types, type));
        if (same_type(&types->items[slot->id], &type)) return slot->id;
    }
}

TypeId type_int(TypeTable *types, uint32_t bits) {
    TypeId standard = type_int_of_width(bits);
    return type_bits(standard) == bits ? standard : intern(types, (IrType){.kind = KIND_INT, .count = bits});
}

TypeId type_pointer(TypeTable *types, TypeId element, uint32_t address_space) {
    return intern(types, (IrType){.kind = KIND_POINTER, .count = address_space, .element = element});
}

TypeId type_array(TypeTable *types, TypeId element, uint32_t count) {
    return intern(types, (IrType){.kind = KIND_ARRAY, .count = count, .element = element});
}

TypeId type_vector(TypeTable *types, TypeId element, uint32_t count) {
    return intern(types, (IrType){.kind = KIND_VECTOR, .count = count, .element = element});
}

TypeId type_struct(TypeTable *types, const TypeId *members, uint32_t count, unsigned flags) {
    return intern(types, (IrType){.kind = KIND_STRUCT, .flags = (uint8_t)flags, .count = count, .members = members});
}

TypeId type_function(TypeTable *types, TypeId result, const TypeId *parameters, uint32_t count, unsigned flags) {
    IrType type = {
        .kind = KIND_FUNCTION, .flags = (uint8_t)flags, .count = count, .element = result, .members = parameters};
    return intern(types, type);
}

TypeId type_new_opaque(TypeTable *types) {
    return add_type(types, (IrType){.kind = KIND_STRUCT, .flags = TYPE_NAMED | TYPE_OPAQUE});
}

void type_define(TypeTable *types, TypeId opaque, Str name, const TypeId *members, uint32_t count, unsigned flags) {
    members = COPY_ARRAY(types->arena, TypeId, members, count);
    types->items[opaque] = (IrType){KIND_STRUCT, (uint8_t)(flags | TYPE_NAMED), count, TY_NONE, members, name};
    if (name.size) str_map_set(types->arena, &types->named, name, opaque);
}

TypeId type_named_struct(TypeTable *types, Str name, const TypeId *members, uint32_t count) {
    TypeId id = str_map_get(&types->named, name);
    if (id) return id;
    id = type_new_opaque(types);
    type_define(types, id, name, members, count, 0);
    return id;
}

TypeId type_member(const TypeTable *types, TypeId aggregate, uint64_t index) {
    const IrType *type = &types->items[aggregate];
    if (type->kind == KIND_STRUCT) return index < type->count ? type->members[index] : TY_NONE;
    return type->kind == KIND_ARRAY || type->kind == KIND_VECTOR ? type->element : TY_NONE;
}

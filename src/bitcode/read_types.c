/* The type table. */
#include "bitcode/reader.h"

enum { ADDRESS_SPACE_LIMIT = 1 << 24 };

#define KIND_BIT(name) (1u << KIND_##name)
enum {
    LANE_KINDS = KIND_BIT(INT) | KIND_BIT(FLOAT) | KIND_BIT(POINTER),
    VALUE_KINDS = LANE_KINDS | KIND_BIT(ARRAY) | KIND_BIT(VECTOR) | KIND_BIT(STRUCT),
};

typedef struct {
    Reader *r;
    Str name; /* for the next named struct */
    U32Vec members;
    Slot made;
} TypeReader;

void add_to_tree(const Record *record, Slot *whole, const Slot *part) {
    whole->depth = MAX(whole->depth, part->depth + 1);
    whole->size += part->size + 1;
    if (whole->depth > BITCODE_MAX_NESTING)
        refuse(record, "a type or constant is past the limit of %d levels of nesting", BITCODE_MAX_NESTING);
    if (whole->size > BITCODE_MAX_TREE_SIZE)
        refuse(record, "a type or constant is past the limit of %d members in all", BITCODE_MAX_TREE_SIZE);
}

bool holds_values(const Reader *r, TypeId type) { return VALUE_KINDS >> ir_type(r->m, type)->kind & 1; }

TypeId take_value_type(const Reader *r, Record *record) {
    TypeId type = take_type(r, record);
    if (!holds_values(r, type)) refuse(record, "a value has a type that no value can have");
    return type;
}

static TypeId take_part(TypeReader *t, Record *record, unsigned allowed_kinds) {
    uint64_t number = take(record);
    if (number >= t->r->types.count) refuse(record, "a type contains itself, or a type that is defined after it");
    const Slot *part = &t->r->types.items[number];
    if (!(allowed_kinds >> ir_type(t->r->m, part->id)->kind & 1))
        refuse(record, "a type is made of a type that cannot stand there");
    add_to_tree(record, &t->made, part);
    return part->id;
}

static void take_members(TypeReader *t, Record *record, unsigned allowed_kinds) {
    t->members.count = 0;
    while (fields_left(record)) VEC_PUSH(t->r->m->arena, &t->members, take_part(t, record, allowed_kinds));
}

static TypeId take_integer_type(TypeTable *types, Record *record) {
    uint64_t width = take(record);
    if (!width) refuse(record, "an integer type has no bits");
    if (width > 64) refuse_under("Types.IntWidth", record, "an integer type has more than 64 bits");
    return type_int(types, (uint32_t)width);
}

static TypeId take_pointer_type(TypeReader *t, Record *record) {
    TypeId element = take_part(t, record, VALUE_KINDS | KIND_BIT(FUNCTION));
    uint32_t space = fields_left(record) ? take_below(record, ADDRESS_SPACE_LIMIT, "an address space") : 0;
    return type_pointer(&t->r->m->types, element, space);
}

static TypeId take_sequence_type(TypeReader *t, Record *record) {
    uint32_t count = take_below(record, (uint64_t)UINT32_MAX + 1, "the length of an array or vector");
    if (record->code == TYPE_CODE_ARRAY) return type_array(&t->r->m->types, take_part(t, record, VALUE_KINDS), count);
    if (!count) refuse(record, "a vector type has no elements");
    return type_vector(&t->r->m->types, take_part(t, record, LANE_KINDS), count);
}

static TypeId take_struct_type(TypeReader *t, Record *record) {
    TypeTable *types = &t->r->m->types;
    unsigned flags = take(record) ? TYPE_PACKED : 0;
    take_members(t, record, VALUE_KINDS);
    if (record->code == TYPE_CODE_STRUCT) return type_struct(types, t->members.items, t->members.count, flags);
    if (record->code == TYPE_CODE_OPAQUE && t->members.count) refuse(record, "an opaque type has members");
    TypeId id = type_new_opaque(types);
    type_define(types, id, t->name, t->members.items, t->members.count,
                record->code == TYPE_CODE_OPAQUE ? TYPE_OPAQUE : flags);
    t->name = (Str){0};
    return id;
}

static TypeId take_function_type(TypeReader *t, Record *record) {
    unsigned flags = take(record) ? TYPE_VARIADIC : 0;
    TypeId result = take_part(t, record, VALUE_KINDS | KIND_BIT(VOID));
    take_members(t, record, VALUE_KINDS | KIND_BIT(METADATA));
    return type_function(&t->r->m->types, result, t->members.items, t->members.count, flags);
}

static TypeId take_type_definition(TypeReader *t, Record *record) {
    switch (record->code) {
    case TYPE_CODE_VOID: return TY_VOID;
    case TYPE_CODE_HALF: return TY_F16;
    case TYPE_CODE_FLOAT: return TY_F32;
    case TYPE_CODE_DOUBLE: return TY_F64;
    case TYPE_CODE_LABEL: return TY_LABEL;
    case TYPE_CODE_METADATA: return TY_METADATA;
    case TYPE_CODE_INTEGER: return take_integer_type(&t->r->m->types, record);
    case TYPE_CODE_POINTER: return take_pointer_type(t, record);
    case TYPE_CODE_ARRAY:
    case TYPE_CODE_VECTOR: return take_sequence_type(t, record);
    case TYPE_CODE_OPAQUE:
    case TYPE_CODE_STRUCT:
    case TYPE_CODE_NAMED_STRUCT: return take_struct_type(t, record);
    case TYPE_CODE_FUNCTION: return take_function_type(t, record);
    default: refuse_under("Types.Defined", record, "DXIL has no type of the kind with code %u", record->code);
    }
}

void read_types(Reader *r, BitBlock *block) {
    TypeReader t = {.r = r};
    uint64_t declared = 0;
    Record record;
    while (bits_next_record(block, &record)) {
        if (record.code == TYPE_CODE_COUNT) {
            declared = take(&record);
        } else if (record.code == TYPE_CODE_NAME) {
            t.name = take_all_text(&record);
        } else {
            t.made = (Slot){0};
            t.made.id = take_type_definition(&t, &record);
            VEC_PUSH(r->m->arena, &r->types, t.made);
        }
    }
    if (declared != r->types.count) refuse(&record, "the type table does not have the number of types that it states");
}

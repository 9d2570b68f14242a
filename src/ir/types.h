/* LLVM 3.7's types. Equal types have equal ids, except that each named struct is its own type. */
#ifndef DXILC_IR_TYPES_H
#define DXILC_IR_TYPES_H

#include "base/map.h"
#include "base/vec.h"

typedef uint32_t TypeId;

/* Every table starts with these. */
enum {
    TY_NONE,
    TY_VOID,
    TY_I1,
    TY_I8,
    TY_I16,
    TY_I32,
    TY_I64,
    TY_F16,
    TY_F32,
    TY_F64,
    TY_LABEL,
    TY_METADATA,
    TY_FIXED_COUNT
};

typedef enum {
    KIND_NONE,
    KIND_VOID,
    KIND_INT,
    KIND_FLOAT,
    KIND_LABEL,
    KIND_METADATA,
    KIND_POINTER,
    KIND_ARRAY,
    KIND_VECTOR,
    KIND_STRUCT,
    KIND_FUNCTION,
} TypeKind;

typedef enum {
    SPACE_PRIVATE,
    SPACE_DEVICE,
    SPACE_CBUFFER,
    SPACE_GROUPSHARED,
    SPACE_GENERIC,
    SPACE_IMMEDIATE_CBUFFER,
    SPACE_NODE_RECORD,
} AddressSpace;

enum { TYPE_PACKED = 1, TYPE_OPAQUE = 2, TYPE_VARIADIC = 4, TYPE_NAMED = 8 }; /* a named struct's name may be empty */

typedef struct {
    uint8_t kind, flags;
    uint32_t count;        /* bits of a number, elements, members, parameters, or a pointer's address space */
    TypeId element;        /* of a pointer, array or vector; a function's result */
    const TypeId *members; /* of a struct; a function's parameters */
    Str name;
} IrType;

typedef struct {
    Arena *arena;
    IrType *items;
    uint32_t count, capacity;
    HashTable interned;
    StrMap named;
} TypeTable;

void type_table_init(TypeTable *types, Arena *arena);

TypeId type_int(TypeTable *types, uint32_t bits);
TypeId type_pointer(TypeTable *types, TypeId element, uint32_t address_space);
TypeId type_array(TypeTable *types, TypeId element, uint32_t count);
TypeId type_vector(TypeTable *types, TypeId element, uint32_t count);
TypeId type_struct(TypeTable *types, const TypeId *members, uint32_t count, unsigned flags);
TypeId type_function(TypeTable *types, TypeId result, const TypeId *parameters, uint32_t count, unsigned flags);

/* The struct of this name if there is one, whatever its members; else a new one. The name is not copied. */
TypeId type_named_struct(TypeTable *types, Str name, const TypeId *members, uint32_t count);

/* A reader meets structs before their bodies: it makes an opaque one, and defines it later. */
TypeId type_new_opaque(TypeTable *types);
void type_define(TypeTable *types, TypeId opaque, Str name, const TypeId *members, uint32_t count, unsigned flags);

/* The type of a struct's member, or of an array's or vector's elements; TY_NONE if there is no such thing. */
TypeId type_member(const TypeTable *types, TypeId aggregate, uint64_t index);

static inline bool type_is_float(TypeId type) { return type >= TY_F16 && type <= TY_F64; }
static inline bool type_is_standard_int(TypeId type) { return type >= TY_I1 && type <= TY_I64; }
static inline bool type_is_scalar(TypeId type) { return type >= TY_I1 && type <= TY_F64; }

/* The width of one of the fixed number types; 0 for any other type. */
static inline unsigned type_bits(TypeId type) {
    static const uint8_t bits[TY_FIXED_COUNT] = {0, 0, 1, 8, 16, 32, 64, 16, 32, 64};
    return type < TY_FIXED_COUNT ? bits[type] : 0;
}

static inline TypeId type_int_of_width(unsigned bits) {
    return bits == 32 ? TY_I32 : bits == 16 ? TY_I16 : bits == 64 ? TY_I64 : bits == 8 ? TY_I8 : TY_I1;
}

static inline TypeId type_float_of_width(unsigned bits) { return bits == 32 ? TY_F32 : bits == 16 ? TY_F16 : TY_F64; }

#endif

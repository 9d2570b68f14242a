/* What the files of the bitcode reader share. */
#ifndef DXILC_BITCODE_READER_H
#define DXILC_BITCODE_READER_H

#include "bitcode/bit_reader.h"
#include "bitcode/bitcode.h"

/* A type or value of the file, with the measures of its tree that bitcode.h limits. */
typedef struct {
    uint32_t id; /* a TypeId or a Value */
    uint32_t depth, size;
} Slot;

typedef VEC(Slot) Slots;

typedef struct {
    Module *m;
    BitReader bits;
    Slots types, values;
    IntMap attribute_groups; /* from the file's number to an index into `groups`, plus one */
    VEC(AttributeList) groups;
    U32Vec attribute_lists;
    IntMap kinds; /* from the file's number to ours, plus one */
    StrMap metadata_names;
    uint32_t module_metadata; /* how many nodes; their MdIds are the file's numbers plus one */

    /* Of the function being read. */
    Function *function;
    MdId first_local_metadata;
    IntMap awaited; /* from the number of a value that is used before its definition, to the Value kept for it */
    uint32_t awaited_count;
    U32Vec instructions;
} Reader;

static inline TypeId take_type(const Reader *r, Record *record) {
    return r->types.items[take_below(record, r->types.count, "a type's number")].id;
}

/* Counts `part` into the tree of `whole`. */
void add_to_tree(const Record *record, Slot *whole, const Slot *part);

/* Whether a value, member or element can have this type. */
bool holds_values(const Reader *r, TypeId type);
TypeId take_value_type(const Reader *r, Record *record);

void read_types(Reader *r, BitBlock *block);

void read_attribute_groups(Reader *r, BitBlock *block);
void read_attribute_lists(Reader *r, BitBlock *block);
AttributesId take_attributes(const Reader *r, Record *record);

void read_constants(Reader *r, BitBlock *block);

/* The value of this number. In a function it may still be to come, and then has this type. */
Value value_at(Reader *r, const Record *record, uint64_t number, TypeId type);

/* The parts of an instruction that constant expressions share. */
uint8_t binary_op_of(const Reader *r, const Record *record, uint64_t code, Value operand);
uint8_t cast_op_of(const Record *record, uint64_t code);
void take_operator_flags(Record *record, Inst *inst);
void take_predicate(Record *record, Inst *inst);
void settle_type(Reader *r, const Record *record, Inst *inst); /* infers it if it is TY_NONE, and checks all */

/* What a call has beyond its Inst. */
typedef struct {
    AttributesId attributes;
    uint32_t convention;
} CallDetails;

Inst take_instruction(Reader *r, Record *record, CallDetails *details);
void read_names(Reader *r, BitBlock *block);
void check_use_order(const Reader *r, BitBlock *block);
void read_function(Reader *r, BitBlock *block, Function *function);

void read_metadata(Reader *r, BitBlock *block);
void check_module_metadata(Reader *r, const Record *place);
MdId metadata_at(const Reader *r, const Record *record, uint64_t number);
MdId node_at(const Reader *r, const Record *record, uint64_t number); /* a tuple or debug node */
void read_attachments(Reader *r, BitBlock *block);

#endif

/* A DXIL module in memory, and the raw ways to add to one. Front ends use ir/builder.h, which also folds. */
#ifndef DXILC_IR_MODULE_H
#define DXILC_IR_MODULE_H

#include "base/floats.h"
#include "base/job.h"
#include "ir/inst.h"
#include "ir/metadata.h"

/* Bitcode's numbers. A module that was read may hold others. */
typedef enum { LINKAGE_EXTERNAL = 0, LINKAGE_APPENDING = 2, LINKAGE_INTERNAL = 3, LINKAGE_PRIVATE = 9 } Linkage;

/* Bitcode's numbers for the attributes that we write. ATTRIBUTE_TEXT is a "key"="value" pair. */
enum {
    ATTRIBUTE_TEXT = 0,
    ATTRIBUTE_ALIGN = 1,
    ATTRIBUTE_NO_ALIAS = 9,
    ATTRIBUTE_NO_CAPTURE = 11,
    ATTRIBUTE_NO_DUPLICATE = 12,
    ATTRIBUTE_NO_RETURN = 17,
    ATTRIBUTE_NO_UNWIND = 18,
    ATTRIBUTE_READ_NONE = 20,
    ATTRIBUTE_READ_ONLY = 21,
    ATTRIBUTE_ARG_MEM_ONLY = 45,
};

#define SLOT_FUNCTION UINT32_MAX /* slot 0 is the result, and 1 the first parameter */

typedef struct {
    uint32_t slot, kind;
    uint64_t number; /* of kinds that take one */
    Str key, text;
} Attribute;

/* Attributes of one slot are adjacent. */
typedef struct {
    const Attribute *items;
    uint32_t count;
} AttributeList;

typedef uint32_t AttributesId; /* an index into Module.attribute_lists; 0 is the empty list */

/* What globals and functions both have. */
typedef struct {
    Value value;
    Str name;
    uint8_t linkage, alignment, visibility, dll_storage;
    bool unnamed_address;
    bool pinned;  /* metadata names it, so the optimiser keeps it even if no instruction does */
    bool dropped; /* the optimiser has taken it out of the module's list */
} IrSymbol;

typedef struct Global {
    IrSymbol symbol;
    TypeId type;       /* what it holds; its Value is a pointer to this */
    Value initialiser; /* 0 for a declaration */
    bool constant, externally_initialised;
    uint8_t thread_local_mode;
} Global;

typedef struct Function {
    IrSymbol symbol;
    TypeId type;
    AttributesId attributes;
    uint32_t calling_convention;
    Value first_parameter;    /* the others follow it; 0 in a declaration */
    U32Vec blocks;            /* in layout order, entry first; none in a declaration */
    uint32_t thread_group[3]; /* if it is set before the body is built, thread indices get bounds from it */
} Function;

typedef struct {
    Value first, last;
    uint32_t index; /* in its function's `blocks` */
    Str name;
} Block;

typedef struct {
    uint32_t kind; /* see md_kind */
    MdId node;
} Attachment;

/* What few values have, and mostly those of modules that we read. */
typedef struct {
    Str name; /* of an instruction or parameter */
    VEC(Attachment) attachments;
    AttributesId call_attributes;
    uint32_t calling_convention;
    struct {
        uint32_t line, column;
        MdId scope, inlined_at; /* no scope means no location */
    } location;
} Extra;

typedef struct Module {
    Job *job;
    Arena *arena;
    Arena *scratch; /* for what one pass or analysis needs, and the builder's state; `optimise` rewinds it */
    Str triple, data_layout;
    TypeTable types;
    VEC(Inst) values;
    Span *spans; /* parallel to `values` */
    VEC(Block) blocks;
    VEC(Global *) globals;
    VEC(Function *) functions;
    VEC(AttributeList) attribute_lists;
    Metadata metadata;

    HashTable constants;
    Value small_i32[64];
    Value break_condition; /* the global behind ir_opaque_true */
    IntMap dx_functions;
    IntMap extra_index;
    VEC(Extra *) extras;
} Module;

/* The most values that a module holds, counting every instruction after inlining. */
enum { MAX_VALUES = 1 << 22 };

Module *ir_new_module(Job *job);

/* Without this, half and i16 are minimum-precision types. Call it before emitting any operation on them. */
void ir_use_native_16_bit_layout(Module *m);
bool ir_has_native_16_bit_layout(const Module *m);

/* These pointers last until the next value, block or type is added. An Inst's `arg` never moves. */
static inline Inst *ir_inst(const Module *m, Value v) { return &m->values.items[v]; }
static inline Block *ir_block(const Module *m, BlockId id) { return &m->blocks.items[id]; }
static inline const IrType *ir_type(const Module *m, TypeId id) { return &m->types.items[id]; }
static inline TypeId ir_type_of(const Module *m, Value v) { return m->values.items[v].type; }
static inline Inst *ir_terminator(const Module *m, BlockId id) { return ir_inst(m, ir_block(m, id)->last); }

#define IR_EACH_INST(m, v, block_id) for (Value v = ir_block(m, block_id)->first; v; v = ir_inst(m, v)->next)

/* Constants. Equal ones are the same Value. */
Value ir_const(Module *m, TypeId type, uint64_t bits); /* an integer, cut to its width, or a float's bits */
Value ir_float(Module *m, TypeId type, double x);
Value ir_undef(Module *m, TypeId type);
Value ir_zero(Module *m, TypeId type); /* of any type */
Value ir_aggregate(Module *m, TypeId type, const Value *elements, uint32_t count);
Value ir_const_expression(Module *m, Inst inst); /* copies `inst.arg` */

static inline Value ir_i32(Module *m, uint32_t n) {
    if (n >= COUNT(m->small_i32)) return ir_const(m, TY_I32, n);
    return m->small_i32[n] ? m->small_i32[n] : (m->small_i32[n] = ir_const(m, TY_I32, n));
}

static inline Value ir_i8(Module *m, uint32_t n) { return ir_const(m, TY_I8, n); }
static inline Value ir_bool(Module *m, bool truth) { return ir_const(m, TY_I1, truth); }
static inline Value ir_f32(Module *m, float x) { return ir_const(m, TY_F32, f32_bits(x)); }

/* A literal number, whose `bits` can be read. */
static inline bool ir_is_const(const Module *m, Value v) { return ir_inst(m, v)->op == OP_CONST; }
static inline uint64_t ir_bits(const Module *m, Value v) { return ir_inst(m, v)->bits; }
static inline bool ir_is_bits(const Module *m, Value v, uint64_t bits) {
    return ir_is_const(m, v) && ir_bits(m, v) == bits;
}

static inline double ir_float_value(const Module *m, Value v) {
    return float_from_bits(ir_bits(m, v), type_bits(ir_type_of(m, v)));
}

/* Names and attribute lists are not copied. */
Global *ir_add_global(Module *m, Str name, TypeId type, uint32_t address_space);
Function *ir_add_function(Module *m, Str name, TypeId type);
void ir_add_parameters(Module *m, Function *function); /* once, to a function that will have a body */
AttributesId ir_attributes(Module *m, const Attribute *attributes, uint32_t count);
bool ir_has_attribute(const Module *m, AttributesId list, uint32_t slot, uint32_t kind);

/* A block has no place until ir_place_block puts it at the end of a function. */
BlockId ir_add_block(Module *m);
void ir_place_block(Module *m, Function *function, BlockId block);

/* Adds a node as it is, in no block. `inst.arg` must live in the arena. */
Value ir_add_value(Module *m, Inst inst, Span span);

/* Links `v` into a block after `after`, or first if that is 0. */
void ir_insert_after(Module *m, BlockId block, Value after, Value v);
static inline void ir_append(Module *m, BlockId block, Value v) {
    ir_insert_after(m, block, ir_block(m, block)->last, v);
}

const Extra *ir_extra(const Module *m, Value v); /* all zero if it has none */
Extra *ir_edit_extra(Module *m, Value v);
void ir_attach(Module *m, Value v, uint32_t kind, MdId node);

/* The alloca, global, parameter or other value that a pointer was derived from by getelementptr and casts. */
Value ir_pointer_root(const Module *m, Value pointer);

#endif

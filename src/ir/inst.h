/* A node of the IR: a constant, global, function, parameter or instruction. Numberings are those of LLVM 3.7 bitcode.
 */
#ifndef DXILC_IR_INST_H
#define DXILC_IR_INST_H

#include "ir/types.h"

typedef uint32_t Value;   /* an index into Module.values; 0 is none */
typedef uint32_t BlockId; /* an index into Module.blocks; 0 is none */

enum {
    OP_IS_BINARY = 1,
    OP_IS_CAST = 2,
    OP_COMMUTES = 4,
    OP_IS_PURE = 8, /* its result depends on its operands alone, and it has no effect */
    OP_ENDS_BLOCK = 16,
    OP_HAS_FAST_MATH = 32,
};

#define INT_BINARY (OP_IS_BINARY | OP_IS_PURE)
#define FLOAT_BINARY (OP_IS_BINARY | OP_IS_PURE | OP_HAS_FAST_MATH)
#define CAST (OP_IS_CAST | OP_IS_PURE)

/* name, LLVM's name, its number among bitcode's binary or cast operators, properties. Comments give the operands. */
/* clang-format off */
#define IR_OPS(X) \
    X(NONE,           "",               0, 0) \
    X(CONST,          "",               0, 0)  /* an integer or float: `bits`, zero-extended */ \
    X(OPEN_CONST,     "",               0, 0)  /* an i32 that is set after compiling, so never folds: `bits`; aux: its key */ \
    X(UNDEF,          "undef",          0, 0) \
    X(NULL,           "",               0, 0)  /* a null pointer or an all-zero aggregate */ \
    X(AGGREGATE,      "",               0, 0)  /* a constant array, vector or struct: its elements */ \
    X(GLOBAL,         "",               0, 0)  /* `global`; its type is a pointer */ \
    X(FUNCTION,       "",               0, 0)  /* `function`; its type is a pointer */ \
    X(PARAMETER,      "",               0, 0)  /* aux: its position */ \
    X(METADATA,       "",               0, 0)  /* metadata as an argument of a call; aux: the MdId */ \
    X(ADD,            "add",            0, INT_BINARY | OP_COMMUTES) \
    X(SUB,            "sub",            1, INT_BINARY) \
    X(MUL,            "mul",            2, INT_BINARY | OP_COMMUTES) \
    X(UDIV,           "udiv",           3, INT_BINARY) \
    X(SDIV,           "sdiv",           4, INT_BINARY) \
    X(UREM,           "urem",           5, INT_BINARY) \
    X(SREM,           "srem",           6, INT_BINARY) \
    X(SHL,            "shl",            7, INT_BINARY) \
    X(LSHR,           "lshr",           8, INT_BINARY) \
    X(ASHR,           "ashr",           9, INT_BINARY) \
    X(AND,            "and",           10, INT_BINARY | OP_COMMUTES) \
    X(OR,             "or",            11, INT_BINARY | OP_COMMUTES) \
    X(XOR,            "xor",           12, INT_BINARY | OP_COMMUTES) \
    X(FADD,           "fadd",           0, FLOAT_BINARY | OP_COMMUTES) \
    X(FSUB,           "fsub",           1, FLOAT_BINARY) \
    X(FMUL,           "fmul",           2, FLOAT_BINARY | OP_COMMUTES) \
    X(FDIV,           "fdiv",           4, FLOAT_BINARY) \
    X(FREM,           "frem",           6, FLOAT_BINARY) \
    X(TRUNC,          "trunc",          0, CAST) \
    X(ZEXT,           "zext",           1, CAST) \
    X(SEXT,           "sext",           2, CAST) \
    X(FPTOUI,         "fptoui",         3, CAST) \
    X(FPTOSI,         "fptosi",         4, CAST) \
    X(UITOFP,         "uitofp",         5, CAST) \
    X(SITOFP,         "sitofp",         6, CAST) \
    X(FPTRUNC,        "fptrunc",        7, CAST) \
    X(FPEXT,          "fpext",          8, CAST) \
    X(PTRTOINT,       "ptrtoint",       9, CAST) \
    X(INTTOPTR,       "inttoptr",      10, CAST) \
    X(BITCAST,        "bitcast",       11, CAST) \
    X(ADDRSPACECAST,  "addrspacecast", 12, CAST) \
    X(ICMP,           "icmp",           0, OP_IS_PURE)  /* left, right; sub: Predicate */ \
    X(FCMP,           "fcmp",           0, OP_IS_PURE | OP_HAS_FAST_MATH) \
    X(SELECT,         "select",         0, OP_IS_PURE)  /* condition, if true, if false */ \
    X(GEP,            "getelementptr",  0, OP_IS_PURE)  /* pointer, indices */ \
    X(EXTRACTVALUE,   "extractvalue",   0, OP_IS_PURE)  /* aggregate; aux: index; sub further indices trail */ \
    X(INSERTVALUE,    "insertvalue",    0, OP_IS_PURE)  /* aggregate, element; indices as above */ \
    X(EXTRACTELEMENT, "extractelement", 0, OP_IS_PURE)  /* vector, index */ \
    X(INSERTELEMENT,  "insertelement",  0, OP_IS_PURE)  /* vector, element, index */ \
    X(SHUFFLEVECTOR,  "shufflevector",  0, OP_IS_PURE)  /* vector, vector, mask */ \
    X(PHI,            "phi",            0, 0)  /* a value per edge; as many blocks trail */ \
    X(ALLOCA,         "alloca",         0, 0)  /* the number of elements; sub: alignment */ \
    X(LOAD,           "load",           0, 0)  /* pointer; sub: alignment; aux: ATOMIC_ORDER, or 0 */ \
    X(STORE,          "store",          0, 0)  /* pointer, value; sub and aux as for a load */ \
    X(ATOMICRMW,      "atomicrmw",      0, 0)  /* pointer, value; sub: RmwOp; aux: ATOMIC_ORDER */ \
    X(CMPXCHG,        "cmpxchg",        0, 0)  /* pointer, expected, new; aux: ATOMIC_ORDER; gives {old, i1} */ \
    X(FENCE,          "fence",          0, 0)  /* aux: ATOMIC_ORDER */ \
    X(CALL,           "call",           0, 0)  /* arguments; aux: the callee's Value */ \
    X(DX,             "call",           0, 0)  /* a call of a dx.op function whose first argument is the DxOp in sub */ \
    X(LOOP_EXPIRED,   "loop.expired",   0, 0)  /* see ir_loop_expired; the optimiser replaces it */ \
    X(RET,            "ret",            0, OP_ENDS_BLOCK)  /* a value, or none */ \
    X(BR,             "br",             0, OP_ENDS_BLOCK)  /* a condition, or none; count + 1 blocks trail, true first */ \
    X(SWITCH,         "switch",         0, OP_ENDS_BLOCK)  /* selector, case constants; count blocks trail, default first */ \
    X(UNREACHABLE,    "unreachable",    0, OP_ENDS_BLOCK)
/* clang-format on */

#define AS_OP_ENUM(name, ...) OP_##name,
typedef enum { IR_OPS(AS_OP_ENUM) OP_COUNT } Op;

typedef struct {
    char name[15];
    uint8_t code, properties;
} OpInfo;

extern const OpInfo op_info[OP_COUNT];

static inline bool op_has(unsigned op, unsigned properties) { return op_info[op].properties & properties; }

/* In a float predicate, bit 0 is "equal", 1 "greater", 2 "less" and 3 "unordered". */
typedef enum {
    FCMP_FALSE,
    FCMP_OEQ,
    FCMP_OGT,
    FCMP_OGE,
    FCMP_OLT,
    FCMP_OLE,
    FCMP_ONE,
    FCMP_ORD,
    FCMP_UNO,
    FCMP_UEQ,
    FCMP_UGT,
    FCMP_UGE,
    FCMP_ULT,
    FCMP_ULE,
    FCMP_UNE,
    FCMP_TRUE,
    ICMP_EQ = 32,
    ICMP_NE,
    ICMP_UGT,
    ICMP_UGE,
    ICMP_ULT,
    ICMP_ULE,
    ICMP_SGT,
    ICMP_SGE,
    ICMP_SLT,
    ICMP_SLE,
} Predicate;

Predicate predicate_negated(Predicate predicate);
Predicate predicate_swapped(Predicate predicate); /* the one that holds with the operands exchanged */

typedef enum {
    RMW_XCHG,
    RMW_ADD,
    RMW_SUB,
    RMW_AND,
    RMW_NAND,
    RMW_OR,
    RMW_XOR,
    RMW_MAX,
    RMW_MIN,
    RMW_UMAX,
    RMW_UMIN,
} RmwOp;

enum { ORDER_SEQ_CST = 6, SCOPE_CROSS_THREAD = 1 };
#define ATOMIC_ORDER(order, scope, failure_order) ((order) | (scope) << 4 | (failure_order) << 8)

/* An alignment is kept as 1 + log2(bytes), or 0 for none. */
static inline uint16_t encode_alignment(uint32_t bytes) { return (uint16_t)bit_width(bytes); }

/* Inst.flags. The low bits mean what they do in the operation's bitcode record. */
enum {
    FLAG_NO_UNSIGNED_WRAP = 1, /* add, sub, mul, shl */
    FLAG_NO_SIGNED_WRAP = 2,
    FLAG_EXACT = 1,          /* udiv, sdiv, lshr, ashr */
    FLAG_UNSAFE_ALGEBRA = 1, /* with OP_HAS_FAST_MATH */
    FLAG_FAST = 31,          /* that, and no NaNs, no infinities, no signed zeros, reciprocals */
    FLAG_INBOUNDS = 1,       /* getelementptr */
    FLAG_VOLATILE = 1,       /* memory operations */
    FLAG_WEAK = 2,           /* cmpxchg */
    FLAG_TAIL = 1,           /* calls */
    FLAG_MUST_TAIL = 2,
    FLAG_HAS_EXTRA = 64, /* see ir_extra */
    FLAG_PRECISE =
        128, /* the optimiser turns this into missing `fast` flags and dx.precise, here and on all that feeds it */
};

/* An operation outside any block is a constant expression. */
typedef struct {
    uint8_t op, flags;
    uint16_t sub;
    TypeId type;
    uint32_t count; /* of the Values in `arg`; blocks or literal indices may trail them */
    uint32_t aux;
    BlockId block;
    Value next; /* in its block */
    union {
        Value *arg;
        uint64_t bits;
        struct Global *global;
        struct Function *function;
    };
} Inst;

/* A terminator's targets, or the predecessors that a phi's values come from. */
static inline BlockId *inst_blocks(const Inst *inst) { return inst->arg + inst->count; }

static inline uint32_t inst_block_count(const Inst *inst) {
    return inst->op == OP_BR ? inst->count + 1 : inst->op == OP_PHI || inst->op == OP_SWITCH ? inst->count : 0;
}

#endif

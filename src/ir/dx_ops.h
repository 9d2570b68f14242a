/* What each DXIL operation takes, gives, needs and does. The rows are in dx_table.h. */
#ifndef DXILC_IR_DX_OPS_H
#define DXILC_IR_DX_OPS_H

#include "ir/dx_table.h"
#include "ir/module.h"

typedef enum {
    STAGE_PIXEL,
    STAGE_VERTEX,
    STAGE_GEOMETRY,
    STAGE_HULL,
    STAGE_DOMAIN,
    STAGE_COMPUTE,
    STAGE_LIBRARY,
    STAGE_RAY_GENERATION,
    STAGE_INTERSECTION,
    STAGE_ANY_HIT,
    STAGE_CLOSEST_HIT,
    STAGE_MISS,
    STAGE_CALLABLE,
    STAGE_MESH,
    STAGE_AMPLIFICATION,
    STAGE_NODE,
    STAGE_COUNT,
} Stage;

/* The types that an operation is overloaded on; none for an operation without overloads. */
enum {
    T_I1 = 1 << TY_I1,
    T_I8 = 1 << TY_I8,
    T_I16 = 1 << TY_I16,
    T_I32 = 1 << TY_I32,
    T_I64 = 1 << TY_I64,
    T_F16 = 1 << TY_F16,
    T_F32 = 1 << TY_F32,
    T_F64 = 1 << TY_F64,
    T_USER = 1 << 10,        /* a pointer to a struct of the user's, such as a payload */
    T_OBJECT = 1 << 11,      /* a resource's struct */
    T_VECTOR = 1 << 12,      /* from shader model 6.9, also vectors of the numbers above, except i1 */
    T_BOOL_VECTOR = 1 << 13, /* vectors of i1 too */
    T_VECTOR_ONLY = 1 << 14, /* no scalars */
};

/* DXIL marks derivatives readnone, yet they depend on neighbouring lanes: hence effects of our own. An operation with
 * none of the first four is pure. */
enum {
    DX_READS = 1,      /* state that the shader can change, unless its handle is read-only */
    DX_WRITES = 2,     /* it has an effect, so it stays even if its result is unused */
    DX_WAVE = 4,       /* it depends on which lanes of the wave are active */
    DX_DERIVATIVE = 8, /* it reads the other lanes of its quad */
    DX_BARRIER = 16,
    DX_FEEDBACK = 32,  /* it writes sampler feedback */
    DX_COMMUTES = 64,  /* in its first two operands */
    DX_CHEAP = 128,    /* arithmetic that may run where the source would have skipped it */
    DX_EMULATED = 256, /* a library for a lower model may use it, since linking rewrites it */
    DX_CROSS_LANE = DX_WAVE | DX_DERIVATIVE,
};

/* A declaration has `nounwind` and one of these. */
typedef enum { FN_PLAIN, FN_READ_NONE, FN_READ_ONLY, FN_NO_DUPLICATE, FN_NO_RETURN, FN_ARG_MEM_ONLY } DxAttribute;

#define AS_DX_OP(name, opcode, ...) DX_##name = opcode,
typedef enum { DX_OPS(AS_DX_OP) DX_OP_COUNT } DxOp;

#define AS_DX_CLASS(name, ...) CLASS_##name,
typedef enum { CLASS_RESERVED, DX_CLASSES(AS_DX_CLASS) DX_CLASS_COUNT } DxClass;

/* The operations of a class share their declarations, one for each overload. */
typedef struct {
    uint16_t name_offset, signature_offset;
    uint8_t operand_count, attribute;
} DxClassInfo;

typedef struct {
    uint16_t name_offset; /* 0 for a reserved opcode */
    uint8_t dx_class;
    uint8_t model; /* the lowest, as 0x62 for 6.2. Some stages and overloads need a higher one. */
    uint16_t overloads, stages, effects;
} DxOpInfo;

extern const DxClassInfo dx_classes[DX_CLASS_COUNT];
extern const DxOpInfo dx_ops[DX_OP_COUNT];

/* `opcode` may come from a file. */
static inline bool dx_op_exists(uint64_t opcode) { return opcode < DX_OP_COUNT && dx_ops[opcode].name_offset; }
static inline uint32_t dx_operand_count(DxOp op) { return dx_classes[dx_ops[op].dx_class].operand_count; }
static inline bool dx_is(const Inst *inst, DxOp op) { return inst->op == OP_DX && inst->sub == op; }
static inline unsigned dx_effects(const Inst *inst) { return inst->op == OP_DX ? dx_ops[inst->sub].effects : 0; }

const char *dx_name(DxOp op);
const char *dx_class_name(DxOp op); /* "unary" in dx.op.unary.f32 */
const char *dx_signature(DxOp op);  /* the result, then the operands after the opcode, in the letters of dx_table.h */

bool dx_op_accepts(const Module *m, DxOp op, TypeId overload);

/* The type that a letter of a signature stands for; 'H' is %dx.types.Handle. */
TypeId dx_letter_type(Module *m, char letter, TypeId overload);

/* The name and type that a declaration must have. The operation must accept the overload. */
Str dx_function_name(Module *m, DxOp op, TypeId overload);
TypeId dx_function_type(Module *m, DxOp op, TypeId overload);

/* The module's declaration, which is added on first use. Only for modules that we build. */
Function *dx_function(Module *m, DxOp op, TypeId overload);

/* The declaration that dx_function added, or 0. */
Value dx_declaration(const Module *m, DxOp op, TypeId overload);

/* The overload of a call, read off its types: TY_VOID if it has none, TY_NONE if the call is malformed. */
TypeId dx_overload_of(const Module *m, const Inst *call);

enum { STATUS_MEMBER = 4 }; /* of a ResRet, after its four values */

/* Literal operands. */

typedef enum { CLASS_SRV, CLASS_UAV, CLASS_CBV, CLASS_SAMPLER, RESOURCE_CLASS_COUNT } ResourceClass;

enum { BARRIER_SYNC_GROUP = 1, BARRIER_UAV_GLOBAL = 2, BARRIER_UAV_GROUP = 4, BARRIER_GROUPSHARED = 8 };

typedef enum {
    ATOMIC_ADD,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_IMIN,
    ATOMIC_IMAX,
    ATOMIC_UMIN,
    ATOMIC_UMAX,
    ATOMIC_EXCHANGE,
} DxAtomicOp;

typedef enum { WAVE_SUM, WAVE_PRODUCT, WAVE_MIN, WAVE_MAX } DxWaveOp;
typedef enum { WAVE_AND, WAVE_OR, WAVE_XOR } DxWaveBitOp;
typedef enum { WAVE_SIGNED, WAVE_UNSIGNED } DxWaveSign;
typedef enum { QUAD_ACROSS_X, QUAD_ACROSS_Y, QUAD_ACROSS_DIAGONAL } DxQuadOp;

#endif

/* A decoded DXBC program. Enums have the numbers of the token format. */
#ifndef DXILC_DXBC_PROGRAM_H
#define DXILC_DXBC_PROGRAM_H

#include "container/container.h"
#include "dxbc/dxbc.h"
#include "dxbc/opcode_table.h"
#include "signature/signature.h"

#define AS_DXBC_OPCODE(name, number, ...) DXBC_##name = number,
typedef enum { DXBC_OPCODES(AS_DXBC_OPCODE) DXBC_OPCODE_COUNT } DxbcOpcode;

/* What the converter does for an opcode. */
typedef enum {
    DO_RESERVED,
    DO_DECLARATION,
    DO_CLASS_LINKAGE,
    DO_NOTHING,
    DO_FLOW, /* ends a basic block */
    DO_DISCARD,
    DO_SYNC,
    DO_EMIT,
    DO_EVALUATE,
    DO_SAMPLE,
    DO_LOD,
    DO_TEXEL_LOAD,
    DO_TEXEL_STORE,
    DO_TEXTURE_SIZE,
    DO_BUFFER_SIZE,
    DO_SAMPLE_COUNT,
    DO_SAMPLE_POSITION,
    DO_LOAD,
    DO_STORE,
    DO_ATOMIC,
    DO_COMPARE_EXCHANGE,
    DO_COUNTER,
    DO_DOT,
    /* From here on, each lane is computed alone. */
    DO_MOVE,
    DO_SELECT,
    DO_SWAP,
    DO_BINARY,
    DO_SHIFT,
    DO_LOGIC,
    DO_NEGATE,
    DO_RECIPROCAL,
    DO_COMPARE,
    DO_CAST,
    DO_TO_INTEGER,
    DO_FROM_HALF,
    DO_DX,
    DO_SINCOS,
    DO_TWO_RESULTS,
} DxbcAction;

typedef struct {
    char name[33];
    char operands[9]; /* in the letters of opcode_table.h */
    uint8_t action, parameter;
} DxbcOpcodeInfo;

extern const DxbcOpcodeInfo dxbc_opcodes[DXBC_OPCODE_COUNT];

typedef enum {
    REG_TEMP,
    REG_INPUT,
    REG_OUTPUT,
    REG_INDEXABLE_TEMP,
    REG_LITERAL,
    REG_LITERAL_64,
    REG_SAMPLER,
    REG_RESOURCE,
    REG_CONSTANT_BUFFER,
    REG_IMMEDIATE_BUFFER,
    REG_LABEL,
    REG_PRIMITIVE_ID,
    REG_DEPTH,
    REG_NULL,
    REG_RASTERISER,
    REG_OUTPUT_COVERAGE,
    REG_STREAM,
    REG_FUNCTION_BODY,
    REG_FUNCTION_TABLE,
    REG_INTERFACE,
    REG_FUNCTION_INPUT,
    REG_FUNCTION_OUTPUT,
    REG_CONTROL_POINT_ID,
    REG_FORK_INSTANCE,
    REG_JOIN_INSTANCE,
    REG_INPUT_CONTROL_POINT,
    REG_OUTPUT_CONTROL_POINT,
    REG_PATCH_CONSTANT,
    REG_DOMAIN_POINT,
    REG_THIS,
    REG_UAV,
    REG_SHARED,
    REG_THREAD_ID,
    REG_GROUP_ID,
    REG_THREAD_IN_GROUP,
    REG_INPUT_COVERAGE,
    REG_FLAT_THREAD_IN_GROUP,
    REG_GS_INSTANCE,
    REG_DEPTH_GREATER_EQUAL,
    REG_DEPTH_LESS_EQUAL,
    REG_CYCLE_COUNTER,
    REG_STENCIL_REF,
    REG_INNER_COVERAGE,
    REG_FILE_COUNT,
} RegisterFile;

typedef struct {
    char name[26];
    uint8_t least_indices, most_indices;
    uint8_t stages; /* a STAGE_BIT for each that has it */
} RegisterFileInfo;

extern const RegisterFileInfo dxbc_register_files[REG_FILE_COUNT];

typedef enum { SELECTS_NOTHING, SELECTS_MASK, SELECTS_SWIZZLE, SELECTS_ONE, SELECTS_SCALAR } Selection;
enum { MODIFIER_NEGATE = 1, MODIFIER_ABSOLUTE = 2 };
enum { PRECISION_FULL, PRECISION_F16, PRECISION_F2_8, PRECISION_I16 = 4, PRECISION_U16 };

enum { DXBC_MAX_TEMPS = 4096, DXBC_MAX_BUFFER_ROWS = 4096, DXBC_MAX_NESTING = 256 };

/* A lane is a position in an instruction's vector; a component is a position in a register. */
typedef struct DxbcOperand {
    uint8_t file, selection, index_count;
    uint8_t mask;       /* the components that it names as a destination */
    uint8_t swizzle[4]; /* the component that each lane reads */
    uint8_t modifier, precision;
    bool non_uniform;
    uint32_t serial;   /* counts the program's r# operands, from 1 */
    uint32_t index[4]; /* the literal part of each index; or a literal's words */
    const struct DxbcOperand *relative[3];
} DxbcOperand;

typedef struct {
    const DxbcOpcodeInfo *info;
    const DxbcOperand *operands;
    const uint32_t *words; /* the tokens that are not operands */
    uint32_t word_count;
    uint32_t token;
    uint32_t extensions[4]; /* the extended opcode token of each kind, or 0 */
    uint16_t opcode;
    uint8_t operand_count, destination_count;
    Span span;

    /* Control flow, as positions in the program. */
    uint32_t next; /* of if, else, loop, switch, case, default, a label or a phase: where the part that it opens ends */
    uint32_t end;  /* of if, loop and switch: their last instruction */
    uint32_t
        owner; /* of break, continue, else, case, default and the three ends: their construct; of a call, its label */
} DxbcInst;

enum { EXTENSION_OFFSETS = 1, EXTENSION_DIMENSION, EXTENSION_RETURN_TYPE };
enum { CUSTOM_IMMEDIATE_BUFFER = 3 };
enum { RESULT_FLOAT, RESULT_RECIPROCAL, RESULT_UINT }; /* of resinfo */

enum {
    GLOBAL_REFACTORING = 1,
    GLOBAL_EARLY_DEPTH = 4,
    GLOBAL_SKIP_OPTIMISATION = 16,
    GLOBAL_ALL_RESOURCES_BOUND = 256,
};

/* Bits of dxbc_controls for a UAV's declaration. */
enum { UAV_GLOBALLY_COHERENT = 1 << 5, UAV_RASTERISER_ORDERED = 1 << 6, UAV_ORDERED_COUNTER = 1 << 12 };

/* The lowest `width` of the opcode token's 13 bits that differ by opcode. */
static inline uint32_t dxbc_controls(const DxbcInst *inst, unsigned width) {
    return inst->token >> 11 & (uint32_t)low_bits(width);
}

static inline bool dxbc_saturates(const DxbcInst *inst) { return inst->token >> 13 & 1; }
static inline bool dxbc_tests_non_zero(const DxbcInst *inst) { return inst->token >> 18 & 1; }
static inline unsigned dxbc_precise_lanes(const DxbcInst *inst) { return inst->token >> 19 & 15; }
static inline uint32_t dxbc_sample_count(const DxbcInst *declaration) { return declaration->token >> 16 & 127; }

static inline int32_t dxbc_texel_offset(const DxbcInst *inst, unsigned axis) {
    return (int32_t)sign_extend(inst->extensions[EXTENSION_OFFSETS] >> (9 + 4 * axis), 4);
}

static inline bool dxbc_is_immediate_buffer(const DxbcInst *inst) {
    return inst->opcode == DXBC_CUSTOM_DATA && inst->token >> 11 == CUSTOM_IMMEDIATE_BUFFER;
}

static inline bool dxbc_is_literal(const DxbcOperand *operand) {
    return operand->file == REG_LITERAL || operand->file == REG_LITERAL_64;
}

static inline bool dxbc_is_resource(RegisterFile file) {
    return file == REG_SAMPLER || file == REG_RESOURCE || file == REG_UAV || file == REG_CONSTANT_BUFFER;
}

static inline bool dxbc_is_half(uint32_t precision) {
    return precision == PRECISION_F16 || precision == PRECISION_F2_8;
}

/* Fails the job if the instruction is too short to have this word. */
uint32_t dxbc_word(Job *job, const DxbcInst *inst, uint32_t position);

/* D3D_NAME's numbers, beyond those that need no name here. */
enum {
    SYSTEM_SAMPLE_INDEX = 10,
    SYSTEM_QUAD_EDGE,
    SYSTEM_QUAD_INSIDE,
    SYSTEM_TRIANGLE_EDGE,
    SYSTEM_TRIANGLE_INSIDE,
    SYSTEM_LINE_DETAIL,
    SYSTEM_LINE_DENSITY,
    SYSTEM_TARGET = 64,
};

enum { ELEMENT_UINT = 1, ELEMENT_INT, ELEMENT_FLOAT };
#define NO_REGISTER UINT32_MAX

/* One row of a signature. */
typedef struct {
    Str name;
    uint32_t index, system_value, type, register_index, stream, precision;
    uint8_t mask;
    uint8_t access_mask; /* of an input, what is always read; of an output, what is never written */
    Span span;
} DxbcElement;

typedef struct {
    DxbcElement *items;
    uint32_t count;
    bool present;
} DxbcSignature;

struct DxbcProgram {
    Container container; /* without parts for bare tokens */
    Stage stage;
    uint32_t model; /* 0x51 for 5.1 */
    VEC(DxbcInst) code;
    uint32_t main_end; /* the position of the first label or phase, or the count */
    uint32_t temp_count, temp_operand_count;
    bool has_calls, has_precise;
    uint64_t features; /* the SFI0 part */
    DxbcSignature signatures[SIG_KIND_COUNT];
};

/* Fails the job if the file starts as a Direct3D 9 shader does, which has no container. */
void dxbc_refuse_direct3d_9(Job *job, Bytes file);

/* `tokens` start with the version token, which lies at byte `offset` of the input. */
void dxbc_decode(Job *job, DxbcProgram *program, Bytes tokens, uint32_t offset);

/* Checks that control flow nests, and sets each instruction's `next`, `end` and `owner`. */
void dxbc_link_flow(Job *job, DxbcProgram *program);

/* The zero-terminated text at an offset in a part; fails the job if it is not inside. */
Str dxbc_part_text(Job *job, const Container *container, const Part *part, uint32_t offset);

#endif

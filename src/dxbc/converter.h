/* The state of one conversion, and what its files offer one another. */
#ifndef DXILC_DXBC_CONVERTER_H
#define DXILC_DXBC_CONVERTER_H

#include "dxbc/program.h"
#include "shader/shader.h"

/* Storage of no declared type, whose type inference chooses: a web of r# components, a column of x# or icb, or a g#.
 * A web is the writes that reach a common read, with all their reads. 0 is none. */
typedef uint32_t Cell;

/* x# and icb are an array for each column, so that each has its own type and an index needs no scaling. */
typedef struct {
    uint8_t file;
    uint32_t length;       /* in registers; of g#, in words */
    uint32_t stride;       /* of a structured g#, in bytes */
    const uint32_t *words; /* of icb */
    Cell first_cell;
    Value storage[4]; /* made on first use */
} RegisterArray;

/* Where a component of a stage's register lies in the DXIL signature. */
typedef struct {
    uint16_t element; /* 1 + its id, or 0 for none */
    uint8_t row, col;
} Slot;

/* oDepth, oMask and oStencilRef are kept as further output registers. */
enum { ROW_DEPTH = SIG_MAX_ROWS, ROW_COVERAGE, ROW_STENCIL_REF, STAGE_REGISTERS };

/* The registers of one signature. */
typedef struct {
    Slot (*slots)[STAGE_REGISTERS][4]; /* by stream; NULL if there are no elements */
    unsigned stream_count;
    uint32_t indexed_rows;                  /* a bit for each register in a dcl_indexrange */
    uint8_t declared[STAGE_REGISTERS];      /* the components of outputs */
    uint8_t interpolation[STAGE_REGISTERS]; /* of a pixel shader's inputs */
} StageFile;

typedef struct {
    BlockId end, again; /* where break and continue go; a label has an `end` while it is being called */
    BlockId header;
} Exits;

typedef struct {
    Job *job;
    Arena *arena;
    const DxbcProgram *program;
    Module *m;
    Shader *shader;
    Entry *entry;

    /* Declarations. */
    IntMap declared; /* a register file and number to 1 + a position in one of the next two */
    VEC(Resource *) resources;
    VEC(RegisterArray) arrays;
    StageFile files[SIG_KIND_COUNT];
    uint32_t shared_bytes, indexable_registers;
    uint8_t depth_semantic;
    bool reads_primitive_id, reads_sample_index;
    bool is_strict;     /* every float operation is precise */
    bool keeps_halves;  /* min16float stays 16 bits wide */
    bool clamps_arrays; /* indices into x# */

    /* Inference. A component of the r# operand with serial number N is node 4 N + component. */
    Cell *webs; /* by node */
    uint32_t cell_count;
    uint8_t *cell_types;

    /* Emission. */
    Builder *b;
    const DxbcInst *inst;
    Var *vars; /* by cell, made on first use */
    Var outputs[STAGE_REGISTERS][4];
    SigKind output_kind;
    uint32_t phase_instance;
    Value cycle_counter; /* the lanes of one instruction share a reading */
    Exits *exits;        /* by the position of a control instruction */
    IntMap counters;     /* a u#'s number to the opcode that first moved its counter */
    BlockId return_block;
    uint32_t call_depth;
    uint64_t repeated_steps;
} Converter;

/* Calls and phase instances multiply a program, so the work inside them has a limit. */
static inline void dxbc_count_step(Converter *c) { c->repeated_steps += c->call_depth || c->phase_instance; }

#define EACH_LANE(lane, mask)                 \
    for (unsigned lane = 0; lane < 4; lane++) \
        if ((mask) >> lane & 1)

/* Reports that the current instruction is malformed: its name, then `fault`. */
_Noreturn void dxbc_fail(const Converter *c, const char *fault);

/* declare.c */

void dxbc_declare(Converter *c);
Resource *dxbc_find_resource(const Converter *c, RegisterFile file, uint32_t number); /* NULL if undeclared */
Resource *dxbc_resource(const Converter *c, const DxbcOperand *operand);
RegisterArray *dxbc_array(const Converter *c, const DxbcOperand *operand);
SigKind dxbc_output_kind(const DxbcInst *inst, SigKind before); /* which signature o# means from this instruction on */
unsigned dxbc_stream(const Converter *c);                       /* that the instruction names; 0 if it names none */

/* signatures.c */

void dxbc_convert_signatures(Converter *c);

/* lanes.c: which lanes of its operands the current instruction touches, and as what. */

unsigned dxbc_lanes(const Converter *c, unsigned position);
unsigned dxbc_feeding_lane(const DxbcInst *inst, unsigned position, unsigned destination_lane);
TypeId dxbc_operand_type(const Converter *c, unsigned position); /* TY_NONE for bits that are only moved */
unsigned dxbc_resource_position(const DxbcInst *inst);
const DxbcOperand *dxbc_resource_operand(const Converter *c);

typedef struct {
    uint8_t coordinates, dimensions, offsets; /* how many of each; an array's layer is a coordinate only */
} Extent;

Extent dxbc_extent(const Converter *c); /* of the current instruction's resource or g# */

/* webs.c and infer.c */

void dxbc_find_webs(Converter *c);
void dxbc_infer_types(Converter *c);
Cell dxbc_cell(const Converter *c, const DxbcOperand *operand, unsigned component);

/* The type in which a component is kept. TY_I1 is all ones or zero; TY_NONE is bits that can be had as any type. */
TypeId dxbc_stored_type(const Converter *c, const DxbcOperand *operand, unsigned component);

/* operands.c */

/* The same bits as another type; but TY_I1 from another is "not zero", and TY_F16 is a float of less precision. */
Value dxbc_reinterpret(Converter *c, Value value, TypeId type);

/* A source's lane, with its swizzle and modifier. A double is this lane and the next. */
Value dxbc_read(Converter *c, const DxbcOperand *source, unsigned lane, TypeId type);
Value dxbc_modify(Converter *c, Value value, unsigned modifier);

/* The first lanes of the current instruction's source, in its own type. */
void dxbc_read_lanes(Converter *c, unsigned position, unsigned count, Value *values);
Value dxbc_read_scalar(Converter *c, unsigned position);

Value dxbc_index(Converter *c, const DxbcOperand *operand, unsigned position);
Value dxbc_handle(Converter *c, const DxbcOperand *operand);
Value dxbc_array_element(Converter *c, RegisterArray *array, unsigned column, Value index);

/* Saturates and writes the lanes of the current instruction's destinations. */
typedef struct {
    Value lanes[2][4];
} Results;

void dxbc_write(Converter *c, const Results *results);
void dxbc_write_everywhere(Converter *c, Value value);
Value dxbc_mapped_status(Converter *c, Value loaded);

/* stage_io.c */

TypeId dxbc_stage_register_type(const Converter *c, const DxbcOperand *operand, unsigned component);
Value dxbc_read_stage_register(Converter *c, const DxbcOperand *source, unsigned component);
void dxbc_write_output(Converter *c, const DxbcOperand *destination, Value index, unsigned component, Value value);
void dxbc_store_outputs(Converter *c, unsigned stream);
void dxbc_pass_control_point_through(Converter *c);
void dxbc_convert_evaluate(Converter *c);
void dxbc_convert_emit(Converter *c);

/* arithmetic.c, textures.c and memory.c each convert the current instruction. */

void dxbc_convert_lanewise(Converter *c);
void dxbc_convert_dot(Converter *c);

void dxbc_convert_sample(Converter *c);
void dxbc_convert_lod(Converter *c);
void dxbc_convert_texel_load(Converter *c);
void dxbc_convert_texel_store(Converter *c);
void dxbc_convert_texture_size(Converter *c);
void dxbc_convert_sample_count(Converter *c);
void dxbc_convert_sample_position(Converter *c);

void dxbc_convert_load(Converter *c);
void dxbc_convert_store(Converter *c);
void dxbc_convert_atomic(Converter *c);
void dxbc_convert_counter(Converter *c);
void dxbc_convert_buffer_size(Converter *c);
void dxbc_convert_sync(Converter *c);

/* flow.c */

/* Converts the instructions from `first` up to `end`; a `ret` among them goes on after them. */
void dxbc_convert_routine(Converter *c, uint32_t first, uint32_t end);

/* reflection.c */

/* Gives resources the names and layouts of the RDEF part. */
void dxbc_describe_resources(Converter *c);

#endif

/* Builds a function body in SSA form, folding and reusing values as it goes.
 *
 * Blocks are started in source order: every forward branch to a block comes before the block is started. A loop is
 * ir_begin_loop, its body, and ir_end_loop; the only backward branches go to the header of a loop that is still open.
 * Front ends make no phis. They write and read variables, and the builder places the phis.
 *
 * After a terminator, or once ir_start_block has returned false, the position is unreachable. Calls there add nothing
 * and return a placeholder of the right type, so checking ir_reachable only saves work.
 *
 * No result is ever a form that the DXIL validator refuses: where LLVM leaves a constant operation undefined, such as
 * division by zero or an index out of range, the builder picks some valid value. Languages that define those cases
 * guard them first. */
#ifndef DXILC_IR_BUILDER_H
#define DXILC_IR_BUILDER_H

#include "ir/dx_ops.h"
#include "ir/module.h"

typedef uint32_t Var; /* a mutable scalar; 0 is none */

typedef struct {
    Module *m;
    Function *function;
    BlockId block; /* the position; 0 where unreachable */
    Span span;     /* the caller keeps this at the source of what it emits */
    bool precise;  /* while set, new operations get FLAG_PRECISE */
    bool inexact;  /* while set, x * 0 is 0 and x + 0 is x */
    struct BuilderState *state;
} Builder;

/* Gives `function` its parameters, if it has none, and a new body with an entry block. */
Builder *ir_begin_function(Module *m, Function *function);

/* Every loop must be ended, and the position unreachable. */
void ir_end_function(Builder *b);

/* Makes room for a body of about this size, which saves growing step by step. */
void ir_expect_size(Builder *b, uint32_t blocks, uint32_t instructions);

/* Control flow. A block id is only a label to branch to: the builder may join it to its predecessor. */

static inline bool ir_reachable(const Builder *b) { return b->block != 0; }

BlockId ir_new_block(Builder *b);

/* A reachable position falls through into the block. Returns false if nothing reaches it. */
bool ir_start_block(Builder *b, BlockId block);

void ir_jump(Builder *b, BlockId target);
void ir_branch(Builder *b, Value condition, BlockId if_true, BlockId if_false);
void ir_switch(Builder *b, Value selector, BlockId otherwise, const Value *cases, const BlockId *targets,
               uint32_t count);
void ir_return(Builder *b, Value result); /* 0 for none */
void ir_unreachable(Builder *b);          /* DXIL allows this only after IgnoreHit and AcceptHitAndEndSearch */

enum { MAX_LOOP_DEPTH = 1024 };

/* Starts a new block, the loop's header, and returns it. Jump to it to go round again. */
BlockId ir_begin_loop(Builder *b);

/* Ends the innermost loop. The position must be unreachable. */
void ir_end_loop(Builder *b);

/* An i1 that is true once the innermost loop has gone round 2^64 times. Call it first in the header, and leave the
 * loop if it holds. The optimiser removes it from a loop that provably ends. */
Value ir_loop_expired(Builder *b);

/* An i1 that is true, though no compiler can see that: the load from dx.break.cond. A `break` guarded by it stays
 * inside its loop, and so do the wave operations before it. */
Value ir_opaque_true(Builder *b);
Value ir_opaque_zero(Builder *b); /* the i32 behind it */

/* Variables. One that is read before it is written is zero. */

Var ir_new_var(Builder *b, TypeId type); /* consecutive calls give consecutive numbers */
void ir_write(Builder *b, Var var, Value value);
Value ir_read(Builder *b, Var var);

/* Arithmetic. Float operations are `fast` unless they feed something precise. */

Value ir_binary(Builder *b, Op op, Value x, Value y);
Value ir_compare(Builder *b, Predicate predicate, Value x, Value y);
Value ir_cast(Builder *b, Op op, Value x, TypeId type); /* a cast to the value's own type is the value */
Value ir_select(Builder *b, Value condition, Value if_true, Value if_false);
Value ir_extract(Builder *b, Value aggregate, uint32_t index);

Value ir_not(Builder *b, Value x);                      /* of an i1, or every bit of a wider integer */
Value ir_negate(Builder *b, Value x);                   /* of an integer or a float */
Value ir_join_words(Builder *b, Value low, Value high); /* two i32 as an i64 */

static inline Value ir_add(Builder *b, Value x, Value y) { return ir_binary(b, OP_ADD, x, y); }
static inline Value ir_sub(Builder *b, Value x, Value y) { return ir_binary(b, OP_SUB, x, y); }
static inline Value ir_mul(Builder *b, Value x, Value y) { return ir_binary(b, OP_MUL, x, y); }
static inline Value ir_and(Builder *b, Value x, Value y) { return ir_binary(b, OP_AND, x, y); }
static inline Value ir_or(Builder *b, Value x, Value y) { return ir_binary(b, OP_OR, x, y); }
static inline Value ir_xor(Builder *b, Value x, Value y) { return ir_binary(b, OP_XOR, x, y); }
static inline Value ir_fadd(Builder *b, Value x, Value y) { return ir_binary(b, OP_FADD, x, y); }
static inline Value ir_fsub(Builder *b, Value x, Value y) { return ir_binary(b, OP_FSUB, x, y); }
static inline Value ir_fmul(Builder *b, Value x, Value y) { return ir_binary(b, OP_FMUL, x, y); }
static inline Value ir_fdiv(Builder *b, Value x, Value y) { return ir_binary(b, OP_FDIV, x, y); }
static inline Value ir_bitcast(Builder *b, Value x, TypeId type) { return ir_cast(b, OP_BITCAST, x, type); }

/* Promises that an i32, read as unsigned, is within these bounds in the current block and those it dominates. */
void ir_assume_range(Builder *b, Value v, uint32_t least, uint32_t most);

/* Makes `v`, and all that feeds it, exact: for invariant outputs. */
void ir_mark_precise(Builder *b, Value v);

/* Memory. Arrays have one dimension, of scalars. The optimiser turns an alloca into variables where every index into
 * it is, or unrolls to, a constant, and reads a constant global at compile time. */

Value ir_alloca(Builder *b, TypeId type); /* goes to the entry block; its contents start undefined */
Value ir_gep(Builder *b, Value pointer, const Value *indices, uint32_t count);
Value ir_element(Builder *b, Value pointer, Value index); /* getelementptr pointer, 0, index */
Value ir_load(Builder *b, Value pointer);
void ir_store(Builder *b, Value pointer, Value value);
Value ir_atomic_rmw(Builder *b, RmwOp op, Value pointer, Value value);
Value ir_compare_exchange(Builder *b, Value pointer, Value expected, Value replacement); /* gives the old value */

/* Calls. */

/* `operands` follow the opcode, and there must be as many as the operation takes. A 0 among them is `undef` of the
 * right type. `overload` is TY_VOID for an operation that has none. A handle with constant operands goes to the entry
 * block, so front ends may ask for one at each use. The optimiser narrows the mask of a RawBufferLoad to what is read.
 */
Value ir_dx(Builder *b, DxOp op, TypeId overload, const Value *operands, uint32_t count);

#define IR_DX(b, op, overload, ...) \
    ir_dx(b, op, overload, (const Value[]){__VA_ARGS__}, COUNT(((const Value[]){__VA_ARGS__})))

static inline Value ir_dx0(Builder *b, DxOp op, TypeId overload) { return ir_dx(b, op, overload, NULL, 0); }

/* For operations overloaded on the type of their first operand. */
static inline Value ir_dx1(Builder *b, DxOp op, Value x) { return IR_DX(b, op, ir_type_of(b->m, x), x); }
static inline Value ir_dx2(Builder *b, DxOp op, Value x, Value y) { return IR_DX(b, op, ir_type_of(b->m, x), x, y); }
static inline Value ir_dx3(Builder *b, DxOp op, Value x, Value y, Value z) {
    return IR_DX(b, op, ir_type_of(b->m, x), x, y, z);
}

/* Any instruction but a phi or terminator, described by op, flags, sub, type, aux, count and arg, which is copied.
 * It is folded like one from the calls above. */
Value ir_emit(Builder *b, Inst inst);

#endif

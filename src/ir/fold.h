/* The builder's simplifications.
 *
 * A rule gives a value that equals the instruction bit for bit, or 0 if it has none. NaNs count as one value, and
 * a denormal may stay where the hardware would flush it. Every rule works on smaller operands than it was given, so
 * folding ends. Constants are on the right of operations that commute. */
#ifndef DXILC_IR_FOLD_H
#define DXILC_IR_FOLD_H

#include "ir/builder.h"

/* May rewrite the operands of `inst` when it gives 0. */
Value fold(Builder *b, Inst *inst);

Value fold_int_binary(Builder *b, Op op, Value x, Value y);
Value fold_float_binary(Builder *b, Op op, Value x, Value y);
Value fold_compare(Builder *b, Predicate predicate, Value x, Value y);
Value fold_select(Builder *b, Value condition, Value x, Value y);
Value fold_cast(Builder *b, Op op, Value x, TypeId type);
Value fold_dx(Builder *b, Inst *call);

/* The exception to "bit for bit": see Builder.inexact. */
Value fold_inexact(Builder *b, const Inst *inst);
bool fold_inexact_applies(const Module *m, const Inst *inst);

uint64_t evaluate_int_binary(Op op, uint64_t x, uint64_t y, unsigned width);
bool evaluate_int_compare(Predicate predicate, uint64_t x, uint64_t y, unsigned width);

/* What is known of an integer, read as unsigned, at the builder's position. */
typedef struct {
    uint64_t least, most;
    uint64_t ones; /* the bits that may be set */
} Range;

Range fold_range(const Builder *b, Value v);
Range fold_range_thoroughly(const Builder *b, Value v); /* slower, for answers that can remove a branch */

/* A constant if a dominating branch has decided the condition; else the condition. */
Value fold_known_truth(Builder *b, Value condition);

/* Matches `v` against "operand `op` constant". */
static inline bool fold_match(const Module *m, Value v, Op op, Value *operand, uint64_t *constant) {
    const Inst *inst = ir_inst(m, v);
    if (inst->op != op || !ir_is_const(m, inst->arg[1])) return false;
    *operand = inst->arg[0];
    *constant = ir_bits(m, inst->arg[1]);
    return true;
}

/* These give 0 where `v` is something else. */
static inline Value fold_operand_of_not(const Module *m, Value v) {
    const Inst *inst = ir_inst(m, v);
    return inst->op == OP_XOR && ir_is_bits(m, inst->arg[1], low_bits(type_bits(inst->type))) ? inst->arg[0] : 0;
}

static inline uint64_t sign_bit(TypeId type) { return (low_bits(type_bits(type)) >> 1) + 1; }

static inline Value fold_operand_of_negation(const Module *m, Value v) {
    const Inst *inst = ir_inst(m, v);
    if (inst->op != OP_SUB && inst->op != OP_FSUB) return 0;
    return ir_is_bits(m, inst->arg[0], inst->op == OP_SUB ? 0 : sign_bit(inst->type)) ? inst->arg[1] : 0;
}

#endif

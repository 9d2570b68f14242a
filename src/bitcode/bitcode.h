/* The IR to and from LLVM 3.7 bitcode. */
#ifndef DXILC_BITCODE_BITCODE_H
#define DXILC_BITCODE_BITCODE_H

#include "ir/module.h"

/* Limits on the types and constants that are read. A size counts the nodes of the tree with shared parts written out:
 * every member of a struct or constant, and an array type's element once. */
enum { BITCODE_MAX_NESTING = 128, BITCODE_MAX_TREE_SIZE = 1 << 20 };

/* Reads a module as it is, without folding, or fails the job under a rule such as Bitcode.Valid. `file_offset` is the
 * place of `bitcode` in the input, for spans. Nothing in the module points into `bitcode`.
 *
 * Later layers may rely on these without a check:
 * - Every TypeId, Value, BlockId, MdId, AttributesId and attachment kind is in range. No operand is 0.
 * - Types and constants have no cycles, not even through pointers (but an initialiser may name any global), and keep
 *   the limits above. Integers have 1 to 64 bits; floats are half, float or double. Members, elements and parameters
 *   have types that LLVM allows there. Equal constants are one Value.
 * - Every instruction and constant passes ir_typing_fault.
 *   So a call's `aux` is an OP_FUNCTION whose type fits the arguments, the
 *   indices of getelementptr and extractvalue lead to a member, and a switch's cases are OP_CONST.
 * - Operands are constants, globals, functions, or parameters and instructions of the same function. Each block ends in
 *   its only terminator; targets and a phi's blocks are in the same function.
 * - An initialiser is a constant of its global's type. An MD_VALUE is a constant, global or function, unless it is the
 *   direct operand of an OP_METADATA. Named metadata and attachments hold tuples or debug nodes, never null.
 * - A call is OP_DX if its callee is a declaration named dx.op.*, and its first argument an i32 constant for which
 *   dx_op_exists. `arg` still starts with that opcode. Any other call, of a dx.op function too, is OP_CALL.
 *
 * These are left to the validator: that an OP_DX's callee has the name and type of its operation, and so the number
 * and types of its operands; that definitions dominate uses; that phis come first and agree with the predecessors; that
 * nothing branches to the entry block; that cases differ; linkage and attributes; and the shape of metadata, which may
 * have cycles and any depth. */
Module *bitcode_read(Job *job, Bytes bitcode, uint32_t file_offset);

/* Where an OP_OPEN_CONST was written: five 8-bit chunks of a variable-width number, with the sign in its lowest bit. */
typedef struct {
    uint32_t key; /* the constant's `aux` */
    uint32_t bit; /* from the start of the bitcode */
} PatchSite;

enum { PATCH_SITE_BITS = 40 };

typedef struct {
    Bytes bytes;            /* a multiple of four */
    const PatchSite *sites; /* one for each open constant that is used */
    uint32_t site_count;
} Bitcode;

/* Writes the module's globals, functions and named metadata, with only the types, constants, attributes and metadata
 * that those reach. The module must be past the optimiser, or one that was read. */
Bitcode bitcode_write(const Module *m);

/* Sets an open constant. The caller has checked that the PATCH_SITE_BITS from `bit` lie inside the bitcode. */
void bitcode_patch(uint8_t *bitcode, uint32_t bit, uint32_t value);

#endif

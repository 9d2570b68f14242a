/* LLVM's rules for one instruction: the number and types of its operands, its result type, and its literal fields. */
#ifndef DXILC_IR_TYPING_H
#define DXILC_IR_TYPING_H

#include "ir/module.h"

/* What is wrong with an instruction or constant expression, as static text; NULL if nothing is. Its operands and types
 * must be in range. `result` is the type that the enclosing function returns. */
const char *ir_typing_fault(const Module *m, const Inst *inst, TypeId result);

/* The type that a getelementptr's pointer and indices lead to; TY_NONE if they lead nowhere. */
TypeId ir_indexed_type(const Module *m, const Value *operands, uint32_t count);

/* The member that an extractvalue or insertvalue names; TY_NONE if there is none. */
TypeId ir_member_type(const Module *m, const Inst *inst);

/* Whether values of the type can be in memory. */
bool ir_is_sized(const Module *m, TypeId type);

#endif

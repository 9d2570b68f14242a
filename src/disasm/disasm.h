/* DXIL as text, in LLVM 3.7's assembly language. */
#ifndef DXILC_DISASM_DISASM_H
#define DXILC_DISASM_DISASM_H

#include "base/buffer.h"
#include "container/container.h"
#include "ir/module.h"

/* The container's DXIL part as text that Microsoft's assembler accepts, under comments that list its features,
 * signatures and bindings. Fails the job if there is no such part, or if its bitcode cannot be read. */
Str disasm_container(Job *job, const Container *container);

/* A module alone. It may be unfinished: an operand or target that is in no function shows as its id, like %v12. */
void disasm_module(Buffer *out, const Module *m);

/* One line each, for a finding; the text ends in a zero byte. An instruction is numbered as in the whole listing, which
 * takes time in proportion to the module. Any other value is shown as an operand, with its type. */
Str disasm_value(const Module *m, Value v);
Str disasm_type(const Module *m, TypeId type);

#endif

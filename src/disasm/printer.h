/* What the files of the disassembler share. */
#ifndef DXILC_DISASM_PRINTER_H
#define DXILC_DISASM_PRINTER_H

#include "disasm/disasm.h"

typedef struct {
    Buffer *out;
    const Module *m;
    IntMap numbers; /* from value_key and block_key to the number of what has no name, plus one */
    bool one_line;  /* of a single instruction: only the keys that are in `numbers` already get a number */
} Printer;

#define NOT_NUMBERED UINT32_MAX

static inline uint64_t value_key(Value v) { return v; }
static inline uint64_t block_key(BlockId block) { return (uint64_t)1 << 32 | block; }

/* Writes the format, with each of these replaced by an argument:
 *   %s  a C string      %u  a uint32_t      %T  a TypeId      %B  a BlockId      %M  an MdId
 *   %V  a Value         %O  a Value after its type */
void print(Printer *p, const char *format, ...);

/* Bytes that are not printable ASCII become \XX, and so do the backslash and the double quote. */
void print_escaped(Buffer *out, Str text);
void print_quoted(Printer *p, Str text);
void print_identifier(Printer *p, const char *sigil, Str name);
void print_signed(Printer *p, int64_t n);

void print_struct_body(Printer *p, const IrType *type);
void print_operands(Printer *p, const Value *operands, uint32_t count); /* with their types */
void print_alignment(Printer *p, const char *before, unsigned encoded);
void print_attributes(Printer *p, AttributesId list, uint32_t slot); /* each after a space */

/* The operation's name with its flags and predicate. */
void print_operation(Printer *p, const Inst *inst);
void print_instruction(Printer *p, Value v);

void print_metadata_operand(Printer *p, MdId id);
void print_attachments(Printer *p, Value v, const char *separator);
void print_module_metadata(Printer *p);

#endif

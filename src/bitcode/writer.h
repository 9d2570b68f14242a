/* What the files of the bitcode writer share. */
#ifndef DXILC_BITCODE_WRITER_H
#define DXILC_BITCODE_WRITER_H

#include "bitcode/bit_writer.h"
#include "bitcode/bitcode.h"
#include "bitcode/numbering.h"

enum { SHORT_RECORD = 48 };

typedef struct {
    const Module *m;
    Numbering numbers;
    BitWriter bits;
    uint64_t *fields, *top; /* the record being made */
    size_t capacity;
    uint32_t position;            /* what Numbering.values holds for the next result */
    const Value *local_constants; /* the next body's part of Numbering.local_constants */
    VEC(PatchSite) sites;
} Writer;

void grow_record(Writer *w, size_t count);

/* A record always has room for SHORT_RECORD fields. This makes room for `count` more than those, before the first. */
static inline void reserve_fields(Writer *w, size_t count) {
    if (count + SHORT_RECORD > w->capacity) grow_record(w, count + SHORT_RECORD);
}

static inline void push(Writer *w, uint64_t field) { *w->top++ = field; }
static inline void push_type(Writer *w, TypeId type) { push(w, type_number(&w->numbers, type)); }
static inline void push_absolute(Writer *w, Value v) { push(w, value_number(&w->numbers, v)); }

static inline void push_type_and_absolute(Writer *w, Value v) {
    push_type(w, ir_type_of(w->m, v));
    push_absolute(w, v);
}

static inline void end_record(Writer *w, unsigned shape) {
    size_t count = (size_t)(w->top - w->fields);
    w->top = w->fields;
    bits_record(&w->bits, shape, w->fields, count);
}

/* The bits of Inst.flags that go into the record. */
static inline unsigned record_flags(const Inst *inst) { return inst->flags & FLAG_FAST; }

void write_constants(Writer *w, const Value *constants, uint32_t count);
void write_function(Writer *w, const Function *function);

#endif

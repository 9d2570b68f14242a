/* Finds what a module reaches, and gives each thing its number in the file. */
#ifndef DXILC_BITCODE_NUMBERING_H
#define DXILC_BITCODE_NUMBERING_H

#include "ir/module.h"

/* Each array is indexed by the IR's id. All but `values` hold the file's number plus one, or 0 for what is unused. */
typedef struct {
    const Module *m;
    uint32_t *types, *metadata, *attributes;

    /* A function's parameters and results count up from 1, and what the module defines counts down from 0, so one
     * subtraction gives any operand's distance. */
    uint32_t *values;
    uint32_t module_values; /* globals, functions and constants */

    /* The constant expressions that each body defines for itself, a 0 ending each body's list. They have no entry in
     * `values`, but their numbers, between the parameters and the results, are kept free. */
    U32Vec local_constants;
    uint32_t *local_places; /* by Value: one past its last index in that list */
    uint32_t first_local;   /* the index where the current body's list starts */

    U32Vec type_order, constant_order, attribute_order;
    U32Vec pending_metadata;
    uint32_t metadata_count;
    uint32_t instruction_count, most_values, most_blocks; /* the last two in any one function */
    bool has_metadata_operands;
} Numbering;

void number_module(Numbering *n, const Module *m);

static inline uint32_t type_number(const Numbering *n, TypeId type) { return n->types[type] - 1; }
static inline uint32_t value_number(const Numbering *n, Value v) { return n->values[v] + n->module_values - 1; }

/* Whether a metadata operand wraps a parameter or an instruction, and so belongs to its function. */
bool is_local_metadata(const Module *m, const Inst *operand);

/* Whether an aggregate is written as plain numbers, whose elements then need no constants of their own. */
bool is_data_constant(const Module *m, const Inst *aggregate);

#endif

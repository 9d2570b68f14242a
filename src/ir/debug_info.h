/* The fields of each kind of debug node, for the bitcode reader and writer and the disassembler alike. */
#ifndef DXILC_IR_DEBUG_INFO_H
#define DXILC_IR_DEBUG_INFO_H

#include "ir/metadata.h"

enum { DEBUG_LOCATION = 7, DEBUG_EXPRESSION = 29, DEBUG_LOCATION_SCOPE = 2 }; /* two bitcode records, and a field */

/* A letter for each field, in capitals if the text form requires it even when it is zero:
 *   u unsigned   i signed   z signed, with the sign in the lowest bit   b boolean   t a DWARF tag
 *   m any metadata   s a string
 * A DIExpression has no letters, and any number of unsigned fields. */
typedef struct {
    const char *name;
    const char *letters;
    const char *fields; /* their names, each followed by a space */
} DebugLayout;

/* NULL for a record that is no debug node, or one that HLSL has no use for. */
const DebugLayout *debug_layout(uint64_t code);

/* Whether the field holds an MdId. */
bool debug_field_is_reference(const MdNode *node, uint32_t field);

#endif

/* The steps of shader_read. */
#ifndef DXILC_SHADER_READ_H
#define DXILC_SHADER_READ_H

#include "shader/fields.h"

enum { ENTRY_FUNCTION, ENTRY_NAME, ENTRY_SIGNATURES, ENTRY_RESOURCES, ENTRY_PROPERTIES, ENTRY_FIELDS };

/* `record` is an operand of dx.entryPoints. */
Entry *read_entry(Fields record, uint64_t *flags);

void read_resources(Shader *shader, MdId lists);

#endif

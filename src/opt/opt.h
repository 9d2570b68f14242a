/* The optimiser, for modules made with ir/builder.h. */
#ifndef DXILC_OPT_OPT_H
#define DXILC_OPT_OPT_H

#include "ir/module.h"

/* Improves every function body, and takes the module from the builder's form to DXIL's: no OP_LOOP_EXPIRED or
 * FLAG_PRECISE is left, nor any declaration or global that is unused and not pinned. Function, parameter and global
 * Values stay as they are; instructions and blocks may be replaced. */
void optimise(Module *m);

#endif

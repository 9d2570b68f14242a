/* Compiling from a parsed module. */
#ifndef DXILC_API_COMPILE_H
#define DXILC_API_COMPILE_H

#include "api/input.h"

/* Makes the call report on the module's source, and selects the entry point that its options name. */
Selection call_select(Call *call, const dxilc_module *module);

#endif

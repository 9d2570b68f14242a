/* A job's diagnostics as the caller sees them: as data with lines and columns, and written out. */
#ifndef DXILC_API_DIAGNOSTICS_H
#define DXILC_API_DIAGNOSTICS_H

#include "api/call.h"

/* One for each diagnostic of the call's job. Nothing in them points into that job or the input. */
const dxilc_diagnostic *diagnostics_locate(Arena *arena, const Call *call);

/* The text ends in a zero byte. */
Str diagnostics_format(Arena *arena, const dxilc_result *result, dxilc_format format);

#endif

/* The public result of a finished call. */
#ifndef DXILC_API_RESULT_H
#define DXILC_API_RESULT_H

#include "api/call.h"

/* NULL if memory runs out. Where the result points into the job's arena, it becomes the call's heir. */
dxilc_result *result_from_call(Call *call);

#endif

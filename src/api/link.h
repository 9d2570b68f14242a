/* The containers that a call's options hold. */
#ifndef DXILC_API_LINK_H
#define DXILC_API_LINK_H

#include "api/call.h"

/* Reads them before the input, so that damage is reported under their own names. Sets `next_stage`, if there is one. */
void call_read_option_containers(Call *call);

/* Fails the job unless this container can come directly before the call's `next_stage`. */
void call_require_link(Call *call, Bytes container);

#endif

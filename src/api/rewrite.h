/* DXIL as the input of a compile. */
#ifndef DXILC_API_REWRITE_H
#define DXILC_API_REWRITE_H

#include "api/call.h"

/* The call's input, validated, rebound and stripped as its options say, and signed. Sets the reflection if asked to. */
Bytes rewrite_container(Call *call);

#endif

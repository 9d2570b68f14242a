/* Data that passes between shaders as a struct in memory: ray and task payloads, and hit attributes. Its layout is that
 * of the same struct in HLSL: members in order at their natural alignment, with a bool as 32 bits. */
#ifndef DXILC_LOWER_PAYLOAD_H
#define DXILC_LOWER_PAYLOAD_H

#include "lower/place.h"

/* A new named struct that holds `type`. */
TypeId payload_struct(Module *m, const DataType *type);

/* `pointer` points at such a struct. */
Place place_payload(Lower *l, const DataType *type, Value pointer);
Value payload_pointer(const Place *payload);

#endif

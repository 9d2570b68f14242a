/* How each kind of root is read and written, for the files behind place.h. */
#ifndef DXILC_LOWER_MEMORY_H
#define DXILC_LOWER_MEMORY_H

#include "lower/place.h"

enum { MAX_VARIABLE_SCALARS = 1 << 22, ROW_BYTES = 16 };

static inline bool root_has_bytes(const Root *root) { return root->kind >= ROOT_UNIFORM; }

Value sum_value(Lower *l, Sum sum);

/* `candidates[index]`, or the last one for an index past the end. */
Value select_among(Lower *l, Value index, const Value *candidates, uint32_t count);

/* A root for literals, which may be NULL for zeros. */
Place place_constant(Lower *l, const DataType *type, const Value *literals);
Root *lower_table_of(const Lower *l, const DataType *type, const Value *literals); /* if one has been made already */

/* Reads every scalar. */
void place_read(Lower *l, const Place *place, Value *out);

/* strands.c. A step takes a run-time index, or 0 and a literal. The rest are for a scalar, vector or matrix. */
void strand_step(Lower *l, Place *place, Value dynamic, uint32_t fixed);
void strand_read(Lower *l, const Place *place, Value *out);
void strand_write(Lower *l, const Place *place, const Value *scalars);
Value strand_address(Lower *l, const Place *place);

/* buffer_addresses.c */
void buffer_step(Lower *l, Place *place, Value dynamic, uint32_t fixed);
Value buffer_last_index(Lower *l, const Place *array); /* what an index into a runtime-sized array is clamped to */
Value buffer_host_offset(Lower *l, const Root *root);  /* the dynamic offset in bytes, or 0 for none */
Value buffer_address(Lower *l, const Place *place, uint32_t offset); /* in a storage buffer, `offset` bytes further */

/* Optimising can turn an unclamped row of a uniform buffer into a literal past its end, which the validator refuses
 * even in code that never runs. This moves such rows back inside. */
void buffer_settle_rows(Lower *l);

/* buffer_access.c. A vector's read leaves out the components past its mask. */
void buffer_read(Lower *l, const Place *place, unsigned mask, Value *out);
void buffer_write(Lower *l, const Place *place, const Value *scalars);

#endif

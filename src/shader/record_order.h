/* The order of a signature part's records.
 *
 * Microsoft's validator sorts them itself, and compares bytes. Records of one row and name have equal keys, and its
 * sort is stable only up to 32 of them. Past that, the part must hold them as the quicksort of Visual C++ leaves them.
 */
#ifndef DXILC_SHADER_RECORD_ORDER_H
#define DXILC_SHADER_RECORD_ORDER_H

#include "base/sort.h"

void sort_signature_records(Arena *arena, Keyed *records, uint32_t count);

#endif

/* Zeroes workgroup memory. An initialiser on the global would race with the first stores on some GPUs. */
#include "lower/interface.h"
#include "lower/memory.h"
#include "lower/scalar.h"
#include "lower/subgroup.h"

#include <stdlib.h>

/* Up to this many stores for each invocation take fewer instructions than a loop. */
enum { MAX_UNROLLED_ROUNDS = 2 };

typedef struct {
    Place first; /* its first scalar */
    uint32_t order;
} Strand;

typedef VEC(Strand) Strands;

static void collect_strands(Lower *l, Place place, Strands *strands) {
    while (place.type->kind != DATA_SCALAR && place.type->kind != DATA_STRUCT) {
        strand_step(l, &place, 0, 0);
        place.type = place.type->element;
    }
    if (place.type->kind == DATA_SCALAR) {
        VEC_PUSH(l->arena, strands, (Strand){place, strands->count});
        return;
    }
    for (uint32_t i = 0; i < place.type->count; i++) {
        Place member = place;
        place_part(l, &member, i);
        collect_strands(l, member, strands);
    }
}

static uint32_t length_of(const Strand *strand) { return MAX(strand->first.extent, 1); }

static int by_length(const void *left, const void *right) {
    const Strand *x = left, *y = right;
    if (length_of(x) != length_of(y)) return length_of(x) < length_of(y) ? -1 : 1;
    return x->order < y->order ? -1 : 1;
}

static void zero_elements(Lower *l, const Strand *strands, uint32_t count, Sum index) {
    for (uint32_t i = 0; i < count; i++) {
        Place element = strands[i].first;
        if (element.extent > 1) element.offset = index;
        Value zero = ir_zero(l->m, element.type->scalar);
        strand_write(l, &element, &zero);
    }
}

/* The strands have one length. */
static void zero_strands(Lower *l, const Strand *strands, uint32_t count, Value invocation) {
    const uint32_t *threads = l->entry->threads;
    uint32_t invocations = threads[0] * threads[1] * threads[2], length = length_of(strands);
    if (length > MAX_UNROLLED_ROUNDS * invocations) {
        Value end = ir_i32(l->m, length);
        CountedLoop loop = lower_begin_loop(l, invocation, end, ir_i32(l->m, invocations));
        zero_elements(l, strands, count, (Sum){loop.index, 0});
        lower_end_loop(l, &loop);
        return;
    }
    for (uint32_t done = 0; done < length; done += invocations) {
        uint32_t left = length - done;
        BlockId after = left < invocations ? lower_begin_if(l, int_test(l->b, ICMP_ULT, invocation, left)) : 0;
        zero_elements(l, strands, count, (Sum){invocation, done});
        if (after) ir_start_block(l->b, after);
    }
}

void lower_zero_workgroup(Lower *l, const Place *variables, uint32_t count) {
    Strands strands = {0};
    for (uint32_t i = 0; i < count; i++)
        collect_strands(l, (Place){.root = variables[i].root, .type = variables[i].root->type}, &strands);
    if (!strands.count) return;
    qsort(strands.items, strands.count, sizeof(Strand), by_length);
    Value invocation = lower_system_input(l, INPUT_LOCAL_INDEX, 0);
    for (uint32_t first = 0, end = 0; first < strands.count; first = end) {
        while (end < strands.count && length_of(&strands.items[end]) == length_of(&strands.items[first])) end++;
        zero_strands(l, strands.items + first, end - first, invocation);
    }
    lower_barrier(l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
}

/* Zeroes workgroup memory. An initialiser on the global would race with the first stores on some GPUs. */
#include "base/sort.h"
#include "lower/interface.h"
#include "lower/memory.h"
#include "lower/scalar.h"
#include "lower/subgroup.h"

/* Up to this many stores for each invocation take fewer instructions than a loop. */
enum { MAX_UNROLLED_ROUNDS = 2 };

typedef VEC(Place) Strands; /* the first scalar of each */

static void collect_strands(Lower *l, Place place, Strands *strands) {
    while (place.type->kind != DATA_SCALAR && place.type->kind != DATA_STRUCT) {
        strand_step(l, &place, 0, 0);
        place.type = place.type->element;
    }
    if (place.type->kind == DATA_SCALAR) {
        VEC_PUSH(l->arena, strands, place);
        return;
    }
    for (uint32_t i = 0; i < place.type->count; i++) {
        Place member = place;
        place_part(l, &member, i);
        collect_strands(l, member, strands);
    }
}

/* Strands of one length. */
typedef struct {
    const Place *strands;
    const Keyed *members; /* the key is the length */
    uint32_t count;
} Batch;

static void zero_elements(Lower *l, Batch batch, Sum index) {
    for (uint32_t i = 0; i < batch.count; i++) {
        Place element = batch.strands[batch.members[i].item];
        if (element.extent > 1) element.offset = index;
        Value zero = ir_zero(l->m, element.type->scalar);
        strand_write(l, &element, &zero);
    }
}

static void zero_batch(Lower *l, Batch batch, Value invocation) {
    const uint32_t *threads = l->entry->threads;
    uint32_t invocations = threads[0] * threads[1] * threads[2], length = (uint32_t)batch.members->key;
    if (length > MAX_UNROLLED_ROUNDS * invocations) {
        Value end = ir_i32(l->m, length);
        CountedLoop loop = lower_begin_loop(l, invocation, end, ir_i32(l->m, invocations));
        zero_elements(l, batch, (Sum){loop.index, 0});
        lower_end_loop(l, &loop);
        return;
    }
    for (uint32_t done = 0; done < length; done += invocations) {
        uint32_t left = length - done;
        BlockId after = left < invocations ? lower_begin_if(l, int_test(l->b, ICMP_ULT, invocation, left)) : 0;
        zero_elements(l, batch, (Sum){invocation, done});
        if (after) ir_start_block(l->b, after);
    }
}

void lower_zero_workgroup(Lower *l, const Place *variables, uint32_t count) {
    Strands strands = {0};
    for (uint32_t i = 0; i < count; i++)
        collect_strands(l, (Place){.root = variables[i].root, .type = variables[i].root->type}, &strands);
    if (!strands.count) return;
    Keyed *by_length = NEW_UNINITIALISED(l->arena, Keyed, strands.count);
    for (uint32_t i = 0; i < strands.count; i++) by_length[i] = (Keyed){MAX(strands.items[i].extent, 1), i};
    sort_by_key(l->arena, by_length, strands.count);
    Value invocation = lower_system_input(l, INPUT_LOCAL_INDEX, 0);
    for (uint32_t first = 0, end = 0; first < strands.count; first = end) {
        while (end < strands.count && by_length[end].key == by_length[first].key) end++;
        zero_batch(l, (Batch){strands.items, by_length + first, end - first}, invocation);
    }
    lower_barrier(l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
}

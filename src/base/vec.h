/* Growable arrays in an arena. All zero is an empty one. Growing moves the items. */
#ifndef DXILC_BASE_VEC_H
#define DXILC_BASE_VEC_H

#include "base/arena.h"

#define VEC(T)                    \
    struct {                      \
        T *items;                 \
        uint32_t count, capacity; \
    }

typedef VEC(uint32_t) U32Vec;

void *vec_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t wanted, size_t item_size);

/* Makes room for `extra` more items. These macros evaluate `vec` several times. */
#define VEC_RESERVE(arena, vec, extra)                                                           \
    ((vec)->capacity - (vec)->count < (extra)                                                    \
         ? (void)((vec)->items = vec_grow(arena, (vec)->items, (vec)->count, &(vec)->capacity,   \
                                          (size_t)(vec)->count + (extra), sizeof *(vec)->items)) \
         : (void)0)

/* The item's expression must not change the same array. */
#define VEC_PUSH(arena, vec, ...) \
    (VEC_RESERVE(arena, vec, 1u), (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])
#define VEC_POP(vec) ((vec)->items[--(vec)->count])

/* Loops with `item` pointing at each T. The body must not grow the array. */
#define VEC_EACH(T, item, vec) for (T *item = (vec)->items; item && item < (vec)->items + (vec)->count; item++)

#endif

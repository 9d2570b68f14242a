/* Memory that is handed out in order and released all at once. */
#ifndef DXILC_BASE_ARENA_H
#define DXILC_BASE_ARENA_H

#include "base/common.h"

#include <setjmp.h>

/* All zero selects malloc and free. */
typedef struct {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} Allocator;

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    uint8_t *next, *end;
    ArenaChunk *chunks;
    ArenaChunk *spare;    /* what arena_rewind gave back */
    size_t reserved;      /* bytes taken from the allocator or the parent */
    struct Arena *parent; /* if set, chunks come from it and go with it, and the fields below are unused */
    size_t expected;      /* a guess at how many the work will take, or 0 */
    Allocator allocator;
    jmp_buf *on_exhaustion; /* job_run points this at its exit */
} Arena;

enum { ARENA_ALIGNMENT = 8, ARENA_EXHAUSTED = 1, ARENA_PAST_LIMIT = 2 }; /* the last two are longjmp values */
#define ARENA_LIMIT ((size_t)768 << 20)

/* Returns NULL on failure. */
void *allocator_allocate(const Allocator *allocator, size_t size);
void allocator_release(const Allocator *allocator, void *block);

void *arena_alloc_in_new_chunk(Arena *arena, size_t size);

/* Uninitialised memory. Never returns NULL: exhaustion leaves through `on_exhaustion`. */
static inline void *arena_alloc(Arena *arena, size_t size) {
    if (size >= (uintptr_t)arena->end - (uintptr_t)arena->next) return arena_alloc_in_new_chunk(arena, size);
    void *block = arena->next;
    arena->next += align_up(size, ARENA_ALIGNMENT);
    return block;
}

/* The size of an array, or one that no arena grants where the product would overflow. */
static inline size_t array_bytes(size_t count, size_t item_size) {
    return count > ARENA_LIMIT / item_size ? ARENA_LIMIT + 1 : count * item_size;
}

static inline void *arena_zeroed(Arena *arena, size_t size) { return memset(arena_alloc(arena, size), 0, size); }

static inline void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *block = arena_alloc(arena, size);
    return size ? memcpy(block, data, size) : block;
}

void arena_release(Arena *arena);

/* Ends the life of every block in an arena with a parent, so that later ones reuse memory that is still in the cache.
 */
void arena_rewind(Arena *arena);

#define NEW(arena, T) ((T *)arena_zeroed(arena, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_zeroed(arena, array_bytes(count, sizeof(T))))
#define NEW_UNINITIALISED(arena, T, count) ((T *)arena_alloc(arena, array_bytes(count, sizeof(T))))
#define COPY_ARRAY(arena, T, items, count) ((T *)arena_copy(arena, items, array_bytes(count, sizeof(T))))

#endif

#include "base/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *previous;
    uint64_t data[];
};

enum { FIRST_CHUNK_SIZE = 96 << 10, LARGEST_SHARED_CHUNK_SIZE = 31 << 20 }; /* glibc keeps no block of 32 MiB */

void *allocator_allocate(const Allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void allocator_release(const Allocator *allocator, void *block) {
    if (!allocator->allocate)
        free(block);
    else if (block)
        allocator->release(allocator->user, block);
}

static uint8_t *add_chunk(Arena *arena, size_t size) {
    if (size > ARENA_LIMIT - arena->reserved) longjmp(*arena->on_exhaustion, ARENA_PAST_LIMIT);
    ArenaChunk *chunk = allocator_allocate(&arena->allocator, sizeof *chunk + size);
    if (!chunk) longjmp(*arena->on_exhaustion, ARENA_EXHAUSTED);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->reserved += size;
    return (uint8_t *)chunk->data;
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size) {
#ifdef DXILC_SEPARATE_BLOCKS /* so that a sanitiser sees the end of each block, and a test can make each one fail */
    return add_chunk(arena, size);
#endif
    /* If one chunk is well over half of the whole, malloc keeps the pages, and the next call takes no page faults. */
    size_t wanted = FIRST_CHUNK_SIZE + MAX(arena->expected, arena->reserved + arena->reserved / 4);
    if (size > LARGEST_SHARED_CHUNK_SIZE / 2) return add_chunk(arena, size); /* keeps the current chunk's room */
    size_t chunk_size = align_up(MIN(MAX(wanted, size), LARGEST_SHARED_CHUNK_SIZE), 4096);
    uint8_t *block = add_chunk(arena, chunk_size);
    arena->next = block + align_up(size, ARENA_ALIGNMENT);
    arena->end = block + chunk_size;
    return block;
}

void arena_release(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        allocator_release(&arena->allocator, chunk);
    }
    arena->next = arena->end = NULL;
    arena->reserved = 0;
}

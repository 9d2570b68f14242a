#include "base/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *previous;
    uint64_t size; /* kept only for an arena with a parent */
    uint64_t data[];
};

enum { FIRST_CHUNK_SIZE = 96 << 10, LARGEST_SHARED_CHUNK_SIZE = 31 << 20 }; /* glibc keeps no block of 32 MiB */

enum { SMALLEST_BORROWED_CHUNK_SIZE = 8 << 10 };

/* With a chunk for each block, a sanitiser sees the end of each, and a test can make each one fail. */
#ifdef DXILC_SEPARATE_BLOCKS
enum { SEPARATE_BLOCKS = true };
#else
enum { SEPARATE_BLOCKS = false };
#endif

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

/* A spare chunk that holds `size` bytes, or else one from the parent. */
static ArenaChunk *borrow_chunk(Arena *arena, size_t size) {
    ArenaChunk **link = &arena->spare;
    while (*link && (*link)->size < size) link = &(*link)->previous;
    ArenaChunk *chunk = *link;
    if (chunk) {
        *link = chunk->previous;
        return chunk;
    }
    if (!SEPARATE_BLOCKS) size = MAX(size, SMALLEST_BORROWED_CHUNK_SIZE + arena->reserved / 8);
    chunk = arena_alloc(arena->parent, sizeof *chunk + size);
    chunk->size = size;
    arena->reserved += size;
    return chunk;
}

static void *alloc_in_borrowed_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = borrow_chunk(arena, size);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    uint8_t *block = (uint8_t *)chunk->data;
    size_t used = align_up(size, ARENA_ALIGNMENT), usable = chunk->size & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (usable > used && usable - used > (uintptr_t)arena->end - (uintptr_t)arena->next) {
        arena->next = block + used;
        arena->end = block + usable;
    }
    return block;
}

void arena_rewind(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        if (SEPARATE_BLOCKS) {
            memset(chunk->data, 0xDD, chunk->size); /* so that a late use fails loudly */
            continue;
        }
        chunk->previous = arena->spare;
        arena->spare = chunk;
    }
    arena->next = arena->end = NULL;
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size) {
    if (arena->parent) return alloc_in_borrowed_chunk(arena, size);
    if (SEPARATE_BLOCKS) return add_chunk(arena, size);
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

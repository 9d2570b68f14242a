/* Hash tables in an arena, whose values are non-zero 32-bit ids. All zero is an empty table. */
#ifndef DXILC_BASE_MAP_H
#define DXILC_BASE_MAP_H

#include "base/str.h"

/* A set of ids whose keys the caller keeps: the table holds only each id and its hash.
 *
 *     for (HashSlot *slot = hash_first(arena, table, hash);; slot = hash_next(table, slot, hash)) {
 *         if (!slot->id) return hash_fill(table, slot, hash, add_the_item());
 *         if (is_the_item(slot->id)) return slot->id;
 *     }
 */
typedef struct {
    uint32_t hash, id;
} HashSlot;

typedef struct {
    HashSlot *slots;
    uint32_t count, capacity;
} HashTable;

/* Makes room for `count` ids in all. */
void hash_reserve(Arena *arena, HashTable *table, uint32_t count);

static inline HashSlot *hash_scan(const HashTable *table, uint32_t at, uint32_t hash) {
    for (;; at++) {
        HashSlot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->id || slot->hash == hash) return slot;
    }
}

/* The first slot that is empty or has this hash. The table then has room for one more id. */
static inline HashSlot *hash_first(Arena *arena, HashTable *table, uint32_t hash) {
    if (2 * table->count >= table->capacity) hash_reserve(arena, table, table->count + 1);
    return hash_scan(table, hash, hash);
}

static inline HashSlot *hash_next(const HashTable *table, const HashSlot *slot, uint32_t hash) {
    return hash_scan(table, (uint32_t)(slot - table->slots) + 1, hash);
}

static inline uint32_t hash_fill(HashTable *table, HashSlot *empty, uint32_t hash, uint32_t id) {
    *empty = (HashSlot){hash, id};
    table->count++;
    return id;
}

typedef struct {
    struct IntMapEntry *entries;
    uint32_t count, capacity;
} IntMap;

uint32_t int_map_get(const IntMap *map, uint64_t key); /* 0 if absent */
void int_map_set(Arena *arena, IntMap *map, uint64_t key, uint32_t value);

/* Keys are not copied. */
typedef struct {
    struct StrMapEntry *entries;
    uint32_t count, capacity;
    HashTable index;
} StrMap;

uint32_t str_map_get(const StrMap *map, Str key); /* 0 if absent */
void str_map_set(Arena *arena, StrMap *map, Str key, uint32_t value);

#endif

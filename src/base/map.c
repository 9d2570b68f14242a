#include "base/map.h"

#include "base/vec.h"

enum { FIRST_CAPACITY = 32 };

void hash_reserve(Arena *arena, HashTable *table, uint32_t count) {
    size_t capacity = MAX(table->capacity, FIRST_CAPACITY);
    while (capacity < 2 * (size_t)count) capacity *= 2;
    if (capacity == table->capacity) return;
    HashSlot *slots = NEW_ARRAY(arena, HashSlot, capacity);
    for (uint32_t i = 0; i < table->capacity; i++) {
        HashSlot old = table->slots[i];
        if (!old.id) continue;
        size_t at = old.hash & (capacity - 1);
        while (slots[at].id) at = (at + 1) & (capacity - 1);
        slots[at] = old;
    }
    table->slots = slots;
    table->capacity = (uint32_t)capacity;
}

struct IntMapEntry {
    uint64_t key;
    uint32_t value;
};

static struct IntMapEntry *int_map_entry(const IntMap *map, uint64_t key) {
    for (uint32_t at = (uint32_t)(hash_mix(0, key ^ key >> 29) >> 32);; at++) {
        struct IntMapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->value || entry->key == key) return entry;
    }
}

uint32_t int_map_get(const IntMap *map, uint64_t key) { return map->count ? int_map_entry(map, key)->value : 0; }

static void int_map_grow(Arena *arena, IntMap *map) {
    IntMap old = *map;
    map->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    map->entries = NEW_ARRAY(arena, struct IntMapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value) *int_map_entry(map, old.entries[i].key) = old.entries[i];
}

void int_map_set(Arena *arena, IntMap *map, uint64_t key, uint32_t value) {
    assert(value);
    if (2 * map->count >= map->capacity) int_map_grow(arena, map);
    struct IntMapEntry *entry = int_map_entry(map, key);
    map->count += !entry->value;
    *entry = (struct IntMapEntry){key, value};
}

struct StrMapEntry {
    const char *key;
    uint32_t key_size, value;
};

static HashSlot *str_map_slot(const StrMap *map, Str key, uint32_t hash) {
    for (HashSlot *slot = hash_scan(&map->index, hash, hash);; slot = hash_next(&map->index, slot, hash)) {
        if (!slot->id) return slot;
        const struct StrMapEntry *entry = &map->entries[slot->id - 1];
        if (str_equal(key, (Str){entry->key, entry->key_size})) return slot;
    }
}

uint32_t str_map_get(const StrMap *map, Str key) {
    uint32_t id = map->count ? str_map_slot(map, key, str_hash(key))->id : 0;
    return id ? map->entries[id - 1].value : 0;
}

void str_map_set(Arena *arena, StrMap *map, Str key, uint32_t value) {
    hash_reserve(arena, &map->index, map->count + 1);
    uint32_t hash = str_hash(key);
    HashSlot *slot = str_map_slot(map, key, hash);
    if (!slot->id) {
        if (map->count == map->capacity)
            map->entries = vec_grow(arena, map->entries, map->count, &map->capacity, 16, sizeof *map->entries);
        hash_fill(&map->index, slot, hash, ++map->count);
    }
    map->entries[slot->id - 1] = (struct StrMapEntry){key.data, key.size, value};
}

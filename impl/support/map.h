// Hash tables in an arena. A zeroed table is empty. Entries are never removed.
#pragma once

#include "impl/support/str.h"

// The index under both maps, and under any table whose keys are more than bytes: it maps a hash to
// the numbers of the items that have it, and the caller keeps the items and compares them.
typedef struct HashIndex {
  struct HashSlot {
    uint32_t hash;
    uint32_t item; // one more than the item's number; 0 in a free slot
  } *slots;
  uint32_t capacity, count;
} HashIndex;

typedef struct HashProbe {
  uint32_t hash, position;
  uint32_t item; // set by hash_index_next()
} HashProbe;

static inline HashProbe hash_probe(uint64_t hash) {
  return (HashProbe){(uint32_t)hash, (uint32_t)hash, 0};
}

// Steps to the next item with the probe's hash.
static inline bool hash_index_next(const HashIndex *index, HashProbe *probe) {
  while (index->capacity) {
    struct HashSlot slot = index->slots[probe->position++ & (index->capacity - 1)];
    if (!slot.item)
      break;
    if (slot.hash == probe->hash) {
      probe->item = slot.item - 1;
      return true;
    }
  }
  return false;
}

void hash_index_add(Arena *arena, HashIndex *index, uint64_t hash, size_t item);

// Folds one more word into a hash. Start from 0 or from a real hash: two plain numbers can cancel.
static inline uint64_t hash_combine(uint64_t hash, uint64_t word) {
  __uint128_t product = (__uint128_t)(hash ^ word ^ 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

typedef struct MapEntry {
  Str key;
  void *value;
} MapEntry;

// Keyed by bytes, which must outlive the map. `entries` is in order of insertion.
typedef struct Map {
  VEC(MapEntry) entries;
  HashIndex index;
} Map;

// Entries move when the map grows.
MapEntry *map_find(const Map *map, Str key);
// Finds the entry, or adds it with a NULL value.
MapEntry *map_entry(Arena *arena, Map *map, Str key);

static inline void *map_get(const Map *map, Str key) {
  MapEntry *entry = map_find(map, key);
  return entry ? entry->value : NULL;
}

static inline void map_put(Arena *arena, Map *map, Str key, void *value) {
  map_entry(arena, map, key)->value = value;
}

// The one NUL-terminated copy of `text` in `pool`: equal texts give equal pointers.
const char *intern(Arena *arena, Map *pool, Str text);

typedef struct IntMapEntry {
  uint64_t key;
  void *value;
} IntMapEntry;

// Keyed by a number, or by a pointer cast to uintptr_t.
typedef struct IntMap {
  VEC(IntMapEntry) entries;
  HashIndex index;
} IntMap;

IntMapEntry *int_map_find(const IntMap *map, uint64_t key);
IntMapEntry *int_map_entry(Arena *arena, IntMap *map, uint64_t key);

static inline void *int_map_get(const IntMap *map, uint64_t key) {
  IntMapEntry *entry = int_map_find(map, key);
  return entry ? entry->value : NULL;
}

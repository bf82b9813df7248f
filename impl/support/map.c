#include "impl/support/map.h"

enum { SMALLEST_INDEX = 16 };

static void place(HashIndex *index, struct HashSlot slot) {
  uint32_t mask = index->capacity - 1, position = slot.hash & mask;
  while (index->slots[position].item)
    position = (position + 1) & mask;
  index->slots[position] = slot;
}

static void enlarge(Arena *arena, HashIndex *index) {
  HashIndex old = *index;
  uint32_t capacity = old.capacity ? old.capacity * 2 : SMALLEST_INDEX;
  index->slots = ARENA_ARRAY(arena, struct HashSlot, capacity);
  index->capacity = capacity;
  for (uint32_t i = 0; i < old.capacity; i++)
    if (old.slots[i].item)
      place(index, old.slots[i]);
  arena_release(arena, old.slots, old.capacity * sizeof *old.slots);
}

void hash_index_add(Arena *arena, HashIndex *index, uint64_t hash, size_t item) {
  if (index->count >= index->capacity / 8 * 5)
    enlarge(arena, index);
  place(index, (struct HashSlot){(uint32_t)hash, (uint32_t)item + 1});
  index->count++;
}

static MapEntry *find_hashed(const Map *map, Str key, uint64_t hash) {
  for (HashProbe probe = hash_probe(hash); hash_index_next(&map->index, &probe);)
    if (str_equal(map->entries.items[probe.item].key, key))
      return &map->entries.items[probe.item];
  return NULL;
}

MapEntry *map_find(const Map *map, Str key) {
  return find_hashed(map, key, str_hash(key));
}

MapEntry *map_entry(Arena *arena, Map *map, Str key) {
  uint64_t hash = str_hash(key);
  MapEntry *entry = find_hashed(map, key, hash);
  if (entry)
    return entry;
  VEC_PUSH(arena, &map->entries, (MapEntry){key, NULL});
  hash_index_add(arena, &map->index, hash, map->entries.count - 1);
  return &VEC_LAST(&map->entries);
}

const char *intern(Arena *arena, Map *pool, Str text) {
  MapEntry *entry = map_entry(arena, pool, text);
  if (!entry->value)
    entry->key.data = entry->value = str_copy(arena, text);
  return entry->value;
}

IntMapEntry *int_map_find(const IntMap *map, uint64_t key) {
  for (HashProbe probe = hash_probe(hash_combine(0, key)); hash_index_next(&map->index, &probe);)
    if (map->entries.items[probe.item].key == key)
      return &map->entries.items[probe.item];
  return NULL;
}

IntMapEntry *int_map_entry(Arena *arena, IntMap *map, uint64_t key) {
  IntMapEntry *entry = int_map_find(map, key);
  if (entry)
    return entry;
  VEC_PUSH(arena, &map->entries, (IntMapEntry){key, NULL});
  hash_index_add(arena, &map->index, hash_combine(0, key), map->entries.count - 1);
  return &VEC_LAST(&map->entries);
}

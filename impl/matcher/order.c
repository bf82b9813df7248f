// The order in which entries are tried.
#include "impl/matcher/build.h"

static bool precedes(const MatcherEntry *a, const MatcherEntry *b) {
  if (a->mnemonic_rank != b->mnemonic_rank)
    return a->mnemonic_rank < b->mnemonic_rank;
  if (a->size != b->size)
    return a->size < b->size;
  if (a->operand_count != b->operand_count)
    return a->operand_count < b->operand_count;
  for (uint32_t i = 0; i < a->operand_count; i++)
    if (a->classes[i] != b->classes[i])
      return a->classes[i]->id < b->classes[i]->id;
  if (a->position && b->position)
    return a->position < b->position;
  return a->listed_predicates > b->listed_predicates;
}

static void merge_sort(MatcherEntry **entries, MatcherEntry **spare, size_t count) {
  if (count < 2)
    return;
  size_t half = count / 2, left = 0, right = half, out = 0;
  merge_sort(entries, spare, half);
  merge_sort(entries + half, spare, count - half);
  memcpy((void *)spare, (void *)entries, half * sizeof *entries);
  while (left < half)
    entries[out++] =
        right < count && precedes(entries[right], spare[left]) ? entries[right++] : spare[left++];
}

static int compare_keys(const void *left, const void *right) {
  return str_compare((*(MapEntry *const *)left)->key, (*(MapEntry *const *)right)->key);
}

void entries_sort(const Matcher *matcher, MatcherEntries *entries) {
  Arena *arena = matcher->target->arena;
  bool prefer_small = td_get_bit(matcher->target->parser, "PreferSmallerInstructions");
  Map groups = {0};
  VEC_FOR (item, entries) {
    MatcherEntry *entry = *item;
    const TdRecord *instruction = entry->instruction->record;
    if (prefer_small)
      entry->size = td_get_int(instruction, "Size", 0);
    if (td_get_bit(instruction, "HasPositionOrder"))
      entry->position = instruction->id + 1;
    MapEntry *group = map_entry(arena, &groups, entry->mnemonic);
    if (!group->value)
      group->value = ARENA_NEW(arena, uint32_t);
  }
  VEC(MapEntry *) sorted = {0};
  VEC_FOR (group, &groups.entries)
    VEC_PUSH(arena, &sorted, group);
  VEC_SORT(&sorted, compare_keys);
  for (size_t i = 0; i < sorted.count; i++)
    *(uint32_t *)sorted.items[i]->value = i;
  VEC_FOR (entry, entries)
    (*entry)->mnemonic_rank = *(uint32_t *)map_get(&groups, (*entry)->mnemonic);
  merge_sort(entries->items, ARENA_ARRAY(arena, MatcherEntry *, entries->count), entries->count);
}

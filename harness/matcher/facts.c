// A subject that one side lacks is one about which it says nothing.
#include "harness/matcher/facts.h"

Fact *facts_about(Facts *facts, const TdRecord *record, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  MapEntry *entry = map_entry(facts->arena, &facts->subjects,
                              str_of(str_vformat(facts->arena, format, arguments)));
  va_end(arguments);
  if (!entry->value)
    entry->value = arena_copy(facts->arena, &(Fact){.record = record}, sizeof(Fact));
  return entry->value;
}

void facts_state(Facts *facts, Fact *about, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  VEC_PUSH(facts->arena, &about->lines, str_vformat(facts->arena, format, arguments));
  va_end(arguments);
}

bool same_lines(const Names *a, const Names *b) {
  bool same = a->count == b->count;
  for (size_t i = 0; same && i < a->count; i++)
    same = strcmp(a->items[i], b->items[i]) == 0;
  return same;
}

Disagreements facts_compare(Facts *first, Facts *second, bool ordered) {
  Arena *arena = first->arena;
  Fact *nothing = ARENA_NEW(arena, Fact);
  VEC_FOR (entry, &second->subjects.entries)
    if (!map_find(&first->subjects, entry->key))
      map_put(arena, &first->subjects, entry->key, nothing);
  Disagreements found = {0};
  VEC_FOR (entry, &first->subjects.entries) {
    Fact *a = entry->value, *b = map_get(&second->subjects, entry->key);
    b = b ? b : nothing;
    if (!ordered) {
      names_sort(&a->lines);
      names_sort(&b->lines);
    }
    if (!same_lines(&a->lines, &b->lines))
      VEC_PUSH(arena, &found, (Disagreement){entry->key.data, {a, b}});
  }
  return found;
}

Str disagreement_pane(Arena *arena, const Disagreement *disagreement, size_t side) {
  enum { SHOWN_LINES = 8 };
  const Names *lines = &disagreement->sides[side]->lines,
              *other = &disagreement->sides[!side]->lines;
  size_t first = 0;
  while (first < lines->count && first < other->count &&
         strcmp(lines->items[first], other->items[first]) == 0)
    first++;
  first = first && (lines->count > SHOWN_LINES || other->count > SHOWN_LINES) ? first - 1 : 0;
  Names shown = {0};
  for (size_t i = first; i < lines->count && shown.count <= SHOWN_LINES; i++)
    VEC_PUSH(arena, &shown, shown.count < SHOWN_LINES ? lines->items[i] : "...");
  char *text = names_join(arena, &shown, "\n");
  for (char *tab = text; (tab = strchr(tab, '\t'));)
    *tab = ' ';
  return shown.count ? str_of(text) : STR("(nothing)");
}

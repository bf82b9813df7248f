// Match classes for registers. A class is a set: RegisterClasses with the same members share one.
#include "impl/matcher/build.h"

// Finds or adds the class with these members, and lists `name` among its names.
static MatcherClass *class_with(Matcher *matcher, const uint64_t *members, uint32_t count, Str name,
                                const TdRecord *record) {
  Target *target = matcher->target;
  Str key = {(const char *)members, target->register_words * sizeof *members};
  MapEntry *entry = map_entry(target->arena, &matcher->register_sets, key);
  MatcherClass *class = entry->value;
  if (class) {
    class->sort_name = str_of(str_format(target->arena, "%s,%s", class->sort_name.data, name.data));
    return class;
  }
  entry->value = class = classes_add(matcher, MATCH_CLASS_REGISTER, name, record);
  class->members = members;
  class->member_count = count;
  class->render_method = STR("addRegOperands");
  return class;
}

void classes_add_register_classes(Matcher *matcher) {
  Target *target = matcher->target;
  matcher->class_of_register = ARENA_ARRAY(target->arena, MatcherClass *, target->registers.count);
  VEC_FOR (registers, &target->register_classes) {
    const TdRecord *record = (*registers)->record;
    MatcherClass *class = class_with(matcher, (*registers)->members, (*registers)->member_count,
                                     record->name, record);
    class->diagnostic_type = td_get_string(record, "DiagnosticType");
    class->diagnostic = td_get_string(record, "DiagnosticString");
    if (class->diagnostic.length && !class->diagnostic_type.length)
      class->diagnostic_type = record->name;
    int_map_entry(target->arena, &matcher->class_of, record->index)->value = class;
  }
  TdRecordVec by_mode = target_defs(target, "RegClassByHwMode");
  VEC_FOR (def, &by_mode) {
    MatcherClass *class = classes_add(matcher, MATCH_CLASS_BY_MODE, (*def)->name, *def);
    class->render_method = STR("addRegOperands");
    int_map_entry(target->arena, &matcher->class_of, (*def)->index)->value = class;
  }
}

MatcherClass *classes_singleton(Matcher *matcher, const Register *reg) {
  MatcherClass **class = &matcher->class_of_register[reg->number];
  if (!*class) {
    uint64_t *members =
        ARENA_ARRAY(matcher->target->arena, uint64_t, matcher->target->register_words);
    set_bit(members, reg->number);
    *class = class_with(matcher, members, 1, reg->name, reg->record);
  }
  return *class;
}

// The intersection of `holders`, which are all the classes that hold some register.
static MatcherClass *intersection(Matcher *matcher, Map *known, const MatcherClasses *holders) {
  Arena *arena = matcher->target->arena;
  VEC_FOR (holder, holders)
    if ((*holder)->superclasses.count + 1 == holders->count)
      return *holder;
  Str key = {(const char *)holders->items, holders->count * sizeof *holders->items};
  MapEntry *entry = map_entry(arena, known, key);
  if (!entry->value) {
    Str name = str_of(str_format(arena, "intersection%zu", known->entries.count));
    MatcherClass *class = entry->value = classes_add(matcher, MATCH_CLASS_REGISTER, name, NULL);
    class->is_intersection = true;
    VEC_FOR (holder, holders)
      VEC_PUSH(arena, &class->superclasses, *holder);
  }
  return entry->value;
}

void classes_relate_registers(Matcher *matcher) {
  Target *target = matcher->target;
  MatcherClasses *holders = ARENA_ARRAY(target->arena, MatcherClasses, target->registers.count);
  VEC_FOR (set, &matcher->register_sets.entries) {
    MatcherClass *class = set->value;
    td_charge(target->records, class->member_count + matcher->register_sets.entries.count);
    VEC_FOR (other_set, &matcher->register_sets.entries) {
      MatcherClass *other = other_set->value;
      if (class->member_count < other->member_count &&
          registers_within(target, class->members, other->members))
        VEC_PUSH(target->arena, &class->superclasses, other);
    }
    for (size_t word = 0; word < target->register_words; word++)
      for (uint64_t bits = class->members[word]; bits; bits &= bits - 1)
        VEC_PUSH(target->arena, &holders[word * 64 + __builtin_ctzll(bits)], class);
  }
  Map intersections = {0};
  for (size_t reg = 1; reg < target->registers.count; reg++)
    if (holders[reg].count)
      matcher->class_of_register[reg] = intersection(matcher, &intersections, &holders[reg]);
}

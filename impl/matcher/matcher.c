// Builds the matcher's model, stage by stage.
#include "impl/matcher/build.h"

static int compare_numbers(const void *left, const void *right) {
  return (int)*(const uint32_t *)left - (int)*(const uint32_t *)right;
}

const FeatureSet *matcher_feature_set(Matcher *matcher, uint32_t *predicates, size_t count) {
  Arena *arena = matcher->target->arena;
  array_sort(predicates, count, sizeof *predicates, compare_numbers);
  size_t distinct = 0;
  for (size_t i = 0; i < count; i++)
    if (!distinct || predicates[i] != predicates[distinct - 1])
      predicates[distinct++] = predicates[i];
  Str key = distinct ? (Str){(const char *)predicates, distinct * sizeof *predicates} : STR("");
  FeatureSet *set = map_get(&matcher->feature_sets, key);
  if (!set) {
    uint32_t *kept = arena_copy(arena, key.data, key.length);
    set = ARENA_NEW(arena, FeatureSet);
    *set = (FeatureSet){{kept, distinct, distinct}, matcher->feature_sets.entries.count};
    map_put(arena, &matcher->feature_sets, (Str){(const char *)kept, key.length}, set);
  }
  return set;
}

typedef struct Requirement {
  const FeatureSet *features;
  uint32_t listed;
} Requirement;

const FeatureSet *required_features(Matcher *matcher, const TdRecord *record, uint32_t *listed) {
  const Target *target = matcher->target;
  const TdValue *list = target_def_list(target, record, "Predicates", "Predicate");
  Requirement *known = int_map_get(&matcher->requirements, (uintptr_t)list);
  if (!known) {
    Numbers numbers = {0};
    for (uint32_t i = 0; i < list->count; i++) {
      const Predicate *predicate =
          int_map_get(&target->predicate_of, list->items[i]->record->index);
      if (predicate)
        VEC_PUSH(target->arena, &numbers, predicate->number);
    }
    known = ARENA_NEW(target->arena, Requirement);
    *known =
        (Requirement){matcher_feature_set(matcher, numbers.items, numbers.count), numbers.count};
    if (known->features->number > UINT16_MAX)
      target_fail(target, record, "a target may have at most %d sets of predicates", UINT16_MAX);
    int_map_entry(target->arena, &matcher->requirements, (uintptr_t)list)->value = known;
  }
  *listed = known->listed;
  return known->features;
}

static Syntax *read_variants(Matcher *matcher) {
  const Target *target = matcher->target;
  const TdValue *defs =
      target_def_list(target, target->record, "AssemblyParserVariants", "AsmParserVariant");
  if (!defs->count)
    target_fail(target, target->record, "AssemblyParserVariants is empty");
  Syntax *syntaxes = ARENA_ARRAY(target->arena, Syntax, defs->count);
  for (uint32_t i = 0; i < defs->count; i++) {
    syntaxes[i] = syntax_read(target, defs->items[i]->record, i);
    td_charge(target->records, i + target->records->defs.count);
    VEC_FOR (earlier, &matcher->variants)
      if (earlier->number == syntaxes[i].number)
        target_fail(target, defs->items[i]->record, "two variants have the number %u",
                    earlier->number);
    VEC_PUSH(target->arena, &matcher->variants,
             (MatcherVariant){.name = syntaxes[i].name, .number = syntaxes[i].number});
  }
  return syntaxes;
}

// Where operands of this class may stand. Each optional one before it that is left out moves an
// operand down by one.
static uint64_t possible_positions(const MatcherEntry *entry, const MatcherClass *class) {
  uint64_t positions = 0, next = 1;
  for (uint32_t i = 0; i < entry->operand_count; i++) {
    if (entry->classes[i] == class)
      positions |= next;
    next = next << 1 | (entry->classes[i]->optional ? next : 0);
  }
  return positions;
}

static void add_operand_parser(Matcher *matcher, HashIndex *seen, OperandParser row) {
  uint64_t hash = hash_combine(hash_combine(str_hash(row.mnemonic), row.operand_mask),
                               (uint64_t)row.class->id << 32 | row.features->number);
  for (HashProbe probe = hash_probe(hash); hash_index_next(seen, &probe);) {
    const OperandParser *old = &matcher->operand_parsers.items[probe.item];
    if (old->class == row.class && old->features == row.features &&
        old->operand_mask == row.operand_mask && str_equal(old->mnemonic, row.mnemonic))
      return;
  }
  hash_index_add(matcher->target->arena, seen, hash, matcher->operand_parsers.count);
  VEC_PUSH(matcher->target->arena, &matcher->operand_parsers, row);
}

static void list_operand_parsers(Matcher *matcher, const MatcherEntries *entries) {
  bool for_all = td_get_bit(matcher->target->parser, "CallCustomParserForAllOperands");
  HashIndex seen = {0};
  VEC_FOR (item, entries) {
    const MatcherEntry *entry = *item;
    for (uint32_t i = 0; i < entry->operand_count; i++) {
      const MatcherClass *class = entry->classes[i];
      if (for_all || class->parser_method.length)
        add_operand_parser(matcher, &seen,
                           (OperandParser){entry->mnemonic, class, entry->features,
                                           possible_positions(entry, class)});
    }
  }
}

Matcher *matcher_build(Target *target) {
  Matcher *matcher = ARENA_NEW(target->arena, Matcher);
  matcher->target = target;
  matcher->mnemonic_first = td_get_bit(target->parser, "HasMnemonicFirst");
  VEC_PUSH(target->arena, &matcher->classes, NULL);
  matcher_feature_set(matcher, NULL, 0);
  const Syntax *syntaxes = read_variants(matcher);
  classes_add_register_classes(matcher);
  classes_add_operand_classes(matcher);
  MatcherEntries entries = entries_read(matcher, syntaxes);
  classes_finish(matcher);
  entries_sort(matcher, &entries);
  VEC_FOR (entry, &entries)
    VEC_PUSH(target->arena, &matcher->variants.items[(*entry)->variant].entries, *entry);
  list_operand_parsers(matcher, &entries);
  names_read_registers(matcher);
  names_read_mnemonic_aliases(matcher);
  return matcher;
}

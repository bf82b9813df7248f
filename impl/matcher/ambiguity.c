// Pairs of entries that one statement can match, where neither is a special case of the other.
#include "impl/matcher/matcher.h"

// Subtarget features that are certainly on, or certainly off, when an entry is available.
typedef struct Known {
  MatchFeatures on, off;
} Known;

// Reads one condition. If `known` is not NULL, the condition is taken to have the value `holds`.
static const uint32_t *assume(const uint32_t *code, bool holds, Known *known) {
  uint32_t operation = *code++, argument = *code++;
  if (operation == MATCH_IF_FEATURE) {
    if (known)
      set_bit(holds ? known->on.words : known->off.words, argument);
    return code;
  }
  bool binds_each = argument == 1 || holds == (operation != MATCH_IF_ANY);
  for (uint32_t i = 0; i < argument; i++)
    code = assume(code, holds != (operation == MATCH_IF_NONE), binds_each ? known : NULL);
  return code;
}

static bool exclude_each_other(const Target *target, const FeatureSet *a, const FeatureSet *b) {
  Known known = {0};
  VEC_FOR (number, &a->predicates)
    assume(target->predicates.items[*number]->condition.items, true, &known);
  VEC_FOR (number, &b->predicates)
    assume(target->predicates.items[*number]->condition.items, true, &known);
  for (size_t i = 0; i < MATCH_FEATURE_WORDS; i++)
    if (known.on.words[i] & known.off.words[i])
      return true;
  return false;
}

static bool requires_all_of(const FeatureSet *a, const FeatureSet *b) {
  size_t found = 0;
  VEC_FOR (number, &a->predicates)
    found += found < b->predicates.count && *number == b->predicates.items[found];
  return found == b->predicates.count;
}

static bool overlap(const Target *target, const MatcherClass *a, const MatcherClass *b) {
  if (a->members && b->members)
    for (size_t i = 0; i < target->register_words; i++)
      if (a->members[i] & b->members[i])
        return true;
  return matcher_is_subclass(a, b) || matcher_is_subclass(b, a);
}

static bool are_ambiguous(const Target *target, const MatcherEntry *a, const MatcherEntry *b) {
  if (a->operand_count != b->operand_count || a->instruction == b->instruction)
    return false;
  bool a_within_b = true, b_within_a = true;
  for (uint32_t i = 0; i < a->operand_count; i++) {
    if (!overlap(target, a->classes[i], b->classes[i]))
      return false;
    a_within_b &= matcher_is_subclass(a->classes[i], b->classes[i]);
    b_within_a &= matcher_is_subclass(b->classes[i], a->classes[i]);
  }
  if (a_within_b && b_within_a) {
    a_within_b = requires_all_of(a->features, b->features);
    b_within_a = requires_all_of(b->features, a->features);
  }
  return a_within_b == b_within_a && !exclude_each_other(target, a->features, b->features);
}

void matcher_report_ambiguities(const Matcher *matcher) {
  const Target *target = matcher->target;
  VEC_FOR (variant, &matcher->variants) {
    MatcherEntry **entries = variant->entries.items;
    for (size_t i = 0; i < variant->entries.count; i++) {
      const MatcherEntry *later = entries[i];
      for (size_t j = i; j--;) {
        if (entries[j]->mnemonic_rank != later->mnemonic_rank)
          break;
        td_charge(target->records, 1 + later->operand_count);
        if (!are_ambiguous(target, entries[j], later))
          continue;
        td_diagnose(target->diagnostics, SEVERITY_WARNING, later->record,
                    "in variant %u, some forms of '%.*s' match both %s and %s", variant->number,
                    STR_ARG(later->mnemonic), entries[j]->instruction->name.data,
                    later->instruction->name.data);
        td_diagnose(target->diagnostics, SEVERITY_NOTE, entries[j]->record,
                    "this one is tried first");
      }
    }
  }
}

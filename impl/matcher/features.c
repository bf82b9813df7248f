// Subtarget features, and the assembler predicates that are conditions on them.
#include "impl/matcher/target.h"

enum { FEATURE_LIMIT = MATCH_FEATURE_WORDS * 64 };

uint32_t subtarget_feature_number(const Target *target, const TdRecord *feature) {
  const TdRecord **place = int_map_get(&target->feature_of, feature->index);
  return place - target->subtarget_features.items;
}

static void read_condition(Target *target, const TdRecord *owner, const TdValue *value,
                           unsigned depth, Numbers *code) {
  const TdRecord *feature = td_as_def(value);
  td_charge(target->records, 1);
  if (feature && int_map_find(&target->feature_of, feature->index)) {
    VEC_PUSH(target->arena, code, MATCH_IF_FEATURE);
    VEC_PUSH(target->arena, code, subtarget_feature_number(target, feature));
    return;
  }
  if (depth > TARGET_NESTING_LIMIT)
    target_fail(target, owner, "conditions nest more than %d deep", TARGET_NESTING_LIMIT);
  size_t count = value->kind == TD_DAG ? td_dag_count(value) : 0;
  MatchCondition operation = MATCH_IF_NONE;
  if (count && dag_operator_is(value, "all_of"))
    operation = MATCH_IF_ALL;
  else if (count && dag_operator_is(value, "any_of"))
    operation = MATCH_IF_ANY;
  else if (count != 1 || !dag_operator_is(value, "not"))
    target_fail(target, owner,
                "expected a SubtargetFeature, (all_of ...), (any_of ...) or (not ...), not %s",
                td_value_brief(target->arena, value));
  if (count > UINT16_MAX)
    target_fail(target, owner, "a condition may have at most %d arguments", UINT16_MAX);
  VEC_PUSH(target->arena, code, operation);
  VEC_PUSH(target->arena, code, count);
  for (size_t i = 0; i < count; i++)
    read_condition(target, owner, td_dag_argument(value, i), depth + 1, code);
}

void features_read(Target *target) {
  Arena *arena = target->arena;
  target->subtarget_features = target_defs(target, "SubtargetFeature");
  if (target->subtarget_features.count > FEATURE_LIMIT)
    target_fail(target, target->subtarget_features.items[FEATURE_LIMIT],
                "a target may have at most %d subtarget features", FEATURE_LIMIT);
  VEC_FOR (def, &target->subtarget_features)
    int_map_entry(arena, &target->feature_of, (*def)->index)->value = (void *)def;

  TdRecordVec defs = target_defs(target, "Predicate");
  VEC_FOR (def, &defs) {
    // An empty CondString marks a predicate that always holds.
    if (!td_get_bit(*def, "AssemblerMatcherPredicate") || !td_get_string(*def, "CondString").length)
      continue;
    if (target->predicates.count == FEATURE_LIMIT)
      target_fail(target, *def, "a target may have at most %d assembler predicates", FEATURE_LIMIT);
    Predicate *predicate = ARENA_NEW(arena, Predicate);
    *predicate = (Predicate){.name = (*def)->name,
                             .description = td_get_string(*def, "PredicateName"),
                             .number = target->predicates.count};
    read_condition(target, *def, target_dag(target, *def, "AssemblerCondDag"), 0,
                   &predicate->condition);
    VEC_PUSH(arena, &target->predicates, predicate);
    int_map_entry(arena, &target->predicate_of, (*def)->index)->value = predicate;
  }
}

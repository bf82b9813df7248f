// A fault is named only where both its symptom and its precondition are there.
#include "harness/matcher/faults.h"

static bool renders_another_width(const MatcherEntry *entry, const MatcherStep *use) {
  for (uint32_t i = 0; i < entry->step_count; i++)
    if (entry->steps[i].class && entry->steps[i].step.count != use->step.count &&
        str_equal(entry->steps[i].class->render_method, use->class->render_method))
      return true;
  return false;
}

static bool shares_a_render_method(const Matcher *ours, const MatcherEntry *entry) {
  for (uint32_t i = 0; i < entry->step_count; i++)
    VEC_FOR (variant, &ours->variants)
      VEC_FOR (other, &variant->entries)
        if (entry->steps[i].class && renders_another_width(*other, &entry->steps[i]))
          return true;
  return false;
}

static bool ties_a_constant(const Matcher *ours, const MatcherEntry *entry) {
  (void)ours;
  for (uint32_t i = 0; i < entry->step_count; i++) {
    const MatchStep *step = &entry->steps[i].step;
    if (step->kind == MATCH_STEP_TIED && !step->count && step->same[0] == step->same[1])
      return true;
  }
  return false;
}

static bool has_a_short_form(const Matcher *ours, const MatcherEntry *entry) {
  (void)ours;
  return td_get_string(entry->record, "TwoOperandAliasConstraint").length &&
         td_get_string(entry->record, "Constraints").length;
}

static const struct {
  EntryAspect aspect;
  bool (*applies)(const Matcher *ours, const MatcherEntry *entry);
  MatcherFault fault;
} FAULTS[] = {
    {ENTRY_OPERAND_COUNTS,
     shares_a_render_method,
     {"gives a render method one operand count for all its uses",
      "The method renders operands of different widths, and LLVM passes it the first width that it "
      "meets, so some instructions get too many operands or too few."}},
    {ENTRY_TIE_CHECKS,
     ties_a_constant,
     {"checks a tie against an operand that is not written",
      "The alias gives a constant for one of two tied operands of different types, so the text has "
      "no two operands to compare."}},
    {ENTRY_TIE_CHECKS,
     has_a_short_form,
     {"does not renumber a tie in a two-operand form",
      "The two-operand form drops an operand, and LLVM still checks the tie at the old "
      "positions."}},
};

const MatcherFault *matcher_known_fault(const Matcher *ours, EntryAspect aspect,
                                        MatcherEntry *const *entries, size_t count) {
  for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
    for (size_t j = 0; FAULTS[i].aspect == aspect && j < count; j++)
      if (FAULTS[i].applies(ours, entries[j]))
        return &FAULTS[i].fault;
  return NULL;
}

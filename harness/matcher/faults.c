// A fault is named only where both its symptom and its precondition are there.
#include "harness/matcher/faults.h"

#include "harness/matcher/text.h"

typedef bool Likeness(const Matcher *ours, const MatcherEntry *other, const MatcherStep *use);

static bool has_step_like_another(const Matcher *ours, const MatcherEntry *entry,
                                  Likeness *is_like) {
  for (uint32_t i = 0; i < entry->step_count; i++)
    VEC_FOR (variant, &ours->variants)
      VEC_FOR (other, &variant->entries)
        if (entry->steps[i].class && is_like(ours, *other, &entry->steps[i]))
          return true;
  return false;
}

static bool renders_another_width(const Matcher *ours, const MatcherEntry *entry,
                                  const MatcherStep *use) {
  (void)ours;
  for (uint32_t i = 0; i < entry->step_count; i++)
    if (entry->steps[i].class && entry->steps[i].step.count != use->step.count &&
        str_equal(entry->steps[i].class->render_method, use->class->render_method))
      return true;
  return false;
}

static bool shares_a_render_method(const Matcher *ours, const MatcherEntry *entry) {
  return has_step_like_another(ours, entry, renders_another_width);
}

static const MatchStep *step_for_slot(const MatcherEntry *entry, int64_t slot) {
  const MatcherStep *made = entry->steps;
  for (; slot >= made->step.count; made++)
    slot -= made->step.count;
  return &made->step;
}

// LLVM takes a fixed register for an operand's position; zero_reg reads as the first.
static bool ties_a_constant(const Matcher *ours, const MatcherEntry *entry) {
  (void)ours;
  for (uint32_t i = 0; i + 1 < entry->step_count; i++) {
    const MatchStep *tie = &entry->steps[i].step, *input = &entry->steps[i + 1].step;
    if (tie->kind != MATCH_STEP_TIED || tie->count)
      continue;
    const MatchStep *output = step_for_slot(entry, tie->value);
    if (input->kind != MATCH_STEP_OPERAND ||
        (output->kind != MATCH_STEP_OPERAND && output->value + input->value))
      return true;
  }
  return false;
}

static bool moves_a_tie(const Matcher *ours, const MatcherEntry *entry) {
  VEC_FOR (full, &ours->variants.items[entry->variant].entries)
    for (uint32_t i = 0; (*full)->record == entry->record && i < entry->step_count; i++)
      if (memcmp((*full)->steps[i].step.same, entry->steps[i].step.same,
                 sizeof entry->steps->step.same) != 0)
        return true;
  return false;
}

static bool ties_after_a_compound(const Matcher *ours, const MatcherEntry *entry) {
  (void)ours;
  bool compound = false;
  for (uint32_t i = 0; i < entry->step_count; i++) {
    if (compound && entry->steps[i].step.kind == MATCH_STEP_TIED)
      return true;
    compound |= entry->steps[i].step.count > 1;
  }
  return false;
}

static const char *conversion_name(const Matcher *ours, const MatcherStep *made) {
  Str name = made->class->kind == MATCH_CLASS_REGISTER ? STR("Reg") : made->class->name;
  return str_format(ours->target->arena, "%.*s%d", STR_ARG(name), made->step.count);
}

static bool has_namesake(const Matcher *ours, const MatcherEntry *entry, const MatcherStep *use) {
  for (uint32_t i = 0; i < entry->step_count; i++) {
    const MatcherStep *made = &entry->steps[i];
    if (made->class && !str_equal(made->class->render_method, use->class->render_method) &&
        strcmp(conversion_name(ours, made), conversion_name(ours, use)) == 0)
      return true;
  }
  return false;
}

static bool shares_a_conversion_name(const Matcher *ours, const MatcherEntry *entry) {
  return has_step_like_another(ours, entry, has_namesake);
}

static const char *feature_set_name(const Target *target, const FeatureSet *set) {
  Names names = {0};
  VEC_FOR (number, &set->predicates)
    VEC_PUSH(target->arena, &names, target->predicates.items[*number]->name.data);
  return names_join(target->arena, &names, "_");
}

static bool shares_a_feature_set_name(const Matcher *ours, const MatcherEntry *entry) {
  const char *name = feature_set_name(ours->target, entry->features);
  VEC_FOR (other, &ours->feature_sets.entries)
    if (other->value != entry->features &&
        strcmp(name, feature_set_name(ours->target, other->value)) == 0)
      return true;
  return false;
}

static bool ties_a_part(const Matcher *ours, const MatcherEntry *entry) {
  (void)ours;
  const Instruction *instruction = entry->instruction;
  for (uint32_t i = 0; i < instruction->slot_count; i++) {
    int output = instruction->slots[i].tied_to;
    if (output >= 0 && instruction_operand_at(instruction, output)->type->width > 1)
      return true;
  }
  return false;
}

static const char PART_TIED[] = "mislays the parts of a compound output that has a tie";
static const char PART_TIED_EVIDENCE[] =
    "LLVM takes the tied input for the first part of the output, and reads on from there.";
static const char COMPOUND_BEFORE_TIE[] = "loses a tie whose output follows a compound operand";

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
     moves_a_tie,
     {"does not renumber a tie in a two-operand form",
      "The two-operand form drops an operand, and LLVM still checks the tie at the old "
      "positions."}},
    {ENTRY_CONVERSIONS, ties_a_part, {PART_TIED, PART_TIED_EVIDENCE}},
    {ENTRY_TIE_CHECKS, ties_a_part, {PART_TIED, PART_TIED_EVIDENCE}},
    {ENTRY_TIE_CHECKS,
     ties_after_a_compound,
     {COMPOUND_BEFORE_TIE, "Without the compound operand before it, LLVM checks the same tie."}},
    {ENTRY_CONVERSIONS,
     shares_a_conversion_name,
     {"gives two different conversions one name",
      "LLVM names a conversion by class name and operand count, with Reg for any register, and "
      "keeps the first of a name."}},
    {ENTRY_FEATURES,
     shares_a_feature_set_name,
     {"gives two sets of predicates one name",
      "LLVM names a set by joining its predicates with '_', and keeps one set of a name."}},
};

const MatcherFault *matcher_known_fault(const Matcher *ours, EntryAspect aspect,
                                        MatcherEntry *const *entries, size_t count) {
  for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
    for (size_t j = 0; FAULTS[i].aspect == aspect && j < count; j++)
      if (FAULTS[i].applies(ours, entries[j]))
        return &FAULTS[i].fault;
  return NULL;
}

const MatcherFault *matcher_parser_fault(const Matcher *ours) {
  static const MatcherFault WRAPS = {"wraps an operand parser's position at 32",
                                     "An operand with a parser method stands after 32 others."};
  VEC_FOR (row, &ours->operand_parsers)
    if (row->operand_mask > UINT32_MAX)
      return &WRAPS;
  return NULL;
}

const MatcherFault *matcher_text_fault(Str text) {
  static const MatcherFault CLASH = {
      "declares one match class twice",
      "Two classes get one enumerator, so the C++ does not compile."};
  static const MatcherFault ESCAPE = {
      "does not escape a character in the C++",
      "A quote or a backslash stands alone in a character literal, so the C++ does not compile."};
  static const char *const LITERALS[] = {"!= '\\')", "case '\\':", "!= ''')", "case ''':"};
  for (size_t i = 0; i < COUNT_OF(LITERALS); i++)
    if (str_contains(text, str_of(LITERALS[i])))
      return &ESCAPE;
  Arena arena = {0};
  Map names = {0};
  size_t count = 0;
  Str line, rest = text_before(text_after(text, "enum MatchClassKind {"), "\n}");
  while (next_line(&rest, &line)) {
    if (str_starts_with(line, STR("MCK_"))) {
      map_entry(&arena, &names, text_word(line));
      count++;
    }
  }
  arena_free(&arena);
  return names.entries.count < count ? &CLASH : NULL;
}

static bool some_entry(const Matcher *ours,
                       bool (*applies)(const Matcher *ours, const MatcherEntry *entry)) {
  VEC_FOR (variant, &ours->variants)
    VEC_FOR (entry, &variant->entries)
      if (applies(ours, *entry))
        return true;
  return false;
}

bool matcher_explain(Trial *trial, const Peer *peer, Finding *finding) {
  const Matcher *ours = trial->product;
  if (!ours)
    return false;
  if (peer->outcome.status == TOOL_CRASHED && some_entry(ours, ties_a_part))
    finding->cause = PART_TIED;
  else if (strstr(finding->cause, "can never be matched") &&
           some_entry(ours, ties_after_a_compound))
    finding->cause = COMPOUND_BEFORE_TIE;
  else
    return false;
  names_add(trial->arena, &finding->blame, peer->llvm->name);
  return true;
}

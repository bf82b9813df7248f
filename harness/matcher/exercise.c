// The standalone fuzz target: every back end, and what must hold for any matcher.
#include "harness/tablegen/exercise.h"

#include "harness/matcher/matcher.h"
#include "impl/matcher/emit.h"
#include "matcher_stub_text.h"
#include "matcher_toy_text.h"

static const char *check_entry(const MatcherEntry *entry) {
  for (uint32_t i = 0; i < entry->step_count; i++) {
    const MatchStep *step = &entry->steps[i].step;
    if ((step->kind == MATCH_STEP_OPERAND && step->value >= entry->operand_count) ||
        (step->same[0] != step->same[1] &&
         (step->same[0] >= entry->operand_count || step->same[1] >= entry->operand_count)))
      return "a conversion reads an operand that its entry does not have";
  }
  return NULL;
}

static const char *check_entries(const Matcher *matcher, Str lines) {
  VEC_FOR (variant, &matcher->variants) {
    VEC_FOR (entry, &variant->entries) {
      if (entry != variant->entries.items &&
          str_compare(entry[-1]->mnemonic, (*entry)->mnemonic) > 0)
        return "the mnemonics are out of order";
      if (!is_json(str_cut(&lines, '\n')))
        return "--dump-matcher gives no line of JSON for an entry";
      const char *broken = check_entry(*entry);
      if (broken)
        return broken;
    }
  }
  return lines.length ? "--dump-matcher gives more lines than there are entries" : NULL;
}

static const char *check_registers(const Matcher *matcher) {
  const Target *target = matcher->target;
  VEC_FOR (registers, &target->register_classes) {
    const MatcherClass *class = int_map_get(&matcher->class_of, (*registers)->record->index);
    td_charge(target->records, target->registers.count);
    for (size_t number = 1; number < target->registers.count; number++) {
      const MatcherClass *own = matcher->class_of_register[number];
      if (bit_is_set((*registers)->members, number) != (own && matcher_is_subclass(own, class)))
        return "a register class does not match just its members";
    }
  }
  return NULL;
}

static const char *check(const TdRecords *records, Diagnostics *diagnostics) {
  const Matcher *matcher = matcher_build(target_read(records, diagnostics));
  Buffer lines = {.arena = matcher->target->arena}, text = lines;
  emit_match_table_json(matcher, &lines);
  const char *broken = check_entries(matcher, buffer_str(&lines));
  if (broken || (broken = check_registers(matcher)))
    return broken;
  matcher_report_ambiguities(matcher);
  emit_match_tables(matcher, &text);
  emit_target_header(matcher, &text);
  emit_encoder_tables(matcher->target, &text);
  return memchr(text.items, 0, text.count) ? "the generated C holds a NUL" : NULL;
}

const char *matcher_exercise(Arena *arena, const Case *input) {
  static const StandIn FILES[] = {
      {"Target.td", MATCHER_STUB_TEXT}, {"toy.td", MATCHER_TOY_TEXT}, {NULL, NULL}};
  return exercise_description(arena, input, FILES, check);
}

#include "harness/asm/generate.h"
#include "harness/asm/generate/operands.h"
#include "impl/support/map.h"

enum { FORMS_IN_BATCH = 512 };

static void add_case(Draft *draft, const FormStatement *statement, Map *seen, Cases *cases) {
  write_statement(draft, statement);
  draft_finish(draft, cases);
  MapEntry *entry = map_entry(draft->body.arena, seen, VEC_LAST(cases).text);
  draft->number = cases->count -= entry->value != NULL;
  entry->value = entry;
}

// A form that the target lacks is tried once, since no tool should take it.
static void sweep_form(Draft *draft, const MatchEntry *form, Map *seen, Cases *cases) {
  const FormStatement plain = plain_statement(form);
  add_case(draft, &plain, seen, cases);
  for (size_t i = 0; i < form_operand_count(form) && target_has_form(draft->target, form); i++) {
    OperandValues values = {0};
    boundary_values(draft->body.arena, draft->target, &plain, i, &values);
    VEC_FOR (value, &values) {
      FormStatement statement = plain;
      statement.operands[i] = *value;
      add_case(draft, &statement, seen, cases);
      // Macros take other paths when the result is also a source, or there is no base.
      if (value->spelling == SPELLED_REGISTER || !mips_instruction_data[form->instruction].macro)
        continue;
      for (size_t other = 1; other < form_operand_count(form); other++) {
        if (statement.operands[other].spelling != SPELLED_REGISTER)
          continue;
        statement.operands[other].number = statement.operands[0].number;
        add_case(draft, &statement, seen, cases);
        statement.operands[other].spelling = SPELLED_NOT_AT_ALL;
        if (form_operand(form, other)->omitted)
          add_case(draft, &statement, seen, cases);
        break;
      }
    }
  }
}

bool asm_enumerate(Arena *arena, uint64_t number, const CaseOptions *fixed, Cases *cases) {
  size_t forms = all_forms()->entry_count, batches = (forms + FORMS_IN_BATCH - 1) / FORMS_IN_BATCH;
  CaseOptions *deep = arena_copy(arena, fixed, sizeof *deep);
  deep->deep = true;
  const CaseOptions *options = nth_target_options(arena, number / batches, deep);
  GenerationTarget target;
  if (!options)
    return false;
  if (generation_target(arena, options, &target))
    return false;
  Draft draft = draft_open(arena, &target, &(Rng){number});
  Map seen = {0};
  for (size_t i = number % batches; i < forms; i += batches)
    sweep_form(&draft, &all_forms()->entries[i], &seen, cases);
  return true;
}

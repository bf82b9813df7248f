// Random cases: the rules of the grammar that come from the MIPS description, and the targets.
#include "harness/asm/generate.h"
#include "harness/asm/generate/operands.h"
#include "harness/asm/generate/rules.h"

static const MatchEntry *pick_form(Draft *draft, const FormList *forms) {
  return RNG_PICK_VEC(draft->rng, forms->count ? forms : &draft->target->forms);
}

static void write_form(Draft *draft, const MatchEntry *form) {
  FormStatement statement = random_statement(draft, form);
  write_statement(draft, &statement);
}

static void write_instruction(Draft *draft) {
  write_form(draft, pick_form(draft, &draft->target->forms));
}

static void write_macro(Draft *draft) {
  write_form(draft, pick_form(draft, &draft->target->macros));
}

static void write_branch(Draft *draft) {
  write_form(draft, pick_form(draft, &draft->target->branches));
}

static void write_compact_branch(Draft *draft) {
  const GenerationTarget *target = draft->target;
  write_form(draft,
             pick_form(draft, target->compact.count ? &target->compact : &target->for_slots));
}

static void write_hazardous(Draft *draft) {
  write_form(draft, pick_form(draft, &draft->target->with_hazards));
}

static void write_slot_filler(Draft *draft) {
  write_form(draft, pick_form(draft, &draft->target->for_slots));
}

static void write_switched(Draft *draft) {
  write_form(draft, pick_form(draft, &draft->target->switched));
}

static void write_from_any_isa(Draft *draft) {
  write_form(draft, &all_forms()->entries[rng_below(draft->rng, all_forms()->entry_count)]);
}

static void write_near_miss(Draft *draft) {
  const GenerationTarget *target = draft->target;
  const FormList *forms = rng_one_in(draft->rng, 8) ? &target->branches : &target->forms;
  FormStatement statement = random_statement(draft, pick_form(draft, forms));
  spoil_statement(draft, &statement);
  write_statement(draft, &statement);
}

// The option of a .set or .module, and then the instructions that it brings or takes away.
static void write_switch(Draft *draft) {
  const GenerationTarget *target = draft->target;
  if (target->variants.count)
    draft->target = &RNG_PICK_VEC(draft->rng, &target->variants);
  buffer_add_text(&draft->body, draft->target->setting);
  rules_write(draft, " ; <after_switch>");
  draft->target = target;
}

static void write_favourite(Draft *draft) {
  buffer_add_char(&draft->body, '$');
  buffer_add_int(&draft->body, RNG_PICK(draft->rng, draft->favourites));
}

static void write_bits(Draft *draft, unsigned bits) {
  write_number(&draft->body, random_constant(draft->rng, bits));
}

static void write_int8(Draft *draft) {
  write_bits(draft, 8);
}

static void write_int16(Draft *draft) {
  write_bits(draft, 16);
}

static void write_int32(Draft *draft) {
  write_bits(draft, 32);
}

static void write_int64(Draft *draft) {
  write_bits(draft, 64);
}

static void write_cpu(Draft *draft) {
  buffer_add_text(&draft->body, random_cpu(draft->rng, false)->name);
}

static void favour_at(Draft *draft) {
  draft->favourites[0] = draft->favourites[1] = 1;
}

static void set_alone(Draft *draft) {
  draft->alone = true;
}

static const Writer WRITERS[] = {
    {"alone", set_alone},
    {"favour_at", favour_at},
    {"instruction", write_instruction},
    {"macro", write_macro},
    {"branch", write_branch},
    {"compact_branch", write_compact_branch},
    {"hazardous", write_hazardous},
    {"slot_filler", write_slot_filler},
    {"from_any_isa", write_from_any_isa},
    {"near_miss", write_near_miss},
    {"switch", write_switch},
    {"switched", write_switched},
    {"reg", write_favourite},
    {"cpu", write_cpu},
    {"int8", write_int8},
    {"int16", write_int16},
    {"int32", write_int32},
    {"int64", write_int64},
};

static void add_cases(Draft *draft, const char *pattern, size_t count, Cases *cases) {
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < COUNT_OF(draft->favourites); j++)
      draft->favourites[j] = (uint8_t)rng_between(draft->rng, 2, j ? 7 : 25);
    rules_write(draft, pattern);
    draft_finish(draft, cases);
  }
}

const char *asm_generate(Arena *arena, Rng *rng, const CaseOptions *fixed, size_t count,
                         Cases *cases) {
  // Self-checks and decoders triple the cost.
  enum { BATCHES_FOR_EACH_DEEP_ONE = 32, PROGRAMS_FOR_EACH_DEEP_ONE = 12 };
  enum { CASES_FOR_EACH_ODD_TARGET = 2048, ODD_CASES = 2 };
  const CaseOptions *shallow = varied_target_options(arena, rng, fixed);
  CaseOptions *options = arena_copy(arena, shallow, sizeof *options);
  bool deep = rng_one_in(rng, BATCHES_FOR_EACH_DEEP_ONE);
  options->deep |= deep;
  GenerationTarget target, odd;
  const char *problem = generation_target(arena, options, &target);
  if (problem)
    return problem;
  add_variants(arena, rng, &target);
  Draft draft = draft_open(arena, &target, rng);
  rules_load(&draft, WRITERS, COUNT_OF(WRITERS));
  size_t odd_targets = count / CASES_FOR_EACH_ODD_TARGET, first = cases->count;
  add_cases(&draft, "<case>", count - odd_targets * ODD_CASES, cases);
  // Each program starts the decoders for itself, so few can be deep.
  for (size_t i = first; i < cases->count && deep; i++)
    if (cases->items[i].alone && i % PROGRAMS_FOR_EACH_DEEP_ONE)
      cases->items[i].options = shallow;
  draft.target = &odd;
  while (cases->count < first + count)
    if (!generation_target(arena, any_target_options(arena, rng, fixed), &odd))
      add_cases(&draft, "<alone><case_for_odd_target>", ODD_CASES, cases);
  return NULL;
}

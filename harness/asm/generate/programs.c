// Random cases. Most are one statement, because judging costs by the line. The rest give the
// context that real faults need: slots, hazards, modes, data and set-up.
#include "harness/asm/generate.h"
#include "harness/asm/generate/directives.h"
#include "harness/asm/generate/operands.h"

static const MatchEntry *pick_form(Draft *draft, const FormList *forms) {
  return RNG_PICK_VEC(draft->rng, forms->count ? forms : &draft->target->forms);
}

static void write_one_of(Draft *draft, const FormList *forms) {
  FormStatement statement = random_statement(draft, pick_form(draft, forms));
  write_statement(draft, &statement);
}

static void write_instruction(Draft *draft) {
  write_one_of(draft, &draft->target->forms);
}

static void write_macro(Draft *draft) {
  write_one_of(draft, &draft->target->macros);
}

static void write_near_miss(Draft *draft) {
  FormStatement statement = random_statement(draft, pick_form(draft, &draft->target->forms));
  spoil_statement(draft, &statement);
  write_statement(draft, &statement);
}

static void write_from_any_isa(Draft *draft) {
  const MatchVariant *all = all_forms();
  FormStatement statement =
      random_statement(draft, &all->entries[rng_below(draft->rng, all->entry_count)]);
  write_statement(draft, &statement);
}

// Simple statements are the ones that every tool takes, so that the context gets judged.
static void write_neighbour(Draft *draft) {
  static const char *const SIMPLE[] = {"addiu $%d,$%d,1\n", "move $%d,$%d\n", "lw $%d,4($%d)\n",
                                       "sw $%d,0($%d)\n", "sll $%d,$%d,2\n"};
  const MatchEntry *form = pick_form(draft, &draft->target->forms);
  bool fits_any_slot = form_of(form)->size && !(form_of(form)->target_flags &
                                                (MIPS_DELAY_SLOT | MIPS_COMPACT | MIPS_READS_PC));
  if (fits_any_slot && rng_one_in(draft->rng, 2)) {
    FormStatement statement = random_statement(draft, form);
    write_statement(draft, &statement);
    return;
  }
  Str text = str_of(RNG_PICK(draft->rng, SIMPLE));
  while (text.length) {
    buffer_add(&draft->body, str_cut(&text, '%'));
    if (str_consume(&text, STR("d")))
      buffer_add_int(&draft->body, RNG_PICK(draft->rng, draft->favourites));
  }
}

static void write_branch_and_slot(Draft *draft) {
  Rng *rng = draft->rng;
  bool noreorder = rng_one_in(rng, 2);
  buffer_add_text(&draft->body, noreorder ? ".set noreorder\n" : "");
  FormStatement branch = random_statement(draft, pick_form(draft, &draft->target->branches));
  write_statement(draft, &branch);
  // A branch in a delay slot has no right result; one after a compact branch needs a nop.
  bool switches = rng_one_in(rng, 6);
  if (switches)
    buffer_add_text(&draft->body, noreorder ? ".set reorder\n" : ".set noreorder\n");
  if ((!noreorder || (switches && form_of(branch.form)->target_flags & MIPS_COMPACT)) &&
      rng_one_in(rng, 3)) {
    write_one_of(draft, &draft->target->branches);
    buffer_add_text(&draft->body, "nop\n");
  } else {
    write_neighbour(draft);
  }
}

static void write_hazard(Draft *draft) {
  write_one_of(draft, &draft->target->with_hazards);
  if (rng_one_in(draft->rng, 2))
    write_one_of(draft, &draft->target->with_hazards);
  else
    write_neighbour(draft);
}

static void write_in_other_mode(Draft *draft) {
  write_mode_change(draft);
  static void (*const WRITERS[])(Draft *) = {write_macro, write_macro, write_instruction,
                                             write_from_any_isa};
  RNG_PICK(draft->rng, WRITERS)(draft);
}

static void write_program(Draft *draft) {
  static void (*const PARTS[])(Draft *) = {write_neighbour, write_macro, write_branch_and_slot,
                                           write_hazard, write_mode_change};
  for (int64_t parts = rng_between(draft->rng, 2, 4); parts--;)
    RNG_PICK(draft->rng, PARTS)(draft);
  if (rng_one_in(draft->rng, 3))
    write_data(draft);
}

static void write_set_up(Draft *draft) {
  write_lasting_construct(draft, write_neighbour);
}

// Of ten thousand cases.
static const struct Shape {
  void (*write)(Draft *draft);
  unsigned share;
} SHAPES[] = {
    {write_instruction, 5600},  {write_macro, 2300}, {write_near_miss, 1000},
    {write_from_any_isa, 200},  {write_hazard, 150}, {write_branch_and_slot, 300},
    {write_in_other_mode, 200}, {write_program, 97}, {write_data, 150},
    {write_set_up, 3},
};

const char *asm_generate(Arena *arena, Rng *rng, const CaseOptions *fixed, size_t count,
                         Cases *cases) {
  enum { BATCHES_FOR_EACH_DEEP_ONE = 32 }; // self-checks and decoders triple the cost
  CaseOptions *options =
      arena_copy(arena, random_target_options(arena, rng, fixed), sizeof *options);
  options->deep |= rng_one_in(rng, BATCHES_FOR_EACH_DEEP_ONE);
  GenerationTarget target;
  const char *problem = generation_target(arena, options, &target);
  Draft draft = draft_open(arena, &target, rng);
  for (size_t i = 0; i < count && !problem; i++) {
    for (size_t j = 0; j < COUNT_OF(draft.favourites); j++)
      draft.favourites[j] = (uint8_t)rng_between(rng, 2, j ? 7 : 25);
    const struct Shape *shape = SHAPES;
    for (uint64_t roll = rng_below(rng, 10000); roll >= shape->share; shape++)
      roll -= shape->share;
    shape->write(&draft);
    draft_finish(&draft, cases);
  }
  return problem;
}

#include "harness/asm/exercise.h"

#include "harness/asm/object.h"
#include "impl/mips/target/options.h"
#include "oracles/asm/target.h"

// Far below the assembler's own limit, so that a large `.rept` or `.space` does not slow a
// campaign.
enum { WORK_LIMIT = 1 << 20 };

typedef struct Assembled {
  bool accepted;
  size_t errors;
  Str object;
} Assembled;

static Assembled assemble_text(Arena *arena, const MipsOptions *options, const Case *input) {
  SourceSet sources = {.arena = arena};
  Diagnostics diagnostics = {.sources = &sources};
  const char *problem;
  if (!source_add(&sources, input->name, input->text, &problem))
    return (Assembled){.errors = 1};
  AssemblerResult result = assemble(&options->assembler, &diagnostics);
  return (Assembled){result.accepted, diagnostics.errors,
                     result.parts.count ? assembler_object(arena, &result) : (Str){0}};
}

const char *asm_exercise(Arena *arena, const Case *input) {
  AsmTarget target;
  Names flags = {0};
  MipsOptions options;
  if (asm_target_parse(arena, ASM_TARGET_NAMES(input->options), &target))
    return NULL;
  asm_target_gas_flags(arena, &target, &flags);
  // Comparisons never fill delay slots, so half of the inputs do here.
  if (input->text.length % 2)
    VEC_PUSH(arena, &flags, "-O2");
  if (mips_options_parse(&options, arena, flags.items, flags.count))
    return NULL;
  options.assembler.work_limit = WORK_LIMIT;
  Assembled first = assemble_text(arena, &options, input);
  if (first.accepted == (first.errors != 0) || first.accepted != (first.object.length != 0))
    return "the assembler gives neither just errors nor just an object";
  if (!str_equal(first.object, assemble_text(arena, &options, input).object))
    return "the assembler gives another object on a second run";
  return first.accepted && object_read(arena, first.object, &(Object){0})
             ? "the assembler writes an object that cannot be read"
             : NULL;
}

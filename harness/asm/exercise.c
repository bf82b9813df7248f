// A seed may have `# flags: …` lines with GNU as's flags, for what a target cannot say. It is then
// also assembled under each of them.
#include "harness/asm/exercise.h"

#include <errno.h>

#include "harness/asm/object.h"
#include "harness/language.h"
#include "impl/mips/target/options.h"
#include "oracles/asm/target.h"

// Far below the assembler's own limits, so that a large `.rept` or `.space` does not slow a
// campaign.
enum { WORK_LIMIT = 1 << 18, MEMORY_LIMIT = 32 << 20, MOST_FLAG_LINES = 12 };

typedef struct Assembled {
  const Case *input;
  bool accepted;
  bool unsafe_for_others; // it reads a file, or is too much work
  size_t errors;
  Str object, messages;
} Assembled;

// The only file is the input itself, by any name that ends in `.s`.
static int read_input_again(void *context, Arena *arena, const char *path, Str *contents) {
  (void)arena;
  Assembled *answer = context;
  answer->unsafe_for_others = true;
  *contents = answer->input->text;
  return str_ends_with(str_of(path), STR(".s")) ? 0 : ENOENT;
}

static Assembled assemble_text(Arena *arena, const MipsOptions *options, const Case *input,
                               Str text) {
  Assembled answer = {.input = input};
  SourceSet sources = {.arena = arena, .reader = {read_input_again, &answer}};
  Diagnostics diagnostics = {.sources = &sources};
  const char *problem;
  if (!source_add(&sources, input->name, text, &problem))
    return (Assembled){.errors = 1, .messages = str_of(problem)};
  size_t limit = arena->limit;
  arena->limit = arena->reserved + MEMORY_LIMIT;
  AssemblerResult result = assemble(&options->assembler, &diagnostics);
  arena->limit = limit;
  Buffer messages = {.arena = arena};
  VEC_FOR (diagnostic, &diagnostics)
    diagnostic_render(diagnostic, &messages);
  answer.accepted = result.accepted;
  answer.unsafe_for_others |= result.gave_up;
  answer.errors = diagnostics.errors;
  answer.object = assembler_object(arena, &result);
  answer.messages = buffer_str(&messages);
  return answer;
}

static const char *check_answer(Arena *arena, const MipsOptions *options, Assembled answer) {
  if (answer.accepted == (answer.errors != 0) ||
      (answer.accepted != (answer.object.length != 0) && !options->assembler.keep_going))
    return "the assembler gives neither just errors nor just an object";
  if (str_contains(answer.messages, STR("\x1b")))
    return "the assembler's messages pass an escape sequence on to the terminal";
  return answer.accepted && object_read(arena, answer.object, &(Object){0})
             ? "the assembler writes an object that cannot be read"
             : NULL;
}

static bool read_flags(Arena *arena, const Names *flags, MipsOptions *options) {
  bool usable = !mips_options_parse(options, arena, flags->items, flags->count);
  options->assembler.work_limit = WORK_LIMIT;
  return usable;
}

static Str as_saved_on_windows(Arena *arena, Str text) {
  Buffer saved = {.arena = arena};
  buffer_add_text(&saved, "\xef\xbb\xbf");
  str_consume(&text, buffer_str(&saved));
  while (text.length) {
    Str line = str_cut(&text, '\n');
    buffer_add(&saved, line);
    buffer_add_text(&saved, str_ends_with(line, STR("\r")) ? "\n" : "\r\n");
  }
  return (Str){buffer_text(&saved), saved.count};
}

static const char *exercise_target(Arena *arena, const Case *input) {
  AsmTarget target;
  Names flags = {0};
  MipsOptions options;
  if (asm_target_parse(arena, ASM_TARGET_NAMES(input->options), &target))
    return NULL;
  asm_target_gas_flags(arena, &target, &flags);
  // Comparisons never fill delay slots, so half of the inputs do here.
  if (input->text.length % 2)
    VEC_PUSH(arena, &flags, "-O2");
  if (!read_flags(arena, &flags, &options))
    return NULL;
  Assembled first = assemble_text(arena, &options, input, input->text);
  const char *broken = check_answer(arena, &options, first);
  if (broken)
    return broken;
  options.assembler.show_operands = true;
  options.assembler.work_limit *= 2; // for the carriage returns
  if (first.accepted &&
      !str_equal(
          first.object,
          assemble_text(arena, &options, input, as_saved_on_windows(arena, input->text)).object))
    return "the assembler gives another object on a second run, with CRLF and a BOM";
  return first.unsafe_for_others ? FOR_OURS_ALONE : NULL;
}

static const char *exercise_flags(Arena *arena, const Case *input, Str line) {
  Names flags = {0};
  MipsOptions options;
  while ((line = str_trim(line)).length)
    VEC_PUSH(arena, &flags, str_copy(arena, str_cut(&line, ' ')));
  if (!flags.count || !read_flags(arena, &flags, &options))
    return NULL;
  return check_answer(arena, &options, assemble_text(arena, &options, input, input->text));
}

const char *asm_exercise(Arena *arena, const Case *input) {
  const char *broken = NULL;
  Str rest = input->text;
  for (size_t count = 0; !broken && rest.length && count < MOST_FLAG_LINES;) {
    Str line = str_cut(&rest, '\n');
    if (str_consume(&line, STR("# flags:"))) {
      Arena scratch = {0};
      broken = exercise_flags(&scratch, input, line);
      arena_free(&scratch);
      count++;
    }
  }
  return broken ? broken : exercise_target(arena, input);
}

#include "harness/mir/blame.h"

#include <ctype.h>

#include "harness/mir/explain.h"

static MirReading ask_llvm(Arena *arena, const MirTrial *trial, Str text, char task) {
  MirReading reading = {.end = READING_CRASH};
  mir_host_read(trial->host, arena, &(MirRequest){text, task, trial->pace, &reading}, 1);
  return reading;
}

static bool differ_so(Arena *arena, MirComparison how, const MirTree *left, Str right,
                      const char *cause) {
  MirTree decoded = mir_tree_decode(arena, right);
  MirDifference difference;
  return mir_trees_differ(arena, how, left, &decoded, &difference) &&
         strcmp(mir_difference_cause(arena, &difference), cause) == 0;
}

MirTestimony mir_testify_on_difference(Arena *arena, const MirTrial *trial, const MirTree *theirs,
                                       const char *cause) {
  Str printed = ask_llvm(arena, trial, trial->text, MIR_TASK_PRINT).printed;
  if (!printed.length)
    return TESTIMONY_NONE;
  printed.data = str_copy(arena, printed);
  Buffer our_text = {.arena = arena};
  mir_print(&trial->ours.tree, &our_text);
  MirReading on_theirs = ask_llvm(arena, trial, printed, MIR_TASK_READ);
  MirReading on_ours = ask_llvm(arena, trial, buffer_str(&our_text), MIR_TASK_READ);
  OurReading ours;
  mir_read_ours(trial->ours.tree.arena, "printed", printed, &trial->host->vocabulary, false, &ours);
  if (on_theirs.end != READING_COMPLETE || ours.status != TOOL_ACCEPTED)
    return TESTIMONY_NONE;
  bool against = on_ours.end == READING_COMPLETE &&
                 !differ_so(arena, COMPARE_WITH_LLVM, &ours.tree, on_theirs.tree, cause) &&
                 !differ_so(arena, COMPARE_EXACTLY, theirs, on_ours.tree, cause);
  return against ? TESTIMONY_AGAINST_LLVM : TESTIMONY_OPEN;
}

static size_t count_of(Str part, Str text) {
  size_t count = 0;
  for (const char *at; (at = memmem(text.data, text.length, part.data, part.length)); count++)
    text = str_from(text, at + part.length - text.data);
  return count;
}

Str mir_altered_number(const Diagnostic *objection, Str text, Str printed) {
  if (!printed.length || objection->column - 1 >= objection->line_text.length ||
      (!strstr(objection->message, MIR_OUT_OF_RANGE) && !strstr(objection->message, MIR_UNSIGNED)))
    return STR("");
  Str number = str_from(objection->line_text, objection->column - 1);
  size_t length = 1;
  while (length < number.length && isdigit((unsigned char)number.data[length]))
    length++;
  number.length = length;
  return count_of(number, printed) < count_of(number, text) ? number : STR("");
}

#include "oracles/mir/llc.h"

#include "impl/support/map.h"

#define FIRST_COMMON_PASS "finalize-isel"

static bool contains_any(Str text, const char *const *parts) {
  while (*parts && !str_contains(text, str_of(*parts)))
    parts++;
  return *parts;
}

static bool is_global_isel_pass(const char *pass) {
  static const char *const PARTS[] = {"irtranslator",       "legalizer", "regbank",
                                      "instruction-select", "localizer", NULL};
  return contains_any(str_of(pass), PARTS);
}

static bool has_machine_code(const LlcJob *job) {
  return !job->is_ir && str_contains(job->text, STR("\nbody:"));
}

static Command command_for(Arena *arena, const Llc *llc, const LlcJob *job) {
  Command command = {.input = job->text, .limits = llc->limits};
  COMMAND_ADD(arena, &command, llc->path, str_format(arena, "-mtriple=%s", llc->triple), "-x",
              job->is_ir ? "ir" : "mir");
  // Without this, llc refuses call sites. With it, it would add them to what it compiles.
  if (has_machine_code(job) && str_contains(job->text, STR("callSites:")))
    COMMAND_ADD(arena, &command, "-emit-call-site-info");
  if (!job->stop_after) {
    COMMAND_ADD(arena, &command,
                str_format(arena, "-run-pass=%s", job->run_pass ? job->run_pass : "none"));
    return command;
  }
  bool global = is_global_isel_pass(job->stop_after);
  if (global)
    COMMAND_ADD(arena, &command, "-global-isel");
  if (has_machine_code(job))
    COMMAND_ADD(arena, &command,
                global ? "-start-after=irtranslator" : "-start-before=" FIRST_COMMON_PASS);
  if (strcmp(job->stop_after, "all") != 0)
    COMMAND_ADD(arena, &command, str_format(arena, "-stop-after=%s", job->stop_after));
  return command;
}

const char *llc_command(Arena *arena, const Llc *llc, const LlcJob *job, const char *file) {
  Command command = command_for(arena, llc, job);
  COMMAND_ADD(arena, &command, "-o", "-", file);
  return command_line(arena, &command.arguments);
}

// The embedded IR is the indented text after `--- |`.
static bool is_in_module(Str text, uint32_t wanted) {
  bool inside = false;
  for (uint32_t number = 1; number <= wanted && text.length; number++) {
    Str line = str_cut(&text, '\n');
    if (str_trim(line).length && line.data[0] != ' ')
      inside = str_starts_with(line, STR("--- |"));
  }
  return inside;
}

static ReadingEnd end_of(const ProcessResult *result, const LlcJob *job) {
  ToolStatus status = process_status(result);
  if (status == TOOL_ACCEPTED)
    return READING_COMPLETE;
  if (status == TOOL_TIMEOUT)
    return READING_HANG;
  if (str_contains(result->err, STR(" machine code errors.")))
    return READING_COMPLAINT;
  if (str_contains(result->err, STR("Broken module found")))
    return READING_BAD_MODULE;
  if (status == TOOL_CRASHED)
    return READING_CRASH;
  return job->is_ir || str_contains(result->err, STR("module cannot be verified")) ||
                 is_in_module(job->text, mir_first_message(result->err).line)
             ? READING_BAD_MODULE
             : READING_PARSE_ERROR;
}

static MirReading finish(Arena *arena, Command *command, const LlcJob *job) {
  COMMAND_ADD(arena, command, "-disable-symbolication", "-o", "-");
  ProcessResult result = process_run(arena, command);
  MirReading reading = {.end = end_of(&result, job), .messages = result.err, .printed = result.out};
  if (reading.end == READING_CRASH || reading.end == READING_HANG) {
    const char *dump = strstr(result.err.data, "PLEASE submit a bug report");
    Str words = dump ? str_slice(result.err, 0, dump - result.err.data) : result.err;
    reading.messages =
        str_of(str_format(arena, "%.*s%s\n", STR_ARG(words), process_end_text(arena, &result)));
  }
  return reading;
}

MirReading llc_run(Arena *arena, const Llc *llc, const LlcJob *job) {
  Command command = command_for(arena, llc, job);
  return finish(arena, &command, job);
}

MirReading llc_round_trip(Arena *arena, const Llc *llc, Str text) {
  MirReading first = llc_run(arena, llc, &(LlcJob){.text = text});
  if (first.end != READING_COMPLETE)
    return first;
  MirReading second = llc_run(arena, llc, &(LlcJob){.text = first.printed});
  if (second.end != READING_COMPLETE && second.end != READING_CRASH && second.end != READING_HANG)
    second.end = READING_UNREADABLE;
  second.printed = first.printed;
  return second;
}

// These change no code, so stopping after them would only cost time.
static bool is_analysis(Str pass) {
  static const char *const PARTS[] = {"domtree",     "loops",       "-freq",  "remark",
                                      "-prob",       "analysis",    "cycles", "aa",
                                      "slotindexes", "asm-printer", NULL};
  return contains_any(pass, PARTS);
}

Names llc_passes(Arena *arena, const Llc *llc, const LlcJob *job, MirReading *failure) {
  Command command = command_for(arena, llc, job);
  COMMAND_ADD(arena, &command, "-debug-pass=Arguments", "-filetype=null");
  *failure = finish(arena, &command, job);
  Names passes = {0};
  Map earlier = {0};
  const char *first = strstr(failure->messages.data, " -" FIRST_COMMON_PASS " ");
  for (Str list = first ? (Str){first + 1, strcspn(first + 1, "\n")} : STR(""); list.length;) {
    Str pass = str_cut(&list, ' ');
    if (!str_consume(&pass, STR("-")) || is_analysis(pass))
      continue;
    MapEntry *entry = map_entry(arena, &earlier, pass);
    size_t *runs = entry->value = entry->value ? entry->value : ARENA_NEW(arena, size_t);
    VEC_PUSH(arena, &passes,
             *runs ? str_format(arena, "%.*s,%zu", STR_ARG(pass), *runs) : str_copy(arena, pass));
    ++*runs;
  }
  return passes;
}

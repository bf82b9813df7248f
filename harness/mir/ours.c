#include "harness/mir/ours.h"

#include "harness/mir/explain.h"
#include "oracles/guard.h"

typedef struct Job {
  const char *name;
  Str text;
  const MirVocabulary *vocabulary;
  bool round_trip;
  OurReading *reading;
} Job;

const Diagnostic *our_first_error(const OurReading *reading) {
  const Diagnostic *error = reading->diagnostics.items;
  while (error->severity != SEVERITY_ERROR)
    error++;
  return error;
}

static void check_round_trip(Arena *arena, const Job *job) {
  OurReading *reading = job->reading, again;
  Buffer printed = {.arena = arena};
  mir_print(&reading->tree, &printed);
  reading->printed = (Str){buffer_text(&printed), printed.count};
  again = (OurReading){.sources = {.arena = arena}, .tree = {.arena = arena}};
  again.diagnostics.sources = &again.sources;
  const Source *source =
      source_add(&again.sources, "printed", reading->printed, &reading->broken_property);
  MirDifference difference;
  if (!source)
    return;
  if (mir_parse(source, job->vocabulary, &again.tree, &again.diagnostics) != MIR_ACCEPTED)
    reading->broken_property =
        str_format(arena, "rejects its own output: %s",
                   mir_gist(arena, str_of(our_first_error(&again)->message)));
  else if (mir_trees_differ(arena, COMPARE_EXACTLY, &reading->tree, &again.tree, &difference))
    reading->broken_property =
        str_format(arena, "printing changes the %s", mir_difference_cause(arena, &difference));
}

static void read_text(void *context) {
  const Job *job = context;
  OurReading *reading = job->reading;
  Arena *arena = reading->tree.arena;
  const Source *source = source_add(&reading->sources, job->name, job->text, &reading->refusal);
  if (!source)
    return;
  MirStatus status = mir_parse(source, job->vocabulary, &reading->tree, &reading->diagnostics);
  if (status == MIR_PAST_LIMIT)
    reading->refusal = str_format(arena, "line %u: %s", our_first_error(reading)->line,
                                  our_first_error(reading)->message);
  if (status != MIR_ACCEPTED)
    return;
  reading->status = TOOL_ACCEPTED;
  if (job->round_trip)
    check_round_trip(arena, job);
}

static void read_within_memory(void *context) {
  OurReading *reading = ((Job *)context)->reading;
  if (arena_run(reading->tree.arena, read_text, context) == ARENA_EXHAUSTED)
    reading->refusal = "it needs too much memory";
}

void mir_read_ours(Arena *arena, const char *name, Str text, const MirVocabulary *vocabulary,
                   bool round_trip, OurReading *reading) {
  *reading = (OurReading){.status = TOOL_REJECTED,
                          .sources = {.arena = arena},
                          .diagnostics = {.sources = &reading->sources},
                          .tree = {.arena = arena}};
  jmp_buf *escape = arena->escape;
  ToolStatus status =
      guard_run(read_within_memory, &(Job){name, text, vocabulary, round_trip, reading});
  arena->escape = escape;
  if (status != TOOL_ACCEPTED)
    reading->status = status;
}

// One assembly, phase by phase.
#include "impl/mips/assembler.h"

#include <stdlib.h>

#include "impl/mips/core/state.h"

typedef struct Job {
  Assembler as;
  Core core;
  AssemblerResult result;
} Job;

static void define_from_command_line(Assembler *as, const char *definition) {
  Str rest = str_of(definition), name = str_cut(&rest, '=');
  if (!name.length || !strchr(definition, '=')) {
    report(as, SEVERITY_ERROR, 0, "--defsym takes NAME=NUMBER, not '%s'", definition);
    return;
  }
  char *end;
  int64_t number = (int64_t)strtoull(definition + name.length + 1, &end, 0);
  if (*end)
    report(as, SEVERITY_WARNING, 0, "--defsym takes NAME=NUMBER; '%s' gives %lld", definition,
           (long long)number);
  Symbol *symbol = symbol_to_define(as, name);
  if (symbol) {
    symbol->flags |= SYMBOL_ASSIGNED;
    symbol_bind(as, symbol, constant(number));
  }
}

static void read_sources(Assembler *as) {
  const SourceSet *sources = as->core->diagnostics->sources;
  // Included files join the set as they are met.
  for (size_t i = 0, count = sources->sources.count; i < count; i++) {
    input_push_source(as, sources->sources.items[i]);
    assemble_input(as);
  }
  as->current->section->code_mode = as->code_mode;
}

static void mark_stack(Assembler *as) {
  if (as->options->executable_stack || as->options->no_executable_stack)
    section_named(as, STR(".note.GNU-stack"))->flags =
        as->options->executable_stack ? SHF_EXECINSTR : 0;
}

static void run(void *context) {
  Job *job = context;
  Assembler *as = &job->as;
  sections_begin(as);
  if (!target_begin(as))
    return;
  VEC_FOR (definition, &as->options->definitions)
    define_from_command_line(as, *definition);
  if (as->options->debug_source)
    lines_begin(as);
  read_sources(as);
  target_end(as);
  mark_stack(as);
  stabs_finish(as);
  symbols_end_input(as);
  as->location = 0;

  layout_code(as);
  lines_emit(as);
  frames_emit(as);
  layout_tables(as);
  symbols_settle(as);
  symbols_resolve_sizes(as);
  contents_build(as);
  symbols_apply_versions(as);
  if (job->core.errors && !as->options->keep_going)
    return;
  elf_write(as, &job->result.parts);
}

AssemblerResult assemble(const AssemblerOptions *options, Diagnostics *diagnostics) {
  enum { COST_OF_A_MESSAGE = 256 };
  Arena *arena = diagnostics->sources->arena;
  Buffer empty = {.arena = arena};
  Job job = {.as = {.arena = arena, .options = options, .core = &job.core},
             .core = {.diagnostics = diagnostics,
                      .message_limit = options->work_limit ? options->work_limit / COST_OF_A_MESSAGE
                                                           : LIMIT_MESSAGES,
                      .expansion_left = options->work_limit ? options->work_limit : LIMIT_EXPANSION,
                      .output_left = options->work_limit ? options->work_limit : LIMIT_OUTPUT,
                      .statement = empty,
                      .string = empty,
                      .scratch = empty,
                      .alternate_macros = options->alternate_macros,
                      .epoch = 1}};
  ArenaResult outcome = arena_run(arena, run, &job);
  if (outcome == ARENA_EXHAUSTED)
    diagnose(diagnostics, SEVERITY_ERROR, 0,
             "the assembly needs more memory than it can have (the limit is %zu MiB)",
             arena->limit >> 20);
  if (outcome != ARENA_FINISHED)
    return (AssemblerResult){.gave_up = true};
  job.result.accepted = !job.core.errors && job.result.parts.count;
  return job.result;
}

Str assembler_object(Arena *arena, const AssemblerResult *result) {
  if (result->parts.count == 1)
    return result->parts.items[0];
  Buffer object = {.arena = arena};
  VEC_FOR (part, &result->parts)
    buffer_add(&object, *part);
  return buffer_str(&object);
}

// Our assembler, in this process. It reads GNU as's flags.
#include "impl/mips/assembler.h"
#include "impl/mips/target/options.h"
#include "impl/support/file.h"
#include "oracles/asm/assembler.h"
#include "oracles/guard.h"

typedef struct Work {
  Arena arena;
  const AsmJob *job;
  Outcome outcome;
} Work;

static void our_flags(Arena *arena, const AsmJob *job, Names *flags) {
  asm_target_gas_flags(arena, job->target, flags);
}

static void assemble_job(void *context) {
  Work *work = context;
  Arena *arena = &work->arena;
  Names flags = {0};
  our_flags(arena, work->job, &flags);
  MipsOptions options;
  SourceSet sources = {.arena = arena, .reader = disk_reader()};
  const char *problem = mips_options_parse(&options, arena, flags.items, flags.count);
  const char *name = work->job->name ? work->job->name : ASM_INPUT_NAME;
  if (problem || !source_add(&sources, name, work->job->text, &problem)) {
    work->outcome.messages = str_of(str_format(arena, "error: %s\n", problem));
    return;
  }
  options.assembler.include_folders = work->job->includes;
  options.assembler.keep_going = options.assembler.no_warnings = work->job->keep_going;
  options.assembler.work_limit = work->job->work_limit;
  options.assembler.show_operands = work->job->show_operands;
  Diagnostics diagnostics = {.sources = &sources};
  AssemblerResult result = assemble(&options.assembler, &diagnostics);
  Buffer messages = {.arena = arena};
  VEC_FOR (diagnostic, &diagnostics)
    diagnostic_render(diagnostic, &messages);
  work->outcome = (Outcome){result.accepted ? TOOL_ACCEPTED : TOOL_REJECTED,
                            result.parts.count ? assembler_object(arena, &result) : (Str){0},
                            buffer_str(&messages)};
}

static void assemble_within_memory(void *context) {
  Work *work = context;
  if (arena_run(&work->arena, assemble_job, work) != ARENA_FINISHED)
    work->outcome = (Outcome){.status = TOOL_REJECTED, .messages = STR("error: out of memory\n")};
}

static Str keep(Arena *arena, Str text) {
  return (Str){str_copy(arena, text), text.length};
}

static Outcome run_ours(Assembler *assembler, Arena *arena, AsmRun *run) {
  Work work = {
      .arena.limit = assembler->limits.memory, .job = &run->job, .outcome.status = TOOL_REJECTED};
  ToolStatus status = guard_run(assemble_within_memory, &work);
  Outcome outcome = {.status = status};
  if (status == TOOL_ACCEPTED)
    outcome = (Outcome){work.outcome.status, keep(arena, work.outcome.artefact),
                        keep(arena, work.outcome.messages)};
  work.arena.escape = NULL;
  arena_free(&work.arena);
  return outcome;
}

static void find_ours(Arena *home, const Tools *tools, Assemblers *all) {
  (void)tools;
  VEC_PUSH(home, all,
           (Assembler){&OUR_ASSEMBLER, "ours", "difftest-as", .version = DIFFTEST_VERSION,
                       .hosted = true});
}

const AssemblerKind OUR_ASSEMBLER = {
    .family = FAMILY_OURS, .find = find_ours, .flags = our_flags, .run_hosted = run_ours};

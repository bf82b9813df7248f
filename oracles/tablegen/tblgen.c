// Gives llvm-tblgen its input on standard input, so that a case needs no file.
#include "oracles/tablegen/tblgen.h"

void tblgen_add_arguments(Arena *arena, Command *command, const char *program,
                          const TblgenRequest *request) {
  COMMAND_ADD(arena, command, program, request->backend);
  VEC_FOR (folder, &request->includes)
    COMMAND_ADD(arena, command, "-I", *folder);
  VEC_FOR (macro, &request->defines)
    COMMAND_ADD(arena, command, "-D", *macro);
}

const char *tblgen_start(Arena *arena, const Llvm *llvm, Limits limits,
                         const TblgenRequest *request, TblgenRun *run) {
  const char *problem = NULL;
  const char *program = find_llvm_program(arena, llvm, "llvm-tblgen", &problem);
  return program ? tblgen_start_program(arena, program, limits, request, run) : problem;
}

const char *tblgen_start_program(Arena *arena, const char *program, Limits limits,
                                 const TblgenRequest *request, TblgenRun *run) {
  run->program = program;
  Command command = {.input = request->text, .limits = limits};
  tblgen_add_arguments(arena, &command, program, request);
  run->process = process_start(arena, &command);
  if (!run->process.id)
    return str_format(arena, "cannot run %s: %s", run->program, strerror(run->process.error));
  COMMAND_ADD(arena, &command, request->name);
  run->command = command_line(arena, &command.arguments);
  return NULL;
}

Outcome tblgen_finish(Arena *arena, TblgenRun *run) {
  ProcessResult result = process_finish(arena, &run->process);
  Outcome outcome = {process_status(&result), result.out, result.err};
  if (outcome.status == TOOL_CRASHED)
    outcome.messages = str_of(
        str_format(arena, "%s\n%.*s", process_end_text(arena, &result), STR_ARG(result.err)));
  return outcome;
}

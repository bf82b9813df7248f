// The cross gcc's preprocessor, because it knows the target's macros and system headers.
#include "oracles/asm/preprocess.h"

#include "impl/support/buffer.h"
#include "oracles/tools.h"

static void add_target(Arena *arena, const AsmTarget *target, Command *command) {
  static const char *const ABIS[] = {"-mabi=32", "-mabi=n32", "-mabi=64"};
  // Debian's gcc would choose -mfpxx, which the assemblers are not given.
  const char *usual_fp = target->abi == ABI_O32 && target->cpu->release < 6 ? "-mfp32" : "-mfp64";
  const char *fps[] = {usual_fp, "-mfp32", "-mfpxx", "-mfp64", "-msoft-float"};
  COMMAND_ADD(arena, command, str_format(arena, "-march=%s", target->cpu->name), ABIS[target->abi],
              target->big_endian ? "-EB" : "-EL", fps[target->fp],
              target->model == CODE_PIC ? "-fPIC" : "-fno-pic",
              target->model == CODE_NO_ABICALLS ? "-mno-abicalls" : "-mabicalls");
  static const char *const WITH_MACROS[] = {"dsp", "dspr2", "msa", "eva", "micromips"};
  for (size_t i = 0; i < COUNT_OF(WITH_MACROS); i++)
    if (asm_target_has(target, WITH_MACROS[i]))
      COMMAND_ADD(arena, command, str_format(arena, "-m%s", WITH_MACROS[i]));
}

// The text goes in on standard input, under the file's own name.
static Str named_input(Arena *arena, const Preprocessing *job) {
  Buffer input = {.arena = arena};
  buffer_add_text(&input, "#line 1 \"");
  for (const char *c = job->name; *c; c++)
    buffer_add_char(&input, *c == '"' || *c == '\\' || *c == '\n' ? '?' : *c);
  buffer_add_text(&input, "\"\n");
  buffer_add(&input, job->text);
  return buffer_str(&input);
}

void asm_preprocess(Arena *arena, Preprocessing *job) {
  const char *program =
      find_program(arena, "mips-linux-gnu-cpp", "cpp-mips-linux-gnu", &job->missing);
  if (!program)
    return;
  Command command = {.input = named_input(arena, job), .limits = job->limits};
  COMMAND_ADD(arena, &command, program, "-x", "assembler-with-cpp", "-w");
  add_target(arena, job->target, &command);
  const char *slash = strrchr(job->name, '/');
  if (slash)
    COMMAND_ADD(arena, &command, "-iquote",
                str_copy(arena, (Str){job->name, (size_t)(slash - job->name) + 1}));
  VEC_FOR (folder, &job->includes)
    COMMAND_ADD(arena, &command, "-I", *folder);
  VEC_FOR (definition, &job->defines)
    COMMAND_ADD(arena, &command, "-D", *definition);
  COMMAND_ADD(arena, &command, "-");
  ProcessResult result = process_run(arena, &command);
  if (result.end == PROCESS_NOT_STARTED)
    job->missing = str_format(arena, "cannot run %s: %s", program, strerror(result.code));
  else if (process_status(&result) == TOOL_ACCEPTED)
    job->output = result.out;
  else
    job->errors = str_format(arena, "the C preprocessor failed (%s):\n%.*s",
                             process_end_text(arena, &result), STR_ARG(str_trim(result.err)));
}

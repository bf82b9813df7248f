#include <ctype.h>
#include <errno.h>

#include "harness/cli/commands.h"
#include "impl/support/spelling.h"

enum {
  CHECK = OPTIONS_TOOLS | OPTIONS_JSON | OPTIONS_VERBOSE | OPTIONS_BASELINE | OPTIONS_JOBS |
          OPTIONS_SIGNATURE,
  CAMPAIGN = OPTIONS_TARGET | OPTIONS_DEEP | OPTIONS_TOOLS | OPTIONS_JSON | OPTIONS_BASELINE |
             OPTIONS_JOBS | OPTIONS_OUT | OPTIONS_TIME | OPTIONS_SHARD,
  ANY_FILE = OPTIONS_OF_FIRST_LINE | OPTIONS_PREPROCESSOR | OPTIONS_TOOLS | OPTIONS_SIGNATURE,
};

static const struct CommandRow {
  const char *name, *arguments;
  size_t fewest_arguments, most_arguments;
  unsigned options;
  CommandFunction *run;
  const char *help;
} COMMANDS[] = {
    {"asm", "FILE...", 1, SIZE_MAX,
     CHECK | OPTIONS_TARGET | OPTIONS_DEEP | OPTIONS_PREPROCESSOR | OPTIONS_TREE, check_command,
     "compare ours, GNU as and LLVM on MIPS assembly: files, folders or -"},
    {"mir", "FILE...", 0, SIZE_MAX, CHECK | OPTIONS_PASS | OPTIONS_VOCABULARY, check_command,
     "compare ours and LLVM on Machine IR"},
    {"tablegen", "FILE...", 1, SIZE_MAX, CHECK | OPTIONS_PREPROCESSOR, check_command,
     "compare ours and LLVM on TableGen records"},
    {"matcher", "FILE...", 1, SIZE_MAX, CHECK | OPTIONS_PREPROCESSOR, check_command,
     "compare ours and LLVM on match tables"},
    {"spirv", "[FILE]", 0, SIZE_MAX, CHECK | OPTIONS_PREPROCESSOR | OPTIONS_GRAMMAR, check_command,
     "compare ours, mlir-tblgen and the Khronos grammar"},
    {"fuzz", "LANGUAGE", 1, 1, CAMPAIGN | OPTIONS_PASS | OPTIONS_FUZZ, fuzz_command,
     "run a campaign on asm, mir, tablegen, matcher or disasm"},
    {"sweep", "", 0, 0, CAMPAIGN, sweep_command,
     "try every instruction form at every operand boundary"},
    {"reduce", "FILE", 1, 1, ANY_FILE | OPTIONS_TIME, reduce_command,
     "print the smallest input with the same finding"},
    {"replay", "[DIR...]", 0, SIZE_MAX,
     OPTIONS_TOOLS | OPTIONS_JSON | OPTIONS_VERBOSE | OPTIONS_JOBS | OPTIONS_JUNIT, replay_command,
     "check recorded verdicts; by default those in corpus/"},
    {"promote", "FINDING|FILE", 1, 1, ANY_FILE | OPTIONS_OUT, promote_command,
     "record today's verdict as a regression case in corpus/"},
    {"merge", "DIR... --out DIR", 1, SIZE_MAX, OPTIONS_OUT, merge_command, "join campaigns"},
    {"minimise", "DIR", 1, 1, OPTIONS_TOOLS, minimise_command,
     "drop the cases of a campaign's corpus that show nothing of their own"},
    {"report", "DIR", 1, 1, 0, report_command,
     "write a campaign's HTML page, issue drafts and upstream-style tests"},
    {"catalogue", "DIR...", 1, SIZE_MAX, OPTIONS_TOOLS, catalogue_command,
     "judge reviewed findings with LLVM 22, 19 and 16, and write their table"},
    {"seeds", "LANGUAGE --out DIR", 1, 1, OPTIONS_OUT, seeds_command,
     "write seeds and a dictionary for another fuzzing service"},
    {"doctor", "", 0, 0, OPTIONS_TOOLS | OPTIONS_JSON, doctor_command,
     "list the tools found, and how to get the rest"},
};

// The manual page and the shell completion are made from this help (packaging/).
static int print_usage(FILE *stream, int status) {
  fputs("Usage: difftest COMMAND [OPTIONS] [ARGUMENTS]\n\n"
        "Compares GNU as, LLVM and Capstone with its own MIPS assembler, TableGen and MIR parser,\n"
        "and says which tool is wrong. `difftest help COMMAND` lists a command's options.\n\n"
        "Commands:\n",
        stream);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    fprintf(stream, "  %-10s  %s\n", COMMANDS[i].name, COMMANDS[i].help);
  fputs("\nExit status:\n"
        "  0           no mismatch\n"
        "  1           a mismatch\n"
        "  2           bad usage or unreadable input\n"
        "  125         an oracle cannot be run, so that `git bisect run` skips\n",
        stream);
  return status;
}

static const char *synopsis(Arena *arena, const struct CommandRow *command) {
  return str_format(arena, "difftest %s%s%s%s", command->name, command->options ? " [OPTIONS]" : "",
                    *command->arguments ? " " : "", command->arguments);
}

static void print_command_help(const struct CommandRow *command) {
  printf("%c%s.\n\n", toupper(command->help[0]), command->help + 1);
  if (strstr(command->arguments, "LANGUAGE")) {
    fputs("LANGUAGE is one of:", stdout);
    for (const Language *const *language = LANGUAGES; *language; language++)
      if ((*language)->generate)
        printf(" %s", (*language)->name);
    fputs("\n\n", stdout);
  }
  options_print_help(command->options, stdout);
}

static int print_all_help(Arena *arena) {
  print_usage(stdout, 0);
  puts("\n*Commands*");
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    printf("\n%s:\n  ", synopsis(arena, &COMMANDS[i]));
    print_command_help(&COMMANDS[i]);
  }
  return 0;
}

static int run_command(Arena *arena, const struct CommandRow *command, size_t count, char **words,
                       bool help) {
  Options options = {.help = help};
  const char *problem =
      options_parse(arena, command->options | OPTIONS_HELP, count, words, &options);
  if (problem)
    return complain(EXIT_USAGE, "%s; see `difftest %s --help`", problem, command->name);
  if (options.help) {
    printf("Usage: %s\n", synopsis(arena, command));
    print_command_help(command);
    return 0;
  }
  if (options.arguments.count < command->fewest_arguments ||
      options.arguments.count > command->most_arguments)
    return complain(EXIT_USAGE, "usage: %s", synopsis(arena, command));
  return command->run(arena, command->name, &options);
}

static int dispatch(Arena *arena, size_t count, char **words) {
  if (!count)
    return print_usage(stderr, EXIT_USAGE);
  Str name = str_of(words[0]);
  if (str_is(name, "--version"))
    return puts("difftest " DIFFTEST_VERSION) < 0;
  bool help = str_is(name, "--help") || str_is(name, "-h") || str_is(name, "help");
  if (help) {
    if (!--count)
      return print_usage(stdout, 0);
    name = str_of(*++words);
    if (str_is(name, "all"))
      return print_all_help(arena);
  }
  Suggestion suggestion = {.word = name};
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    if (str_is(name, COMMANDS[i].name))
      return run_command(arena, &COMMANDS[i], count, words, help);
    suggestion_offer(&suggestion, str_of(COMMANDS[i].name));
  }
  return complain(EXIT_USAGE, "there is no command '%s'; try `difftest %s`", words[0],
                  suggestion.best.length ? suggestion.best.data : "--help");
}

int main(int argc, char **argv) {
  Arena arena = {0};
  int status = dispatch(&arena, (size_t)argc - 1, argv + 1);
  if (fflush(stdout) != 0 || ferror(stdout))
    status = complain(EXIT_USAGE, "cannot write the output: %s", strerror(errno));
  arena_free(&arena);
  return status;
}

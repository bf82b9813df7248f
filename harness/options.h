// The command line, and the first line of an input, which takes some of the same options.
#pragma once

#include <stdio.h>

#include "harness/case.h"

enum { EXIT_AGREED = 0, EXIT_MISMATCH = 1, EXIT_USAGE = 2, EXIT_NO_ORACLE = 125 };

// Each command takes some of these groups.
enum {
  OPTIONS_TARGET = 1 << 0,
  OPTIONS_PASS = 1 << 1,
  OPTIONS_DEEP = 1 << 2,
  OPTIONS_LANGUAGE = 1 << 3,
  OPTIONS_PREPROCESSOR = 1 << 4,
  OPTIONS_TREE = 1 << 5,
  OPTIONS_VOCABULARY = 1 << 6,
  OPTIONS_GRAMMAR = 1 << 7,
  OPTIONS_TOOLS = 1 << 8,
  OPTIONS_JSON = 1 << 9,
  OPTIONS_VERBOSE = 1 << 10,
  OPTIONS_BASELINE = 1 << 11,
  OPTIONS_JOBS = 1 << 12,
  OPTIONS_OUT = 1 << 13,
  OPTIONS_TIME = 1 << 14,
  OPTIONS_SHARD = 1 << 15,
  OPTIONS_FUZZ = 1 << 16,
  OPTIONS_JUNIT = 1 << 17,
  OPTIONS_SIGNATURE = 1 << 18,
  OPTIONS_HELP = 1 << 19,
  // None of these names a program or a file.
  OPTIONS_OF_FIRST_LINE = OPTIONS_TARGET | OPTIONS_PASS | OPTIONS_DEEP | OPTIONS_LANGUAGE,
};

typedef struct Number {
  bool given;
  uint64_t value;
} Number;

typedef struct Shard {
  uint64_t index, count;
} Shard;

typedef struct Options {
  CaseOptions input;
  Names arguments, llvm, gas;
  double timeout, time; // 0 if not given
  Number runs, seed, jobs;
  Shard shard;
  const char *out, *engine, *baseline, *write_baseline, *junit, *dump_target, *signature;
  bool standalone, json, verbose, help;
} Options;

// Returns NULL or what is wrong. words[0] is skipped.
const char *options_parse(Arena *arena, unsigned groups, size_t count, char **words,
                          Options *options);
void options_print_help(unsigned groups, FILE *stream);

// The length of a first line `# difftest: OPTIONS` with its newline, or 0.
size_t first_line_length(Str text);

// Applies the case's first line to its options. A file's own target replaces the whole of the one
// on the command line. Returns NULL or what is wrong.
const char *case_apply_first_line(Arena *arena, Case *input);

// The options as a first line gives them, each after a space.
char *case_options_text(Arena *arena, const CaseOptions *options);

// Prints "difftest: error: ..." and returns `status`.
PRINTF_LIKE(2, 3) int complain(int status, const char *format, ...);

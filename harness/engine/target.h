// The fuzz target (workers/target.c) as other processes start it.
#pragma once

#include "harness/session.h"

enum { LONGEST_ENGINE_INPUT = 16 * 1024 };
// The CPU time in which the target itself must finish an input, and the time after which an engine
// or a rerun gives up on it, which includes waiting for the other tools.
enum { TARGET_CPU_SECONDS = 10, TARGET_WALL_SECONDS = 120 };

#define LIBFUZZER_TARGET "difftest-libfuzzer"
#define AFL_TARGET "difftest-afl"
// A target reports what is wrong after "SUMMARY: ", as the sanitizers do.
#define TARGET_HANGS "our code passes its time limit"

// The language to fuzz. Without it, the target takes what follows "fuzz-" in its own name.
#define TARGET_LANGUAGE_VARIABLE "DIFFTEST_LANGUAGE"
// If set, the target is differential. It holds the tool options, one word on each line.
#define TARGET_TOOLS_VARIABLE "DIFFTEST_TOOLS"
// First-line options that override each input's own.
#define TARGET_OPTIONS_VARIABLE "DIFFTEST_OPTIONS"
// If set, a folder with the campaign's Feedback. Each input that shows something new goes there,
// under target_inbox_path(), and with SLOW_ENDING if a tool timed out on it.
#define TARGET_INBOX_VARIABLE "DIFFTEST_INBOX"
#define SLOW_ENDING ".slow"

const char *target_inbox_path(Arena *arena, const char *inbox, Str text);

// The target's whole environment, so that no secret in ours can reach a finding. Without `tools`
// it is standalone. `inbox` may be NULL.
Names target_environment(Arena *arena, const Language *language, const Tools *tools,
                         const char *inbox);

// The path of a target, or NULL and a `problem` that says how to build it.
const char *target_find(Arena *arena, const char *name, const char **problem);

// Makes a generated case of an engine's bytes, under the `fixed` first-line options. False if its
// first line is bad.
bool target_case(Arena *arena, const Language *language, Str text, const char *fixed, Case *input);

// Those of TARGET_OPTIONS_VARIABLE.
const CaseOptions *target_fixed_options(Arena *arena, const Language *language);

// Judges a case that has the option --sanitized: if the target dies on it, that is a fault of ours.
void target_judge(const Session *session, Arena *arena, const Case *input, Judgement *judgement);

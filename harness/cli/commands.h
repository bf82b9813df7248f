// The commands of `difftest`. Each returns the exit status.
#pragma once

#include "harness/session.h"

// `name` is the command's own.
typedef int CommandFunction(Arena *arena, const char *name, const Options *options);

CommandFunction check_command, fuzz_command, sweep_command, reduce_command, replay_command,
    promote_command, merge_command, report_command, seeds_command, catalogue_command,
    minimise_command, doctor_command;

// For the commands that take any language: loads a file and opens its session. Complains and
// returns an exit status on failure.
int open_for_file(Arena *arena, const Options *options, const char *path, Case *input,
                  Session *session);

// The mismatch that --signature names, or else the worst; NULL if there is none.
const Finding *chosen_finding(Arena *arena, const Options *options, const Judgement *judgement);

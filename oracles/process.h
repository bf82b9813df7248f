// Runs an outside program under limits. It dies with us, and its whole process group dies with it.
#pragma once

#include <sys/types.h>

#include "oracles/outcome.h"

// Zero means no limit.
typedef struct Limits {
  double seconds;
  size_t memory, file_size;
} Limits;

// As an argument, this path names a file in memory whose contents come back in `file`.
#define PROCESS_FILE "/proc/self/fd/3"

typedef struct Command {
  Names arguments;    // the first is the program's path
  Names environment;  // NAME=VALUE; empty for ours
  Str input;          // standard input, a seekable file
  const char *folder; // to run in; NULL for ours
  Limits limits;
} Command;

#define COMMAND_ADD(arena, command, ...)                          \
  command_add(arena, command, (const char *const[]){__VA_ARGS__}, \
              sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
void command_add(Arena *arena, Command *command, const char *const *arguments, size_t count);

// The arguments as a line that is safe to paste into a shell.
char *command_line(Arena *arena, const Names *arguments);

typedef enum { PROCESS_EXITED, PROCESS_KILLED, PROCESS_TIMED_OUT, PROCESS_NOT_STARTED } ProcessEnd;

typedef struct ProcessResult {
  ProcessEnd end;
  int code;           // the exit status, the signal, or an errno value
  Str out, err, file; // each is followed by a NUL
} ProcessResult;

// Programs run in the C locale, so that their messages can be read.
ProcessResult process_run(Arena *arena, const Command *command);

// Exit status 0 is accepted and 1 is rejected. The caller looks for tools that report a crash as a
// rejection, and first checks for PROCESS_NOT_STARTED.
ToolStatus process_status(const ProcessResult *result);

// "killed by SIGSEGV", "exit status 3", ...
const char *process_end_text(Arena *arena, const ProcessResult *result);

// process_run() in two halves, to do other work while the program runs.
enum { PROCESS_DESCRIPTORS = 5 };
typedef struct Process {
  pid_t id; // 0 if it did not start
  int error;
  int descriptors[PROCESS_DESCRIPTORS]; // ours, for its 0, 1, 2, ...; -1 where it has none
  double deadline;
} Process;

Process process_start(Arena *arena, const Command *command);
ProcessResult process_finish(Arena *arena, Process *process);

// Starts a resident program with `size` bytes of shared memory as its descriptor 3, and a socket as
// its 4. Returns our mapping of that memory, or NULL with errno set.
void *process_start_sharing(Arena *arena, const Command *command, size_t size, Process *process,
                            int *socket);

// Seconds on a clock that never goes back.
double clock_seconds(void);

#include "oracles/qemu/runner.h"

#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "oracles/tools.h"

// The code cannot loop, so this only guards against QEMU itself.
enum { PATIENCE_MILLISECONDS = 30000, MEMORY_SIZE = RUNNER_CODE_SIZE + RUNNER_FRAMES_SIZE };

const Machine MACHINES[MACHINE_COUNT] = {
    [MACHINE_32] = {"mips32", "74Kf", "mips32r2", false, true},
    [MACHINE_32_FP64] = {"mips32-fp64", "74Kf", "mips32r2", false, true},
    [MACHINE_32_R6] = {"mips32r6", "mips32r6-generic", "mips32r6", false, true},
    [MACHINE_MICROMIPS] = {"mips32-soft", "M14Kc", "mips32r2", false, false},
    [MACHINE_64] = {"mips64", "mips64dspr2", "mips64r2", true, true},
    [MACHINE_64_R6] = {"mips64r6", "I6400", "mips64r6", true, true},
    [MACHINE_OCTEON] = {"mips64-soft", "Octeon68XX", "mips64r2", true, false},
};

static ProcessResult stop(Runner *runner, Arena *arena) {
  runner->process.deadline = clock_seconds();
  ProcessResult result = process_finish(arena, &runner->process);
  munmap(runner->code, MEMORY_SIZE);
  close(runner->socket);
  *runner = (Runner){0};
  return result;
}

void runner_stop(Runner *runner) {
  Arena arena = {0};
  if (runner->code)
    stop(runner, &arena);
  arena_free(&arena);
}

static const char *wait_for_turn(Runner *runner, Arena *arena) {
  struct pollfd socket = {.fd = runner->socket, .events = POLLIN};
  char turn;
  if (TEMP_FAILURE_RETRY(poll(&socket, 1, PATIENCE_MILLISECONDS)) == 1 &&
      read(runner->socket, &turn, 1) == 1)
    return NULL;
  ProcessResult result = stop(runner, arena);
  Str words = result.err.length ? result.err : str_of(process_end_text(arena, &result));
  return str_format(arena, "QEMU stopped: %.*s", STR_ARG(str_trim(words)));
}

const char *runner_start(Runner *runner, Arena *arena, MachineKind kind, bool big_endian) {
  const Machine *machine = &MACHINES[kind];
  const char *problem = NULL;
  const char *name =
      str_format(arena, "qemu-mips%s%s", machine->wide ? "64" : "", big_endian ? "" : "el");
  const char *qemu = find_program(arena, name, "qemu-user", &problem);
  if (!qemu)
    return problem;
  const char *program = worker_path(
      arena, str_format(arena, "runner-%s-e%c", machine->runner, big_endian ? 'b' : 'l'));
  if (access(program, R_OK) != 0)
    return str_format(arena, "%s was not built; that needs " GAS_PACKAGE, program);
  Command command = {0};
  COMMAND_ADD(arena, &command, qemu, "-cpu", machine->qemu_cpu, program);
  runner->code =
      process_start_sharing(arena, &command, MEMORY_SIZE, &runner->process, &runner->socket);
  if (!runner->code)
    return str_format(arena, "cannot start QEMU: %s", strerror(errno));
  runner->frames = runner->code + RUNNER_CODE_SIZE;
  return wait_for_turn(runner, arena);
}

const char *runner_run(Runner *runner, Arena *arena) {
  send(runner->socket, "", 1, MSG_NOSIGNAL);
  return wait_for_turn(runner, arena);
}

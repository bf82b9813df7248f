// Preloaded into the stock llvm-tblgen, whose back ends are in no library. The program reads the
// opening and then an include of FORKER_FILE. There it becomes a worker, and a fork of it reads on
// for each request.
#include "oracles/tablegen/workers/forker.h"

#include <linux/fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "impl/support/file.h"
#include "oracles/workers/serve.h"

static jmp_buf back_to_program;
static int request_file, output_file = -1;

static int memory_file(Str contents) {
  int descriptor = memfd_create("text", 0);
  if (descriptor < 0 || file_write_descriptor(descriptor, contents))
    abort();
  lseek(descriptor, 0, SEEK_SET);
  return descriptor;
}

static Str take_file(Arena *arena, int descriptor) {
  Str contents;
  lseek(descriptor, 0, SEEK_SET);
  if (file_read_descriptor(arena, descriptor, &contents))
    abort();
  close(descriptor);
  return contents;
}

static void handle(void *context, const char *request, size_t size, WorkerChannel *channel) {
  (void)context;
  int out = memory_file(STR("")), err = memory_file(STR("")), status;
  pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    request_file = memory_file((Str){request, size});
    longjmp(back_to_program, 1);
  }
  if (child < 0 || waitpid(child, &status, 0) < 0)
    abort();
  Arena arena = {0};
  Str text = take_file(&arena, out), messages = take_file(&arena, err);
  if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) {
    file_write_descriptor(STDERR_FILENO, messages);
    _exit(1);
  }
  worker_reply(channel, !status, text.data, text.length, messages.data, messages.length);
  arena_free(&arena);
}

static int open_input(void) {
  static bool has_read_opening;
  if (!has_read_opening) {
    has_read_opening = true;
    static Arena arena;
    return memory_file(str_of(
        str_format(&arena, "%sinclude \"" FORKER_FILE "\"\n", getenv(FORKER_OPENING_VARIABLE))));
  }
  // LLVM's handlers print a slow backtrace.
  for (int number = SIGILL; number <= SIGSEGV; number++)
    signal(number, SIG_DFL);
  if (!setjmp(back_to_program))
    _exit(worker_serve(handle, NULL));
  return request_file;
}

// Not <fcntl.h>'s declaration: without O_CREAT, the system ignores the mode.
int open(const char *path, int flags, mode_t mode);

int open(const char *path, int flags, mode_t mode) {
  if (strcmp(path, FORKER_FILE) == 0)
    return open_input();
  if (strcmp(path, FORKER_OUTPUT) == 0)
    return output_file = dup(STDOUT_FILENO);
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

// After the output, with no error to count, the program would spend as long again on freeing.
int close(int fd) {
  if (fd == output_file && lseek(STDERR_FILENO, 0, SEEK_CUR) == 0)
    _exit(0);
  return (int)syscall(SYS_close, fd);
}

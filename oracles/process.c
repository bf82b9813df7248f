// Every stream is a file in memory: nothing has to be pumped, and the file-size limit bounds it.
#include "oracles/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "impl/support/buffer.h"
#include "impl/support/file.h"

enum { FILE_DESCRIPTOR = 3 };

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void command_add(Arena *arena, Command *command, const char *const *arguments, size_t count) {
  for (size_t i = 0; i < count; i++)
    VEC_PUSH(arena, &command->arguments, arguments[i]);
}

char *command_line(Arena *arena, const Names *arguments) {
  static const char PLAIN[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
  Buffer line = {.arena = arena};
  VEC_FOR (argument, arguments) {
    const char *text = *argument, *quote = text[0] && !text[strspn(text, PLAIN)] ? "" : "'";
    buffer_format(&line, "%s%s", line.count ? " " : "", quote);
    for (; *text; text++)
      buffer_add(&line, *text == '\'' ? STR("'\\''") : (Str){text, 1});
    buffer_add_text(&line, quote);
  }
  return buffer_text(&line);
}

static void set_limit(int resource, rlim_t value) {
  setrlimit(resource, &(struct rlimit){value, value});
}

// Runs between vfork and exec, so it only makes system calls. Returns an errno value.
static int become(const Command *command, char *const *arguments, char *const *environment,
                  const int *descriptors, pid_t parent) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    return ESRCH;
  set_limit(RLIMIT_CORE, 0);
  // Unlike RLIMIT_AS, this leaves out shared libraries and address space that is only reserved.
  if (command->limits.memory)
    set_limit(RLIMIT_DATA, command->limits.memory);
  if (command->limits.file_size)
    set_limit(RLIMIT_FSIZE, command->limits.file_size);
  int moved[PROCESS_DESCRIPTORS];
  for (int i = 0; i < PROCESS_DESCRIPTORS; i++)
    moved[i] = fcntl(descriptors[i], F_DUPFD_CLOEXEC, PROCESS_DESCRIPTORS);
  for (int i = 0; i < PROCESS_DESCRIPTORS; i++)
    if (moved[i] >= 0)
      dup2(moved[i], i);
  if (!command->folder || chdir(command->folder) == 0)
    execve(arguments[0], arguments, environment);
  return errno;
}

static char **ending_in_null(Arena *arena, const Names *names) {
  char **list = ARENA_ARRAY(arena, char *, names->count + 1);
  memcpy(list, names->items, names->count * sizeof *list);
  return list;
}

static void spawn(Arena *arena, const Command *command, const int *descriptors, Process *process) {
  setenv("LC_ALL", "C", true);
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", true); // it takes a second for each crash
  char **arguments = ending_in_null(arena, &command->arguments);
  char **environment =
      command->environment.count ? ending_in_null(arena, &command->environment) : environ;
  pid_t parent = getpid();
  volatile int error = 0;
  // NOLINTNEXTLINE(bugprone-unsafe-functions): posix_spawn cannot set limits, and fork is slow.
  pid_t child = vfork();
  if (child == 0) {
    error = become(command, arguments, environment, descriptors, parent);
    _exit(EXIT_FAILURE);
  }
  process->error = child < 0 ? errno : error;
  process->id = child < 0 ? 0 : child;
}

static Process start(Arena *arena, const Command *command, int memory_files, int third,
                     int fourth) {
  Process process = {.descriptors = {-1, -1, -1, -1, -1}};
  int descriptors[PROCESS_DESCRIPTORS] = {-1, -1, -1, third, fourth};
  for (int i = 0; i < memory_files; i++)
    if ((descriptors[i] = process.descriptors[i] = memfd_create("difftest", MFD_CLOEXEC)) < 0)
      process.error = errno;
  if (!process.error)
    process.error = file_write_descriptor(descriptors[STDIN_FILENO], command->input);
  if (!process.error) {
    lseek(descriptors[STDIN_FILENO], 0, SEEK_SET);
    spawn(arena, command, descriptors, &process);
  }
  process.deadline = command->limits.seconds > 0 ? clock_seconds() + command->limits.seconds : 0;
  return process;
}

Process process_start(Arena *arena, const Command *command) {
  return start(arena, command, FILE_DESCRIPTOR + 1, -1, -1);
}

void *process_start_sharing(Arena *arena, const Command *command, size_t size, Process *process,
                            int *socket) {
  int sockets[2], memory = memfd_create("difftest", MFD_CLOEXEC);
  void *mapping = MAP_FAILED;
  if (memory >= 0 && ftruncate(memory, (off_t)size) == 0)
    mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, memory, 0);
  if (mapping == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
    int error = errno;
    if (mapping != MAP_FAILED)
      munmap(mapping, size);
    close(memory);
    errno = error;
    return NULL;
  }
  *process = start(arena, command, FILE_DESCRIPTOR, memory, sockets[1]);
  *socket = sockets[0];
  close(memory);
  close(sockets[1]);
  return mapping;
}

static bool ends_in_time(const Process *process) {
  struct pollfd end = {.fd = pidfd_open(process->id, 0), .events = POLLIN};
  int ready;
  do {
    double left = process->deadline - clock_seconds();
    ready = poll(&end, 1, !process->deadline ? -1 : left > 0 ? (int)(left * 1000) + 1 : 0);
  } while (ready < 0 && errno == EINTR);
  close(end.fd);
  return ready > 0;
}

static Str take_contents(Arena *arena, int descriptor) {
  Str contents = STR("");
  if (descriptor >= 0) {
    lseek(descriptor, 0, SEEK_SET);
    file_read_descriptor(arena, descriptor, &contents);
    close(descriptor);
  }
  return contents;
}

ProcessResult process_finish(Arena *arena, Process *process) {
  ProcessResult result = {.end = PROCESS_TIMED_OUT};
  if (process->id) {
    bool in_time = ends_in_time(process);
    kill(-process->id, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(process->id, &status, 0));
    if (in_time && WIFEXITED(status))
      result = (ProcessResult){.end = PROCESS_EXITED, .code = WEXITSTATUS(status)};
    else if (in_time)
      result = (ProcessResult){.end = PROCESS_KILLED, .code = WTERMSIG(status)};
  }
  if (process->error)
    result = (ProcessResult){.end = PROCESS_NOT_STARTED, .code = process->error};
  close(process->descriptors[STDIN_FILENO]);
  result.out = take_contents(arena, process->descriptors[STDOUT_FILENO]);
  result.err = take_contents(arena, process->descriptors[STDERR_FILENO]);
  result.file = take_contents(arena, process->descriptors[FILE_DESCRIPTOR]);
  // The dynamic loader's status: a library or a symbol is missing, as in a half-built tool.
  enum { LOADER_FAILED = 127 };
  if (result.end == PROCESS_EXITED && result.code == LOADER_FAILED &&
      (str_contains(result.err, STR("error while loading shared libraries")) ||
       str_contains(result.err, STR("symbol lookup error")))) {
    result.end = PROCESS_NOT_STARTED;
    result.code = ELIBACC;
  }
  return result;
}

ProcessResult process_run(Arena *arena, const Command *command) {
  Process process = process_start(arena, command);
  return process_finish(arena, &process);
}

ToolStatus process_status(const ProcessResult *result) {
  if (result->end == PROCESS_TIMED_OUT)
    return TOOL_TIMEOUT;
  if (result->end != PROCESS_EXITED || result->code > 1)
    return TOOL_CRASHED;
  return result->code ? TOOL_REJECTED : TOOL_ACCEPTED;
}

const char *process_end_text(Arena *arena, const ProcessResult *result) {
  switch (result->end) {
  case PROCESS_EXITED:
    return str_format(arena, "exit status %d", result->code);
  case PROCESS_KILLED:
    return sigabbrev_np(result->code)
               ? str_format(arena, "killed by SIG%s", sigabbrev_np(result->code))
               : str_format(arena, "killed by signal %d", result->code);
  case PROCESS_TIMED_OUT:
    return "stopped at the time limit";
  default:
    return strerror(result->code);
  }
}

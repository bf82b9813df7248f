#include "oracles/worker.h"

#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "impl/support/file.h"
#include "oracles/workers/protocol.h"

enum {
  START_SECONDS = 60,
  PROGRESS_MILLISECONDS = 20,
  BATCH_BYTES = 64 << 20,
  KEPT_BYTES = 16 << 20
};

// What wait_for_word() returns beside the worker's own words.
enum { WORKER_HUNG = -3, WORKER_GONE = -4 };

struct Worker {
  Arena arena;
  Command command;
  double seconds;
  WorkerHeader *header; // NULL while the program is not running
  Process process;
  int socket;
};

Worker *worker_open(const Names *arguments, Limits limits) {
  Arena arena = {0};
  Worker *worker = ARENA_NEW(&arena, Worker);
  VEC_FOR (argument, arguments)
    COMMAND_ADD(&arena, &worker->command, str_copy(&arena, str_of(*argument)));
  worker->command.limits = (Limits){.memory = limits.memory, .file_size = limits.file_size};
  worker->seconds = limits.seconds;
  worker->arena = arena;
  return worker;
}

static ProcessResult stop(Worker *worker, Arena *arena) {
  worker->process.deadline = clock_seconds();
  munmap(worker->header, WORKER_MEMORY_SIZE);
  worker->header = NULL;
  ProcessResult result = process_finish(arena, &worker->process);
  close(worker->socket);
  return result;
}

void worker_close(Worker *worker) {
  if (!worker)
    return;
  Arena arena = worker->arena;
  if (worker->header)
    stop(worker, &arena);
  arena_free(&arena);
}

// Gives up once `seconds` pass without an answer to any request.
static int wait_for_word(Worker *worker, double seconds) {
  uint64_t answered = worker->header->answered;
  double since = clock_seconds();
  struct pollfd socket = {.fd = worker->socket, .events = POLLIN};
  while (poll(&socket, 1, PROGRESS_MILLISECONDS) <= 0) {
    if (worker->header->answered != answered) {
      answered = worker->header->answered;
      since = clock_seconds();
    } else if (seconds > 0 && clock_seconds() - since > seconds) {
      return WORKER_HUNG;
    }
  }
  int word;
  return read(worker->socket, &word, sizeof word) == sizeof word ? word : WORKER_GONE;
}

static const char *cannot_run(const Worker *worker, Arena *arena, const char *reason) {
  return str_format(arena, "cannot run %s: %s", worker->command.arguments.items[0], reason);
}

static const char *start(Worker *worker, Arena *arena) {
  // Fuzzing services ship no workers, and forbid even the attempt to start one.
  if (access(worker->command.arguments.items[0], X_OK) != 0)
    return cannot_run(worker, arena, strerror(errno));
  worker->header = process_start_sharing(arena, &worker->command, WORKER_MEMORY_SIZE,
                                         &worker->process, &worker->socket);
  if (!worker->header)
    return cannot_run(worker, arena, strerror(errno));
  if (wait_for_word(worker, START_SECONDS) == WORKER_READY)
    return NULL;
  ProcessResult result = stop(worker, arena);
  return cannot_run(worker, arena,
                    result.err.length ? str_copy(arena, str_trim(result.err))
                                      : process_end_text(arena, &result));
}

// A faulty tool can scribble over the shared memory, so sizes are checked.
static bool take_part(WorkerHeader *header, Arena *arena, uint64_t *offset, Str *text,
                      bool *accepted) {
  if (*offset + sizeof(WorkerPart) > WORKER_MEMORY_SIZE)
    return false;
  const WorkerPart *part = worker_part_at(header, *offset);
  *offset += worker_part_size(part->size);
  if (*offset > WORKER_MEMORY_SIZE)
    return false;
  *text = (Str){str_copy(arena, (Str){part->data, part->size}), part->size};
  *accepted = part->accepted;
  return true;
}

static size_t take_replies(WorkerHeader *header, Arena *arena, uint64_t offset, size_t count,
                           Outcome *outcomes) {
  size_t taken = 0;
  for (bool accepted; taken < count && taken < header->answered; taken++) {
    if (!take_part(header, arena, &offset, &outcomes[taken].artefact, &accepted) ||
        !take_part(header, arena, &offset, &outcomes[taken].messages, &accepted))
      break;
    outcomes[taken].status = accepted ? TOOL_ACCEPTED : TOOL_REJECTED;
  }
  return taken;
}

// Empties the worker's standard output and error, and returns what the latter held.
static Str take_output(Worker *worker, Arena *arena) {
  Str text = {0};
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
    int descriptor = worker->process.descriptors[stream];
    if (lseek(descriptor, 0, SEEK_CUR) == 0)
      continue;
    lseek(descriptor, 0, SEEK_SET);
    if (stream == STDERR_FILENO)
      file_read_descriptor(arena, descriptor, &text);
    if (ftruncate(descriptor, 0) == 0)
      lseek(descriptor, 0, SEEK_SET);
  }
  return text;
}

static Outcome failure(Arena *arena, int word, Str last_words) {
  ProcessResult result = {.end = PROCESS_TIMED_OUT};
  if (word >= 0 && WIFEXITED(word))
    result = (ProcessResult){.end = PROCESS_EXITED, .code = WEXITSTATUS(word)};
  else if (word != WORKER_HUNG)
    result = (ProcessResult){.end = PROCESS_KILLED, .code = word >= 0 ? WTERMSIG(word) : SIGKILL};
  const char *messages =
      str_format(arena, "%.*s%s\n", STR_ARG(last_words), process_end_text(arena, &result));
  return (Outcome){.status = word == WORKER_HUNG ? TOOL_TIMEOUT : TOOL_CRASHED,
                   .artefact = STR(""),
                   .messages = str_of(messages)};
}

// Returns how many outcomes it filled: at least one.
static size_t run_batch(Worker *worker, Arena *arena, const Str *requests, size_t count,
                        Outcome *outcomes) {
  WorkerHeader *header = worker->header;
  *header = (WorkerHeader){.next_request = sizeof *header, .next_reply = sizeof *header};
  size_t sent = 0;
  for (; sent < count && header->next_reply < BATCH_BYTES; sent++)
    worker_append(header, requests[sent].data, requests[sent].length, false);
  header->count = sent;
  uint64_t replies = header->next_reply;
  int word = send(worker->socket, "", 1, MSG_NOSIGNAL) == 1 ? wait_for_word(worker, worker->seconds)
                                                            : WORKER_GONE;
  size_t done = take_replies(header, arena, replies, sent, outcomes);
  // One huge answer must not hold its pages for good.
  if (header->next_reply > BATCH_BYTES)
    madvise((char *)header + KEPT_BYTES, WORKER_MEMORY_SIZE - KEPT_BYTES, MADV_REMOVE);
  Str last_words = take_output(worker, arena);
  if (done < sent)
    outcomes[done++] = failure(arena, word, last_words);
  if (word == WORKER_HUNG || word == WORKER_GONE)
    stop(worker, arena);
  return done;
}

const char *worker_run(Worker *worker, Arena *arena, const Str *requests, size_t count,
                       Outcome *outcomes) {
  for (size_t done = 0; done < count;) {
    const char *problem = worker->header ? NULL : start(worker, arena);
    if (problem)
      return problem;
    done += run_batch(worker, arena, requests + done, count - done, outcomes + done);
  }
  return NULL;
}

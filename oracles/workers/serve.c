// A worker forks the process that serves, so that a crash costs a fork and not a new start.
#include "oracles/workers/serve.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "oracles/workers/protocol.h"

// A tool that leaks is replaced at this size, long before its memory limit fakes a crash.
enum { RETIREMENT_KILOBYTES = 400 * 1024 };

struct WorkerChannel {
  WorkerHeader *header;
};

void worker_reply(WorkerChannel *channel, bool accepted, const void *artefact, size_t artefact_size,
                  const char *messages, size_t messages_size) {
  if (!worker_append(channel->header, artefact, artefact_size, accepted) ||
      !worker_append(channel->header, messages, messages_size, accepted)) {
    fputs("the output is larger than the limit of 4 GiB\n", stderr);
    _exit(1);
  }
}

static bool send_word(int word) {
  return write(WORKER_SOCKET_DESCRIPTOR, &word, sizeof word) == sizeof word;
}

static bool has_grown_large(void) {
  struct rusage usage;
  return getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > RETIREMENT_KILOBYTES;
}

static _Noreturn void serve_batches(WorkerHeader *header, WorkerHandler *handler, void *context) {
  WorkerChannel channel = {header};
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (char turn; read(WORKER_SOCKET_DESCRIPTOR, &turn, 1) == 1;) {
    while (header->answered < header->count) {
      const WorkerPart *request = worker_part_at(header, header->next_request);
      header->next_request += worker_part_size(request->size);
      handler(context, request->data, request->size, &channel);
      header->answered++;
    }
    if (has_grown_large()) {
      header->retired = true;
      break;
    }
    if (!send_word(WORKER_FINISHED))
      break;
  }
  _exit(0);
}

int worker_serve(WorkerHandler *handler, void *context) {
  WorkerHeader *header = mmap(NULL, WORKER_MEMORY_SIZE, PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_NORESERVE, WORKER_MEMORY_DESCRIPTOR, 0);
  if (header == MAP_FAILED) {
    fputs("this program is a worker: difftest starts it\n", stderr);
    return 2;
  }
  for (int word = WORKER_READY; send_word(word);) {
    pid_t server = fork();
    if (server == 0)
      serve_batches(header, handler, context);
    if (server < 0 || waitpid(server, &word, 0) < 0)
      return 1;
    if (header->retired)
      word = WORKER_FINISHED;
  }
  return 0;
}

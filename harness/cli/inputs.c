#include "harness/cli/inputs.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// Inputs go to a job a few at a time, so that they can share a start of each tool.
enum { LARGEST_SHARE = 16, SHARES_FOR_EACH_JOB = 4 };

typedef struct Runner {
  const InputWork *work;
  _Atomic size_t *next;
  size_t share;
  Str *waiting; // results that came early
  size_t taken, received;
  bool shows_progress;
} Runner;

static int work_through(void *context, Mailbox *mailbox) {
  const Runner *runner = context;
  const InputWork *work = runner->work;
  Arena arena = {0};
  int status = 0;
  for (size_t first;
       !status && (first = atomic_fetch_add(runner->next, runner->share)) < work->count;) {
    size_t count = work->count - first < runner->share ? work->count - first : runner->share;
    Buffer results[LARGEST_SHARE];
    for (size_t i = 0; i < count; i++)
      results[i] = (Buffer){.arena = &arena};
    status = work->process(work->context, &arena, first, count, results);
    for (size_t i = 0; i < count && !status; i++)
      jobs_send(mailbox, (int)(first + i), buffer_str(&results[i]));
    arena_reset(&arena);
  }
  *runner->next = work->count;
  work->finish_job(work->context);
  arena_free(&arena);
  return status;
}

static void clear_progress(const Runner *runner) {
  if (runner->shows_progress)
    fputs("\r\x1b[K", stderr);
}

static void take_next(Runner *runner) {
  Str *result = &runner->waiting[runner->taken];
  if (result->data)
    runner->work->take(runner->work->context, runner->taken, *result);
  free((void *)result->data);
  runner->taken++;
}

static void receive(void *context, int index, Str message) {
  Runner *runner = context;
  char *copy = calloc(message.length + 1, 1);
  if (!copy)
    exit(complain(EXIT_USAGE, "out of memory"));
  runner->waiting[index] = (Str){memcpy(copy, message.data, message.length), message.length};
  clear_progress(runner);
  while (runner->taken < runner->work->count && runner->waiting[runner->taken].data)
    take_next(runner);
  if (runner->shows_progress) {
    fflush(stdout);
    fprintf(stderr, "%zu of %zu", ++runner->received, runner->work->count);
  }
}

int inputs_run(const InputWork *work) {
  Arena arena = {0};
  size_t jobs = work->jobs < work->count ? work->jobs : work->count;
  size_t share = 1 + work->count / (jobs * SHARES_FOR_EACH_JOB + 1);
  Runner runner = {.work = work,
                   .next = jobs_share(sizeof *runner.next),
                   .share = share < LARGEST_SHARE ? share : LARGEST_SHARE,
                   .waiting = ARENA_ARRAY(&arena, Str, work->count),
                   .shows_progress = work->count > 1 && isatty(STDERR_FILENO)};
  int status = jobs_run(&(Jobs){.count = jobs,
                                .timeout = work->timeout,
                                .context = &runner,
                                .work = work_through,
                                .receive = receive});
  clear_progress(&runner);
  while (runner.taken < work->count)
    take_next(&runner);
  jobs_unshare(runner.next, sizeof *runner.next);
  arena_free(&arena);
  return status;
}

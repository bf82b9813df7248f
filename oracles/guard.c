// A steady timer counts ticks inside a guarded call, so entering one makes no system call.
#include "oracles/guard.h"

#include <signal.h>
#include <sys/time.h>

enum { TICKS_IN_LIMIT = 4, SIGNAL_STACK_SIZE = 64 * 1024 };

static sigjmp_buf *volatile escape;
static volatile sig_atomic_t ticks;

static void on_fault(int number) {
  if (escape)
    siglongjmp(*escape, TOOL_CRASHED);
  signal(number, SIG_DFL);
  raise(number);
}

static void on_tick(int number) {
  (void)number;
  if (escape && ++ticks > TICKS_IN_LIMIT)
    siglongjmp(*escape, TOOL_TIMEOUT);
}

void guard_install(double seconds) {
  struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_NODEFER | SA_RESTART};
  sigaction(SIGVTALRM, &action, NULL);
  long microseconds = (long)(seconds * 1e6 / TICKS_IN_LIMIT);
  struct timeval tick = {microseconds / 1000000, microseconds % 1000000};
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);

  action = (struct sigaction){.sa_handler = on_fault, .sa_flags = SA_NODEFER | SA_ONSTACK};
  static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
  for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
    sigaction(FAULTS[i], &action, NULL);
  // A stack overflow needs another stack for its handler. ASan brings its own, and frees it.
#ifndef ARENA_UNDER_ASAN
  static char stack[SIGNAL_STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
#endif
}

ToolStatus guard_run(void (*body)(void *context), void *context) {
  sigjmp_buf here;
  volatile ToolStatus status = TOOL_ACCEPTED;
  switch (sigsetjmp(here, false)) {
  case 0:
    ticks = 0;
    escape = &here;
    body(context);
    break;
  case TOOL_CRASHED:
    status = TOOL_CRASHED;
    break;
  default:
    status = TOOL_TIMEOUT;
  }
  escape = NULL;
  return status;
}

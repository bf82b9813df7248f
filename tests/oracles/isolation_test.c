#include "tests/test.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "oracles/guard.h"
#include "oracles/worker.h"
#include "oracles/workers/serve.h"

// This program is also its own stand-in worker.
static void stand_in(void *context, const char *request, size_t size, WorkerChannel *channel) {
  (void)context;
  if (strcmp(request, "crash") == 0)
    raise(SIGKILL);
  if (strcmp(request, "exit") == 0)
    _exit(write(STDERR_FILENO, "fatal\n", 6) == 6 ? 1 : 2);
  if (strcmp(request, "hang") == 0)
    pause();
  worker_reply(channel, strcmp(request, "bad") != 0, request, size, "note", 4);
}

TEST(a_crash_or_hang_is_pinned_on_its_request) {
  Arena arena = {0};
  Command command = {0};
  COMMAND_ADD(&arena, &command, "/proc/self/exe", "serve");
  Worker *worker = worker_open(&command.arguments, (Limits){.seconds = 2});
  Str requests[] = {STR("a"), STR("crash"), STR("bad"), STR("hang"), STR("exit"), STR("z")};
  ToolStatus expected[] = {TOOL_ACCEPTED, TOOL_CRASHED, TOOL_REJECTED,
                           TOOL_TIMEOUT,  TOOL_CRASHED, TOOL_ACCEPTED};
  Outcome outcomes[COUNT_OF(requests)];
  assert_null(worker_run(worker, &arena, requests, COUNT_OF(requests), outcomes));
  for (size_t i = 0; i < COUNT_OF(requests); i++)
    assert_int_equal(outcomes[i].status, expected[i]);
  assert_str(outcomes[1].messages, "killed by SIGKILL\n");
  assert_str(outcomes[4].messages, "fatal\nexit status 1\n");
  assert_str(outcomes[5].artefact, "z");
  worker_close(worker);
  arena_free(&arena);
}

TEST(a_worker_that_cannot_start_says_why) {
  Arena arena = {0};
  Command command = {0};
  COMMAND_ADD(&arena, &command, "/nonexistent/worker");
  Worker *worker = worker_open(&command.arguments, (Limits){0});
  Outcome outcome;
  assert_string_equal(worker_run(worker, &arena, &STR("a"), 1, &outcome),
                      "cannot run /nonexistent/worker: No such file or directory");
  worker_close(worker);
  arena_free(&arena);
}

static ProcessResult shell(Arena *arena, const char *script, Limits limits) {
  Command command = {.input = STR("in"), .limits = limits};
  COMMAND_ADD(arena, &command, "/bin/sh", "-c", script);
  return process_run(arena, &command);
}

TEST(a_program_that_the_loader_refuses_has_not_crashed) {
  Arena arena = {0};
  const char *script = "echo 'as: error while loading shared libraries: libz.so' >&2; exit 127";
  assert_int_equal(shell(&arena, script, (Limits){0}).end, PROCESS_NOT_STARTED);
  assert_int_equal(shell(&arena, "exit 127", (Limits){0}).end, PROCESS_EXITED);
  arena_free(&arena);
}

TEST(a_program_runs_under_its_limits) {
  Arena arena = {0};
  ProcessResult result =
      shell(&arena, "cat; echo e >&2; echo f >" PROCESS_FILE "; exit 1", (Limits){0});
  assert_int_equal(process_status(&result), TOOL_REJECTED);
  assert_str(result.out, "in");
  assert_str(result.err, "e\n");
  assert_str(result.file, "f\n");
  assert_int_equal(shell(&arena, "sleep 60", (Limits){.seconds = 0.1}).end, PROCESS_TIMED_OUT);
  result = shell(&arena, "exec yes", (Limits){.file_size = 4096});
  assert_string_equal(process_end_text(&arena, &result), "killed by SIGXFSZ");
  arena_free(&arena);
}

TEST(a_command_line_keeps_text_as_text) {
  Arena arena = {0};
  Command command = {0};
  COMMAND_ADD(&arena, &command, "printf", "[%s]", "it's $(x) `y`", "", "a b;*");
  assert_str(shell(&arena, command_line(&arena, &command.arguments), (Limits){0}).out,
             "[it's $(x) `y`][][a b;*]");
  arena_free(&arena);
}

static void crash(void *context) {
  (void)context;
  raise(SIGSEGV);
}

static void spin_while_set(void *flag) {
  while (*(volatile bool *)flag)
    continue;
}

TEST(the_guard_survives_a_crash_and_a_hang) {
  guard_install(0.05);
  assert_int_equal(guard_run(crash, NULL), TOOL_CRASHED);
  assert_int_equal(guard_run(spin_while_set, &(bool){true}), TOOL_TIMEOUT);
  assert_int_equal(guard_run(spin_while_set, &(bool){false}), TOOL_ACCEPTED);
  assert_int_equal(guard_run(crash, NULL), TOOL_CRASHED);
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "serve") == 0)
    return worker_serve(stand_in, NULL);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_crash_or_hang_is_pinned_on_its_request),
      cmocka_unit_test(a_worker_that_cannot_start_says_why),
      cmocka_unit_test(a_program_that_the_loader_refuses_has_not_crashed),
      cmocka_unit_test(a_program_runs_under_its_limits),
      cmocka_unit_test(a_command_line_keeps_text_as_text),
      cmocka_unit_test(the_guard_survives_a_crash_and_a_hang),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

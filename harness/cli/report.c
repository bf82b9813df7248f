// difftest report: a page for the campaign, and beside each finding a draft and tests.
#include "harness/report/report.h"

#include "harness/campaign/progress.h"
#include "harness/campaign/store.h"
#include "harness/cli/commands.h"
#include "impl/support/file.h"
#include "oracles/folder.h"

static int worst_first(const void *a, const void *b) {
  const Reported *first = a, *second = b;
  int order = (int)second->finding.verdict - (int)first->finding.verdict;
  return order ? order : strcmp(first->signature, second->signature);
}

static Reported reported_of(Arena *arena, const MapEntry *entry) {
  const StoredFinding *stored = &((StoreEntry *)entry->value)->stored;
  Reported reported = {entry->key.data, stored, .language = json_member(stored->json, "language")};
  json_to_finding(arena, stored->json, &reported.finding);
  Case input = {.text = stored->input, .options = &(CaseOptions){0}};
  case_apply_first_line(arena, &input);
  reported.options = *input.options;
  const CaseOptions *options = &reported.options;
  if (options->ase && strstr(options->ase, "micromips"))
    reported.isa = "micromips";
  else if (options->cpu || options->triple)
    reported.isa = options->cpu ? options->cpu : options->triple;
  else if (strcmp(stored->input_name, "input.s") == 0)
    reported.isa = options->abi && strcmp(options->abi, "o32") != 0 ? "mips64r2" : "mips32r2";
  else
    reported.isa = "any";
  return reported;
}

// Replacing a file waits for the disk, so a second report leaves alone what has not changed.
static int write_file(Arena *arena, const char *path, Str text) {
  Str old;
  if (file_read(arena, path, &old) == 0 && str_equal(old, text))
    return 0;
  int error = file_write(path, text);
  return error ? complain(EXIT_USAGE, "cannot write %s: %s", path, strerror(error)) : 0;
}

static int write_beside(Arena *home, const char *campaign, Reported *reported, size_t *tests) {
  Arena arena = {0};
  TestFiles files = report_tests(&arena, reported);
  *tests += files.count != 0;
  Buffer draft = {.arena = &arena};
  report_issue(&draft, reported);
  VEC_PUSH(&arena, &files, (TestFile){"issue.md", buffer_str(&draft)});
  int status = 0;
  for (size_t i = 0; i < files.count && !status; i++) {
    VEC_PUSH(home, &reported->files, str_copy(home, str_of(files.items[i].name)));
    status = write_file(
        &arena,
        str_format(&arena, "%s/findings/%s/%s", campaign, reported->signature, files.items[i].name),
        files.items[i].text);
  }
  arena_free(&arena);
  return status;
}

int report_command(Arena *arena, const char *name, const Options *options) {
  (void)name;
  const char *folder = options->arguments.items[0], *path = path_join(arena, folder, "index.html");
  Store store;
  Progress progress = {0};
  int status = store_read(&store, folder);
  if (!status)
    status = progress_read(&progress, arena, folder);
  ReportedFindings findings = {0};
  size_t tests = 0;
  for (size_t i = 0; i < store.entries.entries.count && !status; i++) {
    VEC_PUSH(arena, &findings, reported_of(arena, &store.entries.entries.items[i]));
    status = write_beside(arena, folder, &VEC_LAST(&findings), &tests);
  }
  if (!status) {
    VEC_SORT(&findings, worst_first);
    Buffer page = {.arena = arena};
    report_page(&page, folder, &findings, json_object_get(progress.file, "runs"));
    status = write_file(arena, path, buffer_str(&page));
  }
  if (!status)
    printf("%s shows %zu findings. Each has an issue.md beside it, and %zu have a test.\n", path,
           findings.count, tests);
  progress_close(&progress);
  store_close(&store);
  return status;
}

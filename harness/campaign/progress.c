#include "harness/campaign/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "oracles/folder.h"

enum { MOST_SAMPLES = 400 };

static json_t *runs_of(const Progress *progress) {
  return json_object_get(progress->file, "runs");
}

static uint64_t count_of(const json_t *run, const char *key) {
  return (uint64_t)json_integer_value(json_object_get(run, key));
}

int progress_read(Progress *progress, Arena *arena, const char *folder) {
  *progress = (Progress){.path = path_join(arena, folder, "campaign.json")};
  const char *problem = NULL;
  progress->file = access(progress->path, F_OK) == 0
                       ? json_read_file(arena, progress->path, &problem)
                       : json_pack("{si s[]}", "format", FILE_FORMAT, "runs");
  if (problem)
    return complain(EXIT_USAGE, "%s", problem);
  return json_is_array(runs_of(progress))
             ? 0
             : complain(EXIT_USAGE, "%s: it has no list of runs", progress->path);
}

void progress_close(Progress *progress) {
  json_decref(progress->file);
}

static json_t *find_run(const Progress *progress, const char *what, const char *seed) {
  for (size_t i = json_array_size(runs_of(progress)); i--;) {
    json_t *run = json_array_get(runs_of(progress), i);
    if (strcmp(json_member(run, "what"), what) == 0 &&
        (!seed || strcmp(json_member(run, "seed"), seed) == 0))
      return run;
  }
  return NULL;
}

Run progress_resume(Progress *progress, const char *what, Number seed) {
  // A string, because JSON readers round large numbers.
  char seed_text[24];
  snprintf(seed_text, sizeof seed_text, "%" PRIu64, seed.given ? seed.value : arc4random());
  json_t *run = find_run(progress, what, seed.given ? seed_text : NULL);
  if (!run) {
    run = json_pack("{so ss s[]}", "what", json_text(str_of(what)), "seed", seed_text, "samples");
    json_array_append_new(runs_of(progress), run);
  }
  progress->run = run;
  return (Run){strtoull(json_member(run, "seed"), NULL, 10), count_of(run, "batches"),
               count_of(run, "cases"), json_number_value(json_object_get(run, "seconds")), 0};
}

bool progress_has_run(const Progress *progress, const char *with, const char *without) {
  for (size_t i = 0; i < json_array_size(runs_of(progress)); i++) {
    const char *what = json_member(json_array_get(runs_of(progress), i), "what");
    if (strstr(what, with) && !(without && strstr(what, without)))
      return true;
  }
  return false;
}

static int write_progress(const Progress *progress) {
  int error = json_write_file(progress->path, json_incref(progress->file));
  return error ? complain(EXIT_USAGE, "cannot write %s: %s", progress->path, strerror(error)) : 0;
}

int progress_save(Progress *progress, Run run, size_t findings, size_t corpus_files) {
  json_object_update_new(progress->run,
                         json_pack("{sI sI sf}", "batches", (json_int_t)run.batches, "cases",
                                   (json_int_t)run.cases, "seconds", run.seconds));
  json_t *samples = json_object_get(progress->run, "samples");
  size_t count = json_array_size(samples);
  if (count >= MOST_SAMPLES)
    for (size_t i = 1; i < json_array_size(samples); i++)
      json_array_remove(samples, i);
  double last = json_number_value(json_object_get(json_array_get(samples, count - 1), "seconds"));
  if (run.seconds - last >= run.seconds / MOST_SAMPLES)
    json_array_append_new(samples, json_pack("{sf sI sI sI sI}", "seconds", run.seconds, "edges",
                                             (json_int_t)run.edges, "cases", (json_int_t)run.cases,
                                             "findings", (json_int_t)findings, "corpus",
                                             (json_int_t)corpus_files));
  return write_progress(progress);
}

static bool sorts_before(const json_t *a, const json_t *b) {
  int order = strcmp(json_member(a, "what"), json_member(b, "what"));
  return (order ? order : strcmp(json_member(a, "seed"), json_member(b, "seed"))) < 0;
}

int progress_merge(Progress *progress, const Progress *other) {
  json_t *runs = runs_of(progress);
  for (size_t i = 0; i < json_array_size(runs_of(other)); i++) {
    json_t *theirs = json_array_get(runs_of(other), i);
    json_t *ours = find_run(progress, json_member(theirs, "what"), json_member(theirs, "seed"));
    if (ours) {
      if (count_of(theirs, "cases") > count_of(ours, "cases"))
        json_object_update(ours, theirs);
      continue;
    }
    size_t place = 0;
    while (place < json_array_size(runs) && sorts_before(json_array_get(runs, place), theirs))
      place++;
    json_array_insert(runs, place, theirs);
  }
  return write_progress(progress);
}

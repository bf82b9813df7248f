// campaign.json: how far each run in a campaign's folder has come, so that it can resume.
#pragma once

#include "harness/json.h"
#include "harness/options.h"

// A run is one language, target, seed and shard. Starting it again goes on at `batches`.
typedef struct Run {
  uint64_t seed, batches, cases;
  double seconds;
  uint64_t edges; // of our code, covered under an engine
} Run;

typedef struct Progress {
  const char *path;
  json_t *file;
  json_t *run; // the current one, within `file`
} Progress;

// Each function that returns int complains and gives an exit status on failure.
int progress_read(Progress *progress, Arena *arena, const char *folder);
void progress_close(Progress *progress);

// Finds or adds the run. Without a seed it is the last such run, or one with a random seed.
Run progress_resume(Progress *progress, const char *what, Number seed);

// Whether some run's command has the text `with`, and lacks `without` unless that is NULL.
bool progress_has_run(const Progress *progress, const char *with, const char *without);

// Also samples the counts, for plots. The samples thin out as the run grows.
int progress_save(Progress *progress, Run run, size_t findings, size_t corpus_files);

// Takes each of the other's runs that has come further, and saves.
int progress_merge(Progress *progress, const Progress *other);

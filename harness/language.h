// All that the commands need to know about one kind of input. Checking files, fuzzing, reducing and
// replaying are written once on top of this. Each language is a row in languages.c.
#pragma once

#include "harness/case.h"
#include "harness/finding.h"
#include "harness/rng.h"
#include "impl/support/buffer.h"
#include "oracles/tools.h"

typedef enum {
  // As fast as can be, batched and in process. It finds candidates and tries reductions, so it
  // gives the same signatures as JUDGE_FULL, but needs no explanations.
  JUDGE_QUICK,
  // Findings are explained, and each reproduces alone with the stock command-line tools.
  JUDGE_FULL,
} JudgeMode;

// A step towards a simpler case: a span of its text replaced, or other options, or both.
typedef struct Simplification {
  size_t start, end;
  Str replacement;
  const CaseOptions *options; // NULL to keep them
} Simplification;

typedef VEC(Simplification) Simplifications;

// A session belongs to one process, and is never shared across fork(). The `arena` arguments are
// reset after each batch: what a session keeps, it keeps in an arena of its own.
typedef struct Language {
  const char *name;
  const char *endings[4]; // of the files taken from a folder; findings are stored with the first
  const char *comment;    // starts a comment line: "#", "//"
  double timeout;         // the default for --timeout on users' files
  size_t batch_size;      // how many cases generate() is asked for at once

  // Starts no process: oracles start when first needed. `tools` outlives the session.
  void *(*open)(const Tools *tools);
  void (*close)(void *session);

  // Fills a zeroed judgement for each case. The cases may have different options.
  void (*judge)(void *session, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                Judgement *judgements);

  // The rest are optional.

  // Appends `count` cases that depend on `rng` and `fixed` alone. Options that `fixed` leaves open
  // are chosen here, best once for the batch. Returns NULL, or why no case can be made.
  const char *(*generate)(void *session, Arena *arena, Rng *rng, const CaseOptions *fixed,
                          size_t count, Cases *cases);

  // For the sweep: appends batch `number`, which may be empty. False past the last.
  bool (*enumerate)(void *session, Arena *arena, uint64_t number, const CaseOptions *fixed,
                    Cases *cases);

  // The reducer drops lines itself. This appends the finer steps, boldest first. Each must lead
  // to a strictly simpler case.
  void (*simplify)(Arena *arena, const Case *input, Simplifications *steps);

  // For the standalone fuzz targets: runs ours alone on any bytes, with no process and no file,
  // and returns NULL, FOR_OURS_ALONE, or the round-trip property that failed.
  const char *(*exercise)(Arena *arena, const Case *input);

  // Appends a target's vocabulary (--dump-target). Failures are set in `failure`.
  void (*dump_target)(void *session, const char *triple, Buffer *out, Judgement *failure);

  // The input when the command line names none, or NULL and a `problem` that names the package.
  const char *(*default_input)(Arena *arena, const Tools *tools, const char **problem);
} Language;

// Nothing failed, but the input asks for a file or for huge work, so no other tool may get it.
extern const char FOR_OURS_ALONE[];

// Ends with NULL.
extern const Language *const LANGUAGES[];

const Language *language_named(const char *name);
bool language_takes(const Language *language, const char *path);
// The one that the case's options name, or else the first that takes its ending.
const Language *language_of(const Case *input);

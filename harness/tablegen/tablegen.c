// The TableGen language's row.
#include "harness/tablegen/tablegen.h"

#include "harness/tablegen/compare.h"
#include "harness/tablegen/exercise.h"
#include "harness/tablegen/faults.h"
#include "harness/tablegen/generate.h"
#include "harness/tablegen/simplify.h"

static const Subject RECORDS = {.backend = "-print-records",

                                .compare = compare_records,
                                .explain = explain_by_known_fault};

static void *open_session(const Tools *tools) {
  return trial_open(&RECORDS, tools);
}

static const char *generate(void *session, Arena *arena, Rng *rng, const CaseOptions *fixed,
                            size_t count, Cases *cases) {
  (void)session;
  for (size_t i = 0; i < count; i++)
    VEC_PUSH(arena, cases,
             (Case){.name = "input.td",
                    .text = tablegen_generate(arena, rng),
                    .options = fixed,
                    .generated = true});
  return NULL;
}

const Language TABLEGEN_LANGUAGE = {
    .name = "tablegen",
    .endings = {".td"},
    .comment = "//",
    .timeout = 300,
    .batch_size = 8,
    .open = open_session,
    .close = trial_close,
    .judge = trial_judge,
    .generate = generate,
    .simplify = tablegen_simplify,
    .exercise = exercise_tablegen,
};

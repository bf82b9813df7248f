// One run of the front end.
#include "impl/tablegen/tablegen.h"

#include "impl/tablegen/layout.h"
#include "impl/tablegen/parser.h"

static const uint64_t DEFAULT_MEMORY_LIMIT = (uint64_t)4 << 30;

typedef struct Run {
  const Source *source;
  const TdOptions *options;
  Diagnostics *diagnostics;
  bool lazy;
  TdContext *cx;
} Run;

static int compare_records(const void *a, const void *b) {
  return str_compare((*(const TdRecord *const *)a)->name, (*(const TdRecord *const *)b)->name);
}

static void sort_records(TdRecordVec *records) {
  VEC_SORT(records, compare_records);
  for (size_t i = 0; i < records->count; i++)
    ((TdRecord *)records->items[i])->index = (uint32_t)i;
}

static void run_once(void *context) {
  Run *run = context;
  Arena *arena = run->diagnostics->sources->arena;
  TdContext *cx = run->cx = ARENA_NEW(arena, TdContext);
  cx->arena = cx->text.arena = arena;
  cx->diagnostics = run->diagnostics;
  cx->options = run->options;
  cx->records.context = cx;
  cx->lazy = run->lazy;
  cx->steps_left = run->options->step_limit ? run->options->step_limit : TD_STEP_LIMIT;
  cx->stack_base = (uintptr_t)__builtin_frame_address(0);
  cx->earlier_errors = run->diagnostics->errors;
  td_init_types(cx);
  td_init_values(cx);
  cx->empty_layout = td_empty_layout(cx);
  td_parse_file(cx, run->source);
  sort_records(&cx->records.classes);
  sort_records(&cx->records.defs);
  names_sort(&cx->records.included);
}

const TdRecords *td_parse(Source *source, const TdOptions *options, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->sources->arena;
  size_t outer_limit = arena->limit, count = diagnostics->count, errors = diagnostics->errors;
  size_t limit = arena->limit = outer_limit ? outer_limit : DEFAULT_MEMORY_LIMIT;
  Run run = {.source = source, .options = options, .diagnostics = diagnostics};
  ArenaResult result;
  do {
    diagnostics->count = count;
    diagnostics->errors = errors;
    result = arena_run(arena, run_once, &run);
    if (run.cx)
      td_free_patterns(run.cx);
    run.lazy = true;
  } while (result == ARENA_ABANDONED && run.cx->retry_lazily);
  arena->limit = 0;
  if (result == ARENA_EXHAUSTED)
    diagnose(diagnostics, SEVERITY_ERROR, run.cx ? run.cx->here : 0,
             "out of memory: the limit is %zu MiB", limit >> 20);
  arena->limit = outer_limit;
  return diagnostics->errors == errors ? &run.cx->records : NULL;
}

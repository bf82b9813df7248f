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

// Sixteen bytes of a name settle most comparisons without a look at the record.
typedef struct SortKey {
  __uint128_t prefix __attribute__((packed, aligned(8)));
  const TdRecord *record;
} SortKey;

static int compare_keys(const void *left, const void *right) {
  const SortKey *a = left, *b = right;
  if (a->prefix != b->prefix)
    return a->prefix < b->prefix ? -1 : 1;
  return str_compare(a->record->name, b->record->name);
}

static void sort_records(Arena *arena, TdRecordVec *records) {
  size_t count = records->count;
  SortKey *keys = ARENA_ARRAY(arena, SortKey, count);
  for (size_t i = 0; i < count; i++) {
    Str name = records->items[i]->name;
    keys[i].record = records->items[i];
    for (size_t j = 0; j < sizeof keys->prefix; j++)
      keys[i].prefix = keys[i].prefix << 8 | (j < name.length ? (unsigned char)name.data[j] : 0);
  }
  array_sort(keys, count, sizeof *keys, compare_keys);
  for (size_t i = 0; i < count; i++) {
    records->items[i] = keys[i].record;
    ((TdRecord *)keys[i].record)->index = (uint32_t)i;
  }
  arena_release(arena, keys, count * sizeof *keys);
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
  sort_records(arena, &cx->records.classes);
  sort_records(arena, &cx->records.defs);
  cx->def_layouts = ARENA_ARRAY(arena, const TdLayout *, cx->records.defs.count);
  VEC_FOR (def, &cx->records.defs)
    cx->def_layouts[(*def)->index] = (*def)->layout;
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
    run.lazy = true;
  } while (result == ARENA_ABANDONED && run.cx->retry_lazily);
  arena->limit = 0;
  if (result == ARENA_EXHAUSTED && run.cx)
    td_depart(run.cx, TD_DEPARTURE_LIMIT);
  if (result == ARENA_EXHAUSTED)
    diagnose(diagnostics, SEVERITY_ERROR, run.cx ? run.cx->here : 0,
             "out of memory: the limit is %zu MiB", limit >> 20);
  arena->limit = outer_limit;
  return diagnostics->errors == errors ? &run.cx->records : NULL;
}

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

// Eight bytes of a name, as a number that sorts as they do.
typedef struct SortKey {
  uint64_t part;
  TdRecord *record;
} SortKey;

// A radix sort, which passes over the bytes that all keys share.
static void sort_by_part(SortKey *keys, SortKey *spare, size_t count) {
  uint64_t differing = 0;
  for (size_t i = 0; i < count; i++)
    differing |= keys[i].part ^ keys[0].part;
  for (unsigned shift = 0; shift < 64; shift += 8) {
    if (!(differing >> shift & 0xff))
      continue;
    uint32_t places[256 + 1] = {0};
    for (size_t i = 0; i < count; i++)
      places[(keys[i].part >> shift & 0xff) + 1]++;
    for (size_t byte = 1; byte < 256; byte++)
      places[byte] += places[byte - 1];
    for (size_t i = 0; i < count; i++)
      spare[places[keys[i].part >> shift & 0xff]++] = keys[i];
    memcpy(keys, spare, count * sizeof *keys);
  }
}

static int compare_names(const void *left, const void *right) {
  return str_compare(((const SortKey *)left)->record->name, ((const SortKey *)right)->record->name);
}

// The names agree before `offset`. Thousands share a long prefix, which comparing would read again
// each time.
static void sort_from(SortKey *keys, SortKey *spare, size_t count, size_t offset) {
  enum { FEW = 24, LONG_PREFIX = 256 };
  if (count < FEW || offset > LONG_PREFIX) {
    array_sort(keys, count, sizeof *keys, compare_names);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    Str name = keys[i].record->name;
    keys[i].part = 0;
    for (size_t j = offset; j < offset + sizeof keys->part; j++)
      keys[i].part = keys[i].part << 8 | (j < name.length ? (unsigned char)name.data[j] : 0);
  }
  sort_by_part(keys, spare, count);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && keys[end].part == keys[first].part)
      end++;
    if (end - first > 1)
      sort_from(keys + first, spare, end - first, offset + sizeof keys->part);
  }
}

static void sort_records(Arena *arena, TdRecordVec *records) {
  size_t count = records->count;
  SortKey *keys = ARENA_ARRAY(arena, SortKey, 2 * count);
  for (size_t i = 0; i < count; i++)
    keys[i].record = (TdRecord *)records->items[i];
  sort_from(keys, keys + count, count, 0);
  for (size_t i = 0; i < count; i++) {
    records->items[i] = keys[i].record;
    keys[i].record->index = (uint32_t)i;
  }
  arena_release(arena, keys, 2 * count * sizeof *keys);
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

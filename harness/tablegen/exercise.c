// What must hold for the records of any input.
#include "harness/tablegen/exercise.h"

#include <errno.h>
#include <jansson.h>

#include "impl/tablegen/type.h"

// Each keeps a run under the sanitizers to a fraction of a second.
enum { STEP_LIMIT = 1 << 18, MEMORY_LIMIT = 16 << 20, PRINTED_WEIGHT = 1 << 14 };

typedef struct Exercise {
  Source *source;
  TdOptions options;
  Diagnostics diagnostics;
  RecordsCheck *check;
  const TdRecords *records;
  unsigned departures;
  const char *broken;
} Exercise;

static int read_stand_in(void *context, Arena *arena, const char *path, Str *contents) {
  (void)arena;
  for (const StandIn *stand_in = context; stand_in->file; stand_in++) {
    *contents = str_of(stand_in->text);
    if (strcmp(basename(path), stand_in->file) == 0)
      return 0;
  }
  return ENOENT;
}

static void parse_and_check(void *context) {
  Exercise *e = context;
  e->options =
      (TdOptions){.warn_unused = true, .step_limit = STEP_LIMIT, .departures = &e->departures};
  e->records = td_parse(e->source, &e->options, &e->diagnostics);
  if (e->records)
    e->broken = e->check(e->records, &e->diagnostics);
}

// Everything that the records refer to is in the arena.
static const Exercise *run(Arena *arena, Str text, const StandIn *stand_ins, RecordsCheck *check) {
  Exercise *e = ARENA_NEW(arena, Exercise);
  SourceSet sources = {.arena = arena, .reader = {read_stand_in, (void *)stand_ins}};
  *e = (Exercise){.diagnostics.sources = arena_copy(arena, &sources, sizeof sources),
                  .check = check};
  if (!(e->source = source_add(e->diagnostics.sources, "input.td", text, &(const char *){0})))
    return e;
  size_t outer_limit = arena->limit;
  arena->limit = arena->reserved + MEMORY_LIMIT;
  ArenaResult result = arena_run(arena, parse_and_check, e);
  arena->limit = outer_limit;
  bool rejected = !e->records || result == ARENA_ABANDONED;
  if (result != ARENA_EXHAUSTED && rejected != (e->diagnostics.errors > 0))
    e->broken = "a file is rejected without an error, or accepted with one";
  if (!e->broken && (result == ARENA_EXHAUSTED || e->departures & TD_DEPARTURE_LIMIT))
    e->broken = FOR_OURS_ALONE;
  if (e->diagnostics.count)
    diagnostic_render(e->diagnostics.items, &(Buffer){.arena = arena});
  return e;
}

const char *exercise_description(Arena *arena, const Case *input, const StandIn *stand_ins,
                                 RecordsCheck *check) {
  return run(arena, input->text, stand_ins, check)->broken;
}

bool is_json(Str text) {
  json_error_t error;
  json_t *json = json_loadb(text.data, text.length, JSON_ALLOW_NUL, &error);
  json_decref(json);
  return json || json_error_code(&error) == json_error_stack_overflow ||
         json_error_code(&error) == json_error_null_byte_in_key;
}

static const char *check_defs(const TdRecords *records, Diagnostics *diagnostics) {
  (void)diagnostics;
  VEC_FOR (item, &records->defs) {
    const TdRecord *def = *item;
    if (td_find_def(records, def->name) != def ||
        (def->index && str_compare(item[-1]->name, def->name) >= 0))
      return "a def is not to be found under its name";
    for (uint32_t i = 0; i < def->layout->field_count; i++) {
      const TdValue *value = def->values[i];
      const TdType *type = def->layout->fields[i].type;
      if (value->type && type->kind != TD_TYPE_LIST && !td_type_is_a(value->type, type))
        return "a field holds a value of another type";
    }
  }
  return NULL;
}

// Empty for records that a small input has made huge.
static Str printed(Arena *arena, const TdRecords *records,
                   void (*print)(const TdRecords *records, TdSink sink)) {
  uint64_t weight = 0;
  VEC_FOR (class, &records->classes)
    weight += td_record_weight(*class);
  VEC_FOR (def, &records->defs)
    weight += td_record_weight(*def);
  Buffer text = {.arena = arena};
  if (weight <= PRINTED_WEIGHT)
    print(records, td_buffer_sink(&text));
  return buffer_str(&text);
}

// With a byte-order mark and CRLF.
static Str saved_otherwise(Arena *arena, Str text) {
  Buffer saved = {.arena = arena};
  buffer_add_text(&saved, "\xef\xbb\xbf");
  for (size_t i = 0; i < text.length; i++) {
    buffer_fill(&saved, '\r', text.data[i] == '\n');
    buffer_add_char(&saved, text.data[i]);
  }
  return (Str){buffer_text(&saved), saved.count};
}

const char *exercise_tablegen(Arena *arena, const Case *input) {
  static const StandIn FILES[] = {{"part.td", "#ifndef PART\n#define PART\ndef Part;\n#endif\n"},
                                  {"endless.td", "include \"endless.td\"\n"},
                                  {NULL, NULL}};
  const Exercise *first = run(arena, input->text, FILES, check_defs);
  if (first->broken || !first->records)
    return first->broken;
  Str json = printed(arena, first->records, td_print_json);
  if (!json.length)
    return FOR_OURS_ALONE;
  if (!is_json(json))
    return "--dump-json gives no JSON";
  Str text = first->source->text;
  if (memchr(text.data, '\r', text.length) || arena->reserved > MEMORY_LIMIT / 2)
    return NULL;
  const TdRecords *again = run(arena, saved_otherwise(arena, text), FILES, check_defs)->records;
  return again && str_equal(printed(arena, first->records, td_print_records),
                            printed(arena, again, td_print_records))
             ? NULL
             : "the way in which a file is saved changes its records";
}

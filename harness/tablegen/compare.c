// Compares our records with those that llvm-tblgen printed. Its text has no escapes, so our own
// text guides the way through it, and only a record that differs is taken apart.
#include "harness/tablegen/compare.h"

typedef struct Comparer {
  Trial *trial;
  Peer *peer;
  Arena *scratch;
  Str rest; // of their text
  Buffer text;
  size_t repeats;
} Comparer;

// A field's line.
typedef struct Declaration {
  Str line, type, name, value;
} Declaration;

typedef VEC(Declaration) Declarations;

static size_t find_text(Str text, Str part) {
  const char *found = memmem(text.data, text.length, part.data, part.length);
  return found ? (size_t)(found - text.data) : text.length;
}

static Str take(Str *text, size_t length) {
  Str taken = str_slice(*text, 0, length < text->length ? length : text->length);
  *text = str_from(*text, taken.length);
  return taken;
}

static void report(Comparer *c, const char *cause, const char *path, Location location, Str ours,
                   Str theirs) {
  Arena *arena = c->trial->arena;
  VEC_FOR (finding, &c->peer->found.findings) {
    if (strcmp(finding->cause, cause) == 0) {
      c->repeats++;
      return;
    }
  }
  Finding *finding = trial_add_finding(c->trial, c->peer, VERDICT_DIFFERS,
                                       str_copy(arena, str_of(cause)), ours, theirs);
  finding->summary = str_format(arena, "The records differ at %s.", path);
  trial_locate(c->trial, location, finding);
}

// A string may hold `ending` too, but is seldom followed by what follows a real one.
static Str take_through(Str *text, Str ending, const char *const *followers) {
  for (size_t length = 0;;) {
    length += find_text(str_from(*text, length), ending) + ending.length;
    if (length >= text->length)
      return take(text, length);
    for (const char *const *follower = followers; *follower; follower++)
      if (str_starts_with(str_from(*text, length), str_of(*follower)))
        return take(text, length);
  }
}

static Str take_record(Str *text) {
  return take_through(text, STR("\n}\n"), (const char *[]){"def ", "class ", "-----", NULL});
}

static Str record_name(Str record) {
  bool is_class = str_starts_with(record, STR("class "));
  str_cut(&record, ' ');
  Str name = take(&record, find_text(record, STR(" {")));
  return is_class ? str_cut(&name, '<') : name;
}

static Str take_header(Str *record) {
  return take_through(record, STR("\n"), (const char *[]){"  ", "}\n", NULL});
}

static Declarations split_fields(Arena *arena, Str body) {
  Declarations fields = {0};
  while (body.length > strlen("}\n")) {
    Str line = str_trim(take_through(&body, STR(";\n"), (const char *[]){"  ", "}\n", NULL}));
    Str value = line, left = take(&value, find_text(line, STR(" = ")));
    size_t split = left.length;
    while (split && left.data[split - 1] != ' ')
      split--;
    take(&value, strlen(" = "));
    value.length -= str_ends_with(value, STR(";"));
    VEC_PUSH(arena, &fields,
             (Declaration){line, str_slice(left, 0, split), str_from(left, split), value});
  }
  return fields;
}

// The part of the value whose text holds `offset`. Appends the way there to `path`.
static const TdValue *part_at(Arena *arena, const TdValue *value, size_t offset, Buffer *path) {
  bool is_bits = value->kind == TD_BITS, is_dag = value->kind == TD_DAG;
  if (!is_bits && !is_dag && value->kind != TD_LIST)
    return value;
  size_t start = is_bits ? strlen("{ ") : 1;
  for (uint32_t i = 0; i < value->count && offset >= start; i += is_dag ? 2 : 1) {
    uint32_t index = is_bits ? value->count - 1 - i : i;
    size_t length = strlen(td_value_text(arena, value->items[index]));
    size_t name_length = is_dag && value->items[i + 1]->kind == TD_STRING
                             ? strlen(":$") + value->items[i + 1]->count
                             : 0;
    if (offset < start + length + name_length + (value->items[index]->kind <= TD_INT)) {
      if (is_dag && !i)
        buffer_add_text(path, ".operator");
      else
        buffer_format(path, is_bits ? "{%u}" : "[%u]", is_dag ? i / 2 - 1 : index);
      return is_bits || offset >= start + length + !name_length
                 ? value
                 : part_at(arena, value->items[index], offset - start, path);
    }
    start += length + name_length + (is_dag && !i ? 1 : strlen(", "));
  }
  return value;
}

static void report_value(Comparer *c, const TdRecord *record, const TdValue *value,
                         const Declaration *ours, const Declaration *theirs) {
  static const char *const KINDS[] = {"an unset value", "a bit", "an int", "a string",
                                      "a def",          "bits",  "a list", "a dag"};
  size_t offset = 0;
  while (offset < ours->value.length && offset < theirs->value.length &&
         ours->value.data[offset] == theirs->value.data[offset])
    offset++;
  Buffer path = {.arena = c->scratch};
  buffer_format(&path, "%s.%.*s", record->name.data, STR_ARG(ours->name));
  const TdValue *part = part_at(c->scratch, value, offset, &path);
  report(c, part->kind <= TD_DAG ? KINDS[part->kind] : "an unresolved expression",
         buffer_text(&path), record->location, ours->line, theirs->line);
}

static void compare_field(Comparer *c, const TdRecord *record, const Declaration *ours,
                          const Declaration *theirs) {
  if (ours && theirs && str_equal(ours->line, theirs->line))
    return;
  Str name = ours ? ours->name : theirs->name;
  const char *path = str_format(c->scratch, "%s.%.*s", record->name.data, STR_ARG(name));
  const TdValue *value = td_get(record, str_copy(c->scratch, name));
  if (!ours || !theirs || !str_equal(ours->name, theirs->name))
    report(c, "the fields of a record", path, record->location, ours ? ours->line : STR("none"),
           theirs ? theirs->line : STR("none"));
  else if (value && record->is_class && !value->concrete)
    return; // How far a class's expressions are evaluated shows only in its defs.
  else if (!value || !str_equal(ours->type, theirs->type))
    report(c, "the type of a field", path, record->location, ours->line, theirs->line);
  else
    report_value(c, record, value, ours, theirs);
}

static void compare_record(Comparer *c, const TdRecord *record, Str ours, Str theirs) {
  Str our_header = take_header(&ours), their_header = take_header(&theirs);
  Str our_parents = str_from(our_header, find_text(our_header, STR("\t//")));
  if (!str_equal(our_parents, str_from(their_header, find_text(their_header, STR("\t//")))))
    report(c, "the superclasses of a record",
           str_format(c->scratch, "the superclasses of %s", record->name.data), record->location,
           our_header, their_header);
  Declarations a = split_fields(c->scratch, ours), b = split_fields(c->scratch, theirs);
  for (size_t i = 0; i < a.count || i < b.count; i++)
    compare_field(c, record, i < a.count ? &a.items[i] : NULL, i < b.count ? &b.items[i] : NULL);
}

static void report_lone_record(Comparer *c, Str text, const TdRecord *ours) {
  report(c, ours ? "a record that only ours has" : "a record that only llvm has",
         str_copy(c->scratch, record_name(text)), ours ? ours->location : 0,
         ours ? text : STR("none"), ours ? STR("none") : text);
}

// Reports their records that sort before `name`, or all that are left for NULL.
static void skip_their_records(Comparer *c, const char *keyword, const Str *name) {
  while (str_starts_with(c->rest, str_of(keyword)) &&
         (!name || str_compare(record_name(c->rest), *name) < 0))
    report_lone_record(c, take_record(&c->rest), NULL);
}

static void compare_section(Comparer *c, const TdRecordVec *records, const char *keyword) {
  if (str_starts_with(c->rest, STR("-----")))
    str_cut(&c->rest, '\n');
  VEC_FOR (item, records) {
    const TdRecord *record = *item;
    c->text.count = 0;
    buffer_add_text(&c->text, keyword);
    td_print_record(&c->text, record);
    Str ours = buffer_str(&c->text);
    if (str_consume(&c->rest, ours))
      continue;
    skip_their_records(c, keyword, &record->name);
    if (str_starts_with(c->rest, str_of(keyword)) && str_equal(record_name(c->rest), record->name))
      compare_record(c, record, ours, take_record(&c->rest));
    else
      report_lone_record(c, ours, record);
  }
  skip_their_records(c, keyword, NULL);
}

// In a file that LLVM accepts, every note is a dump.
static void compare_dumps(Comparer *c, const Names *dumps) {
  Str rest = c->peer->outcome.messages, mark = STR(" note: ");
  for (size_t i = 0;; i++) {
    take(&rest, find_text(rest, mark));
    bool has_theirs = str_consume(&rest, mark), has_ours = i < dumps->count;
    if (!has_theirs && !has_ours)
      return;
    Str ours = has_ours ? str_of(dumps->items[i]) : STR("none"), theirs = rest;
    if (!has_theirs || !has_ours || !str_consume(&rest, ours) || !str_consume(&rest, STR("\n"))) {
      report(c, "the text of a dump", str_format(c->scratch, "dump number %zu", i + 1), 0, ours,
             has_theirs ? str_cut(&theirs, '\n') : STR("none"));
      return;
    }
    str_cut(&rest, '\n'); // the source line
  }
}

void compare_records(Trial *trial, Peer *peer) {
  const TdRecords *records = trial->product;
  Arena *scratch = trial->sources.arena;
  Comparer c = {trial, peer, scratch, peer->outcome.artefact, {.arena = scratch}, 0};
  compare_section(&c, &records->classes, "class ");
  compare_section(&c, &records->defs, "def ");
  if (c.rest.length)
    report(&c, "text that is no record", "the end", 0, STR("none"), str_cut(&c.rest, '\n'));
  compare_dumps(&c, &records->dumps);
  if (c.repeats)
    VEC_PUSH(trial->arena, &peer->found.findings.items->evidence,
             str_format(trial->arena, "The records differ in %zu more places.", c.repeats));
}

// --dump-json. Records share their values and layouts, so each is encoded once and then copied.
#include <jansson.h>

#include "impl/tablegen/intern.h"

enum { FLUSH_SIZE = 1 << 16 };

typedef struct Printer {
  TdContext *cx;
  Buffer out, scratch;
  IntMap values, layouts;
  TdSink sink;
} Printer;

// Bytes that are not UTF-8 become U+FFFD.
static json_t *text_json(Str text) {
  json_t *json = json_stringn(text.data, text.length);
  if (json)
    return json;
  Arena arena = {0};
  Buffer valid = {.arena = &arena};
  for (size_t i = 0; i < text.length;) {
    unsigned char lead = (unsigned char)text.data[i];
    size_t length = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    json_t *character = i + length <= text.length ? json_stringn(text.data + i, length) : NULL;
    buffer_add(&valid, character ? str_slice(text, i, i + length) : STR("\xef\xbf\xbd"));
    i += character ? length : 1;
    json_decref(character);
  }
  json = json_stringn(valid.items, valid.count);
  arena_free(&arena);
  return json;
}

static json_t *name_json(const TdValue *name) {
  return name->kind == TD_STRING ? text_json(td_text(name)) : json_null();
}

static json_t *value_json(Printer *printer, const TdValue *value);

static json_t *described_json(Printer *printer, const TdValue *value) {
  if (value->kind == TD_DEF)
    return json_pack("{ss so}", "kind", "def", "def", text_json(value->record->name));
  if (value->kind == TD_VARIABLE)
    return json_pack("{ss so}", "kind", "var", "var", name_json(value->items[0]));
  if (value->kind == TD_BIT_OF && value->items[0]->kind == TD_VARIABLE)
    return json_pack("{ss so sI}", "kind", "varbit", "var", name_json(value->items[0]->items[0]),
                     "index", (json_int_t)value->integer);
  if (value->kind != TD_DAG)
    return json_pack("{ss}", "kind", "complex");
  json_t *arguments = json_array();
  for (uint32_t i = 2; i < value->count; i += 2)
    json_array_append_new(arguments, json_pack("[oo]", value_json(printer, value->items[i]),
                                               name_json(value->items[i + 1])));
  return json_pack("{ss so so so*}", "kind", "dag", "args", arguments, "operator",
                   value_json(printer, value->items[0]), "name",
                   value->items[1]->kind == TD_STRING ? name_json(value->items[1]) : NULL);
}

static json_t *value_json(Printer *printer, const TdValue *value) {
  if (value->kind == TD_UNSET || value->kind == TD_STRING)
    return name_json(value);
  if (value->kind == TD_BIT || value->kind == TD_INT)
    return json_integer(value->integer);
  if (value->kind == TD_BITS || value->kind == TD_LIST) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < value->count; i++)
      json_array_append_new(array, value_json(printer, value->items[i]));
    return array;
  }
  json_t *object = described_json(printer, value);
  printer->scratch.count = 0;
  td_print_value(&printer->scratch, value);
  json_object_set_new(object, "printable", text_json(buffer_str(&printer->scratch)));
  return object;
}

static int append(const char *text, size_t size, void *buffer) {
  buffer_add_bytes(buffer, text, size);
  return 0;
}

static void add_json(Printer *printer, json_t *json) {
  json_dump_callback(json, append, &printer->out, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
  json_decref(json);
}

static void add(Printer *printer, const char *text) {
  buffer_add_text(&printer->out, text);
}

static void add_value(Printer *printer, const TdValue *value) {
  Arena *arena = printer->cx->arena;
  const Str *known = int_map_get(&printer->values, (uintptr_t)value);
  if (known) {
    buffer_add(&printer->out, *known);
    return;
  }
  size_t start = printer->out.count;
  if (value->kind == TD_BITS || value->kind == TD_LIST) {
    add(printer, "[");
    for (uint32_t i = 0; i < value->count; i++) {
      add(printer, i ? "," : "");
      add_value(printer, value->items[i]);
    }
    add(printer, "]");
  } else {
    add_json(printer, value_json(printer, value));
  }
  Str text = str_from(buffer_str(&printer->out), start);
  text.data = arena_copy(arena, text.data, text.length);
  int_map_entry(arena, &printer->values, (uintptr_t)value)->value =
      arena_copy(arena, &text, sizeof text);
}

static void add_name(Printer *printer, const TdValue *name, bool first) {
  add(printer, first ? "" : ",");
  add_value(printer, name);
}

static void flush(Printer *printer, size_t threshold) {
  if (printer->out.count < threshold)
    return;
  printer->sink.write(printer->sink.context, buffer_str(&printer->out));
  printer->out.count = 0;
}

static void add_instances(Printer *printer, const TdRecords *records) {
  Arena *arena = printer->cx->arena;
  TdRecordVec *instances = ARENA_ARRAY(arena, TdRecordVec, records->classes.count);
  VEC_FOR (def, &records->defs)
    for (uint32_t i = 0; i < (*def)->layout->superclass_count; i++)
      VEC_PUSH(arena, &instances[(*def)->layout->superclasses[i]->index], *def);
  for (size_t i = 0; i < records->classes.count; i++) {
    add_name(printer, records->classes.items[i]->name_value, !i);
    add(printer, ":[");
    for (size_t j = 0; j < instances[i].count; j++)
      add_name(printer, instances[i].items[j]->name_value, !j);
    add(printer, "]");
    flush(printer, FLUSH_SIZE);
  }
}

// The definition first.
static void add_locations(Printer *printer, const TdOrigin *origin) {
  if (origin->inner)
    add_locations(printer, origin->inner);
  if (origin->through_loop)
    return;
  Position position = source_position(printer->cx->diagnostics->sources, origin->location);
  const char *slash = strrchr(position.source->name, '/');
  printer->scratch.count = 0;
  buffer_add_text(&printer->scratch, slash ? slash + 1 : position.source->name);
  buffer_add_char(&printer->scratch, ':');
  buffer_add_uint(&printer->scratch, position.line);
  add(printer, origin->inner ? "," : "");
  add_json(printer, text_json(buffer_str(&printer->scratch)));
}

static int compare_fields(const void *a, const void *b) {
  return str_compare(td_text((*(const TdField *const *)a)->name),
                     td_text((*(const TdField *const *)b)->name));
}

static const TdField **sorted_fields(Printer *printer, const TdLayout *layout) {
  Arena *arena = printer->cx->arena;
  IntMapEntry *entry = int_map_entry(arena, &printer->layouts, (uintptr_t)layout);
  if (!entry->value) {
    const TdField **fields = entry->value =
        ARENA_ARRAY(arena, const TdField *, layout->field_count);
    for (uint32_t i = 0; i < layout->field_count; i++)
      fields[i] = &layout->fields[i];
    array_sort(fields, layout->field_count, sizeof *fields, compare_fields);
  }
  return entry->value;
}

static void add_def(Printer *printer, const TdRecord *def) {
  const TdLayout *layout = def->layout;
  add_name(printer, def->name_value, false);
  add(printer, def->is_anonymous ? ":{\"!anonymous\":true" : ":{\"!anonymous\":false");
  add(printer, ",\"!fields\":[");
  for (uint32_t i = 0, count = 0; i < layout->field_count; i++)
    if (layout->fields[i].may_be_open)
      add_name(printer, layout->fields[i].name, !count++);
  add(printer, "],\"!locs\":[");
  add_locations(printer, def->origin);
  add(printer, "],\"!name\":");
  add_value(printer, def->name_value);
  add(printer, ",\"!superclasses\":[");
  for (uint32_t i = 0; i < layout->superclass_count; i++)
    add_name(printer, layout->superclasses[i]->name_value, !i);
  add(printer, "]");
  const TdField **fields = sorted_fields(printer, layout);
  for (uint32_t i = 0; i < layout->field_count; i++) {
    add(printer, ",\""); // A field's name needs no escapes.
    buffer_add(&printer->out, td_text(fields[i]->name));
    add(printer, "\":");
    add_value(printer, def->values[fields[i] - layout->fields]);
  }
  add(printer, "}");
}

void td_print_json(const TdRecords *records, TdSink sink) {
  TdContext *cx = records->context;
  Printer printer = {.cx = cx, .out.arena = cx->arena, .scratch.arena = cx->arena, .sink = sink};
  add(&printer, "{\"!instanceof\":{");
  add_instances(&printer, records);
  add(&printer, "},\"!tablegen_json_version\":1");
  VEC_FOR (def, &records->defs) {
    add_def(&printer, *def);
    flush(&printer, FLUSH_SIZE);
  }
  add(&printer, "}\n");
  flush(&printer, 0);
}

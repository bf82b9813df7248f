// --dump-json. Records share their values and layouts, so each is encoded once and then copied.
#include <jansson.h>

#include "impl/tablegen/intern.h"

enum { FLUSH_SIZE = 1 << 16, KEPT_SIZE = 1 << 14 };

typedef struct Printer {
  TdContext *cx;
  Buffer out, scratch;
  IntMap values, layouts;
  TdSink sink;
} Printer;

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

void td_print_json_string(Buffer *out, Str text) {
  // Nothing may leave the arena's run while Jansson holds memory.
  size_t room = strlen("\\u0000") * text.length + strlen("\"\"");
  VEC_RESERVE(out->arena, out, room);
  json_t *json = text_json(text);
  out->count += json_dumpb(json, out->items + out->count, room, JSON_ENCODE_ANY);
  json_decref(json);
}

static void add(Printer *printer, const char *text) {
  buffer_add_text(&printer->out, text);
}

static void add_value(Printer *printer, const TdValue *value);

static void add_between(Printer *printer, const char *before, const TdValue *value,
                        const char *after) {
  add(printer, before);
  add_value(printer, value);
  add(printer, after);
}

static void add_dag_members(Printer *printer, const TdValue *dag) {
  add(printer, "\"args\":[");
  for (uint32_t i = 2; i < dag->count; i += 2) {
    add_between(printer, i > 2 ? ",[" : "[", dag->items[i], ",");
    add_between(printer, "", dag->items[i + 1], "]");
  }
  add(printer, "],\"kind\":\"dag\",");
  if (dag->items[1]->kind == TD_STRING)
    add_between(printer, "\"name\":", dag->items[1], ",");
  add_between(printer, "\"operator\":", dag->items[0], ",");
}

// Members are in the order of their keys.
static void add_object(Printer *printer, const TdValue *value) {
  const TdValue *variable = value->kind == TD_BIT_OF ? value->items[0] : value;
  add(printer, "{");
  if (value->kind == TD_DEF)
    add_between(printer, "\"def\":", value->record->name_value, ",\"kind\":\"def\",");
  else if (value->kind == TD_DAG)
    add_dag_members(printer, value);
  else if (variable->kind != TD_VARIABLE)
    add(printer, "\"kind\":\"complex\",");
  else if (variable == value)
    add(printer, "\"kind\":\"var\",");
  else
    buffer_format(&printer->out, "\"index\":%jd,\"kind\":\"varbit\",", (intmax_t)value->integer);
  add(printer, "\"printable\":");
  printer->scratch.count = 0;
  td_print_value(&printer->scratch, value);
  td_print_json_string(&printer->out, buffer_str(&printer->scratch));
  if (variable->kind == TD_VARIABLE)
    add_between(printer, ",\"var\":", variable->items[0], "");
  add(printer, "}");
}

static void add_new_value(Printer *printer, const TdValue *value) {
  if (value->kind == TD_UNSET) {
    add(printer, "null");
  } else if (value->kind == TD_STRING) {
    td_print_json_string(&printer->out, td_text(value));
  } else if (value->kind == TD_BIT || value->kind == TD_INT) {
    buffer_add_int(&printer->out, value->integer);
  } else if (value->kind == TD_BITS || value->kind == TD_LIST) {
    add(printer, "[");
    for (uint32_t i = 0; i < value->count; i++)
      add_between(printer, i ? "," : "", value->items[i], "");
    add(printer, "]");
  } else {
    add_object(printer, value);
  }
}

static void add_value(Printer *printer, const TdValue *value) {
  Arena *arena = printer->cx->arena;
  const Str *known = int_map_get(&printer->values, (uintptr_t)value);
  if (known) {
    buffer_add(&printer->out, *known);
    return;
  }
  size_t start = printer->out.count;
  add_new_value(printer, value);
  Str text = str_from(buffer_str(&printer->out), start);
  // Each level of a deep value would hold a copy of all below it.
  if (text.length > KEPT_SIZE)
    return;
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
  td_print_json_string(&printer->out, buffer_str(&printer->scratch));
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

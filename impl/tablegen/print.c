// Types, values and records as --print-records shows them.
#include "impl/tablegen/build.h"

enum { FLUSH_SIZE = 1 << 16, BRIEF_BYTES = 200, BRIEF_WEIGHT = 1 << 14 };

static void add(Buffer *out, const char *text) {
  buffer_add_text(out, text);
}

void td_print_type(Buffer *out, const TdType *type) {
  static const char *const NAMES[] = {"bit", "bits<", "int", "string", "list<", "dag"};
  if (type->kind != TD_TYPE_RECORD) {
    add(out, NAMES[type->kind]);
    if (type->kind == TD_TYPE_BITS)
      buffer_add_uint(out, type->count);
    else if (type->kind == TD_TYPE_LIST)
      td_print_type(out, type->element);
    else
      return;
    add(out, ">");
    return;
  }
  add(out, type->count == 1 ? "" : "{");
  for (uint32_t i = 0; i < type->count; i++) {
    add(out, i ? ", " : "");
    buffer_add(out, type->classes[i]->name);
  }
  add(out, type->count == 1 ? "" : "}");
}

static void print_between(Buffer *out, const char *before, const TdValue *value,
                          const char *after) {
  add(out, before);
  td_print_value(out, value);
  add(out, after);
}

static void print_bits(Buffer *out, const TdValue *bits) {
  add(out, "{ ");
  for (uint32_t i = bits->count; i-- > 0;) {
    td_print_value(out, bits->items[i]);
    if (i)
      add(out, ", ");
  }
  add(out, " }");
}

static void print_list(Buffer *out, const TdValue *list) {
  add(out, "[");
  for (uint32_t i = 0; i < list->count; i++)
    print_between(out, i ? ", " : "", list->items[i], "");
  add(out, "]");
}

static void print_dag(Buffer *out, const TdValue *dag) {
  for (uint32_t i = 0; i < dag->count; i += 2) {
    print_between(out, i == 0 ? "(" : i == 2 ? " " : ", ", dag->items[i], "");
    if (dag->items[i + 1]->kind == TD_STRING) {
      add(out, ":$");
      buffer_add(out, td_text(dag->items[i + 1]));
    }
  }
  add(out, ")");
}

static void print_instance(Buffer *out, const TdValue *instance) {
  const TdValue *names = instance->items[0];
  uint32_t count = instance->count - 1, positional = count - names->count;
  buffer_add(out, instance->record->name);
  add(out, "<");
  for (uint32_t i = 0; i < count; i++) {
    add(out, i ? ", " : "");
    if (i < positional)
      buffer_add_uint(out, i);
    else
      buffer_format(out, "\"%s:%s\"", instance->record->name.data,
                    td_text(names->items[i - positional]).data);
    print_between(out, ": ", instance->items[i + 1], "");
  }
  add(out, ">");
}

static bool is_iterator(TdOperator op, uint32_t index) {
  return op == TD_OP_FOLDL ? index == 2 || index == 3
                           : index == 0 && (op == TD_OP_FOREACH || op == TD_OP_FILTER);
}

static void print_operation(Buffer *out, const TdValue *value) {
  TdOperator op = value->op;
  if (!TD_OPERATORS[op].name) {
    print_between(out, "", value->items[0], op == TD_OP_SPAN ? "..." : "[");
    print_between(out, "", value->items[1], op == TD_OP_SPAN ? "" : "]");
    return;
  }
  add(out, "!");
  add(out, TD_OPERATORS[op].name);
  const TdType *type =
      op == TD_OP_CAST || op == TD_OP_GETDAGARG ? value->type : value->type_operand;
  if (type) {
    add(out, "<");
    td_print_type(out, type);
    add(out, ">");
  }
  for (uint32_t i = 0; i < value->count; i++) {
    add(out, !i ? "(" : op == TD_OP_COND && i % 2 ? ": " : ", ");
    if (is_iterator(op, i))
      buffer_add(out, td_text(value->items[i]));
    else
      td_print_value(out, value->items[i]);
  }
  add(out, ")");
}

void td_print_value(Buffer *out, const TdValue *value) {
  switch (value->kind) {
  case TD_UNSET:
    add(out, "?");
    break;
  case TD_BIT:
    buffer_add_char(out, value->integer ? '1' : '0');
    break;
  case TD_INT:
    buffer_add_int(out, value->integer);
    break;
  case TD_STRING:
    add(out, value->is_code ? "[{" : "\"");
    buffer_add(out, td_text(value));
    add(out, value->is_code ? "}]" : "\"");
    break;
  case TD_DEF:
    buffer_add(out, value->record->name);
    break;
  case TD_BITS:
    print_bits(out, value);
    break;
  case TD_LIST:
    print_list(out, value);
    break;
  case TD_DAG:
    print_dag(out, value);
    break;
  case TD_VARIABLE:
    buffer_add(out, td_text(value->items[0]));
    break;
  case TD_BIT_OF:
    print_between(out, "", value->items[0], "{");
    buffer_add_int(out, value->integer);
    add(out, "}");
    break;
  case TD_FIELD_OF:
    print_between(out, "", value->items[0], ".");
    buffer_add(out, td_text(value->items[1]));
    break;
  case TD_INSTANCE:
    print_instance(out, value);
    break;
  default:
    print_operation(out, value);
  }
}

const char *td_value_text(Arena *arena, const TdValue *value) {
  Buffer out = {.arena = arena};
  td_print_value(&out, value);
  return buffer_text(&out);
}

const char *td_value_brief(Arena *arena, const TdValue *value) {
  if (value->weight > BRIEF_WEIGHT)
    return "(a value too large to show)";
  const char *text = td_value_text(arena, value);
  return strlen(text) <= BRIEF_BYTES ? text : str_format(arena, "%.*s...", BRIEF_BYTES, text);
}

const char *td_type_text(Arena *arena, const TdType *type) {
  Buffer out = {.arena = arena};
  td_print_type(&out, type);
  return buffer_text(&out);
}

static void print_declaration(Buffer *out, const TdType *type, const TdValue *name,
                              const TdValue *value) {
  if (value->kind == TD_STRING && value->is_code)
    add(out, "code");
  else
    td_print_type(out, type);
  add(out, " ");
  buffer_add(out, td_text(name));
  add(out, " = ");
  td_print_value(out, value);
}

static void print_parameters(Buffer *out, const TdTemplate *template) {
  VEC_FOR (parameter, &template->parameters) {
    add(out, parameter == template->parameters.items ? "<" : ", ");
    print_declaration(out, parameter->variable->type, parameter->variable->items[0],
                      parameter->fallback);
  }
  add(out, template->parameters.count ? ">" : "");
}

static void print_fields(Buffer *out, const TdRecord *record, bool open_ones) {
  const TdField *fields = record->layout->fields;
  for (uint32_t i = 0; i < record->layout->field_count; i++) {
    if (fields[i].may_be_open != open_ones)
      continue;
    buffer_add(out, open_ones ? STR("  field ") : STR("  "));
    print_declaration(out, fields[i].type, fields[i].name, record->values[i]);
    add(out, ";\n");
  }
}

uint64_t td_record_weight(const TdRecord *record) {
  uint64_t weight = record->name.length + record->layout->superclass_count;
  for (uint32_t i = 0; i < record->layout->field_count; i++)
    weight += record->values[i]->weight;
  for (size_t i = 0; record->is_class && i < record->signature->parameters.count; i++)
    weight += record->signature->parameters.items[i].fallback->weight;
  return weight;
}

void td_print_record(Buffer *out, const TdRecord *record) {
  const TdLayout *layout = record->layout;
  buffer_add(out, record->name);
  if (record->is_class)
    print_parameters(out, record->signature);
  add(out, layout->superclass_count ? " {\t//" : " {");
  for (uint32_t i = 0; i < layout->superclass_count; i++) {
    add(out, " ");
    buffer_add(out, layout->superclasses[i]->name);
  }
  add(out, "\n");
  print_fields(out, record, true);
  print_fields(out, record, false);
  add(out, "}\n");
}

static void print_section(Buffer *out, const TdRecordVec *records, TdSink sink) {
  VEC_FOR (record, records) {
    add(out, (*record)->is_class ? "class " : "def ");
    td_print_record(out, *record);
    if (out->count >= FLUSH_SIZE) {
      sink.write(sink.context, buffer_str(out));
      out->count = 0;
    }
  }
}

void td_print_records(const TdRecords *records, TdSink sink) {
  Buffer out = {.arena = records->context->arena};
  add(&out, "------------- Classes -----------------\n");
  print_section(&out, &records->classes, sink);
  add(&out, "------------- Defs -----------------\n");
  print_section(&out, &records->defs, sink);
  sink.write(sink.context, buffer_str(&out));
}

static void write_to_buffer(void *buffer, Str text) {
  buffer_add(buffer, text);
}

TdSink td_buffer_sink(Buffer *buffer) {
  return (TdSink){write_to_buffer, buffer};
}

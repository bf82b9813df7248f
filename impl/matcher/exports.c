// Fields of the description's own, which its AsmParser def asks to have beside the tables. Each
// list of fields becomes a struct, and an array that is numbered as the table is.
#include "impl/matcher/c_writer.h"

typedef enum { OF_CLASS, OF_INSTRUCTION, OF_REGISTER, OF_ENTRY, SUBJECT_COUNT } Subject;

static const char *const SUBJECTS[] = {"Class", "Instruction", "Register", "Entry"};

// A field is looked for in the first record, and then in the second. Either may be NULL.
typedef struct Row {
  const TdRecord *records[2];
} Row;

typedef struct Column {
  Str field;
  const TdType *type;
} Column;

typedef struct Export {
  const Target *target;
  const char *type_name, *array_name;
  VEC(Row) rows;
  VEC(Column) columns;
} Export;

static void add_rows(Export *export, const Matcher *matcher, Subject subject) {
  const Target *target = matcher->target;
  Arena *arena = target->arena;
  if (subject == OF_CLASS) {
    VEC_FOR (class, &matcher->classes) {
      bool has_record = *class && (*class)->kind != MATCH_CLASS_TOKEN;
      VEC_PUSH(arena, &export->rows, (Row){{has_record ? (*class)->record : NULL}});
    }
  } else if (subject == OF_INSTRUCTION) {
    VEC_FOR (instruction, &target->instructions)
      VEC_PUSH(arena, &export->rows, (Row){{(*instruction)->record}});
  } else if (subject == OF_REGISTER) {
    VEC_FOR (reg, &target->registers)
      VEC_PUSH(arena, &export->rows, (Row){{*reg ? (*reg)->record : NULL}});
  } else {
    MatcherEntry **entries = table_order(matcher, &matcher->variants.items[0]);
    for (size_t i = 0; i < matcher->variants.items[0].entries.count; i++)
      VEC_PUSH(arena, &export->rows, (Row){{entries[i]->record, entries[i]->instruction->record}});
  }
}

static const TdRecord *holder(const Row *row, Str field) {
  for (size_t i = 0; i < COUNT_OF(row->records); i++)
    if (row->records[i] && td_find_field(row->records[i], field))
      return row->records[i];
  return NULL;
}

static Column read_column(const Export *export, Str field) {
  Column column = {field, NULL};
  td_charge(export->target->records, export->rows.count);
  VEC_FOR (row, &export->rows) {
    const TdRecord *record = holder(row, field);
    const TdType *type = record ? td_find_field(record, field)->type : column.type;
    if (column.type && type != column.type)
      target_fail(export->target, record, "the exported field %s has another type elsewhere",
                  field.data);
    column.type = type;
  }
  if (!column.type)
    target_fail(export->target, export->target->parser, "nothing has the exported field %s",
                field.data);
  return column;
}

// False if nothing is asked for.
static bool read_export(Export *export, const Matcher *matcher, Subject subject) {
  const Target *target = matcher->target;
  const char *name = SUBJECTS[subject];
  const TdValue *fields =
      td_get_kind(target->parser, str_format(target->arena, "Exported%sFields", name), TD_LIST);
  if (!fields || !fields->count)
    return false;
  *export =
      (Export){.target = target,
               .type_name = str_format(target->arena, "%s%sData",
                                       c_identifier(target->arena, target->record->name), name),
               .array_name = str_format(target->arena, "%s_%s_data", c_variable_prefix(target),
                                        c_snake_case(target->arena, str_of(name)))};
  add_rows(export, matcher, subject);
  for (uint32_t i = 0; i < fields->count; i++)
    if (fields->items[i]->kind == TD_STRING)
      VEC_PUSH(target->arena, &export->columns, read_column(export, td_text(fields->items[i])));
  return true;
}

static const char *c_type(const Target *target, const TdType *type) {
  if (type->kind == TD_TYPE_BIT)
    return "bool";
  if (type->kind == TD_TYPE_INT)
    return "int64_t";
  if (type->kind == TD_TYPE_STRING)
    return "const char *";
  if (type->kind == TD_TYPE_BITS && type->count <= 64) {
    unsigned width = 8;
    while (width < type->count)
      width *= 2;
    return str_format(target->arena, "uint%u_t", width);
  }
  if (type->kind != TD_TYPE_RECORD || type->count != 1)
    target_fail(target, target->parser, "a field of type %s cannot be exported",
                td_type_text(target->arena, type));
  return str_format(target->arena, "%s%s", c_identifier(target->arena, target->record->name),
                    c_identifier(target->arena, type->classes[0]->name));
}

static const TdType *item_type(const TdType *type) {
  return type->kind == TD_TYPE_LIST ? type->element : type;
}

static int compare_ids(const void *left, const void *right) {
  return (*(const TdRecord *const *)left)->id < (*(const TdRecord *const *)right)->id ? -1 : 1;
}

static void declare_enum(const Target *target, const TdType *type, Names *declared, Buffer *out) {
  const char *name = c_type(target, type);
  if (type->kind != TD_TYPE_RECORD || !names_add(target->arena, declared, name))
    return;
  TdRecordVec defs = target_defs(target, type->classes[0]->name.data);
  VEC_SORT(&defs, compare_ids);
  buffer_format(out, "typedef enum {\n  %s_none,\n", name);
  VEC_FOR (def, &defs)
    buffer_format(out, "  %s_%s,\n", name, c_identifier(target->arena, (*def)->name));
  buffer_format(out, "  %s_COUNT\n} %s;\n\n", name, name);
}

void exports_declare(const Matcher *matcher, Buffer *out) {
  const Target *target = matcher->target;
  Names enums = {0};
  Export export;
  for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
    if (!read_export(&export, matcher, subject))
      continue;
    VEC_FOR (column, &export.columns)
      declare_enum(target, item_type(column->type), &enums, out);
    buffer_format(out, "typedef struct %s {\n", export.type_name);
    VEC_FOR (column, &export.columns) {
      const char *type = c_type(target, item_type(column->type));
      const char *member = c_snake_case(target->arena, column->field);
      if (column->type->kind == TD_TYPE_LIST)
        buffer_format(out, "  %s const *%s;\n  uint32_t %s_count;\n", type, member, member);
      else
        buffer_format(out, "  %s %s;\n", type, member);
    }
    buffer_format(out, "} %s;\n\nextern const %s %s[];\n\n", export.type_name, export.type_name,
                  export.array_name);
  }
}

// `value` may be NULL.
static void write_value(const Target *target, const TdType *type, const TdValue *value,
                        Buffer *out) {
  int64_t integer = 0;
  td_charge(target->records, 1);
  if (type->kind == TD_TYPE_LIST && value && value->kind == TD_LIST && value->count) {
    buffer_format(out, "(%s const[]){", c_type(target, type->element));
    for (uint32_t i = 0; i < value->count; i++)
      write_value(target, type->element, value->items[i], out);
    buffer_format(out, "},%u", value->count);
  } else if (type->kind == TD_TYPE_LIST) {
    buffer_add_text(out, "0,0");
  } else if (type->kind == TD_TYPE_STRING) {
    c_string(out, value && value->kind == TD_STRING ? td_text(value) : STR(""));
  } else if (td_as_def(value)) {
    buffer_format(out, "%s_%s", c_type(target, type),
                  c_identifier(target->arena, value->record->name));
  } else if (td_as_integer(value, &integer) && type->kind == TD_TYPE_BITS) {
    c_uint(out, integer);
  } else {
    c_int(out, integer);
  }
  buffer_add_char(out, ',');
}

void exports_define(const Matcher *matcher, Buffer *out) {
  Export export;
  for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
    if (!read_export(&export, matcher, subject))
      continue;
    buffer_format(out, "const %s %s[] = {\n", export.type_name, export.array_name);
    VEC_FOR (row, &export.rows) {
      buffer_add_char(out, '{');
      VEC_FOR (column, &export.columns) {
        const TdRecord *record = holder(row, column->field);
        write_value(export.target, column->type, record ? td_get(record, column->field.data) : NULL,
                    out);
      }
      buffer_add_text(out, "},\n");
    }
    buffer_add_text(out, "};\n\n");
  }
}

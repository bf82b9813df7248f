// Reads enums, availability and operations from the records.
#include <ctype.h>

#include "impl/spirv/generate.h"
#include "impl/support/map.h"

enum { WRAPPER_LIMIT = 100 };

typedef struct Reader {
  Arena *arena;
  Diagnostics *diagnostics;
  const TdRecords *records;
  SpirvDescription *description;
  SpirvTables *tables;
  VEC(SpirvAvailabilityClass) classes;
  VEC(SpirvEnum) enums;
  VEC(SpirvCase) cases;
  VEC(SpirvOperation) operations;
  VEC(SpirvArgument) arguments;
  VEC(SpirvRequirement) requirements;
  VEC(uint32_t) case_lists;
  IntMap known_lists; // from a list of Availability to its SpirvRun
} Reader;

PRINTF_LIKE(3, 4)
static _Noreturn void fail(const Reader *r, const TdRecord *record, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = str_vformat(r->arena, format, arguments);
  va_end(arguments);
  td_diagnose(r->diagnostics, SEVERITY_ERROR, record, "%s", message);
  arena_abandon(r->arena);
}

static const char *text_field(const Reader *r, const TdRecord *record, const char *field) {
  const TdValue *value = td_get_kind(record, field, TD_STRING);
  if (!value)
    fail(r, record, "'%s' needs a string in its field %s", record->name.data, field);
  td_charge(r->records, value->count / 8);
  return td_text(value).data;
}

// NULL if the record has no such field.
static const TdValue *def_list(const Reader *r, const TdRecord *record, const char *field,
                               const char *class_name) {
  const TdValue *list = td_get(record, field);
  bool fits = !list || list->kind == TD_LIST;
  td_charge(r->records, list ? list->count : 0);
  for (uint32_t i = 0; list && fits && i < list->count; i++)
    fits = td_as_def(list->items[i]) && td_is_a(list->items[i]->record, class_name);
  if (!fits)
    fail(r, record, "%s in '%s' must be a list of %s defs", field, record->name.data, class_name);
  return list;
}

static int compare_ids(const void *left, const void *right) {
  return (*(const TdRecord *const *)left)->id < (*(const TdRecord *const *)right)->id ? -1 : 1;
}

static int compare_cases(const void *left, const void *right) {
  const TdRecord *a = *(const TdRecord *const *)left, *b = *(const TdRecord *const *)right;
  uint32_t first = td_get_int(a, "value", 0), second = td_get_int(b, "value", 0);
  return first != second ? (first < second ? -1 : 1) : compare_ids(left, right);
}

static void read_enum(Reader *r, const TdRecord *record) {
  const char *name = text_field(r, record, "className");
  td_charge(r->records, r->enums.count);
  VEC_FOR (earlier, &r->enums)
    if (strcmp(earlier->name, name) == 0)
      fail(r, record, "two enums are called %s", name);
  const TdValue *list = def_list(r, record, "enumerants", "EnumCase");
  TdRecordVec defs = {0};
  for (uint32_t i = 0; list && i < list->count; i++)
    VEC_PUSH(r->arena, &defs, list->items[i]->record);
  VEC_SORT(&defs, compare_cases);
  VEC_PUSH(r->arena, &r->enums,
           (SpirvEnum){name, td_is_a(record, "BitEnumBase"), {r->cases.count, defs.count}});
  Map names = {0};
  VEC_FOR (def, &defs) {
    const char *symbol = text_field(r, *def, "symbol");
    int64_t value = td_get_int(*def, "value", -1);
    if (value < 0 || value > UINT32_MAX)
      fail(r, *def, "the value of %s does not fit in a word", symbol);
    if (map_find(&names, str_of(symbol)))
      fail(r, *def, "the enum %s has two cases called %s", name, symbol);
    map_entry(r->arena, &names, str_of(symbol));
    VEC_PUSH(r->arena, &r->cases, (SpirvCase){.name = symbol, .value = value});
    VEC_PUSH(r->arena, &r->description->cases, *def);
  }
}

static bool is_word_character(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

// Takes the next identifier from C++ text; empty at the end.
static Str next_word(Str *text) {
  size_t start = 0;
  while (start < text->length && !is_word_character(text->data[start]))
    start++;
  size_t end = start;
  while (end < text->length && is_word_character(text->data[end]))
    end++;
  Str word = str_slice(*text, start, end);
  *text = str_from(*text, end);
  return word;
}

static int32_t enum_index(const Reader *r, Str name) {
  const SpirvEnum *found = spirv_enum(r->tables, name);
  return found ? (int32_t)(found - r->tables->enums) : -1;
}

// The merge rule is C++ text. A list with nothing in it has none.
static SpirvMerge merge_rule(Str action, Str type) {
  if (str_contains(action, STR("std::max(")))
    return SPIRV_MERGE_HIGHEST;
  if (str_contains(action, STR("std::min(")))
    return SPIRV_MERGE_LOWEST;
  bool appends = !action.length || str_contains(action, STR("_back($instance)"));
  return appends && str_contains(type, STR("ArrayRef<")) ? SPIRV_MERGE_ALL : SPIRV_MERGE_CUSTOM;
}

static uint32_t read_class(Reader *r, const TdRecord *availability) {
  if (availability->layout->parent_count != 1)
    fail(r, availability, "an availability must have exactly one direct superclass, not %u",
         availability->layout->parent_count);
  Str type = str_of(text_field(r, availability, "instanceType")), last = STR("");
  SpirvAvailabilityClass class = {
      .interface = text_field(r, availability, "interfaceName"),
      .query = text_field(r, availability, "queryFnName"),
      .merge = merge_rule(str_of(text_field(r, availability, "mergeAction")), type)};
  for (Str word; (word = next_word(&type)).length;)
    last = word;
  class.enumeration = enum_index(r, last);
  VEC_FOR (known, &r->classes) {
    if (strcmp(known->interface, class.interface) != 0)
      continue;
    if (strcmp(known->query, class.query) != 0 || known->merge != class.merge ||
        known->enumeration != class.enumeration)
      fail(r, availability, "another availability gives %s a different query, type or merge rule",
           class.interface);
    return known - r->classes.items;
  }
  VEC_PUSH(r->arena, &r->classes, class);
  return r->classes.count - 1;
}

// Template arguments leave no field behind, so the cases are those that the C++ names.
static void add_named_cases(Reader *r, const TdRecord *owner, const SpirvEnum *enumeration,
                            Str code) {
  for (Str word; (word = next_word(&code)).length;) {
    if (!str_is(word, enumeration->name) || !str_starts_with(code, STR("::")))
      continue;
    Str name = next_word(&code);
    td_charge(r->records, enumeration->cases.count);
    const SpirvCase *found = spirv_case_named(r->tables, enumeration, name);
    if (!found)
      fail(r, owner, "the availability of '%s' names %.*s, which is not a case of %s",
           owner->name.data, STR_ARG(name), enumeration->name);
    VEC_PUSH(r->arena, &r->case_lists, found - r->tables->cases);
  }
}

static SpirvRun read_requirements(Reader *r, const TdRecord *owner) {
  const TdValue *list = def_list(r, owner, "availability", "Availability");
  const SpirvRun *known = int_map_get(&r->known_lists, (uintptr_t)list);
  if (known)
    return *known;
  SpirvRun run = {r->requirements.count, 0};
  for (uint32_t i = 0; list && i < list->count; i++) {
    const TdRecord *availability = list->items[i]->record;
    SpirvRequirement requirement = {read_class(r, availability), {r->case_lists.count, 0}};
    int32_t values = r->classes.items[requirement.class_index].enumeration;
    if (values >= 0) {
      const SpirvEnum *enumeration = &r->enums.items[values];
      add_named_cases(r, owner, enumeration, td_get_string(availability, "instancePreparation"));
      add_named_cases(r, owner, enumeration, str_of(text_field(r, availability, "instance")));
    }
    requirement.cases.count = r->case_lists.count - requirement.cases.first;
    if (requirement.cases.count) {
      VEC_PUSH(r->arena, &r->requirements, requirement);
      run.count++;
    }
  }
  int_map_entry(r->arena, &r->known_lists, (uintptr_t)list)->value =
      arena_copy(r->arena, &run, sizeof run);
  return run;
}

static void read_direct_implications(Reader *r, const SpirvEnum *enumeration, uint32_t index) {
  const TdRecord *record = r->description->cases.items[index];
  const TdValue *list = def_list(r, record, "implies", "EnumCase");
  if (!list)
    return;
  r->cases.items[index].implies = (SpirvRun){r->case_lists.count, list->count};
  td_charge(r->records, (uint64_t)list->count * enumeration->cases.count);
  for (uint32_t i = 0; i < list->count; i++) {
    Str name = td_get_string(list->items[i]->record, "symbol");
    const SpirvCase *implied = spirv_case_named(r->tables, enumeration, name);
    if (!implied)
      fail(r, record, "%s implies %s, which is not a case of %s", r->cases.items[index].name,
           name.data, enumeration->name);
    VEC_PUSH(r->arena, &r->case_lists, implied - r->tables->cases);
  }
}

// Breadth first, with the list itself as the queue. `reached_from` is one more than the last case
// that reached each.
static void close_implications(Reader *r, uint32_t index, uint32_t *reached_from) {
  size_t first = r->case_lists.count, next = first;
  for (uint32_t from = index;; from = r->case_lists.items[next++]) {
    SpirvRun direct = r->cases.items[from].implies;
    td_charge(r->records, direct.count);
    for (uint32_t i = 0; i < direct.count; i++) {
      uint32_t implied = r->case_lists.items[direct.first + i];
      if (implied == index)
        fail(r, r->description->cases.items[index], "%s implies itself",
             r->cases.items[index].name);
      if (reached_from[implied] != index + 1)
        VEC_PUSH(r->arena, &r->case_lists, implied);
      reached_from[implied] = index + 1;
    }
    if (next == r->case_lists.count)
      break;
  }
  r->cases.items[index].implies_all = (SpirvRun){first, next - first};
}

// The specification passes these as the <id> of a constant.
static bool is_passed_by_id(const char *name) {
  static const char *const NAMES[] = {"Scope", "MemorySemantics", "MatrixLayout",
                                      "CooperativeMatrixUseKHR", "CooperativeMatrixLayoutKHR"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (strcmp(name, NAMES[i]) == 0)
      return true;
  return false;
}

static void read_attribute(const Reader *r, const TdRecord *attribute, SpirvArgument *argument) {
  argument->quantity = td_get_bit(attribute, "isOptional") ? SPIRV_OPTIONAL : SPIRV_ONE;
  // OptionalAttr<ConfinedAttr<I32Attr>> is encoded as I32Attr is.
  for (int depth = 0;
       depth < WRAPPER_LIMIT && attribute->is_anonymous && td_get_def(attribute, "baseAttr");
       depth++)
    attribute = td_get_def(attribute, "baseAttr");
  const TdRecord *values = td_is_a(attribute, "EnumAttr") ? td_get_def(attribute, "enum") : NULL;
  argument->enumeration = values ? enum_index(r, td_get_string(values, "className")) : -1;
  bool is_array = str_is(attribute->name, "I32ArrayAttr");
  if (argument->enumeration >= 0)
    argument->kind =
        is_passed_by_id(r->enums.items[argument->enumeration].name) ? SPIRV_ENUM_ID : SPIRV_ENUM;
  else if (is_array || str_is(attribute->name, "I32Attr"))
    argument->kind = SPIRV_LITERAL;
  else if (td_is_a(attribute, "TypeAttrBase"))
    argument->kind = SPIRV_TYPE_ID;
  else
    argument->kind = str_is(attribute->name, "StrAttr") ? SPIRV_STRING : SPIRV_OPAQUE;
  if (is_array)
    argument->quantity = SPIRV_MANY;
}

static const TdValue *dag_field(const Reader *r, const TdRecord *record, const char *field) {
  const TdValue *dag = td_get_kind(record, field, TD_DAG);
  if (!dag)
    fail(r, record, "'%s' needs a dag in its field %s", record->name.data, field);
  return dag;
}

static SpirvRun read_arguments(Reader *r, const TdRecord *record, bool custom) {
  size_t first = r->arguments.count, results = td_dag_count(dag_field(r, record, "results"));
  if (results > 1 && !custom)
    fail(r, record, "an instruction has at most one result, and '%s' has %zu", record->name.data,
         results);
  if (results) {
    VEC_PUSH(r->arena, &r->arguments, (SpirvArgument){"type", SPIRV_RESULT_TYPE, SPIRV_ONE, -1});
    VEC_PUSH(r->arena, &r->arguments, (SpirvArgument){"result", SPIRV_RESULT, SPIRV_ONE, -1});
  }
  const TdValue *dag = dag_field(r, record, "arguments");
  td_charge(r->records, td_dag_count(dag));
  for (size_t i = 0; i < td_dag_count(dag); i++) {
    const TdRecord *def = td_as_def(td_dag_argument(dag, i));
    if (def && td_is_a(def, "OpVariable"))
      def = td_get_def(def, "constraint");
    SpirvArgument argument = {td_dag_name(dag, i).data, SPIRV_ID, SPIRV_ONE, -1};
    if (def && td_is_a(def, "Attr"))
      read_attribute(r, def, &argument);
    else if (!def || !td_is_a(def, "TypeConstraint"))
      fail(r, record, "argument %zu of '%s' is neither a type nor an attribute", i,
           record->name.data);
    else if (td_is_a(def, "Variadic") || td_is_a(def, "Optional"))
      argument.quantity = td_is_a(def, "Variadic") ? SPIRV_MANY : SPIRV_OPTIONAL;
    if (!custom && (argument.kind == SPIRV_OPAQUE || argument.kind == SPIRV_STRING))
      fail(r, record, "the attribute $%s has no encoding; clear autogenSerialization",
           argument.name);
    VEC_PUSH(r->arena, &r->arguments, argument);
  }
  return (SpirvRun){first, r->arguments.count - first};
}

static int32_t read_opcode(const Reader *r, const TdRecord *record) {
  int64_t opcode = td_get_int(record, "extendedInstOpcode", -1);
  if (td_is_a(record, "SPIRV_ExtInstOp")) {
    if (opcode < 0 || opcode > INT32_MAX || !*text_field(r, record, "extendedInstSetName"))
      fail(r, record, "an extended instruction needs the name of its set, and a number from 0 up");
    return (int32_t)opcode;
  }
  if (!td_get_bit(record, "hasOpcode"))
    return -1;
  const char *name = text_field(r, record, "spirvOpName");
  const SpirvCase *found =
      spirv_case_named(r->tables, spirv_enum(r->tables, STR("Opcode")), str_of(name));
  if (!found || found->value > UINT16_MAX)
    fail(r, record, "the Opcode enum has no case %s that fits in 16 bits", name);
  return (int32_t)found->value;
}

typedef struct Sortable {
  SpirvOperation row;
  const TdRecord *record;
} Sortable;

static int compare_operations(const void *left, const void *right) {
  const Sortable *a = left, *b = right;
  int order = strcmp(a->row.set, b->row.set);
  if (!order)
    order = (a->row.opcode > b->row.opcode) - (a->row.opcode < b->row.opcode);
  return order ? order : a->record->id < b->record->id ? -1 : 1;
}

static void read_operations(Reader *r) {
  VEC(Sortable) all = {0};
  TdRecordVec defs = td_derived_defs(r->records, "SPIRV_Op");
  VEC_FOR (def, &defs) {
    const char *underscore = strchr((*def)->name.data, '_');
    SpirvOperation row = {.name = str_format(r->arena, "spirv.%s", text_field(r, *def, "opName")),
                          .class_name = underscore ? underscore + 1 : (*def)->name.data,
                          .set = td_get_string(*def, "extendedInstSetName").data,
                          .opcode = read_opcode(r, *def),
                          .custom_layout = !td_get_bit(*def, "autogenSerialization"),
                          .custom_availability = !td_get_bit(*def, "autogenAvailability")};
    row.arguments = read_arguments(r, *def, row.custom_layout);
    row.requirements = read_requirements(r, *def);
    VEC_PUSH(r->arena, &all, (Sortable){row, *def});
  }
  VEC_SORT(&all, compare_operations);
  VEC_FOR (item, &all) {
    if (item != all.items && item->row.opcode >= 0 && item[-1].row.opcode == item->row.opcode &&
        strcmp(item[-1].row.set, item->row.set) == 0)
      fail(r, item->record, "%s has the same opcode as %s", item->row.name, item[-1].row.name);
    VEC_PUSH(r->arena, &r->operations, item->row);
    VEC_PUSH(r->arena, &r->description->operations, item->record);
  }
}

static void publish(const Reader *r) {
  *r->tables = (SpirvTables){r->classes.items,      r->enums.items,     r->operations.items,
                             r->cases.items,        r->arguments.items, r->requirements.items,
                             r->case_lists.items,   r->classes.count,   r->enums.count,
                             r->operations.count,   r->cases.count,     r->arguments.count,
                             r->requirements.count, r->case_lists.count};
}

const SpirvDescription *spirv_describe(const TdRecords *records, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->sources->arena;
  SpirvDescription *description = ARENA_NEW(arena, SpirvDescription);
  Reader r = {.arena = arena,
              .diagnostics = diagnostics,
              .records = records,
              .description = description,
              .tables = &description->tables};
  if (!td_find_class(records, STR("SPIRV_Op"))) {
    diagnose(diagnostics, SEVERITY_ERROR, diagnostics->sources->sources.items[0]->start,
             "there is no class SPIRV_Op; include \"mlir/Dialect/SPIRV/IR/SPIRVBase.td\"");
    arena_abandon(arena);
  }
  TdRecordVec defs = td_derived_defs(records, "EnumInfo");
  VEC_FOR (def, &defs)
    read_enum(&r, *def);
  publish(&r); // the enums and cases are complete, and can now be looked up
  defs = td_derived_defs(records, "Availability");
  VEC_SORT(&defs, compare_ids); // so that of two that conflict, the later is reported
  VEC_FOR (def, &defs)
    read_class(&r, *def);
  VEC_FOR (enumeration, &r.enums) {
    for (uint32_t i = 0; i < enumeration->cases.count; i++) {
      uint32_t index = enumeration->cases.first + i;
      r.cases.items[index].requirements = read_requirements(&r, description->cases.items[index]);
      read_direct_implications(&r, enumeration, index);
    }
  }
  uint32_t *reached_from = ARENA_ARRAY(arena, uint32_t, r.cases.count);
  for (uint32_t i = 0; i < r.cases.count; i++)
    close_implications(&r, i, reached_from);
  read_operations(&r);
  publish(&r);
  return description;
}

// Enums, availability and implied capabilities. Each pair of functions words its facts alike.
#include "harness/spirv/mlir.h"

#include "harness/matcher/text.h"

Str name_before(Str text, const char *end) {
  text = text_before(text, end);
  for (Str rest; (rest = text_after(text, "::")).length;)
    text = rest;
  return text_word(text);
}

static void describe_interfaces(Facts *facts, const SpirvDescription *ours) {
  const SpirvTables *tables = &ours->tables;
  SPIRV_FOR (class, tables->classes, ALL_ROWS(tables->class_count)) {
    Fact *about = facts_about(facts, NULL, "%s", class->interface);
    facts_state(facts, about, "%s gives %s%s", class->query,
                class->merge == SPIRV_MERGE_ALL ? "lists of " : "",
                class->enumeration < 0 ? "?" : tables->enums[class->enumeration].name);
  }
}

static void read_interfaces(Facts *facts, Str output) {
  Fact *about = NULL;
  for (Str line; next_line(&output, &line);) {
    if (str_contains(line, STR(" : public OpInterface<"))) {
      about = facts_about(facts, NULL, "%.*s", STR_ARG(text_word(text_after(line, "class "))));
    } else if (about && str_ends_with(line, STR("();"))) {
      const char *blank = memrchr(line.data, ' ', line.length);
      facts_state(facts, about, "%.*s gives %s%.*s",
                  STR_ARG(text_word(str_from(line, blank ? blank + 1 - line.data : 0))),
                  str_contains(line, STR("ArrayRef<")) ? "lists of " : "",
                  STR_ARG(name_before(line, ">")));
      about = NULL;
    }
  }
}

static void describe_enums(Facts *facts, const SpirvDescription *ours) {
  const SpirvTables *tables = &ours->tables;
  SPIRV_FOR (enumeration, tables->enums, ALL_ROWS(tables->enum_count)) {
    if (enumeration->is_bits)
      facts_state(facts, facts_about(facts, NULL, "%s", enumeration->name), "is a mask");
    SPIRV_FOR (row, tables->cases, enumeration->cases)
      facts_state(facts,
                  facts_about(facts, ours->cases.items[row - tables->cases], "%s::%s",
                              enumeration->name, row->name),
                  "%u", row->value);
  }
}

static void read_enums(Facts *facts, Str output) {
  Str enumeration = STR("");
  for (Str line; next_line(&output, &line);) {
    if (str_consume(&line, STR("enum class ")))
      enumeration = text_word(line);
    else if (str_starts_with(line, STR("}")))
      enumeration = STR("");
    else if (enumeration.length)
      facts_state(
          facts,
          facts_about(facts, NULL, "%.*s::%.*s", STR_ARG(enumeration), STR_ARG(text_word(line))),
          "%.*s", STR_ARG(text_word(text_after(line, "= "))));
    else if (str_contains(line, STR(" operator|(")))
      facts_state(
          facts,
          facts_about(facts, NULL, "%.*s", STR_ARG(text_word(text_after(line, "operator|(")))),
          "is a mask");
  }
}

static const char *case_names(Facts *facts, const SpirvTables *tables, SpirvRun cases,
                              const char *joint) {
  Names names = {0};
  SPIRV_FOR (index, tables->case_lists, cases)
    VEC_PUSH(facts->arena, &names, tables->cases[*index].name);
  return names_join(facts->arena, &names, joint);
}

// The names in an array's initializer.
static const char *listed_names(Facts *facts, Str line, const char *joint) {
  Names names = {0};
  for (Str rest = text_before(text_after(line, "] = {"), "}"); rest.length;) {
    Str item = str_of(str_format(facts->arena, "%s,", str_copy(facts->arena, str_cut(&rest, ','))));
    VEC_PUSH(facts->arena, &names, str_copy(facts->arena, name_before(item, ",")));
  }
  return names_join(facts->arena, &names, joint);
}

static void describe_case_availability(Facts *facts, const SpirvDescription *ours) {
  const SpirvTables *tables = &ours->tables;
  SPIRV_FOR (enumeration, tables->enums, ALL_ROWS(tables->enum_count))
    SPIRV_FOR (row, tables->cases, enumeration->cases)
      SPIRV_FOR (need, tables->requirements, row->requirements)
        facts_state(facts,
                    facts_about(facts, ours->cases.items[row - tables->cases], "%s of %s::%s",
                                tables->classes[need->class_index].query, enumeration->name,
                                row->name),
                    "%s", case_names(facts, tables, need->cases, " or "));
}

static void read_case_availability(Facts *facts, Str output) {
  Str query = STR("");
  for (Str line; next_line(&output, &line);) {
    if (str_starts_with(line, STR("std::optional<")))
      query = text_word(text_after(line, "> "));
    if (!str_consume(&line, STR("case ")))
      continue;
    Fact *about =
        facts_about(facts, NULL, "%.*s of %.*s", STR_ARG(query), STR_ARG(text_before(line, ": ")));
    if (str_contains(line, STR("] = {")))
      facts_state(facts, about, "%s", listed_names(facts, line, " or "));
    else if (!str_contains(line, STR("(ref);")))
      facts_state(facts, about, "%.*s", STR_ARG(name_before(line, ");")));
  }
}

static const char *const MERGE_WORDS[] = {[SPIRV_MERGE_HIGHEST] = "at least",
                                          [SPIRV_MERGE_LOWEST] = "at most",
                                          [SPIRV_MERGE_ALL] = "also",
                                          [SPIRV_MERGE_CUSTOM] = "with"};

static bool some_case_has(const SpirvTables *tables, const SpirvEnum *enumeration, uint32_t class) {
  SPIRV_FOR (row, tables->cases, enumeration->cases)
    SPIRV_FOR (need, tables->requirements, row->requirements)
      if (need->class_index == class)
        return true;
  return false;
}

// "group_operation" is read by getGroupOperation().
static const char *accessor(Arena *arena, const char *name) {
  Buffer text = {.arena = arena};
  buffer_add_text(&text, "get");
  for (const char *c = name; *c; c++) {
    bool starts_word = (c == name || c[-1] == '_') && *c >= 'a' && *c <= 'z';
    if (*c != '_')
      buffer_add_char(&text, (char)(starts_word ? *c - 'a' + 'A' : *c));
  }
  return buffer_text(&text);
}

// MLIR merges in the availability of each enum attribute that is not optional.
static void describe_operation_availability(Facts *facts, const SpirvDescription *ours) {
  const SpirvTables *tables = &ours->tables;
  SPIRV_FOR (row, tables->operations, ALL_ROWS(tables->operation_count)) {
    for (uint32_t i = 0; !row->custom_availability && i < tables->class_count; i++) {
      const char *rule = MERGE_WORDS[tables->classes[i].merge];
      Fact *about = facts_about(facts, ours->operations.items[row - tables->operations], "%s of %s",
                                tables->classes[i].query, row->class_name);
      SPIRV_FOR (need, tables->requirements, row->requirements)
        if (need->class_index == i)
          facts_state(facts, about, "%s %s", rule, case_names(facts, tables, need->cases, " or "));
      SPIRV_FOR (argument, tables->arguments, row->arguments) {
        const SpirvEnum *values =
            argument->enumeration < 0 ? NULL : &tables->enums[argument->enumeration];
        if (values && argument->quantity == SPIRV_ONE && some_case_has(tables, values, i))
          facts_state(facts, about, "%s that of %s%s()", rule,
                      values->is_bits ? "each bit of " : "",
                      accessor(facts->arena, argument->name));
      }
    }
  }
}

static void read_operation_availability(Facts *facts, Str output) {
  Fact *about = NULL;
  const char *operand = NULL;
  for (Str line; next_line(&output, &line);) {
    SpirvMerge rule = str_contains(line, STR("std::max("))   ? SPIRV_MERGE_HIGHEST
                      : str_contains(line, STR("std::min(")) ? SPIRV_MERGE_LOWEST
                      : str_contains(line, STR("_back("))    ? SPIRV_MERGE_ALL
                                                             : SPIRV_MERGE_CUSTOM;
    if (str_ends_with(line, STR("() {"))) {
      Str name =
          str_from(line, (const char *)memrchr(line.data, ' ', line.length - 2) + 1 - line.data);
      about = facts_about(facts, NULL, "%.*s of %.*s", STR_ARG(name_before(name, "(")),
                          STR_ARG(text_word(name)));
    } else if (str_contains(line, STR("] = {"))) {
      operand = listed_names(facts, line, " or ");
    } else if (str_contains(line, STR("tblgen_attrVal = this->"))) {
      operand = str_format(facts->arena, "that of %s%.*s()",
                           str_contains(line, STR("(1 << i)")) ? "each bit of " : "",
                           STR_ARG(text_word(text_after(line, "this->"))));
    } else if (about && rule != SPIRV_MERGE_CUSTOM) {
      facts_state(facts, about, "%s %s", MERGE_WORDS[rule],
                  operand ? operand : str_copy(facts->arena, name_before(line, "));")));
      operand = NULL;
    }
  }
}

static void describe_implications(Facts *facts, const SpirvDescription *ours) {
  const SpirvTables *tables = &ours->tables;
  const SpirvEnum *capabilities = spirv_enum(tables, STR("Capability"));
  SPIRV_FOR (row, tables->cases, capabilities ? capabilities->cases : ALL_ROWS(0))
    if (row->implies.count)
      facts_state(facts,
                  facts_about(facts, ours->cases.items[row - tables->cases], "%s", row->name), "%s",
                  case_names(facts, tables, row->implies, " and "));
}

static void read_implications(Facts *facts, Str output) {
  for (Str line; next_line(&output, &line);)
    if (str_consume(&line, STR("case ")) && !str_contains(line, STR("] = {}")))
      facts_state(facts, facts_about(facts, NULL, "%.*s", STR_ARG(name_before(line, ": "))), "%s",
                  listed_names(facts, line, " and "));
}

const MlirAspect MLIR_ASPECTS[] = {
    {"availability classes", "-gen-avail-interface-decls", false, describe_interfaces,
     read_interfaces},
    {"enum values", "-gen-enum-decls", false, describe_enums, read_enums},
    {"availability of enum cases", "-gen-spirv-enum-avail-defs", false, describe_case_availability,
     read_case_availability},
    {"availability of operations", "-gen-spirv-avail-impls", false, describe_operation_availability,
     read_operation_availability},
    {"implied capabilities", "-gen-spirv-capability-implication", false, describe_implications,
     read_implications},
    {"opcodes", "-gen-spirv-serialization", true, mlir_describe_opcodes, mlir_read_opcodes},
    {"layouts", "-gen-spirv-serialization", true, mlir_describe_layouts, mlir_read_layouts},
    {"dispatch", "-gen-spirv-serialization", true, mlir_describe_dispatch, mlir_read_dispatch},
};

// Writes out what both the records and the grammar know, in the same words.
#include "harness/spirv/khronos.h"

#include <ctype.h>

#include "harness/spirv/mlir.h"

enum { RECORDS, GRAMMAR };

typedef struct Comparison {
  Arena *arena;
  const SpirvDescription *records;
  const SpirvTables *tables;
  const Grammar *grammar;
  Facts sides[2];
  Names newer_instructions, newer_cases, newer_names, other_enums, unsupported, custom;
  // The thing in hand.
  const char *name;
  const TdRecord *record;
} Comparison;

static void state(Comparison *c, int side, const char *topic, const char *line) {
  Facts *facts = &c->sides[side];
  VEC_PUSH(c->arena, &facts_about(facts, c->record, "%s of %s", topic, c->name)->lines, line);
}

static void state_all(Comparison *c, int side, const char *topic, Names lines) {
  names_sort(&lines);
  VEC_FOR (line, &lines)
    state(c, side, topic, *line);
}

// MLIR puts the enum's name before a case that begins with a digit: Dim1D.
const GrammarItem *khronos_case(const GrammarGroup *group, const SpirvEnum *enumeration,
                                const SpirvCase *row) {
  Str name = str_of(row->name), rest = name;
  bool is_prefixed =
      str_consume(&rest, str_of(enumeration->name)) && isdigit((unsigned char)*rest.data);
  return grammar_named(group, is_prefixed ? rest : name);
}

// Without the vendor's tag, which changes when an extension is promoted.
static Str stem(const char *name) {
  Str text = str_of(name);
  while (text.length && isupper((unsigned char)text.data[text.length - 1]))
    text.length--;
  return text;
}

// States the name and the number, and returns the grammar's entry; NULL if it is newer.
static const GrammarItem *identify(Comparison *c, const GrammarGroup *group,
                                   const GrammarItem *named, const char *name, uint32_t value) {
  const GrammarItem *item = named ? named : grammar_valued(group, value);
  if (named) {
    state(c, RECORDS, "number", str_format(c->arena, "%u", value));
    state(c, GRAMMAR, "number", str_format(c->arena, "%u", named->value));
  } else if (item && str_equal(stem(name), stem(item->names.items[0]))) {
    VEC_PUSH(c->arena, &c->newer_names, c->name);
    return NULL;
  } else if (item) {
    state(c, RECORDS, "name", str_format(c->arena, "%u is %s", value, name));
    state(c, GRAMMAR, "name", str_format(c->arena, "%u is %s", value, item->names.items[0]));
    return NULL;
  }
  return item;
}

static const GrammarGroup *capabilities(const Comparison *c) {
  return map_get(&c->grammar->enums, STR("Capability"));
}

// What the records require of one thing, as far as the grammar knows the names.
typedef struct Required {
  Names capabilities; // by the grammar's first name for each number
  Names extensions;
  const SpirvCase *lowest, *highest;
} Required;

static void add_alternatives(Comparison *c, Required *required, Str enumeration, SpirvRun cases) {
  bool is_capability = str_is(enumeration, "Capability");
  if (!is_capability && !str_is(enumeration, "Extension"))
    return;
  SPIRV_FOR (index, c->tables->case_lists, cases) {
    const SpirvCase *row = &c->tables->cases[*index];
    const GrammarItem *item = is_capability ? grammar_valued(capabilities(c), row->value) : NULL;
    if (item)
      names_add(c->arena, &required->capabilities, item->names.items[0]);
    else if (!is_capability && map_find(&c->grammar->extensions, str_of(row->name)))
      names_add(c->arena, &required->extensions, row->name);
    else
      names_add(c->arena, &c->newer_names, row->name);
  }
}

static Required required_by(Comparison *c, SpirvRun requirements) {
  const SpirvTables *tables = c->tables;
  Required required = {0};
  SPIRV_FOR (need, tables->requirements, requirements) {
    const SpirvAvailabilityClass *class = &tables->classes[need->class_index];
    const SpirvCase *first = &tables->cases[tables->case_lists[need->cases.first]];
    if (class->merge == SPIRV_MERGE_HIGHEST && (!required.lowest || first > required.lowest))
      required.lowest = first;
    if (class->merge == SPIRV_MERGE_LOWEST && (!required.highest || first < required.highest))
      required.highest = first;
    add_alternatives(c, &required, str_of(tables->enums[class->enumeration].name), need->cases);
  }
  return required;
}

// MLIR supports a part of SPIR-V, so it need not offer a choice that it has no name for.
static void state_choices(Comparison *c, const char *topic, Names ours, const Names *choices,
                          const char *enumeration) {
  const SpirvEnum *known = spirv_enum(c->tables, str_of(enumeration));
  Names theirs = {0};
  VEC_FOR (choice, choices) {
    const GrammarItem *item = grammar_named(capabilities(c), str_of(*choice));
    const char *name = item ? item->names.items[0] : *choice;
    bool is_supported = item ? spirv_case(c->tables, known, item->value)
                             : spirv_case_named(c->tables, known, str_of(name));
    names_add(c->arena, is_supported || !ours.count ? &theirs : &c->unsupported, name);
  }
  state_all(c, RECORDS, topic, ours);
  state_all(c, GRAMMAR, topic, theirs);
}

// The grammar often names an extension only on the capability that it brings.
static bool come_with_capabilities(const Comparison *c, const Names *extensions,
                                   const GrammarItem *item) {
  VEC_FOR (extension, extensions) {
    bool found = false;
    VEC_FOR (name, &item->capabilities) {
      const GrammarItem *capability = grammar_named(capabilities(c), str_of(*name));
      found |= capability && names_contain(&capability->extensions, *extension);
    }
    if (!found)
      return false;
  }
  return true;
}

static bool is_version(const char *text) {
  return text && isdigit((unsigned char)*text);
}

// The grammar's version is the one in which a thing joins the core. MLIR may give that, or, if an
// extension offers it too, 1.0. Of a thing that is in no core, the grammar gives no minimum.
static void compare_versions(Comparison *c, const Required *required, const GrammarItem *item) {
  const char *lowest = str_format(c->arena, "1.%u", required->lowest ? required->lowest->value : 0);
  const char *core = item->version || item->extensions.count ? item->version : "1.0";
  if (is_version(core) && !(item->extensions.count && strcmp(lowest, "1.0") == 0)) {
    state(c, RECORDS, "minimum version", lowest);
    state(c, GRAMMAR, "minimum version", core);
  }
  const SpirvEnum *versions = spirv_enum(c->tables, STR("Version"));
  if (required->highest && spirv_case(c->tables, versions, required->highest->value + 1))
    state(c, RECORDS, "maximum version", str_format(c->arena, "1.%u", required->highest->value));
  if (is_version(item->last_version))
    state(c, GRAMMAR, "maximum version", item->last_version);
}

// For a capability, the grammar's "capabilities" are those that it `implies`.
static void compare_availability(Comparison *c, SpirvRun requirements, const SpirvRun *implies,
                                 const GrammarItem *item) {
  Required required = required_by(c, requirements);
  if (implies)
    add_alternatives(c, &required, STR("Capability"), *implies);
  state_choices(c, implies ? "implied capabilities" : "capabilities", required.capabilities,
                &item->capabilities, "Capability");
  if (item->extensions.count || !come_with_capabilities(c, &required.extensions, item))
    state_choices(c, "extensions", required.extensions, &item->extensions, "Extension");
  compare_versions(c, &required, item);
}

static void compare_enum(Comparison *c, const SpirvEnum *enumeration) {
  const SpirvTables *tables = c->tables;
  bool is_opcode = strcmp(enumeration->name, "Opcode") == 0;
  const GrammarGroup *group = is_opcode ? map_get(&c->grammar->sets, STR(""))
                                        : map_get(&c->grammar->enums, str_of(enumeration->name));
  if (!group) {
    VEC_PUSH(c->arena, &c->other_enums, enumeration->name);
    return;
  }
  c->name = enumeration->name;
  c->record = NULL;
  state(c, RECORDS, "kind", enumeration->is_bits ? "a mask" : "one value");
  state(c, GRAMMAR, "kind", group->is_bits ? "a mask" : "one value");
  SPIRV_FOR (row, tables->cases, enumeration->cases) {
    c->name = is_opcode ? row->name : str_format(c->arena, "%s %s", enumeration->name, row->name);
    c->record = c->records->cases.items[row - tables->cases];
    const GrammarItem *named = khronos_case(group, enumeration, row);
    if (!named && !grammar_valued(group, row->value))
      VEC_PUSH(c->arena, is_opcode ? &c->newer_instructions : &c->newer_cases, c->name);
    const GrammarItem *item = identify(c, group, named, row->name, row->value);
    if (item && !is_opcode)
      compare_availability(c, row->requirements, group == capabilities(c) ? &row->implies : NULL,
                           item);
  }
}

static const char *const QUANTITY_MARKS[] = {"", "?", "*"};

static bool has_parameters(const Comparison *c, const char *kind) {
  const GrammarGroup *group = map_get(&c->grammar->enums, str_of(kind));
  if (group)
    VEC_FOR (entry, &group->by_value.entries)
      if (((const GrammarItem *)entry->value)->operands.count)
        return true;
  return false;
}

// The grammar has a kind of <id> for only two enums, and gives an enum no KHR suffix.
static const char *enum_kind(const Comparison *c, SpirvKind kind, const char *name) {
  if (kind == SPIRV_ENUM_ID)
    return strcmp(name, "Scope") == 0             ? "IdScope"
           : strcmp(name, "MemorySemantics") == 0 ? "IdMemorySemantics"
                                                  : "IdRef";
  return map_find(&c->grammar->enums, str_of(name)) ? name : str_copy(c->arena, stem(name));
}

// In the grammar's words. It gives an enum's parameters with the enum, and MLIR after it.
static void state_our_operands(Comparison *c, const SpirvOperation *row) {
  static const char *const KINDS[] = {[SPIRV_RESULT_TYPE] = "IdResultType",
                                      [SPIRV_RESULT] = "IdResult",
                                      [SPIRV_ID] = "IdRef",
                                      [SPIRV_TYPE_ID] = "IdRef",
                                      [SPIRV_LITERAL] = "LiteralInteger"};
  bool is_parameter = false;
  SPIRV_FOR (argument, c->tables->arguments, row->arguments) {
    const char *values =
        argument->enumeration < 0 ? NULL : c->tables->enums[argument->enumeration].name;
    bool skipped = (*row->set && argument->kind <= SPIRV_RESULT) ||
                   (is_parameter && !values && argument->quantity != SPIRV_ONE);
    is_parameter = values && has_parameters(c, values);
    if (!skipped)
      state(c, RECORDS, "operands",
            str_format(c->arena, "%s%s",
                       values ? enum_kind(c, argument->kind, values) : KINDS[argument->kind],
                       QUANTITY_MARKS[argument->quantity]));
  }
}

static void compare_operation(Comparison *c, const SpirvOperation *row) {
  const GrammarGroup *group = map_get(&c->grammar->sets, str_of(row->set));
  const GrammarItem *item = grammar_valued(group, row->opcode);
  c->name = row->name;
  c->record = c->records->operations.items[row - c->tables->operations];
  if (*row->set) {
    const char *name = strrchr(row->name, '.') + 1;
    const GrammarItem *named = grammar_named(group, str_of(name));
    if (!item && !named)
      VEC_PUSH(c->arena, &c->newer_instructions, c->name);
    item = identify(c, group, named, name, row->opcode);
  } else {
    const SpirvCase *opcode =
        spirv_case(c->tables, spirv_enum(c->tables, STR("Opcode")), row->opcode);
    item = grammar_named(group, str_of(opcode->name));
  }
  if (!item)
    return;
  if (row->custom_layout || row->custom_availability)
    VEC_PUSH(c->arena, &c->custom, row->name);
  // An extended set's grammar leaves out what the set as a whole requires.
  if (!row->custom_availability && (!*row->set || item->capabilities.count))
    compare_availability(c, row->requirements, NULL, item);
  if (row->custom_layout)
    return;
  state_our_operands(c, row);
  VEC_FOR (operand, &item->operands)
    state(c, GRAMMAR, "operands",
          str_format(c->arena, "%s%s", operand->kind, QUANTITY_MARKS[operand->quantity]));
}

static void leave_out(const Comparison *c, Names *not_compared, const char *what,
                      const Names *names) {
  if (names->count)
    VEC_PUSH(c->arena, not_compared,
             str_format(c->arena, "%s: %s", what, names_join(c->arena, names, ", ")));
}

Disagreements khronos_compare(Arena *arena, const SpirvDescription *records, const Grammar *grammar,
                              Names *not_compared) {
  const SpirvTables *tables = &records->tables;
  Comparison c = {.arena = arena, .records = records, .tables = tables, .grammar = grammar};
  c.sides[RECORDS].arena = c.sides[GRAMMAR].arena = arena;
  SPIRV_FOR (enumeration, tables->enums, ALL_ROWS(tables->enum_count))
    compare_enum(&c, enumeration);
  SPIRV_FOR (row, tables->operations, ALL_ROWS(tables->operation_count))
    if (row->opcode >= 0)
      compare_operation(&c, row);
  leave_out(&c, not_compared, "instructions newer than the grammar", &c.newer_instructions);
  leave_out(&c, not_compared, "enum cases newer than the grammar", &c.newer_cases);
  leave_out(&c, not_compared, "names newer than the grammar", &c.newer_names);
  leave_out(&c, not_compared, "alternatives that MLIR does not support", &c.unsupported);
  leave_out(&c, not_compared, "enums that the grammar lacks", &c.other_enums);
  leave_out(&c, not_compared, "operands or availability that MLIR has in C++", &c.custom);
  return facts_compare(&c.sides[RECORDS], &c.sides[GRAMMAR], true);
}

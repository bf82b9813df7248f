// Opcodes, operand layouts and dispatch, as -gen-spirv-serialization shows them.
#include <stdlib.h>

#include "harness/matcher/text.h"
#include "harness/spirv/mlir.h"

static const TdRecord *record_of(const SpirvDescription *ours, const SpirvOperation *row) {
  return ours->operations.items[row - ours->tables.operations];
}

// MLIR names a core opcode, and numbers an extended one.
static const char *opcode_text(Facts *facts, const SpirvTables *tables, const SpirvOperation *row) {
  if (*row->set)
    return str_format(facts->arena, "%s %d", row->set, row->opcode);
  return spirv_case(tables, spirv_enum(tables, STR("Opcode")), row->opcode)->name;
}

void mlir_describe_opcodes(Facts *facts, const SpirvDescription *ours) {
  SPIRV_FOR (row, ours->tables.operations, ALL_ROWS(ours->tables.operation_count))
    if (!row->custom_layout && row->opcode >= 0)
      facts_state(facts, facts_about(facts, record_of(ours, row), "%s", row->class_name), "%s",
                  opcode_text(facts, &ours->tables, row));
}

void mlir_read_opcodes(Facts *facts, Str output) {
  Fact *about = NULL;
  for (Str line; next_line(&output, &line);) {
    if (str_starts_with(line, STR("Serializer::processOp<"))) {
      about = facts_about(facts, NULL, "%.*s", STR_ARG(name_before(line, ">")));
    } else if (about && str_contains(line, STR("spirv::Opcode::"))) {
      facts_state(facts, about, "%.*s", STR_ARG(text_word(text_after(line, "spirv::Opcode::"))));
      about = NULL;
    } else if (about && str_contains(line, STR("(op, \""))) {
      facts_state(facts, about, "%.*s %.*s", STR_ARG(text_quoted(line)),
                  STR_ARG(text_word(text_after(line, "\", "))));
      about = NULL;
    }
  }
}

// The same attribute is in the serializer and in the deserializer, and each is a subject.
static void state_attribute(Facts *facts, Fact *about, Str name, SpirvKind kind, bool many,
                            Str values) {
  const char *what = kind == SPIRV_ENUM_ID   ? "the <id> of a "
                     : kind == SPIRV_TYPE_ID ? "the <id> of a type"
                     : kind == SPIRV_LITERAL ? (many ? "literals" : "a literal")
                                             : "a ";
  facts_state(facts, about, "%.*s: %s%.*s", STR_ARG(name), what, STR_ARG(values));
}

void mlir_describe_layouts(Facts *facts, const SpirvDescription *ours) {
  const SpirvTables *tables = &ours->tables;
  SPIRV_FOR (row, ours->tables.operations, ALL_ROWS(ours->tables.operation_count)) {
    if (row->custom_layout)
      continue;
    Fact *reading = facts_about(facts, record_of(ours, row), "reading %s", row->class_name);
    Fact *writing = facts_about(facts, record_of(ours, row), "writing %s", row->class_name);
    SPIRV_FOR (argument, tables->arguments, row->arguments) {
      Str values =
          argument->enumeration < 0 ? STR("") : str_of(tables->enums[argument->enumeration].name);
      if (argument->kind == SPIRV_RESULT)
        facts_state(facts, reading, "a result");
      else if (argument->kind == SPIRV_ID)
        facts_state(facts, reading, argument->quantity == SPIRV_ONE ? "an <id>" : "<id>s");
      for (int i = 0; argument->kind > SPIRV_ID && i < 2; i++)
        state_attribute(facts, i ? reading : writing, str_of(argument->name), argument->kind,
                        argument->quantity == SPIRV_MANY, values);
    }
  }
}

static void read_reading(Facts *facts, Fact *about, Str line, bool *in_loop) {
  Str attribute = text_after(line, "getNamedAttr(\"");
  if (str_contains(line, STR("WithoutGrammarAttr(words"))) {
    Str rest = text_after(line, "\", ");
    if (str_starts_with(rest, STR("true")))
      facts_state(facts, about, "a result");
    unsigned long count = strtoul(str_copy(facts->arena, text_after(rest, ", ")), NULL, 10);
    for (unsigned long i = 0; i < count && i <= UINT16_MAX; i++)
      facts_state(facts, about, "an <id>");
  } else if (str_starts_with(line, STR("resultTypes.push_back("))) {
    facts_state(facts, about, "a result");
  } else if (str_starts_with(line, STR("for (; wordIndex"))) {
    *in_loop = true;
  } else if (str_starts_with(line, STR("operands.push_back("))) {
    facts_state(facts, about, *in_loop ? "<id>s" : "an <id>");
    *in_loop = false;
  } else if (attribute.length) {
    Str values = name_before(text_after(line, "static_cast<"), ">");
    SpirvKind kind = str_contains(line, STR("getConstantInt(")) ? SPIRV_ENUM_ID
                     : values.length                            ? SPIRV_ENUM
                     : str_contains(line, STR("TypeAttr::get")) ? SPIRV_TYPE_ID
                                                                : SPIRV_LITERAL;
    state_attribute(facts, about, text_word(attribute), kind, str_contains(line, STR("ArrayAttr")),
                    values);
  }
}

static void read_writing(Facts *facts, Fact *about, Str line, Str *attribute) {
  if (str_contains(line, STR("op->getAttr(\"")))
    *attribute = text_quoted(line);
  if (!attribute->length || !str_starts_with(line, STR("operands.push_back(")))
    return;
  Str values = name_before(text_after(line, "cast<::mlir::"), "Attr>");
  SpirvKind kind = str_contains(line, STR("prepareConstantInt(")) ? SPIRV_ENUM_ID
                   : values.length                                ? SPIRV_ENUM
                   : str_contains(line, STR("attrTypeID"))        ? SPIRV_TYPE_ID
                                                                  : SPIRV_LITERAL;
  state_attribute(facts, about, *attribute, kind, str_contains(line, STR("attrElem")), values);
  *attribute = STR("");
}

void mlir_read_layouts(Facts *facts, Str output) {
  Fact *about = NULL;
  bool reading = false, in_loop = false;
  Str attribute = STR("");
  for (Str line; next_line(&output, &line);) {
    if (str_contains(line, STR("erializer::processOp<"))) {
      reading = line.data[0] == 'D';
      about = facts_about(facts, NULL, "%s %.*s", reading ? "reading" : "writing",
                          STR_ARG(name_before(line, ">")));
    } else if (about && reading) {
      read_reading(facts, about, line, &in_loop);
    } else if (about) {
      read_writing(facts, about, line, &attribute);
    }
  }
}

// Through the look-up itself, so that the order of the table is tested too.
void mlir_describe_dispatch(Facts *facts, const SpirvDescription *ours) {
  SPIRV_FOR (row, ours->tables.operations, ALL_ROWS(ours->tables.operation_count)) {
    const SpirvOperation *found =
        row->opcode < 0 ? NULL : spirv_operation(&ours->tables, str_of(row->set), row->opcode);
    if (!found)
      continue;
    facts_state(
        facts,
        facts_about(facts, record_of(ours, row), "%s", opcode_text(facts, &ours->tables, row)),
        "goes to %s", found->class_name);
    facts_state(facts, facts_about(facts, record_of(ours, row), "%s", row->class_name),
                "can be written");
  }
}

void mlir_read_dispatch(Facts *facts, Str output) {
  Str set = STR("");
  Fact *about = NULL;
  for (Str line; next_line(&output, &line);) {
    if (str_consume(&line, STR("if (isa<"))) {
      facts_state(facts, facts_about(facts, NULL, "%.*s", STR_ARG(name_before(line, ">"))),
                  "can be written");
    } else if (str_starts_with(line, STR("if (extensionSetName == "))) {
      set = text_quoted(line);
    } else if (str_consume(&line, STR("case spirv::Opcode::"))) {
      about = facts_about(facts, NULL, "%.*s", STR_ARG(text_word(line)));
    } else if (str_consume(&line, STR("case "))) {
      about = facts_about(facts, NULL, "%.*s %.*s", STR_ARG(set), STR_ARG(text_word(line)));
    } else if (about && str_starts_with(line, STR("return processOp<"))) {
      facts_state(facts, about, "goes to %.*s", STR_ARG(name_before(line, ">")));
      about = NULL;
    }
  }
}

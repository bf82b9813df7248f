// Compares the relocations with the operand as it is written.
#include "harness/asm/losses.h"

#include <stdlib.h>

#include "harness/asm/operands.h"

// Directly, or through aliases.
static bool names(const Program *program, const Statement *statement, const ObjectSymbol *symbol) {
  enum { MOST_ALIASES = 4 };
  for (int depth = 0; statement && depth <= MOST_ALIASES; depth++) {
    Str rest = statement_operands(statement), name;
    const Statement *alias = NULL;
    while (operands_next_name(&rest, &name)) {
      if (str_equal(name, symbol->name))
        return true;
      const Statement *definition = map_get(&program->definitions, name);
      if (definition && definition != statement && definition->kind == STATEMENT_ASSIGNMENT)
        alias = definition;
    }
    statement = alias;
  }
  return false;
}

// Then the tool needs no relocation. The name in a li.s or li.d is Inf or NaN.
static bool knows_the_value(const Statement *statement, const Piece *piece) {
  Str rest = statement_operands(statement), name;
  while (operands_next_name(&rest, &name)) {
    const ObjectSymbol *symbol = map_get(&piece->layout->symbols, name);
    if (symbol && symbol->section == SECTION_ABSOLUTE)
      return true;
  }
  return str_starts_with(statement->word, STR("li.")) ||
         str_contains(statement->text, STR("%pcrel"));
}

bool piece_loses_symbol(const Statement *statement, const Piece *piece, const Piece *other) {
  if (!other->relocation_count || statement->kind == STATEMENT_EXPANSION ||
      knows_the_value(statement, piece))
    return false;
  for (size_t i = 0; i < piece->relocation_count; i++)
    if (piece->relocations[i].symbol || piece->relocations[i].section != SECTION_ABSOLUTE)
      return false;
  for (size_t i = 0; piece->size && i < other->relocation_count; i++) {
    const Relocation *kept = &other->relocations[i];
    const RelocationType *type = relocation_type(kept->type);
    if (!type->size || type->pc_relative)
      continue;
    if (kept->symbol ? names(piece->layout->program, statement, kept->symbol) &&
                           kept->symbol->section != SECTION_ABSOLUTE
                     : kept->section != SECTION_ABSOLUTE && statement_names_something(statement))
      return true;
  }
  return false;
}

// The number in `name+number` or `name-number`, if that is a whole expression; else 0.
static int64_t written_addend(const Statement *statement, Str name) {
  Str rest = statement_operands(statement), found;
  while (operands_next_name(&rest, &found))
    if (str_equal(found, name)) {
      Token sign = operands_next(&rest), number = operands_next(&rest), end = operands_next(&rest);
      if (number.kind != TOKEN_NUMBER || !strchr("+-", sign.text.data[0]) ||
          (end.kind != TOKEN_END && !strchr("(),", end.text.data[0])))
        return 0;
      uint64_t value = strtoull(number.text.data, NULL, 0);
      return (int64_t)(sign.text.data[0] == '-' ? -value : value);
    }
  return 0;
}

bool piece_loses_addend(const Statement *statement, const Piece *piece, const Piece *other) {
  if (piece->size != other->size || piece->relocation_count != 1 || other->relocation_count != 1)
    return false;
  const Relocation *lost = piece->relocations, *kept = other->relocations;
  return lost->type == kept->type && lost->symbol && kept->symbol && !lost->addend &&
         kept->addend && !lost->is_high_half && !relocation_type(lost->type)->pc_relative &&
         kept->addend == written_addend(statement, lost->symbol->name);
}

// Compares instruction by instruction, and within one, operand by operand.
#include "harness/spirv/disassembly.h"

#include <math.h>
#include <stdlib.h>

#include "harness/spirv/khronos.h"

static const GrammarGroup *group_of(const Grammar *grammar, const SpirvOperand *operand) {
  return map_get(operand->kind == SPIRV_ENUM ? &grammar->enums : &grammar->sets, operand->text);
}

static bool is_known(const SpirvTables *tables, const Grammar *grammar,
                     const SpirvOperand *operand) {
  const GrammarGroup *group = group_of(grammar, operand);
  if (operand->kind != SPIRV_ENUM)
    return !group || grammar_valued(group, operand->value) ||
           spirv_operation(tables, operand->text, operand->value);
  bool is_bits = group ? group->is_bits : operand->enumeration && operand->enumeration->is_bits;
  uint32_t value = operand->value;
  do {
    uint32_t part = is_bits ? value & -value : value;
    if (!grammar_valued(group, part) && !spirv_case(tables, operand->enumeration, part))
      return false;
    value -= part;
  } while (value);
  return true;
}

bool disassembly_check_values(Arena *arena, const SpirvModule *module, const Grammar *grammar,
                              SpirvError *error) {
  const GrammarGroup *core = map_get(&grammar->sets, STR(""));
  VEC_FOR (instruction, &module->instructions) {
    *error = (SpirvError){instruction->offset, NULL};
    if (!instruction->name && !grammar_valued(core, instruction->opcode))
      error->message = str_format(arena, "there is no opcode %u", instruction->opcode);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
      const SpirvOperand *operand = &instruction->operands[i];
      bool is_named = operand->kind == SPIRV_ENUM || operand->kind == SPIRV_OPCODE ||
                      operand->kind == SPIRV_EXTENDED_NUMBER;
      if (is_named && !is_known(module->tables, grammar, operand))
        error->message = str_format(arena, "in %s, %ju is no value of %.*s", instruction->name,
                                    (uintmax_t)operand->value,
                                    STR_ARG(operand->text.length ? operand->text : STR("Opcode")));
    }
    if (error->message)
      return false;
  }
  return true;
}

// Takes one instruction's words from the text. A string may hold any byte, and loses its escapes.
static Str take_instruction(Arena *arena, Str *text, StrVec *words) {
  size_t i = 0;
  words->count = 0;
  while (i < text->length && text->data[i] != '\n') {
    Buffer word = {.arena = arena};
    bool quoted = false;
    for (; i < text->length && (quoted || !strchr(" \n", text->data[i])); i++) {
      if (quoted && text->data[i] == '\\' && i + 1 < text->length)
        i++;
      else
        quoted ^= text->data[i] == '"';
      buffer_add_char(&word, text->data[i]);
    }
    if (word.count)
      VEC_PUSH(arena, words, (Str){buffer_text(&word), word.count});
    else
      i++;
  }
  Str line = str_slice(*text, 0, i);
  *text = str_from(*text, i + (i < text->length));
  return line;
}

// spirv-dis writes an infinity or a NaN as if its exponent were an ordinary one.
static bool same_float(const SpirvOperand *operand, const char *text) {
  int fraction_bits = operand->width == 16 ? 10 : operand->width == 32 ? 23 : 52;
  int exponent_bits = (int)operand->width - 1 - fraction_bits;
  if (exponent_bits < 1)
    return false;
  uint64_t fraction = operand->value & ((1ULL << fraction_bits) - 1);
  int exponent = (int)(operand->value >> fraction_bits & ((1U << exponent_bits) - 1));
  long double size =
      ldexpl((long double)(fraction | (uint64_t)(exponent > 0) << fraction_bits),
             (exponent ? exponent : 1) - ((1 << (exponent_bits - 1)) - 1) - fraction_bits);
  bool negative = *text == '-';
  text += negative;
  long double read = strchr(text, 'x')      ? strtold(text, NULL)
                     : operand->width == 32 ? strtof(text, NULL)
                                            : strtod(text, NULL);
  return size == read && negative == (operand->value >> (operand->width - 1) & 1);
}

static bool same_integer(const SpirvOperand *operand, const char *text) {
  char *end;
  uint64_t read = strtoull(text, &end, 10);
  uint64_t mask = operand->width && operand->width < 64 ? (1ULL << operand->width) - 1 : UINT64_MAX;
  return end != text && !*end && !((read ^ operand->value) & mask);
}

// Their names must add up to our value, and the grammar must not give our names other values.
static bool same_enum(const SpirvTables *tables, const GrammarGroup *group,
                      const SpirvOperand *operand, Str text) {
  uint32_t value = 0;
  while (text.length) {
    Str name = str_cut(&text, '|');
    const GrammarItem *theirs = grammar_named(group, name), *renamed = NULL;
    const SpirvCase *ours = theirs ? spirv_case(tables, operand->enumeration, theirs->value)
                                   : spirv_case_named(tables, operand->enumeration, name);
    if (theirs && ours)
      renamed = khronos_case(group, operand->enumeration, ours);
    if ((!theirs && !ours) || (renamed && renamed != theirs))
      return false;
    value |= theirs ? theirs->value : ours->value;
  }
  return value == operand->value;
}

static bool same_operand(Arena *arena, const SpirvTables *tables, const Grammar *grammar,
                         const SpirvOperand *operand, Str text) {
  if (spirv_is_id(operand->kind))
    return str_consume(&text, STR("%")) && same_integer(operand, text.data);
  if (operand->kind == SPIRV_STRING)
    return str_is(text, str_format(arena, "\"%s\"", operand->text.data));
  if (operand->kind == SPIRV_ENUM)
    return same_enum(tables, group_of(grammar, operand), operand, text);
  if (operand->kind == SPIRV_OPCODE || operand->kind == SPIRV_EXTENDED_NUMBER) {
    const GrammarGroup *set = group_of(grammar, operand);
    const char *prefix = operand->kind == SPIRV_OPCODE ? "Op" : "";
    const GrammarItem *item =
        grammar_named(set, str_of(str_format(arena, "%s%s", prefix, text.data)));
    return !set || (item && item->value == operand->value);
  }
  return operand->number_kind == SPIRV_FLOAT ? same_float(operand, text.data)
                                             : same_integer(operand, text.data);
}

static bool same_instruction(Arena *arena, const SpirvTables *tables, const Grammar *grammar,
                             const SpirvInstruction *instruction, const StrVec *words,
                             Names *passed_over) {
  bool has_result = words->count > 2 && str_is(words->items[1], "=");
  size_t next = has_result ? 2 : 0;
  if (next == words->count)
    return false;
  Str name = words->items[next++];
  const GrammarItem *item = grammar_named(map_get(&grammar->sets, STR("")), name);
  if (item ? item->value != instruction->opcode
           : !instruction->name || !str_is(name, instruction->name))
    return false;
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const SpirvOperand *operand = &instruction->operands[i];
    bool is_result = operand->kind == SPIRV_RESULT;
    if (operand->kind == SPIRV_EXTENDED_NUMBER && !group_of(grammar, operand))
      names_add(arena, passed_over, operand->text.data);
    if (operand->kind == SPIRV_OPAQUE) {
      names_add(arena, passed_over, name.data);
      return true;
    }
    if ((is_result ? !has_result : next == words->count) ||
        !same_operand(arena, tables, grammar, operand, words->items[is_result ? 0 : next]))
      return false;
    next += !is_result;
    has_result &= !is_result;
  }
  return next == words->count && !has_result;
}

static void add_finding(Arena *arena, Judgement *judgement, const char *name, uint32_t offset,
                        Str ours, Str theirs) {
  Finding *finding = judgement_add(arena, judgement, VERDICT_DIFFERS, NULL,
                                   str_format(arena, "reading of %s", name));
  finding->summary = str_format(arena, "The readings differ at word %u.", offset);
  VEC_PUSH(arena, &finding->constructs, name);
  VEC_PUSH(arena, &finding->panes, (Pane){"ours", ours});
  VEC_PUSH(arena, &finding->panes, (Pane){"spirv-dis", theirs});
}

void disassembly_compare(Arena *arena, const SpirvModule *module, const Grammar *grammar, Str text,
                         Judgement *judgement) {
  Names passed_over = {0}, reported = {0};
  StrVec words = {0};
  uint32_t offset = 0;
  VEC_FOR (instruction, &module->instructions) {
    Str line = take_instruction(arena, &text, &words);
    const char *name = instruction->name ? instruction->name : "an unknown opcode";
    offset = instruction->offset;
    if (same_instruction(arena, module->tables, grammar, instruction, &words, &passed_over) ||
        !names_add(arena, &reported, name))
      continue;
    Buffer ours = {.arena = arena};
    spirv_print(module, instruction, &ours);
    add_finding(arena, judgement, name, offset, buffer_str(&ours), line);
    if (!line.length)
      break;
  }
  if (str_trim(text).length)
    add_finding(arena, judgement, "the end", offset, STR("(nothing)"), str_cut(&text, '\n'));
  if (passed_over.count)
    VEC_PUSH(arena, &judgement->not_compared,
             str_format(arena, "operands that MLIR's records do not describe, in: %s",
                        names_join(arena, &passed_over, ", ")));
}

// Splits a module into instructions, and each of those into operands.
#include <endian.h>

#include "impl/spirv/layouts.h"
#include "impl/spirv/module.h"
#include "impl/support/map.h"

enum { HEADER_WORDS = 5 };

// What is known of an opcode.
typedef struct Form {
  const char *name, *layout;
  const SpirvOperation *operation;
} Form;

typedef struct Decoder {
  Arena *arena;
  const SpirvTables *tables;
  Str bytes;
  SpirvModule *module;
  SpirvError *error;
  IntMap forms;
  IntMap definitions;        // from an <id> to its instruction's operands
  IntMap number_types, sets; // from an <id> to a SpirvOperand that tells the type, or the name
  // The instruction in hand.
  size_t position, end;
  SpirvInstruction instruction;
  VEC(SpirvOperand) operands;
} Decoder;

PRINTF_LIKE(3, 4) static _Noreturn void fail(Decoder *d, size_t offset, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  *d->error = (SpirvError){offset, str_vformat(d->arena, format, arguments)};
  va_end(arguments);
  arena_abandon(d->arena);
}

static uint32_t word_at(const Decoder *d, size_t position) {
  uint32_t word;
  memcpy(&word, d->bytes.data + 4 * position, sizeof word);
  return d->module->big_endian ? be32toh(word) : le32toh(word);
}

static uint32_t take_word(Decoder *d) {
  if (d->position == d->end)
    fail(d, d->instruction.offset, "%s has too few operands", d->instruction.name);
  return word_at(d, d->position++);
}

static void add(Decoder *d, SpirvOperand operand) {
  VEC_PUSH(d->arena, &d->operands, operand);
}

static void take_string(Decoder *d) {
  Buffer text = {.arena = d->arena};
  for (size_t start = d->position;;) {
    if (d->position == d->end && d->position > start)
      fail(d, start, "a string in %s does not end", d->instruction.name);
    uint32_t word = take_word(d);
    int length = 0;
    for (; length < 4 && word & 0xff; length++, word >>= 8)
      buffer_add_char(&text, (char)word);
    if (word)
      fail(d, d->position - 1, "a string in %s is not padded with zeros", d->instruction.name);
    if (length < 4)
      break;
  }
  add(d, (SpirvOperand){.kind = SPIRV_STRING, .text = {buffer_text(&text), text.count}});
}

static void take_layout(Decoder *d, const char *layout);

static void take_opaque(Decoder *d) {
  while (d->position < d->end)
    add(d, (SpirvOperand){.kind = SPIRV_OPAQUE, .value = take_word(d)});
}

// Whether the enum is one whose values have parameters.
static bool take_parameters(Decoder *d, const SpirvEnum *enumeration, uint32_t value) {
  if (!enumeration || !spirv_parameter_layout(enumeration->name, ""))
    return false;
  do {
    uint32_t part = enumeration->is_bits ? value & -value : value;
    const SpirvCase *known = spirv_case(d->tables, enumeration, part);
    if (known)
      take_layout(d, spirv_parameter_layout(enumeration->name, known->name));
    else
      take_opaque(d);
    value -= part;
  } while (value);
  return true;
}

// Returns whether parameters were looked for.
static bool take_operands(Decoder *d, SpirvOperand form, SpirvQuantity quantity) {
  bool has_parameters = false;
  while (quantity == SPIRV_ONE || d->position < d->end) {
    if (form.kind == SPIRV_STRING) {
      take_string(d);
    } else {
      form.value = take_word(d);
      if (!form.value && spirv_is_id(form.kind))
        fail(d, d->position - 1, "an <id> in %s is 0", d->instruction.name);
      add(d, form);
      has_parameters = form.kind == SPIRV_ENUM && take_parameters(d, form.enumeration, form.value);
    }
    if (quantity != SPIRV_MANY)
      break;
  }
  return has_parameters;
}

static void take_layout(Decoder *d, const char *layout) {
  static const char LETTERS[] = "TRins";
  static const SpirvKind KINDS[] = {SPIRV_RESULT_TYPE, SPIRV_RESULT, SPIRV_ID, SPIRV_LITERAL,
                                    SPIRV_STRING};
  for (Str rest = str_of(layout); rest.length;) {
    Str word = str_cut(&rest, ' ');
    char last = word.data[word.length - 1];
    SpirvQuantity quantity = last == '*' ? SPIRV_MANY : last == '?' ? SPIRV_OPTIONAL : SPIRV_ONE;
    word.length -= quantity != SPIRV_ONE;
    SpirvOperand form = {0};
    if (word.length == 1) {
      form.kind = KINDS[strchr(LETTERS, word.data[0]) - LETTERS];
    } else {
      form.kind = str_consume(&word, STR("#")) ? SPIRV_ENUM_ID : SPIRV_ENUM;
      form.text = word;
      form.enumeration = spirv_enum(d->tables, word);
    }
    take_operands(d, form, quantity);
  }
}

static void take_arguments(Decoder *d, const SpirvOperation *operation, bool with_result) {
  bool had_parameters = false;
  SPIRV_FOR (argument, d->tables->arguments, operation->arguments) {
    // MLIR has an attribute of its own for the parameter of Aligned.
    if ((had_parameters && argument->kind == SPIRV_LITERAL) ||
        (!with_result && argument->kind <= SPIRV_RESULT))
      continue;
    SpirvOperand form = {.kind = argument->kind};
    if (argument->enumeration >= 0) {
      form.enumeration = &d->tables->enums[argument->enumeration];
      form.text = str_of(form.enumeration->name);
    }
    had_parameters = take_operands(d, form, argument->quantity);
  }
}

static void take_number(Decoder *d, uint32_t type_id) {
  const SpirvOperand *type = int_map_get(&d->number_types, type_id);
  if (!type)
    fail(d, d->instruction.offset, "%s needs an integer or floating-point type",
         d->instruction.name);
  SpirvOperand number = *type;
  if (!number.width || number.width > 64) {
    take_opaque(d);
    return;
  }
  number.value = take_word(d);
  if (number.width > 32)
    number.value |= (uint64_t)take_word(d) << 32;
  add(d, number);
}

static void take_switch_targets(Decoder *d) {
  const SpirvOperand *selector = int_map_get(&d->definitions, d->operands.items[0].value);
  // It may be the result of an instruction that the tables lack.
  if (!selector)
    take_opaque(d);
  while (d->position < d->end) {
    take_number(d, selector->kind == SPIRV_RESULT_TYPE ? selector->value : 0);
    take_layout(d, "i");
  }
}

// The instruction within OpExtInst or OpSpecConstantOp.
static void take_inner(Decoder *d, SpirvKind kind, Str set) {
  uint32_t number = take_word(d);
  add(d, (SpirvOperand){.kind = kind, .value = number, .text = set});
  const SpirvOperation *inner = spirv_operation(d->tables, set, number);
  if (inner && !inner->custom_layout) {
    d->instruction.operation = inner;
    take_arguments(d, inner, false);
  } else if (str_is(set, "GLSL.std.450") || str_starts_with(set, STR("NonSemantic."))) {
    take_layout(d, "i*");
  } else {
    take_opaque(d);
  }
}

static void take_dependent_operands(Decoder *d, Str name) {
  const SpirvOperand *operands = d->operands.items;
  if (str_is(name, "OpConstant") || str_is(name, "OpSpecConstant")) {
    take_number(d, operands[0].value);
  } else if (str_is(name, "OpSwitch")) {
    take_switch_targets(d);
  } else if (str_is(name, "OpSpecConstantOp")) {
    take_inner(d, SPIRV_OPCODE, STR(""));
  } else if (str_is(name, "OpExtInst")) {
    const SpirvOperand *set = int_map_get(&d->sets, operands[2].value);
    if (!set)
      fail(d, d->position - 1, "OpExtInst names a set that no OpExtInstImport gave");
    take_inner(d, SPIRV_EXTENDED_NUMBER, set->text);
  }
}

// What later instructions need in order to be read.
static void remember(Decoder *d, Str name, const SpirvOperand *operands) {
  bool is_int = str_is(name, "OpTypeInt");
  if (is_int || str_is(name, "OpTypeFloat")) {
    SpirvOperand type = {
        .kind = SPIRV_NUMBER, .number_kind = SPIRV_FLOAT, .width = operands[1].value};
    if (is_int)
      type.number_kind = operands[2].value ? SPIRV_SIGNED : SPIRV_UNSIGNED;
    int_map_entry(d->arena, &d->number_types, operands[0].value)->value =
        arena_copy(d->arena, &type, sizeof type);
  } else if (str_is(name, "OpExtInstImport")) {
    int_map_entry(d->arena, &d->sets, operands[0].value)->value = (void *)&operands[1];
  }
}

static const Form *form_of(Decoder *d, uint32_t opcode) {
  IntMapEntry *entry = int_map_entry(d->arena, &d->forms, opcode);
  if (!entry->value) {
    Form *form = entry->value = ARENA_NEW(d->arena, Form);
    const SpirvCase *named = spirv_case(d->tables, spirv_enum(d->tables, STR("Opcode")), opcode);
    if (named)
      *form = (Form){named->name, spirv_core_layout(named->name),
                     spirv_operation(d->tables, STR(""), opcode)};
  }
  return entry->value;
}

static void take_instruction(Decoder *d, size_t total) {
  uint32_t offset = d->position, first = word_at(d, d->position++), count = first >> 16;
  if (!count)
    fail(d, offset, "an instruction has a word count of 0");
  if (count > total - offset)
    fail(d, offset, "an instruction needs %u words, and the module ends after %zu", count,
         total - offset);
  const Form *form = form_of(d, first & 0xffff);
  d->instruction = (SpirvInstruction){offset, first & 0xffff, form->name, form->operation, NULL, 0};
  d->end = offset + count;
  d->operands.count = 0;
  if (form->layout) {
    take_layout(d, form->layout);
    take_dependent_operands(d, str_of(form->name));
  } else if (form->operation && !form->operation->custom_layout) {
    take_arguments(d, form->operation, true);
  } else {
    take_opaque(d);
  }
  if (d->position < d->end)
    fail(d, d->position, "%s has too many operands", form->name);
  SpirvOperand *operands = NULL;
  if (d->operands.count)
    operands = arena_copy(d->arena, d->operands.items, d->operands.count * sizeof *operands);
  for (size_t i = 0; i < d->operands.count && operands[i].kind <= SPIRV_RESULT; i++) {
    if (operands[i].kind != SPIRV_RESULT)
      continue;
    IntMapEntry *definition = int_map_entry(d->arena, &d->definitions, operands[i].value);
    if (definition->value)
      fail(d, offset + 1 + i, "%%%ju is defined twice", (uintmax_t)operands[i].value);
    definition->value = operands;
  }
  if (form->layout)
    remember(d, str_of(form->name), operands);
  d->instruction.operands = operands;
  d->instruction.operand_count = d->operands.count;
  VEC_PUSH(d->arena, &d->module->instructions, d->instruction);
}

static void decode(void *context) {
  Decoder *d = context;
  SpirvModule *module = d->module;
  size_t total = d->bytes.length / 4;
  module->big_endian = total && word_at(d, 0) != SPIRV_MAGIC;
  if (total && word_at(d, 0) != SPIRV_MAGIC)
    fail(d, 0, "this is not SPIR-V's magic number");
  if (total < HEADER_WORDS)
    fail(d, total, "the module ends within its header");
  module->version = word_at(d, 1);
  module->generator = word_at(d, 2);
  module->bound = word_at(d, 3);
  module->schema = word_at(d, 4);
  if ((module->version & 0xffff00ff) != 0x00010000)
    fail(d, 1, "%#010x is not a version of SPIR-V 1", module->version);
  for (d->position = HEADER_WORDS; d->position < total;)
    take_instruction(d, total);
  if (d->bytes.length % 4)
    fail(d, total, "the module ends within a word");
}

const SpirvModule *spirv_decode(Arena *arena, const SpirvTables *tables, Str bytes,
                                SpirvError *error) {
  Decoder d = {.arena = arena, .tables = tables, .bytes = bytes, .error = error};
  d.module = ARENA_NEW(arena, SpirvModule);
  d.module->tables = tables;
  ArenaResult result = arena_run(arena, decode, &d);
  if (result == ARENA_EXHAUSTED)
    *error = (SpirvError){d.position, "the module needs too much memory"};
  return result == ARENA_FINISHED ? d.module : NULL;
}

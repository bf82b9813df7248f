#include "harness/asm/generate/statement.h"

#include <inttypes.h>

#include "harness/asm/generate/rules.h"

#define IN_DATA(text) ".data ; .align 3 ; " text " ; .text"

static const char *const PLACEMENTS[PLACEMENT_COUNT] = {
    [PLACED_EXTERNAL] = "ext",
    [PLACED_NUMERIC_AFTER] = "1f{after: 1: nop}",
    [PLACED_NUMERIC_BEFORE] = "2b{before: 2:}",
    [PLACED_CODE_AFTER] = "<c>{after: nop ; <c>: nop}",
    [PLACED_CODE_BEFORE] = "<c>{before: <c>: nop}",
    [PLACED_CODE_GLOBAL] = "<c>{before: .globl <c>}{after: <c>: nop}",
    [PLACED_CODE_WEAK] = "<c>{before: .weak <c>}{after: <c>: nop}",
    [PLACED_DOT_L_AFTER] = ".L<c>{after: nop ; .L<c>: nop}",
    [PLACED_DOLLAR_AFTER] = "$L<c>{after: nop ; $L<c>: nop}",
    [PLACED_DATA_AFTER] = "<d>{after: " IN_DATA(".space 8 ; <d>: .space 8") "}",
    [PLACED_DATA_BEFORE] = "<d>{before: " IN_DATA(".space 8 ; <d>: .space 8") "}",
    [PLACED_DATA_GLOBAL] = "<d>{before: .globl <d>}{after: " IN_DATA("<d>: .space 8") "}",
    [PLACED_DATA_HIDDEN] = "<d>{after: .globl <d> ; .hidden <d> ; " IN_DATA("<d>: .space 8") "}",
    [PLACED_WEAK_UNDEFINED] = "<u>{before: .weak <u>}",
    [PLACED_COMMON] = "<d>{after: .comm <d>,16,8}",
};

// Small numbers read best in decimal, and bit patterns in hexadecimal.
void write_number(Buffer *out, int64_t number) {
  enum { LARGEST_DECIMAL = 1024, MOST_NEGATIVE_BITS = 48 };
  if (number >= -LARGEST_DECIMAL && number <= LARGEST_DECIMAL)
    buffer_add_int(out, number);
  else if (number < 0 && number >> MOST_NEGATIVE_BITS == -1)
    buffer_format(out, "-0x%" PRIx64, -(uint64_t)number);
  else
    buffer_format(out, "0x%" PRIx64, (uint64_t)number);
}

static void write_register(Buffer *out, MipsKind kind, int64_t number) {
  static const char *const PREFIXES[MipsKind_COUNT] = {
      [MipsKind_Fpr] = "f",    [MipsKind_Fcc] = "fcc",          [MipsKind_Accumulator] = "ac",
      [MipsKind_Vector] = "w", [MipsKind_Cop2Condition] = "cc", [MipsKind_Pc] = "pc"};
  buffer_add_char(out, '$');
  buffer_add_text(out, PREFIXES[kind] ? PREFIXES[kind] : "");
  if (kind != MipsKind_Pc)
    buffer_add_int(out, number);
}

// Any one of the register's names.
static void write_named_register(Draft *draft, MipsKind kind, int64_t number) {
  const char *name = NULL;
  for (size_t reg = 1, seen = 0; reg < mips_match_tables.register_count; reg++) {
    const MipsRegisterData *data = &mips_register_data[reg];
    // Only LLVM keeps $t4 to $t7 in the 64-bit ABIs. The grammar tries that.
    bool disputed =
        draft->target->mode.new_abi && number >= 12 && number <= 15 && data->old_number == number;
    if (data->kind == kind && !disputed &&
        (draft->target->mode.new_abi ? data->new_number : data->old_number) == number &&
        rng_one_in(draft->rng, ++seen))
      name = match_text(&mips_match_tables, mips_match_tables.registers[reg].asm_name);
  }
  if (name)
    buffer_format(&draft->body, "$%s", name);
  else
    write_register(&draft->body, kind, number);
}

static void write_register_list(Buffer *out, uint32_t mask) {
  for (const char *separator = ""; mask; separator = ",") {
    int first = __builtin_ctz(mask), last = first;
    // $30 and $31 are no part of a range.
    while (last < 29 && mask >> (last + 1) & 1)
      last++;
    buffer_format(out, last > first ? "%s$%d-$%d" : "%s$%d", separator, first, last);
    mask &= ~(uint32_t)0 << last << 1;
  }
}

static void write_value(Draft *draft, MipsKind kind, const OperandValue *value) {
  Buffer *out = &draft->body;
  switch (value->spelling) {
  case SPELLED_REGISTER:
    write_register(out, kind, value->number);
    break;
  case SPELLED_NAMED:
    write_named_register(draft, kind, value->number);
    break;
  case SPELLED_WRONG_KIND:
    write_register(out, kind == MipsKind_Fpr ? MipsKind_Vector : MipsKind_Fpr, value->number);
    break;
  case SPELLED_CONSTANT:
    write_number(out, value->number);
    break;
  case SPELLED_SYMBOL:
    rules_write(draft, PLACEMENTS[value->symbol]);
    buffer_add_text(out, value->number > 0 ? "+" : "");
    if (value->number)
      write_number(out, value->number);
    break;
  case SPELLED_REGISTER_LIST:
    write_register_list(out, (uint32_t)value->number);
    break;
  case SPELLED_PATTERN:
    rules_write(draft, value->text);
    break;
  case SPELLED_NOT_AT_ALL:
    break;
  }
}

static void write_mnemonic(Buffer *out, const FormStatement *statement) {
  const char *mnemonic = match_text(&mips_match_tables, statement->form->mnemonic);
  size_t stem = strcspn(mnemonic, ".");
  buffer_add_bytes(out, mnemonic, stem);
  if (statement->width && !strchr("26", mnemonic[stem - 1]))
    buffer_add_text(out, statement->width);
  buffer_add_text(out, mnemonic + stem);
}

void write_statement(Draft *draft, const FormStatement *statement) {
  static const char *const BRACKETS[MipsPosition_COUNT] = {[MipsPosition_Base] = "()",
                                                           [MipsPosition_Element] = "[]"};
  static const OperandClass EXTRA = {.kind = MipsKind_Gpr};
  Buffer *out = &draft->body;
  const MatchEntry *form = statement->form;
  write_mnemonic(out, statement);
  char separator = ' ';
  for (size_t i = 0; i < statement->operand_count; i++) {
    const OperandClass *operand = i < form_operand_count(form) ? form_operand(form, i) : &EXTRA;
    const OperandValue *value = &statement->operands[i];
    const char *brackets = BRACKETS[operand->position], *op = mips_operator_name(value->op);
    if (value->spelling == SPELLED_NOT_AT_ALL || operand->position == MipsPosition_Absent)
      continue;
    if (!brackets || separator == ' ' || value[-1].spelling == SPELLED_NOT_AT_ALL ||
        form_operand(form, i - 1)->position == MipsPosition_Absent)
      buffer_add_char(out, separator);
    separator = ',';
    buffer_add_bytes(out, brackets, brackets != NULL);
    if (op)
      buffer_format(out, "%s(", op);
    size_t start = out->count;
    write_value(draft, operand->kind, value);
    if (value->respelling)
      rules_respell(draft, value->respelling, start);
    buffer_add_text(out, op ? ")" : "");
    buffer_add_text(out, brackets ? brackets + 1 : "");
  }
}

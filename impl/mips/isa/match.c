// Choosing the form that fits a list of operands, and encoding it.
#include "impl/mips/isa/form.h"
#include "impl/mips/show_operands.h"

enum { MNEMONIC_LIMIT = 32, RETURN_ADDRESS = 31, STACK_POINTER = 29 };

// Source text is held to other rules than the instructions of a macro.
typedef enum { FROM_SOURCE, FROM_MACRO } Origin;

static bool find_value(const OperandClass *class, int64_t value, uint64_t *index) {
  for (*index = 0; *index < class->values_count; ++*index)
    if (class->values[*index] == value)
      return true;
  return false;
}

// `value` has passed its range test, and may be replaced by what is to be stored.
static bool relation_holds(const OperandClass *class, const MipsOperand *operands, unsigned index,
                           Origin origin, int64_t *value) {
  int64_t before = operands[index - 1].value.addend;
  switch (class->relation) {
  case MipsRelation_SameAsFirst:
    return *value == operands[0].value.addend;
  case MipsRelation_Above:
    return *value > before;
  case MipsRelation_Below:
    return *value < before;
  case MipsRelation_NotAbove:
    return *value <= before;
  case MipsRelation_Restartable:
    return *value != before || origin == FROM_MACRO;
  case MipsRelation_Differs:
    return *value != before;
  case MipsRelation_Pair:
    *value += before * 32;
    return true;
  default: {
    int64_t end = before + *value;
    if (class->relation == MipsRelation_End)
      *value = end;
    return end >= class->end_min && end <= class->end_max;
  }
  }
}

static inline bool is_plain_constant(const MipsOperand *operand) {
  return !operand->value.symbol && !operand->operators[0];
}

static inline Misfit test_operand(const OperandClass *class, const MipsOperand *operands,
                                  unsigned index, Origin origin, uint64_t *stored) {
  const MipsOperand *operand = &operands[index];
  int64_t value = operand->value.addend, max = class->max;
  *stored = 0;
  if (operand->position != class->position && operand->position)
    return MISFIT_POSITION;
  if (class_is_register(class)) {
    if (!(operand->register_kinds >> class->kind & 1))
      return MISFIT_KIND;
  } else if (operand->register_kinds) {
    bool fits = class->kind == MipsKind_GprOrConstant && operand->register_kinds & MIPS_GPR;
    return fits ? FITS : MISFIT_KIND;
  } else {
    switch (class->kind) {
    case MipsKind_Address:
    case MipsKind_Float:
      return FITS;
    case MipsKind_Target:
      return operand->operators[0] || (class->needs_symbol && !operand->value.symbol) ? MISFIT_KIND
                                                                                      : FITS;
    case MipsKind_GprOrConstant:
      return is_plain_constant(operand) ? FITS : MISFIT_NOT_CONSTANT;
    case MipsKind_Immediate:
      if (operand->operators[0] || (operand->value.symbol && class->loose))
        return FITS;
      if (class->loose && origin == FROM_SOURCE)
        max = UINT16_MAX;
      break;
    default:
      break;
    }
    if (!is_plain_constant(operand))
      return MISFIT_NOT_CONSTANT;
  }
  if (value < class->min || value > max)
    return MISFIT_RANGE;
  if (value & ((1 << class->shift) - 1))
    return MISFIT_ALIGNMENT;
  if (class->relation) {
    int64_t related = value;
    if (!relation_holds(class, operands, index, origin, &related))
      return MISFIT_RELATION;
    value = related;
  }
  if (class->values_count)
    return find_value(class, value, stored) ? FITS : MISFIT_RANGE;
  *stored = (uint64_t)((value + class->bias) >> class->shift);
  return FITS;
}

Misfit form_test_operand(const MatchInstruction *form, const MipsOperand *operands,
                         unsigned index) {
  uint64_t stored;
  return test_operand(form_class(form, index), operands, index, FROM_SOURCE, &stored);
}

bool form_complete(const MatchInstruction *form, const MipsOperand *operands, unsigned count,
                   MipsOperand *full) {
  if (count > form->operand_count)
    return false;
  unsigned left = count;
  for (unsigned i = form->operand_count; i--;) {
    const OperandClass *class = form_class(form, i);
    if (left > i || !class->omitted) {
      if (!left)
        return false;
      full[i] = operands[--left];
    } else if (class->omitted == MipsOmitted_AsDefault) {
      full[i] = class_is_register(class) ? mips_register(class->default_value)
                                         : mips_constant(class->default_value);
    } else if (count) {
      full[i] = operands[0];
    }
  }
  return true;
}

// What the operands of a form come to.
typedef struct Fit {
  uint64_t stored[MIPS_OPERAND_LIMIT];
  uint32_t masks[5]; // by a class's read_mask and write_mask
  uint8_t field, relocated;
} Fit;

// Nearly every operand is a register or a small constant in a class with no further rule.
ALWAYS_INLINE bool fits_directly(const OperandClass *class, const MipsOperand *operand) {
  enum { NUMBER = 1U << MipsKind_Constant | 1U << MipsKind_Immediate };
  bool is_number =
      !((uintptr_t)operand->value.symbol | operand->operators[0] | operand->register_kinds);
  unsigned kinds = operand->register_kinds | is_number * NUMBER;
  return (kinds >> class->kind & class->direct) & !class->relation &
         (operand->position == class->position || !operand->position) &
         (operand->value.addend >= class->min) & (operand->value.addend <= class->max);
}

static bool fits_otherwise(const OperandClass *class, const MipsOperand *operands, unsigned index,
                           Origin origin, Fit *fit) {
  if (test_operand(class, operands, index, origin, &fit->stored[index]))
    return false;
  if (class->field && (class->kind == MipsKind_Target || !is_plain_constant(&operands[index]))) {
    fit->field = class->field;
    fit->relocated = (uint8_t)index;
  }
  return true;
}

static void note_implicit_registers(MipsInstruction *result, const MipsMode *mode) {
  uint32_t flags = result->flags;
  if (flags & MIPS_LINKS)
    result->gprs_written |= 1U << RETURN_ADDRESS;
  if (flags & MIPS_READS_RA)
    result->gprs_read |= 1U << RETURN_ADDRESS;
  if (flags & MIPS_READS_SP)
    result->gprs_read |= 1U << STACK_POINTER;
  if (flags & MIPS_WRITES_SP)
    result->gprs_written |= 1U << STACK_POINTER;
  if (flags & MIPS_DOUBLE && !(mode->features & MIPS_FEATURE(Fp64))) {
    result->fprs_read |= result->fprs_read << 1;
    result->fprs_written |= result->fprs_written << 1;
  }
}

// The operands are in `result` already. It changes only if they fit.
ALWAYS_INLINE bool try_form(const MipsMode *mode, const MatchEntry *entry, unsigned count,
                            Origin origin, MipsInstruction *result) {
  const MatchInstruction *form = form_of(entry);
  MipsOperand full[MIPS_OPERAND_LIMIT];
  const MipsOperand *operands = result->operands;
  if (count != form->operand_count) {
    if (!form_complete(form, operands, count, full))
      return false;
    operands = full;
    count = form->operand_count;
  }
  Fit fit;
  memset(fit.masks, 0, sizeof fit - offsetof(Fit, masks));
  const MatchOperand *wanted = mips_match_tables.operands + form->first_operand;
  for (unsigned i = 0; i < count; i++) {
    const OperandClass *class = &mips_class_data[wanted[i].class_id];
    const MipsOperand *operand = &operands[i];
    fit.stored[i] = (uint64_t)operand->value.addend;
    if (!fits_directly(class, operand) && !fits_otherwise(class, operands, i, origin, &fit))
      return false;
    uint32_t bit = (uint32_t)(operand->register_kinds != 0) << (operand->value.addend & 31);
    fit.masks[class->read_mask] |= bit;
    fit.masks[class->write_mask] |= bit;
  }

  if (operands == full)
    memcpy(result->operands, full, count * sizeof *full);
  result->opcode = (uint16_t)entry->instruction;
  result->size = form->size;
  result->forced_size = 0;
  result->macro = mips_instruction_data[entry->instruction].macro;
  result->field = fit.field;
  result->relocated = fit.relocated;
  result->operand_count = (uint8_t)count;
  result->bits =
      form->size ? match_encode(&mips_encoder_tables, entry->instruction, fit.stored, 0) : 0;
  result->flags = (uint32_t)form->target_flags;
  result->gprs_read = fit.masks[0] & ~1U;
  result->gprs_written = fit.masks[1] & ~1U;
  result->fprs_read = fit.masks[2];
  result->fprs_written = fit.masks[3];
  if (result->flags & (MIPS_LINKS | MIPS_READS_RA | MIPS_READS_SP | MIPS_DOUBLE))
    note_implicit_registers(result, mode);
  return true;
}

static inline Forms forms_at(uint32_t first, uint32_t count) {
  const MatchEntry *begin = mips_match_tables.variants[0].entries + first;
  return (Forms){begin, begin + count};
}

static inline Forms forms_of(const MatchName *name) {
  return name ? forms_at(name->first, name->count) : (Forms){0};
}

static Forms forms_named(Str mnemonic) {
  return forms_of(
      match_find(&mips_match_tables, &mips_match_tables.variants[0].mnemonics, mnemonic));
}

// Looks again in lower case, and then without the 16 or 32 that microMIPS allows before any dot.
static Forms forms_respelled(const MipsMode *mode, Str mnemonic, unsigned *forced_size) {
  char text[MNEMONIC_LIMIT];
  if (mnemonic.length > sizeof text)
    return (Forms){0};
  for (size_t i = 0; i < mnemonic.length; i++)
    text[i] = char_lower(mnemonic.data[i]);
  Str rest = {text, mnemonic.length};
  Forms forms = forms_named(rest);
  if (forms.begin || !(mode->features & MIPS_FEATURE(MicroMips)))
    return forms;
  Str stem = str_cut(&rest, '.');
  *forced_size = str_ends_with(stem, STR("16")) ? 2 : str_ends_with(stem, STR("32")) ? 4 : 0;
  if (!*forced_size)
    return forms;
  memmove(text + stem.length - 2, text + stem.length, mnemonic.length - stem.length);
  return forms_named((Str){text, mnemonic.length - 2});
}

// Bit N allows forms of N bytes. Macros have none.
enum { MACROS = 1 << 0, ANY_SIZE = MACROS | 1 << 2 | 1 << 4 };

static bool first_fit(const MipsMode *mode, Forms forms, const Written *written, unsigned sizes,
                      MipsInstruction *result) {
  for (const MatchEntry *entry = forms.begin; entry != forms.end; entry++)
    if (!form_lacks(entry, mode) && sizes >> form_of(entry)->size & 1 &&
        try_form(mode, entry, written->count, FROM_SOURCE, result))
      return true;
  return false;
}

bool mips_match(Assembler *as, const MipsMode *mode, Str mnemonic, Cursor *cursor,
                unsigned slot_size, MipsInstruction *result) {
  unsigned forced_size = 0;
  MipsMode shortening;
  Forms forms =
      forms_of(find_name(as->mnemonics_met, &mips_match_tables.variants[0].mnemonics, mnemonic));
  if (!forms.begin) {
    unsigned suffix = 0;
    forms = forms_respelled(mode, mnemonic, &suffix);
    if (!forms.begin)
      return explain_unknown_mnemonic(as, mode, mnemonic);
    forced_size = suffix;
    shortening = *mode;
    shortening.predicates |= 1ULL << MipsPredicate_Shortens;
    if (forced_size)
      mode = &shortening;
  }
  Written written = {.operands = result->operands};
  if (!parse_operands(as, mode, cursor, forms.begin, &written))
    return false;
  if (as->options->show_operands)
    mips_show_operands(as, mnemonic, written.operands, written.count);

  unsigned sizes = forced_size ? 1U << forced_size : ANY_SIZE;
  unsigned slot_sizes = 1U << slot_size | (slot_size == 4 ? MACROS : 0);
  if (!(slot_size && first_fit(mode, forms, &written, sizes & slot_sizes, result)) &&
      !first_fit(mode, forms, &written, sizes, result))
    return explain_mismatch(as, mode, forms, &written, forced_size);
  result->forced_size = (uint8_t)forced_size;
  return !(result->flags & (MIPS_SINGLE | MIPS_DOUBLE | MIPS_USES_COPROCESSOR | MIPS_WRITES_FCC)) ||
         (result->macro && result->macro != MipsMacro_Memory) ||
         check_register_groups(as, mode, written.text, result);
}

bool mips_build(const MipsMode *mode, unsigned opcode, const MipsOperand *operands, size_t count,
                unsigned size, MipsInstruction *result) {
  for (size_t i = 0; i < count; i++) {
    result->operands[i] = operands[i];
    result->operands[i].position = 0;
  }
  const MatchInstruction *sibling = &mips_match_tables.instructions[opcode];
  Forms forms = forms_at(sibling->first_entry, sibling->entry_count);
  for (const MatchEntry *entry = forms.begin; entry != forms.end; entry++) {
    if (form_lacks(entry, mode))
      continue;
    unsigned form_size = form_of(entry)->size;
    if ((size ? form_size == size : form_size != 0) &&
        try_form(mode, entry, (unsigned)count, FROM_MACRO, result))
      return true;
  }
  return false;
}

const char *mips_mnemonic(unsigned opcode) {
  uint32_t entry = mips_match_tables.instructions[opcode].first_entry;
  return match_text(&mips_match_tables, mips_match_tables.variants[0].entries[entry].mnemonic);
}

static bool has_short_form(Forms forms) {
  for (const MatchEntry *entry = forms.begin; entry != forms.end; entry++)
    if (form_of(entry)->size == 2)
      return true;
  return false;
}

Names mips_mnemonics(Arena *arena) {
  Names names = {0};
  for (uint32_t first = 0; first < mips_match_tables.variants[0].entry_count;) {
    const MatchEntry *entry = forms_at(first, 1).begin;
    const char *mnemonic = match_text(&mips_match_tables, entry->mnemonic);
    VEC_PUSH(arena, &names, mnemonic);
    // The suffixes that choose a width are listed only where there is a choice.
    if (has_short_form(forms_at(first, form_of(entry)->entry_count))) {
      VEC_PUSH(arena, &names, str_format(arena, "%s16", mnemonic));
      VEC_PUSH(arena, &names, str_format(arena, "%s32", mnemonic));
    }
    first += form_of(entry)->entry_count;
  }
  names_sort(&names);
  return names;
}

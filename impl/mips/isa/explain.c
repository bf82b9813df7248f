// Messages about statements that fit no form, worked out from the form that came closest.
#include <inttypes.h>

#include "impl/mips/isa/form.h"

static const char *const KIND_NAMES[MipsKind_COUNT] = {
    [MipsKind_Gpr] = "a general register",
    [MipsKind_Fpr] = "a floating-point register",
    [MipsKind_Fcc] = "a condition code ($fcc0 to $fcc7)",
    [MipsKind_Accumulator] = "an accumulator ($ac0 to $ac3)",
    [MipsKind_Vector] = "a vector register",
    [MipsKind_VectorControl] = "an MSA control register",
    [MipsKind_Coprocessor] = "a coprocessor register's number ($0 to $31)",
    [MipsKind_Hardware] = "a hardware register",
    [MipsKind_Cop2Condition] = "a condition code ($cc0 to $cc7)",
    [MipsKind_Pc] = "$pc",
    [MipsKind_Constant] = "a constant",
    [MipsKind_Immediate] = "a constant or a relocation such as %lo(x)",
    [MipsKind_Target] = "a label",
    [MipsKind_Address] = "an address",
    [MipsKind_GprOrConstant] = "a general register or a constant",
    [MipsKind_Float] = "a floating-point number",
    [MipsKind_RegisterList] = "a list of registers",
};

static const char *const POSITION_RULES[MipsPosition_COUNT] = {
    [MipsPosition_Plain] = "must not be in brackets",
    [MipsPosition_Base] = "must be in round brackets",
    [MipsPosition_Element] = "must be in square brackets",
    [MipsPosition_Absent] = "must be left out",
};

static const char *const RELATION_RULES[MipsRelation_COUNT] = {
    [MipsRelation_SameAsFirst] = "must be the same register as the first",
    [MipsRelation_Above] = "must differ from the register before it",
    [MipsRelation_Below] = "must differ from the register before it",
    [MipsRelation_NotAbove] = "must not be above the register before it",
    [MipsRelation_Differs] = "must differ from the register before it",
    [MipsRelation_Restartable] = "must differ from the link register",
};

// How far one form got.
typedef struct Attempt {
  const MatchEntry *entry;
  unsigned index; // of the operand that failed
  Misfit misfit;
  MipsOperand operand;
  unsigned closeness;
} Attempt;

static Attempt attempt_form(const MatchEntry *entry, const Written *written) {
  const MatchInstruction *form = form_of(entry);
  Attempt attempt = {0};
  MipsOperand operands[MIPS_OPERAND_LIMIT];
  if (!form_complete(form, written->operands, written->count, operands))
    return attempt;
  attempt.entry = entry;
  for (; attempt.index < form->operand_count; attempt.index++) {
    attempt.operand = operands[attempt.index];
    attempt.misfit = form_test_operand(form, operands, attempt.index);
    if (attempt.misfit)
      break;
  }
  // A form with nothing left out is more likely meant, and a 16-bit form least.
  attempt.closeness = (written->count == form->operand_count) * 256 + attempt.index * 32 +
                      attempt.misfit * 2 + (form->size != 2);
  return attempt;
}

static void describe_values(const OperandClass *class, Buffer *out) {
  const char *sign = class_is_register(class) ? "$" : "";
  if (class->kind == MipsKind_RegisterList) {
    buffer_add_text(out, "is not a list that this instruction can hold");
  } else if (class->relation == MipsRelation_Pair) {
    buffer_add_text(out, "does not make a pair that this instruction can hold");
  } else if (class->values_count) {
    buffer_add_text(out, "must be one of");
    for (size_t i = 0; i < class->values_count; i++)
      buffer_format(out, "%s %s%" PRId64, i ? "," : "", sign, class->values[i]);
  } else if (class->min == class->max) {
    buffer_format(out, "must be %s%" PRId64, sign, class->min);
  } else {
    buffer_format(out, "must be from %s%" PRId64 " to %s%" PRId64, sign, class->min, sign,
                  class->loose ? UINT16_MAX : class->max);
  }
}

static void describe_misfit(const Attempt *attempt, Buffer *out) {
  const OperandClass *class = form_class(form_of(attempt->entry), attempt->index);
  switch (attempt->misfit) {
  case MISFIT_POSITION:
    buffer_add_text(out, POSITION_RULES[class->position]);
    break;
  case MISFIT_RANGE:
    describe_values(class, out);
    break;
  case MISFIT_ALIGNMENT:
    buffer_format(out, "must be a multiple of %d", 1 << class->shift);
    break;
  case MISFIT_RELATION:
    if (RELATION_RULES[class->relation])
      buffer_add_text(out, RELATION_RULES[class->relation]);
    else
      buffer_format(out, "and the position must add up to between %d and %d", class->end_min,
                    class->end_max);
    break;
  default:
    buffer_format(out, "must be %s", KIND_NAMES[class->kind]);
  }
}

static bool is_candidate(const MatchEntry *entry, unsigned forced_size) {
  return !forced_size || form_of(entry)->size == forced_size;
}

// "must be A or B", without a reason that another one includes.
static const char *join_reasons(Arena *arena, const Names *reasons) {
  Names parts = {0};
  VEC_FOR (reason, reasons) {
    Str text = str_of(*reason);
    bool included = false;
    VEC_FOR (other, reasons)
      included |= str_starts_with(str_of(*other), text) && strlen(*other) > text.length &&
                  (*other)[text.length] == ' ';
    if (included)
      continue;
    if (parts.count)
      str_consume(&text, STR("must be "));
    VEC_PUSH(arena, &parts, text.data);
  }
  return names_join(arena, &parts, " or ");
}

// Forms that came equally close may each allow other values.
static bool explain_operand(Assembler *as, const MipsMode *mode, Forms forms, const Attempt *best,
                            const Written *written, unsigned forced_size) {
  const char *at = written->text + best->operand.column;
  Names reasons = {0};
  for (const MatchEntry *entry = best->entry; entry != forms.end; entry++) {
    if (form_lacks(entry, mode) || !is_candidate(entry, forced_size))
      continue;
    Attempt attempt = attempt_form(entry, written);
    if (!attempt.entry || attempt.closeness != best->closeness)
      continue;
    Buffer reason = {.arena = as->arena};
    describe_misfit(&attempt, &reason);
    names_add(as->arena, &reasons, buffer_text(&reason));
  }
  const char *hint = "";
  if (*at == '$' && best->operand.value.symbol)
    hint = str_format(as->arena, "; '%.*s' names no register in this ABI",
                      STR_ARG(cursor_word(&(Cursor){at})));
  return error_at(as, at, "this operand of '%s' %s%s", mips_mnemonic(best->entry->instruction),
                  join_reasons(as->arena, &reasons), hint);
}

static bool explain_features(Assembler *as, const MipsMode *mode, const MatchEntry *entry,
                             bool others_exist) {
  const MatchPredicate *lacking =
      &mips_match_tables.predicates[__builtin_ctzll(form_lacks(entry, mode))];
  return error_at(as, NULL, "'%s' %sneeds %s", mips_mnemonic(entry->instruction),
                  others_exist ? "with these operands " : "",
                  match_text(&mips_match_tables, lacking->description));
}

// A form in the other encoding is the last thing to suggest.
static int distance_from_mode(const MatchEntry *entry, const MipsMode *mode) {
  uint64_t encodings = 1ULL << MipsPredicate_InStandard | 1ULL << MipsPredicate_InMicro;
  uint64_t lacking = form_lacks(entry, mode);
  return __builtin_popcountll(lacking) + (lacking & encodings ? 64 : 0);
}

static void keep_nearer(const MatchEntry **best, const MatchEntry *entry, const MipsMode *mode) {
  if (!*best || distance_from_mode(entry, mode) < distance_from_mode(*best, mode))
    *best = entry;
}

bool explain_mismatch(Assembler *as, const MipsMode *mode, Forms forms, const Written *written,
                      unsigned forced_size) {
  const char *mnemonic = mips_mnemonic(forms.begin->instruction);
  const MatchEntry *nearest = NULL, *fitting = NULL;
  Attempt best = {0};
  unsigned most_operands = 0;
  for (const MatchEntry *entry = forms.begin; entry != forms.end; entry++) {
    if (!is_candidate(entry, forced_size))
      continue;
    keep_nearer(&nearest, entry, mode);
    Attempt attempt = attempt_form(entry, written);
    if (form_lacks(entry, mode)) {
      if (attempt.entry && !attempt.misfit)
        keep_nearer(&fitting, entry, mode);
      continue;
    }
    if (most_operands < form_of(entry)->operand_count)
      most_operands = form_of(entry)->operand_count;
    if (attempt.entry && (!best.entry || attempt.closeness > best.closeness))
      best = attempt;
  }
  if (!nearest)
    return error_at(as, NULL, "'%s' has no %u-bit form", mnemonic, forced_size * 8);
  if (form_lacks(nearest, mode))
    return explain_features(as, mode, fitting ? fitting : nearest, false);
  if (fitting && best.misfit < MISFIT_RANGE && distance_from_mode(fitting, mode) == 1)
    return explain_features(as, mode, fitting, true);
  if (best.entry)
    return explain_operand(as, mode, forms, &best, written, forced_size);
  if (written->count > most_operands)
    return error_at(as, written->text + written->operands[most_operands].column,
                    "too many operands for '%s'", mnemonic);
  return error_at(as, written->text + strlen(written->text), "too few operands for '%s'", mnemonic);
}

bool explain_unknown_mnemonic(Assembler *as, const MipsMode *mode, Str mnemonic) {
  MatchFeatures available = {{mode->predicates}};
  MatchRequest request = {.tables = &mips_match_tables,
                          .variant = mips_match_tables.variants,
                          .available = &available,
                          .mnemonic = mnemonic};
  Str similar = worth_a_suggestion(as) ? match_suggest_mnemonic(&request) : (Str){0};
  if (similar.length)
    return error_at(as, NULL, "unknown instruction '%.*s'; did you mean '%.*s'?", STR_ARG(mnemonic),
                    STR_ARG(similar));
  return error_at(as, NULL, "unknown instruction '%.*s'", STR_ARG(mnemonic));
}

static bool allows_odd_register(MipsFeatures features, MipsPrecision precision) {
  if (precision == MipsPrecision_Doubleword)
    return features & MIPS_FEATURE(Fp64);
  if (precision == MipsPrecision_Half && !(features & (MIPS_FEATURE(Fp64) | MIPS_FEATURE(Fpxx))))
    return true;
  return features & (MIPS_FEATURE(Mips32) | MIPS_FEATURE(Fp64)) &&
         !(features & MIPS_FEATURE(NoOddSpreg));
}

bool check_register_groups(Assembler *as, const MipsMode *mode, const char *text,
                           const MipsInstruction *instruction) {
  const MatchInstruction *form = &mips_match_tables.instructions[instruction->opcode];
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const OperandClass *class = form_class(form, i);
    const char *at = text + instruction->operands[i].column;
    int number = (int)instruction->operands[i].value.addend;
    if (class->group && number % class->group)
      warning_at(as, at, "the condition code should be a multiple of %d", class->group);
    // In a load or store, a bare number names a register of any coprocessor.
    bool is_bare = instruction->macro && instruction->operands[i].register_kinds != MIPS_FPR;
    if (!(number & 1) || is_bare || !class->precision ||
        allows_odd_register(mode->features, class->precision))
      continue;
    // Old code for 32-bit registers does this, and has always been let through.
    if (mode->features & (MIPS_FEATURE(Fp64) | MIPS_FEATURE(Fpxx)))
      return error_at(as, at, "$f%d must be an even register in this floating-point mode", number);
    warning_at(as, at, "$f%d should be an even register", number);
  }
  return true;
}

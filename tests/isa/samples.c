#include "tests/isa/samples.h"

#include "harness/rng.h"
#include "impl/mips/isa/form.h"
#include "tests/test.h"

enum { ATTEMPTS = 5000 };

static const char *const PREFIXES[MipsKind_COUNT] = {
    [MipsKind_Fpr] = "f",    [MipsKind_Fcc] = "fcc",          [MipsKind_Accumulator] = "ac",
    [MipsKind_Vector] = "w", [MipsKind_Cop2Condition] = "cc",
};

static int64_t choose_value(Rng *rng, const OperandClass *class) {
  if (class->values_count) {
    int64_t value = class->values[rng_below(rng, class->values_count)];
    return class->relation == MipsRelation_Pair ? value % 32 : value;
  }
  uint64_t steps = (uint64_t)(class->max - class->min) >> class->shift;
  uint64_t choices[] = {0, steps, rng_below(rng, steps + 1)};
  int64_t value = class->min + (int64_t)(choices[rng_below(rng, 3)] << class->shift);
  return class->precision ? value & ~1 : value;
}

static bool choose_operands(Rng *rng, const MatchInstruction *form, MipsOperand *operands) {
  static Symbol target;
  for (unsigned i = 0; i < form->operand_count; i++) {
    const OperandClass *class = form_class(form, i);
    operands[i] = mips_constant(choose_value(rng, class));
    if (class->kind == MipsKind_Target)
      operands[i].value.symbol = &target;
    if (class_is_register(class))
      operands[i].register_kinds = (uint16_t)(1 << class->kind);
    if (form_test_operand(form, operands, i))
      return false;
  }
  return true;
}

static void write_operand(const OperandClass *class, int64_t value, Buffer *out) {
  if (class->kind == MipsKind_Pc) {
    buffer_add_text(out, "$pc");
  } else if (class_is_register(class)) {
    buffer_format(out, "$%s%d", PREFIXES[class->kind] ? PREFIXES[class->kind] : "", (int)value);
  } else if (class->kind == MipsKind_Target) {
    buffer_add_text(out, "target");
  } else if (class->kind == MipsKind_RegisterList) {
    for (; value; value &= value - 1)
      buffer_format(out, "$%d%s", __builtin_ctzll(value), value & (value - 1) ? "," : "");
  } else {
    buffer_add_int(out, value);
  }
}

static const char *write_statement(Arena *arena, Rng *rng, const MatchEntry *entry) {
  const MatchInstruction *form = form_of(entry);
  MipsOperand operands[MIPS_OPERAND_LIMIT];
  for (unsigned attempt = 0; !choose_operands(rng, form, operands); attempt++)
    if (attempt == ATTEMPTS)
      fail_msg("no operands fit %s", match_text(&mips_match_tables, form->name));
  Buffer out = {.arena = arena};
  buffer_format(&out, "%s ", mips_mnemonic(entry->instruction));
  for (unsigned i = 0; i < form->operand_count; i++) {
    MipsPosition position = form_class(form, i)->position;
    bool base = position == MipsPosition_Base, element = position == MipsPosition_Element;
    buffer_add_text(&out, base ? "(" : element ? "[" : i ? "," : "");
    if (position != MipsPosition_Absent)
      write_operand(form_class(form, i), operands[i].value.addend, &out);
    buffer_add_text(&out, base ? ")" : element ? "]" : "");
  }
  return buffer_text(&out);
}

Samples sample_forms(Arena *arena, const char *cpu, const char *ases, bool new_abi) {
  MipsFeatures features = mips_cpu_features(str_of(cpu)) | (new_abi ? MIPS_FEATURE(Gp64) : 0);
  for (Str rest = str_of(ases ? ases : ""); rest.length;)
    features |= mips_feature_named(str_cut(&rest, ','));
  MipsMode mode = mips_mode(mips_features_implied(features), new_abi);

  Samples samples = {0};
  Rng rng = {1};
  const MatchVariant *all = mips_match_tables.variants;
  for (const MatchEntry *entry = all->entries; entry != all->entries + all->entry_count; entry++)
    for (int i = 0; i < SAMPLES && form_of(entry)->size && !form_lacks(entry, &mode); i++)
      VEC_PUSH(arena, &samples,
               (Sample){match_text(&mips_match_tables, form_of(entry)->name),
                        write_statement(arena, &rng, entry)});
  return samples;
}

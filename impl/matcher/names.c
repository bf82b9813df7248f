// Names that the matcher looks up besides mnemonics and tokens: registers and mnemonic aliases.
#include "impl/matcher/build.h"

static void add_register_name(const Target *target, Map *names, Str name, Register *reg) {
  if (!name.length)
    return;
  MapEntry *entry = map_entry(target->arena, names, name);
  const Register *first = entry->value;
  if (!first)
    entry->value = reg;
  else if (!td_get_bit(target->parser, "AllowDuplicateRegisterNames"))
    target_fail(target, reg->record,
                "two registers have one name: %s and %s are both written '%.*s'; set "
                "AllowDuplicateRegisterNames to let the first win",
                first->name.data, reg->name.data, STR_ARG(name));
}

void names_read_registers(Matcher *matcher) {
  const Target *target = matcher->target;
  bool names = td_get_bit(target->parser, "ShouldEmitMatchRegisterName");
  bool alt_names = td_get_bit(target->parser, "ShouldEmitMatchRegisterAltName");
  for (size_t i = 1; i < target->registers.count; i++) {
    Register *reg = target->registers.items[i];
    if (names)
      add_register_name(target, &matcher->register_names, reg->asm_name, reg);
    const TdValue *others = alt_names ? target_list(target, reg->record, "AltNames") : NULL;
    for (uint32_t j = 0; others && j < others->count; j++)
      if (others->items[j]->kind == TD_STRING)
        add_register_name(target, &matcher->register_alt_names, str_trim(td_text(others->items[j])),
                          reg);
  }
}

// An alias without features is the last resort, so it stays at the end.
static void add_mnemonic_alias(Matcher *matcher, Map *table, const TdRecord *record) {
  const Target *target = matcher->target;
  Str from = lower_case(target->arena, target_string(target, record, "FromMnemonic"));
  MnemonicAlias alias = {
      .to = lower_case(target->arena, target_string(target, record, "ToMnemonic"))};
  uint32_t listed;
  alias.features = required_features(matcher, record, &listed);
  // Without features it is harmless, and can hide a common alias from one variant.
  if (listed && str_equal(from, td_get_string(record, "ToMnemonic")))
    target_fail(target, record, "'%s' is an alias of itself", from.data);
  if (listed != target_list(target, record, "Predicates")->count)
    target_fail(target, record, "a MnemonicAlias may require only assembler predicates");
  MapEntry *entry = map_entry(target->arena, table, from);
  if (!entry->value)
    entry->value = ARENA_NEW(target->arena, MnemonicAliases);
  MnemonicAliases *aliases = entry->value;
  if (aliases->count && !VEC_LAST(aliases).features->predicates.count) {
    MnemonicAlias last_resort = VEC_LAST(aliases);
    if (!listed && !str_equal(last_resort.to, alias.to))
      target_fail(target, record, "'%s' is already an alias of '%s', with no features to choose by",
                  from.data, last_resort.to.data);
    if (!listed)
      return;
    VEC_LAST(aliases) = alias;
    alias = last_resort;
  }
  VEC_PUSH(target->arena, aliases, alias);
}

// A variant's own aliases of a mnemonic hide the common ones.
void names_read_mnemonic_aliases(Matcher *matcher) {
  Arena *arena = matcher->target->arena;
  TdRecordVec defs = target_defs(matcher->target, "MnemonicAlias");
  Map common = {0};
  VEC_FOR (def, &defs) {
    Str only = td_get_string(*def, "AsmVariantName");
    if (!only.length)
      add_mnemonic_alias(matcher, &common, *def);
    VEC_FOR (variant, &matcher->variants)
      if (only.length && str_equal(only, variant->name))
        add_mnemonic_alias(matcher, &variant->mnemonic_aliases, *def);
  }
  VEC_FOR (variant, &matcher->variants)
    VEC_FOR (alias, &common.entries)
      if (!map_find(&variant->mnemonic_aliases, alias->key))
        map_put(arena, &variant->mnemonic_aliases, alias->key, alias->value);
}

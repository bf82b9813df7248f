// Looks the mnemonic up in the generated match table.
#include "harness/asm/family.h"

#include "impl/match/match.h"
#include "impl/mips/isa/instruction.h"

static const MatchEntry *forms_of(const char *mnemonic, size_t *count) {
  const MatchVariant *variant = &mips_match_tables.variants[0];
  const MatchName *name = match_find(&mips_match_tables, &variant->mnemonics, str_of(mnemonic));
  *count = name ? name->count : 0;
  return name ? &variant->entries[name->first] : NULL;
}

const char *statement_extension(Arena *arena, const Statement *statement) {
  size_t count;
  const MatchEntry *forms = forms_of(statement_construct(arena, statement), &count);
  uint64_t needs = count ? ~0ULL : 0;
  for (size_t i = 0; i < count; i++)
    needs &= mips_match_tables.feature_sets[forms[i].features];
  for (; needs; needs &= needs - 1) {
    const char *need = match_text(&mips_match_tables,
                                  mips_match_tables.predicates[__builtin_ctzll(needs)].description);
    if (str_ends_with(str_of(need), STR(" extension")) || str_ends_with(str_of(need), STR(" CPU")))
      return need;
  }
  return NULL;
}

const char *statement_macro_family(Arena *arena, const Statement *statement) {
  static const char *const FAMILIES[MipsMacro_COUNT] = {[MipsMacro_AluImmediate] = "arithmetic",
                                                        [MipsMacro_Set] = "set on condition",
                                                        [MipsMacro_Branch] = "branch",
                                                        [MipsMacro_Divide] = "divide",
                                                        [MipsMacro_Multiply] = "multiply",
                                                        [MipsMacro_Rotate] = "rotate",
                                                        [MipsMacro_TrapImmediate] = "trap",
                                                        [MipsMacro_LoadImmediate] = "li",
                                                        [MipsMacro_LoadAddress] = "la",
                                                        [MipsMacro_LoadFloat] = "float constant",
                                                        [MipsMacro_Memory] = "load or store",
                                                        [MipsMacro_Unaligned] = "unaligned access",
                                                        [MipsMacro_Jump] = "jump"};
  const char *construct = statement_construct(arena, statement);
  // These two become pairs of instructions in o32, in code of their own.
  if (!strcmp(construct, "ld") || !strcmp(construct, "sd"))
    return "ld or sd";
  size_t count;
  const MatchEntry *forms = forms_of(construct, &count);
  MipsMacro macro = 0;
  for (size_t i = 0; !macro && i < count; i++)
    macro = mips_instruction_data[forms[i].instruction].macro;
  return FAMILIES[macro];
}

const char *statement_family(Arena *arena, const Statement *statement) {
  if (statement->kind == STATEMENT_EXPANSION)
    return "a macro";
  if (statement->kind == STATEMENT_SECTION)
    return "the end of a section";
  const char *family = statement_macro_family(arena, statement);
  return family ? family : statement_construct(arena, statement);
}

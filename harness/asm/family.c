// Looks the mnemonic up in the generated match table.
#include "harness/asm/family.h"

#include "impl/match/match.h"
#include "impl/mips/isa/instruction.h"

static MipsMacro macro_of(Str mnemonic) {
  const MatchVariant *variant = &mips_match_tables.variants[0];
  const MatchName *name = match_find(&mips_match_tables, &variant->mnemonics, mnemonic);
  MipsMacro macro = 0;
  for (uint32_t i = 0; name && !macro && i < name->count; i++)
    macro = mips_instruction_data[variant->entries[name->first + i].instruction].macro;
  return macro;
}

const char *statement_family(Arena *arena, const Statement *statement) {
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
  if (statement->kind == STATEMENT_EXPANSION)
    return "a macro";
  if (statement->kind == STATEMENT_SECTION)
    return "the end of a section";
  const char *construct = statement_construct(arena, statement);
  // These two become pairs of instructions in o32, in code of their own.
  if (!strcmp(construct, "ld") || !strcmp(construct, "sd"))
    return "ld or sd";
  const char *family = FAMILIES[macro_of(str_of(construct))];
  return family ? family : construct;
}

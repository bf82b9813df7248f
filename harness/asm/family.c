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

bool has_word(const char *words, Str word) {
  for (Str rest = str_of(words); rest.length;)
    if (str_equal(str_cut(&rest, ' '), word))
      return true;
  return false;
}

static const char *directive_family(Str directive) {
  static const char *const FAMILIES[][2] = {
      {"integer data", ".byte .2byte .4byte .8byte .half .hword .short .int .long .word .dword "
                       ".quad .octa .dc .dc.a .dc.b .dc.w .dc.l"},
      {"float data", ".float .single .double .dc.s .dc.d"},
      {"string data", ".ascii .asciz .asciiz .string .string8 .string16 .string32 .string64"},
      {"an alignment", ".align .balign .balignw .balignl .p2align .p2alignw .p2alignl"},
      {"a binding", ".globl .global .local .weak"},
      {".comm", ".comm .lcomm"},
      {".section", ".section .pushsection"},
      {"a TLS datum", ".dtprelword .dtpreldword .tprelword .tpreldword"}};
  for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
    if (has_word(FAMILIES[i][1], directive))
      return FAMILIES[i][0];
  return str_starts_with(directive, STR(".cfi_")) ? "a CFI directive"
         : str_starts_with(directive, STR(".if")) ? "a condition"
                                                  : NULL;
}

const char *statement_family(Arena *arena, const Statement *statement) {
  if (statement->kind == STATEMENT_EXPANSION)
    return "a macro";
  const char *construct = statement_construct(arena, statement);
  if (!statement->word.length)
    return "the end of the input";
  if (statement->kind == STATEMENT_ASSIGNMENT)
    return "an assignment";
  const char *family = construct[0] == '.' ? directive_family(str_of(construct))
                                           : statement_macro_family(arena, statement);
  return family ? family : construct;
}

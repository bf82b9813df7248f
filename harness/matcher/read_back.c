// LLVM's match tables, operand parser table, register names and mnemonic aliases.
#include "harness/matcher/reader.h"

static const Instruction *instruction_named(Reader *r, Str name) {
  MapEntry *entry = map_entry(r->arena, &r->instructions, name);
  if (!entry->value)
    entry->value = arena_copy(r->arena, &(Instruction){.name = name}, sizeof(Instruction));
  return entry->value;
}

// Takes "{ 12 /* add */, " from a row, and returns the mnemonic as LLVM stores it.
static Str take_mnemonic(Reader *r, Str *row) {
  Str mnemonic = text_before(text_after(*row, "/* "), " */, ");
  *row = text_after(*row, " */, ");
  return lower_case(r->arena, mnemonic);
}

static Str take_cell(Str *row) {
  return str_trim(str_cut(row, ','));
}

static MatcherEntry *read_entry(Reader *r, Str row) {
  MatcherEntry *entry = ARENA_NEW(r->arena, MatcherEntry);
  entry->mnemonic = take_mnemonic(r, &row);
  entry->instruction = instruction_named(r, text_after(take_cell(&row), "::"));
  const Conversion *conversion = reader_look_up(r, &r->conversions, take_cell(&row));
  entry->steps = conversion->steps.items;
  entry->step_count = conversion->steps.count;
  entry->converter = conversion->converter;
  entry->features = reader_look_up(r, &r->feature_sets, take_cell(&row));
  MatcherClasses classes = {0};
  for (row = text_after(row, "{ "); str_starts_with(row, STR("MCK_")); row = text_after(row, ", "))
    VEC_PUSH(r->arena, &classes, reader_look_up(r, &r->classes, text_word(row)));
  entry->classes = classes.items;
  entry->operand_count = classes.count;
  return entry;
}

// Tables are numbered by their place, and a switch leads to each from its variant's number.
static uint32_t variant_of_table(Reader *r, Str table) {
  Str before = text_before(
      r->text, str_format(r->arena, ": Start = std::begin(MatchTable%.*s)", STR_ARG(table)));
  const char *blank = memrchr(before.data, ' ', before.length);
  return text_number(r, str_from(before, blank ? blank - before.data : 0));
}

static void read_variants(Reader *r) {
  static const char HEADING[] = "static const MatchEntry MatchTable";
  for (Str rest = text_after(r->text, HEADING); rest.length; rest = text_after(rest, HEADING)) {
    MatcherVariant variant = {.number = variant_of_table(r, text_word(rest))};
    str_cut(&rest, '\n');
    for (Str row; next_line(&rest, &row) && str_starts_with(row, STR("{"));)
      VEC_PUSH(r->arena, &variant.entries, read_entry(r, row));
    VEC_PUSH(r->arena, &r->matcher->variants, variant);
  }
  if (!r->matcher->variants.count)
    reader_fail(r, "there is no match table");
}

static void read_operand_parsers(Reader *r) {
  Str row, rest = reader_section(r, "static const OperandMatchEntry OperandMatchTable[");
  while (next_line(&rest, &row)) {
    if (!str_starts_with(row, STR("{")))
      continue;
    OperandParser parser = {.mnemonic = take_mnemonic(r, &row)};
    parser.operand_mask = text_number(r, row);
    row = text_after(row, "*/, ");
    parser.class = reader_look_up(r, &r->classes, take_cell(&row));
    parser.features = reader_look_up(r, &r->feature_sets, text_word(str_trim(row)));
    VEC_PUSH(r->arena, &r->matcher->operand_parsers, parser);
  }
}

// Names are matched by nested switches, with the whole name in a comment at each leaf.
static void read_register_names(Reader *r, const char *heading, Map *names) {
  for (Str line, rest = reader_section(r, heading); next_line(&rest, &line);)
    if (str_consume(&line, STR("return ")) && str_contains(line, STR("// \"")))
      map_put(r->arena, names, text_quoted(line), reader_register(r, text_before(line, ";")));
}

static const FeatureSet *tested_features(Reader *r, Str line) {
  Numbers numbers = {0};
  while ((line = text_after(line, "Features.test(")).length) {
    const Predicate *predicate = reader_look_up(r, &r->predicates, text_word(line));
    VEC_PUSH(r->arena, &numbers, predicate->number);
  }
  return matcher_feature_set(r->matcher, numbers.items, numbers.count);
}

// A variant's own aliases come first, and hide the common ones.
static void add_aliases(Reader *r, int64_t only, Str from, MnemonicAliases *aliases) {
  VEC_FOR (variant, &r->matcher->variants)
    if ((only < 0 || only == variant->number) && !map_find(&variant->mnemonic_aliases, from))
      map_put(r->arena, &variant->mnemonic_aliases, from, aliases);
}

static void read_mnemonic_aliases(Reader *r) {
  int64_t variant = -1;
  MnemonicAliases *aliases = NULL;
  Str condition = STR("");
  for (Str rest = reader_section(r, "static void applyMnemonicAliases("); rest.length;) {
    Str line = str_cut(&rest, '\n');
    if (str_starts_with(line, STR("  case ")) && str_ends_with(line, STR(":")))
      variant = text_number(r, text_after(line, "case "));
    else if (str_starts_with(line, STR("  switch (Mnemonic")))
      variant = -1;
    if (str_contains(line, STR("\t // \""))) {
      aliases = ARENA_NEW(r->arena, MnemonicAliases);
      add_aliases(r, variant, text_quoted(text_after(line, "\t // ")), aliases);
      line = text_before(line, "\t // ");
    }
    line = str_trim(line);
    if (str_contains(line, STR("Features.test("))) {
      condition = line;
    } else if (aliases && str_starts_with(line, STR("Mnemonic = "))) {
      VEC_PUSH(r->arena, aliases,
               (MnemonicAlias){text_quoted(line), tested_features(r, condition)});
      condition = STR("");
    }
  }
}

static void read_all(void *context) {
  Reader *r = context;
  read_features(r);
  read_conversions(r);
  read_register_names(r, " MatchRegisterName(", &r->matcher->register_names);
  read_register_names(r, " MatchRegisterAltName(", &r->matcher->register_alt_names);
  read_classes(r);
  read_variants(r);
  read_operand_parsers(r);
  read_mnemonic_aliases(r);
}

const Matcher *matcher_read_back(Arena *arena, Str text, const Matcher *ours,
                                 const char **problem) {
  Reader r = {.arena = arena,
              .text = text,
              .matcher = ARENA_NEW(arena, Matcher),
              .target = ARENA_NEW(arena, Target),
              .problem = "it is too large"};
  r.target->arena = arena;
  r.matcher->target = r.target;
  r.matcher->mnemonic_first = ours->mnemonic_first;
  VEC_FOR (reg, &ours->target->registers) {
    VEC_PUSH(arena, &r.target->registers, *reg);
    if (*reg)
      map_put(arena, &r.registers, (*reg)->name, *reg);
  }
  if (arena_run(arena, read_all, &r) == ARENA_FINISHED)
    return r.matcher;
  *problem = r.problem;
  return NULL;
}

// Turns each instruction and InstAlias into entries: a class for each word of its asm string, and
// the steps that make the instruction's operands from those words.
#include "impl/match/match.h"
#include "impl/matcher/build.h"

// What a word of the asm string supplies.
typedef struct Parsed {
  MatcherClass *class;
  Str gap;
  Str written;  // the operand's name in the asm string; empty for a token
  Str name;     // the same, but an input that is tied to an output goes by the output's name
  int part;     // of the named operand, or -1 for all of it
  bool is_used; // by an alias's result or by a tie
} Parsed;

typedef struct Reader {
  Matcher *matcher;
  Target *target;
  Map registers_by_name;
  MatcherEntries entries, short_forms;
  // The entry in hand.
  const Syntax *syntax;
  MatcherEntry entry;
  Words words;
  AliasResult alias;
  VEC(Parsed) parsed;
  VEC(MatcherStep) steps;
  Buffer scratch;
  Map texts;
} Reader;

static const Register *named_register(Reader *r, const Word *word) {
  if (!word->stands_alone)
    return NULL;
  Str name = word->text;
  if (!r->syntax->register_prefix.length)
    name = lower_case(r->target->arena, name);
  else if (!str_consume(&name, r->syntax->register_prefix))
    return NULL;
  return map_get(&r->registers_by_name, name);
}

// Splits the record's asm string, and returns its first word after the mnemonic.
static size_t begin_entry(Reader *r, const TdRecord *record, const Instruction *instruction) {
  syntax_split(r->target, r->syntax, record, &r->words);
  const Word *first = &r->words.items[0];
  bool mnemonic_first = r->matcher->mnemonic_first;
  bool has_mnemonic = first->text.data[0] != '$';
  if (mnemonic_first && !has_mnemonic)
    target_fail(r->target, record, "the asm string must begin with a mnemonic, not an operand");
  r->entry =
      (MatcherEntry){.mnemonic = has_mnemonic ? lower_case(r->target->arena, first->text) : STR(""),
                     .instruction = instruction,
                     .record = record,
                     .variant = r->syntax->variant};
  r->parsed.count = r->steps.count = 0;
  return mnemonic_first;
}

// False if the word is an operand. With the RegisterPrefix "$", a register's name is not.
static bool add_token(Reader *r, const Word *word) {
  const Register *reg = named_register(r, word);
  if (!reg && word->operand.length)
    return false;
  MatcherClass *class =
      reg ? classes_singleton(r->matcher, reg) : classes_token(r->matcher, word->text);
  VEC_PUSH(r->target->arena, &r->parsed, (Parsed){.class = class, .gap = word->gap, .part = -1});
  return true;
}

static void add_operand(Reader *r, const Word *word, const OperandType *type, Str name, int part) {
  MatcherClass *class = type ? matcher_class_of_type(r->matcher, type) : NULL;
  if (!class)
    target_fail(r->target, r->entry.record, "$%.*s has no match class: '%s' needs to be %s",
                STR_ARG(word->operand), type ? type->record->name.data : "?",
                type && type->is_operand ? "given a ParserMatchClass"
                                         : "an Operand or a register class");
  VEC_PUSH(r->target->arena, &r->parsed,
           (Parsed){class, word->gap, word->operand, name, part, false});
}

enum { ANY_PART = -2 };

// The first parsed operand from `start` on that has this name, or -1.
static int find_parsed(const Reader *r, Str name, int part, size_t start) {
  for (size_t i = start; i < r->parsed.count; i++)
    if (str_equal(r->parsed.items[i].name, name) &&
        (part == ANY_PART || r->parsed.items[i].part == part))
      return (int)i;
  return -1;
}

static void add_step(Reader *r, MatchStepKind kind, int64_t value, uint32_t count) {
  const MatcherClass *class = kind == MATCH_STEP_OPERAND ? r->parsed.items[value].class : NULL;
  VEC_PUSH(r->target->arena, &r->steps,
           (MatcherStep){{.value = value, .kind = kind, .count = count}, class});
}

// The parsed operand that fills a slot, or -1.
static int parsed_for_slot(const Reader *r, int slot) {
  VEC_FOR (made, &r->steps) {
    slot -= made->step.count;
    if (slot < 0)
      return made->step.kind == MATCH_STEP_OPERAND ? (int)made->step.value : -1;
  }
  return -1;
}

static void require_same(Reader *r, int first, int second) {
  if (first >= 0 && second >= 0 && first != second) {
    VEC_LAST(&r->steps).step.same[0] = first;
    VEC_LAST(&r->steps).step.same[1] = second;
  }
}

static int tied_slot(const Instruction *instruction, const Operand *operand) {
  return operand->type->width == 1 ? instruction->slots[operand->first_slot].tied_to : -1;
}

static Str syntax_of(Reader *r) {
  r->scratch.count = 0;
  VEC_FOR (parsed, &r->parsed) {
    if (parsed != r->parsed.items)
      for (size_t i = 0; i < parsed->gap.length; i++)
        if (parsed->gap.data[i] != '\\' && parsed->gap.data[i] != '$')
          buffer_add_char(&r->scratch, parsed->gap.data[i]);
    buffer_add_char(&r->scratch, '$');
  }
  return str_of(intern(r->target->arena, &r->texts, buffer_str(&r->scratch)));
}

static Str converter_of(const MatcherEntry *entry) {
  const TdRecord *instruction = entry->instruction->record;
  bool applies =
      entry->record == instruction || td_get_bit(entry->record, "UseInstAsmMatchConverter");
  return applies ? td_get_string(instruction, "AsmMatchConverter") : STR("");
}

static void finish_entry(Reader *r, MatcherEntries *list) {
  Arena *arena = r->target->arena;
  MatcherEntry *entry = arena_copy(arena, &r->entry, sizeof r->entry);
  const TdRecord *record = entry->record;
  if (r->parsed.count > MATCH_OPERAND_LIMIT || r->steps.count > UINT8_MAX)
    target_fail(r->target, record, "an asm string may have at most %d operands and tokens",
                MATCH_OPERAND_LIMIT);
  entry->features = required_features(r->matcher, record, &entry->listed_predicates);
  entry->syntax = syntax_of(r);
  entry->operand_count = r->parsed.count;
  entry->classes = ARENA_ARRAY(arena, MatcherClass *, r->parsed.count);
  for (size_t i = 0; i < r->parsed.count; i++)
    entry->classes[i] = r->parsed.items[i].class;
  entry->converter = converter_of(entry);
  if (!entry->converter.length && r->steps.count) {
    entry->step_count = r->steps.count;
    entry->steps = arena_copy(arena, r->steps.items, r->steps.count * sizeof *entry->steps);
  }
  VEC_PUSH(arena, list, entry);
}

static void parse_instruction_operand(Reader *r, const Word *word) {
  const Instruction *instruction = r->entry.instruction;
  const Operand *operand = instruction_operand(instruction, word->operand);
  if (!operand)
    target_fail(r->target, instruction->record,
                "the asm string names $%.*s, which is not an operand", STR_ARG(word->operand));
  int tied_to = tied_slot(instruction, operand);
  if (tied_to >= 0) {
    const Operand *output = instruction_operand_at(instruction, tied_to);
    add_operand(r, word, operand->type, output->name, tied_to - (int)output->first_slot);
  } else if (operand_is_parsed_in_parts(operand->type)) {
    for (uint32_t i = 0; i < operand->type->width; i++)
      add_operand(r, word, instruction->slots[operand->first_slot + i].type, operand->name, (int)i);
  } else {
    add_operand(r, word, operand->type, operand->name, -1);
  }
}

static int find_written(const Reader *r, Str name) {
  for (size_t i = 0; i < r->parsed.count; i++)
    if (str_equal(r->parsed.items[i].written, name))
      return (int)i;
  return -1;
}

static void make_instruction_operand(Reader *r, const Operand *operand) {
  int tied_to = tied_slot(r->entry.instruction, operand);
  int parsed = find_parsed(r, operand->name, ANY_PART, 0);
  uint32_t width = operand->type->width;
  if (tied_to >= 0) {
    add_step(r, MATCH_STEP_TIED, tied_to, 1);
    require_same(r, parsed_for_slot(r, tied_to), find_written(r, operand->name));
  } else if (parsed < 0) {
    add_step(r, MATCH_STEP_IMMEDIATE, 0, 1);
  } else if (r->parsed.items[parsed].part < 0) {
    add_step(r, MATCH_STEP_OPERAND, parsed, width);
  } else {
    for (uint32_t i = 0; i < width; i++) {
      int part = find_parsed(r, operand->name, (int)i, parsed);
      add_step(r, part < 0 ? MATCH_STEP_IMMEDIATE : MATCH_STEP_OPERAND, part < 0 ? 0 : part, 1);
    }
  }
}

static int short_form_operand(const Reader *r, Str text) {
  Str name = str_trim(text);
  int parsed = str_consume(&name, STR("$")) && name.length ? find_parsed(r, name, ANY_PART, 0) : -1;
  if (parsed < 0)
    target_fail(r->target, r->entry.record,
                "TwoOperandAliasConstraint must be '$a = $b', with operands of the asm string; "
                "'%.*s' is not one",
                STR_ARG(str_trim(text)));
  return parsed;
}

static int renumber(int parsed, int dropped, int kept) {
  parsed = parsed == dropped ? kept : parsed;
  return parsed - (parsed > dropped);
}

// "$a = $b" lets $a be left out of the text, and take the value of $b.
static void add_short_form(Reader *r, Str constraint) {
  int dropped = short_form_operand(r, str_cut(&constraint, '='));
  int kept = short_form_operand(r, constraint);
  if (dropped == kept)
    target_fail(r->target, r->entry.record, "TwoOperandAliasConstraint names one operand twice");
  VEC_FOR (made, &r->steps) {
    MatchStep *step = &made->step;
    if (step->kind == MATCH_STEP_OPERAND) {
      made->class = r->parsed.items[step->value == dropped ? kept : step->value].class;
      step->value = renumber((int)step->value, dropped, kept);
    }
    for (int i = 0; i < 2; i++)
      step->same[i] = renumber(step->same[i], dropped, kept);
  }
  Parsed *gone = &r->parsed.items[dropped];
  memmove(gone, gone + 1, (--r->parsed.count - dropped) * sizeof *gone);
  finish_entry(r, &r->short_forms);
}

static bool repeats_an_operand(const Words *words) {
  VEC_FOR (word, words)
    for (const Word *earlier = words->items; word->text.data[0] == '$' && earlier != word;
         earlier++)
      if (str_equal(earlier->text, word->text))
        return true;
  return false;
}

static void read_instruction(Reader *r, const Instruction *instruction) {
  size_t first = begin_entry(r, instruction->record, instruction);
  // Only a custom converter could check that both places hold the same value.
  if (repeats_an_operand(&r->words) && !converter_of(&r->entry).length) {
    // Its registers get their classes all the same, which can change the order of other entries.
    for (size_t i = first; i < r->words.count; i++) {
      const Register *reg = named_register(r, &r->words.items[i]);
      if (reg)
        classes_singleton(r->matcher, reg);
    }
    return;
  }
  for (size_t i = first; i < r->words.count; i++)
    if (!add_token(r, &r->words.items[i]))
      parse_instruction_operand(r, &r->words.items[i]);
  for (uint32_t i = 0; i < instruction->operand_count; i++)
    make_instruction_operand(r, &instruction->operands[i]);
  finish_entry(r, &r->entries);
  Str constraint = td_get_string(instruction->record, "TwoOperandAliasConstraint");
  if (constraint.length)
    add_short_form(r, constraint);
}

static void parse_alias_operand(Reader *r, const Word *word) {
  VEC_FOR (argument, &r->alias.arguments) {
    if (argument->kind == MATCH_STEP_OPERAND && str_equal(argument->name, word->operand)) {
      add_operand(r, word, argument->type, argument->name, argument->part);
      return;
    }
  }
  target_fail(r->target, r->entry.record, "the asm string names $%.*s, which is not in the result",
              STR_ARG(word->operand));
}

// An alias may write a tied operand twice: each tie then claims the next mention of its output.
// As in LLVM, not with ReportMultipleNearMisses. Returns that mention, or -1.
static int claim_mention(Reader *r, int output) {
  if (output < 0 || td_get_bit(r->target->parser, "ReportMultipleNearMisses"))
    return -1;
  int next = output;
  do
    next = find_parsed(r, r->parsed.items[output].name, ANY_PART, next + 1);
  while (next >= 0 && r->parsed.items[next].is_used);
  if (next >= 0)
    r->parsed.items[next].is_used = true;
  return next;
}

static void make_implied_operand(Reader *r, int tied_to) {
  int output = parsed_for_slot(r, tied_to);
  add_step(r, MATCH_STEP_TIED, tied_to, 1);
  require_same(r, output, claim_mention(r, output));
}

static void make_alias_operand(Reader *r, const AliasArgument *argument) {
  bool is_constant = argument->kind != MATCH_STEP_OPERAND;
  int parsed = is_constant ? -1 : find_parsed(r, argument->name, argument->part, 0);
  if (parsed < 0 && !is_constant)
    target_fail(r->target, r->entry.record, "the result needs $%s, which is not in the asm string",
                argument->name.data);
  // A tied input of another type is given in its own right, but must still agree with the output.
  int tied_to = tied_slot(r->entry.instruction, argument->operand);
  if (tied_to >= 0) {
    add_step(r, MATCH_STEP_TIED, tied_to, 0);
    require_same(r, parsed_for_slot(r, tied_to), parsed);
    claim_mention(r, parsed_for_slot(r, tied_to));
  }
  if (!is_constant)
    r->parsed.items[parsed].is_used = true;
  add_step(r, argument->kind, is_constant ? argument->value : parsed,
           argument->part < 0 ? argument->operand->type->width : 1);
}

// Only a tie can check that two mentions of an operand agree.
static void check_mentions(const Reader *r) {
  VEC_FOR (parsed, &r->parsed)
    if (parsed->name.length && !parsed->is_used)
      target_fail(r->target, r->entry.record,
                  "the asm string repeats an operand more often than a tie can check: $%s",
                  parsed->name.data);
}

static void read_alias(Reader *r, const TdRecord *record) {
  alias_result_read(r->target, record, &r->alias);
  const Instruction *instruction = r->alias.instruction;
  for (size_t i = begin_entry(r, record, instruction); i < r->words.count; i++)
    if (!add_token(r, &r->words.items[i]))
      parse_alias_operand(r, &r->words.items[i]);
  size_t next = 0;
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const Operand *operand = &instruction->operands[i];
    if (operand_is_implied(instruction, operand))
      make_implied_operand(r, tied_slot(instruction, operand));
    while (next < r->alias.arguments.count && r->alias.arguments.items[next].operand == operand)
      make_alias_operand(r, &r->alias.arguments.items[next++]);
  }
  check_mentions(r);
  finish_entry(r, &r->entries);
}

static bool is_in_variant(const Reader *r, const TdRecord *record) {
  Str only = td_get_string(record, "AsmVariantName");
  return !only.length || str_equal(only, r->syntax->name);
}

MatcherEntries entries_read(Matcher *matcher, const Syntax *syntaxes) {
  Target *target = matcher->target;
  Reader r = {.matcher = matcher, .target = target, .scratch = {.arena = target->arena}};
  for (size_t i = target->registers.count; --i;)
    if (target->registers.items[i]->asm_name.length)
      map_put(target->arena, &r.registers_by_name, target->registers.items[i]->asm_name,
              target->registers.items[i]);
  TdRecordVec aliases = target_defs(target, "InstAlias");
  for (r.syntax = syntaxes; r.syntax != syntaxes + matcher->variants.count; r.syntax++) {
    VEC_FOR (instruction, &target->instructions)
      if (!td_get_bit((*instruction)->record, "isCodeGenOnly") &&
          is_in_variant(&r, (*instruction)->record))
        read_instruction(&r, *instruction);
    VEC_FOR (alias, &aliases)
      if (is_in_variant(&r, *alias))
        read_alias(&r, *alias);
      else
        alias_result_read(target, *alias, &r.alias); // it must be sound even if no variant has it
  }
  VEC_FOR (entry, &r.short_forms)
    VEC_PUSH(target->arena, &r.entries, *entry);
  return r.entries;
}

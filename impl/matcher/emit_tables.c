// Writes the matcher as the arrays that impl/match/tables.h describes. Equal strings, runs of
// numbers and runs of rows are stored once.
#include "impl/match/match.h"
#include "impl/matcher/c_writer.h"
#include "impl/matcher/emit.h"

// An array in which equal runs of items share their place.
typedef struct Pool {
  Buffer rows;
  Map places; // from a run's bytes to its first index
  size_t count;
} Pool;

typedef struct Writer {
  const Matcher *matcher;
  Target *target;
  Arena *arena;
  Buffer *out;
  Pool strings, numbers, steps, operands;
  Buffer mnemonic_aliases;
  size_t mnemonic_alias_count;
  Numbers run;
  MatchName *first_entries; // by instruction
} Writer;

// Sets `place`, and says whether the caller has to append the run's rows.
static bool pool_add(Pool *pool, Str bytes, size_t count, uint32_t *place) {
  MapEntry *entry = map_entry(pool->rows.arena, &pool->places, bytes);
  bool is_new = !entry->value;
  if (is_new) {
    uint32_t *kept = arena_alloc(pool->rows.arena, sizeof *kept + bytes.length);
    *kept = pool->count;
    *entry = (MapEntry){{memcpy(kept + 1, bytes.data, bytes.length), bytes.length}, kept};
    pool->count += count;
  }
  *place = *(uint32_t *)entry->value;
  return is_new;
}

static MatchText text(Writer *w, Str string) {
  MatchText place = 0;
  if (string.length && pool_add(&w->strings, string, string.length + 1, &place)) {
    c_string(&w->strings.rows, string);
    w->strings.rows.count--;
    buffer_add(&w->strings.rows, STR("\\0\"\n"));
  }
  return place;
}

static void add_number(Writer *w, uint32_t number) {
  VEC_PUSH(w->arena, &w->run, number);
}

// Stores the numbers that were added since the last call.
static uint32_t take_numbers(Writer *w) {
  uint32_t place = 0;
  Str bytes = {(const char *)w->run.items, w->run.count * sizeof *w->run.items};
  if (w->run.count && pool_add(&w->numbers, bytes, w->run.count, &place)) {
    VEC_FOR (number, &w->run) {
      buffer_add_uint(&w->numbers.rows, *number);
      buffer_add_char(&w->numbers.rows, ',');
    }
    buffer_add_char(&w->numbers.rows, '\n');
  }
  w->run.count = 0;
  return place;
}

static Buffer new_rows(const Writer *w) {
  return (Buffer){.arena = w->arena};
}

typedef struct Named {
  Str name;
  uint32_t first, count;
} Named;

typedef VEC(Named) NamedVec;

// Writes the slots, and returns the initializer of the MatchNameTable.
static const char *name_table(Writer *w, const char *array, const NamedVec *names) {
  size_t size = 2;
  while (size < 2 * names->count)
    size *= 2;
  MatchName *slots = ARENA_ARRAY(w->arena, MatchName, size);
  VEC_FOR (named, names) {
    if (named->name.length > UINT16_MAX || named->count > UINT16_MAX)
      target_fail(w->target, w->target->record, "a name may have at most %d bytes and entries",
                  UINT16_MAX);
    size_t position = match_hash(named->name);
    while (slots[position % size].length)
      position++;
    slots[position % size] =
        (MatchName){text(w, named->name), named->name.length, named->count, named->first};
  }
  Buffer rows = new_rows(w);
  for (size_t i = 0; i < size; i++)
    C_ROW(&rows, slots[i].text, slots[i].length, slots[i].count, slots[i].first);
  c_array(w->out, "MatchName", array, &rows);
  return str_format(w->arena, "{%s, %zu}", array, size - 1);
}

static const char *register_names(Writer *w, const char *array, const Map *registers) {
  NamedVec names = {0};
  VEC_FOR (entry, &registers->entries)
    VEC_PUSH(w->arena, &names, (Named){entry->key, ((Register *)entry->value)->number, 1});
  return name_table(w, array, &names);
}

static const char *token_names(Writer *w) {
  NamedVec names = {0};
  VEC_FOR (entry, &w->matcher->tokens.entries)
    VEC_PUSH(w->arena, &names, (Named){entry->key, ((MatcherClass *)entry->value)->id, 1});
  return name_table(w, "tokens", &names);
}

static uint32_t store_steps(Writer *w, const MatcherEntry *entry, size_t count) {
  MatchStep steps[UINT8_MAX];
  memset(steps, 0, count * sizeof *steps); // the padding is part of the key
  for (size_t i = 0; i < entry->step_count; i++) {
    const MatchStep *step = &entry->steps[i].step;
    steps[i].value = step->value;
    steps[i].kind = step->kind;
    steps[i].count = step->count;
    memcpy(steps[i].same, step->same, sizeof step->same);
  }
  if (entry->converter.length) {
    steps[0].kind = MATCH_STEP_CUSTOM;
    steps[0].value = text(w, entry->converter);
  }
  uint32_t place = 0;
  if (count && pool_add(&w->steps, (Str){(char *)steps, count * sizeof *steps}, count, &place)) {
    for (size_t i = 0; i < count; i++) {
      buffer_add_char(&w->steps.rows, '{');
      c_int(&w->steps.rows, steps[i].value);
      buffer_format(&w->steps.rows, ",%d,%d,{%d,%d}},\n", steps[i].kind, steps[i].count,
                    steps[i].same[0], steps[i].same[1]);
    }
  }
  return place;
}

typedef struct Ranked {
  MatcherEntry *entry;
  int64_t rank;
  size_t position;
} Ranked;

static int compare_ranked(const void *left, const void *right) {
  const Ranked *a = left, *b = right;
  if (a->entry->mnemonic_rank != b->entry->mnemonic_rank)
    return a->entry->mnemonic_rank < b->entry->mnemonic_rank ? -1 : 1;
  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  if (a->entry->record != b->entry->record)
    return a->entry->record->id < b->entry->record->id ? -1 : 1;
  return a->position < b->position ? -1 : 1;
}

MatcherEntry **table_order(const Matcher *matcher, const MatcherVariant *variant) {
  Str field = td_get_string(matcher->target->parser, "EntryOrderField");
  if (!field.length)
    return variant->entries.items;
  size_t count = variant->entries.count;
  Ranked *ranked = ARENA_ARRAY(matcher->target->arena, Ranked, count);
  for (size_t i = 0; i < count; i++) {
    MatcherEntry *entry = variant->entries.items[i];
    int64_t rank = td_get_int(entry->instruction->record, field.data, 0);
    ranked[i] = (Ranked){entry, td_get_int(entry->record, field.data, rank), i};
  }
  array_sort(ranked, count, sizeof *ranked, compare_ranked);
  MatcherEntry **entries = ARENA_ARRAY(matcher->target->arena, MatcherEntry *, count);
  for (size_t i = 0; i < count; i++)
    entries[i] = ranked[i].entry;
  return entries;
}

static const char *mnemonic_aliases(Writer *w, const MatcherVariant *variant) {
  NamedVec names = {0};
  VEC_FOR (entry, &variant->mnemonic_aliases.entries) {
    const MnemonicAliases *aliases = entry->value;
    VEC_PUSH(w->arena, &names, (Named){entry->key, w->mnemonic_alias_count, aliases->count});
    w->mnemonic_alias_count += aliases->count;
    VEC_FOR (alias, aliases)
      C_ROW(&w->mnemonic_aliases, text(w, alias->to), alias->features->number);
  }
  return name_table(w, str_format(w->arena, "mnemonic_aliases%u", variant->number), &names);
}

static void write_variant(Writer *w, const MatcherVariant *variant, Buffer *variants) {
  MatcherEntry **entries = table_order(w->matcher, variant);
  Buffer rows = new_rows(w);
  NamedVec mnemonics = {0};
  MatchText mnemonic = 0;
  for (size_t i = 0; i < variant->entries.count; i++) {
    const MatcherEntry *entry = entries[i];
    if (!i || entry->mnemonic_rank != entries[i - 1]->mnemonic_rank) {
      VEC_PUSH(w->arena, &mnemonics, (Named){entry->mnemonic, i, 0});
      mnemonic = text(w, entry->mnemonic);
    }
    VEC_LAST(&mnemonics).count++;
    for (uint32_t j = 0; j < entry->operand_count; j++)
      add_number(w, entry->classes[j]->id);
    size_t step_count = entry->converter.length ? 1 : entry->step_count;
    MatchText syntax = text(w, entry->syntax);
    uint32_t classes = take_numbers(w), steps = store_steps(w, entry, step_count);
    C_ROW(&rows, mnemonic, syntax, classes, steps, entry->instruction->number,
          entry->features->number, entry->operand_count, step_count,
          entry->record != entry->instruction->record);
  }
  VEC_FOR (run, &mnemonics)
    for (size_t i = run->first; i < run->first + run->count; i++)
      if (!entries[i]->variant && entries[i]->record == entries[i]->instruction->record)
        w->first_entries[entries[i]->instruction->number] =
            (MatchName){.first = run->first, .count = run->count};
  const char *array = str_format(w->arena, "entries%u", variant->number);
  c_array(w->out, "MatchEntry", array, &rows);
  const char *names =
      name_table(w, str_format(w->arena, "mnemonics%u", variant->number), &mnemonics);
  const char *aliases = mnemonic_aliases(w, variant);
  buffer_format(variants, "{%u, %u, %s, %zu, %s, %s},\n", text(w, variant->name), variant->number,
                array, variant->entries.count, names, aliases);
}

static void write_classes(Writer *w) {
  Buffer rows = new_rows(w);
  buffer_add_text(&rows, "{0},\n");
  for (size_t id = 1; id < w->matcher->classes.count; id++) {
    const MatcherClass *class = w->matcher->classes.items[id];
    Str strings[] = {class->name,          class->predicate_method, class->render_method,
                     class->parser_method, class->default_method,   class->diagnostic_type,
                     class->diagnostic};
    MatchText t[COUNT_OF(strings)];
    for (size_t i = 0; i < COUNT_OF(strings); i++)
      t[i] = text(w, strings[i]);
    VEC_FOR (superclass, &class->superclasses)
      add_number(w, (*superclass)->id);
    C_ROW(&rows, t[0], t[1], t[2], t[3], t[4], t[5], t[6], take_numbers(w),
          class->superclasses.count, class->kind, class->optional);
  }
  c_array(w->out, "MatchClass", "classes", &rows);
}

static void write_registers(Writer *w) {
  Buffer rows = new_rows(w);
  buffer_add_text(&rows, "{0},\n");
  for (size_t number = 1; number < w->target->registers.count; number++) {
    const Register *reg = w->target->registers.items[number];
    const MatcherClass *class = w->matcher->class_of_register[number];
    MatchText name = text(w, reg->name);
    C_ROW(&rows, name, text(w, reg->asm_name), (uint16_t)td_get_int(reg->record, "HWEncoding", 0),
          class ? class->id : 0);
  }
  c_array(w->out, "MatchRegister", "registers", &rows);
}

static Str slot_name(const Writer *w, const Operand *operand, const Slot *slot) {
  if (operand->type->width == 1)
    return operand->name;
  return str_of(str_format(w->arena, "%s.%s", operand->name.data, slot->name.data));
}

static uint32_t store_operands(Writer *w, const Instruction *instruction) {
  MatchOperand rows[UINT8_MAX];
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const Operand *operand = &instruction->operands[i];
    for (uint32_t j = operand->first_slot; j < operand->first_slot + operand->type->width; j++) {
      const Slot *slot = &instruction->slots[j];
      const OperandType *type = operand->type->width == 1 ? operand->type : slot->type;
      const MatcherClass *class = type ? matcher_class_of_type(w->matcher, type) : NULL;
      rows[j] = (MatchOperand){text(w, slot_name(w, operand, slot)), class ? class->id : 0,
                               (int16_t)slot->tied_to};
    }
  }
  uint32_t count = instruction->slot_count, place = 0;
  if (count && pool_add(&w->operands, (Str){(char *)rows, count * sizeof *rows}, count, &place))
    for (uint32_t i = 0; i < count; i++)
      buffer_format(&w->operands.rows, "{%u,%d,%d},\n", rows[i].name, rows[i].class_id,
                    rows[i].tied_to);
  return place;
}

static unsigned instruction_flags(const TdRecord *record) {
  // In the order of MatchInstructionFlag.
  static const char *const FIELDS[] = {"isPseudo", "isBranch",       "isIndirectBranch", "isCall",
                                       "isReturn", "isBarrier",      "hasDelaySlot",     "mayLoad",
                                       "mayStore", "hasSideEffects", "isCommutable"};
  unsigned flags = 0;
  for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
    flags |= (unsigned)td_get_bit(record, FIELDS[i]) << i;
  return flags;
}

static uint32_t add_registers(Writer *w, const TdRecord *record, const char *field) {
  const TdValue *list = target_def_list(w->target, record, field, "Register");
  for (uint32_t i = 0; i < list->count; i++) {
    const Register *reg = int_map_get(&w->target->register_of, list->items[i]->record->index);
    add_number(w, reg->number);
  }
  return list->count;
}

static void write_instructions(Writer *w) {
  Buffer rows = new_rows(w);
  VEC_FOR (item, &w->target->instructions) {
    const Instruction *instruction = *item;
    const TdRecord *record = instruction->record;
    const TdRecord *deprecating = td_get_def(record, "DeprecatedFeatureMask");
    if (deprecating && !td_is_a(deprecating, "SubtargetFeature"))
      target_fail(w->target, record, "DeprecatedFeatureMask must be a SubtargetFeature");
    const MatchName *run = &w->first_entries[instruction->number];
    uint32_t defs = add_registers(w, record, "Defs"), uses = add_registers(w, record, "Uses");
    MatchText name = text(w, record->name);
    MatchText method = text(w, td_get_string(record, "ComplexDeprecationPredicate"));
    uint32_t operands = store_operands(w, instruction);
    int64_t size = td_get_int(record, "Size", 0);
    C_ROW(&rows, td_get_int(record, "TSFlags", 0), name, operands, take_numbers(w), run->first,
          run->count, instruction_flags(record),
          deprecating ? subtarget_feature_number(w->target, deprecating) + 1 : 0, method, defs,
          uses, instruction->slot_count, instruction->output_slot_count,
          size > 0 && size <= UINT8_MAX ? size : 0);
  }
  c_array(w->out, "MatchInstruction", "instructions", &rows);
}

static void write_subtargets(Writer *w, const char *array, const TdRecordVec *defs,
                             const char *field) {
  Buffer rows = new_rows(w);
  VEC_FOR (def, defs) {
    const TdValue *implied = target_def_list(w->target, *def, field, "SubtargetFeature");
    for (uint32_t i = 0; i < implied->count; i++)
      add_number(w, subtarget_feature_number(w->target, implied->items[i]->record));
    C_ROW(&rows, text(w, td_get_string(*def, "Name")), take_numbers(w), implied->count);
  }
  c_array(w->out, "MatchSubtarget", array, &rows);
}

static size_t feature_words(const Target *target) {
  return target->predicates.count ? (target->predicates.count + 63) / 64 : 1;
}

static void write_features(Writer *w) {
  Buffer rows = new_rows(w);
  VEC_FOR (predicate, &w->target->predicates) {
    VEC_FOR (number, &(*predicate)->condition)
      add_number(w, *number);
    MatchText name = text(w, (*predicate)->name);
    C_ROW(&rows, name, text(w, (*predicate)->description), take_numbers(w));
  }
  c_array(w->out, "MatchPredicate", "predicates", &rows);
  rows = new_rows(w);
  VEC_FOR (entry, &w->matcher->feature_sets.entries) {
    MatchFeatures bits = {0};
    VEC_FOR (number, &((FeatureSet *)entry->value)->predicates)
      set_bit(bits.words, *number);
    for (size_t i = 0; i < feature_words(w->target); i++) {
      c_uint(&rows, bits.words[i]);
      buffer_add_char(&rows, ',');
    }
    buffer_add_char(&rows, '\n');
  }
  c_array(w->out, "uint64_t", "feature_sets", &rows);
}

static void write_pools(Writer *w) {
  Buffer rows = new_rows(w);
  VEC_FOR (row, &w->matcher->operand_parsers)
    C_ROW(&rows, text(w, row->mnemonic), row->class->id, row->features->number, row->operand_mask);
  c_array(w->out, "MatchOperandParser", "operand_parsers", &rows);
  c_array(w->out, "MatchMnemonicAlias", "mnemonic_aliases", &w->mnemonic_aliases);
  c_array(w->out, "MatchStep", "steps", &w->steps.rows);
  c_array(w->out, "MatchOperand", "operands", &w->operands.rows);
  c_array(w->out, "uint16_t", "numbers", &w->numbers.rows);
  c_array(w->out, "char", "strings", &w->strings.rows);
}

void emit_match_tables(const Matcher *matcher, Buffer *out) {
  Target *target = matcher->target;
  Arena *arena = target->arena;
  Writer w = {.matcher = matcher, .target = target, .arena = arena, .out = out};
  w.strings.rows = w.numbers.rows = w.steps.rows = w.operands.rows = new_rows(&w);
  w.mnemonic_aliases = new_rows(&w);
  w.first_entries = ARENA_ARRAY(arena, MatchName, target->instructions.count);
  buffer_add_text(&w.strings.rows, "\"\\0\"\n");
  w.strings.count = 1;

  c_begin_file(target, out);
  Buffer variants = new_rows(&w);
  VEC_FOR (variant, &matcher->variants)
    write_variant(&w, variant, &variants);
  c_array(out, "MatchVariant", "variants", &variants);
  write_classes(&w);
  write_registers(&w);
  write_instructions(&w);
  write_features(&w);
  TdRecordVec processors = target_defs(target, "Processor");
  write_subtargets(&w, "subtarget_features", &target->subtarget_features, "Implies");
  write_subtargets(&w, "processors", &processors, "Features");
  const char *tokens = token_names(&w);
  const char *names = register_names(&w, "register_names", &matcher->register_names);
  const char *alt_names = register_names(&w, "register_alt_names", &matcher->register_alt_names);
  write_pools(&w);
  buffer_format(out,
                "const MatchTables %s_match_tables = {\n"
                "strings, numbers, variants, classes, registers, instructions, operands, steps,\n"
                "mnemonic_aliases, operand_parsers, predicates, subtarget_features, processors,\n"
                "feature_sets, %s, %s, %s,\n%zu, %zu, %zu, %zu, %zu, %zu, %zu, %zu, %zu, %d};\n\n",
                c_variable_prefix(target), tokens, names, alt_names, matcher->variants.count,
                matcher->classes.count, target->registers.count, target->instructions.count,
                matcher->operand_parsers.count, target->predicates.count,
                target->subtarget_features.count, processors.count, feature_words(target),
                matcher->mnemonic_first);
  exports_declare(matcher, out);
  exports_define(matcher, out);
}

// Each model is written out as facts, a few lines on each subject, in terms that do not depend on
// its numbering. The two sets of facts are then compared.
#include "harness/matcher/compare.h"

typedef struct Fact {
  Names lines;
  const TdRecord *record;
  MatcherEntry *const *entries; // one for each line, if it is about entries
} Fact;

typedef struct Facts {
  Arena *arena;
  const Matcher *matcher;
  Map subjects; // to a Fact
} Facts;

static Fact *fact(Facts *facts, const char *subject, const TdRecord *record) {
  MapEntry *entry = map_entry(facts->arena, &facts->subjects, str_of(subject));
  if (!entry->value)
    entry->value = arena_copy(facts->arena, &(Fact){.record = record}, sizeof(Fact));
  return entry->value;
}

#define SUBJECT(facts, record, ...) fact(facts, str_format((facts)->arena, __VA_ARGS__), record)

PRINTF_LIKE(3, 4) static void state(Facts *facts, Fact *about, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  VEC_PUSH(facts->arena, &about->lines, str_vformat(facts->arena, format, arguments));
  va_end(arguments);
}

static void add_class_name(Buffer *out, const MatcherClass *class) {
  const char *quote = class->kind == MATCH_CLASS_TOKEN ? "'" : "";
  buffer_add_text(out, quote);
  buffer_add(out, class->name);
  buffer_add_text(out, quote);
}

static const char *class_name(const Facts *facts, const MatcherClass *class) {
  Buffer name = {.arena = facts->arena};
  add_class_name(&name, class);
  return buffer_text(&name);
}

static const char *feature_names(const Facts *facts, const FeatureSet *features) {
  Names names = {0};
  VEC_FOR (number, &features->predicates)
    VEC_PUSH(facts->arena, &names,
             str_copy(facts->arena, facts->matcher->target->predicates.items[*number]->name));
  names_sort(&names);
  return names_join(facts->arena, &names, " ");
}

static void add_step(const Facts *facts, Buffer *out, const MatcherStep *made) {
  const MatchStep *step = &made->step;
  if (step->kind == MATCH_STEP_OPERAND) {
    buffer_format(out, " %.*s($%d)", STR_ARG(made->class->render_method), (int)step->value);
    if (made->class->default_method.length)
      buffer_format(out, "?%.*s", STR_ARG(made->class->default_method));
  } else if (step->kind == MATCH_STEP_TIED) {
    if (step->count)
      buffer_format(out, " copy(%d)", (int)step->value);
  } else if (step->kind == MATCH_STEP_IMMEDIATE) {
    buffer_format(out, " %jd", (intmax_t)step->value);
  } else {
    const Register *reg = facts->matcher->target->registers.items[step->value];
    buffer_add_char(out, ' ');
    buffer_add(out, reg ? reg->name : STR("zero_reg"));
  }
}

// By EntryAspect. All but the last are the columns of an entry's line, which tabs part.
static const char *const ENTRY_ASPECTS[] = {"entries",
                                            "classes of entries",
                                            "features of entries",
                                            "conversions",
                                            "operand counts in conversions",
                                            "checks of tied operands",
                                            "order of entries"};

static void add_counts_and_checks(Buffer *line, const MatcherEntry *entry) {
  buffer_add_char(line, '\t');
  for (uint32_t i = 0; i < entry->step_count; i++) {
    const MatchStep *step = &entry->steps[i].step;
    if (step->count > 1)
      buffer_format(line, "($%d gives %d operands)", (int)step->value, step->count);
  }
  buffer_add_char(line, '\t');
  for (uint32_t i = 0; i < entry->step_count; i++) {
    const MatchStep *step = &entry->steps[i].step;
    if (step->same[0] != step->same[1])
      buffer_format(line, "(if $%d = $%d)", step->same[0], step->same[1]);
  }
}

static void describe_entries(Facts *facts) {
  Buffer line = {.arena = facts->arena};
  VEC_FOR (variant, &facts->matcher->variants) {
    Fact *about = NULL;
    VEC_FOR (item, &variant->entries) {
      const MatcherEntry *entry = *item;
      if (!about || !str_equal(entry->mnemonic, item[-1]->mnemonic))
        about = SUBJECT(facts, entry->record, "'%.*s' in variant %u", STR_ARG(entry->mnemonic),
                        variant->number);
      about->entries = about->entries ? about->entries : item;
      line.count = 0;
      buffer_add(&line, entry->instruction->name);
      buffer_add_char(&line, '\t');
      for (uint32_t i = 0; i < entry->operand_count; i++) {
        buffer_add_text(&line, i ? " " : "");
        add_class_name(&line, entry->classes[i]);
      }
      buffer_format(&line, "\t[%s]\t->%s%.*s", feature_names(facts, entry->features),
                    entry->converter.length ? " " : "", STR_ARG(entry->converter));
      for (uint32_t i = 0; i < entry->step_count; i++)
        add_step(facts, &line, &entry->steps[i]);
      add_counts_and_checks(&line, entry);
      VEC_PUSH(facts->arena, &about->lines, str_copy(facts->arena, buffer_str(&line)));
    }
  }
}

// The look-up is a binary search in LLVM, so mnemonics have to rise.
static void describe_mnemonic_order(Facts *facts) {
  VEC_FOR (variant, &facts->matcher->variants) {
    MatcherEntry **entries = variant->entries.items;
    Fact *about = SUBJECT(facts, NULL, "variant %u", variant->number);
    state(facts, about, "is there");
    for (size_t i = 1; i < variant->entries.count; i++)
      if (str_compare(entries[i - 1]->mnemonic, entries[i]->mnemonic) > 0)
        state(facts, about, "has '%.*s' before '%.*s'", STR_ARG(entries[i - 1]->mnemonic),
              STR_ARG(entries[i]->mnemonic));
  }
}

// Which intersections exist is an inner matter. What they decide shows in the registers' classes.
static bool is_named(const MatcherClass *class) {
  return class && !class->is_intersection;
}

static void describe_classes(Facts *facts) {
  static const char *const KINDS[] = {[MATCH_CLASS_TOKEN] = "a token",
                                      [MATCH_CLASS_REGISTER] = "a register class",
                                      [MATCH_CLASS_BY_MODE] = "a register class by mode",
                                      [MATCH_CLASS_OPERAND] = "an operand class"};
  VEC_FOR (item, &facts->matcher->classes) {
    const MatcherClass *class = *item;
    if (!is_named(class))
      continue;
    Fact *about = SUBJECT(facts, class->record, "class %s", class_name(facts, class));
    state(facts, about, "%s%s", KINDS[class->kind], class->optional ? ", optional" : "");
    if (class->predicate_method.length)
      state(facts, about, "tested by %.*s", STR_ARG(class->predicate_method));
    if (class->parser_method.length && facts->matcher->operand_parsers.count)
      state(facts, about, "parsed by %.*s", STR_ARG(class->parser_method));
  }
  VEC_FOR (token, &facts->matcher->tokens.entries)
    state(facts, SUBJECT(facts, NULL, "the text '%.*s'", STR_ARG(token->key)), "is of class %s",
          class_name(facts, token->value));
}

// In LLVM a message belongs to a type of diagnostic, not to a class.
static void describe_diagnostics(Facts *facts) {
  VEC_FOR (item, &facts->matcher->classes) {
    const MatcherClass *class = *item;
    if (!class || !class->diagnostic_type.length)
      continue;
    Fact *about = SUBJECT(facts, class->record, "diagnostic %.*s", STR_ARG(class->diagnostic_type));
    state(facts, about, "for %s", class_name(facts, class));
    if (class->diagnostic.length)
      names_add(facts->arena, &about->lines,
                str_format(facts->arena, "says \"%.*s\"", STR_ARG(class->diagnostic)));
  }
}

static void state_superclasses(Facts *facts, Fact *about, const MatcherClass *class) {
  VEC_FOR (superclass, &class->superclasses)
    if (is_named(*superclass))
      VEC_PUSH(facts->arena, &about->lines, class_name(facts, *superclass));
}

static void describe_superclasses(Facts *facts) {
  VEC_FOR (class, &facts->matcher->classes)
    if (is_named(*class))
      state_superclasses(
          facts,
          SUBJECT(facts, (*class)->record, "the superclasses of %s", class_name(facts, *class)),
          *class);
}

static void describe_members(Facts *facts) {
  const Target *target = facts->matcher->target;
  for (size_t i = 1; i < target->registers.count; i++) {
    const Register *reg = target->registers.items[i];
    const MatcherClass *class = facts->matcher->class_of_register[i];
    if (!class)
      continue;
    Fact *about = SUBJECT(facts, reg->record, "the classes that hold %.*s", STR_ARG(reg->name));
    if (is_named(class))
      VEC_PUSH(facts->arena, &about->lines, class_name(facts, class));
    state_superclasses(facts, about, class);
  }
}

static void describe_register_names(Facts *facts) {
  const Map *tables[] = {&facts->matcher->register_names, &facts->matcher->register_alt_names};
  for (size_t i = 0; i < COUNT_OF(tables); i++) {
    VEC_FOR (entry, &tables[i]->entries) {
      const Register *reg = entry->value;
      state(facts,
            SUBJECT(facts, reg ? reg->record : NULL, "the %s '%.*s'",
                    i ? "alternative name" : "name", STR_ARG(entry->key)),
            "%.*s", STR_ARG(reg ? reg->name : STR("no register")));
    }
  }
}

static const uint32_t *add_condition(const Target *target, const uint32_t *code, Buffer *out) {
  uint32_t operation = *code++, argument = *code++;
  if (operation == MATCH_IF_FEATURE) {
    buffer_add(out, target->subtarget_features.items[argument]->name);
    return code;
  }
  buffer_add_text(out, operation == MATCH_IF_NONE ? "!" : "");
  for (uint32_t i = 0; i < argument; i++) {
    if (argument > 1)
      buffer_add_text(out, !i ? "(" : operation == MATCH_IF_ALL ? " && " : " || ");
    code = add_condition(target, code, out);
  }
  buffer_add_text(out, argument > 1 ? ")" : "");
  return code;
}

static void describe_predicates(Facts *facts) {
  const Target *target = facts->matcher->target;
  VEC_FOR (item, &target->predicates) {
    const Predicate *predicate = *item;
    Buffer condition = {.arena = facts->arena};
    if (predicate->condition.count)
      add_condition(target, predicate->condition.items, &condition);
    const TdRecord *record = target->records ? td_find_def(target->records, predicate->name) : NULL;
    Fact *about = SUBJECT(facts, record, "predicate %.*s", STR_ARG(predicate->name));
    state(facts, about, "holds if %s", buffer_text(&condition));
    state(facts, about, "is called \"%.*s\"", STR_ARG(predicate->description));
  }
}

static void describe_mnemonic_aliases(Facts *facts) {
  VEC_FOR (variant, &facts->matcher->variants) {
    VEC_FOR (entry, &variant->mnemonic_aliases.entries) {
      Fact *about =
          SUBJECT(facts, NULL, "'%.*s' in variant %u", STR_ARG(entry->key), variant->number);
      VEC_FOR (alias, (const MnemonicAliases *)entry->value)
        state(facts, about, "%zu: '%.*s' [%s]", about->lines.count + 1, STR_ARG(alias->to),
              feature_names(facts, alias->features));
    }
  }
}

static void describe_operand_parsers(Facts *facts) {
  VEC_FOR (row, &facts->matcher->operand_parsers) {
    Fact *about = SUBJECT(facts, row->class->record, "%s in '%.*s'", class_name(facts, row->class),
                          STR_ARG(row->mnemonic));
    names_add(facts->arena, &about->lines,
              str_format(facts->arena, "operands %#jx [%s]", (uintmax_t)row->operand_mask,
                         feature_names(facts, row->features)));
  }
}

static const struct Aspect {
  const char *name; // NULL for the entries, which alone are ordered
  void (*describe)(Facts *facts);
} ASPECTS[] = {
    {NULL, describe_entries},
    {"variants", describe_mnemonic_order},
    {"classes", describe_classes},
    {"diagnostics", describe_diagnostics},
    {"subclass relations", describe_superclasses},
    {"members of register classes", describe_members},
    {"register names", describe_register_names},
    {"predicates", describe_predicates},
    {"mnemonic aliases", describe_mnemonic_aliases},
    {"operand parsers", describe_operand_parsers},
};

static bool same_lines(const Names *a, const Names *b) {
  bool same = a->count == b->count;
  for (size_t i = 0; same && i < a->count; i++)
    same = strcmp(a->items[i], b->items[i]) == 0;
  return same;
}

static Names sorted_columns(Arena *arena, const Names *lines, size_t columns) {
  Names sorted = {0};
  VEC_FOR (line, lines) {
    size_t length = 0;
    for (size_t i = 0; i < columns && (*line)[length]; i++)
      length += 1 + strcspn(*line + length + 1, "\t");
    VEC_PUSH(arena, &sorted, str_copy(arena, (Str){*line, length}));
  }
  names_sort(&sorted);
  return sorted;
}

// The first column that differs whatever the order; failing that, it is the order.
static EntryAspect entry_aspect(Arena *arena, const Names *a, const Names *b) {
  for (EntryAspect i = 0; i < ENTRY_ORDER; i++) {
    Names left = sorted_columns(arena, a, i + 1), right = sorted_columns(arena, b, i + 1);
    if (!same_lines(&left, &right))
      return i;
  }
  return ENTRY_ORDER;
}

// From just before the first line that the other side lacks.
static Str pane_text(Arena *arena, const Names *lines, const Names *other) {
  enum { SHOWN_LINES = 6 };
  size_t first = 0;
  while (first < lines->count && first < other->count &&
         strcmp(lines->items[first], other->items[first]) == 0)
    first++;
  Names shown = {0};
  for (size_t i = first ? first - 1 : 0; i < lines->count && shown.count <= SHOWN_LINES; i++)
    VEC_PUSH(arena, &shown, shown.count < SHOWN_LINES ? lines->items[i] : "...");
  char *text = names_join(arena, &shown, "\n");
  for (char *tab = text; (tab = strchr(tab, '\t'));)
    *tab = ' ';
  return shown.count ? str_of(text) : STR("(nothing)");
}

static void compare_subject(Arena *arena, const Matcher *ours, const struct Aspect *aspect,
                            Str subject, Fact *a, Fact *b, MatcherDifferences *differences) {
  if (aspect->name) {
    names_sort(&a->lines);
    names_sort(&b->lines);
  }
  if (same_lines(&a->lines, &b->lines))
    return;
  const char *name = aspect->name;
  const MatcherFault *fault = NULL;
  if (!name) {
    EntryAspect differing = entry_aspect(arena, &a->lines, &b->lines);
    name = ENTRY_ASPECTS[differing];
    fault = matcher_known_fault(ours, differing, a->entries, a->lines.count);
  }
  VEC_FOR (known, differences) {
    if (known->aspect == name && known->fault == fault) {
      known->count++;
      return;
    }
  }
  VEC_PUSH(arena, differences,
           (MatcherDifference){
               name,
               subject.data,
               {pane_text(arena, &a->lines, &b->lines), pane_text(arena, &b->lines, &a->lines)},
               a->record,
               1,
               fault});
}

MatcherDifferences matcher_compare(Arena *arena, const Matcher *first, const Matcher *second) {
  MatcherDifferences differences = {0};
  for (const struct Aspect *aspect = ASPECTS; aspect != ASPECTS + COUNT_OF(ASPECTS); aspect++) {
    Facts a = {.arena = arena, .matcher = first}, b = {.arena = arena, .matcher = second};
    Fact nothing = {0};
    aspect->describe(&a);
    aspect->describe(&b);
    VEC_FOR (entry, &a.subjects.entries) {
      Fact *other = map_get(&b.subjects, entry->key);
      compare_subject(arena, first, aspect, entry->key, entry->value, other ? other : &nothing,
                      &differences);
    }
    VEC_FOR (entry, &b.subjects.entries)
      if (!map_find(&a.subjects, entry->key))
        compare_subject(arena, first, aspect, entry->key, &nothing, entry->value, &differences);
  }
  return differences;
}

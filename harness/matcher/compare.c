// Each model is written out as facts, a few lines on each subject, in terms that do not depend on
// its numbering. The two sets of facts are then compared.
#include "harness/matcher/compare.h"

#include "harness/matcher/facts.h"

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

static const char *feature_names(const Facts *facts, const Matcher *matcher,
                                 const FeatureSet *features) {
  Names names = {0};
  VEC_FOR (number, &features->predicates)
    VEC_PUSH(facts->arena, &names,
             str_copy(facts->arena, matcher->target->predicates.items[*number]->name));
  names_sort(&names);
  return names_join(facts->arena, &names, " ");
}

static void add_step(const Matcher *matcher, Buffer *out, const MatcherStep *made) {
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
    const Register *reg = matcher->target->registers.items[step->value];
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

static void describe_entries(Facts *facts, const Matcher *matcher) {
  Buffer line = {.arena = facts->arena};
  VEC_FOR (variant, &matcher->variants) {
    Fact *about = NULL;
    VEC_FOR (item, &variant->entries) {
      const MatcherEntry *entry = *item;
      if (!about || !str_equal(entry->mnemonic, item[-1]->mnemonic))
        about = facts_about(facts, entry->record, "'%.*s' in variant %u", STR_ARG(entry->mnemonic),
                            variant->number);
      about->source = about->source ? about->source : (const void *)item;
      line.count = 0;
      buffer_add(&line, entry->instruction->name);
      buffer_add_char(&line, '\t');
      for (uint32_t i = 0; i < entry->operand_count; i++) {
        buffer_add_text(&line, i ? " " : "");
        add_class_name(&line, entry->classes[i]);
      }
      buffer_format(&line, "\t[%s]\t->%s%.*s", feature_names(facts, matcher, entry->features),
                    entry->converter.length ? " " : "", STR_ARG(entry->converter));
      for (uint32_t i = 0; i < entry->step_count; i++)
        add_step(matcher, &line, &entry->steps[i]);
      add_counts_and_checks(&line, entry);
      VEC_PUSH(facts->arena, &about->lines, str_copy(facts->arena, buffer_str(&line)));
    }
  }
}

// The look-up is a binary search in LLVM, so mnemonics have to rise.
static void describe_mnemonic_order(Facts *facts, const Matcher *matcher) {
  VEC_FOR (variant, &matcher->variants) {
    MatcherEntry **entries = variant->entries.items;
    Fact *about = facts_about(facts, NULL, "variant %u", variant->number);
    facts_state(facts, about, "is there");
    for (size_t i = 1; i < variant->entries.count; i++)
      if (str_compare(entries[i - 1]->mnemonic, entries[i]->mnemonic) > 0)
        facts_state(facts, about, "has '%.*s' before '%.*s'", STR_ARG(entries[i - 1]->mnemonic),
                    STR_ARG(entries[i]->mnemonic));
  }
}

// Which intersections exist is an inner matter. What they decide shows in the registers' classes.
static bool is_named(const MatcherClass *class) {
  return class && !class->is_intersection;
}

static void describe_classes(Facts *facts, const Matcher *matcher) {
  static const char *const KINDS[] = {[MATCH_CLASS_TOKEN] = "a token",
                                      [MATCH_CLASS_REGISTER] = "a register class",
                                      [MATCH_CLASS_BY_MODE] = "a register class by mode",
                                      [MATCH_CLASS_OPERAND] = "an operand class"};
  VEC_FOR (item, &matcher->classes) {
    const MatcherClass *class = *item;
    if (!is_named(class))
      continue;
    Fact *about = facts_about(facts, class->record, "class %s", class_name(facts, class));
    facts_state(facts, about, "%s%s", KINDS[class->kind], class->optional ? ", optional" : "");
    if (class->predicate_method.length)
      facts_state(facts, about, "tested by %.*s", STR_ARG(class->predicate_method));
    if (class->parser_method.length && matcher->operand_parsers.count)
      facts_state(facts, about, "parsed by %.*s", STR_ARG(class->parser_method));
  }
  VEC_FOR (token, &matcher->tokens.entries)
    facts_state(facts, facts_about(facts, NULL, "the text '%.*s'", STR_ARG(token->key)),
                "is of class %s", class_name(facts, token->value));
}

// In LLVM a message belongs to a type of diagnostic, not to a class.
static void describe_diagnostics(Facts *facts, const Matcher *matcher) {
  VEC_FOR (item, &matcher->classes) {
    const MatcherClass *class = *item;
    if (!class || !class->diagnostic_type.length)
      continue;
    Fact *about =
        facts_about(facts, class->record, "diagnostic %.*s", STR_ARG(class->diagnostic_type));
    facts_state(facts, about, "for %s", class_name(facts, class));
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

static void describe_superclasses(Facts *facts, const Matcher *matcher) {
  VEC_FOR (class, &matcher->classes)
    if (is_named(*class))
      state_superclasses(
          facts, facts_about(facts, (*class)->record, "class %s", class_name(facts, *class)),
          *class);
}

static void describe_members(Facts *facts, const Matcher *matcher) {
  const Target *target = matcher->target;
  for (size_t i = 1; i < target->registers.count; i++) {
    const Register *reg = target->registers.items[i];
    const MatcherClass *class = matcher->class_of_register[i];
    if (!class)
      continue;
    Fact *about = facts_about(facts, reg->record, "register %.*s", STR_ARG(reg->name));
    if (is_named(class))
      VEC_PUSH(facts->arena, &about->lines, class_name(facts, class));
    state_superclasses(facts, about, class);
  }
}

static void describe_register_names(Facts *facts, const Matcher *matcher) {
  const Map *tables[] = {&matcher->register_names, &matcher->register_alt_names};
  for (size_t i = 0; i < COUNT_OF(tables); i++) {
    VEC_FOR (entry, &tables[i]->entries) {
      const Register *reg = entry->value;
      facts_state(facts,
                  facts_about(facts, reg ? reg->record : NULL, "the %s '%.*s'",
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

static void describe_predicates(Facts *facts, const Matcher *matcher) {
  const Target *target = matcher->target;
  VEC_FOR (item, &target->predicates) {
    const Predicate *predicate = *item;
    Buffer condition = {.arena = facts->arena};
    if (predicate->condition.count)
      add_condition(target, predicate->condition.items, &condition);
    const TdRecord *record = target->records ? td_find_def(target->records, predicate->name) : NULL;
    Fact *about = facts_about(facts, record, "predicate %.*s", STR_ARG(predicate->name));
    facts_state(facts, about, "holds if %s", buffer_text(&condition));
    facts_state(facts, about, "is called \"%.*s\"", STR_ARG(predicate->description));
  }
}

static void describe_mnemonic_aliases(Facts *facts, const Matcher *matcher) {
  VEC_FOR (variant, &matcher->variants) {
    VEC_FOR (entry, &variant->mnemonic_aliases.entries) {
      Fact *about =
          facts_about(facts, NULL, "'%.*s' in variant %u", STR_ARG(entry->key), variant->number);
      VEC_FOR (alias, (const MnemonicAliases *)entry->value)
        facts_state(facts, about, "%zu: '%.*s' [%s]", about->lines.count + 1, STR_ARG(alias->to),
                    feature_names(facts, matcher, alias->features));
    }
  }
}

static void describe_operand_parsers(Facts *facts, const Matcher *matcher) {
  VEC_FOR (row, &matcher->operand_parsers) {
    Fact *about = facts_about(facts, row->class->record, "%s in '%.*s'",
                              class_name(facts, row->class), STR_ARG(row->mnemonic));
    names_add(facts->arena, &about->lines,
              str_format(facts->arena, "operands %#jx [%s]", (uintmax_t)row->operand_mask,
                         feature_names(facts, matcher, row->features)));
  }
}

static const char OPERAND_PARSERS[] = "operand parsers";

static const struct Aspect {
  const char *name; // NULL for the entries, which alone are ordered
  void (*describe)(Facts *facts, const Matcher *matcher);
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
    {OPERAND_PARSERS, describe_operand_parsers},
};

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

static void add_difference(Arena *arena, const Matcher *ours, const char *aspect,
                           const Disagreement *found, MatcherDifferences *differences) {
  const Fact *a = found->sides[0], *b = found->sides[1];
  const MatcherFault *fault = NULL;
  if (!aspect) {
    EntryAspect differing = entry_aspect(arena, &a->lines, &b->lines);
    aspect = ENTRY_ASPECTS[differing];
    fault = matcher_known_fault(ours, differing, (MatcherEntry *const *)a->source, a->lines.count);
  } else if (aspect == OPERAND_PARSERS) {
    fault = matcher_parser_fault(ours);
  }
  VEC_FOR (known, differences) {
    if (known->aspect == aspect && known->fault == fault) {
      known->count++;
      return;
    }
  }
  VEC_PUSH(
      arena, differences,
      (MatcherDifference){aspect,
                          found->subject,
                          {disagreement_pane(arena, found, 0), disagreement_pane(arena, found, 1)},
                          a->record,
                          1,
                          fault});
}

MatcherDifferences matcher_compare(Arena *arena, const Matcher *first, const Matcher *second) {
  MatcherDifferences differences = {0};
  for (const struct Aspect *aspect = ASPECTS; aspect != ASPECTS + COUNT_OF(ASPECTS); aspect++) {
    Facts a = {.arena = arena}, b = {.arena = arena};
    aspect->describe(&a, first);
    aspect->describe(&b, second);
    Disagreements all = facts_compare(&a, &b, !aspect->name);
    VEC_FOR (found, &all)
      add_difference(arena, first, aspect->name, found, &differences);
  }
  return differences;
}

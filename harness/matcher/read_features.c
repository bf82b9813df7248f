// LLVM's assembler predicates, their conditions, and the sets of them that entries require.
#include "harness/matcher/reader.h"

// Only its name is ever compared, so each mention gets a number of its own.
static uint32_t feature_number(Reader *r, Str name) {
  TdRecordVec *features = &r->target->subtarget_features;
  TdRecord *feature = ARENA_NEW(r->arena, TdRecord);
  feature->name = name;
  VEC_PUSH(r->arena, features, feature);
  return features->count - 1;
}

static void read_chain(Reader *r, Str *text, Numbers *code, unsigned depth);

static void read_term(Reader *r, Str *text, Numbers *code, unsigned depth) {
  if (depth > 2 * TARGET_NESTING_LIMIT)
    reader_fail(r, "a condition nests too deep");
  if (str_consume(text, STR("!"))) {
    VEC_PUSH(r->arena, code, MATCH_IF_NONE);
    VEC_PUSH(r->arena, code, 1);
    read_term(r, text, code, depth + 1);
  } else if (str_consume(text, STR("("))) {
    read_chain(r, text, code, depth + 1);
    str_consume(text, STR(")"));
  } else if (str_consume(text, STR("FB["))) {
    VEC_PUSH(r->arena, code, MATCH_IF_FEATURE);
    VEC_PUSH(r->arena, code, feature_number(r, text_after(str_cut(text, ']'), "::")));
  } else {
    reader_fail(r, "expected a condition in '%.*s'", STR_ARG(*text));
  }
}

// Terms that && joins, or that || joins. LLVM never mixes them without parentheses.
static void read_chain(Reader *r, Str *text, Numbers *code, unsigned depth) {
  size_t head = code->count;
  VEC_PUSH(r->arena, code, MATCH_IF_ALL);
  VEC_PUSH(r->arena, code, 1);
  read_term(r, text, code, depth);
  bool any = str_starts_with(*text, STR(" || "));
  code->items[head] = any ? MATCH_IF_ANY : MATCH_IF_ALL;
  while (str_consume(text, any ? STR(" || ") : STR(" && "))) {
    code->items[head + 1]++;
    read_term(r, text, code, depth);
  }
  if (!str_starts_with(*text, STR(")")))
    reader_fail(r, "expected ')' in '%.*s'", STR_ARG(*text));
}

static Predicate *predicate_at(Reader *r, Str text) {
  return reader_look_up(r, &r->predicates, text_word(text));
}

static void read_feature_sets(Reader *r) {
  matcher_feature_set(r->matcher, NULL, 0);
  Str names = text_before(text_after(r->text, "// Feature bitsets.\n"), "};"), name, row;
  Str rows = reader_section(r, "FeatureBitset FeatureBitsets[] = {");
  while (next_line(&names, &name)) {
    if (!str_starts_with(name, STR("AMFBS_")))
      continue;
    while (next_line(&rows, &row) && !str_consume(&row, STR("{")))
      ;
    Numbers numbers = {0};
    for (; str_starts_with(row, STR("Feature_")); row = text_after(row, ", "))
      VEC_PUSH(r->arena, &numbers, predicate_at(r, row)->number);
    map_put(r->arena, &r->feature_sets, text_word(name),
            (void *)matcher_feature_set(r->matcher, numbers.items, numbers.count));
  }
}

void read_features(Reader *r) {
  Str line, rest = reader_section(r, "enum SubtargetFeatureBits");
  while (next_line(&rest, &line)) {
    Str identifier = text_word(line), name = identifier;
    if (!str_consume(&name, STR("Feature_")) || !str_ends_with(name, STR("Bit")))
      continue;
    Predicate *predicate = ARENA_NEW(r->arena, Predicate);
    predicate->name = str_slice(name, 0, name.length - strlen("Bit"));
    predicate->number = r->target->predicates.count;
    VEC_PUSH(r->arena, &r->target->predicates, predicate);
    map_put(r->arena, &r->predicates, identifier, predicate);
  }
  for (rest = reader_section(r, "*getSubtargetFeatureName("); next_line(&rest, &line);)
    if (str_consume(&line, STR("case ")))
      predicate_at(r, line)->description = text_quoted(line);
  rest = reader_section(r, "\nComputeAvailableFeatures(");
  for (Str condition; next_line(&rest, &condition);)
    if (str_consume(&condition, STR("if (")) && next_line(&rest, &line))
      read_chain(r, &condition, &predicate_at(r, text_after(line, "set("))->condition, 0);
  read_feature_sets(r);
}

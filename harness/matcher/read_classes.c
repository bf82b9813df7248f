// LLVM's match classes: their names, methods, diagnostics, superclasses and registers.
#include "harness/matcher/reader.h"

static MatcherClass *class_at(Reader *r, Str text) {
  return reader_look_up(r, &r->classes, text_word(text));
}

static void add_class(Reader *r, Str identifier, Str comment) {
  MatcherClass *class = ARENA_NEW(r->arena, MatcherClass);
  *class = (MatcherClass){.kind = MATCH_CLASS_REGISTER,
                          .name = str_from(identifier, strlen("MCK_")),
                          .is_intersection = str_is(comment, "derived register class"),
                          .id = r->matcher->classes.count};
  if (comment.length > 1 && comment.data[0] == '\'') {
    class->kind = MATCH_CLASS_TOKEN;
    class->name = str_slice(comment, 1, comment.length - 1);
  } else if (str_starts_with(comment, STR("user"))) {
    class->kind = MATCH_CLASS_OPERAND;
  } else if (str_consume(&class->name, STR("RegByHwMode_"))) {
    class->kind = MATCH_CLASS_BY_MODE;
  }
  if (map_get(&r->classes, identifier))
    reader_fail(r, "two classes are both called %.*s", STR_ARG(identifier));
  map_put(r->arena, &r->classes, identifier, class);
  VEC_PUSH(r->arena, &r->matcher->classes, class);
}

static void add_superclass(Reader *r, MatcherClass *class, MatcherClass *superclass) {
  if (superclass)
    VEC_PUSH(r->arena, &class->superclasses, superclass);
  else
    class->optional = true;
}

// LLVM's numbering begins with two classes of its own: "invalid" and "optional".
static MatcherClass *class_numbered(Reader *r, uint64_t number) {
  if (number > r->matcher->classes.count)
    reader_fail(r, "there is no class number %ju", (uintmax_t)number);
  return number < 2 ? NULL : r->matcher->classes.items[number - 1];
}

// In LLVM 22, each class has a stretch of a bit array.
static void read_subclass_bits(Reader *r, Str section) {
  Numbers bytes = {0};
  Str line, rest = text_before(text_after(section, "Data[] = {"), "}");
  while (next_line(&rest, &line))
    if (line.length)
      VEC_PUSH(r->arena, &bytes, text_number(r, line));
  rest = text_before(text_after(section, "Table[] = {\n"), "};");
  for (size_t number = 0; next_line(&rest, &line) && str_consume(&line, STR("{")); number++) {
    uint64_t offset = text_number(r, str_cut(&line, ','));
    uint64_t start = text_number(r, str_cut(&line, ',')), length = text_number(r, line);
    if (number < 2 || offset + length > bytes.count * 8)
      continue;
    for (uint64_t i = 0; i < length; i++)
      if (bytes.items[(offset + i) / 8] >> (offset + i) % 8 & 1)
        add_superclass(r, class_numbered(r, number), class_numbered(r, start + i));
  }
}

static void read_subclass_switch(Reader *r, Str section) {
  MatcherClass *class = NULL;
  for (Str line; next_line(&section, &line);) {
    bool is_case = str_consume(&line, STR("case "));
    if (is_case && !str_ends_with(line, STR("return true;")))
      class = class_at(r, line);
    else if (class && (is_case || str_consume(&line, STR("return B == "))))
      add_superclass(r, class, str_starts_with(line, STR("Optional")) ? NULL : class_at(r, line));
  }
}

static void read_validation(Reader *r) {
  Str section = reader_section(r, "static unsigned validateOperandClass("), line;
  MatcherClass *class = NULL;
  for (Str rest = section; next_line(&rest, &line);) {
    if (str_starts_with(line, STR("case MCK_")) && str_ends_with(line, STR("{")))
      class = class_at(r, text_after(line, "case "));
    else if (class && str_consume(&line, STR("DiagnosticPredicate DP(Operand.")))
      class->predicate_method = text_before(line, "());");
    else if (class && str_is(line, "if (DP.isNearMatch())") && next_line(&rest, &line))
      class->diagnostic_type = text_word(text_after(line, "::Match_"));
  }

  IntMap class_of_register = {0};
  for (Str rest = section; next_line(&rest, &line);)
    if (str_consume(&line, STR("case ")) && str_contains(line, STR(": OpKind = ")))
      int_map_entry(r->arena, &class_of_register, reader_register(r, line)->number)->value =
          class_at(r, text_after(line, "= "));
  Str rest = text_before(text_after(section, "NUM_TARGET_REGS] = {\n"), "};");
  for (size_t number = 0; next_line(&rest, &line); number++)
    if (str_starts_with(line, STR("MCK_"))) {
      const Register *reg = reader_register(r, str_of(str_format(r->arena, "%zu", number)));
      if (reg)
        int_map_entry(r->arena, &class_of_register, reg->number)->value = class_at(r, line);
    }
  r->matcher->class_of_register = ARENA_ARRAY(r->arena, MatcherClass *, r->target->registers.count);
  VEC_FOR (entry, &class_of_register.entries)
    r->matcher->class_of_register[entry->key] = entry->value;
}

// Steps to the next "case LABEL:" that a "return VALUE;" follows.
static bool next_case(Str *rest, Str *label, Str *value) {
  while (next_line(rest, label))
    if (str_consume(label, STR("case ")) && next_line(rest, value) &&
        str_consume(value, STR("return ")))
      return true;
  return false;
}

void read_classes(Reader *r) {
  Str line, label, value, rest = reader_section(r, "enum MatchClassKind {");
  VEC_PUSH(r->arena, &r->matcher->classes, NULL);
  while (next_line(&rest, &line))
    if (str_starts_with(line, STR("MCK_")) && str_contains(line, STR(", // ")))
      add_class(r, text_word(line), text_after(line, ", // "));

  rest = reader_section(r, "static MatchClassKind matchTokenString(");
  while (next_line(&rest, &line))
    if (str_consume(&line, STR("return ")) && str_starts_with(line, STR("MCK_")))
      map_put(r->arena, &r->matcher->tokens, text_quoted(line), class_at(r, line));

  rest = reader_section(r, "static bool isSubclass(");
  if (str_contains(rest, STR("Data[] = {")))
    read_subclass_bits(r, rest);
  else
    read_subclass_switch(r, rest);
  read_validation(r);

  for (rest = reader_section(r, "\ntryCustomParseOperand("); next_case(&rest, &label, &value);)
    class_at(r, label)->parser_method = text_before(value, "(Operands);");
  rest = reader_section(r, "static unsigned getDiagKindFromRegisterClass(");
  while (next_case(&rest, &label, &value))
    class_at(r, label)->diagnostic_type = text_word(text_after(value, "::Match_"));
  for (rest = reader_section(r, "*getMatchKindDiag("); next_case(&rest, &label, &value);)
    VEC_FOR (class, &r->matcher->classes)
      if (*class && str_equal((*class)->diagnostic_type, text_word(text_after(label, "::Match_"))))
        (*class)->diagnostic = text_quoted(value);
}

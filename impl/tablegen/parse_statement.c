// Reading statements.
#include "impl/tablegen/parser.h"

static void parse_statement(TdParser *p);

static TdEntries *waiting_entries(const TdParser *p) {
  return p->loop ? &p->loop->body : p->multiclass ? &p->multiclass->entries : NULL;
}

static void add_entry(TdParser *p, TdEntry entry) {
  TdEntries *waiting = waiting_entries(p);
  if (!waiting)
    td_execute(p->cx, entry);
  else if (entry.loop && !p->loop)
    td_expand_loop(p->cx, entry.loop, false, waiting);
  else
    VEC_PUSH(p->cx->arena, waiting, entry);
}

// After the `{`.
static void parse_block(TdParser *p, Location opener) {
  while (!td_accept(p, '}')) {
    if (td_peek(p) == TD_TOKEN_END)
      td_fail(p->cx, opener, "this '{' has no '}'");
    parse_statement(p);
  }
}

static void parse_statement_or_block(TdParser *p) {
  if (td_peek(p) == '{')
    parse_block(p, td_take(p).location);
  else
    parse_statement(p);
}

static const TdValue *after_name_variable(TdParser *p, const TdValue *name) {
  const TdValue *prefix = p->multiclass ? p->multiclass->name_variable : NULL;
  if (!prefix || td_mentions(p->cx, name, prefix->items[0]))
    return name;
  return td_apply2(td_site(p, td_here(p)), TD_OP_STRCONCAT, p->cx->string_type, prefix, name);
}

// NULL for an anonymous def or defm.
static const TdValue *parse_object_name(TdParser *p) {
  if (td_peek(p) == ':' || td_peek(p) == ';' || td_peek(p) == '{')
    return NULL;
  const TdValue *name = after_name_variable(p, td_parse_name_value(p, p->cx->string_type));
  return name->kind == TD_UNSET ? NULL : name;
}

static void parse_def(TdParser *p) {
  Location keyword = td_take(p).location;
  Location location = td_peek(p) == TD_TOKEN_NAME ? td_here(p) : keyword;
  const TdValue *name = parse_object_name(p);
  if (name && name->type != p->cx->string_type)
    td_fail(p->cx, location, "a name must be a string, not %s", td_show_typed(p->cx, name));
  TdRecord *record = td_new_record(p->cx, name ? name : td_anonymous_name(p->cx), location);
  record->is_anonymous = !name;
  TdScope scope;
  td_open_scope(p, &scope, p->record = record, NULL);
  td_parse_record(p, record);
  p->record = NULL;
  td_close_scope(p);
  add_entry(p, (TdEntry){.record = record});
}

static void warn_unused(TdParser *p, const TdTemplate *template) {
  VEC_FOR (parameter, &template->parameters)
    if (!parameter->used && p->cx->options->warn_unused)
      diagnose(p->cx->diagnostics, SEVERITY_WARNING, parameter->location,
               "template argument '%s' of '%s' is unused", td_text(parameter->name).data,
               td_text(template->name).data);
}

// A class that has nothing yet was only declared.
static TdRecord *declare_class(TdParser *p, TdToken name) {
  TdContext *cx = p->cx;
  TdSymbol *symbol = name.value->symbol;
  TdRecord *class = symbol->class;
  if (symbol->alias ||
      (class && (class->layout != cx->empty_layout || class->signature->parameters.count)))
    td_fail(cx, name.location, "%s '%s' is already defined", class ? "class" : "type",
            td_text(name.value).data);
  if (!class) {
    class = symbol->class = td_new_record(cx, name.value, name.location);
    class->is_class = true;
    class->signature = td_new_template(cx, name.value, false);
    class->signature->type = td_record_type(cx, (const TdRecord *[]){class}, 1);
    VEC_PUSH(cx->arena, &cx->records.classes, class);
  }
  class->location = name.location;
  return class;
}

static void parse_class(TdParser *p) {
  td_take(p);
  TdRecord *class = declare_class(p, td_expect(p, TD_TOKEN_NAME));
  TdScope scope;
  td_open_scope(p, &scope, p->record = class, class->signature);
  td_parse_parameters(p, class->signature);
  td_parse_record(p, class);
  p->record = NULL;
  td_close_scope(p);
  warn_unused(p, class->signature);
}

static const TdTemplate *parse_multiclass_name(TdParser *p) {
  if (td_peek(p) != TD_TOKEN_NAME)
    td_fail_expected(p, "the name of a multiclass");
  TdToken name = td_take(p);
  if (!name.value->symbol->multiclass)
    td_fail_unknown(p, name, TD_UNKNOWN_MULTICLASS);
  return name.value->symbol->multiclass;
}

static void parse_multiclass(TdParser *p) {
  TdContext *cx = p->cx;
  td_take(p);
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  if (name.value->symbol->multiclass)
    td_fail(cx, name.location, "multiclass '%s' is already defined", td_text(name.value).data);
  TdTemplate *multiclass = td_new_template(cx, name.value, true);
  TdScope scope;
  td_open_scope(p, &scope, NULL, p->multiclass = name.value->symbol->multiclass = multiclass);
  td_parse_parameters(p, multiclass);
  bool derives = td_accept(p, ':');
  for (bool more = derives; more; more = td_accept(p, ',')) {
    Location location = td_here(p);
    const TdTemplate *parent = parse_multiclass_name(p);
    TdArguments arguments = td_parse_arguments(p, parent, location, false);
    td_expand_multiclass(cx, parent, arguments, multiclass->name_variable, 0, false,
                         &multiclass->entries);
  }
  if (!derives || !td_accept(p, ';')) {
    Location opener = td_expect(p, '{').location;
    if (td_peek(p) == '}')
      td_fail(cx, opener, "a multiclass cannot have an empty body");
    parse_block(p, opener);
  }
  p->multiclass = NULL;
  td_close_scope(p);
  warn_unused(p, multiclass);
}

typedef struct Addition {
  const TdRecord *class; // NULL to apply the enclosing lets
  TdArguments arguments;
  Location location;
} Addition;

static void add_to_entry(TdParser *p, TdEntry entry, const Addition *addition) {
  td_check_stack(p->cx);
  if (entry.loop) {
    VEC_FOR (inner, &entry.loop->body)
      add_to_entry(p, *inner, addition);
  } else if (entry.record && addition->class) {
    td_inherit(p->cx, entry.record, addition->class, addition->arguments, addition->location);
  } else if (entry.record) {
    td_apply_lets(p, entry.record);
  } else if (addition->class && !entry.check->condition) {
    td_depart(p->cx, TD_DEPARTURE_DUMP_IN_DEFM);
  }
}

static void parse_defm(TdParser *p) {
  TdContext *cx = p->cx;
  td_take(p);
  const TdValue *name = parse_object_name(p);
  if (!name)
    name = after_name_variable(p, td_anonymous_name(cx));
  td_expect(p, ':');
  TdEntries entries = {0};
  bool more;
  do {
    Location location = td_here(p);
    const TdTemplate *multiclass = parse_multiclass_name(p);
    TdArguments arguments = td_parse_arguments(p, multiclass, location, true);
    td_expand_multiclass(cx, multiclass, arguments, name, location, !waiting_entries(p), &entries);
    more = td_accept(p, ',');
  } while (more && !(td_peek(p) == TD_TOKEN_NAME && p->lexer.token.value->symbol->class));
  for (; more; more = td_accept(p, ',')) {
    Addition addition = {.location = td_here(p)};
    addition.class = td_parse_class_name(p);
    addition.arguments = td_parse_arguments(p, addition.class->signature, addition.location, true);
    VEC_FOR (entry, &entries)
      add_to_entry(p, *entry, &addition);
  }
  td_expect(p, ';');
  VEC_FOR (entry, &entries) {
    add_to_entry(p, *entry, &(Addition){0});
    add_entry(p, *entry);
  }
}

static void parse_loop_body(TdParser *p, TdLoop start, const TdType *element) {
  TdLoop *outer = p->loop, *loop = arena_copy(p->cx->arena, &start, sizeof start);
  TdScope iterator_scope, body_scope;
  td_open_scope(p, &iterator_scope, NULL, NULL);
  if (loop->iterator)
    td_add_local(p, loop->iterator, td_iterator(p->cx, loop->iterator, element));
  td_open_scope(p, &body_scope, NULL, NULL);
  p->loop = loop;
  parse_statement_or_block(p);
  p->loop = outer;
  td_close_scope(p);
  td_close_scope(p);
  add_entry(p, (TdEntry){.loop = loop});
}

static const TdValue *parse_loop_values(TdParser *p) {
  TdContext *cx = p->cx;
  TdRanges ranges = {0};
  if (td_accept(p, '{')) {
    ranges = td_parse_ranges(p, '}');
  } else {
    Location location = td_here(p);
    const TdValue *value = td_parse_value(p, NULL);
    if (td_has_type(value, TD_TYPE_LIST))
      return value;
    if (value->kind != TD_INT)
      td_fail(cx, location, "foreach needs a list or a range of known ints, not %s",
              td_show_typed(cx, value));
    td_parse_range_piece(p, &ranges, value);
  }
  size_t mark = cx->stack.count;
  VEC_FOR (index, &ranges)
    td_push(cx, td_int(cx, *index));
  return td_pop_list(cx, cx->int_type, mark);
}

static void parse_foreach(TdParser *p) {
  TdLoop loop = {.location = td_take(p).location};
  loop.iterator = td_fresh_name(p->cx, td_expect(p, TD_TOKEN_NAME).value);
  td_expect(p, '=');
  loop.list = parse_loop_values(p);
  td_expect(p, TD_TOKEN_IN);
  parse_loop_body(p, loop, loop.list->type->element);
}

static void parse_branch(TdParser *p, const TdValue *condition, bool when, Location location) {
  TdContext *cx = p->cx;
  const TdValue *items[] = {condition, td_list(cx, cx->bit_type, &cx->bit[1], when),
                            td_list(cx, cx->bit_type, &cx->bit[1], !when)};
  TdCall choice = {td_site(p, location), {.op = TD_OP_IF, .type = items[1]->type}, items, 3};
  parse_loop_body(p, (TdLoop){.list = td_apply(&choice), .location = location}, NULL);
}

static void parse_if(TdParser *p) {
  Location location = td_take(p).location;
  const TdValue *condition = td_parse_value(p, NULL);
  td_expect(p, TD_TOKEN_THEN);
  parse_branch(p, condition, true, location);
  if (td_accept(p, TD_TOKEN_ELSE))
    parse_branch(p, condition, false, location);
}

static void parse_let(TdParser *p) {
  size_t outer_count = p->lets.count;
  td_take(p);
  do {
    TdToken name = td_expect(p, TD_TOKEN_NAME);
    TdLet let = {.name = name.value, .location = name.location};
    if (td_accept(p, '<'))
      let.bits = td_parse_ranges(p, '>');
    td_expect(p, '=');
    let.value = td_parse_value(p, NULL);
    VEC_PUSH(p->cx->arena, &p->lets, let);
  } while (td_accept(p, ','));
  td_expect(p, TD_TOKEN_IN);
  if (td_peek(p) == '{') {
    TdScope scope;
    td_open_scope(p, &scope, NULL, NULL);
    parse_block(p, td_take(p).location);
    td_close_scope(p);
  } else {
    parse_statement(p);
  }
  p->lets.count = outer_count;
}

static void parse_defset(TdParser *p) {
  TdContext *cx = p->cx;
  td_take(p);
  TdDefset defset = {.location = td_here(p)};
  const TdType *type = td_parse_type(p);
  if (type->kind != TD_TYPE_LIST)
    td_fail(cx, defset.location, "a defset is a list, not %s", td_show_type(cx, type));
  defset.element = type->element;
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  if (td_find_global(name.value))
    td_fail(cx, name.location, "'%s' is already defined", td_text(name.value).data);
  td_expect(p, '=');
  VEC_PUSH(cx->arena, &cx->defsets, &defset);
  parse_block(p, td_expect(p, '{').location);
  cx->defsets.count--;
  name.value->symbol->global = td_list(cx, defset.element, defset.defs.items, defset.defs.count);
}

static void parse_deftype(TdParser *p) {
  td_take(p);
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  TdSymbol *symbol = name.value->symbol;
  if (symbol->alias || symbol->class)
    td_fail(p->cx, name.location, "type '%s' is already defined", td_text(name.value).data);
  td_expect(p, '=');
  Location location = td_here(p);
  symbol->alias = td_parse_type(p);
  if (symbol->alias->kind == TD_TYPE_RECORD)
    td_fail(p->cx, location, "deftype cannot name a class");
  td_expect(p, ';');
}

static void parse_check(TdParser *p) {
  TdCheck check = td_parse_check(p);
  if (!check.condition) {
    // A dump sees the defs that exist where it is written.
    TdResolver resolver =
        td_substitution(td_site(p, check.location).cx, NULL, NULL, 0, TD_MENTION_PENDING);
    resolver.site.final = true;
    check = td_resolve_check(&resolver, check);
  }
  add_entry(p, (TdEntry){.check = arena_copy(p->cx->arena, &check, sizeof check)});
}

static const struct {
  void (*parse)(TdParser *p);
  int keyword;
  bool in_multiclass, in_loop;
} STATEMENTS[] = {
    {parse_def, TD_TOKEN_DEF, true, true},
    {parse_defm, TD_TOKEN_DEFM, true, true},
    {parse_let, TD_TOKEN_LET, true, true},
    {parse_class, TD_TOKEN_CLASS, false, false},
    {parse_multiclass, TD_TOKEN_MULTICLASS, false, false},
    {parse_foreach, TD_TOKEN_FOREACH, true, true},
    {parse_if, TD_TOKEN_IF, true, true},
    {td_parse_defvar, TD_TOKEN_DEFVAR, true, true},
    {parse_defset, TD_TOKEN_DEFSET, false, true},
    {parse_deftype, TD_TOKEN_DEFTYPE, false, true},
    {parse_check, TD_TOKEN_ASSERT, true, true},
    {parse_check, TD_TOKEN_DUMP, true, true},
};

static void parse_statement(TdParser *p) {
  size_t i = 0;
  while (STATEMENTS[i].keyword != td_peek(p))
    if (++i == COUNT_OF(STATEMENTS))
      td_fail_expected(p, "a statement, such as 'class', 'def' or 'let'");
  bool barred_by_multiclass = p->multiclass && !STATEMENTS[i].in_multiclass;
  if (barred_by_multiclass || (p->loop && !STATEMENTS[i].in_loop))
    td_fail(p->cx, td_here(p), "%s is not allowed inside %s", td_token_name(p->cx, td_peek(p)),
            barred_by_multiclass ? "a multiclass" : "'foreach' or 'if'");
  td_descend(p);
  STATEMENTS[i].parse(p);
  p->depth--;
}

void td_parse_file(TdContext *cx, const Source *source) {
  TdParser p = {.cx = cx};
  td_lexer_start(&p.lexer, cx, source);
  while (td_peek(&p) != TD_TOKEN_END)
    parse_statement(&p);
}

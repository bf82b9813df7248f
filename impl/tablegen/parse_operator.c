// Reading bang operators, and working out their types.
#include "impl/tablegen/layout.h"
#include "impl/tablegen/parser.h"

typedef struct Operation {
  TdParser *p;
  TdContext *cx;
  const TdOperatorInfo *info;
  TdShape shape;
  const TdType *expected;
  Location location;
  size_t mark; // of its operands on the context's stack
} Operation;

static size_t operand_count(const Operation *o) {
  return o->cx->stack.count - o->mark;
}

static const TdValue *operand(const Operation *o, size_t index) {
  return o->cx->stack.items[o->mark + index];
}

static void require(const Operation *o, bool holds, Location location, const char *wanted,
                    const TdValue *value) {
  if (!holds)
    td_fail(o->cx, location, "!%s needs %s, not %s", o->info->name, wanted,
            td_show_typed(o->cx, value));
}

static bool converts(const TdValue *value, const TdType *type) {
  return value->type && td_type_converts(value->type, type);
}

// The type for a letter of TdOperatorInfo, if it stands for one.
static const TdType *lettered_type(const TdContext *cx, char letter) {
  switch (letter) {
  case 'b':
    return cx->bit_type;
  case 'i':
  case 'n':
    return cx->int_type;
  case 's':
    return cx->string_type;
  case 'd':
    return cx->dag_type;
  case 'r':
    return cx->any_record_type;
  default:
    return NULL;
  }
}

// What the letter asks for, or NULL if the value is that.
static const char *unmet(const TdContext *cx, char letter, const TdValue *value) {
  const TdType *type = value->type;
  bool is_list = td_has_type(value, TD_TYPE_LIST);
  switch (letter) {
  case 'n':
    return converts(value, cx->int_type) ? NULL : "a bit, bits or an int";
  case 's':
  case 'S':
    return type == cx->string_type || (!type && letter == 'S') ? NULL : "a string";
  case 'd':
    return type == cx->dag_type ? NULL : "a dag";
  case 'r':
    return td_has_type(value, TD_TYPE_RECORD) ? NULL : "a record";
  case 'I':
    return !type || type == cx->int_type ? NULL : "an int";
  case 'l':
  case 'L':
    return is_list || (!type && letter == 'L') ? NULL : "a list";
  case 'k':
    return type == cx->int_type || type == cx->string_type ? NULL : "an int or a string";
  case 'K':
    return converts(value, cx->int_type) || type == cx->string_type ? NULL : "a number or a string";
  case 'c':
    return is_list || type == cx->string_type || type == cx->dag_type ? NULL
                                                                      : "a list, a string or a dag";
  case 't':
    return type ? NULL : "a value with a type";
  default:
    return NULL;
  }
}

static const TdValue *push_operand(Operation *o, char letter, const TdType *hint) {
  Location location = td_here(o->p);
  const TdValue *value = td_parse_value(o->p, hint);
  const char *wanted = unmet(o->cx, letter, value);
  require(o, !wanted, location, wanted, value);
  td_push(o->cx, value);
  return value;
}

static void push_lettered(Operation *o, char letter) {
  push_operand(o, letter, letter == '=' ? o->expected : lettered_type(o->cx, letter));
}

static const TdValue *default_operand(const Operation *o, size_t index) {
  if (o->shape.op == TD_OP_INSTANCES)
    return td_string(o->cx, STR(".*"));
  if (index == 2 && (o->shape.op == TD_OP_SUBSTR || o->shape.op == TD_OP_FIND))
    return td_int(o->cx, o->shape.op == TD_OP_SUBSTR ? INT64_MAX : 0);
  return NULL;
}

static void expect_more(Operation *o) {
  if (td_peek(o->p) == ')')
    td_fail(o->cx, td_here(o->p), "too few operands for !%s", o->info->name);
  td_expect(o->p, ',');
}

static void parse_lettered_operands(Operation *o) {
  const char *letters = o->info->operands;
  for (size_t i = 0; letters[i]; i++) {
    const TdValue *fallback = td_peek(o->p) == ')' ? default_operand(o, i) : NULL;
    if (fallback) {
      td_push(o->cx, fallback);
      return;
    }
    if (i)
      expect_more(o);
    push_lettered(o, letters[i]);
  }
  while (o->info->chains && td_accept(o->p, ','))
    push_lettered(o, letters[0]);
}

// Widens `type`, which may be NULL, to take in the value.
static const TdType *unify(const Operation *o, const TdType *type, const TdValue *value,
                           Location location) {
  if (!type || !value->type)
    return type ? type : value->type;
  const TdType *common = td_common_type(o->cx, type, value->type);
  if (!common)
    td_fail(o->cx, location, "!%s cannot combine type %s with %s", o->info->name,
            td_show_type(o->cx, type), td_show_typed(o->cx, value));
  return common;
}

static const TdType *push_similar(Operation *o, const TdType *type) {
  Location location = td_here(o->p);
  return unify(o, type, push_operand(o, 't', type), location);
}

static void parse_comparison(Operation *o) {
  TdContext *cx = o->cx;
  Location location = td_here(o->p);
  const TdValue *first = push_operand(o, 't', NULL);
  bool ordered = converts(first, cx->int_type) || first->type == cx->string_type;
  if (o->shape.op == TD_OP_EQ || o->shape.op == TD_OP_NE)
    require(o, ordered || first->type->kind == TD_TYPE_RECORD, location,
            "a number, a string or a record", first);
  else
    require(o, ordered, location, "a number or a string", first);
  expect_more(o);
  push_similar(o, first->type);
}

static void parse_similar_lists(Operation *o) {
  Location location = td_here(o->p);
  const TdType *type = unify(o, o->expected, push_operand(o, 'l', o->expected), location);
  expect_more(o);
  do
    type = push_similar(o, type);
  while (o->info->chains && td_accept(o->p, ','));
  o->shape.type = type;
}

static void parse_range(Operation *o) {
  TdContext *cx = o->cx;
  Location location = td_here(o->p);
  const TdValue *first = td_parse_value(o->p, NULL);
  bool is_list = td_has_type(first, TD_TYPE_LIST);
  require(o, is_list || first->type == cx->int_type, location, "an int or a list", first);
  if (is_list)
    first = td_apply2(td_site(o->p, location), TD_OP_SIZE, cx->int_type, first, NULL);
  if (is_list || td_peek(o->p) != ',')
    td_push(cx, td_int(cx, 0));
  td_push(cx, first);
  while (!is_list && operand_count(o) < 3 && td_accept(o->p, ',')) {
    const TdValue *value = push_operand(o, 'I', NULL);
    require(o, value->type, location, "an int", value);
  }
  if (operand_count(o) < 3)
    td_push(cx, td_int(cx, 1));
  o->shape.type = td_list_type(cx, cx->int_type);
}

static void parse_cond(Operation *o) {
  do {
    push_operand(o, '*', NULL);
    td_expect(o->p, ':');
    Location location = td_here(o->p);
    o->shape.type = unify(o, o->shape.type, push_operand(o, '*', o->expected), location);
  } while (td_accept(o->p, ',') && td_peek(o->p) != ')');
}

static const TdValue *push_iterator(Operation *o) {
  TdParser *p = o->p;
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  bool taken = p->record && td_layout_find(p->record->layout, name.value) >= 0;
  VEC_FOR (iterator, &p->iterators)
    taken |= (*iterator)->symbol == name.value->symbol;
  if (taken)
    td_fail(o->cx, name.location, "'%s' already names a field or an iterator",
            td_text(name.value).data);
  const TdValue *fresh = td_fresh_name(o->cx, name.value);
  td_push(o->cx, fresh);
  td_expect(p, ',');
  return fresh;
}

static const TdValue *push_body(Operation *o, const TdValue *const *iterators, size_t count,
                                char letter, const TdType *hint) {
  TdParser *p = o->p;
  TdScope scope;
  td_open_scope(p, &scope, p->record, p->record ? p->record->signature : NULL);
  for (size_t i = count; i-- > 0;) {
    td_add_local(p, iterators[i]->items[0], iterators[i]);
    VEC_PUSH(o->cx->arena, &p->iterators, iterators[i]->items[0]);
  }
  const TdValue *body = push_operand(o, letter, hint);
  p->iterators.count -= count;
  td_close_scope(p);
  return body;
}

static void parse_foreach_or_filter(Operation *o) {
  TdContext *cx = o->cx;
  bool filters = o->shape.op == TD_OP_FILTER;
  const TdValue *name = push_iterator(o);
  Location location = td_here(o->p);
  const TdValue *sequence = push_operand(o, filters ? 'l' : 't', NULL);
  const TdType *type = sequence->type, *hint = NULL;
  bool is_list = type->kind == TD_TYPE_LIST;
  require(o, is_list || type == cx->dag_type, location, "a list or a dag", sequence);
  if (o->expected && o->expected->kind != type->kind)
    td_fail(cx, o->location, "expected %s, not a %s", td_show_type(cx, o->expected),
            is_list ? "list" : "dag");
  if (o->expected && is_list)
    hint = filters ? cx->int_type : o->expected->element;
  expect_more(o);
  const TdValue *iterator = td_iterator(cx, name, is_list ? type->element : type);
  bool maps_list = is_list && !filters;
  const TdValue *body = push_body(o, &iterator, 1, maps_list ? 't' : '*', hint);
  o->shape.type = maps_list ? td_list_type(cx, body->type) : type;
}

static void parse_foldl(Operation *o) {
  const TdType *type = o->shape.type = push_operand(o, 't', NULL)->type;
  expect_more(o);
  const TdType *element = push_operand(o, 'l', NULL)->type->element;
  expect_more(o);
  const TdValue *total = td_iterator(o->cx, push_iterator(o), type);
  const TdValue *iterators[] = {total, td_iterator(o->cx, push_iterator(o), element)};
  Location location = td_here(o->p);
  const TdValue *body = push_body(o, iterators, 2, 't', NULL);
  if (body->type != type)
    td_fail(o->cx, location, "!foldl starts with type %s, but each step gives %s",
            td_show_type(o->cx, type), td_show_type(o->cx, body->type));
}

static void parse_operands(Operation *o) {
  switch (o->shape.op) {
  case TD_OP_LISTCONCAT:
  case TD_OP_LISTREMOVE:
    parse_similar_lists(o);
    break;
  case TD_OP_RANGE:
    parse_range(o);
    break;
  case TD_OP_COND:
    parse_cond(o);
    break;
  case TD_OP_FOREACH:
  case TD_OP_FILTER:
    parse_foreach_or_filter(o);
    break;
  case TD_OP_FOLDL:
    parse_foldl(o);
    break;
  default:
    if (o->info->operands)
      parse_lettered_operands(o);
    else
      parse_comparison(o);
  }
}

static void parse_type_operand(Operation *o) {
  TdOperator op = o->shape.op;
  bool is_result = op == TD_OP_CAST || op == TD_OP_GETDAGARG || op == TD_OP_GETDAGOP;
  if (op == TD_OP_GETDAGOP && td_peek(o->p) != '<') {
    o->shape.type = o->cx->any_record_type;
    return;
  }
  if (!is_result && op != TD_OP_ISA && op != TD_OP_EXISTS && op != TD_OP_INSTANCES)
    return;
  td_expect(o->p, '<');
  Location location = td_here(o->p);
  if (td_peek(o->p) == TD_TOKEN_CODE_TYPE)
    td_fail(o->cx, location, "!%s takes 'string', not 'code'", o->info->name);
  const TdType *type = td_parse_type(o->p);
  td_expect(o->p, '>');
  if ((op == TD_OP_GETDAGOP || op == TD_OP_INSTANCES) && type->kind != TD_TYPE_RECORD)
    td_fail(o->cx, location, "!%s needs a class, not %s", o->info->name, td_show_type(o->cx, type));
  *(is_result ? &o->shape.type : &o->shape.type_operand) = type;
}

// The type of the result where that depends on the operands, and the rules that join operands.
static void settle_type(Operation *o) {
  TdContext *cx = o->cx;
  const TdValue *first = operand(o, 0), *last = operand(o, operand_count(o) - 1);
  const TdType **type = &o->shape.type;
  switch (o->shape.op) {
  case TD_OP_IF:
    *type = unify(o, operand(o, 1)->type, last, o->location);
    break;
  case TD_OP_SUBST:
    *type = last->type;
    break;
  case TD_OP_INSTANCES:
    *type = td_list_type(cx, o->shape.type_operand);
    break;
  case TD_OP_LISTSPLAT:
    require(o, last->type, o->location, "an int", last);
    *type = td_list_type(cx, first->type);
    break;
  case TD_OP_LISTFLATTEN:
    *type = first->type->element->kind == TD_TYPE_LIST ? first->type->element : first->type;
    if (first->kind == TD_LIST && first->count && td_has_type(first->items[0], TD_TYPE_LIST))
      *type = first->items[0]->type;
    break;
  case TD_OP_HEAD:
  case TD_OP_TAIL:
    *type = o->shape.op == TD_OP_HEAD ? first->type->element : first->type;
    break;
  case TD_OP_INTERLEAVE:
    require(o,
            first->type->element == cx->string_type ||
                td_type_converts(first->type->element, cx->int_type),
            o->location, "a list of strings or numbers", first);
    break;
  case TD_OP_DAG:
    require(o, last->type ? last->type->element == cx->string_type : operand(o, 1)->type != NULL,
            o->location, "a list of strings as names", last);
    break;
  default:
    break;
  }
  if (!*type)
    td_fail(cx, o->location, "the type of this !%s is unknown, since it gives only '?'",
            o->info->name);
  if (o->info->checks_use && o->expected && !td_type_converts(*type, o->expected))
    td_fail(cx, o->location, "expected %s, but !%s gives %s", td_show_type(cx, o->expected),
            o->info->name, td_show_type(cx, *type));
}

static bool is_joinable(const TdValue *value) {
  return value->kind == TD_STRING || value->kind == TD_LIST;
}

// In halves: from the right, many strings or lists would take quadratic time and memory.
static const TdValue *join_known(const Operation *o, TdSite site, size_t first, size_t end) {
  if (end - first == 1)
    return operand(o, first);
  size_t middle = (first + end) / 2;
  const TdValue *left = join_known(o, site, first, middle);
  return td_apply2(site, o->shape.op, o->shape.type, left, join_known(o, site, middle, end));
}

static const TdValue *evaluate(Operation *o) {
  TdContext *cx = o->cx;
  TdSite site = td_site(o->p, o->location);
  size_t count = operand_count(o);
  if (o->info->chains) {
    size_t known = count - 1;
    while (known && is_joinable(operand(o, known)) && is_joinable(operand(o, known - 1)))
      known--;
    const TdValue *result = join_known(o, site, known, count);
    for (count = known; count;)
      result = td_apply2(site, o->shape.op, o->shape.type, operand(o, --count), result);
    cx->stack.count = o->mark;
    return result;
  }
  const TdValue *few[8], **items = few;
  if (count > COUNT_OF(few))
    items = arena_alloc(cx->arena, count * sizeof *items);
  memcpy(items, cx->stack.items + o->mark, count * sizeof *items);
  cx->stack.count = o->mark;
  return td_apply(&(TdCall){site, o->shape, items, count});
}

const TdValue *td_parse_operator(TdParser *p, const TdType *expected) {
  TdToken token = td_take(p);
  const TdOperatorInfo *info = &TD_OPERATORS[token.op];
  Operation o = {.p = p,
                 .cx = p->cx,
                 .info = info,
                 .shape = {.op = token.op, .type = lettered_type(p->cx, info->result)},
                 .expected = expected,
                 .location = token.location,
                 .mark = p->cx->stack.count};
  parse_type_operand(&o);
  td_expect(p, '(');
  parse_operands(&o);
  if (td_peek(p) == ',')
    td_fail(p->cx, td_here(p), "too many operands for !%s", info->name);
  td_expect(p, ')');
  settle_type(&o);
  return evaluate(&o);
}

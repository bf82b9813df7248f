// Reading types and values. What can be evaluated is, at once.
#include <inttypes.h>

#include "impl/tablegen/layout.h"
#include "impl/tablegen/parser.h"

const TdRecord *td_parse_class_name(TdParser *p) {
  if (td_peek(p) != TD_TOKEN_NAME)
    td_fail_expected(p, "the name of a class");
  TdToken name = td_take(p);
  if (!name.value->symbol->class)
    td_fail_unknown(p, name, TD_UNKNOWN_CLASS);
  return name.value->symbol->class;
}

static const TdType *parse_type_with_argument(TdParser *p) {
  bool is_list = td_take(p).kind == TD_TOKEN_LIST;
  const TdType *type;
  td_expect(p, '<');
  if (is_list) {
    td_descend(p);
    type = td_list_type(p->cx, td_parse_type(p));
    p->depth--;
  } else {
    TdToken width = td_expect(p, TD_TOKEN_INT);
    if ((uint64_t)width.value->integer > UINT32_MAX)
      td_depart(p->cx, TD_DEPARTURE_WIDE_TYPE);
    if (width.value->integer < 0)
      td_fail(p->cx, width.location, "the width of bits cannot be negative");
    type = td_bits_type(td_site(p, width.location).cx, (size_t)width.value->integer);
  }
  td_expect(p, '>');
  return type;
}

const TdType *td_parse_type(TdParser *p) {
  TdContext *cx = p->cx;
  if (td_peek(p) == TD_TOKEN_LIST || td_peek(p) == TD_TOKEN_BITS)
    return parse_type_with_argument(p);
  if (td_peek(p) == TD_TOKEN_NAME)
    return p->lexer.token.value->symbol->alias ? td_take(p).value->symbol->alias
                                               : td_parse_class_name(p)->signature->type;
  if (td_accept(p, TD_TOKEN_STRING_TYPE) || td_accept(p, TD_TOKEN_CODE_TYPE))
    return cx->string_type;
  if (td_accept(p, TD_TOKEN_BIT))
    return cx->bit_type;
  if (td_accept(p, TD_TOKEN_INT_TYPE))
    return cx->int_type;
  if (td_accept(p, TD_TOKEN_DAG))
    return cx->dag_type;
  td_fail_expected(p, "a type");
}

static int64_t range_bound(TdParser *p, const TdValue *value, Location location) {
  if (value->kind != TD_INT || value->integer < 0)
    td_fail(p->cx, location, "a range needs a known int that is not negative, not %s",
            td_show_typed(p->cx, value));
  if (value->integer > UINT32_MAX)
    td_depart(p->cx, TD_DEPARTURE_WIDE_RANGE);
  return value->integer;
}

// What follows the start of a range, or NULL. In `1-3` the minus sign belongs to the 3.
static const TdValue *parse_range_end(TdParser *p) {
  if (td_accept(p, TD_TOKEN_ELLIPSIS) || td_accept(p, '-'))
    return td_parse_value(p, NULL);
  if (td_peek(p) != TD_TOKEN_INT)
    return NULL;
  if (p->lexer.token.value->integer > 0)
    td_fail_expected(p, "',' or '...'");
  return td_int(p->cx, (int64_t)-(uint64_t)td_take(p).value->integer);
}

void td_parse_range_piece(TdParser *p, TdRanges *ranges, const TdValue *first) {
  Location location = td_here(p);
  int64_t start = range_bound(p, first ? first : td_parse_value(p, NULL), location);
  const TdValue *last = parse_range_end(p);
  int64_t end = last ? range_bound(p, last, location) : start, step = start < end ? 1 : -1;
  td_check_length(td_site(p, location).cx, ranges->count + (uint64_t)((end - start) * step) + 1);
  td_spend(p->cx, (uint64_t)((end - start) * step));
  for (; start != end; start += step)
    VEC_PUSH(p->cx->arena, ranges, start);
  VEC_PUSH(p->cx->arena, ranges, end);
}

TdRanges td_parse_ranges(TdParser *p, int closer) {
  TdRanges ranges = {0};
  do
    td_parse_range_piece(p, &ranges, NULL);
  while (td_accept(p, ','));
  td_expect(p, closer);
  return ranges;
}

static void push_argument(TdParser *p, const TdParameter *parameter, const TdValue *value,
                          Location location, bool convert) {
  const TdType *type = parameter->variable->type;
  const TdValue *converted = convert ? td_coerce(p->cx, value, type) : value;
  if (!converted)
    td_fail(p->cx, location, "template argument '%s' of type %s cannot take %s",
            td_text(parameter->name).data, td_show_type(p->cx, type), td_show_typed(p->cx, value));
  td_push(p->cx, converted);
}

static bool holds_value(const TdValueVec *values, const TdValue *value) {
  VEC_FOR (item, values)
    if (*item == value)
      return true;
  return false;
}

// After `name =`.
static void push_named_argument(TdParser *p, const TdTemplate *template, const TdValue *name,
                                Location location, size_t positional, TdValueVec *names,
                                bool convert) {
  const TdParameter *parameter = td_find_parameter(template, name);
  if (!parameter)
    td_fail(p->cx, location, "'%s' has no template argument %s", td_text(template->name).data,
            td_show(p->cx, name));
  if (parameter < template->parameters.items + positional || holds_value(names, name))
    td_fail(p->cx, location, "template argument '%s' is given twice", td_text(name).data);
  location = td_here(p);
  const TdValue *value = td_parse_value(p, parameter->variable->type);
  if (value->kind == TD_UNSET)
    td_fail(p->cx, location, "a named argument cannot be '?'");
  VEC_PUSH(p->cx->arena, names, name);
  push_argument(p, parameter, value, location, convert);
}

void td_push_arguments(TdParser *p, const TdTemplate *template, Location location, bool convert) {
  TdContext *cx = p->cx;
  size_t mark = cx->stack.count, positional = 0;
  TdValueVec names = {0};
  td_push(cx, cx->no_names);
  bool more = td_accept(p, '<') && !td_accept(p, '>');
  while (more) {
    Location start = td_here(p);
    if (positional + names.count == template->parameters.count)
      td_fail(cx, start, "too many template arguments: '%s' takes %zu",
              td_text(template->name).data, template->parameters.count);
    const TdParameter *next = &template->parameters.items[positional];
    const TdValue *value = td_parse_value(p, names.count ? NULL : next->variable->type);
    if (td_accept(p, '=')) {
      push_named_argument(p, template, value, start, positional, &names, convert);
    } else if (names.count) {
      td_fail(cx, start, "an argument without a name cannot follow a named one");
    } else {
      push_argument(p, next, value, start, convert);
      positional++;
    }
    more = td_accept(p, ',');
    if (!more && !td_accept(p, '>'))
      td_fail_expected(p, "',' or '>'");
  }
  for (size_t i = positional; i < template->parameters.count; i++) {
    const TdParameter *parameter = &template->parameters.items[i];
    if (parameter->fallback->has_unset && !holds_value(&names, parameter->name))
      td_fail(cx, location, "template argument '%s' of '%s' needs a value",
              td_text(parameter->name).data, td_text(template->name).data);
  }
  if (names.count)
    cx->stack.items[mark] = td_list(cx, cx->string_type, names.items, names.count);
}

static const TdValue *parse_instance(TdParser *p, TdToken name) {
  const TdRecord *class = name.value->symbol->class;
  if (!class)
    td_fail_unknown(p, name, TD_UNKNOWN_CLASS);
  size_t mark = p->cx->stack.count;
  td_push_arguments(p, class->signature, name.location, true);
  return td_pop_instance(td_site(p, name.location).cx, class, mark, name.location, true);
}

static const TdValue *parse_name(TdParser *p, bool as_name) {
  TdToken name = td_take(p);
  if (td_peek(p) == '=') // a named argument
    return name.value;
  if (td_peek(p) == '<')
    return parse_instance(p, name);
  const TdValue *value = td_find_variable(p, name.value);
  if (!value)
    value = as_name ? name.value : td_find_global(name.value);
  if (value)
    return value;
  const TdRecord *record = p->record;
  if (!record || record->is_class || p->multiclass || record->name_value != name.value)
    td_fail_unknown(p, name, TD_UNKNOWN_VALUE);
  TdShape self = {.op = TD_OP_CAST, .type = td_layout_type(record->layout)};
  return td_operation(p->cx, self, &name.value, 1);
}

static const TdValue *parse_strings(TdParser *p) {
  TdToken first = td_take(p);
  if (td_peek(p) != TD_TOKEN_STRING)
    return first.value;
  Buffer text = {.arena = p->cx->arena};
  buffer_add(&text, td_text(first.value));
  while (td_peek(p) == TD_TOKEN_STRING)
    buffer_add(&text, td_text(td_take(p).value));
  return td_string(p->cx, buffer_str(&text));
}

static const TdValue *parse_bits(TdParser *p) {
  TdContext *cx = p->cx;
  size_t mark = cx->stack.count;
  for (bool more = td_peek(p) != '}'; more; more = td_accept(p, ',')) {
    Location location = td_here(p);
    const TdValue *value = td_parse_value(p, NULL);
    if (td_has_type(value, TD_TYPE_BITS) &&
        (value->kind == TD_BITS || value->kind == TD_VARIABLE || value->type->count != 1)) {
      td_bits_type(cx, cx->stack.count - mark + value->type->count);
      for (size_t i = value->type->count; i-- > 0;)
        td_push(cx, td_bit_of(cx, value, i));
      continue;
    }
    const TdValue *bit = td_coerce(cx, value, cx->bit_type);
    if (!bit)
      td_fail(cx, location, "expected a bit, not %s", td_show_typed(cx, value));
    td_push(cx, bit);
  }
  td_expect(p, '}');
  for (size_t low = mark, high = cx->stack.count; low + 1 < high; low++) {
    const TdValue *bit = cx->stack.items[low];
    cx->stack.items[low] = cx->stack.items[--high];
    cx->stack.items[high] = bit;
  }
  return td_pop_bits(cx, mark);
}

static void check_elements(TdParser *p, const TdType *actual, const TdType *wanted,
                           Location location) {
  if (actual && wanted && !td_type_converts(actual, wanted))
    td_fail(p->cx, location, "expected a list of %s, not of %s", td_show_type(p->cx, wanted),
            td_show_type(p->cx, actual));
}

static const TdValue *parse_list(TdParser *p, const TdType *expected, Location location) {
  TdContext *cx = p->cx;
  if (expected && expected->kind != TD_TYPE_LIST)
    td_fail(cx, location, "expected %s, not a list", td_show_type(cx, expected));
  const TdType *wanted = expected ? expected->element : NULL, *element = NULL;
  size_t mark = cx->stack.count;
  while (td_peek(p) != ']') {
    Location start = td_here(p);
    const TdValue *value = td_parse_value(p, wanted);
    const TdType *earlier = element;
    if (value->type &&
        !(element = earlier ? td_common_type(cx, earlier, value->type) : value->type))
      td_fail(cx, start, "%s does not fit in a list of %s", td_show_typed(cx, value),
              td_show_type(cx, earlier));
    td_push(cx, value);
    if (!td_accept(p, ','))
      break;
  }
  if (!td_accept(p, ']'))
    td_fail_expected(p, "',' or ']'");
  if (td_accept(p, '<')) {
    const TdType *stated = td_parse_type(p);
    td_expect(p, '>');
    check_elements(p, element, stated, location);
    element = stated;
  }
  check_elements(p, element, wanted, location);
  if (!element && !wanted)
    td_fail(cx, location, "the type of this list is unknown; write it as in []<int>");
  return td_pop_list(cx, element ? element : wanted, mark);
}

static void push_named_value(TdParser *p) {
  td_push(p->cx, td_parse_value(p, NULL));
  td_push(p->cx, td_accept(p, ':') ? td_expect(p, TD_TOKEN_DAG_NAME).value : p->cx->unset);
}

static const TdValue *parse_dag(TdParser *p) {
  TdContext *cx = p->cx;
  TdOperator op = td_peek(p) == TD_TOKEN_OPERATOR ? p->lexer.token.op : TD_OP_NONE;
  if (td_peek(p) != TD_TOKEN_NAME && td_peek(p) != '?' && td_peek(p) != '[' && op != TD_OP_CAST &&
      op != TD_OP_GETDAGOP)
    td_fail_expected(p, "a name, '?', a list, !cast or !getdagop as the dag's operator");
  size_t mark = cx->stack.count;
  push_named_value(p);
  for (bool more = td_peek(p) != ')'; more; more = td_accept(p, ',')) {
    if (td_peek(p) == TD_TOKEN_DAG_NAME) {
      td_push(cx, cx->unset);
      td_push(cx, td_take(p).value);
    } else {
      push_named_value(p);
    }
  }
  if (!td_accept(p, ')'))
    td_fail_expected(p, "',' or ')'");
  return td_pop_dag(cx, mark);
}

static const TdValue *parse_simple_value(TdParser *p, const TdType *expected, bool as_name) {
  switch (td_peek(p)) {
  case TD_TOKEN_NAME:
    return parse_name(p, as_name);
  case TD_TOKEN_INT:
  case TD_TOKEN_BINARY:
  case TD_TOKEN_CODE:
    return td_take(p).value;
  case TD_TOKEN_STRING:
    return parse_strings(p);
  case TD_TOKEN_TRUE:
  case TD_TOKEN_FALSE:
    return td_int(p->cx, td_take(p).kind == TD_TOKEN_TRUE);
  case TD_TOKEN_OPERATOR:
    return td_parse_operator(p, expected);
  case '[':
    return parse_list(p, expected, td_take(p).location);
  default:
    if (td_accept(p, '?'))
      return p->cx->unset;
    if (td_accept(p, '{'))
      return parse_bits(p);
    if (td_accept(p, '('))
      return parse_dag(p);
    td_fail_expected(p, "a value");
  }
}

static const TdValue *parse_bit_range(TdParser *p, const TdValue *value, Location location) {
  TdContext *cx = p->cx;
  TdRanges ranges = td_parse_ranges(p, '}');
  int64_t width = value->kind == TD_INT              ? 64
                  : td_has_type(value, TD_TYPE_BITS) ? value->type->count
                                                     : 0;
  size_t mark = cx->stack.count;
  for (size_t i = ranges.count; i-- > 0;) {
    if (ranges.items[i] >= width)
      td_fail(cx, location, "%s has no bit %" PRId64, td_show_typed(cx, value), ranges.items[i]);
    td_push(cx, td_bit_of(cx, value, (size_t)ranges.items[i]));
  }
  return td_pop_bits(cx, mark);
}

// An int, or a list of them.
static const TdValue *parse_slice_piece(TdParser *p) {
  TdContext *cx = p->cx;
  Location location = td_here(p);
  const TdType *ints = td_list_type(cx, cx->int_type);
  const TdValue *first = td_parse_value(p, NULL), *last = parse_range_end(p);
  const TdValue *wrong = last && last->type != cx->int_type ? last : NULL;
  if (first->type != cx->int_type && (last || first->type != ints))
    wrong = first;
  if (wrong)
    td_fail(cx, location, "an index must be an int, not %s", td_show_typed(cx, wrong));
  return last ? td_apply2(td_site(p, location), TD_OP_SPAN, ints, first, last) : first;
}

static const TdValue *join_lists(TdSite site, const TdValue *first, const TdValue *second) {
  return first ? td_apply2(site, TD_OP_LISTCONCAT, first->type, first, second) : second;
}

// Appends the single indices that wait on the stack.
static const TdValue *flush_indices(TdSite site, const TdValue *indices, size_t mark) {
  if (site.cx->stack.count == mark)
    return indices;
  return join_lists(site, indices, td_pop_list(site.cx, site.cx->int_type, mark));
}

static const TdValue *parse_slice(TdParser *p, const TdValue *list, Location location) {
  TdContext *cx = p->cx;
  if (!td_has_type(list, TD_TYPE_LIST))
    td_fail(cx, location, "only a list can be indexed, not %s", td_show_typed(cx, list));
  const TdValue *piece = parse_slice_piece(p), *indices = NULL;
  if (piece->type == cx->int_type && td_accept(p, ']'))
    return td_apply2(td_site(p, location), TD_OP_ELEMENT, list->type->element, list, piece);
  for (size_t mark = cx->stack.count;; piece = parse_slice_piece(p)) {
    TdSite site = td_site(p, location);
    if (piece->type == cx->int_type)
      td_push(cx, piece);
    else
      indices = join_lists(site, flush_indices(site, indices, mark), piece);
    if (!td_accept(p, ',') || td_peek(p) == ']') {
      indices = flush_indices(site, indices, mark);
      td_expect(p, ']');
      return td_apply2(td_site(p, location), TD_OP_SLICE, list->type, list, indices);
    }
  }
}

static const TdValue *parse_field_access(TdParser *p, const TdValue *owner) {
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  if (!td_has_type(owner, TD_TYPE_RECORD) || (owner->kind != TD_DEF && !owner->type->count))
    td_fail(p->cx, name.location, "%s has no fields", td_show_typed(p->cx, owner));
  const TdRecord *const *sources = owner->kind == TD_DEF ? &owner->record : owner->type->classes;
  for (uint32_t i = 0; i < (owner->kind == TD_DEF ? 1 : owner->type->count); i++) {
    const TdLayout *layout = sources[i]->layout;
    int index = td_layout_find(layout, name.value);
    if (index >= 0)
      return td_select_field(td_site(p, name.location), owner, name.value,
                             layout->fields[index].type);
  }
  td_fail_no_field(p, sources[0], name.value, name.location);
}

static const TdValue *as_string(TdParser *p, const TdValue *value, Location location) {
  TdContext *cx = p->cx;
  if (!value->type)
    td_fail(cx, location, "'?' cannot be pasted");
  if (value->type == cx->string_type)
    return value;
  return td_apply2(td_site(p, location), TD_OP_CAST, cx->string_type, value, NULL);
}

static const TdValue *parse_paste(TdParser *p, const TdValue *left, const TdType *expected,
                                  Location location) {
  TdContext *cx = p->cx;
  bool trails = td_peek(p) == ':' || td_peek(p) == ';' || td_peek(p) == '{';
  if (td_has_type(left, TD_TYPE_LIST)) {
    if (trails)
      return left;
    const TdValue *right = td_parse_value(p, expected);
    return join_lists(td_site(p, location), left, right);
  }
  left = as_string(p, left, location);
  const TdValue *right =
      trails ? td_string(cx, STR("")) : as_string(p, td_parse_name_value(p, NULL), location);
  return td_apply2(td_site(p, location), TD_OP_STRCONCAT, cx->string_type, left, right);
}

static const TdValue *parse_value(TdParser *p, const TdType *expected, bool as_name) {
  td_descend(p);
  const TdValue *value = parse_simple_value(p, expected, as_name);
  for (;;) {
    Location location = td_here(p);
    if (!as_name && td_accept(p, '{'))
      value = parse_bit_range(p, value, location);
    else if (td_accept(p, '['))
      value = parse_slice(p, value, location);
    else if (td_accept(p, '.'))
      value = parse_field_access(p, value);
    else if (td_accept(p, '#'))
      value = parse_paste(p, value, expected, location);
    else
      break;
  }
  p->depth--;
  return value;
}

const TdValue *td_parse_value(TdParser *p, const TdType *expected) {
  return parse_value(p, expected, false);
}

const TdValue *td_parse_name_value(TdParser *p, const TdType *expected) {
  return parse_value(p, expected, true);
}

// Reading what classes and defs are made of: parameters, superclasses, fields, lets and checks.
#include <inttypes.h>

#include "impl/tablegen/layout.h"
#include "impl/tablegen/parser.h"

static TdToken parse_declared_name(TdParser *p) {
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  if (str_equal(td_text(name.value), STR("NAME")))
    td_fail(p->cx, name.location, "'NAME' is reserved");
  return name;
}

static void parse_parameter(TdParser *p, TdTemplate *template) {
  TdContext *cx = p->cx;
  td_accept(p, TD_TOKEN_FIELD);
  const TdType *type = td_parse_type(p);
  TdToken name = parse_declared_name(p);
  if (td_find_parameter(template, name.value))
    td_fail(cx, name.location, "template argument '%s' is already declared",
            td_text(name.value).data);
  if (template->parameters.count >= TD_PARAMETER_LIMIT)
    td_fail_limit(cx, name.location, "this passes the limit of %d template arguments",
                  TD_PARAMETER_LIMIT);
  const TdValue *value = td_accept(p, '=') ? td_parse_value(p, type) : cx->unset;
  const TdValue *fallback = td_coerce_for_field(cx, value, type);
  if (!fallback)
    td_fail(cx, name.location, "template argument '%s' of type %s cannot default to %s",
            td_text(name.value).data, td_show_type(cx, type), td_show_typed(cx, value));
  td_add_parameter(cx, template, name.value, type, name.location)->fallback = fallback;
}

void td_parse_parameters(TdParser *p, TdTemplate *template) {
  if (!td_accept(p, '<'))
    return;
  do
    parse_parameter(p, template);
  while (td_accept(p, ','));
  if (!td_accept(p, '>'))
    td_fail_expected(p, "',' or '>'");
}

TdArguments td_parse_arguments(TdParser *p, const TdTemplate *template, Location location,
                               bool convert) {
  TdContext *cx = p->cx;
  size_t mark = cx->stack.count;
  td_push_arguments(p, template, location, convert);
  p->arguments.count = 0;
  for (size_t i = mark + 1; i < cx->stack.count; i++)
    VEC_PUSH(cx->arena, &p->arguments, cx->stack.items[i]);
  cx->stack.count = mark;
  return (TdArguments){cx->stack.items[mark], p->arguments.items, p->arguments.count};
}

static const TdValue *replace_bits(TdParser *p, const TdValue *old, const TdLet *let) {
  TdContext *cx = p->cx;
  const char *name = td_text(let->name).data;
  size_t count = let->bits.count, mark = cx->stack.count;
  if (old->kind != TD_BITS)
    td_fail(cx, let->location, "field '%s' is not of type bits", name);
  const TdValue *new = td_coerce(cx, let->value, td_bits_type(cx, count));
  if (!new)
    td_fail(cx, let->location, "%zu bits of field '%s' cannot hold %s", count, name,
            td_show_typed(cx, let->value));
  for (uint32_t i = 0; i < old->count; i++)
    td_push(cx, NULL);
  for (size_t i = 0; i < count; i++) {
    int64_t index = let->bits.items[count - 1 - i];
    if (index >= old->count)
      td_fail(cx, let->location, "field '%s' has no bit %" PRId64, name, index);
    if (cx->stack.items[mark + (size_t)index])
      td_fail(cx, let->location, "bit %" PRId64 " of field '%s' is set twice", index, name);
    cx->stack.items[mark + (size_t)index] = td_bit_of(cx, new, i);
  }
  for (uint32_t i = 0; i < old->count; i++)
    if (!cx->stack.items[mark + i])
      cx->stack.items[mark + i] = old->items[i];
  return td_pop_bits(cx, mark);
}

static int find_field(TdParser *p, const TdRecord *record, const TdLet *let) {
  int index = td_layout_find(record->layout, let->name);
  if (index < 0)
    td_fail_no_field(p, record, let->name, let->location);
  return index;
}

static void apply_let(TdParser *p, TdRecord *record, const TdLet *let) {
  int index = find_field(p, record, let);
  if (!let->bits.count && let->value->kind == TD_VARIABLE &&
      let->value->items[0]->symbol == let->name->symbol)
    td_fail(p->cx, let->location, "'%s' cannot be set to itself", td_text(let->name).data);
  const TdValue *value = let->bits.count ? replace_bits(p, record->values[index], let) : let->value;
  td_set_field(p->cx, record, index, value, let->location);
}

void td_apply_lets(TdParser *p, TdRecord *record) {
  TdFrame frame;
  td_enter(p->cx, &frame, record, 0);
  td_spend(p->cx, p->lets.count);
  VEC_FOR (let, &p->lets)
    apply_let(p, record, let);
  td_leave(p->cx);
}

static void parse_let(TdParser *p, TdRecord *record) {
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  TdLet let = {.name = name.value, .location = name.location};
  if (td_accept(p, '{'))
    let.bits = td_parse_ranges(p, '}');
  td_expect(p, '=');
  int index = find_field(p, record, &let);
  const TdType *type = record->layout->fields[index].type;
  let.value = td_parse_value(p, let.bits.count ? td_bits_type(p->cx, let.bits.count) : type);
  td_expect(p, ';');
  apply_let(p, record, &let);
}

static void parse_field(TdParser *p, TdRecord *record) {
  TdField field = {.may_be_open = td_accept(p, TD_TOKEN_FIELD)};
  field.type = td_parse_type(p);
  TdToken name = parse_declared_name(p);
  field.name = name.value;
  field.location = name.location;
  if (td_is_local(p, name.value))
    td_fail(p->cx, name.location, "'%s' already names a variable", td_text(name.value).data);
  td_declare_field(p->cx, record, field);
  if (td_accept(p, '=')) {
    TdLet let = {.name = name.value, .location = td_here(p)};
    let.value = td_parse_value(p, field.type);
    apply_let(p, record, &let);
  }
  td_expect(p, ';');
}

TdCheck td_parse_check(TdParser *p) {
  TdToken keyword = td_take(p);
  TdCheck check = {.location = keyword.location};
  if (keyword.kind == TD_TOKEN_ASSERT) {
    check.location = td_here(p);
    check.condition = td_parse_value(p, NULL);
    td_expect(p, ',');
  }
  check.message = td_parse_value(p, NULL);
  if (!check.condition && check.message->kind == TD_DEF)
    check.message =
        td_apply2(td_site(p, check.location), TD_OP_REPR, p->cx->string_type, check.message, NULL);
  td_expect(p, ';');
  return check;
}

void td_parse_defvar(TdParser *p) {
  td_take(p);
  TdToken name = td_expect(p, TD_TOKEN_NAME);
  bool taken = p->scope ? td_is_local(p, name.value) : td_find_global(name.value) != NULL;
  if (taken || (p->record && td_layout_find(p->record->layout, name.value) >= 0))
    td_fail(p->cx, name.location, "'%s' is already defined", td_text(name.value).data);
  td_expect(p, '=');
  const TdValue *value = td_parse_value(p, NULL);
  td_expect(p, ';');
  if (p->scope)
    td_add_local(p, name.value, value);
  else
    name.value->symbol->global = value;
}

static void parse_body(TdParser *p, TdRecord *record) {
  if (td_accept(p, ';'))
    return;
  if (!td_accept(p, '{'))
    td_fail_expected(p, "'{' or ';'");
  while (!td_accept(p, '}')) {
    if (td_accept(p, TD_TOKEN_LET)) {
      parse_let(p, record);
    } else if (td_peek(p) == TD_TOKEN_DEFVAR) {
      td_parse_defvar(p);
    } else if (td_peek(p) == TD_TOKEN_ASSERT || td_peek(p) == TD_TOKEN_DUMP) {
      TdCheck check = td_parse_check(p);
      td_add_checks(p->cx, record, &check, 1);
    } else {
      parse_field(p, record);
    }
  }
  if (td_peek(p) == ';')
    td_fail(p->cx, td_here(p), "no ';' follows a body in braces");
}

void td_parse_record(TdParser *p, TdRecord *record) {
  for (bool more = td_accept(p, ':'); more; more = td_accept(p, ',')) {
    Location location = td_here(p);
    const TdRecord *parent = td_parse_class_name(p);
    TdArguments arguments = td_parse_arguments(p, parent->signature, location, true);
    td_inherit(p->cx, record, parent, arguments, location);
  }
  td_apply_lets(p, record);
  parse_body(p, record);
}

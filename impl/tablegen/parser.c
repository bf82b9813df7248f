// The parser's scopes, and its messages about tokens and names.
#include "impl/tablegen/parser.h"

#include "impl/support/spelling.h"
#include "impl/tablegen/layout.h"

void td_fail_expected(TdParser *p, const char *what) {
  const TdToken *token = &p->lexer.token;
  if (token->kind == TD_TOKEN_NAME)
    td_fail(p->cx, token->location, "expected %s, not '%s'", what, td_text(token->value).data);
  td_fail(p->cx, token->location, "expected %s, not %s", what, td_token_name(p->cx, token->kind));
}

void td_descend(TdParser *p) {
  if (++p->depth > TD_NESTING_LIMIT)
    td_fail_limit(p->cx, td_here(p), "this nests deeper than the limit of %d", TD_NESTING_LIMIT);
  td_check_stack(p->cx);
}

void td_open_scope(TdParser *p, TdScope *scope, TdRecord *record, TdTemplate *template) {
  *scope = (TdScope){p->scope, p->locals.count, record, template};
  p->scope = scope;
}

void td_close_scope(TdParser *p) {
  for (; p->locals.count > p->scope->first_local; p->locals.count--)
    VEC_LAST(&p->locals).name->symbol->local = VEC_LAST(&p->locals).shadowed;
  p->scope = p->scope->outer;
}

void td_add_local(TdParser *p, const TdValue *name, const TdValue *value) {
  VEC_PUSH(p->cx->arena, &p->locals, (TdLocal){name, value, name->symbol->local});
  name->symbol->local = (uint32_t)p->locals.count;
}

bool td_is_local(const TdParser *p, const TdValue *name) {
  return p->scope && name->symbol->local > p->scope->first_local;
}

static const TdValue *find_member(TdParser *p, const TdScope *scope, const TdValue *name) {
  int index = scope->record ? td_layout_find(scope->record->layout, name) : -1;
  if (index >= 0)
    return td_variable(p->cx, name, scope->record->layout->fields[index].type, TD_ROLE_FIELD,
                       TD_MENTION_FIELD);
  if (!scope->template)
    return NULL;
  TdParameter *parameter = td_find_parameter(scope->template, name);
  if (parameter) {
    parameter->used = true;
    return parameter->variable;
  }
  return str_equal(td_text(name), STR("NAME")) ? scope->template->name_variable : NULL;
}

// In a def's own text, the iterator of an enclosing foreach hides a field of its name.
static const TdValue *loop_iterator(const TdParser *p, const TdValue *name) {
  uint32_t local = name->symbol->local;
  const TdValue *value = local ? p->locals.items[local - 1].value : NULL;
  return value && value->kind == TD_VARIABLE && value->items[0]->symbol == name->symbol ? value
                                                                                        : NULL;
}

const TdValue *td_find_variable(TdParser *p, const TdValue *name) {
  for (const TdScope *scope = p->scope; scope; scope = scope->outer) {
    if (name->symbol->local > scope->first_local)
      return p->locals.items[name->symbol->local - 1].value;
    const TdValue *value = find_member(p, scope, name);
    if (value)
      return value->op == TD_ROLE_FIELD && loop_iterator(p, name) ? loop_iterator(p, name) : value;
  }
  return NULL;
}

const TdValue *td_find_global(const TdValue *name) {
  return name->symbol->def ? name->symbol->def->as_value : name->symbol->global;
}

static const char *hint(TdParser *p, const Suggestion *suggestion) {
  if (!suggestion->best.length)
    return "";
  return str_format(p->cx->arena, "; did you mean '%.*s'?", STR_ARG(suggestion->best));
}

static bool is_known(TdParser *p, const TdValue *name, TdUnknown what) {
  if (what == TD_UNKNOWN_VALUE)
    return td_find_global(name) || td_find_variable(p, name);
  return what == TD_UNKNOWN_CLASS ? name->symbol->class != NULL : name->symbol->multiclass != NULL;
}

void td_fail_unknown(TdParser *p, TdToken name, TdUnknown what) {
  static const char *const KINDS[] = {"variable or def", "class", "multiclass"};
  Suggestion suggestion = {.word = td_text(name.value)};
  for (TdUnknown other = TD_UNKNOWN_VALUE; other <= TD_UNKNOWN_MULTICLASS; other++)
    if (is_known(p, name.value, other))
      td_fail(p->cx, name.location, "'%s' is a %s, not a %s", suggestion.word.data, KINDS[other],
              KINDS[what]);
  VEC_FOR (string, &p->cx->strings.values)
    if ((*string)->symbol && is_known(p, *string, what))
      suggestion_offer(&suggestion, td_text(*string));
  td_fail(p->cx, name.location, "no %s is named '%s'%s", KINDS[what], suggestion.word.data,
          hint(p, &suggestion));
}

void td_fail_no_field(TdParser *p, const TdRecord *record, const TdValue *name, Location location) {
  Suggestion suggestion = {.word = td_text(name)};
  for (uint32_t i = 0; i < record->layout->field_count; i++)
    suggestion_offer(&suggestion, td_text(record->layout->fields[i].name));
  td_fail(p->cx, location, "'%s' has no field '%s'%s",
          record->name.length ? record->name.data : td_show(p->cx, record->name_value),
          suggestion.word.data, hint(p, &suggestion));
}

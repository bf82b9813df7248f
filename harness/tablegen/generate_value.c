// Random expressions of a given type, from a table of forms.
#include "harness/tablegen/author.h"

const DraftType DRAFT_BIT = {.kind = TD_TYPE_BIT}, DRAFT_INT = {.kind = TD_TYPE_INT},
                DRAFT_STRING = {.kind = TD_TYPE_STRING}, DRAFT_DAG = {.kind = TD_TYPE_DAG};

// In a form, T is the wanted type, E its element type, and X any one type:
//   %i %s %b %d  an int, string, bit or dag      %n  a number of any type
//   %T %E %X %r  a value of that type; a record  %L %Y %I %S  a list of T, X, ints or strings
//   %t %z %x %c  the name of T, E, X, any class  %q  the name of a def, in quotes
//   %V %W %B     a variable: a list of T, a T, bits      %F  a field of type T of some record
//   %C           a T that is cast if it is a number, since LLVM crashes on most mixed arms of !cond
//   %N           Class<arguments>                %u  a small number
//   %v %e %a     the name of an iterator of type X or E, and of a total of type T
//   %+           nothing, but the iterator comes into scope
static const char *const ANY_FORMS[] = {"!if(%n, %T, %T)",
                                        "!if(%b, %T, %T)",
                                        "!cond(%b: %C, true: %C)",
                                        "!cond(%n: %C, %b: %C, 1: %C)",
                                        "!head(!listconcat(%L, [ %T]))",
                                        "%V[0]",
                                        "%F",
                                        "%F",
                                        "%F",
                                        "!foldl(%W, %Y, %a, %v, %+!if(%b, %a, %W))",
                                        "!cast<%t>(%T)",
                                        "!getdagarg<%t>((op 0, %T), 1)",
                                        "!getdagarg<%t>(!con(%d, (op 0, %T:$z)), \"z\")",
                                        NULL};

static const char *const BIT_FORMS[] = {"!eq(%n, %n)",
                                        "!ne(%i, %i)",
                                        "!lt(%i, %n)",
                                        "!le(%n, %i)",
                                        "!gt(%i, %i)",
                                        "!ge(%i, %i)",
                                        "!eq(%s, %s)",
                                        "!ne(%s, %s)",
                                        "!lt(%s, %s)",
                                        "!ge(%s, %s)",
                                        "!eq(%r, %r)",
                                        "!ne(%r, %r)",
                                        "!not(%n)",
                                        "!and(%b, %b)",
                                        "!or(%b, %b, %b)",
                                        "!xor(%b, %b)",
                                        "!empty(%Y)",
                                        "!empty(%s)",
                                        "!empty(%d)",
                                        "!isa<%c>(%r)",
                                        "!isa<%x>(%i)",
                                        "!exists<%c>(%q)",
                                        "!exists<%c>(%s)",
                                        "!initialized(%X)",
                                        "!match(%s, \"^[a-c]+$\")",
                                        "!match(%s, \"b|[0-9]{2}\")",
                                        "%B{0}",
                                        NULL};

static const char *const BITS_FORMS[] = {"!and(%i, 1)", "!if(%b, %T, 1)",  "!cast<%t>(!and(%n, 1))",
                                         "{ %T}",       "!if(%b, %u, %T)", NULL};

static const char *const INT_FORMS[] = {"!add(%n, %n)",
                                        "!add(%i, %i, %i)",
                                        "!sub(%i, %n)",
                                        "!mul(%i, %i)",
                                        "!div(%i, !or(%i, 2))",
                                        "!div(%i, 3)",
                                        "!and(%n, %i)",
                                        "!or(%i, %n)",
                                        "!xor(%i, %i)",
                                        "!shl(%n, !and(%i, 63))",
                                        "!sra(%i, %u)",
                                        "!srl(%i, !and(%i, 63))",
                                        "!not(%i)",
                                        "!logtwo(!add(!srl(%i, 2), 1))",
                                        "!size(%Y)",
                                        "!size(%s)",
                                        "!size(%d)",
                                        "!find(%s, %s)",
                                        "!find(!strconcat(%s, \"ab\"), %s, 1)",
                                        "!cast<int>(%n)",
                                        "!foldl(%i, %Y, %a, %v, %+!add(%a, %i))",
                                        NULL};

static const char *const STRING_FORMS[] = {"!strconcat(%s, %s)",
                                           "!strconcat(%s, %s, %s)",
                                           "\"p\" # %W",
                                           "%W # %u # \"q\"",
                                           "\"\" # %B",
                                           "%W # Word",
                                           "!interleave(%S, %s)",
                                           "!interleave(%I, \"-\")",
                                           "!substr(%s, 0, %u)",
                                           "!substr(!strconcat(%s, \"xyz\"), 2)",
                                           "!subst(\"a\", %s, %s)",
                                           "!subst(\"ab\", \"b\", %s)",
                                           "!subst(!strconcat(%s, \"a\"), %s, %s)",
                                           "!tolower(%s)",
                                           "!toupper(%s)",
                                           "!cast<string>(%n)",
                                           "!cast<string>(%r)",
                                           "!repr(%X)",
                                           "!getdagname(!con((op 1:$n), %d), 0)",
                                           "!getdagopname(!setdagopname(%d, %s))",
                                           "!foldl(%s, %Y, %a, %v, %+!strconcat(%a, %s))",
                                           NULL};

static const char *const LIST_FORMS[] = {"!listconcat(%T, %T)",
                                         "!listconcat(%T, %T, %T)",
                                         "%W # %T",
                                         "!listsplat(%E, %u)",
                                         "!listsplat(%E, !and(%i, 3))",
                                         "!listremove(%T, %T)",
                                         "!listflatten(%L)",
                                         "!tail(!listconcat(%T, [ %E]))",
                                         "!foreach(%v, %Y, %+%E)",
                                         "!foreach(%v, %Y, %+%E)",
                                         "!filter(%e, %T, %+%b)",
                                         "!listremove([ %E, %E], [ %E])",
                                         "%W[0, 0]",
                                         "%W[0...0]",
                                         "%W[!range(%W)]",
                                         "%W[0,]",
                                         "!foldl(%T, %Y, %a, %v, %+!listconcat(%a, %T))",
                                         NULL};

static const char *const INT_LIST_FORMS[] = {
    "!range(%u)",      "!range(%Y)", "!range(%u, !and(%i, 7))", "!range(!and(%i, 7), -2, -3)",
    "!range(0, 9, 4)", NULL};

static const char *const DAG_FORMS[] = {"!con(%d, %d)",
                                        "!con(%d, (? %s), %d)",
                                        "!dag(op, [ %X, %X], [\"a\", ?])",
                                        "!dag(op, %Y, ?)",
                                        "!dag(op, ?, %S)",
                                        "!setdagop(%d, op)",
                                        "!setdagopname(%d, %s)",
                                        "(op %d:$d, %X)",
                                        "!setdagarg(!con((op 0), %d), 0, %X)",
                                        "!setdagname(!con(%d, (op $k)), \"k\", %s)",
                                        "!foreach(%v, (op %r, (op %r)), !subst(op, op, %v))",
                                        "(!getdagop(%d) %i)",
                                        "!foreach(%v, (op %d, %X), %v)",
                                        "(op !getdagarg<%c>((op %r), 0))",
                                        "(op !setdagop(%d, %r))",
                                        NULL};

static const char *const RECORD_FORMS[] = {"%N",
                                           "%N",
                                           "%N",
                                           "!cast<%t>(!cast<string>(%T))",
                                           "!subst(%T, %T, %T)",
                                           "!getdagop<%t>(!setdagop(%d, %T))",
                                           NULL};

static const char *const RECORD_LIST_FORMS[] = {"!instances<%z>()", "!instances<%z>(\"[0-4]$\")",
                                                NULL};

const char *author_fresh_name(Author *a, const char *prefix) {
  Buffer name = {.arena = a->arena};
  buffer_add_text(&name, prefix);
  buffer_add_uint(&name, a->next_name++);
  return buffer_text(&name);
}

const char *author_iterator_name(Author *a, char prefix) {
  unsigned depth = 0;
  VEC_FOR (name, &a->scope)
    depth += name->text[0] == 'x';
  return str_format(a->arena, "%c%u", prefix, depth);
}

const DraftType *author_list_type(Author *a, const DraftType *element) {
  return arena_copy(a->arena, &(DraftType){.kind = TD_TYPE_LIST, .element = element},
                    sizeof(DraftType));
}

const DraftType *author_bits_type(Author *a, unsigned width) {
  return arena_copy(a->arena, &(DraftType){.kind = TD_TYPE_BITS, .width = width},
                    sizeof(DraftType));
}

const DraftType *author_pick_type(Author *a, unsigned depth) {
  static const DraftType *const SIMPLE[] = {&DRAFT_INT,    &DRAFT_INT, &DRAFT_INT, &DRAFT_STRING,
                                            &DRAFT_STRING, &DRAFT_BIT, &DRAFT_DAG};
  static const unsigned WIDTHS[] = {1, 2, 2, 4, 4, 4, 4, 8, 8, 64};
  uint64_t choice = rng_below(a->rng, 7);
  if (choice == 0 && depth)
    return author_list_type(a, author_pick_type(a, depth - 1));
  if (choice == 1)
    return author_bits_type(a, RNG_PICK(a->rng, WIDTHS));
  if (choice == 2 && a->classes.count)
    return &RNG_PICK_VEC(a->rng, &a->classes)->type;
  return RNG_PICK(a->rng, SIMPLE);
}

bool author_derives(const DraftClass *class, const DraftClass *ancestor) {
  VEC_FOR (known, &class->ancestors)
    if (*known == ancestor)
      return true;
  return class == ancestor;
}

static bool suits(const DraftType *type, const DraftType *wanted) {
  if (type->kind != wanted->kind || (type->width != wanted->width && wanted->width))
    return false;
  return type->element
             ? suits(type->element, wanted->element)
             : !wanted->class || (type->class && author_derives(type->class, wanted->class));
}

static void add(Author *a, const char *text) {
  buffer_add_text(&a->out, text);
}

void author_write_type(Author *a, const DraftType *type) {
  static const char *const NAMES[] = {"bit", "bits<", "int", "string", "list<", "dag"};
  add(a, type->class ? type->class->name : NAMES[type->kind]);
  if (type->element)
    author_write_type(a, type->element);
  else if (type->width)
    buffer_add_uint(&a->out, type->width);
  add(a, type->element || type->width ? ">" : "");
}

// The later ones are the more local, and are preferred.
static const DraftName *pick_name(Author *a, const DraftNames *names, const DraftType *type) {
  const DraftName *picked = NULL;
  VEC_FOR (name, names)
    if (!name->is_operand && suits(name->type, type) && (!picked || rng_one_in(a->rng, 2)))
      picked = name;
  return picked;
}

static bool write_variable(Author *a, const DraftType *type) {
  const DraftName *name = pick_name(a, &a->scope, type);
  add(a, name ? name->text : "");
  return name;
}

void author_write_reference(Author *a, const DraftClass *class, unsigned depth,
                            bool needs_brackets) {
  const char *separator = "<";
  bool by_name = false;
  add(a, class->name);
  VEC_FOR (parameter, &class->parameters) {
    bool skips = parameter->has_default && rng_one_in(a->rng, 2);
    by_name |= skips || rng_one_in(a->rng, 10);
    if (skips)
      continue;
    add(a, separator);
    if (by_name)
      buffer_format(&a->out, "%s = ", parameter->text);
    author_write_value(a, parameter->type, depth);
    separator = ", ";
  }
  add(a, *separator != '<' ? ">" : needs_brackets ? "<>" : "");
}

static void write_list_literal(Author *a, const DraftType *element, unsigned depth) {
  uint64_t count = rng_one_in(a->rng, 8) ? 0 : 1 + rng_below(a->rng, 3);
  add(a, count && (element->kind == TD_TYPE_BITS || element->kind == TD_TYPE_BIT) ? "[ " : "[");
  for (uint64_t i = 0; i < count; i++) {
    add(a, i ? ", " : "");
    author_write_value(a, element, depth);
  }
  add(a, "]");
  if (!count || rng_one_in(a->rng, 6)) {
    add(a, "<");
    author_write_type(a, element);
    add(a, ">");
  }
}

static void write_bits_literal(Author *a, unsigned width, unsigned depth) {
  bool binary = width > 8 || rng_one_in(a->rng, 2);
  add(a, binary ? "0b" : "{");
  for (unsigned i = 0; i < width; i++) {
    add(a, i && !binary ? ", " : "");
    if (binary || rng_one_in(a->rng, 2))
      add(a, rng_one_in(a->rng, 2) ? "0" : "1");
    else
      author_write_value(a, &DRAFT_BIT, depth);
  }
  add(a, binary ? "" : "}");
}

static void write_dag_literal(Author *a, unsigned depth) {
  static const char *const NAMES[] = {"", "", ":$a", ":$b"};
  add(a, rng_one_in(a->rng, 10) ? "(op:$o" : "(op");
  for (uint64_t i = 0, count = rng_below(a->rng, 3); i < count; i++) {
    const DraftType *type = depth ? author_pick_type(a, 0) : &DRAFT_INT;
    add(a, i ? ", " : " ");
    // Directly after the operator, a brace would select its bits.
    author_write_value(a, !i && type->kind == TD_TYPE_BITS ? &DRAFT_INT : type, depth);
    add(a, RNG_PICK(a->rng, NAMES));
  }
  add(a, ")");
}

static void write_literal(Author *a, const DraftType *type, unsigned depth) {
  static const char *const BITS[] = {"0", "1", "true", "false"};
  static const char *const INTS[] = {"0",
                                     "1",
                                     "2",
                                     "3",
                                     "5",
                                     "7",
                                     "-1",
                                     "-8",
                                     "63",
                                     "64",
                                     "255",
                                     "0x10",
                                     "1000",
                                     "0x7fffffffffffffff",
                                     "-9223372036854775808"};
  static const char *const STRINGS[] = {"\"\"",    "\"a\"",       "\"b\"",
                                        "\"abc\"", "\"Ab 12\"",   "[{a}]",
                                        "[{ c }]", "\"a\" \"b\"", "\"\\t\\\"\""};
  if (type->kind == TD_TYPE_BIT)
    add(a, RNG_PICK(a->rng, BITS));
  else if (type->kind == TD_TYPE_INT)
    add(a, RNG_PICK(a->rng, INTS));
  else if (type->kind == TD_TYPE_STRING)
    add(a, RNG_PICK(a->rng, STRINGS));
  else if (type->kind == TD_TYPE_BITS)
    write_bits_literal(a, type->width, depth);
  else if (type->kind == TD_TYPE_LIST)
    write_list_literal(a, type->element, depth);
  else if (type->kind == TD_TYPE_DAG)
    write_dag_literal(a, depth);
  else if (write_variable(a, type))
    return;
  else if (type->class)
    author_write_reference(a, type->class, depth, true);
}

static bool write_field_access(Author *a, const DraftType *type, unsigned depth) {
  const DraftClass *class = a->classes.count ? RNG_PICK_VEC(a->rng, &a->classes) : NULL;
  const DraftName *field = class ? pick_name(a, &class->fields, type) : NULL;
  if (!field)
    return false;
  if (rng_one_in(a->rng, 2) || !write_variable(a, &class->type))
    author_write_reference(a, class, depth, true);
  buffer_format(&a->out, ".%s", field->text);
  return true;
}

typedef struct Form {
  const DraftType *type, *other;
  DraftName iterator, total;
  unsigned depth;
} Form;

// The type of the expression that a letter stands for, or NULL.
static const DraftType *letter_type(Author *a, const Form *form, char letter) {
  static const DraftType RECORD = {.kind = TD_TYPE_RECORD};
  static const char LETTERS[] = "isbdrTEX", LIST_LETTERS[] = "IS...L.Y";
  const DraftType *types[] = {&DRAFT_INT, &DRAFT_STRING, &DRAFT_BIT,          &DRAFT_DAG,
                              &RECORD,    form->type,    form->type->element, form->other};
  const char *found = strchr(LETTERS, letter);
  if (found)
    return types[found - LETTERS];
  if ((found = strchr(LIST_LETTERS, letter)))
    return author_list_type(a, types[found - LIST_LETTERS]);
  if (letter != 'n')
    return NULL;
  return rng_one_in(a->rng, 4) ? author_bits_type(a, 4) : types[rng_one_in(a->rng, 4) ? 2 : 0];
}

static void write_binder(Author *a, DraftName *name, char prefix, const DraftType *type) {
  if (!name->text)
    *name = (DraftName){.text = author_iterator_name(a, prefix), .type = type};
  add(a, name->text);
}

static void write_arm(Author *a, const Form *form) {
  const DraftType *type = form->type;
  while (type->element)
    type = type->element;
  bool casts = type->kind <= TD_TYPE_INT && !rng_one_in(a->rng, 16);
  if (casts) {
    add(a, "!cast<");
    author_write_type(a, form->type);
    add(a, ">(");
  }
  author_write_value(a, form->type, form->depth);
  add(a, casts ? ")" : "");
}

static bool write_placeholder(Author *a, Form *form, char letter) {
  static const DraftType ANY_BITS = {.kind = TD_TYPE_BITS};
  const DraftType *type = letter_type(a, form, letter);
  if (type) {
    author_write_value(a, type, form->depth);
    return true;
  }
  switch (letter) {
  case 'V':
    return write_variable(a, author_list_type(a, form->type));
  case 'W':
  case 'B':
    return write_variable(a, letter == 'W' ? form->type : &ANY_BITS);
  case 'C':
    write_arm(a, form);
    return true;
  case 'F':
    return write_field_access(a, form->type, form->depth);
  case 'N':
    author_write_reference(a, form->type->class, form->depth, true);
    return true;
  case 'c':
    add(a, a->classes.count ? RNG_PICK_VEC(a->rng, &a->classes)->name : "");
    return a->classes.count;
  case 'q':
    buffer_format(&a->out, "\"D%u\"", (unsigned)rng_below(a->rng, a->next_name + 4));
    return true;
  case 'u':
    buffer_add_uint(&a->out, rng_below(a->rng, 4));
    return true;
  case 'a':
    write_binder(a, &form->total, 't', form->type);
    return true;
  case 'v':
  case 'e':
    write_binder(a, &form->iterator, 'x', letter == 'v' ? form->other : form->type->element);
    return true;
  case '+':
    VEC_PUSH(a->arena, &a->scope, form->iterator);
    return true;
  default:
    author_write_type(a, letter == 't'   ? form->type
                         : letter == 'x' ? form->other
                                         : form->type->element);
    return true;
  }
}

static const char *pick_form(Author *a, const DraftType *type) {
  static const char *const *const FORMS[] = {BIT_FORMS,  BITS_FORMS, INT_FORMS,   STRING_FORMS,
                                             LIST_FORMS, DAG_FORMS,  RECORD_FORMS};
  const char *const *forms = rng_one_in(a->rng, 3) ? ANY_FORMS : FORMS[type->kind];
  if (type->element && type->element->kind == TD_TYPE_INT && rng_one_in(a->rng, 3))
    forms = INT_LIST_FORMS;
  else if (type->element && type->element->class && rng_one_in(a->rng, 8))
    forms = RECORD_LIST_FORMS;
  size_t count = 1;
  while (forms[count])
    count++;
  return forms[rng_below(a->rng, count)];
}

// Writes nothing if the form needs something that is not in scope.
static bool write_form(Author *a, const DraftType *type, unsigned depth) {
  size_t start = a->out.count, scope = a->scope.count;
  Form form = {.type = type, .other = author_pick_type(a, 0), .depth = depth};
  bool written = true;
  for (const char *next = pick_form(a, type); *next && written; next++) {
    if (*next == '%')
      written = write_placeholder(a, &form, *++next);
    else
      buffer_add_char(&a->out, *next);
  }
  a->scope.count = scope;
  if (!written)
    a->out.count = start;
  return written;
}

void author_write_value(Author *a, const DraftType *type, unsigned depth) {
  if (++a->value_count == a->slipping_value) {
    if (rng_one_in(a->rng, 3)) {
      add(a, "?");
      return;
    }
    type = author_pick_type(a, 1);
    // A huge int in place of a list would make !range fill LLVM's memory, which is slow.
    if (type->kind == TD_TYPE_INT) {
      add(a, "3");
      return;
    }
  }
  if (type->kind == TD_TYPE_RECORD && !type->class && a->classes.count && rng_one_in(a->rng, 2))
    type = &RNG_PICK_VEC(a->rng, &a->classes)->type;
  bool can_nest = depth && (type->kind != TD_TYPE_RECORD || type->class);
  if (can_nest && !rng_one_in(a->rng, 4) && write_form(a, type, depth - 1))
    return;
  if (rng_one_in(a->rng, 4) || !write_variable(a, type))
    write_literal(a, type, depth ? depth - 1 : 0);
}

// Random TableGen programs, a statement or a field to a line so that the reducer can drop them.
#include "harness/tablegen/generate.h"

#include "harness/tablegen/author.h"
#include "harness/tablegen/tokens.h"

static void write_statement(Author *a, unsigned depth);

static void add(Author *a, const char *text) {
  buffer_add_text(&a->out, text);
}

static void start_line(Author *a, const char *text) {
  buffer_fill(&a->out, ' ', 2 * (size_t)a->indent);
  add(a, text);
}

static void write_value(Author *a, const DraftType *type) {
  author_write_value(a, type, (unsigned)rng_below(a->rng, 4));
}

static DraftName write_declaration(Author *a, const char *prefix) {
  DraftName name = {.text = author_fresh_name(a, prefix)};
  name.type = author_pick_type(a, 2);
  author_write_type(a, name.type);
  buffer_format(&a->out, " %s", name.text);
  return name;
}

static void write_parameters(Author *a, DraftClass *class) {
  bool defaults = false;
  for (uint64_t i = 0, count = rng_below(a->rng, 4); i < count; i++) {
    add(a, i ? ", " : "<");
    DraftName parameter = write_declaration(a, "p");
    parameter.has_default = defaults |= rng_one_in(a->rng, 3);
    if (defaults) {
      add(a, " = ");
      author_write_value(a, parameter.type, 1);
    }
    VEC_PUSH(a->arena, &class->parameters, parameter);
    VEC_PUSH(a->arena, &a->scope, parameter);
  }
  add(a, class->parameters.count ? ">" : "");
}

static void write_parents(Author *a, DraftClass *record, const DraftClass *first) {
  for (const char *separator = " : "; first; separator = ", ") {
    add(a, separator);
    author_write_reference(a, first, (unsigned)rng_below(a->rng, 3), false);
    VEC_PUSH(a->arena, &record->ancestors, first);
    VEC_FOR (ancestor, &first->ancestors)
      VEC_PUSH(a->arena, &record->ancestors, *ancestor);
    VEC_FOR (field, &first->fields) {
      VEC_PUSH(a->arena, &record->fields, *field);
      VEC_PUSH(a->arena, &a->scope, *field);
    }
    first = RNG_PICK_VEC(a->rng, &a->classes);
    if (author_derives(record, first) || rng_one_in(a->rng, 2))
      break;
  }
}

static const DraftClass *pick_class(Author *a, uint64_t odds_of_none) {
  return a->classes.count && !rng_one_in(a->rng, odds_of_none) ? RNG_PICK_VEC(a->rng, &a->classes)
                                                               : NULL;
}

static void write_defvar(Author *a) {
  DraftName name = {.text = author_fresh_name(a, "v")};
  name.type = author_pick_type(a, 2);
  buffer_format(&a->out, "defvar %s = ", name.text);
  write_value(a, name.type);
  add(a, ";\n");
  VEC_PUSH(a->arena, &a->scope, name);
}

static void write_assert(Author *a) {
  add(a, "assert !or(");
  write_value(a, &DRAFT_BIT);
  add(a, rng_one_in(a->rng, 8) ? ", 0), " : ", 1), ");
  write_value(a, &DRAFT_STRING);
  add(a, ";\n");
}

static void write_dump(Author *a) {
  add(a, "dump ");
  write_value(a, &DRAFT_STRING);
  add(a, ";\n");
}

// A field is set only from what was declared before it, so no two depend on each other.
static void write_let(Author *a, const DraftName *field) {
  DraftNames outer = a->scope;
  a->scope = (DraftNames){0};
  for (size_t i = 0; i < outer.count && outer.items[i].text != field->text; i++)
    VEC_PUSH(a->arena, &a->scope, outer.items[i]);
  const DraftType *type = field->type;
  buffer_format(&a->out, "let %s", field->text);
  if (type->width > 1 && rng_one_in(a->rng, 2)) {
    unsigned low = (unsigned)rng_below(a->rng, type->width - 1);
    buffer_format(&a->out, rng_one_in(a->rng, 2) ? "{%u-%u}" : "{%u...%u}", low + 1, low);
    type = author_bits_type(a, 2);
  }
  add(a, " = ");
  write_value(a, type);
  add(a, ";\n");
  a->scope = outer;
}

// Bits that refer to unset bits, as an instruction's encoding does to its operands.
static void write_encoding(Author *a, DraftClass *record) {
  DraftName operand = {author_fresh_name(a, "r"), author_bits_type(a, 2), .is_operand = true};
  DraftName encoding = {author_fresh_name(a, "e"), author_bits_type(a, 4), .is_operand = true};
  buffer_format(&a->out, "bits<2> %s;\n", operand.text);
  start_line(a, rng_one_in(a->rng, 2) ? "field " : "");
  buffer_format(&a->out, "bits<4> %s = ", encoding.text);
  if (rng_one_in(a->rng, 2)) {
    buffer_format(&a->out, "{%s, ?, 1};\n", operand.text);
  } else {
    add(a, rng_one_in(a->rng, 2) ? "!if(" : "!cond(");
    bool is_if = a->out.items[a->out.count - 2] == 'f';
    write_value(a, &DRAFT_BIT);
    buffer_format(&a->out, "%s {0, %s{0-1}, 1}, %s%s);\n", is_if ? "," : ":", operand.text,
                  is_if ? "" : "true: ", rng_one_in(a->rng, 30) ? "6" : "0b0110");
  }
  VEC_PUSH(a->arena, &record->fields, operand);
  VEC_PUSH(a->arena, &a->scope, operand);
  VEC_PUSH(a->arena, &record->fields, encoding);
  VEC_PUSH(a->arena, &a->scope, encoding);
}

static void write_member(Author *a, DraftClass *record) {
  uint64_t choice = rng_below(a->rng, 20);
  start_line(a, "");
  if (choice < 4 && record->fields.count) {
    write_let(a, &RNG_PICK_VEC(a->rng, &record->fields));
  } else if (choice == 4 || choice == 5) {
    write_defvar(a);
  } else if (choice == 6 && rng_one_in(a->rng, 4)) {
    add(a, "dump \"a record\";\n");
  } else if (choice == 6) {
    write_assert(a);
  } else if (choice == 7) {
    write_encoding(a, record);
  } else {
    add(a, choice == 8 ? "field " : "");
    DraftName field = write_declaration(a, "f");
    add(a, " = ");
    write_value(a, field.type);
    add(a, ";\n");
    VEC_PUSH(a->arena, &record->fields, field);
    VEC_PUSH(a->arena, &a->scope, field);
  }
}

static void write_body(Author *a, DraftClass *record, uint64_t count) {
  add(a, count ? " {\n" : ";\n");
  a->indent++;
  for (uint64_t i = 0; i < count; i++)
    write_member(a, record);
  a->indent--;
  if (count)
    start_line(a, "}\n");
}

static DraftClass *new_class(Author *a, const char *name) {
  DraftClass *class = ARENA_NEW(a->arena, DraftClass);
  *class = (DraftClass){.name = name, .type = {.kind = TD_TYPE_RECORD, .class = class}};
  return class;
}

static void write_class(Author *a) {
  size_t scope = a->scope.count;
  DraftClass *class = new_class(a, author_fresh_name(a, "C"));
  buffer_format(&a->out, "class %s", class->name);
  write_parameters(a, class);
  if (rng_one_in(a->rng, 6))
    VEC_PUSH(a->arena, &a->scope, (DraftName){.text = "NAME", .type = &DRAFT_STRING});
  write_parents(a, class, pick_class(a, 2));
  write_body(a, class, rng_below(a->rng, 4));
  a->scope.count = scope;
  VEC_PUSH(a->arena, &a->classes, class);
}

// Counts down to zero; the guard sometimes reads a field instead of the argument.
static void write_recursive_class(Author *a) {
  const char *name = author_fresh_name(a, "R"), *def = author_fresh_name(a, "D");
  const char *guard = rng_one_in(a->rng, 40) ? "left" : "n";
  size_t scope = a->scope.count;
  VEC_PUSH(a->arena, &a->scope, (DraftName){.text = "n", .type = &DRAFT_INT});
  buffer_format(&a->out, "class %s<int n> {\n  int left = n;\n  int total = !if(!gt(%s, 0), ", name,
                guard);
  buffer_format(&a->out, "!add(%s<!sub(n, 1)>.total, ", name);
  author_write_value(a, &DRAFT_INT, 1);
  buffer_format(&a->out, "), 0);\n}\ndef %s : %s<%d>;\n", def, name, (int)rng_below(a->rng, 5));
  a->scope.count = scope;
}

// Each copy that a loop makes needs a name of its own.
static const char *write_object_name(Author *a, const char *prefix) {
  if (rng_one_in(a->rng, 5))
    return NULL;
  const char *name = author_fresh_name(a, prefix);
  uint64_t style = a->in_multiclass ? rng_below(a->rng, 6) : 2;
  buffer_format(&a->out, style == 0 ? " NAME # %s" : style == 1 ? " %s # NAME" : " %s", name);
  VEC_FOR (iterator, &a->iterators)
    buffer_format(&a->out, " # \"_\" # %s", *iterator);
  return name;
}

static void write_def_of(Author *a, const DraftClass *parent) {
  size_t scope = a->scope.count;
  add(a, "def");
  DraftClass *def = new_class(a, write_object_name(a, "D"));
  write_parents(a, def, parent);
  write_body(a, def, parent ? rng_below(a->rng, 3) : 1 + rng_below(a->rng, 3));
  a->scope.count = scope;
  if (def->name && parent && !a->in_multiclass && !a->in_loop)
    VEC_PUSH(a->arena, &a->scope, (DraftName){.text = def->name, .type = &parent->type});
}

static void write_def(Author *a) {
  write_def_of(a, pick_class(a, 6));
}

static void write_block(Author *a, unsigned depth) {
  size_t scope = a->scope.count;
  add(a, " {\n");
  a->indent++;
  for (uint64_t count = 1 + rng_below(a->rng, 3); count; count--)
    write_statement(a, depth);
  a->indent--;
  start_line(a, "}\n");
  a->scope.count = scope;
}

static void write_multiclass(Author *a) {
  size_t scope = a->scope.count;
  DraftClass *multiclass = new_class(a, author_fresh_name(a, "M"));
  buffer_format(&a->out, "multiclass %s", multiclass->name);
  write_parameters(a, multiclass);
  VEC_PUSH(a->arena, &a->scope, (DraftName){.text = "NAME", .type = &DRAFT_STRING});
  if (a->multiclasses.count && rng_one_in(a->rng, 4)) {
    add(a, " : ");
    author_write_reference(a, RNG_PICK_VEC(a->rng, &a->multiclasses), 1, false);
  }
  a->in_multiclass = true;
  write_block(a, 1);
  a->in_multiclass = false;
  a->scope.count = scope;
  VEC_PUSH(a->arena, &a->multiclasses, multiclass);
}

static void write_defm(Author *a) {
  add(a, "defm");
  write_object_name(a, "G");
  add(a, " : ");
  author_write_reference(a, RNG_PICK_VEC(a->rng, &a->multiclasses), 2, false);
  if (a->mixin && rng_one_in(a->rng, 2)) {
    add(a, ", ");
    author_write_reference(a, a->mixin, 1, false);
  }
  add(a, ";\n");
}

static void write_foreach(Author *a, unsigned depth) {
  static const char *const RANGES[] = {"0...2", "{1-2, 5}", "[3, 1]", "2-1", "[\"a\", \"b\"]"};
  size_t choice = rng_below(a->rng, COUNT_OF(RANGES) + 2);
  DraftName iterator = {.text = author_iterator_name(a, 'x'),
                        .type = choice == COUNT_OF(RANGES) - 1 ? &DRAFT_STRING : &DRAFT_INT};
  buffer_format(&a->out, "foreach %s = ", iterator.text);
  if (choice < COUNT_OF(RANGES)) {
    add(a, RANGES[choice]);
  } else {
    add(a, "!range(!and(");
    author_write_value(a, &DRAFT_INT, 1);
    add(a, ", 3))");
  }
  add(a, " in");
  VEC_PUSH(a->arena, &a->scope, iterator);
  VEC_PUSH(a->arena, &a->iterators, iterator.text);
  write_block(a, depth);
  a->iterators.count--;
  a->scope.count--;
}

static void write_if(Author *a, unsigned depth) {
  add(a, "if ");
  write_value(a, &DRAFT_BIT);
  add(a, " then");
  write_block(a, depth);
  if (rng_one_in(a->rng, 2)) {
    start_line(a, "else");
    write_block(a, depth);
  }
}

static void write_outer_let(Author *a) {
  const DraftClass *class = pick_class(a, UINT32_MAX);
  if (class && class->fields.count) {
    const DraftName *field = &RNG_PICK_VEC(a->rng, &class->fields);
    bool one_bit = field->type->width && rng_one_in(a->rng, 2);
    buffer_format(&a->out, "let %s%s = ", field->text, one_bit ? "<0>" : "");
    write_value(a, one_bit ? &DRAFT_BIT : field->type);
    add(a, " in\n");
    start_line(a, "");
  }
  write_def_of(a, class);
}

static void write_defset(Author *a) {
  const DraftClass *class = RNG_PICK_VEC(a->rng, &a->classes);
  DraftName set = {.text = author_fresh_name(a, "S"), .type = author_list_type(a, &class->type)};
  buffer_format(&a->out, "defset list<%s> %s = {\n", class->name, set.text);
  for (uint64_t count = rng_below(a->rng, 3); count; count--)
    write_def_of(a, class);
  add(a, "}\n");
  VEC_PUSH(a->arena, &a->scope, set);
}

static void write_deftype(Author *a) {
  const char *name = author_fresh_name(a, "T");
  const DraftType *type = author_list_type(a, author_pick_type(a, 0));
  buffer_format(&a->out, "deftype %s = ", name);
  author_write_type(a, type);
  buffer_format(&a->out, ";\ndef { %s typed = ", name);
  write_value(a, type);
  add(a, "; }\n");
}

static void write_conditional_text(Author *a) {
  add(a, rng_one_in(a->rng, 2) ? "#ifndef GUARD\n#define GUARD\n" : "#ifdef GUARD\n");
  size_t scope = a->scope.count;
  write_def(a);
  a->scope.count = scope;
  add(a, "#else\ndef;\n#endif\n");
}

static void write_statement(Author *a, unsigned depth) {
  uint64_t choice = rng_below(a->rng, 16);
  bool was_in_loop = a->in_loop;
  start_line(a, "");
  if (choice < 4 && depth) {
    a->in_loop = true;
    (choice < 2 ? write_foreach : write_if)(a, depth - 1);
    a->in_loop = was_in_loop;
  } else if (choice >= 4 && choice < 8 && a->multiclasses.count) {
    write_defm(a);
  } else if (choice == 8) {
    write_defvar(a);
  } else if (choice == 9) {
    (rng_one_in(a->rng, 2) ? write_assert : write_dump)(a);
  } else {
    (choice == 10 ? write_outer_let : write_def)(a);
  }
}

static void write_program(Author *a) {
  static const DraftType RECORD = {.kind = TD_TYPE_RECORD};
  static void (*const RARE[])(Author *) = {write_defset, write_deftype, write_recursive_class,
                                           write_conditional_text};
  add(a, "def op;\n");
  VEC_PUSH(a->arena, &a->scope, (DraftName){.text = "op", .type = &RECORD});
  for (uint64_t count = 1 + rng_below(a->rng, 3); count; count--) {
    write_class(a);
    if (rng_one_in(a->rng, 2))
      write_def_of(a, VEC_LAST(&a->classes));
  }
  for (uint64_t count = rng_below(a->rng, 5); count > 2; count--)
    write_multiclass(a);
  if (rng_one_in(a->rng, 3))
    RNG_PICK(a->rng, RARE)(a);
  if (a->multiclasses.count && rng_one_in(a->rng, 4)) {
    DraftClass *mixin = new_class(a, "Mixin");
    size_t scope = a->scope.count;
    add(a, "class Mixin");
    write_parameters(a, mixin);
    write_body(a, mixin, 1);
    a->scope.count = scope;
    a->mixin = mixin;
  }
  if (a->multiclasses.count)
    write_defm(a);
  for (uint64_t count = 1 + rng_below(a->rng, 2); count; count--)
    write_statement(a, 2);
}

// Drops, doubles or replaces one token.
static Str slip_token(Arena *arena, Rng *rng, Str text) {
  static const char *const WORDS[] = {"?",  ",",     ";",   "#",   "-1",     "0",
                                      "64", "\"\"",  "[]",  "{}",  "0b10",   "NAME",
                                      "op", "field", "bit", "int", "string", "..."};
  TextTokens tokens = tokens_split(arena, text);
  Str victim = RNG_PICK_VEC(rng, &tokens).text, replacement = STR("");
  uint64_t choice = rng_below(rng, 8);
  if (choice == 1)
    replacement = str_of(str_format(arena, "%.*s %.*s", STR_ARG(victim), STR_ARG(victim)));
  else if (choice == 2 || choice == 3)
    replacement = str_of(RNG_PICK(rng, WORDS));
  // Another token of its kind is the likeliest to parse.
  for (size_t tries = 0; choice > 3 && tries < 20; tries++) {
    replacement = RNG_PICK_VEC(rng, &tokens).text;
    if (replacement.data[0] == victim.data[0] && !str_equal(replacement, victim))
      break;
  }
  if (str_contains(replacement, STR("0x7f")) || str_contains(replacement, STR("-92")))
    replacement = STR("1"); // As a !range's bound, it would fill LLVM's memory.
  Str before = {text.data, (size_t)(victim.data - text.data)};
  return str_of(str_format(arena, "%.*s%.*s%s", STR_ARG(before), STR_ARG(replacement),
                           victim.data + victim.length));
}

Str tablegen_generate(Arena *arena, Rng *rng) {
  Author author = {.arena = arena, .rng = rng, .out.arena = arena};
  uint64_t style = rng_below(rng, 8);
  if (style == 0)
    author.slipping_value = 1 + (unsigned)rng_below(rng, 60);
  write_program(&author);
  Str text = {buffer_text(&author.out), author.out.count};
  return style == 1 ? slip_token(arena, rng, text) : text;
}

// Random instructions and aliases, over the operand types that generate.c has made.
#include "harness/matcher/generator.h"

enum { MOST_OPERANDS = 4, NO_TIE = -1 };

typedef struct Form {
  const char *name;
  const GeneratedType *types[MOST_OPERANDS];
  int count, outputs;
  int tied; // the input that is tied to the first output
} Form;

static const char *mnemonic(Generator *g) {
  return one_in(g, 2) ? "add" : PICK(g, "ADD", "add.w", "b", "ld", "add{l}", "{mov|ld}", "b_");
}

static const char *token(Generator *g) {
  if (one_in(g, 2)) {
    const char *spelling = RNG_PICK_VEC(g->rng, &g->register_spellings);
    return str_format(g->arena, "%s%s", g->register_prefix, spelling);
  }
  if (one_in(g, 200))
    return PICK(g, "Imm", "G0", "\\\\\\\\", "'");
  return PICK(g, "lsl", "asr", "!", "*", ".w", ".n", "#0", "$0", "Sp", "\\\\{", "{lsl|asr}", "a.b");
}

static void add_operand_text(Generator *g, Buffer *text, const char *name) {
  if (slip(g))
    name = PICK(g, "nothing", "a:hex", "a", "x1", "b.x");
  uint64_t shape = rng_below(g->rng, 16);
  const char *before = shape == 0 ? "[" : shape == 1 ? "(" : shape == 2 ? "#" : "";
  const char *after = shape == 0 ? "]" : shape == 1 ? ")" : shape == 3 ? token(g) : "";
  bool braces = shape < 6 || strpbrk(name, ".:");
  buffer_format(text, "%s$%s%s%s%s", before, braces ? "{" : "", name, braces ? "}" : "", after);
}

static const char *asm_string(Generator *g, Names operands) {
  if (slip(g))
    return PICK(g, "", "${a} b", "add\\nadd", " ");
  if (operands.count > 1 && one_in(g, 4)) {
    const char *first = operands.items[0];
    operands.items[0] = VEC_LAST(&operands);
    VEC_LAST(&operands) = first;
  }
  Buffer text = {.arena = g->arena};
  buffer_add_text(&text, mnemonic(g));
  for (size_t i = 0; i <= operands.count; i++) {
    if (one_in(g, 6))
      buffer_format(&text, " %s", token(g));
    if (i == operands.count)
      break;
    buffer_add_text(&text, i ? PICK(g, ", ", ", ", " ", " + ") : PICK(g, " ", "\\t"));
    add_operand_text(g, &text, operands.items[i]);
  }
  return buffer_text(&text);
}

static void maybe_require(Generator *g, const Names *pool) {
  Names required = {0};
  while (pool->count && one_in(g, 2))
    VEC_PUSH(g->arena, &required, RNG_PICK_VEC(g->rng, pool));
  if (required.count)
    WRITE(g, " let Predicates = [%s];", names_join(g->arena, &required, ", "));
}

static void maybe_limit_to_variant(Generator *g) {
  if (g->variant_count > 1 && one_in(g, 4))
    WRITE(g, " let AsmVariantName = \"v%d\";", (int)rng_below(g->rng, g->variant_count + 1));
}

static const char *operand_name(Generator *g, int index) {
  return str_format(g->arena, "%c", 'a' + index);
}

static void write_operand_list(Generator *g, const Form *form, int first, int end) {
  for (int i = first; i < end; i++) {
    WRITE(g, "%s", i > first ? ", " : " ");
    if (form->types[i]->parts[0] && i != form->tied && one_in(g, 4))
      WRITE(g, "(%s $x%d, $y%d)", form->types[i]->name, i, slip(g) ? 1 : i);
    else
      WRITE(g, "%s", slip(g) ? PICK(g, "unknown", "Info") : form->types[i]->name);
    if (!slip(g))
      WRITE(g, ":$%s", operand_name(g, slip(g) ? 0 : i));
  }
}

static Form choose_form(Generator *g, int number) {
  Form form = {.name = str_format(g->arena, "%s%d", PICK(g, "I", "J"), number), .tied = NO_TIE};
  form.count = (int)rng_below(g->rng, one_in(g, 2) ? 3 : MOST_OPERANDS + 1);
  for (int i = 0; i < form.count; i++)
    form.types[i] = RNG_PICK_VEC(g->rng, &g->types);
  form.outputs = form.count && form.types[0]->member && !one_in(g, 4);
  if (form.outputs && form.count > 1 && one_in(g, 2)) {
    form.tied = (int)rng_between(g->rng, 1, form.count - 1);
    const GeneratedType *type = form.types[form.tied];
    if (!(type->parts[0] ? type->parts[1] : type)->member || one_in(g, 2))
      form.types[form.tied] = form.types[0];
  }
  return form;
}

static Form generate_instruction(Generator *g, int number) {
  Form form = choose_form(g, number);
  Names written = {0}, simple = {0};
  for (int i = 0; i < form.count; i++) {
    if (one_in(g, i == form.tied ? 2 : 12))
      continue;
    VEC_PUSH(g->arena, &written, operand_name(g, i));
    if (i != form.tied && !form.types[i]->parts[0])
      VEC_PUSH(g->arena, &simple, operand_name(g, i));
  }
  if (written.count && one_in(g, 12))
    VEC_PUSH(g->arena, &written, written.items[0]);
  WRITE(g, "def %s : Form<(outs", form.name);
  write_operand_list(g, &form, 0, form.outputs);
  WRITE(g, "), (ins");
  write_operand_list(g, &form, form.outputs, form.count);
  WRITE(g, "), \"%s\"> {", asm_string(g, written));
  if (slip(g))
    WRITE(g, " let Constraints = \"%s\";",
          PICK(g, "$a = $z", "$b = $c", "$a=$b", "$a = $b, $a = $c"));
  else if (form.tied != NO_TIE && form.types[form.tied]->parts[0])
    WRITE(g, " let Constraints = \"@earlyclobber $a, $%s.y = $a\";", operand_name(g, form.tied));
  else if (form.tied != NO_TIE)
    WRITE(g,
          one_in(g, 2) ? " let Constraints = \"$a = $%s\";" : " let Constraints = \"$%s  =\\t$a\";",
          operand_name(g, form.tied));
  if (simple.count > 1 && one_in(g, 4))
    WRITE(g, " let TwoOperandAliasConstraint = \"$%s = $%s\";", slip(g) ? "z" : simple.items[1],
          simple.items[0]);
  maybe_require(g, &g->predicates);
  maybe_limit_to_variant(g);
  if (one_in(g, 3))
    WRITE(g, " let %s;",
          PICK(g, "Size = 2", "Size = 4", "isPseudo = 1", "isCodeGenOnly = 1",
               "AsmMatchConverter = \"convert\""));
  WRITE(g, " }\n");
  return form;
}

// Several outputs of any type, and ties to any of their parts.
static void generate_wide_instruction(Generator *g) {
  Names lists[2] = {0}, slots[2] = {0}, written = {0}, ties = {0};
  for (int side = 0, index = 0; side < 2; side++) {
    for (int64_t count = rng_between(g->rng, 1, 3); count--;) {
      const GeneratedType *type = RNG_PICK_VEC(g->rng, &g->types);
      const char *name = operand_name(g, index++);
      VEC_PUSH(g->arena, &lists[side], str_format(g->arena, "%s:$%s", type->name, name));
      if (!type->parts[0] || one_in(g, 4))
        VEC_PUSH(g->arena, &slots[side],
                 str_format(g->arena, "$%s%s", name, type->parts[0] ? PICK(g, ".x", ".y") : ""));
      if (!one_in(g, 6))
        VEC_PUSH(g->arena, &written, name);
    }
  }
  for (size_t i = 0; i < slots[0].count && i < slots[1].count && !one_in(g, 3); i++)
    VEC_PUSH(
        g->arena, &ties,
        str_format(g->arena, "%s = %s", slots[0].items[slots[0].count - 1 - i], slots[1].items[i]));
  WRITE(g, "def Many : Form<(outs %s), (ins %s), \"%s\"> { let Constraints = \"%s\"; }\n",
        names_join(g->arena, &lists[0], ", "), names_join(g->arena, &lists[1], ", "),
        asm_string(g, written), names_join(g->arena, &ties, ", "));
}

typedef struct Alias {
  Names arguments, written;
} Alias;

static void add_argument(Generator *g, Alias *alias, const GeneratedType *type, const char *name) {
  const char *argument;
  if (slip(g))
    type = RNG_PICK_VEC(g->rng, &g->types);
  if (type->member && one_in(g, 3)) {
    argument = slip(g) ? RNG_PICK_VEC(g->rng, &g->registers) : type->member;
    argument = one_in(g, 8) ? "zero_reg" : argument;
  } else if (type->takes_integer && one_in(g, 3)) {
    argument = PICK(g, "0", "-1", "255", "0b101");
  } else {
    argument = str_format(g->arena, "%s:$%s", type->name, name);
    if (!slip(g))
      VEC_PUSH(g->arena, &alias->written, name);
  }
  if (!slip(g))
    VEC_PUSH(g->arena, &alias->arguments, argument);
}

static void generate_alias(Generator *g, const Form *form) {
  Alias alias = {0};
  for (int i = 0; i < form->count; i++) {
    const GeneratedType *type = form->types[i];
    if (i == form->tied && type == form->types[0]) {
      if (names_contain(&alias.written, "a") && one_in(g, 2))
        VEC_PUSH(g->arena, &alias.written, "a");
    } else if (type->parts[0] && (type->parsed_whole ? one_in(g, 2) : !slip(g))) {
      Names outer = alias.arguments;
      alias.arguments = (Names){0};
      add_argument(g, &alias, type->parts[0], str_format(g->arena, "x%d", i));
      add_argument(g, &alias, type->parts[1], str_format(g->arena, "y%d", i));
      VEC_PUSH(g->arena, &outer,
               str_format(g->arena, "(%s %s)", type->name,
                          names_join(g->arena, &alias.arguments, ", ")));
      alias.arguments = outer;
    } else {
      bool repeats =
          i && type == form->types[0] && names_contain(&alias.written, "a") && one_in(g, 3);
      if (repeats && !slip(g))
        VEC_PUSH(g->arena, &alias.arguments, str_format(g->arena, "%s:$a", type->name));
      else
        add_argument(g, &alias, type, operand_name(g, repeats ? 0 : i));
    }
  }
  if (slip(g))
    VEC_PUSH(g->arena, &alias.arguments, "1");
  WRITE(g, "def : InstAlias<\"%s\", (%s %s)> {", asm_string(g, alias.written), form->name,
        names_join(g->arena, &alias.arguments, ", "));
  maybe_require(g, &g->predicates);
  maybe_limit_to_variant(g);
  if (one_in(g, 6))
    WRITE(g, " let UseInstAsmMatchConverter = 0;");
  WRITE(g, " }\n");
}

static void generate_name_aliases(Generator *g) {
  while (one_in(g, 2)) {
    const char *from = PICK(g, "plus", "load", "jump");
    // Aliases of one mnemonic may differ only if they have features to be chosen by.
    bool conditional = g->assembler_predicates.count && one_in(g, 2);
    const char *to = conditional || slip(g) ? PICK(g, "b", "LD") : "add";
    WRITE(g, "def : MnemonicAlias<\"%s\", \"%s\"> {", from, slip(g) ? from : to);
    const Names *pool = slip(g) ? &g->predicates : &g->assembler_predicates;
    if (conditional)
      WRITE(g, " let Predicates = [%s];", RNG_PICK_VEC(g->rng, pool));
    maybe_limit_to_variant(g);
    WRITE(g, " }\n");
  }
  static const char *const CHAIN[] = {"lsl", ".n", "asr", ".w", "!"};
  while (one_in(g, 2)) {
    uint64_t from = rng_below(g->rng, COUNT_OF(CHAIN) - 1);
    uint64_t to = slip(g) ? from : (uint64_t)rng_between(g->rng, from + 1, COUNT_OF(CHAIN) - 1);
    WRITE(g, "def : TokenAlias<\"%s\", \"%s\">;\n", CHAIN[from], CHAIN[to]);
  }
}

void generate_instructions(Generator *g) {
  // All have HasPositionOrder or none: in a mixture the rules of order can contradict each other.
  WRITE(g,
        "class Form<dag o, dag i, string s> : Instruction { let Namespace = \"T\"; "
        "let OutOperandList = o; let InOperandList = i; let AsmString = s;%s }\n",
        one_in(g, 6) ? " let HasPositionOrder = 1;" : "");
  for (int64_t i = rng_between(g->rng, 1, g->may_slip ? 4 : 24); i--;) {
    Form form = generate_instruction(g, (int)i);
    while (one_in(g, 3))
      generate_alias(g, &form);
  }
  if (one_in(g, 3))
    generate_wide_instruction(g);
  generate_name_aliases(g);
}

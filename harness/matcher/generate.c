// Random target descriptions: the parser and its variants, features, registers and operand types.
// Names come from small pools, so that entries collide and their order matters.
#include "harness/matcher/generator.h"

static void maybe_set(Generator *g, unsigned odds, const char *assignment) {
  if (one_in(g, odds))
    WRITE(g, " let %s;", assignment);
}

static void generate_target(Generator *g, bool duplicate_names) {
  WRITE(g, "def Parser : AsmParser {");
  maybe_set(g, 2, "ShouldEmitMatchRegisterAltName = 1");
  maybe_set(g, 8, "ShouldEmitMatchRegisterName = 0");
  maybe_set(g, 6, "HasMnemonicFirst = 0");
  maybe_set(g, 6, "PreferSmallerInstructions = 1");
  maybe_set(g, 8, "CallCustomParserForAllOperands = 1");
  maybe_set(g, 8, "ReportMultipleNearMisses = 1");
  if (duplicate_names && !slip(g))
    WRITE(g, " let AllowDuplicateRegisterNames = 1;");
  WRITE(g, " }\n");
  Names variants = {0};
  unsigned first_number = one_in(g, 8);
  for (unsigned i = 0; i < g->variant_count; i++) {
    WRITE(g, "def V%u : AsmParserVariant { let Variant = %u; let Name = \"v%u\";", i,
          i + first_number, i);
    if (*g->register_prefix && !one_in(g, 4))
      WRITE(g, " let RegisterPrefix = \"%s\";", g->register_prefix);
    maybe_set(g, 3, "TokenizingCharacters = \"[]()+#\"");
    maybe_set(g, 4, "BreakCharacters = \".\"");
    maybe_set(g, 8, "SeparatorCharacters = \" \\t,:\"");
    if (slip(g))
      WRITE(g, " let CommentDelimiter = \"#\";");
    WRITE(g, " }\n");
    VEC_PUSH(g->arena, &variants, str_format(g->arena, "V%u", i));
  }
  WRITE(g,
        "def Info : InstrInfo;\ndef T : Target { let InstructionSet = Info; "
        "let AssemblyParsers = [Parser]; let AssemblyParserVariants = [%s]; }\n",
        names_join(g->arena, &variants, ", "));
}

static void write_condition(Generator *g, unsigned depth) {
  if (depth && (depth > 2 || !one_in(g, 3))) {
    WRITE(g, "%s", slip(g) ? "Info" : RNG_PICK_VEC(g->rng, &g->features));
    return;
  }
  const char *operation = PICK(g, "all_of", "all_of", "any_of", "not");
  WRITE(g, "(%s ", operation);
  int64_t count = slip(g) ? 0 : *operation == 'n' ? 1 : rng_between(g->rng, 1, 3);
  for (int64_t i = 0; i < count; i++) {
    WRITE(g, "%s", i ? ", " : "");
    write_condition(g, depth + 1);
  }
  WRITE(g, ")");
}

static void generate_features(Generator *g) {
  for (int64_t i = rng_between(g->rng, 1, 4); i--;) {
    const char *name = str_format(g->arena, "F%d", (int)i);
    WRITE(g, "def %s : SubtargetFeature<\"%s\", \"%s\", \"true\", \"\">;\n", name, name, name);
    VEC_PUSH(g->arena, &g->features, name);
  }
  for (int64_t i = rng_between(g->rng, 1, 4); i--;) {
    const char *name = str_format(g->arena, "Has%d", (int)i * 4);
    bool always = one_in(g, 10), for_assembler = !one_in(g, 6);
    WRITE(g, "def %s : Predicate<\"%s\">", name, always ? "" : "c");
    if (for_assembler) {
      WRITE(g, ", AssemblerPredicate<");
      write_condition(g, 0);
      WRITE(g, "%s>", one_in(g, 2) ? ", \"it\"" : "");
    }
    WRITE(g, ";\n");
    VEC_PUSH(g->arena, &g->predicates, name);
    if (for_assembler && !always)
      VEC_PUSH(g->arena, &g->assembler_predicates, name);
  }
}

enum { NUMBERED_REGISTERS = 4 }; // R0 and on, for (sequence ...)

static void generate_registers(Generator *g, bool duplicate_names, bool tuples) {
  static const char *const NAMES[] = {"R0", "R1", "R2", "R3", "R10", "SP", "A1B", "A01", "ACC"};
  static const char *const SPELLINGS[] = {"r0", "r1", "r2", "r3", "r10", "sp", "a", "b", "Acc"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    if (i >= NUMBERED_REGISTERS && one_in(g, 2))
      continue;
    const char *spelling =
        duplicate_names && one_in(g, 3) ? RNG_PICK(g->rng, SPELLINGS) : SPELLINGS[i];
    WRITE(g, "def %s : Register<\"%s\"> { let Namespace = \"T\";", NAMES[i],
          one_in(g, 16) ? "" : spelling);
    // A tuple has the alternative names of its first member too.
    if (one_in(g, 3) && (duplicate_names || !tuples || i >= NUMBERED_REGISTERS))
      WRITE(g, " let AltNames = [\"x%zu\", \"%s\"];", duplicate_names ? i % 3 : i,
            one_in(g, 2) ? "" : str_format(g->arena, " y%zu", i));
    maybe_set(g, 12, "PositionOrder = -1");
    WRITE(g, " }\n");
    VEC_PUSH(g->arena, &g->registers, NAMES[i]);
    VEC_PUSH(g->arena, &g->register_spellings, spelling);
  }
}

static void write_set(Generator *g, const Names *sets, unsigned depth) {
  uint64_t choice = depth > 2 ? rng_below(g->rng, 3) : rng_below(g->rng, 8);
  if (choice < 2) {
    const Names *pool = choice && sets->count ? sets : &g->registers;
    WRITE(g, "%s", slip(g) ? "Info" : RNG_PICK_VEC(g->rng, pool));
  } else if (choice == 2) {
    int first = (int)rng_below(g->rng, NUMBERED_REGISTERS);
    int last = slip(g) ? 7 : (int)rng_below(g->rng, NUMBERED_REGISTERS);
    WRITE(g, "(sequence \"R%%u\", %d, %d%s)", first, last, one_in(g, 4) ? ", 2" : "");
  } else if (choice < 6) {
    const char *operation = PICK(g, "add", "add", "sub", "and", "interleave");
    WRITE(g, "(%s ", operation);
    bool is_and = strcmp(operation, "and") == 0;
    for (int64_t i = slip(g) ? 1 : rng_between(g->rng, 2, is_and ? 2 : 3); i--;) {
      write_set(g, sets, depth + 1);
      WRITE(g, "%s", i ? ", " : ")");
    }
  } else {
    WRITE(g, "(%s ", PICK(g, "shl", "trunc", "rotl", "rotr", "decimate"));
    write_set(g, sets, depth + 1);
    WRITE(g, ", %d)", (int)(slip(g) ? -1 : rng_between(g->rng, 1, 3)));
  }
}

static const GeneratedType *add_type(Generator *g, GeneratedType type) {
  const GeneratedType *added = arena_copy(g->arena, &type, sizeof type);
  VEC_PUSH(g->arena, &g->types, added);
  return added;
}

static void maybe_diagnose(Generator *g, const char *name) {
  if (one_in(g, 5))
    WRITE(g, " let DiagnosticType = \"Bad%s\";", name);
  if (one_in(g, 5))
    WRITE(g, " let DiagnosticString = \"not %s\";", name);
}

static void generate_tuples(Generator *g) {
  WRITE(g, "def lo : SubRegIndex<32>;\ndef hi : SubRegIndex<32, 32>;\n"
           "def Pairs : RegisterTuples<[lo, hi], [");
  const char *columns = PICK(g, "(add R0, R2), (add R1, R3)", "(add R2, R1, R0), (add R3, R2, R1)",
                             "(sequence \"R%u\", 0, 3), (rotl (sequence \"R%u\", 0, 3), 1)");
  WRITE(g, "%s]", slip(g) ? "(add R0)" : columns);
  WRITE(g, "%s>;\n", one_in(g, 2) ? ", [\"p0\", \"p1\", \"p2\", \"p3\"]" : "");
  WRITE(g, "def Wide : RegisterClass<\"T\", [i64], 64, (%s)>;\n",
        PICK(g, "add Pairs", "trunc Pairs, 1", "shl Pairs, 1"));
  add_type(g, (GeneratedType){.name = "Wide"});
  VEC_PUSH(g->arena, &g->register_spellings, "p1");
}

static void generate_register_classes(Generator *g) {
  Names sets = {0};
  for (int64_t i = rng_between(g->rng, 1, 5); i--;) {
    const char *name = str_format(g->arena, "%s%d", PICK(g, "G", "H", "g"), (int)i * 3);
    const char *member = RNG_PICK_VEC(g->rng, &g->registers);
    WRITE(g, "def %s : RegisterClass<\"T\", [%s], 32, (add ", name, PICK(g, "i32", "i32", "i64"));
    write_set(g, &sets, 0);
    WRITE(g, ", %s)> {", member);
    maybe_diagnose(g, name);
    WRITE(g, " }\n");
    VEC_PUSH(g->arena, &sets, name);
    add_type(g, (GeneratedType){.name = name, .member = member});
  }
}

static void generate_class_by_mode(Generator *g) {
  const char *first = RNG_PICK_VEC(g->rng, &g->types)->name;
  WRITE(g, "def Mode : HwMode<[%s]>;\n", g->predicates.items[0]);
  WRITE(g, "def Either : RegClassByHwMode<[DefaultMode, Mode], [%s, %s]>;\n", first,
        RNG_PICK_VEC(g->rng, &g->types)->name);
  add_type(g, (GeneratedType){.name = "Either"});
}

static Names generate_operand_classes(Generator *g) {
  Names classes = {0};
  VEC_PUSH(g->arena, &classes, "ImmAsmOperand");
  for (int64_t i = rng_between(g->rng, 0, 6); i--;) {
    const char *name = str_format(g->arena, "%s%d", PICK(g, "C", "K"), (int)i * 3);
    WRITE(g, "def %s : AsmOperandClass {", name);
    if (!slip(g))
      WRITE(g, " let Name = \"%s%d\";", PICK(g, "U", "W"), (int)i);
    Names parents = {0};
    while (one_in(g, 2))
      names_add(g->arena, &parents, RNG_PICK_VEC(g->rng, &classes));
    if (parents.count)
      WRITE(g, " let SuperClasses = [%s];", names_join(g->arena, &parents, ", "));
    maybe_set(g, 4, "PredicateMethod = \"isSmall<4>\"");
    if (one_in(g, 4))
      WRITE(g, " let RenderMethod = \"render%s\";", name);
    maybe_set(g, 3, "ParserMethod = \"parse\"");
    maybe_set(g, 4, "IsOptional = 1");
    maybe_set(g, 6, "DefaultMethod = \"usual\"");
    maybe_diagnose(g, name);
    WRITE(g, " }\n");
    VEC_PUSH(g->arena, &classes, name);
  }
  return classes;
}

// A class renders a fixed number of operands, so a compound operand gets one of its own.
static void generate_compound(Generator *g, const char *name, size_t simple_types) {
  GeneratedType type = {.name = name};
  type.parsed_whole = one_in(g, 2);
  for (size_t i = 0; i < COUNT_OF(type.parts); i++)
    type.parts[i] = g->types.items[rng_below(g->rng, simple_types)];
  if (type.parsed_whole)
    WRITE(g, "def %sClass : AsmOperandClass { let Name = \"%s\"; }\n", name, name);
  WRITE(g, "def %s : Operand<i32> { let MIOperandInfo = (ops %s:$x, %s:$y);", name,
        type.parts[0]->name, type.parts[1]->name);
  if (type.parsed_whole)
    WRITE(g, " let ParserMatchClass = %sClass;", name);
  WRITE(g, " }\n");
  add_type(g, type);
}

static void generate_operands(Generator *g) {
  size_t register_types = g->types.count;
  Names classes = generate_operand_classes(g);
  add_type(g, (GeneratedType){.name = "i32imm", .takes_integer = true});
  for (int64_t i = rng_between(g->rng, 1, 6); i--;) {
    const char *name = str_format(g->arena, "op%d", (int)i);
    const GeneratedType *base =
        one_in(g, 3) ? g->types.items[rng_below(g->rng, register_types)] : NULL;
    if (base)
      WRITE(g, "def %s : RegisterOperand<%s> {", name, base->name);
    else
      WRITE(g, "def %s : Operand<%s> {", name, one_in(g, 8) ? "i64" : "i32");
    if (!base || one_in(g, 2))
      WRITE(g, " let ParserMatchClass = %s;", slip(g) ? "?" : RNG_PICK_VEC(g->rng, &classes));
    WRITE(g, " }\n");
    add_type(g, (GeneratedType){
                    .name = name, .member = base ? base->member : NULL, .takes_integer = !base});
  }
  size_t simple_types = g->types.count;
  for (int64_t i = rng_between(g->rng, 0, 2); i--;)
    generate_compound(g, str_format(g->arena, "mem%d", (int)i), simple_types);
}

Str matcher_generate(Arena *arena, Rng *rng) {
  Generator generator = {.arena = arena, .rng = rng, .out = {.arena = arena}}, *g = &generator;
  g->may_slip = one_in(g, 4);
  g->variant_count = one_in(g, 3) ? rng_between(rng, 2, 3) : 1;
  g->register_prefix = PICK(g, "", "", "%");
  bool duplicate_names = one_in(g, 4);
  WRITE(g, "include \"llvm/Target/Target.td\"\n");
  generate_target(g, duplicate_names);
  generate_features(g);
  bool tuples = one_in(g, 4);
  generate_registers(g, duplicate_names, tuples);
  generate_register_classes(g);
  if (tuples)
    generate_tuples(g);
  if (one_in(g, 8))
    generate_class_by_mode(g);
  generate_operands(g);
  generate_instructions(g);
  return str_of(buffer_text(&g->out));
}

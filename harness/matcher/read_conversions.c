// LLVM's conversions. A row of its table names converters, whose meaning is the code in a switch.
#include "harness/matcher/reader.h"

typedef struct Converter {
  MatchStep step;
  MatcherClass methods;
  Str function;
} Converter;

static void read_statement(Reader *r, Str line, Converter *converter) {
  MatchStep *step = &converter->step;
  Str call = text_after(line, "[OpIdx]).");
  if (call.length) {
    step->kind = MATCH_STEP_OPERAND;
    step->count = text_number(r, text_after(call, "(Inst, "));
    converter->methods.render_method = text_before(call, "(Inst, ");
  } else if (str_contains(line, STR("()->"))) {
    converter->methods.default_method = text_before(line, "()->");
  } else if (str_contains(line, STR("createImm("))) {
    *step =
        (MatchStep){text_number(r, text_after(line, "createImm(")), MATCH_STEP_IMMEDIATE, 1, {0}};
  } else if (str_contains(line, STR("createReg("))) {
    const Register *reg = reader_register(r, text_after(line, "createReg("));
    *step = (MatchStep){reg ? reg->number : 0, MATCH_STEP_REGISTER, 1, {0}};
  } else if (str_ends_with(line, STR("(Inst, Operands);"))) {
    converter->function = text_before(line, "(Inst, Operands);");
  }
}

static Map read_converters(Reader *r) {
  Map converters = {0};
  Converter *converter = NULL;
  for (Str line, rest = reader_section(r, "\nconvertToMCInst("); next_line(&rest, &line);) {
    if (str_consume(&line, STR("case "))) {
      converter = ARENA_NEW(r->arena, Converter);
      map_put(r->arena, &converters, text_word(line), converter);
    } else if (converter) {
      read_statement(r, line, converter);
    }
  }
  return converters;
}

// LLVM counts a leading mnemonic as an operand.
static int64_t operand_number(Reader *r, Str text) {
  return text_number(r, text) - r->matcher->mnemonic_first;
}

static Map read_ties(Reader *r) {
  Map ties = {0};
  for (Str line, rest = reader_section(r, " TiedAsmOperandTable["); next_line(&rest, &line);) {
    if (!str_consume(&line, STR("/* Tie")))
      continue;
    Str row = text_after(line, "{");
    MatchStep *step = ARENA_NEW(r->arena, MatchStep);
    step->kind = MATCH_STEP_TIED;
    step->value = text_number(r, str_cut(&row, ','));
    step->count = step->value != UINT8_MAX;
    step->same[0] = operand_number(r, str_cut(&row, ','));
    step->same[1] = operand_number(r, row);
    map_put(r->arena, &ties, text_word(line), step);
  }
  return ties;
}

void read_conversions(Reader *r) {
  Map converters = read_converters(r), ties = read_ties(r);
  Str name, row, rest = reader_section(r, " ConversionTable[CVT_NUM_SIGNATURES]");
  while (next_line(&rest, &name)) {
    if (!str_consume(&name, STR("// ")) || !next_line(&rest, &row))
      continue;
    Conversion *conversion = ARENA_NEW(r->arena, Conversion);
    map_put(r->arena, &r->conversions, name, conversion);
    for (row = text_after(row, "{ "); row.length && !str_starts_with(row, STR("CVT_Done"));) {
      Str kind = text_word(row), argument = text_after(row, ", ");
      row = text_after(argument, ", ");
      if (str_consume(&argument, STR("Tie"))) {
        const MatchStep *tie = reader_look_up(r, &ties, text_word(argument));
        VEC_PUSH(r->arena, &conversion->steps, (MatcherStep){*tie, NULL});
        continue;
      }
      const Converter *converter = reader_look_up(r, &converters, kind);
      MatcherStep made = {converter->step, &converter->methods};
      if (made.step.kind == MATCH_STEP_OPERAND)
        made.step.value = operand_number(r, argument);
      if (converter->function.length)
        conversion->converter = converter->function;
      else
        VEC_PUSH(r->arena, &conversion->steps, made);
    }
  }
}

#include "harness/asm/generate/operands.h"

#include <stdlib.h>

// $1 is left to <favour_at>: naming it without `.set noat` is a mistake, with no right result.
enum { GP = 28, SP = 29, RA = 31, REGISTERS = 32 };

// Where macros change their expansion.
static const int64_t EDGES[] = {0,
                                1,
                                -1,
                                2,
                                31,
                                32,
                                63,
                                64,
                                0x7fff,
                                0x8000,
                                -0x8000,
                                -0x8001,
                                0xffff,
                                0x10000,
                                -0x10000,
                                0x18000,
                                0x12345678,
                                0x7fff8000,
                                0x7fffffff,
                                0x80000000,
                                0xffff0000,
                                0xffff8000,
                                0xffffffff,
                                -0x80000000LL,
                                -0x80000001LL,
                                0x100000000,
                                0xffff00000000,
                                0x123456789abcdef0,
                                INT64_MAX,
                                INT64_MIN};
static const int64_t OFFSETS[] = {0,      4,      -4,      0x7ff8,  0x7ffc,
                                  0x7fff, 0x8000, -0x8000, -0x8004, 0x12344};
static const char *const FLOATS[] = {"0",     "1",     "1.0",      "-1.5",    "1.1",
                                     "0.0",   "-0.0",  "1e10",     "65536.0", "3.4028235e38",
                                     "1e-40", "1e308", "4.9e-324", "0.1",     "1e400"};

// The bits of a branch's distance in bytes, sign included.
static const uint8_t REACH[MipsField_COUNT] = {
    [MipsField_Branch16] = 18,      [MipsField_Branch21] = 23,      [MipsField_Branch26] = 28,
    [MipsField_Pc18Shift3] = 21,    [MipsField_Pc19Shift2] = 21,    [MipsField_MicroBranch7] = 8,
    [MipsField_MicroBranch10] = 11, [MipsField_MicroBranch16] = 17, [MipsField_MicroBranch21] = 22,
    [MipsField_MicroBranch26] = 27, [MipsField_MicroPc23] = 25};

static OperandValue in_register(int64_t number) {
  return (OperandValue){.spelling = SPELLED_REGISTER, .number = number};
}

static OperandValue constant(int64_t number) {
  return (OperandValue){.spelling = SPELLED_CONSTANT, .number = number};
}

static OperandValue symbol(Placement kind, int64_t addend, MipsOperator op) {
  return (OperandValue){.spelling = SPELLED_SYMBOL, .symbol = kind, .number = addend, .op = op};
}

static OperandValue pattern(const char *text) {
  return (OperandValue){.spelling = SPELLED_PATTERN, .text = text};
}

static OperandValue of_class(const OperandClass *operand, int64_t number) {
  if (operand->kind == MipsKind_RegisterList)
    return (OperandValue){.spelling = SPELLED_REGISTER_LIST, .number = number};
  return class_is_register(operand) ? in_register(number) : constant(number);
}

static bool takes_any_constant(const OperandClass *operand) {
  return operand->kind == MipsKind_GprOrConstant || operand->min == INT64_MIN;
}

static int64_t clamp(int64_t number, int64_t low, int64_t high) {
  return number > high ? high : number < low ? low : number;
}

// The value nearest to `wanted` that the operand allows after those before it.
static int64_t nearest_valid(const FormStatement *statement, size_t index, int64_t wanted) {
  const OperandClass *operand = form_operand(statement->form, index);
  int64_t low = operand->min, high = operand->max;
  int64_t previous = index ? statement->operands[index - 1].number : 0;
  if (operand->relation == MipsRelation_Pair) {
    for (size_t i = 0; i < operand->values_count; i++)
      if (operand->values[i] / REGISTERS == previous)
        return operand->values[i] % REGISTERS;
    return wanted;
  }
  if (operand->values_count)
    return operand->values[(uint64_t)wanted % operand->values_count];
  switch (operand->relation) {
  case MipsRelation_SameAsFirst:
    return statement->operands[0].number;
  case MipsRelation_Above:
    low = previous + 1;
    break;
  case MipsRelation_Below:
  case MipsRelation_NotAbove:
    high = previous - (operand->relation == MipsRelation_Below);
    break;
  case MipsRelation_Differs:
  case MipsRelation_Restartable:
    wanted ^= wanted == previous;
    break;
  case MipsRelation_Width:
  case MipsRelation_End:
    wanted = clamp(wanted, operand->end_min - previous, operand->end_max - previous);
    break;
  default:
    break;
  }
  wanted = clamp(clamp(wanted, low, high), operand->min, operand->max);
  return (int64_t)((uint64_t)wanted >> operand->shift << operand->shift);
}

FormStatement plain_statement(const MatchEntry *form) {
  FormStatement statement = {.form = form, .operand_count = form_operand_count(form)};
  for (size_t i = 0; i < form_operand_count(form); i++) {
    const OperandClass *operand = form_operand(form, i);
    int64_t wanted = 4 + 2 * (int64_t)i;
    OperandValue *value = &statement.operands[i];
    if (operand->kind == MipsKind_Target)
      *value = symbol(PLACED_NUMERIC_AFTER, 0, MIPS_OPERATOR_NONE);
    else if (operand->kind == MipsKind_Address)
      *value = constant(0x12340);
    else if (operand->kind == MipsKind_GprOrConstant)
      *value = in_register(wanted);
    else if (operand->kind == MipsKind_Float)
      *value = pattern("1.5");
    else
      *value = of_class(operand, nearest_valid(&statement, i, wanted));
  }
  return statement;
}

static void add_range_boundaries(Arena *arena, const FormStatement *statement, size_t index,
                                 OperandValues *values) {
  const OperandClass *operand = form_operand(statement->form, index);
  int64_t step = (int64_t)1 << operand->shift;
  int64_t low = nearest_valid(statement, index, operand->min);
  int64_t high = nearest_valid(statement, index, operand->max);
  for (size_t i = 0; i < operand->values_count && operand->relation != MipsRelation_Pair; i++)
    VEC_PUSH(arena, values, of_class(operand, operand->values[i]));
  if (operand->kind == MipsKind_RegisterList) {
    VEC_PUSH(arena, values, of_class(operand, low << 1));
    return;
  }
  int64_t edges[] = {low,        high, low - step,     high + step,
                     low + step, 0,    low + step / 2, high * 2 + 1};
  for (size_t i = 0; i < COUNT_OF(edges); i++)
    if (edges[i] >= 0 || !class_is_register(operand))
      VEC_PUSH(arena, values, of_class(operand, edges[i]));
}

static void add_register_boundaries(Arena *arena, const FormStatement *statement, size_t index,
                                    OperandValues *values) {
  static const int64_t SPECIAL[] = {0, 3, 16, 25, GP, SP, RA};
  for (size_t i = 0; i < COUNT_OF(SPECIAL); i++)
    VEC_PUSH(arena, values, in_register(SPECIAL[i]));
  for (size_t other = 0; other < statement->operand_count; other++)
    if (other != index && statement->operands[other].spelling == SPELLED_REGISTER)
      for (int64_t offset = 0; offset <= 1; offset++)
        VEC_PUSH(arena, values, in_register(statement->operands[other].number + offset));
  VEC_PUSH(arena, values, (OperandValue){.spelling = SPELLED_WRONG_KIND, .number = 2});
  VEC_PUSH(arena, values, constant(2));
}

// GNU as crashes on a jump to a constant in PIC, and on a branch to one in microMIPS, and every
// crash costs a search through the batch. The programs try those now and then.
static void add_target_boundaries(Arena *arena, const GenerationTarget *target,
                                  const OperandClass *operand, OperandValues *values) {
  for (Placement kind = 0; kind < PLACED_FIRST_DATA; kind++)
    VEC_PUSH(arena, values, symbol(kind, 0, MIPS_OPERATOR_NONE));
  int64_t reach = REACH[operand->field] ? (int64_t)1 << (REACH[operand->field] - 1) : 8;
  int64_t addends[] = {1, 2, 4, reach - 4, reach, reach + 4, 4 - reach, -reach, -4 - reach};
  for (size_t i = 0; i < COUNT_OF(addends); i++)
    VEC_PUSH(arena, values, symbol(PLACED_NUMERIC_BEFORE, addends[i], MIPS_OPERATOR_NONE));
  VEC_PUSH(arena, values, symbol(PLACED_EXTERNAL, 8, MIPS_OPERATOR_NONE));
  if (!target->micromips && target->target.model != CODE_PIC) {
    VEC_PUSH(arena, values, constant(0x120));
    VEC_PUSH(arena, values, constant(0x122));
  }
}

static void add_address_boundaries(Arena *arena, OperandValues *values) {
  for (Placement kind = 0; kind < PLACEMENT_COUNT; kind++)
    VEC_PUSH(arena, values, symbol(kind, 0, MIPS_OPERATOR_NONE));
  for (size_t i = 0; i < COUNT_OF(OFFSETS); i++) {
    VEC_PUSH(arena, values, constant(OFFSETS[i]));
    VEC_PUSH(arena, values,
             symbol(i % 2 ? PLACED_EXTERNAL : PLACED_DATA_BEFORE, OFFSETS[i], MIPS_OPERATOR_NONE));
  }
  static const int64_t FAR[] = {0x7fff8000, 0x80000000, 0xfffffffc, 0x100000000, 0x123456789abc};
  for (size_t i = 0; i < COUNT_OF(FAR); i++)
    VEC_PUSH(arena, values, constant(FAR[i]));
}

void boundary_values(Arena *arena, const GenerationTarget *target, const FormStatement *statement,
                     size_t index, OperandValues *values) {
  const OperandClass *operand = form_operand(statement->form, index);
  if (operand->omitted)
    VEC_PUSH(arena, values, (OperandValue){.spelling = SPELLED_NOT_AT_ALL});
  if (class_is_register(operand) || operand->kind == MipsKind_GprOrConstant)
    add_register_boundaries(arena, statement, index, values);
  if (takes_any_constant(operand))
    for (size_t i = 0; i < COUNT_OF(EDGES); i++)
      VEC_PUSH(arena, values, constant(EDGES[i]));
  else if (operand->kind == MipsKind_Target)
    add_target_boundaries(arena, target, operand, values);
  else if (operand->kind == MipsKind_Address)
    add_address_boundaries(arena, values);
  else if (operand->kind == MipsKind_Float)
    for (size_t i = 0; i < COUNT_OF(FLOATS); i++)
      VEC_PUSH(arena, values, pattern(FLOATS[i]));
  else
    add_range_boundaries(arena, statement, index, values);
  if (operand->kind == MipsKind_Immediate) {
    VEC_PUSH(arena, values, symbol(PLACED_EXTERNAL, 0, MIPS_OPERATOR_NONE));
    VEC_PUSH(arena, values, symbol(PLACED_EXTERNAL, 4, MIPS_OPERATOR_LO));
    VEC_PUSH(arena, values, symbol(PLACED_EXTERNAL, 0, MIPS_OPERATOR_GP_REL));
  }
}

int64_t random_constant(Rng *rng, unsigned bits) {
  uint64_t number = rng_next(rng);
  switch (rng_below(rng, 4)) {
  case 0:
    number >>= 64 - 1 - rng_below(rng, bits);
    break;
  case 1: // whole halfwords that are empty or full
    for (unsigned shift = 0; shift < 64; shift += 16) {
      uint64_t halfword = (uint64_t)0xffff << shift, choice = rng_below(rng, 4);
      number = choice == 0 ? number | halfword : choice == 1 ? number : number & ~halfword;
    }
    return (int64_t)(number >> (64 - bits));
  default:
    number = (uint64_t)1 << rng_below(rng, bits);
    number += (uint64_t)rng_between(rng, -1, 1);
  }
  return (int64_t)(rng_one_in(rng, 3) ? -number : number);
}

static int64_t random_register(Draft *draft, const OperandClass *operand) {
  static const int64_t SPECIAL[] = {0, 0, RA, RA, GP, SP, 25};
  Rng *rng = draft->rng;
  uint64_t choice = rng_below(rng, 8);
  int64_t number = choice < 3    ? RNG_PICK(rng, draft->favourites)
                   : choice == 3 ? RNG_PICK(rng, SPECIAL)
                                 : rng_between(rng, 2, RA);
  if (operand->max < RA)
    number %= operand->max + 1;
  return operand->kind == MipsKind_Fpr && !rng_one_in(rng, 8) ? number & ~1 : number;
}

// A case gets one unusual thing: with two, the same faults show again under new signatures.
static bool goes_alone(Draft *draft, uint64_t odds) {
  if (draft->alone || !rng_one_in(draft->rng, odds))
    return false;
  draft->alone = true;
  return true;
}

static MipsOperator random_operator(Rng *rng) {
  MipsOperator op = 1 + rng_below(rng, MIPS_OPERATOR_LITERAL - 1);
  return op == MIPS_OPERATOR_NEG ? MIPS_OPERATOR_HI : op; // alone, it fits no instruction
}

// Macros mostly get the operators that compilers give them: the rest make tools crash, and a crash
// costs a search through the batch.
static OperandValue random_relocated(Draft *draft, bool in_macro) {
  static const MipsOperator USUAL[] = {MIPS_OPERATOR_LO, MIPS_OPERATOR_LO, MIPS_OPERATOR_GP_REL,
                                       MIPS_OPERATOR_GOT_OFST};
  Rng *rng = draft->rng;
  if (goes_alone(draft, in_macro ? 256 : 24))
    return pattern("<relocated>");
  MipsOperator op =
      rng_one_in(rng, in_macro ? 256 : 2) ? random_operator(rng) : RNG_PICK(rng, USUAL);
  bool thread_local = op >= MIPS_OPERATOR_TLSGD && op <= MIPS_OPERATOR_GOTTPREL;
  if (op <= MIPS_OPERATOR_HIGHEST && rng_one_in(rng, 4))
    return (OperandValue){.spelling = SPELLED_CONSTANT, .number = RNG_PICK(rng, EDGES), .op = op};
  Placement kind =
      !thread_local && rng_one_in(rng, 4) ? rng_below(rng, PLACEMENT_COUNT) : PLACED_EXTERNAL;
  return symbol(kind, rng_one_in(rng, 3) ? RNG_PICK(rng, OFFSETS) : 0, op);
}

static OperandValue random_any_constant(Draft *draft) {
  Rng *rng = draft->rng;
  if (rng_one_in(rng, 2))
    return constant(RNG_PICK(rng, EDGES));
  return constant(
      random_constant(rng, draft->target->mode.new_abi && rng_one_in(rng, 2) ? 64 : 32));
}

static OperandValue random_address(Draft *draft) {
  Rng *rng = draft->rng;
  switch (rng_below(rng, 8)) {
  case 0:
    return random_relocated(draft, true);
  case 1:
    return random_any_constant(draft);
  case 2:
  case 3:
    return constant(RNG_PICK(rng, OFFSETS));
  default: {
    if (goes_alone(draft, 24))
      return pattern("<address>");
    Placement kind = rng_one_in(rng, 2) ? PLACED_EXTERNAL : rng_below(rng, PLACEMENT_COUNT);
    return symbol(kind, rng_one_in(rng, 2) ? RNG_PICK(rng, OFFSETS) : 0, MIPS_OPERATOR_NONE);
  }
  }
}

static OperandValue random_value(Draft *draft, const FormStatement *statement, size_t index) {
  const OperandClass *operand = form_operand(statement->form, index);
  Rng *rng = draft->rng;
  if (class_is_register(operand) || (operand->kind == MipsKind_GprOrConstant && rng_one_in(rng, 3)))
    return in_register(nearest_valid(statement, index, random_register(draft, operand)));
  if (takes_any_constant(operand))
    return random_any_constant(draft);
  switch (operand->kind) {
  case MipsKind_Target:
    if (goes_alone(draft, 48))
      return pattern("<destination>");
    return symbol(rng_one_in(rng, 2) ? PLACED_NUMERIC_AFTER : rng_below(rng, PLACED_FIRST_DATA), 0,
                  MIPS_OPERATOR_NONE);
  case MipsKind_Address:
    return random_address(draft);
  case MipsKind_Float:
    return pattern(rng_one_in(rng, 2) ? RNG_PICK(rng, FLOATS) : "<float>");
  default:
    if (operand->kind == MipsKind_Immediate && rng_one_in(rng, 6))
      return random_relocated(draft, false);
  }
  int64_t choices[] = {operand->min, operand->max, 0, rng_between(rng, operand->min, operand->max)};
  size_t choice = operand->values_count || rng_one_in(rng, 2) ? 3 : rng_below(rng, 3);
  return of_class(operand, nearest_valid(statement, index, choices[choice]));
}

static void vary_spelling(Draft *draft, const OperandClass *operand, OperandValue *value) {
  Rng *rng = draft->rng;
  if (operand->omitted && rng_one_in(rng, 5))
    *value = (OperandValue){.spelling = SPELLED_NOT_AT_ALL};
  else if (value->spelling == SPELLED_REGISTER && rng_one_in(rng, 16))
    value->spelling = SPELLED_NAMED;
  else if (value->spelling == SPELLED_CONSTANT && rng_one_in(rng, 32))
    value->respelling = goes_alone(draft, 12) ? "named_constant" : "respelt_constant";
  else if (value->spelling == SPELLED_SYMBOL && rng_one_in(rng, 48))
    value->respelling = goes_alone(draft, 12) ? "aliased_symbol" : "respelt_symbol";
}

FormStatement random_statement(Draft *draft, const MatchEntry *form) {
  Rng *rng = draft->rng;
  FormStatement statement = {.form = form, .operand_count = form_operand_count(form)};
  for (size_t i = 0; i < form_operand_count(form); i++) {
    statement.operands[i] = random_value(draft, &statement, i);
    vary_spelling(draft, form_operand(form, i), &statement.operands[i]);
  }
  // LLVM gives most 16-bit encodings only to those who ask for them.
  unsigned size = form_of(form)->size;
  if (draft->target->micromips && rng_one_in(rng, size == 2 ? 2 : 24))
    statement.width = size == 2 && !rng_one_in(rng, 4) ? "16" : "32";
  return statement;
}

void spoil_statement(Draft *draft, FormStatement *statement) {
  Rng *rng = draft->rng;
  uint64_t choice = statement->operand_count ? rng_below(rng, 24) : 0;
  size_t index = rng_below(rng, statement->operand_count);
  if (choice < 2) {
    statement->operands[statement->operand_count++] = choice ? in_register(2) : constant(1);
  } else if (choice < 4) {
    statement->operand_count--;
  } else if (choice < 6) {
    statement->operands[index] = (OperandValue){.spelling = SPELLED_NOT_AT_ALL};
  } else {
    OperandValues values = {0};
    boundary_values(draft->body.arena, draft->target, statement, index, &values);
    statement->operands[index] = RNG_PICK_VEC(rng, &values);
    // Whether so far a target is in reach can depend on where the label is in its section.
    const OperandValue *value = &statement->operands[index];
    draft->alone |= value->symbol == PLACED_NUMERIC_BEFORE && llabs(value->number) > 4;
  }
}

// Macros that compare: those that set a register, and those that branch.
#include "impl/mips/target/macros/macro.h"

#define M(mnemonic) MipsInst_M_##mnemonic
#define I(mnemonic) MipsInst_##mnemonic

// Flipping the lowest bit gives the opposite relation.
typedef enum { EQ, NE, LT, GE, GT, LE } Relation;

enum { UNSIGNED = 1 << 0, LIKELY = 1 << 1, WITH_ZERO = 1 << 2, LINKS = 1 << 3 };

typedef struct Comparison {
  uint16_t macro;
  uint8_t relation, traits;
} Comparison;

#define ORDERING(name)                                                                   \
  {M(B##name), name, 0}, {M(B##name##U), name, UNSIGNED}, {M(B##name##L), name, LIKELY}, \
      {M(B##name##UL), name, UNSIGNED | LIKELY}, {                                       \
    M(B##name##ZL), name, LIKELY | WITH_ZERO                                             \
  }

static const Comparison COMPARISONS[] = {
    {M(BEQ), EQ, 0},
    {M(BNE), NE, 0},
    ORDERING(LT),
    ORDERING(GE),
    ORDERING(GT),
    ORDERING(LE),
    {M(BEQZ), EQ, WITH_ZERO},
    {M(BNEZ), NE, WITH_ZERO},
    {M(BEQL), EQ, LIKELY},
    {M(BNEL), NE, LIKELY},
    {M(BEQZL), EQ, LIKELY | WITH_ZERO},
    {M(BNEZL), NE, LIKELY | WITH_ZERO},
    {M(BLTZALL), LT, LIKELY | WITH_ZERO | LINKS},
    {M(BGEZALL), GE, LIKELY | WITH_ZERO | LINKS},
    {M(SEQ), EQ, 0},
    {M(SNE), NE, 0},
    {M(SGE), GE, 0},
    {M(SGEU), GE, UNSIGNED},
    {M(SGT), GT, 0},
    {M(SGTU), GT, UNSIGNED},
    {M(SLE), LE, 0},
    {M(SLEU), LE, UNSIGNED},
};

// NULL for a branch on a coprocessor's condition.
static const Comparison *comparison_of(const MipsInstruction *macro) {
  for (size_t i = 0; i < COUNT_OF(COMPARISONS); i++)
    if (COMPARISONS[i].macro == macro->opcode)
      return &COMPARISONS[i];
  return NULL;
}

// Sets `target` if `left` is less than `right`, or if the relation is GT or LE, greater.
static void put_order_test(Assembler *as, Comparison comparison, unsigned target, unsigned left,
                           MipsOperand right) {
  bool is_unsigned = comparison.traits & UNSIGNED, reversed = comparison.relation >= GT;
  if (!right.register_kinds) {
    if (!reversed && TRY_PUT(is_unsigned ? I(SLTIU) : I(SLTI), R(target), R(left), right))
      return;
    unsigned at = take_at(as);
    load_constant(as, at, right.value.addend, HAS(as, Gp64));
    right = R(at);
  }
  PUT_OPCODE(is_unsigned ? I(SLTU) : I(SLT), R(target), reversed ? right : R(left),
             reversed ? R(left) : right);
}

static MipsOperand right_side(const Assembler *as, const MipsInstruction *macro, size_t index) {
  return macro->operands[index].register_kinds ? macro->operands[index]
                                               : K(immediate_of(as, macro, index));
}

static void set_on_equality(Assembler *as, const MipsInstruction *macro, bool equal) {
  unsigned target = register_of(macro, 0), left = register_of(macro, 1), difference = target;
  MipsOperand right = right_side(as, macro, 2);
  int64_t number = right.value.addend;
  bool wide = HAS(as, Gp64);
  if (!number) {
    difference = left;
  } else if (!left && right.register_kinds) {
    difference = (unsigned)number;
  } else if (!left) {
    warning_at(as, NULL, "this comparison is always %s", equal ? "false" : "true");
    if (equal)
      put_move(as, target, ZERO);
    else
      PUT_OPCODE(BY_WIDTH(wide, ADDIU), R(target), R(ZERO), K(1));
    return;
  } else if (right.register_kinds) {
    PUT(XOR, R(target), R(left), right);
  } else if (TRY_PUT(equal ? I(SEQI) : I(SNEI), R(target), R(left), right)) {
    return;
  } else if (fits_unsigned(number, 16)) {
    PUT(XORI, R(target), R(left), right);
  } else if (number < 0 && number > INT16_MIN) {
    PUT_OPCODE(BY_WIDTH(wide, ADDIU), R(target), R(left), K(-number));
  } else {
    right = R(operand_in_register(as, macro, 2, wide));
    if (TRY_PUT(macro->opcode, R(target), R(left), right))
      return;
    PUT(XOR, R(target), R(left), right);
  }
  if (equal)
    PUT(SLTIU, R(target), R(difference), K(1));
  else
    PUT(SLTU, R(target), R(ZERO), R(difference));
}

void expand_set(Assembler *as, const MipsInstruction *macro) {
  Comparison comparison = *comparison_of(macro);
  if (comparison.relation <= NE) {
    set_on_equality(as, macro, comparison.relation == EQ);
    return;
  }
  unsigned target = register_of(macro, 0);
  put_order_test(as, comparison, target, register_of(macro, 1), right_side(as, macro, 2));
  if (comparison.relation != GT)
    PUT(XORI, R(target), R(target), K(1));
}

// A branch with all its operands but the target.
typedef struct Test {
  unsigned plain, likely, opposite, linking;
  MipsOperand operands[3];
  size_t count;
} Test;

static void put_test(Assembler *as, unsigned opcode, Test test, MipsOperand target) {
  test.operands[test.count] = target;
  put(as, opcode, test.operands, test.count + 1);
}

// microMIPS has no branch that skips its slot when not taken, so the slot gets a branch of its own.
static void imitate_likely(Assembler *as, Test test, MipsOperand target) {
  if (!hand_schedule_begin(as)) {
    put_test(as, test.linking ? test.linking : test.plain, test, target);
    put_nop(as);
    hand_schedule_end(as, false);
    return;
  }
  MipsOperand past_slot = skip_target(as, 0);
  put_test(as, test.opposite, test, past_slot);
  put_nop(as);
  PUT_OPCODE(test.linking ? I(BAL) : I(B), target);
  as->target->after_slot = past_slot.value.symbol;
}

static void put_branch(Assembler *as, Test test, unsigned traits, MipsOperand target) {
  if (traits & LIKELY && HAS(as, MicroMips))
    imitate_likely(as, test, target);
  else
    put_test(as, traits & LIKELY ? test.likely : test.plain, test, target);
}

// microMIPS release 6 has only compact branches, and those cannot test a register against itself.
static void branch_compactly(Assembler *as, Relation relation, unsigned left, unsigned right,
                             MipsOperand target) {
  static const uint16_t ON_ZERO[] = {I(BEQZC), I(BNEZC), I(BLTZC), I(BGEZC), I(BGTZC), I(BLEZC)};
  if (left == right && (relation == EQ || relation == GE || relation == LE))
    PUT(B, target);
  else if (left == right)
    put_nop(as);
  else if (left && right)
    PUT_OPCODE(relation == EQ ? I(BEQC) : I(BNEC), R(left), R(right), target);
  else
    PUT_OPCODE(ON_ZERO[relation], R(left | right), target);
}

// Only EQ and NE have a `right`; the others compare with zero.
static void branch_if(Assembler *as, Relation relation, unsigned left, unsigned right,
                      unsigned traits, MipsOperand target) {
  if (has_only_compact_branches(as)) {
    branch_compactly(as, relation, left, right, target);
    return;
  }
  static const uint16_t PLAIN[] = {I(BEQ), I(BNE), I(BLTZ), I(BGEZ), I(BGTZ), I(BLEZ)};
  static const uint16_t WHEN_LIKELY[] = {I(BEQL), I(BNEL), I(BLTZL), I(BGEZL), I(BGTZL), I(BLEZL)};
  Test test = {.plain = PLAIN[relation],
               .likely = WHEN_LIKELY[relation],
               .opposite = PLAIN[relation ^ 1],
               .operands = {R(left), R(right)},
               .count = relation <= NE ? 2 : 1};
  if (traits & LINKS && HAS(as, Insn32))
    test.linking = relation == LT ? I(BLTZAL) : I(BGEZAL);
  else if (traits & LINKS)
    test.linking = relation == LT ? I(BLTZALS) : I(BGEZALS);
  put_branch(as, test, traits, target);
}

static void branch_foregone(Assembler *as, bool taken, unsigned traits, MipsOperand target) {
  if (taken) {
    warning_at(as, NULL, "this branch is always taken");
    PUT(B, target);
  } else if (traits & LIKELY) {
    branch_if(as, NE, ZERO, ZERO, traits, target);
  } else {
    put_nop(as);
  }
}

static Relation mirrored(Relation relation) {
  return relation == LT ? GT : relation == GT ? LT : relation == GE ? LE : GE;
}

// An ordering of `tested` and zero. `swapped` says that the source had the zero first.
static void branch_on_zero(Assembler *as, Comparison comparison, unsigned tested, bool swapped,
                           MipsOperand target) {
  Relation relation = swapped ? mirrored(comparison.relation) : comparison.relation;
  if (!(comparison.traits & UNSIGNED))
    branch_if(as, relation, tested, ZERO, comparison.traits, target);
  else if (relation == LT || relation == GE)
    branch_foregone(as, relation == GE, comparison.traits, target);
  else
    branch_if(as, relation == GT ? NE : EQ, swapped ? ZERO : tested, swapped ? tested : ZERO,
              comparison.traits, target);
}

static void branch_on_order(Assembler *as, Comparison comparison, unsigned left, MipsOperand right,
                            MipsOperand target) {
  unsigned at = take_at(as);
  put_order_test(as, comparison, at, left, right);
  branch_if(as, comparison.relation & 1 ? EQ : NE, at, ZERO, comparison.traits, target);
}

static void branch_on_constant(Assembler *as, Comparison comparison, unsigned left, int64_t number,
                               MipsOperand target) {
  bool is_unsigned = comparison.traits & UNSIGNED;
  int64_t largest = HAS(as, Gp64) ? INT64_MAX : INT32_MAX;

  if (comparison.relation >= GT) {
    if (is_unsigned ? !left || number == -1 : number >= largest) {
      branch_foregone(as, comparison.relation == LE, comparison.traits, target);
      return;
    }
    number = wrapping_add(number, 1);
    comparison.relation = comparison.relation == GT ? GE : LT;
  }
  if (number == 1)
    comparison.relation = comparison.relation == GE ? GT : LE;
  if (number == 0 || number == 1)
    branch_on_zero(as, comparison, left, false, target);
  else if (!is_unsigned && comparison.relation == GE && number < -largest)
    branch_foregone(as, true, comparison.traits, target);
  else
    branch_on_order(as, comparison, left, K(number), target);
}

static void branch_on_condition(Assembler *as, const MipsInstruction *macro, MipsOperand target) {
  unsigned opcode = macro->opcode;
  bool fpu = opcode == M(BC1TL) || opcode == M(BC1FL);
  bool when = opcode == M(BC1TL) || opcode == M(BC2TL);
  unsigned if_true = fpu ? I(BC1T) : I(BC2T), if_false = fpu ? I(BC1F) : I(BC2F);
  Test test = {.plain = when ? if_true : if_false,
               .opposite = when ? if_false : if_true,
               .operands = {macro->operands[0]},
               .count = macro->operand_count - 1};
  imitate_likely(as, test, target);
}

void expand_branch(Assembler *as, const MipsInstruction *macro) {
  MipsOperand target = {.value = macro->operands[macro->operand_count - 1].value};
  const Comparison *comparison = comparison_of(macro);
  if (!comparison) {
    branch_on_condition(as, macro, target);
    return;
  }
  unsigned left = register_of(macro, 0);
  MipsOperand right = comparison->traits & WITH_ZERO ? R(ZERO) : right_side(as, macro, 1);
  int64_t number = right.value.addend;
  if (comparison->relation <= NE) {
    unsigned other = number ? operand_in_register(as, macro, 1, HAS(as, Gp64)) : ZERO;
    branch_if(as, comparison->relation, left, other, comparison->traits, target);
  } else if (!right.register_kinds) {
    branch_on_constant(as, *comparison, left, number, target);
  } else if (!number || !left) {
    branch_on_zero(as, *comparison, number ? (unsigned)number : left, number != 0, target);
  } else {
    branch_on_order(as, *comparison, left, right, target);
  }
}

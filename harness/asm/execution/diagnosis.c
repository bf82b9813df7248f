// Most diagnoses are hypotheses: the code would be right, had the statement said something else.
#include "harness/asm/execution/diagnosis.h"

#include <math.h>
#include <stdlib.h>

static bool is_right_for(const Experiment *experiment, size_t number, Expected basis) {
  for (size_t state = 0; state < experiment->state_count; state++) {
    Behaviour behaviour;
    behaviour_read(experiment, number, state, &behaviour);
    if (expectation_check(experiment, &basis, &behaviour, expectation_in(experiment, &basis, state))
            .aspect)
      return false;
  }
  return true;
}

static bool is_right_with(const Experiment *experiment, size_t number, int64_t constant) {
  Expected basis = expected_of(experiment);
  bool is_other = constant != basis.constant;
  basis.constant = constant;
  return is_other && is_right_for(experiment, number, basis);
}

static bool is_right_in_low_bits(const Experiment *experiment, size_t number, unsigned bits) {
  Expected basis = expected_of(experiment);
  basis.address_bits = bits;
  return is_right_for(experiment, number, basis);
}

static bool truncates(const Experiment *experiment, size_t number) {
  int64_t constant = experiment->meaning.constant;
  // A subtraction may be an addition of the negated constant.
  int64_t cuts[] = {(int16_t)constant, -(int64_t)(int16_t)-(uint64_t)constant, (int32_t)constant,
                    (uint32_t)constant};
  size_t count = experiment->meaning.narrow || !experiment->meaning.wide_registers ? 2 : 4;
  for (size_t i = 0; experiment->meaning.has_constant && i < count; i++)
    if (is_right_with(experiment, number, cuts[i]))
      return true;
  return false;
}

// It writes the register that it has yet to read for its original value.
static bool overwrites_source(const Experiment *experiment, size_t number) {
  uint32_t source = 1U << experiment->meaning.sources[0] & ~1U, written = 0;
  VEC_FOR (step, &experiment->routines[number].steps) {
    if (written & step->decoded.instruction.gprs_read & source)
      return true;
    written |= step->decoded.instruction.gprs_written;
  }
  return false;
}

// It builds the offset of a GOT entry in the register that holds the GOT's address.
static bool overwrites_gp(const Routine *routine) {
  enum { GP = 1U << 28 };
  VEC_FOR (step, &routine->steps)
    if ((step->decoded.instruction.gprs_read | step->decoded.instruction.gprs_written) & GP)
      return routine->linked.uses_got && !(step->decoded.instruction.gprs_read & GP);
  return false;
}

static bool is_one_bit_off(const Experiment *experiment, size_t number) {
  uint64_t bits = (uint64_t)experiment->meaning.constant;
  return is_right_with(experiment, number, (int64_t)(bits + 1)) ||
         is_right_with(experiment, number, (int64_t)(bits - 1));
}

static const char *diagnose_float(const Experiment *experiment, size_t number,
                                  const Witness *witness) {
  enum { LONG_INTEGER_DIGITS = 16 };
  const Meaning *meaning = &experiment->meaning;
  uint64_t bits = (uint64_t)meaning->constant;
  if (witness->difference.aspect == ASPECT_ADDRESS)
    return NULL;
  if (is_one_bit_off(experiment, number))
    return "rounded wrongly";
  if (meaning->is_pair && is_right_with(experiment, number, (int64_t)(bits << 32 | bits >> 32)))
    return "with its halves swapped";
  Str text = experiment->trial->statement->text;
  str_cut(&text, ',');
  bool is_integer = !str_contains(text, STR(".")) && !str_contains(text, STR("e")) &&
                    !str_contains(text, STR("E"));
  if (!is_integer && meaning->constant < 0)
    return "of a negative number";
  // Such an integer has the bits of a normal double, and a subnormal double those of an integer.
  if (is_integer ? meaning->constant < 0 || str_trim(text).length >= LONG_INTEGER_DIGITS
                 : fpclassify(strtod(text.data, NULL)) == FP_SUBNORMAL)
    return "confuses integers and reals";
  return experiment->routines[number].snippet->references.count ? "from a wrong literal" : NULL;
}

static const char *diagnose_in_family(const Experiment *experiment, size_t number,
                                      const Witness *witness) {
  const Meaning *meaning = &experiment->meaning;
  bool accesses = witness->expected.kind == EXPECTS_ACCESS;
  if (meaning->is_float)
    return diagnose_float(experiment, number, witness);
  if (!meaning->destination || (!meaning->data && meaning->size && !meaning->stores))
    return "into the zero register";
  Expected swapped = expected_of(experiment);
  swapped.swapped = true;
  // With $0 as a source, too many wrong sums and quotients would fit.
  bool may_swap = meaning->sources[0] || str_starts_with(str_of(meaning->family), STR("set"));
  if (witness->expected.kind == EXPECTS_RESULT && may_swap &&
      is_right_for(experiment, number, swapped))
    return "swaps its operands";
  if (truncates(experiment, number))
    return meaning->has_symbol ? "truncates its addend" : "truncates its constant";
  if (accesses && is_right_with(experiment, number, meaning->constant & ~3))
    return "rounds its offset down";
  if (accesses && witness->difference.aspect == ASPECT_ADDRESS && meaning->wide_addresses &&
      is_right_in_low_bits(experiment, number, 32))
    return "has a wrong upper half of the address";
  if (meaning->low_half)
    return "of a low half";
  return !meaning->stores && witness->difference.aspect != ASPECT_TRAP &&
                 overwrites_source(experiment, number)
             ? "overwrites its source"
             : NULL;
}

const char *diagnose_routine(Arena *arena, const Experiment *experiment, size_t number,
                             const Witness *witness) {
  // In microMIPS, the EVA instructions have the shortest offsets.
  unsigned offset_bits = str_ends_with(experiment->trial->statement->word, STR("e")) &&
                                 !str_is(experiment->trial->statement->word, "cache")
                             ? 9
                             : 12;
  if (!experiment->routines[number].steps.count)
    return NULL;
  if (overwrites_gp(&experiment->routines[number]))
    return "overwrites $gp before it reads the GOT";
  const char *family = experiment->meaning.family;
  if (!experiment->meaning.destination && (!strcmp(family, "add") || strstr(family, "subtract")))
    family = "add or subtract";
  const char *reason = diagnose_in_family(experiment, number, witness);
  // Instructions of many families have such a field, and one routine fills it.
  if (experiment->machine == MACHINE_MICROMIPS && witness->difference.aspect == ASPECT_ADDRESS &&
      witness->expected.kind == EXPECTS_ACCESS &&
      is_right_in_low_bits(experiment, number, offset_bits))
    return "offset cut to a short field";
  return reason ? str_format(arena, "%s %s", family, reason) : NULL;
}

const char *diagnose_delay_slot(const Experiment *experiment, size_t number) {
  const Routine *routine = &experiment->routines[number];
  const Step *branch = NULL;
  VEC_FOR (step, &routine->steps)
    branch = step->flow.transfers ? step : branch;
  if (!experiment->trial->slot || !expected_of(experiment).applies || !branch ||
      !flow_has_delay_slot(branch->flow) || experiment->machine == MACHINE_MICROMIPS)
    return NULL;
  if (branch[1].flow.is_nop && branch + 1 != &VEC_LAST(&routine->steps) && !branch[2].flow.is_nop)
    return "nop in the delay slot under noreorder";
  uint64_t flags = branch->decoded.instruction.flags;
  if (experiment->meaning.is_likely && flags & MIPS_CONDITIONAL && !(flags & MIPS_LIKELY) &&
      branch->decoded.instruction.gprs_read)
    return "likely branch made an ordinary one";
  return NULL;
}

const char *symptom_of(const Experiment *experiment, const Witness *witness) {
  const Meaning *meaning = &experiment->meaning;
  Expectation expected = witness->expected;
  if (!expected.kind && experiment->trial->slot && witness->difference.aspect != ASPECT_CONTROL)
    return "the delay slot runs differently";
  switch (witness->difference.aspect) {
  case ASPECT_TRAP:
    if (expected.kind == EXPECTS_TRAP && !strcmp(meaning->family, "divide"))
      return expected.value == TRAP_OVERFLOW ? "no overflow trap" : "no trap on division by zero";
    return expected.kind ? "wrong trap condition" : "different traps";
  case ASPECT_CONTROL:
    return expected.kind ? "wrong condition" : "wrong target";
  case ASPECT_ADDRESS:
    return "wrong address";
  case ASPECT_MEMORY:
    return expected.kind ? "wrong size of access" : "wrong value stored";
  case ASPECT_HI_LO:
    return "different HI or LO";
  case ASPECT_FPR:
    return "wrong result";
  default:
    return expected.kind && witness->difference.index != meaning->destination
               ? "another register overwritten"
               : "wrong result";
  }
}

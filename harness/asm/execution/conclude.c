#include "harness/asm/execution/conclude.h"

#include <inttypes.h>

#include "harness/asm/execution/behaviour.h"
#include "harness/asm/operands.h"

// The state that shows a fault best, and what it shows.
typedef struct Witness {
  size_t state;
  Difference difference;
  Expectation expected; // if a routine failed it
} Witness;

typedef struct Verdicts {
  Witness of_meaning, of_difference;
  ToolSet wrong;
  bool unknown, compared;
} Verdicts;

void trial_give_up(Arena *arena, Trial *trial, const char *reason) {
  trial->result = TRIAL_UNDECIDED;
  VEC_PUSH(arena, &trial->evidence,
           str_format(arena, "Running the code decides nothing: %s.", reason));
}

static const uint8_t *frame_of(const Experiment *experiment, size_t state, size_t routine) {
  return experiment->frames + (state * experiment->count + routine) * FRAME_SIZE;
}

// Where the one symbol that all routines refer to lies. False if they do not agree on one.
static bool shared_symbol_address(const Experiment *experiment, uint64_t *address) {
  const Reference *first = NULL;
  for (size_t i = 0; i < experiment->count; i++) {
    if (!experiment->routines[i].snippet->references.count)
      return false;
    VEC_FOR (reference, &experiment->routines[i].snippet->references) {
      first = first ? first : reference;
      if (reference->referent != first->referent || reference->kind < REFERENT_LOCAL)
        return false;
    }
  }
  Str rest = statement_operands(experiment->trial->statement), name;
  if (!first)
    return false;
  // The label of microMIPS code is odd.
  bool odd = experiment->machine == MACHINE_MICROMIPS && first->kind == REFERENT_LOCAL &&
             (first->addend ^ experiment->meaning.constant) & 1;
  *address = link_address(experiment->trial, first) + odd;
  // Otherwise the addends count from some other place.
  return operands_next_name(&rest, &name) && first->referent - str_hash(name) <= 1;
}

static Expectation expectation(const Experiment *experiment, const uint8_t *start,
                               int64_t constant) {
  const Meaning *meaning = &experiment->meaning;
  uint64_t symbol = 0;
  bool slot_interferes = experiment->trial->slot && meaning->destination >= 0;
  if (!meaning->is_understood || slot_interferes ||
      (meaning->has_symbol && !shared_symbol_address(experiment, &symbol)))
    return (Expectation){0};
  int64_t second = meaning->has_constant ? (int64_t)(symbol + (uint64_t)constant)
                                         : frame_gpr(experiment, start, meaning->sources[1]);
  return meaning_expects(meaning, frame_gpr(experiment, start, meaning->sources[0]), second);
}

static Difference check_access(const Experiment *experiment, const Behaviour *behaviour,
                               int64_t address) {
  size_t events = behaviour->ending->event_count;
  bool touched = false, below = false;
  for (size_t i = 0; i < events; i++) {
    int64_t distance =
        (int64_t)((uint64_t)behaviour_address(experiment, behaviour, i) - (uint64_t)address);
    distance = experiment->meaning.wide_addresses ? distance : (int32_t)distance;
    touched |= distance == 0;
    below |= distance < 0 || distance > 7;
  }
  return (Difference){touched && !below ? ASPECT_NONE : ASPECT_ADDRESS, 0};
}

// With 32-bit FPU registers, an even and an odd one share a place in the frame.
static Difference check_float(const Experiment *experiment, const Behaviour *behaviour,
                              Expectation expected) {
  int fpr = experiment->meaning.fpr, place = experiment->machine == MACHINE_32 ? fpr & ~1 : fpr;
  uint64_t bits =
      load_unsigned(behaviour->frame + FRAME_FPRS + 8 * (size_t)place, 8, experiment->big_endian);
  bool holds = expected.kind == EXPECTS_SINGLE
                   ? (int32_t)(bits >> 32 * (fpr - place)) == expected.value
                   : place != fpr || (int64_t)bits == expected.value;
  return (Difference){holds ? ASPECT_NONE : ASPECT_FPR, place};
}

// A branch to a label within the snippet looks like none.
static bool hides_its_branch(const Routine *routine) {
  VEC_FOR (ending, &routine->endings)
    if (ending->kind == ENDS_AT_ADDRESS)
      return false;
  return routine->snippet->references.count;
}

// How the behaviour fails the expectation, if it does.
static Difference check(const Experiment *experiment, const Routine *routine, const uint8_t *start,
                        const Behaviour *behaviour, Expectation expected) {
  const Ending *ending = behaviour->ending;
  bool trapped = ending && ending->kind == ENDS_IN_TRAP;
  // What was only noted has a made-up result, and a slot may trap by itself.
  for (size_t i = 0; ending && i < ending->event_count; i++)
    if (!ending->events[i].access && expected.kind != EXPECTS_ACCESS)
      return (Difference){0};
  if (!expected.kind || !ending || (expected.kind == EXPECTS_BRANCH && hides_its_branch(routine)) ||
      (trapped && experiment->trial->slot))
    return (Difference){0};
  if (trapped != (expected.kind == EXPECTS_TRAP))
    return (Difference){ASPECT_TRAP, 0};
  if (expected.kind == EXPECTS_BRANCH)
    return (Difference){
        (ending->kind != ENDS_AFTER) == expected.value ? ASPECT_NONE : ASPECT_CONTROL, 0};
  if (expected.kind == EXPECTS_ACCESS)
    return check_access(experiment, behaviour, expected.value);
  if (behaviour->read.count && !experiment->trial->slot) // of anything but a literal
    return (Difference){ASPECT_ADDRESS, 0};
  if (expected.kind == EXPECTS_SINGLE || expected.kind == EXPECTS_DOUBLE)
    return check_float(experiment, behaviour, expected);
  int destination = experiment->meaning.destination;
  if (expected.kind == EXPECTS_RESULT && destination &&
      frame_gpr(experiment, behaviour->frame, destination) != expected.value)
    return (Difference){ASPECT_GPR, destination};
  for (int gpr = 1; expected.kind == EXPECTS_RESULT && gpr < 32; gpr++)
    if (experiment->meaning.named >> gpr & 1 && gpr != destination &&
        frame_gpr(experiment, behaviour->frame, gpr) != frame_gpr(experiment, start, gpr))
      return (Difference){ASPECT_GPR, gpr};
  return (Difference){0};
}

// The worst kind of difference stands for all, so that the symptom does not depend on which state
// happens to come first. A wrong result matters more than a missing trap.
static void offer(Witness *best, Witness witness) {
  static const int RANKS[] = {[ASPECT_TRAP] = 1,   [ASPECT_HI_LO] = 2,  [ASPECT_FPR] = 3,
                              [ASPECT_GPR] = 4,    [ASPECT_MEMORY] = 5, [ASPECT_ADDRESS] = 6,
                              [ASPECT_CONTROL] = 7};
  if (RANKS[witness.difference.aspect] > RANKS[best->difference.aspect])
    *best = witness;
}

static void judge_state(const Experiment *experiment, size_t state, Verdicts *verdicts) {
  uint8_t start[FRAME_SIZE];
  state_write(experiment, state, start);
  Expectation expected = expectation(experiment, start, experiment->meaning.constant);
  Behaviour first, other;
  for (size_t i = 0; i < experiment->count; i++) {
    Behaviour *behaviour = i ? &other : &first;
    const Routine *routine = &experiment->routines[i];
    behaviour_read(experiment, routine, frame_of(experiment, state, i), behaviour);
    Difference fault = check(experiment, routine, start, behaviour, expected);
    if (fault.aspect) {
      verdicts->wrong |= routine->snippet->tools;
      offer(&verdicts->of_meaning, (Witness){state, fault, expected});
    }
    Difference difference = behaviour_compare(experiment, &first, behaviour);
    verdicts->unknown |= difference.aspect == ASPECT_UNKNOWN;
    verdicts->compared |= difference.index >= 0 && i + 1 == experiment->count;
    offer(&verdicts->of_difference, (Witness){state, difference, {0}});
  }
}

// Whether the blamed routines would be right, had the statement been written with `constant`.
static bool are_right_for(const Experiment *experiment, ToolSet wrong, int64_t constant) {
  for (size_t state = 0; state < experiment->state_count; state++) {
    uint8_t start[FRAME_SIZE];
    state_write(experiment, state, start);
    Expectation expected = expectation(experiment, start, constant);
    for (size_t i = 0; i < experiment->count; i++) {
      const Routine *routine = &experiment->routines[i];
      Behaviour behaviour;
      behaviour_read(experiment, routine, frame_of(experiment, state, i), &behaviour);
      if (routine->snippet->tools & wrong &&
          check(experiment, routine, start, &behaviour, expected).aspect)
        return false;
    }
  }
  return true;
}

// The usual reasons for a wrong expansion, so that two faults in one macro are two findings.
static const char *diagnosis(const Experiment *experiment, ToolSet wrong) {
  const Meaning *meaning = &experiment->meaning;
  int64_t constant = meaning->constant;
  if (!wrong || !meaning->has_constant || meaning->is_float)
    return NULL;
  if (constant != (int16_t)constant && are_right_for(experiment, wrong, (int16_t)constant))
    return "constant cut to 16 bits";
  if ((constant != (int32_t)constant && are_right_for(experiment, wrong, (int32_t)constant)) ||
      (constant != (uint32_t)constant && are_right_for(experiment, wrong, (uint32_t)constant)))
    return "constant cut to 32 bits";
  return NULL;
}

static const char *symptom_of(const Experiment *experiment, const Witness *witness, ToolSet wrong) {
  const Meaning *meaning = &experiment->meaning;
  Expectation expected = witness->expected;
  const char *reason = diagnosis(experiment, wrong);
  if (reason)
    return reason;
  if (!wrong && experiment->trial->slot && witness->difference.aspect != ASPECT_CONTROL)
    return "the delay slot runs differently";
  switch (witness->difference.aspect) {
  case ASPECT_TRAP:
    if (expected.kind == EXPECTS_TRAP && expected.value)
      return expected.value == TRAP_OVERFLOW ? "no overflow trap" : "no trap on division by zero";
    return expected.kind ? "wrong trap condition" : "different traps";
  case ASPECT_CONTROL:
    return expected.kind ? "wrong condition" : "wrong target";
  case ASPECT_ADDRESS:
    return "wrong address";
  case ASPECT_MEMORY:
    return "wrong value stored";
  case ASPECT_HI_LO:
    return "different HI or LO";
  case ASPECT_FPR:
    return "wrong result";
  default:
    return meaning->destination >= 0 && witness->difference.index != meaning->destination
               ? "another register overwritten"
               : "wrong result";
  }
}

static const char *describe_expected(Arena *arena, const Experiment *experiment,
                                     const Witness *witness, const uint8_t *start) {
  Expectation expected = witness->expected;
  int gpr = witness->difference.aspect == ASPECT_GPR ? witness->difference.index
                                                     : experiment->meaning.destination;
  switch (expected.kind) {
  case EXPECTS_RESULT:
    return str_format(arena, "$%d = %s", gpr,
                      describe_value(arena, experiment,
                                     gpr == experiment->meaning.destination
                                         ? expected.value
                                         : frame_gpr(experiment, start, gpr)));
  case EXPECTS_SINGLE:
    return str_format(arena, "0x%08" PRIx32 " in $f%d", (uint32_t)expected.value,
                      experiment->meaning.fpr);
  case EXPECTS_DOUBLE:
    return str_format(arena, "$f%d = 0x%016" PRIx64, experiment->meaning.fpr,
                      (uint64_t)expected.value);
  case EXPECTS_BRANCH:
    return expected.value ? "a branch" : "no branch";
  case EXPECTS_ACCESS:
    return str_format(arena, "an access at %s", describe_value(arena, experiment, expected.value));
  default:
    return expected.kind == EXPECTS_TRAP ? "a trap" : "no trap";
  }
}

static void explain_witness(Arena *arena, const Experiment *experiment, const Witness *witness) {
  Trial *trial = experiment->trial;
  uint8_t start[FRAME_SIZE];
  state_write(experiment, witness->state, start);
  Names inputs = {0};
  for (int gpr = 1; gpr < 32; gpr++)
    if (experiment->gprs_read >> gpr & 1)
      VEC_PUSH(arena, &inputs,
               str_format(arena, "$%d = %s", gpr,
                          describe_value(arena, experiment, frame_gpr(experiment, start, gpr))));
  uint64_t symbol;
  if (shared_symbol_address(experiment, &symbol))
    VEC_PUSH(
        arena, &inputs,
        str_format(arena, "the symbol at %s", describe_value(arena, experiment, (int64_t)symbol)));
  VEC_PUSH(arena, &trial->evidence,
           str_format(arena, EXECUTION_EVIDENCE " from %s:",
                      inputs.count ? names_join(arena, &inputs, ", ") : "any state"));
  if (witness->expected.kind)
    VEC_PUSH(
        arena, &trial->evidence,
        str_format(arena, "  expected: %s", describe_expected(arena, experiment, witness, start)));
  for (size_t i = 0; i < experiment->count; i++) {
    Behaviour behaviour;
    behaviour_read(experiment, &experiment->routines[i], frame_of(experiment, witness->state, i),
                   &behaviour);
    if (behaviour.ending)
      VEC_PUSH(arena, &trial->evidence,
               str_format(arena, "  %s: %s", experiment->routines[i].snippet->names,
                          behaviour_describe(arena, experiment, &behaviour, witness->difference)));
  }
}

void experiment_conclude(Arena *arena, const Experiment *experiment, bool explain) {
  Trial *trial = experiment->trial;
  Verdicts verdicts = {0};
  for (size_t state = 0; state < experiment->state_count; state++)
    judge_state(experiment, state, &verdicts);
  bool inexact = false;
  for (size_t i = 0; i < experiment->count; i++)
    inexact |= experiment->routines[i].linked.inexact;
  unsigned at = trial->statement->mode.at;
  bool names_at = at && (experiment->meaning.named | experiment->slot_meaning.named) >> at & 1;
  const Witness *witness = verdicts.wrong ? &verdicts.of_meaning : &verdicts.of_difference;
  if (witness->difference.aspect && (inexact || names_at)) {
    trial_give_up(arena, trial,
                  inexact ? "it depends on a relocation that only a linker can resolve"
                          : "it names the register that macros may overwrite");
  } else if (witness->difference.aspect) {
    trial->result = TRIAL_WRONG_CODE;
    trial->wrong = verdicts.wrong;
    trial->family = experiment->meaning.family;
    trial->symptom = symptom_of(experiment, witness, verdicts.wrong);
    if (explain)
      explain_witness(arena, experiment, witness);
  } else if (verdicts.unknown || !verdicts.compared) {
    trial_give_up(arena, trial, "it has effects that cannot be observed");
  } else {
    trial->result = TRIAL_EQUIVALENT;
    if (explain)
      VEC_PUSH(arena, &trial->evidence,
               str_format(arena, EXECUTION_EVIDENCE " from %zu states, they behave alike.",
                          experiment->state_count));
  }
}

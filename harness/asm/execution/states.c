#include "harness/asm/execution/states.h"

#include "harness/rng.h"

enum { GP = 28, CONDITION_CODES = 0x7f };

// The first two inputs take these in pairs, and any other input equals one of them.
// The ends of the range are scaled to the width.
#define LOWEST INT64_MIN
#define HIGHEST INT64_MAX
static const int64_t PAIRS[][2] = {
    {0, 0},
    {1, 0},
    {0, 1},
    {-1, 0},
    {0, -1},
    {-1, -1},
    {1, 1},
    {LOWEST, -1},
    {-1, LOWEST},
    {LOWEST, 1},
    {HIGHEST, 1},
    {HIGHEST, HIGHEST},
    {2, HIGHEST},
    {7, -3},
    {1, 2},
    {0x10000, 0x10000},
    {0x80000000, 0x80000000},
    {0x100000000, 0x100000000},
};

enum { NEAR_CONSTANT = 12, NEAR_SLOT_CONSTANT = 3 };

size_t states_wanted(const Experiment *experiment) {
  enum { WITHOUT_INPUT = 8 };
  return experiment->gprs_read & ~(experiment->uses_got ? 1U << GP : 0) ? MOST_STATES
                                                                        : WITHOUT_INPUT;
}

static int64_t near_constant(uint64_t constant, size_t number) {
  uint64_t centres[] = {constant, -constant, (uint64_t)INT32_MAX - constant,
                        (uint64_t)INT32_MIN + constant};
  return (int64_t)(centres[number / 3] + number % 3 - 1);
}

static int64_t input_value(const Experiment *experiment, size_t state, size_t input, bool narrow,
                           Rng *rng) {
  if (state < COUNT_OF(PAIRS)) {
    int64_t value = PAIRS[state][input < 2 ? input : rng_below(rng, 2)];
    return narrow && (value == LOWEST || value == HIGHEST) ? value >> 32 : value;
  }
  size_t near = state - COUNT_OF(PAIRS);
  if (near < NEAR_CONSTANT && experiment->meaning.has_constant)
    return near_constant((uint64_t)experiment->meaning.constant, near);
  if (near - NEAR_CONSTANT < NEAR_SLOT_CONSTANT && experiment->slot_meaning.has_constant)
    return near_constant((uint64_t)experiment->slot_meaning.constant, near - NEAR_CONSTANT);
  int64_t value = (int64_t)rng_next(rng);
  return state % 2 ? value >> rng_below(rng, 60) : value & ~7;
}

static void write_register(const Experiment *experiment, uint8_t *frame, size_t offset,
                           int64_t value) {
  store_unsigned(frame + offset, MACHINES[experiment->machine].wide ? 8 : 4, experiment->big_endian,
                 (uint64_t)value);
}

static void fill_randomly(Rng *rng, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i += sizeof(uint64_t))
    memcpy(bytes + i, &(uint64_t){rng_next(rng)}, sizeof(uint64_t));
}

void state_write(const Experiment *experiment, size_t number, uint8_t *frame) {
  Rng rng = {number};
  memset(frame, 0, FRAME_GPRS + 8);
  fill_randomly(&rng, frame + FRAME_GPRS + 8,
                (experiment->uses_fpu ? FRAME_SIZE : FRAME_FPRS) - FRAME_GPRS - 8);
  bool narrow = !MACHINES[experiment->machine].wide || experiment->meaning.narrow ||
                experiment->slot_meaning.narrow;
  size_t input = 0;
  for (uint32_t read = experiment->gprs_read; read; read &= read - 1) {
    int gpr = __builtin_ctz(read);
    int64_t value = gpr == GP && experiment->uses_got
                        ? LINKED_GP
                        : input_value(experiment, number, input++, narrow, &rng);
    write_register(experiment, frame, FRAME_GPRS + 8 * (size_t)gpr,
                   narrow ? (int32_t)value : value);
  }
  int64_t *start = experiment->starts + number * (size_t)__builtin_popcount(experiment->kept);
  for (uint32_t kept = experiment->kept; kept; kept &= kept - 1)
    *start++ = frame_gpr(experiment, frame, __builtin_ctz(kept));
  uint64_t codes = rng_next(&rng);
  store_unsigned(frame + FRAME_FCSR, 4, experiment->big_endian,
                 (codes & CONDITION_CODES) << 25 | (codes >> 7 & 1) << 23);
  store_unsigned(frame + FRAME_USES_FPU, 4, experiment->big_endian, experiment->uses_fpu);
}

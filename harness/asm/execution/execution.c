#include "harness/asm/execution/execution.h"

#include "harness/asm/execution/conclude.h"
#include "harness/asm/execution/states.h"
#include "harness/asm/execution/translate.h"
#include "harness/asm/isa_mode.h"

enum { MOST_CODE_FOR_ONE_QEMU = 512 * 1024 };

// A machine with the experiments that wait in its memory.
typedef struct Queue {
  Runner runner;
  VEC(Experiment *) experiments;
  size_t code_size, frames_size;
  size_t code_run; // since its QEMU started
} Queue;

struct Executor {
  Arena arena;
  IntMap decoders; // by features
  MipsMode runnable[MACHINE_COUNT];
  Queue queues[MACHINE_COUNT][2];
};

Executor *executor_open(void) {
  Arena arena = {0};
  Executor *executor = ARENA_NEW(&arena, Executor);
  executor->arena = arena;
  return executor;
}

void executor_close(Executor *executor) {
  for (size_t i = 0; i < 2 * MACHINE_COUNT; i++)
    runner_stop(&executor->queues[i / 2][i % 2].runner);
  Arena arena = executor->arena;
  arena_free(&arena);
}

// MACHINE_COUNT if QEMU has none.
static MachineKind machine_for(const AsmTarget *target, const Statement *statement) {
  const Mode *mode = &statement->mode;
  bool r6 = mode->cpu->release == 6, wide = target->abi != ABI_O32;
  // QEMU's Octeon has no FPU.
  bool octeon = str_starts_with(str_of(mode->cpu->name), STR("octeon")) &&
                !str_starts_with(statement->word, STR("li."));
  if (mode->mips16 || (mode->micromips && (r6 || wide)))
    return MACHINE_COUNT;
  if (mode->micromips)
    return MACHINE_MICROMIPS;
  if (wide)
    return r6 ? MACHINE_64_R6 : octeon ? MACHINE_OCTEON : MACHINE_64;
  return r6 ? MACHINE_32_R6 : target->fp == FP_64 ? MACHINE_32_FP64 : MACHINE_32;
}

static MipsMode runnable_on(Executor *executor, MachineKind kind) {
  if (!executor->runnable[kind].features) {
    const Machine *machine = &MACHINES[kind];
    AsmFp fp = !machine->has_fpu ? FP_SOFT : kind == MACHINE_32_FP64 ? FP_64 : FP_DEFAULT;
    executor->runnable[kind] =
        isa_mode(&(AsmTarget){.abi = machine->wide ? ABI_N64 : ABI_O32, .fp = fp},
                 asm_cpu_named(str_of(machine->isa)), kind == MACHINE_MICROMIPS);
  }
  return executor->runnable[kind];
}

static const Decoder *decoder_for(Executor *executor, const AsmTarget *target, const Mode *mode) {
  uint64_t key = hash_combine(hash_combine(hash_combine(0, (uintptr_t)mode->cpu), target->ases),
                              target->fp << 8 | target->abi << 1 | mode->micromips);
  IntMapEntry *entry = int_map_entry(&executor->arena, &executor->decoders, key);
  if (!entry->value)
    entry->value = decoder_new(&executor->arena, isa_mode(target, mode->cpu, mode->micromips));
  return entry->value;
}

// Finds the inputs, and two registers that no routine uses: the runner's own if possible.
static const char *survey(Experiment *experiment) {
  enum { RUNNER_REGISTERS = 3U << 26 };
  uint32_t used = 1 | experiment->meaning.named | experiment->slot_meaning.named;
  for (size_t i = 0; i < experiment->count; i++) {
    uint32_t defined = 0;
    VEC_FOR (step, &experiment->routines[i].steps) {
      const MipsInstruction *instruction = &step->decoded.instruction;
      experiment->gprs_read |= instruction->gprs_read & ~defined;
      defined |= instruction->gprs_written;
      used |= instruction->gprs_read | instruction->gprs_written;
      experiment->uses_fpu |=
          instruction->fprs_read || instruction->fprs_written ||
          instruction->flags & (MIPS_READS_FCC | MIPS_WRITES_FCC | MIPS_SINGLE | MIPS_DOUBLE);
    }
    experiment->uses_got |= experiment->routines[i].linked.uses_got;
  }
  const Meaning *meaning = &experiment->meaning;
  for (size_t i = 0; i < COUNT_OF(meaning->sources) && meaning->is_understood; i++)
    experiment->gprs_read |= meaning->sources[i] > 0 ? 1U << meaning->sources[i] : 0;
  experiment->uses_fpu &= MACHINES[experiment->machine].has_fpu;
  uint32_t spare = used & RUNNER_REGISTERS ? ~(used | RUNNER_REGISTERS) : RUNNER_REGISTERS;
  if (__builtin_popcount(spare) < 2)
    return "it uses too many registers";
  experiment->frame_register = (unsigned)__builtin_ctz(spare);
  experiment->scratch_register = (unsigned)__builtin_ctz(spare & (spare - 1));
  return NULL;
}

static bool needs_wide_machine(const Experiment *experiment) {
  uint64_t wide =
      1ULL << MipsPredicate_Has3 | 1ULL << MipsPredicate_Has64 | 1ULL << MipsPredicate_HasGp64;
  for (size_t i = 0; i < experiment->count; i++)
    VEC_FOR (step, &experiment->routines[i].steps)
      if (form_lacks(step->decoded.entry, &experiment->runnable) & wide)
        return true;
  return false;
}

// Returns NULL, or why the trial cannot be run.
static const char *prepare(Executor *executor, Arena *arena, Trial *trial, Experiment *experiment) {
  const Mode *mode = &trial->statement->mode;
  *experiment = (Experiment){.trial = trial,
                             .meaning = meaning_of(trial->target, trial->statement, trial->earlier),
                             .machine = machine_for(trial->target, trial->statement),
                             .big_endian = trial->target->big_endian,
                             .routines = ARENA_ARRAY(arena, Routine, trial->snippets.count),
                             .count = trial->snippets.count};
  if (experiment->machine == MACHINE_COUNT)
    return "QEMU has no machine for it";
  if (trial->slot)
    experiment->slot_meaning = meaning_of(trial->target, trial->slot, 0);
  experiment->runnable = runnable_on(executor, experiment->machine);
  const Decoder *decoder = decoder_for(executor, trial->target, mode);
  const char *problem = NULL;
  for (size_t i = 0; i < experiment->count && !problem; i++) {
    experiment->routines[i].snippet = &trial->snippets.items[i];
    problem = routine_decode(arena, trial, decoder, &experiment->routines[i]);
  }
  if (!problem && needs_wide_machine(experiment)) {
    trial->diagnosis = "64-bit instructions in o32";
    return "QEMU has no 64-bit registers in o32";
  }
  problem = problem ? problem : survey(experiment);
  for (size_t i = 0; i < experiment->count && !problem; i++)
    problem = routine_translate(arena, experiment, &experiment->routines[i]);
  experiment->state_count = states_wanted(experiment);
  experiment->kept = 1 | experiment->gprs_read | experiment->meaning.named;
  experiment->starts = ARENA_ARRAY(
      arena, int64_t, experiment->state_count *(size_t)__builtin_popcount(experiment->kept));
  return problem;
}

// If QEMU dies, its trials stay undecided and the next gets a fresh one.
static void flush(Queue *queue, Arena *arena, bool explain) {
  const char *problem = NULL;
  if (queue->experiments.count) {
    memset(queue->runner.frames + queue->frames_size, 0, FRAME_GPRS);
    problem = runner_run(&queue->runner, arena);
  }
  VEC_FOR (experiment, &queue->experiments) {
    if (problem)
      trial_give_up(arena, (*experiment)->trial, problem);
    else
      experiment_conclude(arena, *experiment, explain);
  }
  // QEMU keeps all that it has ever translated.
  size_t code_run = queue->code_run + queue->code_size;
  if (code_run > MOST_CODE_FOR_ONE_QEMU) {
    runner_stop(&queue->runner);
    code_run = 0;
  }
  *queue = (Queue){.runner = queue->runner, .code_run = code_run};
}

static void place_literals(const Experiment *experiment, const Routine *routine, uint8_t *frame) {
  VEC_FOR (reference, &routine->snippet->references)
    for (size_t i = 0; i < reference->constant.length && i < FRAME_WINDOW_SIZE; i++)
      frame[FRAME_WINDOW + (link_address(experiment->trial, reference) + i) % FRAME_WINDOW_SIZE] =
          (uint8_t)reference->constant.data[i];
}

static void enqueue(Queue *queue, Arena *arena, Experiment *experiment) {
  experiment->frames = queue->runner.frames + queue->frames_size;
  queue->frames_size += experiment->state_count * experiment->count * FRAME_SIZE;
  for (size_t i = 0; i < experiment->count; i++) {
    const Routine *routine = &experiment->routines[i];
    memcpy(queue->runner.code + queue->code_size, routine->code.items, routine->code.count);
    uint64_t entry = RUNNER_CODE + queue->code_size + (experiment->machine == MACHINE_MICROMIPS);
    queue->code_size += (routine->code.count + 3) & ~(size_t)3;
    for (size_t state = 0; state < experiment->state_count; state++) {
      uint8_t *first = experiment->frames + state * experiment->count * FRAME_SIZE,
              *frame = first + i * FRAME_SIZE;
      if (i)
        memcpy(frame, first, experiment->uses_fpu ? FRAME_SIZE : FRAME_FPRS);
      else
        state_write(experiment, state, frame);
      place_literals(experiment, routine, frame);
      store_unsigned(frame + FRAME_ENTRY, 4, experiment->big_endian, entry);
    }
  }
  VEC_PUSH(arena, &queue->experiments, experiment);
}

static bool has_room(const Queue *queue, const Experiment *experiment) {
  size_t code = queue->code_size;
  for (size_t i = 0; i < experiment->count; i++)
    code += experiment->routines[i].code.count + 3;
  return code <= RUNNER_CODE_SIZE &&
         queue->frames_size + (experiment->state_count * experiment->count + 1) * FRAME_SIZE <=
             RUNNER_FRAMES_SIZE;
}

const char *executor_run(Executor *executor, Arena *arena, Trial *trials, size_t count,
                         bool explain) {
  const char *missing = NULL;
  for (size_t i = 0; i < count && !missing; i++) {
    Experiment *experiment = ARENA_NEW(arena, Experiment);
    const char *problem = prepare(executor, arena, &trials[i], experiment);
    if (problem) {
      trial_give_up(arena, &trials[i], problem);
      continue;
    }
    Queue *queue = &executor->queues[experiment->machine][experiment->big_endian];
    if (!has_room(queue, experiment))
      flush(queue, arena, explain);
    if (!queue->runner.code)
      missing = runner_start(&queue->runner, arena, experiment->machine, experiment->big_endian);
    if (!missing)
      enqueue(queue, arena, experiment);
  }
  for (size_t i = 0; i < 2 * MACHINE_COUNT; i++)
    flush(&executor->queues[i / 2][i % 2], arena, explain);
  return missing;
}

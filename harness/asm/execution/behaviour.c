#include "harness/asm/execution/behaviour.h"

#include <inttypes.h>

// As MIPS Linux numbers them.
enum { SIGNAL_TRAP = 5, SIGNAL_ARITHMETIC = 8 };
// The FCSR without its record of past exceptions.
#define FCSR_STATE 0xfffc0f83U

static int64_t as_pointer(const Experiment *experiment, int64_t value) {
  return experiment->meaning.wide_addresses ? value : (int32_t)value;
}

int64_t behaviour_address(const Experiment *experiment, const Behaviour *behaviour, size_t event) {
  return as_pointer(experiment,
                    frame_register(experiment, behaviour->frame, FRAME_EVENTS + 16 * event));
}

static void add_byte(ByteSet *set, int64_t address) {
  size_t place = set->count;
  while (place && set->addresses[place - 1] > address)
    place--;
  if (place && set->addresses[place - 1] == address)
    return;
  memmove(set->addresses + place + 1, set->addresses + place,
          (set->count++ - place) * sizeof address);
  set->addresses[place] = address;
}

static bool has_byte(const ByteSet *set, int64_t address) {
  for (size_t i = 0; i < set->count; i++)
    if (set->addresses[i] == address)
      return true;
  return false;
}

static bool is_literal(const Experiment *experiment, const Routine *routine, uint64_t address) {
  VEC_FOR (reference, &routine->snippet->references)
    if (address - link_address(experiment->trial, reference) < reference->constant.length)
      return true;
  return false;
}

static void add_access(const Experiment *experiment, const Access *access, uint64_t address,
                       Behaviour *behaviour) {
  uint64_t within = address % access->size, first = address, count = access->size;
  if (access->part == ACCESS_WHOLE) {
    behaviour->misaligned |= within != 0;
  } else if ((access->part == ACCESS_LEFT) == experiment->big_endian) {
    count -= within;
  } else {
    first -= within;
    count = within + 1;
  }
  for (uint64_t i = 0; i < count; i++) {
    int64_t byte = as_pointer(experiment, (int64_t)(first + i));
    // Reading back what it has just stored takes nothing from memory.
    if (access->stores || !has_byte(&behaviour->written, byte))
      add_byte(access->stores ? &behaviour->written : &behaviour->read, byte);
  }
}

void behaviour_read(const Experiment *experiment, size_t number, size_t state,
                    Behaviour *behaviour) {
  const Routine *routine = &experiment->routines[number];
  const uint8_t *frame = experiment->frames + (state * experiment->count + number) * FRAME_SIZE;
  uint64_t last = frame_word(experiment, frame, FRAME_ENDING),
           signal = frame_word(experiment, frame, FRAME_SIGNAL);
  const Ending *ending =
      last && last <= routine->endings.count ? &routine->endings.items[last - 1] : NULL;
  if (signal && (!ending || ending->kind != ENDS_IN_TRAP ||
                 (signal != SIGNAL_TRAP && signal != SIGNAL_ARITHMETIC)))
    ending = NULL;
  behaviour->routine = routine;
  behaviour->state = state;
  behaviour->frame = frame;
  behaviour->ending = ending;
  behaviour->read.count = behaviour->written.count = 0;
  behaviour->misaligned = false;
  if (!ending)
    return;
  behaviour->target = as_pointer(experiment, ending->kind == ENDS_AT_REGISTER
                                                 ? frame_register(experiment, frame, FRAME_TARGET)
                                                 : (int64_t)ending->value);
  // A register holds the ISA in its low bit, and a jump's field does not.
  behaviour->target &=
      ~(int64_t)(experiment->machine == MACHINE_MICROMIPS && ending->kind != ENDS_IN_TRAP);
  for (size_t i = 0; i < ending->event_count; i++) {
    const Access *access = ending->events[i].access;
    uint64_t address = (uint64_t)behaviour_address(experiment, behaviour, i);
    if (access && (access->stores || !is_literal(experiment, routine, address)))
      add_access(experiment, access, address, behaviour);
  }
}

static bool same_bytes(const ByteSet *a, const ByteSet *b) {
  return a->count == b->count &&
         memcmp(a->addresses, b->addresses, a->count * sizeof(int64_t)) == 0;
}

static bool same_at(const Behaviour *a, const Behaviour *b, size_t offset) {
  return memcmp(a->frame + offset, b->frame + offset, 8) == 0;
}

static size_t next_noted(const Ending *ending, size_t event) {
  while (event < ending->event_count && ending->events[event].access)
    event++;
  return event;
}

static Aspect compare_noted(const Experiment *experiment, const Behaviour *a, const Behaviour *b) {
  Aspect aspect = ASPECT_NONE;
  size_t i = next_noted(a->ending, 0), j = next_noted(b->ending, 0);
  for (; i < a->ending->event_count && j < b->ending->event_count;
       i = next_noted(a->ending, i + 1), j = next_noted(b->ending, j + 1)) {
    if (a->ending->events[i].identity != b->ending->events[j].identity)
      return ASPECT_UNKNOWN;
    if (behaviour_address(experiment, a, i) != behaviour_address(experiment, b, j))
      aspect = ASPECT_ADDRESS;
    else if (!aspect && memcmp(a->frame + FRAME_EVENTS + 16 * i + 8,
                               b->frame + FRAME_EVENTS + 16 * j + 8, 8) != 0)
      aspect = ASPECT_MEMORY;
  }
  return i < a->ending->event_count || j < b->ending->event_count ? ASPECT_UNKNOWN : aspect;
}

static uint8_t byte_at(const Behaviour *behaviour, int64_t address) {
  return behaviour->frame[FRAME_WINDOW + (uint64_t)address % FRAME_WINDOW_SIZE];
}

static Difference compare_registers(const Experiment *experiment, const Behaviour *a,
                                    const Behaviour *b) {
  unsigned at = experiment->trial->statement->mode.at;
  uint32_t named = experiment->meaning.named | experiment->slot_meaning.named;
  uint32_t free =
      (1U << at & ~named) | 1U << experiment->scratch_register | 1U << experiment->frame_register;
  for (int gpr = 1; gpr < 32; gpr++)
    if (!(free >> gpr & 1) && !same_at(a, b, FRAME_GPRS + 8 * (size_t)gpr))
      return (Difference){ASPECT_GPR, gpr};
  for (int half = 0;
       half < 2 && !experiment->meaning.frees_hi_lo && !experiment->slot_meaning.frees_hi_lo;
       half++)
    if (!same_at(a, b, FRAME_HI + 8 * (size_t)half))
      return (Difference){ASPECT_HI_LO, half};
  for (int fpr = 0; fpr < 32 && experiment->uses_fpu; fpr++)
    if (!same_at(a, b, FRAME_FPRS + 8 * (size_t)fpr))
      return (Difference){ASPECT_FPR, fpr};
  if ((frame_word(experiment, a->frame, FRAME_FCSR) ^
       frame_word(experiment, b->frame, FRAME_FCSR)) &
      FCSR_STATE)
    return (Difference){ASPECT_FPR, -1};
  return (Difference){0};
}

static bool same_accesses(const Ending *a, const Ending *b) {
  for (size_t i = 0; a->event_count == b->event_count && i < a->event_count; i++)
    if (a->events[i].identity != b->events[i].identity)
      return false;
  return a->event_count == b->event_count;
}

Difference behaviour_compare(const Experiment *experiment, const Behaviour *a, const Behaviour *b) {
  if (!a->ending || !b->ending)
    return (Difference){ASPECT_UNKNOWN, 0};
  Aspect noted = compare_noted(experiment, a, b);
  if (noted == ASPECT_UNKNOWN)
    return (Difference){noted, 0};
  EndingKind first = a->ending->kind, second = b->ending->kind;
  if (first == ENDS_IN_TRAP || second == ENDS_IN_TRAP)
    return (Difference){first == second && a->target == b->target ? ASPECT_NONE : ASPECT_TRAP, 0};
  if ((first == ENDS_AFTER) != (second == ENDS_AFTER) || a->target != b->target)
    return (Difference){ASPECT_CONTROL, 0};
  if (a->ending->manner != b->ending->manner)
    return (Difference){ASPECT_UNKNOWN, 0};
  if (noted || !same_bytes(&a->read, &b->read) || !same_bytes(&a->written, &b->written))
    return (Difference){noted ? noted : ASPECT_ADDRESS, 0};
  // The window rounds a misaligned address down, which only equal instructions do alike.
  if ((a->misaligned || b->misaligned) && !same_accesses(a->ending, b->ending))
    return (Difference){ASPECT_NONE, -1};
  for (size_t i = 0; i < a->written.count; i++)
    if (byte_at(a, a->written.addresses[i]) != byte_at(b, a->written.addresses[i]))
      return (Difference){ASPECT_MEMORY, 0};
  return compare_registers(experiment, a, b);
}

const char *describe_value(Arena *arena, const Experiment *experiment, int64_t value) {
  return str_format(arena, "0x%" PRIx64,
                    MACHINES[experiment->machine].wide ? (uint64_t)value : (uint32_t)value);
}

static const char *describe_accesses(Arena *arena, const Experiment *experiment,
                                     const Behaviour *behaviour) {
  Names parts = {0};
  for (size_t i = 0; i < behaviour->ending->event_count; i++) {
    const Access *access = behaviour->ending->events[i].access;
    VEC_PUSH(
        arena, &parts,
        str_format(arena, "%s at %s", access ? access->mnemonic : "access",
                   describe_value(arena, experiment, behaviour_address(experiment, behaviour, i))));
  }
  Buffer text = {.arena = arena};
  buffer_add_text(&text, parts.count ? names_join(arena, &parts, ", ") : "no access to memory");
  for (size_t i = 0; i < behaviour->written.count; i++)
    buffer_format(&text, "%s %02x", i ? "" : ", storing",
                  byte_at(behaviour, behaviour->written.addresses[i]));
  return buffer_text(&text);
}

const char *behaviour_describe(Arena *arena, const Experiment *experiment,
                               const Behaviour *behaviour, Difference difference) {
  const uint8_t *frame = behaviour->frame;
  int index = difference.index;
  if (behaviour->ending->kind == ENDS_IN_TRAP)
    return str_format(arena, "a trap with code %" PRId64, behaviour->target);
  switch (difference.aspect) {
  case ASPECT_CONTROL:
    return behaviour->ending->kind == ENDS_AFTER
               ? "no branch"
               : str_format(arena, "a branch to %s",
                            describe_value(arena, experiment, behaviour->target));
  case ASPECT_ADDRESS:
  case ASPECT_MEMORY:
    return describe_accesses(arena, experiment, behaviour);
  case ASPECT_GPR:
    return str_format(arena, "$%d = %s", index,
                      describe_value(arena, experiment, frame_gpr(experiment, frame, index)));
  case ASPECT_HI_LO:
    return str_format(
        arena, "%s = %s", index ? "lo" : "hi",
        describe_value(arena, experiment,
                       frame_register(experiment, frame, FRAME_HI + 8 * (size_t)index)));
  case ASPECT_FPR:
    return index < 0
               ? str_format(arena, "fcsr = 0x%" PRIx64, frame_word(experiment, frame, FRAME_FCSR))
               : str_format(arena, "$f%d = 0x%016" PRIx64, index,
                            load_unsigned(frame + FRAME_FPRS + 8 * (size_t)index, 8,
                                          experiment->big_endian));
  default:
    return "no trap";
  }
}

// Pairs %hi with %lo in O(n log n), on a linked list of the relocations.
#include "impl/mips/target/pairing.h"

#include "impl/mips/target/state.h"

typedef struct Low {
  uintptr_t symbol;
  int64_t addend;
  uint32_t index;
  uint8_t type;
  // In the first of equal ones: how many of them may still lack a %hi. UINT32_MAX until counted.
  uint32_t candidates;
} Low;

typedef struct Link {
  uint32_t previous, next;
} Link;

// The list is a ring through one extra link, at `count`.
typedef struct Pairing {
  Fixup *fixups;
  uint32_t count;
  Link *links;
  VEC(Low) lows;
} Pairing;

static uint8_t low_type_for(const Fixup *high) {
  if (high->types[0] == R_MIPS_PCHI16)
    return R_MIPS_PCLO16;
  return RELOCATION_TYPES[high->types[0]].flags & RELOCATION_MICROMIPS ? R_MICROMIPS_LO16
                                                                       : R_MIPS_LO16;
}

static bool is_pair(const Fixup *high, const Fixup *low) {
  return high->flags & FIXUP_NEEDS_LOW && low->types[0] == low_type_for(high) &&
         low->value.symbol == high->value.symbol && low->value.addend == high->value.addend;
}

static bool are_paired(const Pairing *pairing, uint32_t high, uint32_t low) {
  return high != pairing->count && low != pairing->count &&
         is_pair(&pairing->fixups[high], &pairing->fixups[low]);
}

static int compare_targets(const Low *a, const Low *b) {
  if (a->type != b->type)
    return a->type < b->type ? -1 : 1;
  if (a->symbol != b->symbol)
    return a->symbol < b->symbol ? -1 : 1;
  return (a->addend > b->addend) - (a->addend < b->addend);
}

static int compare_lows(const void *left, const void *right) {
  const Low *a = left, *b = right;
  int order = compare_targets(a, b);
  return order ? order : (a->index > b->index) - (a->index < b->index);
}

static const Low *choose_low(Pairing *pairing, const Fixup *high) {
  Low key = {(uintptr_t)high->value.symbol, high->value.addend, 0, low_type_for(high), 0};
  size_t start = 0, count = pairing->lows.count;
  for (size_t end = count; start < end;) {
    size_t middle = start + (end - start) / 2;
    if (compare_targets(&pairing->lows.items[middle], &key) < 0)
      start = middle + 1;
    else
      end = middle;
  }
  if (start == count)
    return NULL;
  Low *equal = &pairing->lows.items[start];
  if (equal->type != key.type || equal->symbol != key.symbol)
    return NULL;
  if (equal->candidates == UINT32_MAX)
    for (equal->candidates = 1; start + equal->candidates < count; equal->candidates++)
      if (compare_targets(equal, equal + equal->candidates))
        break;
  for (; equal->candidates; equal->candidates--) {
    const Low *low = &equal[equal->candidates - 1];
    if (!are_paired(pairing, pairing->links[low->index].previous, low->index))
      return low;
  }
  return equal;
}

static void move_before(Link *links, uint32_t moved, uint32_t next) {
  links[links[moved].previous].next = links[moved].next;
  links[links[moved].next].previous = links[moved].previous;
  links[moved] = (Link){links[next].previous, next};
  links[links[next].previous].next = moved;
  links[next].previous = moved;
}

static bool all_paired(const Fixups *fixups) {
  for (size_t i = 0; i < fixups->count; i++) {
    const Fixup *fixup = &fixups->items[i];
    if (fixup->flags & FIXUP_NEEDS_LOW && (i + 1 == fixups->count || !is_pair(fixup, fixup + 1)))
      return false;
  }
  return true;
}

void pair_high_with_low(Arena *arena, Fixups *fixups) {
  if (all_paired(fixups))
    return;
  uint32_t count = (uint32_t)fixups->count;
  size_t links_size = (count + 1) * sizeof(Link);
  Pairing pairing = {
      .fixups = fixups->items, .count = count, .links = arena_alloc(arena, links_size)};
  Link *links = pairing.links;
  for (uint32_t i = 0; i <= count; i++)
    links[i] = (Link){i ? i - 1 : count, i < count ? i + 1 : 0};
  for (uint32_t i = 0; i < count; i++) {
    const Fixup *fixup = &fixups->items[i];
    uint8_t type = fixup->types[0];
    if ((type == R_MIPS_LO16 || type == R_MICROMIPS_LO16 || type == R_MIPS_PCLO16) &&
        !(fixup->flags & FIXUP_EXPLICIT))
      VEC_PUSH(arena, &pairing.lows,
               (Low){(uintptr_t)fixup->value.symbol, fixup->value.addend, i, type, UINT32_MAX});
  }
  VEC_SORT(&pairing.lows, compare_lows);

  for (uint32_t i = count; i--;) {
    Fixup *high = &fixups->items[i];
    if (!(high->flags & FIXUP_NEEDS_LOW) || are_paired(&pairing, i, i + 1) ||
        are_paired(&pairing, i, links[i].next))
      continue;
    const Low *low = choose_low(&pairing, high);
    if (low) {
      high->value.addend = low->addend;
      move_before(links, i, low->index);
    }
  }

  // Each link's `previous` becomes its rank, and swaps then put every relocation there.
  for (uint32_t i = links[count].next, rank = 0; i != count; i = links[i].next)
    links[i].previous = rank++;
  for (uint32_t i = 0; i < count; i++)
    while (links[i].previous != i) {
      uint32_t rank = links[i].previous;
      Fixup displaced = fixups->items[rank];
      fixups->items[rank] = fixups->items[i];
      fixups->items[i] = displaced;
      links[i].previous = links[rank].previous;
      links[rank].previous = rank;
    }
  arena_release(arena, links, links_size);
  arena_release(arena, pairing.lows.items, pairing.lows.capacity * sizeof(Low));
}

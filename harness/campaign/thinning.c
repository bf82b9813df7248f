#include "harness/campaign/thinning.h"

#include "impl/support/map.h"

// After a streak of N, PATIENCE cases in N are kept. Some always are: one fault may hide another.
enum { PATIENCE = 8, LONGEST_STREAK = 8 * PATIENCE };

static bool is_alphanumeric(char c) {
  return (unsigned)((c | 0x20) - 'a') < 26 || (unsigned)(c - '0') < 10;
}

static size_t slot_of(const Case *input) {
  uint64_t hash = 0;
  bool skipping = false, in_word = false;
  for (size_t i = 0; i < input->text.length; i++) {
    char c = input->text.data[i];
    if (!in_word)
      skipping = (unsigned)(c - '0') < 10 || (i && input->text.data[i - 1] == '$');
    in_word = is_alphanumeric(c);
    if (!in_word || !skipping)
      hash = hash * 131 + (unsigned char)c;
  }
  return hash_combine(0, hash) % THINNING_SLOTS;
}

void thinning_note(Thinning *thinning, const Case *input, bool showed_only_known) {
  uint8_t *streak = &thinning->streaks[slot_of(input)];
  *streak = showed_only_known ? *streak + (*streak < LONGEST_STREAK) : 0;
}

void thinning_apply(const Thinning *thinning, Rng *rng, bool has_backlog, Cases *cases) {
  enum { LONERS_FOR_EACH_KEPT = 4 };
  size_t kept = 0;
  VEC_FOR (input, cases)
    if (rng_below(rng, thinning->streaks[slot_of(input)]) < PATIENCE &&
        !(has_backlog && input->alone && !rng_one_in(rng, LONERS_FOR_EACH_KEPT)))
      cases->items[kept++] = *input;
  cases->count = kept;
}

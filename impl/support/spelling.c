#include "impl/support/spelling.h"

enum { MOST_EDITS = 2, LONGEST_NAME = 63 };

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

static size_t edit_distance(Str a, Str b) {
  size_t row[LONGEST_NAME + 1];
  for (size_t j = 0; j <= b.length; j++)
    row[j] = j;
  for (size_t i = 1; i <= a.length; i++) {
    size_t diagonal = row[0];
    row[0] = i;
    for (size_t j = 1; j <= b.length; j++) {
      size_t replaced = diagonal + (a.data[i - 1] != b.data[j - 1]);
      diagonal = row[j];
      row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
    }
  }
  return row[b.length];
}

void suggestion_offer(Suggestion *suggestion, Str name) {
  Str word = suggestion->word;
  if (name.length > LONGEST_NAME || name.length > word.length + MOST_EDITS ||
      word.length > name.length + MOST_EDITS)
    return;
  size_t distance = edit_distance(word, name);
  bool closer = !suggestion->best.length || distance < suggestion->distance;
  if (distance <= MOST_EDITS && distance < word.length && closer) {
    suggestion->best = name;
    suggestion->distance = distance;
  }
}

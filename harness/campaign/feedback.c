#include "harness/campaign/feedback.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

Feedback *feedback_map(const char *folder) {
  int home = open(folder, O_RDONLY | O_CLOEXEC);
  int file = openat(home, ".feedback", O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  // Blocks are reserved now, since a full disk would otherwise show as SIGBUS.
  void *mapping = posix_fallocate(file, 0, sizeof(Feedback)) == 0
                      ? mmap(NULL, sizeof(Feedback), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
  close(file);
  close(home);
  return mapping == MAP_FAILED ? NULL : mapping;
}

void feedback_unmap(Feedback *feedback) {
  if (feedback)
    munmap(feedback, sizeof *feedback);
}

static bool mark(uint8_t *seen, uint64_t index) {
  if (seen[index % FEEDBACK_SLOTS])
    return false;
  seen[index % FEEDBACK_SLOTS] = true;
  return true;
}

bool feedback_note_edge(Feedback *feedback, uint64_t edge) {
  bool is_new = mark(feedback->edges_seen, edge);
  if (is_new)
    feedback->edges++;
  return is_new;
}

// A Bloom filter: with a single slot, one new outcome in a hundred would pass for an old one.
bool feedback_note_outcome(Feedback *feedback, uint64_t hash) {
  bool is_new = false;
  for (int slot = 0; slot < 3; slot++, hash /= FEEDBACK_SLOTS)
    is_new |= mark(feedback->outcomes_seen, hash);
  return is_new;
}

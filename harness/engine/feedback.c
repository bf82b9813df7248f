#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/engine/target.h"

Feedback *feedback_map(const char *inbox) {
  int folder = open(inbox, O_RDONLY | O_CLOEXEC);
  int file = openat(folder, TARGET_FEEDBACK_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  // Blocks are reserved now, since a full disk would otherwise show as SIGBUS.
  void *mapping = posix_fallocate(file, 0, sizeof(Feedback)) == 0
                      ? mmap(NULL, sizeof(Feedback), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
  close(file);
  close(folder);
  return mapping == MAP_FAILED ? NULL : mapping;
}

void feedback_unmap(Feedback *feedback) {
  if (feedback)
    munmap(feedback, sizeof *feedback);
}

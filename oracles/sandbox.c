#include "oracles/sandbox.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "oracles/folder.h"

enum {
  FILE_READING = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE,
  READING = FILE_READING | LANDLOCK_ACCESS_FS_READ_DIR,
  EVERYTHING = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
};

static void allow(int rules, const char *path, uint64_t access) {
  struct landlock_path_beneath_attr rule = {
      is_folder(path) ? access : access & ~(uint64_t)LANDLOCK_ACCESS_FS_READ_DIR,
      open(path, O_PATH | O_CLOEXEC)};
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

bool sandbox_enter(Arena *arena, const Tools *tools, const char *folder) {
  static const char *const SYSTEM[] = {"/usr",  "/bin", "/lib",        "/lib64", "/etc/ld.so.cache",
                                       "/proc", "/sys", "/dev/urandom"};
  struct landlock_ruleset_attr handled = {EVERYTHING};
  int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (rules < 0)
    return false;
  for (size_t i = 0; i < COUNT_OF(SYSTEM); i++)
    allow(rules, SYSTEM[i], READING);
  allow(rules, program_path(arena, ""), READING);
  allow(rules, worker_path(arena, ""), READING);
  allow(rules, data_path(arena, "corpus"), READING);
  VEC_FOR (llvm, &tools->llvm) {
    allow(rules, llvm->folder, READING);
    allow(rules, path_join(arena, llvm->folder, "../lib"), READING);
    allow(rules, path_join(arena, llvm->folder, "../include"), READING);
  }
  VEC_FOR (gas, &tools->gas)
    if (gas->path)
      allow(rules, gas->path, READING);
  allow(rules, "/dev/null", FILE_READING | LANDLOCK_ACCESS_FS_WRITE_FILE);
  allow(rules, folder, EVERYTHING);
  bool confined = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                  syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  close(rules);
  return confined;
}

#include "oracles/folder.h"

#include <errno.h>
#include <fts.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *path_join(Arena *arena, const char *folder, const char *name) {
  bool separated = str_ends_with(str_of(folder), STR("/"));
  return str_format(arena, "%s%s%s", folder, separated ? "" : "/", name);
}

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int folder_make(Arena *arena, const char *path) {
  int error = mkdir(path, 0777) == 0 ? 0 : errno;
  const char *slash = strrchr(path, '/');
  if (error == ENOENT && slash && slash != path) {
    error = folder_make(arena, str_copy(arena, (Str){path, (size_t)(slash - path)}));
    if (!error && mkdir(path, 0777) != 0)
      error = errno;
  }
  return error == EEXIST && is_folder(path) ? 0 : error;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  remove(path);
  return 0;
}

void folder_remove(const char *path) {
  enum { OPEN_FOLDERS = 16 };
  nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

int folder_list(Arena *arena, const char *folder, Names *paths) {
  char *roots[] = {str_copy(arena, str_of(folder)), NULL};
  FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
  if (!walk)
    return errno;
  int error = 0;
  for (FTSENT *entry; !error && (entry = fts_read(walk));) {
    if (entry->fts_level > 0 && entry->fts_name[0] == '.')
      fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_F)
      VEC_PUSH(arena, paths, str_copy(arena, str_of(entry->fts_path)));
    else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
      error = entry->fts_errno;
  }
  fts_close(walk);
  return error;
}

const char *folder_make_temporary(Arena *arena) {
  const char *parent = getenv("TMPDIR");
  return mkdtemp(str_format(arena, "%s/difftest-XXXXXX", parent && *parent ? parent : "/tmp"));
}

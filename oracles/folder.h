// Folders: making, listing and removing them. Functions that return int give 0 or an errno value.
#pragma once

#include "impl/support/str.h"

const char *path_join(Arena *arena, const char *folder, const char *name);
bool is_folder(const char *path);

// With its parents.
int folder_make(Arena *arena, const char *path);
void folder_remove(const char *path);

// Appends the path of every file in and below `folder`, in byte order, without hidden ones.
int folder_list(Arena *arena, const char *folder, Names *paths);

// A new private folder in $TMPDIR, or NULL with errno set. Prefer standard input and PROCESS_FILE:
// they leave nothing behind after SIGKILL.
const char *folder_make_temporary(Arena *arena);

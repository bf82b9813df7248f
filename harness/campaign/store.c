#include "harness/campaign/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#include "harness/options.h"
#include "impl/support/file.h"
#include "oracles/folder.h"

static StoreEntry *entry_for(Store *store, Str signature) {
  StoreEntry *entry = map_get(&store->entries, signature);
  if (!entry) {
    entry = ARENA_NEW(&store->arena, StoreEntry);
    map_put(&store->arena, &store->entries, str_of(str_copy(&store->arena, signature)), entry);
  }
  return entry;
}

int store_read(Store *store, const char *folder) {
  *store = (Store){.folder = folder, .lock = -1};
  Arena *arena = &store->arena;
  Names paths = {0}, corpus = {0};
  int error = folder_list(arena, path_join(arena, folder, "findings"), &paths);
  if (error)
    return complain(EXIT_USAGE, "%s is not a campaign: findings/: %s", folder, strerror(error));
  folder_list(arena, path_join(arena, folder, "corpus"), &corpus);
  store->corpus_files = corpus.count;
  VEC_FOR (path, &paths) {
    if (strcmp(basename(*path), RECORD_FILE) != 0)
      continue;
    const char *home = str_copy(arena, (Str){*path, strlen(*path) - sizeof RECORD_FILE});
    StoreEntry *entry = entry_for(store, str_of(basename(home)));
    const char *problem = entry->stored.json
                              ? str_format(arena, "%s: another finding has this name", home)
                              : stored_finding_read(arena, home, &entry->stored);
    if (problem)
      return complain(EXIT_USAGE, "%s", problem);
    store->findings++;
  }
  return 0;
}

int store_open(Store *store, const char *folder) {
  *store = (Store){.lock = -1};
  int error = folder_make(&store->arena, path_join(&store->arena, folder, "findings"));
  if (!error)
    error = folder_make(&store->arena, path_join(&store->arena, folder, "corpus"));
  arena_free(&store->arena);
  if (error)
    return complain(EXIT_USAGE, "cannot make %s: %s", folder, strerror(error));
  // The jobs of a campaign that was just killed hold the lock for a moment longer.
  enum { ATTEMPTS = 40, PAUSE_MICROSECONDS = 50000 };
  int lock = open(folder, O_RDONLY | O_CLOEXEC);
  for (int attempt = 0; flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; attempt++) {
    if (attempt == ATTEMPTS) {
      close(lock);
      return complain(EXIT_USAGE, "another difftest is writing to %s; choose another --out",
                      folder);
    }
    usleep(PAUSE_MICROSECONDS);
  }
  int status = store_read(store, folder);
  store->lock = lock;
  return status;
}

void store_close(Store *store) {
  VEC_FOR (entry, &store->entries.entries)
    json_decref(((StoreEntry *)entry->value)->stored.json);
  close(store->lock);
  arena_free(&store->arena);
}

bool store_has(const Store *store, Str signature) {
  const StoreEntry *entry = map_get(&store->entries, signature);
  return entry && entry->stored.json;
}

static int write_entry(const Store *store, Str signature, const StoreEntry *entry) {
  Arena arena = {0};
  const char *folder = str_format(&arena, "%s/findings/%.*s", store->folder, STR_ARG(signature));
  const char *problem = stored_finding_write(&arena, folder, &entry->stored);
  int status = problem ? complain(EXIT_USAGE, "%s", problem) : 0;
  arena_free(&arena);
  return status;
}

int store_add(Store *store, Str signature, StoredFinding stored, bool *is_new) {
  StoreEntry *entry = entry_for(store, signature);
  stored.input_name = str_copy(&store->arena, str_of(stored.input_name));
  stored.input.data = str_copy(&store->arena, stored.input);
  *is_new = !entry->stored.json;
  store->findings += *is_new;
  if (*is_new)
    entry->stored = stored;
  else if (!stored_finding_merge(&store->arena, &entry->stored, stored))
    return 0;
  return write_entry(store, signature, entry);
}

void store_add_construct(Store *store, Str signature, Str construct) {
  StoreEntry *entry = entry_for(store, signature);
  VEC_PUSH(&store->arena, &entry->new_constructs, str_copy(&store->arena, construct));
}

int store_flush(Store *store) {
  VEC_FOR (named, &store->entries.entries) {
    StoreEntry *entry = named->value;
    if (!entry->stored.json || !entry->new_constructs.count)
      continue;
    bool changed = stored_finding_add_constructs(&entry->stored, &entry->new_constructs);
    entry->new_constructs.count = 0;
    int status = changed ? write_entry(store, named->key, entry) : 0;
    if (status)
      return status;
  }
  return 0;
}

int store_add_to_corpus(Store *store, const char *ending, Str text) {
  Arena arena = {0};
  const char *path =
      str_format(&arena, "%s/corpus/%016" PRIx64 "%s", store->folder, str_hash(text), ending);
  int error = 0;
  if (access(path, F_OK) != 0) {
    error = file_write(path, text);
    store->corpus_files++;
  }
  int status = error ? complain(EXIT_USAGE, "cannot write %s: %s", path, strerror(error)) : 0;
  arena_free(&arena);
  return status;
}

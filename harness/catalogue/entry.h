// An entry of a catalogue (docs/formats.md): a stored finding, and a review that says whose fault
// it is and why.
#pragma once

#include "harness/campaign/record.h"

#define REVIEW_FILE "review.json"

typedef struct Entry {
  const char *folder;
  json_t *review;
  StoredFinding stored;
} Entry;

typedef VEC(Entry) Entries;
typedef VEC(Tools) ToolSets;

// Judges the entry's input with each set of tools, and records the verdicts: the first set's as the
// main one. The folder is renamed after the signature. Complains and returns an exit status.
int entry_record(Arena *arena, const ToolSets *sets, Entry *entry);

// Reads the review alone. Returns NULL or a problem.
const char *entry_open(Arena *arena, const char *folder, Entry *entry);
void entry_close(Entry *entry);

// The catalogue's README.md. `root` begins the folder of each entry.
void catalogue_table(Buffer *out, const char *root, Entries *entries);

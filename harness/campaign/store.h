// A campaign's folder: findings/SIGNATURE/ and corpus/. One process writes to it at a time.
#pragma once

#include "harness/campaign/record.h"
#include "impl/support/map.h"

typedef struct StoreEntry {
  StoredFinding stored; // no `json` while only constructs have arrived
  Names new_constructs;
} StoreEntry;

typedef struct Store {
  Arena arena;
  const char *folder;
  int lock;
  Map entries; // by signature
  size_t findings, corpus_files;
} Store;

// Each function that returns int complains and gives an exit status on failure.

// Reads the findings of a folder that must exist.
int store_read(Store *store, const char *folder);
// Makes the folder if need be, locks it, and reads it.
int store_open(Store *store, const char *folder);
void store_close(Store *store);

bool store_has(const Store *store, Str signature);

// Writes the finding, or merges it with its twin. Takes over the JSON and copies the rest.
int store_add(Store *store, Str signature, StoredFinding stored, bool *is_new);
// Notes one more construct for store_flush(). The finding itself may come later.
void store_add_construct(Store *store, Str signature, Str construct);
int store_flush(Store *store);

// Names the file by its contents.
int store_add_to_corpus(Store *store, const char *ending, Str text);

// A stored finding: a folder with finding.json and the input beside it (docs/formats.md).
#pragma once

#include "harness/json.h"
#include "harness/language.h"

#define RECORD_FILE "finding.json"

typedef struct StoredFinding {
  json_t *json;
  const char *input_name; // "input.s"
  Str input;
} StoredFinding;

// `input` is a case_standalone(). Without `finding`, it records that the tools agree.
StoredFinding stored_finding_make(Arena *arena, const Language *language, const Case *input,
                                  const Judgement *judgement, const Finding *finding);

// Reads the input alone, from a folder that need not have a record yet. False if there is none.
bool stored_input_read(Arena *arena, const char *folder, StoredFinding *stored);

// Each returns NULL or a problem. A finding's folder appears whole or not at all.
const char *stored_finding_read(Arena *arena, const char *folder, StoredFinding *stored);
const char *stored_finding_write(Arena *arena, const char *folder, const StoredFinding *stored);

// As a message between jobs. The result of unpacking borrows from `message`.
Str stored_finding_pack(Arena *arena, const StoredFinding *stored);
StoredFinding stored_finding_unpack(Str message);

// Adds names to the sorted "constructs", and says whether any was new.
bool stored_finding_add_constructs(StoredFinding *stored, const Names *constructs);

// Joins two findings with one signature: the smaller input, and the constructs of both. The result
// does not depend on their order. Takes over `other`, and says whether `stored` changed.
bool stored_finding_merge(Arena *arena, StoredFinding *stored, StoredFinding other);

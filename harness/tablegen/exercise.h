// For the standalone fuzz targets: our front end alone, under tight limits and with no file.
#pragma once

#include "harness/language.h"
#include "impl/tablegen/tablegen.h"

// The text that an include gets, whatever folder it names.
typedef struct StandIn {
  const char *file, *text;
} StandIn;

// Returns NULL or the property that failed. It may report an error and abandon the arena's run.
typedef const char *RecordsCheck(const TdRecords *records, Diagnostics *diagnostics);

// Reads the case and checks its records. `stand_ins` ends with a NULL file.
const char *exercise_description(Arena *arena, const Case *input, const StandIn *stand_ins,
                                 RecordsCheck *check);

// Language.exercise for TableGen itself.
const char *exercise_tablegen(Arena *arena, const Case *input);

// Whether Jansson reads the text, or gives up only at a limit of its own.
bool is_json(Str text);

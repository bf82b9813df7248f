// Our parser and printer on one text, safe from their crashes.
#pragma once

#include "impl/mir/mir.h"
#include "oracles/outcome.h"

typedef struct OurReading {
  ToolStatus status;
  const char *refusal; // if it is past a limit, or no text that we can read
  SourceSet sources;
  Diagnostics diagnostics;
  MirTree tree;
  Str printed;
  const char *broken_property; // if the printed text does not give the same tree
} OurReading;

// `vocabulary` may be NULL. The reading must stay where it is.
void mir_read_ours(Arena *arena, const char *name, Str text, const MirVocabulary *vocabulary,
                   bool round_trip, OurReading *reading);

// Of a rejected text.
const Diagnostic *our_first_error(const OurReading *reading);

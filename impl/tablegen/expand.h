// Expanding what waits in multiclasses and loops.
#pragma once

#include "impl/tablegen/build.h"

// A foreach. An `if` is one too, with no iterator, over a list of one element or none.
typedef struct TdLoop {
  const TdValue *iterator; // its name
  const TdValue *list;
  TdEntries body;
  Location location;
} TdLoop;

// `final` says that no enclosing multiclass or loop will bind anything later. The results are added
// to `out`; with none, they take effect at once.
void td_expand_loop(TdContext *cx, const TdLoop *loop, bool final, TdEntries *out);
void td_expand_multiclass(TdContext *cx, const TdTemplate *multiclass, TdArguments arguments,
                          const TdValue *name, Location defm, bool final, TdEntries *out);

// Defines a record, runs a check, or expands a loop.
void td_execute(TdContext *cx, TdEntry entry);

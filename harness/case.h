// One program to judge, with the options that say how.
#pragma once

#include "impl/support/str.h"

// As the user wrote them; NULL or false where not given. The language checks the values.
typedef struct CaseOptions {
  const char *language; // where the file's ending is not enough
  const char *cpu, *abi, *endian, *fp, *ase;
  bool pic, no_abicalls;
  const char *triple, *run_pass, *stop_after;
  bool deep, sanitized;
  // The rest can be given only on the command line.
  bool tree;
  const char *grammar;
  Names includes, defines;
} CaseOptions;

typedef struct Case {
  const char *name; // for messages, and for its ending (.S, .ll, .spv)
  Str text;         // a NUL follows it
  const CaseOptions *options;
  bool generated;  // it may then read no other file, bar the installed LLVM's
  bool alone;      // its generator knows that it would disturb others in a batch
  uint64_t sought; // in a reduction, the finding_hash() that it wants kept; otherwise 0
} Case;

typedef VEC(Case) Cases;

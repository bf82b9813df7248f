// One TableGen file before ours and each llvm-tblgen. Records and match tables are both judged
// this way, and differ only in their Subject.
#pragma once

#include "harness/language.h"
#include "impl/tablegen/tablegen.h"
#include "oracles/tablegen/host.h"

// One LLVM beside ours.
typedef struct Peer {
  const Llvm *llvm;
  TblgenRun run;
  Outcome outcome;
  Judgement found;
} Peer;

typedef struct Trial {
  Arena *arena; // the judgement's; `sources.arena` holds our work, until the case is judged
  const struct Subject *subject;
  const Case *input;
  Judgement *judgement;
  JudgeMode mode;
  TblgenRequest request;
  ToolStatus status; // ours
  TdOptions options;
  SourceSet sources;
  Diagnostics diagnostics;
  unsigned departures;
  bool parsed;
  const void *product; // NULL if ours rejected the file
} Trial;

typedef struct Subject {
  const char *backend; // llvm-tblgen's flag
  // From records to what is compared; without it, the records. An error abandons the arena's run.
  const void *(*build)(const TdRecords *records, Diagnostics *diagnostics);
  // For a file that both accept: calls trial_add_finding() for each difference.
  void (*compare)(Trial *trial, Peer *peer);
  // Optional. If a known fault of the peer accounts for the finding, sets its cause and its blame.
  // A NULL cause withdraws it.
  bool (*explain)(Trial *trial, const Peer *peer, Finding *finding);
} Subject;

typedef struct TrialSession {
  const Subject *subject;
  const Tools *tools;
  Arena arena, ours;
  const char *llvm_includes; // the installed .td files
  TblgenHost host;
} TrialSession;

// For a Language's row.
TrialSession *trial_open(const Subject *subject, const Tools *tools);
void trial_close(void *context);
void trial_judge(void *context, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                 Judgement *judgements);

// Copies the two texts, which are shown side by side.
Finding *trial_add_finding(Trial *trial, Peer *peer, Verdict verdict, const char *cause, Str ours,
                           Str theirs);
void trial_locate(Trial *trial, Location location, Finding *finding);

// What one tool made of a program, statement by statement.
#pragma once

#include "harness/asm/layout.h"
#include "harness/asm/tool_set.h"
#include "oracles/asm/assembler.h"

// TOOL_ACCEPTED where there was none.
typedef struct Failure {
  ToolStatus status;
  Str message;
  uint32_t column; // in the statement, from 1; 0 if unknown
} Failure;

typedef struct Assembly {
  Assembler *tool;
  ToolStatus status; // on the program as it stands
  Str messages;
  Failure *failures;      // for each statement
  Failure stray;          // one that could not be pinned on a statement
  bool too_large;         // set for ours; no tool then has a result
  double patience;        // set for ours, if the job is large: the seconds that each tool was given
  bool has_layout;        // the tool got to the end, without the statements that it failed on
  const char *unreadable; // what is wrong with the object, if it accepted the program
  Layout layout;
  Str listing; // the text that gave the layout
} Assembly;

typedef struct AssemblyPlan {
  const Program *program;
  AsmJob job; // without its text

  // On a second run, the tools whose assemblies are to be kept from the first.
  ToolSet finished;
  // The tools that are not run, but taken to do as ours does.
  ToolSet imitated;
  // The time limit grows with the job. A tool that passes a grown limit is slow, not hung, so no
  // statement is searched for.
  bool is_patient;
} AssemblyPlan;

// Fills one Assembly for each tool. Returns NULL, or why a tool cannot be run.
const char *assemble_with_each(Arena *arena, const AssemblyPlan *plan, const Assemblers *tools,
                               Assembly *assemblies);

// The program with its markers, and without the statements that have failed.
Str assembly_listing(Arena *arena, const AssemblyPlan *plan, const Failure *failures);

// For a run on text that the program's statements do not describe: any failure is a stray one.
Assembly assembly_of_outcome(Arena *arena, const Program *program, Assembler *tool,
                             const Outcome *outcome);

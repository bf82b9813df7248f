// What the harness and the worker that hosts LLVM's MIR parser say to each other. Valid C and C++.
// The worker's one argument is a triple, and a request is a task, a pace and a text.
#pragma once

#include <stdint.h>

#define LLVM_MIR_WORKER "llvm-mir-worker"
// What it says, instead of starting, for a triple that LLVM cannot compile for.
#define MIR_UNKNOWN_TARGET "no such target"

enum {
  MIR_TASK_VOCABULARY = 'v', // replies with the vocabulary's lines, in no order
  MIR_TASK_READ = 'r',       // replies with parts, as do the rest
  MIR_TASK_PRINT = 'p',      // also prints, whatever the verifier would say
  MIR_TASK_ROUND_TRIP = 't', // also verifies, prints, and reads that back
};

// How much processor time a request gets before SIGVTALRM ends it.
typedef enum {
  MIR_PACE_FREE,    // any
  MIR_PACE_PATIENT, // a second, and some hundred times what the text needs
  MIR_PACE_HURRIED, // some ten times what it needs
} MirPace;

static inline double mir_pace_seconds(MirPace pace, uint64_t bytes) {
  return pace == MIR_PACE_HURRIED   ? 4e-3 + 2e-6 * (double)bytes
         : pace == MIR_PACE_PATIENT ? 1 + 1e-4 * (double)bytes
                                    : 0;
}

// A reply is these parts, each after its length as a uint32_t. Any of them may be empty.
enum {
  MIR_PART_MODULE_ERROR, // in the embedded IR
  MIR_PART_ERROR,
  MIR_PART_TREE,
  MIR_PART_COMPLAINTS, // the verifier's; nothing is printed then
  MIR_PART_PRINTED,
  MIR_PART_ERROR_IN_PRINTED,
  // Only if they differ: the trees before and after printing, without the numbers that it changes.
  MIR_PART_BEFORE,
  MIR_PART_AFTER,
  MIR_PART_COUNT
};

// A tree is its nodes, each before its descendants. A text follows its node, with its length as
// the value.
typedef struct MirWireNode {
  uint32_t kind : 8, flags : 24;
  uint32_t size; // in nodes, with itself
  uint64_t value;
} MirWireNode;

// A flag on a node that LLVM would have made up, had the text left it out.
enum { MIR_FLAG_IMPLIED = 1 << 23 };

// The value of a reference to metadata or a constant that has no id. Further ids, which uniquing
// gave to the same object, are its first children. The inline form of metadata is the last.
#define MIR_NO_NUMBER UINT64_MAX

// A crash leaves this on standard error, then a stage, a space, and the innermost named function
// or MIR_HUNG.
#define MIR_HUNG "hung"
#define MIR_CRASH_MARK "\ncrashed in the "
#define MIR_STAGE_MODULE "module"
#define MIR_STAGE_PARSER "parser"
#define MIR_STAGE_WALK "walk"
#define MIR_STAGE_VERIFIER "verifier"
#define MIR_STAGE_PRINTER "printer"
#define MIR_STAGE_REREADING "rereading"

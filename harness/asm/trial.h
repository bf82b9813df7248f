// Code that the tools wrote in different ways, cut loose from their objects so that it can be run.
#pragma once

#include "harness/asm/program.h"
#include "harness/asm/relocation.h"
#include "harness/asm/tool_set.h"

typedef enum {
  REFERENT_ABSOLUTE, // the addend is the address
  REFERENT_SNIPPET,  // the addend counts from the snippet's first byte
  REFERENT_LOCAL,
  REFERENT_GLOBAL, // it has a GOT entry of its own
} ReferentKind;

// A relocation, or a PC-relative field that the assembler filled in itself. Its field is zero.
// A branch goes to referent + addend + relocation_type(type)->pc_bias.
typedef struct Reference {
  uint32_t offset; // in the snippet
  uint32_t type;   // up to three, the first in the low byte
  ReferentKind kind;
  uint64_t referent;   // equal, within a trial, exactly for the same symbol or place
  int64_t addend;      // for a high half, with its paired low half added in
  uint8_t addend_bits; // how many of its low bits are known
  Str constant;        // for the literal of a li.s or li.d: the bytes at the referent
} Reference;

// Never ends with an empty delay slot.
typedef struct Snippet {
  ToolSet tools;     // that wrote it
  const char *names; // theirs, when explaining
  Str code;
  VEC(Reference) references;

  // Filled in if running it shows it to be wrong.
  const char *diagnosis; // a whole cause, where the way that it fails shows one
  const char *symptom;
  Names evidence;
} Snippet;

typedef enum { TRIAL_UNDECIDED, TRIAL_EQUIVALENT, TRIAL_WRONG_CODE } TrialResult;

typedef struct Trial {
  const AsmTarget *target;
  // One statement; or under `.set noreorder` a branch and the one in its delay slot. The first
  // gives the mode.
  const Statement *statement, *slot;
  size_t earlier; // how many statements precede it
  VEC(Snippet) snippets;

  // Filled in by running it.
  TrialResult result;
  ToolSet wrong; // the tools that the evidence blames; 0 if it does not decide
  // For wrong code: a few words with no registers or values, such as "no overflow trap".
  const char *symptom;
  // What has the fault, if that is wider than the mnemonic: "subtract immediate".
  const char *family;
  const char *diagnosis; // a whole cause that holds whoever is wrong, or if nothing was decided
  Names evidence;        // when explaining: the witness, or why it could not be run
} Trial;

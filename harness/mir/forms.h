// Forms that LLVM's printer writes and its parser refuses. Each is one fault, whichever error it
// leads to.
#pragma once

#include "oracles/mir/reading.h"

// What it takes to know that the text means the form, and is no mistake that looks like it.
typedef enum { FORM_PLAIN, FORM_IF_OURS_ACCEPTS, FORM_IF_PRINTED } MirFormProof;

typedef struct MirForm {
  const char *name;
  MirFormProof proof;
  // Those that are set must all hold for LLVM's error.
  const char *message; // is in it
  const char *before;  // is on its line, before its place
  const char *at;      // is at its place
  bool (*fits)(const MirMessage *error, Str text);
} MirForm;

// The form at LLVM's error in `text`, or NULL.
const MirForm *mir_printed_form(const MirMessage *error, Str text);

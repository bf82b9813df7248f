// What any tool, ours included, made of one input.
#pragma once

#include "impl/support/str.h"

typedef enum { TOOL_ACCEPTED, TOOL_REJECTED, TOOL_CRASHED, TOOL_TIMEOUT } ToolStatus;

typedef struct Outcome {
  ToolStatus status;
  Str artefact; // the object, the records, the tree
  Str messages; // diagnostics, or the last words of a crash
} Outcome;

static inline const char *tool_status_name(ToolStatus status) {
  static const char *const NAMES[] = {"accepted", "rejected", "crashed", "timeout"};
  return NAMES[status];
}

// What an LLVM made of one MIR text: it parses, verifies, prints, and parses what it printed.
#pragma once

#include "oracles/outcome.h"

typedef enum {
  READING_COMPLETE,
  READING_BAD_MODULE, // an error in the embedded IR
  READING_PARSE_ERROR,
  READING_COMPLAINT,  // it parses, and the verifier objects
  READING_UNREADABLE, // what LLVM printed does not parse
  READING_CRASH,
  READING_HANG,
} ReadingEnd;

typedef struct MirReading {
  ReadingEnd end;
  Str messages, printed;
  // The rest only the worker knows. The trees are in the form of protocol.h.
  Str tree, before, after;
  Str crash_stage, crash_function;
} MirReading;

typedef struct MirMessage {
  uint32_t line, column; // from 1; 0 when unknown
  Str text;
} MirMessage;

// The first error, complaint or fatal error in LLVM's messages, or else their first line.
MirMessage mir_first_message(Str messages);

// LLVM's known faults in generating a matcher, and the evidence that tells each.
#pragma once

#include "harness/tablegen/trial.h"
#include "impl/matcher/matcher.h"

// What differs between two lists of a mnemonic's entries, given that all before it agrees.
typedef enum {
  ENTRY_INSTRUCTIONS,
  ENTRY_CLASSES,
  ENTRY_FEATURES,
  ENTRY_CONVERSIONS,
  ENTRY_OPERAND_COUNTS,
  ENTRY_TIE_CHECKS,
  ENTRY_ORDER,
} EntryAspect;

typedef struct MatcherFault {
  const char *cause, *evidence;
} MatcherFault;

// The fault that shows in this aspect, if one of our `entries` meets its conditions; or NULL.
const MatcherFault *matcher_known_fault(const Matcher *ours, EntryAspect aspect,
                                        MatcherEntry *const *entries, size_t count);

// The same for a difference in the operand parsers.
const MatcherFault *matcher_parser_fault(const Matcher *ours);
// A fault that LLVM's C++ shows by itself, or NULL.
const MatcherFault *matcher_text_fault(Str text);

// Subject.explain: for a description that LLVM rejects or crashes on.
bool matcher_explain(Trial *trial, const Peer *peer, Finding *finding);

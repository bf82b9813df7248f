// LLVM's known faults in the TableGen language, and the evidence that tells each.
#pragma once

#include "harness/tablegen/trial.h"

// If one of them accounts for the finding, gives it that cause, and blames the peer.
bool explain_by_known_fault(Trial *trial, const Peer *peer, Finding *finding);

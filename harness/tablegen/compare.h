// Compares our records with those that llvm-tblgen printed, field by field.
#pragma once

#include "harness/tablegen/trial.h"

// Adds a finding for the first difference of each kind.
void compare_records(Trial *trial, Peer *peer);

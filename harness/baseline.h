// Findings that the user has accepted: how often each signature may occur in each input. Line
// numbers are left out, so that edits do not disturb it, and inputs are named from the baseline's
// own folder, so that the checkout can move.
#pragma once

#include "harness/finding.h"
#include "impl/support/map.h"

typedef struct Baseline {
  Arena *arena;
  const char *path; // NULL for none
  Map counts;       // by "SIGNATURE INPUT"; a campaign's findings have no input
  Map signatures;
} Baseline;

// Both complain and return an exit status on failure.
int baseline_read(Baseline *baseline);
int baseline_write(Baseline *baseline);

// `input` is NULL for a campaign's finding.
void baseline_add(Baseline *baseline, const char *input, Str signature);
bool baseline_lists(const Baseline *baseline, const char *signature);

// Removes the findings that the baseline accepts, and returns how many.
size_t baseline_apply(const Baseline *baseline, Arena *arena, const char *input,
                      Judgement *judgement);

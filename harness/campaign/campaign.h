// Fuzzing and sweeping: jobs make and judge cases, and this process keeps the campaign's folder.
#pragma once

#include "harness/campaign/triage.h"

// What all jobs of a campaign have in common.
typedef struct CampaignState {
  _Atomic uint64_t next_batch, cases;
  _Atomic bool stopped;
  Sightings sightings;
} CampaignState;

// One job's view of the campaign.
typedef struct CampaignJob {
  const Options *options;
  const char *folder;
  // Under an engine: absolute paths within it, removed before and after.
  const char *scratch, *inbox;
  CampaignState *state;
  Triage triage;
  uint64_t seed, first_batch;
  double deadline; // 0 for none
} CampaignJob;

bool campaign_is_over(const CampaignJob *job);

// Where a campaign's cases come from. It runs in every job until the campaign is over, and returns
// 0, or an exit status after complaining.
typedef int CaseSource(CampaignJob *job);

CaseSource generate_cases, enumerate_cases;

// `title` is "fuzz asm", "sweep", ... Returns the exit status.
int campaign_run(Arena *arena, const Options *options, const Language *language, const char *title,
                 CaseSource *source);

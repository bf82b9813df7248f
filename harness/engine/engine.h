// Campaigns under libFuzzer and AFL++. Each job runs one engine, and triages what its target leaves
// in an inbox. Only the campaign's own corpus outlasts a run, so either engine can resume it.
#pragma once

#include "harness/campaign/campaign.h"

// NULL unless the name is "libfuzzer" or "afl".
CaseSource *engine_named(const char *name);

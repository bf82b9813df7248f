// Inside a job: turns the candidates of quick judgements into reduced, confirmed findings.
#pragma once

#include <stdatomic.h>

#include "harness/campaign/backlog.h"
#include "harness/campaign/thinning.h"
#include "harness/jobs.h"
#include "harness/session.h"
#include "impl/support/map.h"

// What jobs tell the process that keeps the campaign's folder.
typedef enum {
  MESSAGE_FINDING,     // stored_finding_pack()
  MESSAGE_CONSTRUCT,   // "SIGNATURE CONSTRUCT"
  MESSAGE_CORPUS,      // a standalone case
  MESSAGE_UNCONFIRMED, // the signature of a candidate that the stock tools did not show
  MESSAGE_WAITING,     // the signature of a candidate that was put off
} CampaignMessage;

// The hashes that any job has met, so that only one works on each. It lives in shared memory.
enum { SIGHTINGS = 1 << 20 };
typedef struct Sightings {
  struct Sighting {
    _Atomic uint64_t hash;
    _Atomic uint32_t count;
    _Atomic bool confirmed;
  } slots[SIGHTINGS];
} Sightings;

void sightings_confirm(Sightings *sightings, uint64_t hash);

typedef struct Triage {
  const Session *session;
  Sightings *sightings;
  Mailbox *mailbox;
  double deadline; // for reductions; 0 for none
  bool keeps_corpus;
  // If set, candidates wait while triage has had its share of the time since then. Hundreds come
  // at once, and each costs a start of the stock tools.
  double rationed_since;
  double seconds_spent;
  Backlog backlog;
  Thinning *thinning; // if set, it hears what each case showed
} Triage;

// Returns 0, or an exit status after complaining. `judged` leaves out the cases without a verdict.
int triage_batch(Triage *triage, Arena *arena, const Case *cases, size_t count, size_t *judged);

// Reports the candidates that still wait, and frees them.
void triage_finish(Triage *triage);

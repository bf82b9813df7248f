// A campaign's status on standard error: redrawn in place on a terminal, else a line now and then.
#pragma once

#include "harness/finding.h"

typedef struct Panel {
  const char *title;
  double started, last_finding, last_shown;
  size_t by_verdict[VERDICT_COUNT];
  bool drawn;
} Panel;

void panel_update(Panel *panel, uint64_t cases, uint64_t edges, size_t corpus_files);
// Makes room for other output.
void panel_clear(Panel *panel);

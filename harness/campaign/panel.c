#include "harness/campaign/panel.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "impl/support/buffer.h"
#include "oracles/process.h"

enum { PLAIN_LINE_SECONDS = 10 };

void panel_clear(Panel *panel) {
  if (panel->drawn)
    fputs("\x1b[3A\x1b[J", stderr);
  panel->drawn = false;
}

void panel_update(Panel *panel, uint64_t cases, uint64_t edges, size_t corpus_files) {
  double now = clock_seconds(), elapsed = now - panel->started;
  bool live = isatty(STDERR_FILENO);
  if (now - panel->last_shown < (live ? panel->drawn * 0.5 : PLAIN_LINE_SECONDS))
    return;
  panel->last_shown = now;
  const char *gap = live ? "\n  " : "; ";
  Arena arena = {0};
  Names counts = {0};
  for (size_t verdict = VERDICT_COUNT; verdict--;)
    if (panel->by_verdict[verdict])
      VEC_PUSH(&arena, &counts,
               str_format(&arena, "%zu %s", panel->by_verdict[verdict], verdict_name(verdict)));
  Buffer text = {.arena = &arena};
  buffer_format(&text, "%s: %.0f s, %" PRIu64 " cases, %.0f a second, %zu in the corpus%s%s",
                panel->title, elapsed, cases, (double)cases / elapsed, corpus_files,
                edges ? str_format(&arena, ", %" PRIu64 " edges", edges) : "", gap);
  buffer_format(&text, "findings: %s%s", counts.count ? names_join(&arena, &counts, ", ") : "none",
                gap);
  buffer_format(&text, "nothing new for %.0f s\n", now - panel->last_finding);
  panel_clear(panel);
  // Without wrapping, the panel has the height that panel_clear() expects.
  fprintf(stderr, live ? "\x1b[?7l%s\x1b[?7h" : "%s", buffer_text(&text));
  panel->drawn = live;
  arena_free(&arena);
}

// A campaign's progress as SVG, with a line for each run.
#include <math.h>

#include "harness/markup.h"
#include "harness/report/report.h"

enum { LEFT = 56, RIGHT = 350, TOP = 10, BOTTOM = 120, LONGEST_LEGEND = 12 };

static const char *const COLOURS[] = {"#3578c9", "#d9730d", "#2f9e62",
                                      "#b052c0", "#c9a400", "#18a3b3"};

static double value_of(const json_t *samples, size_t index, const char *key) {
  return json_number_value(json_object_get(json_array_get(samples, index), key));
}

static double largest(const json_t *samples, const char *key) {
  double most = 0;
  for (size_t i = 0; i < json_array_size(samples); i++)
    most = fmax(most, value_of(samples, i, key));
  return most;
}

// NULL for a run that did not measure `key`: only the engines count edges.
static const json_t *samples_with(const json_t *runs, size_t run, const char *key) {
  const json_t *samples = json_object_get(json_array_get(runs, run), "samples");
  return largest(samples, key) > 0 ? samples : NULL;
}

static void add_plot(Buffer *out, const json_t *runs, const char *key, const char *caption) {
  double most = 0, seconds = 0;
  for (size_t run = 0; run < json_array_size(runs); run++) {
    const json_t *samples = samples_with(runs, run, key);
    most = fmax(most, largest(samples, key));
    seconds = fmax(seconds, largest(samples, "seconds"));
  }
  if (!seconds)
    return;
  buffer_format(out, "<figure><figcaption>%s</figcaption><svg viewBox='0 0 360 140' role=img>",
                caption);
  buffer_format(out, "<line x1=%d y1=%d x2=%d y2=%d /><line x1=%d y1=%d x2=%d y2=%d />", LEFT, TOP,
                LEFT, BOTTOM, LEFT, BOTTOM, RIGHT, BOTTOM);
  buffer_format(
      out, "<text text-anchor=end x=%d y=%d>%.0f</text><text text-anchor=end x=%d y=%d>0</text>",
      LEFT - 4, TOP + 4, most, LEFT - 4, BOTTOM);
  buffer_format(out, "<text text-anchor=end x=%d y=%d>%.0f s</text>", RIGHT, BOTTOM + 14, seconds);
  for (size_t run = 0; run < json_array_size(runs); run++) {
    const json_t *samples = samples_with(runs, run, key);
    buffer_format(out, "<polyline stroke=%s points='", COLOURS[run % COUNT_OF(COLOURS)]);
    for (size_t i = 0; i < json_array_size(samples); i++)
      buffer_format(out, " %.1f,%.1f",
                    LEFT + (RIGHT - LEFT) * value_of(samples, i, "seconds") / seconds,
                    BOTTOM - (BOTTOM - TOP) * value_of(samples, i, key) / most);
    buffer_add_text(out, "'/>");
  }
  buffer_add_text(out, "</svg></figure>\n");
}

void report_plots(Buffer *out, const json_t *runs) {
  buffer_add_text(out, "<div class=row>");
  add_plot(out, runs, "findings", "Findings");
  add_plot(out, runs, "edges", "Coverage: edges in our code");
  add_plot(out, runs, "corpus", "Coverage: cases in the corpus");
  buffer_add_text(out, "</div><p>");
  for (size_t run = 0; run < json_array_size(runs) && run < LONGEST_LEGEND; run++) {
    buffer_format(out, "<small><b style=color:%s>&#9632;</b> ", COLOURS[run % COUNT_OF(COLOURS)]);
    markup_add_escaped(out, str_of(json_member(json_array_get(runs, run), "what")));
    buffer_add_text(out, "</small> ");
  }
  buffer_add_text(out, "</p>\n");
}

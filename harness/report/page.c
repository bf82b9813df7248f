// One HTML page that needs no other file. Its script only hides findings, and holds no data.
#include "harness/display.h"
#include "harness/markup.h"
#include "harness/report/report.h"

static const char HEAD[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
    "<style>\n"
    ":root{color-scheme:light dark;--line:#8884;--shade:#8881;--bad:#d1342f;--odd:#b7791f}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:76rem;margin:2rem auto;padding:0 1rem}\n"
    "nav,.row{display:flex;gap:1rem;flex-wrap:wrap;align-items:baseline}\n"
    "nav{position:sticky;top:0;background:Canvas;padding:.6rem 0;z-index:1}\n"
    ".row>*{flex:1 1 18rem;min-width:0;margin:0}\n"
    "details{border-top:1px solid var(--line);padding:.35rem 0;content-visibility:auto;"
    "contain-intrinsic-size:auto 2rem}\n"
    "summary{cursor:pointer}summary b{display:inline-block;width:6.5rem;color:var(--odd)}\n"
    "summary i{display:inline-block;width:6rem;font-style:normal}\n"
    ".crash b,.timeout b,.wrong-code b{color:var(--bad)}\n"
    "pre{background:var(--shade);padding:.5rem;overflow:auto;margin:.2rem 0 .6rem}\n"
    "h3{font-size:.85rem;margin:.4rem 0 0}small,figcaption{opacity:.7}\n"
    "svg{width:100%;max-width:30rem;font-size:11px;fill:currentColor}\n"
    "polyline{fill:none;stroke:#3578c9;stroke-width:1.5}line{stroke:var(--line)}\n"
    "</style>\n";

static const char SCRIPT[] =
    "<script>\n"
    "const findings = [...document.querySelectorAll('details')];\n"
    "const menus = [...document.querySelectorAll('select')];\n"
    "const search = document.querySelector('input');\n"
    "const values = (finding, menu) => finding.dataset[menu.name].split(' ');\n"
    "function filter() {\n"
    "  const word = search.value.toLowerCase();\n"
    "  for (const finding of findings)\n"
    "    finding.hidden = menus.some(menu => menu.value && !values(finding, "
    "menu).includes(menu.value))\n"
    "      || (word != '' && !finding.textContent.toLowerCase().includes(word));\n"
    "  document.querySelector('output').value = findings.filter(f => !f.hidden).length + ' "
    "shown';\n"
    "}\n"
    "for (const menu of menus)\n"
    "  for (const value of [...new Set(findings.flatMap(f => values(f, menu)))].sort())\n"
    "    menu.add(new Option(value));\n"
    "document.querySelector('nav').oninput = filter;\n"
    "filter();\n"
    "</script>\n";

static void add_text(Buffer *out, const char *before, const char *text, const char *after) {
  buffer_add_text(out, before);
  markup_add_escaped(out, str_of(text));
  buffer_add_text(out, after);
}

static void add_block(Buffer *out, const char *title, Str text) {
  add_text(out, "<div><h3>", title, "</h3><pre>\n");
  markup_add_escaped(out, text);
  buffer_add_text(out, "</pre></div>");
}

static double largest(const json_t *runs, const char *key) {
  double most = 0;
  for (size_t run = 0; run < json_array_size(runs); run++) {
    const json_t *samples = json_object_get(json_array_get(runs, run), "samples");
    for (size_t i = 0; i < json_array_size(samples); i++) {
      double value = json_number_value(json_object_get(json_array_get(samples, i), key));
      most = value > most ? value : most;
    }
  }
  return most;
}

// A line for each run.
static void add_plot(Buffer *out, const json_t *runs, const char *key, const char *caption) {
  enum { LEFT = 56, RIGHT = 350, TOP = 10, BOTTOM = 120 };
  double most = largest(runs, key), seconds = largest(runs, "seconds");
  if (!most || !seconds)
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
    const json_t *samples = json_object_get(json_array_get(runs, run), "samples");
    buffer_format(out, "<polyline points='%d,%d", LEFT, BOTTOM);
    for (size_t i = 0; i < json_array_size(samples); i++) {
      const json_t *sample = json_array_get(samples, i);
      buffer_format(
          out, " %.1f,%.1f",
          LEFT + (RIGHT - LEFT) * json_number_value(json_object_get(sample, "seconds")) / seconds,
          BOTTOM - (BOTTOM - TOP) * json_number_value(json_object_get(sample, key)) / most);
    }
    buffer_add_text(out, "'/>");
  }
  buffer_add_text(out, "</svg></figure>\n");
}

static void add_finding(Buffer *out, const Reported *reported) {
  Arena *arena = out->arena;
  const Finding *finding = &reported->finding;
  const char *verdict = verdict_name(finding->verdict);
  const char *blame = finding->blame.count ? names_join(arena, &finding->blame, " ") : "undecided";
  buffer_format(out, "<details class=%s data-verdict=%s", verdict, verdict);
  add_text(out, " id=\"", reported->signature, "\"");
  add_text(out, " data-tool=\"", blame, "\"");
  add_text(out, " data-isa=\"", reported->isa, "\">");
  buffer_format(out, "<summary><b>%s</b> ", verdict);
  add_text(out, "<i>", blame, "</i> ");
  add_text(out, "", finding->cause, " ");
  add_text(out, "<small>", reported->isa, "</small></summary>");
  add_text(out, "<p>", finding->summary ? finding->summary : "", "</p>");
  add_block(out, reported->stored->input_name, reported->stored->input);
  buffer_add_text(out, "<div class=row>");
  Panes panes = panes_merge(arena, &finding->panes);
  VEC_FOR (pane, &panes)
    add_block(out, pane->title, pane->text);
  buffer_add_text(out, "</div>");
  if (finding->evidence.count)
    add_block(out, "Evidence", str_of(names_join(arena, &finding->evidence, "\n")));
  if (finding->constructs.count)
    add_text(out, "<p>Seen with: <code>", names_join(arena, &finding->constructs, " "),
             "</code></p>");
  add_text(out, "<p><a href=\"findings/", reported->signature, "/issue.md\">Issue draft</a> ");
  add_text(out, "<small>", reported->signature, "</small></p></details>\n");
}

void report_page(Buffer *out, const char *title, const ReportedFindings *findings,
                 const json_t *runs) {
  buffer_add_text(out, HEAD);
  add_text(out, "<title>difftest: ", title, "</title>\n");
  add_text(out, "<h1>", title, "</h1>\n");
  double cases = 0;
  for (size_t i = 0; i < json_array_size(runs); i++)
    cases += json_number_value(json_object_get(json_array_get(runs, i), "cases"));
  buffer_format(out, "<p>%zu findings in %.0f cases, the worst first.</p>\n<div class=row>",
                findings->count, cases);
  add_plot(out, runs, "findings", "Findings");
  add_plot(out, runs, "edges", "Coverage: edges in our code");
  add_plot(out, runs, "corpus", "Coverage: cases in the corpus");
  buffer_add_text(out, "</div>\n<nav>");
  static const char *const MENUS[][2] = {
      {"tool", "Blamed"}, {"verdict", "Verdict"}, {"isa", "ISA"}};
  for (size_t i = 0; i < COUNT_OF(MENUS); i++)
    buffer_format(out, "<label>%s <select name=%s><option value=''>all</select></label>",
                  MENUS[i][1], MENUS[i][0]);
  buffer_add_text(out, "<label>Text <input type=search></label><output></output></nav>\n");
  VEC_FOR (reported, findings)
    add_finding(out, reported);
  buffer_add_text(out, SCRIPT);
}

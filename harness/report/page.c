// One HTML page that needs no other file. Its script only hides findings, and holds no data.
#include <ctype.h>

#include "harness/display.h"
#include "harness/markup.h"
#include "harness/report/report.h"
#include "impl/support/map.h"

// A browser needs seconds to lay out thousands of findings.
enum { SHOWN_AT_FIRST = 500, LONGEST_SOURCE = 60 };

static const char HEAD[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
    "<style>\n"
    ":root{color-scheme:light dark;--line:#8884;--shade:#8881;--bad:#d1342f;--odd:#b7791f}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:76rem;margin:2rem auto;padding:0 1rem}\n"
    "nav,.row{display:flex;gap:1rem;flex-wrap:wrap;align-items:baseline}\n"
    "nav{position:sticky;top:0;background:Canvas;padding:.6rem 0;z-index:1}\n"
    ".row>*{flex:1 1 18rem;min-width:0;margin:0}\n"
    "details{border-top:1px solid var(--line);padding:.35rem 0}\n"
    "summary{cursor:pointer}summary b{display:inline-block;width:6.5rem;color:var(--odd)}\n"
    "summary i{display:inline-block;min-width:6rem;font-style:normal}\n"
    ".crash b,.timeout b,.wrong-code b{color:var(--bad)}\n"
    "pre{background:var(--shade);padding:.5rem;overflow:auto;margin:.2rem 0 .6rem}\n"
    "h3{font-size:.85rem;margin:.4rem 0 0}small,figcaption{opacity:.7}\n"
    "svg{width:100%;max-width:30rem;font-size:11px;fill:currentColor}\n"
    "polyline{fill:none;stroke-width:1.5}line{stroke:var(--line)}\n"
    "summary code{background:var(--shade);padding:0 "
    ".3rem}mark{background:#f5c04255;color:inherit}\n"
    "</style><noscript><style>details{display:block}nav{display:none}</style></noscript>\n";

static const char SCRIPT[] =
    "<script>\n"
    "const findings = [...document.querySelectorAll('details')];\n"
    "const menus = [...document.querySelectorAll('select')];\n"
    "const [search, more] = document.querySelectorAll('input, button');\n"
    "const values = (finding, menu) => finding.dataset[menu.name].split(' ');\n"
    "const text = finding => finding.lower ||= finding.textContent.toLowerCase();\n"
    "function show(most) {\n"
    "  const word = search.value.toLowerCase();\n"
    "  let count = 0;\n"
    "  for (const finding of findings)\n"
    "    finding.hidden = menus.some(m => m.value && !values(finding, m).includes(m.value))\n"
    "      || (word != '' && !text(finding).includes(word)) || ++count > most;\n"
    "  document.querySelector('output').value = `${count} of ${findings.length}`;\n"
    "  more.hidden = count <= most;\n"
    "  more.onclick = () => show(2 * most);\n"
    "}\n"
    "for (const menu of menus)\n"
    "  for (const value of [...new Set(findings.flatMap(f => values(f, menu)))].sort())\n"
    "    menu.add(new Option(value));\n"
    "document.querySelector('nav').oninput = () => show(+more.value);\n"
    "show(+more.value);\n"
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

// Lines that not all panes have are marked.
static void add_panes(Buffer *out, const Panes *all) {
  Arena *arena = out->arena;
  Panes panes = panes_merge(arena, all);
  Map *lines = ARENA_ARRAY(arena, Map, panes.count);
  for (size_t i = 0; i < panes.count; i++)
    for (Str rest = panes.items[i].text; rest.length;)
      map_entry(arena, &lines[i], str_cut(&rest, '\n'));
  buffer_add_text(out, "<div class=row>");
  VEC_FOR (pane, &panes) {
    add_text(out, "<div><h3>", pane->title, "</h3><pre>\n");
    for (Str rest = pane->text; rest.length;) {
      Str line = str_cut(&rest, '\n');
      bool shared = true;
      for (size_t i = 0; i < panes.count; i++)
        shared &= map_find(&lines[i], line) != NULL;
      buffer_add_text(out, shared ? "" : "<mark>");
      markup_add_escaped(out, line);
      buffer_add_text(out, shared ? "\n" : "</mark>\n");
    }
    buffer_add_text(out, "</pre></div>");
  }
  buffer_add_text(out, "</div>");
}

static void add_links(Buffer *out, const Reported *reported) {
  VEC_FOR (file, &reported->files) {
    buffer_add_text(out, "<a href='findings/");
    for (const char *c = reported->signature; *c; c++)
      if (isalnum((unsigned char)*c) || *c == '-')
        buffer_add_char(out, *c);
      else
        buffer_format(out, "%%%02x", (unsigned char)*c);
    buffer_format(out, "/%s'>%s</a> ", *file, *file);
  }
}

static void add_finding(Buffer *out, const Reported *reported, bool hidden) {
  Arena *arena = out->arena;
  const Finding *finding = &reported->finding;
  const char *verdict = verdict_name(finding->verdict);
  const char *blame = finding->blame.count ? names_join(arena, &finding->blame, " ") : "undecided";
  buffer_format(out, "<details%s class=%s data-verdict=%s", hidden ? " hidden" : "", verdict,
                verdict);
  add_text(out, " id=\"", reported->signature, "\"");
  add_text(out, " data-language=\"", reported->language, "\"");
  add_text(out, " data-tool=\"", blame, "\"");
  add_text(out, " data-isa=\"", reported->isa, "\">");
  buffer_format(out, "<summary><b>%s</b> ", verdict);
  add_text(out, "<i>", blame, "</i> ");
  add_text(out, "", finding->cause, " ");
  if (finding->source.length && finding->source.length <= LONGEST_SOURCE)
    add_text(out, "<code>", str_copy(arena, finding->source), "</code> ");
  add_text(out, "<small>", reported->isa, "</small></summary>");
  add_text(out, "<p>", finding->summary ? finding->summary : "", "</p>");
  add_block(out, reported->stored->input_name, reported->stored->input);
  add_panes(out, &finding->panes);
  if (finding->evidence.count)
    add_block(out, "Evidence", str_of(names_join(arena, &finding->evidence, "\n")));
  if (finding->constructs.count)
    add_text(out, "<p>Seen with: <code>", names_join(arena, &finding->constructs, " "),
             "</code></p>");
  add_block(out, "Commands", report_commands(arena, reported));
  buffer_add_text(out, "<p>");
  add_links(out, reported);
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
  buffer_format(out, "<p>%zu findings in %.0f cases, the worst first.</p>\n", findings->count,
                cases);
  report_plots(out, runs);
  buffer_add_text(out, "<nav>");
  static const char *const MENUS[][2] = {
      {"tool", "Blamed"}, {"verdict", "Verdict"}, {"isa", "ISA"}, {"language", "Input"}};
  for (size_t i = 0; i < COUNT_OF(MENUS); i++)
    buffer_format(out, "<label>%s <select name=%s><option value=''>all</select></label>",
                  MENUS[i][1], MENUS[i][0]);
  buffer_add_text(out, "<label>Text <input type=search></label><output></output></nav>\n");
  VEC_FOR (reported, findings)
    add_finding(out, reported, reported - findings->items >= SHOWN_AT_FIRST);
  buffer_format(out, "<button hidden value=%d>Show more</button>\n", SHOWN_AT_FIRST);
  buffer_add_text(out, SCRIPT);
}

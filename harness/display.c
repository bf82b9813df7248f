#include "harness/display.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "impl/support/map.h"

enum { DEFAULT_WIDTH = 180, INDENT = 4, GAP = 3, LONGEST_SOURCE = 200, MOST_OTHER_LINES = 20 };

#define BOLD "\x1b[1m"
#define FAINT "\x1b[2m"
#define RED "\x1b[1;31m"
#define GREEN "\x1b[32m"
#define YELLOW "\x1b[33m"

Display display_for_output(Buffer *out) {
  struct winsize size;
  bool terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0;
  const char *plain = getenv("NO_COLOR");
  return (Display){out, terminal && !(plain && *plain),
                   terminal && size.ws_col ? size.ws_col : DEFAULT_WIDTH};
}

static void paint(const Display *display, const char *colour, Str text) {
  bool painted = display->colour && colour;
  buffer_add_text(display->out, painted ? colour : "");
  buffer_add_printable(display->out, text);
  buffer_add_text(display->out, painted ? "\x1b[0m" : "");
}

static void add_note(const Display *display, const char *colour, const char *text) {
  buffer_fill(display->out, ' ', INDENT);
  paint(display, colour, str_of(text));
  buffer_add_char(display->out, '\n');
}

Panes panes_merge(Arena *arena, const Panes *panes) {
  Panes merged = {0};
  VEC_FOR (pane, panes) {
    size_t twin = 0;
    while (twin < merged.count && !str_equal(merged.items[twin].text, pane->text))
      twin++;
    if (twin == merged.count)
      VEC_PUSH(arena, &merged, *pane);
    else
      merged.items[twin].title = str_format(arena, "%s, %s", merged.items[twin].title, pane->title);
  }
  return merged;
}

typedef struct Column {
  StrVec lines; // the title first
  Map line_set;
  size_t width;
} Column;

static size_t width_of(Str text) {
  size_t width = 0;
  for (size_t i = 0; i < text.length; i++)
    width += (text.data[i] & 0xc0) != 0x80;
  return width;
}

static Column column_of(Arena *arena, const Pane *pane) {
  Column column = {.width = strlen(pane->title)};
  VEC_PUSH(arena, &column.lines, str_of(pane->title));
  for (Str rest = pane->text; rest.length;) {
    Str line = str_cut(&rest, '\n');
    char *spaced = arena_copy(arena, line.data, line.length);
    for (size_t i = 0; i < line.length; i++)
      spaced[i] = spaced[i] == '\t' ? ' ' : spaced[i];
    line.data = spaced;
    VEC_PUSH(arena, &column.lines, line);
    map_entry(arena, &column.line_set, line);
    column.width = width_of(line) > column.width ? width_of(line) : column.width;
  }
  return column;
}

static bool all_have(const Column *columns, size_t count, Str line) {
  for (size_t i = 0; i < count; i++)
    if (!map_find(&columns[i].line_set, line))
      return false;
  return true;
}

// Columns `first` up to `end`, beside each other.
static void add_columns(const Display *display, const Column *columns, size_t count, size_t first,
                        size_t end) {
  for (size_t row = 0;; row++) {
    size_t padding = INDENT;
    bool any = false;
    for (const Column *column = columns + first; column < columns + end; column++) {
      if (row < column->lines.count) {
        Str line = column->lines.items[row];
        buffer_fill(display->out, ' ', padding);
        paint(display, !row ? BOLD : all_have(columns, count, line) ? NULL : YELLOW, line);
        padding = -width_of(line);
        any = true;
      }
      padding += column->width + GAP;
    }
    if (!any)
      return;
    buffer_add_char(display->out, '\n');
  }
}

void display_panes(const Display *display, const Panes *panes) {
  Arena *arena = display->out->arena;
  Panes merged = panes_merge(arena, panes);
  Column *columns = ARENA_ARRAY(arena, Column, merged.count);
  for (size_t i = 0; i < merged.count; i++)
    columns[i] = column_of(arena, &merged.items[i]);
  for (size_t first = 0, end; first < merged.count; first = end) {
    size_t width = INDENT + columns[first].width;
    for (end = first + 1; end < merged.count; end++)
      if ((width += GAP + columns[end].width) > display->width)
        break;
    add_columns(display, columns, merged.count, first, end);
  }
}

void display_verdict(const Display *display, Verdict verdict, const Names *blame) {
  paint(display, verdict_is_mismatch(verdict) ? RED : GREEN, str_of(verdict_name(verdict)));
  if (blame && blame->count) {
    buffer_add_text(display->out, ", blames ");
    paint(display, BOLD, str_of(names_join(display->out->arena, blame, " and ")));
  }
}

void display_finding(const Display *display, const char *input, const Finding *finding) {
  Buffer *out = display->out;
  paint(display, BOLD, str_of(finding->file ? finding->file : input));
  if (finding->line)
    buffer_format(out, ":%u", finding->line);
  buffer_add_text(out, ": ");
  display_verdict(display, finding->verdict, &finding->blame);
  buffer_add_text(out, ": ");
  paint(display, NULL, str_of(finding->summary ? finding->summary : finding->cause));
  buffer_add_char(out, '\n');
  if (finding->source.length) {
    bool cut = finding->source.length > LONGEST_SOURCE;
    Str source = cut ? str_slice(finding->source, 0, LONGEST_SOURCE) : finding->source;
    add_note(display, NULL, str_format(out->arena, "> %.*s%s", STR_ARG(source), cut ? "..." : ""));
  }
  display_panes(display, &finding->panes);
  VEC_FOR (sentence, &finding->evidence)
    add_note(display, NULL, *sentence);
  add_note(display, FAINT, finding_signature(out->arena, finding));
}

typedef VEC(const Finding *) Occurrences;

static void add_other_lines(const Display *display, const Occurrences *occurrences) {
  Buffer text = {.arena = display->out->arena};
  for (size_t i = 1; i < occurrences->count && i <= MOST_OTHER_LINES; i++) {
    const Finding *other = occurrences->items[i];
    buffer_format(&text, "%s %s%s%u", i > 1 ? "," : "also at", other->file ? other->file : "",
                  other->file ? ":"
                  : i > 1     ? ""
                              : "line ",
                  other->line);
  }
  if (occurrences->count > MOST_OTHER_LINES + 1)
    buffer_format(&text, " and %zu more", occurrences->count - MOST_OTHER_LINES - 1);
  if (text.count)
    add_note(display, NULL, buffer_text(&text));
}

static void add_summary(const Display *display, const char *input, const Judgement *judgement,
                        size_t accepted) {
  Buffer *out = display->out;
  size_t counts[VERDICT_COUNT] = {0};
  VEC_FOR (finding, &judgement->findings)
    counts[finding->verdict]++;
  Names parts = {0};
  for (size_t verdict = VERDICT_COUNT; verdict--;)
    if (counts[verdict])
      VEC_PUSH(out->arena, &parts,
               str_format(out->arena, "%zu %s", counts[verdict], verdict_name(verdict)));
  if (accepted)
    VEC_PUSH(out->arena, &parts, str_format(out->arena, "%zu in the baseline", accepted));
  paint(display, BOLD, str_of(input));
  buffer_add_text(out, ": ");
  display_verdict(display, judgement_verdict(judgement), NULL);
  if (parts.count)
    buffer_format(out, " (%s)", names_join(out->arena, &parts, ", "));
  buffer_add_char(out, '\n');
  VEC_FOR (part, &judgement->not_compared)
    add_note(display, FAINT, str_format(out->arena, "not compared: %s", *part));
}

void display_judgement(const Display *display, const char *input, const Judgement *judgement,
                       size_t accepted, bool verbose) {
  Arena *arena = display->out->arena;
  display_panes(display, &judgement->panes);
  IntMap causes = {0};
  VEC_FOR (finding, &judgement->findings) {
    if (!verbose && !verdict_is_mismatch(finding->verdict))
      continue;
    IntMapEntry *entry = int_map_entry(arena, &causes, finding_hash(finding));
    if (!entry->value)
      entry->value = ARENA_NEW(arena, Occurrences);
    VEC_PUSH(arena, (Occurrences *)entry->value, finding);
  }
  VEC_FOR (entry, &causes.entries) {
    const Occurrences *occurrences = entry->value;
    display_finding(display, input, occurrences->items[0]);
    add_other_lines(display, occurrences);
    buffer_add_char(display->out, '\n');
  }
  buffer_add_printable(display->out, judgement->messages);
  add_summary(display, input, judgement, accepted);
}

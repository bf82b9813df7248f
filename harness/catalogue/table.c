// The catalogue as a Markdown page: counted faults with wrong code first, then what is not counted.
#include <stdlib.h>

#include "harness/asm/execution/conclude.h"
#include "harness/catalogue/entry.h"
#include "harness/markup.h"

typedef enum {
  PART_EXECUTED,
  PART_WRONG_CODE,
  PART_CRASH,
  PART_ROUND_TRIP,
  PART_DIFFERS,
  PART_ACCEPTANCE,
  // The rest are not counted.
  PART_UNSUPPORTED,
  PART_DELIBERATE,
  PART_COUNT
} Part;

static const char *const HEADINGS[PART_COUNT] = {"Wrong code, shown by execution",
                                                 "Wrong code, shown by a rule or by decoding",
                                                 "Crashes and hangs",
                                                 "Output that does not read back",
                                                 "Other wrong output",
                                                 "Wrongly accepted or rejected",
                                                 "Unsupported features",
                                                 "Deliberate differences"};

static bool was_executed(const Finding *finding) {
  VEC_FOR (sentence, &finding->evidence)
    if (str_starts_with(str_of(*sentence), STR(EXECUTION_EVIDENCE)))
      return true;
  return false;
}

static Part part_of(Arena *arena, const char *path, const Entry *entry) {
  if (str_starts_with(str_of(path), STR("unsupported/")))
    return PART_UNSUPPORTED;
  if (!str_starts_with(str_of(path), STR("findings/")))
    return PART_DELIBERATE;
  Finding finding;
  json_to_finding(arena, entry->stored.json, &finding);
  switch (finding.verdict) {
  case VERDICT_WRONG_CODE:
    return was_executed(&finding) ? PART_EXECUTED : PART_WRONG_CODE;
  case VERDICT_CRASH:
  case VERDICT_TIMEOUT:
    return PART_CRASH;
  case VERDICT_ROUND_TRIP:
    return PART_ROUND_TRIP;
  case VERDICT_DIFFERS:
    return PART_DIFFERS;
  default:
    return PART_ACCEPTANCE;
  }
}

// For LLVM, each major version that has the same verdict and blame, and with a question mark each
// on which the comparison that shows the fault may not have been made.
static const char *affected_versions(Arena *arena, const Entry *entry) {
  const char *tool = json_member(entry->review, "tool");
  json_t *record = entry->stored.json, *others = json_object_get(record, "other_versions");
  if (strcmp(tool, "llvm") != 0)
    return json_member(json_object_get(record, "versions"), tool);
  Names majors = {0};
  for (size_t i = 0; i <= json_array_size(others); i++) {
    const json_t *verdict = i < json_array_size(others) ? json_array_get(others, i) : record;
    Str version = str_of(json_member(json_object_get(verdict, "versions"), tool));
    const char *major = str_copy(arena, str_cut(&version, '.'));
    if (json_equal(json_object_get(verdict, "verdict"), json_object_get(record, "verdict")) &&
        json_equal(json_object_get(verdict, "blame"), json_object_get(record, "blame")))
      names_add(arena, &majors, major);
    else if (json_object_get(verdict, "not_compared"))
      names_add(arena, &majors, str_format(arena, "%s?", major));
  }
  names_sort(&majors);
  return names_join(arena, &majors, ", ");
}

// "owner/repository#number" is an issue on GitHub; anything else is shown as it is.
static void add_report(Buffer *out, const char *report) {
  char repository[128], number[16];
  int length = 0;
  bool on_github =
      sscanf(report, "%127[A-Za-z0-9_./-]#%15[0-9]%n", repository, number, &length) == 2 &&
      !report[length];
  buffer_add_text(out, on_github ? " [" : " ");
  markup_add_markdown_text(out, report);
  if (on_github)
    buffer_format(out, "](https://github.com/%s/issues/%s)", repository, number);
}

static void add_row(Buffer *out, const char *path, const Entry *entry) {
  Arena *arena = out->arena;
  buffer_add_text(out, "| [");
  markup_add_markdown_text(out, json_member(entry->review, "title"));
  buffer_format(out, "](%s) | %s | ", path, json_member(entry->stored.json, "language"));
  markup_add_markdown_text(out, json_member(entry->review, "tool"));
  buffer_format(out, " | %s |", affected_versions(arena, entry));
  Names reports = json_to_names(arena, json_object_get(entry->review, "reports"));
  VEC_FOR (report, &reports)
    add_report(out, *report);
  buffer_add_text(out, " |\n");
}

static int by_language_tool_and_title(const void *a, const void *b) {
  const Entry *first = a, *second = b;
  int order = strcmp(json_member(first->stored.json, "language"),
                     json_member(second->stored.json, "language"));
  static const char *const KEYS[] = {"tool", "title"};
  for (size_t i = 0; i < COUNT_OF(KEYS) && !order; i++)
    order = strcmp(json_member(first->review, KEYS[i]), json_member(second->review, KEYS[i]));
  return order;
}

// "asm 12, mir 3", for entries that are sorted by language.
static const char *count_by_language(Arena *arena, const Names *languages) {
  Names counts = {0};
  for (size_t first = 0, end = 0; first < languages->count; first = end) {
    while (end < languages->count && strcmp(languages->items[end], languages->items[first]) == 0)
      end++;
    VEC_PUSH(arena, &counts, str_format(arena, "%s %zu", languages->items[first], end - first));
  }
  return names_join(arena, &counts, ", ");
}

void catalogue_table(Buffer *out, const char *root, Entries *entries) {
  if (entries->count)
    qsort(entries->items, entries->count, sizeof(Entry), by_language_tool_and_title);
  Buffer rows[PART_COUNT];
  size_t counts[PART_COUNT] = {0};
  Names faults = {0}; // the language of each
  for (Part part = 0; part < PART_COUNT; part++)
    rows[part] = (Buffer){.arena = out->arena};
  VEC_FOR (entry, entries) {
    const char *path = entry->folder + strlen(root);
    Part part = part_of(out->arena, path, entry);
    add_row(&rows[part], path, entry);
    counts[part]++;
    if (part < PART_UNSUPPORTED)
      VEC_PUSH(out->arena, &faults, json_member(entry->stored.json, "language"));
  }
  buffer_format(
      out,
      "# Faults in other tools\n\n"
      "**%zu distinct causes**, of which %zu are wrong code shown by execution.\n"
      "By input: %s.\n"
      "Unsupported features and deliberate differences come last, and are not counted.\n\n"
      "Each folder has the minimal input, `finding.json` with the stock tools' commands, output\n"
      "and versions, and `review.json` with the reason for the blame. The reviews, and so the\n"
      "grouping into causes, are model-labelled. Nothing here has been filed upstream.\n"
      "A version is listed if it gives the same verdict, and has a `?` if it shows no mismatch\n"
      "but could not be compared in full.\n\n"
      "`difftest catalogue` writes this page, and `difftest replay` checks every entry.\n",
      faults.count, counts[PART_EXECUTED], count_by_language(out->arena, &faults));
  for (Part part = 0; part < PART_COUNT; part++)
    if (counts[part])
      buffer_format(out,
                    "\n## %s (%zu%s)\n\n| Case | Input | Tool | Versions | Public report |\n"
                    "|---|---|---|---|---|\n%s",
                    HEADINGS[part], counts[part], part < PART_UNSUPPORTED ? "" : ", not counted",
                    buffer_text(&rows[part]));
}

#include "harness/display.h"
#include "harness/markup.h"
#include "harness/report/report.h"

static void add_paragraph(Buffer *out, const char *prefix, const char *text) {
  buffer_add_text(out, prefix);
  markup_add_markdown_text(out, text);
  buffer_add_text(out, "\n\n");
}

Str report_commands(Arena *arena, const Reported *reported) {
  Buffer commands = {.arena = arena};
  json_t *versions = json_object_get(reported->stored->json, "versions"), *command;
  json_t *all = json_object_get(reported->stored->json, "commands");
  const char *tool;
  json_object_foreach(all, tool, command) {
    if (json_is_string(command) &&
        (strcmp(tool, "ours") != 0 || names_contain(&reported->finding.blame, tool)))
      buffer_format(&commands, "%s  # %s %s\n", json_string_value(command), tool,
                    json_member(versions, tool));
  }
  return buffer_str(&commands);
}

void report_issue(Buffer *out, const Reported *reported) {
  Arena *arena = out->arena;
  const Finding *finding = &reported->finding;
  add_paragraph(out, "# ",
                str_format(arena, "[%s] %s: %s", reported->isa, verdict_name(finding->verdict),
                           finding->cause));
  if (finding->summary)
    add_paragraph(out, "", finding->summary);
  add_paragraph(
      out, "The evidence blames ",
      str_format(arena, "%s.",
                 finding->blame.count ? names_join(arena, &finding->blame, " and ") : "no tool"));
  add_paragraph(out, "## ", reported->stored->input_name);
  markup_add_code_block(out, "", reported->stored->input);

  buffer_add_text(out, "## Commands\n\n");
  markup_add_code_block(out, "sh", report_commands(arena, reported));

  Panes panes = panes_merge(arena, &finding->panes);
  VEC_FOR (pane, &panes) {
    add_paragraph(out, "## Output of ", pane->title);
    markup_add_code_block(out, "", pane->text);
  }
  if (finding->evidence.count) {
    buffer_add_text(out, "## Evidence\n\n");
    markup_add_code_block(out, "", str_of(names_join(arena, &finding->evidence, "\n")));
  }
  if (finding->constructs.count > 1)
    add_paragraph(out, "Seen with: ", names_join(arena, &finding->constructs, ", "));
  buffer_add_text(out, "This draft was made by difftest (\"ours\" is its own implementation). "
                       "Review it before filing.\n");
}

#include "harness/catalogue/entry.h"

#include <errno.h>

#include "harness/campaign/regression.h"
#include "harness/session.h"
#include "oracles/folder.h"

const char *entry_open(Arena *arena, const char *folder, Entry *entry) {
  static const char *const REQUIRED[] = {"tool", "title", "reason"};
  const char *problem = NULL, *path = path_join(arena, folder, REVIEW_FILE);
  *entry = (Entry){.folder = folder, .review = json_read_file(arena, path, &problem)};
  for (size_t i = 0; i < COUNT_OF(REQUIRED) && !problem; i++)
    if (!json_member(entry->review, REQUIRED[i])[0])
      problem = str_format(arena, "%s: it has no \"%s\"", path, REQUIRED[i]);
  return problem;
}

void entry_close(Entry *entry) {
  json_decref(entry->review);
  json_decref(entry->stored.json);
}

// The worst mismatch that does not contradict the review, and of those one that agrees with it.
static const Finding *reviewed_finding(const json_t *review, const Judgement *judgement) {
  const char *verdict = json_member(review, "verdict"), *tool = json_member(review, "tool");
  const char *cause = json_member(review, "cause");
  const Finding *best = NULL;
  VEC_FOR (finding, &judgement->findings) {
    bool blamed = names_contain(&finding->blame, tool);
    if (!verdict_is_mismatch(finding->verdict) || (finding->blame.count && !blamed) ||
        (cause[0] && strcmp(cause, finding->cause) != 0) ||
        (verdict[0] && strcmp(verdict, verdict_name(finding->verdict)) != 0))
      continue;
    if (!best || finding->verdict > best->verdict ||
        (finding->verdict == best->verdict && blamed && !best->blame.count))
      best = finding;
  }
  return best;
}

static int judge_with(Arena *arena, const Tools *tools, const Case *input, Entry *entry) {
  Session session = session_open(language_of(input), tools);
  const Judgement *judgement = session_judge(&session, arena, JUDGE_FULL, input, 1);
  json_t *record = entry->stored.json;
  if (record && judgement->missing_oracle) {
    fprintf(stderr, "note: %s lacks a version: %s\n", entry->folder, judgement->missing_oracle);
    session_close(&session);
    return 0;
  }
  int status = judgement_complain(judgement, entry->folder);
  const Finding *finding = NULL;
  Finding recorded;
  if (!record)
    finding = reviewed_finding(entry->review, judgement);
  else if (json_to_finding(arena, record, &recorded) &&
           !(finding = regression_finding(judgement, &recorded)))
    finding = judgement_worst(judgement);
  if (!status && !record && !finding)
    status = complain(EXIT_MISMATCH, "%s: no finding fits its review", entry->folder);
  if (!status) {
    StoredFinding today = regression_make(arena, &session, input, judgement, finding);
    if (record) {
      if (!finding && judgement->not_compared.count)
        json_object_set_new(today.json, "not_compared", json_names(&judgement->not_compared));
      regression_record_other(record, today.json);
      json_decref(today.json);
    } else {
      entry->stored = today;
    }
  }
  session_close(&session);
  return status;
}

// Two causes may show in the same way; the later then gets a number.
static int name_after_signature(Arena *arena, Entry *entry) {
  const char *signature = json_member(entry->stored.json, "signature");
  Str parent = {entry->folder, (size_t)(basename(entry->folder) - entry->folder)};
  const char *wanted = str_format(arena, "%.*s%s", STR_ARG(parent), signature);
  for (int number = 2; strcmp(wanted, entry->folder) != 0 && is_folder(wanted); number++)
    wanted = str_format(arena, "%.*s%s-%d", STR_ARG(parent), signature, number);
  if (rename(entry->folder, wanted) != 0)
    return complain(EXIT_USAGE, "cannot rename %s: %s", entry->folder, strerror(errno));
  entry->folder = wanted;
  return 0;
}

// A campaign saw more constructs with this cause than the minimal input has.
static void keep_constructs(Arena *arena, Entry *entry) {
  StoredFinding earlier;
  if (!stored_finding_read(arena, entry->folder, &earlier) &&
      json_equal(json_object_get(earlier.json, "signature"),
                 json_object_get(entry->stored.json, "signature"))) {
    Names constructs = json_to_names(arena, json_object_get(earlier.json, "constructs"));
    stored_finding_add_constructs(&entry->stored, &constructs);
  }
  json_decref(earlier.json);
}

static const char *load_input(Arena *arena, const char *folder, Case *input) {
  static const CaseOptions NO_OPTIONS;
  StoredFinding stored;
  if (!stored_input_read(arena, folder, &stored))
    return "it has no input file";
  *input = (Case){.name = stored.input_name, .text = stored.input, .options = &NO_OPTIONS};
  const char *problem = case_apply_first_line(arena, input);
  return problem || language_of(input) ? problem : "its language is not known";
}

int entry_record(Arena *arena, const ToolSets *sets, Entry *entry) {
  Case input;
  const char *problem = load_input(arena, entry->folder, &input);
  if (problem)
    return complain(EXIT_USAGE, "%s: %s", entry->folder, problem);
  input = case_standalone(arena, language_of(&input), &input);
  int status = 0;
  for (size_t i = 0; i < sets->count && !status; i++)
    status = judge_with(arena, &sets->items[i], &input, entry);
  if (status)
    return status;
  keep_constructs(arena, entry);
  if ((problem = stored_finding_write(arena, entry->folder, &entry->stored)))
    return complain(EXIT_USAGE, "%s", problem);
  return name_after_signature(arena, entry);
}

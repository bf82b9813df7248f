#include "harness/campaign/regression.h"

const char *replay_result_name(ReplayResult result) {
  static const char *const NAMES[REPLAY_RESULT_COUNT] = {
      "as recorded",    "fixed upstream", "fixed in ours", "not run",
      "ours regressed", "changed",        "unreadable"};
  return NAMES[result];
}

json_t *current_versions(Arena *arena, const Tools *tools) {
  json_t *versions = json_object();
  const char *problem, *path;
  VEC_FOR (llvm, &tools->llvm)
    if ((path = find_llvm_program(arena, llvm, "llvm-tblgen", &problem)) ||
        (path = find_llvm_program(arena, llvm, "llvm-mc", &problem)))
      json_object_set_new(versions, llvm->name, json_string(program_version(arena, path)));
  VEC_FOR (gas, &tools->gas)
    if (gas->path)
      json_object_set_new(versions, gas->name, json_string(program_version(arena, gas->path)));
  return versions;
}

// Whether a tool that the verdict was recorded with is now at another version, or is left out.
static bool versions_differ(json_t *verdict, json_t *versions) {
  json_t *recorded = json_object_get(verdict, "versions"), *version;
  const char *tool;
  json_object_foreach(recorded, tool, version) {
    Str family = tool_family(tool);
    if ((str_is(family, "llvm") || str_is(family, "gas")) &&
        !json_equal(version, json_object_get(versions, tool)))
      return true;
  }
  return false;
}

static bool blames_family(const Names *blame, Str family) {
  VEC_FOR (tool, blame)
    if (str_equal(tool_family(*tool), family))
      return true;
  return false;
}

static bool blames_all_of(const Names *blame, const Names *other) {
  VEC_FOR (tool, other)
    if (!blames_family(blame, tool_family(*tool)))
      return false;
  return true;
}

const Finding *regression_finding(const Judgement *judgement, const Finding *expected) {
  VEC_FOR (finding, &judgement->findings)
    if (finding->verdict == expected->verdict && blames_all_of(&finding->blame, &expected->blame) &&
        blames_all_of(&expected->blame, &finding->blame))
      return finding;
  return NULL;
}

static bool shows(const Judgement *judgement, const Finding *expected) {
  return verdict_is_mismatch(expected->verdict) ? regression_finding(judgement, expected) != NULL
                                                : judgement_verdict(judgement) == expected->verdict;
}

// The place in "other_versions" of the verdict for these versions, or the list's size.
static size_t place_for_versions(json_t *record, json_t *versions) {
  json_t *others = json_object_get(record, "other_versions");
  size_t place = 0;
  while (place < json_array_size(others) &&
         versions_differ(json_array_get(others, place), versions))
    place++;
  return place;
}

ReplayResult regression_check(Arena *arena, json_t *record, json_t *versions,
                              const Judgement *judgement, Finding *expected) {
  *expected = (Finding){.verdict = VERDICT_SAME};
  json_t *other = json_array_get(json_object_get(record, "other_versions"),
                                 place_for_versions(record, versions));
  json_t *verdict = other && versions_differ(record, versions) ? other : record;
  if (verdict && !json_to_finding(arena, verdict, expected))
    return REPLAY_UNREADABLE;
  bool blamed_ours = names_contain(&expected->blame, "ours");
  if (judgement_blames(judgement, "ours") && !blamed_ours)
    return REPLAY_OURS_REGRESSED;
  if (!verdict || shows(judgement, expected))
    return REPLAY_HOLDS;
  if (judgement_worst(judgement))
    return REPLAY_CHANGED;
  if (blamed_ours)
    return REPLAY_FIXED_IN_OURS;
  if (!versions_differ(verdict, versions))
    return REPLAY_CHANGED;
  return verdict_is_mismatch(expected->verdict) ? REPLAY_FIXED_UPSTREAM : REPLAY_HOLDS;
}

StoredFinding regression_make(Arena *arena, const Session *session, const Case *input,
                              const Judgement *judgement, const Finding *finding) {
  StoredFinding today = stored_finding_make(arena, session->language, input, judgement, finding);
  json_t *versions = current_versions(arena, session->tools);
  VEC_FOR (tool, &judgement->tools)
    json_object_set(json_object_get(today.json, "versions"), tool->name,
                    json_object_get(versions, tool->name));
  json_decref(versions);
  return today;
}

void regression_record(json_t *record, json_t *today) {
  if (versions_differ(record, json_object_get(today, "versions")))
    regression_record_other(record, today);
  else
    json_object_update(record, today);
}

void regression_record_other(json_t *record, json_t *today) {
  json_t *versions = json_object_get(today, "versions");
  if (!versions_differ(record, versions))
    return;
  if (!json_is_array(json_object_get(record, "other_versions")))
    json_object_set_new(record, "other_versions", json_array());
  json_t *others = json_object_get(record, "other_versions");
  json_array_remove(others, place_for_versions(record, versions));
  json_array_append_new(others, json_pack("{sO sO sO sO*}", "versions", versions, "verdict",
                                          json_object_get(today, "verdict"), "blame",
                                          json_object_get(today, "blame"), "not_compared",
                                          json_object_get(today, "not_compared")));
}

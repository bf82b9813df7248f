// difftest promote: keeps a finding or a file as a regression case, with today's verdict.
#include <inttypes.h>

#include "harness/campaign/regression.h"
#include "harness/cli/commands.h"
#include "oracles/folder.h"

static const char *case_name(Arena *arena, const char *path) {
  Str name = str_of(path);
  while (str_ends_with(name, STR("/")))
    name.length--;
  char *last = basename(str_copy(arena, name));
  char *dot = strrchr(last, '.');
  if (dot && !is_folder(path))
    *dot = '\0';
  return last;
}

static int store_case(Arena *arena, const char *folder, StoredFinding today) {
  StoredFinding kept = today;
  const char *problem = NULL;
  if (!is_folder(folder))
    json_incref(kept.json);
  else if (!(problem = stored_finding_read(arena, folder, &kept)) &&
           !str_equal(kept.input, today.input))
    problem = str_format(arena, "%s holds another input; rename this one", folder);
  else if (!problem)
    regression_record(kept.json, today.json);
  if (!problem)
    problem = stored_finding_write(arena, folder, &kept);
  json_decref(kept.json);
  if (problem)
    return complain(EXIT_USAGE, "%s", problem);
  printf("%s: recorded as %s\n", folder, json_member(today.json, "verdict"));
  return 0;
}

static int promote(const Session *session, Arena *arena, const Options *options, const Case *given,
                   const char *name) {
  Case input = case_standalone(arena, session->language, given);
  const Judgement *judgement = session_judge(session, arena, JUDGE_FULL, &input, 1);
  int status = judgement_complain(judgement, given->name);
  if (status)
    return status;
  const Finding *finding = chosen_finding(arena, options, judgement);
  if (!finding && options->signature)
    return complain(EXIT_USAGE, "%s has no finding with that signature", given->name);
  if (!name[0] || name[0] == '.' || strcmp(name, "input") == 0 || strcmp(name, "-") == 0)
    name = str_format(arena, "%016" PRIx64, str_hash(input.text));
  StoredFinding today = regression_make(arena, session, &input, judgement, finding);
  status =
      store_case(arena,
                 str_format(arena, "%s/%s/regressions/%s", options->out ? options->out : "corpus",
                            session->language->name, name),
                 today);
  json_decref(today.json);
  return status;
}

int promote_command(Arena *arena, const char *name, const Options *options) {
  (void)name;
  const char *given = options->arguments.items[0], *path = given;
  if (is_folder(given)) {
    StoredFinding stored;
    const char *problem = stored_finding_read(arena, given, &stored);
    if (problem)
      return complain(EXIT_USAGE, "%s", problem);
    json_decref(stored.json);
    path = path_join(arena, given, stored.input_name);
  }
  Case input;
  Session session = {0};
  int status = open_for_file(arena, options, path, &input, &session);
  if (!status)
    status = promote(&session, arena, options, &input, case_name(arena, given));
  session_close(&session);
  return status;
}

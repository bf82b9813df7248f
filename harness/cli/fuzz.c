// difftest fuzz, sweep, seeds and merge: the commands that write campaigns.
#include "harness/asm/asm.h"
#include "harness/campaign/campaign.h"
#include "harness/campaign/progress.h"
#include "harness/campaign/store.h"
#include "harness/cli/commands.h"
#include "harness/engine/engine.h"
#include "harness/engine/seeds.h"
#include "impl/support/file.h"
#include "oracles/asm/target.h"
#include "oracles/folder.h"

int fuzz_command(Arena *arena, const char *name, const Options *options) {
  const char *wanted = options->arguments.items[0];
  const Language *language = language_named(wanted);
  bool builtin = !options->engine || strcmp(options->engine, "builtin") == 0;
  if (!language || !(language->generate || (language->exercise && options->standalone))) {
    Names known = {0};
    for (const Language *const *each = LANGUAGES; *each; each++)
      if ((*each)->generate)
        VEC_PUSH(arena, &known, (*each)->name);
    return complain(EXIT_USAGE, "cannot fuzz '%s'; choose from %s", wanted,
                    names_join(arena, &known, ", "));
  }
  CaseSource *source = builtin ? generate_cases : engine_named(options->engine);
  if (!source)
    return complain(EXIT_USAGE, "there is no engine '%s'; choose from builtin, libfuzzer, afl",
                    options->engine);
  if (options->standalone && (builtin || !language->exercise))
    return complain(EXIT_USAGE, "--standalone needs an --engine, and a language that we implement");
  return campaign_run(arena, options, language,
                      str_format(arena, "%s %s%s%s%s", name, wanted, builtin ? "" : " --engine ",
                                 builtin ? "" : options->engine,
                                 options->standalone ? " --standalone" : ""),
                      source);
}

int seeds_command(Arena *arena, const char *name, const Options *options) {
  const Language *language = language_named(options->arguments.items[0]);
  if (!language || !options->out)
    return complain(EXIT_USAGE, "%s needs a language and --out DIR", name);
  Tools tools;
  int status = tools_from_options(arena, options, language->timeout, &tools);
  int error = status ? 0
                     : seeds_write(arena, &(Session){.language = language, .tools = &tools},
                                   &options->input, &(Rng){1}, NULL, options->out);
  return error ? complain(EXIT_USAGE, "%s: %s", options->out, strerror(error)) : status;
}

int sweep_command(Arena *arena, const char *name, const Options *options) {
  AsmTarget target;
  const char *problem = asm_target_parse(arena, ASM_TARGET_NAMES(&options->input), &target);
  return problem ? complain(EXIT_USAGE, "%s", problem)
                 : campaign_run(arena, options, &ASM_LANGUAGE, name, enumerate_cases);
}

static int merge_corpus(Arena *arena, Store *into, const char *folder) {
  Names paths = {0};
  folder_list(arena, path_join(arena, folder, "corpus"), &paths);
  int status = 0;
  for (size_t i = 0; i < paths.count && !status; i++) {
    Str text;
    int error = file_read(arena, paths.items[i], &text);
    const char *ending = strrchr(basename(paths.items[i]), '.');
    status = error ? complain(EXIT_USAGE, "%s: %s", paths.items[i], strerror(error))
                   : store_add_to_corpus(into, ending ? ending : "", text);
  }
  return status;
}

static int merge_campaign(Store *into, Progress *progress, const char *folder) {
  Store from;
  Progress theirs = {0};
  int status = store_read(&from, folder);
  for (size_t i = 0; i < from.entries.entries.count && !status; i++) {
    const MapEntry *entry = &from.entries.entries.items[i];
    StoredFinding stored = ((StoreEntry *)entry->value)->stored;
    json_incref(stored.json);
    status = store_add(into, entry->key, stored, &(bool){false});
  }
  if (!status && !(status = merge_corpus(&from.arena, into, folder)) &&
      !(status = progress_read(&theirs, &from.arena, folder)))
    status = progress_merge(progress, &theirs);
  progress_close(&theirs);
  store_close(&from);
  return status;
}

int merge_command(Arena *arena, const char *name, const Options *options) {
  if (!options->out)
    return complain(EXIT_USAGE, "%s needs --out DIR", name);
  Store store;
  Progress progress = {0};
  int status = store_open(&store, options->out);
  if (!status)
    status = progress_read(&progress, arena, options->out);
  for (size_t i = 0; i < options->arguments.count && !status; i++)
    status = merge_campaign(&store, &progress, options->arguments.items[i]);
  if (!status)
    printf("%s has %zu findings and %zu cases in its corpus\n", options->out, store.findings,
           store.corpus_files);
  progress_close(&progress);
  store_close(&store);
  return status;
}

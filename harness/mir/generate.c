// Chooses a batch's target, and how each of its cases is made.
#include "harness/mir/generate.h"

#include "harness/options.h"
#include "impl/support/file.h"
#include "oracles/folder.h"

// A seed has a module and a whole function, so it costs as much as ten generated cases.
enum { SEED_ODDS = 32, MUTATION_ODDS = 6 };

static const char *const TRIPLES[] = {
    MIR_DEFAULT_TRIPLE,  "x86_64-linux-gnu",      "aarch64-linux-gnu", "armv7-linux-gnueabihf",
    "riscv64-linux-gnu", "powerpc64le-linux-gnu", "s390x-linux-gnu",   "amdgcn-amd-amdhsa"};
// Each costs a worker, and differs from the others only in its vocabulary and its few hooks.
static const char *const RARE_TRIPLES[] = {"hexagon", "loongarch64", "sparcv9", "wasm32",
                                           "nvptx64", "avr",         "bpfel"};

// A seed's name starts with its architecture, as triples spell it.
static void load_seeds(Arena *arena, Str triple, StrVec *seeds) {
  Str architecture = str_cut(&triple, '-');
  const char *prefix = str_format(arena, "%.*s-", STR_ARG(architecture));
  Names paths = {0};
  folder_list(arena, data_path(arena, "corpus/mir/seeds"), &paths);
  VEC_FOR (path, &paths) {
    Str text;
    if (str_starts_with(str_of(basename(*path)), str_of(prefix)) && !file_read(arena, *path, &text))
      VEC_PUSH(arena, seeds, str_from(text, first_line_length(text)));
  }
}

static const MirStock *stock_for(MirSession *session, const MirHost *host) {
  MapEntry *entry = map_entry(&session->arena, &session->stocks, str_of(host->triple));
  if (!entry->value) {
    MirStock *stock = entry->value = mir_stock_make(&session->arena, &host->vocabulary);
    load_seeds(&session->arena, str_of(host->triple), &stock->seeds);
  }
  return entry->value;
}

// The verifier would stop most mutants before the printer sees them.
static Str without_verifier(Arena *arena, Str seed) {
  const char *body = strstr(seed.data, "\nbody:");
  return body ? str_of(str_format(arena, "%.*s\nfailedISel: true%s", (int)(body - seed.data),
                                  seed.data, body))
              : seed;
}

static Str make_text(Arena *arena, Rng *rng, const MirStock *stock, bool runs_passes) {
  if (!stock->seeds.count || (!runs_passes && !rng_one_in(rng, SEED_ODDS))) {
    Str text = mir_generate_file(arena, rng, stock);
    return rng_one_in(rng, MUTATION_ODDS) ? mir_mutate(arena, rng, stock, text) : text;
  }
  Str text = RNG_PICK_VEC(rng, &stock->seeds);
  if (!runs_passes && rng_one_in(rng, 2))
    text = without_verifier(arena, text);
  do
    text = mir_mutate(arena, rng, stock, text);
  while (rng_one_in(rng, 3));
  return text;
}

const char *mir_generate(void *session, Arena *arena, Rng *rng, const CaseOptions *fixed,
                         size_t count, Cases *cases) {
  CaseOptions *options = arena_copy(arena, fixed, sizeof *fixed);
  if (!options->triple)
    options->triple = rng_one_in(rng, 4)   ? MIR_DEFAULT_TRIPLE
                      : rng_one_in(rng, 6) ? RNG_PICK(rng, RARE_TRIPLES)
                                           : RNG_PICK(rng, TRIPLES);
  Judgement failure = {0};
  const MirHost *host = mir_session_host(session, options->triple, &failure);
  if (failure.bad_input)
    return failure.bad_input;
  const MirStock *stock = host ? stock_for(session, host) : NULL;
  // Without a worker, judging the empty cases reports the missing oracle.
  for (size_t i = 0; i < count; i++)
    VEC_PUSH(arena, cases,
             (Case){.name = "input.mir",
                    .text = stock
                                ? make_text(arena, rng, stock, fixed->run_pass || fixed->stop_after)
                                : STR(""),
                    .options = options,
                    .generated = true});
  return NULL;
}

// difftest-mir: reads a MIR file, and prints it again or prints its tree.
#include <getopt.h>
#include <stdlib.h>

#include "impl/mir/mir.h"
#include "impl/support/file.h"

#define MEMORY_LIMIT ((size_t)8 << 30)

enum { EXIT_REJECTED = 1, EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: difftest-mir [--target FILE] [--json] [-o OUT] FILE\n"
    "\n"
    "Checks LLVM 22 Machine IR and prints it. FILE may be - for standard input.\n"
    "\n"
    "  --target FILE  check names against a vocabulary from `difftest mir --dump-target TRIPLE`\n"
    "  --json         print the tree\n"
    "  -o OUT         write to OUT instead of standard output\n";

typedef struct Job {
  Arena arena;
  SourceSet sources;
  Diagnostics diagnostics;
  const char *input, *output, *target;
  bool json;
  MirStatus status;
  Buffer out;
} Job;

static _Noreturn void die(const char *path, const char *problem) {
  fprintf(stderr, "difftest-mir: %s: %s\n", path, problem);
  exit(EXIT_USAGE);
}

static void read_arguments(Job *job, int argc, char **argv) {
  static const struct option options[] = {
      {"target", required_argument, NULL, 't'},
      {"json", no_argument, NULL, 'j'},
      {"help", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'v'},
      {0},
  };
  int option;
  while ((option = getopt_long(argc, argv, "o:h", options, NULL)) != -1) {
    if (option == 't') {
      job->target = optarg;
    } else if (option == 'j') {
      job->json = true;
    } else if (option == 'o') {
      job->output = optarg;
    } else if (option == 'h' || option == 'v') {
      fputs(option == 'h' ? usage : "difftest-mir " DIFFTEST_VERSION "\n", stdout);
      exit(EXIT_SUCCESS);
    } else {
      break;
    }
  }
  if (option == '?' || optind != argc - 1) {
    fputs(usage, stderr);
    exit(EXIT_USAGE);
  }
  job->input = argv[optind];
}

static Str read_file(Job *job, const char *path) {
  Str text;
  int error = file_read_argument(&job->arena, path, &text);
  if (error)
    die(path, strerror(error));
  return text;
}

static void translate(void *context) {
  Job *job = context;
  MirVocabulary vocabulary;
  const char *problem =
      job->target ? mir_vocabulary_read(&job->arena, read_file(job, job->target), &vocabulary)
                  : NULL;
  if (problem)
    die(job->target, problem);
  const char *name = strcmp(job->input, "-") == 0 ? "<stdin>" : job->input;
  const Source *source = source_add(&job->sources, name, read_file(job, job->input), &problem);
  if (!source)
    die(name, problem);
  MirTree tree = {.arena = &job->arena};
  job->status = mir_parse(source, job->target ? &vocabulary : NULL, &tree, &job->diagnostics);
  if (job->status != MIR_ACCEPTED)
    return;
  VEC_RESERVE(&job->arena, &job->out, source->text.length + 1);
  if (job->json) {
    mir_write_json(&tree, tree.nodes.items, &job->sources, &job->out);
    buffer_add_char(&job->out, '\n');
  } else {
    mir_print(&tree, &job->out);
  }
}

int main(int argc, char **argv) {
  // Static, so that its memory is left to the system and yet is no leak.
  static Job job = {.arena.limit = MEMORY_LIMIT, .output = "-"};
  job.sources.arena = job.out.arena = &job.arena;
  job.diagnostics.sources = &job.sources;
  read_arguments(&job, argc, argv);
  if (arena_run(&job.arena, translate, &job) == ARENA_EXHAUSTED)
    die(job.input, "needs more than 8 GiB of memory");
  diagnostics_print(&job.diagnostics, stderr);
  if (job.status != MIR_ACCEPTED)
    return EXIT_REJECTED;
  int error = file_write(job.output, buffer_str(&job.out));
  if (error)
    die(job.output, strerror(error));
  return EXIT_SUCCESS;
}

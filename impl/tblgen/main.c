// difftest-tblgen: reads a TableGen file and runs one back end, with llvm-tblgen's flags.
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

#include "impl/matcher/emit.h"
#include "impl/spirv/generate.h"
#include "impl/support/file.h"
#include "impl/support/spelling.h"
#include "impl/tablegen/tablegen.h"

#define MEMORY_LIMIT ((size_t)8 << 30)

typedef struct Job {
  Arena arena;
  SourceSet sources;
  Diagnostics diagnostics;
  TdOptions options;
  const char *input, *output, *dependency_file;
  bool write_if_changed;
  const struct Backend *backend;
  const TdRecords *records;
  Buffer out;
  int write_error;
} Job;

// Records can run to hundreds of megabytes, and printing them cannot fail half way, so they go to
// standard output as they come.
static void write_now(void *context, Str text) {
  Job *job = context;
  if (!job->write_error)
    job->write_error = file_write_descriptor(STDOUT_FILENO, text);
}

static TdSink record_sink(Job *job) {
  return strcmp(job->output, "-") == 0 ? (TdSink){write_now, job} : td_buffer_sink(&job->out);
}

static Target *read_target(Job *job) {
  return target_read(job->records, &job->diagnostics);
}

static void print_records(Job *job) {
  td_print_records(job->records, record_sink(job));
}

static void dump_json(Job *job) {
  td_print_json(job->records, record_sink(job));
}

static void gen_asm_matcher(Job *job) {
  emit_match_tables(matcher_build(read_target(job)), &job->out);
}

static void gen_emitter(Job *job) {
  emit_encoder_tables(read_target(job), &job->out);
}

static void gen_target_header(Job *job) {
  emit_target_header(matcher_build(read_target(job)), &job->out);
}

static void gen_spirv(Job *job) {
  spirv_emit(&spirv_describe(job->records, &job->diagnostics)->tables, &job->out);
}

static void dump_matcher(Job *job) {
  emit_match_table_json(matcher_build(read_target(job)), &job->out);
}

static void report_ambiguities(Job *job) {
  matcher_report_ambiguities(matcher_build(read_target(job)));
}

static const struct Backend {
  const char *flag, *help;
  void (*run)(Job *job);
} BACKENDS[] = {
    {"print-records", "print every class and def (the default)", print_records},
    {"dump-json", "print every def as JSON", dump_json},
    {"null-backend", "only read the input", NULL},
    {"gen-asm-matcher", "write the match tables as C", gen_asm_matcher},
    {"gen-emitter", "write the encoding tables as C", gen_emitter},
    {"gen-target-header", "write the C header for both", gen_target_header},
    {"gen-spirv", "write the tables for MLIR's SPIR-V dialect as C", gen_spirv},
    {"dump-matcher", "print the match table in order, as lines of JSON", dump_matcher},
    {"report-ambiguities", "warn of entries between which only order decides", report_ambiguities},
};

enum { WRITE_IF_CHANGED = 256, NO_UNUSED_WARNING, NO_EFFECT, HELP, SHOW_VERSION, FIRST_BACKEND };

static const struct option OPTIONS[] = {
    {"I", required_argument, NULL, 'I'},
    {"D", required_argument, NULL, 'D'},
    {"o", required_argument, NULL, 'o'},
    {"d", required_argument, NULL, 'd'},
    {"write-if-changed", no_argument, NULL, WRITE_IF_CHANGED},
    {"no-warn-on-unused-template-args", no_argument, NULL, NO_UNUSED_WARNING},
    {"long-string-literals", optional_argument, NULL, NO_EFFECT},
    {"help", no_argument, NULL, HELP},
    {"version", no_argument, NULL, SHOW_VERSION},
};

static void print_help(void) {
  puts("Usage: difftest-tblgen [BACK END] [OPTIONS] [FILE]\n\n"
       "Reads FILE, or standard input. Flags take one dash or two.\n\nBack ends:");
  for (size_t i = 0; i < COUNT_OF(BACKENDS); i++)
    printf("  --%-20s %s\n", BACKENDS[i].flag, BACKENDS[i].help);
  puts("\nOptions:\n"
       "  -I FOLDER              look for included files there too\n"
       "  -D NAME                define a macro for #ifdef\n"
       "  -o FILE                write there, not to standard output\n"
       "  -d FILE                write a Makefile rule that lists the included files\n"
       "  --write-if-changed     leave the output file alone if it would not change\n"
       "  --no-warn-on-unused-template-args\n"
       "  --help, --version");
}

PRINTF_LIKE(1, 2) static _Noreturn void die(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("difftest-tblgen: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

static _Noreturn void unknown_flag(const char *flag, const struct option *options) {
  Suggestion suggestion = {.word = str_of(flag + strspn(flag, "-"))};
  for (; options->name; options++)
    if (options->name[1])
      suggestion_offer(&suggestion, str_of(options->name));
  if (suggestion.best.length)
    die("unknown flag %s; did you mean --%s?", flag, suggestion.best.data);
  die("unknown flag %s; see --help", flag);
}

static void read_arguments(Job *job, int argc, char **argv) {
  struct option options[COUNT_OF(OPTIONS) + COUNT_OF(BACKENDS) + 1] = {0};
  memcpy(options, OPTIONS, sizeof OPTIONS);
  for (size_t i = 0; i < COUNT_OF(BACKENDS); i++)
    options[COUNT_OF(OPTIONS) + i] =
        (struct option){BACKENDS[i].flag, no_argument, NULL, FIRST_BACKEND + (int)i};
  for (int flag; (flag = getopt_long_only(argc, argv, ":I:D:o:d:", options, NULL)) != -1;) {
    if (flag == 'I') {
      VEC_PUSH(&job->arena, &job->options.include_folders, optarg);
    } else if (flag == 'D') {
      VEC_PUSH(&job->arena, &job->options.macros, optarg);
    } else if (flag == 'o' || flag == 'd') {
      // A mistyped --dump-json must not be read as -d ump-json.
      if (optarg == argv[optind - 1] + 2)
        unknown_flag(argv[optind - 1], options);
      *(flag == 'o' ? &job->output : &job->dependency_file) = optarg;
    } else if (flag == WRITE_IF_CHANGED) {
      job->write_if_changed = true;
    } else if (flag == NO_UNUSED_WARNING) {
      job->options.warn_unused = false;
    } else if (flag == HELP) {
      print_help();
      exit(EXIT_SUCCESS);
    } else if (flag == SHOW_VERSION) {
      puts("difftest-tblgen " VERSION);
      exit(EXIT_SUCCESS);
    } else if (flag >= FIRST_BACKEND) {
      job->backend = &BACKENDS[flag - FIRST_BACKEND];
    } else if (flag == ':') {
      die("%s needs a value", argv[optind - 1]);
    } else if (flag != NO_EFFECT) {
      unknown_flag(argv[optind - 1], options);
    }
  }
  if (argc - optind > 1)
    die("expected one input file, not %d", argc - optind);
  if (optind < argc)
    job->input = argv[optind];
  if (job->dependency_file && strcmp(job->output, "-") == 0)
    die("-d needs -o, to name the rule's target");
}

static void generate(void *context) {
  Job *job = context;
  Str text;
  int error = file_read_argument(&job->arena, job->input, &text);
  if (error)
    die("cannot read %s: %s", job->input, strerror(error));
  const char *name = strcmp(job->input, "-") == 0 ? "<stdin>" : job->input, *problem;
  Source *source = source_add(&job->sources, name, text, &problem);
  if (!source)
    die("cannot read %s: %s", name, problem);
  job->records = td_parse(source, &job->options, &job->diagnostics);
  if (job->records && job->backend->run)
    job->backend->run(job);
}

static void write_file(const char *path, Str contents) {
  int error = file_write(path, contents);
  if (error)
    die("cannot write %s: %s", path, strerror(error));
}

static void add_make_path(Buffer *rule, const char *path) {
  for (; *path; path++) {
    if (strchr(" #$", *path))
      buffer_add_char(rule, *path == '$' ? '$' : '\\');
    buffer_add_char(rule, *path);
  }
}

static void write_results(Job *job) {
  if (job->write_error)
    die("cannot write the output: %s", strerror(job->write_error));
  if (job->dependency_file) {
    Buffer rule = {.arena = &job->arena};
    add_make_path(&rule, job->output);
    buffer_add_char(&rule, ':');
    VEC_FOR (path, &job->records->included) {
      buffer_add_char(&rule, ' ');
      add_make_path(&rule, *path);
    }
    buffer_add_char(&rule, '\n');
    write_file(job->dependency_file, buffer_str(&rule));
  }
  Str old;
  if (!job->write_if_changed || file_read(&job->arena, job->output, &old) != 0 ||
      !str_equal(old, buffer_str(&job->out)))
    write_file(job->output, buffer_str(&job->out));
}

int main(int argc, char **argv) {
  // Static, so that its memory is left to the system and yet is no leak.
  static Job job = {.arena.limit = MEMORY_LIMIT, .input = "-", .output = "-", .backend = BACKENDS};
  job.sources = (SourceSet){.arena = &job.arena, .reader = disk_reader()};
  job.diagnostics.sources = &job.sources;
  job.options.warn_unused = true;
  job.out.arena = &job.arena;
  read_arguments(&job, argc, argv);
  ArenaResult result = arena_run(&job.arena, generate, &job);
  diagnostics_print(&job.diagnostics, stderr);
  if (result == ARENA_EXHAUSTED)
    die("%s needs more than %zu GiB of memory", job.input, MEMORY_LIMIT >> 30);
  if (!job.records || job.diagnostics.errors)
    return EXIT_FAILURE;
  write_results(&job);
  return EXIT_SUCCESS;
}

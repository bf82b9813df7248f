#include "harness/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

#include "impl/support/buffer.h"

typedef enum { FLAG, TEXT, LIST, NUMBER, SECONDS, SHARD } OptionKind;

typedef struct Option {
  const char *name; // one letter for a short option
  const char *value;
  unsigned group;
  OptionKind kind;
  size_t offset;
  const char *help;
} Option;

#define AT(field) offsetof(Options, field)

static const Option OPTIONS[] = {
    {"cpu", "NAME", OPTIONS_TARGET, TEXT, AT(input.cpu),
     "by default mips32r2, or mips64r2 for a 64-bit ABI"},
    {"abi", "o32|n32|n64", OPTIONS_TARGET, TEXT, AT(input.abi), "the ABI"},
    {"endian", "big|little", OPTIONS_TARGET, TEXT, AT(input.endian), "the byte order"},
    {"pic", NULL, OPTIONS_TARGET, FLAG, AT(input.pic), "position-independent code"},
    {"no-abicalls", NULL, OPTIONS_TARGET, FLAG, AT(input.no_abicalls), "code without a GOT"},
    {"fp", "32|xx|64|soft", OPTIONS_TARGET, TEXT, AT(input.fp), "the floating-point mode"},
    {"ase", "LIST", OPTIONS_TARGET, TEXT, AT(input.ase), "extensions, such as dsp,msa,micromips"},
    {"triple", "T", OPTIONS_PASS, TEXT, AT(input.triple), "the MIR target"},
    {"run-pass", "P", OPTIONS_PASS, TEXT, AT(input.run_pass),
     "judge the MIR after this pass alone"},
    {"stop-after", "P|all", OPTIONS_PASS, TEXT, AT(input.stop_after), "compile as far as a pass"},
    {"deep", NULL, OPTIONS_DEEP, FLAG, AT(input.deep), "also judge decoders and self-checks"},
    {"language", "NAME", OPTIONS_LANGUAGE, TEXT, AT(input.language),
     "the kind of input, if the ending does not say"},
    {"sanitized", NULL, OPTIONS_LANGUAGE, FLAG, AT(input.sanitized),
     "judge ours alone, in the fuzz target under ASan and UBSan"},
    {"I", "DIR", OPTIONS_PREPROCESSOR, LIST, AT(input.includes), "search here for includes"},
    {"D", "NAME", OPTIONS_PREPROCESSOR, LIST, AT(input.defines), "define a preprocessor macro"},
    {"tree", NULL, OPTIONS_TREE, FLAG, AT(input.tree), "show the parse trees"},
    {"dump-target", "T", OPTIONS_VOCABULARY, TEXT, AT(dump_target), "print a target's vocabulary"},
    {"grammar", "FILE", OPTIONS_GRAMMAR, TEXT, AT(input.grammar), "another Khronos grammar"},
    {"out", "DIR", OPTIONS_OUT, TEXT, AT(out), "the folder to write to"},
    {"time", "SECONDS", OPTIONS_TIME, SECONDS, AT(time), "stop after this long"},
    {"runs", "N", OPTIONS_FUZZ, NUMBER, AT(runs), "stop after this many cases"},
    {"seed", "N", OPTIONS_FUZZ, NUMBER, AT(seed), "the same seed gives the same cases"},
    {"engine", "builtin|libfuzzer|afl", OPTIONS_FUZZ, TEXT, AT(engine), "what makes the cases"},
    {"standalone", NULL, OPTIONS_FUZZ, FLAG, AT(standalone), "under an engine, run only ours"},
    {"shard", "I/N", OPTIONS_SHARD, SHARD, AT(shard), "take part I of N; I runs from 0 or from 1"},
    {"jobs", "N", OPTIONS_JOBS, NUMBER, AT(jobs), "processes to use; by default one for each core"},
    {"signature", "S", OPTIONS_SIGNATURE, TEXT, AT(signature),
     "consider only the finding with this signature"},
    {"llvm", "VERSION|PREFIX", OPTIONS_TOOLS, LIST, AT(llvm), "the LLVM to use; repeatable"},
    {"gas", "PATH", OPTIONS_TOOLS, LIST, AT(gas), "the GNU as to use; repeatable"},
    {"timeout", "SECONDS", OPTIONS_TOOLS, SECONDS, AT(timeout),
     "the limit for one tool on one case"},
    {"baseline", "FILE", OPTIONS_BASELINE, TEXT, AT(baseline), "accept the findings listed here"},
    {"write-baseline", "FILE", OPTIONS_BASELINE, TEXT, AT(write_baseline),
     "list the findings there, for --baseline"},
    {"junit", "FILE", OPTIONS_JUNIT, TEXT, AT(junit), "write JUnit XML"},
    {"json", NULL, OPTIONS_JSON, FLAG, AT(json), "print JSON lines"},
    {"verbose", NULL, OPTIONS_VERBOSE, FLAG, AT(verbose), "also show what is no mismatch"},
    {"help", NULL, OPTIONS_HELP, FLAG, AT(help), "print this"},
};

// getopt_long() returns this plus the option's place in the table.
enum { FIRST_LONG_CODE = 256 };

static const char *dashes(const Option *option) {
  return option->name[1] ? "--" : "-";
}

static bool parse_number(const char *text, char terminator, uint64_t *value) {
  char *end;
  errno = 0;
  *value = strtoull(text, &end, 10);
  return isdigit((unsigned char)text[0]) && !errno && *end == terminator;
}

static bool parse_seconds(const char *text, double *seconds) {
  enum { YEAR = 366 * 24 * 3600 };
  char *end;
  *seconds = strtod(text, &end);
  return !*end && *seconds > 0 && *seconds <= YEAR;
}

// N/N is 0/N, so that job arrays may count from either end.
static bool parse_shard(const char *text, Shard *shard) {
  if (!parse_number(text, '/', &shard->index) ||
      !parse_number(strchr(text, '/') + 1, '\0', &shard->count) || !shard->count ||
      shard->index > shard->count)
    return false;
  shard->index %= shard->count;
  return true;
}

// Returns NULL, or what the value should have been.
static const char *store(Arena *arena, const Option *option, const char *value, void *field) {
  switch (option->kind) {
  case FLAG:
    *(bool *)field = true;
    break;
  case TEXT:
    *(const char **)field = value;
    return value[0] ? NULL : "a value";
  case LIST:
    VEC_PUSH(arena, (Names *)field, value);
    break;
  case NUMBER:
    ((Number *)field)->given = true;
    return parse_number(value, '\0', &((Number *)field)->value) ? NULL : "a whole number";
  case SECONDS:
    return parse_seconds(value, field) ? NULL : "a positive number of seconds";
  case SHARD:
    return parse_shard(value, field) ? NULL : "I/N with I at most N";
  }
  return NULL;
}

static const Option *option_with_code(int code) {
  if (code >= FIRST_LONG_CODE)
    return &OPTIONS[code - FIRST_LONG_CODE];
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
    if (OPTIONS[i].name[0] == code && !OPTIONS[i].name[1])
      return &OPTIONS[i];
  return NULL;
}

const char *options_parse(Arena *arena, unsigned groups, size_t count, char **words,
                          Options *options) {
  struct option longs[COUNT_OF(OPTIONS) + 1] = {0}, *next_long = longs;
  const char *shorts = "-:"; // arguments in order, and no messages from getopt
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
    const Option *option = &OPTIONS[i];
    if ((option->group & groups) && option->name[1])
      *next_long++ =
          (struct option){option->name, option->kind != FLAG, NULL, FIRST_LONG_CODE + (int)i};
    else if (option->group & groups)
      shorts = str_format(arena, "%s%s:", shorts, option->name);
  }
  optind = 0;
  for (int code, at = 1; (code = getopt_long((int)count, words, shorts, longs, NULL)) != -1;
       at = optind) {
    const Option *option = option_with_code(code);
    if (code == 1) {
      VEC_PUSH(arena, &options->arguments, optarg);
      continue;
    }
    if (!option)
      return str_format(arena, code == ':' ? "%s needs a value" : "%s is not an option here",
                        words[at]);
    const char *expected = store(arena, option, optarg, (char *)options + option->offset);
    if (expected)
      return str_format(arena, "%s%s needs %s, not '%s'", dashes(option), option->name, expected,
                        optarg);
  }
  for (size_t i = (size_t)optind; i < count; i++)
    VEC_PUSH(arena, &options->arguments, words[i]);
  return NULL;
}

void options_print_help(unsigned groups, FILE *stream) {
  enum { HELP_COLUMN = 26 };
  for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
    if (!(option->group & groups))
      continue;
    int width = fprintf(stream, "  %s%s%s%s", dashes(option), option->name,
                        option->value ? " " : "", option->value ? option->value : "");
    if (width > HELP_COLUMN - 2) {
      fputc('\n', stream);
      width = 0;
    }
    fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", option->help);
  }
}

static bool first_line_options(Str text, Str *options) {
  str_consume(&text, STR("\xef\xbb\xbf"));
  Str line = str_trim(str_cut(&text, '\n'));
  if (!str_consume(&line, STR("#")) && !str_consume(&line, STR("//")) &&
      !str_consume(&line, STR(";")))
    return false;
  *options = str_trim(line);
  return str_consume(options, STR("difftest:"));
}

size_t first_line_length(Str text) {
  Str options, rest = text;
  if (first_line_options(text, &options))
    str_cut(&rest, '\n');
  return text.length - rest.length;
}

static bool is_set(const Options *options, const Option *option) {
  const void *field = (const char *)options + option->offset;
  return option->kind == FLAG ? *(const bool *)field : *(const char *const *)field != NULL;
}

static bool sets_group(const Options *options, unsigned group) {
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
    if (OPTIONS[i].group == group && is_set(options, &OPTIONS[i]))
      return true;
  return false;
}

const char *case_apply_first_line(Arena *arena, Case *input) {
  Str line;
  if (!first_line_options(input->text, &line))
    return NULL;
  VEC(char *) words = {0};
  VEC_PUSH(arena, &words, NULL);
  char *rest = str_copy(arena, line);
  for (char *word; (word = strtok_r(rest, " \t\r", &rest));)
    VEC_PUSH(arena, &words, word);
  Options own = {0}, *merged = ARENA_NEW(arena, Options);
  const char *problem = options_parse(arena, OPTIONS_OF_FIRST_LINE, words.count, words.items, &own);
  if (!problem && own.arguments.count)
    problem = str_format(arena, "%s is not an option", own.arguments.items[0]);
  if (problem)
    return str_format(arena, "in the first line, %s", problem);

  merged->input = *input->options;
  bool own_target = sets_group(&own, OPTIONS_TARGET);
  for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++)
    if (option->group == OPTIONS_TARGET
            ? own_target
            : (option->group & OPTIONS_OF_FIRST_LINE) && is_set(&own, option))
      memcpy((char *)merged + option->offset, (char *)&own + option->offset,
             option->kind == FLAG ? sizeof(bool) : sizeof(char *));
  input->options = &merged->input;
  return NULL;
}

char *case_options_text(Arena *arena, const CaseOptions *options) {
  const Options all = {.input = *options};
  Buffer text = {.arena = arena};
  for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
    if (!(option->group & OPTIONS_OF_FIRST_LINE) || !is_set(&all, option))
      continue;
    buffer_format(&text, " --%s", option->name);
    if (option->kind == TEXT)
      buffer_format(&text, " %s", *(const char *const *)((const char *)&all + option->offset));
  }
  return buffer_text(&text);
}

int complain(int status, const char *format, ...) {
  Arena arena = {0};
  va_list arguments;
  va_start(arguments, format);
  Buffer text = {.arena = &arena};
  buffer_add_printable(&text, str_of(str_vformat(&arena, format, arguments)));
  va_end(arguments);
  fflush(stdout);
  fprintf(stderr, "difftest: error: %s\n", buffer_text(&text));
  arena_free(&arena);
  return status;
}

// Tests that fail on the blamed tool: lit and FileCheck for LLVM, and .s with .d for GNU as.
#include <ctype.h>

#include "harness/options.h"
#include "harness/report/expectation.h"

typedef struct TestWriter {
  Arena *arena;
  const Reported *reported;
  Expectation expected;
  Str body;
  const char *program;
  Names flags;
  const char *comment, *prefix; // for lit
  Buffer runs, checks;
} TestWriter;

// The recorded command's flags. False if one needs quoting, so that no text becomes a command.
static bool read_command(TestWriter *writer, const char *tool) {
  const StoredFinding *stored = writer->reported->stored;
  Str rest = str_of(json_member(json_object_get(stored->json, "commands"), tool));
  static const char *const PROGRAMS[] = {"llvm-mc", "llc", "llvm-tblgen"};
  Str program = str_cut(&rest, ' ');
  for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++)
    if (str_contains(str_of(basename(str_copy(writer->arena, program))), str_of(PROGRAMS[i])))
      writer->program = PROGRAMS[i];
  while (rest.length) {
    Str word = str_cut(&rest, ' ');
    for (size_t i = 0; i < word.length; i++)
      if (!isalnum((unsigned char)word.data[i]) && !strchr("+,-./:=@_", word.data[i]))
        return false;
    if (str_is(word, "-o"))
      str_cut(&rest, ' ');
    else if (!str_is(word, stored->input_name))
      VEC_PUSH(writer->arena, &writer->flags, str_copy(writer->arena, word));
  }
  return program.length;
}

static const char *flags_text(const TestWriter *writer, bool only_target) {
  Names flags = {0};
  VEC_FOR (flag, &writer->flags)
    if (!only_target || str_starts_with(str_of(*flag), STR("-m")) ||
        str_starts_with(str_of(*flag), STR("-triple")) || strstr(*flag, "position-independent"))
      VEC_PUSH(writer->arena, &flags, *flag);
  return names_join(writer->arena, &flags, " ");
}

// What the test is about, as comments.
static void add_purpose(const TestWriter *writer, Buffer *out, const char *comment) {
  const Finding *finding = &writer->reported->finding;
  for (Str rest = str_of(finding->summary ? finding->summary : finding->cause); rest.length;) {
    buffer_format(out, "%s ", comment);
    buffer_add_printable(out, str_cut(&rest, '\n'));
    buffer_add_char(out, '\n');
  }
  Names code = {0};
  VEC_FOR (item, &writer->expected.items)
    if (item->word.length && writer->expected.kind == EXPECT_CODE)
      VEC_PUSH(writer->arena, &code, str_copy(writer->arena, item->text));
  if (code.count) {
    buffer_format(out, "%s Expected: ", comment);
    buffer_add_printable(out, str_of(names_join(writer->arena, &code, "; ")));
    buffer_add_char(out, '\n');
  }
  if (!finding->blame.count && writer->expected.model)
    buffer_format(out, "%s The evidence blames no tool. This test takes %s to be right.\n", comment,
                  str_is(tool_family(writer->expected.model), "gas") ? "GNU as" : "difftest");
}

static const char *hex_bytes(Arena *arena, Str bytes, const char *before, const char *between) {
  Buffer text = {.arena = arena};
  for (size_t i = 0; i < bytes.length; i++)
    buffer_format(&text, "%s%s%02x", i ? between : "", before, (uint8_t)bytes.data[i]);
  return buffer_text(&text);
}

// The lines of `objdump -s`, without the text on their right.
static Names dump_lines(Arena *arena, Str bytes) {
  enum { LINE = 16, GROUP = 4 };
  Names lines = {0};
  for (size_t start = 0; start < bytes.length; start += LINE) {
    Buffer line = {.arena = arena};
    buffer_format(&line, "%04zx", start);
    for (size_t i = start; i < bytes.length && i < start + LINE; i++)
      buffer_format(&line, "%s%02x", i % GROUP ? "" : " ", (uint8_t)bytes.data[i]);
    VEC_PUSH(arena, &lines, buffer_text(&line));
  }
  return lines;
}

// The 64-bit ABIs show a relocation on several lines.
static bool follows_directly(const Expectation *expected, const ExpectedItem *item) {
  return item != expected->items.items && !(expected->is_64_bit_abi && item[-1].type.length);
}

// A regular expression for the end of its line, that both FileCheck and Tcl read.
static const char *relocation_pattern(Arena *arena, const ExpectedItem *item) {
  bool is_compressed =
      str_starts_with(item->type, STR("MICROMIPS_")) || str_starts_with(item->type, STR("MIPS16_"));
  Buffer pattern = {.arena = arena};
  buffer_format(&pattern, "R_%s%.*s[/[:space:]]", is_compressed ? "" : "MIPS_",
                STR_ARG(item->type));
  if (!item->symbol.length)
    buffer_add_text(&pattern, ".*");
  else
    buffer_format(&pattern, "(.*[[:space:]])?%.*s%s", STR_ARG(item->symbol),
                  item->shows_addend ? "" : "([-+].*)?");
  if (item->shows_addend && item->addend.length > strlen("+0x"))
    buffer_format(&pattern, "[%c]0x0*%.*s", item->addend.data[0],
                  STR_ARG(str_from(item->addend, strlen("+0x"))));
  return buffer_text(&pattern);
}

PRINTF_LIKE(2, 3) static void add_run(TestWriter *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_format(&writer->runs, "%s RUN: %s\n", writer->comment,
                str_vformat(writer->arena, format, arguments));
  va_end(arguments);
}

static void add_check(TestWriter *writer, const char *suffix, const char *pattern) {
  buffer_format(&writer->checks, "%s %s%s: ", writer->comment, writer->prefix, suffix);
  buffer_add_printable(&writer->checks, str_of(pattern));
  buffer_add_char(&writer->checks, '\n');
}

static const char *lit_word_pattern(const TestWriter *writer, Str word) {
  Str bytes = expectation_word_bytes(writer->arena, &writer->expected, word);
  return str_format(writer->arena, ": %s{{ }}", hex_bytes(writer->arena, bytes, "", " "));
}

static void check_items(TestWriter *writer) {
  const Expectation *expected = &writer->expected;
  Arena *arena = writer->arena;
  VEC_FOR (item, &expected->items) {
    const char *pattern = item->word.length
                              ? lit_word_pattern(writer, item->word)
                              : str_format(arena, "{{%s$}}", relocation_pattern(arena, item));
    add_check(writer, follows_directly(expected, item) ? "-NEXT" : "", pattern);
  }
}

static void check_round_trip(TestWriter *writer) {
  const char *target = flags_text(writer, true);
  if (strcmp(writer->program, "llc") == 0) {
    add_run(writer, "llc %s -x mir -run-pass=none %%t -o /dev/null", target);
    return;
  }
  const char *dump = writer->expected.is_data ? "-sr" : "-drz";
  add_run(writer, "llvm-mc %s %%s | llvm-mc %s -filetype=obj -o %%t.again", target, target);
  add_run(writer, "llvm-objdump %s - < %%t > %%t.dump", dump);
  add_run(writer, "llvm-objdump %s - < %%t.again | diff %%t.dump -", dump);
}

static void add_lit_steps(TestWriter *writer, const char *filecheck) {
  const Expectation *expected = &writer->expected;
  Arena *arena = writer->arena;
  if (expected->kind == EXPECT_DECODING) {
    const char *target = str_copy(arena, expected->text);
    add_run(writer, "llvm-mc %s -disassemble %%s | llvm-mc %s -show-encoding | %s", target, target,
            filecheck);
    add_check(writer, "",
              str_format(arena, "encoding: [%s]", hex_bytes(arena, expected->bytes, "0x", ",")));
    writer->body = str_of(str_format(arena, "%s\n", hex_bytes(arena, expected->bytes, "0x", " ")));
    return;
  }
  const char *run = str_format(arena, "%s %s %%s", writer->program, flags_text(writer, false));
  if (expected->kind == EXPECT_REJECTION) {
    add_run(writer, "not %s -o %%t 2>&1 | %s", run, filecheck);
    add_check(writer, "", "error:");
    return;
  }
  add_run(writer, "%s -o %%t", run);
  if (expected->kind == EXPECT_CODE || expected->kind == EXPECT_RELOCATIONS) {
    add_run(writer, "llvm-objdump %s %%t | %s", expected->kind == EXPECT_CODE ? "-drz" : "-r",
            filecheck);
    check_items(writer);
  } else if (expected->kind == EXPECT_NO_WORD) {
    add_run(writer, "llvm-objdump -dz %%t | %s", filecheck);
    add_check(writer, "-NOT", lit_word_pattern(writer, expected->text));
  } else if (expected->kind == EXPECT_SECTION) {
    add_run(writer, "llvm-objdump -s -j %.*s %%t | %s --strict-whitespace", STR_ARG(expected->text),
            filecheck);
    Names lines = dump_lines(arena, expected->bytes);
    VEC_FOR (line, &lines)
      add_check(writer, "", str_format(arena, "%s{{  }}", *line));
  } else if (expected->kind == EXPECT_LINE) {
    add_run(writer, "%s < %%t", filecheck);
    add_check(writer, "{LITERAL}", str_copy(arena, expected->text));
  } else if (expected->kind == EXPECT_ROUND_TRIP) {
    check_round_trip(writer);
  }
}

// No text of the input is taken for a directive: lit stops at END, and the prefix is unused.
static void add_lit_test(TestWriter *writer, TestFiles *files) {
  Arena *arena = writer->arena;
  const char *ending = strrchr(writer->reported->stored->input_name, '.');
  writer->comment = strcmp(ending, ".td") == 0 ? "//" : strcmp(ending, ".ll") == 0 ? ";" : "#";
  Buffer purpose = {.arena = arena};
  add_purpose(writer, &purpose, writer->comment);
  writer->prefix = "CHECK";
  const char *filecheck = "FileCheck %s";
  for (int i = 2; str_contains(writer->body, str_of(writer->prefix)) ||
                  str_contains(buffer_str(&purpose), str_of(writer->prefix));
       i++) {
    writer->prefix = str_format(arena, "CHECK%d", i);
    filecheck = str_format(arena, "FileCheck %%s --check-prefix=%s", writer->prefix);
  }
  add_lit_steps(writer, filecheck);
  Buffer *out = &writer->runs;
  buffer_format(out, "%s END.\n\n%s\n", writer->comment, buffer_text(&purpose));
  if (writer->checks.count)
    buffer_format(out, "%s\n", buffer_text(&writer->checks));
  buffer_add(out, writer->body);
  ending = writer->expected.kind == EXPECT_DECODING ? ".txt" : ending;
  VEC_PUSH(arena, files, (TestFile){str_format(arena, "llvm-test%s", ending), buffer_str(out)});
}

// microMIPS halfwords are printed apart.
static void add_word_pattern(Buffer *out, Str word) {
  buffer_format(out, ".*:\\t%.4s ?%.*s .*\n", word.data, STR_ARG(str_from(word, 4)));
}

static void add_item_patterns(const TestWriter *writer, Buffer *out) {
  VEC_FOR (item, &writer->expected.items) {
    buffer_add_text(out, follows_directly(&writer->expected, item) ? "" : "#...\n");
    if (item->word.length)
      add_word_pattern(out, item->word);
    else
      buffer_format(out, ".* %s\n", relocation_pattern(writer->arena, item));
  }
}

static void add_dump_test(TestWriter *writer, TestFiles *files) {
  const Expectation *expected = &writer->expected;
  Arena *arena = writer->arena;
  if (expected->kind > EXPECT_SECTION)
    return;
  // run_dump_test takes a warning for a failure.
  Buffer out = {.arena = arena};
  buffer_format(&out, "#as: %s --no-warn\n", flags_text(writer, false));
  if (expected->kind == EXPECT_REJECTION) {
    buffer_add_text(&out, "#error: \\A(?!.*Internal error).*[Ee]rror:\n");
  } else if (expected->kind == EXPECT_ACCEPTANCE) {
    buffer_add_text(&out, "#readelf: -h\n\n#pass\n");
  } else if (expected->kind == EXPECT_NO_WORD) {
    buffer_add_text(&out, "#objdump: -dz\n\n#failif\n#...\n");
    add_word_pattern(&out, expected->text);
    buffer_add_text(&out, "#pass\n");
  } else if (expected->kind == EXPECT_SECTION) {
    buffer_format(&out, "#objdump: -s -j %.*s\n\n#...\n", STR_ARG(expected->text));
    Names lines = dump_lines(arena, expected->bytes);
    VEC_FOR (line, &lines)
      buffer_format(&out, " %s  .*\n", *line);
  } else {
    buffer_format(&out, "#objdump: %s\n\n", expected->kind == EXPECT_RELOCATIONS ? "-r" : "-drz");
    add_item_patterns(writer, &out);
    buffer_add_text(&out, "#pass\n");
  }
  Buffer source = {.arena = arena};
  add_purpose(writer, &source, "##");
  buffer_add(&source, writer->body);
  VEC_PUSH(arena, files, (TestFile){"gas-test.s", buffer_str(&source)});
  VEC_PUSH(arena, files, (TestFile){"gas-test.d", buffer_str(&out)});
}

static const char *first_of_family(const Names *tools, const char *family) {
  VEC_FOR (tool, tools)
    if (str_is(tool_family(*tool), family))
      return *tool;
  return NULL;
}

static bool prepare(TestWriter *writer, Arena *arena, const Reported *reported, const char *tool) {
  Str input = reported->stored->input;
  *writer = (TestWriter){arena, reported, .body = str_from(input, first_line_length(input)),
                         .runs.arena = arena, .checks.arena = arena};
  if (!tool)
    return false;
  writer->expected = expectation_of(arena, reported, tool);
  return writer->expected.kind == EXPECT_DECODING ||
         (writer->expected.kind != EXPECT_NOTHING && read_command(writer, tool));
}

TestFiles report_tests(Arena *arena, const Reported *reported) {
  const Names *blame = &reported->finding.blame;
  TestFiles files = {0};
  TestWriter writer;
  if (prepare(&writer, arena, reported, blame->count ? first_of_family(blame, "llvm") : "llvm") &&
      (writer.program || writer.expected.kind == EXPECT_DECODING))
    add_lit_test(&writer, &files);
  if (prepare(&writer, arena, reported, first_of_family(blame, "gas")))
    add_dump_test(&writer, &files);
  return files;
}

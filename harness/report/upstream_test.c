// Tests that fail on the blamed tool: lit and FileCheck for LLVM, and .s with .d for GNU as.
#include <ctype.h>

#include "harness/options.h"
#include "harness/report/report.h"

typedef struct TestWriter {
  const Reported *reported;
  const char *tool;
  Str body;
  Buffer out;
} TestWriter;

static bool was_rejected(const TestWriter *writer) {
  return strcmp(json_member(json_object_get(writer->reported->stored->json, "tools"), writer->tool),
                "rejected") == 0;
}

// What a tool that is not blamed made of the input; ours stands for them.
static bool should_accept(const TestWriter *writer) {
  if (writer->reported->finding.verdict == VERDICT_ACCEPTANCE)
    return was_rejected(writer);
  return strcmp(json_member(json_object_get(writer->reported->stored->json, "tools"), "ours"),
                "accepted") == 0;
}

// The recorded command's flags. False if one needs quoting, so that no text becomes a command.
static bool read_command(const TestWriter *writer, Str *program, Names *flags) {
  Str rest = str_of(
      json_member(json_object_get(writer->reported->stored->json, "commands"), writer->tool));
  Arena *arena = writer->out.arena;
  *program = str_of(basename(str_copy(arena, str_cut(&rest, ' '))));
  while (rest.length) {
    Str word = str_cut(&rest, ' ');
    for (size_t i = 0; i < word.length; i++)
      if (!isalnum((unsigned char)word.data[i]) && !strchr("+,-./:=@_", word.data[i]))
        return false;
    if (str_is(word, "-o"))
      str_cut(&rest, ' ');
    else if (!str_is(word, writer->reported->stored->input_name))
      VEC_PUSH(arena, flags, str_copy(arena, word));
  }
  return program->length;
}

// The instruction words that lead the lines of an unblamed tool's pane, where they are plain.
static StrVec right_words(const TestWriter *writer) {
  const Finding *finding = &writer->reported->finding;
  StrVec words = {0};
  VEC_FOR (pane, &finding->panes) {
    bool blamed = false;
    VEC_FOR (tool, &finding->blame)
      blamed |= str_contains(str_of(pane->title), str_of(*tool));
    for (Str rest = pane->text; !blamed && rest.length;) {
      Str line = str_cut(&rest, '\n'), word = str_cut(&line, ' ');
      if ((word.length == 4 || word.length == 8) &&
          strspn(word.data, "0123456789abcdef") == word.length)
        VEC_PUSH(writer->out.arena, &words, word);
    }
    if (words.count)
      break;
  }
  return words;
}

// microMIPS halfwords are printed apart by some disassemblers.
static void add_word_pattern(Buffer *out, Str word, const char *gap) {
  buffer_format(out, "%.4s%s%.*s", word.data, word.length > 4 ? gap : "", (int)word.length - 4,
                word.data + 4);
}

static bool compares_output(Verdict verdict) {
  return verdict == VERDICT_WRONG_CODE || verdict == VERDICT_DIFFERS;
}

static bool write_lit_test(TestWriter *writer, const char *comment) {
  Str program;
  Names flags = {0};
  if (!read_command(writer, &program, &flags))
    return false;
  Buffer *out = &writer->out;
  const Finding *finding = &writer->reported->finding;
  const char *run = str_format(out->arena, "%.*s %s %%s -o %%t", STR_ARG(program),
                               names_join(out->arena, &flags, " "));
  StrVec words = strcmp(writer->reported->language, "asm") == 0 ? right_words(writer) : (StrVec){0};
  if (compares_output(finding->verdict) && !words.count)
    return false;
  if (compares_output(finding->verdict)) {
    buffer_format(out, "%s RUN: %s\n%s RUN: llvm-objdump -dz %%t | FileCheck %%s\n", comment, run,
                  comment);
    VEC_FOR (word, &words) {
      buffer_format(out, "%s CHECK: {{ ", comment);
      // llvm-objdump prints bytes in memory order.
      bool little = str_contains(str_of(run), STR("el-")),
           micro = str_contains(str_of(run), STR("micromips"));
      for (size_t i = 0; i < word->length; i += 2)
        buffer_format(out, "%.2s ",
                      word->data + (!little ? i
                                    : micro ? i ^ 2
                                            : word->length - 2 - i));
      buffer_add_text(out, "}}\n");
    }
  } else if (finding->verdict == VERDICT_ROUND_TRIP &&
             strcmp(writer->reported->language, "mir") == 0) {
    buffer_format(out, "%s RUN: %s\n%s RUN: llc -x mir -run-pass=none %%t -o /dev/null\n", comment,
                  run, comment);
  } else if (finding->verdict == VERDICT_ROUND_TRIP) {
    return false;
  } else if (should_accept(writer)) {
    buffer_format(out, "%s RUN: %s\n", comment, run);
  } else {
    buffer_format(out, "%s RUN: not %s 2>&1 | FileCheck %%s\n%s CHECK: error:\n", comment, run,
                  comment);
  }
  buffer_add_char(out, '\n');
  buffer_add(out, writer->body);
  return true;
}

static bool write_dump_test(TestWriter *writer) {
  Str program;
  Names flags = {0};
  StrVec words = right_words(writer);
  Verdict verdict = writer->reported->finding.verdict;
  if (!read_command(writer, &program, &flags) || verdict == VERDICT_ROUND_TRIP ||
      (compares_output(verdict) && !words.count))
    return false;
  Buffer *out = &writer->out;
  buffer_format(out, "#as: %s\n", names_join(out->arena, &flags, " "));
  if (!compares_output(verdict) && !should_accept(writer)) {
    buffer_add_text(out, "#error: \\A.*Error: \n");
    return true;
  }
  buffer_add_text(out, "#objdump: -dz\n\n");
  VEC_FOR (word, &words) {
    buffer_add_text(out, "#...\n.*\\t");
    add_word_pattern(out, *word, " ?");
    buffer_add_text(out, " .*\n");
  }
  buffer_add_text(out, "#pass\n");
  return true;
}

TestFiles report_tests(Arena *arena, const Reported *reported) {
  const StoredFinding *stored = reported->stored;
  Str body = str_from(stored->input, first_line_length(stored->input));
  const char *ending = strrchr(stored->input_name, '.');
  TestFiles files = {0};
  bool has_lit = false, has_dump = false;
  // lit would obey these wherever they stand in the input.
  if (str_contains(body, STR("RUN:")) || str_contains(body, STR("DEFINE:")))
    return files;
  VEC_FOR (tool, &reported->finding.blame) {
    TestWriter writer = {reported, *tool, body, {.arena = arena}};
    Str family = tool_family(*tool);
    if (str_is(family, "llvm") && !has_lit &&
        write_lit_test(&writer, strcmp(ending, ".td") == 0 ? "//" : "#")) {
      VEC_PUSH(arena, &files,
               (TestFile){str_format(arena, "llvm-test%s", ending), buffer_str(&writer.out)});
      has_lit = true;
    } else if (str_is(family, "gas") && !has_dump && write_dump_test(&writer)) {
      VEC_PUSH(arena, &files, (TestFile){"gas-test.s", body});
      VEC_PUSH(arena, &files, (TestFile){"gas-test.d", buffer_str(&writer.out)});
      has_dump = true;
    }
  }
  return files;
}

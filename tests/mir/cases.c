#include "tests/mir/cases.h"

#include "impl/support/file.h"
#include "tests/test.h"

static const char tables[] = "fixedStack: [{id: 1}]\n"
                             "stack: [{id: 2, name: slot, size: 4}]\n"
                             "constants: [{id: 3, value: i8 1}]\n"
                             "jumpTable: {kind: inline, entries: [{id: 4}]}\n"
                             "body: |\n"
                             "  bb.0:\n";

static Str read_file(Arena *arena, const char *path) {
  Str text;
  assert_int_equal(file_read(arena, path, &text), 0);
  return text;
}

static void add_indented(Buffer *out, Str text, size_t indent) {
  while (text.length) {
    buffer_fill(out, ' ', indent);
    buffer_add(out, str_cut(&text, '\n'));
    buffer_add_char(out, '\n');
  }
}

static Str with_newlines(Arena *arena, Str text) {
  Buffer out = {.arena = arena};
  while (text.length) {
    bool is_newline = str_consume(&text, STR("\\n"));
    buffer_add_char(&out, is_newline ? '\n' : *text.data);
    text = str_from(text, !is_newline);
  }
  return buffer_str(&out);
}

static void add_cases(Arena *arena, Cases *cases, const char *path, bool is_body) {
  Str module = read_file(arena, "module.ll");
  for (Str rest = read_file(arena, path); rest.length;) {
    Str line = str_cut(&rest, '\n');
    if (!line.length || *line.data == '#')
      continue;
    Str input = with_newlines(arena, line), verb = str_cut(&input, ' '), expected = input;
    const char *arrow = memmem(input.data, input.length, " => ", 4);
    if (arrow) {
      input.length = (size_t)(arrow - input.data);
      expected = str_from(expected, input.length + 4);
    }
    Buffer file = {.arena = arena};
    buffer_add_text(&file, "--- |\n");
    add_indented(&file, module, 2);
    buffer_format(&file, "...\n---\nname: f\n%s", is_body ? tables : "");
    add_indented(&file, input, is_body ? 4 : 0);
    buffer_add_text(&file, is_body ? "  bb.9.next:\n...\n" : "...\n");
    VEC_PUSH(arena, cases, (Case){line, verb, expected, buffer_str(&file)});
  }
}

Cases read_cases(Arena *arena) {
  Cases cases = {0};
  add_cases(arena, &cases, "instructions.cases", true);
  add_cases(arena, &cases, "fields.cases", false);
  return cases;
}

const MirVocabulary *read_toy_vocabulary(Arena *arena) {
  MirVocabulary *vocabulary = ARENA_NEW(arena, MirVocabulary);
  assert_null(mir_vocabulary_read(arena, read_file(arena, "toy.vocabulary"), vocabulary));
  return vocabulary;
}

Parsed parse_text(Arena *arena, Str text, const MirVocabulary *vocabulary) {
  SourceSet sources = {.arena = arena};
  Diagnostics diagnostics = {.sources = &sources};
  const char *problem;
  Source *source =
      source_add(&sources, "case.mir", (Str){str_copy(arena, text), text.length}, &problem);
  Parsed parsed = {.status = MIR_REJECTED, .tree.arena = arena, .error.message = ""};
  if (!source)
    return parsed;
  parsed.status = mir_parse(source, vocabulary, &parsed.tree, &diagnostics);
  assert_int_equal(diagnostics.count, parsed.status != MIR_ACCEPTED);
  if (diagnostics.count)
    parsed.error = diagnostics.items[0];
  return parsed;
}

Str print_tree(const MirTree *tree) {
  Buffer out = {.arena = tree->arena};
  mir_print(tree, &out);
  return buffer_str(&out);
}

static void outline(const MirTree *tree, const MirNode *node, Buffer *out) {
  const MirKindInfo *kind = &mir_kinds[node->kind];
  buffer_add(out, kind->name);
  if (kind->value != MIR_VALUE_NONE && node->kind != MIR_MODULE) {
    buffer_add_char(out, ' ');
    if (kind->value == MIR_VALUE_TEXT)
      buffer_add(out, mir_text(tree, node));
    else
      buffer_add_int(out, (int64_t)mir_number(tree, node));
  }
  for (unsigned bit = 0; bit < kind->flag_count; bit++)
    if (node->flags & 1U << bit)
      buffer_format(out, " [%s]", kind->flag_names[bit].data);
  MIR_FOR (child, node) {
    buffer_add_text(out, child == node + 1 ? "(" : ", ");
    outline(tree, child, out);
  }
  if (node->size > 1)
    buffer_add_char(out, ')');
}

Str outline_tree(const MirTree *tree) {
  Buffer out = {.arena = tree->arena};
  outline(tree, tree->nodes.items, &out);
  return buffer_str(&out);
}

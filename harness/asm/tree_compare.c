#include "harness/asm/tree_compare.h"

#include <stdlib.h>

#include "harness/asm/tree.h"

// A warning with these words and a statement's number goes before the statement.
#define MARKER "trees of statement "

typedef struct Reading {
  size_t statement;
  Tree tree;
} Reading;

// In the order of the statements. A macro call has many.
typedef VEC(Reading) Readings;

// `wanted` has the numbers of the instructions to read, and `cases` their owners. Without them, all
// are read.
typedef struct Selection {
  IntMap wanted, cases;
} Selection;

static bool is_listed(const Statement *statement, size_t number, const Selection *selection) {
  if (!selection || int_map_find(&selection->wanted, number))
    return true;
  bool gives_meaning = statement->kind == STATEMENT_LABEL || statement->kind == STATEMENT_QUIET ||
                       statement->kind == STATEMENT_ASSIGNMENT;
  return gives_meaning && (statement->owner == NO_OWNER ||
                           int_map_find(&selection->cases, (uint64_t)statement->owner));
}

// An instruction that has the offset of a memory operand as a plain immediate. A tool that reads
// the two differently contradicts itself.
static void add_offset_probe(const Statement *statement, Buffer *text) {
  Str operands = statement_operands(statement);
  const char *comma = memrchr(operands.data, ',', operands.length);
  const char *base = memrchr(operands.data, '(', operands.length);
  if (comma && base && base > comma + 1 && base[1] == '$')
    buffer_format(text, "lui $2,%.*s\n\n", (int)(base - comma - 1), comma + 1);
}

static Str listing(Arena *arena, const Program *program, const Assembly *assembly,
                   const Selection *selection) {
  Buffer text = {.arena = arena};
  for (size_t i = 0; i < program->statements.count; i++) {
    const Statement *statement = &program->statements.items[i];
    if (assembly->failures[i].status > TOOL_REJECTED || !is_listed(statement, i, selection))
      continue;
    if (statement->kind == STATEMENT_INSTRUCTION || statement->kind == STATEMENT_EXPANSION)
      buffer_format(&text, ".warning \"" MARKER "%zu\"\n", i);
    // After some errors LLVM skips the next line too.
    buffer_format(&text, "%.*s\n\n", STR_ARG(statement->text));
    if (selection && statement->kind == STATEMENT_INSTRUCTION)
      add_offset_probe(statement, &text);
  }
  return (Str){buffer_text(&text), text.count};
}

static Readings read_with(Arena *arena, const Program *program, AsmJob job,
                          const Assembly *assembly, const Selection *selection) {
  job.text = listing(arena, program, assembly, selection);
  job.print = job.show_operands = true;
  AsmRun run = assembler_start(assembly->tool, arena, &job);
  Str rest = assembler_finish(assembly->tool, arena, &run).messages;
  Readings readings = {0};
  for (Reading reading = {.statement = SIZE_MAX}; rest.length;) {
    Str line = str_cut(&rest, '\n'), marker = STR("warning: " MARKER);
    const char *found = memmem(line.data, line.length, marker.data, marker.length);
    if (found)
      reading.statement = strtoul(found + marker.length, NULL, 10);
    else if (reading.statement < program->statements.count && tree_read(arena, line, &reading.tree))
      VEC_PUSH(arena, &readings, reading);
  }
  return readings;
}

static bool shows_trees(const Assembly *assembly) {
  return assembly->tool->kind->family != FAMILY_GAS && assembly->failures &&
         assembly->stray.status <= TOOL_REJECTED;
}

typedef struct Column {
  const char *title;
  Readings readings;
  size_t next, lines;
  Buffer text;
} Column;

static void add_to_column(Column *column, size_t number, const Statement *statement) {
  size_t start = column->text.count;
  for (; column->next < column->readings.count &&
         column->readings.items[column->next].statement == number;
       column->next++) {
    buffer_format(&column->text, "line %u: ", statement->line);
    tree_render(&column->readings.items[column->next].tree, &column->text);
  }
  for (size_t i = start; i < column->text.count; i++)
    column->lines += column->text.items[i] == '\n';
}

void show_trees(Arena *arena, const Program *program, const AsmJob *job, const Assembly *assemblies,
                size_t count, Judgement *judgement) {
  VEC(Column) columns = {0};
  for (size_t i = 0; i < count; i++)
    if (shows_trees(&assemblies[i]))
      VEC_PUSH(arena, &columns,
               (Column){assemblies[i].tool->name,
                        read_with(arena, program, *job, &assemblies[i], NULL),
                        .text.arena = arena});
  // Each statement starts on the same line in all columns.
  for (size_t i = 0, longest = 0; i < program->statements.count; i++) {
    VEC_FOR (column, &columns) {
      add_to_column(column, i, &program->statements.items[i]);
      longest = column->lines > longest ? column->lines : longest;
    }
    VEC_FOR (column, &columns) {
      buffer_fill(&column->text, '\n', longest - column->lines);
      column->lines = longest;
    }
  }
  VEC_FOR (column, &columns)
    VEC_PUSH(arena, &judgement->panes, (Pane){column->title, buffer_str(&column->text)});
}

// Plain numbers and numbered registers leave nothing to misread.
static bool has_rich_operands(const Statement *statement) {
  Str text = statement_operands(statement);
  char last = ',';
  for (size_t i = 0; i < text.length; i++) {
    char c = text.data[i];
    if ((c && strchr("+*/%<>|&^!~'", c)) || (c == '-' && last != ',') || (last == '$' && c > '9'))
      return true;
    last = c == ' ' || c == '\t' ? last : c;
  }
  return false;
}

static uint64_t line_key(int32_t owner, uint32_t line) {
  return (uint64_t)owner << 32 | line;
}

static bool is_about_code(const Finding *finding) {
  return finding->verdict == VERDICT_DIFFERS || finding->verdict == VERDICT_WRONG_CODE;
}

// Each wanted statement maps to its finding.
static Selection select_disputed(Comparison *comparison) {
  Arena *arena = comparison->arena;
  const Statements *statements = &comparison->program->statements;
  IntMap findings = {0};
  Selection selection = {0};
  int32_t indexed = NO_OWNER;
  for (size_t i = 0; i < statements->count; i++) {
    const Statement *statement = &statements->items[i];
    if (statement->kind != STATEMENT_INSTRUCTION || statement->owner == NO_OWNER ||
        !comparison->judgements[statement->owner].findings.count)
      continue;
    if (statement->owner != indexed) {
      indexed = statement->owner;
      VEC_FOR (finding, &comparison->judgements[indexed].findings)
        if (is_about_code(finding))
          int_map_entry(arena, &findings, line_key(indexed, finding->line))->value = finding;
    }
    Finding *finding = int_map_get(&findings, line_key(indexed, statement->line));
    if (finding && has_rich_operands(statement) &&
        names_contain(&finding->constructs, statement_construct(arena, statement))) {
      int_map_entry(arena, &selection.wanted, i)->value = finding;
      int_map_entry(arena, &selection.cases, (uint64_t)indexed);
    }
  }
  return selection;
}

static void add_tree_pane(Comparison *comparison, Finding *finding, unsigned tool,
                          const Tree *tree) {
  Buffer text = {.arena = comparison->arena};
  tree_render(tree, &text);
  add_pane(comparison, finding, 1U << tool, buffer_str(&text));
}

static bool contradicts_itself(const Tree *ours, size_t operand, const Tree *probe) {
  return probe && probe->operands.count == 2 && operand + 1 == ours->operands.count &&
         tree_nodes_agree(ours->operands.items[operand - 1].node, probe->operands.items[1].node);
}

static bool is_reversed(const Node *a, const Node *b) {
  return a->kind == NODE_INFIX && b->kind == NODE_INFIX && a->op == b->op &&
         tree_nodes_agree(a->left, b->right) && tree_nodes_agree(a->right, b->left);
}

static void explain(Comparison *comparison, Finding *finding, const Tree *ours, unsigned tool,
                    const Tree *theirs, const Tree *probe) {
  size_t operand;
  const char *what = tree_difference(ours, theirs, &operand);
  const char *name = comparison->assemblies[tool].tool->name;
  // LLVM reads the constant of a subtraction as its negation, on purpose.
  if (!what || str_contains(ours->mnemonic, STR("sub")) ||
      (finding->blame.count && !contradicts_itself(ours, operand, probe)))
    return;
  finding->cause = str_format(
      comparison->arena, "%s %s", what,
      is_reversed(ours->operands.items[operand - 1].node, theirs->operands.items[operand - 1].node)
          ? "has its operands reversed"
          : "is read differently");
  summarise(comparison, finding, "Operand %zu means one thing to ours and another to %s.", operand,
            name);
  if (contradicts_itself(ours, operand, probe)) {
    finding->verdict = VERDICT_WRONG_CODE;
    names_add(comparison->arena, &finding->blame, name);
    add_evidence(comparison, finding, "As an immediate, %s reads the same expression as ours does.",
                 name);
  }
  if (!finding->panes.count)
    return;
  finding->panes.count = 0;
  add_tree_pane(comparison, finding, 0, ours);
  add_tree_pane(comparison, finding, tool, theirs);
}

void explain_misreadings(Comparison *comparison) {
  Selection selection = select_disputed(comparison);
  if (!selection.wanted.entries.count || !shows_trees(comparison->assemblies))
    return;
  Arena *arena = comparison->arena;
  const Program *program = comparison->program;
  AsmJob job = {.target = program->target};
  Readings readings = read_with(arena, program, job, comparison->assemblies, &selection);
  IntMap ours = {0};
  // Backwards, so that an instruction replaces its probe.
  for (size_t i = readings.count; i-- > 0;)
    int_map_entry(arena, &ours, readings.items[i].statement)->value = &readings.items[i].tree;
  FOR_TOOL (tool, tools_of_family(comparison, FAMILY_LLVM) & comparison->laid_out) {
    readings = read_with(arena, program, job, &comparison->assemblies[tool], &selection);
    VEC_FOR (reading, &readings) {
      Finding *finding = int_map_get(&selection.wanted, reading->statement);
      const Tree *tree = int_map_get(&ours, reading->statement);
      bool has_probe =
          reading != &VEC_LAST(&readings) && reading[1].statement == reading->statement;
      if (finding && tree && !comparison->assemblies[tool].failures[reading->statement].status)
        explain(comparison, finding, tree, tool, &reading->tree,
                has_probe ? &reading[1].tree : NULL);
      reading += has_probe;
    }
  }
}

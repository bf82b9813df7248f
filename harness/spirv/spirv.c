// Judges a description (.td) or a module (.spv).
#include "harness/spirv/spirv.h"

#include <libgen.h>
#include <unistd.h>

#include "harness/spirv/disassembly.h"
#include "harness/spirv/khronos.h"
#include "harness/spirv/mlir.h"
#include "harness/tablegen/exercise.h"
#include "impl/support/file.h"
#include "impl/tablegen/tablegen.h"
#include "oracles/folder.h"
#include "oracles/guard.h"
#include "oracles/tablegen/tblgen.h"
#include "spirv_stub_text.h"

static const size_t MEMORY_LIMIT = (size_t)8 << 30;

// One input's work. All of it is in the judgement's arena.
typedef struct Hearing {
  Arena *arena;
  const Tools *tools;
  const Case *input;
  Judgement *judgement;
  const Grammar *grammar;
  TblgenRequest request; // the description
  SourceSet sources;
  Diagnostics diagnostics;
  const SpirvDescription *description;
  const SpirvModule *module;
  SpirvError error;
} Hearing;

static const char *installed_includes(Arena *arena, const Tools *tools) {
  return path_join(arena, dirname(str_copy(arena, str_of(tools->llvm.items[0].folder))), "include");
}

static const char *installed_description(Arena *arena, const Tools *tools, const char **problem) {
  const char *path =
      path_join(arena, installed_includes(arena, tools), "mlir/Dialect/SPIRV/IR/SPIRVOps.td");
  if (access(path, F_OK) == 0)
    return path;
  *problem = missing_program(arena, path, "libmlir-22-dev");
  return NULL;
}

static void describe(void *context) {
  Hearing *h = context;
  TdOptions options = {.include_folders = h->request.includes, .macros = h->request.defines};
  Source *source =
      source_add(&h->sources, h->request.name, h->request.text, &h->judgement->bad_input);
  const TdRecords *records = source ? td_parse(source, &options, &h->diagnostics) : NULL;
  if (records)
    h->description = spirv_describe(records, &h->diagnostics);
}

static void run_describe(void *context) {
  Hearing *h = context;
  if (arena_run(h->arena, describe, h) == ARENA_EXHAUSTED)
    diagnose(&h->diagnostics, SEVERITY_ERROR, 0, "the file needs too much memory");
}

static void run_decode(void *context) {
  Hearing *h = context;
  h->module = spirv_decode(h->arena, &h->description->tables, h->input->text, &h->error);
}

static ToolStatus run_ours(Hearing *h, void (*body)(void *context)) {
  size_t limit = h->arena->limit;
  h->arena->limit = MEMORY_LIMIT;
  ToolStatus status = guard_run(body, h);
  h->arena->escape = NULL;
  h->arena->limit = limit;
  Buffer messages = {.arena = h->arena};
  VEC_FOR (diagnostic, &h->diagnostics)
    diagnostic_render(diagnostic, &messages);
  h->judgement->messages = buffer_str(&messages);
  return status;
}

static Finding *add_finding(Hearing *h, Verdict verdict, const char *cause, Pane left, Pane right) {
  Finding *finding = judgement_add(h->arena, h->judgement, verdict, NULL, cause);
  VEC_PUSH(h->arena, &finding->panes, left);
  VEC_PUSH(h->arena, &finding->panes, right);
  return finding;
}

// Lists the tool, and reports its crash or hang.
static void add_tool(Hearing *h, const char *name, ToolStatus status, const char *command) {
  VEC_PUSH(h->arena, &h->judgement->tools, (ToolResult){name, status, NULL, command});
  if (status == TOOL_CRASHED || status == TOOL_TIMEOUT)
    judgement_add(h->arena, h->judgement, status == TOOL_CRASHED ? VERDICT_CRASH : VERDICT_TIMEOUT,
                  name, "on SPIR-V")
        ->summary = str_format(h->arena, "%s %s.", name,
                               status == TOOL_CRASHED ? "crashes" : "does not finish");
}

// Returns whether both accept.
static bool add_peer(Hearing *h, const char *name, const Outcome *theirs, const char *command) {
  ToolStatus ours = h->judgement->tools.items[0].status;
  add_tool(h, name, theirs->status, command);
  if (ours <= TOOL_REJECTED && theirs->status <= TOOL_REJECTED && ours != theirs->status) {
    const char *cause = str_format(h->arena, "only %s rejects", ours ? "ours" : name);
    add_finding(h, VERDICT_ACCEPTANCE, cause,
                (Pane){"ours", ours ? h->judgement->messages : STR("accepted")},
                (Pane){name, ours ? STR("accepted") : theirs->messages})
        ->summary = str_format(h->arena, "Only %s rejects the file.", ours ? "ours" : name);
  }
  return ours == TOOL_ACCEPTED && theirs->status == TOOL_ACCEPTED;
}

static Finding *add_disagreement(Hearing *h, const char *cause, const Disagreement *found,
                                 const char *left, const char *right) {
  Finding *finding =
      add_finding(h, VERDICT_DIFFERS, cause, (Pane){left, disagreement_pane(h->arena, found, 0)},
                  (Pane){right, disagreement_pane(h->arena, found, 1)});
  const TdRecord *record =
      found->sides[0]->record ? found->sides[0]->record : found->sides[1]->record;
  Position position = source_position(&h->sources, record ? record->location : 0);
  if (position.source) {
    finding->file = position.source->name;
    finding->line = position.line;
    finding->source = position.line_text;
  }
  return finding;
}

static void compare_with_mlir(Hearing *h, const Llvm *llvm) {
  Arena *arena = h->arena;
  const char **problem = &h->judgement->missing_oracle;
  const char *program = find_program(arena, path_join(arena, llvm->folder, "mlir-tblgen"),
                                     "that LLVM's mlir tools, such as mlir-22-tools", problem);
  Outcome outcomes[MLIR_ASPECT_COUNT], worst = {TOOL_ACCEPTED, {0}, {0}};
  TblgenRun run = {0};
  for (size_t i = 0; program && i < MLIR_ASPECT_COUNT && worst.status == TOOL_ACCEPTED; i++) {
    h->request.backend = MLIR_ASPECTS[i].backend;
    bool is_new = !i || strcmp(h->request.backend, MLIR_ASPECTS[i - 1].backend) != 0;
    if (is_new &&
        (*problem = tblgen_start_program(arena, program, h->tools->limits, &h->request, &run)))
      return;
    worst = outcomes[i] = is_new ? tblgen_finish(arena, &run) : outcomes[i - 1];
  }
  if (!program || !add_peer(h, llvm->name, &worst, run.command))
    return;
  for (size_t i = 0; i < MLIR_ASPECT_COUNT; i++) {
    const MlirAspect *aspect = &MLIR_ASPECTS[i];
    Facts ours = {.arena = arena}, theirs = {.arena = arena};
    aspect->describe(&ours, h->description);
    aspect->read(&theirs, outcomes[i].artefact);
    Disagreements all = facts_compare(&ours, &theirs, aspect->ordered);
    if (all.count)
      add_disagreement(h, aspect->name, all.items, "ours", llvm->name)->summary =
          str_format(arena, "Ours and mlir-tblgen %s differ in %s, for %s%s.", aspect->backend,
                     aspect->name, all.items->subject,
                     all.count > 1 ? str_format(arena, " and %zu more", all.count - 1) : "");
  }
}

static void judge_description(Hearing *h) {
  ToolStatus status = run_ours(h, run_describe);
  add_tool(h, "ours", status == TOOL_ACCEPTED && !h->description ? TOOL_REJECTED : status, NULL);
  VEC_FOR (llvm, &h->tools->llvm)
    if (!h->judgement->missing_oracle)
      compare_with_mlir(h, llvm);
  if (!h->description)
    return;
  add_tool(h, "khronos", TOOL_ACCEPTED, NULL);
  Disagreements all =
      khronos_compare(h->arena, h->description, h->grammar, &h->judgement->not_compared);
  VEC_FOR (found, &all)
    add_disagreement(h, found->subject, found, "MLIR's records", "khronos")->summary =
        str_format(h->arena, "MLIR and the Khronos grammar differ on the %s.", found->subject);
}

static Str needs_text(Arena *arena, const SpirvModule *module) {
  Buffer text = {.arena = arena};
  SpirvNeeds needs = spirv_needs(arena, module);
  for (uint32_t class = 0; class < module->tables->class_count; class++) {
    VEC_FOR (need, &needs) {
      if (need->class != &module->tables->classes[class])
        continue;
      SpirvMerge rule = need->class->merge;
      buffer_format(&text, "%s %s", module->tables->enums[need->class->enumeration].name,
                    rule == SPIRV_MERGE_HIGHEST  ? "from "
                    : rule == SPIRV_MERGE_LOWEST ? "up to "
                                                 : "");
      for (uint32_t i = 0; i < need->case_count; i++)
        buffer_format(&text, "%s%s", i ? " or " : "", module->tables->cases[need->cases[i]].name);
      if (!need->is_met)
        buffer_format(&text, " (not declared; for %s at word %u)", need->reason->name,
                      need->reason->offset);
      buffer_add_char(&text, '\n');
    }
  }
  return buffer_str(&text);
}

static bool encodes_back(Arena *arena, const SpirvModule *module, Str bytes) {
  Buffer again = {.arena = arena};
  spirv_encode(module, &again);
  return str_equal(buffer_str(&again), bytes);
}

static void judge_module(Hearing *h) {
  Arena *arena = h->arena;
  Judgement *judgement = h->judgement;
  const char *program = find_program(arena, "spirv-dis", "spirv-tools", &judgement->missing_oracle);
  h->request.name =
      program ? installed_description(arena, h->tools, &judgement->missing_oracle) : NULL;
  if (!h->request.name)
    return;
  if (file_read(arena, h->request.name, &h->request.text) != 0 ||
      run_ours(h, run_describe) != TOOL_ACCEPTED || !h->description) {
    judgement->missing_oracle =
        str_format(arena, "cannot read %s\n%.*s", h->request.name, STR_ARG(judgement->messages));
    return;
  }
  ToolStatus status = run_ours(h, run_decode);
  if (status == TOOL_ACCEPTED &&
      (!h->module || !disassembly_check_values(arena, h->module, h->grammar, &h->error))) {
    status = TOOL_REJECTED;
    judgement->messages = str_of(str_format(arena, "%s: error: at word %zu: %s\n", h->input->name,
                                            h->error.offset, h->error.message));
  }
  add_tool(h, "ours", status, NULL);
  if (status == TOOL_ACCEPTED) {
    VEC_PUSH(arena, &judgement->panes,
             (Pane){"what it needs, by MLIR's records", needs_text(arena, h->module)});
    if (!encodes_back(arena, h->module, h->input->text))
      judgement_add(arena, judgement, VERDICT_ROUND_TRIP, "ours", "encoding a module")->summary =
          "The module does not encode back to the same bytes.";
  }
  Command command = {.input = h->input->text, .limits = h->tools->limits};
  COMMAND_ADD(arena, &command, program, "--raw-id", "--no-header", "--no-indent", "--no-color",
              "-");
  ProcessResult result = process_run(arena, &command);
  if (result.end == PROCESS_NOT_STARTED) {
    judgement->missing_oracle =
        str_format(arena, "cannot run %s: %s", program, strerror(result.code));
    return;
  }
  // Its exit status is its own error code.
  Outcome theirs = {result.end == PROCESS_EXITED && result.code ? TOOL_REJECTED
                                                                : process_status(&result),
                    result.out, result.err};
  VEC_LAST(&command.arguments) = h->input->name;
  if (add_peer(h, "spirv-dis", &theirs, command_line(arena, &command.arguments)))
    disassembly_compare(arena, h->module, h->grammar, theirs.artefact, judgement);
}

// Text has no NUL, and a module has one in its second word.
static bool is_module(const Case *input) {
  return str_ends_with(str_of(input->name), STR(".spv")) ||
         (!str_ends_with(str_of(input->name), STR(".td")) &&
          memchr(input->text.data, 0, input->text.length));
}

static void judge(void *tools, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                  Judgement *judgements) {
  (void)mode;
  for (size_t i = 0; i < count; i++) {
    const Case *input = &cases[i];
    const char *grammar = input->options->grammar;
    Hearing h = {
        .arena = arena,
        .tools = tools,
        .input = input,
        .judgement = &judgements[i],
        .request = {.name = input->name, .text = input->text, .defines = input->options->defines},
        .sources = {.arena = arena, .reader = disk_reader()}};
    h.diagnostics.sources = &h.sources;
    VEC_FOR (folder, &input->options->includes)
      VEC_PUSH(arena, &h.request.includes, *folder);
    VEC_PUSH(arena, &h.request.includes, installed_includes(arena, tools));
    VEC_PUSH(arena, &h.request.includes, dirname(str_copy(arena, str_of(input->name))));
    h.grammar = grammar_load(arena, grammar,
                             grammar ? &h.judgement->bad_input : &h.judgement->missing_oracle);
    if (h.grammar)
      (is_module(input) ? judge_module : judge_description)(&h);
  }
}

static void *open_session(const Tools *tools) {
  return (void *)tools;
}

static void close_session(void *session) {
  (void)session;
}

static const char *check_description(const TdRecords *records, Diagnostics *diagnostics) {
  const SpirvTables *tables = &spirv_describe(records, diagnostics)->tables;
  spirv_emit(tables, &(Buffer){.arena = diagnostics->sources->arena});
  SPIRV_FOR (row, tables->operations, ALL_ROWS(tables->operation_count))
    if (row->opcode >= 0 && spirv_operation(tables, str_of(row->set), row->opcode) != row)
      return "an opcode does not lead to its operation";
  SPIRV_FOR (enumeration, tables->enums, ALL_ROWS(tables->enum_count))
    SPIRV_FOR (row, tables->cases, enumeration->cases)
      if (!spirv_case(tables, enumeration, row->value))
        return "a value does not lead to its case";
  return NULL;
}

static const char *exercise(Arena *arena, const Case *input) {
  static const StandIn FILES[] = {{"SPIRVBase.td", SPIRV_STUB_TEXT}, {NULL, NULL}};
  if (!memchr(input->text.data, 0, input->text.length))
    return exercise_description(arena, input, FILES, check_description);
  SpirvError error;
  const SpirvModule *module = spirv_decode(arena, &spirv_tables, input->text, &error);
  if (!module)
    return error.offset <= input->text.length / 4 ? NULL : "an error lies past the end";
  Buffer text = {.arena = arena};
  VEC_FOR (instruction, &module->instructions)
    spirv_print(module, instruction, &text);
  needs_text(arena, module);
  return encodes_back(arena, module, input->text) ? NULL
                                                  : "the module does not encode back to its bytes";
}

const Language SPIRV_LANGUAGE = {
    .name = "spirv",
    .endings = {".spv", ".td"},
    .timeout = 60,
    .batch_size = 1,
    .open = open_session,
    .close = close_session,
    .judge = judge,
    .exercise = exercise,
    .default_input = installed_description,
};

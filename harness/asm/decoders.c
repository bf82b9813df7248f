#include "harness/asm/decoders.h"

#include <elf.h>

#include "harness/asm/panes.h"
#include "harness/disasm/read_back.h"

typedef struct Use {
  size_t statement, word;
} Use;

// The distinct words of one ISA and encoding.
typedef struct Group {
  ReadBack job;
  Mode mode;
  IntMap places; // from a word to its first Use
  VEC(Use) uses;
} Group;

typedef VEC(Group) Groups;

static Group *group_for(Comparison *comparison, Groups *groups, Mode mode) {
  VEC_FOR (group, groups)
    if (group->mode.cpu == mode.cpu && group->mode.micromips == mode.micromips)
      return group;
  Arena *arena = comparison->arena;
  AsmTarget target = read_back_target(arena, comparison->program->target, mode.cpu, mode.micromips);
  ReadBack job = {arena, comparison->assemblers, comparison->decoders, .target = target};
  VEC_PUSH(arena, groups, (Group){job, .mode = mode});
  return &VEC_LAST(groups);
}

// Whole words of data among the code are usually instructions that an assembler lacked.
static bool may_be_code(const Statement *statement, const Piece *piece) {
  if (statement->mode.mips16 || statement->owner == NO_OWNER || !piece->bytes)
    return false;
  return holds_code(statement, piece) ||
         (statement->kind == STATEMENT_DATA && !statement->mode.micromips &&
          piece_section(piece)->flags & SHF_EXECINSTR && !piece->relocation_count &&
          piece->span.start % WORD_SLOT == 0 && piece->size == WORD_SLOT);
}

static void collect_statement(Comparison *comparison, size_t number, Groups *groups) {
  Arena *arena = comparison->arena;
  ToolSet tools = tools_with_piece(comparison, number);
  if (!tools)
    return;
  const Statement *statement = statement_of(comparison, number);
  const Layout *layout = layout_of(comparison, first_tool(tools));
  Piece piece = piece_of(layout, layout->spans[number]);
  if (!piece.size || !may_be_code(statement, &piece))
    return;
  Group *group = group_for(comparison, groups, statement->mode);
  const uint8_t *code = piece_section(&piece)->stored + piece.span.start;
  for (size_t at = 0, size; (size = piece_flow(&piece, &statement->mode, at).size); at += size) {
    Word word = word_load(code + at, size, &group->job.target);
    IntMapEntry *first = int_map_entry(arena, &group->places, (uint64_t)word.bits << 8 | size);
    if (!first->value) {
      first->value = arena_copy(arena, &(Use){number, group->job.words.count}, sizeof(Use));
      VEC_PUSH(arena, &group->job.words, word);
    }
    VEC_PUSH(arena, &group->uses, (Use){number, ((Use *)first->value)->word});
  }
}

// Capstone is a tool only here, so its status is added to those of the assemblers.
static void note_status(Comparison *comparison, Disassembler *decoder, const Opinion *opinion) {
  Judgement *judgement = comparison->judgements;
  if (comparison->program->is_batch || decoder->kind != &CAPSTONE_DISASSEMBLER)
    return;
  if (judgement->tools.count == comparison->count)
    VEC_PUSH(comparison->arena, &judgement->tools,
             (ToolResult){decoder->name, .version = disassembler_version(decoder)});
  ToolResult *result = &VEC_LAST(&judgement->tools);
  if (opinion_is_faulty(opinion) && opinion->reading.status > result->status)
    result->status = opinion->reading.status;
}

static void report_use(Comparison *comparison, const ReadBack *job, Use use) {
  // A reserved word is data, or an assembler's fault that comparing them has shown.
  if (!job->meanings[use.word].mnemonic)
    return;
  for (size_t i = 0; i < job->decoders->count; i++) {
    Disassembler *decoder = &job->decoders->items[i];
    const Opinion *opinion = opinion_of(job, use.word, i);
    note_status(comparison, decoder, opinion);
    if (opinion->result == READ_ABSTAINED)
      leave_out_for(comparison, (int64_t)use.statement, decoder->name, LACKED_BY_DECODER);
    if (opinion_is_faulty(opinion))
      read_back_describe(
          job, use.word, i, comparison->explain,
          report_finding(comparison, (int64_t)use.statement, VERDICT_DIFFERS, 0, ""));
  }
}

const char *check_decoders(Comparison *comparison) {
  Groups groups = {0};
  for (size_t i = 0; i < comparison->program->statements.count; i++)
    collect_statement(comparison, i, &groups);
  VEC_FOR (group, &groups) {
    const char *problem = group->job.words.count ? read_back_run(&group->job) : NULL;
    if (problem)
      return problem;
    VEC_FOR (use, &group->uses)
      report_use(comparison, &group->job, *use);
  }
  return NULL;
}

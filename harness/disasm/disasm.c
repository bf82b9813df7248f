// The row of the language `disasm`: cases with the same target are read back together.
#include "harness/disasm/disasm.h"

#include <stdlib.h>

#include "harness/disasm/generate.h"
#include "harness/disasm/read_back.h"

typedef struct DisasmSession {
  Arena arena;
  Assemblers assemblers;
  Disassemblers decoders;
} DisasmSession;

typedef struct Origin {
  Judgement *judgement;
  uint32_t line;
} Origin;

typedef struct Group {
  ReadBack job;
  VEC(Origin) origins; // of each word
} Group;

static void *open_session(const Tools *tools) {
  DisasmSession *session = calloc(1, sizeof *session);
  if (!session)
    abort();
  session->assemblers = assemblers_open(&session->arena, tools);
  session->decoders = disassemblers_open(&session->arena, tools);
  return session;
}

static void close_session(void *opaque) {
  DisasmSession *session = opaque;
  assemblers_close(&session->assemblers);
  disassemblers_close(&session->decoders);
  arena_free(&session->arena);
  free(session);
}

// NULL, with the reason in the judgement, if the options name no target.
static Group *group_for(DisasmSession *session, Arena *arena, Map *groups, const Case *input,
                        Judgement *judgement) {
  AsmTarget target;
  judgement->bad_input = asm_target_parse(arena, ASM_TARGET_NAMES(input->options), &target);
  if (judgement->bad_input)
    return NULL;
  target = read_back_target(arena, &target, target.cpu, asm_target_has(&target, "micromips"));
  const char *key = str_format(arena, "%s %x %d", target.cpu->name, target.ases, target.big_endian);
  MapEntry *entry = map_entry(arena, groups, str_of(key));
  if (!entry->value) {
    Group group = {.job = {arena, &session->assemblers, &session->decoders, .target = target}};
    entry->value = arena_copy(arena, &group, sizeof group);
  }
  return entry->value;
}

static void add_words(Group *group, const Case *input, Judgement *judgement) {
  Arena *arena = group->job.arena;
  bool micromips = asm_target_has(&group->job.target, "micromips");
  Str rest = input->text;
  str_consume(&rest, STR("\xef\xbb\xbf"));
  for (uint32_t number = 1; rest.length && !judgement->bad_input; number++) {
    Str line = str_trim(str_cut(&rest, '\n'));
    Word word = word_on_line(line, micromips);
    if (word.size) {
      VEC_PUSH(arena, &group->job.words, word);
      VEC_PUSH(arena, &group->origins, (Origin){judgement, number});
    } else if (line.length && line.data[0] != '#') {
      judgement->bad_input = str_format(arena, "line %u: expected %s", number,
                                        micromips ? ".hword and the halfwords of one instruction"
                                                  : ".word and one 32-bit number");
    }
  }
}

static void judge_word(const Group *group, size_t word, bool explain) {
  const ReadBack *job = &group->job;
  Judgement *judgement = group->origins.items[word].judgement;
  for (size_t i = 0; i < job->decoders->count; i++) {
    Disassembler *decoder = &job->decoders->items[i];
    const Opinion *opinion = opinion_of(job, word, i);
    if (i == judgement->tools.count)
      VEC_PUSH(job->arena, &judgement->tools, (ToolResult){.name = decoder->name});
    ToolResult *result = &judgement->tools.items[i];
    if (opinion->reading.status > result->status)
      result->status = opinion->reading.status;
    if (explain)
      result->version = disassembler_version(decoder);
    if (explain && opinion->result != READ_ABSTAINED &&
        (!result->command || opinion_is_faulty(opinion)))
      result->command = read_back_command(job, word, i);
    if (explain && opinion->result == READ_ABSTAINED)
      names_add(job->arena, &judgement->not_compared,
                str_format(job->arena, "%s: " LACKED_BY_DECODER, decoder->name));
    if (opinion_is_faulty(opinion)) {
      Finding *finding = judgement_add(job->arena, judgement, VERDICT_DIFFERS, NULL, "");
      finding->line = group->origins.items[word].line;
      read_back_describe(job, word, i, explain, finding);
    }
  }
}

static void judge(void *session, Arena *arena, JudgeMode mode, const Case *cases, size_t count,
                  Judgement *judgements) {
  Map groups = {0};
  Group *group = NULL;
  for (size_t i = 0; i < count; i++) {
    if (!group || cases[i].options != cases[i - 1].options)
      group = group_for(session, arena, &groups, &cases[i], &judgements[i]);
    if (group)
      add_words(group, &cases[i], &judgements[i]);
  }
  VEC_FOR (entry, &groups.entries) {
    group = entry->value;
    const char *problem = group->job.words.count ? read_back_run(&group->job) : NULL;
    for (size_t word = 0; word < group->job.words.count; word++) {
      group->origins.items[word].judgement->missing_oracle = problem;
      if (!problem)
        judge_word(group, word, mode == JUDGE_FULL);
    }
  }
}

const Language DISASM_LANGUAGE = {
    .name = "disasm",
    .endings = {".s"},
    .comment = "#",
    .timeout = 20,
    .batch_size = 8192,
    .open = open_session,
    .close = close_session,
    .judge = judge,
    .generate = disasm_generate,
    .simplify = disasm_simplify,
};

#include "harness/disasm/read_back.h"

#include "harness/disasm/reassemble.h"
#include "harness/disasm/spellings.h"

// A statement to assemble on behalf of an opinion.
typedef struct Question {
  uint32_t word, decoder;
  const char *statement;
  bool renamed; // by spelling_with_numbers()
} Question;

typedef VEC(Question) Questions;

AsmTarget read_back_target(Arena *arena, const AsmTarget *target, const AsmCpu *cpu,
                           bool micromips) {
  static const char *const LIMITS[] = {"micromips", "mips16", "single-float", "nooddspreg",
                                       "sym32",     "xgot",   "insn32"};
  Names limits = {0};
  for (size_t i = 0; i < COUNT_OF(LIMITS); i++)
    VEC_PUSH(arena, &limits, LIMITS[i]);
  AsmTarget wide = {cpu,
                    asm_cpu_is_64_bit(cpu) ? ABI_N64 : ABI_O32,
                    CODE_NO_ABICALLS,
                    cpu->release >= 2 ? FP_64 : FP_DEFAULT,
                    0,
                    target->big_endian};
  for (unsigned i = 0; ASM_ASES[i].name; i++) {
    bool wanted = names_contain(&limits, ASM_ASES[i].name)
                      ? micromips && !strcmp(ASM_ASES[i].name, "micromips")
                      : target->ases >> i & 1;
    wide.ases |= (uint32_t)wanted << i;
  }
  return wide;
}

static bool is_right_target(const WordMeaning *meaning, Word word, int64_t number,
                            const DisassemblerKind *kind) {
  // The lowest bit of an address may say that the code there is microMIPS.
  bool is_address = ((uint32_t)number & ~1U) == meaning->destination;
  if (meaning->reference == REFERS_TO_DATA)
    return is_address || number == meaning->offset;
  if (kind->prints_addresses)
    return is_address;
  // A distance may count from the branch, or from the instruction after it.
  return number == meaning->offset ||
         (meaning->reference == REFERS_BY_BRANCH && number == meaning->offset + word.size);
}

// All that can be told without assembling. Text counts as unreadable until an assembler takes it.
static ReadResult first_impression(const WordMeaning *meaning, WordReading own, WordReading plain) {
  if (own.status >= TOOL_CRASHED)
    return READ_BROKE_DOWN;
  if (!meaning->mnemonic)
    return READ_RIGHTLY;
  if (own.status == TOOL_ACCEPTED)
    return READ_UNREADABLY;
  return plain.status == TOOL_ACCEPTED ? READ_REFUSED : READ_ABSTAINED;
}

static void ask_about(ReadBack *job, Question question, Questions *questions) {
  const WordMeaning *meaning = &job->meanings[question.word];
  Names spellings = spellings_of(
      job->arena, opinion_of(job, question.word, question.decoder)->reading.text,
      job->words.items[question.word], meaning, asm_target_has(&job->target, "micromips"));
  VEC_FOR (spelling, &spellings) {
    question.statement = *spelling;
    VEC_PUSH(job->arena, questions, question);
  }
}

// `words` has the job's words, and then the plain ones. A decoder that cannot read the plain word
// lacks the instruction altogether.
static const char *hear_decoder(ReadBack *job, const WordDictionary *dictionary, uint32_t decoder,
                                Words words, const uint32_t *plain_places, Questions *questions) {
  Disassembler *tool = &job->decoders->items[decoder];
  size_t count = job->words.count;
  bool *known = ARENA_ARRAY(job->arena, bool, count);
  WordReading *readings = ARENA_ARRAY(job->arena, WordReading, words.count);
  if (tool->kind->knows(&job->target)) {
    dictionary_check_known(dictionary, tool->kind, job->meanings, count, known);
    const char *problem = disassembler_read(tool, job->arena, words, readings);
    if (problem)
      return problem;
  }
  for (uint32_t i = 0; i < count; i++) {
    Opinion *opinion = opinion_of(job, i, decoder);
    *opinion = (Opinion){.reading.status = TOOL_REJECTED, .result = READ_ABSTAINED};
    if (!known[i] && readings[i].status < TOOL_CRASHED)
      continue;
    opinion->reading = readings[i];
    opinion->result = first_impression(&job->meanings[i], readings[i], readings[plain_places[i]]);
    if (readings[i].status == TOOL_ACCEPTED)
      ask_about(job, (Question){.word = i, .decoder = decoder}, questions);
  }
  return NULL;
}

// Returns whether that settles the opinion.
static bool weigh_answer(ReadBack *job, const Question *question, Word answer) {
  Opinion *opinion = opinion_of(job, question->word, question->decoder);
  const WordMeaning *meaning = &job->meanings[question->word];
  Word word = job->words.items[question->word];
  int64_t target = 0;
  bool has_target = meaning->reference && spelled_number(opinion->reading.text, &target);
  uint32_t compared = has_target ? ~meaning->reference_mask : ~0U;
  if (answer.size == word.size && !((answer.bits ^ word.bits) & compared)) {
    const DisassemblerKind *kind = job->decoders->items[question->decoder].kind;
    bool aims_right = !has_target || is_right_target(meaning, word, target, kind);
    opinion->again = (Word){0};
    opinion->result = question->renamed ? READ_WITH_WRONG_KIND
                      : aims_right      ? READ_RIGHTLY
                                        : READ_WITH_WRONG_TARGET;
    return true;
  }
  if (!answer.size || opinion->again.size || question->renamed)
    return false;
  // A decoder may know more instructions than the target has, but may not skip over bits.
  if (meaning->mnemonic || (answer.size == word.size && !(answer.bits & ~word.bits))) {
    opinion->result = meaning->mnemonic ? READ_AS_ANOTHER : READ_WITHOUT_RESERVED_BITS;
    opinion->again = answer;
  }
  return false;
}

// Leaves the questions whose opinions are still faulty.
static const char *put_questions(ReadBack *job, Assembler *tool, Questions *questions) {
  if (!questions->count)
    return NULL;
  Names statements = {0};
  VEC_FOR (question, questions)
    VEC_PUSH(job->arena, &statements, question->statement);
  Word *answers = ARENA_ARRAY(job->arena, Word, questions->count);
  const char *problem = reassemble(tool, job->arena, &job->target, &statements, answers);
  if (problem)
    return problem;
  bool *settled = ARENA_ARRAY(job->arena, bool, job->words.count * job->decoders->count);
  for (size_t i = 0; i < questions->count; i++) {
    const Question *question = &questions->items[i];
    bool *done = &settled[question->word * job->decoders->count + question->decoder];
    *done = *done || weigh_answer(job, question, answers[i]);
  }
  size_t kept = 0;
  VEC_FOR (question, questions)
    if (!settled[question->word * job->decoders->count + question->decoder] &&
        opinion_is_faulty(opinion_of(job, question->word, question->decoder)))
      questions->items[kept++] = *question;
  questions->count = kept;
  return NULL;
}

// A decoder is right if any assembler bears it out, so that an assembler's fault is never its.
static const char *put_to_each(ReadBack *job, Questions *questions) {
  const char *problem = NULL;
  VEC_FOR (tool, job->assemblers)
    problem = problem ? problem : put_questions(job, tool, questions);
  return problem;
}

static const char *settle(ReadBack *job, Questions questions) {
  const char *problem = put_to_each(job, &questions);
  Questions renamed = {0};
  VEC_FOR (question, &questions) {
    const char *statement = spelling_with_numbers(job->arena, question->statement);
    if (statement && opinion_of(job, question->word, question->decoder)->result == READ_UNREADABLY)
      VEC_PUSH(job->arena, &renamed,
               (Question){question->word, question->decoder, statement, true});
  }
  return problem ? problem : put_to_each(job, &renamed);
}

const char *read_back_run(ReadBack *job) {
  Arena *arena = job->arena;
  size_t count = job->words.count;
  const WordDictionary *dictionary = dictionary_open(arena, &job->target);
  job->meanings = ARENA_ARRAY(arena, WordMeaning, count);
  job->opinions = ARENA_ARRAY(arena, Opinion, count * job->decoders->count);
  Word *words = ARENA_ARRAY(arena, Word, 2 * count);
  uint32_t *plain_places = ARENA_ARRAY(arena, uint32_t, count);
  size_t total = count;
  IntMap first_of_form = {0};
  for (size_t i = 0; i < count; i++) {
    words[i] = job->words.items[i];
    job->meanings[i] = dictionary_look_up(dictionary, words[i], FIRST_WORD_ADDRESS + i * WORD_SLOT);
    if (!job->meanings[i].mnemonic)
      continue;
    IntMapEntry *first = int_map_entry(arena, &first_of_form, job->meanings[i].entry);
    if (!first->value) {
      first->value = &plain_places[i];
      plain_places[i] = total;
      words[total++] = job->meanings[i].plain;
    }
    plain_places[i] = *(uint32_t *)first->value;
  }
  Questions questions = {0};
  for (uint32_t decoder = 0; decoder < job->decoders->count; decoder++) {
    Words all = {&job->target, words, total, FIRST_WORD_ADDRESS};
    const char *problem = hear_decoder(job, dictionary, decoder, all, plain_places, &questions);
    if (problem)
      return problem;
  }
  return settle(job, questions);
}

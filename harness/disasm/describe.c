// A decoder's fault as a finding.
#include "harness/disasm/read_back.h"
#include "harness/disasm/spellings.h"
#include "impl/support/buffer.h"

static const struct Fault {
  Verdict verdict;
  const char *cause, *summary;
} FAULTS[] = {
    [READ_REFUSED] = {VERDICT_ACCEPTANCE, "decoder refuses",
                      "cannot decode this word, though it knows the instruction"},
    [READ_AS_ANOTHER] = {VERDICT_WRONG_CODE, "decoder misreads",
                         "prints an instruction that assembles to another word"},
    [READ_UNREADABLY] = {VERDICT_ROUND_TRIP, "decoder garbles",
                         "prints text that no assembler takes as one instruction"},
    [READ_WITH_WRONG_KIND] = {VERDICT_WRONG_CODE, "decoder misnames",
                              "prints another kind of register under a general register's name"},
    [READ_WITH_WRONG_TARGET] = {VERDICT_WRONG_CODE, "decoder misaims",
                                "prints another target than the word holds"},
    [READ_WITHOUT_RESERVED_BITS] = {VERDICT_ROUND_TRIP, "decoder ignores bits in",
                                    "decodes a reserved word as if some of its bits were zero"},
    [READ_BROKE_DOWN] = {VERDICT_CRASH, "decoder breaks down on", "does not survive this word"},
};

// A store shares its decoding with its load, and a write with its read.
static const char *twin_of(Arena *arena, Str mnemonic) {
  static const char *const TWINS[][2] = {
      {"swm", "lwm"}, {"sc", "ll"},         {"scwp", "llwp"},   {"scdp", "llwp"},  {"lldp", "llwp"},
      {"srl", "sll"}, {"ctcmsa", "cfcmsa"}, {"dmtc2", "dmfc2"}, {"wrdsp", "rddsp"}};
  Str stem = str_cut(&mnemonic, '.');
  for (size_t i = 0; i < COUNT_OF(TWINS); i++)
    if (str_is(stem, TWINS[i][0]))
      return TWINS[i][1];
  return str_copy(arena, stem);
}

// What the words with one fault have in common, as nearly as can be told from outside.
static const char *family_of(const ReadBack *job, size_t index, const Opinion *opinion) {
  static const char *const REFERRERS[] = {
      [REFERS_BY_BRANCH] = "branches", [REFERS_BY_JUMP] = "jumps", [REFERS_TO_DATA] = "loads"};
  enum { KINSHIP = 2 }; // letters that `dext` and `dextu`, or `ll` and `llwp`, have in common
  Arena *arena = job->arena;
  const WordMeaning *meaning = &job->meanings[index];
  Word word = job->words.items[index];
  if (opinion->result == READ_WITH_WRONG_TARGET)
    return REFERRERS[meaning->reference];
  if (opinion->result == READ_WITH_WRONG_KIND)
    return "coprocessor registers";
  if (!meaning->mnemonic)
    return str_format(arena, "opcode %02x", word.bits >> (8 * word.size - 6));
  const char *family = twin_of(arena, str_of(meaning->mnemonic));
  if (opinion->reading.status != TOOL_ACCEPTED)
    return family;
  const char *text = str_copy(arena, opinion->reading.text);
  const char *printed = str_copy(arena, (Str){text, strspn(text, "abcdefghijklmnopqrstuvwxyz")});
  if (strcmp(printed, "aui") == 0) // of which lui is a case
    return printed;
  if (strncmp(text, meaning->mnemonic, strnlen(meaning->mnemonic, KINSHIP)) != 0)
    return str_format(arena, "another instruction as %s", printed);
  if (meaning->negative_width && !strchr(text, '-'))
    return str_format(arena, "negative %u-bit operands", meaning->negative_width);
  return family;
}

static Str pane_text(const ReadBack *job, const Opinion *opinion) {
  Buffer out = {.arena = job->arena};
  Str text = opinion->reading.text;
  if (opinion->result == READ_ABSTAINED)
    text = STR("(abstains)");
  else if (opinion->reading.status)
    text = opinion->reading.status == TOOL_REJECTED ? STR("(undecoded)") : STR("(broke down)");
  for (size_t i = 0; i < text.length; i++)
    buffer_add_char(&out, text.data[i] == '\t' ? ' ' : text.data[i]);
  if (opinion->again.size)
    buffer_format(&out, "\nwhich is %0*x", 2 * (int)opinion->again.size, opinion->again.bits);
  buffer_add_char(&out, '\n');
  return buffer_str(&out);
}

const char *read_back_command(const ReadBack *job, size_t word, size_t decoder) {
  const Disassembler *tool = &job->decoders->items[decoder];
  Words alone = {&job->target, &job->words.items[word], 1, FIRST_WORD_ADDRESS + word * WORD_SLOT};
  return tool->kind->command(tool, job->arena, alone);
}

static void explain_fault(const ReadBack *job, size_t index, size_t decoder, Finding *finding) {
  Arena *arena = job->arena;
  const Opinion *opinion = opinion_of(job, index, decoder);
  const WordMeaning *meaning = &job->meanings[index];
  Word word = job->words.items[index];
  finding->summary = str_format(arena, "%s %s.", job->decoders->items[decoder].kind->program,
                                FAULTS[opinion->result].summary);
  for (size_t i = 0; i < job->decoders->count; i++)
    VEC_PUSH(arena, &finding->panes,
             (Pane){job->decoders->items[i].name, pane_text(job, opinion_of(job, index, i))});
  VEC_PUSH(arena, &finding->evidence,
           str_format(arena, "On %s, the word %0*x is %s.", job->target.cpu->name,
                      2 * (int)word.size, word.bits,
                      meaning->mnemonic ? meaning->mnemonic : "reserved"));
  if (meaning->reference)
    VEC_PUSH(arena, &finding->evidence,
             str_format(arena, "Read at %#zx, its field holds %lld and it refers to %#x.",
                        FIRST_WORD_ADDRESS + index * WORD_SLOT, (long long)meaning->offset,
                        meaning->destination));
  VEC_PUSH(arena, &finding->evidence,
           str_format(arena, "To see it: %s", read_back_command(job, index, decoder)));
  Str last_words = str_trim(opinion->reading.text);
  if (opinion->result == READ_BROKE_DOWN && last_words.length)
    VEC_PUSH(arena, &finding->evidence, str_copy(arena, str_cut(&last_words, '\n')));
}

void read_back_describe(const ReadBack *job, size_t word, size_t decoder, bool explain,
                        Finding *finding) {
  const Opinion *opinion = opinion_of(job, word, decoder);
  const struct Fault *fault = &FAULTS[opinion->result];
  finding->verdict = opinion->reading.status == TOOL_TIMEOUT ? VERDICT_TIMEOUT : fault->verdict;
  finding->cause = str_format(job->arena, "%s %s%s", fault->cause,
                              asm_target_has(&job->target, "micromips") ? "microMIPS " : "",
                              family_of(job, word, opinion));
  VEC_PUSH(job->arena, &finding->blame, job->decoders->items[decoder].name);
  const char *mnemonic = job->meanings[word].mnemonic;
  if (!mnemonic && opinion->reading.status == TOOL_ACCEPTED)
    mnemonic = str_copy(job->arena, spelled_mnemonic(opinion->reading.text));
  if (mnemonic)
    names_add(job->arena, &finding->constructs, mnemonic);
  if (explain)
    explain_fault(job, word, decoder, finding);
}

// Judges decoders: each reads the words, and its text must assemble to the same words again.
#pragma once

#include "harness/disasm/dictionary.h"
#include "harness/finding.h"
#include "oracles/asm/assembler.h"

typedef enum {
  READ_RIGHTLY, // or rightly refused
  READ_ABSTAINED,
  READ_REFUSED,
  READ_AS_ANOTHER,
  READ_UNREADABLY, // no assembler takes its text
  READ_WITH_WRONG_KIND,
  READ_WITH_WRONG_TARGET,
  READ_WITHOUT_RESERVED_BITS,
  READ_BROKE_DOWN,
} ReadResult;

// For the list of what was not compared.
#define LACKED_BY_DECODER "decoding instructions that its decoder lacks"

// What one decoder made of one word.
typedef struct Opinion {
  WordReading reading;
  ReadResult result;
  Word again; // what its text assembles to, if that is another word
} Opinion;

typedef struct ReadBack {
  Arena *arena;
  const Assemblers *assemblers;
  const Disassemblers *decoders;
  AsmTarget target; // from read_back_target()
  VEC(Word) words;
  // Filled in by read_back_run().
  WordMeaning *meanings;
  Opinion *opinions;
} ReadBack;

// The target without what only limits which instructions a program may use.
AsmTarget read_back_target(Arena *arena, const AsmTarget *target, const AsmCpu *cpu,
                           bool micromips);

// Returns NULL, or why a tool cannot be run.
const char *read_back_run(ReadBack *job);

// A shell line with which the decoder's stock program reads that word.
const char *read_back_command(const ReadBack *job, size_t word, size_t decoder);

static inline Opinion *opinion_of(const ReadBack *job, size_t word, size_t decoder) {
  return &job->opinions[word * job->decoders->count + decoder];
}

static inline bool opinion_is_faulty(const Opinion *opinion) {
  return opinion->result > READ_ABSTAINED;
}

// Fills in the verdict, the cause and the blame of a faulty opinion, and perhaps the explanation.
void read_back_describe(const ReadBack *job, size_t word, size_t decoder, bool explain,
                        Finding *finding);

// What the MIPS description says of an instruction word.
#pragma once

#include "harness/rng.h"
#include "oracles/decoders/disassembler.h"

typedef enum { REFERS_NOWHERE, REFERS_BY_BRANCH, REFERS_BY_JUMP, REFERS_TO_DATA } WordReference;

typedef struct WordMeaning {
  const char *mnemonic; // NULL if the word is reserved on the target
  uint32_t entry;       // its form, in the match table
  Word plain;           // the same form with every operand's bits zero
  bool is_opaque;       // no decoder can be expected to agree on it
  bool has_odd_double;
  uint8_t negative_width;  // in bits, of an operand that is below zero
  WordReference reference; // by the last operand
  uint32_t reference_mask;
  int64_t offset; // what the field holds, in bytes
  uint32_t destination;
} WordMeaning;

typedef struct WordDictionary WordDictionary;

WordDictionary *dictionary_open(Arena *arena, const AsmTarget *target);
WordMeaning dictionary_look_up(const WordDictionary *dictionary, Word word, uint32_t address);

// Fills in whether each word is within the ISAs that the decoder has.
void dictionary_check_known(const WordDictionary *dictionary, const DisassemblerKind *decoder,
                            const WordMeaning *meanings, size_t count, bool *known);

// Mostly a form with random operands, sometimes with a bit flipped, and sometimes any bits at all.
Word dictionary_random_word(const WordDictionary *dictionary, Rng *rng);

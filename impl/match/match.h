// Looking up, matching, encoding and decoding with generated tables, for any target.
#pragma once

#include "impl/match/tables.h"
#include "impl/support/str.h"

static inline const char *match_text(const MatchTables *tables, MatchText text) {
  return tables->strings + text;
}

// Names are short, so a loop in line beats a call to a general hash.
static inline uint32_t match_hash(Str name) {
  uint32_t hash = 0;
  for (size_t i = 0; i < name.length; i++)
    hash = hash * 33 + (unsigned char)name.data[i];
  return hash * 0x9e3779b1U >> 12;
}

// Case matters. NULL if the name is not there.
static inline const MatchName *match_find(const MatchTables *tables, const MatchNameTable *table,
                                          Str name) {
  for (uint32_t position = match_hash(name);; position++) {
    const MatchName *slot = &table->slots[position & table->mask];
    if (!slot->length)
      return NULL;
    if (slot->length != name.length)
      continue;
    const char *text = match_text(tables, slot->text);
    size_t same = 0;
    while (same < name.length && text[same] == name.data[same])
      same++;
    if (same == name.length)
      return slot;
  }
}

// The register with this name or alternative name, or 0.
unsigned match_register(const MatchTables *tables, Str name);

// A class counts as its own subclass.
bool match_is_subclass(const MatchTables *tables, unsigned class_id, unsigned superclass);

static inline bool match_class_has_register(const MatchTables *tables, unsigned class_id,
                                            unsigned reg) {
  return match_is_subclass(tables, tables->registers[reg].class_id, class_id);
}

static inline const uint16_t *match_entry_classes(const MatchTables *tables,
                                                  const MatchEntry *entry) {
  return tables->numbers + entry->first_class;
}

static inline bool match_features_has(const MatchFeatures *features, unsigned bit) {
  return features->words[bit / 64] >> bit % 64 & 1;
}

static inline void match_features_set(MatchFeatures *features, unsigned bit, bool on) {
  features->words[bit / 64] &= ~(1ULL << bit % 64);
  features->words[bit / 64] |= (uint64_t)on << bit % 64;
}

// The processor or subtarget feature with this Name, or NULL.
const MatchSubtarget *match_find_subtarget(const MatchTables *tables, const MatchSubtarget *rows,
                                           size_t count, Str name);

// These turn on subtarget features, and all that those imply.
void match_enable_feature(const MatchTables *tables, unsigned feature, MatchFeatures *subtarget);
void match_enable_implied(const MatchTables *tables, const MatchSubtarget *row,
                          MatchFeatures *subtarget);

// The assembler predicates that hold with these subtarget features.
MatchFeatures match_available(const MatchTables *tables, const MatchFeatures *subtarget);

// The first predicate in a row of `feature_sets` that is not available, or -1.
static inline int match_missing_feature(const MatchTables *tables, unsigned row,
                                        const MatchFeatures *available) {
  const uint64_t *required = tables->feature_sets + row * tables->feature_words;
  for (unsigned i = 0; i < tables->feature_words; i++)
    if (required[i] & ~available->words[i])
      return (int)i * 64 + __builtin_ctzll(required[i] & ~available->words[i]);
  return -1;
}

// A statement to match. `accepts` says whether a parsed operand belongs to a class.
typedef struct MatchRequest {
  const MatchTables *tables;
  const MatchVariant *variant;
  const MatchFeatures *available;
  Str mnemonic;
  unsigned operand_count;
  bool (*accepts)(void *context, unsigned operand, unsigned class_id);
  void *context;
} MatchRequest;

typedef enum {
  MATCH_MISS_FEATURE,  // `detail` is a predicate that does not hold
  MATCH_MISS_OPERAND,  // `operand` is not of class `detail`
  MATCH_MISS_TOO_FEW,  // an operand of class `detail` is missing
  MATCH_MISS_TOO_MANY, // `operand` is the first of too many
} MatchMissKind;

// An entry that fails for just one reason.
typedef struct MatchMiss {
  const MatchEntry *entry;
  MatchMissKind kind;
  unsigned operand, detail;
} MatchMiss;

enum { MATCH_OPERAND_LIMIT = 64, MATCH_OMITTED = 0xff };

// Applies the first MnemonicAlias whose features are available.
Str match_resolve_mnemonic(const MatchRequest *request);

// The first entry that fits, or NULL. `positions` gets the parsed operand that stands for each of
// the entry's, or MATCH_OMITTED for an optional one that was left out.
const MatchEntry *match_statement(const MatchRequest *request,
                                  uint8_t positions[MATCH_OPERAND_LIMIT]);

// Stores up to `capacity` near misses, in table order, and returns their number.
size_t match_near_misses(const MatchRequest *request, MatchMiss *misses, size_t capacity);

// The available mnemonic that is spelled most like the request's; empty if none is close.
Str match_suggest_mnemonic(const MatchRequest *request);

// Word `word` of an encoding; word 0 holds bits 0 to 63. `values` has each operand as it is to be
// stored: a register's encoding, an offset already scaled. Excess bits are dropped.
static inline uint64_t match_encode(const EncoderTables *tables, unsigned instruction,
                                    const uint64_t *values, unsigned word) {
  const EncoderInstruction *row = &tables->instructions[instruction];
  uint64_t bits = tables->words[row->first_word + 2 * word];
  const EncoderRun *run = tables->runs + row->first_run;
  for (const EncoderRun *end = run + row->run_count; run != end; run++)
    if (run->to / 64 == word)
      bits |= (values[run->operand] >> run->from & ~0ULL >> (64 - run->width)) << run->to % 64;
  return bits;
}

// Whether `words` encode this instruction. If so, each operand's stored bits are put in `values`,
// which must start as zeros.
bool match_decode(const EncoderTables *tables, unsigned instruction, const uint64_t *words,
                  uint64_t *values);

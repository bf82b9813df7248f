// The parts of matching that are too rare or too large to be in line.
#include "impl/match/match.h"

#include "impl/support/spelling.h"

unsigned match_register(const MatchTables *tables, Str name) {
  const MatchName *found = match_find(tables, &tables->register_names, name);
  if (!found)
    found = match_find(tables, &tables->register_alt_names, name);
  return found ? found->first : 0;
}

bool match_is_subclass(const MatchTables *tables, unsigned class_id, unsigned superclass) {
  const MatchClass *row = &tables->classes[class_id];
  for (unsigned i = 0; i < row->superclass_count; i++)
    if (tables->numbers[row->first_superclass + i] == superclass)
      return true;
  return class_id == superclass;
}

const MatchSubtarget *match_find_subtarget(const MatchTables *tables, const MatchSubtarget *rows,
                                           size_t count, Str name) {
  for (size_t i = 0; i < count; i++)
    if (str_is(name, match_text(tables, rows[i].name)))
      return &rows[i];
  return NULL;
}

void match_enable_feature(const MatchTables *tables, unsigned feature, MatchFeatures *subtarget) {
  match_features_set(subtarget, feature, true);
  match_enable_implied(tables, &tables->subtarget_features[feature], subtarget);
}

void match_enable_implied(const MatchTables *tables, const MatchSubtarget *row,
                          MatchFeatures *subtarget) {
  for (unsigned i = 0; i < row->implied_count; i++) {
    unsigned feature = tables->numbers[row->first_implied + i];
    if (!match_features_has(subtarget, feature))
      match_enable_feature(tables, feature, subtarget);
  }
}

static bool condition_holds(const uint16_t **code, const MatchFeatures *subtarget) {
  unsigned operation = *(*code)++, argument = *(*code)++;
  if (operation == MATCH_IF_FEATURE)
    return match_features_has(subtarget, argument);
  unsigned holding = 0;
  for (unsigned i = 0; i < argument; i++)
    holding += condition_holds(code, subtarget);
  if (operation == MATCH_IF_ALL)
    return holding == argument;
  return (holding > 0) == (operation == MATCH_IF_ANY);
}

MatchFeatures match_available(const MatchTables *tables, const MatchFeatures *subtarget) {
  MatchFeatures available = {0};
  for (unsigned i = 0; i < tables->predicate_count; i++) {
    const uint16_t *code = tables->numbers + tables->predicates[i].first_condition;
    match_features_set(&available, i, condition_holds(&code, subtarget));
  }
  return available;
}

static bool is_available(const MatchRequest *request, unsigned features) {
  return match_missing_feature(request->tables, features, request->available) < 0;
}

Str match_resolve_mnemonic(const MatchRequest *request) {
  const MatchTables *tables = request->tables;
  const MatchName *run = match_find(tables, &request->variant->mnemonic_aliases, request->mnemonic);
  for (unsigned i = 0; run && i < run->count; i++) {
    const MatchMnemonicAlias *alias = &tables->mnemonic_aliases[run->first + i];
    if (is_available(request, alias->features))
      return str_of(match_text(tables, alias->to));
  }
  return request->mnemonic;
}

typedef struct Candidates {
  const MatchEntry *first, *end;
} Candidates;

static Candidates candidates(const MatchRequest *request) {
  const MatchEntry *entries = request->variant->entries;
  const MatchName *run =
      match_find(request->tables, &request->variant->mnemonics, match_resolve_mnemonic(request));
  if (run)
    return (Candidates){entries + run->first, entries + run->first + run->count};
  // Entries that begin with an operand have no mnemonic, and so sort first.
  Candidates found = {entries, entries};
  while (found.end != entries + request->variant->entry_count && !found.end->mnemonic)
    found.end++;
  return found;
}

// Counts the reasons why the operands do not fit, up to `limit`, and keeps the last in `miss`.
static unsigned operand_misses(const MatchRequest *request, const MatchEntry *entry, unsigned limit,
                               uint8_t *positions, MatchMiss *miss) {
  const uint16_t *classes = match_entry_classes(request->tables, entry);
  unsigned misses = 0, parsed = 0;
  for (unsigned i = 0; i < entry->operand_count && misses < limit; i++) {
    bool present = parsed < request->operand_count;
    if (present && request->accepts(request->context, parsed, classes[i])) {
      positions[i] = parsed++;
    } else if (request->tables->classes[classes[i]].optional) {
      positions[i] = MATCH_OMITTED;
    } else {
      *miss = (MatchMiss){entry, present ? MATCH_MISS_OPERAND : MATCH_MISS_TOO_FEW, parsed++,
                          classes[i]};
      misses++;
    }
  }
  if (misses < limit && parsed < request->operand_count) {
    *miss = (MatchMiss){entry, MATCH_MISS_TOO_MANY, parsed, 0};
    misses++;
  }
  return misses;
}

const MatchEntry *match_statement(const MatchRequest *request,
                                  uint8_t positions[MATCH_OPERAND_LIMIT]) {
  Candidates found = candidates(request);
  MatchMiss miss;
  for (const MatchEntry *entry = found.first; entry != found.end; entry++)
    if (is_available(request, entry->features) &&
        !operand_misses(request, entry, 1, positions, &miss))
      return entry;
  return NULL;
}

size_t match_near_misses(const MatchRequest *request, MatchMiss *misses, size_t capacity) {
  Candidates found = candidates(request);
  size_t count = 0;
  for (const MatchEntry *entry = found.first; entry != found.end && count < capacity; entry++) {
    uint8_t positions[MATCH_OPERAND_LIMIT];
    int missing = match_missing_feature(request->tables, entry->features, request->available);
    MatchMiss miss = {entry, MATCH_MISS_FEATURE, 0, (unsigned)missing};
    if (operand_misses(request, entry, 2, positions, &miss) + (missing >= 0) == 1)
      misses[count++] = miss;
  }
  return count;
}

Str match_suggest_mnemonic(const MatchRequest *request) {
  Suggestion suggestion = {.word = request->mnemonic};
  MatchText previous = 0;
  for (uint32_t i = 0; i < request->variant->entry_count; i++) {
    const MatchEntry *entry = &request->variant->entries[i];
    if (entry->mnemonic == previous || !is_available(request, entry->features))
      continue;
    previous = entry->mnemonic;
    suggestion_offer(&suggestion, str_of(match_text(request->tables, previous)));
  }
  return suggestion.best;
}

bool match_decode(const EncoderTables *tables, unsigned instruction, const uint64_t *words,
                  uint64_t *values) {
  const EncoderInstruction *row = &tables->instructions[instruction];
  const uint64_t *fixed = tables->words + row->first_word;
  unsigned word_count = (row->bit_count + 63) / 64;
  for (unsigned i = 0; i < word_count; i++)
    if ((words[i] & fixed[2 * i + 1]) != fixed[2 * i])
      return false;
  for (unsigned i = 0; i < row->run_count; i++) {
    const EncoderRun *run = &tables->runs[row->first_run + i];
    values[run->operand] |= (words[run->to / 64] >> run->to % 64 & ~0ULL >> (64 - run->width))
                            << run->from;
  }
  // An operand that is stored twice must be the same in both places.
  for (unsigned i = 0; i < word_count; i++)
    if (match_encode(tables, instruction, values, i) != words[i])
      return false;
  return word_count > 0;
}

// Assembles for the toy target with nothing but its generated tables and the runtime.
#include "tests/test.h"

#include <stdlib.h>

#include "impl/match/match.h"
#include "toy_tables.h"

static const MatchTables *const TABLES = &toy_match_tables;

// The words of a statement, which blanks part.
typedef struct Statement {
  Str operands[8];
  MatchFeatures available;
  MatchRequest request;
} Statement;

static bool accepts(void *context, unsigned operand, unsigned class_id) {
  Str word = ((Statement *)context)->operands[operand];
  const MatchName *token = match_find(TABLES, &TABLES->tokens, word);
  unsigned reg = match_register(TABLES, word);
  if (token)
    return match_is_subclass(TABLES, token->first, class_id);
  if (reg)
    return match_class_has_register(TABLES, class_id, reg);
  return class_id == ToyClass_Imm ||
         (toy_class_data[class_id].max_value &&
          strtoll(word.data, NULL, 0) <= toy_class_data[class_id].max_value);
}

static const MatchRequest *parse(Statement *statement, unsigned variant, const char *processor,
                                 const char *text) {
  MatchFeatures subtarget = {0};
  const MatchSubtarget *row =
      match_find_subtarget(TABLES, TABLES->processors, TABLES->processor_count, str_of(processor));
  if (row)
    match_enable_implied(TABLES, row, &subtarget);
  statement->available = match_available(TABLES, &subtarget);
  Str rest = str_of(text);
  statement->request = (MatchRequest){
      TABLES,   &TABLES->variants[variant], &statement->available, str_cut(&rest, ' '), 0, accepts,
      statement};
  while (rest.length)
    statement->operands[statement->request.operand_count++] = str_cut(&rest, ' ');
  return &statement->request;
}

enum { NO_MATCH = -1 };

static int64_t assemble_for(unsigned variant, const char *processor, const char *text) {
  Statement statement;
  uint8_t positions[MATCH_OPERAND_LIMIT];
  const MatchEntry *entry = match_statement(parse(&statement, variant, processor, text), positions);
  if (!entry)
    return NO_MATCH;
  uint64_t values[8] = {0};
  for (unsigned i = 0; i < entry->step_count; i++) {
    const MatchStep *step = &TABLES->steps[entry->first_step + i];
    if (step->kind == MATCH_STEP_OPERAND && positions[step->value] != MATCH_OMITTED) {
      Str word = statement.operands[positions[step->value]];
      unsigned reg = match_register(TABLES, word);
      values[i] = reg ? TABLES->registers[reg].encoding : strtoull(word.data, NULL, 0);
    } else if (step->kind == MATCH_STEP_TIED) {
      values[i] = values[step->value];
      if (!str_equal(statement.operands[step->same[0]], statement.operands[step->same[1]]))
        return NO_MATCH;
    } else if (step->kind == MATCH_STEP_REGISTER) {
      values[i] = TABLES->registers[step->value].encoding;
    } else if (step->kind == MATCH_STEP_IMMEDIATE) {
      values[i] = step->value;
    }
  }
  return (int64_t)match_encode(&toy_encoder_tables, entry->instruction, values, 0);
}

static int64_t assemble(const char *text) {
  return assemble_for(0, "", text);
}

TEST(narrowest_class_wins) {
  assert_int_equal(assemble("add r1 5"), 0x1855);
  assert_int_equal(assemble("add r1 0x25"), 0x1000 | 5 << 7 | 1 << 4 | 2);
  assert_int_equal(assemble("add r5 5"), 0x1000 | 5 << 7 | 5 << 4);
  assert_int_equal(assemble("add r5 256"), NO_MATCH);
}

TEST(optional_operands_and_short_forms) {
  assert_int_equal(assemble("add r1 r2 r3 2"), 0x800 | 2 << 9 | 0123);
  assert_int_equal(assemble("add r1 r2 r3"), 0x800 | 0123);
  assert_int_equal(assemble("add r1 r3"), 0x800 | 0113);
}

TEST(aliases) {
  assert_int_equal(assemble("inc sp"), assemble("add r7 1"));
  assert_int_equal(assemble("pop r2"), assemble("load r2 [ r7 0 ]"));
  assert_int_equal(assemble("plus r1 5"), 0x1855);
  assert_int_equal(assemble("bump r5 r5 5"), assemble("add r5 5"));
  assert_int_equal(assemble("bump r5 r4 5"), NO_MATCH);
}

TEST(variants) {
  assert_int_equal(assemble_for(1, "", "ld r2 [ r7 9 ]"), 0x3709);
  assert_int_equal(assemble_for(0, "", "ld r2 [ r7 9 ]"), NO_MATCH);
  assert_int_equal(assemble_for(0, "big", "go 1"), 0x1000000000077);
  assert_int_equal(assemble_for(1, "big", "go 1"), NO_MATCH);
}

TEST(features_tuples_and_token_aliases) {
  assert_int_equal(assemble_for(0, "big", "mul .w p1 r3"), 0x4000 | 023);
  assert_int_equal(assemble_for(0, "big", "mul .l p1 r3"), 0x4000 | 023);
  assert_int_equal(assemble("mul .w p1 r3"), NO_MATCH);
  MatchFeatures subtarget = {0};
  match_enable_feature(TABLES, ToyFeature_Multiply, &subtarget);
  match_enable_feature(TABLES, ToyFeature_Old, &subtarget);
  assert_int_equal(match_available(TABLES, &subtarget).words[0], 1 << ToyPredicate_HasWide);
}

TEST(a_register_in_two_classes_and_a_fixed_one) {
  assert_int_equal(assemble("push sp ! r2"), 0x5002);
  assert_int_equal(assemble("push sp ! r1"), 0x5801);
  assert_int_equal(assemble("push sp ! r5"), NO_MATCH);
  assert_int_equal(assemble("push r6 ! r2"), NO_MATCH);
}

static void expect_miss(const char *text, MatchMissKind kind, unsigned detail) {
  Statement statement;
  MatchMiss misses[4];
  assert_int_equal(match_near_misses(parse(&statement, 0, "", text), misses, 4), 1);
  assert_int_equal(misses[0].kind, kind);
  assert_int_equal(misses[0].detail, detail);
}

TEST(near_misses_and_suggestions) {
  expect_miss("far 1", MATCH_MISS_FEATURE, ToyPredicate_HasWide);
  expect_miss("inc 1", MATCH_MISS_OPERAND, ToyClass_Gpr);
  expect_miss("pop", MATCH_MISS_TOO_FEW, ToyClass_Low);
  expect_miss("pop r1 r2", MATCH_MISS_TOO_MANY, 0);
  assert_string_equal(match_text(TABLES, TABLES->classes[ToyClass_Gpr].diagnostic),
                      "expected a register");
  Statement statement;
  assert_str(match_suggest_mnemonic(parse(&statement, 0, "", "loadd")), "load");
  assert_str(match_suggest_mnemonic(parse(&statement, 0, "big", "farr")), "far");
  assert_str(match_suggest_mnemonic(parse(&statement, 0, "", "farr")), "");
}

TEST(decoding) {
  uint64_t values[4] = {0}, word = 0x1855;
  assert_true(match_decode(&toy_encoder_tables, ToyInst_ADDN, &word, values));
  assert_int_equal(values[0], 1);
  assert_int_equal(values[2], 5);
  assert_false(match_decode(&toy_encoder_tables, ToyInst_ADDB, &word, (uint64_t[4]){0}));
  word = 0x1865; // its two copies of the register differ
  assert_false(match_decode(&toy_encoder_tables, ToyInst_ADDN, &word, (uint64_t[4]){0}));

  uint64_t target = 0x12345678, decoded = 0, words[2];
  for (unsigned i = 0; i < 2; i++)
    words[i] = match_encode(&toy_encoder_tables, ToyInst_FAR, &target, i);
  assert_int_equal(words[1], 0x1234);
  assert_true(match_decode(&toy_encoder_tables, ToyInst_FAR, words, &decoded));
  assert_int_equal(decoded, target);
}

TEST(facts_about_instructions) {
  const MatchInstruction *mul = &TABLES->instructions[ToyInst_MUL];
  assert_int_equal(mul->target_flags, 0x8000000000000001);
  assert_int_equal(mul->deprecated_by, ToyFeature_Old + 1);
  assert_int_equal(mul->implicit_use_count, 2);
  assert_int_equal(TABLES->numbers[mul->first_implicit + mul->implicit_def_count], ToyReg_R1);
  const MatchInstruction *load = &TABLES->instructions[ToyInst_LOAD];
  assert_int_equal(load->flags, MATCH_MAY_LOAD);
  assert_int_equal(load->operand_count, 3);
  assert_int_equal(load->def_count, 1);
  assert_int_equal(TABLES->operands[load->first_operand + 2].class_id, ToyClass_Byte);
  assert_string_equal(match_text(TABLES, TABLES->variants->entries[load->first_entry].syntax),
                      "$, $$$$");
  assert_int_equal(toy_instruction_data[ToyInst_LOAD].runs, ToyUnit_Memory);
  assert_int_equal(toy_instruction_data[ToyInst_LOAD].cycles[1], 3);
  assert_int_equal(toy_instruction_data[ToyInst_FAR].cycles_count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(narrowest_class_wins),
      cmocka_unit_test(optional_operands_and_short_forms),
      cmocka_unit_test(aliases),
      cmocka_unit_test(variants),
      cmocka_unit_test(features_tuples_and_token_aliases),
      cmocka_unit_test(a_register_in_two_classes_and_a_fixed_one),
      cmocka_unit_test(near_misses_and_suggestions),
      cmocka_unit_test(decoding),
      cmocka_unit_test(facts_about_instructions),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

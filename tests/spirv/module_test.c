// The library, on the tables that the build generated from the installed MLIR.
#include "tests/test.h"

#include "harness/spirv/spirv.h"
#include "impl/spirv/module.h"
#include "impl/support/file.h"

#define HEADER(minor) SPIRV_MAGIC, 0x10000 | (minor) << 8, 0, 100, 0
#define OP(opcode, operands) (((operands) + 1) << 16 | (opcode))
#define WORDS(...) \
  ((Str){(const char *)(const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__})})

enum {
  NAME = 5,
  EXT_INST = 12,
  CAPABILITY = 17,
  TYPE_INT = 21,
  CONSTANT = 43,
  LOAD = 61,
  I_ADD = 128,
  SWITCH = 251,
  ELECT = 333
};

static Arena arena;

static const SpirvCase *capability(const char *name) {
  return spirv_case_named(&spirv_tables, spirv_enum(&spirv_tables, STR("Capability")),
                          str_of(name));
}

TEST(implications_are_transitive) {
  const SpirvCase *size = capability("GeometryPointSize");
  assert_int_equal(size->implies.count, 1);
  Names all = {0};
  SPIRV_FOR (index, spirv_tables.case_lists, size->implies_all)
    VEC_PUSH(&arena, &all, spirv_tables.cases[*index].name);
  assert_string_equal(names_join(&arena, &all, " "), "Geometry Shader Matrix");
}

TEST(dispatch) {
  assert_string_equal(spirv_operation(&spirv_tables, STR(""), I_ADD)->name, "spirv.IAdd");
  assert_string_equal(spirv_operation(&spirv_tables, STR("GLSL.std.450"), 43)->name,
                      "spirv.GL.FClamp");
  assert_null(spirv_operation(&spirv_tables, STR("other"), 43));
}

static const SpirvModule *decode(Str bytes) {
  SpirvError error;
  const SpirvModule *module = spirv_decode(&arena, &spirv_tables, bytes, &error);
  if (!module)
    fail_msg("%s", error.message);
  Buffer again = {.arena = &arena};
  spirv_encode(module, &again);
  assert_true(str_equal(buffer_str(&again), bytes));
  return module;
}

static void expect_last(Str bytes, const char *expected) {
  const SpirvModule *module = decode(bytes);
  Buffer text = {.arena = &arena};
  spirv_print(module, &VEC_LAST(&module->instructions), &text);
  assert_str(buffer_str(&text), expected);
}

TEST(operands_that_depend_on_others) {
  expect_last(WORDS(HEADER(0), OP(LOAD, 6), 1, 2, 3, 0x12, 4, 9),
              "%2 = OpLoad %1 %3 Aligned|MakePointerVisible 4 %9");
  expect_last(WORDS(HEADER(0), OP(TYPE_INT, 3), 1, 64, 0, OP(CONSTANT, 4), 1, 2, 0, 0,
                    OP(SWITCH, 5), 2, 7, 5, 1, 8),
              "OpSwitch %2 %7 0x100000005 %8");
}

TEST(both_byte_orders) {
  uint32_t words[] = {HEADER(0), OP(NAME, 3), 1, 0x6e69616d, 0};
  expect_last((Str){(char *)words, sizeof words}, "OpName %1 \"main\"");
  for (size_t i = 0; i < COUNT_OF(words); i++)
    words[i] = __builtin_bswap32(words[i]);
  expect_last((Str){(char *)words, sizeof words}, "OpName %1 \"main\"");
}

static void expect_error(Str bytes, size_t offset, const char *part) {
  SpirvError error;
  assert_null(spirv_decode(&arena, &spirv_tables, bytes, &error));
  assert_int_equal(error.offset, offset);
  assert_non_null(strstr(error.message, part));
}

TEST(errors_have_word_offsets) {
  expect_error(STR(""), 0, "within its header");
  expect_error(STR("\x7f"
                   "ELF"),
               0, "magic number");
  expect_error(WORDS(SPIRV_MAGIC, 0x20000, 0, 1, 0), 1, "not a version");
  expect_error(WORDS(HEADER(0), OP(CAPABILITY, 1), 1, I_ADD), 7, "word count of 0");
  expect_error(WORDS(HEADER(0), OP(I_ADD, 4), 1, 2), 5, "needs 5 words");
  expect_error(WORDS(HEADER(0), OP(I_ADD, 3), 1, 2, 3), 5, "too few");
  expect_error(WORDS(HEADER(0), OP(I_ADD, 5), 1, 2, 3, 4, 5), 10, "too many");
  expect_error(WORDS(HEADER(0), OP(I_ADD, 4), 1, 2, 0, 4), 8, "is 0");
  expect_error(WORDS(HEADER(0), OP(NAME, 2), 1, 0x6e69616d), 7, "does not end");
  expect_error(WORDS(HEADER(0), OP(CONSTANT, 3), 1, 2, 3), 5, "floating-point type");
  expect_error(WORDS(HEADER(0), OP(EXT_INST, 4), 1, 2, 3, 4), 8, "no OpExtInstImport");
  expect_error(WORDS(HEADER(0), OP(TYPE_INT, 3), 1, 8, 0, OP(TYPE_INT, 3), 1, 8, 0), 10, "twice");
}

static void expect_need(Str bytes, const char *first_choice, bool is_met) {
  SpirvNeeds needs = spirv_needs(&arena, decode(bytes));
  VEC_FOR (need, &needs) {
    if (strcmp(spirv_tables.cases[*need->cases].name, first_choice) == 0) {
      assert_int_equal(need->is_met, is_met);
      return;
    }
  }
  fail_msg("%s is not needed", first_choice);
}

TEST(needs) {
  uint32_t vote = capability("GroupNonUniformVote")->value;
  expect_need(WORDS(HEADER(0), OP(I_ADD, 4), 1, 2, 3, 3, OP(ELECT, 3), 1, 4, 5), "V_1_3", false);
  expect_need(WORDS(HEADER(3), OP(ELECT, 3), 1, 4, 5), "V_1_3", true);
  expect_need(WORDS(HEADER(3), OP(ELECT, 3), 1, 4, 5), "GroupNonUniform", false);
  expect_need(WORDS(HEADER(3), OP(CAPABILITY, 1), vote, OP(ELECT, 3), 1, 4, 5), "GroupNonUniform",
              true);
  // The scope QueueFamily, through its constant.
  expect_need(
      WORDS(HEADER(3), OP(TYPE_INT, 3), 1, 32, 0, OP(CONSTANT, 3), 1, 5, 5, OP(ELECT, 3), 1, 4, 5),
      "VulkanMemoryModel", false);
  expect_need(WORDS(HEADER(0), OP(TYPE_INT, 3), 1, 64, 0), "Int64", false);
  expect_need(WORDS(HEADER(0), OP(CAPABILITY, 1), capability("MultiView")->value),
              "SPV_KHR_multiview", false);
}

TEST(damaged_modules_are_rejected_or_encode_back) {
  Str seed;
  assert_int_equal(file_read(&arena, "../../corpus/spirv/seeds/compute.spv", &seed), 0);
  Rng rng = {1};
  for (int round = 0; round < 2000; round++) {
    Arena work = {0};
    char *bytes = str_copy(&work, seed);
    size_t position = rng_below(&rng, seed.length / 2) * 2;
    uint64_t bound = rng_one_in(&rng, 2) ? 8 : 256;
    bytes[position] = (char)rng_below(&rng, bound);
    Str text = {bytes, rng_one_in(&rng, 8) ? position : seed.length};
    assert_null(SPIRV_LANGUAGE.exercise(&work, &(Case){.text = text}));
    arena_free(&work);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(implications_are_transitive),
      cmocka_unit_test(dispatch),
      cmocka_unit_test(operands_that_depend_on_others),
      cmocka_unit_test(both_byte_orders),
      cmocka_unit_test(errors_have_word_offsets),
      cmocka_unit_test(needs),
      cmocka_unit_test(damaged_modules_are_rejected_or_encode_back),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  arena_free(&arena);
  return failures;
}

// Every machine instruction in the description, with extreme and random operands, gives GNU as's
// bytes. A new def is covered as soon as it exists.
#include "harness/asm/object.h"
#include "oracles/asm/assembler.h"
#include "tests/isa/samples.h"
#include "tests/test.h"

enum { SLOT = 16, PREAMBLE_LINES = 2 };

// Only LLVM has these forms, or some of their values. tests/isa/encodings states their bytes.
static const char *const NOT_IN_GNU_AS =
    " ADDIUPC_LABEL ALUIPC AUIPC BC1F BC1FL BC1T BC1TL BGEZALC BLTZALC JALRC LUI LUI_MM"
    " MFHGC0 MTHGC0 RDDSP RDDSP_MM SWSP SYNC WRDSP WRDSP_MM ";

static Outcome run(Assembler *tool, Arena *arena, const AsmTarget *target, const Samples *samples) {
  Buffer text = {.arena = arena};
  buffer_add_text(&text, ".set noreorder\n.set noat\n");
  for (size_t i = 0; i < samples->count; i++)
    buffer_format(&text, "%s; nop; .org %zu\n", samples->items[i].text, (i + 1) * SLOT);
  AsmJob job = {.target = target, .text = str_of(buffer_text(&text))};
  AsmRun started = assembler_start(tool, arena, &job);
  Outcome outcome = assembler_finish(tool, arena, &started);
  assert_null(started.problem);
  return outcome;
}

static const uint8_t *code_of(Arena *arena, Outcome outcome) {
  if (outcome.status != TOOL_ACCEPTED)
    fail_msg("%.*s", STR_ARG(outcome.messages));
  Object object;
  assert_null(object_read(arena, outcome.artefact, &object));
  return object_find_section(&object, STR(".text"))->stored;
}

static void drop_rejected(Arena *arena, Str messages, Samples *samples) {
  AsmErrors errors = assembler_errors(arena, messages);
  VEC_FOR (error, &errors) {
    Sample *sample = &samples->items[error->line - PREAMBLE_LINES - 1];
    if (!strstr(NOT_IN_GNU_AS, str_format(arena, " %s ", sample->form)))
      fail_msg("GNU as rejects `%s` (%s)", sample->text, sample->form);
    sample->text = "";
  }
}

static void compare_target(const char *cpu, const char *abi, const char *ases, size_t at_least) {
  Arena arena = {0};
  Tools tools = {.limits.seconds = 60};
  assert_null(tools_choose(&arena, &(Names){0}, &(Names){0}, &tools));
  Assemblers all = assemblers_open(&arena, &tools);
  Assembler *ours = &all.items[0], *gas = &all.items[1];
  AsmTarget target;
  AsmTargetNames names = {.cpu = cpu, .abi = abi, .ase = ases, .no_abicalls = true};
  assert_null(asm_target_parse(&arena, names, &target));

  Samples samples = sample_forms(&arena, cpu, ases, target.abi != ABI_O32);
  assert_true(samples.count >= at_least * SAMPLES);
  code_of(&arena, run(ours, &arena, &target, &samples));
  drop_rejected(&arena, run(gas, &arena, &target, &samples).messages, &samples);
  const uint8_t *actual = code_of(&arena, run(ours, &arena, &target, &samples));
  const uint8_t *expected = code_of(&arena, run(gas, &arena, &target, &samples));
  for (size_t i = 0; i < samples.count; i++)
    if (memcmp(actual + i * SLOT, expected + i * SLOT, SLOT) != 0)
      fail_msg("%s: `%s` (%s) differs", cpu, samples.items[i].text, samples.items[i].form);
  assemblers_close(&all);
  arena_free(&arena);
}

TEST(first_isas) {
  compare_target("mips1", "o32", NULL, 150);
  compare_target("mips2", "o32", NULL, 200);
  compare_target("mips32", "o32", "smartmips", 300);
}

TEST(release_5) {
  compare_target("mips64r5", "n64", "dspr2,eva,mcu,mips3d,msa,mt,virt,xpa", 1500);
}

TEST(release_6) {
  compare_target("mips64r6", "n64", "crc,dspr3,eva,ginv,msa", 1300);
}

TEST(octeon) {
  compare_target("octeon3", "n64", NULL, 600);
}

TEST(micromips) {
  compare_target("mips64r5", "n64", "micromips,dspr2,eva,mcu,msa,virt,xpa", 1200);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(first_isas), cmocka_unit_test(release_5),
                                     cmocka_unit_test(release_6), cmocka_unit_test(octeon),
                                     cmocka_unit_test(micromips)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

// The stand-in tool, and a session that has it.
#include "tests/asm/stand_in.h"

#include "harness/asm/asm.h"
#include "harness/session.h"
#include "tests/test.h"

static const AssemblerKind *wrapped;
static const Plant *planted;
static AssemblerKind stand_in;

static void flip(uint8_t *word, const Object *object, uint64_t value) {
  store_unsigned(word, 4, object->big_endian, load_unsigned(word, 4, object->big_endian) ^ value);
}

static const ObjectSection *planted_section(const Plant *plant, const Object *object) {
  const ObjectSection *section = object_find_section(object, str_of(plant->section));
  assert_non_null(section);
  return section;
}

void flip_word(const Plant *plant, uint8_t *file, const Object *object) {
  const ObjectSection *section = planted_section(plant, object);
  assert_true(plant->offset + 4 <= section->size);
  flip(file + (section->stored - file) + plant->offset, object, plant->value);
}

void flip_section_header(const Plant *plant, uint8_t *file, const Object *object) {
  assert_false(object->is_64_bit);
  size_t table = load_unsigned(file + offsetof(Elf32_Ehdr, e_shoff), 4, object->big_endian);
  size_t number = (size_t)(planted_section(plant, object) - object->sections.items);
  flip(file + table + number * sizeof(Elf32_Shdr) + plant->offset, object, plant->value);
}

void flip_file_header(const Plant *plant, uint8_t *file, const Object *object) {
  flip(file + plant->offset, object, plant->value);
}

static Outcome run_stand_in(Assembler *assembler, Arena *arena, AsmRun *run) {
  if (planted && planted->from) {
    const char *text = run->job.text.data, *found = strstr(text, planted->from);
    assert_non_null(found);
    run->job.text = str_of(str_format(arena, "%.*s%s%s", (int)(found - text), text, planted->to,
                                      found + strlen(planted->from)));
  }
  Outcome outcome = wrapped->run_hosted(assembler, arena, run);
  if (planted && planted->patch && !run->job.show_operands) {
    uint8_t *file = arena_copy(arena, outcome.artefact.data, outcome.artefact.length);
    outcome.artefact.data = (const char *)file;
    Object object;
    assert_null(object_read(arena, outcome.artefact, &object));
    planted->patch(planted, file, &object);
  }
  return outcome;
}

void bench_open(Bench *bench, const AssemblerKind *inner) {
  *bench = (Bench){.tools.limits.seconds = 60};
  assert_null(tools_choose(&bench->arena, &(Names){0}, &(Names){0}, &bench->tools));
  bench->session = ASM_LANGUAGE.open(&bench->tools);
  wrapped = inner;
  stand_in = LLVM_ASSEMBLER;
  stand_in.run_hosted = run_stand_in;
  VEC_LAST(&bench->session->assemblers).kind = &stand_in;
}

void bench_close(Bench *bench) {
  ASM_LANGUAGE.close(bench->session);
  arena_free(&bench->arena);
}

const Judgement *bench_judge(Bench *bench, const char *options, const char *text,
                             const Plant *plant) {
  Case input = {.name = "planted.s",
                .text = str_of(str_format(&bench->arena, "# difftest: %s\n%s\n", options, text)),
                .options = ARENA_NEW(&bench->arena, CaseOptions)};
  assert_null(case_apply_first_line(&bench->arena, &input));
  planted = plant;
  Judgement *judgement = ARENA_NEW(&bench->arena, Judgement);
  ASM_LANGUAGE.judge(bench->session, &bench->arena, JUDGE_QUICK, &input, 1, judgement);
  assert_null(judgement->bad_input);
  assert_null(judgement->missing_oracle);
  return judgement;
}

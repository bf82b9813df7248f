#include "harness/disasm/reassemble.h"

#include <stdlib.h>

#include "harness/asm/branch.h"
#include "harness/asm/object.h"

// Each statement stands between labels `aN` and `zN`. The nop is for its delay slot.
static Str listing_of(Arena *arena, const AsmTarget *target, const Names *statements,
                      const bool *left_out) {
  Buffer text = {.arena = arena};
  buffer_add_text(&text, ".set noreorder; .set noat");
  buffer_add_text(&text, asm_target_has(target, "micromips") ? "; .set micromips\n" : "\n");
  buffer_add_text(&text, asm_cpu_is_64_bit(target->cpu) ? ".set fp=64; .set gp=64\n" : "\n");
  for (size_t i = 0; i < statements->count; i++) {
    buffer_add_char(&text, 'a');
    buffer_add_uint(&text, i);
    buffer_add_text(&text, ": ");
    buffer_add_text(&text, left_out[i] ? "" : statements->items[i]);
    buffer_add_text(&text, "\nz");
    buffer_add_uint(&text, i);
    buffer_add_text(&text, ": nop\n");
  }
  return (Str){buffer_text(&text), text.count};
}

static void collect_words(Arena *arena, const AsmTarget *target, const Object *object,
                          const bool *rejected, size_t count, Word *words) {
  const ObjectSection *code = object_find_section(object, STR(".text"));
  uint64_t *starts = ARENA_ARRAY(arena, uint64_t, count),
           *ends = ARENA_ARRAY(arena, uint64_t, count);
  VEC_FOR (symbol, &object->symbols) {
    Str name = symbol->name;
    uint64_t *places = str_consume(&name, STR("a"))   ? starts
                       : str_consume(&name, STR("z")) ? ends
                                                      : NULL;
    size_t index = places && symbol->section ? strtoul(name.data, NULL, 10) : count;
    if (index < count)
      places[index] = symbol->value & ~1ULL;
  }
  Mode mode = {target->cpu, .micromips = asm_target_has(target, "micromips")};
  for (size_t i = 0; code && i < count; i++) {
    uint64_t size = ends[i] - starts[i];
    if (!rejected[i] && size && size <= WORD_SLOT && ends[i] <= code->size &&
        flow_of(&mode, target->big_endian, code->stored + starts[i], size).size == size)
      words[i] = word_load(code->stored + starts[i], size, target);
  }
}

const char *reassemble(Assembler *tool, Arena *arena, const AsmTarget *target,
                       const Names *statements, Word *words) {
  enum { FIRST_LINE = 3, RUNS = 2 };
  // Decoders name registers as o32 does, on any CPU.
  AsmTarget named_alike = *target;
  named_alike.abi = ABI_O32;
  bool *rejected = ARENA_ARRAY(arena, bool, statements->count);
  memset(words, 0, statements->count * sizeof *words);
  // A tool that writes no object after an error gets a second run without those statements.
  for (int runs = 0; runs < RUNS; runs++) {
    AsmJob job = {&named_alike, listing_of(arena, target, statements, rejected),
                  .keep_going = true};
    AsmRun run = assembler_start(tool, arena, &job);
    Outcome outcome = assembler_finish(tool, arena, &run);
    if (run.problem)
      return run.problem;
    AsmErrors errors = assembler_errors(arena, outcome.messages);
    VEC_FOR (error, &errors)
      if (error->line >= FIRST_LINE && (error->line - FIRST_LINE) / 2 < statements->count)
        rejected[(error->line - FIRST_LINE) / 2] = true;
    Object object;
    if (!object_read(arena, outcome.artefact, &object)) {
      collect_words(arena, target, &object, rejected, statements->count, words);
      break;
    }
  }
  return NULL;
}

// Capstone, in a worker.
#include "oracles/decoders/capstone.h"

#include <capstone/capstone.h>

#include "oracles/decoders/disassembler.h"

// It has no mode for 64-bit R6, or for microMIPS beyond the 32-bit R3.
static bool capstone_knows(const AsmTarget *target) {
  bool micromips = asm_target_has(target, "micromips"), r6 = target->cpu->release == 6;
  return micromips + r6 + asm_cpu_is_64_bit(target->cpu) < 2;
}

static uint32_t mode_of(const AsmTarget *target) {
  uint32_t order = target->big_endian ? CS_MODE_BIG_ENDIAN : CS_MODE_LITTLE_ENDIAN;
  if (asm_target_has(target, "micromips"))
    return order | CS_MODE_MIPS32 | CS_MODE_MICRO;
  // With CS_MODE_MIPS32 as well, it prefers the instructions that R6 removed.
  if (target->cpu->release == 6)
    return order | CS_MODE_MIPS32R6;
  return order | (asm_cpu_is_64_bit(target->cpu) ? CS_MODE_MIPS64 : CS_MODE_MIPS32);
}

static Outcome capstone_read(Disassembler *tool, Arena *arena, Words words, WordReading *readings,
                             const char **problem) {
  if (!tool->worker) {
    Names arguments = {0};
    VEC_PUSH(arena, &arguments, tool->path);
    tool->worker = worker_open(&arguments, tool->limits);
  }
  CapstoneRequest *requests = ARENA_ARRAY(arena, CapstoneRequest, words.count);
  Str *texts = ARENA_ARRAY(arena, Str, words.count);
  uint32_t mode = mode_of(words.target);
  for (size_t i = 0; i < words.count; i++) {
    requests[i] =
        (CapstoneRequest){mode, words.address + i * WORD_SLOT, .size = words.items[i].size};
    word_store(words.items[i], words.target, requests[i].bytes);
    texts[i] = (Str){(const char *)&requests[i], sizeof *requests};
  }
  Outcome *outcomes = ARENA_ARRAY(arena, Outcome, words.count);
  *problem = worker_run(tool->worker, arena, texts, words.count, outcomes);
  for (size_t i = 0; !*problem && i < words.count; i++)
    readings[i] = (WordReading){outcomes[i].status,
                                outcomes[i].status ? outcomes[i].messages : outcomes[i].artefact};
  return (Outcome){.status = TOOL_ACCEPTED};
}

static const char *capstone_command(const Disassembler *tool, Arena *arena, Words words) {
  (void)tool;
  uint32_t mode = mode_of(words.target);
  const char *order = words.target->big_endian ? "be" : "";
  const char *variant = mode & CS_MODE_MICRO ? "micro" : mode & CS_MODE_MIPS32R6 ? "32r6" : "";
  return str_format(arena, "cstool mips%s%s%s %s %x", mode & CS_MODE_MIPS64 ? "64" : "", order,
                    variant, word_text(arena, *words.items, words.target, "", false),
                    words.address);
}

const DisassemblerKind CAPSTONE_DISASSEMBLER = {
    "Capstone",
    capstone_knows,
    "crc,dspr3,eva,fp64,ginv,mcu,mips3d,mt,octeon+,smartmips,virt,xpa",
    "mips32r2",
    true,
    capstone_read,
    capstone_command};

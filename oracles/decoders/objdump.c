// GNU objdump, on a file of raw words.
#include <stdlib.h>

#include "impl/support/buffer.h"
#include "oracles/decoders/disassembler.h"

static bool objdump_knows(const AsmTarget *target) {
  return !asm_target_has(target, "micromips") || target->cpu->release < 6;
}

static const char *machine_of(Arena *arena, const AsmTarget *target) {
  static const char *const EARLY[] = {NULL, "3000", "6000", "4000", "8000", "mips5"};
  const AsmCpu *cpu = target->cpu;
  const char *name = str_format(arena, "isa%s", cpu->isa + strlen("mips"));
  if (asm_target_has(target, "micromips"))
    name = "micromips";
  else if (str_starts_with(str_of(cpu->name), STR("octeon")))
    name = cpu->name;
  else if (cpu->level < COUNT_OF(EARLY))
    name = EARLY[cpu->level];
  return str_format(arena, "mips:%s", name);
}

static const char *options_for(Arena *arena, const AsmTarget *target) {
  static const char *const OPTIONAL_ASES[] = {"ginv", "msa", "virt", "xpa"};
  Names options = {0};
  VEC_PUSH(arena, &options, "no-aliases,reg-names=numeric");
  for (size_t i = 0; i < COUNT_OF(OPTIONAL_ASES); i++)
    if (asm_target_has(target, OPTIONAL_ASES[i]))
      VEC_PUSH(arena, &options, OPTIONAL_ASES[i]);
  return names_join(arena, &options, ",");
}

// No option makes it print MSA's control registers by number. `msa_csr` is `$msacsr` elsewhere.
static Str with_usual_names(Arena *arena, Str text) {
  const char *name = memmem(text.data, text.length, "msa_", strlen("msa_"));
  if (!name)
    return text;
  size_t start = (size_t)(name - text.data);
  return str_of(str_format(arena, "%.*s$msa%.*s", STR_ARG(str_slice(text, 0, start)),
                           STR_ARG(str_from(text, start + strlen("msa_")))));
}

static Command objdump(const Disassembler *tool, Arena *arena, Words words, const char *file) {
  Command command = {0};
  COMMAND_ADD(arena, &command, tool->path, "-D", "-z", "-b", "binary", "--no-show-raw-insn", "-m",
              machine_of(arena, words.target), words.target->big_endian ? "-EB" : "-EL", "-M",
              options_for(arena, words.target),
              str_format(arena, "--adjust-vma=%#x", words.address), file);
  return command;
}

// It cannot read a pipe.
static const char *objdump_command(const Disassembler *tool, Arena *arena, Words words) {
  Command command = objdump(tool, arena, words, "word.bin");
  return str_format(arena, "printf '%s' >word.bin && %s",
                    word_text(arena, *words.items, words.target, "\\", true),
                    command_line(arena, &command.arguments));
}

static Outcome objdump_read(Disassembler *tool, Arena *arena, Words words, WordReading *readings,
                            const char **problem) {
  static const Word SHORT_NOP = {0x0c00, 2};
  uint8_t *bytes = arena_alloc(arena, words.count * WORD_SLOT);
  for (size_t i = 0; i < words.count; i++) {
    if (words.items[i].size < WORD_SLOT)
      word_store(SHORT_NOP, words.target, bytes + i * WORD_SLOT + SHORT_NOP.size);
    word_store(words.items[i], words.target, bytes + i * WORD_SLOT);
  }
  Command command = objdump(tool, arena, words, "/dev/stdin");
  command.input = (Str){(const char *)bytes, words.count * WORD_SLOT};
  Outcome outcome = disassembler_run(tool, arena, &command, problem);
  if (outcome.status == TOOL_REJECTED && !*problem)
    *problem = str_format(arena, "%s: %.*s", tool->path, STR_ARG(str_trim(outcome.messages)));
  for (Str rest = outcome.artefact; rest.length;) {
    Str line = str_trim(str_cut(&rest, '\n')), address = str_cut(&line, '\t');
    if (!str_ends_with(address, STR(":")) || !line.length || line.data[0] == '.' ||
        str_starts_with(line, STR("0x")))
      continue;
    uint32_t offset = (uint32_t)strtoull(address.data, NULL, 16) - words.address;
    if (offset % WORD_SLOT == 0 && offset / WORD_SLOT < words.count)
      readings[offset / WORD_SLOT] = (WordReading){TOOL_ACCEPTED, with_usual_names(arena, line)};
  }
  return outcome;
}

const DisassemblerKind GNU_DISASSEMBLER = {"objdump",    objdump_knows,  "", "", true,
                                           objdump_read, objdump_command};

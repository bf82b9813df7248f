// Finding the disassemblers, and what they all need.
#include "oracles/decoders/disassembler.h"

#include <capstone/capstone.h>
#include <unistd.h>

#include "impl/support/buffer.h"

// The objdump that was installed beside this `as`.
static const char *objdump_beside(Arena *arena, const Gas *gas) {
  Str path = str_of(gas->path ? gas->path : "");
  if (!str_ends_with(path, STR("as")))
    return NULL;
  const char *objdump = str_format(arena, "%.*sobjdump", (int)path.length - 2, path.data);
  return access(objdump, X_OK) == 0 ? objdump : NULL;
}

Disassemblers disassemblers_open(Arena *home, const Tools *tools) {
  Disassemblers all = {0};
  VEC_FOR (gas, &tools->gas) {
    Disassembler tool = {&GNU_DISASSEMBLER, gas->name, .path = objdump_beside(home, gas)};
    if (!tool.path && gas == tools->gas.items)
      tool.path = find_program(home, "mips-linux-gnu-objdump", GAS_PACKAGE, &tool.missing);
    if (tool.path || tool.missing)
      VEC_PUSH(home, &all, tool);
  }
  VEC_FOR (llvm, &tools->llvm) {
    Disassembler tool = {&LLVM_DISASSEMBLER, .name = llvm->name};
    tool.path = find_llvm_program(home, llvm, "llvm-mc", &tool.missing);
    VEC_PUSH(home, &all, tool);
  }
  VEC_PUSH(home, &all,
           (Disassembler){&CAPSTONE_DISASSEMBLER, "capstone", worker_path(home, "capstone-worker"),
                          .version = str_format(home, "%d.%d.%d", CS_VERSION_MAJOR,
                                                CS_VERSION_MINOR, CS_VERSION_EXTRA)});
  VEC_FOR (tool, &all) {
    tool->limits = tools->limits;
    tool->home = home;
  }
  return all;
}

void disassemblers_close(Disassemblers *all) {
  VEC_FOR (tool, all)
    if (tool->worker)
      worker_close(tool->worker);
}

const char *disassembler_version(Disassembler *tool) {
  if (!tool->version)
    tool->version = program_version(tool->home, tool->path);
  return tool->version;
}

const char *disassembler_read(Disassembler *tool, Arena *arena, Words words,
                              WordReading *readings) {
  if (!tool->path)
    return tool->missing;
  for (size_t i = 0; i < words.count; i++)
    readings[i] = (WordReading){.status = TOOL_REJECTED};
  const char *problem = NULL;
  Outcome outcome = tool->kind->read(tool, arena, words, readings, &problem);
  if (problem || outcome.status < TOOL_CRASHED)
    return problem;
  if (words.count == 1) {
    *readings = (WordReading){outcome.status, outcome.messages};
    return NULL;
  }
  size_t half = words.count / 2;
  Words first = {words.target, words.items, half, words.address};
  Words second = {words.target, words.items + half, words.count - half,
                  words.address + half * WORD_SLOT};
  problem = disassembler_read(tool, arena, first, readings);
  return problem ? problem : disassembler_read(tool, arena, second, readings + half);
}

Outcome disassembler_run(const Disassembler *tool, Arena *arena, Command *command,
                         const char **problem) {
  command->limits = tool->limits;
  ProcessResult result = process_run(arena, command);
  if (result.end == PROCESS_NOT_STARTED) {
    *problem = str_format(arena, "cannot run %s: %s", tool->path, strerror(result.code));
    return (Outcome){.status = TOOL_REJECTED};
  }
  return (Outcome){process_status(&result), result.out, result.err};
}

// Little-endian microMIPS swaps bytes only within each halfword.
static unsigned shift_of_byte(unsigned index, unsigned size, const AsmTarget *target) {
  if (!target->big_endian)
    index ^= asm_target_has(target, "micromips") ? 1 : 3;
  return 8 * (size - 1 - index);
}

void word_store(Word word, const AsmTarget *target, uint8_t *bytes) {
  for (unsigned i = 0; i < word.size; i++)
    bytes[i] = (uint8_t)(word.bits >> shift_of_byte(i, word.size, target));
}

const char *word_text(Arena *arena, Word word, const AsmTarget *target, const char *prefix,
                      bool octal) {
  uint8_t bytes[WORD_SLOT];
  word_store(word, target, bytes);
  Buffer text = {.arena = arena};
  for (unsigned i = 0; i < word.size; i++)
    buffer_format(&text, octal ? "%s%03o" : "%s%02x", prefix, bytes[i]);
  return buffer_text(&text);
}

Word word_load(const uint8_t *bytes, unsigned size, const AsmTarget *target) {
  Word word = {.size = size};
  for (unsigned i = 0; i < size; i++)
    word.bits |= (uint32_t)bytes[i] << shift_of_byte(i, size, target);
  return word;
}

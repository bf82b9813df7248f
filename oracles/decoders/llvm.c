// LLVM's disassembler, through llvm-mc. Brackets around each word keep a bad one from affecting the
// next.
#include <stdlib.h>

#include "impl/support/buffer.h"
#include "oracles/decoders/disassembler.h"

static bool llvm_knows(const AsmTarget *target) {
  if (!target->cpu->in_llvm && str_starts_with(str_of(target->cpu->name), STR("octeon")))
    return false;
  return !asm_target_has(target, "micromips") || !asm_cpu_is_64_bit(target->cpu);
}

static Str bracketed(Arena *arena, Words words) {
  Buffer text = {.arena = arena};
  for (const Word *word = words.items; word < words.items + words.count; word++) {
    uint8_t bytes[WORD_SLOT];
    word_store(*word, words.target, bytes);
    for (unsigned i = 0; i < word->size; i++) {
      buffer_add_char(&text, i ? ' ' : '[');
      buffer_add_uint(&text, bytes[i]);
    }
    buffer_add_text(&text, "]\n");
  }
  return buffer_str(&text);
}

// A few instructions are printed between .set lines.
static Str next_instruction(Str *rest) {
  while (rest->length) {
    Str line = str_trim(str_cut(rest, '\n'));
    if (line.length && line.data[0] != '.')
      return line;
  }
  return (Str){0};
}

static Command llvm_mc(const Disassembler *tool, Arena *arena, Words words) {
  LlvmTarget target = asm_target_for_llvm(arena, words.target);
  Command command = {.input = bracketed(arena, words)};
  COMMAND_ADD(
      arena, &command, tool->path, "--disassemble", str_format(arena, "-triple=%s", target.triple),
      str_format(arena, "-mcpu=%s", target.cpu), str_format(arena, "-mattr=%s", target.features));
  return command;
}

static const char *llvm_command(const Disassembler *tool, Arena *arena, Words words) {
  Command command = llvm_mc(tool, arena, words);
  return str_format(arena, "echo%s | %s",
                    word_text(arena, *words.items, words.target, " 0x", false),
                    command_line(arena, &command.arguments));
}

static Outcome llvm_read(Disassembler *tool, Arena *arena, Words words, WordReading *readings,
                         const char **problem) {
  Command command = llvm_mc(tool, arena, words);
  Outcome outcome = disassembler_run(tool, arena, &command, problem);
  if (outcome.status >= TOOL_CRASHED)
    return outcome;
  bool *invalid = ARENA_ARRAY(arena, bool, words.count);
  for (Str rest = outcome.messages; rest.length;) {
    Str line = str_cut(&rest, '\n');
    if (!str_consume(&line, STR("<stdin>:")) || !str_contains(line, STR("invalid instruction")))
      continue;
    size_t index = strtoul(line.data, NULL, 10) - 1;
    if (index < words.count)
      invalid[index] = true;
  }
  Str rest = outcome.artefact;
  for (size_t i = 0; i < words.count; i++) {
    if (invalid[i])
      continue;
    readings[i] = (WordReading){TOOL_ACCEPTED, next_instruction(&rest)};
    // It gave up part of the way, with the status of a mere invalid word.
    if (!readings[i].text.length)
      outcome.status = TOOL_CRASHED;
  }
  return outcome;
}

const DisassemblerKind LLVM_DISASSEMBLER = {
    "LLVM's disassembler", llvm_knows, "mcu,smartmips,xpa", "", false, llvm_read, llvm_command};

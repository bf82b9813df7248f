// Every disassembler behind one interface. A new one is a file that defines a DisassemblerKind, and
// a line in disassemblers_open().
#pragma once

#include "oracles/asm/target.h"
#include "oracles/tools.h"
#include "oracles/worker.h"

// One instruction. A 32-bit microMIPS one has its first halfword on top.
typedef struct Word {
  uint32_t bits, size;
} Word;

// Each word is read in a slot of its own, far enough from 0 that no branch target wraps.
enum { FIRST_WORD_ADDRESS = 0x20000000, WORD_SLOT = 4 };

typedef struct Words {
  const AsmTarget *target; // microMIPS is one of its ASEs
  const Word *items;
  size_t count;
  uint32_t address; // of the first
} Words;

typedef struct WordReading {
  ToolStatus status; // rejected if it is no instruction, or not one of that size
  Str text;          // the instruction, or the last words of a crash
} WordReading;

typedef struct Disassembler Disassembler;

typedef struct DisassemblerKind {
  const char *program; // for messages
  bool (*knows)(const AsmTarget *target);
  // The description's features, with commas between, that it never has and that it always has.
  const char *lacks, *assumes;
  bool prints_addresses; // for a branch's target; else the distance
  // Fills in the readings, which start out rejected. If the run as a whole breaks down, it returns
  // how, or sets `problem` when the tool cannot be run.
  Outcome (*read)(Disassembler *tool, Arena *arena, Words words, WordReading *readings,
                  const char **problem);
  // A shell line with which the stock program reads the first word.
  const char *(*command)(const Disassembler *tool, Arena *arena, Words words);
} DisassemblerKind;

struct Disassembler {
  const DisassemblerKind *kind;
  const char *name;    // of the tool that it belongs to: objdump is `gas`
  const char *path;    // of its program or worker
  const char *missing; // instead of a path: what to install
  const char *version; // filled in by disassembler_version()
  Limits limits;
  Worker *worker;
  Arena *home;
};

typedef VEC(Disassembler) Disassemblers;

extern const DisassemblerKind CAPSTONE_DISASSEMBLER, GNU_DISASSEMBLER, LLVM_DISASSEMBLER;

// Starts no process.
Disassemblers disassemblers_open(Arena *home, const Tools *tools);
void disassemblers_close(Disassemblers *all);

// One reading for each word, with a crash or hang pinned on its own. Returns NULL, or why the tool
// cannot be run.
const char *disassembler_read(Disassembler *tool, Arena *arena, Words words, WordReading *readings);

const char *disassembler_version(Disassembler *tool);

// Stores word.size bytes.
void word_store(Word word, const AsmTarget *target, uint8_t *bytes);
// Those bytes as text, each after `prefix`, in octal or hexadecimal.
const char *word_text(Arena *arena, Word word, const AsmTarget *target, const char *prefix,
                      bool octal);
Word word_load(const uint8_t *bytes, unsigned size, const AsmTarget *target);

// Runs a program for a kind's read(). Exit status 1 is no breakdown: some word was not decoded.
Outcome disassembler_run(const Disassembler *tool, Arena *arena, Command *command,
                         const char **problem);

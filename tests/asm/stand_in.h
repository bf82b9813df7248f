// Judging with one tool replaced by a stand-in: the real tool, with a fault planted in it.
#pragma once

#include "harness/asm/session.h"

typedef struct Plant {
  const char *from, *to; // the stand-in reads `to` wherever its input has `from`
  // Changes the object that it wrote. `object` points into `file`.
  void (*patch)(const struct Plant *plant, uint8_t *file, const Object *object);
  const char *section;
  size_t offset;
  uint64_t value;
} Plant;

// Patches: each XORs `value` into a 32-bit word of the section, or of its ELF header.
void flip_word(const Plant *plant, uint8_t *file, const Object *object);
void flip_section_header(const Plant *plant, uint8_t *file, const Object *object);
void flip_file_header(const Plant *plant, uint8_t *file, const Object *object);

typedef struct Bench {
  Arena arena;
  Tools tools;
  AsmSession *session;
} Bench;

// The stand-in takes the place of LLVM, and wraps the hosted tool `inner`.
void bench_open(Bench *bench, const AssemblerKind *inner);
void bench_close(Bench *bench);

// `options` are as on a first line. NULL plants nothing.
const Judgement *bench_judge(Bench *bench, const char *options, const char *text,
                             const Plant *plant);

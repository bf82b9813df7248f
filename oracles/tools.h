// Finds the outside tools, and our own workers and data.
#pragma once

#include "oracles/process.h"

typedef struct Llvm {
  const char *name;    // "llvm" for the first, then "llvm-19", ...
  const char *folder;  // of its programs
  const char *package; // that would supply them
  bool linked;         // the LLVM that the workers host; any other has only its programs
} Llvm;

typedef struct Gas {
  const char *name; // "gas" for the first, then "gas-2.44", ...
  const char *path; // NULL if the default one is not installed
} Gas;

// What --llvm, --gas and --timeout chose. Neither list is empty.
typedef struct Tools {
  VEC(Llvm) llvm;
  VEC(Gas) gas;
  Limits limits;
  bool timeout_is_default; // so it may grow with the input
  bool skips_versions;     // the command shows none, and each costs a start of the program
} Tools;

#define GAS_PROGRAM "mips-linux-gnu-as"
#define GAS_PACKAGE "binutils-mips-linux-gnu"

// Returns NULL, or which choice names no tool.
const char *tools_choose(Arena *arena, const Names *llvm, const Names *gas, Tools *tools);

// Each returns a path, or NULL and in `problem` a message that names the package to install.
const char *find_program(Arena *arena, const char *name, const char *package, const char **problem);
const char *find_llvm_program(Arena *arena, const Llvm *llvm, const char *name,
                              const char **problem);
const char *missing_program(Arena *arena, const char *name, const char *package);

// Beside the running program, in the build folder and in an installation alike.
const char *program_path(Arena *arena, const char *name);
const char *worker_path(Arena *arena, const char *name);
const char *data_path(Arena *arena, const char *name); // "corpus", ...

// The first dotted number that `--version` prints, or "unknown". It starts the program: keep it.
const char *program_version(Arena *arena, const char *path);

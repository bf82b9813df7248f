// llvm-tblgen, as a program.
#pragma once

#include "oracles/tools.h"

typedef struct TblgenRequest {
  const char *backend; // "-print-records", "-gen-asm-matcher"
  const char *name;    // of the input
  Str text;
  Names includes, defines;
} TblgenRequest;

typedef struct TblgenRun {
  Process process;
  const char *program;
  const char *command; // a shell line that does the same with the file called `name`
} TblgenRun;

// All but the input.
void tblgen_add_arguments(Arena *arena, Command *command, const char *program,
                          const TblgenRequest *request);

// Returns NULL, or why the program cannot be run. Other work can go on until tblgen_finish().
const char *tblgen_start(Arena *arena, const Llvm *llvm, Limits limits,
                         const TblgenRequest *request, TblgenRun *run);
// The same for another program with its flags, such as mlir-tblgen.
const char *tblgen_start_program(Arena *arena, const char *program, Limits limits,
                                 const TblgenRequest *request, TblgenRun *run);
Outcome tblgen_finish(Arena *arena, TblgenRun *run);

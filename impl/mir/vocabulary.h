// A target's names, as data. The file's first line is `difftest-mir-vocabulary 1 TRIPLE`, and each
// other is `KIND NAME FIELD...`, with single spaces and names spelt as in MIR:
//
//   bank NAME
//   class NAME [unallocatable]
//   custom-pseudo NAME                a memory operand's `custom "NAME"`
//   direct-flag NAME                  target flags of operands: one of these,
//   bitmask-flag NAME                 and any of these
//   dwarf NAME NUMBER                 DW_OP_* and DW_ATE_*
//   function-info NAME                a key of machineFunctionInfo
//   intrinsic NAME [overloaded]
//   mask NAME
//   memory-flag NAME
//   opcode NAME [call] [variadic] [debug] [inline-asm] [mnemonic] [operands=COUNT]
//          [defs=REGISTER,...] [uses=REGISTER,...] [ties=USE:DEF,...] [early-clobber=OPERAND,...]
//   pointer ADDRESS-SPACE BITS        space 0 stands for those that are not listed
//   register NAME [dwarf=NUMBER]      noreg too; the number is the one for exception handling
//   register-flag NAME                of virtual registers
//   stack-id NAME                     those that the target supports
//   subregister NAME NUMBER
//   target-index NAME
//
// `defs` and `uses` are the implicit ones. Other kinds and fields are allowed, for other readers.
// Fields are read only when a name is looked up, so a file whose lines are in byte order loads in
// one quick pass.
#pragma once

#include "impl/support/str.h"

#define MIR_VOCABULARY_HEADING "difftest-mir-vocabulary 1 "

typedef struct MirVocabulary {
  Str triple;
  StrVec lines; // in byte order
} MirVocabulary;

// `text` must outlive the vocabulary. Returns NULL, or what is wrong with it.
const char *mir_vocabulary_read(Arena *arena, Str text, MirVocabulary *vocabulary);

// Says whether the name exists, and gives the rest of its line. `fields` may be NULL.
bool mir_vocabulary_find(const MirVocabulary *vocabulary, const char *kind, Str name, Str *fields);

// Says whether `fields` has `key` or `key=VALUE`. `value` may be NULL.
bool mir_vocabulary_field(Str fields, const char *key, Str *value);

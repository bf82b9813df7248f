// GNU as, through its program.
#include "oracles/asm/assembler.h"

static void gas_flags(Arena *arena, const AsmJob *job, Names *flags) {
  asm_target_gas_flags(arena, job->target, flags);
  if (job->keep_going) {
    VEC_PUSH(arena, flags, "-Z");
    VEC_PUSH(arena, flags, "-W");
  }
}

static void find_gas(Arena *home, const Tools *tools, Assemblers *all) {
  VEC_FOR (gas, &tools->gas)
    VEC_PUSH(home, all,
             (Assembler){&GNU_ASSEMBLER, gas->name, gas->path,
                         .missing = missing_program(home, GAS_PROGRAM, GAS_PACKAGE)});
}

// It catches its own faults, and exits as it does after an error.
const AssemblerKind GNU_ASSEMBLER = {.family = FAMILY_GAS,
                                     .find = find_gas,
                                     .flags = gas_flags,
                                     .crash_words = {"Please report this bug", "out of memory"},
                                     .program_keeps_going = true};

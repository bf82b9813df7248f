// difftest: --language matcher
// Before LLVM 22, the parts of a compound operand follow each other in an alias's result. Only the
// standalone target's Target.td knows the macro; with LLVM 22's, both tools reject the aliases.
#define BEFORE_LLVM_22
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"
def Info : InstrInfo;
def T : Target { let InstructionSet = Info; }
def R0 : Register<"r0"> { let Namespace = "T"; }
def All : RegisterClass<"T", [i32], 32, (add R0)>;
def pair : Operand<i32> { let MIOperandInfo = (ops All:$base, i32imm:$offset); }
def flag : OptionalDefOperand<i32, (ops All), (ops (i32 zero_reg))>;
def A : Instruction {
  let Namespace = "T";
  let OutOperandList = (outs);
  let InOperandList = (ins pair:$m, flag:$f);
  let AsmString = "a $m";
}
def : InstAlias<"parts $n", (A R0, i32imm:$n, R0)>;
def : InstAlias<"whole ${m.base}, ${m.offset}", (A pair:$m, zero_reg)>;

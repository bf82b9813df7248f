// difftest: --language matcher
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"
def Info : InstrInfo;
def T : Target { let InstructionSet = Info; }
let Namespace = "T" in foreach i = 0-3 in def R#i : Register<"r"#i>;
def All : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 3)>;
class Form<dag o, dag i, string s> : Instruction {
  let Namespace = "T";
  let OutOperandList = o;
  let InOperandList = i;
  let AsmString = s;
}
def pair : Operand<i32> { let MIOperandInfo = (ops i32imm, i32imm); }
def A : Form<(outs), (ins i32imm:$a), "a $a">;
def B : Form<(outs), (ins pair:$a), "b">;
def : InstAlias<"c $a", (B pair:$a)>;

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
def Low : RegisterClass<"T", [i32], 32, (trunc All, 2)>;
def Even : RegisterClass<"T", [i32], 32, (decimate (rotl All, 2), 2)>;
def A : Form<(outs), (ins All:$a), "x $a">;
def B : Form<(outs), (ins Even:$a), "x $a">;
def C : Form<(outs), (ins Low:$a), "x $a">;
def D : Form<(outs), (ins), "x r3">;

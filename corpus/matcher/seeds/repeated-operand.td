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
// A gets no entry, yet its register gets a class.
def A : Form<(outs), (ins All:$a), "x $a, $a, r1">;
def B : Form<(outs), (ins All:$a), "x $a">;

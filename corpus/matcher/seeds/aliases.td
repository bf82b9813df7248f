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
def pair : Operand<i32> { let MIOperandInfo = (ops All, i32imm); }
def A : Form<(outs All:$a), (ins All:$b, pair:$c), "x $a, [$c]"> { let Constraints = "$a = $b"; }
def : InstAlias<"y $a, $a", (A All:$a, (pair R0, 4))>;
def : MnemonicAlias<"z", "x">;
def : TokenAlias<"(", "[">;

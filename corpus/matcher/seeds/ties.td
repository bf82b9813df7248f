// difftest: --language matcher
// Tied and compound operands, in instructions and in aliases.
include "toy.td"

def Loose : RegisterOperand<Gpr>;
def PlaceClass : AsmOperandClass { let Name = "Place"; let DiagnosticString = "no place?"; }
def place : Operand<i32> {
  let MIOperandInfo = (ops Gpr:$base, byte:$offset);
  let ParserMatchClass = PlaceClass;
}
let Constraints = "@earlyclobber $d, $d = $m.base" in
def STEP : Toy16<(outs Gpr:$d), (ins place:$m), "step $m">;
let Constraints = "$d = $s" in
def TWIN : Toy16<(outs Gpr:$d), (ins Loose:$s, byte:$unwritten), "twin $d, $s">;
let AsmMatchConverter = "convertBoth" in
def BOTH : Toy16<(outs), (ins Gpr:$s), "both $s, $s">;

def : InstAlias<"twin2 $d, $s", (TWIN Gpr:$d, Loose:$s, -1)>;
def : InstAlias<"low $s", (BOTH Low:$s)>;
def : InstAlias<"nothing", (BOTH zero_reg)>;
def : InstAlias<"hop $d, $m", (STEP Gpr:$d, place:$m), 1, "short">;
def : MnemonicAlias<"plus", "add">;
def : MnemonicAlias<"plus", "far">, Requires<[HasWide, CanMultiply]>;

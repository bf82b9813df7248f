// difftest: --language matcher
// A small target with one of everything that the generators handle.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"

def Wide : SubtargetFeature<"wide", "Wide", "true", "Wide instructions">;
def Old : SubtargetFeature<"old", "Old", "true", "The first model">;
def Multiply : SubtargetFeature<"multiply", "Multiply", "true", "A multiplier", [Wide]>;
def : Processor<"big", NoItineraries, [Multiply]>;
def HasWide : Predicate<"wide">, AssemblerPredicate<(all_of Wide), "wide">;
def CanMultiply : Predicate<"multiply">, AssemblerPredicate<(all_of Multiply, (not Old)), "mul">;

let Namespace = "Toy" in {
  foreach i = 0-7 in
    def R#i : Register<"r"#i, !if(!eq(i, 7), ["sp"], [])> { let HWEncoding = i; }
  def low : SubRegIndex<32>;
  def high : SubRegIndex<32, 32>;
}
def Gpr : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)> {
  let DiagnosticString = "expected a register";
}
def Low : RegisterClass<"Toy", [i32], 32, (trunc Gpr, 4)>;
def Even : RegisterClass<"Toy", [i32], 32, (decimate Gpr, 2)>;
def Pairs : RegisterTuples<[low, high], [(add Even), (sub Gpr, Even)], ["p0", "p1", "p2", "p3"]>;
def Pair : RegisterClass<"Toy", [i64], 64, (add Pairs)>;

class Unit;
def Adder : Unit;
def Memory : Unit;

class Number<string name, int most> : AsmOperandClass {
  let Name = name;
  let SuperClasses = [ImmAsmOperand];
  int MaxValue = most;
}
def ByteClass : Number<"Byte", 255>;
def NibbleClass : Number<"Nibble", 15> { let SuperClasses = [ByteClass]; }
def ShiftClass : Number<"Shift", 3> {
  let IsOptional = 1;
  let ParserMethod = "parseShift";
}
def byte : Operand<i32> { let ParserMatchClass = ByteClass; }
def nibble : Operand<i32> { let ParserMatchClass = NibbleClass; }
def shift : Operand<i32> { let ParserMatchClass = ShiftClass; }
def address : Operand<i32> { let MIOperandInfo = (ops Gpr:$base, byte:$offset); }

class Toy16<dag outputs, dag inputs, string text> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 2;
  bits<16> Inst;
  bits<3> d;
  bits<3> s;
  bits<3> t;
  bits<8> n;
  Unit Runs = Adder;
  list<int> Cycles = [1];
}

def ADD : Toy16<(outs Gpr:$d), (ins Gpr:$s, Gpr:$t, shift:$n), "add $d, $s, $t, $n"> {
  let Inst = {0b00001, n{1-0}, d, s, t};
  let TwoOperandAliasConstraint = "$s = $d";
}
def ADDB : Toy16<(outs Gpr:$d), (ins Gpr:$s, byte:$n), "add $d, $n"> {
  let Inst = {0b00010, n{3-0}, d, n{7-4}};
  let Constraints = "$d = $s";
}
def ADDN : Toy16<(outs Low:$d), (ins Low:$s, nibble:$n), "add $d, $n"> {
  let Inst = {0b00011, 0b000, d{1-0}, d{1-0}, n{3-0}};
  let Constraints = "$d = $s";
}
def LOAD : Toy16<(outs Low:$d), (ins (address $s, $n):$from), "{load|ld} $d, [$from]"> {
  let Inst = {0b001, d{1-0}, s, n};
  let mayLoad = 1;
  let Runs = Memory;
  let Cycles = [2, 3];
}
def MUL : Toy16<(outs Pair:$d), (ins Gpr:$s), "mul.w $d, $s">, Requires<[CanMultiply]>,
          Deprecated<Old> {
  let Inst = {0b0100000000, d, s};
  let Defs = [R0];
  let Uses = [R1, R2];
  let TSFlags = 0x8000000000000001;
}
def PUSH : Toy16<(outs), (ins Even:$s), "push r7!, $s"> { let Inst = {0b0101000000000, s}; }
def PUSHL : Toy16<(outs), (ins Low:$s), "push r7!, $s"> { let Inst = {0b0101100000000, s}; }
def FAR : Instruction, Requires<[HasWide]> {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = (ins i32imm:$to);
  let AsmString = "far $to";
  bits<32> to;
  bits<80> Inst = 0x77;
  let Inst{79-48} = to;
}

def : InstAlias<"inc $d", (ADDB Gpr:$d, 1)>;
def : InstAlias<"pop $d", (LOAD Low:$d, (address R7, 0))>;
def : InstAlias<"bump $d, $d, $n", (ADDB Gpr:$d, byte:$n)>;
def : MnemonicAlias<"plus", "add">;
def : MnemonicAlias<"go", "far", "long">, Requires<[HasWide]>;
def : TokenAlias<".l", ".w">;

def Parser : AsmParser {
  let ShouldEmitMatchRegisterAltName = 1;
  list<string> ExportedClassFields = ["MaxValue"];
  list<string> ExportedInstructionFields = ["Runs", "Cycles"];
}
let BreakCharacters = "." in {
  def Long : AsmParserVariant { let Name = "long"; }
  def Short : AsmParserVariant { let Name = "short"; let Variant = 1; }
}
def Info : InstrInfo;
def Toy : Target {
  let InstructionSet = Info;
  let AssemblyParsers = [Parser];
  let AssemblyParserVariants = [Long, Short];
}

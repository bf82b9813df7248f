// difftest: --language matcher
// The parser's options, register prefixes, and the fields that a description exports.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"

class Kind;
def Plain : Kind;
def Parser : AsmParser {
  let HasMnemonicFirst = 0;
  let PreferSmallerInstructions = 1;
  let CallCustomParserForAllOperands = 1;
  let AllowDuplicateRegisterNames = 1;
  string EntryOrderField = "Rank";
  list<string> ExportedRegisterFields = ["Saved", "Mask", "Note"];
  list<string> ExportedEntryFields = ["Rank", "HTMLKinds"];
}
def Syntax : AsmParserVariant { let RegisterPrefix = "%"; let BreakCharacters = "."; }
def Info : InstrInfo { let isLittleEndianEncoding = 1; }
def T : Target {
  let InstructionSet = Info;
  let AssemblyParsers = [Parser];
  let AssemblyParserVariants = [Syntax];
}

class Reg<string name> : Register<name> {
  let Namespace = "T";
  bit Saved = 1;
  bits<64> Mask = -1;
  string Note = "says \"" # name # "\"";
}
def R1 : Reg<"r1">;
def R10 : Reg<"r1">;
def R1B : Reg<"b">;
def COUNT : Reg<"count"> { let PositionOrder = -1; }
def All : RegisterClass<"T", [i32], 32, (add R1, R10, R1B, COUNT)>;

class Form<string text, int size, int rank> : Instruction {
  let Namespace = "T";
  let OutOperandList = (outs);
  let InOperandList = (ins All:$a);
  let AsmString = text;
  let Size = size;
  let HasPositionOrder = 1;
  int Rank = rank;
  list<Kind> HTMLKinds = !listsplat(Plain, !and(rank, 1));
  bits<2> a;
  bits<8> Inst = {0b110000, a};
}
def C : Form<"$a = %r1", 2, 0>;
def B : Form<"NOT.w\\{$a\\}", 4, -9223372036854775808>;
def A : Form<"not.w\\{${a}\\}", 4, 1>;
def D : Form<"not.w\\{$a\\}", 2, 1>;

// difftest: --language matcher
// Encodings of varying length, and those that depend on a mode.
include "toy.td"

class Varying<dag inputs, string text> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let AsmString = text;
}
def SHORT : Varying<(ins Gpr:$r), "short $r"> { dag Inst = (ascend 0b01, (operand "$r", 3)); }
def LONG : Varying<(ins address:$m), "long [$m]"> {
  dag Inst = (descend !cast<bit>(1), (slice "$m.offset", 7, 4), (ascend (operand "$m.base", 3)));
}

def Narrow : HwMode<[HasWide]>;
def Usual : InstructionEncoding { bits<3> r; bits<8> Inst = {0b10101, r}; }
def Other : InstructionEncoding { bits<3> r; bits<8> Inst = {r, 0b10101}; }
def MODAL : Varying<(ins Gpr:$r), "modal $r"> {
  let EncodingInfos = EncodingByHwMode<[Narrow, DefaultMode], [Other, Usual]>;
}
let isPseudo = 1 in def NONE : Varying<(ins variable_ops), "none">;

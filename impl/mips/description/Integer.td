// Arithmetic, logic, shifts, bit fields, and multiplication through HI and LO.

def NOP : Fixed<"nop", 0>;

class Alu<string mnemonic, bits<6> function> : Special<mnemonic, RdRsRt, function>;
class AluImmediate<string mnemonic, bits<6> major, Arg immediate = Simm>
    : IType<mnemonic, (ins Dst:$rt, SrcOrFirst:$rs, immediate:$imm), major>;

def ADD : Alu<"add", 0x20>;
def ADDU : Alu<"addu", 0x21>;
def SUB : Alu<"sub", 0x22>;
def SUBU : Alu<"subu", 0x23>;
def AND : Alu<"and", 0x24>;
def OR : Alu<"or", 0x25>;
def XOR : Alu<"xor", 0x26>;
def NOR : Alu<"nor", 0x27>;
def SLT : Alu<"slt", 0x2a>;
def SLTU : Alu<"sltu", 0x2b>;
def NEG : Special<"neg", RdRt, 0x22>;
def NEGU : Special<"negu", RdRt, 0x23>;
def NOT : Special<"not", (ins Dst:$rd, SrcOrFirst:$rs), 0x27>;
def MOVE : Special<"move", (ins Dst:$rd, Src:$rs), 0x25>;

let Needs = [BeforeR6] in
def ADDI : AluImmediate<"addi", 0x08>;
def ADDIU : AluImmediate<"addiu", 0x09>;
def SLTI : AluImmediate<"slti", 0x0a>;
def SLTIU : AluImmediate<"sltiu", 0x0b>;
def ANDI : AluImmediate<"andi", 0x0c, Uimm>;
def ORI : AluImmediate<"ori", 0x0d, Uimm>;
def XORI : AluImmediate<"xori", 0x0e, Uimm>;
def LUI : IType<"lui", (ins Dst:$rt, UpperHalf:$imm), 0x0f>;

multiclass ShortConstant<string mnemonic> {
  def "" : IType<mnemonic, (ins Dst:$rt, Offset:$imm), 0x09>;
  def _UNSIGNED : IType<mnemonic, (ins Dst:$rt, Mask:$imm), 0x0d>;
  let Rank = RankAfterMacro in
  def _SYMBOL : IType<mnemonic, (ins Dst:$rt, Simm:$imm), 0x09>;
}
defm LI : ShortConstant<"li">;

let Needs = [Has3] in {
  def DADD : Alu<"dadd", 0x2c>;
  def DADDU : Alu<"daddu", 0x2d>;
  def DSUB : Alu<"dsub", 0x2e>;
  def DSUBU : Alu<"dsubu", 0x2f>;
  def DNEG : Special<"dneg", RdRt, 0x2e>;
  def DNEGU : Special<"dnegu", RdRt, 0x2f>;
  def DADDIU : AluImmediate<"daddiu", 0x19>;
  defm DLI : ShortConstant<"dli">;
}
let Needs = [Has3, BeforeR6] in
def DADDI : AluImmediate<"daddi", 0x18>;

// `addu $2, $3, %lo(x)`: the macro takes every constant, and leaves what needs a relocation.
class Relocated<string mnemonic, IType original, Arg immediate = Offset>
    : AluImmediate<mnemonic, original.Major, immediate> {
  let Needs = original.Needs;
  let Rank = RankAfterMacro;
}
def ADD_RELOCATED : Relocated<"add", ADDI>;
def ADDU_RELOCATED : Relocated<"addu", ADDIU>;
def DADD_RELOCATED : Relocated<"dadd", DADDI>;
def DADDU_RELOCATED : Relocated<"daddu", DADDIU>;
def SLT_RELOCATED : Relocated<"slt", SLTI>;
def SLTU_RELOCATED : Relocated<"sltu", SLTIU>;
def AND_RELOCATED : Relocated<"and", ANDI, Mask>;
def OR_RELOCATED : Relocated<"or", ORI, Mask>;
def XOR_RELOCATED : Relocated<"xor", XORI, Mask>;

let Needs = [Has4Or32, BeforeR6] in {
  def MOVZ : Alu<"movz", 0x0a>;
  def MOVN : Alu<"movn", 0x0b>;
}

// Shifts. A rotation is a right shift with one more bit set.

class ShiftBy<string mnemonic, Arg amount, bits<6> function, bit rotates>
    : Special<mnemonic, (ins Dst:$rd, SrcOrFirst:$rt, amount:$sa), function> {
  let rs = {0b0000, rotates};
}
class ShiftByRegister<string mnemonic, Arg source, bits<6> function, bit rotates>
    : Special<mnemonic, (ins Dst:$rd, source:$rt, Src:$rs), function> {
  let sa = {0b0000, rotates};
}

multiclass Shift<string mnemonic, bits<2> direction, bit rotates = false> {
  def "" : ShiftBy<mnemonic, U5, {0b0000, direction}, rotates>;
  def V : ShiftByRegister<mnemonic # "v", Src, {0b0001, direction}, rotates>;
  def _REGISTER : ShiftByRegister<mnemonic, SrcOrFirst, {0b0001, direction}, rotates>;
}

multiclass Shift64<string mnemonic, bits<2> direction, bit rotates = false> {
  def "" : ShiftBy<mnemonic, U5, {0b1110, direction}, rotates>;
  def _UPPER : ShiftBy<mnemonic, Upper5, {0b1111, direction}, rotates>;
  def "32" : ShiftBy<mnemonic # "32", U5, {0b1111, direction}, rotates>;
  def V : ShiftByRegister<mnemonic # "v", Src, {0b0101, direction}, rotates>;
  def _REGISTER : ShiftByRegister<mnemonic, SrcOrFirst, {0b0101, direction}, rotates>;
}

defm SLL : Shift<"sll", 0>;
defm SRL : Shift<"srl", 2>;
defm SRA : Shift<"sra", 3>;
let Needs = [HasRotate] in {
  defm ROTR : Shift<"rotr", 2, true>;
  defm ROR : Shift<"ror", 2, true>;
}
let Needs = [Has3] in {
  defm DSLL : Shift64<"dsll", 0>;
  defm DSRL : Shift64<"dsrl", 2>;
  defm DSRA : Shift64<"dsra", 3>;
}
let Needs = [Has3, HasR2] in {
  defm DROTR : Shift64<"drotr", 2, true>;
  defm DROR : Shift64<"dror", 2, true>;
}

// Bits and bytes.

class BitField<string mnemonic, Arg position, Arg size, bits<6> function>
    : Special3<mnemonic, (ins Dst:$rt, SrcOrFirst:$rs, position:$sa, size:$rd), function>;
class Shuffle<string mnemonic, bits<6> function, bits<5> operation>
    : Special3<mnemonic, RdRt, function> {
  let sa = operation;
}
class CountLeading<string mnemonic, bits<6> function>
    : Special2<mnemonic, (ins Dst:$rd, Src:$rs), function> {
  let rt = rd;
}

let Needs = [HasR2] in {
  def EXT : BitField<"ext", U5, ExtractSize, 0>;
  def INS : BitField<"ins", U5, InsertSize, 4>;
  def WSBH : Shuffle<"wsbh", 0x20, 0x02>;
  def SEB : Shuffle<"seb", 0x20, 0x10>;
  def SEH : Shuffle<"seh", 0x20, 0x18>;
}
let Needs = [Has3, HasR2] in {
  def DEXT : BitField<"dext", U5, ExtractSizeLow, 3>;
  def DEXT_WIDE : BitField<"dext", U5, ExtractSizeWide, 1>;
  def DEXT_UPPER : BitField<"dext", Upper5, ExtractSizeHigh, 2>;
  def DEXTM : BitField<"dextm", U5, ExtractSizeWide, 1>;
  def DEXTU : BitField<"dextu", Upper5, ExtractSizeHigh, 2>;
  def DINS : BitField<"dins", U5, InsertSize, 7>;
  def DINS_WIDE : BitField<"dins", U5, InsertSizeHigh, 5>;
  def DINS_UPPER : BitField<"dins", Upper5, InsertSizeHigh, 6>;
  def DINSM : BitField<"dinsm", U5, InsertSizeHigh, 5>;
  def DINSU : BitField<"dinsu", Upper5, InsertSizeHigh, 6>;
  def DSBH : Shuffle<"dsbh", 0x24, 0x02>;
  def DSHD : Shuffle<"dshd", 0x24, 0x05>;
}
let Needs = [Has32, BeforeR6] in {
  def CLZ : CountLeading<"clz", 0x20>;
  def CLO : CountLeading<"clo", 0x21>;
}
let Needs = [Has64, BeforeR6] in {
  def DCLZ : CountLeading<"dclz", 0x24>;
  def DCLO : CountLeading<"dclo", 0x25>;
}

// HI and LO.

defvar WritesHiLo = [WritesHi, WritesLo];
defvar UpdatesHiLo = [ReadsHi, ReadsLo, WritesHi, WritesLo];

class Multiply<string mnemonic, bits<6> function> : Special<mnemonic, RsRt, function, WritesHiLo>;
// With any other destination, this is the macro that checks the divisor.
class Division<string mnemonic, bits<6> function, Arg dividend = Src>
    : Special<mnemonic, (ins Zero:$zero, dividend:$rs, Src:$rt), function, WritesHiLo>;

let Needs = [BeforeR6] in {
  def MFHI : Special<"mfhi", (ins Dst:$rd), 0x10, [ReadsHi]>;
  def MTHI : Special<"mthi", (ins Src:$rs), 0x11, [WritesHi]>;
  def MFLO : Special<"mflo", (ins Dst:$rd), 0x12, [ReadsLo]>;
  def MTLO : Special<"mtlo", (ins Src:$rs), 0x13, [WritesLo]>;
  def MULT : Multiply<"mult", 0x18>;
  def MULTU : Multiply<"multu", 0x19>;
  def DIV : Division<"div", 0x1a, SrcOrFirst>;
  def DIVU : Division<"divu", 0x1b, SrcOrFirst>;
  def REM : Division<"rem", 0x1a>;
  def REMU : Division<"remu", 0x1b>;
}
let Needs = [Has3, BeforeR6] in {
  def DMULT : Multiply<"dmult", 0x1c>;
  def DMULTU : Multiply<"dmultu", 0x1d>;
  def DDIV : Division<"ddiv", 0x1e>;
  def DDIVU : Division<"ddivu", 0x1f>;
  def DREM : Division<"drem", 0x1e>;
  def DREMU : Division<"dremu", 0x1f>;
}
let Needs = [Has32, BeforeR6] in {
  def MADD : Special2<"madd", RsRt, 0x00, UpdatesHiLo>;
  def MADDU : Special2<"maddu", RsRt, 0x01, UpdatesHiLo>;
  def MUL : Special2<"mul", RdRsRt, 0x02, WritesHiLo>;
  def MSUB : Special2<"msub", RsRt, 0x04, UpdatesHiLo>;
  def MSUBU : Special2<"msubu", RsRt, 0x05, UpdatesHiLo>;
}

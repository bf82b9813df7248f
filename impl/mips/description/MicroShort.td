// The 16-bit instructions of microMIPS. Most name only eight registers, in three bits.

let Values = [16, 17, 2, 3, 4, 5, 6, 7] in {
  def Src3 : Source<Gpr>;
  def Dst3 : Destination<Gpr>;
  def SrcDst3 : Updated<Gpr>;
  def Src3OrFirst : Source<Gpr> { let Omitted = AsFirst; }
  def Base3 : Source<Gpr> { let Position = Base; }
}
def Stored3 : Source<Gpr> { let Values = [0, 17, 2, 3, 4, 5, 6, 7]; }
def Sp : Source<Gpr, 29, 29>;
def UpdatedSp : Updated<Gpr, 29, 29>;
def BaseSp : Source<Gpr, 29, 29> { let Position = Base; }
def BaseGp : Source<Gpr, 28, 28> { let Position = Base; }
def RaOrNot : Destination<Gpr, 31, 31> { let Omitted = AsDefault; let DefaultValue = 31; }

// Moves. Adding or or-ing zero is one, too.

class ShortMove<string mnemonic, dag operands> : Short<mnemonic, operands> {
  let Halfword = {0b000011, rd, rs};
}
def NOP_MM16 : ShortMove<"nop", (ins)>;
let Encoding = AlwaysShort in
def MOVE_MM16 : ShortMove<"move", (ins Dst:$rd, Src:$rs)>;
foreach mnemonic = ["addiu", "ori"] in
  def !toupper(mnemonic) # _MOVE_MM16 : ShortMove<mnemonic, (ins Dst:$rd, Src:$rs, Nothing:$imm)>;
foreach mnemonic = ["addu", "or"] in {
  def !toupper(mnemonic) # _MOVE_MM16 : ShortMove<mnemonic, (ins Dst:$rd, Src:$rs, Zero:$zero)>;
  def !toupper(mnemonic) # _ZERO_MM16 : ShortMove<mnemonic, (ins Dst:$rd, Zero:$zero, Src:$rs)>;
}

def SmallConstant : Between<-1, 126>;
def LI_MM16 : Short<"li", (ins Dst3:$rd, SmallConstant:$imm)> {
  let Halfword = {0b111011, rd{2-0}, imm{6-0}};
}

def PairFirst : Destination<Gpr, 4, 6>;
def PairSecond : Destination<Gpr> {
  let Relation = Pair;
  let Values = !foreach(pair, [[5, 6], [5, 7], [6, 7], [4, 21], [4, 22], [4, 5], [4, 6], [4, 7]],
                        !add(!mul(pair[0], 32), pair[1]));
}
def PairSource : Source<Gpr> { let Values = [0, 17, 2, 3, 16, 18, 19, 20]; }
defvar MovedPair = (ins PairFirst:$first, PairSecond:$rd, PairSource:$rs, PairSource:$rt);

// Adding a constant. Each of these is also a form of `addiu`.

def SpOffset6 : Unsigned<6, 2>;
def Increment : Between<-1, 24> { let Values = [1, 4, 8, 12, 16, 20, 24, -1]; }
// The steps too small to need this instruction make way for four more at the far ends.
def FrameGrowth : Between<-1032, -12> { let Shift = 2; }
def FrameShrinkage : Between<8, 1028> { let Shift = 2; }

class AddToSp<string mnemonic, dag operands> : Short<mnemonic, operands, [ReadsSp]> {
  let Halfword = {0b011011, rd{2-0}, imm{5-0}, 1};
}
class AddIncrement<string mnemonic>
    : Short<mnemonic, (ins Dst3:$rd, Src3OrFirst:$rs, Increment:$imm)> {
  let Halfword = {0b011011, rd{2-0}, rs{2-0}, imm{2-0}, 0};
}
multiclass AdjustSp<string mnemonic, dag registers> {
  foreach step = [FrameGrowth, FrameShrinkage] in
    def _ # step : Short<mnemonic, !con(registers, (ins step:$imm)), [ReadsSp, WritesSp]> {
      let Halfword = {0b010011, imm{9}, imm{7-0}, 1};
    }
}
class AddInPlace<string mnemonic, dag operands> : Short<mnemonic, operands> {
  let Halfword = {0b010011, rd, imm{3-0}, 0};
}

def ADDIU_R1SP_MM16 : AddToSp<"addiu", (ins Dst3:$rd, Sp:$sp, SpOffset6:$imm)>;
def ADDIU_R2_MM16 : AddIncrement<"addiu">;
defm ADDIU_SP_MM16 : AdjustSp<"addiu", (ins UpdatedSp:$sp, FirstAgainOrNot:$same)>;
def ADDIU_S5_MM16 : AddInPlace<"addiu", (ins SrcDst:$rd, FirstAgainOrNot:$same, S4:$imm)>;
let Encoding = AlwaysShort in {
  def ADDIUR1SP : AddToSp<"addiur1sp", (ins Dst3:$rd, SpOffset6:$imm)>;
  def ADDIUR2 : AddIncrement<"addiur2">;
  defm ADDIUSP : AdjustSp<"addiusp", (ins)>;
  def ADDIUS5 : AddInPlace<"addius5", (ins SrcDst:$rd, S4:$imm)>;
}

// Other arithmetic.

def ShortMask : Between<1, 65535> {
  let Values = [128, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63, 64, 255, 32768, 65535];
}
def ANDI_MM16 : Short<"andi", (ins Dst3:$rd, Src3OrFirst:$rs, ShortMask:$imm)> {
  let Halfword = {0b001011, rd{2-0}, rs{2-0}, imm{3-0}};
}

def ShortAmount : Between<1, 8>;
class ShortShift<string mnemonic, bit right>
    : Short<mnemonic, (ins Dst3:$rd, Src3OrFirst:$rs, ShortAmount:$imm)> {
  let Halfword = {0b001001, rd{2-0}, rs{2-0}, imm{2-0}, right};
}
def SLL_MM16 : ShortShift<"sll", 0>;
def SRL_MM16 : ShortShift<"srl", 1>;

// Release 6 moved the fields of these about.
multiclass ShortSum<string mnemonic, bit subtracts> {
  defvar operands = (ins Dst3:$rd, Src3OrFirst:$rs, Src3:$rt);
  def _MM16 : Short<mnemonic, operands> {
    let Needs = [BeforeR6];
    let Halfword = {0b000001, rd{2-0}, rt{2-0}, rs{2-0}, subtracts};
  }
  def _MM16R6 : Short<mnemonic, operands> {
    let Needs = [HasR6];
    let Halfword = {0b000001, rs{2-0}, rt{2-0}, rd{2-0}, subtracts};
  }
}
defm ADDU : ShortSum<"addu", 0>;
defm SUBU : ShortSum<"subu", 1>;

multiclass ShortLogic<string mnemonic, dag operands, bits<2> operation> {
  def _MM16 : Short<mnemonic, operands> {
    let Needs = [BeforeR6];
    let Halfword = {0b010001, 0b00, operation, rd{2-0}, rs{2-0}};
  }
  def _MM16R6 : Short<mnemonic, operands> {
    let Needs = [HasR6];
    let Halfword = {0b010001, rd{2-0}, rs{2-0}, operation{0}, 0b00, operation{1}};
  }
}
multiclass ShortCommuting<string mnemonic, bits<2> operation> {
  defm "" : ShortLogic<mnemonic, (ins SrcDst3:$rd, FirstAgainOrNot:$same, Src3:$rs), operation>;
  defm _SWAPPED : ShortLogic<mnemonic, (ins SrcDst3:$rd, Src3:$rs, FirstAgain:$same), operation>;
}
defm NOT : ShortLogic<"not", (ins Dst3:$rd, Src3:$rs), 0>;
defm NOR : ShortLogic<"nor", (ins Dst3:$rd, Src3:$rs, Zero:$zero), 0>;
defm NOR_SWAPPED : ShortLogic<"nor", (ins Dst3:$rd, Zero:$zero, Src3:$rs), 0>;
defm XOR : ShortCommuting<"xor", 1>;
defm AND : ShortCommuting<"and", 2>;
defm OR : ShortCommuting<"or", 3>;

// Memory.

def ByteOffset : Between<-1, 14>;
def HalfOffset : Unsigned<4, 1>;
def WordOffset : Unsigned<4, 2>;
def SpOffset5 : Unsigned<5, 2>;
def GpOffset : Signed<7, 2>;

class ShortAccess<string mnemonic, Arg data, Arg offset, bits<6> major, Trait trait>
    : Short<mnemonic, (ins data:$rt, offset:$imm, Base3:$rs), [trait]> {
  let Halfword = {major, rt{2-0}, rs{2-0}, imm{3-0}};
}
def LBU_MM16 : ShortAccess<"lbu", Dst3, ByteOffset, 0x02, Loads>;
def LHU_MM16 : ShortAccess<"lhu", Dst3, HalfOffset, 0x0a, Loads>;
def LW_MM16 : ShortAccess<"lw", Dst3, WordOffset, 0x1a, Loads>;
def SB_MM16 : ShortAccess<"sb", Stored3, U4, 0x22, Stores>;
def SH_MM16 : ShortAccess<"sh", Stored3, HalfOffset, 0x2a, Stores>;
def SW_MM16 : ShortAccess<"sw", Stored3, WordOffset, 0x3a, Stores>;

class StackAccess<string mnemonic, Arg data, bits<6> major, Trait trait>
    : Short<mnemonic, (ins data:$rt, SpOffset5:$imm, BaseSp:$sp), [trait]> {
  let Halfword = {major, rt, imm{4-0}};
}
let Encoding = AlwaysShort in {
  def LW_SP_MM16 : StackAccess<"lw", Dst, 0x12, Loads>;
  def SW_SP_MM16 : StackAccess<"sw", Src, 0x32, Stores>;
  def SWSP : StackAccess<"swsp", Src, 0x32, Stores>;
  def LW_GP_MM16 : Short<"lw", (ins Dst3:$rt, GpOffset:$imm, BaseGp:$gp), [Loads]> {
    let Halfword = {0b011001, rt{2-0}, imm{6-0}};
  }
}

// One to four of $16 to $19, and $31.
def ShortList : Arg<RegisterList, 1, 0xffffffff> {
  let Values = [0x80010000, 0x80030000, 0x80070000, 0x800f0000];
}

multiclass ShortMultiple<string mnemonic, bit stores> {
  defvar operands = (ins ShortList:$rt, WordOffset:$imm, BaseSp:$sp);
  defvar traits = [!if(stores, Stores, Loads), StaysOutOfSlot];
  def _MM16 : Short<mnemonic, operands, traits> {
    let Needs = [BeforeR6];
    let Halfword = {0b010001, 0b010, stores, rt{1-0}, imm{3-0}};
  }
  def _MM16R6 : Short<mnemonic, operands, traits> {
    let Needs = [HasR6];
    let Halfword = {0b010001, rt{1-0}, imm{3-0}, stores, 0b010};
  }
}
let Encoding = AlwaysShort in {
  defm LWM : ShortMultiple<"lwm", 0>;
  defm SWM : ShortMultiple<"swm", 1>;
}

// Branches, jumps, and the rest of pool 16C.

class ShortBranch<string mnemonic, list<Trait> traits>
    : Short<mnemonic, (ins MicroLabel10:$imm), traits> {
  let Halfword = {0b110011, imm{9-0}};
}
class ShortTest<string mnemonic, dag registers, bit nonzero, list<Trait> traits = Branches>
    : Short<mnemonic, !con(registers, (ins MicroLabel7:$imm)), traits> {
  let Halfword = {0b10, nonzero, 0b011, rs{2-0}, imm{6-0}};
}
class Pool16C<string mnemonic, dag operands, bits<5> function, list<Trait> traits>
    : Short<mnemonic, operands, traits> {
  let Halfword = {0b010001, function, rs};
}
defvar ShortLinkAndTarget = (ins RaOrNot:$ra, CallTarget:$rs);
defvar ReturnsAndPops = [Compact, StaysOutOfSlot, ReadsRa, ReadsSp, WritesSp];

let Needs = [BeforeR6] in {
  def B_MM16 : ShortBranch<"b", [DelaySlot]>;
  foreach nonzero = [0, 1] in {
    defvar name = !if(nonzero, "bne", "beq");
    def !toupper(name) # Z_MM16 : ShortTest<name # "z", (ins Src3:$rs), nonzero>;
    def !toupper(name) # _MM16 : ShortTest<name, (ins Src3:$rs, Zero:$zero), nonzero>;
    def !toupper(name) # _SWAPPED_MM16 : ShortTest<name, (ins Zero:$zero, Src3:$rs), nonzero>;
  }

  def JR_MM16 : Pool16C<"jr", (ins Src:$rs), 0x0c, [DelaySlot]>;
  def J_MM16 : Pool16C<"j", (ins Src:$rs), 0x0c, [DelaySlot]>;
  def JRC : Pool16C<"jrc", (ins Src:$rs), 0x0d, Jumps>;
  def JALR_MM16 : Pool16C<"jalr", ShortLinkAndTarget, 0x0e, [DelaySlot, Slot32]>;
  def JALRS_MM16 : Pool16C<"jalrs", ShortLinkAndTarget, 0x0f, [DelaySlot, Slot16]>;
  def MFHI_MM16 : Pool16C<"mfhi", (ins Dst:$rs), 0x10, [ReadsHi]>;
  def MFLO_MM16 : Pool16C<"mflo", (ins Dst:$rs), 0x12, [ReadsLo]>;
  def BREAK_MM16 : Pool16C<"break", (ins U4OrZero:$rs), 0x14, [StaysOutOfSlot]>;
  def SDBBP_MM16 : Pool16C<"sdbbp", (ins U4OrZero:$rs), 0x16, [StaysOutOfSlot]>;
  def JRADDIUSP : Pool16C<"jraddiusp", (ins SpOffset5:$rs), 0x18, ReturnsAndPops>;

  def MOVEP : Short<"movep", MovedPair, [StaysOutOfSlot]> {
    let Halfword = {0b100001, rd{2-0}, rt{2-0}, rs{2-0}, 0};
  }
}

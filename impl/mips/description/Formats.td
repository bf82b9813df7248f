// What every instruction has, and the layouts of the standard encoding.

// A bit of TSFlags. impl/mips/isa/instruction.h numbers them alike, and explains them.
class Trait<int position> {
  int Mask = !shl(1, position);
}
def DelaySlot : Trait<0>;
def Compact : Trait<1>;
def Conditional : Trait<2>;
def Likely : Trait<3>;
def Slot16 : Trait<4>;
def Slot32 : Trait<5>;
def ForbiddenSlot : Trait<6>;
def StaysOutOfSlot : Trait<7>;
def Loads : Trait<8>;
def Stores : Trait<9>;
def CoprocessorLoads : Trait<10>;
def MovesFromCoprocessor : Trait<11>;
def MovesToCoprocessor : Trait<12>;
def UsesCoprocessor : Trait<13>;
def ReadsHi : Trait<14>;
def ReadsLo : Trait<15>;
def WritesHi : Trait<16>;
def WritesLo : Trait<17>;
def ReadsFcc : Trait<18>;
def WritesFcc : Trait<19>;
def ReadsPc : Trait<20>;
def Single : Trait<21>;
def Double : Trait<22>;
def Links : Trait<23>;
def ReadsRa : Trait<24>;
def ReadsSp : Trait<25>;
def WritesSp : Trait<26>;
def Opaque : Trait<27>;

// The family of a macro's expansion.
class Macro;

// A mnemonic's forms are tried by rank, and then in the order of their definition.
defvar RankStandard = 0;
defvar RankPreferred = 1;
defvar RankMicro = 2;
defvar RankMacro = 3;
defvar RankAfterMacro = 4;

class Syntax<dag operands> {
  string Text = !foldl("", !range(!size(operands)), text, i, text # !cond(
      !eq(!getdagarg<Arg>(operands, i).Position, Base): "(${" # !getdagname(operands, i) # "})",
      !eq(!getdagarg<Arg>(operands, i).Position, Element): "[${" # !getdagname(operands, i) # "}]",
      true: !if(i, ", ${", " ${") # !getdagname(operands, i) # "}"));
}

// One way to write a mnemonic. The operands are in written order.
class Form<string mnemonic, dag operands, list<Trait> traits> : Instruction {
  string Mnemonic = mnemonic;
  list<Trait> Traits = traits;
  list<Predicate> Needs = [];
  list<Predicate> Encoding = [];
  int Rank = RankMicro;
  Macro Macro = ?;
  // Lists and floats cannot be told from other operands by their looks.
  bit ParsedByClass = !foldl(false, !range(!size(operands)), any, i,
                             !or(any, !eq(!getdagarg<Arg>(operands, i).Kind, RegisterList),
                                 !eq(!getdagarg<Arg>(operands, i).Kind, Float)));

  let Namespace = "Mips";
  let OutOperandList = (outs);
  let InOperandList = operands;
  let AsmString = mnemonic # Syntax<operands>.Text;
  int TraitMask = !foldl(0, Traits, mask, trait, !or(mask, trait.Mask));
  let TSFlags = TraitMask;
  let Predicates = Encoding # Needs # !cond(!ne(!and(TraitMask, Double.Mask), 0): [HasDouble],
                                            !ne(!and(TraitMask, Single.Mask), 0): [HasSingle],
                                            !ne(!and(TraitMask, Slot16.Mask), 0): [Allows16],
                                            true: []<Predicate>);
}

// A field holds the operand of its name. Without one it is zero, unless the def sets it.
class Encoded<string mnemonic, dag operands, list<Trait> traits>
    : Form<mnemonic, operands, traits> {
  defvar written = Syntax<operands>.Text;
  bits<32> Inst;
  bits<5> rs = !if(!lt(!find(written, "{rs}"), 0), 0, ?);
  bits<5> rt = !if(!lt(!find(written, "{rt}"), 0), 0, ?);
  bits<5> rd = !if(!lt(!find(written, "{rd}"), 0), 0, ?);
  bits<5> sa = !if(!lt(!find(written, "{sa}"), 0), 0, ?);
  bits<3> cc = !if(!lt(!find(written, "{cc}"), 0), 0, ?);
  bits<3> sel = !if(!lt(!find(written, "{sel}"), 0), 0, ?);
  bits<26> imm = !if(!lt(!find(written, "{imm}"), 0), 0, ?);
  let Size = 4;
}

class Standard<string mnemonic, dag operands, list<Trait> traits = []>
    : Encoded<mnemonic, operands, traits> {
  let Encoding = [InStandard];
  let Rank = RankStandard;
}

class RType<bits<6> major, string mnemonic, dag operands, bits<6> function, list<Trait> traits = []>
    : Standard<mnemonic, operands, traits> {
  bits<6> Major = major;
  bits<6> Function = function;
  let Inst = {major, rs, rt, rd, sa, function};
}
class Special<string mnemonic, dag operands, bits<6> function, list<Trait> traits = []>
    : RType<0x00, mnemonic, operands, function, traits>;
class Special2<string mnemonic, dag operands, bits<6> function, list<Trait> traits = []>
    : RType<0x1c, mnemonic, operands, function, traits>;
class Special3<string mnemonic, dag operands, bits<6> function, list<Trait> traits = []>
    : RType<0x1f, mnemonic, operands, function, traits>;

class IType<string mnemonic, dag operands, bits<6> major, list<Trait> traits = []>
    : Standard<mnemonic, operands, traits> {
  bits<6> Major = major;
  let Inst = {major, rs, rt, imm{15-0}};
}
class RegImm<string mnemonic, dag operands, bits<5> function, list<Trait> traits = []>
    : IType<mnemonic, operands, 0x01, traits> {
  let rt = function;
}
class JType<string mnemonic, dag operands, bits<6> major, list<Trait> traits = []>
    : Standard<mnemonic, operands, traits> {
  let Inst = {major, imm};
}
class Fixed<string mnemonic, bits<32> word, list<Trait> traits = []>
    : Standard<mnemonic, (ins), traits> {
  let Inst = word;
}

defvar RdRsRt = (ins Dst:$rd, SrcOrFirst:$rs, Src:$rt);
defvar RdRsRtInFull = (ins Dst:$rd, Src:$rs, Src:$rt);
defvar RdRtRs = (ins Dst:$rd, Src:$rt, Src:$rs);
defvar RdRt = (ins Dst:$rd, SrcOrFirst:$rt);
defvar RsRt = (ins Src:$rs, Src:$rt);

// `register, offset(base)`
class Access<Arg data, Arg offset = Offset> {
  dag Operands = (ins data:$rt, offset:$imm, BaseReg:$rs);
}
